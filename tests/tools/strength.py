"""The strength table in docs/evidence.md:  python -m tests.tools.strength [LEVEL]

The whole table takes most of an hour. With a level, only its pairings are played.
"""

import sys

from retro_chain.match.referee import play

SEED = 20270101  # the levels were tuned on seeds below 1,000
LADDER = [
    ("easy", "random"), ("medium", "easy"), ("tough", "medium"), ("hard", "tough"),
    ("hard", "medium"), ("expert", "hard"),
]  # fmt: skip
YARDSTICK = [(level, "1987") for level in ("easy", "medium", "tough", "hard", "expert")]
PAIRINGS = {"chain": [*LADDER, *YARDSTICK], "atoms": [*LADDER, ("expert", "random")]}


def row(game, a, b):
    games = 100 if a == "expert" else 200
    result = play(game, a, b, games=games, seed=SEED)
    wins, (low, high) = result.wins[0], result.interval
    cells = game, a, b, f"{wins} of {games}", f"{wins / games:.1%}", f"{low:.0%}-{high:.0%}"
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    wanted = set(sys.argv[1:])
    chosen = [(game, *pair) for game in PAIRINGS for pair in PAIRINGS[game] if wanted <= {*pair}]
    if not chosen:
        sys.exit(f"the table has no pairing with {' and '.join(sys.argv[1:])}")
    for pairing in chosen:
        print(row(*pairing), flush=True)
