"""Lockstep alone, with a small program of our own on both sides."""

from dataclasses import fields

import pytest

from retro_chain.basic.interpreter import Interpreter
from retro_chain.compare.chain import MEANING
from retro_chain.compare.comparison import Series
from retro_chain.compare.games import Monkey, SetGame, set_games
from retro_chain.compare.lockstep import Lockstep
from retro_chain.games.chain.routines import ChainReaction
from retro_chain.games.chain.variables import BASIC_NAMES
from retro_chain.runtime.run import Collector, Run
from retro_chain.runtime.script import Script, parse_keys
from retro_chain.system.workers import share_out
from tests.helpers.toy import TOY, TOY_REMARKS, changed


def play(changes, keys="B A A Q"):
    game = SetGame("a game", 1000, parse_keys(keys))
    return Lockstep(Interpreter(changed(changes)), Interpreter(TOY), game, TOY_REMARKS).play()


@pytest.mark.parametrize(("keys", "waits"), [("B A A Q", 4), ("B A A", 4), ("B A A Q A A", 4)])
def test_a_program_agrees_with_itself_and_is_counted(keys, waits):
    difference, tally, _ = play({}, keys)
    assert difference is None
    assert (tally.games, tally.waits, tally.tones, tally.lines[200]) == (1, waits, 9, 2)


@pytest.mark.parametrize(
    ("line", "change", "mismatch"),
    [
        (10, ("TIMER", "TIMER+1"), ("RND's state",)),
        (10, ("TIMER", "TIMER:DEF SEG=0:POKE 1047,32"), ("shift keys", "32", "0")),
        (20, ("COLOR 2", "COLOR 3"), ("colours",)),
        (20, ("SCREEN 1,0", "SCREEN 1,1"), ("colours",)),
        (60, ("OR", "0R"), ("screen",)),
        (60, (";", ""), ("text cursor", "row 3, column 1", "row 2, column 16")),
        (100, ("INKEY$", "INKEY$+CHR$(9)"), ("K$", "'\\t'", "''")),
        (110, ("END", "100"), ("then", "goes to line 100", "stops: END")),
        (110, ("END", "X=5:END"), ("X", "5", "2")),
        (120, ("Y+2", "Y+3"), ("Y", "3", "2")),
        (140, ("100*", "101*"), ("then", "sounds 101 Hz for 1 tick(s)")),
        (140, ("SOUND", "PSET(9,9),1:SOUND"), ("screen",)),
        (150, ("U(1,2)", "U(2,1)"), ("U(1,2)", "0")),
        (170, "GOTO 110", ("then", "goes to line 110", "goes to line 100")),
        (200, ("),1", "),2"), ("screen",)),
    ],
)
def test_the_line_and_what_differed_are_named(line, change, mismatch):
    difference = play({line: change}).difference
    assert (difference.line, difference.mismatches[0][: len(mismatch)]) == (line, mismatch)


def test_a_difference_keeps_just_the_keys_that_led_to_it():
    difference = play({120: ("Y+2", "Y+3")}).difference
    assert (difference.game, difference.timer, difference.keys) == ("a game", 1000, ["B", "A"])


@pytest.mark.parametrize(
    "text",
    [
        "GOTO 170",
        "WHILE 1:WEND",
        "FOR I=1 TO 2:I=1:NEXT",
        "GOSUB 170",
        "END",
        "A=1/",
        "RUN",
        "FILES",
    ],
)
def test_an_endless_loop_or_an_error_is_a_difference(text):
    assert play({170: text}).difference.line == 170


def test_an_array_of_another_size_differs_only_by_what_it_holds():
    assert play({30: "DIM BR(9),U(3,3)"}).difference is None


@pytest.mark.parametrize(
    "changes",
    [
        {5: "REM MINE"},
        {1: "' MINE", 2: "", 3: ":", 4: ":REM X=1:Y=2"},
        {50: None},
        {50: None, 55: "REM moved"},
        {145: "REM inside a loop", 999: "REM the end"},
        {95: "REM jumped to", 170: "GOTO 95"},
        {290: "REM called", 40: "GOSUB 290"},
        {405: "REM among the DATA"},
    ],
)
def test_remarks_are_stepped_over_on_both_sides(changes):
    assert play(changes)[:2] == (None, play({}).tally)


def test_a_remark_is_not_blamed_for_the_line_before_it():
    remarks = {21: "REM", 22: "REM"}
    assert play(remarks | {20: ("COLOR 2", "COLOR 3")}).difference.line == 20


def test_a_remark_cannot_stand_in_for_a_line_that_does_something():
    assert play({120: f"REM {TOY[120]}"}).difference
    assert play({50: "X=1"}).difference


def test_our_routines_have_the_pcs_colours_and_not_those_of_screen_1_1():
    def first_difference(mode):
        start = {10: "DEF SEG=0:POKE 1047,64:RANDOMIZE TIMER", 20: f"{mode}:COLOR 1,0", 30: "END"}
        game = SetGame("", 5, [])
        difference = Lockstep(Interpreter(start), ChainReaction(), game).play().difference
        return difference.line, difference.mismatches[0].what

    assert first_difference("SCREEN 1,0") == (30, "then")
    assert first_difference("SCREEN 1,1") == (20, "colours")


def test_our_variables_are_read_in_the_order_of_their_names():
    routines = ChainReaction()
    for place, field in enumerate(fields(routines.v)):
        setattr(routines.v, field.name, place)
    assert routines.v.all() == routines.peek(BASIC_NAMES)


def test_generated_games_depend_on_the_seed_alone():
    def answers(seed):
        game, monkey, seen = ChainReaction(), Monkey(seed, 1), Collector()
        Run(game, Script.pinned(monkey.timer, monkey.keys(game)), [seen]).finish()
        return seen.answers

    assert answers(5) == answers(5) != answers(6)


def test_the_first_difference_does_not_depend_on_the_workers():
    series = Series({10: "END"}, "1987", "ibm", set_games("1987", "ibm"), 5, 1)
    alone, shared = series.play_all(1), series.play_all(2)
    (spawned,) = share_out(series.play, range(1), 1)  # as on Windows and macOS
    assert alone[:2] == shared[:2] == spawned[:2]
    assert (alone.difference.game, alone.tally.games) == ("ibm-1987-shortest", 1)


def test_every_variable_that_is_compared_can_be_put_into_words():
    assert set(MEANING) == set(BASIC_NAMES)
