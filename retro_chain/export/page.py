"""A clip as one web page, which plays its timeline back and carries the whole recording."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from importlib.resources import files
from io import BytesIO
from itertools import pairwise
from string import Template
from typing import Any, BinaryIO

from retro_chain.export.clip import Clip, End, joined
from retro_chain.export.media import write_png
from retro_chain.games.game import Account
from retro_chain.machine.clock import Note
from retro_chain.machine.screen import HEIGHT, WIDTH, Palette
from retro_chain.monitor.looks import COLOUR_BLIND, SCANLINES, colours, recoloured
from retro_chain.replay.account import CRASHED, how_it_ended, who_played
from retro_chain.replay.recording import LARGEST_RECORDING_MB
from retro_chain.replay.replay import Replay
from retro_chain.replay.review import LIMITS
from retro_chain.runtime.timeline import AccountChanges, MoveBegins, Patch
from retro_chain.system.errors import InputError

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)

_BEAM = 0.7  # the part of a row's height that a scan line lights
_CHANGED_PIXEL = re.compile(rb"[^\0]")

Change = tuple[int, ...]  # for each pixel, 4 times its distance from the last, plus bits to flip


def write_page(replay: Replay, file: BinaryIO) -> None:
    """The whole game, as it is shown by default."""
    write_html(Clip(replay, 0, replay.end), file)


def write_html(clip: Clip, file: BinaryIO) -> None:
    replay, game = clip.replay, clip.replay.game
    replay.review.advance()
    reel, last_picture = json.dumps(_reel_of(clip), separators=(",", ":")), BytesIO()
    write_png(clip, last_picture)
    page = Template(_part("page.html")).substitute(
        title=escape(game.title),
        introduction=escape(game.introduction),
        story=_paragraphs(_story(clip)),
        rules=_paragraphs(game.short_rules),
        turning_points=_turning_points(clip),
        credit=escape(game.credit),
        warning=escape(f"Warning: {replay.complaint}." if replay.complaint else ""),
        speeds="".join(_option(speed, clip.speed) for speed in sorted({*_SPEEDS, clip.speed})),
        style=_part("page.css"),
        script=_part("page.js"),
        last_picture=b64encode(last_picture.getvalue()).decode(),
        reel=b64encode(zlib.compress(reel.encode(), zlib.Z_BEST_COMPRESSION)).decode(),
        recording=replay.recording.text(),  # its keys are characters or words, and never a tag
    )
    data = page.encode()
    if len(data) > LARGEST_RECORDING_MB << 20:  # `replay` would refuse it
        raise InputError(f"a page holds {LARGEST_RECORDING_MB} MB at most: use --from and --to")
    file.write(data)


def _story(clip: Clip) -> Iterator[str]:
    replay, is_several = clip.replay, len(clip.replay.accounts) > 1
    for number, account in enumerate(replay.accounts, 1):
        which = f"Game {number}: " if is_several else ""
        why = replay.game.error_story if account.result == CRASHED else ""
        yield f"{which}{who_played(account)} {how_it_ended(account)} {why}".rstrip()
    shown = [n for n, start in enumerate(replay.starts, 1) if clip.first <= start < clip.stop]
    if len(shown) < len(replay.starts):
        first, last = (shown[0], shown[-1]) if shown else (0, 0)
        moves = f"moves {first} to {last}" if first < last else f"move {first}"
        yield f"This page is an excerpt: it shows {moves} of the {len(replay.starts)}."


def _turning_points(clip: Clip) -> str:
    """A list of those in the clip, each a button that goes there."""
    replay, items = clip.replay, []
    for game, move in replay.review.points:
        if clip.first < (stop := replay.stop_after(game, move)) <= clip.stop:
            words = escape(_capitalised(replay.label((game, move))))
            items.append(f'<li><button data-stop="{stop}">{words}</button></li>')
    if not items:
        return ""
    limits = f"Square a1 is at the top left. {LIMITS}"
    return f'<h2>Where it turned</h2><ul>{"".join(items)}</ul><p class="note">{escape(limits)}</p>'


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def _part(name: str) -> str:
    return files("retro_chain.export").joinpath(name).read_text(encoding="utf-8")


def _option(speed: float, chosen: float) -> str:
    selected = " selected" if speed == chosen else ""
    return f'<option value="{speed:g}"{selected}>{speed:g}&times;</option>'


class _Frames:
    """Each frame flips some bits of the one before. A game flips the same ones again and again."""

    def __init__(self, look: str) -> None:
        self._look = look
        self.changes: dict[Change, int] = {}
        self.palettes: dict[Palette, int] = {}
        self.moments: list[int] = []
        self.change_numbers: list[int] = []
        self.palette_numbers: list[int] = []
        self.pixels = bytearray(WIDTH * HEIGHT)
        self._shown = bytearray(WIDTH * HEIGHT)

    def add(self, moment: int, patch: Patch) -> None:
        patch.apply_to(self.pixels)
        if self._look == COLOUR_BLIND:  # what it recolours depends on the whole picture
            whole = recoloured(bytes(self.pixels), patch.palette, self._look)
            patch = Patch(0, whole, patch.palette)
        flips = int.from_bytes(self._shown[patch.rows]) ^ int.from_bytes(patch.pixels)
        patch.apply_to(self._shown)
        palette = self.palettes.setdefault(patch.palette, len(self.palettes))
        if flips or self.palette_numbers[-1:] != [palette]:
            change = _change(patch.offset, flips.to_bytes(len(patch.pixels)))
            self.moments.append(moment)
            self.change_numbers.append(self.changes.setdefault(change, len(self.changes)))
            self.palette_numbers.append(palette)


def _reel_of(clip: Clip) -> dict[str, Any]:
    replay, frames = clip.replay, _Frames(clip.look)
    tones: list[Note] = []
    stops: list[dict[str, int]] = []  # where a step lands
    labels: list[dict[str, Any]] = []  # each holds from a frame on
    landings = {clip.first, *replay.stops}
    bookmark, shown, has_landed = clip.first, None, True
    for seconds, event in clip.events():
        moment = _milliseconds(seconds)
        if isinstance(event, Patch):
            frames.add(moment, event)
        elif isinstance(event, Note) and event.hertz:
            longer = joined(tones[-1], event) if tones else None
            tones[-1:] = [longer] if longer else [*tones[-1:], event]
        elif isinstance(event, AccountChanges):
            shown = event.account
        elif isinstance(event, MoveBegins):
            bookmark, has_landed = event.number, event.number not in landings
            stops += [] if has_landed else [{"bookmark": bookmark}]
        elif isinstance(event, End):
            length = moment
        if isinstance(event, AccountChanges | MoveBegins | End):
            labels.append(_label(replay, bookmark, shown, frames))
        if not has_landed and not isinstance(event, Note):
            stops[-1] |= {"moment": moment, "frames": len(frames.moments)}
            has_landed = replay.is_landing(bookmark, event)
    stops.append({"bookmark": clip.stop, "moment": length, "frames": len(frames.moments)})
    return {
        "length": length,
        "stops": stops,
        "labels": labels,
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


def _label(replay: Replay, bookmark: int, shown: Account | None, frames: _Frames) -> dict[str, Any]:
    """Its words, and the squares to mark."""
    place, grid = replay.move_shown(bookmark, shown), replay.game.grid_in(frames.pixels)
    squares = {"played": shown.moves[-1].square} if shown and shown.moves else {}
    if place in replay.review.points:
        squares["better"] = replay.review.points[place].better
    marks = {
        name: [grid.name(square), *grid.corner(square), grid.width, grid.height]
        for name, square in squares.items()
    }
    return {
        "words": _capitalised(replay.label(place)),
        "marks": marks,
        "frames": len(frames.moments),
    }


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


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
