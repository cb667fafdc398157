"""What a game tells the rest of the program, which otherwise knows none by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from retro_chain.machine.rnd import GWBASIC
from retro_chain.machine.screen import Screen
from retro_chain.monitor.lettering import Row
from retro_chain.players.levels import OWN as OWN
from retro_chain.players.levels import is_own
from retro_chain.runtime.program import Program
from retro_chain.runtime.timeline import LineBegins, Patch

P = TypeVar("P", bound=Program)
Lines = Mapping[int, str]  # a listing
PERSON = "person"  # the opponent in a game for two

_PAD_KEYS = {"up": "up", "down": "down", "left": "left", "right": "right", "a": "space"}


class Setup(NamedTuple):
    game: str = "chain"
    edition: str = "1987"
    fixed: bool = False
    opponent: str = "1987"  # a level, OWN, or a user's player as --opponent names it
    rnd: str = GWBASIC

    @property
    def has_own_player(self) -> bool:
        """Whether the opponent is a user's player that can be loaded."""
        return is_own(self.opponent)


class Option(NamedTuple):
    """Something to choose in the menu before a new game."""

    label: str
    field: str  # of Setup
    values: Mapping[str, Any]  # by the name that the menu shows
    explanation: str


class Standing(NamedTuple):
    """How far a game has got."""

    moves: int
    opponent: str = ""  # one word, if it is not the setup's
    result: str | None = None  # None while it is unfinished


class Board(NamedTuple):
    pieces: list[list[int]]  # as [row][column]
    owners: list[list[int]]
    turn: int


class Opening(NamedTuple):
    """What takes a fresh program to the same start of a game as one that has played others."""

    setup: Setup
    keys: list[str]


class Pad(NamedTuple):
    """What a gamepad's buttons stand for at this moment."""

    keys: Mapping[str, str] = _PAD_KEYS
    hints: str = "A space"


class Inspector(Protocol):
    """Follows one run. The run is ahead of the viewer, so it is looked at and shown separately."""

    def snapshot(self, line: int) -> Any:
        """All that `panel` will need of the state just before this line runs."""

    def panel(self, snapshot: Any, copy: Lines | None) -> list[Row]:
        """`copy` is the user's own copy of the listing, for the edition that is being played."""


@dataclass(frozen=True)
class Game(Generic[P]):
    """The first six fields are enough to be played, recorded, kept and replayed."""

    title: str
    usual: Setup  # a new game's, whose `game` is this one's name
    make: Callable[[Setup], P]
    standing: Callable[[P], Standing]
    rules: str  # for F1
    keys: str

    # For the menu.
    summary: str = ""
    credit: str = ""

    # What a setup may hold besides the usual, and which of that the menu offers.
    editions: tuple[str, ...] = ()
    opponents: tuple[str, ...] = ()
    generators: tuple[str, ...] = (GWBASIC,)
    options: tuple[Option, ...] = ()

    # Recordings.
    checked: tuple[str, ...] = ()  # the checkpoint's fields that must not change, if not all
    opening: Callable[[P, Setup], Opening | None] | None = None  # asked as a game reads TIMER
    landmarks: tuple[int, ...] = ()  # the lines at which a jump to a move stops
    board: Callable[[P], Board] | None = None

    # Play.
    endings: Mapping[str, str] = field(default_factory=dict)  # what BASIC's messages mean here
    shortcuts: Mapping[str, str] = field(default_factory=dict)  # keys that stand for the window's
    pad: Callable[[P], Pad] = lambda _: Pad()
    click: Callable[[P, int, int], list[str]] | None = None  # the keys for a click on a pixel
    hover: Callable[[P, Screen, int, int], None] | None = None  # marks what the pointer is on
    inspector: Callable[[P], Inspector] | None = None

    @property
    def name(self) -> str:
        return self.usual.game

    def is_landing(self, event: object) -> bool:
        """Whether a jump to a move stops here: at a landmark, or else on the first picture."""
        if self.landmarks:
            return isinstance(event, LineBegins) and event.number in self.landmarks
        return isinstance(event, Patch)
