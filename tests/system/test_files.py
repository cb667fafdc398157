"""A new file is whole or absent, and never takes another's place unasked."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from retro_chain.system.errors import InputError
from retro_chain.system.files import creating


@pytest.fixture(params=["links", "no links"])
def path(request, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")  # as FAT does

    if request.param == "no links":
        monkeypatch.setattr("os.link", refuse)
    return tmp_path / "new"


def contents(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def test_a_file_appears_only_when_it_is_whole(path):
    with creating(path) as file:
        file.write(b"whole")
        file.flush()
        assert not path.exists()
    assert contents(path) == {"new": b"whole"}
    (path.parent / "plain").touch()
    assert path.stat().st_mode == (path.parent / "plain").stat().st_mode


def test_a_name_that_is_taken_meanwhile_is_left_alone(path):
    with pytest.raises(InputError, match="already exists"), creating(path) as file:
        file.write(b"ours")
        path.write_bytes(b"theirs")
    assert contents(path) == {"new": b"theirs"}


def test_of_several_that_race_for_a_name_one_wins(path):
    finish = Barrier(8)

    def write(number):
        try:
            with creating(path) as file:
                file.write(bytes([number]) * 100_000)
                finish.wait()
        except InputError:
            return False
        return True

    with ThreadPoolExecutor(8) as pool:
        have_won = list(pool.map(write, range(8)))
    assert have_won.count(True) == 1
    assert contents(path) == {"new": bytes([have_won.index(True)]) * 100_000}


def test_a_file_is_replaced_only_by_a_whole_one(path):
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), creating(path, may_replace=True) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert contents(path) == {"new": b"old"}
    with creating(path, may_replace=True) as file:
        file.write(b"new")
    assert contents(path) == {"new": b"new"}


@pytest.mark.parametrize("step", ["pathlib.Path.touch", "pathlib.Path.replace"])
def test_a_disk_that_fills_at_the_last_step_leaves_nothing(tmp_path, monkeypatch, step):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for name in step, "os.link":
        monkeypatch.setattr(name, fail)
    with pytest.raises(InputError, match="No space"), creating(tmp_path / "new") as file:
        file.write(b"whole")
    assert list(tmp_path.iterdir()) == []
