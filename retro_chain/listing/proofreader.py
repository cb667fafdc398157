"""What we keep of a published listing in place of its text.

A row of a table is a line's number, its fingerprint, a shorter one for each of its parts, and
the magazine's code if it has one. The parts are joined as in the line, by colons or by commas:

    90 5bd4c1aa7e03f2d8 71c0:e9a4 KD
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from retro_chain.basic.lexer import tokenise
from retro_chain.listing import EDITIONS
from retro_chain.machine.screen import digest
from retro_chain.system.bundled import DATA

BY_STATEMENT, BY_ITEM = ":", ","  # what a line is a list of
_PART_DIGITS = 4  # one wrong part in 65,536 goes unmarked, though its line is still reported

_STRING = r'"[^"]*"?'
_REMARK = r"(?:'|REM).*"
_FLAGS = re.IGNORECASE | re.DOTALL
_STRETCH = re.compile(rf"{_STRING}|{_REMARK}|[^\"'R]+|.", _FLAGS)
_THEN = r"THEN\b"
_LIST_KEYWORD = r"^\s*(?:DATA|DIM)\b"
_PART_OF = {
    BY_STATEMENT: re.compile(rf"{_REMARK}|(?:{_STRING}|(?!{_THEN}|REM)[^:'])*(?:{_THEN})?", _FLAGS),
    BY_ITEM: re.compile(rf"{_LIST_KEYWORD}|{_REMARK}|(?:\([^()]*\)|(?!REM)[^,:'])+", _FLAGS),
}

_FEWEST_LINES_RIGHT = 10  # for a listing to be a copy of the game; or half, if it is just begun


class Published(NamedTuple):
    fingerprint: str
    separator: str  # BY_STATEMENT or BY_ITEM
    parts: list[str]
    code: str  # the magazine's two letters, where it printed the line


Table = dict[int, Published]


def fingerprint(number: int, text: str) -> str:
    return digest(f"{number} {_plain(text)}".encode())


def part_fingerprint(number: int, text: str) -> str:
    """Unlike a line's, it changes with a space that splits a word or is lost between two."""
    words = " ".join(token.text for token in tokenise(text) if token.text != ":")
    return digest(f"{number} {_plain(text)} {words}".encode())[:_PART_DIGITS]


def part_fingerprints(number: int, text: str, separator: str) -> list[str]:
    return [part_fingerprint(number, text[part]) for part in parts_of(text, separator)]


@lru_cache(maxsize=512)
def _plain(text: str) -> str:
    """The same for any spacing and case outside strings, and for the short forms ? and '."""
    plain = ""
    for stretch in _STRETCH.findall(text):
        if stretch.startswith('"'):
            plain += stretch
        elif stretch.startswith("'"):
            plain += ":REM" + "".join(stretch[1:].upper().split())
        elif stretch.upper().startswith("REM"):
            plain += ":" + "".join(stretch.upper().split())
        else:
            plain += "".join(stretch.upper().split()).replace("?", "PRINT")
    return re.sub(r"^:+(?=REM)|:+(?=:REM)", "", plain)


def parts_of(text: str, separator: str) -> list[slice]:
    """Where the statements or items are. `IF ... THEN` is a part, and so is what follows it."""
    found = _PART_OF[separator].finditer(text)
    return [trimmed(text, *part.span()) for part in found if part[0].strip()]


def trimmed(text: str, start: int, stop: int) -> slice:
    start = stop - len(text[start:stop].lstrip())
    return slice(start, start + len(text[start:stop].rstrip()))


@cache
def published(edition: str) -> Table:
    return read_table((DATA / f"fingerprints-{edition}.txt").read_text(encoding="ascii"))


def read_table(rows: str) -> Table:
    table = {}
    for number, whole, parts, *code in map(str.split, rows.splitlines()):
        separator = BY_ITEM if BY_ITEM in parts else BY_STATEMENT
        table[int(number)] = Published(whole, separator, parts.split(separator), "".join(code))
    return table


def write_table(lines: Mapping[int, str], codes: Mapping[int, str]) -> str:
    rows = ""
    for number, text in lines.items():
        separator = BY_ITEM if re.match(_LIST_KEYWORD, text, _FLAGS) else BY_STATEMENT
        parts = separator.join(part_fingerprints(number, text, separator))
        rows += f"{number} {fingerprint(number, text)} {parts} {codes.get(number, '')}".rstrip()
        rows += "\n"
    return rows


class Slip(NamedTuple):
    line: int
    kind: Literal["missing", "extra", "mistyped"]
    printed_code: str
    your_code: str


def magazine_code(number: int, text: str) -> str:
    """The two letters that COMPUTE!'s Proofreader showed for a line, spaces and all."""
    total = sum(ord(letter) * place for place, letter in enumerate(f"{number} {text}", 1)) % 256
    return chr(ord("A") + (total + 8) // 16) + chr(ord("A") + total % 16)


def is_published(number: int, text: str, edition: str | None = None) -> bool:
    """Whether a line has the letters that it has in that edition, or in either."""
    tables = map(published, [edition] if edition else EDITIONS)
    wanted = [table[number].fingerprint for table in tables if number in table]
    return bool(wanted) and fingerprint(number, text) in wanted


def proofread(lines: Mapping[int, str], edition: str) -> list[Slip]:
    original, slips = published(edition), []
    for number in sorted({*lines, *original}):
        if number not in lines:
            slips.append(Slip(number, "missing", original[number].code, ""))
        elif number not in original:
            slips.append(Slip(number, "extra", "", magazine_code(number, lines[number])))
        elif not is_right(number, lines[number], edition):
            yours = magazine_code(number, lines[number])
            slips.append(Slip(number, "mistyped", original[number].code, yours))
    return slips


def is_right(number: int, text: str, edition: str) -> bool:
    """It also has no space that splits a word, and lacks none between two."""
    if not is_published(number, text, edition):
        return False
    line = published(edition)[number]
    return part_fingerprints(number, text, line.separator) == line.parts


def find_edition(lines: Mapping[int, str]) -> str | None:
    """The edition with the fewest slips; None if the listing has hardly a line of either."""
    right = [number for number, text in lines.items() if is_published(number, text)]
    if not right or len(right) < min(_FEWEST_LINES_RIGHT, len(lines) / 2):
        return None

    def lines_wrong(edition: str) -> int:
        numbers = {*lines, *(number for number in published(edition) if number <= max(right))}
        return len(numbers) - sum(is_published(*line, edition) for line in lines.items())

    return min(EDITIONS, key=lines_wrong)
