"""The addon's and the extension's side of the bridge: messages, requests and shared numbers."""

import json
import textwrap
import types
import typing
from typing import Annotated, Any

from rectphys import _editor
from rectphys._bridge import dispatch, messages, queries, server
from rectphys._nodes import builder
from rectphys._state import event_kinds, ops, stand_ins, status, tables
from rectphys._state import questions as q

_PLAIN: dict[Any, str] = {
    **{bool: "bool", int: "int", float: "float", str: "String", bytes: "PackedByteArray"},
    **{kind: kind.__name__ for kind in (messages.Vector2, messages.Vector2i, messages.Rect2)},
    **{dict: "Dictionary", list: "Array"},
}
_C_TYPES = {"<i4": "int32_t", "<f4": "float"}


def _present(hint: Any) -> Any:
    """X for `X | None`, or else None."""
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    return typing.get_args(hint)[0] if is_union else None


def _item(hint: Any) -> Any:
    """The message that a list holds, or None."""
    item = typing.get_args(hint)[0] if typing.get_origin(hint) is list else None
    return item if item in messages.MESSAGES else None


def _is_of_lists(hint: Any) -> bool:
    return typing.get_origin(hint) is dict and _item(typing.get_args(hint)[1]) is not None


def _is_editors(declared: Any) -> bool:
    return str(declared.__module__).startswith(_editor.__name__)


def _type(hint: Any, scope: dict[bool, str]) -> str:
    """`scope` is what comes before a message's name: the editor's, and the game's."""
    if typing.get_origin(hint) is Annotated:
        return str(typing.get_args(hint)[1].name)
    if (record := _present(hint) or hint) in messages.MESSAGES:
        return scope[_is_editors(record)] + f"Rect{record.__name__}"
    return _PLAIN.get(typing.get_origin(hint) or hint, "Variant")


def _written(name: str, hint: Any, base: str) -> str:
    if hint in messages.MESSAGES:
        return f"{name}.write()"
    if _present(hint) in messages.MESSAGES:
        return f"{name}.write() if {name} else null"
    if _is_of_lists(hint):
        return f"{base}write_lists({name})"
    return f"{base}write_all({name})" if _item(hint) else name


def _read(value: str, hint: Any, scope: dict[bool, str]) -> str:
    if (_present(hint) or hint) in messages.MESSAGES:
        return f"{_type(hint, scope)}.read({value})"
    if _is_of_lists(hint):
        return f"read_lists({value}, {_type(_item(typing.get_args(hint)[1]), scope)}.read)"
    return f"{value}.map({_type(_item(hint), scope)}.read)" if _item(hint) else value


def _listed(start: str, items: list[str], end: str, depth: int) -> list[str]:
    """On one line if that fits."""
    indent = "\t" * depth
    if 4 * depth + len(line := start + ", ".join(items) + end) <= 100:
        return [indent + line]
    return [indent + start, *(f"{indent}\t{item}," for item in items), indent + end]


def _comment(declared: Any) -> list[str]:
    summary = str(declared.__doc__ or "").partition("\n\n")[0]
    return textwrap.wrap(summary, 100, initial_indent="## ", subsequent_indent="## ")


def _message(kind: Any, scope: dict[bool, str]) -> list[str]:
    name, hints = f"Rect{kind.__name__}", messages.hints_of(kind)
    kinds = {field: _type(hint, scope) for field, hint in hints.items()}
    defaults = {field: f" = {json.dumps(value)}" for field, value in kind._field_defaults.items()}
    given = [f"its_{field}: {kinds[field]}{defaults.get(field, '')}" for field in hints]
    reads = [_read(f"fields[{index}]", hint, scope) for index, hint in enumerate(hints.values())]
    return [
        *("", "", *_comment(kind), f"class {name}:", "\textends RectMessage"),
        *(f"\tvar {field}: {kinds[field]}" for field in hints),
        *("", *_listed("func _init(", given, ") -> void:", 1)),
        *(f"\t\t{field} = its_{field}" for field in hints),
        *("", f"\tstatic func read(fields: Variant) -> {name}:"),
        *("\t\tif fields == null:", "\t\t\treturn null"),
        *_listed(f"return {name}.new(", reads, ")", 2),
        *("", "\tfunc write() -> Array:"),
        *_listed("return [", [_written(field, hint, "") for field, hint in hints.items()], "]", 2),
    ]


