"""The folder where play-tests are kept, and the cap on its size."""

import contextlib
import os
import re
import time
from pathlib import Path

from rectphys.replay._container import SUFFIX, NotBegunError, RecordingError
from rectphys.replay._recording import is_no_play, read_heading

#: Below a project's root. Godot's own ignore file keeps `.godot` out of version control.
PROJECT_FOLDER = Path(".godot", "rectphys", "recordings")
DEFAULT_CAP_MB = 200

# Only files with a name of ours are ever deleted, so renaming a recording keeps it.
_OWN_NAME = re.compile(rf"\d{{8}}-\d{{6}}-\d+-\w*{re.escape(SUFFIX)}")


def newest_recording(folder: str | os.PathLike[str], scene: str | None = None) -> Path | None:
    """The latest recording of play, of the `res://` scene if one is given.

    `folder` is a Godot project, or a folder of recordings.
    """
    folder = Path(folder)
    if (folder / PROJECT_FOLDER).is_dir():
        folder /= PROJECT_FOLDER
    for path, _ in reversed(_by_age(folder)):
        try:
            if scene in (read_heading(path).scene, None) and not is_no_play(path):
                return path
        except RecordingError as error:
            # An older play must not pass for a damaged one.
            if scene is None and not isinstance(error, NotBegunError):
                return path
    return None


def cap_bytes() -> int:
    """The most that play-tests may take on disk. Zero turns recording off."""
    text = os.environ.get("RECTPHYS_RECORDINGS_MB", "").strip() or str(DEFAULT_CAP_MB)
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text):
        raise ValueError(f"RECTPHYS_RECORDINGS_MB must be a number of megabytes, got {text!r}")
    return int(float(text) * 1024 * 1024)


def new_path(folder: Path, scene: str) -> Path:
    """Make an empty file that no other recorder has."""
    folder.mkdir(parents=True, exist_ok=True)
    stem = re.sub(r"\W", "_", Path(scene).stem)[:40]
    number = 1
    while True:
        path = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{number}-{stem}{SUFFIX}"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            number += 1
        else:
            return path


def make_room(folder: Path, room: int, keep: set[Path]) -> bool:
    """Delete the oldest recordings until they take no more than `room`. False if they cannot."""
    files = [(path, size) for path, size in _by_age(folder) if _OWN_NAME.fullmatch(path.name)]
    used = sum(size for _, size in files)
    if sum(size for path, size in files if path in keep) > room:
        return False
    for path, size in files:
        if used > room and path not in keep:
            with contextlib.suppress(OSError):
                path.unlink()
                used -= size
    return used <= room


def _by_age(folder: Path) -> list[tuple[Path, int]]:
    found = []
    for path in folder.glob(f"*{SUFFIX}"):
        with contextlib.suppress(OSError):
            status = path.stat()
            found.append((status.st_mtime_ns, path, status.st_size))
    return [(path, size) for _, path, size in sorted(found)]
