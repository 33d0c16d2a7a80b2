"""Writes a conversion so that it can be taken back, even if it is cut short.

Each has a numbered folder with a copy of every file as it was, and a manifest. The copies are on
the disk before the manifest, and the manifest before the first change to the project.
"""

import hashlib
import json
import os
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from rectphys._files import remove_drafts, write_atomically

FOLDER = ".rectphys-backups"
_MANIFEST, _VERSION = "manifest.json", 1
#: The states of a backup. In the first, the project may be partly converted.
_WRITING, _WRITTEN, _UNDONE = "writing", "written", "undone"


class Undone(NamedTuple):
    files: list[str]
    #: Copies of the files that had been edited since the conversion.
    edited: list[Path]


def write(root: Path, files: dict[Path, bytes], report: str) -> Path:
    """Returns the backup's folder. A failure leaves the project as it was."""
    for path in files:
        if path.exists() and not os.access(path, os.W_OK):
            raise ValueError(f"{path} is read-only, so nothing was changed")
    folder = root / FOLDER / f"{max(map(int, _numbers(root)), default=0) + 1:03}"
    folder.mkdir(parents=True)
    listed = {}
    for path, content in files.items():
        name = path.relative_to(root).as_posix()
        listed[name] = {"existed": path.exists(), "converted": _digest(content)}
        if path.exists():
            write_atomically(folder / "files" / name, path.read_bytes())
    write_atomically(folder / "report.txt", report.encode())
    _mark(folder, listed, _WRITING)
    try:
        for path, content in files.items():
            write_atomically(path, content)
    except OSError:
        _put_back(root, folder)
        raise
    _mark(folder, listed, _WRITTEN)
    return folder


def accept(root: Path, folder: Path) -> None:
    """Count the files as they are now as converted, once Godot has saved them in its own way."""
    listed = _manifest(folder)["files"]
    for name, entry in listed.items():
        entry["converted"] = _digest((root / name).read_bytes())
    _mark(folder, listed, _WRITTEN)


def is_cut_short(root: Path) -> bool:
    """Whether the last conversion, or its undoing, did not finish."""
    folder = _latest(root)
    return folder is not None and _manifest(folder)["state"] == _WRITING


def undo(root: Path) -> Undone:
    """Put back the files of the last conversion that is still in force."""
    folder = _latest(root)
    if folder is None:
        raise ValueError(f"there is no conversion to undo in {root / FOLDER}")
    return _put_back(root, folder)


def _put_back(root: Path, folder: Path) -> Undone:
    listed, edited = _manifest(folder)["files"], []
    old = {n: (folder / "files" / n).read_bytes() for n, each in listed.items() if each["existed"]}
    _mark(folder, listed, _WRITING)
    for name, each in listed.items():
        path = root / name
        now = path.read_bytes() if path.exists() else None
        if now is not None and now != old.get(name) and _digest(now) != each["converted"]:
            edited.append(folder / "edited" / name)
            write_atomically(edited[-1], now)
        if name not in old:
            path.unlink(missing_ok=True)
        elif now != old[name]:
            write_atomically(path, old[name])
        remove_drafts(path)
    _mark(folder, listed, _UNDONE)
    return Undone([f"res://{name}" for name in listed], edited)


def _numbers(root: Path) -> list[str]:
    return sorted((p.name for p in (root / FOLDER).glob("*") if p.name.isdecimal()), key=int)


def _latest(root: Path) -> Path | None:
    folders = (root / FOLDER / name for name in reversed(_numbers(root)))
    begun = (folder for folder in folders if (folder / _MANIFEST).exists())
    return next((folder for folder in begun if _manifest(folder)["state"] != _UNDONE), None)


def _manifest(folder: Path) -> dict[str, Any]:
    path = folder / _MANIFEST
    try:
        match manifest := json.loads(path.read_bytes()):
            case {"version": int(version)} if version > _VERSION:
                raise LookupError(f"{path} is from a later rectphys; upgrade to use it")
            case {"state": str(), "files": dict(files)} if all(map(_is_sound, files.items())):
                return dict(manifest)
    except LookupError as error:
        raise ValueError(error) from None
    except ValueError:
        pass
    raise ValueError(f"{path} is damaged. The old files are in {folder / 'files'}; move them back")


def _is_sound(item: tuple[str, Any]) -> bool:
    name, entry = PurePosixPath(item[0].replace("\\", "/")), item[1]
    is_inside = not name.is_absolute() and ".." not in name.parts and ":" not in name.parts[0][:2]
    return is_inside and isinstance(entry, dict) and {"existed", "converted"} <= entry.keys()


def _mark(folder: Path, files: dict[str, Any], state: str) -> None:
    manifest = {"version": _VERSION, "state": state, "files": files}
    write_atomically(folder / _MANIFEST, json.dumps(manifest, indent=1).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
