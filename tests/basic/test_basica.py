"""The interpreter, against what BASICA itself drew, printed and sounded."""

import pytest

from retro_chain.basic.interpreter import Interpreter
from retro_chain.games.chain.routines import ChainReaction
from retro_chain.machine.steps import Tone
from tests.helpers import basica
from tests.helpers.pcbasic_judge import numbered, ours
from tests.helpers.support import REFERENCES, start

# docs/basic.md lists where we differ. Each of these is part of a question, or of its keys.
WHERE_WE_DIFFER = {
    "the last digit": ("1/7", "T+.01", "LOG(1000)", "9.9", "2#^.5#"),
    "DRAW's turns": ("A2R30",),
    "the screen editor": ("left left", "right right", "esc", "1+*2"),
    "the soft keys' row": ("KEY ON",),
    "reading past an array": ("PUT(80,80)",),
}
# Lines are split at |, and numbered 10, 20 and so on.
PRINTED = {
    "IF 0 THEN DATA 5|DATA 7|READ A:PRINT A": " 7 \n",
    'A$="12345678"+"":MID$(A$,4)=A$:PRINT A$': "12312312\n",
    "PRINT HEX$(65536)": "Overflow in 10\n",
    'PRINT VAL("1"+CHR$(13)+"2")': " 1 \n",
    'PRINT VAL("1"+CHR$(28)+"2")': " 0 \n",
    "GOTO 30|WHILE 1|PRINT 1|WEND": " 1 \nWEND without WHILE in 40\n",
    "DIM Q[3]:Q[2]=7:PRINT Q[2]": " 7 \n",
    'DEF FNA(X)=X+|PRINT "HI"|PRINT FNA(1)': "HI\nMissing operand in 30\n",
    'IF 1 GOTO PRINT "YES"|IF 1 GOTO|PRINT "ON"': "YES\nON\n",
    'A$="HI":PRINT -A$': "HI\n",
    "GO  SUB 30|END|RETURN": "Syntax error in 10\n",
    "RESTORE STOP": "Undefined line number in 10\n",
    "DIM A$(400)|FOR I=0 TO 400:A$(I)=SPACE$(200):NEXT": "Out of string space in 20\n",
    "FOR I=1 TO 3|DEFINT I|FOR I=2 TO 6 STEP 2|DEFSNG I|NEXT I|DEFINT I|NEXT I": (
        "NEXT without FOR in 50\n"
    ),
}


def different(rows):
    return [row for row in rows if basica.screen_after(row) != row["screen"]]


def test_every_drawing_without_a_turn_gives_basicas_screen():
    rows = [row for row in basica.table("shapes") if row["group"] not in ("DRAW A", "DRAW TA")]
    assert len(rows) == 214
    assert different(rows) == []


def test_every_question_gives_basicas_screen_but_where_we_say_that_we_differ():
    rows, marks = basica.table("questions"), sum(WHERE_WE_DIFFER.values(), ())
    listed = [row for row in rows if any(mark in row["program"] + row["keys"] for mark in marks)]
    assert different(rows) == listed


@pytest.mark.parametrize(("source", "text"), PRINTED.items())
def test_what_basica_printed(source, text):
    assert ours(source).text == text


@pytest.mark.parametrize("source", ['PRINT "A";CHR$(7);"B"', 'PRINT USING "&";CHR$(7)'])
def test_the_bell_is_a_beep(source):
    run = basica.started(Interpreter(numbered(source)))
    assert [step for step in run if type(step) is Tone] == [Tone(800, 4)]


def test_headless_prints_neither_ok_nor_the_row_after_an_overflow(cli, tmp_path):
    (tmp_path / "a.bas").write_text('10 A=1/0\n20 PRINT "HI";\n30 END\n')
    result = cli("run", "a.bas", "--headless")
    assert result.stdout == "Division by zero\nHI"
    assert result.returncode == 0


def test_our_routines_end_with_ok_too():
    game = REFERENCES["2014-escape"]
    run, printed = start(ChainReaction("2014"), game.timer, game.keys), basica.framed('PRINT "Ok"')
    run.finish()
    basica.started(printed).finish()
    top = (run.pc.console.row - 2) * 8
    assert run.pc.screen.get(0, top, 15, top + 7) == printed.pc.screen.get(0, 0, 15, 7)
