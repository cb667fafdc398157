"""The inspector's keys, and the foot of its panel. What is above the foot is the game's."""

from retro_chain.games.game import Inspector, Lines
from retro_chain.monitor.lettering import PANEL_ROWS, Ink, Row, Span
from retro_chain.runtime.timeline import LineBegins
from retro_chain.session.mode import Mode

FUNCTION_KEYS = ("f2", "f7", "f8")
_LONGEST_NUMBER = 5
_WHEN = "The values are from just before the marked line runs."


class Inspection:
    def __init__(self) -> None:
        self.is_open = False
        self.number_being_typed: str | None = None
        self._last: tuple[LineBegins | None, Lines | None, list[Row]] = None, None, []
        self._stopped: tuple[Inspector, LineBegins] | None = None

    def press(self, key: str, mode: Mode) -> None:
        if self.number_being_typed is not None:
            self._type(self.number_being_typed, key, mode)
        elif key == "f2" and self.is_open:
            self.close(mode)
        else:
            self.is_open = True
            if key == "f7":
                mode.context.pace.paused = True
                mode.playback.skip(lambda event: isinstance(event, LineBegins))
            elif key == "f8":
                self.number_being_typed = ""

    def close(self, mode: Mode) -> None:
        self.is_open, self.number_being_typed = False, None
        mode.context.pace.stop_at = None

    def _type(self, so_far: str, key: str, mode: Mode) -> None:
        pace = mode.context.pace
        if key in ("enter", "esc", "f8", "f2"):
            self.number_being_typed = None
            if key == "enter":
                pace.stop_at = int(so_far) if so_far else None
                pace.paused = pace.paused and not so_far
        elif key == "backspace":
            self.number_being_typed = so_far[:-1]
        elif key.isascii() and key.isdigit():
            self.number_being_typed = (so_far + key)[:_LONGEST_NUMBER]

    def panel(self, mode: Mode) -> list[Row] | None:
        if not self.is_open or not mode.inspector:
            return None
        copies, edition = mode.context.storage.copies, mode.setup.edition
        copy = None if mode.has_own_text else copies.of_edition(edition)
        advice = "" if mode.has_own_text or copy else copies.advice(edition)
        line = self._as_it_stopped(mode, mode.inspector) or mode.playback.line
        body = self._body(mode.inspector, line, copy)
        state = self._state(mode)
        foot = [
            [Span(state, Ink.YELLOW) if state else Span(advice or _WHEN)],
            [Span("F7 one line  F8 stop at line  F5 run  F2 close", Ink.LIGHT_CYAN)],
        ]
        room = PANEL_ROWS - len(foot)
        return body[:room] + [[] for _ in range(len(body), room)] + foot

    def _as_it_stopped(self, mode: Mode, inspector: Inspector) -> LineBegins | None:
        """An error comes in the middle of a line, after the last snapshot was taken."""
        if not _has_stopped(mode):
            return None
        if not self._stopped or self._stopped[0] is not inspector:
            number = mode.playback.run.pc.line
            self._stopped = inspector, LineBegins(number, inspector.snapshot(number))
        return self._stopped[1]

    def _body(self, inspector: Inspector, line: LineBegins | None, copy: Lines | None) -> list[Row]:
        """Laid out again only for another line or another copy."""
        if line is None:
            return [[Span("No line has run yet.")]]
        last_line, last_copy, rows = self._last
        if line is not last_line or copy is not last_copy:
            rows = inspector.panel(line.snapshot, copy)
            self._last = line, copy, rows
        return rows

    def _state(self, mode: Mode) -> str:
        pace = mode.context.pace
        if self.number_being_typed is not None:
            return f"Stop at line: {self.number_being_typed}_  (Enter sets; empty clears)"
        if _has_stopped(mode):
            return "It has stopped. The values are as it left them."
        if mode.playback.is_waiting and pace.paused:
            return "It waits for a key: press one, then F7."
        return "" if pace.stop_at is None else f"Stops at line {pace.stop_at}."


def _has_stopped(mode: Mode) -> bool:
    return mode.playback.is_over and mode.playback.run.ending is not None
