"""A behaviour's attributes as JSON values. Reading them back never runs code that they name."""

import enum
import random
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rectphys.body import Body, Touch

#: The names that a behaviour can see, among which its enums are found.
Names = Mapping[str, Any]

_MAX_DEPTH = 64
_SEQUENCES = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}


def encode(value: Any, names: Names, depth: int = 0) -> Any:
    """Scalars stand for themselves, and anything else is a list that starts with a tag."""
    if depth > _MAX_DEPTH:
        raise TypeError("it contains itself, or is nested too deeply")
    if isinstance(value, enum.Enum) and _enums(names).get(type(value).__name__) is type(value):
        return ["enum", type(value).__name__, encode(value.value, names, depth + 1)]
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, Body):
        return ["body", value._id]
    if type(value) is random.Random:
        return ["random", encode(value.getstate(), names)]
    if type(value) is dict:
        return ["dict", *(encode(item, names, depth + 1) for item in value.items())]
    if type(value) in (list, tuple):
        return [type(value).__name__, *(encode(item, names, depth + 1) for item in value)]
    if type(value) in (set, frozenset):
        items = sorted((encode(item, names, depth + 1) for item in value), key=repr)
        return [type(value).__name__, *items]
    raise TypeError(
        f"a snapshot cannot hold a {type(value).__name__}; use numbers, text, bodies, the file's "
        "own enums, random.Random, and lists, tuples, sets or dicts of those"
    )


def decode(data: Any, names: Names, body_of: Callable[[int], Any], depth: int = 0) -> Any:
    """The reverse of `encode`. Anything else raises ValueError, TypeError or LookupError."""
    if not isinstance(data, list | dict):
        return data
    if depth > _MAX_DEPTH:
        raise ValueError("nested too deeply")
    tag, *rest = data
    items = [decode(item, names, body_of, depth + 1) for item in rest]
    match tag, items:
        case "body", [int(identifier)]:
            return body_of(identifier)
        case "enum", [str(name), value]:
            return _enums(names)[name](value)
        case "random", [state]:
            generator = random.Random(0)
            generator.setstate(state)
            return generator
        case "dict", _:
            return dict(items)
    return _SEQUENCES[tag](items)


def _enums(names: Names) -> dict[str, type[enum.Enum]]:
    classes = (value for value in (Touch, *names.values()) if isinstance(value, enum.EnumType))
    return {cls.__name__: cls for cls in classes}  # type: ignore[misc]


def copy_plain(value: Any, depth: int = 0) -> Any:
    """A copy of what Godot can be sent."""
    if depth > _MAX_DEPTH // 4:
        raise TypeError("an event's value contains itself, or is nested too deeply")
    if isinstance(value, np.generic):
        value = value.item()
    if type(value) is int and not -(2**63) <= value < 2**63:
        raise ValueError("an event's value has a whole number that is too large for Godot")
    if value is None or type(value) in (bool, int, float, str) or isinstance(value, Body):
        return value
    if isinstance(value, dict):
        return dict(copy_plain(item, depth + 1) for item in value.items())
    if isinstance(value, list | tuple):
        items = [copy_plain(item, depth + 1) for item in value]
        return items if isinstance(value, list) else tuple(items)
    raise TypeError(
        f"an event cannot hold a {type(value).__name__}; use numbers, text, bodies, "
        "and lists, tuples or dicts of those"
    )


def bodies_in(value: Any, depth: int = 0) -> list[Body]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple) and depth < _MAX_DEPTH:
        return [body for item in value for body in bodies_in(item, depth + 1)]
    return [value] if isinstance(value, Body) else []
