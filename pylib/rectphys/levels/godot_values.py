"""Godot's property values as the engine's, and back."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rectphys.controllers import Platformer, TopDown
from rectphys.levels.descriptions import ControllerResource
from rectphys.levels.placement import Basis, Pair, apply, invert, single

ENUMS = {
    "kind": ("static", "kinematic", "dynamic"),
    "path_mode": ("ping_pong", "loop", "once"),
    "gravity_zone": ("none", "direction", "point"),
}
PAIRS = (
    "size",
    "velocity",
    "acceleration",
    "bounce",
    "surface_velocity",
    "zone_gravity",
    "zone_center",
)
POINT_LISTS = ("polygon", "waypoints")
NUMBERS = (
    "gravity_scale",
    "friction",
    "drag",
    "max_speed",
    "step_height",
    "grip",
    "path_speed",
    "path_wait",
    "zone_strength",
)
PLAIN = (
    "simulated",
    "one_way",
    "sensor",
    "pushable",
    "collision_layer",
    "collision_mask",
    "zone_priority",
)
#: Every RectBody property that the engine holds.
BODY_PROPERTIES = (*ENUMS, *PAIRS, *POINT_LISTS, *NUMBERS, *PLAIN, "controller")
WORLD_PROPERTIES = ("gravity", "max_floor_angle", "active_region")
CONTROLLERS: Mapping[str, Any] = {"RectPlatformer": Platformer, "RectTopDown": TopDown}
DEFAULT_SIZE = (16.0, 16.0)

# Godot's parser can miss a float's last bits, so only this many of its 53 are trusted.
_TRUSTED_BITS = 36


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
    return _controller(value) if name == "controller" else value


def to_godot(name: str, value: Any) -> Any:
    """The reverse of `to_engine`."""
    if name in ENUMS:
        return ENUMS[name].index(value)
    if name == "controller" and value is not None:
        return ControllerResource(f"Rect{type(value).__name__}", dataclasses.asdict(value))
    return value


def scaled_shape(size: Pair, polygon: list[Pair], basis: Basis) -> dict[str, Any]:
    """The `size` or `polygon` that a node's shape has once its scale is baked in."""
    xx, xy, yx, yy = basis
    invert(basis)  # refuses a scale of zero by name
    if not polygon:
        if xy == yx == 0.0:
            return {"size": (size[0] * abs(xx), size[1] * abs(yy))}
        if xx == yy == 0.0:
            return {"size": (size[1] * abs(yx), size[0] * abs(xy))}
        x, y = size[0] / 2, size[1] / 2
        polygon = [(-x, -y), (x, -y), (x, y), (-x, y)]
    return {"polygon": [apply(basis, point) for point in polygon]}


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
    names = [field.name for field in dataclasses.fields(controller) if field.name in given]
    return controller(
        **{
            name: given[name] if name == "air_jumps" else number(name, given[name])
            for name in names
        }
    )
