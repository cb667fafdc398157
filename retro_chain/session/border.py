"""The window's own words: the caption, the hints below the picture, and F1's page."""

import re

from retro_chain.monitor.lettering import OVERLAY_COLUMNS, OVERLAY_ROWS, Ink, Row, Span
from retro_chain.session.playback import Pace

_SECONDS_OF_NEWS = 8
_LONGEST_NEWS = 130  # which leaves room on the border's two rows for the speed
_FOLDERS = re.compile(r"(?:[A-Z]:)?[/\\][^:]*[/\\]")

PLAY_KEYS = """\
Tab         skip to your next move
F9          save a copy of the game so far (every game is kept anyway)
"""
LISTING_KEYS = """\
Tab         skip to the next wait for a key
F12         read the file again, and run it
"""
REPLAY_KEYS = """\
Space       pause
Left, Right one move back or forward
Home, End   the start or the end
Enter       take over, and play on from this move
"""
_INSPECTOR_KEYS = """\
F2          the inspector: watch the listing run
F7, F8      run one line; stop at a line
"""
_WINDOW_KEYS = """\
F3, F4      slower, faster
F5, F6      pause, mute
F10         the menu (or click the border, or press a gamepad's Start)
F11         full screen
Esc         close what is open, or else leave
"""

REPLAY_HINTS = (
    "F1 help  F10 menu  Space pause  Left Right move  Enter take over  - + speed  Esc quit"
)
REPLAY_BUTTONS = "A pause  Left Right move  X take over"
MENU_HINTS = "Arrows choose  Enter picks  Esc goes back"
MENU_BUTTONS = "A picks  B goes back  Start closes"
STAND_IN = "A recording never runs your player, so the medium level plays in its place."
_MARGIN = " " * 4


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


def play_hints(has_inspector: bool, has_all_keys: bool) -> str:
    """A program that `has_all_keys` is given - and + too."""
    inspect = "F2 inspect  " if has_inspector else ""
    speed = "F3 F4" if has_all_keys else "- +"
    return f"F1 help  F10 menu  {inspect}Tab skip  {speed} speed  F5 pause  F6 mute  Esc quit"


def pad_hints(buttons: str) -> str:
    return f"{buttons}  RB skip  Start menu"


def help_page(rules: str, keys: str, has_inspector: bool) -> list[Row]:
    """It covers the whole picture."""
    inspector = _INSPECTOR_KEYS if has_inspector else ""
    text = f"\n\n{rules}\n{keys}{inspector}{_WINDOW_KEYS}\nAny key goes back."
    lines = text.split("\n") + [""] * OVERLAY_ROWS
    return [
        [Span(f"{_MARGIN}{line}".ljust(OVERLAY_COLUMNS)[:OVERLAY_COLUMNS], Ink.WHITE, Ink.BLACK)]
        for line in lines[:OVERLAY_ROWS]
    ]
