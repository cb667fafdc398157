"""Runs a listing and our routines side by side, and stops at the first difference."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from itertools import islice, tee
from typing import Any, NamedTuple

from retro_chain.basic.interpreter import Interpreter
from retro_chain.basic.lexer import tokenise
from retro_chain.compare.games import Monkey, SetGame
from retro_chain.compare.lazy_screen import LazyScreen
from retro_chain.games.chain.routines import ChainReaction
from retro_chain.games.chain.variables import BASIC_NAMES
from retro_chain.listing.grammar import is_remark
from retro_chain.machine.pc import PC
from retro_chain.machine.screen import Screen
from retro_chain.machine.steps import GLANCE, MOVE, NEXT, RETURN, TIMER, WAIT, Key, Step, Tone
from retro_chain.runtime.run import END, Run
from retro_chain.runtime.script import Script

RND, SCREEN, COLOURS = "RND's state", "screen", "colours"
CURSOR, SHIFT_KEYS = "text cursor", "shift keys"
THEN = "then"  # what each does next

_SIGNALS = {
    NEXT: "reaches the end of a loop",
    RETURN: "returns from a subroutine",
    GLANCE: "looks at the keyboard",
    WAIT: "waits for a key",
    TIMER: "reads TIMER",
}


class Mismatch(NamedTuple):
    what: str
    theirs: str
    ours: str


class Clues(NamedTuple):
    """What led up to a difference, for working out which slip caused it."""

    their_step: Step | None
    our_step: Step | None
    ending: str | None  # the listing's
    lines_run: list[int]  # the latest first
    data_line: int  # the one that the listing last read from


@dataclass
class Difference:
    line: int  # the line at fault: `shown_in`, unless blame.py finds another
    mismatches: list[Mismatch]
    timer: float
    keys: list[str]
    game: str
    shown_in: int  # the listing's line that had just run
    clues: Clues
    is_line_a_guess: bool = False


@dataclass
class Tally:
    games: int = 0
    waits: int = 0
    tones: int = 0
    lines: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.waits += other.waits
        self.tones += other.tones
        self.lines += other.lines


class Outcome(NamedTuple):
    difference: Difference | None
    tally: Tally
    screens: tuple[Screen, Screen]  # the listing's and ours at the difference, or else blank


def words_of(text: str) -> list[str]:
    """A line's keywords and symbols."""
    return [token.text for token in tokenise(text) if token.kind == "word"]


def _reader_of(program: Interpreter | ChainReaction) -> Callable[[], tuple[Any, ...]]:
    """It gives the variables in the order of BASIC_NAMES."""
    if isinstance(program, Interpreter):
        return program.watch(BASIC_NAMES)
    return lambda: program.v.all()


