"""Keeps the games of one run in the library, each in a new file from its first new move."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from retro_chain.games.game import Opening, Setup, Standing
from retro_chain.machine.steps import Answer, Key, Time
from retro_chain.registry import GAMES
from retro_chain.replay.recording import (
    GrowingFile,
    answer_text,
    check_text,
    header_text,
    standing_text,
)
from retro_chain.runtime.program import Checkpoint, Program
from retro_chain.runtime.run import Watcher
from retro_chain.storage.library import Library, standing_of
from retro_chain.system.errors import InputError


class Journal(Watcher):
    """If the disk fails, the game goes on, `problem` says why, and each later move tries again."""

    def __init__(
        self,
        library: Library,
        calendar: Callable[[], datetime],
        program: Program,
        setup: Setup,
        old_answers: int = 0,
    ) -> None:
        """The first `old_answers` come from a recording, so no move that they make is new."""
        self._library, self._calendar = library, calendar
        self._program, self._setup, self._old_answers = program, setup, old_answers
        self._is_live = self._has_read_timer = False
        self._ending: str | None = None
        self.problem: str | None = None
        self._begin(Opening(setup, []))

    def _begin(self, opening: Opening) -> None:
        keys = "".join(answer_text(Key(name)) for name in opening.keys)
        self._text = bytearray((header_text(opening.setup) + keys).encode())
        self._file: GrowingFile | None = None
        self._has_new_move = False
        self.standing = standing_of(self._program, self._setup, None)

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def answer(self, answer: Answer) -> None:
        if isinstance(answer, Time):
            self._part_games()
        if self._old_answers:
            self._old_answers -= 1
        elif not self._is_live:
            self._is_live, self.standing = True, standing_of(self._program, self._setup, None)
        self._text += answer_text(answer).encode()

    def checkpoint(self, checkpoint: Checkpoint) -> None:
        self._ending = checkpoint.get("end")
        self._text += check_text(self._setup, checkpoint).encode()
        self._note(standing_of(self._program, self._setup, self._ending))
        self._write()

    def look(self) -> None:
        """Once a frame, so that a move is kept before its chain or the reply is over."""
        standing = standing_of(self._program, self._setup, self._ending)
        if standing.moves and standing != self.standing:  # with none, the next game is beginning
            self._note(standing)
            self._write()

    def close(self) -> None:
        self.look()
        if self.problem:
            self._write()

    def save_copy(self) -> Path:
        text = self._text + standing_text(self.standing).encode()
        return self._library.save_copy(self._setup.game, text)

    def _part_games(self) -> None:
        """A game begins by reading TIMER."""
        open_anew = GAMES[self._setup.game].opening
        opening = open_anew(self._program, self._setup) if open_anew else None
        if self._has_read_timer and opening:
            self.close()
            self._begin(opening)
        self._has_read_timer = True

    def _note(self, standing: Standing) -> None:
        if standing != self.standing:
            self._has_new_move |= self._is_live and standing.moves > self.standing.moves
            self.standing = standing
            if self._has_new_move:
                self._text += standing_text(standing).encode()

    def _write(self) -> None:
        if not self._has_new_move:
            return
        try:
            if self._file and self._file.is_intact():
                self._file.grow_to(self._text)
            else:
                self._file = self._library.add(self._setup.game, self._calendar(), self._text)
            self.problem = None
        except InputError as error:
            self.problem = str(error)
