"""What the addon's controllers have for each button: its action, and the code that reads it."""

import textwrap

from rectphys._state import buttons, controls
from rectphys._state.buttons import BUTTONS, Button


def _action(button: Button) -> list[str]:
    text = f"The action that {button.does}."
    if button.keys:
        keys = f"{', '.join(button.keys)} or a gamepad's {button.gamepad}"
        text += f' If the project has no "{button.action}", it is {keys}.'
    return [
        *textwrap.wrap(text, 100, initial_indent="## ", subsequent_indent="## "),
        f'@export var {button.action_property} := &"{button.action}"',
    ]


def _reading(controller: str) -> list[str]:
    lines = ["var buttons := 0"]
    settings = [each.name for each in controls.CONTROLLERS[controller]]
    for button in buttons.read_by(controller):
        if button.needs and button.needs not in settings:
            raise ValueError(f"{button.name} needs {button.needs}, which a {controller} lacks")
        is_on = f"{button.needs} > 0.0 and " if button.needs else ""
        lines.append(f'if {is_on}_rect_holds(&"{button.name}", {button.action_property}):')
        lines.append(f"\tbuttons |= _RectSchema.{button.name.upper()}_BUTTON")
    return lines


def _added_actions() -> list[str]:
    lines = []
    for button in (each for each in BUTTONS.values() if each.keys):
        keys = ", ".join(f"KEY_{key.upper()}" for key in button.keys)
        gamepad = f"JOY_BUTTON_{button.gamepad.upper().replace(' ', '_')}"
        lines.append(f'\t&"{button.action}": {{"keys": [{keys}], "gamepad": {gamepad}}},')
    return ["const _RECT_ADDED_ACTIONS := {", *lines, "}"]


REGIONS = {
    "added actions": _added_actions(),
    "action properties": [f'"{each.action_property}",' for each in BUTTONS.values()],
    "steered controllers": [f'"Rect{name}",' for name in controls.STEERED],
    **{
        f"{name} actions": [line for each in buttons.read_by(name) for line in _action(each)]
        for name in controls.STEERED
    },
    **{f"{name} buttons": _reading(name) for name in controls.STEERED},
}
