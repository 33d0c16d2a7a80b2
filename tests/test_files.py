"""The one way that files are replaced."""

import os
import stat
from pathlib import Path

import pytest

from rectphys._files import remove_drafts, write_atomically


@pytest.fixture
def old(tmp_path):
    (tmp_path / "level [1].tscn").write_bytes(b"old")
    return tmp_path / "level [1].tscn"


def test_the_content_is_on_the_disk_before_it_takes_the_name(old, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda f: seen.append((os.fstat(f).st_size, old.read_bytes())))
    write_atomically(old, b"newer")
    assert seen == [(5, b"old")] and old.read_bytes() == b"newer"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("step", [(os, "fsync"), (Path, "replace")])
@pytest.mark.parametrize("error", [OSError, KeyboardInterrupt])
def test_a_failure_keeps_the_old_file_and_leaves_no_other(old, monkeypatch, step, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(*step, fail)
    with pytest.raises(error):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_link_and_the_permissions_stay(old):
    old.chmod(0o750)
    (link := old.with_name("link")).symlink_to(old)
    write_atomically(link, b"new")
    assert link.is_symlink() and old.read_bytes() == b"new"
    assert stat.S_IMODE(old.stat().st_mode) == 0o750


def test_what_a_killed_writer_left_can_be_removed(old, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *_: None)
        killed.setattr(Path, "unlink", lambda *_, **__: None)
        write_atomically(old, b"new")
    assert len(list(old.parent.iterdir())) == 2
    remove_drafts(old)
    assert list(old.parent.iterdir()) == [old]
