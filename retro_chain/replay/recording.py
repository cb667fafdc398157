"""Recordings: written as a game goes, and read in any version. See docs/recordings.md."""

import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import takewhile
from pathlib import Path
from typing import Any

from retro_chain.games.game import OWN, Game, Setup, Standing
from retro_chain.machine.keyboard import is_key
from retro_chain.machine.rnd import GENERATORS
from retro_chain.machine.screen import digest
from retro_chain.machine.steps import Answer, Choice, Key, Time
from retro_chain.registry import GAMES
from retro_chain.replay.reference import Reference, parse_reference
from retro_chain.runtime.program import Checkpoint, to_json
from retro_chain.runtime.run import Watcher
from retro_chain.runtime.script import SECONDS_PER_DAY, Script, parse_keys
from retro_chain.system.errors import InputError
from retro_chain.system.files import concerning, creating, explaining, read_bytes
from retro_chain.system.text import decode_text

MAGIC, VERSION = "retro-chain recording", 2
LONGEST_PAUSE = 3600
UNFINISHED = "unfinished"

LARGEST_RECORDING_MB = 8

_HEADER_ROWS = {1: 4, 2: 5}  # by version; 1 has no `rnd`
_LONGEST_HEADER = 1 + max(_HEADER_ROWS.values())
_FIRST_ROW = re.compile(rf"(?:^|[ `>]){MAGIC} ([1-9][0-9]{{0,8}})$")
_STANDING = r"standing (?P<moves>\d{1,7}) (?P<opponent>\w{1,20}) (?P<result>[\w ]{1,40})\."
# Each kind of line ends recognisably, so that half of one is never taken for a whole one.
_ENTRY = re.compile(
    r"key (?P<key>\S{1,20}) (?P<pause>\d{1,7})ms|timer (?P<timer>\d{1,5}(?:\.\d{1,400})?)s"
    rf"|choice (?P<choice>\d\d)|check (?P<check>[0-9a-f]{{16}})|{_STANDING}",
    re.ASCII,
)
_LAST_STANDING = re.compile(rf".*^{_STANDING}\r?$", re.ASCII | re.DOTALL | re.MULTILINE)
_LIKE_AN_ENTRY = re.compile(r"^(key|timer|choice|check|standing)\b.*\d|\dms$|[0-9a-f]{16}$")
_JSON = re.compile(r'\s*\{\s*"')
_CLICK = re.compile("@[a-z0-9]+")
_CLOSINGS = ("```", "~~~", "</")  # of a code fence, or of the element that holds it in a page

_NumberedRow = tuple[int, str]  # with its place in the file


@dataclass
class Recording:
    setup: Setup
    times: list[Time] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    checks: dict[int, str] = field(default_factory=dict)  # by the number of keys before each

    def script(
        self, start: Counter[type[Answer]] | None = None, stop: Counter[type[Answer]] | None = None
    ) -> Script:
        """The answers between two counts of answers given."""

        def part(kind: type[Answer]) -> slice:
            return slice(start[kind] if start else 0, None if stop is None else stop[kind])

        return Script(self.times[part(Time)], self.keys[part(Key)], self.choices[part(Choice)])

    def text(self) -> str:
        """Each kind of answer is read in its own order, so the kinds need not be interleaved."""
        lines = [header_text(self.setup)]
        lines += [*map(answer_text, self.times), *map(answer_text, self.choices)]
        for count in range(len(self.keys) + 1):
            if count in self.checks:
                lines.append(f"check {self.checks[count]}\n")
            lines += map(answer_text, self.keys[count : count + 1])
        return "".join(lines)


def check_of(setup: Setup, checkpoint: Checkpoint) -> str:
    """A digest of the fields that the game holds fixed. How long it took is never among them."""
    names = GAMES[setup.game].checked or checkpoint.keys() - {"seconds"}
    return digest(to_json({name: checkpoint[name] for name in names}, sort_keys=True).encode())


def opponent_word(game: Game[Any], opponent: str) -> str:
    return opponent if opponent in (game.usual.opponent, *game.opponents) else OWN


def header_text(setup: Setup) -> str:
    written = {
        "fixed": "yes" if setup.fixed else "no",
        "opponent": opponent_word(GAMES[setup.game], setup.opponent),
    }
    values = setup._asdict() | written
    return f"{MAGIC} {VERSION}\n" + "".join(f"{name} {value}\n" for name, value in values.items())


def check_text(setup: Setup, checkpoint: Checkpoint) -> str:
    return f"check {check_of(setup, checkpoint)}\n"


def standing_text(standing: Standing) -> str:
    return f"standing {standing.moves} {standing.opponent} {standing.result or UNFINISHED}.\n"


def answer_text(answer: Answer) -> str:
    if isinstance(answer, Key):
        return f"key {answer.name} {round(min(answer.pause, LONGEST_PAUSE) * 1000)}ms\n"
    if isinstance(answer, Choice):
        return f"choice {answer.square:02}\n"
    return f"timer {Decimal(repr(answer.seconds)):f}s\n"


class GrowingFile:
    """A new file that is only ever added to. It is not held open, so no other window is blocked."""

    def __init__(self, path: Path, text: bytes | bytearray) -> None:
        with creating(path) as file:
            file.write(text)
        self.path, self._size = path, len(text)

    def is_intact(self) -> bool:
        """Whether nobody has deleted or changed it."""
        try:
            return self.path.stat().st_size == self._size
        except OSError:
            return False

    def grow_to(self, text: bytearray) -> None:
        """Add what it lacks of `text`. After a full disk, the next call goes on from there."""
        with explaining("write", self.path), self.path.open("r+b", buffering=0) as file:
            file.seek(self._size)
            while self._size < len(text):
                self._size += file.write(text[self._size :])


