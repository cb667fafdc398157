"""Lockstep against every mutant of the listing, or of some lines of it.

    python -m tests.tools.mutate [--lines FIRST LAST] [--every N]

A mutant is caught by lockstep alone. The Proofreader then helps to name its line.
"""

import argparse
from collections import Counter
from functools import partial

from retro_chain.compare.blame import blamed
from retro_chain.compare.comparison import DEFAULT_GAMES, DEFAULT_SEED, Series
from retro_chain.compare.games import set_games
from retro_chain.listing.proofreader import proofread
from retro_chain.listing.reader import read_listing
from retro_chain.machine.rnd import GWBASIC
from retro_chain.system.workers import cores, share_out
from tests.helpers import mutants
from tests.helpers.support import listing_path, need_listings

EDITION = "1987"
FATES = ("shown there", "shown later, and traced back", "blamed on another line", "survived")
THERE, TRACED, MISBLAMED, SURVIVED = FATES


def fate_of(original, chosen, index):
    mutant = chosen[index]
    lines = mutant.applied_to(original)
    games = set_games(EDITION, GWBASIC)
    series = Series(lines, EDITION, GWBASIC, games, DEFAULT_GAMES, DEFAULT_SEED)
    difference = series.play_all().difference
    if difference is None:
        return SURVIVED
    if difference.shown_in == mutant.line:
        return THERE
    line = blamed(difference, proofread(lines, EDITION), lines, EDITION).line
    return TRACED if line == mutant.line else MISBLAMED


def print_tally(fates):
    """As Markdown."""
    counts = Counter((mutant.kind, fate) for mutant, fate in fates.items())
    print(f"\n| Kind | {' | '.join(FATES)} |\n|---|---|---|---|---|")
    for kind in sorted({mutant.kind for mutant in fates}):
        print(f"| {kind} | {' | '.join(str(counts[kind, fate]) for fate in FATES)} |")
    survivors = Counter(mutant.line for mutant, fate in fates.items() if fate == SURVIVED)
    print("\n| Line | Mutants | Survivors |\n|---|---|---|")
    for line, count in survivors.items():
        print(f"| {line} | {sum(mutant.line == line for mutant in fates)} | {count} |")
    print(f"\n{len(fates) - survivors.total()} of {len(fates)} caught.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lines", nargs=2, type=int, metavar=("FIRST", "LAST"))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="try one mutant in N")
    args = parser.parse_args()
    need_listings()
    original = read_listing(listing_path(EDITION))
    first, last = args.lines or (min(original), max(original))
    chosen = [m for m in mutants.all_mutants(original) if first <= m.line <= last][:: args.every]
    results = share_out(partial(fate_of, original, chosen), range(len(chosen)), cores())
    fates = {}
    for mutant, fate in zip(chosen, results, strict=True):
        fates[mutant] = fate
        if fate in (MISBLAMED, SURVIVED):
            print(f"{fate}: {mutant.line} {mutant.applied_to(original)[mutant.line]}", flush=True)
    print_tally(fates)


if __name__ == "__main__":
    main()
