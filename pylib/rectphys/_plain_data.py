"""Plain Python values as JSON. Reading them back never runs code that they name."""

import enum
import random
from collections.abc import Callable, Container, Mapping
from typing import Any

import numpy as np

from rectphys.body import Body, Touch

#: The names that a behaviour can see, among which its enums are found.
Names = Mapping[str, Any]

_MAX_DEPTH = 64
_MUTABLE = (list, set, dict, random.Random)


class Encoder:
    """Scalars stand for themselves, and anything else is a list that starts with a tag.

    What can change is written once, and named by its number after that, so that sharing lasts.
    """

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def encode_whole(self, value: Any, names: Names) -> Any:
        """A value that is refused takes no numbers."""
        count = len(self._numbers)
        try:
            return self.encode(value, names)
        except TypeError:
            while len(self._numbers) > count:
                self._numbers.popitem()
            raise

    def has_seen(self, value: Any) -> bool:
        return id(value) in self._numbers

    def encode(self, value: Any, names: Names, depth: int = 0) -> Any:
        if depth > _MAX_DEPTH:
            raise TypeError("it is nested too deeply")
        if isinstance(value, enum.Enum) and _enums(names).get(type(value).__name__) is type(value):
            return ["enum", type(value).__name__, self.encode(value.value, names, depth + 1)]
        if isinstance(value, np.generic):
            value = value.item()
        kind = type(value)
        if value is None or kind in (bool, int, float, str):
            return value
        if isinstance(value, Body):
            return ["body", value._id]
        if kind in _MUTABLE:
            if id(value) in self._numbers:
                return ["same", self._numbers[id(value)]]
            self._numbers[id(value)] = len(self._numbers)
        if kind is random.Random:
            return ["random", self.encode(value.getstate(), names)]
        if kind not in (list, tuple, set, frozenset, dict):
            raise TypeError(
                f"a snapshot cannot hold a {kind.__name__}; use numbers, text, bodies, the file's "
                "own enums, random.Random, and lists, tuples, sets or dicts of those"
            )
        items = [
            self.encode(n, names, depth + 1) for n in (value.items() if kind is dict else value)
        ]
        return [kind.__name__, *(sorted(items, key=repr) if kind in (set, frozenset) else items)]


class Decoder:
    """The reverse. Anything else raises ValueError, TypeError or LookupError."""

    def __init__(
        self,
        own_id: Callable[[int], int],
        body_of: Callable[[int], Any],
        left_out: Container[int] = (),
    ) -> None:
        self._own_id, self.body_of = own_id, body_of
        #: The saved ids of the bodies whose behaviours are not wanted.
        self.left_out = left_out
        self._shared: list[Any] = []

    def id_of(self, saved: Any) -> int:
        if type(saved) is not int:
            raise TypeError(f"{saved!r:.20} is no body's id")
        return self._own_id(saved)

    def skip(self, data: Any, depth: int = 0) -> None:
        """Pass over a value whose enums are unknown."""
        if isinstance(data, list) and depth <= _MAX_DEPTH:
            self._shared += [None] * (data[0] in ("list", "set", "dict", "random"))
            for item in data[1:]:
                self.skip(item, depth + 1)

    def decode(self, data: Any, names: Names, depth: int = 0) -> Any:
        if not isinstance(data, list | dict):
            return data
        if depth > _MAX_DEPTH:
            raise ValueError("nested too deeply")
        tag, *rest = data
        made: Any = {"list": list, "set": set, "dict": dict, "random": random.Random}.get(tag)
        if made is not None:  # before its items, which may refer to it
            self._shared.append(made := made())
        items = [self.decode(item, names, depth + 1) for item in rest]
        match tag, items:
            case "body", [identifier]:
                return self.body_of(self.id_of(identifier))
            case "same", [int(number)] if number >= 0:
                return self._shared[number]
            case "enum", [str(name), value]:
                return _enums(names)[name](value)
            case "random", [state]:
                made.setstate(state)
            case "list", _:
                made.extend(items)
            case "set" | "dict", _:
                made.update(items)
            case _:
                return {"tuple": tuple, "frozenset": frozenset}[tag](items)
        return made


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
