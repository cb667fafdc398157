"""No game is ever lost."""

import errno
import json
import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from retro_chain import api
from retro_chain.games.game import Setup
from retro_chain.registry import GAMES
from retro_chain.session.playing import Playing
from retro_chain.storage.library import Library, last_played
from retro_chain.system.errors import InputError
from tests.helpers.sessions import never, playing, resuming, watching
from tests.helpers.support import REFERENCES, ROOT, kept_games

SHORTEST = REFERENCES["1987-shortest"]
OLD = ROOT / "tests" / "library" / "released"


def contents():
    return {path: path.read_bytes() for path in kept_games()}


def pieces_in(path):
    return sum(map(sum, api.replay(path).bombs))


def test_a_game_gets_a_dated_file_at_its_first_move_and_not_before(data_folder):
    seat = playing().press("2 right down")
    assert (data_folder.exists(), seat.session.close()) == (False, [])
    seat.press("space")
    assert [path.name[:10] for path in kept_games()] == ["1987-01-15"]
    assert seat.session.close() == ["Your game is kept. To play on: retro-chain --resume"]


@pytest.mark.parametrize(("game", "opening"), [("chain", "1 n"), ("atoms", "enter")])
def test_a_move_is_kept_while_the_opponent_is_still_thinking(game, opening):
    seat = playing(GAMES[game].usual._replace(opponent="expert"), thinker=never)
    seat.press(opening).frame(0, "space").frame(1 / 60)
    assert list(map(pieces_in, kept_games())) == [1]


def test_each_game_of_a_sitting_has_its_own_file(tmp_path):
    playing(record_to=tmp_path / "all.rec").press(f"{SHORTEST.keys} space 2 down space")
    second, first = kept_games()
    assert api.replay(first).checkpoints == SHORTEST.checkpoints
    assert api.replay(second).checkpoints == api.play("2 down space", timer=1000).checkpoints
    assert len(api.load_recording(tmp_path / "all.rec").keys) == 10


def test_resuming_and_taking_over_write_nothing_until_a_new_move():
    played = playing().press("1 n space right space").screen
    before = contents()
    (path,) = before
    resuming(path).frame(0).session.close()  # left while it catches up
    assert resuming(path).press("down").session.close()[0].endswith("retro-chain --resume")
    taken_over = watching(path).frame(0, "right", "right", "right", "enter").press("down")
    taken_over.session.close()
    assert (contents(), resuming(path).settle().screen) == (before, played)
    taken_over.press("space")
    assert before.items() < contents().items()


def test_a_game_whose_file_was_deleted_is_written_again_whole():
    seat = playing().press("2 space")
    kept_games()[0].unlink()
    seat.press("right space")
    assert list(map(pieces_in, kept_games())) == [2]


def test_the_way_back_names_the_file_if_another_game_was_played_since():
    seat = playing().press("2 space")
    (path,) = kept_games()
    os.utime(path, (1, 1))
    finished = playing().press(SHORTEST.keys)
    assert seat.session.close()[0].endswith(f"--resume '{path}'")
    assert finished.session.close()[0].endswith("replay --last")


def test_the_border_offers_the_last_game_if_it_is_unfinished():
    played = playing().press("1 n space").screen
    seat = playing().settle()
    assert "F12 continues" in seat.shown.caption
    assert (seat.press("f12").screen, seat.shown.caption) == (played, "")
    assert playing().press("f10").click_on("Continue my unfinished").screen == played
    assert playing().press("2 space").shown.caption == ""
    playing().press(SHORTEST.keys)
    assert playing().settle().shown.caption == ""


@pytest.fixture
def old_folder(data_folder):
    """As version 1.0 left it."""
    data_folder.mkdir()
    names = {
        "saved-atoms-2": "v1-atoms",
        "previous-chain": "v1-chain-opponent",
        "last-atoms": "v1-atoms-two-games",
        "last-chain": "v1-chain",
    }
    for day, (name, source) in enumerate(names.items(), 1):
        shutil.copy(OLD / f"{source}.rec", data_folder / f"{name}.rec")
        os.utime(data_folder / f"{name}.rec", (day * 86400,) * 2)
    return data_folder


def test_the_files_of_version_1_are_listed_and_left_untouched(cli, old_folder):
    before = contents()
    assert (
        cli("replay", "--last", "--trace").stdout
        == cli("replay", OLD / "v1-chain.rec", "--trace").stdout
    )
    resuming(old_folder / "last-atoms.rec").press("up up space")
    games = json.loads(cli("games", "--json").stdout)
    assert [game["file"] for game in games] == [str(path) for path in kept_games()]
    assert [Path(game["file"]).stem for game in games[1:3]] == ["last-chain", "last-atoms"]
    assert [(g["game"], g["opponent"], g["moves"]) for g in (games[0], games[2])] == [
        ("atoms", "hard", 6),
        ("atoms", "hard", 4),
    ]
    assert before.items() < contents().items()


