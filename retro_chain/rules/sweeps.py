"""A move of Chain Reaction on the packed board, one explosion at a time, in the listing's order.

The order never changes how a chain ends, but it decides whether the chain gets there: in 1987 a
square that exploded holding six bombs stopped the program.
"""

from retro_chain.rules.packed import FULL_BIT, Packed, board_for, squares
from retro_chain.rules.plain import CHAIN

CRASH: Packed = (0, 0, 0)

_FATAL = 6
_BOARD = board_for(CHAIN)
_AROUND = {squares([square]): squares(near) for square, near in enumerate(CHAIN.neighbours)}
# Added to the cells, these carry a square's full bit if it holds six bombs, or any.
_SIX_REACH_EIGHT = (8 - _FATAL) * _BOARD.everywhere - _BOARD.bias
_ONE_REACHES_EIGHT = (8 - 1) * _BOARD.everywhere - _BOARD.bias


def play(cells: int, mine: int, theirs: int, square: int) -> Packed | None:
    """As `PackedBoard.play`, but it may return CRASH."""
    cells += square
    mine |= square
    if not cells >> FULL_BIT & square:
        return cells, theirs, mine
    everywhere = _BOARD.everywhere
    while full := cells >> FULL_BIT & everywhere:
        ahead = full & -(square << 1) or full  # the rest of this sweep, or else the next
        square = ahead & -ahead
        if (cells + _SIX_REACH_EIGHT) >> FULL_BIT & square:
            return CRASH
        around = _AROUND[square]
        cells += around - square * around.bit_count()
        mine |= around
        theirs &= ~around
        if not theirs:
            return None
    return cells, theirs, mine & (cells + _ONE_REACHES_EIGHT) >> FULL_BIT
