"""Gives the nodes of each scene their new classes, and the properties that follow."""

import re
from pathlib import Path

from rectphys._convert.classes import BODIES, NEW_NAMES, SHAPES, Classes, script_path
from rectphys._convert.report import NOTE
from rectphys._convert.scope import Scope
from rectphys._convert.settings import DEFAULTS, Settings, Values
from rectphys._convert.survey import Survey
from rectphys._convert.texts import Texts, literal, quote
from rectphys._godot_files.document import Document, Section
from rectphys._godot_files.tree import Node
from rectphys._state import properties
from rectphys._state.setting import Form

_NODE_PATH = re.compile(r'NodePath\("([^"]*)"\)|\b(?:from|to)="([^"]*)"')
#: What a shape node may have and still say nothing that its body cannot.
_PLAIN = {"shape", "polygon", "position", "rotation", "scale", "skew", "debug_color", "visible"}
_REALS = {each.name for each in properties.BODY if each.form is Form.NUMBER}
_BY_PLACE = {"get_child", "get_children", "get_child_count", "find_children"}


class Scenes:
    def __init__(self, survey: Survey, scope: Scope, classes: Classes, texts: Texts) -> None:
        self._survey, self._scope, self._classes, self._texts = survey, scope, classes, texts
        self._settings = Settings(survey)
        self._merged = self._find_merged()

    def edit(self) -> None:
        for path, tree in self._survey.trees.items():
            document, added = self._survey.project.document(path), []
            for node in tree.walk():
                if node in self._scope:
                    added += self._edit_node(document, path, node)
                else:
                    self._edit_bystander(path, node)
            for lines in added:
                self._texts.add_node(document, lines)
            self._drop_unused_shapes(document)

    def _edit_node(self, document: Document, path: Path, node: Node) -> list[list[str]]:
        """Returns the sections that the file must gain for it."""
        own = next((each for each in node.sections if each.place.file == path), None)
        inner = self._survey.inner(node, path)
        if own is node.sections[0]:
            self._survey.report.nodes[node.type] += 1
            if own in self._merged:
                self._texts.remove(own)
                return []
            self._texts.set_field(own, "type", '"Node2D"')
        if own is not None:
            self._set_script(document, own, node)
        if node.type in SHAPES and node.parent is not None and node.parent.type in BODIES:
            return self._edit_pieces(document, node, inner)
        if node.type not in BODIES:
            return []
        before = self._settings.of(inner).body if inner else {}
        lines = _changes(before, self._settings.of(node).body)
        for line in lines if own is not None else []:
            assert own is not None
            self._texts.append(own, line)
        if own is None and lines and node.parent is not None:
            return [[f"[node name={quote(node.name)} parent={quote(node.parent.path)}]", *lines]]
        return []

    def _edit_bystander(self, path: Path, node: Node) -> None:
        """A plain node that shares its script with a body becomes one too, which is turned off."""
        for section in node.sections:
            script = self._survey.script_in(section.properties.get("script"))
            base = self._scope.rebased.get(script.root) if script else None
            if base in BODIES and section.place.file == path and node.type not in BODIES:
                self._texts.append(section, "kind = 0\nenabled = false")
                message = (
                    "This node shares its script with bodies, so it is one that is turned off."
                )
                self._survey.tell(NOTE, section.place, message, node.name)

    def _set_script(self, document: Document, section: Section, node: Node) -> None:
        """Godot sets properties in order, so the script must stand above those that it now has."""
        texts, given = self._texts, section.properties.get("script")
        if "script" not in section.properties and section is not node.sections[0]:
            return
        text = texts.value_text(section, "script") if given else self._script(document, node.type)
        inherited = self._classes.godots("Node2D")
        first = next((name for name in section.properties if name not in inherited), "script")
        if first == "script" or section.offsets.get("script", 1e18) < section.offsets[first]:
            texts.set_value(section, "script", text)
            return
        texts.insert_before(section, first, f"script = {text}")
        if "script" in section.properties:
            texts.remove_value(section, "script")

    def _script(self, document: Document, name: str) -> str:
        name = NEW_NAMES.get(name, name)
        return self._texts.script(document, script_path(name), self._classes.uid(name))

    def _edit_pieces(self, document: Document, node: Node, inner: Node | None) -> list[list[str]]:
        before, after = self._pieces(inner), self._pieces(node)
        after = after + [each | {"enabled": False} for each in before[len(after) :]]
        sections = []
        for index, values in enumerate(after):
            name, parent = f'name="Piece{index + 1}"', f"parent={quote(node.path)}"
            if index >= len(before):
                script = f"script = {self._script(document, 'RectShapePiece')}"
                heading = f'[node {name} type="Node2D" {parent}]'
                sections.append([heading, script, *_changes({}, values)])
            elif lines := _changes(before[index], values):
                sections.append([f"[node {name} {parent}]", *lines])
        return sections

    def _pieces(self, shape: Node | None) -> list[Values]:
        if shape is None or shape.parent is None or shape.parent.type not in BODIES:
            return []
        return self._settings.of(shape.parent).pieces.get(shape, [])

    def _drop_unused_shapes(self, document: Document) -> None:
        """Godot saves no resource that nothing uses, and the reader takes one for a cut file."""
        text = document.heading.place.source.text
        merged = [each.properties.get("shape") for each in document.nodes if each in self._merged]
        for shape in dict.fromkeys(filter(None, merged)):
            use = rf'SubResource\(\s*"?{re.escape(str(shape.fields["id"]))}"?\s*\)'
            if len(re.findall(use, text)) == merged.count(shape):
                self._texts.remove(shape)

    def _find_merged(self) -> set[Section]:
        """The shape nodes that only their body needs, and whose shape it can hold itself."""
        survey = self._survey
        words = {s: {t.content for t in s.code.tokens} for s in survey.scripts.values()}
        anywhere = {
            name
            for script in survey.scripts.values()
            for token in script.code.tokens
            if token.kind in ("string", "path")
            for name in re.split("[/:%]", token.content)
            if token.kind == "string" or not script.nodes
        }
        if not survey.is_whole or any(
            each & set(SHAPES) and "new" in each for each in words.values()
        ):
            return set()
        for document in survey.project.documents.values():
            for found in _NODE_PATH.findall(document.heading.place.source.text):
                anywhere.update(re.split("[/:%]", "".join(found)))
        named = {
            s: {n for word in each for n in re.split("[/%]", word)} for s, each in words.items()
        }
        merged, needed = set(), set()
        for node in survey.nodes():
            if node.type not in SHAPES or node not in self._scope or node.sections[0] in needed:
                continue
            merged.add(node.sections[0])
            if node.name in anywhere or not self._is_plain(node):
                needed.add(node.sections[0])
                continue
            above, sought = node.parent, {node.name, node.type, *_BY_PLACE}
            while above is not None:
                script = survey.script_of(above)
                if any(named[each] & sought for each in (script.line() if script else [])):
                    needed.add(node.sections[0])
                above, sought = above.parent, {node.name, node.type}
        return merged - needed

    def _is_plain(self, shape: Node) -> bool:
        body, section = shape.parent, shape.sections[0]
        if body is None or body.type not in BODIES or shape.children or len(shape.sections) > 1:
            return False
        siblings = [each for each in body.children.values() if each is not shape]
        fields = {name for each in siblings for own in each.sections for name in own.fields}
        pieces, resource = self._settings.pieces_of(shape), section.properties.get("shape")
        return (
            section.properties.keys() <= _PLAIN
            and "groups" not in section.fields
            and "index" not in fields
            and not any(each.type in SHAPES for each in siblings)
            and section.place.file == body.sections[0].place.file
            and (resource is None or resource.kind == "sub_resource")
            and pieces is not None
            and len(pieces) == 1
        )


def _changes(before: Values, after: Values) -> list[str]:
    """The lines that turn one body's properties into another's."""
    texts = (
        (name, *(literal(_like(name, each.get(name, DEFAULTS[name]))) for each in (before, after)))
        for name in DEFAULTS
        if name in before or name in after
    )
    return [f"{name} = {new}" for name, old, new in texts if old != new]


def _like(name: str, value: object) -> object:
    return float(value) if name in _REALS and isinstance(value, int) else value
