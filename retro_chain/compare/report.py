"""A comparison as one self-contained web page."""

from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress
from html import escape
from io import BytesIO
from pathlib import Path

from retro_chain.compare import reference_summary, summary
from retro_chain.compare.chain import FAULTS, UNREACHABLE
from retro_chain.compare.comparison import Comparison
from retro_chain.compare.lockstep import Difference, Tally
from retro_chain.compare.references import ReferenceCheck
from retro_chain.compare.side_by_side import marked, prose, side_by_side
from retro_chain.listing.corrections import Correction
from retro_chain.listing.editions import blogs_changes
from retro_chain.listing.proofreader import published
from retro_chain.machine.screen import CGA, Palette, Screen
from retro_chain.system.text import counted

_HEAD = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Retro Chain comparison</title>'
_VIEWPORT = '<meta name="viewport" content="width=device-width">'
_HOW_TO_READ = (
    "Each line of your copy stands with the Python that does its work in Retro Chain. There,"
    " `yield 230` marks the start of line 230, `v` holds the listing's variables under their own"
    " names, and `pc` is the machine."
)
_WHITE_ON_BLACK = (CGA[0], CGA[15], CGA[15], CGA[15])


def is_replaceable(path: Path) -> bool:
    """Only an earlier report is, and not one that was made read-only."""
    with suppress(OSError):
        if path.is_file():
            with path.open("r+b") as file:
                return file.read(len(_HEAD)) == _HEAD.encode()
    return False


def of_listing(comparison: Comparison, name: str, notes: list[str]) -> str:
    review, difference = comparison.review, summary.difference_to_tell(comparison)
    body = "".join(map(_correction, review.corrections))
    body += _paragraph([review.still_to_type, *summary.about_the_codes(review)])
    if difference:
        body += _difference(comparison, difference, name)
    body += "<h2>About your copy</h2>"
    body += _paragraph(summary.about_the_copy(comparison, name, notes))
    if comparison.same:
        games = counted(comparison.tally.games, "game")
        body += f"<p>It played {games} beside Retro Chain, and they agreed after every line.</p>"
    body += f"<p>{prose(' '.join(summary.about_the_editions(review)))}</p>"
    changes = blogs_changes(review.readings).items()
    rows = (
        f"<tr><th>{_link(line, line)}</th><td>{escape(does)}</td></tr>" for line, does in changes
    )
    body += f"<table>{''.join(rows)}</table>"
    body += f"<h2>Line by line</h2><p>{prose(_HOW_TO_READ)}</p>"
    faults = ", ".join(_link(line, line) for line in sorted(FAULTS))
    body += f"<p>The original's own faults are explained at lines {faults}.</p>"
    body += side_by_side(comparison.lines, review)
    if not review.untyped:
        body += "<h2>The games that were played</h2>"
        body += _paragraph([summary.games_played(comparison), summary.verdict(comparison)])
        body += _coverage("Coverage by line", comparison.edition, comparison.tally)
    is_our_fault = review.is_right and difference
    verdict = "Your copy reads right, but plays differently" if is_our_fault else review.verdict
    return _page(not (review.corrections or review.borrowed or difference), verdict, body)


def of_references(checks: list[ReferenceCheck]) -> str:
    *words, verdict = reference_summary.of_references(checks)
    body = "<pre>" + escape("\n".join(words)) + "</pre>"
    for check in checks:
        body += _coverage(
            f"Coverage of {check.edition} under {check.basic}", check.edition, check.tally
        )
    return _page(not any(check.failures for check in checks), verdict, body)


def _page(is_same: bool, heading: str, body: str) -> str:
    sheet = Path(__file__).with_name("report.css").read_text(encoding="ascii")
    style = "same" if is_same else "different"
    return (
        f"{_HEAD}{_VIEWPORT}<style>{sheet}</style>"
        f'<h1 class="{style}">{escape(heading)}</h1>\n{body}</html>\n'
    )


def _correction(correction: Correction) -> str:
    heading = _link(correction.lines[0], correction.heading.capitalize())
    codes = f" ({correction.codes})" if correction.codes else ""
    return (
        f'<div class="correction"><p>{heading}{codes}.</p>'
        f"{marked(correction)}{_paragraph(correction.advice)}</div>"
    )


def _link(line: int, label: object) -> str:
    return f'<a href="#line-{line}">{label}</a>'


def _difference(comparison: Comparison, difference: Difference, name: str) -> str:
    html = "<h2>What it does to the game</h2>" + _paragraph(summary.effect(difference))
    if (line := difference.shown_in) != difference.line:
        html += f"<p>That shows when line {_link(line, line)} runs.</p>"
    rows, more = summary.table_of(difference)
    if rows:
        html += _table(("", "Your listing", "Our routines"), rows)
    if more:
        html += f"<p>And {more} more.</p>"
    html += _screens(*comparison.screens)
    if difference.keys:
        command = escape(summary.command(comparison, difference, name))
        html += _folded("To reproduce it", f"<pre>{command}</pre>")
    return html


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
    text = " ".join(sentences).strip()
    return f"<p>{escape(text)}</p>\n" if text else ""


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    html = "<table><tr>" + "".join(f"<th>{heading}</th>" for heading in headings) + "</tr>\n"
    for row in rows:
        html += "<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>\n"
    return html + "</table>\n"
