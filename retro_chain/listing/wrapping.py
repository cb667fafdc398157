"""Rejoins the rows of a line that a magazine's column or an editor has wrapped.

All that is in doubt is how many spaces each break ate. The shape of the column says, and where
that gives bad BASIC, the words on either side of the break do.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise, product
from typing import NamedTuple

from retro_chain.listing.grammar import ends_in, gap_between, is_basic
from retro_chain.listing.rows import TextRow

LineRows = Sequence[TextRow]  # of one line

_MOST_EATEN_SPACES = 12
_MOST_GUESSES = _MOST_EATEN_SPACES**2


class Break(NamedTuple):
    first: TextRow  # of the line
    above: TextRow
    below: TextRow

    @property
    def word_length(self) -> int:
        """Of the word that it would be in the middle of."""
        return len(self.above.text.rpartition(" ")[2] + self.below.first_word)


class Indent(NamedTuple):
    spaces: int = 0
    hangs: bool = False  # it counts from the end of the line's number, as in COMPUTE!

    def under(self, first: TextRow) -> int:
        return self.spaces + first.start if self.hangs else self.spaces


class Column(NamedTuple):
    """How a page wraps its lines."""

    width: int
    cuts_words: bool  # or else it breaks between them, unless one is too long for a row
    indent: Indent
    lost_indent: Indent  # a scan drops it, which leaves all rows but a line's first narrower
    is_padded: bool  # blanks trail the ends of lines too, so those at a break mean nothing

    def rejoin(self, rows: LineRows) -> str:
        by_shape = self.by_shape(rows)
        if len(rows) == 1 or is_basic(by_shape):
            return by_shape
        return _joined(rows, self._gaps_by_words(rows))

    def by_shape(self, rows: LineRows) -> str:
        return _joined(rows, map(self._gap_by_shape, breaks_in([rows])))

    def guesses(self, rows: LineRows) -> Iterator[str]:
        """Readings that differ inside strings, for a line that can be checked some other way."""
        gaps = self._gaps_by_words(rows)
        choices = [[gap] for gap in gaps]
        for at in breaks_in_strings(rows):
            choices[at] += [" " * n for n in range(_MOST_EATEN_SPACES) if n != len(gaps[at])]
        return (_joined(rows, guess) for guess in islice(product(*choices), _MOST_GUESSES))

    def room_at(self, place: Break) -> int:
        """What is left of the row above; less than nothing if it overhangs."""
        lost = 0 if place.above is place.first else self.lost_indent.under(place.first)
        return self.width - lost - len(place.above.text)

    def must_cut(self, place: Break) -> bool:
        is_too_long = place.word_length > self.width - place.below.indent
        return is_too_long and self.room_at(place) == 0 and len(place.below.text) <= self.width

    def _gap_by_shape(self, place: Break) -> str:
        if self.cuts_words:
            leading = place.below.indent - self.indent.under(place.first)
            return " " * (max(self.room_at(place), 0) + max(leading, 0))
        if place.above.blanks and not self.is_padded:
            return " " * place.above.blanks
        is_hyphenated = place.above.text.endswith("-") and place.above.text[-2:-1].isalpha()
        return "" if is_hyphenated or self.must_cut(place) else " "

    def _gaps_by_words(self, rows: LineRows) -> list[str]:
        text, gaps = rows[0].body, []
        for place in breaks_in([rows]):
            piece = place.below.text.lstrip(" ")
            gap = gap_between(text, piece) if ends_in(text) == "code" else None
            gaps.append(self._gap_by_shape(place) if gap is None else gap)
            text += gaps[-1] + piece
        return gaps


def breaks_in(lines: Iterable[LineRows]) -> list[Break]:
    return [Break(rows[0], above, below) for rows in lines for above, below in pairwise(rows)]


def breaks_in_strings(rows: LineRows) -> list[int]:
    texts = accumulate((row.text for row in rows[1:]), initial=rows[0].body)
    return [at for at, text in enumerate(islice(texts, len(rows) - 1)) if ends_in(text) == "string"]


def best_column(lines: Sequence[LineRows]) -> Column:
    """Of the likely ones, that which makes good BASIC of the most lines."""
    wrapped = [rows for rows in lines if len(rows) > 1]
    return max(
        likely_columns(lines),
        key=lambda column: sum(is_basic(column.by_shape(rows)) for rows in wrapped),
    )


def likely_columns(lines: Sequence[LineRows]) -> list[Column]:
    """By the lengths of the rows alone, the likeliest first."""
    breaks = breaks_in(lines)
    # A row of one word may overhang a column that breaks only between words.
    lengths = [len(row.text) for rows in lines for row in rows if " " in row.text.lstrip(" ")]
    is_padded = any(rows[-1].blanks for rows in lines)
    broken = [len(place.above.text) for place in breaks]
    if len(breaks) == 1 and not is_padded:  # no other row can show that its blanks are padding
        broken[0] += breaks[0].above.blanks
        lengths += broken
    indent = _usual_indent([(place.first, place.below.indent) for place in breaks])
    cutting = [
        Column(width, True, indent, _lost_indent(breaks, width), is_padded)
        for _, width in _likely_maxima(broken, lengths)[:2]
    ]
    between_words = cutting[0]._replace(cuts_words=False, lost_indent=Indent())
    even = [column for column in cutting if _is_even(column, breaks)]
    return list(dict.fromkeys([*even, between_words, cutting[0]]))


def _is_even(column: Column, breaks: list[Break]) -> bool:
    """Cutting leaves a row full, or one space short. Breaking between words seldom does."""
    rooms = [column.room_at(place) for place in breaks if not column.must_cut(place)]
    return rooms.count(0) >= 2 * sum(abs(room) > 1 for room in rooms)


def _lost_indent(breaks: list[Break], width: int) -> Indent:
    later = [place for place in breaks if place.above is not place.first]
    indent = _usual_indent([(place.first, width - len(place.above.text)) for place in later])
    # One space is more likely to have been eaten by the break.
    is_lost = all(indent.under(place.first) > 1 and not place.above.indent for place in later)
    return indent if is_lost else Indent()


def _usual_indent(samples: list[tuple[TextRow, int]]) -> Indent:
    """A row may start with spaces of its own, so an indent is a minimum, not an average."""
    fixed = [-spaces for _, spaces in samples]
    hanging = [first.start - spaces for first, spaces in samples]
    fixed_score, by_margin = _likely_maxima(fixed, fixed)[0]
    hanging_score, by_number = _likely_maxima(hanging, hanging)[0]
    hangs = hanging_score >= fixed_score if by_number == 0 else hanging_score > fixed_score + 1
    return Indent(-by_number, hangs=True) if hangs else Indent(-by_margin)


def _likely_maxima(reaching: list[int], within: list[int]) -> list[tuple[int, int]]:
    """Each score and maximum, best first: how many values reach it, less how many pass it."""
    reached, counts = Counter(reaching), Counter(within)
    scored = [
        (reached[maximum] - sum(n for value, n in counts.items() if value > maximum), maximum)
        for maximum in {*reached, max(counts, default=0)}
    ]
    return sorted(scored, reverse=True)


def _joined(rows: LineRows, gaps: Iterable[str]) -> str:
    pieces = (gap + row.text.lstrip(" ") for gap, row in zip(gaps, rows[1:], strict=True))
    return (rows[0].body + "".join(pieces)).lstrip(" ")
