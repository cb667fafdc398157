"""A comparison as one self-contained web page."""

from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress
from html import escape
from io import BytesIO
from pathlib import Path

from retro_chain.compare import reference_summary, summary
from retro_chain.compare.blame import Correction, corrections
from retro_chain.compare.chain import UNREACHABLE
from retro_chain.compare.comparison import Comparison
from retro_chain.compare.lockstep import Difference, Tally
from retro_chain.compare.references import ReferenceCheck
from retro_chain.listing.marks import Mark
from retro_chain.listing.proofreader import published
from retro_chain.listing.tidying import shown
from retro_chain.machine.screen import CGA, Palette, Screen

_HEAD = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Retro Chain comparison</title>'
_VIEWPORT = '<meta name="viewport" content="width=device-width">'
_STYLE = """
body { font: 16px/1.4 system-ui, sans-serif; max-width: 70em; margin: 2em auto; padding: 0 1em;
  color: #111; background: white; overflow-wrap: anywhere }
h1 { padding: .5em; color: white; background: #060; font-size: 1.3em }
h1.different { background: #a00 }
h2 { font-size: 1.15em; margin-top: 1.5em }
pre { white-space: pre-wrap; background: #f3f3f3; padding: 1em }
code { white-space: pre-wrap; font: 1em monospace }
mark { background: #fd4; outline: 1px solid #a00 }
mark:empty::before { content: "\\2038"; padding: 0 .2em; font-weight: bold }
table { border-collapse: collapse }
td, th { padding: .1em .6em; text-align: left; vertical-align: baseline }
.listing { width: 100% }
.listing th { width: 1%; text-align: right; white-space: nowrap; font: 1em monospace }
.slip { background: #fee; border-left: 4px solid #a00; scroll-margin-top: 30vh }
.slip:target { outline: 2px solid #a00 }
.slip p { margin: .1em 0; color: #800; font-size: .9em }
.screens { display: flex; gap: 1em } figure { margin: 0; flex: 1 } img { width: 100% }
details { margin: 1em 0 } summary { cursor: pointer }
"""
_WHITE_ON_BLACK = (CGA[0], CGA[15], CGA[15], CGA[15])


def is_replaceable(path: Path) -> bool:
    """Only an earlier report is, and not one that was made read-only."""
    with suppress(OSError):
        if path.is_file():
            with path.open("r+b") as file:
                return file.read(len(_HEAD)) == _HEAD.encode()
    return False


def of_listing(comparison: Comparison, name: str, notes: list[str]) -> str:
    to_correct = corrections(comparison.slips, comparison.lines, comparison.edition)
    links = (f'<a href="#line-{number}">{number}</a>' for number in to_correct)
    headline, verdict = summary.headline(comparison), summary.verdict(comparison)
    if to_correct:
        heading, body = headline, f"<p>Lines to check: {', '.join(links)}. {escape(verdict)}</p>"
    else:
        heading, body = verdict, _paragraph([headline])
    if comparison.difference:
        body += _difference(comparison, comparison.difference, name)
    body += "<h2>Your listing</h2>" + _paragraph(summary.about_the_copy(comparison, name, notes))
    numbers = sorted({*comparison.lines, *to_correct})
    rows = (_line(n, comparison.lines.get(n, ""), to_correct.get(n)) for n in numbers)
    body += f'<table class="listing">{"".join(rows)}</table>'
    body += _paragraph([summary.games_played(comparison)])
    body += _coverage("Coverage by line", comparison.edition, comparison.tally)
    return _page(comparison.same, heading, body)


def of_references(checks: list[ReferenceCheck]) -> str:
    *words, verdict = reference_summary.of_references(checks)
    body = "<pre>" + escape("\n".join(words)) + "</pre>"
    for check in checks:
        body += _coverage(
            f"Coverage of {check.edition} under {check.basic}", check.edition, check.tally
        )
    return _page(not any(check.failures for check in checks), verdict, body)


def _page(is_same: bool, heading: str, body: str) -> str:
    style = "same" if is_same else "different"
    return (
        f"{_HEAD}{_VIEWPORT}<style>{_STYLE}</style>"
        f'<h1 class="{style}">{escape(heading)}</h1>\n{body}</html>\n'
    )


def _line(number: int, text: str, correction: Correction | None) -> str:
    if correction is None:
        attributes, cell = "", f"<code>{escape(shown(text))}</code>"
    else:
        advice = [f"{mark.advice[0].upper()}{mark.advice[1:]}." for mark in correction.marks]
        heading = f"L{correction.heading[1:]}."
        attributes = ' class="slip"'
        cell = f"<code>{_marked(shown(text), correction.marks)}</code>"
        cell += _paragraph([heading, *advice, *correction.hints])
    return f'<tr id="line-{number}"{attributes}><th>{number}</th><td>{cell}</td></tr>\n'


def _marked(text: str, marks: list[Mark]) -> str:
    html, at = "", 0
    for start, stop, _ in marks:
        html += f"{escape(text[at:start])}<mark>{escape(text[start:stop])}</mark>"
        at = stop
    return html + escape(text[at:])


def _difference(comparison: Comparison, difference: Difference, name: str) -> str:
    html = "<h2>What it does to the game</h2>" + _paragraph(summary.effect(difference))
    if (line := difference.shown_in) != difference.line:
        html += f'<p>That shows when <a href="#line-{line}">line {line}</a> runs.</p>'
    rows, more = summary.table_of(difference)
    if rows:
        html += _table(("", "Your listing", "Our routines"), rows)
    if more:
        html += f"<p>And {more} more.</p>"
    command = escape(summary.command(comparison, difference, name))
    return (
        html + _screens(*comparison.screens) + _folded("To reproduce it", f"<pre>{command}</pre>")
    )


def _screens(theirs: Screen, ours: Screen) -> str:
    """Nothing, if they look alike."""
    pairs = zip(theirs.pixels, ours.pixels, strict=True)
    changed = bytes(theirs.palette[this] != ours.palette[that] for this, that in pairs)
    if not any(changed):
        return ""
    figures = (
        _figure("Your listing", theirs.pixels, theirs.palette)
        + _figure("Our routines", ours.pixels, ours.palette)
        + _figure(f"{sum(changed):,} pixels differ", changed, _WHITE_ON_BLACK)
    )
    return f'<div class="screens">{figures}</div>'


def _figure(caption: str, pixels: bytes | bytearray, palette: Palette) -> str:
    from retro_chain.monitor.raster import show  # Pillow is slow to import, and seldom needed

    png = BytesIO()
    show(pixels, palette).save(png, "PNG")
    source = "data:image/png;base64," + b64encode(png.getvalue()).decode()
    return (
        f'<figure><img alt="{caption}" src="{source}"><figcaption>{caption}</figcaption></figure>'
    )


def _coverage(title: str, edition: str, tally: Tally) -> str:
    rows = [
        (str(line), "cannot run" if line in UNREACHABLE[edition] else f"{tally.lines[line]:,}")
        for line in published(edition)
    ]
    return _folded(title, _table(("Line", "Runs"), rows))


def _folded(label: str, html: str) -> str:
    return f"<details><summary>{escape(label)}</summary>{html}</details>\n"


def _paragraph(sentences: Iterable[str]) -> str:
    return f"<p>{escape(' '.join(sentences))}</p>\n"


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    html = "<table><tr>" + "".join(f"<th>{heading}</th>" for heading in headings) + "</tr>\n"
    for row in rows:
        html += "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>\n"
    return html + "</table>\n"
