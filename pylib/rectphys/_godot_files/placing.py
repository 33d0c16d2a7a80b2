"""The other ways to place a Node2D, such as `transform =`, as the four values that Godot saves.

Each step is rounded to 32 bits, as Godot's is.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rectphys._godot_files.document import Section
from rectphys._godot_files.numbers import single
from rectphys._godot_files.values import Construct, coerced

Pair = tuple[float, float]

_SAVED: dict[str, Any] = {"position": (0.0, 0.0), "rotation": 0.0, "scale": (1.0, 1.0), "skew": 0.0}
#: Each name, and the saved value that it sets. "" is all four.
OTHER_FORMS = {
    **{"transform": "", "global_transform": ""},
    **{"rotation_degrees": "rotation", "global_rotation_degrees": "rotation"},
    **{f"global_{name}": name for name in _SAVED},
}
_QUARTER = single(math.pi / 2)


class _Matrix(NamedTuple):
    """A Transform2D."""

    x: Pair = (1.0, 0.0)
    y: Pair = (0.0, 1.0)
    origin: Pair = (0.0, 0.0)

    @classmethod
    def of(cls, values: dict[str, Any]) -> "_Matrix":
        angle, (across, down) = values["rotation"], values["scale"]
        x, y = _heading(angle), _heading(single(angle + values["skew"]))
        return cls(_times(x, across), _times((-y[1], y[0]), down), values["position"])

    @property
    def determinant(self) -> float:
        return _dot(self.x, (self.y[1], -self.y[0]))

    def values(self) -> dict[str, Any]:
        sign = (self.determinant > 0) - (self.determinant < 0)
        cosine = _dot(_unit(self.x), _times(_unit(self.y), sign))
        return {
            "position": self.origin,
            "rotation": single(math.atan2(self.x[1], self.x[0])),
            "scale": (_length(self.x), sign * _length(self.y)),
            "skew": single(single(math.acos(min(max(cosine, -1), 1))) - _QUARTER),
        }

    def turn(self, point: Pair) -> Pair:
        return _dot((self.x[0], self.y[0]), point), _dot((self.x[1], self.y[1]), point)

    def place(self, point: Pair) -> Pair:
        x, y = self.turn(point)
        return single(x + self.origin[0]), single(y + self.origin[1])

    def after(self, inner: "_Matrix") -> "_Matrix":
        return _Matrix(self.turn(inner.x), self.turn(inner.y), self.place(inner.origin))

    def inverse(self) -> "_Matrix":
        factor = single(1 / self.determinant)
        x, y = _times((self.y[1], -self.x[1]), factor), _times((-self.y[0], self.x[0]), factor)
        return _Matrix(x, y, _Matrix(x, y).turn(_times(self.origin, -1)))

    def with_value(self, name: str, value: Any) -> "_Matrix":
        if name == "scale":
            return _Matrix(_times(_unit(self.x), value[0]), _times(_unit(self.y), value[1]))
        return _Matrix.of(self.values() | {name: value} | {"skew": value * (name == "skew")})


def placed(sections: Sequence[Section], above: Iterable[Sequence[Section]]) -> dict[str, Any]:
    """A node's four values after the last of its sections.

    `above` has the sections of the Node2Ds that it is below at that moment, the nearest first.
    """
    section, values = sections[-1], _values(sections[:-1])
    outer: _Matrix | None = None
    for each in map(_values, above):
        outer = _Matrix.of(each) if outer is None else _Matrix.of(each).after(outer)
        if each["top_level"]:
            break
    for name in section.properties:
        if name in values:
            values[name] = _read(section, name, values[name])
        elif name in OTHER_FORMS:
            parent = outer if name.startswith("global_") and not values["top_level"] else None
            if parent is not None and not parent.determinant:
                raise section.place_of(name).error(f"{name} cannot be set below a scale of zero")
            values |= _set(section, name, values, parent)
    return {name: values[name] for name in _SAVED}


def _set(
    section: Section, name: str, values: dict[str, Any], parent: _Matrix | None
) -> dict[str, Any]:
    saved = OTHER_FORMS[name]
    if not saved:
        matrix = _read_matrix(section, name)
        return (matrix if parent is None else parent.inverse().after(matrix)).values()
    value = _read(section, name, _SAVED[saved])
    if name.endswith("degrees"):
        value = single(value * single(single(math.pi) / 180))
    if parent is None:
        return {saved: value}
    if saved == "position":
        return {saved: parent.inverse().place(value)}
    wanted = parent.after(_Matrix.of(values)).with_value(saved, value)
    return {saved: parent.inverse().after(wanted).values()[saved]}


def _values(sections: Sequence[Section]) -> dict[str, Any]:
    values = _SAVED | {"top_level": False}
    for section in sections:
        for name in values.keys() & section.properties.keys():
            values[name] = _read(section, name, values[name])
        values |= section.placed or {}
    return values


def _read(section: Section, name: str, like: Any) -> Any:
    value = coerced(section.properties[name], like)
    numbers = value if type(value) is tuple else (value,)
    if type(value) is not type(like) or len(numbers) != (2 if type(like) is tuple else 1):
        raise section.place_of(name).error(f"{name} must be like {like!r}, got {value!r:.60}")
    if not all(math.isfinite(single(each)) for each in numbers):
        raise section.place_of(name).error(f"{name} must be finite, got {value!r:.60}")
    return single(value) if type(value) is float else value


def _read_matrix(section: Section, name: str) -> _Matrix:
    match value := section.properties[name]:
        case Construct("Transform2D", numbers) if len(numbers) == 6 and all(
            type(each) in (int, float) and math.isfinite(single(each)) for each in numbers
        ):
            xx, xy, yx, yy, x, y = map(single, numbers)
            return _Matrix((xx, xy), (yx, yy), (x, y))
    raise section.place_of(name).error(
        f"{name} must be a Transform2D of 6 finite numbers, got {value!r:.60}"
    )


def _heading(angle: float) -> Pair:
    angle = angle if math.isfinite(angle) else math.nan
    return single(math.cos(angle)), single(math.sin(angle))


def _times(vector: Pair, factor: float) -> Pair:
    return single(vector[0] * factor), single(vector[1] * factor)


def _dot(one: Pair, other: Pair) -> float:
    return single(single(one[0] * other[0]) + single(one[1] * other[1]))


def _length(vector: Pair) -> float:
    return single(math.sqrt(_dot(vector, vector)))


def _unit(vector: Pair) -> Pair:
    length = _length(vector) or 1.0
    return single(vector[0] / length), single(vector[1] / length)
