"""The command. Most tests put a small program of our own in the place of the game."""

import os
import re
import shlex
from html import escape
from html.parser import HTMLParser

import pytest

from retro_chain import cli as command_line
from retro_chain.basic.interpreter import Interpreter
from retro_chain.compare import chain, comparison, references
from retro_chain.compare.games import SetGame
from retro_chain.inspector import mirror
from retro_chain.listing.editions import REMARKS
from retro_chain.listing.grammar import is_remark
from retro_chain.listing.reader import read_listing
from retro_chain.replay import reference
from retro_chain.runtime.script import parse_keys
from tests.helpers import mutants, toy
from tests.helpers.toy import ADAPTED, TOY, changed

toy_published = toy.toy_published


def save(path, lines):
    path.write_text("".join(f"{number} {text}\n" for number, text in lines.items()))
    return path


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The command, in this process: its exit status and all that it printed."""

    def run(*args):
        status = command_line.main(["compare", *map(str, args)])
        return status, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("retro_chain.cli.compare.cores", lambda: 1)
    return run


@pytest.fixture
def compare_toy(toy_published, run, tmp_path, monkeypatch):
    def compare(changes, *args, of=TOY, name="my copy.bas"):
        return run(save(tmp_path / name, changed(changes, of)), "--games", 0, *args)

    def routines(edition, rnd):
        return Interpreter(toy.EDITION[edition], rnd)

    games = [SetGame(f"game {keys}", 7, parse_keys(keys)) for keys in ("Q", "B A A Q")]
    monkeypatch.setattr(comparison, "ChainReaction", routines)
    monkeypatch.setattr(comparison, "set_games", lambda edition, rnd: games)
    for edition in toy.EDITION:
        monkeypatch.setitem(REMARKS, edition, toy.TOY_REMARKS)
    return compare


class Page(HTMLParser):
    """Each piece of a report's text, with the tags that it is inside."""

    def __init__(self, path):
        super().__init__()
        self.open, self.texts, self.sources = [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.open.append(tag)
        self.sources += [value[:10] for name, value in attributes if name == "src"]

    def handle_endtag(self, tag):
        while self.open.pop() != tag:
            pass

    def handle_data(self, text):
        self.texts.append((text, set(self.open)))

    def inside(self, tag):
        return [text for text, tags in self.texts if tag in tags]


# With no listing.


@pytest.fixture
def shortest(monkeypatch):
    """The shortest reference game of each generator, to be checked in place of them all."""
    games = {rnd: reference.references("1987", rnd)[0] for rnd in ("ibm", "gwbasic")}
    monkeypatch.setattr(
        references, "references", lambda edition, rnd: [games[rnd]] if edition == "1987" else []
    )
    return games


def test_without_a_file_it_replays_the_references(cli_process, tmp_path):
    result = cli_process("compare", "--report", "r.html")
    assert result.returncode == 0
    for words in (
        "1987: 10 games, 1,278 key waits",
        "1987: 5 games",
        "2014: 1 game,",
        "136 of the 136",
    ):
        assert words in result.stdout
    for words in "BASICA", "emulated", "not a physical one", "PC-BASIC 2.0.8", "pace is near":
        assert words in result.stdout
        assert words in (tmp_path / "r.html").read_text()


def test_rnd_limits_the_check_to_its_games(run, shortest):
    said = {rnd: run("--rnd", rnd)[1] for rnd in shortest}
    assert [("BASICA" in out, "PC-BASIC" in out) for out in said.values()] == [(1, 0), (0, 1)]
    assert "pace" not in said["gwbasic"]


@pytest.mark.parametrize("rnd", ["ibm", "gwbasic"])
def test_a_reference_that_we_do_not_match_is_reported(run, shortest, rnd):
    shortest[rnd].checkpoints[3]["rnd"] += 1
    status, out = run()
    assert status == 1
    assert out.endswith(f"{shortest[rnd].name} differs at checkpoint 3\nDIFFERENT.\n")


def test_a_reference_that_ends_sooner_is_reported(run, shortest):
    del shortest["ibm"].checkpoints[4:]
    assert "differs at checkpoint 4" in run()[1]


@pytest.mark.parametrize(("waits", "factor"), [(slice(None), 1.04), (slice(1), 1.1)])
def test_a_wrong_pace_fails_over_the_whole_game_or_in_its_waits(run, shortest, waits, factor):
    for checkpoint in shortest["ibm"].checkpoints[waits]:
        checkpoint["seconds"] *= factor
    status, out = run()
    assert status == 1
    assert "ibm-1987-shortest is off the PC's pace" in out


def test_an_earlier_report_outlives_a_full_disk(cli_process, run, shortest, tmp_path, small_disk):
    run("--report", "r.html")
    earlier = (tmp_path / "r.html").read_bytes()
    result = cli_process("compare", "--rnd", "ibm", "--report", "r.html", preexec_fn=small_disk)
    assert result.returncode == 2
    assert result.stderr == "retro-chain: cannot write r.html: File too large\n"
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"r.html": earlier}


