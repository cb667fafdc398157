"""Undoes what browsers, word processors and mail programs do to a listing."""

import re
from collections import Counter
from collections.abc import Mapping

from retro_chain.listing.grammar import code_of, starts_a_statement
from retro_chain.system.errors import InputError
from retro_chain.system.text import decode, printable

PC_SET = "cp437"

_DOCUMENTS = {
    b"{\\rtf": "rich text (RTF)",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a word processor's document or a ZIP archive",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
}
_PLAIN = str.maketrans(
    dict.fromkeys("\f\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\xad", "")
    | dict.fromkeys("\u2028\u2029", "\n")
    | {"\u2026": "..."}
)
_PLAIN_ON_THE_PC = str.maketrans({"\f": " "})  # its no-break space is a character, 255
_STRING_OR_TAB = re.compile(r'("[^"\n]*")|\t')
_NUMBERED_ROW = re.compile(
    r"^([ \t>\xa0]*(?:[A-Z]{2}[ \t\xa0]+)?\d+[ \t\xa0]*(.{0,255}))", re.M | re.ASCII
)
_WINDOWS_TYPOGRAPHY = re.compile("[\x84\x91-\x94\x96\x97\xa0]")  # quotes, dashes and a space
_CURLY_QUOTED_DATA = re.compile('DATA(?:[^"]*,)? *\x93[^"\x93]*\x94', re.I)
_MAIL_QUOTE = re.compile(r"^((?: *>)*) *(?:\w\w +)?\d+ ", re.M | re.ASCII)

_WHOLE_PAGE = re.compile(r"^ *<(?:!doctype|html)\b|\A\s*<.*>\s*\Z", re.I | re.M | re.DOTALL)
_TAG_BEFORE_A_LINE = re.compile(r"<(?:br|div|p)\b[^<>]{0,500}>\s*\d+ ?[A-Z]", re.I)
_BREAKS = {"br", "p", "div", "pre", "li", "tr", "textarea", *(f"h{n}" for n in range(1, 7))}
_VERBATIM = {"pre", "textarea"}
# Not html.parser, which takes minutes over a page of unclosed tags.
_PIECE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1\s*>|\Z)|<[!?][^<>]*>"
    r"|<(?P<closing>/?)(?P<tag>[a-z][a-z0-9:]{0,20})(?:[\s/][^<>]*)?>|(?P<text>.[^<]*)",
    re.I | re.DOTALL,
)


def page_of(data: bytes) -> str:
    """A file's text, in which each character is a byte of the PC's own set."""
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise InputError(f"this is {kind}: save the listing as plain text")
    text, is_unicode = decode(data, PC_SET)
    if is_html(text):
        page = _in_pc_set(text_of(text))
    else:
        page = _in_pc_set(text, _PLAIN if is_unicode else _PLAIN_ON_THE_PC)
    if not is_unicode and _has_windows_typography(page):
        page = _in_pc_set(page.encode("latin-1").decode("cp1252", "replace"))
    return _without_mail_quotes(_STRING_OR_TAB.sub(lambda found: found[1] or " ", page))


def shown(text: str, keeping: str = "") -> str:
    """The PC's characters as a terminal or a browser needs them, with no control codes."""
    text = text.encode("latin-1", "replace").decode(PC_SET).replace("\xa0", " ")
    return printable(text, keeping)


def _in_pc_set(text: str, plain: Mapping[int, str] = _PLAIN) -> str:
    return text.translate(plain).encode(PC_SET, "replace").decode("latin-1")


def _has_windows_typography(page: str) -> bool:
    """On the PC these bytes are accented letters, which BASIC allows in no statement."""
    return any(
        _WINDOWS_TYPOGRAPHY.search(code_of(row)) or _CURLY_QUOTED_DATA.match(body)
        for row, body in _NUMBERED_ROW.findall(page)
        if starts_a_statement(body)
    )


def _without_mail_quotes(page: str) -> str:
    """Only if most numbered rows are quoted, since a wrapped row may start with > too."""
    quotes = Counter(_MAIL_QUOTE.findall(page))
    quote = max(quotes, key=quotes.__getitem__, default="")
    return "\n".join(row.removeprefix(quote) for row in page.split("\n"))


def is_html(text: str) -> bool:
    """Tags enclose it, or break most of its lines. One tag is no sign: BASIC can spell it."""
    breaks = len(_TAG_BEFORE_A_LINE.findall(text))
    return bool(_WHOLE_PAGE.search(text)) or breaks * 2 > text.count("\n") + 1


def text_of(html: str) -> str:
    from html import unescape  # its table of entities would slow the start of every run

    pieces, is_verbatim = [], False
    for match in _PIECE.finditer(html):
        tag, text = (match["tag"] or "").lower(), match["text"]
        if text:
            # A style sheet may keep line breaks too, so one before a line number is kept.
            text = text if is_verbatim else re.sub(r"\n(?! {0,8}\d{1,5} )", " ", text)
            pieces.append(unescape(re.sub(r"&#\d{9,}", "?", text)))
        elif tag in _BREAKS:
            pieces.append("\n")
            is_verbatim = not match["closing"] if tag in _VERBATIM else is_verbatim
        elif tag == "td":
            pieces.append(" ")
    return "".join(pieces)
