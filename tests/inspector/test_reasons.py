"""Each reason that the inspector gives for a rating is true of the board."""

import re

from retro_chain.games.chain.routines import ChainReaction
from retro_chain.inspector.of_routines import RoutinesInspector
from tests.helpers.sessions import text_of
from tests.helpers.support import REFERENCES, start


def true_reasons(v):
    def room(y, x):
        return v.J[y][x] - v.U[y][x]

    beside = [(v.Y - 1, v.X), (v.Y + 1, v.X), (v.Y, v.X - 1), (v.Y, v.X + 1)]
    red = any(v.L[y][x] == 2 for y, x in beside if 0 <= y < 5 and 0 <= x < 6)
    mine, weighed = room(v.Y, v.X), room(v.AY, v.AX)
    return {
        "it explodes beside red that is about to blow": mine == 1 and red and weighed == 1,
        "it explodes beside red": mine == 1 and red,
        "it explodes with no red beside it": mine == 1 and not red,
        "an empty corner away from red": v.J[v.Y][v.X] == mine == 2 and not red,
        "the square at AY,AX is about to blow": weighed == 1,
        "it will be ready to blow before red is": mine == 2 and red and weighed > 1,
        "it will be ready to blow, away from red": mine == 2 and not red,
        "a quiet square away from red": mine > 2 and not red,
        "a quiet square beside red": mine > 2 and red,
    }


def test_every_reason_is_given_and_each_is_true():
    game, program, given = REFERENCES["1987-computer-wins"], ChainReaction(), set()
    inspector = RoutinesInspector(program)
    for line in start(program, game.timer, game.keys):
        snapshot = inspector.snapshot(line) if type(line) is int else None
        if line == 1110:
            panel = " ".join(text_of(inspector.panel(snapshot, None)).split())
            (reason,) = re.findall(r"rated \d at line \d+: ([^.]+)\.", panel)
            assert true_reasons(program.v)[reason], reason
            given.add(reason)
    assert given == true_reasons(program.v).keys()
