"""Which recordings a path that a user gives stands for, and keeping one of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rectphys._files import write_atomically
from rectphys._godot_files.project import find_root
from rectphys.replay._container import SUFFIX
from rectphys.replay._folder import newest_recording
from rectphys.replay._recording import is_no_play
from rectphys.replay._tester_recordings import Source, TesterRecordings, files_in


def is_recorded(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (SUFFIX, ".zip")


def holds_many(path: Path) -> bool:
    """Whether it is a folder or a zip of recordings, and no project."""
    is_project = (path / "project.godot").exists() or (path / ".godot").exists()
    return (
        (path.is_dir() or path.suffix.lower() == ".zip") and not is_project and bool(files_in(path))
    )


@contextmanager
def one_recording(path: Path) -> Iterator[Path]:
    """The file itself, the newest of a zip or a folder, or a project's last play-test."""
    if holds_many(path):
        with TesterRecordings(path) as recordings:
            plays = (each for each in newest_first(recordings.sources) if not is_no_play(each.path))
            if (newest := next(plays, None)) is None:
                raise nothing_opens(path, recordings.problems)
            yield newest.path
    elif path.is_dir():
        last = newest_recording(path) or newest_recording(find_root(path) or path)
        if last is None:
            raise ValueError(f"{path.absolute()} has no recording; play from Godot's editor first")
        yield last
    else:
        yield path


def newest_first(sources: list[Source]) -> list[Source]:
    return sorted(sources, key=lambda each: (each.time, each.path.stat().st_mtime_ns))[::-1]


def nothing_opens(path: Path, problems: list[str]) -> ValueError:
    return ValueError("\n".join([f"{path} has no recording of play that opens", *problems]))


def keep_copy(recording: Path, path: Path) -> None:
    """It never replaces a file."""
    if path.exists():
        raise FileExistsError(f"{path} exists already; give the copy another name")
    write_atomically(path, recording.read_bytes())
