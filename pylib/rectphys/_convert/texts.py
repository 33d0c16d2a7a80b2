"""Edits to a file's text, made all at once, and the ways to say them for a scene."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from rectphys._godot_files.document import FIELD, KEY, TAG, Document, Section
from rectphys._godot_files.source import Source
from rectphys._godot_files.values import ValueReader

_BOM = b"\xef\xbb\xbf"


class Patch:
    """Replacements by offset. One inside an earlier or wider one is dropped."""

    def __init__(self) -> None:
        self._edits: list[tuple[int, int, str]] = []

    def __bool__(self) -> bool:
        return bool(self._edits)

    def replace(self, start: int, end: int, text: str) -> None:
        self._edits.append((start, end, text))

    def insert(self, offset: int, text: str) -> None:
        self.replace(offset, offset, text)

    def part(self, text: str, start: int, end: int) -> str:
        """What the replacements make of a stretch of the text."""
        inner = Patch()
        for first, last, new in self._edits:
            if start <= first < last <= end:
                inner.replace(first - start, last - start, new)
        return inner.apply(text[start:end])

    def apply(self, text: str) -> str:
        parts, at = [], 0
        for start, end, new in sorted(self._edits, key=lambda e: (e[0], e[0] != e[1], -e[1])):
            if start >= at:
                parts += [text[at:start], new]
                at = end
        return "".join([*parts, text[at:]])


class Texts:
    """The edits to every file of a project."""

    def __init__(self) -> None:
        self._patches: dict[Source, Patch] = defaultdict(Patch)
        self._scripts: dict[tuple[Source, str], str] = {}
        self._added: dict[Source, int] = defaultdict(int)

    def __getitem__(self, source: Source) -> Patch:
        return self._patches[source]

    def results(self) -> dict[Path, bytes]:
        """Each file that changes, with the line endings that it had."""
        results = {}
        for source, patch in self._patches.items():
            if (text := patch.apply(source.text)) != source.text:
                old = source.path.read_bytes()
                text = text.replace("\n", "\r\n") if b"\r\n" in old else text
                results[source.path] = (_BOM if old.startswith(_BOM) else b"") + text.encode()
        return results

    def set_field(self, section: Section, name: str, text: str) -> None:
        self[section.place.source].replace(*_fields(section)[name], text)

    def field_text(self, section: Section, name: str) -> str:
        start, end = _fields(section)[name]
        return section.place.source.text[start:end]

    def value_text(self, section: Section, name: str) -> str:
        _, start, end = _property(section, name)
        return section.place.source.text[start:end]

    def set_value(self, section: Section, name: str, text: str) -> None:
        if name in section.properties:
            self[section.place.source].replace(*_property(section, name)[1:], text)
        else:
            self.append(section, f"{name} = {text}")

    def rename(self, section: Section, name: str, new: str) -> None:
        self[section.place.source].replace(section.offsets[name], _property(section, name)[0], new)

    def remove_value(self, section: Section, name: str) -> None:
        source, start = section.place.source, section.offsets[name]
        start -= source.text[start - 1] == "\n"
        self[source].replace(start, _property(section, name)[2], "")

    def insert_before(self, section: Section, name: str, line: str) -> None:
        self[section.place.source].replace(
            section.offsets[name], section.offsets[name], f"{line}\n"
        )

    def append(self, section: Section, line: str) -> None:
        self[section.place.source].replace(_end(section), _end(section), f"\n{line}")

    def remove(self, section: Section) -> None:
        source, start = section.place.source, section.place.offset
        start = len(source.text[:start].rstrip("\n"))
        self[source].replace(start, _end(section), "")

    def add_node(self, document: Document, lines: list[str]) -> None:
        """After all other nodes. Call it once their sections have been edited."""
        self.append(document.nodes[-1], "\n" + "\n".join(lines))

    def script(self, document: Document, path: str, uid: str) -> str:
        """A reference to a script, which the file gets if need be."""
        source = document.heading.place.source
        if (source, path) not in self._scripts:
            outer = [each for each in document.resources if each.kind == "ext_resource"]
            known = [each.fields["id"] for each in outer if each.fields.get("path") == path]
            name = str(known[0]) if known else Path(path).stem
            while not known and name in (str(each.fields["id"]) for each in outer):
                name += "_"
            if not known:
                is_first = not outer and not self._added[source]
                fields = f'type="Script"{f" uid={quote(uid)}" if uid else ""} path="{path}"'
                line = f'[ext_resource {fields} id="{name}"]'
                self.append((outer or [document.heading])[-1], "\n" * is_first + line)
                self._added[source] += 1
            self._scripts[source, path] = f'ExtResource("{name}")'
        return self._scripts[source, path]


def quote(text: str) -> str:
    """As Godot writes a string: only quotes and backslashes are escaped."""
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def literal(value: Any) -> str:
    """A switch, a number, a Vector2 or a PackedVector2Array."""
    if isinstance(value, list):
        return f"PackedVector2Array({', '.join(_single(n) for point in value for n in point)})"
    if isinstance(value, tuple):
        return f"Vector2({_single(value[0])}, {_single(value[1])})"
    return json.dumps(float(_single(value)) if isinstance(value, float) else value)


def _single(number: float) -> str:
    return np.format_float_positional(np.float32(round(number, 6) + 0.0), trim="-")


def _fields(section: Section) -> dict[str, tuple[int, int]]:
    """Where each value of a heading starts and ends. The key "]" is the heading's own end."""
    reader = ValueReader(section.place.source)
    reader.offset = TAG.match(reader.text, section.place.offset).end()  # type: ignore[union-attr]
    spans = {}
    while match := FIELD.match(reader.text, reader.offset):
        reader.offset = match.end()
        reader.value()
        spans[match[1]] = match.end(), reader.offset
    reader.expect("]")
    return spans | {"]": (reader.offset, reader.offset)}


def _property(section: Section, name: str) -> tuple[int, int, int]:
    """Where its name ends, and where its value starts and ends."""
    reader = ValueReader(section.place.source)
    key = KEY.match(reader.text, section.offsets[name])
    assert key is not None
    reader.offset = key.end()
    reader.peek()
    start = reader.offset
    reader.value()
    return key.end(1), start, reader.offset


def _end(section: Section) -> int:
    if not section.offsets:
        return _fields(section)["]"][0]
    return _property(section, max(section.offsets, key=section.offsets.__getitem__))[2]
