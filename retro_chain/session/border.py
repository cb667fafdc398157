"""The window's own words: the caption, the hints below the picture, F1's page, and tags."""

import re

from retro_chain.games.game import ORIGINAL, OWN, PERSON, Account, Grid
from retro_chain.machine.screen import HEIGHT, WIDTH
from retro_chain.monitor.lettering import OVERLAY_COLUMNS, OVERLAY_ROWS, Ink, Row, Span
from retro_chain.session.frame import Button
from retro_chain.session.playback import Pace

_SECONDS_OF_NEWS = 8
_LONGEST_NEWS = 130  # which leaves room on the border's two rows for the speed
_FOLDERS = re.compile(r"(?:[A-Z]:)?[/\\][^:]*[/\\]")

PLAY_KEYS = """\
Tab         skip to your next move
"""
TAKE_BACK_KEYS = """\
Backspace   take back your last move
"""
LISTING_KEYS = """\
Tab         skip to the next wait for a key
F12         read the file again, and run it
"""
REPLAY_KEYS = """\
Space       pause
Left, Right one move back or forward (so does the mouse's wheel)
N           the next mistake: a forced win missed or allowed
Home, End   the start or the end
Enter       take over, and play on from here
"""
_INSPECTOR_KEYS = """\
F2, F7, F8  inspect the listing; run one line; stop at a line
"""
_WINDOW_KEYS = """\
F3, F4      slower, faster
F5, F6      pause, mute
F10, F11    the menu (or click the border); full screen
Esc         close what is open, or go back, or else leave
"""

# Two spaces part the hints. Each begins with its keys, so that a click can stand for one.
_HINT = re.compile(r"\S+(?: \S+)*")
_HINTED_KEYS = re.compile(r"F\d+|Arrows|Tab|Space|Backspace|Enter|Esc|Left|Right|N")
_HINTED_BUTTONS = re.compile(r"[ABXY]|RB|Start|Left|Right")
_RENAMED = {"Arrows": "down", "RB": "r"}

REPLAY_BUTTONS = "A pause  Left Right move  Y mistake  X take over"
MENU_HINTS = "Arrows choose  Enter picks  Esc goes back"
MENU_BUTTONS = "A picks  B goes back  Start closes"
STAND_IN = "A recording never runs your player, so the medium level plays in its place."
_MARGIN = " " * 4
_INWARDS = 0.3  # of a cell, so that a tag lies inside its square


class Caption:
    def __init__(self) -> None:
        self._news, self._age = "", 0.0

    def announce(self, news: str) -> None:
        self._news, self._age = news, 0

    def tick(self, seconds: float) -> None:
        self._age += seconds

    def text(self, status: str, pace: Pace, failure: str | None) -> str:
        is_fresh = self._age < _SECONDS_OF_NEWS and self._news != failure
        news = self._news if is_fresh else ""  # the status says more about a failure
        parts = [_shortened(news or status)]
        if pace.paused:
            parts.append("Paused.")
        if pace.speed != 1:
            parts.append(f"Speed x{pace.speed:g}.")
        if pace.muted:
            parts.append("Muted.")
        return "  ".join(filter(None, parts))


def _shortened(text: str) -> str:
    """The terminal has it whole. A path's folders are the first to go."""
    if len(text) > _LONGEST_NEWS:
        text = _FOLDERS.sub("", text)
    return text if len(text) <= _LONGEST_NEWS else f"{text[:_LONGEST_NEWS]}..."


def commentary(account: Account | None, grid: Grid) -> str:
    """On the game that is being played. The 1987 opponent needs no introduction."""
    if account is None:
        return ""
    parts = []
    if account.opponent not in (PERSON, ORIGINAL):
        parts.append(
            f"Against {'your own player' if account.opponent == OWN else account.opponent}."
        )
    if account.moves:
        side, square = account.moves[-1]
        parts.append(f"{side} played {grid.name(square)}.")
    if account.winner:
        parts.append(f"{account.winner} won.")
    return " ".join(parts)


def play_hints(has_inspector: bool, has_take_back: bool) -> str:
    """These and a replay's fit one row."""
    inspect = "F2 inspect  " if has_inspector else ""
    more = "Backspace undo" if has_take_back else "F5 pause"
    return f"F1 help  F10 menu  {inspect}Tab skip  {more}  F3 F4 speed  F6 mute  Esc quit"


def replay_hints(has_way_back: bool) -> str:
    steps = "Space pause  Left Right move  N mistake  Enter take over"
    return f"F1 help  {steps}  F3 F4 speed  Esc {'back' if has_way_back else 'quit'}"


def pad_hints(buttons: str) -> str:
    return f"{buttons}  RB skip  Start menu"


def hinted(hints: str, column: int, has_pad: bool) -> str | Button | None:
    """What a click on that character stands for: the key that it is on, or the hint's last."""
    hint = next((found for found in _HINT.finditer(hints) if column in range(*found.span())), None)
    if not hint:
        return None
    is_key = (_HINTED_BUTTONS if has_pad else _HINTED_KEYS).fullmatch
    reached = hint[0].split()[: hints.count(" ", hint.start(), column) + 1]
    key = next((word for word in reversed(reached) if is_key(word)), None)
    if not key:
        return None
    name = _RENAMED.get(key, key.lower())
    return Button(name) if has_pad else name


def help_page(rules: str, keys: str, has_inspector: bool) -> list[Row]:
    """It covers the whole picture."""
    inspector = _INSPECTOR_KEYS if has_inspector else ""
    lines = f"{rules}\n{keys}{inspector}{_WINDOW_KEYS}\nAny key goes back.".split("\n")
    lines = [""] * ((OVERLAY_ROWS - len(lines)) // 2) + lines + [""] * OVERLAY_ROWS
    return [
        [Span(f"{_MARGIN}{line}".ljust(OVERLAY_COLUMNS)[:OVERLAY_COLUMNS], Ink.WHITE, Ink.BLACK)]
        for line in lines[:OVERLAY_ROWS]
    ]


def tags(grid: Grid, papers: dict[int, Ink]) -> list[Row]:
    """An overlay that puts its name on each of some squares, in the top left corner."""
    rows: list[Row] = [[] for _ in range(OVERLAY_ROWS)]
    for square, paper in sorted(papers.items()):
        left, top = grid.corner(square)
        row = rows[max(round(top * OVERLAY_ROWS / HEIGHT + _INWARDS), 0)]
        gap = round(left * OVERLAY_COLUMNS / WIDTH + _INWARDS) - sum(len(span.text) for span in row)
        row += [Span(" " * gap), Span(grid.name(square), Ink.BLACK, paper)]
    return rows
