"""Which recordings a path that a user gives stands for, and keeping one of them."""

from pathlib import Path

from rectphys._godot_files.project import find_root
from rectphys.replay._container import SUFFIX
from rectphys.replay._folder import newest_recording
from rectphys.replay._tester_recordings import files_in


def find_recording(path: Path) -> Path:
    """The file itself, or the last play-test of a folder or of the project that it is in."""
    if not path.is_dir():
        return path
    newest = newest_recording(path) or newest_recording(find_root(path) or path)
    if newest is None:
        raise ValueError(f"{path.absolute()} has no recording; play from Godot's editor first")
    return newest


def holds_many(path: Path) -> bool:
    """Whether it is a folder or a zip of recordings, and no project."""
    is_project = (path / "project.godot").exists() or (path / ".godot").exists()
    return path.suffix != SUFFIX and not is_project and bool(files_in(path))


def keep_copy(recording: Path, path: Path) -> None:
    """It never replaces a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as copy:
        copy.write(recording.read_bytes())
