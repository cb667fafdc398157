"""The computer players. Each is a function of a position and a source of chance."""

from functools import partial
from random import Random
from typing import NamedTuple

from retro_chain.players.search import Search
from retro_chain.rules.plain import Player, Position

ORIGINAL = "1987"  # the listing's own opponent, which is part of games/chain
OWN = "own"  # stands for a user's player in a recording, which never says how to load it
DEFAULT_LEVEL = "medium"

_ONE_MOVE = 1  # a search always weighs each of its own moves
_HARD, _EXPERT = 2_500, 25_000  # positions
_EASY_LOOKS, _TOUGH_LAPSES = 1 / 3, 1 / 6  # how often


def at_random(position: Position, random: Random) -> int:
    return random.choice(position.legal_moves())


def searching(budget: int, position: Position, random: Random) -> int:
    return Search(position, budget, random).best_move()


def easy(position: Position, random: Random) -> int:
    """Looks no further than its own move, and two times in three not even that."""
    if random.random() < _EASY_LOOKS:
        return searching(_ONE_MOVE, position, random)
    return at_random(position, random)


def tough(position: Position, random: Random) -> int:
    """Like hard, but with lapses, in which it sees nothing except a win.

    Each smaller budget that was tried left one of the two steps, from medium or to hard, at
    about nine wins in ten.
    """
    if random.random() >= _TOUGH_LAPSES:
        return searching(_HARD, position, random)
    glance = searching(_ONE_MOVE, position, random)
    return glance if position.play(glance).winner else at_random(position, random)


class Level(NamedTuple):
    play: Player
    strength: str  # for the menu; docs/evidence.md has the matches


# From the weakest up. Commands, menus and recordings all take their levels from here.
LEVELS = {
    "easy": Level(easy, "about as strong as 1987"),
    "medium": Level(partial(searching, _ONE_MOVE), "beats 1987 nine games in ten"),
    "tough": Level(tough, "beats medium four games in five"),
    "hard": Level(partial(searching, _HARD), "beats tough four games in five"),
    "expert": Level(partial(searching, _EXPERT), "the strongest: beats hard six games in seven"),
}
PLAYERS = {"random": at_random, **{name: level.play for name, level in LEVELS.items()}}
STRENGTHS = {
    ORIGINAL: "the listing's own: a beginner",
    "random": "the weakest: it plays anywhere",
    **{name: level.strength for name, level in LEVELS.items()},
}
OPPONENTS = tuple(STRENGTHS)


def is_own(name: str) -> bool:
    """Whether the name is meant as a user's player. Nothing is read or run."""
    return ":" in name or name.lower().endswith(".py")


def player_named(name: str) -> Player:
    """A level stands in when someone plays on from a recording of a user's player."""
    if is_own(name):
        from retro_chain.players.own import load_player  # slow to import, and seldom needed

        return load_player(name)
    return PLAYERS[DEFAULT_LEVEL if name == OWN else name]


def choose(name: str, position: Position, seed: int) -> int:
    """The same level, position and seed always give the same move."""
    return player_named(name)(position, Random(f"{seed} {position.counts}"))
