"""Make data/pace/basic-fitted.toml from the PC's measurements:  python -m tests.tools.fit_basic

The interpreter plays each measured game with symbols for prices, so that its clock tells how much
of each kind of work was done between the start of one line and the next. Least squares then finds
the prices that best give the times that BASICA took.
"""

import json
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

import numpy

from retro_chain.basic.interpreter import Interpreter
from retro_chain.basic.pricing import PRICES, reading_of
from retro_chain.listing.reader import read_listing
from retro_chain.machine.steps import TIMER, WAIT, Tone
from retro_chain.system.bundled import DATA
from tests.helpers.support import listing_path, need_listings
from tests.tools.fit_pace import FITTED, MEASURED, WAITING, last_passes, rows

TARGET = DATA / "pace" / "basic-fitted.toml"
# The file's own keys say what is to be fitted, and its comments are kept.
LINES = TARGET.read_text().splitlines()
UNKNOWNS = [line.split()[0] for line in LINES if line and not line.startswith("#")]
CORRECTIONS = ["PUT"]  # the only one that may be less than 0


class Work:
    """A time, as a count of each unknown price and, last, the seconds that are known."""

    def __init__(self, counts):
        self.counts = counts

    @classmethod
    def of(cls, time):
        return time if isinstance(time, Work) else cls(numpy.array([0] * len(UNKNOWNS) + [time]))

    def __add__(self, other):
        return Work(self.counts + Work.of(other).counts)

    def __mul__(self, times):
        return Work(self.counts * times)

    def __sub__(self, other):
        return self + other * -1

    def __rsub__(self, other):
        return self * -1 + other

    __radd__ = __add__


def play(head):
    """For each line as it runs: its number, and the clock at its start and at each tone."""
    program = Interpreter(read_listing(listing_path(head["edition"])), rnd="ibm")
    pc, keys, passes = program.pc, iter(head["keys"].split()), []
    pc.clock.now = Work.of(0.0)
    for step in program.run():
        if type(step) is int:
            passes.append((step, [pc.clock.now]))
        elif type(step) is Tone and step.ticks:
            passes[-1][1].append(pc.clock.now)
        elif step is TIMER:
            pc.timer = head["timer"]
        elif step is WAIT:
            if (key := next(keys, None)) is None:
                break
            pc.keyboard.press(key)
    return [(line, [*moments, after[0]]) for (line, moments), (_, after) in pairwise(passes)]


def stretches(name):
    """Each stretch in which BASICA waited for nothing: its line, its work and its seconds."""
    head = json.loads((MEASURED / "games" / f"{name}.jsonl").read_text().partition("\n")[0])
    has_speaker = (MEASURED / "speaker" / f"{name}.csv").exists()
    tones = [row["time_us"] for row in rows("speaker", name) if row["on"]] if has_speaker else []
    theirs = [(a["line"], a["start_us"], b["start_us"]) for a, b in pairwise(rows("lines", name))]
    both = (last_passes(passes, lambda one: one[0])[:-1] for passes in (play(head), theirs))
    for (line, moments), (their_line, began, ended) in zip(*both, strict=False):
        assert line == their_line
        if len(moments) == 2:
            yield line, moments[1] - moments[0], (ended - began) / 1e6
        elif has_speaker:
            first, last = tones[bisect_left(tones, began)], tones[bisect_left(tones, ended) - 1]
            yield line, moments[1] - moments[0], (first - began) / 1e6
            yield line, moments[-1] - moments[-2], (ended - last) / 1e6


def gather():
    """Stretches that did the same work are one observation: their work, mean time and number."""
    alike = defaultdict(list)
    for names in FITTED.values():
        for name in names:
            for line, work, seconds in stretches(name):
                alike[line, tuple(work.counts.round(7))].append(seconds)
    return [(line, work, numpy.mean(times), len(times)) for (line, work), times in alike.items()]


def solve(observations):
    """Errors count in proportion to a stretch's length, and a common stretch counts for more."""
    lines, work, seconds, number = map(numpy.array, zip(*observations, strict=True))
    counts, unexplained = work[:, :-1], seconds - work[:, -1]
    weight = number**0.25 / (numpy.sqrt(seconds * unexplained.clip(0)) + 0.001)
    weight[numpy.isin(lines, WAITING)] /= 3  # the key's own interrupt falls in these
    prices, free = numpy.zeros(len(UNKNOWNS)), numpy.ones(len(UNKNOWNS), bool)
    while True:  # no work takes less than no time
        system = counts[:, free] * weight[:, None]
        prices[free] = numpy.linalg.lstsq(system, unexplained * weight)[0]
        suspects = numpy.where(numpy.isin(UNKNOWNS, CORRECTIONS), 0, prices)
        if suspects.min() >= 0:
            return prices, (counts @ prices - unexplained) / seconds
        free[suspects.argmin()], prices[suspects.argmin()] = False, 0


def main():
    need_listings()
    for index, name in enumerate(UNKNOWNS):
        PRICES[name] = Work(numpy.eye(len(UNKNOWNS) + 1)[index])
    reading_of.cache_clear()
    observations = gather()
    prices, errors = solve(observations)
    fitted = dict(zip(UNKNOWNS, prices * 1000, strict=True))
    text = ""
    for line in LINES:
        name, (_, mark, comment) = line.partition(" ")[0], line.partition("  #")
        text += f"{name} = {fitted[name]:.4f}{mark}{comment}\n" if name in fitted else f"{line}\n"
    TARGET.write_text(text)
    median, most = numpy.percentile(abs(errors), [50, 95])
    print(f"{len(errors)} kinds of stretch: half within {median:.1%}, 19 in 20 within {most:.1%}")
    for index in numpy.argsort(-abs(errors))[:5]:
        line, _, seconds, number = observations[index]
        print(f"line {line}, {number} of {seconds * 1000:.2f} ms: {errors[index]:+.1%}")


if __name__ == "__main__":
    main()