# With our small program.


def test_a_true_copy_is_the_same(compare_toy):
    status, out = compare_toy({})
    assert (status, out.splitlines()[0]) == (0, "Proofreader: no slips.")
    assert "Lockstep: 2 games, 54 lines run, 5 key waits, 9 tones" in out
    assert "--edition" not in out


def test_the_2014_text_is_told_what_plays_it(compare_toy):
    status, out = compare_toy({}, of=ADAPTED)
    assert status == 0
    assert "--edition 2014" in out
    assert "SAME: the listing and our routines for 2014" in out


@pytest.mark.parametrize(("copy", "held_to"), [("1987", "2014"), ("2014", "1987")])
def test_a_copy_can_be_held_to_the_other_edition(compare_toy, copy, held_to):
    assert compare_toy({}, "--edition", copy, of=toy.EDITION[copy])[0] == 0
    status, out = compare_toy({}, "--edition", held_to, of=toy.EDITION[copy])
    assert status == 1
    assert out.startswith(f"Proofreader: no slips, and 2 lines with the {copy} reading.")


def test_a_half_typed_copy_gets_its_slips_and_one_row_for_the_rest(compare_toy):
    begun = {number: text for number, text in TOY.items() if number < 120}
    status, out = compare_toy({30: ("(5)", "(4)")}, of=begun)
    assert status == 1
    assert out.startswith("Proofreader: 1 slip to correct so far.\n  line 30 is mistyped")
    assert "\n  Lines 120 to 420 are not typed yet.\n" in out
    assert "First difference" not in out
    assert out.endswith("your copy is not finished, so its games cannot be compared yet.\n")


def test_a_numbered_row_of_faulty_basic_is_never_the_same(compare_toy):
    status, out = compare_toy({425: "BEEP:RETRUN"})
    assert status == 1
    assert "line 425 is extra" in out


def test_a_slip_is_told_in_a_typists_words(compare_toy):
    out = compare_toy({20: ("2,0", "3,0")})[1]
    assert "its check code should be" in out
    assert "It is not its text." in out
    assert "First difference: line 20, before the first key." in out
    assert "--keys" not in out


@pytest.mark.parametrize(
    ("name", "line", "meaning"),
    [
        ("K", 380, "which key is obeyed"),
        ("K", 710, "how many bombs are drawn"),
        ("K", 830, "how many bombs are drawn"),
        ("DX", 410, "which way the cursor moves"),
        ("DX", 1300, "which way a bomb flies"),
        ("FG", 280, "whether a chain goes on"),
        ("FG", 1160, "how the computer chooses its move"),
    ],
)
def test_a_variable_with_two_jobs_is_explained_by_its_line(name, line, meaning):
    assert chain.meaning_of(name, line) == meaning


def test_it_leads_with_the_slips_and_then_says_what_the_first_does(compare_toy):
    status, out = compare_toy({120: ("Y+2", "Y+3"), 420: "DATA 7"})
    assert status == 1
    assert out.startswith("Proofreader: 2 slips to correct.\n  line 120 is mistyped (its check")
    assert (
        '    120 IF K$="A" THEN X=X+1:Y=Y+3:GOSUB 200\n'
        "                             ^^^^^ check this statement\n"
    ) in out
    assert "    420 DATA 7\n              ^ an item is missing here\n" in out
    out = compare_toy({120: ("Y+2", "Y+3")})[1]
    assert "line 120, after 2 keys of a trial game.\nIt changes the square in hand.\n" in out


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        ({410: ("C0", "CO")}, "410 is"),
        ({400: ("0", "O"), 410: ("C0", "CO"), 420: ("7", "8")}, "410 is"),  # O reads as 0
        ({410: None}, "410 is"),
        ({420: None}, "420 is"),
        ({405: "DATA 9", 10: TOY[10] + ":REM"}, "405 is"),
        ({300: "RESTORE 410"}, "300 is"),
        ({30: ("BR(5)", "BR(4)"), 5: "REM"}, "30 is"),
        ({30: ("BR(5)", "BR(4)"), 125: "END"}, "30 is probably"),
        ({140: ("TO 3", "TO 4")}, "140 is"),
        ({150: ("NEXT", "NXET"), 310: ("NEXT", "I=I")}, "310 is"),
        ({170: None}, "170 is"),
        ({300: None}, "300 is"),
        ({120: "REM " + TOY[120], 110: TOY[110] + ":REM"}, "120 is"),
        ({65: "X=0", 10: TOY[10] + ":REM"}, "65 is"),
        ({50: "X=0"}, "50 is"),
        ({110: ("THEN", "THNE"), 120: None}, "110 is"),
        ({40: "GOSUB300", 10: TOY[10] + ":REM"}, "40 is"),
    ],
)
def test_the_verdict_names_the_line_at_fault(compare_toy, changes, line):
    status, out = compare_toy(changes)
    assert status == 1
    assert out.endswith(f"DIFFERENT: line {line} the first to behave differently.\n")


