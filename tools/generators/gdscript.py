"""The addon's exported properties, enums and signals, and the constants that it shares."""

import json
import re
import textwrap
from collections.abc import Collection, Iterable
from typing import Any

from rectphys._state import constants as c
from rectphys._state import controls, event_kinds, ops, parts, properties, stand_ins
from rectphys._state.buttons import BUTTONS
from rectphys._state.setting import Form, Setting

_TYPES = {Form.POINTS: "PackedVector2Array"}
_LOOKS = (
    *("GONE", "ACTIVE", "FACES_LEFT", "CROUCHED", "STATE_SHIFT"),
    *("HURT", "ATTACKING", "WAY_SHIFT", "TEMPLATE"),
)
_BODY = {each.godot_name: each for each in properties.BODY}


def _enum_name(setting: Setting) -> str:
    return setting.name.title().replace("_", "")


def _linked(text: str, members: Collection[str], parameters: Collection[str] = ()) -> str:
    def link(found: re.Match[str]) -> str:
        name = found[1]
        if name in parameters:
            return f"[param {name}]"
        return f"[member {name}]" if name in members else f"[code]{name}[/code]"

    return re.sub("`([^`]+)`", link, text)


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent="## ", subsequent_indent="## ")


def _annotation(setting: Setting) -> str:
    suffix = [f"suffix:{setting.unit}"] if setting.unit else []
    if isinstance(setting.editor, str):
        return setting.editor if setting.editor.startswith("@") else "@export"
    if setting.editor:
        low, high, *rest = setting.editor
        open_ends = ["or_less"] * (setting.low < 0) + ["or_greater"] * (high < setting.high)
        arguments = json.dumps([low, high, *rest, *open_ends, *suffix], ensure_ascii=False)
        return f"@export_range({arguments[1:-1]})"
    if setting.form is Form.LAYERS:
        return "@export_flags_2d_physics"
    if setting.form is Form.BODY:
        return "@export_storage" if setting.name == "template" else '@export_node_path("RectBody")'
    return f'@export_custom(PROPERTY_HINT_NONE, "{suffix[0]}")' if suffix else "@export"


def _initial(setting: Setting) -> str:
    """What follows the variable's name."""
    default = setting.default
    if setting.form in (Form.POINTS, Form.RESOURCE):
        return f": {_TYPES.get(setting.form, setting.editor)}"
    if setting.form is Form.CHANNEL:
        return f" := {json.dumps(default or '')}"
    if setting.form is Form.BODY:
        return ': Variant = ^""' if setting.name == "template" else ' := ^""'
    if setting.form is Form.CHOICE:
        return f" := {_enum_name(setting)}.{default.upper()}"
    if setting.form is Form.PAIR:
        return f" := Vector2{default}" if any(default) else " := Vector2.ZERO"
    return f" := {json.dumps(float(default) if setting.form is Form.NUMBER else default)}"


def _accessors(setting: Setting, notice: str) -> list[str]:
    name = setting.godot_name
    if setting is _BODY["velocity"]:  # the engine changes it on every tick
        return [
            "get:",
            "\tif rectphys_link:",
            "\t\treturn rectphys_link.velocities[rectphys_slot]",
            "\treturn _rect.own_velocity",
            "set(value):",
            "\tif rectphys_link:",
            "\t\trectphys_link.port.set_velocity(rectphys_slot, value)",
            "\telse:",
            "\t\t_rect.set_own_velocity(value)",
        ]
    value = "_RectBinding.Describe.bits(value)" if setting.form is Form.LAYERS else "value"
    lending = ["get:", f'\treturn _rect.lend(&"{name}", {name})']
    setter = ["set(value):", f"\t{name} = {value}", f"\t{notice.format(name)}"]
    return lending + setter if setting.form is Form.POINTS else setter


def _exports(settings: list[Setting], notice: str) -> list[str]:
    lines, group, names = [], "", [each.name for each in settings]
    for each in settings:
        if each.group != group:
            group = each.group
            lines += ["", f'@export_group("{group}")']
        lines += _comment(_linked(each.help, names))
        declaration = [_annotation(each), f"var {each.godot_name}{_initial(each)}:"]
        lines += [" ".join(declaration)] if len(" ".join(declaration)) <= 100 else declaration
        lines += [f"\t{line}" for line in _accessors(each, notice)]
    return lines


def _enums(settings: list[Setting]) -> list[str]:
    lines, names = [], [each.name for each in settings]
    for each in (each for each in settings if each.form is Form.CHOICE):
        lines += [*_comment(_linked(each.help, names)), f"enum {_enum_name(each)} {{"]
        lines += [f"\t{key.upper()},  ## {_linked(t, names)}" for key, t in each.options.items()]
        lines.append("}")
    return lines


def _signals() -> list[str]:
    lines = []
    for kind in event_kinds.KINDS:
        parameters = ", ".join(f"{name}: {type_name}" for name, type_name, _ in kind.parameters)
        lines += _comment(_linked(kind.help, _BODY, [name for name, _, _ in kind.parameters]))
        lines.append(f"signal {kind.signal}({parameters})".removesuffix("()"))
    return lines


def _world_signals() -> list[str]:
    """Those of parts, since a tile has no node to emit them, and a HUD wants them all."""
    lines = []
    for kind in event_kinds.KINDS[event_kinds.DEATH :]:
        typed = [f"{name}: {type_name}" for name, type_name, _ in kind.parameters]
        text = re.sub(r"\b[Tt]he body\b|^This \w+", "`body`", kind.help)
        lines += _comment(_linked(text, (), ["body", *(name for name, _, _ in kind.parameters)]))
        lines.append(f"signal {kind.signal}({', '.join(['body: Node2D', *typed])})")
    return lines


