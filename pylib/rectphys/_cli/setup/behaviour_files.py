"""Which of a project's Python files an export must carry, and what they import."""

import ast
import importlib.util
import os
import re
from collections.abc import Iterator
from pathlib import Path

from rectphys._cli.setup import SetupError

_TEXT_RESOURCES = (".tscn", ".tres", ".gd", ".cs")
_NAMED = re.compile(r"""(["'])res://((?:(?!\1)[^\n])+\.py)\1""")


def find(project: Path, extra: list[str]) -> list[Path]:
    """Each `res://….py` that a scene or script names and that exists, and those `extra` matches."""
    found = set()
    for file in _text_resources(project):
        for match in _NAMED.finditer(file.read_text("utf-8", "replace")):
            found.add(project / match[2].replace("\\'", "'"))
    for pattern in (text.strip().removeprefix("res://") for text in extra if text.strip()):
        matches = [] if Path(pattern).is_absolute() else list(project.glob(pattern))
        if not matches:
            raise SetupError(f"No file in {project} matches {pattern!r}. Correct or remove it.")
        found.update(matches)
    paths = {Path(os.path.normpath(path)) for path in found if path.is_file()}
    if outside := [path for path in paths if not path.is_relative_to(project)]:
        raise SetupError(f"{outside[0]} is outside the project. Move it in, to export it.")
    return sorted(paths)


def imports_of(files: list[Path]) -> list[str]:
    """The installed modules that these files import, which the packed engine must hold."""
    names: set[str] = set()
    for file in (file for file in files if file.suffix == ".py"):
        try:
            tree = ast.parse(file.read_bytes(), str(file))
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            raise SetupError(f"{file}:{line}: {error.args[0]}. Mend it, then export.") from None
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
                names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return sorted(name for name in names if not name.startswith("rectphys") and _exists(name))


def _exists(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except (ImportError, ValueError):
        return False


def _text_resources(project: Path) -> Iterator[Path]:
    """As Godot sees the project: no hidden folders, and none that holds a `.gdignore`."""
    for folder, subfolders, names in os.walk(project):
        if ".gdignore" in names or Path(folder) == project / "addons" / "rectphys":
            subfolders.clear()
            continue
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        yield from (Path(folder, name) for name in names if name.endswith(_TEXT_RESOURCES))