def _request(name: str, function: Any, scope: dict[bool, str]) -> list[str]:
    hints = {key: messages.hints_of(function)[key] for key in dispatch.HANDLERS[name].readers}
    given = [f"{key}: {_type(hint, scope)}" for key, hint in hints.items()]
    sent = [_written(key, hint, "RectMessage.") for key, hint in hints.items()]
    return [
        *("", "", *_comment(function)),
        *_listed(f"static func {name.removeprefix('editor_')}(", given, ") -> Array:", 0),
        *_listed("return [", [json.dumps(name), *sent], "]", 1),
    ]


def _side(is_editor: bool) -> dict[str, list[str]]:
    server.load_requests()
    _editor.load_requests()
    title = "editor" if is_editor else "game"
    own = {is_editor: "", not is_editor: "RectMessages."}
    outside = {True: "RectEditorMessages.", False: "RectMessages."}
    return {
        f"{title} messages": [
            line
            for kind in messages.MESSAGES
            if _is_editors(kind) == is_editor
            for line in _message(kind, own)
        ][2:],
        f"{title} requests": [
            line
            for name, (function, _) in sorted(dispatch.HANDLERS.items())
            if _is_editors(function) == is_editor
            for line in _request(name, function, outside)
        ][2:],
    }


def _places(prefix: str, names: Any) -> dict[str, int]:
    return {f"{prefix}{name.upper()}": index for index, name in enumerate(names)}


def _of(module: Any, names: str) -> dict[str, int]:
    return {name: getattr(module, name) for name in names.split()}


def _enum(name: str, members: Any) -> list[str]:
    return _listed(f"enum {name} {{ ", [each.upper() for each in members], " }", 0)


_SHARED = {
    **_of(q, "SLOT_SHIFT CARRIED TURNED RESTYLED NOT_PLACED MANY_EVENTS"),
    **_of(status, "OTHER_THREAD"),
    **_places("SLIDE_", q.SLIDE),
    **_places("EVENT_", q.EVENT),
    "EVENT_WIDTH": len(q.EVENT),
    **_places("", q.STEP_RESULTS),
}


def _numbers() -> list[str]:
    constants = {
        **_SHARED,
        "PROTOCOL": server.PROTOCOL,
        **_of(q, "BUTTON_SHIFT IN_THE_WAY MISS NOT_CONVEX PROBE_IS_SET"),
        **q.OPTIONS,
        **_places("ROW_", q.ROW),
        **_places("COLLISION_", q.COLLISION),
        **_places("SHOT_", q.SHOT),
        "SHOT_WIDTH": len(q.SHOT),
        **{"COLLISION_WIDTH": len(q.COLLISION), "SNAP": stand_ins.SNAP},
        **{"ROW_WIDTH": len(q.ROW), "SLIDE_WIDTH": len(q.SLIDE), "SLIDE": queries.SLIDE},
        **{f"PLACE_{name}": n for name, n in _of(builder, "POSITION ROTATION SHAPE").items()},
    }
    texts = (textwrap.wrap(text, 80, drop_whitespace=False) for _, text in status.ERRORS.values())
    refusals = ("\n\t+ ".join(map(json.dumps, lines)) for lines in texts)
    return [
        *_enum("Packet", (each.name for each in server.Packet)),
        *_enum("Question", q.QUESTIONS),
        "",
        *(f"const {name} := {value}" for name, value in constants.items()),
        "## By a kernel's status, why it gave up.",
        "const REFUSALS := {",
        *(f"\t{code}:\n\t{text}," for code, text in zip(status.ERRORS, refusals, strict=True)),
        "}",
    ]


def _header() -> list[str]:
    constants = {
        **_SHARED,
        **_of(q, "SLID POSE_TICKS"),
        **_of(status, "MALFORMED"),
        **_of(event_kinds, "HIT"),
        **{"OP_VELOCITY": int(ops.Op.VELOCITY)},
        **{f"COLUMN_{name}": n for name, n in _of(tables, "ADDRESS COUNT ITEM_SIZE").items()},
        **{f"PACKET_{each.name}": int(each) for each in server.Packet},
    }
    fields = (f"    {_C_TYPES[q.SHOWN[name].str]} {name};" for name in q.SHOWN.names or ())
    enum = ["enum {", *(f"    {name} = {value}," for name, value in constants.items()), "};"]
    return [*enum, "", "typedef struct {", *fields, "} Shown;"]


REGIONS = {**_side(False), **_side(True), "wire numbers": _numbers()}
HEADER_REGIONS = {"constants": _header()}
