"""Paints a frame as bands of palette places, and only the bands that changed."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from PIL import Image

from retro_chain.machine.screen import HEIGHT, WIDTH, Palette
from retro_chain.monitor import looks
from retro_chain.monitor.lettering import (
    OVERLAY_COLUMNS,
    OVERLAY_ROWS,
    PANEL_COLUMNS,
    PANEL_ROWS,
    Ink,
    Row,
    Span,
)
from retro_chain.monitor.raster import Raster
from retro_chain.session.frame import Frame
from retro_chain.window.layout import BORDER_ROWS, Layout
from retro_chain.window.letters import Letters, Stamp

_PALE = 0xAA  # from this much green on, a border is too light for white letters


class Band(NamedTuple):
    top: int
    pixels: bytes  # whole lines of the window


class _Words(NamedTuple):
    """A row of lettering in its place."""

    left: int
    top: int
    spans: tuple[Span, ...]
    cell: int
    columns: int


class _Arrow(NamedTuple):
    left: int
    top: int


class Painter:
    """For one layout, look and palette. When any of them changes, make another."""

    def __init__(self, layout: Layout, look: str, palette: Palette) -> None:
        self.subject = layout, look, palette
        self._layout = layout
        self._raster = Raster((layout.picture.width, layout.picture.height), look)
        self.letters = Letters(looks.colours(palette, look), look)
        panel_width = layout.size[0] - layout.monitor_width
        self._beside = bytes([self.letters.place_of(Ink.BLACK)]) * panel_width
        self._pixels: bytes | None = None
        self._stamps: dict[_Words | _Arrow, Stamp] = {}
        self._has_had_room = False

    @property
    def is_cluttered(self) -> bool:
        """Whether the shades of lettering long gone have filled the palette."""
        return self._has_had_room and self.letters.has_run_out

    def paint(self, frame: Frame, pointer: tuple[int, int] | None) -> list[Band]:
        lines = self._change_picture(frame.picture.pixels)
        things: list[_Words | _Arrow] = [*self._lettering(frame)]
        if pointer:
            things.append(_Arrow(*pointer))
        lines |= self._change_stamps(things)
        self._has_had_room |= not self.letters.has_run_out
        shown = sorted(y for y in lines if 0 <= y < self._layout.size[1])
        runs = groupby(enumerate(shown), lambda pair: pair[1] - pair[0])
        return [self._band([y for _, y in run], frame.picture.pixels) for _, run in runs]

    def _change_picture(self, pixels: bytes) -> set[int]:
        """Returns the lines of the window to paint again."""
        before, self._pixels = self._pixels, pixels
        if before is None:
            return set(range(self._layout.size[1]))
        if before == pixels:
            return set()
        rows = ((row, slice(row * WIDTH, (row + 1) * WIDTH)) for row in range(HEIGHT))
        changed = [row for row, part in rows if pixels[part] != before[part]]
        top = self._layout.picture.top
        return {top + y for row in changed for y in self._raster.lines_of(row)}

    def _change_stamps(self, things: list[_Words | _Arrow]) -> set[int]:
        before = self._stamps
        self._stamps = {thing: before.get(thing) or self._stamp(thing) for thing in things}
        lines: set[int] = set()
        for thing in before.keys() ^ self._stamps.keys():
            stamp = before.get(thing) or self._stamps[thing]
            lines.update(range(thing.top, thing.top + stamp.image.height))
        return lines

    def _stamp(self, thing: _Words | _Arrow) -> Stamp:
        if isinstance(thing, _Arrow):
            return self.letters.arrow(self._layout.picture_cell)
        return self.letters.row(thing.spans, thing.cell, thing.columns)

    def _lettering(self, frame: Frame) -> Iterator[_Words]:
        layout, picture = self._layout, self._layout.picture
        is_pale = self.letters.colours[0].to_bytes(3)[1] >= _PALE
        yield from self._in_border(frame.caption, 0, Ink.BLACK if is_pale else Ink.WHITE)
        below = picture.top + picture.height
        yield from self._in_border(frame.hints, below, Ink.BLACK if is_pale else Ink.GREY)
        if frame.overlay:
            rows, columns = frame.overlay[:OVERLAY_ROWS], OVERLAY_COLUMNS
            yield from _block(rows, picture.left, picture.top, layout.picture_cell, columns)
        if frame.panel and (cell := layout.panel_cell):
            rows = list(map(_on_black, frame.panel[:PANEL_ROWS]))
            top = layout.size[1] // 2 - PANEL_ROWS * cell
            yield from _block(rows, layout.monitor_width + cell, top, cell, PANEL_COLUMNS)

    def _in_border(self, text: str, edge: int, ink: Ink) -> Iterator[_Words]:
        """In the middle of the strip of border that begins at the line `edge`."""
        layout, cell = self._layout, self._layout.border_cell
        columns = layout.monitor_width // cell - 2
        lines = _wrapped(text, columns)
        top = edge + layout.picture.top // 2 - len(lines) * cell
        for number, line in enumerate(lines):
            left = (layout.monitor_width - len(line) * cell) // 2
            yield _Words(left, top + number * 2 * cell, (Span(line, ink),), cell, columns)

    def _band(self, lines: list[int], pixels: bytes) -> Band:
        top, painted = lines[0], b"".join(self._line(y, pixels) for y in lines)
        over = [
            (thing, stamp)
            for thing, stamp in self._stamps.items()
            if top - stamp.image.height < thing.top <= lines[-1]
        ]
        if not over:
            return Band(top, painted)
        band = Image.frombytes("L", (self._layout.size[0], len(lines)), painted)
        for thing, stamp in over:
            band.paste(stamp.image, (thing.left, thing.top - top), stamp.mask)
        return Band(top, band.tobytes())

    def _line(self, y: int, pixels: bytes) -> bytes:
        left, top, _, height = self._layout.picture
        border = self._raster.border(y - top)
        inside = self._raster.line(pixels, y - top) if top <= y < top + height else b""
        return (border * left + inside).ljust(self._layout.monitor_width, border) + self._beside


def _block(rows: list[Row], left: int, top: int, cell: int, columns: int) -> Iterator[_Words]:
    for number, row in enumerate(rows):
        if any(span.text for span in row):
            yield _Words(left, top + number * 2 * cell, tuple(row), cell, columns)


def _on_black(row: Row) -> Row:
    return [Span(text, ink, paper or Ink.BLACK) for text, ink, paper in row]


@lru_cache(maxsize=4)
def _wrapped(text: str, columns: int) -> list[str]:
    return wrap(text, columns, max_lines=BORDER_ROWS)
