"""The typed attributes of Body, and the fields of the dataclasses."""

import textwrap
from collections.abc import Mapping

from rectphys._state import controls, parts, properties
from rectphys._state.setting import Form, Setting

_TYPES = {
    Form.NUMBER: "float",
    Form.PAIR: "Pair",
    Form.SWITCH: "bool",
    Form.WHOLE: "int",
    Form.LAYERS: "int",
    Form.CHOICE: "str",
    Form.CHANNEL: "str",
    Form.BODY: "Any",
}
_WRITTEN_BY_HAND = ("size", "path_channel")


def _fields(settings: list[Setting], arguments: Mapping[str, bool] | None = None) -> list[str]:
    """With `arguments`, those come by position and the rest by keyword."""
    lines = []
    for index, each in enumerate(settings):
        if arguments is not None and index == len(arguments):
            lines.append("_: KW_ONLY")
        lines += textwrap.wrap(each.help, 96, initial_indent="#: ", subsequent_indent="#: ")
        default = repr(each.default).replace("'", '"')
        kind = _TYPES[each.form] + " | None" * (each.form is Form.CHANNEL and not each.default)
        is_needed = arguments is not None and arguments.get(each.name)
        lines.append(f"{each.name}: {kind}" + ("" if is_needed else f" = {default}"))
    return lines


REGIONS = {
    "Body properties": [
        f"{each.name} = _Stored[{_TYPES[each.form]}]()"
        for each in (*properties.TRANSFORM, *properties.BODY)
        if each.op >= 0 and each.name not in _WRITTEN_BY_HAND
    ],
    **{f"{name} fields": _fields(rows) for name, rows in controls.CONTROLLERS.items()},
    **{f"{name} fields": _fields(k.settings, k.arguments) for name, k in parts.KINDS.items()},
}