def test_a_lost_space_is_a_slip_when_basic_needs_it(compare_toy):
    out = compare_toy({40: "GOSUB300"})[1]
    assert "^^^^^^^^ check the spaces here" in out
    assert "Your copy stops: Syntax error in 40, where the game goes to line 300." in out


def test_slips_that_play_never_shows_are_listed(compare_toy):
    status, out = compare_toy({5: "REM MINE", 50: None, 125: ("9", "8")})
    assert status == 1
    for words in "line 5 is extra", "line 50 is missing", "line 125 is mistyped", "9 tones":
        assert words in out
    assert out.count("It is only a remark.") == 2
    assert out.endswith("DIFFERENT in its text, though these games did not show it.\n")


def test_slips_that_basic_cannot_run_are_all_listed(compare_toy):
    slips = {20: ("COLOR", "COL OR"), 60: ("LOCATE", "LOC ATE"), 150: "DO", 200: ("PSET", "OPEN")}
    status, out = compare_toy(slips | {15: "FILES"})
    assert status == 1
    assert "5 slips" in out
    assert "cannot run FILES" in out
    assert "cannot run OPEN" in out


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ({10: "PRINT 1"}, "not Chain Reaction"),
        ({10: 'POKE 53280,0:PRINT "{CLR}CHAIN REACTION"'}, "not the IBM listing of Chain Reaction"),
        (changed({15: "FILES"}), "FILES"),
    ],
)
def test_what_cannot_be_compared_exits_2(compare_toy, lines, words):
    status, out = compare_toy({}, of=lines)
    assert (status, out.count("\n")) == (2, 1)
    assert words in out


@pytest.mark.parametrize("rnd", ["gwbasic", "ibm"])
def test_a_difference_comes_with_a_command_that_reproduces_it(compare_toy, run, rnd):
    def table(out):
        return [row for row in out.splitlines() if row.startswith("  U(1,2)")]

    out = compare_toy({150: ("50", "500")}, "--rnd", rnd)[1]
    command = next(row for row in out.splitlines() if row.startswith("  retro-chain compare"))
    status, again = run(*shlex.split(command)[2:])
    assert (status, len(table(out)), table(again)) == (1, 1, table(out))
    other = compare_toy({150: ("50", "500")}, *([] if rnd == "ibm" else ["--rnd", "ibm"]))[1]
    assert table(other) != table(out)


def test_the_report_is_the_listing_with_its_slips_marked(compare_toy, tmp_path):
    compare_toy({410: ("C0", "CO"), 120: ("Y+2", "Y+3")}, "--report", "r.html")
    page = Page(tmp_path / "r.html")
    assert page.inside("h1") == ["Your copy has 2 slips to correct"]
    assert page.inside("mark") == ["Y=Y+3", "CO"] * 2  # first of all, and then in their places
    assert f" {TOY[200]}" in page.inside("code")
    assert "Runs" in page.inside("details")
    assert page.sources == []


def test_screens_appear_when_they_differ_and_the_listing_stays_text(compare_toy, tmp_path):
    markup = "<script>alert(1)</script><img src=x>"
    assert compare_toy({60: f'PRINT "{markup}"'}, "--report", "r.html")[0] == 1
    page = Page(tmp_path / "r.html")
    assert page.inside("mark") == [f'PRINT "{markup}"'] * 2
    assert page.sources == ["data:image"] * 3


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_files_name_stays_text(compare_toy, tmp_path):
    out = compare_toy({120: "END"}, "--report", "r.html", name="a\x1b[2J<i>.bas")[1]
    assert "\x1b" not in out
    assert out.count("a?[2J<i>.bas") == 2
    assert "a?[2J<i>.bas" in "".join(Page(tmp_path / "r.html").inside("p"))


