"""The rows of a page, and the two signs that a row starts a line of BASIC.

One sign is a number followed by a statement. The other is a number that falls in order between
those of its neighbours. The rest of a wrapped line may start with digits too, as in `1 THEN 710`
or `820:RETURN`, but it seldom shows either sign and hardly ever both.
"""

import re
from itertools import pairwise

from retro_chain.listing.grammar import starts_a_statement

_USUAL_STEP = 10  # between line numbers
_WIDEST_ROW = 400  # more than any line of BASIC, so the rest need not be read
_NO_LATER_LINE = 10**9
_CODE = "(?:(?:[A-Q][A-P]|[a-q][a-p]) +)?"  # COMPUTE! printed two letters before each number
DIGIT_FOR = str.maketrans("OoIl|ZSB", "00111258")
_HEAD = re.compile(rf" *{_CODE}(\d{{1,9}}) *", re.ASCII)
_MISREAD_NUMBER = re.compile(rf" *{_CODE}(?=\S*\d)([\dOoIl|ZSB]{{2,5}}) +", re.ASCII)
_MISREAD_CODE = re.compile(r" *\S{1,3} +(\d{1,5}) +", re.ASCII)


class TextRow:
    def __init__(self, place: int, padded: str) -> None:
        text = padded.rstrip(" ")
        self.place = place  # in the file, from 1
        self.text = text[:_WIDEST_ROW]  # with its indent
        self.blanks = len(padded) - len(text)  # that trailed it
        self.number = -1
        self.start = 0  # of what follows the number
        self.is_misread = False  # its number or its code is not one
        self.has_statement = False
        self.is_in_order = False
        self.is_expected = False  # its number is in order, and close to the one before

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    @property
    def first_word(self) -> str:
        return self.text.lstrip(" ").partition(" ")[0]

    @property
    def head(self) -> str:
        """The number, with any code before it."""
        return self.text[: self.start].strip(" ")

    @property
    def body(self) -> str:
        return self.text[self.start :]

    @property
    def is_landmark(self) -> bool:
        """Plain enough to judge the order of other rows by."""
        return self.has_statement and bool(self.body) and not self.is_misread

    @property
    def looks_numbered(self) -> bool:
        is_set_apart = not self.body or self.text[self.start - 1] == " "
        return self.is_landmark or (self.is_in_order and (self.has_statement or is_set_apart))

    @property
    def surely_starts(self) -> bool:
        return self.is_in_order and self.has_statement


def rows_of(page: str) -> list[TextRow]:
    """All but the blank ones."""
    rows = [
        TextRow(place, text) for place, text in enumerate(page.split("\n"), 1) if text.strip(" ")
    ]
    is_coded = _count_statements(rows, _MISREAD_CODE) * 2 > _count_statements(rows, _HEAD)
    heads = [_HEAD, _MISREAD_NUMBER, _MISREAD_CODE] if is_coded else [_HEAD, _MISREAD_NUMBER]
    for row, following in pairwise([*rows, TextRow(0, "")]):
        _read_head(row, following, heads)
    _mark_order(rows)
    return rows


def _count_statements(rows: list[TextRow], head: re.Pattern[str]) -> int:
    return sum(_before_statement(head, row.text) is not None for row in rows)


def _before_statement(head: re.Pattern[str], text: str) -> re.Match[str] | None:
    match = head.match(text)
    return match if match and starts_a_statement(text[match.end() :]) else None


def _read_head(row: TextRow, following: TextRow, heads: list[re.Pattern[str]]) -> None:
    # A long first word may have left the number alone on its row.
    text = row.text if _HEAD.match(following.text) else f"{row.text} {following.first_word}"
    match = next(filter(None, (_before_statement(head, text) for head in heads)), None)
    row.has_statement = match is not None
    if match := match or _HEAD.match(row.text):
        row.number, row.start = int(match[1].translate(DIGIT_FOR)), match.end()
        row.is_misread = match.re is not _HEAD


def _mark_order(rows: list[TextRow]) -> None:
    previous = 0
    ahead = [_NO_LATER_LINE, *(row.number for row in reversed(rows) if row.is_landmark)]
    for row in rows:
        if row.is_landmark:
            ahead.pop()
        if row.number >= 0:
            row.is_in_order = _is_between(previous, row.number, ahead[-1])
            row.is_expected = row.is_in_order and 0 < row.number - previous <= _USUAL_STEP
        if row.is_landmark:
            previous = row.number


def _is_between(previous: int, number: int, following: int) -> bool:
    if previous > following:  # one of them is out of order itself
        return previous < number or number < following
    return previous < number < following
