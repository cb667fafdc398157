"""The inspector's panel: the text, its values, the GOSUB stack, and for the game its boards."""

from collections.abc import Callable
from textwrap import wrap
from typing import Any, NamedTuple

from retro_chain.inspector.boards import LEGEND, Boards
from retro_chain.inspector.mirror import routine_at
from retro_chain.inspector.reasoning import Focus, focus_of, is_thinking, verdict
from retro_chain.inspector.snapshots import GOSUBS_KEPT, Snapshot
from retro_chain.inspector.values import ShownValue, spell
from retro_chain.monitor.lettering import PANEL_COLUMNS, PANEL_ROWS, Ink, Row, Span

BODY_ROWS = PANEL_ROWS - 2  # the session's foot has the rest
BOARD_NAMES = ("U()", "L()", "J()", "FS()", "TU", "FG", "Y", "X", "AY", "AX")

# Heights. They are fixed as far as may be, so that nothing jumps as the lines go by.
LONGEST_LINE = 5
_AMPLE_TEXT = 8
_AMPLE_FOR_BOTH = 14
_LEAST_MIRROR = 3  # with its rule
_GAME_VALUES, _OTHER_VALUES, _MOST_VALUES = 2, 5, 16
_VERDICT, _HEADINGS = 3, 2
_SHORT_STRING = 24  # columns, when there is no room for whole ones

OURS = "our routines, in Python"
POINTER = "»"
TEXT_COLUMNS = PANEL_COLUMNS - len(POINTER)


class Excerpt(NamedTuple):
    """Rows of text, each no wider than TEXT_COLUMNS."""

    before: list[str]
    running: list[str]
    after: list[str]


class Text(NamedTuple):
    source: str  # whose it is
    excerpt: Excerpt
    values: list[ShownValue]
    mirror: Excerpt | None = None  # our Python, to go under the BASIC


def program_panel(snapshot: Snapshot, text: Text) -> list[Row]:
    """For a listing that is not the game."""
    below = [_stack(snapshot, str), [Span(f"RND {snapshot.rnd}")]]
    return _with_text(f"Line {snapshot.line}", text, _OTHER_VALUES, below)


def game_panel(
    snapshot: Snapshot,
    text: Text,
    variables: dict[str, Any],
    is_as_published: Callable[[int], bool],
) -> list[Row]:
    reasoning, focus, words = snapshot.reasoning, Focus(), []
    if reasoning:
        focus = focus_of(reasoning, snapshot.line, variables)
        lines = wrap(verdict(reasoning, focus, is_as_published), PANEL_COLUMNS, max_lines=_VERDICT)
        words = [LEGEND, *_padded([[Span(line, Ink.WHITE)] for line in lines], _VERDICT)]
    state = [_stack(snapshot, _named), _totals(snapshot, variables)]
    room = BODY_ROWS - len(state) - _GAME_VALUES - _HEADINGS
    boards = Boards(variables, reasoning, focus)
    # While the computer thinks, the second text gives way to its ratings.
    ample = _AMPLE_FOR_BOTH if text.mirror and not is_thinking(snapshot.line) else _AMPLE_TEXT
    rows = boards.fitting(room - len(words) - ample, room - LONGEST_LINE)
    has_room_for_words = len(rows) + len(words) <= room - LONGEST_LINE
    below = state + rows + (words if has_room_for_words else [])
    return _with_text(f"Line {_named(snapshot.line)}", text, _GAME_VALUES, below)


def _with_text(title: str, text: Text, value_rows: int, below: list[Row]) -> list[Row]:
    room = BODY_ROWS - _HEADINGS - len(below)
    most = min(room - min(len(text.excerpt.running), LONGEST_LINE), _MOST_VALUES)
    values = _padded(_values(text.values, most), value_rows)
    heading = [
        Span(title, Ink.WHITE),
        Span(text.source.rjust(PANEL_COLUMNS - len(title)), Ink.CYAN),
    ]
    return [heading, *_texts(text, room - len(values)), _rule("values"), *values, *below]


