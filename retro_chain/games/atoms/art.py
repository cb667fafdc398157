"""The pictures of squares and atoms. Red is round and Blue is square, for any eyes.

A square that is owned but empty is bare colour.
"""

from functools import cache
from itertools import product

from retro_chain.machine.screen import CGA, Screen
from retro_chain.machine.sprite import Sprite

BLACK, RED, BLUE, WHITE = range(4)  # a side's number is its colour
PALETTE = CGA[0], CGA[4], CGA[1], CGA[15]
SQUARE_WIDTH, SQUARE_HEIGHT = 31, 26

_ATOMS = {
    RED: ("..####..", ".######.", "########", "########", "########", ".######.", "..####.."),
    BLUE: ("########", "########", "##....##", "##....##", "##....##", "########", "########"),
}
_PLACES = {
    1: ((12, 10),),
    2: ((6, 10), (17, 10)),
    3: ((12, 5), (6, 14), (17, 14)),
    4: ((6, 5), (17, 5), (6, 14), (17, 14)),
}
_NOTCH = 7
_DASHES = 3  # pixels from the edge, which leaves a gap inside the cursor
_MIDDLE_X, _MIDDLE_Y = SQUARE_WIDTH // 2, SQUARE_HEIGHT // 2
_RIGHT, _BOTTOM = SQUARE_WIDTH - 1, SQUARE_HEIGHT - 1


def draw_atom(screen: Screen, x: int, y: int, side: int, colour: int = WHITE) -> None:
    for down, row in enumerate(_ATOMS[side]):
        for across, mark in enumerate(row):
            if mark == "#":
                screen.fill(x + across, y + down, x + across, y + down, colour)


@cache
def square(owner: int, atoms: int, is_loaded: bool, is_last: bool = False) -> Sprite:
    easel = _ground(owner)
    for x, y in _PLACES.get(min(atoms, 4), ()):
        draw_atom(easel, x, y, owner)
    if is_loaded:
        for x, y in product(range(4, _RIGHT - 3, 5), (_DASHES, _BOTTOM - _DASHES)):
            easel.fill(x, y, x + 2, y, WHITE)
        for x, y in product((_DASHES, _RIGHT - _DASHES), range(5, _BOTTOM - 3, 5)):
            easel.fill(x, y, x, y + 1, WHITE)
    if is_last:
        for y in range(_NOTCH):
            easel.fill(0, y, _NOTCH - y, y, WHITE)
    return easel.get(0, 0, _RIGHT, _BOTTOM)


@cache
def burst(owner: int, size: int) -> Sprite:
    easel = _ground(owner)
    for dx, dy in (3, 0), (2, 2), (0, 3), (-2, 2), (3, 1), (1, 3), (-1, 3), (-3, 1):
        for way in 1, -1:
            near, far = way * (size - 1), way * (size + 1)
            start = _MIDDLE_X + dx * near, _MIDDLE_Y + dy * near * 5 // 6
            easel.line(*start, _MIDDLE_X + dx * far, _MIDDLE_Y + dy * far * 5 // 6, WHITE)
    return easel.get(0, 0, _RIGHT, _BOTTOM)


def _ground(owner: int) -> Screen:
    easel = Screen()
    easel.fill(0, 0, _RIGHT, _BOTTOM, owner)
    for depth, width in enumerate((3, 1, 0) if owner == RED else ()):
        for y in depth, _BOTTOM - depth:
            easel.fill(0, y, width, y, BLACK)
            easel.fill(_RIGHT - width, y, _RIGHT, y, BLACK)
    return easel
