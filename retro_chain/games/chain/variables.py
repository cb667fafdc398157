"""The listing's variables, under the listing's names."""

from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, Protocol

from retro_chain.machine.pc import PC
from retro_chain.runtime.program import digits

ROWS = 5
COLUMNS = 6
# Each is both an owner in L and a colour on the screen.
GREEN = 1
RED = 2


def _array(last: int) -> list[int]:
    return field(default_factory=lambda: [0] * (last + 1))


def _grid(rows: int = ROWS) -> list[list[int]]:
    return field(default_factory=lambda: [[0] * COLUMNS for _ in range(rows)])


@dataclass
class Variables:
    # The board, as [Y][X].
    U: list[list[int]] = _grid()  # bombs in each square
    L: list[list[int]] = _grid()  # its owner: 0, GREEN or RED
    J: list[list[int]] = _grid()  # the number of bombs at which it explodes

    # The game.
    NP: int = 0  # number of players
    TU: int = 0  # whose turn: 0 is green, and the computer; 1 is red
    CO: int = 0  # the colour to draw in: TU + 1, or 0 to erase
    FS: list[int] = _array(10)  # bombs on the board, by TU
    E: int = 0  # 1 once a side has no bombs
    FG: int = 0  # this sweep exploded something; also counts the computer's moves since

    # The square in hand.
    X: int = 0
    Y: int = 0
    XX: int = 0  # its top left pixel
    YY: int = 0
    DX: int = 0  # where the cursor or a flying bomb is heading
    DY: int = 0
    HX: list[int] = _array(10)  # where each colour left the cursor
    HY: list[int] = _array(10)
    KEY: str = ""  # the listing's K$
    K: int = 0  # a key's code; in drawing, one more than the bombs to show

    # Drawing bombs.
    BR: list[int] = _array(22)  # the red bomb's words
    BG: list[int] = _array(22)  # the green bomb's
    BX: list[list[int]] = _grid()  # [how many][which]: a bomb's place in its square
    BY: list[list[int]] = _grid()
    N: list[list[int]] = _grid(2)  # [R][which]: its shake, the same across as down
    R: int = 0  # 1 shaken, 0 at rest

    # An explosion.
    TX: int = 0  # the exploding square
    TY: int = 0
    K1: int = 0  # bombs shown in it
    J1: int = 0  # bombs thrown so far
    X1: int = 0  # the pixel that a flight starts from
    Y1: int = 0
    X2: int = 0  # and the one that it stops short of
    Y2: int = 0
    S: int = 0  # the pitch of the flight

    # The computer's move.
    XT: int = 0  # how many squares it may play
    TXS: list[int] = _array(30)  # those squares, from 1: the listing's arrays TX and TY
    TYS: list[int] = _array(30)
    RT: list[int] = _array(30)  # their ratings, 1 to 6
    LP: int = 0  # 1 if the square in hand touches red
    AX: int = 0  # meant to be that red square
    AY: int = 0
    AB: int = 0  # the best rating
    ZT: int = 0  # how many squares have it
    TR: list[int] = _array(30)  # which they are
    DH: int = 0  # the one drawn by lot, as a place in TR
    HD: int = 0  # and as a place in TXS and TYS

    # Counters of loops that span several lines. They are BASIC's only while those loops run.
    I: int = 0  # the place in TXS and TYS that is being rated
    P: int = 0  # the square that a sweep has reached, as Y
    Q: int = 0  # and as X

    def all(self) -> tuple[Any, ...]:
        """In the order of BASIC_NAMES."""
        return tuple(self.__dict__.values())[: len(BASIC_NAMES)]

    def named(self, basic_names: tuple[str, ...]) -> tuple[Any, ...]:
        values: tuple[Any, ...] = _getter(basic_names)(self)
        return values


_RESPELLED = {"KEY": "K$", "TXS": "TX()", "TYS": "TY()"}
FIELD_OF = {
    _RESPELLED.get(f.name, f.name if f.type is int else f.name + "()"): f.name
    for f in fields(Variables)
}
COUNTERS = ("I", "P", "Q")
BASIC_NAMES = tuple(name for name in FIELD_OF if name not in COUNTERS)


@cache
def _getter(basic_names: tuple[str, ...]) -> "attrgetter[Any]":
    return attrgetter(*(FIELD_OF[name] for name in basic_names))


class HasVariables(Protocol):
    pc: PC

    def peek(self, names: tuple[str, ...]) -> tuple[Any, ...]:
        """Live variables, named as in `X`, `K$` or `U()`. An array not yet made is None."""


def facts_of(program: HasVariables) -> dict[str, Any]:
    """The game's fields in a checkpoint, from our routines or from a listing alike."""
    bombs, owners, totals, turn = program.peek(("U()", "L()", "FS()", "TU"))
    return {"U": digits(bombs), "L": digits(owners), "FS": (totals or [0, 0])[:2], "TU": turn}
