"""The docs' tables of settings, events, parts and buttons."""

import math
from collections.abc import Iterable
from typing import Any

from rectphys._state import controls, event_kinds, parts, properties
from rectphys._state.buttons import BUTTONS, Button
from rectphys._state.constants import SIDES
from rectphys._state.setting import Form, Setting

_ANGLES = {math.pi / 4: "π/4", math.pi / 12: "π/12"}
_SIDES = {0: "none", SIDES: "all"}


def _table(heading: list[str], rows: Iterable[list[str]]) -> list[str]:
    lines = [f"| {' | '.join(row)} |" for row in (heading, *rows)]
    return ["", lines[0], "|" + "---|" * len(heading), *lines[1:], ""]


def _value(value: Any) -> str:
    if isinstance(value, str):
        return f'`"{value}"`'
    if isinstance(value, tuple):
        return f"({', '.join(map(_value, value))})"
    if value is None or isinstance(value, bool):
        return str(value)
    return _ANGLES.get(value, f"{value:,.12g}")


def _applies(setting: Setting) -> str:
    words = {("sensor", True): "sensor", ("sensor", False): "solid", ("one_way", True): "one-way"}
    return ", ".join(
        " or ".join(words.get((name, value), str(value)) for value in values)
        for name, values in setting.applies.items()
    )


def _row(setting: Setting) -> list[str]:
    meaning = setting.help + "".join(
        f" {_value(name)}: {text[0].lower()}{text[1:]}" for name, text in setting.options.items()
    )
    if setting.form in (Form.NUMBER, Form.PAIR) and setting.high == 1:
        meaning += f" From {setting.low} to 1."
    if setting.long_name:
        meaning += f" In Godot it is `{setting.long_name}`."
    default = _SIDES[setting.default] if setting.name == "sides" else _value(setting.default)
    return [f"`{setting.name}`", f"{default} {setting.unit}".strip(), meaning]


def _part(kind: parts.PartKind) -> list[str]:
    rows = [_row(each) for each in kind.settings]
    for row, each in zip(rows, kind.settings, strict=True):
        row[1] = "must be given" if kind.arguments.get(each.name) else row[1]
    table = _table([f"`{kind.name}`", "Default", "Meaning"], rows) if rows else [""]
    return ["", kind.help, *table]


def _part_summary(kind: parts.PartKind) -> list[str]:
    if unknown := set(kind.events) - {each.name for each in event_kinds.KINDS}:
        raise ValueError(f"{kind.name} sends {sorted(unknown)}; declare that in event_kinds.py")
    link, usually = f"[`{kind.name}`](#{kind.name.lower()})", ("solid", "sensor")[kind.is_sensor]
    return [link, kind.acts_on, usually, ", ".join(map(_value, kind.events))]


def _button(button: Button) -> list[str]:
    action = f"`{button.action_property}`, by default `{button.action}`"
    if button.keys:
        keys = f"{', '.join(button.keys)} or a gamepad's {button.gamepad}"
        action += f": {keys}, if the project has no such action"
    readers = ", ".join(f"`{name}`" for name in button.controllers)
    readers += f", if `{button.needs}` is above 0" * bool(button.needs)
    return [f"`{button.name}`", readers, action]


def _events() -> list[str]:
    rows = []
    for kind in event_kinds.KINDS:
        names = ", ".join(name for name, _, _ in kind.parameters)
        rows.append([_value(kind.name), f"`{kind.signal}({names})`", kind.help])
    return _table(["Kind", "Signal of the body", "When"], rows)


REGIONS = {
    "Body properties": _table(
        ["Property", "Default", "Meaning", "Only if"],
        ([*_row(each), _applies(each)] for each in (*properties.TRANSFORM, *properties.BODY)),
    ),
    "World properties": _table(["Property", "Default", "Meaning"], map(_row, properties.WORLD)),
    "events": _events(),
    "buttons": _table(["Button", "Read by", "Action in Godot"], map(_button, BUTTONS.values())),
    "parts": _table(
        ["Part", "Acts on", "Usually", "[Events](python.md#events)"],
        map(_part_summary, parts.KINDS.values()),
    ),
    **{
        f"{name} settings": _table([f"`{name}`", "Default", "Meaning"], map(_row, rows))
        for name, rows in controls.CONTROLLERS.items()
    },
    **{f"{name} settings": _part(kind) for name, kind in parts.KINDS.items()},
}
