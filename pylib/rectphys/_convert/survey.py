"""All the scenes and scripts of a project, and which script is on which node."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rectphys._convert.classes import ADDON, OLD_NAMES, script_path
from rectphys._convert.report import EDIT, Report
from rectphys._godot_files.document import Document, Section
from rectphys._godot_files.gdscript import Code
from rectphys._godot_files.project import Project, walk
from rectphys._godot_files.source import MAX_DEPTH, LevelError, Place, read_source
from rectphys._godot_files.tree import Node, TreeBuilder

_OUR_SCRIPTS = {script_path(name): name for name in (*OLD_NAMES, "RectWorld", "RectBody")}


@dataclass(eq=False, repr=False)
class Script:
    """A .gd file, or a script that is built into a scene or a resource."""

    code: Code
    #: Where its text starts.
    place: Place
    #: The resource that holds a built-in one.
    section: Section | None = None
    base: "Script | None" = None
    #: The class that it extends, if that is not a script of the project.
    extends: str = ""
    nodes: list[Node] = field(default_factory=list)

    def line(self) -> list["Script"]:
        """Itself and its bases."""
        line = [self]
        while line[-1].base is not None and len(line) < MAX_DEPTH:
            line.append(line[-1].base)
        return line

    @property
    def root(self) -> "Script":
        return self.line()[-1]


class _Builder(TreeBuilder):
    """Godot opens a scene whose instance is a model or is missing, so its own nodes count."""

    def instanced(self, section: Section) -> Document | None:
        try:
            return super().instanced(section)
        except LevelError:
            return None


class Survey:
    def __init__(self, root: Path, report: Report) -> None:
        self.project = Project(root, lambda _: None)
        self.report = report
        self.trees: dict[Path, Node] = {}
        self.scripts: dict[Path | Section, Script] = {}
        self.named: dict[str, Script] = {}
        #: Whether every scene could be read, so that all that refers to a node is known.
        self.is_whole = True
        self.settings = {k: v for each in self.project.settings for k, v in each.properties.items()}
        for path in walk(root, ".gd", ".tscn", ".tres", ".scn"):
            if not self.project.label(path).startswith(ADDON):
                self._read(path)
        self._link_scripts()
        for node in self.nodes():
            if (script := self.script_of(node)) is not None:
                for each in script.line():
                    each.nodes.append(node)

    def nodes(self) -> Iterator[Node]:
        """Every node of every scene, so those of an instanced scene come many times."""
        return (node for tree in self.trees.values() for node in tree.walk())

    def tell(self, kind: str, place: Place, message: str, subject: str = "") -> None:
        self.report.add(kind, self.project.label(place.file), place.line, message, subject)

    def tell_of_code(self, kind: str, script: Script, index: int, message: str) -> None:
        line = script.code.line_at(index)
        text = script.code.text.split("\n")[line - 1].strip()
        file = self.project.label(script.place.file)
        self.report.add(kind, file, script.place.line + line - 1, message, text)

    def values(self, node: Node) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for section in node.sections:
            values |= section.properties | (section.placed or {})
        return values

    def script_in(self, reference: Any) -> Script | None:
        if not isinstance(reference, Section):
            return None
        is_file = reference.kind == "ext_resource"
        return self.scripts.get(self.project.target(reference) if is_file else reference)

    def script_of(self, node: Node) -> Script | None:
        found = [each.properties["script"] for each in node.sections if "script" in each.properties]
        return self.script_in(found[-1]) if found else None

    def class_of(self, node: Node) -> str:
        """Godot's class, or the addon's if the node's script is or extends one."""
        if (script := self.script_of(node)) is not None:
            return script.root.extends if script.root.extends.startswith("Rect") else node.type
        reference = self.values(node).get("script")
        if isinstance(reference, Section) and reference.kind == "ext_resource":
            return _OUR_SCRIPTS.get(self.project.label(self.project.target(reference)), node.type)
        return node.type

    def resource(self, value: Any) -> Section | None:
        """None for what is missing or binary."""
        try:
            return self.project.resource(value, value.place) if isinstance(value, Section) else None
        except LevelError:
            return None

    def file_at(self, text: str, place: Place) -> Path | None:
        try:
            return self.project.locate(text, place)
        except LevelError:
            return None

    def find(self, start: Node, path: str) -> Node | None:
        """Follow a node path, with its unique names."""
        node: Node | None = start
        for name in path.partition(":")[0].split("/"):
            if node is not None and name.startswith("%"):
                node = self._unique(node, name[1:])
            elif node is not None:
                node = node.find(name)
        return node

    def owner(self, node: Node) -> Node | None:
        """The root of the scene that puts a node in."""
        added = [each for each in node.sections if "parent" in each.fields]
        above = node.parent
        while added and above is not None:
            files = (each.place.file for each in above.sections if "parent" not in each.fields)
            if added[0].place.file in files:
                return above
            above = above.parent
        return None

    def inner(self, node: Node, file: Path) -> Node | None:
        """The same node in the scene that `file` has it from, or None if `file` declares it."""
        names: list[str] = []
        above: Node | None = node
        while above is not None and node.sections[0].place.file != file:
            for section in above.sections:
                if section.place.file == file and "instance" in section.fields:
                    tree = self.trees.get(self.project.target(section.fields["instance"]))
                    return tree and tree.find("/".join(reversed(names)))
            names.append(above.name)
            above = above.parent
        return None

    def _unique(self, node: Node, name: str) -> Node | None:
        for top in filter(None, (node, self.owner(node))):
            for each in top.walk():
                if each.name == name and self.values(each).get("unique_name_in_owner"):
                    return each
        return None

    def _read(self, path: Path) -> None:
        try:
            if path.suffix == ".gd":
                source = read_source(path)
                self.scripts[path] = Script(Code(source.text), Place(source, 0))
                return
            document = self.project.document(path)
            if document.nodes:
                self.trees[path] = _Builder(self.project).build(document)
        except LevelError as error:
            self.is_whole &= path.suffix == ".gd"
            message = f"This file is not converted: {error.reason}. Then convert again."
            self.report.add(EDIT, self.project.label(error.file), error.line or 1, message)
            return
        for section in document.resources:
            text = section.properties.get("script/source")
            if section.fields.get("type") == "GDScript" and isinstance(text, str):
                self.scripts[section] = Script(
                    Code(text), section.place_of("script/source"), section
                )

    def _link_scripts(self) -> None:
        self.named = {s.code.class_name: s for s in self.scripts.values() if s.code.class_name}
        for script in self.scripts.values():
            if script.code.extends < 0 or script.code.extends >= len(script.code.tokens):
                continue
            token = script.code.tokens[script.code.extends]
            path = self.file_at(token.content, script.place) if token.kind == "string" else None
            if path is not None:
                script.base = self.scripts.get(path)
                script.extends = _OUR_SCRIPTS.get(self.project.label(path), "")
            elif token.text in self.named:
                script.base = self.named[token.text]
            else:
                script.extends = token.text
