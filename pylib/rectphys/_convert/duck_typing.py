"""Keeps the answers of `has_method("kill")`, `"velocity" in body` and the like as they were.

A stand-in has members that Godot's class has not, so such a line goes through the addon's RectDuck.
So does a name in a string, where only the running game can tell whether its member was renamed.
"""

from rectphys._convert.clashes import Clashes
from rectphys._convert.classes import NODES, OLD_NAMES, Classes
from rectphys._convert.receivers import ANYTHING, Receivers, Thing
from rectphys._convert.report import NOTE
from rectphys._convert.scope import Scope
from rectphys._convert.survey import Script, Survey
from rectphys._convert.texts import Patch
from rectphys._godot_files.expressions import arguments, operand_before, sides_of_in, text_in

_QUESTIONS = {"has_method": "can_call", "has_signal": "can_emit", "get": "read"}
#: By the word that declares a member, the functions whose first argument names one of their own.
_NAMING = {
    "func": "call callv call_deferred call_thread_safe call_deferred_thread_group rpc rpc_config "
    "get_method_argument_count",
    "var": "set set_deferred set_thread_safe set_deferred_thread_group set_indexed get_indexed",
    "signal": "emit_signal connect disconnect is_connected has_connections "
    "get_signal_connection_list",
}
_OF_OWN = {name: (word, 0) for word, names in _NAMING.items() for name in names.split()}
_OF_OWN["rpc_id"] = "func", 1
#: Those whose second argument names a member of their first.
_OF_FIRST = {"Callable": "func", "add_do_method": "func", "add_undo_method": "func"}
_OF_FIRST |= {"tween_property": "var", "add_do_property": "var", "add_undo_property": "var"}
_OF_FIRST |= {"Signal": "signal"}
#: Those that name a member of many nodes, and in which argument.
_OF_MANY = {"call_group": 1, "set_group": 1, "call_group_flags": 2, "set_group_flags": 2}
_OF_MANY |= {"propagate_call": 0}
#: A Signal or an Array has these too, with fewer arguments or with no name.
_TAKE_TWO = {"connect", "disconnect", "is_connected", "set"}
_GETTERS = {"get_node", "get_node_or_null", "get_parent", "get_child", "get_collider", "get_owner"}
_TEXTS = ("", "String", "StringName", "NodePath")


