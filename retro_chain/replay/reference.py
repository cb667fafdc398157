"""Reference games: what a listing did under a BASIC that is not ours, checkpoint by checkpoint."""

import json
from pathlib import Path
from typing import NamedTuple

from retro_chain.games.game import Setup
from retro_chain.machine.rnd import GENERATORS, GWBASIC
from retro_chain.registry import GAMES
from retro_chain.runtime.program import Checkpoint
from retro_chain.runtime.script import SECONDS_PER_DAY, parse_keys
from retro_chain.system.bundled import DATA
from retro_chain.system.errors import InputError

_FOLDERS = ("reference", "ibm-pc")  # played by PC-BASIC, and by BASICA


class Reference(NamedTuple):
    name: str
    edition: str
    timer: float
    keys: str
    checkpoints: list[Checkpoint]  # BASICA's have `seconds` too
    rnd: str = GWBASIC

    @property
    def setup(self) -> Setup:
        return Setup(edition=self.edition, rnd=self.rnd)


def references(edition: str = "", rnd: str | None = None) -> list[Reference]:
    """The bundled games, or those of one edition or generator.

    The shortest come first, so that a difference has a short way to reproduce it.
    """
    paths = [path for folder in _FOLDERS for path in (DATA / folder).glob("*.jsonl")]
    games = map(_read, sorted(paths, key=lambda path: (path.stat().st_size, path)))
    return [game for game in games if edition in ("", game.edition) and rnd in (None, game.rnd)]


def parse_reference(name: str, text: str) -> Reference:
    try:
        head, *checkpoints = (dict(json.loads(row)) for row in text.split("\n") if row.strip())
        timer, rnd = float(head["timer"]), head.get("rnd", GWBASIC)
        game = Reference(name, head["edition"], timer, head["keys"], checkpoints, rnd)
        parse_keys(game.keys)
        is_known = game.edition in GAMES[game.setup.game].editions and rnd in GENERATORS
        if not is_known or not 0 <= timer <= SECONDS_PER_DAY:
            raise ValueError
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError("not a Retro Chain recording, nor a whole reference game") from None
    return game


def _read(path: Path) -> Reference:
    return parse_reference(path.stem, path.read_text(encoding="ascii"))
