"""Alpha-beta search, deepened until a budget of positions runs out, and its eye for a board."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

from retro_chain.rules.packed import BITS, FULL_BIT, board_for
from retro_chain.rules.plain import Position, Rules

WIN = 100_000
_DEEPEST = 24


class _OutOfPositions(Exception):
    pass


class Search:
    def __init__(self, position: Position, budget: int, random: Random) -> None:
        board = board_for(position.rules)
        self._play = board.play
        self._evaluate = cache(evaluator_for(position.rules))  # about half are met twice
        self._root = board.pack(position)
        self.positions_left = budget
        squares = [1 << BITS * square for square in range(len(position.counts))]
        random.shuffle(squares)  # decides between equal moves
        # For each ply, the squares in the order that they last refuted a move.
        self._order = [squares.copy() for _ in range(_DEEPEST + 1)]

    def best_move(self) -> int:
        best_first, theirs = self._order[0], self._root[2]
        try:
            for depth in range(1, _DEEPEST):
                if abs(self._value(*self._root, 0, depth, -2 * WIN, 2 * WIN)) > WIN // 2:
                    break
        except _OutOfPositions:
            pass
        return next(square for square in best_first if not square & theirs).bit_length() // BITS

    def _value(
        self, cells: int, mine: int, theirs: int, ply: int, depth: int, alpha: int, beta: int
    ) -> int:
        if self.positions_left <= 0:
            raise _OutOfPositions
        play, evaluate, order = self._play, self._evaluate, self._order[ply]
        for square in order.copy():
            if square & theirs:
                continue
            self.positions_left -= 1
            after = play(cells, mine, theirs, square)
            if after is None:
                value = WIN - ply  # the sooner the better
            elif depth == 1:
                value = -evaluate(*after)
            else:
                value = -self._value(*after, ply + 1, depth - 1, -beta, -alpha)
            if value > alpha:
                alpha = value
                order.remove(square)
                order.insert(0, square)
                if alpha >= beta or after is None:
                    break
        return alpha


class Weights(NamedTuple):
    """What each square of a kind is worth."""

    owned: int
    rim: int
    loaded: int  # one piece from exploding
    mine_to_take: int  # theirs, and within my blast
    theirs_to_take: int  # mine, and within their blast


# Chosen by self-play, one weight at a time.
WEIGHTS = {"chain": Weights(10, 2, 4, 12, 10), "atoms": Weights(4, 2, 4, 12, 4)}


@cache
def evaluator_for(rules: Rules) -> Callable[[int, int, int], int]:
    board = board_for(rules)
    around, everywhere, rim = board.around, board.everywhere, board.rim
    per_owned, per_rim, per_loaded, per_mine_to_take, per_theirs_to_take = WEIGHTS[rules.name]

    def evaluate(cells: int, mine: int, theirs: int) -> int:
        loaded = (cells + everywhere) >> FULL_BIT & everywhere
        my_fuses, their_fuses = loaded & mine, loaded & theirs
        # My blast runs on through their loaded squares, since I move first.
        burning, blast = my_fuses, around(my_fuses)
        while caught := blast & loaded & ~burning:
            burning |= caught
            blast |= around(caught)
        their_fuses &= ~burning
        return (
            per_owned * (mine.bit_count() - theirs.bit_count())
            + per_rim * ((mine & rim).bit_count() - (theirs & rim).bit_count())
            + per_loaded * (my_fuses.bit_count() - their_fuses.bit_count())
            + per_mine_to_take * (blast & theirs).bit_count()
            - per_theirs_to_take * (around(their_fuses) & mine).bit_count()
        )

    return evaluate