def _part(kind: parts.PartKind) -> list[str]:
    names = [each.name for each in kind.settings]
    return [
        f'@icon("../icons/rect_{kind.snake_name}.svg")',
        f"class_name Rect{kind.name}",
        "extends RectPart",
        *_comment(_linked(kind.help, names)),
        *(["", *_resource(kind.settings)] if kind.settings else []),
    ]


def _resource(settings: list[Setting]) -> list[str]:
    enums = _enums(settings)
    return [*enums, *[""] * bool(enums), *_exports(settings, "emit_changed()")]


def _resources() -> list[str]:
    """By class: the names of its settings, what they apply to, and how a part is drawn."""
    lines = []
    settings = controls.CONTROLLERS | {name: kind.settings for name, kind in parts.KINDS.items()}
    for name, rows in settings.items():
        siblings = {each.name: each for each in rows}
        entries = [f'"settings":\n{_wrapped(json.dumps(list(siblings)))}']
        if used := [f'"{e.name}": {_condition(e, siblings)}' for e in rows if e.applies]:
            inside = "".join(f"\n\t{each}," for each in used)
            entries.append(f'"applies":\n{{{inside}\n}}')
        if kind := parts.KINDS.get(name):
            entries += [
                f'"color": Color("{kind.colour}")',
                f'"sensor": {json.dumps(kind.is_sensor)}',
            ]
            lines_of_help = textwrap.wrap(kind.help.replace("`", ""), 80)
            entries.append('"help":\n' + "\n+ ".join(json.dumps(f"{n}\n") for n in lines_of_help))
        inner = "\n".join(f"{entry}," for entry in entries)
        lines += [f'\t"Rect{name}":', "\t{", *(f"\t\t{line}" for line in inner.split("\n")), "\t},"]
    return ["const RESOURCES := {", *lines, "}"]


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 88)


def _block(start: str, items: Iterable[str], end: str) -> list[str]:
    return [start, *(f"\t{item}," for item in items), end]


def _condition(setting: Setting, siblings: dict[str, Setting] = _BODY) -> str:
    def number(name: str, value: Any) -> Any:
        return list(siblings[name].options).index(value) if isinstance(value, str) else value

    return json.dumps({k: [number(k, v) for v in each] for k, each in setting.applies.items()})


def _owners(setting: Setting) -> str:
    roles = ", ".join(f"StandsFor.{role.upper()}" for role in setting.applies["stands_for"])
    return f'&"{setting.name}": [{roles}]'


def _schema() -> list[str]:
    packed = (f"{ops.NAMES[op].upper()} = {op}" for op in ops.FROM_NODES)
    kinds = event_kinds.KINDS
    mutual = [kind for kind in kinds[event_kinds.DEATH :] if kind.is_mutual]
    signals = (json.dumps([k.signal, *(taken for _, _, taken in k.parameters)]) for k in kinds)
    conditions = (f'"{each.name}": {_condition(each)}' for each in _BODY.values() if each.applies)
    switches = dict.fromkeys(name for each in _BODY.values() for name in each.applies)
    return [
        "## The edits that travel as packed arrays.",
        *_block("enum Op {", packed, "}"),
        *_block("enum Kind {", map(str.upper, _BODY["kind"].options), "}"),
        *_block("enum StandsFor {", map(str.upper, stand_ins.SETTINGS[0].options), "}"),
        *_block("enum Event {", (kind.name.upper() for kind in kinds), "}"),
        "",
        *(f"const {name.upper()}_BUTTON := {each.bit}" for name, each in BUTTONS.items()),
        *_block("const BUTTONS := {", (f'&"{n}": {n.upper()}_BUTTON' for n in BUTTONS), "}"),
        "## The flags of a body in a tick's update.",
        f"const TOUCH_FLAGS := {c.SIDES}",
        *(f"const {name} := {getattr(c, name)}" for name in ("ON_FLOOR", "ON_WALL", "ON_CEILING")),
        f"const MOVED := {c.REPORT_MOVED}",
        *(f"const {n} := {getattr(c, f'REPORT_{n}')}" for n in _LOOKS),
        *_block("const STATES: Array[String] = [", map(json.dumps, controls.STATES), "]"),
        "## The events that `other` emits too.",
        *_block("const MUTUAL := [", (f"Event.{k.name.upper()}" for k in mutual), "]"),
        "## The controllers and the parts.",
        *_resources(),
        "## By event: its signal, then what each argument is.",
        *_block("const SIGNALS := [", signals, "]"),
        "## What the engine holds of a RectBody.",
        *_block("const BODY_PROPERTIES: Array[StringName] = [", (f'&"{n}"' for n in _BODY), "]"),
        "## What it holds of the stand-ins too, each with those that have it.",
        *_block("const STAND_IN_PROPERTIES := {", map(_owners, stand_ins.SETTINGS[1:]), "}"),
        "## The values that other properties must have for one to apply.",
        *_block("const APPLIES := {", conditions, "}"),
        "## Those other properties.",
        *_block("const SWITCHES: Array[StringName] = [", (f'&"{n}"' for n in switches), "]"),
    ]


REGIONS = {
    "schema": _schema(),
    "signals": _signals(),
    "Body enums": _enums(properties.BODY),
    "Body properties": _exports(properties.BODY, '_rect.change(&"{0}", {0})'),
    "World properties": _exports(properties.WORLD, '_rect_change("{0}", {0})'),
    **{
        f"{name} enums": _enums(rows) for name, rows in controls.CONTROLLERS.items() if _enums(rows)
    },
    **{
        f"{name} settings": _exports(rows, "emit_changed()")
        for name, rows in controls.CONTROLLERS.items()
    },
    "World signals": _world_signals(),
    **{f"{name} part": _part(kind) for name, kind in parts.KINDS.items()},
}
