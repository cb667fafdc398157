"""What is kept of each line. This runs for every line, open panel or not, so it copies little."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from retro_chain.games.chain.variables import HasVariables
from retro_chain.inspector.reasoning import TURNING_POINTS, Reasoning, follow

GOSUBS_KEPT = 12


class Snapshot(NamedTuple):
    """The state just before a line runs. Whatever has not changed is shared with the one before."""

    line: int
    gosubs: tuple[int, ...]  # the innermost ones
    rnd: int
    scalars: tuple[Any, ...]
    arrays: tuple[Any, ...]
    reasoning: Reasoning | None
    of_line: Any  # what the line's own values are worked out from


class SnapshotTaker:
    def __init__(self, program: HasVariables, names: Sequence[str]) -> None:
        """`names` are the variables to keep at every line: none, unless the program is the game."""
        self._program = program
        self._scalar_names = tuple(name for name in names if not name.endswith("()"))
        self._array_names = tuple(name for name in names if name.endswith("()"))
        self._scalars: tuple[Any, ...] = ()
        self._arrays: tuple[Any, ...] = (None,) * len(self._array_names)
        self._reasoning: Reasoning | None = None
        self._last_line = 0

    def snapshot(self, line: int, of_line: Any) -> Snapshot:
        program, pc = self._program, self._program.pc
        if self._scalar_names:
            if (scalars := program.peek(self._scalar_names)) != self._scalars:
                self._scalars = scalars
            if (arrays := program.peek(self._array_names)) != self._arrays:
                self._arrays = tuple(map(_copy, arrays, self._arrays))
            if line in TURNING_POINTS:
                self._reasoning = follow(self._reasoning, line, self._last_line, program)
            self._last_line = line
        gosubs = tuple(pc.gosubs[-GOSUBS_KEPT:])
        return Snapshot(
            line, gosubs, pc.rnd.state, self._scalars, self._arrays, self._reasoning, of_line
        )

    def variables(self, snapshot: Snapshot) -> dict[str, Any]:
        names = self._scalar_names + self._array_names
        return dict(zip(names, snapshot.scalars + snapshot.arrays, strict=True))


def _copy(array: Any, last_copy: Any) -> Any:
    """A copy that shares each unchanged row with the last. Nothing ever writes to a copy."""
    if array == last_copy:
        return last_copy
    if array is None:
        return None
    if not isinstance(array[0], list):
        return array[:]
    if not isinstance(last_copy, list) or len(last_copy) != len(array):
        last_copy = [None] * len(array)
    return list(map(_copy, array, last_copy))
