"""A clip as one web page, which plays its timeline back and carries the whole recording."""

import json
import re
import zlib
from base64 import b64encode
from functools import lru_cache
from html import escape
from importlib.resources import files
from itertools import pairwise
from string import Template
from typing import Any, BinaryIO

from retro_chain.export.clip import Clip, End, joined
from retro_chain.games.game import Game
from retro_chain.machine.clock import Note
from retro_chain.machine.screen import HEIGHT, WIDTH, Palette
from retro_chain.monitor.looks import SCANLINES, colours
from retro_chain.registry import GAMES
from retro_chain.replay.recording import LARGEST_RECORDING_MB
from retro_chain.replay.replay import Replay
from retro_chain.runtime.timeline import MoveBegins, Patch
from retro_chain.system.errors import InputError

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)

_BEAM = 0.7  # the part of a row's height that a scan line lights
_CHANGED_PIXEL = re.compile(rb"[^\0]")

Change = tuple[int, ...]  # for each pixel, 4 times its distance from the last, plus bits to flip


def write_page(replay: Replay, file: BinaryIO) -> None:
    """The whole game, as it is shown by default."""
    write_html(Clip(replay, 0, replay.end), file)


def write_html(clip: Clip, file: BinaryIO) -> None:
    recording, complaint = clip.replay.recording, clip.replay.complaint
    game = GAMES[recording.setup.game]
    reel = json.dumps(_reel_of(clip, game), separators=(",", ":"))
    page = Template(_part("page.html")).substitute(
        title=escape(game.title),
        credit=escape(game.credit),
        warning=escape(f"Warning: {complaint}." if complaint else ""),
        speeds="".join(_option(speed, clip.speed) for speed in sorted({*_SPEEDS, clip.speed})),
        style=_part("page.css"),
        script=_part("page.js"),
        reel=b64encode(zlib.compress(reel.encode(), zlib.Z_BEST_COMPRESSION)).decode(),
        recording=recording.text(),  # its keys are single characters or words, and never a tag
    )
    data = page.encode()
    if len(data) > LARGEST_RECORDING_MB << 20:  # `replay` would refuse it
        raise InputError(f"a page holds {LARGEST_RECORDING_MB} MB at most: use --from and --to")
    file.write(data)


def _part(name: str) -> str:
    return files("retro_chain.export").joinpath(name).read_text(encoding="utf-8")


def _option(speed: float, chosen: float) -> str:
    selected = " selected" if speed == chosen else ""
    return f'<option value="{speed:g}"{selected}>{speed:g}&times;</option>'


class _Frames:
    """Each frame flips some bits of the one before. A game flips the same ones again and again."""

    def __init__(self) -> None:
        self.changes: dict[Change, int] = {}
        self.palettes: dict[Palette, int] = {}
        self.moments: list[int] = []
        self.change_numbers: list[int] = []
        self.palette_numbers: list[int] = []
        self._pixels = bytearray(WIDTH * HEIGHT)

    def add(self, moment: int, patch: Patch) -> None:
        flips = int.from_bytes(self._pixels[patch.rows]) ^ int.from_bytes(patch.pixels)
        patch.apply_to(self._pixels)
        palette = self.palettes.setdefault(patch.palette, len(self.palettes))
        if flips or self.palette_numbers[-1:] != [palette]:
            change = _change(patch.offset, flips.to_bytes(len(patch.pixels)))
            self.moments.append(moment)
            self.change_numbers.append(self.changes.setdefault(change, len(self.changes)))
            self.palette_numbers.append(palette)


def _reel_of(clip: Clip, game: Game[Any]) -> dict[str, Any]:
    frames = _Frames()
    tones: list[Note] = []
    moves: list[dict[str, int]] = []
    has_landed = True
    for seconds, event in clip.events():
        moment = _milliseconds(seconds)
        if isinstance(event, Patch):
            frames.add(moment, event)
        elif isinstance(event, Note) and event.hertz:
            longer = joined(tones[-1], event) if tones else None
            tones[-1:] = [longer] if longer else [*tones[-1:], event]
        elif isinstance(event, MoveBegins):
            moves.append({"number": event.number})
            has_landed = False
        elif isinstance(event, End):
            length = moment
        if not has_landed and not isinstance(event, Note):
            moves[-1] |= {"moment": moment, "frames": len(frames.moments)}
            has_landed = game.is_landing(event)
    return {
        "length": length,
        "moves": moves,
        "lastMove": clip.replay.end - 1,
        "beam": _BEAM if clip.look == SCANLINES else 1,
        "palettes": [_shown(palette, clip.look) for palette in frames.palettes],
        "changes": list(frames.changes),
        "frames": {
            "gaps": _gaps(frames.moments),
            "changes": frames.change_numbers,
            "palettes": frames.palette_numbers,
        },
        "tones": {
            "gaps": _gaps([_milliseconds(edge) for tone in tones for edge in tone[:2]]),
            "hertz": [round(tone.hertz, 3) for tone in tones],
        },
    }


@lru_cache(maxsize=256)
def _change(offset: int, flips: bytes) -> Change:
    places = [found.start() for found in _CHANGED_PIXEL.finditer(flips)]
    return tuple(4 * (place - last) + flips[place] for last, place in pairwise([-offset, *places]))


def _shown(palette: Palette, look: str) -> list[list[int]]:
    return [list(colour.to_bytes(3)) for colour in colours(palette, look)[: len(palette)]]


def _milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def _gaps(moments: list[int]) -> list[int]:
    """These repeat where the moments never do, so they compress."""
    return [later - earlier for earlier, later in pairwise([0, *moments])]
