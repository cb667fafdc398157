"""A person at a replay."""

from retro_chain.registry import GAMES
from retro_chain.replay.replay import Replay
from retro_chain.session.border import REPLAY_BUTTONS, REPLAY_HINTS, REPLAY_KEYS, pad_hints
from retro_chain.session.mode import Context, Mode
from retro_chain.session.playing import Playing

_BUTTONS = {"a": "space", "x": "enter", "up": "home", "down": "end", "r": "tab"}


class Watching(Mode):
    def __init__(self, context: Context, replay: Replay, move: int = 0) -> None:
        setup = replay.recording.setup
        super().__init__(context, GAMES[setup.game], setup)
        self.replay = replay
        self.jump(move)

    @property
    def place(self) -> int:
        return self.replay.end if self.playback.is_over else self.playback.move

    def jump(self, move: int, is_inspecting: bool = False) -> None:
        move = max(0, min(move, self.replay.end))
        # The inspector explains the move before, so it has to see that one made.
        start = move - 1 if is_inspecting else move
        self._play(self.replay.run_from(max(0, min(start, self.replay.end - 1))))
        playback = self.playback
        playback.skip(lambda event: playback.move == move and self.game.is_landing(event))
        playback.tick(0)

    def press(self, key: str, is_inspecting: bool) -> Mode:
        pace, place, end = self.context.pace, self.place, self.replay.end
        places = {"left": place - 1, "right": place + 1, "tab": place + 1, "home": 0, "end": end}
        if key in places:
            pace.paused = pace.paused or key in ("left", "right")
            self.jump(places[key], is_inspecting)
        elif key == "space":
            pace.paused = not pace.paused
        elif key == "enter":
            pace.paused = False
            return Playing.from_move(self.context, self.replay, place)
        return self

    def push(self, button: str, is_inspecting: bool) -> Mode:
        return self.press(_BUTTONS.get(button, button), is_inspecting)

    def click(self, x: int, y: int) -> None:
        self.press("space", is_inspecting=False)

    def status(self) -> str:
        warning = f" Warning: {self.replay.complaint}." if self.replay.complaint else ""
        if not self.playback.is_over:
            return f"Replay: move {self.place} of {self.replay.end - 1}.{warning}"
        stopped = f" {self._how_it_stopped()}" if self.playback.run.ending else ""
        return f"End of the replay.{warning or stopped}"

    def keys_help(self) -> str:
        return REPLAY_KEYS

    def hints(self, has_pad: bool) -> str:
        return pad_hints(REPLAY_BUTTONS) if has_pad else REPLAY_HINTS
