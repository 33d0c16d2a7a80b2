"""What is wrong with a node, going by the project's other files. None of them is run."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path

from rectphys._checking import latecomers
from rectphys._checking.findings import Finding
from rectphys._godot_files.project import Project
from rectphys._godot_files.source import LevelError, is_file
from rectphys._nodes.descriptions import BodyNode, ControllerResource
from rectphys._state import buttons
from rectphys._state.controls import STEERED
from rectphys.behaviours._parameters import Description, describe, like, no_such

#: Godot's own actions, which a project.godot lists only if they were changed, and the addon's.
_BUILT_IN = [
    *(button.action for button in buttons.BUTTONS.values()),
    *(f"ui_{name}" for name in ("accept", "select", "cancel", "left", "right", "up", "down")),
]
_MORE_BUILT_IN = re.compile(
    r"ui_(page_up|page_down|home|end|focus_(next|prev|mode)|menu|cut|copy|paste|undo|redo"
    r"|close_dialog|unicode_start|swap_input_direction"
    r"|(text|graph|filedialog|colorpicker|accessibility)_[\w.]+)"
)
_MOVES = ("left_action", "right_action", "up_action", "down_action")


class ProjectRules:
    """Reads each file once, so make a new one after any is saved."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._described: dict[Path, Description | str] = {}
        self.later_layers = cache(lambda: latecomers.layers_in(root))

    def check(self, node: BodyNode) -> list[Finding]:
        return [*self._actions_of(node), *self._behaviour_of(node)]

    def mention(self, nodes: Iterable[object], text: str) -> bool:
        """Whether any of these nodes' behaviours has a text in its code or its parameters."""
        bodies = [node for node in nodes if isinstance(node, BodyNode)]
        files = {file for node in bodies if (file := self._file_of(node)) and is_file(file)}
        quoted = re.compile(rb"""["']%b["']""" % re.escape(text.encode()))
        given = (value for node in bodies for value in _parameters_of(node).values())
        return any(isinstance(each, str) and each == text for each in given) or any(
            quoted.search(file.read_bytes()) for file in files if self._is_readable(file)
        )

    def _actions_of(self, node: BodyNode) -> Iterator[Finding]:
        controller = node.properties.get("controller")
        if not isinstance(controller, ControllerResource) or self._actions is None:
            return
        for name in _actions_read(controller):
            action = controller.properties.get(name, "")
            if not isinstance(action, str) or not action or action in self._actions:
                continue
            if not _MORE_BUILT_IN.fullmatch(action):
                close = difflib.get_close_matches(action, self._actions, n=1)
                remedy = "Add it under Project Settings, Input Map."
                remedy = f'Did you mean "{close[0]}"?' if close else remedy
                message = f'Its {name} is "{action}", and there is no such input action. {remedy}'
                yield Finding("unknown-action", message)

    def _behaviour_of(self, node: BodyNode) -> Iterator[Finding]:
        if (file := self._file_of(node)) is None:
            return
        path = node.properties["behaviour"]
        if not is_file(file):
            yield Finding("missing-behaviour", f"Its behaviour, {path}, is missing.", "error")
            return
        described = self._describe(file)
        if isinstance(described, str):
            yield Finding(
                "bad-behaviour", f"Its behaviour, {path}, cannot run: {described}.", "error"
            )
            return
        known = {each.name: each for each in described.parameters}
        for name, value in _parameters_of(node).items():
            fault = ""
            if name not in known:
                fault = f"{path} {no_such(name, known)}" if described.is_complete else ""
            elif known[name].type == "body":
                fault = (
                    f"parameter {name!r} leads to no body"
                    if value and name not in node.links
                    else ""
                )
            else:
                try:
                    like(known[name].default, value, name)
                except TypeError as error:
                    fault = str(error)
            if fault:
                message = f"Its behaviour will not start: {fault}{'.' * (fault[-1] != '?')}"
                yield Finding("bad-parameter", message, "error")

    def _file_of(self, node: BodyNode) -> Path | None:
        path = node.properties.get("behaviour")
        return self._root / path.removeprefix("res://") if isinstance(path, str) and path else None

    def _is_readable(self, file: Path) -> bool:
        return not isinstance(self._describe(file), str)

    def _describe(self, file: Path) -> Description | str:
        if file not in self._described:
            try:
                self._described[file] = describe(file)
            except ValueError as error:
                self._described[file] = str(error)
        return self._described[file]

    @cached_property
    def _actions(self) -> list[str] | None:
        """None if there is no project.godot to tell."""
        try:
            settings = Project(self._root, lambda source: None).settings
        except LevelError:
            return None
        names = (name for section in settings for name in section.properties)
        own = [name.removeprefix("input/") for name in names if name.startswith("input/")]
        return [*own, *_BUILT_IN] if settings else None


def _actions_read(controller: ControllerResource) -> list[str]:
    """The properties that name the input actions which it reads."""
    kind, given = controller.type.removeprefix("Rect"), controller.properties
    if kind not in STEERED or not given.get("read_input", True):
        return []
    used = [each for each in buttons.read_by(kind) if not each.needs or given.get(each.needs)]
    return [*_MOVES, *(each.action_property for each in used)]


def _parameters_of(node: BodyNode) -> Mapping[str, object]:
    given = node.properties.get("behaviour_parameters")
    return given if isinstance(given, Mapping) else {}
