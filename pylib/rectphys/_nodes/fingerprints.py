"""Sums up what a scripted hero's moves follow from, to tell when it must be measured again.

Comments and line ends do not count. Of an autoload or another class, only what is named counts.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import xxhash

from rectphys._godot_files.document import Section
from rectphys._godot_files.gdscript import Code
from rectphys._godot_files.source import LevelError, is_file, read_source
from rectphys._godot_files.tree import Node
from rectphys._nodes.scene import Scene

_GRAVITY = "physics/2d/default_gravity"


def own_scene(hero: Node) -> Path | None:
    """The scene whose root it is, unless it is made in the level itself."""
    roots = [section for section in hero.sections if "parent" not in section.fields]
    return roots[-1].place.file if roots else None


def own_nodes(hero: Node) -> Iterator[Node]:
    """It and those below it, without any that a level has added to an instance."""
    file = own_scene(hero)
    files = {each.place.file for each in hero.sections if "parent" not in each.fields}
    for node in hero.walk():
        if file is None or any(section.place.file in files for section in node.sections):
            yield from node.walk() if node is not hero and own_scene(node) else (node,)


def codes_of(scene: Scene, hero: Node) -> list[Code]:
    scripts = (scene.properties(node.sections)[0] for node in dict.fromkeys(own_nodes(hero)))
    return [code for script in scripts if script is not None for code in script.codes]


def fingerprint(scene: Scene, hero: Node) -> str:
    reader = _Reader(scene)
    parts: list[Any] = [scene.tick_rate, float(scene.setting(_GRAVITY, 980))]
    parts += [reader.of(node.sections) for node in dict.fromkeys(own_nodes(hero))]
    return xxhash.xxh3_64_hexdigest(repr([each for each in parts if each]).encode())


class _Reader:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._seen: set[object] = set()

    def of(self, sections: list[Section]) -> list[Any]:
        """The scripts of a node or a resource, and the numbers that are saved for them."""
        script, values = self._scene.properties(sections)
        if script is None or (not script.has_code and not script.exports):
            return []
        codes = [code for code in script.codes if not code.class_name.startswith("Rect")]
        found: list[Any] = [self._words(code, range(len(code.tokens))) for code in codes]
        if not script.codes and is_file(path := self._locate(script.label)):
            found.append(read_source(path).text.split())
        for name in sorted(name for name in values if any(name in c.members for c in codes)):
            if isinstance(value := values[name], Section):
                found.append(self._resource(value))
            elif type(value) in (bool, int, float, tuple):
                found.append((name, value if type(value) is tuple else float(value)))
        return found

    def _resource(self, value: Section) -> list[Any]:
        is_text = value.kind != "ext_resource" or value.text("path").endswith(".tres")
        if value in self._seen or not is_text:
            return []
        self._seen.add(value)
        return self.of([self._scene.project.resource(value, value.place)])

    def _words(self, code: Code, indexes: Iterable[int]) -> list[Any]:
        words: list[Any] = []
        for index in indexes:
            token = code.tokens[index]
            if token.text == "\n":
                continue
            if code.text_at(index - 1) in ("\n", ""):
                words.append(code.indent(index))
            words.append(token.text)
            if token.kind == "string" and token.content.endswith(".gd"):
                words += self._elsewhere(self._locate(token.content), "new")
            elif token.text[0].isupper() and code.text_at(index + 1) == ".":
                autoload = str(self._scene.setting(f"autoload/{token.text}", "")).lstrip("*")
                path = self._locate(autoload) if autoload else self._scene.file_of_class(token.text)
                words += self._elsewhere(path, code.text_at(index + 2))
        return words

    def _elsewhere(self, path: Path | None, member: str) -> list[Any]:
        if (
            path is None
            or path.suffix != ".gd"
            or (path, member) in self._seen
            or not is_file(path)
        ):
            return []
        self._seen.add((path, member))
        code = Code(read_source(path).text)
        if code.class_name.startswith("Rect"):
            return []
        if member == "new":
            return self._words(code, range(len(code.tokens)))
        return (
            self._words(code, code.statement(code.members[member]))
            if member in code.members
            else []
        )

    def _locate(self, text: str) -> Path:
        try:
            return self._scene.project.locate(text, self._scene.root.place_of())
        except LevelError:
            return Path(text)