# With the published listings.


@pytest.mark.parametrize(("edition", "rnd"), [("1987", "gwbasic"), ("2014", "ibm")])
def test_each_edition_is_the_same_after_every_line(listings, edition, rnd):
    lines = read_listing(listings[edition])
    result = comparison.compare_listing(lines, games=2, rnd=rnd, workers=2)
    assert (result.edition, result.same) == (edition, True)
    assert lines.keys() - result.tally.lines.keys() == chain.UNREACHABLE[edition]
    assert {line for line in lines if is_remark(lines[line])} == REMARKS[edition]


ONE_MOVE = "--timer", 1, "--keys", "2 space"


@pytest.fixture
def blog(listings):
    return listings["2014"].with_name("chain-reaction-article.txt")


def test_the_blogs_page_is_explained_and_restored(run, blog, listings, tmp_path):
    status, out = run(blog, *ONE_MOVE, "--restore", "chain.bas")
    assert status == 0
    assert len(re.findall(r"^ +\d+  [A-Z]", out, re.M)) == 17
    assert "143 of its 143 lines give their printed check codes" in out
    assert (tmp_path / "chain.bas").read_bytes() == listings["1987"].read_bytes()


def test_restoring_overwrites_nothing(run, blog, tmp_path):
    (tmp_path / "mine.bas").write_text("mine")
    assert run(blog, "--restore", "mine.bas")[0] == 2
    assert run(blog, "--restore", "new", "--report", "./new")[0] == 2
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"mine.bas": "mine"}


@pytest.mark.parametrize("changes", [{1080: ("2", "3")}, dict.fromkeys(range(1380, 1440, 10))])
def test_a_copy_that_is_not_sound_is_not_restored(run, listings, tmp_path, changes):
    copy = save(tmp_path / "mine.bas", changed(changes, read_listing(listings["2014"])))
    status, out = run(copy, *ONE_MOVE, "--restore", "chain.bas")
    assert status == 1
    assert f" {min(changes)} " in out
    assert not (tmp_path / "chain.bas").exists()


def test_a_copy_that_is_partly_each_is_told_which_reading_each_line_has(run, listings, tmp_path):
    magazine, adapted = map(read_listing, listings.values())
    copy = save(tmp_path / "mine.bas", adapted | {line: magazine[line] for line in (330, 1160)})
    status, out = run(copy, *ONE_MOVE)
    assert status == 1
    assert "Lines 330 and 1160 have the 1987 reading." in out
    assert "the 2014 reading in 15 lines" in out
    assert "mistyped" not in out
    assert "hinking" not in out


def test_the_report_sets_each_line_beside_its_python(run, blog, tmp_path):
    run(blog, *ONE_MOVE, "--report", "r.html")
    html = (tmp_path / "r.html").read_text()
    pairs = {int(n): pair for n, pair in re.findall(r'id="line-(\d+)">(.*)', html)}
    for line, text in read_listing(blog).items():
        assert escape(text) in pairs[line]
    for line in mirror.passages():
        assert str(line) in pairs[line].partition('class="python"')[2]
    assert Page(tmp_path / "r.html").inside("h1") == ["Your copy is right"]
    assert "rate_square</h3><p>Rate the square in hand" in html
    assert "enemy_room = " in html
    assert "put_bomb</h3>" in html
    assert "six bombs" in pairs[1280]
    assert "hinking..." in pairs[1160]
    assert pairs[1210].count('fill="#aa0000"') == pairs[1240].count('fill="#00aa00"') > 50


def test_slips_in_the_listing_are_traced_to_their_lines(listings):
    lines = read_listing(listings["1987"])
    for line, change, what in [
        (20, ("SCREEN 1,0", "SCREEN 1,1"), "colours"),
        (260, None, "then"),
        (320, ("5000", "5001"), "then"),
        (410, ("X>0", "X>=0"), "DX"),
        (1020, ("=4", "=5"), "RT(5)"),
        (1220, ("A00", "AO0"), "BR(9)"),
    ]:
        copy = changed({5: "REM MINE", line: change}, lines)
        difference = comparison.compare_listing(copy, games=0).difference
        assert (difference.line, difference.mismatches[0].what) == (line, what)


def test_lockstep_catches_every_mutant_of_a_routine(listings):
    lines = read_listing(listings["1987"])
    chosen = [mutant for mutant in mutants.all_mutants(lines) if 780 <= mutant.line <= 820]
    assert len(chosen) > 10
    for mutant in chosen:
        assert comparison.compare_listing(mutant.applied_to(lines), games=0).difference, mutant
