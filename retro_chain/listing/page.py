"""Sorts the rows of a page into lines of BASIC and prose."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from retro_chain.listing.grammar import (
    LONGEST_LINE,
    code_of,
    ends_in,
    has_good_statement,
    is_finished,
    is_statement_of_ours,
    is_wordy,
    looks_like_code,
)
from retro_chain.listing.rows import TextRow
from retro_chain.listing.wrapping import (
    Break,
    Column,
    LineRows,
    best_column,
    breaks_in,
    likely_columns,
)

_NARROWEST_COLUMN = 16
_RAGGED_SHARE = 1 / 8  # what a scan or a correction may take from a full row
_MOST_ROWS_IN_A_LINE = 32
_MOST_FALSE_STARTS = 3  # rows in one line that look as if they started another
_FINEST_STEP = 5  # between line numbers, as a rule
_FIGURES = "0123456789 ()/-+:.,"  # all that a date or a count is made of
_OPERATORS = tuple("=<>+-*/")


class SortedRows(NamedTuple):
    lines: list[LineRows]
    column: Column
    unnumbered: list[TextRow]  # good BASIC, but no part of a line
    prose: list[list[TextRow]]  # in passages


def lay_out(rows: list[TextRow]) -> SortedRows:
    lines = PrintedPage(rows).lines()
    used = {row.place for line in lines for row in line}
    unnumbered = [row for row in rows if row.place not in used and _lacks_only_a_number(row)]
    used.update(row.place for row in unnumbered)
    runs = groupby(rows, key=lambda row: row.place in used)
    prose = [list(run) for is_used, run in runs if not is_used]
    return SortedRows(lines, best_column(lines), unnumbered, prose)


class PrintedPage:
    """The rows, and the habits that they show: their case, and whether and how lines wrap."""

    def __init__(self, rows: list[TextRow]) -> None:
        self._rows = rows
        sure = [at for at, row in enumerate(rows) if row.surely_starts and row.is_landmark]
        self._last_sure = sure[-1] if sure else 0
        # The column is measured where there is least prose: up to the last line's first row.
        draft: list[list[TextRow]] = []
        for row in rows[sure[0] if sure else 0 : self._last_sure + 1]:
            if row.looks_numbered or not draft:
                draft.append([])
            draft[-1].append(row)
        column = likely_columns(draft)[0]
        self._column = column._replace(width=max(column.width, _NARROWEST_COLUMN))
        breaks = breaks_in(draft)
        forced = list(filter(self._has_no_room, breaks))
        self._is_wrapped = len(forced) > max(1, len(breaks) / 2)
        self._indents = sum(b.below.indent > b.first.indent for b in forced) > len(forced) / 2
        small = sum(code_of(rows[at].body).islower() for at in sure)
        self._case = str.lower if small * 2 > len(sure) else str.upper

    def lines(self) -> list[LineRows]:
        """A sentence may start with a number too. Inside the listing, order alone makes a line."""
        numbered = list(self._numbered())
        code = {at for at, rows in enumerate(numbered) if self._is_code(rows)}
        inside = range(min(code, default=0), max(code, default=0))
        return [
            rows
            for at, rows in enumerate(numbered)
            if at in code or (at in inside and rows[0].is_in_order)
        ]

    def _is_code(self, rows: LineRows) -> bool:
        """One good statement shows it. Or else two signs of three, so that a slip may spoil one."""
        first, text = rows[0], self._column.rejoin(rows)
        # Small letters are a sentence's, unless the listing has them and the number is a typist's.
        case = str.upper if first.number % _FINEST_STEP else self._case
        signs = [
            first.is_in_order and first.looks_numbered,
            looks_like_code(text),
            bool(text.strip(_FIGURES)) and not is_wordy(text, case),
        ]
        return has_good_statement(text) or sum(signs) >= 2

    def _numbered(self) -> Iterator[LineRows]:
        """Each row that starts with a number, with the rows that go on with it."""
        at = 0
        while at < len(self._rows):
            if self._rows[at].number < 0:
                at += 1
                continue
            rows, count = self._within_reach(at), 1
            while count < len(rows) and self._goes_on(rows, count, at >= self._last_sure):
                count += 1
            yield rows[:count]
            at += count

    def _within_reach(self, at: int) -> LineRows:
        rows = self._rows[at : at + _MOST_ROWS_IN_A_LINE]
        starts = [place for place, row in enumerate(rows) if place and row.looks_numbered]
        return rows[: min(starts[_MOST_FALSE_STARTS:], default=None)]

    def _goes_on(self, rows: LineRows, count: int, is_last: bool) -> bool:
        """Whether the row after the first `count` is more of their line, by its place or sense."""
        above, row = rows[count - 1 : count + 1]
        has_no_room = self._has_no_room(Break(rows[0], above, row))
        is_indented = row.indent > rows[0].indent
        is_cut = self._is_wrapped and has_no_room and (is_indented or not self._indents)
        may_be_prose = not row.looks_numbered and (is_last or not is_cut)
        is_prose = may_be_prose and is_wordy(row.text, self._case)
        could_stand = row.looks_numbered or is_prose or is_statement_of_ours(row.text.lstrip())
        if is_cut and not row.surely_starts and (is_indented or not could_stand):
            return True

        text = self._column.rejoin(rows[:count])
        if row.looks_numbered:  # only the column's edge breaks a line just before a number
            is_at_edge = is_cut or (has_no_room and text.endswith(_OPERATORS))
            is_next_line = row.surely_starts or (row.is_expected and bool(row.body))
            could_end = is_finished(text) or (ends_in(text) == "string" and not is_indented)
            fits = is_at_edge and not (is_next_line and could_end)
        else:
            is_run_on = text.endswith((":", ",")) or row.text.lstrip().startswith((":", ","))
            is_placed = is_cut or (not could_stand and (is_indented or has_no_room))
            fits = is_run_on or not is_finished(text) or (is_placed and not is_prose)
        return fits and self._can_be_finished(rows, count)

    def _can_be_finished(self, rows: LineRows, count: int) -> bool:
        """With the next row, and perhaps more."""
        texts = (self._column.rejoin(rows[:more]) for more in range(count + 1, len(rows) + 1))
        return any(map(is_finished, takewhile(lambda text: len(text) <= LONGEST_LINE, texts)))

    def _has_no_room(self, place: Break) -> bool:
        ragged_edge = self._column.width * _RAGGED_SHARE
        return self._column.room_at(place) <= len(place.below.first_word) + ragged_edge


def _lacks_only_a_number(row: TextRow) -> bool:
    text = row.text.lstrip(" ")
    is_heading_or_command = (text.istitle() and "=" not in text) or text.upper() == "RUN"
    return not is_heading_or_command and is_statement_of_ours(text)
