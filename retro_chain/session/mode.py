"""What playing a game, running a listing and watching a replay have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from retro_chain.games.game import Game, Inspector, Setup
from retro_chain.machine.keyboard import is_key
from retro_chain.machine.rnd import GWBASIC, IBM
from retro_chain.monitor.lettering import Row
from retro_chain.replay.replay import Replay
from retro_chain.runtime.run import END, Run
from retro_chain.runtime.script import Timer
from retro_chain.runtime.timeline import Timeline
from retro_chain.session.border import pad_hints, play_hints
from retro_chain.session.frame import Services
from retro_chain.session.playback import Pace, Playback
from retro_chain.storage.folder import Storage


@dataclass
class Context:
    """What every game in one window shares."""

    services: Services
    storage: Storage
    pace: Pace = field(default_factory=Pace)
    timer: float | None = None  # pins TIMER
    rnd: str | None = None  # the generator that was asked for
    record_to: Path | None = None
    news: list[str] = field(default_factory=list)  # for the border, and the terminal
    has_failed: bool = False  # a user's player did, or a game was not kept

    def rnd_for(self, game: Game[Any]) -> str:
        """DOS 2's; but a pinned TIMER has always given DOS 3.1's games, and still does."""
        wanted = self.rnd or (IBM if self.timer is None else GWBASIC)
        return wanted if wanted in game.generators else game.generators[0]


class Mode(ABC):
    playback: Playback
    inspector: Inspector | None
    wants_every_key = False  # even - and +, which otherwise change the speed
    has_own_text = False  # for the inspector, which then needs no copy of the listing

    def __init__(self, context: Context, game: Game[Any], setup: Setup) -> None:
        self.context, self.game, self.setup = context, game, setup

    @abstractmethod
    def press(self, key: str, is_inspecting: bool) -> "Mode":
        """Returns the mode to go on in."""

    @abstractmethod
    def push(self, button: str, is_inspecting: bool) -> "Mode":
        """The same for a gamepad's button."""

    @abstractmethod
    def status(self) -> str: ...

    @abstractmethod
    def keys_help(self) -> str: ...

    @abstractmethod
    def hints(self, has_pad: bool) -> str: ...

    @property
    def is_busy(self) -> bool:
        """Whether it has work to do in every frame, even with the picture still."""
        return False

    def overlay(self) -> list[Row] | None:
        return None

    def click(self, x: int, y: int) -> None:
        """On a pixel of the picture."""
        return

    def tick(self, seconds: float) -> "Mode":
        self.playback.tick(seconds)
        return self

    def close(self) -> None:
        return

    def way_back(self) -> list[str]:
        """For the terminal, as the window closes: how to get back to this."""
        return []

    def _play(self, run: Run, timer: Timer | None = None) -> None:
        self.inspector = self.game.inspector(run.program) if self.game.inspector else None
        snapshot = self.inspector.snapshot if self.inspector else lambda line: None
        timeline = Timeline(run, snapshot, partial(self.game.account, run.program))
        self.playback = Playback(timeline, self.context.pace, self.context.services, timer)

    def _land(self, replay: Replay, bookmark: int) -> None:
        """Show at once the picture at that bookmark, or the last if there is no such one."""
        playback = self.playback
        playback.rush(
            lambda event: playback.move == bookmark and replay.is_landing(bookmark, event)
        )

    def _how_it_stopped(self) -> str:
        ending = self.playback.run.ending or ""
        usual = "The program has ended." if ending == END else "The program stopped with an error."
        return self.game.endings.get(ending, usual)


class LiveMode(Mode):
    """The program is given the person's keys, buttons and clicks."""

    @abstractmethod
    def restart(self) -> Mode: ...

    def press(self, key: str, is_inspecting: bool) -> Mode:
        if key == "tab":
            self.playback.skip()
        elif key == "enter" and self.playback.is_over:
            return self.restart()
        elif is_key(key):
            self.playback.type(key)
        return self

    def push(self, button: str, is_inspecting: bool) -> Mode:
        if button == "r" or (button == "a" and self.playback.is_over):
            return self.press("tab" if button == "r" else "enter", is_inspecting)
        self.playback.type(partial(self._keys_for_button, button))
        return self

    def _keys_for_button(self, button: str) -> list[str]:
        key = self.game.pad(self.playback.run.program).keys.get(button)
        return [key] if key else []

    def click(self, x: int, y: int) -> None:
        playback, notes = self.playback, self.playback.timeline.notes
        if not self.game.click:
            return
        # A listing gives no account of its moves, but its explosions can be heard.
        is_sounding = playback.run.polls_live and notes and notes[-1].end > playback.now
        if playback.is_in_a_move or is_sounding:
            playback.skip()
        else:
            playback.type(partial(self.game.click, playback.run.program, x, y))

    def status(self) -> str:
        if not self.playback.is_over:
            return ""
        cause = f"{self.playback.failure}." if self.playback.failure else self._how_it_stopped()
        return f"{cause} Enter starts again."

    def hints(self, has_pad: bool) -> str:
        if has_pad:
            buttons = self.game.pad(self.playback.run.program).hints
            return pad_hints("A start again" if self.playback.is_over else buttons)
        return play_hints(bool(self.inspector), self.game.has_take_back)
