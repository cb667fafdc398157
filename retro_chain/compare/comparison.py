"""A listing against our routines: the Proofreader, then lockstep."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from retro_chain.basic.interpreter import Interpreter
from retro_chain.compare.blame import blamed
from retro_chain.compare.games import Monkey, SetGame, set_games
from retro_chain.compare.lockstep import Difference, Lockstep, Outcome, Tally
from retro_chain.games.chain.routines import ChainReaction
from retro_chain.listing.corrections import Review, review_of
from retro_chain.listing.editions import REMARKS
from retro_chain.listing.proofreader import Slip, find_edition, proofread
from retro_chain.machine.rnd import GWBASIC
from retro_chain.machine.screen import Screen
from retro_chain.machine.steps import Key
from retro_chain.system.errors import InputError
from retro_chain.system.workers import share_out

DEFAULT_GAMES, DEFAULT_SEED = 5, 1

Progress = Callable[[int, int], None]  # games played, and games in all


def _unwatched(done: int, total: int) -> None:
    pass


@dataclass
class Comparison:
    """A listing against our routines."""

    lines: Mapping[int, str]
    edition: str
    slips: list[Slip]
    difference: Difference | None
    tally: Tally
    screens: tuple[Screen, Screen]  # the listing's and ours
    rnd: str = GWBASIC

    @property
    def same(self) -> bool:
        return not self.slips and not self.difference

    @cached_property
    def review(self) -> Review:
        return review_of(self.lines, self.edition)


@dataclass
class Series:
    """The set games, then the generated ones. Each can be played alone, in any process."""

    lines: Mapping[int, str]
    edition: str
    rnd: str
    set_games: list[SetGame]
    generated: int
    seed: int

    def play(self, index: int) -> Outcome:
        number = index - len(self.set_games) + 1
        game = Monkey(self.seed, number) if number > 0 else self.set_games[index]
        listing, routines = (
            Interpreter(self.lines, self.rnd),
            ChainReaction(self.edition, rnd=self.rnd),
        )
        return Lockstep(listing, routines, game, REMARKS[self.edition]).play()

    def play_all(self, workers: int = 1, progress: Progress = _unwatched) -> Outcome:
        """Up to the first game that differs, with the tally of all so far."""
        tally, games = Tally(), range(len(self.set_games) + self.generated)
        if workers > 1 and len(games) > 1:
            outcomes = share_out(self.play, games, workers, may_fork=True)
        else:
            outcomes = (self.play(index) for index in games)
        with closing(outcomes):
            for outcome in outcomes:
                tally.add(outcome.tally)
                progress(tally.games, len(games))
                if outcome.difference:
                    break
        return outcome._replace(tally=tally)


def compare_listing(
    lines: Mapping[int, str],
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    only: tuple[float, Iterable[Key]] | None = None,
    progress: Progress = _unwatched,
    rnd: str = GWBASIC,
    workers: int = 1,
    held_to: str | None = None,
) -> Comparison:
    """`only` is a TIMER and keys: that one game, in place of all the others.

    The listing is `held_to` that edition, or else to the one that it is nearest.
    More than one worker needs a process with no threads, whose main module is safe to import.
    """
    nearest = find_edition(lines)
    if nearest is None:
        raise InputError(_what_else_it_is(lines))
    edition = held_to or nearest
    slips = proofread(lines, edition)
    if {slip.kind for slip in slips} == {"extra"}:
        # Nothing was mistyped, so a keyword that we lack was meant, and is not the user's fault.
        Interpreter(lines).check_subset(keywords_only=True)
    if only:
        timer, keys = only
        series = Series(lines, edition, rnd, [SetGame("the game given", timer, [*keys])], 0, seed)
    else:
        series = Series(lines, edition, rnd, set_games(edition, rnd), max(games, 0), seed)
    difference, tally, screens = series.play_all(workers, progress)
    if difference:
        difference = blamed(difference, slips, lines, edition)
    return Comparison(lines, edition, slips, difference, tally, screens, rnd)


def _what_else_it_is(lines: Mapping[int, str]) -> str:
    if any("CHAINREACTION" in text.upper().replace(" ", "") for text in lines.values()):
        return (
            "this is not the IBM listing of Chain Reaction: hardly a line matches."
            " It may be the version for another computer, or have been renumbered"
        )
    return "this is not Chain Reaction, or not the IBM listing of it: hardly a line matches"
