"""Where a recording's games were lost: worked out a little at a time, and put into words."""

from collections.abc import Callable, Iterator, Sequence

from retro_chain.games.game import HORIZON, Account, Setup, TurningPoint
from retro_chain.registry import GAMES
from retro_chain.system.text import counted

LIMITS = (
    f"The search sees every forced win of up to {HORIZON} of the winner's moves, and some of"
    f" {HORIZON + 1}. A square that holds allows none that soon."
)
NOTHING_FOUND = "The search found no move that missed or allowed a forced win."


class PostMortem:
    def __init__(self, setup: Setup, accounts: Sequence[Account]) -> None:
        self._game = GAMES[setup.game]
        self._work = self._find(setup, accounts)
        self.points: dict[tuple[int, int], TurningPoint] = {}  # so far, by game and move, in order
        self.is_done = False

    def advance(self, is_late: Callable[[], bool] = lambda: False) -> None:
        self.is_done = not any(is_late() for _ in self._work)

    def remark(self, place: tuple[int, int] | None) -> str:
        """What follows the name of the side that made that move, if anything does."""
        if place not in self.points:
            return ""
        _, missed, allowed, square, crashes = self.points[place]
        better = self._game.grid.name(square)
        if missed:
            besides = f" and allowed one in {allowed}" if allowed else ""
            win = f"a forced win in {counted(missed, 'move')}"
            return f"missed {win}{besides}; {better} would have won"
        instead = "crashed the program first" if crashes else "held"
        return f"allowed a forced win in {counted(allowed, 'move')}; {better} would have {instead}"

    def _find(self, setup: Setup, accounts: Sequence[Account]) -> Iterator[None]:
        for game, account in enumerate(accounts):
            for point in self._game.review(setup, [move.square for move in account.moves]):
                if point:
                    self.points[game, point.number] = point
                yield
