"""The desktop as far as Pyxel alone shows it, which on Windows and macOS is all there is."""

import ctypes
import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import pyxel

from retro_chain.window.keys import MODIFIERS, Stroke, types_text
from retro_chain.window.layout import Size

_LONGEST_SLEEP = 0.04  # nothing can wake it
_SMALL_SCREEN = 1366, 768
_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_PER_MONITOR_DPI = 2


class Mouse(NamedTuple):
    """In pixels of the canvas."""

    x: int
    y: int
    is_click: bool


class Host:
    pad_y = "Y"  # what Pyxel calls a gamepad's Y button

    def __init__(self) -> None:
        self.is_closed = False  # Pyxel alone never says so: it ends the process
        self._mouse: tuple[int, int] | None = None
        self._window, self._is_full_screen = (0, 0), False

    def open(self, size: Size, title: str, frames_per_second: int) -> None:
        if sys.platform == "win32":
            ctypes.windll.imm32.ImmDisableIME(0)  # an input method would keep keys to itself
        # Or macOS would answer Ctrl+Cmd+F with a full screen of its own, besides ours.
        os.environ.setdefault("SDL_VIDEO_MAC_FULLSCREEN_SPACES", "0")
        pyxel.init(*size, title, frames_per_second, pyxel.KEY_NONE, display_scale=1, capture_sec=0)
        self._window = size

    def close(self) -> None:
        pyxel.stop()

    def screen_size(self) -> Size:
        return _main_screen()

    def canvas_size(self) -> Size:
        return pyxel.width, pyxel.height

    def window_size(self) -> Size:
        """Pyxel does not tell, so this is the size last given, whatever the user has done."""
        return self.screen_size() if self._is_full_screen else self._window

    def is_maximised(self) -> bool:
        return False

    def set_canvas_size(self, size: Size) -> None:
        """Pyxel sizes the window too, as many times larger than the canvas as it was before."""
        pyxel.resize(*size)

    def set_window_size(self, size: Size) -> None:
        """The desktop may take its time, or refuse."""
        pyxel.resize(*size)
        self._window = size

    def keep_on_screen(self, size: Size) -> None:
        """Pyxel cannot move its window."""

    def set_full_screen(self, is_full_screen: bool) -> None:
        self._is_full_screen = is_full_screen
        pyxel.fullscreen(is_full_screen)

    def events(self) -> list[Stroke | Mouse]:
        """Since the last frame."""
        events: list[Stroke | Mouse] = [*_strokes()]
        mouse, is_click = (pyxel.mouse_x, pyxel.mouse_y), pyxel.btnp(pyxel.MOUSE_BUTTON_LEFT)
        if is_click or mouse != self._mouse:
            events.append(Mouse(*mouse, is_click))
        self._mouse = mouse
        # Pyxel's hot keys, which restart the program or litter the desktop, all need this one.
        pyxel.set_btn(pyxel.KEY_ALT, False)
        return events

    def is_down(self, code: int) -> bool:
        return pyxel.btn(code)

    def rest(self, seconds: float) -> bool:
        """Spare the processor a few frames. Returns whether an event may have come."""
        time.sleep(min(seconds, _LONGEST_SLEEP))
        return True


@cache
def _main_screen() -> Size:
    if sys.platform == "win32":
        # Or a scaled display is reported smaller, and the window is blurred to match. SDL's
        # hint for this, SDL_WINDOWS_DPI_AWARENESS, acts only once there is a window.
        ctypes.windll.shcore.SetProcessDpiAwareness(_PER_MONITOR_DPI)
        measure = ctypes.windll.user32.GetSystemMetrics
        return measure(0), measure(1)
    if sys.platform == "darwin":
        graphics = ctypes.CDLL(_CORE_GRAPHICS)
        display = graphics.CGMainDisplayID()
        return graphics.CGDisplayPixelsWide(display), graphics.CGDisplayPixelsHigh(display)
    return _SMALL_SCREEN


def _strokes() -> Iterator[Stroke]:
    """Pyxel lists a frame's keys and its text apart, so they are paired off in order."""
    held = frozenset(name for key, name in MODIFIERS.items() if pyxel.btn(key) or pyxel.btnr(key))
    text = deque(pyxel.input_text)
    for code in pyxel.input_keys:
        yield Stroke(code, text.popleft() if text and types_text(code) else "", held)
    for character in text:
        yield Stroke(None, character, held)