def _texts(text: Text, height: int) -> list[Row]:
    """The Python has the larger share, since it takes several rows for each line of BASIC."""
    upper = max(height * 2 // 5, len(text.excerpt.running))
    if text.mirror is None or height - upper < _LEAST_MIRROR:
        return scrolled(text.excerpt, height)
    lower = scrolled(text.mirror, height - upper - 1)
    return [*scrolled(text.excerpt, upper), _rule(OURS), *lower]


def _rule(title: str) -> Row:
    return [Span(f"── {title} ".ljust(PANEL_COLUMNS, "─"), Ink.CYAN)]


def _values(values: list[ShownValue], most: int) -> list[Row]:
    """Whole if there is room; or else with long strings cut short, and then only the first few."""
    pairs = [(label, spell(value)) for label, value in values]
    if len(rows := _pairs(pairs)) <= most:
        return rows
    pairs = [(label, _shortened(text)) for label, text in pairs]
    kept = len(pairs)
    rows = _pairs(pairs)
    while len(rows) > most:
        kept -= 1
        rows = _pairs([*pairs[:kept], ("", f"and {len(pairs) - kept} more")])
    return rows


def _shortened(text: str) -> str:
    return text[:_SHORT_STRING] + "..." if len(text) > _SHORT_STRING + len("...") else text


def _pairs(pairs: list[tuple[str, str]]) -> list[Row]:
    """A pair is split between rows only if it is longer than one."""
    rows: list[Row] = [[]]
    room = PANEL_COLUMNS
    for label, value in pairs:
        name = f"{label}=" if label else ""
        if rows[-1] and len(name + value) > room:
            room = 0
        for text, ink in (name, Ink.LIGHT_CYAN), (value, Ink.WHITE):
            while text:
                if not room:
                    rows.append([])
                    room = PANEL_COLUMNS
                rows[-1].append(Span(text[:room], ink))
                text, room = text[room:], max(room - len(text), 0)
        rows[-1].append(Span("  "[:room]))
        room = max(room - 2, 0)
    return rows


def _stack(snapshot: Snapshot, name: Callable[[int], str]) -> Row:
    label, gosubs = "GOSUB ", snapshot.gosubs
    room = PANEL_COLUMNS - len(label)
    text = " > ".join(map(name, gosubs)) or "none"
    if len(text) > room:
        text = " > ".join(map(str, gosubs))
    if len(text) > room or len(gosubs) == GOSUBS_KEPT:
        text = "... > " + text[len("... > ") - room :].partition(" > ")[2]
    return [Span(label, Ink.CYAN), Span(text)]


def _totals(snapshot: Snapshot, variables: dict[str, Any]) -> Row:
    totals = [total for total in (variables["FS()"] or [0, 0])[:2] if not isinstance(total, list)]
    turn, flag = spell(variables["TU"]), spell(variables["FG"])
    text = f"FS {','.join(map(spell, totals))}  TU {turn}  FG {flag}  RND {snapshot.rnd}"
    return [Span(text[:PANEL_COLUMNS])]


def _named(line: int) -> str:
    return f"{line} {routine_at(line)}".rstrip()


def _padded(rows: list[Row], height: int) -> list[Row]:
    return rows + [[] for _ in range(len(rows), height)]


def scrolled(excerpt: Excerpt, height: int) -> list[Row]:
    """The running line starts a little above the middle, unless the text runs out first."""
    before, running, after = excerpt
    running = running[:height]
    spare = height - len(running)
    above = min(max(min((height - 1) // 2, spare), spare - len(after)), len(before))
    rows = [[Span(f" {text}")] for text in before[len(before) - above :]]
    for number, text in enumerate(running):
        margin = " " if number else POINTER
        rows.append([Span((margin + text).ljust(PANEL_COLUMNS), Ink.YELLOW, Ink.BLUE)])
    rows += [[Span(f" {text}")] for text in after[: spare - above]]
    return rows + [[] for _ in range(len(rows), height)]
