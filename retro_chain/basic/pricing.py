"""How long BASICA takes over a statement, worked out from what is in it.

The figures are in data/pace/basic-*.toml. The devices count their own work on top.
"""

import re
import tomllib
from functools import lru_cache
from typing import NamedTuple

from retro_chain.basic.lexer import Token, with_sources
from retro_chain.system.bundled import DATA

PRICES: dict[str, float] = {  # in seconds
    work: milliseconds / 1000
    for name in ("basic-fitted.toml", "basic-estimated.toml")
    for work, milliseconds in tomllib.loads((DATA / "pace" / name).read_text("ascii")).items()
}


class Bill:
    """What one instruction costs, as far as can be told before the run."""

    __slots__ = ("seconds", "sought", "stored")

    def __init__(self) -> None:
        self.seconds = 0.0
        self.sought: list[str] = []  # the key of each variable that it looks up
        self.stored: list[str] = []  # those that it makes, if they do not exist


class Reading(NamedTuple):
    """The time to get from the start of a line to each of its tokens."""

    skipping: tuple[float, ...]  # without running them, as a false IF does
    spaces: tuple[float, ...]  # over the spaces alone, which slow a running statement


@lru_cache(maxsize=4096)
def reading_of(line: str) -> Reading:
    skipping, spaces = [0.0], [0.0]
    for token, source in with_sources(line):
        spelling = source.lstrip(" ")
        gap = PRICES["space"] * (len(source) - len(spelling))
        skipping.append(skipping[-1] + gap + _time_to_skip(token, spelling))
        spaces.append(spaces[-1] + gap)
    return Reading(tuple(skipping), tuple(spaces))


def time_to_convert(text: str) -> float:
    """Into a number. Decimal digits are slow, and hexadecimal ones all but free."""
    digits = re.match(r"[ +-]*([\d.]*)", text)
    return PRICES["decimal_digit"] * len(digits[1].replace(".", "") if digits else "")


def _time_to_skip(token: Token, spelling: str) -> float:
    """BASIC stores a keyword or an operator as one byte, and a number in binary."""
    if token.kind == "number":
        return PRICES["skip_digit" if len(token.text) == 1 else "skip_number"]
    if token.kind != "word" or token.text in "(),":
        return _time_to_skip_text(spelling)
    remark = spelling[1 if spelling[:1] == "'" else len("REM") :] if token.text == "REM" else ""
    return PRICES["skip_letter"] + _time_to_skip_text(remark)


def _time_to_skip_text(text: str) -> float:
    """What comes before the colon in ASCII might start a number, and so takes longer."""
    spaces = text.count(" ")
    letters = sum(character >= ":" for character in text)
    marks = len(text) - spaces - letters
    return PRICES["space"] * spaces + PRICES["skip_letter"] * letters + PRICES["skip_mark"] * marks
