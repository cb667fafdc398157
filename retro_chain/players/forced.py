"""Forced wins, proved by trying every reply, and the moves at which a game turned on one."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple, TypeVar

from retro_chain.players.search import evaluator_for
from retro_chain.rules import sweeps
from retro_chain.rules.packed import BITS, FULL_BIT, Packed, board_for, squares
from retro_chain.rules.plain import Rules
from retro_chain.rules.sweeps import CRASH

HORIZON = 3  # of the winner's own moves

_Result = TypeVar("_Result")
_Work = Generator[None, None, _Result]  # it pauses often, so that a window can share its time


class TurningPoint(NamedTuple):
    """A length counts the winner's own moves, and is 0 where there is no such win."""

    number: int  # of the move, from 1
    missed: int  # the length of the forced win that the mover had
    allowed: int  # and of the one that the move gave the other side
    better: int  # the square that would have won, if one was missed, or else held
    better_crashes: bool = False  # the only way to hold was the six-bomb error


class _Win(NamedTuple):
    length: int
    square: int


def turning_points(
    rules: Rules, played: Sequence[int], may_crash: bool = False
) -> Iterator[TurningPoint | None]:
    """For a game in which these squares were played. None is a pause in the work."""
    prover = _Prover(rules, may_crash)
    boards, had = [board_for(rules).pack(rules.start())], None
    is_explained = False  # one of the last two moves is known to have allowed a win
    for number, square in enumerate(played, 1):
        before = boards[-1]
        after = prover.play(*before, squares([square]))
        if after is None:
            return
        gave = None if after is CRASH else (yield from prover.soonest_win(after))
        allowed = gave.length if gave else 0
        if had and (after is CRASH or (yield from prover.holding_move(after))):
            yield TurningPoint(number, had.length, allowed, *prover.named(before, had.square))
        elif gave and (hold := (yield from prover.holding_move(before))):
            yield TurningPoint(number, 0, allowed, *prover.named(before, hold))
        elif gave and not is_explained:
            # Nothing holds, so this side's last move allowed a win just over the horizon.
            hold = yield from prover.holding_move(boards[-3], HORIZON + 1)
            if hold:
                yield TurningPoint(number - 2, 0, HORIZON + 1, *prover.named(boards[-3], hold))
        is_explained, had = bool(had or gave), gave
        boards.append(after)


class _Prover:
    """A crash is nobody's win: the attacker must avoid it, and the defender may escape by it."""

    def __init__(self, rules: Rules, may_crash: bool) -> None:
        board = board_for(rules)
        self.play = sweeps.play if may_crash else board.play
        self._everywhere, self._evaluate = board.everywhere, evaluator_for(rules)
        self._squares = [squares([square]) for square in range(len(rules.neighbours))]
        # For each length of win, the replies in the order that they last refuted one.
        self._replies = [self._squares.copy() for _ in range(HORIZON + 1)]

    def named(self, board: Packed, square: int) -> tuple[int, bool]:
        """Its number, and whether playing it crashes."""
        return square.bit_length() // BITS, self.play(*board, square) is CRASH

    def soonest_win(self, board: Packed, horizon: int = HORIZON) -> _Work[_Win | None]:
        if square := self._win_at_once(*board):
            return _Win(1, square)
        for length in range(2, horizon + 1):
            if square := (yield from self._win_within(board, length)):
                return _Win(length, square)
        return None

    def holding_move(self, board: Packed, horizon: int = HORIZON) -> _Work[int]:
        """The best-looking square that leaves the other side no win so soon, or else 0."""
        if square := self._win_at_once(*board):
            return square
        outcomes = {square: self.play(*board, square) for square in self._legal(board)}
        ordinary = {s: after for s, after in outcomes.items() if after and after is not CRASH}
        for square in sorted(ordinary, key=lambda square: self._evaluate(*ordinary[square])):
            if not (yield from self.soonest_win(ordinary[square], horizon)):
                return square
        return next((square for square in outcomes if square not in ordinary), 0)

    def _legal(self, board: Packed) -> list[int]:
        return [square for square in self._squares if not square & board[2]]

    def _win_within(self, board: Packed, length: int) -> _Work[int]:
        """The first square of a win no longer than that, or else 0. The length is 2 or more."""
        yield
        for square in self._legal(board):
            after = self.play(*board, square)
            if after is None:
                return square
            if after is not CRASH and (yield from self._is_lost(after, length - 1)):
                return square
        return 0

    def _is_lost(self, board: Packed, length: int) -> _Work[bool]:
        """Whether every move leaves the other side a win of at most that length."""
        (cells, mine, theirs), replies = board, self._replies[length]
        for square in replies:
            if square & theirs:
                continue
            after = self.play(cells, mine, theirs, square)
            if after and after is not CRASH:
                if self._win_at_once(*after):
                    continue
                if length > 1 and (yield from self._win_within(after, length)):
                    continue
            replies.remove(square)
            replies.insert(0, square)
            return False
        return True

    def _win_at_once(self, cells: int, mine: int, theirs: int) -> int:
        left = self._everywhere & ~theirs
        if theirs:  # only an explosion can take their squares
            left &= (cells + self._everywhere) >> FULL_BIT
        while left:
            square = left & -left
            if self.play(cells, mine, theirs, square) is None:
                return square
            left ^= square
        return 0
