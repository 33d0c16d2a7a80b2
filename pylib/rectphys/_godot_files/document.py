"""The sections of a .tscn or .tres file, and the settings of project.godot."""

import re
from dataclasses import dataclass, field
from typing import Any

from rectphys._godot_files.source import Place, Source
from rectphys._godot_files.values import SPACE, STRING, ValueReader, unquote

TAG = re.compile(rf"\[{SPACE}(\w++)")
FIELD = re.compile(rf"{SPACE}(\w++){SPACE}=")
KEY = re.compile(rf'{SPACE}({STRING}|(?!#|//)(?!<{7}|>{7})[^\x00- ="\[;]++){SPACE}=', re.DOTALL)
#: An input action may begin with any sign.
_SETTING = re.compile(KEY.pattern.replace("(?!#|//)", ""), re.DOTALL)
_CATEGORY = re.compile(r"\[((?:\\\]|[^\]\n])*+)\]")
_KINDS = {"ext_resource", "sub_resource", "node", "resource", "connection", "editable"}
_NEWEST_FORMAT = 4
_TYPES = {"tscn": "PackedScene", "scn": "PackedScene", "gd": "Script"}


@dataclass(slots=True, eq=False, repr=False)
class Section:
    """A `[kind field=value]` heading and the properties under it.

    A reference to a resource is the Section that declares that resource.
    """

    kind: str
    place: Place
    fields: dict[str, Any] = field(default_factory=dict)
    properties: dict[str, Any] = field(default_factory=dict)
    offsets: dict[str, int] = field(default_factory=dict)
    #: The position, rotation, scale and skew that it leaves, if it sets any in another form.
    placed: dict[str, Any] | None = None

    def __repr__(self) -> str:
        return f"a resource of type {self.fields.get('type')}"

    def place_of(self, name: str) -> Place:
        return Place(self.place.source, self.offsets.get(name, self.place.offset))

    def text(self, name: str, default: str | None = None) -> str:
        """A field of the heading that has to be text."""
        value = self.fields.get(name, default)
        if not isinstance(value, str):
            raise self.place.error(f'this [{self.kind}] needs {name}="..."')
        return value


@dataclass
class Document:
    heading: Section
    nodes: list[Section] = field(default_factory=list)
    resources: list[Section] = field(default_factory=list)
    connections: list[Section] = field(default_factory=list)
    #: The main resource of a .tres file.
    resource: Section | None = None
    #: Signs that the file was cut at a point where it still parses.
    doubts: list[tuple[Place, str]] = field(default_factory=list)


def parse_document(source: Source) -> Document:
    return _DocumentReader(source).read()


def parse_settings(source: Source) -> Section:
    """Read project.godot. Each property has its full name, such as `physics/common/...`."""
    reader = ValueReader(source)
    settings = Section("settings", Place(source, 0))
    prefix = ""
    while True:
        _read_properties(reader, settings, prefix)
        if not reader.peek():
            return settings
        category = _CATEGORY.match(source.text, reader.offset)
        if category is None:
            raise source.syntax_error(reader.offset, "[section] or name=value")
        prefix, reader.offset = f"{category[1].strip()}/", category.end()


def _read_properties(reader: ValueReader, section: Section, prefix: str = "") -> None:
    while match := (_SETTING if prefix else KEY).match(reader.text, reader.offset):
        name = prefix + (unquote(match[1]) if match[1][0] == '"' else match[1])
        reader.offset = match.end()
        section.properties[name] = reader.value()
        section.offsets[name] = match.start(1)


class _DocumentReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._reader = ValueReader(source, self._resolve)
        self._resources: dict[tuple[str, str], Section] = {}
        self._used: set[Section] = set()

    def read(self) -> Document:
        document = Document(self._first_heading())
        while self._reader.peek():
            section = self._heading()
            if section.kind not in _KINDS:
                raise section.place.error(f"[{section.kind}] is no section of a Godot 4 file")
            _read_properties(self._reader, section)
            self._file(section, document)
        is_scene = document.heading.kind == "gd_scene"
        if not (document.nodes if is_scene else document.resource):
            missing = "any [node]" if is_scene else "its [resource]"
            raise self._source.cut_error(len(self._source.text.rstrip()), missing)
        document.doubts = self._doubts()
        return document

    def _first_heading(self) -> Section:
        if not self._reader.peek():
            raise self._source.error(0, "the file is empty; restore a whole copy")
        tag = TAG.match(self._source.text, self._reader.offset)
        if tag is None or tag[1] not in ("gd_scene", "gd_resource"):
            raise self._source.syntax_error(self._reader.offset, "a Godot file's [gd_scene ...]")
        heading = self._heading()
        version = heading.fields.get("format", 3)
        if version in (1, 2):
            raise heading.place.error("this file is from Godot 3; open and save it in Godot 4")
        if version not in (3, _NEWEST_FORMAT):
            raise heading.place.error(
                f"format={version!r} is unknown, as this reads 3 and 4; upgrade rectphys"
            )
        return heading

    def _heading(self) -> Section:
        reader = self._reader
        tag = TAG.match(reader.text, reader.offset)
        if tag is None:
            raise self._source.syntax_error(reader.offset, "[section] or name = value")
        section = Section(tag[1], Place(self._source, reader.offset))
        reader.offset = tag.end()
        while match := FIELD.match(reader.text, reader.offset):
            reader.offset = match.end()
            section.fields[match[1]] = reader.value()
        reader.expect("]")
        return section

    def _file(self, section: Section, document: Document) -> None:
        if section.kind == "node":
            document.nodes.append(section)
        elif section.kind == "connection":
            document.connections.append(section)
        elif section.kind == "resource":
            section.fields["type"] = document.heading.text("type")
            document.resource = section
        elif section.kind in ("ext_resource", "sub_resource"):
            if "id" not in section.fields:
                raise section.place.error(f'this [{section.kind}] needs id="..."')
            kind = "ExtResource" if section.kind == "ext_resource" else "SubResource"
            self._resources[kind, str(section.fields["id"])] = section
            document.resources.append(section)

    def _resolve(self, kind: str, arguments: list[str], offset: int) -> Section:
        identifier = ", ".join(arguments)
        if kind == "Resource" and (kind, identifier) not in self._resources:
            self._resources[kind, identifier] = self._undeclared(arguments, offset)
        section = self._resources.get((kind, identifier))
        if section is None:
            raise self._source.error(offset, f'{kind}("{identifier}") is not declared above')
        self._used.add(section)
        return section

    def _undeclared(self, arguments: list[str], offset: int) -> Section:
        """`Resource("res://a.tres")` means what an [ext_resource] would. It may have a uid too."""
        path = next((each for each in arguments if not each.startswith("uid://")), arguments[0])
        uid = next((each for each in arguments if each != path), "")
        kind = _TYPES.get(path.rpartition(".")[2], "Resource")
        fields = {"type": kind, "path": path, "uid": uid, "id": path}
        return Section("ext_resource", Place(self._source, offset), fields)

    def _doubts(self) -> list[tuple[Place, str]]:
        """Godot saves no resource that nothing uses, and ends the last line."""
        doubts = [
            (section.place, "nothing uses this resource, so the file may be cut short")
            for section in self._resources.values()
            if section not in self._used
        ][:1]
        text = self._source.text
        if text[-1] in "0123456789." and ";" not in text[text.rfind("\n") + 1 :]:
            place = Place(self._source, len(text) - 1)
            doubts.append((place, "the file ends inside a number, so it may be cut short"))
        return doubts
