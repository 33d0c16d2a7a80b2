"""The per-user record of which Python runs the engine, and the order in which Godot looks."""

import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any, NamedTuple

from rectphys._files import write_atomically
from rectphys._native import targets
from rectphys._packaging.setup import SetupError, source

#: The origin of a runtime that came in the addon's zip. Its `python` is then that archive.
FROM_ADDON = "the addon"
_RECORD_VERSION = 1


class Choice(NamedTuple):
    python: str
    origin: str


def record_path() -> Path:
    """Under the folder that Godot's `OS.get_config_dir()` names."""
    if sys.platform == "win32":
        folder = Path(os.environ["APPDATA"])
    elif sys.platform == "darwin":
        folder = Path.home() / "Library/Application Support"
    else:
        named = Path(os.environ.get("XDG_CONFIG_HOME", ""))
        folder = named if named.is_absolute() else Path.home() / ".config"
    return folder / "rectphys/interpreter.json"


def record(project: Path) -> None:
    """Make this interpreter the project's own, and the default for projects that have none."""
    # Not resolved: a virtual environment's interpreter is a link out of the environment.
    python = Path(sys.executable).absolute().as_posix()
    projects = _read_record(record_path())["projects"] | {project.as_posix(): python}
    content = {"version": _RECORD_VERSION, "python": python, "projects": projects}
    text = json.dumps(content, indent=1, ensure_ascii=False) + "\n"
    write_atomically(record_path(), text.encode("utf-8", "backslashreplace"))


def choose(project: Path) -> Choice | None:
    """The interpreter that the addon would start for this project."""
    if named := os.environ.get("RECTPHYS_PYTHON"):
        return Choice(named, "RECTPHYS_PYTHON")
    records = {str(path): _read_record(path) for path in _record_paths()}
    own = project / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    commands = ("python", "python3") if os.name == "nt" else ("python3", "python")
    candidates = [
        *((each["projects"].get(project.as_posix()), path) for path, each in records.items()),
        *((each.get("python"), path) for path, each in records.items()),
        (str(own), "the project's .venv"),
        (str(project / source.ADDON / source.runtime_archive(targets.host())), FROM_ADDON),
        *((shutil.which(name), "PATH") for name in commands),
    ]
    for python, origin in candidates:
        if isinstance(python, str) and os.path.isfile(python):
            return Choice(python, origin)
    return None


def _record_paths() -> list[Path]:
    """Newest first, with those that Set up in a Flatpak or a Microsoft Store Python has written."""
    name = "rectphys/interpreter.json"
    paths = [record_path(), *Path.home().glob(f".var/app/org.godotengine.*/config/{name}")]
    if local := os.environ.get("LOCALAPPDATA"):
        paths += Path(local).glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Roaming/{name}")
    return sorted(filter(os.path.isfile, paths), key=os.path.getmtime, reverse=True)


def _read_record(path: Path) -> dict[str, Any]:
    try:
        content = dict(json.loads(path.read_bytes()))
        content["projects"] = dict(content.get("projects", {}))
    except (FileNotFoundError, ValueError, TypeError):
        return {"projects": {}}
    version = content.get("version")
    if isinstance(version, int) and version > _RECORD_VERSION:
        raise SetupError(f"{path} is from a newer rectphys. Upgrade, or delete that file.")
    return content
