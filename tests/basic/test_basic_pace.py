"""The interpreter's pace, against BASICA on a cycle-counted PC."""

import pytest

from retro_chain.basic.compiler import STATEMENTS
from retro_chain.basic.expressions import FUNCTIONS
from retro_chain.basic.interpreter import Interpreter
from retro_chain.basic.pricing import PRICES
from retro_chain.games.listing import Listing
from retro_chain.listing.reader import read_listing
from retro_chain.machine.steps import Tone
from retro_chain.runtime.run import Run
from tests.helpers import ibm
from tests.helpers.ibm import IBM_GAMES
from tests.helpers.pcbasic_judge import numbered


def seconds(source):
    run = Run(Interpreter(numbered(source)))
    run.finish()
    assert run.ending == "END"
    return run.clock.now


def line_starts(lines):
    run = Run(Interpreter(lines))
    return [run.clock.now for step in run if type(step) is int]


@pytest.mark.parametrize("game", IBM_GAMES.values(), ids=IBM_GAMES)
def test_the_listing_gives_every_field_and_the_pace(listings, game):
    listing = Listing(read_listing(listings[game.edition]), rnd="ibm")
    checkpoints = ibm.timed_checkpoints(listing, game)
    assert ibm.untimed(checkpoints) == ibm.untimed(game.checkpoints)
    near, whole = ibm.pace_against(game, checkpoints, share=0.05)
    assert near >= 0.98
    assert whole <= 0.01


@pytest.mark.parametrize("name", ["ibm-1987-shortest", "ibm-1987-computer-first"])
def test_the_listing_has_the_speakers_rhythm(listings, name):
    run = ibm.timed_run(Listing(read_listing(listings["1987"]), rnd="ibm"), IBM_GAMES[name])
    errors = sorted(ibm.rhythm_errors(ibm.phrases_of(run), ibm.measured_phrases(name)))
    assert errors[len(errors) * 9 // 10] <= 0.02
    assert errors[-1] <= 0.06


def test_an_empty_loop_takes_what_it_took_in_the_game():
    assert seconds("DEFINT I:FOR I=1 TO 5000:NEXT") == pytest.approx(2.428, rel=0.04)


def test_ahls_benchmark_takes_what_was_measured():
    roots = "FOR I=1 TO 10|A=SQR(A):R=R+RND(1)|NEXT I"
    squares = "FOR I=1 TO 10|A=A^2:R=R+RND(1)|NEXT I"
    results = "PRINT ABS(1010-S/5)|PRINT ABS(1000-R)"
    program = f"FOR N=1 TO 100:A=N|{roots}|{squares}|S=S+A:NEXT N|{results}"
    assert seconds(program) == pytest.approx(23.75, rel=0.02)


def counting(body, times=1000):
    return f"K=0:DIM M(5)|K=K+1|{body}IF K<{times} THEN 20|END|RETURN"


def repeating(body):
    return f'A=2.71828:B=3.14159:A$="abcdefghijklm"|FOR I=1 TO 5000|{body}NEXT I|END|RETURN'


SUM = "A=K/2*3+4-5|"
# The IBM PC's seconds in Personal Computer World's eight benchmarks and four of BYTE's. They are
# recalled, and could not be checked against the magazines, so they only hold the estimates steady.
RECALLED = [
    ("FOR K=1 TO 1000|NEXT K", 1.4),
    (counting(""), 5.0),
    (counting("A=K/K*K+K-K|"), 12.0),
    (counting(SUM), 12.4),
    (counting(f"{SUM}GOSUB 70|"), 13.5),
    (counting(f"{SUM}GOSUB 90|FOR L=1 TO 5|NEXT L|"), 23.5),
    (counting(f"{SUM}GOSUB 100|FOR L=1 TO 5|M(L)=A|NEXT L|"), 37.4),
    (counting("A=K^2|B=LOG(K)|C=SIN(K)|", times=100), 3.6),
    (repeating(""), 6.43),
    (repeating("C=A/B|"), 23.8),
    (repeating("GOSUB 60|"), 12.4),
    (repeating("B$=MID$(A$,6,6)|"), 23.0),
]


@pytest.mark.parametrize(("source", "published"), RECALLED)
def test_the_estimates_suit_the_magazines_benchmarks(source, published):
    assert seconds(source) == pytest.approx(published, rel=0.15)


def test_line_numbers_make_no_difference():
    texts = ["FOR I=1 TO 3", "A=A+I:PRINT A", "NEXT"]
    low, high = (dict(enumerate(texts, first)) for first in (1, 1180))
    assert line_starts(low) == line_starts(high)


@pytest.mark.parametrize(
    ("quicker", "slower"),
    [
        ("A=1", "A = 1"),
        ("A=1", "ANSWER=1"),
        ("A%=A%+1", "A=A+1"),
        ("A=0:B=0:C=A", "A=0:B=0:C=B"),
        ("A=1:DIM B(999)", "DIM B(999):A=1"),
        ("IF 0 THEN A=1", "IF 0 THEN A=1:B=2"),
        ("REM", "REM and more"),
        ("FOR I=1 TO 0:NEXT", "FOR I=1 TO 0:PRINT:NEXT"),
        ("READ A$|DATA 1|END|A=1", "READ A$|END|A=1|DATA 1"),
    ],
)
def test_what_slowed_basica_slows_us(quicker, slower):
    assert seconds(quicker) < seconds(slower)


def test_a_line_is_marked_before_its_cost_and_a_tone_comes_after_it():
    run = Run(Interpreter(numbered("SOUND 440,1")))
    (mark, marked), (tone, sounded) = [(step, run.clock.now) for step in run]
    assert (mark, marked, tone) == (10, 0, Tone(440, 1))
    assert sounded == pytest.approx(0.003, rel=0.1)


@pytest.mark.parametrize(
    "source",
    ["GOTO 10", "RUN", "WHILE 1:WEND", "FOR I=1 TO 1 STEP 0:NEXT", "IF 1 THEN 10", "ON 1 GOTO 10",
     "INPUT A", "A$=INPUT$(1)", 'IF INKEY$="" THEN 10', "CLEAR:DEFINT A:GOTO 10"],
)  # fmt: skip
def test_no_loop_goes_round_without_time_passing(source):
    run = Run(Interpreter(numbered(source)))
    for _ in range(100):
        next(run.steps)
    before = run.clock.now
    for _ in range(100):
        next(run.steps)
    assert run.clock.now - before > 0.02


def test_every_keyword_has_a_price():
    assert {*STATEMENTS, *FUNCTIONS} <= PRICES.keys()
