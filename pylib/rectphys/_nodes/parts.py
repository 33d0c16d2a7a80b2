"""Godot's part resources as the engine's parts, and back."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from rectphys._nodes import godot_values as values
from rectphys._nodes.descriptions import PartResource
from rectphys._nodes.placement import Basis, Pair, apply, invert
from rectphys._state import constants as c
from rectphys._state.parts import KINDS
from rectphys._state.setting import Form, Setting
from rectphys.body import Body
from rectphys.parts import _CLASSES, Part

#: By the name of the class in Godot.
PART_KINDS = {f"Rect{name}": kind for name, kind in KINDS.items()}
_SIDES = {c.LEFT: (-1, 0), c.RIGHT: (1, 0), c.TOP: (0, -1), c.BOTTOM: (0, 1)}


def links_of(resources: Sequence[PartResource]) -> list[Hashable]:
    """The identities of the nodes that these parts name."""
    return [
        resource.properties[each.name]
        for resource in resources
        for each in PART_KINDS[resource.type].settings
        if each.form is Form.BODY and resource.properties.get(each.name) is not None
    ]


def to_parts(
    resources: Sequence[PartResource], basis: Basis, find: Callable[[Any], Body | None]
) -> list[Part]:
    """A mirror in `basis` turns the parts that point some way. Its scale changes nothing."""
    parts, mirror = [], _mirror_of(basis)
    for resource in resources:
        if not isinstance(resource, PartResource) or resource.type not in PART_KINDS:
            raise TypeError(f"parts must hold parts, such as a RectHazard, got {resource!r:.60}")
        kind, settings = PART_KINDS[resource.type], {}
        for each in kind.settings:
            value = resource.properties.get(each.name, values.write_setting(each, each.default))
            if each.form is Form.BODY:
                settings[each.name] = None if value is None else find(value)
            else:
                settings[each.name] = _mirrored(each, values.read_setting(each, value), mirror)
        parts.append(_CLASSES[kind.name](**settings))
    return parts


def to_resources(
    parts: Sequence[Part], basis: Basis, identify: Callable[[Body], Hashable | None]
) -> list[PartResource]:
    """The reverse of `to_parts`."""
    resources, mirror = [], invert(_mirror_of(basis))
    for part in parts:
        properties: dict[str, Any] = {}
        for each in part._KIND.settings:
            value = getattr(part, each.name)
            if each.form is Form.BODY:
                properties[each.name] = None if value is None else identify(value)
            else:
                properties[each.name] = values.write_setting(each, _mirrored(each, value, mirror))
        resources.append(PartResource(f"Rect{part._KIND.name}", properties))
    return resources


def _mirror_of(basis: Basis) -> Basis:
    """The flips and the swap of axes that are nearest to a basis."""
    xx, xy, yx, yy = (-1.0 if value < 0 else 1.0 for value in basis)
    is_swapped = abs(basis[1] * basis[2]) > abs(basis[0] * basis[3])
    return (0.0, xy, yx, 0.0) if is_swapped else (xx, 0.0, 0.0, yy)


def _mirrored(setting: Setting, value: Any, mirror: Basis) -> Any:
    if setting.form is Form.PAIR:
        return _turned(value, mirror)
    if setting.name == "sides" and type(value) is int and 0 <= value <= c.SIDES:
        ways = {_turned(way, mirror) for side, way in _SIDES.items() if value & side}
        return sum(side for side, way in _SIDES.items() if way in ways)
    return value


def _turned(way: Pair, mirror: Basis) -> Pair:
    x, y = apply(mirror, way)
    return x + 0.0, y + 0.0  # with no negative zero