def test_the_last_game_is_never_a_copy_however_the_folder_was_moved(old_folder):
    for name in "previous-chain", "saved-atoms-2":
        (old_folder / f"{name}.rec").touch()
    library = Library(old_folder)
    assert [last_played(library, game).stem for game in (None, "atoms")] == [
        "last-chain",
        "last-atoms",
    ]


def test_the_list_of_games(cli, data_folder):
    assert ("No game" in cli("games").stdout, cli("games", "--json").stdout) == (True, "[]\n")
    playing().press(SHORTEST.keys)
    crash = REFERENCES["1987-error-1360"]
    playing(timer=crash.timer).press(crash.keys, 1000)
    if os.name != "nt":
        (data_folder / "games" / "\x1b[2J.rec").write_text("not a game")
    text = cli("games").stdout
    assert "Chain Reaction   1987          6  Green won" in text
    assert ("Crashed" in text, "\x1b" in text) == (True, False)


def test_a_data_folder_that_is_shut_is_not_called_empty(data_folder):
    refusal = PermissionError(errno.EACCES, "Permission denied")  # no mode keeps root out
    with patch("os.scandir", side_effect=refusal), pytest.raises(InputError, match="denied"):
        Library(data_folder).entries()


def test_a_data_folder_that_cannot_be_made_is_reported_once_and_tried_again(data_folder):
    data_folder.write_text("a file is in the way")
    seat = playing().press("2 space right space")
    assert len(seat.news) == 1
    assert seat.frame(10).shown.caption == "This game cannot be kept."
    data_folder.unlink()
    seat.session.close()
    assert list(map(pieces_in, kept_games())) == [2]


@contextmanager
def room_for(size):
    """No file can grow past this size, so a write may be cut off anywhere."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limits[0] if size is None else size, limits[1]))
    try:
        with patch("sys.dont_write_bytecode", True):  # or an import would leave a cut-off .pyc
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


WHICH = st.integers(0, 99)


class Windows(RuleBasedStateMachine):
    """Several windows on one library. Each board that a move led to must stay in some file."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        os.environ["RETRO_CHAIN_DATA"] = self.folder.name
        self.seats, self.owed, self.room = [], set(), None
        self.files, self.boards = {}, {}

    def teardown(self):
        self.folder.cleanup()

    @rule(setup=st.sampled_from([Setup(), Setup(opponent="easy"), GAMES["atoms"].usual]))
    def open_a_window(self, setup):
        self.seats.append(playing(setup).press("1 n" if setup.game == "chain" else "enter"))
        self.move(len(self.seats) - 1, 0)

    @precondition(lambda self: self.files)
    @rule(which=WHICH, frames=st.sampled_from([0, 1, 999]))
    def resume(self, which, frames):
        with room_for(self.room):
            seat = resuming(sorted(self.files)[which % len(self.files)])
            self.seats.append(seat.settle() if frames > 1 else seat.frame(frames))

    @precondition(lambda self: self.files)
    @rule(which=WHICH, move=st.integers(1, 5))
    def take_over(self, which, move):
        seat = watching(sorted(self.files)[which % len(self.files)])
        self.seats.append(seat.frame(0, *["right"] * move, "enter"))

    @precondition(lambda self: self.seats)
    @rule(which=WHICH, square=st.integers(0, 29))
    def move(self, which, square):
        seat = self.seats[which % len(self.seats)]
        row, column = divmod(square, 6)
        with room_for(self.room):
            before = self.board_of(seat.settle(1000))
            seat.click(68 + 26 * column, 40 + 28 * row).settle(1000)
        if self.board_of(seat) != before and not seat.session.mode.journal.problem:
            self.owed.add(self.board_of(seat))
        else:
            assert self.board_of(seat) == before or self.room is not None

    @precondition(lambda self: self.seats)
    @rule(which=WHICH, is_killed=st.booleans())
    def leave(self, which, is_killed):
        seat = self.seats.pop(which % len(self.seats))
        mode = seat.session.mode
        was_behind = isinstance(mode, Playing) and mode.journal.problem
        if not is_killed:
            with room_for(self.room):
                seat.session.close()
            if was_behind and self.room is None:
                self.owed.add(self.board_of(seat))

    @rule(room=st.none() | st.integers(0, 900))
    def fill_or_free_the_disk(self, room):
        self.room = room

    @invariant()
    def files_only_grow_and_hold_every_move(self):
        now = contents()
        for path, text in self.files.items():
            assert now[path].startswith(text)
        for path, text in now.items():
            if text != self.files.get(path):
                self.boards[path] = {(c["U"], c["L"]) for c in api.replay(path).checkpoints}
        self.files = now
        assert self.owed <= set().union(*self.boards.values())

    def board_of(self, seat):
        facts = seat.program.facts()
        return facts["U"], facts["L"]


TestWindows = Windows.TestCase
TestWindows.settings = settings(max_examples=20, stateful_step_count=20)
