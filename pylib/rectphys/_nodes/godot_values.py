"""Godot's property values as the engine's, and back."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rectphys import controllers
from rectphys._godot_files.numbers import single
from rectphys._nodes.descriptions import ControllerResource
from rectphys._nodes.placement import Pair
from rectphys._state import properties, stand_ins
from rectphys._state.setting import Form, Setting


def _names(*forms: Form) -> tuple[str, ...]:
    return tuple(each.name for each in properties.BODY if each.form in forms)


SETTINGS = {each.name: each for each in (*properties.BODY, *stand_ins.SETTINGS)}
PAIRS, POINT_LISTS = _names(Form.PAIR), _names(Form.POINTS)
#: Every RectBody property that the engine holds; and those with the stand-ins' own.
PLAIN_PROPERTIES = (*(each.name for each in properties.BODY), "parts")
BODY_PROPERTIES = (*SETTINGS, "parts")
WORLD_PROPERTIES = (*(each.name for each in properties.WORLD), "active_region")
CONTROLLERS: Mapping[str, Any] = {f"Rect{each.__name__}": each for each in controllers._CLASSES}
NOT_A_CONTROLLER = "controller must be a RectPlatformer, a RectTopDown or a RectPatrol"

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
    """One of `BODY_PROPERTIES` but `parts`, as the engine takes it, before any scale."""
    if name == "controller":
        return _controller(value)
    setting = SETTINGS[name]
    read = read_setting(setting, value)
    # Godot sets every default again when it swaps a node's script, and reading rounds an angle.
    is_default = setting.unit == "rad" and read == number(name, setting.default)
    return setting.default if is_default else read


def to_godot(name: str, value: Any) -> Any:
    """The reverse of `to_engine`."""
    if name != "controller" or value is None:
        return write_setting(SETTINGS[name], value)
    settings = {
        each.name: write_setting(each, getattr(value, each.name)) for each in value._SETTINGS
    }
    return ControllerResource(f"Rect{type(value).__name__}", settings)


def read_setting(setting: Setting, value: Any) -> Any:
    """A declared property as the engine takes it."""
    name, form = setting.name, setting.form
    if form is Form.CHOICE:
        if type(value) is not int or not 0 <= value < len(setting.options):
            raise ValueError(f"{name} must be from 0 to {len(setting.options) - 1}, got {value!r}")
        return list(setting.options)[value]
    if form is Form.CHANNEL:
        return None if isinstance(value, str) and not value and not setting.default else value
    read: Any = {Form.PAIR: pair, Form.NUMBER: number, Form.POINTS: points}.get(form)
    return value if read is None else read(name, value)


def write_setting(setting: Setting, value: Any) -> Any:
    """The reverse of `read_setting`."""
    if setting.form is Form.CHOICE:
        return list(setting.options).index(value)
    return value or "" if setting.form is Form.CHANNEL else value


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
        raise TypeError(f"{NOT_A_CONTROLLER}, got {resource!r}")
    controller = CONTROLLERS[resource.type]
    given = resource.properties
    return controller(
        **{
            each.name: read_setting(each, given[each.name])
            for each in controller._SETTINGS
            if each.name in given
        }
    )
