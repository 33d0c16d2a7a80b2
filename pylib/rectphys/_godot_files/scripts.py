"""What a GDScript file declares: its base class and its defaults. None of it is run."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rectphys._godot_files.document import Section
from rectphys._godot_files.project import Project, walk
from rectphys._godot_files.source import MAX_DEPTH, LevelError, Place, Source, is_file, read_source
from rectphys._godot_files.values import ValueReader

_NOISE = re.compile(
    r'''""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|#[^\n]*+'''
    r"""|("(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)""",
    re.DOTALL,
)
_ARGUMENTS = r"""(?:\((?:"[^"\n]*+"|[^\n"@])*\))?"""
_START = rf"^(?:@\w++{_ARGUMENTS}[ \t]++)*"
_CLASS_NAME = re.compile(rf"{_START}(?:extends[ \t]++\S++[ \t]++)?class_name[ \t]++(\w++)", re.M)
_EXTENDS = re.compile(
    rf"""{_START}(?:class_name[ \t]++\w++[ \t]++)?extends[ \t]*+(?:["']([^"'\n]*+)["']|(\w++))""",
    re.MULTILINE,
)
_EXPORT = re.compile(
    rf"^@export(?!_(?:sub)?group|_category)\w*+{_ARGUMENTS}\s++var[ \t]++(\w++)"
    r"[ \t]*+(?::[ \t]*+([\w.]*+)(?:\[[^\]\n]*+\])?)?[ \t]*+(?:=([^\n]*+))?",
    re.MULTILINE,
)
_CODE = re.compile(r"\bfunc\b|^[ \t]++(?:set|get)\b", re.MULTILINE)
_INIT = re.compile(r"^func[ \t]++_init[ \t]*+\([^\n]*+\n((?:[ \t][^\n]*+\n?|\n)*+)", re.MULTILINE)
_PRESET = re.compile(r"^var _rect_\w++ := _rect_preset\((\{[^}\n]*+\})\)", re.MULTILINE)
_ASSIGNMENT = re.compile(r"(?:self\.)?(\w++)[ \t]*+=(.*)")
_EMPTY = {"int": 0, "float": 0.0, "bool": False, "String": "", "Vector2": (0.0, 0.0)}
_VECTORS = {"ZERO": (0, 0), "ONE": (1, 1), "LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1)}
_CONSTANTS = {
    f"Vector2.{name}": (float(x), float(y)) for name, (x, y) in {**_VECTORS, "DOWN": (0, 1)}.items()
}
_UNKNOWN = object()


@dataclass(frozen=True, eq=False)
class Script:
    #: Its path as scenes write it, for messages.
    label: str
    #: The known or built-in class that its line of inheritance ends in, or "" if that is unknown.
    base: str
    #: The `@export` defaults that are plain values.
    exports: Mapping[str, Any] = field(default_factory=dict)
    #: What `_init` sets, if it does nothing but assign plain values.
    initial: Mapping[str, Any] = field(default_factory=dict)
    has_code: bool = False
    #: Why `base` is unknown.
    fault: LevelError | None = None
    #: Its GDScript and that of its bases, without comments.
    code: str = ""


class Scripts:
    """Follows `extends` until it reaches one of the `known` classes, or a built-in one."""

    def __init__(
        self, project: Project, known: Mapping[str, str], constants: Mapping[str, Any]
    ) -> None:
        """`known` gives each class's name by how its path ends; `constants` gives their enums."""
        self._project = project
        self._known = known
        self._constants = {**_CONSTANTS, **constants}
        self._read: dict[Section | Path, Script] = {}

    def of(self, reference: Section) -> Script:
        if reference not in self._read:
            if reference.kind == "ext_resource":
                script = self._file(self._project.target(reference), reference.place, [])
            else:
                code = reference.properties.get("script/source", "")
                source = Source(reference.place.file, code if isinstance(code, str) else "")
                script = self._parse("a built-in script", source, reference.place, [])
            self._read[reference] = script
        return self._read[reference]

    def _file(self, path: Path, place: Place, above: list[Path]) -> Script:
        if path in above or len(above) >= MAX_DEPTH:
            raise place.error(f"{path.name} extends itself, or scripts nest past {MAX_DEPTH} deep")
        if path in self._read:
            return self._read[path]
        root, label = self._project.root, self._project.label(path)
        known = [name for end, name in self._known.items() if label.endswith(end)]
        if known:
            script = Script(label, known[0])
        elif not is_file(path):
            fault = place.error(f"{label} is missing from {root}; restore it or correct the path")
            script = Script(label, "", has_code=True, fault=fault)
        elif path.suffix != ".gd":
            script = Script(label, "Object", has_code=True)
        else:
            script = self._parse(label, read_source(path), None, [*above, path])
        self._read[path] = script
        return script

    def _parse(self, label: str, source: Source, place: Place | None, above: list[Path]) -> Script:
        code = _strip(source.text)
        name = _CLASS_NAME.search(code)
        if name and name[1] in self._known.values():
            return Script(label, name[1])
        base = Script(label, "RefCounted")
        if extends := _EXTENDS.search(code):
            place = place or Place(Source(source.path, code), extends.start())
            base = self._base(extends, place, above)
        init = _INIT.search(code)
        return replace(
            base,
            label=label,
            code=base.code + code,
            exports={**base.exports, **self._exports(code), **self._preset(code)},
            initial=self._initial(init[1], base.initial) if init else base.initial,
            has_code=base.has_code
            or ("addons/rectphys/" not in label and bool(_CODE.search(code))),
        )

    def _base(self, extends: re.Match[str], place: Place, above: list[Path]) -> Script:
        path, name = extends.groups()
        if path is not None:
            return self._file(self._project.locate(path, place), place, above)
        if name in self._known.values() or name in ("Node", "Node2D", "Resource"):
            return Script(name, name)
        if name in self._classes:
            return self._file(self._classes[name], place, above)
        fault = place.error(f"no script in {self._project.root} has class_name {name}")
        return Script(name, name, fault=fault)

    @cached_property
    def _classes(self) -> dict[str, Path]:
        classes = {}
        for path in walk(self._project.root, ".gd"):
            try:
                text = read_source(path).text
            except LevelError:
                continue  # Godot cannot register its class either, and this level may not need it
            if "class_name" in text and (name := _CLASS_NAME.search(_strip(text))):
                classes[name[1]] = path
        return classes

    def _exports(self, code: str) -> dict[str, Any]:
        exports = {}
        for name, kind, text in _EXPORT.findall(code):
            value = self._literal(text.rstrip(": \t")) if text else _EMPTY.get(kind)
            if value is not _UNKNOWN:
                exports[name] = float(value) if kind == "float" and type(value) is int else value
        return exports

    def _preset(self, code: str) -> dict[str, Any]:
        """The defaults that one of the addon's classes gives to the properties of its base."""
        found = _PRESET.search(code)
        values = self._literal(found[1]) if found else {}
        return values if isinstance(values, dict) else {}

    def _initial(self, body: str, inherited: Mapping[str, Any]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for line in filter(None, map(str.strip, body.split("\n"))):
            if line in ("super()", "super._init()"):
                values.update(inherited)
                continue
            assignment = _ASSIGNMENT.fullmatch(line)
            if assignment is None or (value := self._literal(assignment[2])) is _UNKNOWN:
                return {}
            values[assignment[1]] = value
        return values

    def _literal(self, text: str) -> Any:
        text = text.strip()
        constant = ".".join(text.split(".")[-2:])
        if constant in self._constants and re.fullmatch(r"[\w.]+", text):
            return self._constants[constant]
        if not re.match(r'[-0-9"&\[{]|true$|false$|null$|Vector2i?\(', text):
            return _UNKNOWN
        reader = ValueReader(Source(Path(), text))
        try:
            value = reader.value()
        except LevelError:
            return _UNKNOWN
        return _UNKNOWN if reader.offset < len(text) else value


def _strip(code: str) -> str:
    """Blank out comments and long strings, keeping every line in its place."""
    return _NOISE.sub(lambda match: match[1] or "\n" * match[0].count("\n"), code)
