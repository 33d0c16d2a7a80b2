"""What a scene says of a stand-in for one of Godot's nodes, as `sync/stand_ins.gd` has it."""

from collections.abc import Mapping
from typing import Any

from rectphys._state.stand_ins import NOTHING, SETTINGS

#: `disable_mode`
REMOVE, MAKE_STATIC, KEEP_ACTIVE = range(3)
_ROLE = "rectphys_stands_for"
_ROLES = list(SETTINGS[0].options)
_OF_MATERIAL = ("rough", "absorbent")
_SHARED_WITH_PIECES = ("stands_for", "disable_mode", "bounce", *_OF_MATERIAL)


def names_for(role: str) -> list[str]:
    """The settings that a body has, if it stands for this."""
    return [each.name for each in SETTINGS if role in each.applies.get("stands_for", _ROLES)]


def read(values: Mapping[str, Any], material: Mapping[str, Any] | None) -> dict[str, Any]:
    """From a node's values, and those of its PhysicsMaterial."""
    role = values.get(_ROLE, NOTHING)
    if role == NOTHING:
        return {}
    names = set(names_for(_ROLES[role])).difference(_OF_MATERIAL)
    found = {name: value for name, value in values.items() if name in names}
    found |= {"stands_for": role, "disable_mode": values.get("disable_mode", REMOVE)}
    if material is not None:
        bounce = material.get("bounce", 0.0)
        is_number = isinstance(bounce, int | float)
        found["bounce"] = (min(max(bounce, 0.0), 1.0) if is_number else bounce,) * 2
        found |= {name: material.get(name, False) for name in _OF_MATERIAL}
    return found


def for_piece(whole: Mapping[str, Any]) -> dict[str, Any]:
    """What a further piece of a body takes from it."""
    is_stand_in = "stands_for" in whole
    return {name: whole[name] for name in _SHARED_WITH_PIECES if is_stand_in and name in whole}