class Recorder(Watcher):
    """For --record. If the file cannot be written, the game goes on, and `problem` says why."""

    def __init__(self, setup: Setup, path: Path) -> None:
        self._setup, self._text = setup, bytearray(header_text(setup).encode())
        self._file = GrowingFile(path, self._text)
        self.problem: str | None = None

    def checkpoint(self, checkpoint: Checkpoint) -> None:
        self._add(check_text(self._setup, checkpoint))

    def answer(self, answer: Answer) -> None:
        self._add(answer_text(answer))

    def _add(self, line: str) -> None:
        self._text += line.encode()
        try:
            self._file.grow_to(self._text)
            self.problem = None
        except InputError as error:
            self.problem = str(error)


class NotARecording(InputError):
    """The file is something else, and not a damaged recording."""


def load_recording(path: Path | str) -> Recording:
    text = decode_text(read_bytes(Path(path), LARGEST_RECORDING_MB))
    with concerning(path):
        return parse_recording(text)


def parse_recording(text: str) -> Recording:
    text = text.replace("\0", "")  # a crash can leave these at the end
    if _JSON.match(text):
        return _from_reference(parse_reference("", text))
    return _parse(text)


def setup_of(text: str) -> Setup:
    """Quickly, from the header of a file that begins with one."""
    return _parse("\n".join(text.split("\n", _LONGEST_HEADER)[:_LONGEST_HEADER])).setup


def last_standing(text: str) -> Standing | None:
    """What a kept game says of itself, so that it can be listed without being played."""
    found = _LAST_STANDING.match(text)
    if not found:
        return None
    result = None if found["result"] == UNFINISHED else found["result"]
    return Standing(int(found["moves"]), found["opponent"], result)


def _parse(text: str) -> Recording:
    version, rows = _find(text)
    if version > VERSION:
        raise InputError(f"recording format {version} needs a newer Retro Chain than this one")
    size = _HEADER_ROWS[version]
    if len(rows) < size:
        raise InputError("the recording is cut off in its header")
    recording, entries = Recording(_parse_header(rows[:size])), rows[size:]
    if entries and not text.endswith("\n") and not _ENTRY.fullmatch(entries[-1][1]):
        entries.pop()  # the write that a crash or a full disk cut short
    while entries and not _LIKE_AN_ENTRY.search(entries[-1][1]):
        entries.pop()  # the rest of a mail
    for number, row in entries:
        if not _add_entry(recording, row):
            raise InputError(f"line {number} is damaged: {row[:40]!a}")
    return recording


def _find(text: str) -> tuple[int, list[_NumberedRow]]:
    """The version, and the rows after it, without any quoting or anything before them."""
    bare = (" ".join(row.split()).lstrip("> ") for row in text.split("\n"))
    rows = ((number, row) for number, row in enumerate(bare, 1) if row)
    for _, row in rows:
        if first := _FIRST_ROW.search(row):
            inside = takewhile(lambda row: not row[1].startswith(_CLOSINGS), rows)
            return int(first[1]), [(number, row.removesuffix("```")) for number, row in inside]
    raise NotARecording("not a Retro Chain recording")


def _parse_header(rows: list[_NumberedRow]) -> Setup:
    def value(place: int, allowed: tuple[str, ...]) -> str:
        (number, row), name = rows[place], Setup._fields[place]
        if row not in (f"{name} {word}" for word in allowed):
            choices = "|".join(dict.fromkeys(allowed))
            raise InputError(f"line {number} is damaged: expected {name} {choices}")
        return row.split()[1]

    game = GAMES[value(0, tuple(GAMES))]
    setup = Setup(
        game.name,
        edition=value(1, (game.usual.edition, *game.editions)),
        fixed=value(2, ("no", "yes")) == "yes",
        opponent=value(3, (game.usual.opponent, *game.opponents, OWN)),
    )
    return setup._replace(rnd=value(4, tuple(GENERATORS))) if len(rows) > 4 else setup


def _add_entry(recording: Recording, row: str) -> bool:
    entry = _ENTRY.fullmatch(row)
    if not entry:
        return False
    if name := entry["key"]:
        recording.keys.append(Key(name, int(entry["pause"]) / 1000))
        is_known = is_key(name) or bool(_CLICK.fullmatch(name))
        return is_known and recording.keys[-1].pause <= LONGEST_PAUSE
    if entry["timer"]:
        recording.times.append(Time(float(entry["timer"])))
        return recording.times[-1].seconds <= SECONDS_PER_DAY
    if entry["choice"]:
        recording.choices.append(Choice(int(entry["choice"])))
    elif check := entry["check"]:
        return recording.checks.setdefault(len(recording.keys), check) == check
    return True


def _from_reference(game: Reference) -> Recording:
    """It has one TIMER, however often that is read, and whole checkpoints."""
    keys = parse_keys(game.keys)
    checks = {count: check_of(game.setup, taken) for count, taken in enumerate(game.checkpoints)}
    return Recording(game.setup, [Time(game.timer)] * (len(keys) + 1), keys, [], checks)
