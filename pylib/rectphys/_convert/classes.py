"""Which class of the addon stands for each of Godot's, and what members the two have."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rectphys._godot_files.gdscript import Code

BODIES = ("Area2D", "CharacterBody2D", "RigidBody2D", "StaticBody2D", "AnimatableBody2D")
SHAPES = ("CollisionShape2D", "CollisionPolygon2D")
CASTS = ("RayCast2D", "ShapeCast2D")
NODES = (*BODIES, *SHAPES, *CASTS)
#: By Godot's name, the addon's.
NEW_NAMES = {
    **{name: f"Rect{name}" for name in (*NODES, "PhysicsBody2D", "CollisionObject2D")},
    "KinematicCollision2D": "RectContact",
    "PhysicsDirectSpaceState2D": "RectSpace",
}
OLD_NAMES = {new: old for old, new in NEW_NAMES.items()}
#: What RectBody gives through `_get`, and does not declare.
_SERVED = frozenset({"state", "facing"})
ADDON = "res://addons/rectphys/"


def script_path(new_name: str) -> str:
    snake = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", "_", new_name).lower()
    return f"{ADDON}nodes/{snake}.gd"


class Classes:
    def __init__(self, godots: Mapping[str, Any], addon: Mapping[str, bytes]) -> None:
        """`godots` is from `godot.class_list`, and `addon` has the addon's files by their paths."""
        self._godots, self._addon = godots, addon
        self._members: dict[str, frozenset[str]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._godots

    def line(self, name: str) -> list[str]:
        """One of Godot's classes and its bases."""
        return [name, *self.line(self._godots[name][0])] if name in self._godots else []

    def godots(self, name: str) -> frozenset[str]:
        """The members of one of Godot's classes, inherited ones too."""
        if name not in self._members:
            names = (member for each in self.line(name) for member in self._godots[each][1])
            self._members[name] = frozenset(names)
        return self._members[name]

    def added(self, old_name: str) -> frozenset[str]:
        """The members that the addon's scripts declare for the class that replaces this one."""
        return self._declared(script_path(NEW_NAMES[old_name]).removeprefix(ADDON))

    def lost(self, old_name: str) -> frozenset[str]:
        """The members that it lacks."""
        base = "Node2D" if "Node2D" in self.line(old_name) else "RefCounted"
        return self.godots(old_name) - self.godots(base) - self.added(old_name)

    def differing(self, old_name: str) -> frozenset[str]:
        """The members that only one of the two has."""
        key = f"{old_name} differing"
        if key not in self._members:
            gained = self.added(old_name) | (_SERVED if old_name in BODIES else frozenset())
            self._members[key] = self.lost(old_name) | (gained - self.godots(old_name))
        return self._members[key]

    def type_of(self, name: str, member: str) -> str:
        """That of a member of one of Godot's classes, or of what `member()` returns, or ""."""
        # A property is declared with a wider type than its getter, as `SceneTree.root` is.
        keys = (f"get_{member}()", member) if member in self.godots(name) else (member,)
        found = (self._godots[each][3].get(key) for each in self.line(name) for key in keys)
        return next(filter(None, found), "")

    def accessed(self, old_name: str, method: str) -> str | None:
        """The property that a method of Godot's gets or sets."""
        found = (self._godots[each][2].get(method) for each in self.line(old_name))
        return next(filter(None, found), None)

    def owners(self, member: str) -> list[str]:
        """Godot's classes that declare a member of this name."""
        return self._owners.get(member, [])

    def uid(self, new_name: str) -> str:
        name = f"{script_path(new_name).removeprefix(ADDON)}.uid"
        return self._addon.get(name, b"").decode().strip()

    @cached_property
    def _owners(self) -> dict[str, list[str]]:
        owners: dict[str, list[str]] = {}
        for name, (_, members, *_) in self._godots.items():
            for member in members:
                owners.setdefault(member, []).append(name)
        return owners

    def _declared(self, path: str) -> frozenset[str]:
        if path not in self._members:
            code = Code(self._addon[path].decode())
            base = code.text_at(code.extends)
            base = (base[1:-1] if base.startswith('"') else script_path(base)).removeprefix(ADDON)
            inherited = self._declared(base) if base in self._addon else frozenset()
            self._members[path] = inherited | frozenset(code.members)
        return self._members[path]
