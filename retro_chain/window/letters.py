"""The PC's 8 by 8 letters at any size, and the mouse's arrow."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from retro_chain.machine.screen import GLYPH, glyph
from retro_chain.monitor import looks
from retro_chain.monitor.lettering import Ink, Span

_SHADES = 4  # steps from paper to ink, for pixels that a stroke only partly covers
_CLEAR = 255  # the one place in the palette that stands for no colour
_OPAQUE = [0 if place == _CLEAR else 255 for place in range(256)]
_ROWS_REMEMBERED = 128
# The PC has pictures where Python's codec has control characters.
_PICTURES = str.maketrans("☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂", bytes([*range(1, 32), 127]).decode())
_ARROW = (0, 0), (11, 11), (7, 11), (9, 17), (7, 18), (4, 12), (0, 15)  # for a cell 8 wide


class Stamp(NamedTuple):
    image: Image.Image
    mask: Image.Image


class Letters:
    """Puts the colours that it needs in the palette, after the picture's."""

    def __init__(self, picture_colours: tuple[int, ...], look: str) -> None:
        self.colours = list(picture_colours)
        self.has_run_out = False  # of places for shades, so that some letters have hard edges
        self._inks = [looks.ink_colour(ink, look) for ink in Ink]
        self._places: dict[int, int] = {}
        for colour in (*self._inks, picture_colours[0]):
            self._place(colour)
        self.row = lru_cache(_ROWS_REMEMBERED)(self._row)

    def place_of(self, ink: Ink) -> int:
        return self._places[self._inks[ink]]

    def arrow(self, cell: int) -> Stamp:
        corners = [(x * cell // GLYPH, y * cell // GLYPH) for x, y in _ARROW]
        image = Image.new("L", (2 * cell, 3 * cell), _CLEAR)
        white, black = self.place_of(Ink.WHITE), self.place_of(Ink.BLACK)
        ImageDraw.Draw(image).polygon(corners, white, black, max(cell // GLYPH, 1))
        return Stamp(image, image.point(_OPAQUE))

    def _row(self, spans: tuple[Span, ...], cell: int, columns: int) -> Stamp:
        strips = []
        for text, ink, paper in spans:
            codes = text[:columns].translate(_PICTURES).encode("cp437", "replace")
            columns -= len(codes)
            strip = b"".join(_enlarged(code, cell) for code in codes)
            strips.append(strip.translate(self._shades(ink, paper)))
        sideways = b"".join(strips)
        image = Image.frombytes("L", (2 * cell, len(sideways) // (2 * cell)), sideways)
        image = image.transpose(Image.Transpose.TRANSPOSE)
        return Stamp(image, image.point(_OPAQUE))

    def _shades(self, ink: Ink, paper: Ink | None) -> bytes:
        """Without paper, what is behind a letter is most likely the picture's background."""
        ends = self.colours[0] if paper is None else self._inks[paper], self._inks[ink]
        places = []
        for shade in range(_SHADES + 1):
            share = shade / _SHADES
            place = self._place(looks.blend(ends, (1 - share, share)))
            places.append(self._places[ends[share >= 0.5]] if place is None else place)
        if paper is None:
            places[0] = _CLEAR
        return bytes(places).ljust(256, b"\0")

    def _place(self, colour: int) -> int | None:
        if colour not in self._places:
            if len(self.colours) == _CLEAR:
                self.has_run_out = True
                return None
            self._places[colour] = len(self.colours)
            self.colours.append(colour)
        return self._places[colour]


@cache
def _enlarged(code: int, cell: int) -> bytes:
    """How much of each pixel the letter covers, column by column, so that letters join up."""
    dots = Image.frombytes("L", (GLYPH, GLYPH), b"".join(glyph(chr(code), 255).rows))
    fine = dots.resize((_SHADES * cell, _SHADES * 2 * cell), Image.Resampling.NEAREST)
    shades = fine.reduce(_SHADES).point(lambda cover: (cover * _SHADES + 128) // 256)
    return shades.transpose(Image.Transpose.TRANSPOSE).tobytes()
