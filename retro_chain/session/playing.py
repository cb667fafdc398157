"""A person at a game, which is written down as it goes."""

from collections import Counter
from pathlib import Path
from typing import Any

from retro_chain.games.game import OWN, Game, Setup
from retro_chain.registry import GAMES
from retro_chain.replay.recording import Recorder
from retro_chain.replay.replay import Replay
from retro_chain.runtime.run import Run
from retro_chain.runtime.script import timer_for
from retro_chain.runtime.timeline import MoveBegins
from retro_chain.session.border import PLAY_KEYS, STAND_IN
from retro_chain.session.mode import Context, LiveMode, Mode
from retro_chain.storage.journal import Journal
from retro_chain.storage.library import last_played
from retro_chain.system.errors import InputError
from retro_chain.system.files import unused_name
from retro_chain.system.text import command_line


class Playing(LiveMode):
    def __init__(
        self,
        context: Context,
        game: Game[Any],
        setup: Setup,
        replay: Replay | None = None,
        move: int = 0,
    ) -> None:
        """With a replay, it is played again up to that move, which writes it down too."""
        super().__init__(context, game, setup)
        self.resumed_from: Path | None = None
        old = replay.answered_before(move) if replay else Counter()
        program, calendar = game.make(setup), context.services.calendar
        self.journal = Journal(context.storage.library, calendar, program, setup, old.total())
        self._recorder = self._start_recording()
        self._told: set[str] = set()
        run = Run(
            program,
            replay.recording.script(stop=old) if replay else None,
            [self.journal, self._recorder] if self._recorder else [self.journal],
        )
        self._play(run, timer_for(context.timer, calendar()))
        if replay:
            self.playback.skip(lambda event: isinstance(event, MoveBegins) and event.number == move)

    @classmethod
    def from_move(
        cls, context: Context, replay: Replay, move: int, opponent: str | None = None
    ) -> "Playing":
        """`opponent` is the user's player again, for a game that was played against one."""
        setup = replay.recording.setup
        if setup.opponent == OWN and not opponent:
            context.news.append(STAND_IN)
        setup = setup._replace(opponent=opponent or setup.opponent)
        return cls(context, GAMES[setup.game], setup, replay, move)

    def _start_recording(self) -> Recorder | None:
        wanted = self.context.record_to
        if wanted is None:
            return None
        path = unused_name(wanted)
        try:
            recorder = Recorder(self.setup, path)
        except InputError as error:
            self.context.news.append(f"Not recording: {error}")
            return None
        if path != wanted:
            self.context.news.append(f"Recording to {path}")
        return recorder

    def tick(self, seconds: float) -> Mode:
        self.playback.tick(seconds)
        self.journal.look()
        for writer in self.journal, self._recorder:
            if writer and writer.problem:
                self._tell_once(f"Not recording: {writer.problem}")
        if self.playback.failure:
            self.context.has_failed = True
            self._tell_once(self.playback.failure)
        return self

    def _tell_once(self, news: str) -> None:
        cause = news.rpartition(": ")[2]  # the name of a file that cannot be made keeps changing
        if cause not in self._told:
            self._told.add(cause)
            self.context.news.append(news)

    def restart(self) -> Mode:
        self.close()
        return Playing(self.context, self.game, self.setup)

    def press(self, key: str, is_inspecting: bool) -> Mode:
        if self.game.shortcuts.get(key, key) != "f9":
            return super().press(key, is_inspecting)
        self.context.news.append(self._save())
        return self

    def _save(self) -> str:
        try:
            return f"Saved as {self.journal.save_copy()}"
        except InputError as error:
            return f"Not saved: {error}"

    def close(self) -> None:
        self.journal.close()

    def way_back(self) -> list[str]:
        path = self.journal.path or self.resumed_from
        if not path or not path.exists():
            return []
        try:
            is_last = path == last_played(self.context.storage.library)
        except InputError:
            is_last = False
        if self.journal.standing.result:
            purpose, words = "To watch it", ["replay", "--last" if is_last else str(path)]
        else:
            purpose, words = "To play on", ["--resume"] if is_last else ["--resume", str(path)]
            words += ["--opponent", self.setup.opponent] if self.setup.has_own_player else []
        return [f"Your game is kept. {purpose}: {command_line(['retro-chain', *words])}"]

    def status(self) -> str:
        return super().status() or ("This game cannot be kept." if self.journal.problem else "")

    def keys_help(self) -> str:
        return self.game.keys + PLAY_KEYS
