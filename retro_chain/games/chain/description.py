"""Chain Reaction, as the rest of the program knows it."""

from functools import partial

from retro_chain.games.chain.routines import ChainReaction
from retro_chain.games.chain.variables import COLUMNS, GREEN, ROWS, HasVariables
from retro_chain.games.game import (
    PERSON,
    Board,
    Game,
    Opening,
    Option,
    Pad,
    Setup,
    Standing,
)
from retro_chain.listing import EDITIONS
from retro_chain.machine.faults import BAD_SUBSCRIPT
from retro_chain.machine.rnd import GWBASIC, IBM
from retro_chain.machine.screen import GLYPH
from retro_chain.players.levels import OPPONENTS, ORIGINAL, choose
from retro_chain.rules.plain import CHAIN, Position
from retro_chain.runtime.program import Program

HOW_MANY, WHO_FIRST, PLAY_AGAIN, YOUR_MOVE = 130, 160, 340, 370  # the lines that wait for a key

_PADS = {
    HOW_MANY: Pad({"a": "1", "b": "2"}, "A one player  B two players"),
    WHO_FIRST: Pad({"a": "N", "b": "Y"}, "A you begin  B the computer begins"),
    PLAY_AGAIN: Pad(hints="A play again"),
}
# Each prompt's row, the column of the stroke in its (1/2) or (Y/N), and the keys on either side.
_PROMPTS = {HOW_MANY: (12, 29, "1", "2"), WHO_FIRST: (16, 27, "Y", "N")}
_GRID_LEFT, _GRID_TOP, _SQUARE_WIDTH, _SQUARE_HEIGHT = 50, 15, 36, 32
SIX_BOMB_LINES = (1280, 1360)
SIX_BOMBS = "Six bombs in a square: the original's own fault"

RULES_HELP = """\
CHAIN REACTION, by Mark Tuttle (COMPUTE!, January 1987)

Take turns to put a bomb in an empty square, or in one of your own.
A corner explodes at 2 bombs, an edge at 3, any other square at 4.
It throws a bomb into each neighbour, which turns your colour and
may explode in turn. Wipe out the other colour to win.
Red moves first, unless you let the computer, which is green, begin.
"""
KEYS_HELP = """\
Arrows      move the cursor (so do H, P, K and M)
Space       place a bomb
"""
_CREDIT = """\
Chain Reaction is by Mark Tuttle. COMPUTE! printed it in
January 1987. Its pace, tones and random numbers here
were measured under IBM's BASICA on an emulated PC.
"""


def pad(game: Program) -> Pad:
    return _PADS.get(game.pc.line, Pad(hints="A place a bomb"))


def click(game: HasVariables, x: int, y: int) -> list[str]:
    line = game.pc.line
    if line in _PROMPTS:
        row, stroke, left, right = _PROMPTS[line]
        across, down = x - (stroke - 0.5) * GLYPH, y - (row - 0.5) * GLYPH
        is_near = abs(across) < 3 * GLYPH and abs(down) < GLYPH
        return [left if across < 0 else right] if is_near else []
    if line == PLAY_AGAIN:
        return ["space"] if y >= _GRID_TOP + ROWS * _SQUARE_HEIGHT else []
    column, row = (x - _GRID_LEFT) // _SQUARE_WIDTH, (y - _GRID_TOP) // _SQUARE_HEIGHT
    if line != YOUR_MOVE or column not in range(COLUMNS) or row not in range(ROWS):
        return []
    cursor_x, cursor_y = game.peek(("X", "Y"))
    if cursor_x not in range(COLUMNS) or cursor_y not in range(ROWS):  # as in a changed copy
        return []
    return [*arrows(column - int(cursor_x), row - int(cursor_y)), "space"]


def arrows(across: int = 0, down: int = 0) -> list[str]:
    """The keys that move the cursor so far."""
    sideways = ["right" if across > 0 else "left"] * abs(across)
    return sideways + ["down" if down > 0 else "up"] * abs(down)


def _make(setup: Setup) -> ChainReaction:
    opponent = None if setup.opponent == ORIGINAL else partial(_play_green, setup.opponent)
    return ChainReaction(setup.edition, setup.fixed, opponent, setup.rnd)


def _play_green(opponent: str, bombs: list[int], owners: list[int], seed: int) -> int:
    return choose(opponent, Position(CHAIN, tuple(bombs), tuple(owners), GREEN), seed)


def _standing(game: ChainReaction) -> Standing:
    """No bomb ever leaves the board, so the two totals count the moves."""
    v = game.v
    winner = "Green won" if v.TU == 0 else "Red won"
    return Standing(v.FS[0] + v.FS[1], PERSON if v.NP == 2 else "", winner if v.E else None)


CHAIN_GAME = Game[ChainReaction](
    title="Chain Reaction",
    usual=Setup("chain", "1987", opponent=ORIGINAL),
    make=_make,
    standing=_standing,
    rules=RULES_HELP,
    keys=KEYS_HELP + "A click     walk the cursor to that square, and place a bomb\n",
    summary="The 1987 game, as it ran on an IBM PC.",
    credit=_CREDIT,
    editions=EDITIONS,
    opponents=OPPONENTS,
    generators=(IBM, GWBASIC),
    options=(
        Option(
            "Edition",
            "edition",
            {edition: edition for edition in EDITIONS},
            "The magazine's listing, or a blog's adaptation of it.",
        ),
        Option(
            "Opponent",
            "opponent",
            {opponent: opponent for opponent in OPPONENTS},
            "1987 is the listing's own. The levels are ours.",
        ),
        Option(
            "Mend the crash",
            "fixed",
            {"no": False, "yes": True},
            "In 1987, six bombs in a square stopped the program.",
        ),
    ),
    opening=lambda _, setup: Opening(setup, []),  # RUN has forgotten everything
    landmarks=(130, 190, 320),  # the title, a turn, the game's end
    board=lambda game: Board(game.v.U, game.v.L, game.v.TU),
    endings={
        f"{BAD_SUBSCRIPT} in {line}": f"{SIX_BOMBS}, which the menu or --fixed mends."
        for line in SIX_BOMB_LINES
    },
    pad=pad,
    click=click,
)
