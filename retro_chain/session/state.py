"""What is on in a window, and the ways to put something else on. The menu acts on this."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from retro_chain.games.game import Game, Setup
from retro_chain.registry import open_listing
from retro_chain.replay.recording import NotARecording, load_recording
from retro_chain.replay.replay import Replay
from retro_chain.session.inspection import Inspection
from retro_chain.session.mode import Context, Mode
from retro_chain.session.playing import Playing
from retro_chain.session.running import Running
from retro_chain.session.watching import Watching
from retro_chain.storage.library import summarise
from retro_chain.storage.settings import Settings
from retro_chain.system.errors import InputError

Start = Callable[[Context], Mode]


def new_game(game: Game[Any], setup: Setup, context: Context) -> Playing:
    return Playing(context, game, setup._replace(rnd=context.rnd_for(game)))


def resumed(replay: Replay, path: Path, context: Context, opponent: str | None = None) -> Playing:
    playing = Playing.from_move(context, replay, replay.end, opponent)
    playing.resumed_from = path
    return playing


class Offer(NamedTuple):
    path: Path
    words: str  # which game it is, and when it was left


class WindowState:
    def __init__(self, context: Context, settings: Settings, start: Start) -> None:
        self.context, self.settings = context, settings
        context.pace.speed, context.pace.muted = settings.speed, settings.muted
        self.mode = self._first_mode = start(context)
        self.inspection = Inspection()
        self.is_leaving = self.shows_help = False
        self._unfinished: Offer | None = None

    @property
    def offer(self) -> Offer | None:
        """A game left unfinished, until this window has a move of its own."""
        mode = self.mode
        is_fresh = isinstance(mode, Playing) and not mode.journal.path
        return self._unfinished if is_fresh and mode is self._first_mode else None

    def find_unfinished(self) -> None:
        if isinstance(self.mode, Playing) and not self.mode.resumed_from:
            try:
                last = self.context.storage.library.by_play()[:1]
            except InputError:
                return
            if last and (summary := summarise(last[0])) and not summary.standing.result:
                self._unfinished = Offer(
                    last[0].path, f"{summary.title}, {last[0].date:%Y-%m-%d %H:%M}"
                )

    def switch(self, start: Start) -> None:
        """If it cannot be started, the border says why, and what was on stays on."""
        try:
            mode = start(self.context)
        except InputError as error:
            self.context.news.append(str(error))
            return
        if mode is not self.mode:
            self.mode.close()
            self.mode, self.context.pace.paused, self.context.pace.stop_at = mode, False, None

    def watch(self, path: Path) -> None:
        self.switch(lambda context: Watching(context, Replay(load_recording(path))))

    def resume(self, path: Path) -> None:
        def start(context: Context) -> Mode:
            replay = Replay(load_recording(path))
            if replay.complaint:
                raise InputError(f"{path}: {replay.complaint}")
            return resumed(replay, path, context)

        self.switch(start)

    def open(self, path: Path, is_inspecting: bool) -> None:
        """A recording is watched, and a listing is run, unless the inspector is asking for it."""

        def start(context: Context) -> Mode:
            if not path.is_file():
                raise InputError(f"{path} is not a file")
            try:
                return Watching(context, Replay(load_recording(path)))
            except NotARecording:
                listing = open_listing(path)
            context.news += listing.notes
            taken = context.storage.copies.offer(listing.lines)
            context.news += [taken] if taken else []
            if taken and is_inspecting and not self.mode.has_own_text:
                return self.mode
            return Running(context, listing)

        self.switch(start)

    def choose(self, **changes: Any) -> None:
        """Change settings, for this window and for later ones."""
        pace = self.context.pace
        self.settings = self.settings._replace(**changes)
        pace.speed, pace.muted = changes.get("speed", pace.speed), changes.get("muted", pace.muted)
        try:
            self.context.storage.settings.remember(**changes)
        except InputError as error:
            self.context.news.append(f"Not remembered: {error}")
