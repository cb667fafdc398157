"""BASIC's graphics: the screen's operations, each taking the time that it took on the PC."""

import operator
from collections.abc import Iterable

from retro_chain.machine.clock import COSTS, Clock
from retro_chain.machine.screen import CGA, HEIGHT, WIDTH, Blend, Screen
from retro_chain.machine.shapes import Pixel
from retro_chain.machine.sprite import Sprite, bytes_across

# The bits of CGA's colour register. Its low four are the background.
_BACKGROUND, _BRIGHT, _CYAN_PALETTE = 0x0F, 0x10, 0x20
_AFTER_SCREEN = _BRIGHT | _CYAN_PALETTE
_GREEN_RED_BROWN, _CYAN_MAGENTA_WHITE, _CYAN_RED_WHITE = (2, 4, 6), (3, 5, 7), (3, 4, 7)
_LIGHT = 8  # what the bright bit adds to a colour's number
_STYLE_BITS, _TOP_BIT = 16, 0x8000


class Graphics:
    def __init__(self, screen: Screen, clock: Clock) -> None:
        self._screen, self._clock = screen, clock
        self.is_black_and_white: bool | None = None  # None until the first SCREEN
        self._set_colours(_AFTER_SCREEN)

    def set_mode(self, is_black_and_white: bool) -> bool:
        """SCREEN 1. Returns whether that is a new mode, which starts with a blank screen."""
        if is_black_and_white == self.is_black_and_white:
            return False
        self.is_black_and_white = is_black_and_white
        self._screen.fill(0, 0, WIDTH, HEIGHT, 0)
        self._set_colours(_AFTER_SCREEN)
        self._clock.now += COSTS.new_mode
        return True

    def color(self, background: int | None, palette: int | None) -> None:
        """COLOR. A background of 8 or more brightens the other three colours too."""
        register = self._register
        if background is not None:
            bright = _BRIGHT if background & (_LIGHT | _BRIGHT) else 0
            register = register & _CYAN_PALETTE | bright | background & _BACKGROUND
        if palette is not None:
            register = register & ~_CYAN_PALETTE | (_CYAN_PALETTE if palette % 2 else 0)
        self._set_colours(register)

    def _set_colours(self, register: int) -> None:
        self._register = register
        if self.is_black_and_white:  # on a television; an RGB monitor shows a third palette
            inks = _CYAN_RED_WHITE
        else:
            inks = _CYAN_MAGENTA_WHITE if register & _CYAN_PALETTE else _GREEN_RED_BROWN
        light = _LIGHT if register & _BRIGHT else 0
        self._screen.set_palette((CGA[register & _BACKGROUND], *(CGA[ink + light] for ink in inks)))
        self._took(0)

    def line(self, x1: int, y1: int, x2: int, y2: int, colour: int) -> None:
        self._screen.line(x1, y1, x2, y2, colour)
        pixels = max(min(abs(x2 - x1), WIDTH), min(abs(y2 - y1), HEIGHT)) + 1
        self._took(COSTS.line + pixels * COSTS.line_pixel)

    def box(self, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        """Clockwise from the top left, as the listing's DRAWs go."""
        self.line(left, top, right, top, colour)
        self.line(right, top, right, bottom, colour)
        self.line(right, bottom, left, bottom, colour)
        self.line(left, bottom, left, top, colour)

    def plot(self, x: int, y: int, colour: int) -> None:
        self._screen.plot(x, y, colour)
        self._took(COSTS.line_pixel)

    def dash(self, path: Iterable[Pixel], colour: int, style: int) -> None:
        """Only the pixels whose bit is set in `style`, which is read round and round."""
        for step, (x, y) in enumerate(path):
            if style << step % _STYLE_BITS & _TOP_BIT:
                self._screen.plot(x, y, colour)
            self._clock.now += COSTS.line_pixel
        self._took(COSTS.line)

    def curve(self, path: Iterable[Pixel], colour: int) -> None:
        for x, y in path:
            self._screen.plot(x, y, colour)
            self._clock.now += COSTS.curve_pixel
        self._took(0)

    def paint(self, x: int, y: int, colour: int, border: int) -> None:
        for width in self._screen.flood(x, y, colour, border):
            self._took(COSTS.paint_row + width * COSTS.paint_pixel)

    def fill(self, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        self._screen.fill(left, top, right, bottom, colour)
        width, rows = min(right - left + 1, WIDTH), min(bottom - top + 1, HEIGHT)
        self._took(rows * (COSTS.fill_row + bytes_across(width) * COSTS.fill_byte))

    def get(self, left: int, top: int, right: int, bottom: int) -> Sprite:
        sprite = self._screen.get(left, top, right, bottom)
        self._took(len(sprite.rows) * (COSTS.get_row + bytes_across(sprite.width) * COSTS.get_byte))
        return sprite

    def put(self, x: int, y: int, sprite: Sprite, blend: Blend | None = operator.xor) -> None:
        """PUT, which by default undoes itself when repeated. With no blend, it is PUT with PSET."""
        self._screen.put(x, y, sprite, blend)
        row = COSTS.put_row + bytes_across(sprite.width) * COSTS.put_byte
        self._took(COSTS.put + len(sprite.rows) * row)

    def _took(self, seconds: float) -> None:
        self._clock.now += seconds
        self._screen.on_drawn()
