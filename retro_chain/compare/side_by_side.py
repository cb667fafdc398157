"""The body of the report: each line of a copy, beside the Python that mirrors it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import groupby

from retro_chain.compare.chain import FAULTS
from retro_chain.games.chain.routines import ChainReaction
from retro_chain.games.chain.variables import GREEN, RED
from retro_chain.inspector import mirror
from retro_chain.listing import BLOG
from retro_chain.listing.corrections import Correction, Review
from retro_chain.listing.editions import CHANGES
from retro_chain.listing.proofreader import published
from retro_chain.listing.tidying import shown

_BOMB_AT = {1210: (RED, "The red bomb"), 1240: (GREEN, "The green bomb")}
_INDENT = 4
_BODY_DEPTH = 2  # of a method, inside its class
_MARK = re.compile(r"^yield \d+(?: if \w+ else \d+)?")
_COMMENT = re.compile(r"(?:^|(?<=  ))# .*")


def side_by_side(lines: Mapping[int, str], review: Review) -> str:
    numbers = sorted({*lines, *published(review.edition), *mirror.passages()})
    routines = [(name, list(its)) for name, its in groupby(numbers, _routine_of)]
    corrections = {line: each for each in review.corrections for line in each.lines}
    links = (f'<a href="#from-{its[0]}">{its[0]} {name}</a>' for name, its in routines)
    html = f"<details><summary>Go to a routine</summary><nav>{' '.join(links)}</nav></details>\n"
    for name, its_lines in routines:
        routine = mirror.routines()[name]
        html += _heading(routine, f"from-{its_lines[0]}")
        if _needs_its_opening(routine, its_lines):
            html += _pair("", _python(routine.opening))
        for number in its_lines:
            basic = _basic(number, lines, review, corrections.get(number))
            style = "pair slip" if number in corrections else "pair"
            html += _pair(basic, _python(_rows_for(number)), f'class="{style}" id="line-{number}"')
    html += "<h2>Python that several lines share</h2>\n"
    for routine in mirror.helpers():
        html += _heading(routine, routine.name) + _pair("", _python(routine.opening))
    return html


def marked(correction: Correction) -> str:
    html, at, row = "", 0, correction.row
    for start, stop, _ in correction.marks:
        html += f"{escape(row[at:start])}<mark>{escape(row[start:stop])}</mark>"
        at = stop
    return f"<code>{html}{escape(row[at:])}</code>" if row else ""


def prose(text: str) -> str:
    """What stands between backticks is code."""
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(text))


def _routine_of(number: int) -> str:
    """A line that nothing mirrors, such as a routine's title, goes with the line after it."""
    mirrored = mirror.passages()
    return mirror.routine_at(next((n for n in mirrored if n >= number), max(mirrored)))


def _needs_its_opening(routine: mirror.Routine, lines: list[int]) -> bool:
    """A routine that another interrupts is opened once; and `v = self.v` alone says nothing."""
    starts = [mirror.passages()[n].rows.start for n in lines if n in mirror.passages()]
    rows = [mirror.source_rows()[at].strip() for at in routine.opening]
    return routine.opening.stop in starts and rows not in ([], ["v = self.v"])


def _heading(routine: mirror.Routine, anchor: str) -> str:
    return f'<h3 id="{anchor}">{routine.name}</h3><p>{escape(routine.purpose)}</p>\n'


def _pair(basic: str, python: str, attributes: str = 'class="pair"') -> str:
    halves = f'<div class="basic">{basic}</div><div class="python">{python}</div>'
    return f"<div {attributes}>{halves}</div>\n"


def _basic(
    number: int, lines: Mapping[int, str], review: Review, correction: Correction | None
) -> str:
    if correction and correction.row and correction.lines[0] == number:
        html = marked(correction)
    elif number in lines:
        html = f"<code><b>{number}</b> {escape(shown(lines[number]))}</code>"
    else:
        html = f'<span class="absent">{number} {_why_absent(number, review)}.</span>'
    if correction:
        html += _note("advice", "Slip", f"{correction.heading}.")
    if number in FAULTS:
        html += _note("fault", "A fault of the original", FAULTS[number])
    if number in CHANGES:
        is_yours = review.readings.get(number) == BLOG
        html += _note("change", "The blog's change" if is_yours else "In 2014", CHANGES[number])
    return html + (_bomb(*_BOMB_AT[number]) if number in _BOMB_AT else "")


def _why_absent(number: int, review: Review) -> str:
    if number not in published(review.edition):
        return "is not in the magazine"
    is_untyped = any(number in run for run in review.untyped)
    return "is not typed yet" if is_untyped else "is not in your copy"


def _note(style: str, label: str, text: str) -> str:
    return f'<p class="{style}"><b>{label}:</b> {prose(text)}</p>'


def _rows_for(number: int) -> Iterator[int]:
    passage = mirror.passages().get(number)
    if passage and passage.function:
        yield from passage.rows
    if number in mirror.data_rows():
        yield mirror.data_rows()[number]


def _python(rows: Iterable[int]) -> str:
    html = ""
    for row in (mirror.source_rows()[at] for at in rows):
        if text := row.lstrip():
            depth = max((len(row) - len(text)) // _INDENT - _BODY_DEPTH, 0)
            text = _MARK.sub(r"<b>\g<0></b>", _COMMENT.sub(r"<i>\g<0></i>", escape(text)))
            html += f'<code style="--depth:{depth}">{text}</code>'
    return html


def _bomb(colour: int, name: str) -> str:
    """From the published DATA, as the game loads it, in pixels a fifth taller than wide."""
    game = ChainReaction()
    list(game.switch_on())
    (width, rows), palette = game.bomb[colour], game.pc.screen.palette
    pixels = "".join(
        f'<rect x="{x}" y="{y}" width="1" height="1" fill="#{palette[ink]:06x}"/>'
        for y, row in enumerate(rows)
        for x, ink in enumerate(row)
        if ink
    )
    return (
        f'<svg role="img" aria-label="{name}" viewBox="-1 -1 {width + 2} {len(rows) * 1.2 + 2:g}"'
        f' style="background:#{palette[0]:06x}" shape-rendering="crispEdges">'
        f'<g transform="scale(1 1.2)">{pixels}</g></svg>'
        f'<span class="absent">{name}, from this line and the next two as published.</span>'
    )
