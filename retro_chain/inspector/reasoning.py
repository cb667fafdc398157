"""The 1987 opponent's move, pieced together from outside, so that it serves a changed copy too."""

from collections.abc import Callable
from typing import Any, NamedTuple

from retro_chain.games.chain.variables import RED, HasVariables
from retro_chain.inspector.values import spell

Square = tuple[int, int]  # Y, X
Grid = list[list[Any]]

SWITCH_ON, MOVE_BEGINS, SHORTCUT, SQUARE_RATED, MOVE_CHOSEN = 10, 900, 950, 1110, 1160
TURNING_POINTS = frozenset((SWITCH_ON, MOVE_BEGINS, SQUARE_RATED, MOVE_CHOSEN))
FINDING_RED, WEIGHING = range(610, 661), range(SHORTCUT, SQUARE_RATED + 1)

_WEIGHS_EVEN_WITHOUT_RED = 1040
_AFTER_WEIGHING = (970, 980, 1040, 1060, 1070, 1080, 1090, 1100)
_REASONS = {
    970: "it explodes beside red that is about to blow",
    980: "it explodes beside red",
    990: "it explodes with no red beside it",
    1020: "an empty corner away from red",
    1040: "the square at AY,AX is about to blow",
    1060: "it will be ready to blow before red is",
    1070: "it will be ready to blow, away from red",
    1090: "a quiet square away from red",
    1100: "a quiet square beside red",
}


class Focus(NamedTuple):
    in_hand: Square | None = None
    weighed: Square | None = None  # the square that AY and AX point at
    enemy: Square | None = None  # the red neighbour that they were meant to


class Rating(NamedTuple):
    square: Square
    value: Any
    line: int  # the line that gave it
    weighed: Square | None
    enemy: Square | None

    @property
    def is_stale(self) -> bool:
        """Whether the rules looked at some other square than they meant to."""
        if self.enemy is None:
            return self.line == _WEIGHS_EVEN_WITHOUT_RED
        return self.line in _AFTER_WEIGHING and self.weighed != self.enemy


class Reasoning(NamedTuple):
    owners: Grid  # as the move began
    ratings: tuple[Rating, ...] = ()
    chosen: Square | None = None
    chosen_at: int = 0  # the line that chose it

    @property
    def winner(self) -> Rating | None:
        return next((rating for rating in self.ratings if rating.square == self.chosen), None)


def follow(
    so_far: Reasoning | None, line: int, last_line: int, program: HasVariables
) -> Reasoning | None:
    """Bring the reasoning up to one of the TURNING_POINTS. None: there is none to follow."""
    if line == MOVE_BEGINS:
        owners, _ = program.peek(("L()", "Y"))  # our routines give no tuple for one name
        return Reasoning([row[:] for row in owners]) if is_grid(owners) else None
    if line == SWITCH_ON or so_far is None:
        return None
    if so_far.chosen:
        return so_far
    y, x, ay, ax, *lists = program.peek(("Y", "X", "AY", "AX", "TY()", "TX()", "RT()"))
    square = square_at(y, x)
    if square is None:
        return None
    if line == MOVE_CHOSEN:
        return so_far._replace(chosen=square, chosen_at=last_line)
    playable = zip(*((column or [])[1:] for column in lists), strict=False)
    value = next((value for ty, tx, value in playable if (ty, tx) == square), None)
    if value is None or isinstance(value, list):
        return None
    _, weighed, enemy = _focus(so_far.owners, square, square_at(ay, ax))
    rating = Rating(square, value, last_line, weighed, enemy)
    return so_far._replace(ratings=(*so_far.ratings, rating))


def is_thinking(line: int) -> bool:
    return line in FINDING_RED or MOVE_BEGINS <= line <= MOVE_CHOSEN


def focus_of(reasoning: Reasoning, line: int, variables: dict[str, Any]) -> Focus:
    """The squares that matter at this line; once the move is chosen, those that did for it."""
    if reasoning.chosen:
        winner = reasoning.winner
        if winner and (winner.enemy or winner.is_stale):
            return Focus(winner.square, winner.weighed, winner.enemy)
        return Focus(reasoning.chosen)
    in_hand = square_at(variables["Y"], variables["X"])
    if in_hand and line in WEIGHING:
        return _focus(reasoning.owners, in_hand, square_at(variables["AY"], variables["AX"]))
    return Focus(in_hand) if line in FINDING_RED else Focus()


def _focus(owners: Grid, in_hand: Square, weighed: Square | None) -> Focus:
    y, x = in_hand
    beside = (y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)  # in the order of 610-640
    red = [square for square in beside if cell(owners, square) == RED]
    return Focus(in_hand, weighed, weighed if weighed in red else next(iter(red), None))


def is_grid(array: Any) -> bool:
    return array is not None and isinstance(array[0], list) and not isinstance(array[0][0], list)


def cell(grid: Grid, square: Square) -> Any:
    y, x = square
    return grid[y][x] if 0 <= y < len(grid) and 0 <= x < len(grid[y]) else None


def square_at(y: Any, x: Any) -> Square | None:
    """In a changed copy, Y and X may hold anything."""
    if isinstance(y, str) or isinstance(x, str) or y % 1 or x % 1:
        return None
    return int(y), int(x)


def verdict(reasoning: Reasoning, focus: Focus, is_as_published: Callable[[int], bool]) -> str:
    """What the computer is doing, or why it took the square that it did."""

    def explain(rating: Rating) -> str:
        reason = _REASONS.get(rating.line) if is_as_published(rating.line) else None
        text = f"{_name(rating.square)} rated {spell(rating.value)} at line {rating.line}"
        text += f": {reason}." if reason else "."
        if not rating.is_stale:
            return text
        return f"{text} Stale: it weighed {_name(rating.weighed)}, but {_truth(rating.enemy)}."

    ratings, winner = reasoning.ratings, reasoning.winner
    if reasoning.chosen is None:
        if focus.in_hand and not (ratings and ratings[-1].square == focus.in_hand):
            return _progress(focus)
        return explain(ratings[-1]) if ratings else "Thinking..."
    if reasoning.chosen_at == SHORTCUT and is_as_published(SHORTCUT):
        return (
            f"The FG shortcut: FG was 1, so line {SHORTCUT} took {_name(reasoning.chosen)} unrated,"
            " as the first square of its own that touches red."
        )
    if winner is None:
        return f"{_name(reasoning.chosen)} was not chosen by the listing's ratings."
    if any(rating.value > winner.value for rating in ratings):
        return f"{explain(winner)} Another rated higher."
    tied = sum(rating.value == winner.value for rating in ratings)
    how = f"RND drew it from the {tied} best." if tied > 1 else "No other rated as high."
    return f"{explain(winner)} {how}"


def _progress(focus: Focus) -> str:
    in_hand, weighed, enemy = focus
    if weighed is None:
        return f"Looking for red beside {_name(in_hand)}."
    if weighed == enemy:
        return f"Rating {_name(in_hand)}. AY,AX is its red neighbour, {_name(enemy)}."
    return f"Rating {_name(in_hand)}. AY,AX is left at {_name(weighed)}, but {_truth(enemy)}."


def _truth(enemy: Square | None) -> str:
    return f"red is at {_name(enemy)}" if enemy else "no red is beside it"


def _name(square: Square | None) -> str:
    return f"({square[0]},{square[1]})" if square else "no square"
