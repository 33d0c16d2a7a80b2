"""Which of a project's Python files an export must carry, and what they import."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rectphys._packaging.setup import SetupError

_TEXT_RESOURCES = (".tscn", ".tres", ".gd", ".cs")
_NAMED = re.compile(r"""(["'])res://((?:(?!\1)[^\n])+\.py)\1""")
_ASKS_WHERE = re.compile(r"\b(TYPE_CHECKING|__name__|platform|os\.name|version_info)\b")
_CATCHES = re.compile(r"\b(ImportError|ModuleNotFoundError|Exception|BaseException)\b")


class Import(NamedTuple):
    #: With `from a import b`, both `a` and `a.b`.
    module: str
    file: Path
    line: int
    #: Whether the file expects that it may fail, or first asks which system it is on.
    is_optional: bool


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


def imports_of(files: list[Path]) -> list[Import]:
    """Every import in these files, found without running them."""
    found: list[Import] = []
    for file in (file for file in files if file.suffix == ".py"):
        try:
            found += _imports(ast.parse(file.read_bytes(), str(file)), file, False)
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            raise SetupError(f"{file}:{line}: {error.args[0]}. Mend it, then export.") from None
    return found


def _imports(node: ast.AST, file: Path, is_optional: bool) -> Iterator[Import]:
    modules = []
    match node:
        case ast.Import(names):
            modules = [alias.name for alias in names]
        case ast.ImportFrom(str(module), names, 0):
            modules = [module, *(f"{module}.{alias.name}" for alias in names)]
        case ast.Call(
            ast.Name("import_module" | "__import__") | ast.Attribute(_, "import_module"),
            [ast.Constant(str(module)), *_],
        ) if re.fullmatch(r"\w[\w.]*", module):
            modules = [module]
        case ast.Attribute(ast.Name("threading"), "Thread" | "Timer" as name):
            modules = [f"threading.{name}"]
        case ast.If(test) if _ASKS_WHERE.search(ast.unparse(test)):
            is_optional = True
    yield from (Import(name, file, getattr(node, "lineno", 1), is_optional) for name in modules)
    guarded = []
    if isinstance(node, ast.Try):
        caught = [ast.unparse(each.type) if each.type else "Exception" for each in node.handlers]
        guarded = node.body if any(map(_CATCHES.search, caught)) else []
    elif isinstance(node, ast.With) and _CATCHES.search(ast.unparse(node.items[0])):
        guarded = node.body
    for child in ast.iter_child_nodes(node):
        yield from _imports(child, file, is_optional or child in guarded)


def _text_resources(project: Path) -> Iterator[Path]:
    """As Godot sees the project: no hidden folders, and none that holds a `.gdignore`."""
    for folder, subfolders, names in os.walk(project):
        if ".gdignore" in names or Path(folder) == project / "addons" / "rectphys":
            subfolders.clear()
            continue
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        yield from (Path(folder, name) for name in names if name.endswith(_TEXT_RESOURCES))
