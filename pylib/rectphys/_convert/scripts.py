"""Gives scripts their new bases and type names, and lists the lines that need a person."""

import re

from rectphys._convert import advice
from rectphys._convert.classes import NEW_NAMES, NODES, OLD_NAMES, Classes
from rectphys._convert.receivers import Receivers, Thing
from rectphys._convert.report import EDIT, NEED, NOTE, STOP
from rectphys._convert.scope import Scope
from rectphys._convert.survey import Script, Survey
from rectphys._convert.texts import Patch

#: Functions that take a class by its name, and take a script's name too.
_TAKE_CLASSES = ("find_children", "@export_node_path")
#: Those that take a member's name, and say nothing if there is none such.
_QUIET_BY_NAME = ("set", "set_deferred")
#: Classes that share names with 2D bodies, and that a value with no type will hardly be.
_UNLIKELY = re.compile("3D|BodyState|Server")
#: The classes of objects that a body, and nothing else, gives to a script.
_RESULTS = ("KinematicCollision2D", "PhysicsDirectSpaceState2D")


class Scripts:
    def __init__(
        self, survey: Survey, scope: Scope, classes: Classes, receivers: Receivers
    ) -> None:
        self._survey, self._scope, self._classes, self._receivers = (
            survey,
            scope,
            classes,
            receivers,
        )
        self._lost = {name: classes.lost(name) for name in NEW_NAMES}
        self._any_lost = frozenset().union(*self._lost.values())
        self._declared = {name for each in survey.scripts.values() for name in each.code.members}
        #: Godot's classes, bases too, of which some node is converted, and of which some is not.
        self._kinds: dict[bool, set[str]] = {True: set(), False: set()}
        for node in {node.sections[0]: node for node in survey.nodes()}.values():
            if node.type in NODES:
                self._kinds[node in scope].update(classes.line(node.type))

    def edit(self, script: Script, patch: Patch) -> None:
        code, base = script.code, self._scope.rebased.get(script)
        is_moved = self._scope.is_whole or script.root in self._scope.rebased
        if base and code.extends < 0:
            patch.replace(0, 0, f"extends {NEW_NAMES[base]}\n")
        for index, token in enumerate(code.tokens):
            if index == code.extends:
                if base:
                    patch.replace(token.start, token.end, NEW_NAMES[base])
            elif (
                token.kind == "name" and token.text in NEW_NAMES and code.text_at(index - 1) != "."
            ):
                self._edit_type(script, index, patch, is_moved)
            elif token.kind == "string" and is_moved:
                self._edit_string(script, index, patch)
            elif token.kind == "name" and is_moved:
                self._edit_name(script, index, patch)

    def _edit_type(self, script: Script, index: int, patch: Patch, is_moved: bool) -> None:
        code, token = script.code, script.code.tokens[index]
        old, new = token.text, NEW_NAMES[token.text]
        if is_moved and (told := advice.for_code(code, index)):
            self._survey.tell_of_code(told[0], script, index, told[1])
        if self._scope.is_whole or old in _RESULTS or code.text_at(index + 1) == ".":
            new = new if is_moved else old
        elif old not in self._kinds[True]:
            new = old
        elif old in self._kinds[False]:  # Both kinds are about, so it depends on what this one is.
            names = [at + 1 for at in code.statement(index) if code.text_at(at) == "var"]
            things = self._receivers.declared(script, names[0]) if names else [Thing()]
            verdicts = {each.node in self._scope if each.node else None for each in things}
            if "is" in (code.text_at(index - 1), code.text_at(index - 2)):
                message = (
                    f"Some nodes of this class are converted. To take those too, test for {new}."
                )
                self._survey.tell_of_code(EDIT, script, index, message)
                new = old
            elif verdicts != {True}:
                new = old if verdicts == {False} else "Node2D"
        patch.replace(token.start, token.end, new)

    def _edit_string(self, script: Script, index: int, patch: Patch) -> None:
        code, token = script.code, script.code.tokens[index]
        name = token.content
        if name in NEW_NAMES and not token.text.startswith(("$", "^")):
            words = set(map(code.text_at, code.statement(index)))
            is_pattern = code.text_at(index - 2) == "find_children"
            if words.intersection(_TAKE_CLASSES) and not is_pattern:
                patch.replace(token.start, token.end, token.text.replace(name, NEW_NAMES[name]))
            elif words & {"is_class", "get_class", "ClassDB"}:
                message = f"Godot's class of the node is now Node2D. Write `is {NEW_NAMES[name]}`."
                self._survey.tell_of_code(EDIT, script, index, message)
        elif name in advice.SHAPE_SIGNALS and code.text_at(index - 2) == "connect":
            self._survey.tell_of_code(NOTE, script, index, advice.SHAPE_SIGNAL)
        elif name in self._any_lost and code.text_at(index - 2) in _QUIET_BY_NAME:
            if old := self._class_lacking(script, index - 2, name):
                self._survey.tell_of_code(EDIT, script, index, advice.for_member(old, name))
        elif name in self._any_lost and code.text_at(index - 4) == "call_group":
            if old := self._any_lacking(name):
                held = self._kept_property(old, name)
                message = (
                    f'Write set_group, with "{held}".' if held else advice.for_member(old, name)
                )
                self._survey.tell_of_code(EDIT, script, index, message)
        elif name in self._any_lost and code.text_at(index - 2) in ("call_deferred", "call"):
            old = self._class_lacking(script, index - 2, name)
            if old and (held := self._kept_property(old, name)):
                call, verb = code.tokens[index - 2], "set" if name.startswith("set_") else "get"
                patch.replace(call.start, token.end, f'{call.text.replace("call", verb)}(&"{held}"')
            elif old:
                self._tell_of_lost(script, index - 2, old, name)

    def _edit_name(self, script: Script, index: int, patch: Patch) -> None:
        code, token = script.code, script.code.tokens[index]
        name = token.text
        if name == "direct_space_state":
            self._edit_space(script, index, patch)
        elif name == "test_move" and name not in self._declared:
            line = "".join(map(code.text_at, code.statement(index)))
            if "ransform" in line or script.root in self._scope.rebased:
                patch.replace(token.start, token.end, "test_move_from")
        elif name in advice.SHAPE_SIGNALS and (old := self._class_lacking(script, index, name)):
            self._tell_of_lost(script, index, old, name)
        elif told := advice.for_code(code, index):
            self._survey.tell_of_code(told[0], script, index, told[1])
        elif name == "angular_velocity":
            things = self._receivers.before(script, index)
            kinds = {each.type or ("RigidBody2D" * (name not in self._declared)) for each in things}
            if "RigidBody2D" in kinds.intersection(self._scope.classes):
                self._survey.tell_of_code(NOTE, script, index, advice.NO_SPIN)
        elif name in self._any_lost:
            old = self._class_lacking(script, index, name)
            if old and not self._edit_accessor(script, index, patch, old):
                self._tell_of_lost(script, index, old, name)

    def _tell_of_lost(self, script: Script, index: int, old: str, name: str) -> None:
        """With no type to go by, the line may be about another class that has this member."""
        is_sure = any(each.type == old for each in self._receivers.before(script, index))
        is_sure = is_sure or script.code.text_at(index - 1) != "."
        is_kept = any(name in self._classes.added(each) for each in self._scope.classes)
        message, kind = advice.for_member(old, name), STOP
        if is_sure and advice.is_torque(name):
            kind = NEED
        elif not is_sure and ("3D" in script.code.text or is_kept):
            message, kind = f"If this is about a {old}: {message}", EDIT
        self._survey.tell_of_code(kind, script, index, message)

    def _edit_space(self, script: Script, index: int, patch: Patch) -> None:
        code, tokens = script.code, script.code.tokens
        if list(map(code.text_at, range(index - 4, index))) == ["get_world_2d", "(", ")", "."]:
            start = index - 4
            while code.text_at(start - 1) == "." and start > 1:
                start -= 2
                if code.text_at(start) == ")":
                    start = code.partners[start] - 1
            whose = (
                code.text[tokens[start].start : tokens[index - 5].start]
                if start < index - 4
                else "self"
            )
            patch.replace(tokens[start].start, tokens[index].end, f"RectSpace.of({whose})")
        elif "3d" not in code.text.lower():
            self._survey.tell_of_code(EDIT, script, index, advice.SPACE)

    def _edit_accessor(self, script: Script, index: int, patch: Patch, old: str) -> bool:
        """A script's class has properties, but no methods that get and set them."""
        code, tokens = script.code, script.code.tokens
        held, start = self._kept_property(old, tokens[index].text), tokens[index].start
        after = [code.text_at(index + step) for step in (1, 2, 3)]
        if held and tokens[index].text.startswith("set_") and after[0] == "(":
            patch.replace(start, tokens[index + 1].end, f'set(&"{held}", ')
        elif held and after == [".", "call_deferred", "("]:
            patch.replace(start, tokens[index + 3].end, f'set_deferred(&"{held}", ')
        elif held and after[:2] == ["(", ")"]:
            patch.replace(
                start,
                tokens[index + 2].end,
                held if code.text_at(index - 1) == "." else f"self.{held}",
            )
        else:
            return False
        return True

    def _kept_property(self, old: str, method: str) -> str:
        held = self._classes.accessed(old, method)
        return held if held is not None and held in self._classes.added(old) else ""

    def _class_lacking(self, script: Script, index: int, name: str) -> str:
        """Godot's class whose member this is, if the class that stands for it has none such."""
        code = script.code
        if code.text_at(index - 1) != ".":
            own = self._scope.rebased.get(script.root) or OLD_NAMES.get(script.root.extends, "")
            declares = (
                code.text_at(at - 1) == "var" for at, t in enumerate(code.tokens) if t.text == name
            )
            return own if name in self._lost.get(own, ()) and not any(declares) else ""
        for thing in self._receivers.before(script, index):
            if name in self._lost.get(thing.type, ()):
                return thing.type
            is_vague = thing.node is None and thing.type in ("", *self._classes.line("Node2D"))
            if is_vague and (old := self._any_lacking(name)):
                return old
        return ""

    def _any_lacking(self, name: str) -> str:
        """The same, for a name that nothing has but the converted classes of this game."""
        owners = [each for each in self._classes.owners(name) if not _UNLIKELY.search(each)]
        if name in self._declared or not set(owners) <= NEW_NAMES.keys():
            return ""
        used = {*_RESULTS, *(base for e in self._scope.classes for base in self._classes.line(e))}
        return next((each for each in owners if each in used and name in self._lost[each]), "")
