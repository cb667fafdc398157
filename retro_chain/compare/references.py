"""Our routines against the bundled reference games."""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from retro_chain.compare.lockstep import Tally
from retro_chain.games.chain.routines import ChainReaction
from retro_chain.listing import EDITIONS
from retro_chain.machine.rnd import GWBASIC, IBM
from retro_chain.machine.steps import Key, Tone
from retro_chain.replay.reference import BASICA, BASICA_3_10, GAMES_OF, Reference, references
from retro_chain.runtime.program import Checkpoint
from retro_chain.runtime.run import Collector, Run
from retro_chain.runtime.script import Script

# In each timed game, this share of the waits must be within either of these of the PC's,
LEAST_SHARE_NEAR, NEAR_SECONDS, NEAR_FRACTION = 0.98, 0.02, 0.05
MOST_GAME_ERROR = 0.02  # and the sum of the waits within this
AT_OUR_PACE = BASICA, BASICA_3_10  # 3.21 is slower, and PC-BASIC was not timed


class PaceCheck(NamedTuple):
    waits: int
    near: int
    error: float  # of the whole game, as a fraction


@dataclass
class ReferenceCheck:
    """Of the games of one edition, from one BASIC."""

    edition: str
    basic: str
    tally: Tally = field(default_factory=Tally)
    frames: int = 0
    paces: list[PaceCheck] = field(default_factory=list)  # of the games that were timed
    failures: list[str] = field(default_factory=list)


def check_references(rnd: str | None = None) -> list[ReferenceCheck]:
    """Those of one generator, or all."""
    generators = [rnd] if rnd else [IBM, GWBASIC]
    checks = {
        (basic, edition): ReferenceCheck(edition, basic)
        for basic in GAMES_OF
        for edition in EDITIONS
    }
    for generator, edition in product(generators, EDITIONS):
        for game in references(edition, generator):
            _check_game(game, checks[game.basic, edition])
    return [check for check in checks.values() if check.tally.games]


def pace_of(
    ours: list[Checkpoint], theirs: list[Checkpoint], fraction: float = NEAR_FRACTION
) -> PaceCheck:
    waits = [(mine["seconds"], true["seconds"]) for mine, true in zip(ours, theirs, strict=True)]
    near = sum(abs(mine - true) <= max(NEAR_SECONDS, fraction * true) for mine, true in waits)
    error = abs(sum(mine for mine, _ in waits) / sum(true for _, true in waits) - 1)
    return PaceCheck(len(waits), near, error)


def _check_game(game: Reference, check: ReferenceCheck) -> None:
    ours = _play(game, check)
    if (at := _first_difference(ours, game.checkpoints)) is not None:
        check.failures.append(f"{game.name} differs at checkpoint {at}")
    elif game.basic in AT_OUR_PACE:
        pace = pace_of(ours, game.checkpoints)
        check.paces.append(pace)
        if pace.near < LEAST_SHARE_NEAR * pace.waits or pace.error > MOST_GAME_ERROR:
            check.failures.append(
                f"{game.name} is off the PC's pace: {pace.waits - pace.near} of its {pace.waits}"
                f" waits are wrong, and the whole game is {pace.error:.1%} out"
            )


def _play(game: Reference, check: ReferenceCheck) -> list[Checkpoint]:
    # With no pause before a key, as when the games were timed.
    seen, script = Collector(), Script.pinned(game.timer, map(Key, game.keys.split()))
    run = Run(ChainReaction(game.edition, rnd=game.rnd), script, [seen], is_timed=True)
    tally, version = check.tally, -1
    for step in run:
        if type(step) is int:
            tally.lines[step] += 1
        elif type(step) is Tone:
            tally.tones += 1
            if run.pc.screen.version != version:
                check.frames += 1
                version = run.pc.screen.version
    tally.games += 1
    tally.waits += sum("screen" in checkpoint for checkpoint in seen.checkpoints)
    return seen.checkpoints


def _first_difference(ours: list[Checkpoint], theirs: list[Checkpoint]) -> int | None:
    """In anything but time."""
    for at, (mine, true) in enumerate(zip(ours, theirs, strict=False)):
        if mine | {"seconds": 0} != true | {"seconds": 0}:
            return at
    return None if len(ours) == len(theirs) else min(len(ours), len(theirs))
