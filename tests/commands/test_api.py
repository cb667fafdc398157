import shutil
import subprocess
import sys

import pytest

from retro_chain import api
from retro_chain.system.bundled import DATA
from tests.helpers.ibm import IBM_GAMES, untimed
from tests.helpers.support import doc_example

# As versions 1.0 and 1.1 documented them. These must keep working, so they are never to be edited.
FIRST_EXAMPLE = """\
from retro_chain import api

game = api.play("1 N space", timer=1000)
print(game.bombs[0], game.owners[4])  # [1, 0, 0, 0, 0, 0] [1, 0, 0, 0, 0, 0]
print(game.checkpoints[-1]["line"], game.ending)  # 370 None

recording = api.load_recording("game.rec")
print(recording.setup.edition, api.replay(recording).turn)  # 1987 1

comparison = api.compare("chain.bas", games=0)
print(comparison.same, comparison.slips, comparison.difference)  # True [] None
"""
SECOND_EXAMPLE = """\
from retro_chain import api

game = api.play("1 N space", timer=1000, rnd="ibm")
print(game.bombs[0][0], game.owners[0][0])  # 1 2
print(game.checkpoints[-1]["line"], game.ending)  # 370 None

recording = api.load_recording("game.rec")
print(recording.setup.edition, api.replay(recording).turn)  # 1987 1

comparison = api.compare("chain.bas", games=0)
print(comparison.same, comparison.slips, comparison.difference)  # True [] None


def first_square(position, random):
    return position.legal_moves()[0]


print(first_square(api.start("chain").play(0), None))  # 1
print(api.match("chain", "medium", first_square, games=10).wins)  # [10, 0]
"""
EXAMPLES = {"1.0": FIRST_EXAMPLE, "1.1": SECOND_EXAMPLE, "today": doc_example("api.md")}


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_the_documented_example(tmp_path, listings, example):
    shutil.copy(listings["1987"], tmp_path / "chain.bas")
    shutil.copy(DATA / "demo.rec", tmp_path / "game.rec")
    output = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    promised = [row.partition("  # ")[2] for row in example.splitlines() if row.startswith("print")]
    assert output.splitlines() == promised


def test_dos_2s_rnd_is_there_for_the_asking():
    game = IBM_GAMES["ibm-1987-shortest"]
    assert api.play(game.keys, timer=game.timer, rnd="ibm").checkpoints == untimed(game.checkpoints)
    assert api.play("", timer=1000).checkpoints[0]["rnd"] == 16447437


def test_what_people_naturally_pass_works():
    assert api.play(["1", "N", " "], edition=1987, opponent=1987) == api.play("1 N space")
    assert api.replay(str(DATA / "demo.rec")) == api.replay(api.load_recording(DATA / "demo.rec"))


def test_a_users_player_is_an_opponent(tmp_path):
    (tmp_path / "me.py").write_text("def play(position, random):\n    return 8\n")
    assert api.play("1 Y", opponent=f"{tmp_path / 'me.py'}:play").owners[1][2] == 1


def test_a_squares_neighbours():
    assert api.start("chain").neighbours(0) == [1, 6]
    assert api.start("chain").neighbours(25) == [19, 24, 26]
    assert api.start("atoms").neighbours(25) == [19, 24, 26, 31]
    with pytest.raises(ValueError, match="no square -1"):
        api.start().neighbours(-1)


def test_a_starting_position_and_a_match():
    assert len(api.start("atoms").play(0).legal_moves()) == 35
    assert sum(api.match("chain", "random", "easy", games=4).wins) == 4


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: api.play("1", timer="5"), "timer must be a number, not str"),
        (lambda: api.play("1", timer=float("nan")), "from 0 to 86400"),
        (lambda: api.play(None), "keys must be text"),
        (lambda: api.play(b"1 N"), "keys must be text"),
        (lambda: api.play([None]), "is not a key"),
        (lambda: api.play("1", edition=[]), "edition must be one of"),
        (lambda: api.play("1", rnd="qbasic"), "rnd must be one of"),
        (lambda: api.play("1", opponent="absent.py:play"), "absent.py"),
        (lambda: api.replay("absent.rec"), "cannot read absent.rec"),
        (lambda: api.replay(7), "name of a file, not int"),
        (lambda: api.load_recording("retro-chain recording 2\ngame chain"), "not what is in it"),
        (lambda: api.compare("10 PRINT 1\n20 END\n"), "Chain Reaction"),
        (lambda: api.compare(b"10 END"), "name of a file, not bytes"),
        (lambda: api.compare("a.bas", games="5"), "games must be a whole number"),
    ],
)
def test_bad_input_is_one_line_of_input_error(call, words):
    with pytest.raises(api.InputError, match=words) as caught:
        call()
    assert "\n" not in str(caught.value)
