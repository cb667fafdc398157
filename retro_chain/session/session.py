"""One call for each frame: time passes, each input goes where it belongs, and the rest is shown."""

from collections.abc import Sequence

from retro_chain.machine.screen import HEIGHT, WIDTH, Screen
from retro_chain.monitor.lettering import OVERLAY_COLUMNS, OVERLAY_ROWS, Row
from retro_chain.session import inspection
from retro_chain.session.border import (
    MENU_BUTTONS,
    MENU_HINTS,
    Caption,
    commentary,
    help_page,
    hinted,
)
from retro_chain.session.frame import (
    Button,
    Drop,
    Frame,
    Input,
    Monitor,
    Notice,
    Picture,
    Pointer,
    Sound,
)
from retro_chain.session.menu.widgets import Menu
from retro_chain.session.mode import Context, LiveMode, Mode
from retro_chain.session.playback import SPEEDS
from retro_chain.session.state import Start, WindowState
from retro_chain.session.watching import Watching
from retro_chain.storage.settings import Settings

_LONG_REST, _SHORT_REST = 0.5, 0.1
_SPEED_KEYS = {"-": "f3", "+": "f4", "=": "f4"}
_WINDOW_BUTTONS = {"start": "f10", "back": "f1"}
_WHEEL = {"wheel-up": -1, "wheel-down": 1}
_MENU_BUTTONS = {"a": "enter", "b": "esc", "l": "pageup", "r": "pagedown"}


