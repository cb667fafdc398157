"""A screen that notes down what it is asked to draw, and draws it only when someone looks.

Two equal pictures stay equal under the same strokes. So lockstep needs the pixels only where the
strokes differ, and most games are compared with next to nothing drawn.
"""

import operator
from collections.abc import Iterator
from typing import Any

from retro_chain.machine.screen import Blend, Screen, offset_of
from retro_chain.machine.sprite import Sprite


class LazyScreen(Screen):
    def __init__(self) -> None:
        self._canvas = Screen()
        self._strokes: list[tuple[Any, ...]] = []  # each a method of Screen, and its arguments
        self._drawn = self._compared = 0  # how many of them
        super().__init__()

    def drawn(self) -> Screen:
        for method, *arguments in self._strokes[self._drawn :]:
            method(self._canvas, *arguments)
        self._drawn, self._canvas.palette = len(self._strokes), self.palette
        return self._canvas

    def still_matches(self, other: "LazyScreen") -> bool:
        """For two that matched when this was last asked."""
        is_alike = self._strokes[self._compared :] == other._strokes[other._compared :]
        self._compared, other._compared = len(self._strokes), len(other._strokes)
        return self.palette == other.palette and (is_alike or self.pixels == other.pixels)

    @property
    def pixels(self) -> bytearray:
        return self.drawn().pixels

    @pixels.setter
    def pixels(self, blank: bytearray) -> None:
        self._canvas.pixels = blank

    def put(self, x: int, y: int, sprite: Sprite, blend: Blend | None = operator.xor) -> None:
        offset_of(x, y, sprite.width, len(sprite.rows))  # BASIC's error cannot be put off
        self._strokes.append((Screen.put, x, y, sprite, blend))
        self.version += 1

    def fill(self, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        self._strokes.append((Screen.fill, left, top, right, bottom, colour))
        self.version += 1

    def plot(self, x: int, y: int, colour: int) -> None:
        self.fill(x, y, x, y, colour)

    def scroll(self, bottom: int) -> None:
        self._strokes.append((Screen.scroll, bottom))
        self.version += 1

    def flood(self, x: int, y: int, colour: int, border: int) -> Iterator[int]:
        """It has to look as it goes, so it is done at once."""
        widths = list(self.drawn().flood(x, y, colour, border))
        self._strokes.append((Screen.flood, x, y, colour, border))
        self._drawn += 1
        self.version += 1
        return iter(widths)
