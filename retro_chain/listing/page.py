"""Sorts the rows of a page into lines of BASIC and prose."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from retro_chain.listing.grammar import (
    LONGEST_LINE,
    code_of,
    ends_in,
    has_mark_of_code,
    has_small_words,
    is_basic,
    is_finished,
    is_statement_of_ours,
)
from retro_chain.listing.rows import USUAL_STEP, TextRow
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

_CAPITALISED = re.compile(r"\b[A-Z][a-z]{2}")


class SortedRows(NamedTuple):
    lines: list[LineRows]
    column: Column
    unnumbered: list[TextRow]  # good BASIC, but no part of a line
    prose: list[list[TextRow]]  # in passages


def lay_out(rows: list[TextRow]) -> SortedRows:
    lines = _lines_of_code(PrintedPage(rows))
    used = {row.place for line in lines for row in line}
    unnumbered = [row for row in rows if row.place not in used and _lacks_only_a_number(row)]
    used.update(row.place for row in unnumbered)
    runs = groupby(rows, key=lambda row: row.place in used)
    prose = [list(run) for is_used, run in runs if not is_used]
    return SortedRows(lines, best_column(lines), unnumbered, prose)


class _Draft:
    """A line so far, and the rows that might go on with it."""

    def __init__(self, rows: LineRows, column: Column) -> None:
        self.rows, self.count = rows, 1
        self._column = column
        self._texts: dict[int, str] = {}

    @property
    def text(self) -> str:
        return self._text_of(self.count)

    @property
    def can_be_finished(self) -> bool:
        """With the next row, and perhaps more."""
        texts = map(self._text_of, range(self.count + 1, len(self.rows) + 1))
        return any(map(is_finished, takewhile(lambda text: len(text) <= LONGEST_LINE, texts)))

    def _text_of(self, count: int) -> str:
        if count not in self._texts:
            self._texts[count] = self._column.rejoin(self.rows[:count])
        return self._texts[count]


class PrintedPage:
    """The rows, and the habits that they show: whether lines wrap, where, and with an indent."""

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
        self.column = column._replace(width=max(column.width, _NARROWEST_COLUMN))
        breaks = breaks_in(draft)
        forced = list(filter(self._has_no_room, breaks))
        self._is_wrapped = len(forced) > max(1, len(breaks) / 2)
        self._indents = sum(b.below.indent > b.first.indent for b in forced) > len(forced) / 2
        self._is_in_capitals = not any(has_small_words(line[0].body) for line in draft)

    def lines(self) -> Iterator[LineRows]:
        at = 0
        while at < len(self._rows):
            if self._rows[at].can_start or self._rows[at].is_stray_line:
                line = self._line_from(at)
                yield line
                at += len(line)
            else:
                at += 1

    def is_wordy(self, text: str) -> bool:
        """Whether it has small letters where the listing has only capitals."""
        return self._is_in_capitals and has_small_words(text)

    def _line_from(self, at: int) -> LineRows:
        rows, numbered = [self._rows[at]], 0
        for row in self._rows[at + 1 : at + _MOST_ROWS_IN_A_LINE]:
            numbered += row.looks_numbered
            if numbered > _MOST_FALSE_STARTS:
                break
            rows.append(row)
        line = _Draft(rows, self.column)
        is_last = at >= self._last_sure
        while line.count < len(rows) and self._goes_on(line, is_last):
            line.count += 1
        return rows[: line.count]

    def _goes_on(self, line: _Draft, is_last: bool) -> bool:
        """Whether the next row is more of this line: by its place, or else by its sense."""
        above, row = line.rows[line.count - 1 : line.count + 1]
        has_no_room = self._has_no_room(Break(line.rows[0], above, row))
        is_indented = row.indent > line.rows[0].indent
        looks_wrapped = self._is_wrapped and has_no_room and (is_indented or not self._indents)
        if row.surely_starts:  # unless the line was cut just there: `ON X+` and `15 GOTO 90`
            is_open_by_habit = ends_in(line.text) == "string" and not is_indented
            is_cut = looks_wrapped and not is_open_by_habit and not is_finished(line.text)
            return is_cut and line.can_be_finished
        if looks_wrapped and is_indented:
            return True

        # A row that could stand by itself must also make sense here.
        needs_more = not is_finished(line.text) or _is_run_on(above, row)
        if row.looks_numbered or is_statement_of_ours(row.text.lstrip()):
            is_likely_line = row.looks_numbered and row.is_expected and bool(row.body)
            return (needs_more or (looks_wrapped and not is_likely_line)) and line.can_be_finished

        # So must a row that could be prose, as any may be that follows the last line.
        if (looks_wrapped and not is_last) or (has_no_room and is_indented):
            return True
        if needs_more:
            return line.can_be_finished or (looks_wrapped and not self.is_wordy(row.text))
        has_sense = ends_in(line.text) != "remark"  # anything at all may follow REM
        could_be_wrap = looks_wrapped or (has_sense and (has_no_room or is_indented))
        return could_be_wrap and not self.is_wordy(row.text) and line.can_be_finished

    def _has_no_room(self, place: Break) -> bool:
        ragged_edge = self.column.width * _RAGGED_SHARE
        return self.column.room_at(place) <= len(place.below.first_word) + ragged_edge


def _is_run_on(above: TextRow, row: TextRow) -> bool:
    """A person who breaks a line does it at a colon or a comma."""
    is_at_mark = above.text.endswith((":", ",")) or row.text.lstrip().startswith((":", ","))
    return is_at_mark and not row.looks_numbered


def _lines_of_code(page: PrintedPage) -> list[LineRows]:
    """A sentence may start with a number too. What is in order inside the listing is a line."""
    lines = list(page.lines())
    places = range(len(lines))
    first = next((at for at in places if _is_code(lines[at], page)), len(lines))
    last = next((at for at in reversed(places[first:]) if _is_code(lines[at], page)), first)
    return [rows for rows in lines[first : last + 1] if rows[0].is_in_order or _is_code(rows, page)]


def _lacks_only_a_number(row: TextRow) -> bool:
    text = row.text.lstrip(" ")
    is_heading_or_command = (text.istitle() and "=" not in text) or text.upper() == "RUN"
    return not is_heading_or_command and is_statement_of_ours(text)


def _is_code(rows: LineRows, page: PrintedPage) -> bool:
    """Two signs out of three, so that a slip may spoil one."""
    first, text = rows[0], page.column.rejoin(rows)
    signs = [
        is_statement_of_ours(text),
        first.is_in_order and (first.number % USUAL_STEP == 0 or is_basic(text)),
        not _CAPITALISED.search(code_of(text)) and not page.is_wordy(text),
    ]
    return has_mark_of_code(text) or sum(signs) >= 2
