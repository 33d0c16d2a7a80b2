"""What an expression of a script may stand for, as far as its types and its scenes tell."""

import re
from typing import NamedTuple

from rectphys._convert.classes import OLD_NAMES, Classes
from rectphys._convert.survey import Script, Survey
from rectphys._godot_files.document import Section
from rectphys._godot_files.expressions import end_of_statement
from rectphys._godot_files.gdscript import Code
from rectphys._godot_files.tree import Node

_DEPTH = 12
_NODES_TRIED = 40
_LITERALS = {"}": "Dictionary", "]": "", ")": ""}
#: How the editor names a function that it connects to a signal which gives a body or an area.
_MEETING = re.compile(r"_(body|area)_(entered|exited)$")
_DECLARED_AS = {"func": "Callable", "signal": "Signal", "enum": "Dictionary"}


class Thing(NamedTuple):
    #: Godot's class, or a built-in type. "" is anything.
    type: str = ""
    script: Script | None = None
    #: With a node it is exactly this. Otherwise it may be of a class that extends it.
    node: Node | None = None
    is_scene: bool = False


ANYTHING = [Thing()]


class Receivers:
    def __init__(self, survey: Survey, classes: Classes) -> None:
        self._survey, self._classes = survey, classes
        self._declared = {name for each in survey.scripts.values() for name in each.code.members}

    def before(self, script: Script, index: int, depth: int = 0) -> list[Thing]:
        """Whose member the name at `index` is."""
        if script.code.text_at(index - 1) == ".":
            return self.ending_at(script, index - 2, depth + 1)
        return self._own(script)

    def ending_at(self, script: Script, index: int, depth: int = 0) -> list[Thing]:
        """The value of the expression whose last token is at `index`."""
        code = script.code
        if depth > _DEPTH or index < 0:
            return ANYTHING
        token = code.tokens[index]
        if code.text_at(index - 1) == "as":
            return self._typed(script, token.text)
        if token.kind == "path" or token.text.startswith("$"):
            return self._below(self._own(script), token.content)
        if token.text == ")" and index in code.partners:
            start = code.partners[index]
            if start and code.tokens[start - 1].is_operand:
                return self._called(script, start - 1, depth)
            is_choice = "if" in map(code.text_at, range(start, index))
            return ANYTHING if is_choice else self.ending_at(script, index - 1, depth + 1)
        if (
            token.text == "]"
            and not code.tokens[max(code.partners.get(index, 0) - 1, 0)].is_operand
        ):
            return [Thing("Array")]
        if token.text in ("self", "super"):
            return self._own(script)
        if token.kind != "name":
            plain = "float" if token.kind == "number" else "String"
            return [Thing(_LITERALS.get(token.text, plain))]
        if code.text_at(index - 1) != "." and (found := self._local(script, index, depth)):
            return found
        owners = self.before(script, index, depth)
        found = [each for owner in owners for each in self._member(owner, token.text, depth)]
        if code.text_at(index - 1) != "." and Thing() in found:
            return self._global(script, token.text)
        return list(dict.fromkeys(found))

    def declared(self, script: Script, index: int, depth: int = 0) -> list[Thing]:
        """What the variable or parameter whose name is at `index` holds."""
        code = script.code
        is_typed = code.text_at(index + 1) == ":" and code.text_at(index + 2) not in ("=", "\n")
        typed = self._typed(script, code.text_at(index + 2)) if is_typed else ANYTHING
        if code.text_at(index - 1) in _DECLARED_AS:
            return [Thing(_DECLARED_AS[code.text_at(index - 1)])]
        if code.text_at(index - 1) not in ("var", "const"):
            return typed
        stop = end_of_statement(code, index)
        last = stop - 1 - (code.text_at(stop - 1) == ":")
        given = self._saved(script, code.text_at(index)) if index in code.members.values() else []
        if not given and any(code.text_at(at) in ("=", ":=") for at in range(index, last)):
            last -= 2 * (code.text_at(last - 1) == "as" and not is_typed and depth == 0)
            given = self.ending_at(script, last, depth + 1)
            words = [code.text_at(at) for at in range(index, last)]
            is_fixed = is_typed or ":=" in words or not self._may_change(script, index, given)
            given = given if is_fixed and not {"if", "func"}.intersection(words) else []
        return given if given and (all(each.node for each in given) or not is_typed) else typed

    def _may_change(self, script: Script, index: int, given: list[Thing]) -> bool:
        """Whether a variable with no type that begins as an object is assigned again."""
        code, name = script.code, script.code.text_at(index)
        return any(each.type in self._classes for each in given) and any(
            token.text == name and code.text_at(at + 1) == "=" and code.text_at(at - 1) != "var"
            for at, token in enumerate(code.tokens)
        )

    def of_node(self, node: Node | None) -> Thing:
        if node is None:
            return Thing()
        kind = self._survey.class_of(node)
        return Thing(OLD_NAMES.get(kind, kind), self._survey.script_of(node), node)

    def _own(self, script: Script) -> list[Thing]:
        kinds = {node.sections[-1]: node for node in script.nodes}
        nodes = list(kinds.values())[:_NODES_TRIED]
        return [self.of_node(node) for node in nodes] or self._of_script(script)

    def _of_script(self, script: Script) -> list[Thing]:
        return [Thing(OLD_NAMES.get(script.root.extends, script.root.extends), script)]

    def _typed(self, script: Script, name: str) -> list[Thing]:
        for each in script.line():
            code, at = each.code, each.code.members.get(name, -9)
            if (code.text_at(at - 1), code.text_at(at + 2)) == ("const", "preload"):
                return self._loaded(each, code.tokens[min(at + 4, len(code.tokens) - 1)].content)
        if name in self._survey.named:
            return self._of_script(self._survey.named[name])
        return [Thing("" if name == "Variant" else OLD_NAMES.get(name, name))]

    def _global(self, script: Script, name: str) -> list[Thing]:
        target = self._survey.settings.get(f"autoload/{name}")
        if isinstance(target, str):
            found = self._loaded(script, target.lstrip("*"))
            return [each._replace(is_scene=False) for each in found]
        return self._typed(script, name) if name[0].isupper() else ANYTHING

    def _loaded(self, script: Script, text: str) -> list[Thing]:
        path = self._survey.file_at(text, script.place)
        if path in self._survey.trees:
            return [self.of_node(self._survey.trees[path])._replace(is_scene=True)]
        return (
            self._of_script(self._survey.scripts[path])
            if path in self._survey.scripts
            else ANYTHING
        )

    def _below(self, owners: list[Thing], path: str) -> list[Thing]:
        """A scene on its own has no parent and no siblings, so only where it is used tells."""
        nodes = (self._survey.find(each.node, path) for each in owners if each.node)
        return [self.of_node(node) for node in dict.fromkeys(nodes) if node] or ANYTHING

    def _saved(self, script: Script, name: str) -> list[Thing]:
        """The nodes and scenes that an exported variable is given in scenes."""
        found = []
        for node in script.nodes[:_NODES_TRIED]:
            value = self._survey.values(node).get(name)
            if isinstance(value, Section) and value.fields.get("type") == "PackedScene":
                found += self._loaded(
                    script, self._survey.project.label(self._survey.project.target(value))
                )
            elif any(name in each.fields.get("node_paths", ()) for each in node.sections):
                for path in value if isinstance(value, list) else [value]:
                    found += (
                        self._below([self.of_node(node)], path) if isinstance(path, str) else []
                    )
        return found

    def _local(self, script: Script, index: int, depth: int) -> list[Thing]:
        """The nearest declaration above in the same function, or a test of its type."""
        code, name = script.code, script.code.text_at(index)
        start = code.function_start(index)
        heading = code.statement(start)
        is_function = "func" in map(code.text_at, heading)
        for at in range(index - 1, start, -1):
            if code.text_at(at) != name or code.text_at(at - 1) == ".":
                continue
            if code.text_at(at + 1) == "is" and _has_passed(code, at, index):
                return self._typed(script, code.text_at(at + 2 + (code.text_at(at + 2) == "not")))
            is_parameter = is_function and at in heading and code.text_at(at - 1) in "(,"
            is_met = is_parameter and code.text_at(at + 1) == ")" and code.text_at(at - 1) == "("
            if is_met and _MEETING.search(code.text_at(at - 2)):
                return [Thing("Node2D")]
            if is_parameter or code.text_at(at - 1) in ("var", "const", "for"):
                return self.declared(script, at, depth + 1)
        return []

    def _member(self, owner: Thing, name: str, depth: int) -> list[Thing]:
        for script in owner.script.line() if owner.script else []:
            if name in script.code.members:
                return self.declared(script, script.code.members[name], depth + 1)
        if name == "owner" and owner.node is not None:
            return [self.of_node(self._survey.owner(owner.node))]
        return [Thing("Shape2D")] if name == "shape" else self._godots(owner, name)

    def _godots(self, owner: Thing, member: str) -> list[Thing]:
        """By Godot's class list. Any object may have the functions of a Node."""
        kind = self._classes.type_of(owner.type, member)
        name = member.removesuffix("()")
        if not owner.type and name != member and name not in self._declared:
            kind = self._classes.type_of("CanvasItem", member) if name.startswith("get_") else ""
        return ANYTHING if kind in ("Object", "Node") else [Thing(kind)]

    def _called(self, script: Script, index: int, depth: int) -> list[Thing]:
        code, name = script.code, script.code.text_at(index)
        argument = code.tokens[index + 2]
        if name in ("preload", "load") and argument.kind == "string":
            return self._loaded(script, argument.content)
        if name[0].isupper():
            return [Thing(name)]
        owners = self.before(script, index, depth)
        if name in ("get_node", "get_node_or_null") and argument.kind == "string":
            return self._below(owners, argument.content)
        if name == "get_parent":
            return self._below(owners, "..")
        if name in ("instantiate", "new", "duplicate"):
            fits = [each for each in owners if each.is_scene == (name == "instantiate")]
            return [each._replace(is_scene=False) for each in fits] or ANYTHING
        if name.startswith("get_") and name.endswith("rect"):
            return [Thing("Rect2")]
        return [each for owner in owners for each in self._returned(owner, name)]

    def _returned(self, owner: Thing, name: str) -> list[Thing]:
        for script in owner.script.line() if owner.script else []:
            end = script.code.partners.get(script.code.members.get(name, -2) + 1)
            if end is not None and script.code.text_at(end + 1) == "->":
                return self._typed(script, script.code.text_at(end + 2))
        return self._godots(owner, f"{name}()")


def _has_passed(code: Code, test: int, use: int) -> bool:
    """Whether the name that `is` tests at one token must have that type at a later one."""
    statement = code.statement(test)
    words = set(map(code.text_at, statement))
    is_denied = "not" in (code.text_at(test - 1), code.text_at(test + 2))
    is_denied = is_denied or code.text_at(test - 1 - (code.text_at(test - 1) == "(")) in (
        "!",
        "not",
    )
    if is_denied:
        after = (code.text_at(statement.stop + 1), *words)
        leaves = not {"return", "continue", "break"}.isdisjoint(after)
        return leaves and not words & {"and", "&"} and not code.is_under(test, use)
    return not words & {"or", "|"} and ("assert" in words or code.is_under(test, use))
