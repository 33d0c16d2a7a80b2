"""A Godot project's folder: its settings, and the files that resources point to."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from rectphys._godot_files.document import Document, Section, parse_document, parse_settings
from rectphys._godot_files.source import LevelError, Place, Source, is_file, read_source

_UID = re.compile(rb'(?:\buid\s*=\s*"|^\W*)(uid://\w+)')


def find_root(path: Path) -> Path | None:
    """The nearest folder at or above `path` that holds a project.godot."""
    path = Path(os.path.abspath(path))
    return next((up for up in (path, *path.parents) if is_file(up / "project.godot")), None)


def on_disk(path: Path, project: Path | None = None) -> Path:
    """A path as it is, unless it began with res://, which is `project` or the one we are in."""
    if path.parts[:1] != ("res:",):
        return path
    root = project or find_root(Path.cwd())
    if root is None:
        reason = "res:// needs a project; run this inside one, or name it with --project"
        raise LevelError(path, None, reason)
    return root.joinpath(*path.parts[1:])


def walk(folder: Path, *suffixes: str) -> Iterator[Path]:
    """Files in a fixed order, leaving out the folders that Godot does not look into."""
    for parent, folders, names in os.walk(folder):
        if ".gdignore" in names and Path(parent) != folder:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if name.endswith(suffixes))


class Project:
    """Reads each file once."""

    def __init__(self, root: Path, vet: Callable[[Source], None]) -> None:
        """`vet` may refuse a scene's or a resource's text before it is parsed."""
        self._vet = vet
        self.root = root
        self.documents: dict[Path, Document] = {}
        self._targets: dict[Section, Path] = {}

    @cached_property
    def settings(self) -> list[Section]:
        """project.godot, then the override.cfg that takes precedence over it."""
        paths = (self.root / name for name in ("project.godot", "override.cfg"))
        return [parse_settings(read_source(path)) for path in paths if is_file(path)]

    def document(self, path: Path) -> Document:
        if path not in self.documents:
            source = read_source(path)
            self._vet(source)
            self.documents[path] = parse_document(source)
        return self.documents[path]

    def label(self, path: Path) -> str:
        """A file's path as scenes write it."""
        inside = self.root in path.parents
        return f"res://{path.relative_to(self.root).as_posix()}" if inside else path.as_posix()

    def locate(self, text: str, place: Place) -> Path:
        """The file that a res://, uid:// or relative path means. It may not exist."""
        if text.startswith("uid://"):
            if text not in self._uids:
                raise place.error(f"no file in {self.root} has {text}; restore that file")
            return self._uids[text]
        base = self.root if text.startswith("res://") else place.file.parent
        return Path(os.path.abspath(base / text.removeprefix("res://").lstrip("/")))

    def target(self, reference: Section) -> Path:
        """The file of an [ext_resource]. As in Godot, its uid wins over its path."""
        if reference not in self._targets:
            path = self.locate(reference.text("path"), reference.place)
            uid = reference.text("uid", "")
            if uid and _uid_of(path) != uid:
                path = self._uids.get(uid, path)
            self._targets[reference] = path
        return self._targets[reference]

    def follow(self, reference: Section) -> Document:
        """Parse the file of an [ext_resource]."""
        path = self.target(reference)
        if path not in self.documents and not is_file(path):
            raise self.missing(reference)
        return self.document(path)

    def missing(self, reference: Section) -> LevelError:
        return reference.place.error(
            f"{reference.text('path')} is missing from {self.root}; restore it or correct the path"
        )

    def resource(self, value: object, place: Place) -> Section:
        """The section that holds a resource's properties, in whichever file that is."""
        if not isinstance(value, Section):
            raise place.error(f"expected a resource, got {value!r:.60}")
        if value.kind != "ext_resource":
            return value
        resource = self.follow(value).resource
        if resource is None:
            raise value.place.error(f"{value.text('path')} is a scene, not a resource")
        return resource

    @cached_property
    def _uids(self) -> dict[str, Path]:
        files = walk(self.root, ".tscn", ".tres", ".gd")
        return {uid: path for path in files if (uid := _uid_of(path))}


def _uid_of(path: Path) -> str | None:
    holder = path if path.suffix in (".tscn", ".tres") else Path(f"{path}.uid")
    if not is_file(holder):
        return None
    try:
        with holder.open("rb") as file:
            heading = re.sub(rb";.*", b"", file.read(8192)).partition(b"]")[0]
    except OSError:
        return None
    match = _UID.search(heading)
    return match[1].decode() if match else None


def find_scenes(paths: list[Path]) -> list[Path]:
    """The files that are named, and the scenes in the folders that are, each once."""
    scenes: list[Path] = []
    for path in paths:
        found = list(walk(path, ".tscn", ".scn")) if path.is_dir() else [path]
        if not found:
            raise ValueError(f"{path} has no .tscn file")
        scenes += found
    return list(dict.fromkeys(scenes))