class Session:
    def __init__(self, context: Context, settings: Settings, start: Start) -> None:
        self.context, self.pace = context, context.pace
        self.window = WindowState(context, settings, start)
        self.menu = Menu()
        self.inspection = self.window.inspection
        self._caption = Caption()
        self._has_waited = self._has_looked_for_a_game = False
        self._has_pad = False  # the last input came from one
        self._pointer: tuple[int, int] | None = None  # the pixel that it is on
        self._picture = Picture(b"", ())
        self._pictured: object = None

    @property
    def mode(self) -> Mode:
        return self.window.mode

    @property
    def is_covered(self) -> bool:
        return self.menu.is_open or self.window.shows_help

    @property
    def _is_asking(self) -> bool:
        mode, playback = self.mode, self.mode.playback
        return (
            playback.is_waiting
            and not playback.is_over
            and mode.game.is_asking(playback.run.program)
        )

    def frame(self, seconds: float, inputs: Sequence[Input] = ()) -> Frame:
        """The seconds pass first: they were spent before these inputs came."""
        if self._has_waited and not self._has_looked_for_a_game:
            # Not before the first prompt is showing, so that no size of library can delay it.
            self._has_looked_for_a_game = True
            self.window.find_unfinished()
        self._caption.tick(seconds)
        self.window.tick(seconds, is_held=self.is_covered)
        self._has_waited |= self.mode.playback.is_waiting
        for given in inputs:
            self._take(given)
        if not self.mode.inspector:
            self.inspection.close(self.mode)
        return self._show()

    def close(self) -> list[str]:
        """Returns the last lines for the terminal."""
        return self.window.close()

    # Input.

    def _take(self, given: Input) -> None:
        if isinstance(given, Drop):
            self.menu.close()
            self.window.shows_help = False
            self.window.open(given.path, self.inspection.is_open)
        elif isinstance(given, Notice):
            self.context.news.append(given.text)
        elif isinstance(given, Pointer):
            self._point(given)
        elif isinstance(given, Button) and given.name in _WHEEL:
            self._turn_the_wheel(given.name)
        elif isinstance(given, Button):
            self._has_pad = True
            self._push(given.name)
        else:
            self._has_pad, self._pointer = False, None
            self._press(given)

    def _press(self, key: str) -> None:
        window = self.window
        if key == "f11":
            window.settings = window.settings._replace(full_screen=not window.settings.full_screen)
        elif key == "f10":
            self._toggle_menu()
        elif key == "f1" or window.shows_help:
            window.shows_help = not window.shows_help
        elif self.menu.is_open:
            self.menu.press(key)
        elif self.inspection.number_being_typed is not None:
            self.inspection.press(key, self.mode)
        elif key == "esc" and self.inspection.is_open:
            self.inspection.close(self.mode)
        elif key == "esc" and not self._is_asking:
            window.is_leaving = not window.go_back()
        elif key == "f12" and window.offer:
            window.resume(window.offer.path)
        elif key in inspection.FUNCTION_KEYS and self.mode.inspector:
            self.inspection.press(key, self.mode)
        elif key in inspection.FUNCTION_KEYS:
            self._caption.announce(f"{self.mode.game.title} has no listing to inspect.")
        elif not self._change_pace(key):
            window.go_on_in(self.mode.press(key, self.inspection.is_open))

    def _change_pace(self, key: str) -> bool:
        """Returns whether the key was one for that."""
        pace = self.pace
        if not self.mode.wants_every_key:
            key = _SPEED_KEYS.get(key, key)
        if key == "f3":
            pace.speed = max((s for s in SPEEDS if s < pace.speed), default=SPEEDS[0])
        elif key == "f4":
            pace.speed = min((s for s in SPEEDS if s > pace.speed), default=SPEEDS[-1])
        elif key in ("f5", "pause"):
            pace.paused = not pace.paused
            self.mode.playback.stop_skipping()
        elif key == "f6":
            pace.muted = not pace.muted
        else:
            return False
        return True

    def _push(self, button: str) -> None:
        if button in _WINDOW_BUTTONS or self.window.shows_help:
            self._press(_WINDOW_BUTTONS.get(button, "f1"))
        elif self.menu.is_open:
            self.menu.press(_MENU_BUTTONS.get(button, button))
        elif not (button == "b" and self.window.go_back()):
            self.window.go_on_in(self.mode.push(button, self.inspection.is_open))

    def _turn_the_wheel(self, way: str) -> None:
        if self.is_covered:
            self.menu.scroll(_WHEEL[way])
        elif isinstance(self.mode, Watching):
            self.mode.push(way, self.inspection.is_open)

    def _point(self, pointer: Pointer) -> None:
        x, y, is_click, column = pointer
        hint = None if column is None else hinted(self._hints(), column, self._has_pad)
        is_on_picture = 0 <= x < 1 and 0 <= y < 1
        self._pointer = (int(x * WIDTH), int(y * HEIGHT)) if is_on_picture else None
        if is_click and hint:
            self._take(hint)
        elif self.window.shows_help:
            self.window.shows_help = not is_click
        elif self.menu.is_open:
            self.menu.point(x * OVERLAY_COLUMNS, y * OVERLAY_ROWS, is_click)
        elif is_click and self._pointer:
            self.mode.click(*self._pointer)
        elif is_click:
            self._toggle_menu()

    def _toggle_menu(self) -> None:
        self.window.shows_help = False
        if self.menu.is_open:
            self.menu.close()
        else:
            from retro_chain.session.menu.pages import main_page  # a launch does without it

            self.menu.open(main_page(self.window, self.menu))

    # Output.

    def _show(self) -> Frame:
        mode, settings = self.mode, self.window.settings
        overlay = self._overlay()
        news, self.context.news = self.context.news, []
        if news:
            self._caption.announce(news[-1])
        return Frame(
            title=f"{mode.game.title} - Retro Chain",
            monitor=Monitor(settings.size, settings.full_screen, settings.look),
            picture=self._current_picture(),
            sound=self._sound(),
            caption=self._caption.text(self._status(), self.pace, mode.playback.failure),
            hints=self._hints(),
            overlay=overlay,
            panel=self.inspection.panel(mode),
            shows_pointer=self.menu.is_open or bool(mode.game.hover),
            rest=self._rest(),
            news=news,
            is_last=self.window.is_leaving,
        )

    def _status(self) -> str:
        mode = self.mode
        if self.window.is_sharing:
            return "Making the web page..."
        if status := mode.status():
            return status
        if offer := self.window.offer:
            return f"F12 continues your unfinished game ({offer.words})."
        if not self.window.settings.hints:
            return ""
        return commentary(mode.playback.account, mode.game.grid)

    def _overlay(self) -> list[Row] | None:
        mode = self.mode
        if self.window.shows_help:
            return help_page(mode.game.rules, mode.keys_help(), bool(mode.inspector))
        return self.menu.rows() if self.menu.is_open else mode.overlay()

    def _hints(self) -> str:
        if self.menu.is_open:
            return MENU_BUTTONS if self._has_pad else MENU_HINTS
        return self.mode.hints(self._has_pad) if self.window.settings.hints else ""

    def _current_picture(self) -> Picture:
        playback, hover = self.mode.playback, self.mode.game.hover
        can_click = isinstance(self.mode, LiveMode) and playback.is_waiting and not self.is_covered
        pointer = self._pointer if hover and can_click else None
        if self._pictured != (playback, playback.pictures, pointer):
            self._pictured, pixels = (playback, playback.pictures, pointer), playback.pixels
            if hover and pointer:
                copy = Screen()
                copy.pixels[:] = pixels
                hover(playback.run.program, copy, *pointer)
                pixels = copy.pixels
            self._picture = Picture(bytes(pixels), playback.palette)
        return self._picture

    def _sound(self) -> Sound:
        playback, pace = self.mode.playback, self.pace
        return Sound(
            take=(playback, playback.jumps),
            now=playback.now,
            speed=pace.speed,
            is_silent=pace.muted or pace.paused or self.is_covered or playback.is_skipping,
            notes=playback.timeline.notes,
            known_until=playback.run.clock.now,
            is_complete=playback.timeline.is_stuck,
        )

    def _rest(self) -> float:
        playback = self.mode.playback
        is_busy = self.menu.is_busy or self.mode.is_busy or self.window.is_sharing
        is_about_to_look = self._has_waited and not self._has_looked_for_a_game
        if playback.is_skipping or is_busy or is_about_to_look:
            return 0
        if self.pace.paused or self.is_covered or playback.is_over:
            return _LONG_REST
        if playback.run.polls_live:
            return _SHORT_REST if playback.is_polling and not playback.typed else 0
        return _LONG_REST if playback.is_waiting else 0
