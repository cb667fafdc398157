"""The game's arrays and the computer's ratings, drawn as small boards of any size."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from retro_chain.games.chain.variables import GREEN, RED
from retro_chain.inspector.reasoning import Focus, Reasoning, Square, cell, is_grid, square_at
from retro_chain.inspector.values import spell
from retro_chain.monitor.lettering import PANEL_COLUMNS, Ink, Row, Span

_RATINGS, _LINES = "Ratings", "Lines"
_TITLES = {"U": "U bombs", "L": "L owners", "J": "J limits", _LINES: "The line that gave each"}
_INKS = {GREEN: Ink.LIGHT_GREEN, RED: Ink.LIGHT_RED}
_PAPERS = {GREEN: Ink.GREEN, RED: Ink.RED}
_GAP = "  "
_ROW_NUMBER = 3  # columns


class _Mark(NamedTuple):
    brackets: str
    paper: Ink
    meaning: str


# In the order of Focus. Where squares are too narrow for brackets, the colour has to do.
_MARKS = (
    _Mark("[]", Ink.YELLOW, "in hand"),
    _Mark("()", Ink.LIGHT_CYAN, "weighed"),
    _Mark("<>", Ink.LIGHT_RED, "red beside it"),
)
LEGEND = [
    *(
        span
        for brackets, paper, meaning in _MARKS
        for span in (Span(" ".join(brackets), Ink.BLACK, paper), Span(f" {meaning}  "))
    ),
    Span("* stale", Ink.LIGHT_MAGENTA),
]


class _Board(NamedTuple):
    shows: str  # U, L, J, _RATINGS or _LINES
    square_width: int
    is_numbered: bool = False


_Tier = list[_Board]  # side by side


def _layouts() -> Iterator[list[_Tier]]:
    """From the roomiest to the tightest. L is the first to go, since U is in its colours."""
    ratings = _Board(_RATINGS, 4, is_numbered=True)  # a figure, its star, and brackets
    for width, below in product((2, 1), ([ratings, _Board(_LINES, 5)], [ratings])):
        yield [[_Board(name, width) for name in "ULJ"], below]
    for names, (width, rating_width) in product(
        ("ULJ", "UJ", "U"), ((2, 3), (1, 3), (1, 2), (1, 1))
    ):
        yield [[*(_Board(name, width) for name in names), _Board(_RATINGS, rating_width)]]
    for shows in _RATINGS, "L", "J":
        yield [[_Board(shows, 1)]]


_LAYOUTS = list(_layouts())


class Boards:
    def __init__(self, variables: dict[str, Any], reasoning: Reasoning | None, focus: Focus):
        arrays = {name: variables[f"{name}()"] for name in "ULJ"}
        self._grids = {name: array for name, array in arrays.items() if is_grid(array)}
        self._in_hand = square_at(variables["Y"], variables["X"])
        self._ys = range(max((len(grid) for grid in self._grids.values()), default=0))
        self._xs = range(max((len(grid[0]) for grid in self._grids.values()), default=0))
        self._available = {*self._grids, _RATINGS, _LINES} if reasoning else {*self._grids}
        self._rated = {rating.square: rating for rating in reasoning.ratings} if reasoning else {}
        self._owners_then = reasoning.owners if reasoning else []
        self._focus = focus
        # Where two marks fall on one square, the first is the one that shows.
        self._marks = dict(zip(reversed(focus), reversed(_MARKS), strict=True))

    def fitting(self, ample: int, most: int) -> list[Row]:
        """The fullest layout in `ample` rows; or else the lowest one, in `most` at the worst."""
        if not self._grids:
            return []
        if len(self._ys) >= most or len(self._xs) > PANEL_COLUMNS:
            return self._part(most)
        layouts = [tiers for tiers in map(self._available_of, _LAYOUTS) if self._fits_across(tiers)]
        tiers = min(layouts, key=lambda tiers: max(sum(map(self._height, tiers)), ample))
        return [row for tier in tiers for row in self._draw_tier(tier)]

    def _part(self, most: int) -> list[Row]:
        """Of a board that is larger than the panel: the part round the square in hand."""
        y, x = self._in_hand or (0, 0)
        size = f"{len(self._ys)} by {len(self._xs)}"
        ys = self._ys = _round(y, self._ys, most - 2)  # less a title and the note
        xs = self._xs = _round(x, self._xs, (PANEL_COLUMNS - len(_GAP)) // 2)
        note = f"Rows {ys[0]}-{ys[-1]} and columns {xs[0]}-{xs[-1]}, of {size}"
        return [*self.fitting(most - 1, most - 1), [Span(note, Ink.YELLOW)]]

    # Measuring.

    def _available_of(self, tiers: list[_Tier]) -> list[_Tier]:
        kept = ([board for board in tier if board.shows in self._available] for tier in tiers)
        return [tier for tier in kept if tier]

    def _fits_across(self, tiers: list[_Tier]) -> bool:
        widths = [sum(map(self._width, tier)) + len(_GAP) * (len(tier) - 1) for tier in tiers]
        return bool(tiers) and max(widths) <= PANEL_COLUMNS

    def _width(self, board: _Board) -> int:
        margin = _ROW_NUMBER if board.is_numbered else 0
        return max(margin + board.square_width * len(self._xs), len(board.shows))

    def _height(self, tier: _Tier) -> int:
        return len(self._ys) + (2 if tier[0].is_numbered else 1)

    # Drawing.

    def _draw_tier(self, tier: _Tier) -> list[Row]:
        first, *others = tier
        rows = [[_label(self._title(first))]]
        if first.is_numbered:
            numbers = "".join(f"{x:^{first.square_width}}" for x in self._xs)
            rows.append([_label((" " * _ROW_NUMBER + numbers).ljust(self._width(first)))])
        rows[-1] += [_label(_GAP + self._title(board)) for board in others]
        for y in self._ys:
            row = [_label(f"{y} ".rjust(_ROW_NUMBER))] if first.is_numbered else []
            for board in tier:
                row += [self._square(board, (y, x)) for x in self._xs]
                spare = len(board.shows) - board.square_width * len(self._xs)
                row.append(Span(" " * spare + _GAP))
            rows.append(row[:-1])
        return rows

    def _title(self, board: _Board) -> str:
        title, width = _TITLES.get(board.shows, board.shows), self._width(board)
        return (f" {title}" if len(title) < width else board.shows).ljust(width)

    def _square(self, board: _Board, square: Square) -> Span:
        shows, width, _ = board
        if shows in self._grids:
            owner = None if shows == "J" else cell(self._grids.get("L", []), square)
            return _element(cell(self._grids[shows], square), owner, square == self._in_hand, width)
        rating = self._rated.get(square)
        value, line, is_stale = None, None, False
        if rating:
            value, line, is_stale = rating.value, rating.line, rating.is_stale
        if shows == _LINES:
            return _line(line, is_stale, square == self._focus.in_hand, width)
        owner = cell(self._owners_then, square)
        return _rating(value, is_stale, owner, self._marks.get(square), width)


@lru_cache(typed=True)
def _element(value: Any, owner: Any, is_in_hand: bool, width: int) -> Span:
    text = "" if value is None else _figure(value, width)
    return Span(text.rjust(width), _INKS.get(owner, Ink.GREY), Ink.BLUE if is_in_hand else None)


@lru_cache(typed=True)
def _rating(value: Any, is_stale: bool, owner: Any, mark: _Mark | None, width: int) -> Span:
    has_brackets = width > len("[]")
    room = width - len("[]") if has_brackets else width
    text = "·" if value is None else _figure(value, room)
    text = (f"{text}*" if is_stale else text)[:room].ljust(room)
    if mark:
        return Span(text.join(mark.brackets) if has_brackets else text, Ink.BLACK, mark.paper)
    ink = Ink.LIGHT_MAGENTA if is_stale else Ink.WHITE
    return Span(text.center(width), ink, _PAPERS.get(owner, Ink.BLUE))


def _line(line: int | None, is_stale: bool, is_in_hand: bool, width: int) -> Span:
    if line is None:
        return Span("·".rjust(width), Ink.DARK_GREY)
    ink = Ink.LIGHT_MAGENTA if is_stale else Ink.GREY
    return Span(str(line).rjust(width), Ink.YELLOW if is_in_hand else ink)


def _figure(value: Any, width: int) -> str:
    """A number that does not fit is not cut down to another."""
    text = spell(value)
    return text if len(text) <= width else "#"


def _round(middle: int, whole: range, length: int) -> range:
    start = max(min(middle - length // 2, len(whole) - length), 0)
    return whole[start : start + length]


def _label(text: str) -> Span:
    return Span(text, Ink.LIGHT_CYAN)
