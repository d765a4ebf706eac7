"""Nothing of the user's is lost or half written."""

import errno
import os
import stat
import subprocess
import sys

import pytest

from tests.systems import posix_only
from zaozi import atomic
from zaozi.errors import ZaoziError


def fill(folder):
    (folder / "glyphs").mkdir(parents=True)
    (folder / "glyphs" / "a.glif").write_text("new")


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)


def test_a_file_is_replaced_and_has_the_usual_permissions(tmp_path):
    usual, target = tmp_path / "usual", tmp_path / "字体.ttf"
    usual.touch()
    atomic.write_file(target, b"old")
    atomic.write_file(target, b"new")
    assert target.read_bytes() == b"new"
    assert stat.S_IMODE(target.stat().st_mode) == stat.S_IMODE(usual.stat().st_mode)
    assert set(tmp_path.iterdir()) == {usual, target}


@posix_only
def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to("real")
    atomic.write_file(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"


def test_a_folder_is_replaced_as_a_whole(tmp_path):
    target = tmp_path / "a.ufo"
    target.mkdir()
    (target / "stale").touch()
    atomic.write_folder(target, fill)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.glif", "a.ufo", "glyphs"]


def test_a_full_disk_leaves_the_old_file(tmp_path, full_disk):
    target = tmp_path / "a.ttf"
    target.write_bytes(b"old")
    with pytest.raises(ZaoziError, match=r"a\.ttf: No space left on device\.$"):
        atomic.write_file(target, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_full_disk_leaves_the_old_folder(tmp_path, full_disk):
    target = tmp_path / "a.ufo"
    target.mkdir()
    (target / "old").touch()
    with pytest.raises(ZaoziError, match="No space left"):
        atomic.write_folder(target, fill)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.ufo", "old"]


def test_a_killed_run_leaves_the_old_file(tmp_path):
    target = tmp_path / "a.ttf"
    target.write_bytes(b"old")
    dies_while_writing = (
        "import os, sys, pathlib; from zaozi import atomic;"
        "os.fsync = lambda _: os._exit(9);"
        "atomic.write_file(pathlib.Path(sys.argv[1]), b'new')"
    )
    assert subprocess.run([sys.executable, "-c", dies_while_writing, target]).returncode == 9
    assert target.read_bytes() == b"old"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ZaoziError, match="nowhere does not exist"):
        atomic.write_file(tmp_path / "nowhere" / "a.ttf", b"new")


def test_a_read_only_folder_is_refused(tmp_path, monkeypatch):
    # The superuser may write anywhere, so permissions cannot stage this.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(ZaoziError, match="read-only"):
        atomic.check_writable(tmp_path / "a.ttf")
