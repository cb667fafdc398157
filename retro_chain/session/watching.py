"""A person at a replay."""

from retro_chain.monitor.lettering import Ink, Row
from retro_chain.replay.account import how_it_ended
from retro_chain.replay.replay import Replay
from retro_chain.replay.review import NOTHING_FOUND
from retro_chain.session.border import REPLAY_BUTTONS, REPLAY_KEYS, pad_hints, replay_hints, tags
from retro_chain.session.mode import Context, Mode
from retro_chain.session.playing import Playing

# Seconds of one frame that may go to a review.
_FOR_A_REVIEW = 0.004
FOR_AN_AWAITED_REVIEW = 0.015
_BUTTONS = {"a": "space", "x": "enter", "y": "n", "up": "home", "down": "end", "r": "tab"}
_BUTTONS |= {"wheel-up": "left", "wheel-down": "right"}


class Watching(Mode):
    def __init__(self, context: Context, replay: Replay, bookmark: int = 0) -> None:
        super().__init__(context, replay.game, replay.recording.setup)
        self.replay = replay
        self.has_way_back = False  # to a game that was on
        self._wants_a_turning_point = False
        self._jump(bookmark)

    @property
    def is_busy(self) -> bool:
        return not self.replay.review.is_done

    @property
    def _bookmark(self) -> int:
        return self.replay.end if self.playback.is_over else self.playback.move

    @property
    def _move_shown(self) -> tuple[int, int] | None:
        return self.replay.move_shown(self.playback.move, self.playback.account)

    def _jump(self, bookmark: int, is_inspecting: bool = False) -> None:
        # The inspector explains the move before, so it has to see that one made.
        start = bookmark - 1 if is_inspecting else bookmark
        self._play(self.replay.run_from(max(0, min(start, self.replay.end - 1))))
        self._land(self.replay, bookmark)
        self._landed = self.playback.now

    def tick(self, seconds: float) -> Mode:
        self.playback.tick(seconds)
        share = FOR_AN_AWAITED_REVIEW if self._wants_a_turning_point else _FOR_A_REVIEW
        self.replay.review.advance(self.playback.allowing(share))
        if self._wants_a_turning_point:
            self._go_to_a_turning_point()
        return self

    def press(self, key: str, is_inspecting: bool) -> Mode:
        pace, here, stops = self.context.pace, self._bookmark, self.replay.stops
        self._wants_a_turning_point = key in ("n", "N")
        is_in_mid_move = self.playback.now > self._landed and not self.playback.is_over
        before = max((stop for stop in stops if stop < here + is_in_mid_move), default=0)
        after = min((stop for stop in stops if stop > here), default=stops[-1])
        goals = {"left": before, "right": after, "tab": after, "home": 0, "end": stops[-1]}
        if key in goals:
            pace.paused = pace.paused or key in ("left", "right")
            self._jump(goals[key], is_inspecting)
        elif self._wants_a_turning_point:
            pace.paused = True
            self._go_to_a_turning_point()
        elif key == "space":
            pace.paused = not pace.paused
        elif key == "enter":
            pace.paused = False
            return Playing.from_replay(self.context, self.replay, here)
        return self

    def _go_to_a_turning_point(self) -> None:
        """The next, or after the last the first. The review may have yet to reach it."""
        review, here = self.replay.review, self._bookmark
        stops = [self.replay.stop_after(*place) for place in review.points]
        goals = [stop for stop in stops if stop > here] or (stops if review.is_done else [])
        if goals:
            self._jump(goals[0])
        elif review.is_done:
            self.context.news.append(NOTHING_FOUND)
        self._wants_a_turning_point = not goals and not review.is_done

    def push(self, button: str, is_inspecting: bool) -> Mode:
        return self.press(_BUTTONS.get(button, button), is_inspecting)

    def click(self, x: int, y: int) -> None:
        self.press("space", is_inspecting=False)

    def status(self) -> str:
        playback, replay = self.playback, self.replay
        move = replay.label(self._move_shown)
        warning = f" Warning: {replay.complaint}." if replay.complaint else ""
        if self._wants_a_turning_point:
            return "Looking for the next mistake..."
        if not playback.is_over:
            return f"Replay: {move}.{warning}"
        ending = how_it_ended(replay.account)
        if playback.run.ending:  # its first sentence, which leaves room for the move
            ending = f"{self._how_it_stopped().partition('.')[0]}."
        return f"End of the replay, {move}.{warning or f' {ending}'}"

    def overlay(self) -> list[Row] | None:
        """While it is paused: the square that was played, and any that was better."""
        shown, place = self.playback.account, self._move_shown
        if not (shown and shown.moves and self.context.pace.paused):
            return None
        papers = {shown.moves[-1].square: Ink.YELLOW}
        if place in (points := self.replay.review.points):
            papers[points[place].better] = Ink.LIGHT_CYAN
        return tags(self.game.grid_in(self.playback.pixels), papers)

    def keys_help(self) -> str:
        return REPLAY_KEYS

    def hints(self, has_pad: bool) -> str:
        if has_pad:
            return pad_hints(f"{REPLAY_BUTTONS}  B back" if self.has_way_back else REPLAY_BUTTONS)
        return replay_hints(self.has_way_back)