class Lockstep:
    """One game. Ours always ends, and theirs gets one step for each of ours, so it cannot hang."""

    def __init__(
        self,
        listing: Interpreter,
        routines: ChainReaction,
        game: SetGame | Monkey,
        our_remarks: Container[int] = (),
    ) -> None:
        self._listing, self._game = listing, game
        self._their_variables, self._our_variables = _reader_of(listing), _reader_of(routines)
        self._their_screen, self._our_screen = LazyScreen(), LazyScreen()
        listing.pc.plug_in(self._their_screen)
        routines.pc.plug_in(self._our_screen)
        our_keys, their_keys, self._all_keys = tee(game.keys(routines), 3)
        self._theirs = Run(listing, Script.pinned(game.timer, their_keys))
        self._ours = Run(routines, Script.pinned(game.timer, our_keys))
        lines = listing.lines.items()
        self._our_remarks = our_remarks
        self._their_remarks = {number for number, text in lines if is_remark(text)}
        self._reading = {number for number, text in lines if "READ" in words_of(text)}
        self._line_before_remarks = 0
        self._tally, self._lines_run = Tally(games=1), list[int]()

    def play(self) -> Outcome:
        difference = self._step_together()
        self._tally.lines.update(self._lines_run)
        if not difference:
            return Outcome(None, self._tally, (Screen(), Screen()))
        screens = self._their_screen.drawn(), self._our_screen.drawn()
        return Outcome(difference, self._tally, screens)

    def _step_together(self) -> Difference | None:
        their_screen, our_screen = self._their_screen, self._our_screen
        their_steps, their_remarks = self._theirs.steps, self._their_remarks
        their_version = our_version = 0
        is_looping = False
        for step in self._ours.steps:
            if step is MOVE:
                continue
            if type(step) is int and step in self._our_remarks:
                self._lines_run.append(step)
                continue
            their_step = next(their_steps, None)
            if type(their_step) is int and their_step in their_remarks:
                their_step = self._step_over_remarks(their_step)
            if their_step != step:
                return self._difference(their_step, step)
            if their_screen.version != their_version or our_screen.version != our_version:
                their_version, our_version = their_screen.version, our_screen.version
                if not their_screen.still_matches(our_screen):
                    return self._difference(their_step, step)
            if type(step) is Tone:
                self._tally.tones += 1
                is_looping = True
                continue
            if step is NEXT and is_looping and self._theirs.pc.line not in self._reading:
                continue  # a loop within one line is checked as it leaves, unless it reads DATA
            is_looping = step is NEXT
            if not self._have_same_state():
                return self._difference(their_step, step)
            if type(step) is int:
                self._lines_run.append(step)
            elif step is WAIT:
                self._tally.waits += 1
                if self._ours.need:
                    return None  # the keys have run out
        return self._end_together()

    def _step_over_remarks(self, step: Step | None) -> Step | None:
        """From this step of the listing's, the first that is not the start of a remark."""
        self._line_before_remarks = self._theirs.line_left
        while type(step) is int and step in self._their_remarks:
            step = next(self._theirs.steps, None)
        return step

    def _end_together(self) -> Difference | None:
        their_step = self._step_over_remarks(next(self._theirs.steps, None))
        is_same = self._theirs.ending == self._ours.ending
        is_same = is_same and self._their_screen.still_matches(self._our_screen)
        if is_same and self._have_same_state():
            return None
        return self._difference(their_step, None)

    def _have_same_state(self) -> bool:
        theirs, ours = self._theirs.pc, self._ours.pc
        these, those = self._their_variables(), self._our_variables()
        return (
            (these == those or not _variables_differing(BASIC_NAMES, these, those))
            and theirs.rnd.state == ours.rnd.state
            and theirs.keyboard.shift_flags == ours.keyboard.shift_flags
            and theirs.console.row == ours.console.row
            and theirs.console.column == ours.console.column
        )

    def _difference(self, their_step: Step | None, our_step: Step | None) -> Difference:
        theirs, ours, game = self._theirs, self._ours, self._game
        these, those = self._their_variables(), self._our_variables()
        found = _variables_differing(BASIC_NAMES, these, those)
        if (theirs.ending == END) == (ours.ending == END):  # or else only one shows Ok
            found += _devices_differing(theirs.pc, ours.pc)
        this, that = _describe(their_step, theirs.ending), _describe(our_step, ours.ending)
        if this != that:
            found.append(Mismatch(THEN, this, that))
        keys = [key.name for key in islice(self._all_keys, ours.answered[Key])]
        lines_run = list(dict.fromkeys(reversed(self._lines_run)))
        clues = Clues(their_step, our_step, theirs.ending, lines_run, self._listing.data_line)
        line = theirs.line_left if type(their_step) is int else theirs.pc.line
        if line in self._their_remarks:
            line = self._line_before_remarks
        line = line or theirs.pc.line  # nothing ran before the first line
        return Difference(line, found, game.timer, keys, game.name, line, clues)


def _variables_differing(
    names: tuple[str, ...], theirs: tuple[Any, ...], ours: tuple[Any, ...]
) -> list[Mismatch]:
    """An array that is not yet made, or is of another size, differs only by what it holds."""
    found = []
    for name, their_value, our_value in zip(names, theirs, ours, strict=True):
        if their_value != our_value:
            these, those = dict(_cells(their_value)), dict(_cells(our_value))
            for place in sorted({*these, *those}):
                this, that = these.get(place, 0), those.get(place, 0)
                if (this or that) and this != that:
                    label = name.replace("()", f"({','.join(map(str, place))})")
                    found.append(Mismatch(label, _spell(this), _spell(that)))
    return found


def _devices_differing(theirs: PC, ours: PC) -> list[Mismatch]:
    these, those = _devices(theirs), _devices(ours)
    return [
        Mismatch(what, these[what], those[what]) for what in these if these[what] != those[what]
    ]


def _describe(step: Step | None, ending: str | None) -> str:
    if step is None:
        return f"stops: {ending}"
    if isinstance(step, int):
        return f"goes to line {step}"
    if isinstance(step, Tone):
        return f"sounds {step.hertz} Hz for {step.ticks:g} tick(s)"
    return next((text for signal, text in _SIGNALS.items() if signal is step), "pauses")


def _devices(pc: PC) -> dict[str, str]:
    return {
        RND: str(pc.rnd.state),
        SCREEN: pc.screen.digest(),
        COLOURS: " ".join(f"{colour:06X}" for colour in pc.screen.palette),
        CURSOR: f"row {pc.console.row}, column {pc.console.column}",
        SHIFT_KEYS: str(pc.keyboard.shift_flags),
    }


def _cells(value: Any, place: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], Any]]:
    if not isinstance(value, list):
        yield place, value
        return
    for index, item in enumerate(value):
        if item:
            yield from _cells(item, (*place, index))


def _spell(value: Any) -> str:
    return ascii(value) if isinstance(value, str) else f"{float(value or 0):g}"
