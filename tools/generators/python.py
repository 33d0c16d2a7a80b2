"""The typed attributes of Body, the parts' classes, the controllers' fields and the buttons."""

import textwrap
from collections.abc import Iterable, Mapping

from rectphys._state import controls, parts, properties, stand_ins
from rectphys._state.buttons import BUTTONS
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


def _part(kind: parts.PartKind) -> list[str]:
    text = textwrap.wrap(f'"""{kind.help}"""', 96)
    if len(text) > 1:
        text = [*textwrap.wrap(f'"""{kind.help}', 96), '"""']
    fields = ["", *_fields(kind.settings, kind.arguments)] if kind.settings else []
    body = [*text, "", f'_KIND = KINDS["{kind.name}"]', *fields]
    return ["@dataclass(frozen=True)", f"class {kind.name}(Part):", *_indented(body), "", ""]


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _button_bits() -> list[str]:
    terms = (f'buttons.{name.upper()} * _checks.switch("{name}", {name})' for name in BUTTONS)
    return [f"held {'|=' if index else '='} {term}" for index, term in enumerate(terms)]


REGIONS = {
    "Body properties": [
        f"{each.name} = _Stored[{_TYPES[each.form]}]()"
        for each in (*properties.TRANSFORM, *properties.BODY, *stand_ins.SETTINGS)
        if each.op >= 0 and each.name not in _WRITTEN_BY_HAND
    ],
    **{f"{name} fields": _fields(rows) for name, rows in controls.CONTROLLERS.items()},
    "part classes": [line for kind in parts.KINDS.values() for line in _part(kind)],
    "part exports": ["__all__ += [", *_indented(f'"{n}",' for n in sorted(parts.KINDS)), "]"],
    "part imports": [
        "from .parts import (",
        *_indented(f"{name}," for name in sorted([*parts.KINDS, "Part"])),
        ")",
    ],
    "button fields": [f"{name}: bool = False" for name in BUTTONS],
    "button parameters": [f"{name}: bool = False," for name in BUTTONS],
    "button bits": _button_bits(),
}
