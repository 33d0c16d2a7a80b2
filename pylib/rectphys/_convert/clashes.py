"""Renames each member of a script that its new base has too, wherever it is used."""

import re
from collections.abc import Iterator
from itertools import takewhile

from rectphys._convert.classes import NEW_NAMES, Classes
from rectphys._convert.receivers import Receivers, Thing
from rectphys._convert.report import EDIT, NOTE, STOP
from rectphys._convert.scope import Scope
from rectphys._convert.survey import Script, Survey
from rectphys._convert.texts import Patch, Texts, quote
from rectphys._convert.tracks import tracks
from rectphys._godot_files.document import Section
from rectphys._godot_files.tree import Node

#: Members that built-in types have, which are in no class list.
_OF_VALUES = {"size", "bounce"}
_DECLARES = ("var", "const", "func", "signal", "enum")


class Clashes:
    def __init__(
        self, survey: Survey, scope: Scope, classes: Classes, receivers: Receivers
    ) -> None:
        self._survey, self._classes, self._receivers = survey, classes, receivers
        self._is_whole = scope.is_whole
        #: By old name, the scripts that declare it and are to give it up.
        self._losers: dict[str, list[Script]] = {}
        self._keepers: dict[str, list[Script]] = {}
        for script in survey.scripts.values():
            old = scope.rebased.get(script.root)
            for name in script.code.members:
                clashes = old is not None and self._clashes(old, name)
                (self._losers if clashes else self._keepers).setdefault(name, []).append(script)
        used = {token.text for each in survey.scripts.values() for token in each.code.tokens}
        self._new = {name: _free_name(name, used) for name in self._losers}
        for name, scripts in self._losers.items():
            message = f"The new base has its own {name}, so the script's is now {self._new[name]}."
            for script in scripts:
                survey.tell_of_code(NOTE, script, script.code.members[name], message)

    def new_name(self, name: str) -> str:
        """It is "" if no script gives this one up."""
        return self._new.get(name, "")

    def renamed(self, word: str) -> list[str]:
        """The old names of the members that are declared with `func`, `var` or `signal`."""
        return [
            name
            for name, scripts in self._losers.items()
            if any(each.code.text_at(each.code.members[name] - 1) == word for each in scripts)
        ]

    def has_lost(self, script: Script | None, name: str) -> bool:
        losers = self._losers.get(name, [])
        return script is not None and any(each in losers for each in script.line())

    def may_have_lost(self, thing: Thing, name: str) -> bool:
        return name in self._new and True in self._meanings(thing, name, None)

    def judge(self, things: list[Thing], name: str, is_call: bool | None) -> bool | None:
        """Whether a use means a member that is renamed. None if it may or may not."""
        verdicts = {verdict for each in things for verdict in self._meanings(each, name, is_call)}
        return None if len(verdicts) > 1 else True in verdicts

    def ask(self, script: Script, index: int, name: str) -> None:
        owners = ", ".join(self._survey.project.label(s.place.file) for s in self._losers[name])
        message = f"If this is the {name} of {owners}, write {self._new[name]}."
        self._survey.tell_of_code(EDIT, script, index, message)

    def edit_script(self, script: Script, patch: Patch) -> None:
        """Names in strings are left to `DuckTyping`."""
        code = script.code
        for index, token in enumerate(code.tokens):
            name = token.text
            if name == "extends" and index + 1 != code.extends and self._is_whole:
                self._tell_of_inner_class(script, index)
            if name not in self._new:
                continue
            if code.text_at(index - 1) == ".":
                is_call = code.text_at(index + 1) == "("
                verdict = self.judge(self._receivers.before(script, index), name, is_call)
            else:
                is_key = code.text_at(index - 1) in "{," and code.text_at(index + 1) == "="
                is_key = is_key and "func" not in map(code.text_at, code.statement(index))
                verdict = self.has_lost(script, name) and not is_key
            if verdict:
                patch.replace(token.start, token.end, self._new[name])
            elif verdict is None:
                self.ask(script, index, name)

    def _tell_of_inner_class(self, script: Script, extends: int) -> None:
        code, old = script.code, script.code.text_at(extends + 1)
        headings = [at for at in range(extends) if code.text_at(at) == "class"]
        if old not in NEW_NAMES or not headings:
            return
        first = code.statement(headings[-1]).stop
        body = [at for at in range(first, len(code.tokens)) if code.text_at(at) != "\n"]
        for at in takewhile(lambda at: code.indent(at) > code.indent(headings[-1]), body):
            name = code.text_at(at + 1)
            is_member = code.text_at(at) in _DECLARES and code.indent(at) == code.indent(body[0])
            if is_member and self._clashes(old, name) and not self.has_lost(script, name):
                message = f"The new base of this inner class has its own {name}. Rename this one."
                self._survey.tell_of_code(STOP, script, at, message)

    def _clashes(self, old: str, name: str) -> bool:
        is_taken = name in self._classes.added(old) and name not in self._classes.godots(old)
        return is_taken and (name[0] != "_" or name.startswith(("_rect", "_editor")))

    def edit_scenes(self, texts: Texts) -> None:
        """Saved values, connections and animation tracks."""
        survey = self._survey
        for path, tree in survey.trees.items() if self._new else ():
            for node in tree.walk():
                self._edit_node(texts, node, [s for s in node.sections if s.place.file == path])
            for section in survey.project.document(path).connections:
                for end, field in (("from", "signal"), ("to", "method")):
                    name = section.text(field)
                    if self._is_lost(survey.find(tree, section.text(end)), name):
                        texts.set_field(section, field, quote(self._new[name]))
        for section, key, node in dict.fromkeys(tracks(survey) if self._new else ()):
            path, _, rest = section.properties[key].partition(":")
            name, keys = rest.partition(":")[0], key.replace("/path", "/keys")
            if self._is_lost(node, name):
                new = f"{path}:{rest.replace(name, self._new[name], 1)}"
                texts.set_value(section, key, f"NodePath({quote(new)})")
            elif not rest and keys in section.properties:
                text = texts.value_text(section, keys)
                for old in filter(lambda each: self._is_lost(node, each), self._new):
                    text = re.sub(f'("method": &?"){old}"', rf'\g<1>{self._new[old]}"', text)
                if text != texts.value_text(section, keys):
                    texts.set_value(section, keys, text)

    def _edit_node(self, texts: Texts, node: Node, sections: list[Section]) -> None:
        for section in sections:
            for name in section.properties.keys() & self._new.keys():
                if self._is_lost(node, name):
                    texts.rename(section, name, self._new[name])
            paths = section.fields.get("node_paths", [])
            if any(self._is_lost(node, name) for name in paths):
                names = (self._new[name] if self._is_lost(node, name) else name for name in paths)
                texts.set_field(
                    section, "node_paths", f"PackedStringArray({', '.join(map(quote, names))})"
                )

    def _is_lost(self, node: Node | None, name: str) -> bool:
        if node is None or name not in self._new:
            return False
        scripts = (self._survey.script_in(each.properties.get("script")) for each in node.sections)
        return any(self.has_lost(script, name) for script in scripts)

    def _meanings(self, thing: Thing, name: str, is_call: bool | None) -> Iterator[bool]:
        line = thing.script.line() if thing.script else []
        if any(name in each.code.members for each in line) or thing.node is not None:
            yield self.has_lost(thing.script, name)
            return
        if name in self._classes.godots(thing.type) or (
            thing.type and thing.type not in self._classes
        ):
            return
        for verdict, scripts in ((True, self._losers[name]), (False, self._keepers.get(name, []))):
            for script in scripts:
                is_function = script.code.text_at(script.code.members[name] - 1) == "func"
                if self._may_be(thing, script) and (not is_call or is_function):
                    yield verdict
        owners = self._classes.owners(name) if thing.script is None else []
        if not thing.type:  # Of Godot's many classes, only a node's is taken to be likely.
            owners = [each for each in owners if each in NEW_NAMES or name in _OF_VALUES]
        if any(not thing.type or thing.type in self._classes.line(each) for each in owners):
            yield False

    def _may_be(self, thing: Thing, script: Script) -> bool:
        if thing.script is not None:
            return thing.script in script.line()
        return not thing.type or thing.type in self._classes.line(
            script.root.extends or "RefCounted"
        )


def _free_name(name: str, used: set[str]) -> str:
    new = f"OWN_{name}" if name.isupper() else f"Own{name}" if name[0].isupper() else f"own_{name}"
    while new in used:
        new += "_"
    return new
