"""What the reader needs to know of BASIC, to tell lines from parts of lines and from prose."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from retro_chain.basic.compiler import STATEMENTS
from retro_chain.basic.interpreter import is_well_formed
from retro_chain.basic.lexer import KEYWORDS, tokenise

LONGEST_LINE = 255

_NAME = r"[A-Z][A-Z0-9.]*[$%!#]?"
_FLAGS = re.IGNORECASE | re.ASCII
_OPENING = re.compile(rf"[?']|GO +TO|(?P<word>{_NAME})(?P<assigns> *[=(\[])?", _FLAGS)
_INFIX = {"THEN", "ELSE", "TO", "STEP", "AND", "OR", "XOR", "EQV", "IMP", "MOD"}
_FREE_TEXT = re.compile(
    r"""(?P<string>"[^"]*"?)|(?P<remark>(?:'|(?<![A-Z])REM\b).*)|(?<=DATA)\b(?:"[^"]*"?|[^:"])+""",
    _FLAGS,
)
_LAST_WORD = re.compile(rf"(?:{_NAME}|[\d.&]+)$", _FLAGS)
_FIRST_WORD = re.compile(rf"{_NAME}|[\d.]+|[$%!#]", _FLAGS)
_MARK_OF_CODE = re.compile(r'^=|[A-Za-z].*=|[A-Z$]\(|^\w* ?"')
_WORD = re.compile("[A-Za-z]{2,}")
_LIKENESS = 0.75  # of a mistyped keyword to the true one, as of RETRUN or GOT


@lru_cache(maxsize=1024)
def is_basic(text: str) -> bool:
    could_be = len(text) <= LONGEST_LINE and (text.startswith(":") or starts_a_statement(text))
    return could_be and is_well_formed(text)


def is_finished(text: str) -> bool:
    """Whether a line could end here. BASIC forgives an open string, but few listings have one."""
    is_open = ends_in(text) == "string" or code_of(text).upper().endswith(("THEN", "ELSE"))
    return not is_open and is_basic(text)


def is_remark(text: str) -> bool:
    """Whether a line does nothing: it holds only a remark, or not even that."""
    tokens = tokenise(text)[:-1]
    return all(token.kind == "word" and token.text in (":", "REM") for token in tokens)


def starts_a_statement(text: str) -> bool:
    opening = _OPENING.match(text)
    if not opening:
        return False
    word = (opening["word"] or "").upper()
    return not word or (word not in _INFIX and (word in KEYWORDS or bool(opening["assigns"])))


def is_statement_of_ours(text: str) -> bool:
    """The rest of a statement that we lack goes unchecked, so "Chain Reaction" would pass."""
    opening = _OPENING.match(text)
    word = (opening["word"] or "").upper() if opening else ""
    return bool(opening) and (word in STATEMENTS or word not in KEYWORDS) and is_basic(text)


def code_of(text: str) -> str:
    """Without the strings, remarks and DATA items, which may hold anything."""
    return _FREE_TEXT.sub(" ", text)


def has_good_statement(text: str) -> bool:
    statements = (part.strip() for part in text[:LONGEST_LINE].split(":"))
    return is_statement_of_ours(text) or any(map(is_statement_of_ours, statements))


def looks_like_code(text: str) -> bool:
    """It has punctuation that a sentence would not have, or is keywords and at most one name."""
    known = [_is_like_a_keyword(word) for word in _WORD.findall(code_of(text))]
    return bool(_MARK_OF_CODE.search(text)) or (any(known[:1]) and known.count(False) <= 1)


def is_wordy(text: str, case: Callable[[str], str]) -> bool:
    """It has a word that is neither BASIC's nor in the listing's case, or is a page's foot."""
    code = code_of(text)
    words = (word for word in _WORD.findall(code) if word != case(word))
    return "COMPUTE!" in code or not all(map(_is_like_a_keyword, words))


@lru_cache(maxsize=1024)
def _is_like_a_keyword(word: str) -> bool:
    word = word.upper()
    return word in KEYWORDS or bool(get_close_matches(word, STATEMENTS, 1, _LIKENESS))


def ends_in(text: str) -> Literal["code", "string", "remark"]:
    for part in _FREE_TEXT.finditer(text):
        if part["remark"]:
            return "remark"
        if part[0].count('"') % 2:
            return "string"
    return "code"


def gap_between(before: str, after: str) -> str | None:
    """Two words never stand side by side unless one is a keyword. None if there are not two."""
    left, right = _LAST_WORD.search(before.rpartition(" ")[2]), _FIRST_WORD.match(after)
    if not left or not right:
        return None
    words = {left[0].upper(), right[0].upper()}
    is_one_word = (left[0] + right[0]).upper() in KEYWORDS or KEYWORDS.isdisjoint(words)
    return "" if is_one_word else " "
