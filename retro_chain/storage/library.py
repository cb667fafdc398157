"""The library: every game that was played, in a file of its own, and what a list says of it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from retro_chain.games.game import Setup, Standing
from retro_chain.machine.steps import MOVE
from retro_chain.registry import GAMES
from retro_chain.replay.recording import (
    LARGEST_RECORDING_MB,
    UNFINISHED,
    GrowingFile,
    last_standing,
    opponent_word,
    parse_recording,
    setup_of,
)
from retro_chain.runtime.program import Program
from retro_chain.runtime.run import END, Run
from retro_chain.system.errors import InputError
from retro_chain.system.files import explaining, made, read_bytes, unused_name
from retro_chain.system.text import decode_text

# Version 1.0 kept these in the data folder itself, where F9 still saves.
_COPIES = ("previous-", "saved-")
_BESIDE = ("last-", *_COPIES)

HEADINGS = f"{'Date':18}{'Game':17}{'Opponent':9}{'Moves':>6}  Result"


class Entry(NamedTuple):
    played: int  # when it was last written to, in nanoseconds
    file: str  # not a Path, which would take most of the time of listing thousands

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def date(self) -> datetime:
        return datetime.fromtimestamp(self.played // 10**9)


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder, self._games = folder, folder / "games"

    def entries(self) -> list[Entry]:
        """The last played first."""
        found = [*_recordings(self.folder, _BESIDE), *_recordings(self._games, ("",))]
        # Of two written within one tick of the disk's clock, "-2" is the later and the longer.
        return sorted(found, key=lambda e: (e.played, len(e.file), e.file), reverse=True)

    def by_play(self) -> list[Entry]:
        """The same, but with copies last, since a copy's date is not when it was played."""
        copies = tuple(str(self.folder / prefix) for prefix in _COPIES)
        return sorted(self.entries(), key=lambda entry: entry.file.startswith(copies))

    def add(self, game: str, date: datetime, text: bytearray) -> GrowingFile:
        return _create(made(self._games) / f"{date:%Y-%m-%d-%H%M%S}-{game}.rec", text)

    def save_copy(self, game: str, text: bytearray) -> Path:
        return _create(made(self.folder) / f"saved-{game}.rec", text).path

    def delete(self, entry: Entry) -> None:
        with explaining("delete", entry.path):
            entry.path.unlink(missing_ok=True)


def _recordings(folder: Path, prefixes: tuple[str, ...]) -> Iterator[Entry]:
    with (
        explaining("read", folder),
        suppress(FileNotFoundError, NotADirectoryError),
        os.scandir(folder) as files,
    ):
        for file in files:
            if file.name.endswith(".rec") and file.name.startswith(prefixes) and file.is_file():
                with suppress(FileNotFoundError):  # another window has just deleted it
                    facts = file.stat()
                    if facts.st_size:  # or else it was killed, or is still busy, making it
                        yield Entry(facts.st_mtime_ns, file.path)


def _create(wanted: Path, text: bytearray) -> GrowingFile:
    while True:
        path = unused_name(wanted)
        try:
            return GrowingFile(path, text)
        except InputError:
            if not os.path.lexists(path):  # if it does, another window took the name first
                raise


class Summary(NamedTuple):
    game: str | None  # None if the file cannot be read
    standing: Standing

    @property
    def title(self) -> str:
        return GAMES[self.game].title if self.game else "?"

    @property
    def result(self) -> str:
        return self.standing.result or UNFINISHED

    def row(self, entry: Entry) -> str:
        moves, opponent, _ = self.standing
        return f"{entry.date:%Y-%m-%d %H:%M}  {self.title:17}{opponent:9}{moves:6}  {self.result}"


def summarise(entry: Entry, may_replay: bool = True) -> Summary | None:
    """A file that does not say how it stands has to be played through, which takes a moment."""
    try:
        text = _text(entry.path)
        if standing := last_standing(text):
            return Summary(setup_of(text).game, standing)
        return _by_replaying(text) if may_replay else None
    except InputError:
        return Summary(None, Standing(0, "?", "Unreadable"))


def last_played(library: Library, game: str | None = None) -> Path:
    """Of any game, or of the one named."""
    for entry in library.by_play():
        if game is None or game == _game_in(entry):
            return entry.path
    which = f"game of {GAMES[game].title}" if game else "game"
    raise InputError(f"no {which} has been kept in {library.folder} yet: play one first")


def _game_in(entry: Entry) -> str | None:
    try:
        return setup_of(_text(entry.path)).game
    except InputError:
        return None


def _text(path: Path) -> str:
    return decode_text(read_bytes(path, LARGEST_RECORDING_MB))


@lru_cache(maxsize=8)
def _by_replaying(text: str) -> Summary:
    """If it holds several games, the last one that had a move."""
    recording = parse_recording(text)
    game = GAMES[recording.setup.game]
    run = Run(game.make(recording.setup), recording.script())
    latest = standing_of(run.program, recording.setup, None)
    for step in run:
        if step is MOVE and (standing := standing_of(run.program, recording.setup, None)).moves:
            latest = standing
    last = standing_of(run.program, recording.setup, run.ending)
    return Summary(game.name, last if last.moves else latest)


def standing_of(program: Program, setup: Setup, ending: str | None) -> Standing:
    game = GAMES[setup.game]
    moves, opponent, result = game.standing(program)
    if ending and not result:
        result = "Left" if ending == END else "Crashed"
    return Standing(moves, opponent or opponent_word(game, setup.opponent), result)
