"""Keeps the games of one run in the library, each in a new file from its first new move."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from retro_chain.games.game import Account, Opening, Setup
from retro_chain.machine.steps import Answer, Key, Time
from retro_chain.registry import GAMES
from retro_chain.replay.account import Scorer, standing_of
from retro_chain.replay.recording import (
    GrowingFile,
    answer_text,
    check_text,
    header_text,
    standing_text,
)
from retro_chain.runtime.program import Checkpoint, Program
from retro_chain.runtime.run import Watcher
from retro_chain.storage.library import Library, standing_in
from retro_chain.system.errors import InputError


class KeptGame:
    """One game's text, and the file that should hold it. If it does not, `problem` says why."""

    def __init__(
        self, library: Library, calendar: Callable[[], datetime], opening: Opening
    ) -> None:
        self._library, self._calendar, self._game = library, calendar, opening.setup.game
        keys = "".join(answer_text(Key(name)) for name in opening.keys)
        self.text = bytearray((header_text(opening.setup) + keys).encode())
        self.account = Account({})  # of that text
        self.source: Path | None = None  # the file that it was taken up from
        self.problem: str | None = None
        self._file: GrowingFile | None = None

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else self.source

    @property
    def is_deleted(self) -> bool:
        path = self.path
        return path is not None and self._library.holds(path) and not os.path.lexists(path)

    def write(self) -> None:
        self.problem = None
        if self.is_deleted:
            return
        try:
            if self._file and self._file.is_intact():
                self._file.grow_to(self.text)
            else:
                self._file = self._library.add(self._game, self._calendar(), self.text)
        except InputError as error:
            self.problem = str(error)

    def loss(self) -> str:
        """For a game that still has a problem when there is no more time."""
        held = standing_in(self.path).moves if self.path else 0
        first, last = held + 1, len(self.account.moves)
        if first > last:
            lost = "the end"
        else:
            lost = f"moves {first} to {last}" if first < last else f"move {last}"
        return f"Not kept: {lost} of your game of {GAMES[self._game].title}: {self.problem}"


def catch_up(backlog: list[KeptGame]) -> None:
    """Try again, the oldest first, to write the games that could not be."""
    for game in backlog:
        game.write()
    backlog[:] = [game for game in backlog if game.problem]


class Journal(Watcher):
    """A standing is written only where the program rests, so the last is true of the whole file."""

    def __init__(
        self,
        library: Library,
        backlog: list[KeptGame],
        calendar: Callable[[], datetime],
        program: Program,
        setup: Setup,
        old_answers: int = 0,
    ) -> None:
        """The first `old_answers` come from a recording, so nothing that they do is new."""
        self._library, self._backlog, self._calendar = library, backlog, calendar
        self._program, self._setup, self._old_answers = program, setup, old_answers
        self._is_live = self._has_read_timer = False
        self._begin(Opening(setup, []))

    def _begin(self, opening: Opening) -> None:
        self.game = KeptGame(self._library, self._calendar, opening)
        self.has_new_move = False
        self._scorer = Scorer(self._setup, self._program)
        self._standing = ""  # the last that was noted

    def answer(self, answer: Answer) -> None:
        if isinstance(answer, Time):
            self._part_games()
        if self._old_answers:
            self._old_answers -= 1
        elif not self._is_live:
            self._has_changed()
            self._is_live = True
        self.game.text += answer_text(answer).encode()

    def checkpoint(self, checkpoint: Checkpoint) -> None:
        self._scorer.checkpoint(checkpoint)
        self._has_changed()
        self._note_standing()
        self.game.text += check_text(self._setup, checkpoint).encode()
        self._write()

    def look(self, is_thinking: bool) -> None:
        """Once a frame, so that a move is kept before its chain or the reply is over."""
        has_changed = self._has_changed()
        if (is_thinking and self._note_standing(is_thinking)) or has_changed:
            self._write()

    def _part_games(self) -> None:
        """A game begins by reading TIMER."""
        open_anew = GAMES[self._setup.game].opening
        opening = open_anew(self._program, self._setup) if open_anew else None
        if self._has_read_timer and opening:
            self._begin(opening)
        self._has_read_timer = True

    def _has_changed(self) -> bool:
        before, self.game.account = self.game.account, self._scorer.look()
        has_changed = bool(self._scorer.accounts) and self.game.account != before
        self.has_new_move |= has_changed and self._is_live
        return has_changed

    def _note_standing(self, is_thinking: bool = False) -> bool:
        """Returns whether it was news."""
        line = standing_text(standing_of(self.game.account, self._setup), is_thinking)
        is_news = self.has_new_move and line != self._standing
        if is_news:
            self._standing = line
            self.game.text += line.encode()
        return is_news

    def _write(self) -> None:
        if self.has_new_move:
            if self.game not in self._backlog:
                self._backlog.append(self.game)
            catch_up(self._backlog)
