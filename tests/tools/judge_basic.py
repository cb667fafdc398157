"""The interpreter against its two judges:  python -m tests.tools.judge_basic [KIND]...

First come BASICA's measured programs, and then random ones against PC-BASIC.
"""

import sys
from random import Random

from tests.helpers import basica, random_basic
from tests.helpers.pcbasic_judge import Judge, fits, is_same, ours


def printing(expression):
    return lambda random: f"{random_basic.PRELUDE}|PRINT {expression(random)}"


KINDS = {
    "exact": (printing(random_basic.whole_number), 1000),
    "strings": (printing(random_basic.text), 500),
    "programs": (random_basic.program, 300),
    "inexact": (printing(random_basic.fraction), 1000),
    "dashes": (random_basic.dashes, 200),
    "drawings": (random_basic.drawing, 200),
    "paintings": (random_basic.painting, 200),
    "tunes": (random_basic.tune, 200),
    "forms": (random_basic.form, 200),
}


def against_basica():
    for name in "shapes", "questions":
        same = [basica.screen_after(row) == row["screen"] for row in basica.table(name)]
        print(f"{name}.csv: {sum(same)} of {len(same)} give BASICA's screen")
    errors = list(map(basica.price_error, basica.table("prices")))
    for bound in 0.15, 0.05:
        near = sum(error is not None and abs(error) <= bound for error in errors)
        print(f"prices.csv: {near} of {len(errors)} are within {bound:.0%}")
    for row in basica.table("programs"):
        error, screen = basica.whole_program(row)
        verdict = "the same" if screen == row["screen"] else "a different"
        print(f"{row['program']}: {error:+.1%} of {row['seconds']} s, and {verdict} screen")


def against_pcbasic(kinds):
    judge = Judge()
    for name in kinds:
        make, count = KINDS[name]
        programs = list(filter(fits, (make(Random(1000 + seed)) for seed in range(count))))
        different = [text for text in programs if not is_same(ours(text), judge.run(text))]
        same = len(programs) - len(different)
        print(f"{name}: {same} of {len(programs)} give PC-BASIC's screen and tones")
        for text in different[:8]:
            print(f"  {text}  ours: {ours(text).text!r}  PC-BASIC: {judge.run(text).text!r}")


if __name__ == "__main__":
    against_basica()
    against_pcbasic(sys.argv[1:] or KINDS)