class DuckTyping:
    """It comes after a script's other edits, since it copies what they made."""

    def __init__(
        self, survey: Survey, scope: Scope, classes: Classes, receivers: Receivers, clashes: Clashes
    ) -> None:
        self._survey, self._scope, self._classes = survey, scope, classes
        self._receivers, self._clashes = receivers, clashes

    def edit(self, script: Script, patch: Patch) -> None:
        code = script.code
        # Of two expressions that begin at one token, the outer ends later and must be opened first.
        for index in reversed(range(len(code.tokens) if self._scope.classes else 0)):
            text = code.text_at(index)
            if text == "in":
                self._edit_in(script, index, patch)
            elif text == "[" and index and code.tokens[index - 1].is_operand:
                self._edit_index(script, index, patch)
            elif code.text_at(index + 1) == "(" and code.text_at(index - 1) != "func":
                self._edit_call(script, index, patch)

    def _edit_in(self, script: Script, index: int, patch: Patch) -> None:
        code, tokens = script.code, script.code.tokens
        sides = sides_of_in(code, index)
        if sides is None or code.text_at(code.statement(index).start) == "const":
            return
        name, whose = sides
        if self._needs_duck(script, name, self._receivers.ending_at(script, whose[-1]), patch):
            opening = f"{'not ' * (name.stop < index)}RectDuck.is_in("
            patch.insert(tokens[name.start].start, opening)
            _join(script, patch, range(name.stop, index + 1))
            patch.insert(tokens[whose[-1]].end, ")")

    def _edit_index(self, script: Script, index: int, patch: Patch) -> None:
        """`body["size"]`. What has no type is taken for a Dictionary."""
        name = range(index + 1, script.code.partners.get(index, 0))
        if name and self._clashes.new_name(text_in(script.code, name) or ""):
            things = self._receivers.ending_at(script, index - 1)
            if all(each.type for each in things):
                self._follow(
                    script, name, "var", things, operand_before(script.code, index - 1), patch
                )

    def _edit_call(self, script: Script, index: int, patch: Patch) -> None:
        code, function = script.code, script.code.text_at(index)
        at = index
        if function in ("call", "call_deferred", "bind") and code.text_at(index - 1) == ".":
            at -= 2 * (code.text_at(index - 2) in _OF_OWN)  # as in `emit_signal.call_deferred(…)`
            function = code.text_at(at)
        if function == "create" and code.text_at(index - 2) == "Callable":
            function = "Callable"
        if not any(function in each for each in (_QUESTIONS, _OF_OWN, _OF_FIRST, _OF_MANY)):
            return
        given = arguments(code, index + 1)
        whose = operand_before(code, at - 2) if code.text_at(at - 1) == "." else None
        if whose is not None and code.source(whose.start, whose.stop) in ("super", "RectDuck"):
            return
        if function in _QUESTIONS and len(given) == 1:
            # With `:=`, Godot knows a type that is not an object's, such as a packed array's.
            is_inferred = whose is not None and code.text_at(whose.start - 1) == ":="
            things = self._receivers.before(script, at)
            if not (function == "get" and is_inferred) and self._needs_duck(
                script, given[0], things, patch
            ):
                _route(script, index, whose, _QUESTIONS[function], patch)
        elif function in _OF_OWN and len(given) > max(_OF_OWN[function][1], function in _TAKE_TWO):
            word, place = _OF_OWN[function]
            things = self._receivers.before(script, at)
            self._follow(script, given[place], word, things, whose, patch)
        elif function in _OF_FIRST and len(given) > 1:
            things = self._receivers.ending_at(script, given[0][-1])
            self._follow(script, given[1], _OF_FIRST[function], things, given[0], patch)
        elif function in _OF_MANY and len(given) > _OF_MANY[function]:
            self._edit_many(script, index, given[_OF_MANY[function]], whose, patch)

    def _needs_duck(self, script: Script, name: range, things: list[Thing], patch: Patch) -> bool:
        """Whether an answer could change. A name that is surely renamed is just written anew."""
        text = text_in(script.code, name)
        if text is None:
            return self._may_be_text(script, name) and any(map(self._classes_of, things))
        if all(self._clashes.has_lost(each.script, text) for each in things):
            self._rename(script, name, patch)
            return False
        return any(self._differs(each, text) for each in things)

    def _follow(
        self,
        script: Script,
        name: range,
        word: str,
        things: list[Thing],
        whose: range | None,
        patch: Patch,
    ) -> None:
        """Have a name follow its member. `word` declares such members, and no `whose` is self."""
        code, clashes = script.code, self._clashes
        text = text_in(code, name)
        names = clashes.renamed(word) if text is None else [_first(text)]
        if not any(clashes.may_have_lost(each, old) for each in things for old in names):
            return
        if text is None and not self._may_be_text(script, name):
            return
        if text is not None and all(clashes.has_lost(each.script, names[0]) for each in things):
            self._rename(script, name, patch)
        elif target := "self" if whose is None else _repeated(script, whose, patch):
            patch.insert(code.tokens[name.start].start, f"RectDuck.name_on({target}, ")
            patch.insert(code.tokens[name[-1]].end, ")")
        elif text is None:
            message = "If this names a renamed member, write RectDuck.name_on(node, name)."
            self._survey.tell_of_code(NOTE, script, name.start, message)
        else:
            self._guess(script, name, things, patch)

    def _edit_many(
        self, script: Script, index: int, name: range, whose: range | None, patch: Patch
    ) -> None:
        text, clashes = text_in(script.code, name), self._clashes
        if script.code.text_at(index) != "call_group":
            if text is not None and clashes.new_name(text):
                self._guess(script, name, ANYTHING, patch)
        elif clashes.renamed("func") if text is None else self._is_added(text):
            _route(script, index, whose, "call_group", patch)

    def _guess(self, script: Script, name: range, things: list[Thing], patch: Patch) -> None:
        old = _first(script.code.tokens[name.start].content)
        if verdict := self._clashes.judge(things, old, None):
            self._rename(script, name, patch)
        elif verdict is None:
            self._clashes.ask(script, name.start, old)

    def _rename(self, script: Script, name: range, patch: Patch) -> None:
        token = script.code.tokens[name.start]
        old = _first(token.content)
        patch.replace(
            token.start, token.end, token.text.replace(old, self._clashes.new_name(old), 1)
        )

    def _may_be_text(self, script: Script, expression: range) -> bool:
        if script.code.text_at(expression.start) in ("RectDuck", "func"):
            return False
        if operand_before(script.code, expression[-1]) != expression:
            return True
        return any(
            each.type in _TEXTS for each in self._receivers.ending_at(script, expression[-1])
        )

    def _is_added(self, name: str) -> bool:
        classes = self._classes
        return any(
            name in classes.added(each) - classes.godots(each) for each in self._scope.classes
        )

    def _differs(self, thing: Thing, name: str) -> bool:
        line = thing.script.line() if thing.script else []
        if any(name in each.code.members for each in line):
            return self._clashes.has_lost(thing.script, name)
        return any(name in self._classes.differing(each) for each in self._classes_of(thing))

    def _classes_of(self, thing: Thing) -> list[str]:
        """Those of Godot's converted classes that it may be."""
        kind = thing.type
        if thing.script is not None and thing.node is None:
            root = thing.script.root
            kind = self._scope.rebased.get(root) or OLD_NAMES.get(root.extends, "")
            if not kind:
                return []
        if thing.node is not None:
            return [kind] if kind in NODES else []
        return [
            each for each in self._scope.classes if not kind or kind in self._classes.line(each)
        ]


def _first(path: str) -> str:
    return path.removeprefix(":").partition(":")[0]


def _route(script: Script, index: int, whose: range | None, function: str, patch: Patch) -> None:
    """Turn `whose.name(` into `RectDuck.function(whose, `."""
    tokens = script.code.tokens
    if whose is None:
        patch.replace(tokens[index].start, tokens[index + 1].end, f"RectDuck.{function}(self, ")
    else:
        patch.insert(tokens[whose.start].start, f"RectDuck.{function}(")
        _join(script, patch, range(index - 1, index + 2))


def _join(script: Script, patch: Patch, between: range) -> None:
    """Put a comma in the place of some tokens. Line ends and comments stay."""
    text, tokens = script.code.text, script.code.tokens
    start, end = tokens[between.start - 1].end, tokens[between.stop].start
    if "\n" not in text[start:end]:
        patch.replace(start, end, ", ")
        return
    for at in between:
        patch.replace(tokens[at].start, tokens[at].end, "," * (at == between.start))


def _repeated(script: Script, expression: range, patch: Patch) -> str:
    """Its new text, or "" if working it out twice might do something."""
    code = script.code
    start, end = code.tokens[expression.start].start, code.tokens[expression[-1]].end
    called = (code.tokens[at - 1] for at in expression if code.text_at(at) == "(")
    is_plain = all(not each.is_operand or each.text in _GETTERS for each in called)
    is_safe = is_plain and "\n" not in code.text[start:end]
    return patch.part(code.text, start, end) if is_safe else ""
