import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.base.errors import InputError
from engine.files.atomic import remove_abandoned_drafts, write_atomically

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "work.blab"
    path.write_bytes(b"old")
    return path


def failing_with(error):
    def fail(*_):
        raise error

    return fail


def test_replaces_the_file_and_leaves_nothing_else(old):
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


def test_a_full_disk_leaves_the_old_file_whole(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_with(OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(InputError, match="the disk is full"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_an_interruption_leaves_the_old_file_whole(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing_with(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


def test_the_draft_of_a_killed_save_goes_with_the_next_save_in_its_folder(old):
    killed = (
        "import os, sys; from engine.files.atomic import write_atomically;"
        "os.fsync = lambda _: os._exit(9); write_atomically(sys.argv[1], b'new')"
    )
    subprocess.run([sys.executable, "-c", killed, old], cwd=Path(__file__).parents[3])
    assert (old.read_bytes(), len(list(old.parent.iterdir()))) == (b"old", 2)
    foreign, other = old.with_name(".notes.123456789-0123456789ab.tmp"), old.with_name("other")
    foreign.touch()
    write_atomically(other, b"")
    assert set(old.parent.iterdir()) == {old, other, foreign}


def test_a_draft_that_is_being_written_stays(old, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: remove_abandoned_drafts(old.parent))
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anything
    with pytest.raises(InputError, match="read-only"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"


@posix_only
def test_keeps_permissions_and_follows_a_link(old):
    old.chmod(0o640)
    link = old.with_name("link.blab")
    link.symlink_to(old)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"
    assert old.stat().st_mode & 0o777 == 0o640


@posix_only
def test_a_new_file_gets_the_usual_permissions(old):
    write_atomically(old.with_name("n" * 250), b"new")
    assert old.with_name("n" * 250).stat().st_mode == old.stat().st_mode


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        write_atomically(tmp_path / "pipe", b"new")


def test_names_a_wrong_place(tmp_path):
    with pytest.raises(InputError, match="folder does not exist"):
        write_atomically(tmp_path / "nowhere" / "a.blab", b"")
    with pytest.raises(InputError, match="it is a folder"):
        write_atomically(tmp_path, b"")


def held_for(attempts, monkeypatch):
    """Windows' refusal to replace a file that another program has open."""
    error, replace, left = PermissionError(errno.EACCES, ""), Path.replace, iter(range(attempts))
    error.winerror = 5
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(
        Path,
        "replace",
        lambda *both: (replace if next(left, None) is None else failing_with(error))(*both),
    )


def test_waits_for_a_virus_scanner(old, monkeypatch):
    held_for(3, monkeypatch)
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"


def test_names_a_file_that_stays_open_elsewhere(old, monkeypatch):
    held_for(100, monkeypatch)
    with pytest.raises(InputError, match="another program has it open"):
        write_atomically(old, b"new")
    assert (old.read_bytes(), list(old.parent.iterdir())) == (b"old", [old])


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses")
def test_a_file_that_is_really_open_is_replaced_once_it_is_closed(old, monkeypatch):
    with old.open("rb") as viewer:
        monkeypatch.setattr("time.sleep", lambda _: viewer.close())
        write_atomically(old, b"new")
        assert viewer.closed
    assert old.read_bytes() == b"new"
