"""The typed attributes of Body, and the fields of the dataclasses."""

import textwrap

from rectphys._state import controls, properties
from rectphys._state.setting import Form, Setting

_TYPES = {
    Form.NUMBER: "float",
    Form.PAIR: "Pair",
    Form.SWITCH: "bool",
    Form.WHOLE: "int",
    Form.LAYERS: "int",
    Form.CHOICE: "str",
}
_WRITTEN_BY_HAND = ("size",)


def _fields(settings: list[Setting]) -> list[str]:
    lines = []
    for each in settings:
        lines += textwrap.wrap(each.help, 96, initial_indent="#: ", subsequent_indent="#: ")
        default = repr(each.default).replace("'", '"')
        lines.append(f"{each.name}: {_TYPES[each.form]} = {default}")
    return lines


REGIONS = {
    "Body properties": [
        f"{each.name} = _Stored[{_TYPES[each.form]}]()"
        for each in (*properties.TRANSFORM, *properties.BODY)
        if each.op >= 0 and each.name not in _WRITTEN_BY_HAND
    ],
    **{f"{name} fields": _fields(rows) for name, rows in controls.CONTROLLERS.items()},
}
