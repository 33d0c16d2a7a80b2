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
