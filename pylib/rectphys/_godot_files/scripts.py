"""What a GDScript file declares: its base class and its defaults. None of it is run."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rectphys._godot_files.document import Section
from rectphys._godot_files.gdscript import Code, Token
from rectphys._godot_files.project import Project, walk
from rectphys._godot_files.source import MAX_DEPTH, LevelError, Place, Source, is_file, read_source
from rectphys._godot_files.values import ValueReader

_HEADINGS = ("@export_group", "@export_subgroup", "@export_category")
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
    #: Its bases' GDScript and then its own, as far as that could be read.
    codes: tuple[Code, ...] = ()


class Scripts:
    """Follows `extends` until it reaches one of the `known` classes, or a built-in one."""

    def __init__(
        self, project: Project, known: Mapping[str, str], constants: Mapping[str, Any]
    ) -> None:
        """`known` gives each class's name by how its path ends; `constants` gives their enums."""
        self._project = project
        self._known = known
        self._constants = {**_CONSTANTS, **constants}
        self._classes: dict[str, Path | None] = {}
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
        code = Code(source.text)
        if code.class_name in self._known.values():
            return Script(label, code.class_name)
        base = Script(label, "RefCounted")
        extends = code.tokens[code.extends] if 0 <= code.extends < len(code.tokens) else None
        if extends is not None and extends.kind in ("name", "string"):
            base = self._base(extends, place or Place(source, extends.start), above)
        return replace(
            base,
            label=label,
            codes=(*base.codes, code),
            exports={**base.exports, **self._exports(code), **self._preset(code)},
            initial=self._initial(code, base.initial),
            has_code=base.has_code or ("addons/rectphys/" not in label and _has_code(code)),
        )

    def _base(self, extends: Token, place: Place, above: list[Path]) -> Script:
        if extends.kind == "string":
            return self._file(self._project.locate(extends.content, place), place, above)
        name = extends.text
        if name in self._known.values() or name in ("Node", "Node2D", "Resource"):
            return Script(name, name)
        if path := self.file_of_class(name):
            return self._file(path, place, above)
        fault = place.error(f"no script in {self._project.root} has class_name {name}")
        return Script(name, name, fault=fault)

    def file_of_class(self, name: str) -> Path | None:
        """Only the files that may declare it are parsed, since a project has many."""
        if name not in self._classes:
            hint = re.compile(rf"class_name[\s\\]++{re.escape(name)}\b")
            likely = (each for each in reversed(self._named_scripts) if hint.search(each.text))
            found = (each.path for each in likely if Code(each.text).class_name == name)
            self._classes[name] = next(found, None)
        return self._classes[name]

    @cached_property
    def _named_scripts(self) -> list[Source]:
        sources = []
        for path in walk(self._project.root, ".gd"):
            try:
                source = read_source(path)
            except LevelError:
                continue  # Godot cannot register its class either, and this level may not need it
            if "class_name" in source.text:
                sources.append(source)
        return sources

    def _exports(self, code: Code) -> dict[str, Any]:
        exports = {}
        for name, kind, text in _exported_variables(code):
            value = self._literal(text) if text else _EMPTY.get(kind)
            if value is not _UNKNOWN:
                exports[name] = float(value) if kind == "float" and type(value) is int else value
        return exports

    def _preset(self, code: Code) -> dict[str, Any]:
        """The defaults that one of the addon's classes gives to the properties of its base."""
        for name, at in code.members.items():
            if name.startswith("_rect_") and code.text_at(at + 2) == "_rect_preset":
                values = self._literal(code.source(at + 4, code.after_brackets(at + 4)))
                return values if isinstance(values, dict) else {}
        return {}

    def _initial(self, code: Code, inherited: Mapping[str, Any]) -> Mapping[str, Any]:
        if "_init" not in code.members:
            return inherited
        values: dict[str, Any] = {}
        for line in code.block(code.statement(code.members["_init"])):
            words = [code.text_at(index) for index in line]
            if "".join(words) in ("super()", "super._init()"):
                values.update(inherited)
                continue
            at = line.start + (2 if words[:2] == ["self", "."] else 0)
            if code.text_at(at + 1) != "=":
                return {}
            if (value := self._literal(code.source(at + 2, line.stop))) is _UNKNOWN:
                return {}
            values[code.text_at(at)] = value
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


def _has_code(code: Code) -> bool:
    """Whether it has a function, or a property with a setter or a getter."""
    return any(
        token.text == "func" or (token.text in ("set", "get") and code.text_at(index - 1) == "\n")
        for index, token in enumerate(code.tokens)
    )


def _exported_variables(code: Code) -> Iterator[tuple[str, str, str]]:
    """The name, the type and the value of each, as written. The last two may be empty."""
    is_exported = False
    for line in code.outer_statements():
        at = line.start
        while (word := code.text_at(at)).startswith("@"):
            is_exported |= word.startswith("@export") and word not in _HEADINGS
            at = code.after_brackets(at + 1)
        if at == line.stop:
            continue  # these annotations are those of the next line
        if is_exported and word == "var":
            rest = range(at + 2, line.stop)
            equals = next((each for each in rest if code.text_at(each) in ("=", ":=")), line.stop)
            kind = code.text_at(at + 3) if code.text_at(at + 2) == ":" else ""
            yield code.text_at(at + 1), kind, code.source(equals + 1, line.stop).rstrip(": \t")
        is_exported = False
