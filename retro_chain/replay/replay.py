"""A recording played through once, to check it and to leave a bookmark at every move."""

import pickle
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from retro_chain.machine.steps import MOVE, WAIT, Answer, Key
from retro_chain.registry import program_for
from retro_chain.replay.recording import Recording, check_of
from retro_chain.runtime.program import Checkpoint
from retro_chain.runtime.run import Run, Watcher


class Verifier(Watcher):
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._keys = 0
        self._first_difference: int | None = None

    def answer(self, answer: Answer) -> None:
        self._keys += isinstance(answer, Key)

    def checkpoint(self, checkpoint: Checkpoint) -> None:
        actual = check_of(self._recording.setup, checkpoint)
        is_same = self._recording.checks.get(self._keys, actual) == actual
        if not is_same and self._first_difference is None:
            self._first_difference = self._keys

    def complaint(self) -> str | None:
        """Once the run is over: how it departed from the recording, if it did."""
        if self._first_difference is not None:
            return f"the replay differs from the recording after key {self._first_difference}"
        if self._keys + 1 in self._recording.checks:
            return f"the replay differs from the recording: it stops early, after key {self._keys}"
        return None


class _Bookmark(NamedTuple):
    frozen: bytes  # the program; made here, and never read from a file
    answered: Counter[type[Answer]]


class Replay:
    def __init__(
        self,
        recording: Recording,
        watchers: Sequence[Watcher] = (),
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> None:
        self.recording, verifier = recording, Verifier(recording)
        self._bookmarks: list[_Bookmark] = []
        program = program_for(recording.setup)
        run = Run(program, recording.script(), [verifier, *watchers])
        for step in run:
            if step is MOVE:
                frozen = zlib.compress(pickle.dumps(program), 1)
                self._bookmarks.append(_Bookmark(frozen, run.answered.copy()))
            elif step is WAIT:
                progress(run.answered[Key], len(recording.keys))
        self.complaint, self.seconds = verifier.complaint(), run.clock.now
        self._answered_in_all = run.answered

    @property
    def end(self) -> int:
        """The place after the last move."""
        return len(self._bookmarks)

    def run_from(self, move: int) -> Run:
        frozen, answered = self._bookmarks[move]
        program = pickle.loads(zlib.decompress(frozen))
        run = Run(program, self.recording.script(start=answered))
        run.move = move - 1
        return run

    def seconds_before(self, move: int) -> float:
        return self.run_from(move).clock.now if move < self.end else self.seconds

    def answered_before(self, move: int) -> Counter[type[Answer]]:
        return self._bookmarks[move].answered if move < self.end else self._answered_in_all
