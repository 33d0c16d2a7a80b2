"""Godot's property values as the engine's, and back."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rectphys import controllers
from rectphys._state import properties
from rectphys._state.constants import MIN_EXTENT
from rectphys._state.setting import Form
from rectphys.levels._descriptions import ControllerResource
from rectphys.levels._placement import Basis, Pair, apply, single


def _names(*forms: Form) -> tuple[str, ...]:
    return tuple(each.name for each in properties.BODY if each.form in forms)


ENUMS = {each.name: tuple(each.options) for each in properties.BODY if each.options}
PAIRS, POINT_LISTS, NUMBERS = _names(Form.PAIR), _names(Form.POINTS), _names(Form.NUMBER)
#: Every RectBody property that the engine holds.
BODY_PROPERTIES = _names(*Form)
WORLD_PROPERTIES = (*(each.name for each in properties.WORLD), "active_region")
CONTROLLERS: Mapping[str, Any] = {f"Rect{each.__name__}": each for each in controllers._CLASSES}
DEFAULT_SIZE = (16.0, 16.0)

# Godot's parser can miss a float's last bits, so only this many of its 53 are trusted.
_TRUSTED_BITS = 36
# A polygon that is scaled to less than this share of its area, and is thinner than so many pixels,
# may cross itself on the grid.
_SHRUNK, _SPECK = 0.25, 0.5


def number(name: str, value: Any) -> float:
    """The same float whether Godot or Python read it from a scene file."""
    value = _real(name, value)
    if not math.isfinite(value) or abs(value) > 1e30:
        return float(value)
    mantissa, exponent = math.frexp(value)
    trusted = math.ldexp(round(mantissa * 2**_TRUSTED_BITS), exponent - _TRUSTED_BITS)
    return trusted if trusted == single(trusted) else float(f"{trusted:.10g}")


def pair(name: str, value: Any) -> Pair:
    """A Vector2, rounded as Godot holds it."""
    if not isinstance(value, tuple | list | np.ndarray) or len(value) != 2:
        raise TypeError(f"{name} must be a Vector2, got {value!r}")
    return single(_real(name, value[0])), single(_real(name, value[1]))


def points(name: str, value: Any) -> list[Pair]:
    """A PackedVector2Array, rounded as Godot holds it."""
    if not isinstance(value, tuple | list | np.ndarray):
        raise TypeError(f"{name} must be a PackedVector2Array, got {value!r}")
    return [pair(name, point) for point in value]


def to_engine(name: str, value: Any) -> Any:
    """One of `BODY_PROPERTIES` as the engine takes it, before any scale."""
    if name in PAIRS:
        return pair(name, value)
    if name in NUMBERS:
        return number(name, value)
    if name in POINT_LISTS:
        return points(name, value)
    if name in ENUMS:
        if type(value) is not int or not 0 <= value < len(ENUMS[name]):
            raise ValueError(f"{name} must be from 0 to {len(ENUMS[name]) - 1}, got {value!r}")
        return ENUMS[name][value]
    if name == "path_channel":
        return value or None
    return _controller(value) if name == "controller" else value


def to_godot(name: str, value: Any) -> Any:
    """The reverse of `to_engine`."""
    if name in ENUMS:
        return ENUMS[name].index(value)
    if name == "path_channel":
        return value or ""
    if name == "controller" and value is not None:
        return ControllerResource(f"Rect{type(value).__name__}", dataclasses.asdict(value))
    return value


def scaled_shape(size: Pair, polygon: list[Pair], basis: Basis) -> dict[str, Any]:
    """The `size` or `polygon` that a node's shape has once its scale is baked in."""
    xx, xy, yx, yy = basis
    if speck := _speck(size, polygon, basis):
        return {"size": speck}
    if not polygon:
        if xy == yx == 0.0:
            return {"size": (size[0] * abs(xx), size[1] * abs(yy))}
        if xx == yy == 0.0:
            return {"size": (size[1] * abs(yx), size[0] * abs(xy))}
        x, y = size[0] / 2, size[1] / 2
        polygon = [(-x, -y), (x, -y), (x, y), (-x, y)]
    return {"polygon": [apply(basis, point) for point in polygon]}


def _speck(size: Pair, polygon: list[Pair], basis: Basis) -> Pair | None:
    """The box that stands for a sound shape which its scale has shrunk to nearly nothing."""
    shrink = abs(basis[0] * basis[3] - basis[1] * basis[2])
    if shrink >= _SHRUNK or not (polygon or min(size) >= MIN_EXTENT):
        return None
    x, y = size[0] / 2, size[1] / 2
    corners = np.array([apply(basis, p) for p in polygon or [(-x, -y), (x, -y), (x, y), (-x, y)]])
    width, height = np.ptp(corners, axis=0).tolist()
    if min(width, height) >= (_SPECK if polygon else MIN_EXTENT) and shrink > 0:
        return None
    return max(width, MIN_EXTENT), max(height, MIN_EXTENT)


def _real(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float | np.floating):
        raise TypeError(f"{name} must be a number, got {value!r}")
    if isinstance(value, int) and abs(value) >= 2**63:
        raise ValueError(f"{name} is too large for Godot to hold; use a smaller number")
    return float(value)


def _controller(resource: Any) -> Any:
    if resource is None:
        return None
    if not isinstance(resource, ControllerResource) or resource.type not in CONTROLLERS:
        raise TypeError(f"controller must be a RectPlatformer or a RectTopDown, got {resource!r}")
    controller = CONTROLLERS[resource.type]
    given = resource.properties
    return controller(
        **{
            each.name: given[each.name] if each.is_whole else number(each.name, given[each.name])
            for each in controller._SETTINGS
            if each.name in given
        }
    )
