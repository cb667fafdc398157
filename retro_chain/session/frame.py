"""All that passes between a session and its host: `session.frame(seconds, inputs) -> Frame`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from retro_chain.machine.clock import Note
from retro_chain.machine.screen import Palette
from retro_chain.monitor.lettering import Row

Thought = Callable[[], int | None]  # the square, once it is known; raises what the search raised
Thinker = Callable[[Callable[[], int]], Thought]


class Services(NamedTuple):
    """What the host lends a session, which has no clock or thread of its own."""

    stopwatch: Callable[[], float]  # in seconds, to keep the work of one frame short
    calendar: Callable[[], datetime]
    thinker: Thinker  # starts a search


class Pointer(NamedTuple):
    """The mouse has moved or clicked. The picture runs from 0 to 1; the border is beyond."""

    x: float
    y: float
    is_click: bool
    hint_column: int | None = None  # the index into `Frame.hints` of the character under it


class Drop(NamedTuple):
    """A file was dropped on the window."""

    path: Path


class Button(NamedTuple):
    """Of a gamepad: up, down, left, right, a, b, x, y, start, back, l, r. Or wheel-up or -down."""

    name: str


class Notice(NamedTuple):
    """Something that the host has to tell the person."""

    text: str


# A key is a character, a name from machine/keyboard.py, f1 to f12, or pause.
Input = str | Pointer | Drop | Button | Notice


class Monitor(NamedTuple):
    size: str = "normal"
    is_full_screen: bool = False
    look: str = "sharp"


class Picture(NamedTuple):
    pixels: bytes  # the same object for as long as the picture is still
    palette: Palette


class Sound(NamedTuple):
    """The speaker's near future, in 1987 time."""

    take: object  # changes whenever what was handed out before no longer holds
    now: float
    speed: float
    is_silent: bool
    notes: Sequence[Note]
    known_until: float
    is_complete: bool  # no more notes will come before the program is given an answer


@dataclass(frozen=True)
class Frame:
    title: str
    monitor: Monitor
    picture: Picture
    sound: Sound
    caption: str  # in the top border, on two rows at most
    hints: str  # in the bottom border
    overlay: list[Row] | None  # over the picture, from its top left cell
    panel: list[Row] | None  # beside the monitor
    shows_pointer: bool  # whether or not the mouse has moved lately
    rest: float  # seconds for which nothing will change unless an input comes
    news: list[str]  # for the terminal
    is_last: bool
