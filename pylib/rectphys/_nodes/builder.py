"""Turns descriptions of Godot nodes into engine bodies.

The bridge and the scene reader both build their worlds here, so the two get the same hash.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys import _checks
from rectphys._engine.channels import Named
from rectphys._nodes import godot_values as values
from rectphys._nodes.descriptions import BodyNode, Chain, PartResource, TileLayerNode
from rectphys._nodes.linking import Linker
from rectphys._nodes.parts import links_of, to_parts, to_resources
from rectphys._nodes.placement import IDENTITY, Basis, Pair, Placement, apply, compose
from rectphys._nodes.shape import Shape
from rectphys._nodes.tile_layer import TileLayer, is_solid
from rectphys._state.ops import Op
from rectphys.behaviours import Behaviours
from rectphys.body import Body
from rectphys.shapes import Rect
from rectphys.world import World, _creation_edits

#: What `WorldBuilder.place` is to follow.
POSITION, ROTATION, SHAPE = 1, 2, 4
_PLAIN_SHAPE = [("corner_radius", 0.0), ("shape_offset", (0.0, 0.0))]


@dataclass(slots=True)
class _Entry:
    """What the engine does not know of a node: its shape before scale, and its ancestry."""

    body: Body
    basis: Basis = IDENTITY
    shape: Shape = field(default_factory=Shape)
    depth: int = 0
    carrier: "_Entry | None" = None
    identity: Hashable | None = None
    parts: Sequence[PartResource] = ()


class Template(NamedTuple):
    """What plain bodies share that differ only in their position, rotation and velocity."""

    #: Rows of an op and its three values.
    edits: NDArray[np.float64] = np.empty((0, 4))
    named: Named = Named([], [])
    #: Where their parent is.
    shift: Pair = (0.0, 0.0)
    basis: Basis = IDENTITY
    shape: Shape = Shape()
    depth: int = 0
    parts: Sequence[PartResource] = ()


def make_template(node: BodyNode) -> Template:
    """From a node at its parent's origin. It has no polygon, route, behaviour or link to a node."""
    placement, parts = compose(node.chain), node.properties.get("parts", ())
    shape, properties = _creation(node, placement.basis, lambda _: None)
    if links_of(parts) or "polygon" in properties or properties.pop("waypoints", None):
        raise ValueError("a template cannot have a polygon, waypoints, a portal or a spawner")
    edits, named = _creation_edits(properties)
    rows = np.array(edits, np.float64).reshape(-1, 4)
    return Template(rows, named, placement.position, placement.basis, shape, len(node.chain), parts)


class WorldBuilder:
    """A world, and the bodies made from its nodes, each under a key of the caller's choice.

    Add bodies and tile layers in tree order. Every refusal is a ValueError or a TypeError.
    """

    def __init__(
        self,
        properties: Mapping[str, Any] | None = None,
        tick_rate: int = 60,
        project_root: Path | None = None,
    ) -> None:
        """Without a `project_root`, which `res://` stands for, no behaviour is loaded."""
        self.world = World(tick_rate=tick_rate)
        self.layers: dict[Any, TileLayer] = {}
        self.behaviours: Behaviours | None = None
        self._linker: Linker | None = None
        self._project_root = project_root
        #: By the key of each node that is not processing, its `simulated`.
        self.halted: dict[Any, bool] = {}
        self._entries: dict[Hashable, _Entry] = {}
        self._identities: dict[Hashable, _Entry] = {}
        #: By a node's identity, the keys of those that name it. They may come before it.
        self._namers: dict[Hashable, dict[Hashable, None]] = {}
        self._originals: dict[int, Hashable | None] = {}
        for name, value in (properties or {}).items():
            if name in values.WORLD_PROPERTIES:
                self.configure(name, value)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def has_any(self, keys: Iterable[Hashable]) -> bool:
        return not self._entries.keys().isdisjoint(keys)

    def __getitem__(self, key: Hashable) -> Body:
        return self._entries[key].body

    def configure(self, name: str, value: Any) -> None:
        """Set a RectWorld property. `active_region` is (x, y, width, height); empty is none."""
        if name == "gravity":
            self.world.gravity = values.pair(name, value)
        elif name == "max_floor_angle":
            angle = values.number(name, value)
            # The inspector's 45 degrees is a 32-bit angle, and must still mean 45 inclusive.
            self.world.max_floor_angle = math.pi / 4 if abs(angle - math.pi / 4) < 1e-6 else angle
        elif name == "active_region":
            self.world.active_region = _region(value)
        elif name == "respawn_time":
            self.world.respawn_time = values.number(name, value)
        elif name == "starting_hero_lives":
            self.world.lives = value
        elif name == "wandering_seed":
            self.world.seed = value
        elif name == "tick_rate":
            self.world.tick_rate = value
        else:
            raise ValueError(f"a RectWorld has no property {name!r}")

    def add(self, key: Hashable, node: BodyNode | TileLayerNode) -> Body | None:
        """Add a node's body. A tile layer that has nothing solid to paint with gets none.

        A layer stays in the world, with its other cells, when some of them are refused.
        """
        if key in self._entries:
            raise ValueError(f"{key!r} is already in the world")
        if isinstance(node, BodyNode):
            self._add_body(key, node)
        elif is_solid(node):
            self.adopt_layer(key, TileLayer(self.world, node))
            self.layers[key].paint(node.cells)
        else:
            return None
        return self[key]

    def add_template(
        self, identity: Hashable, nodes: Sequence[tuple[Hashable, BodyNode]]
    ) -> dict[Hashable, Body]:
        """Add a scene that spawners name by `identity`, unless none does or it is there already.

        Its bodies come in tree order. Those are left out that would not be copied with the first.
        """
        if identity not in self._namers or self._find(identity) is not None:
            return {}
        keys = [key for key, _ in nodes]
        for key in filter(self.__contains__, keys):  # a restore has removed it
            self.forget(key)
        try:
            for key, node in nodes:
                self.add(key, node)
            self._identities[identity] = self._entries[keys[0]]
            self._announce(identity)
        finally:
            for key in filter(self.__contains__, keys):
                if not self[key].alive:
                    self.forget(key)
                elif not self[key]._is_template():
                    self.forget(key).remove()
        return {key: self[key] for key in keys if key in self}

    def named(self) -> frozenset[Hashable]:
        """The identities that portals and spawners name."""
        return frozenset(self._namers)

    def identity_of_template(self, body: Body) -> Hashable | None:
        """That of the node which a body in a template was made from."""
        if self._find(self._originals.get(body._id)) != body:
            entries = (each for each in self._entries.values() if each.body == body)
            self._originals[body._id] = next((each.identity for each in entries), None)
        return self._originals[body._id]

    def adopt(self, key: Hashable, body: Body, node: BodyNode) -> None:
        """Let a node stand for a body that is already in the world."""
        basis = compose(node.chain, node.origin).basis
        shape = Shape.take(_engine_values(node))
        entry = self._entries[key] = _Entry(body, basis, shape, len(node.chain))
        entry.carrier = self._entries.get(node.parent) if body.parent is not None else None
        entry.identity = key if node.identity is None else node.identity
        self._identities[entry.identity] = entry
        self._note_parts(key, node.properties.get("parts", ()))

    def adopt_from_templates(
        self,
        nodes: Iterable[tuple[Hashable, Template, Hashable, Hashable]],
        ids: list[int],
        names: list[str],
    ) -> list[Body]:
        """Take on bodies made of templates. Each node has its key, its parent's and an identity."""
        entries, identities = self._entries, self._identities
        bodies = self.world._name_new_bodies(ids, names)
        awaited = []
        for (key, template, parent, identity), body in zip(nodes, bodies, strict=True):
            carrier = entries.get(parent)
            depth = template.depth + (carrier.depth if carrier else 0)
            entry = _Entry(
                body, template.basis, template.shape, depth, carrier, identity, template.parts
            )
            entries[key] = identities[identity] = entry
            if self._linker is not None or identity in self._namers:
                awaited.append(identity)
        for identity in awaited:
            self._announce(identity)
        return bodies

    def adopt_layer(self, key: Hashable, layer: TileLayer) -> None:
        """Let a key stand for a tile layer that is already in the world."""
        self.layers[key] = layer
        self._entries[key] = _Entry(layer.map)

    def forget(self, key: Hashable) -> Body:
        """Free a key, and return its body, which stays in the world."""
        self.layers.pop(key, None)
        if self.halted.pop(key, None) is not None and self.behaviours is not None:
            self.behaviours._halted.discard(self[key]._id)
        self._note_parts(key, ())
        entry = self._entries.pop(key)
        if self._identities.get(entry.identity) is entry:
            del self._identities[entry.identity]
        return entry.body

    def halt(self, key: Hashable, is_halted: bool) -> None:
        """Have a body stand still, with its behaviour, while its node is disabled or paused."""
        body = self[key]
        if is_halted == (key in self.halted) or not body.alive:
            return
        if is_halted and body._is_template():  # its copies would stand still too
            return
        if is_halted:
            self.halted[key] = body.simulated
        body.simulated = not is_halted and self.halted.pop(key)
        if self.behaviours is not None:
            (self.behaviours._halted.add if is_halted else self.behaviours._halted.discard)(
                body._id
            )

    def set(self, key: Hashable, name: str, value: Any) -> None:
        """Change one RectBody property."""
        entry = self._entries[key]
        if name not in values.BODY_PROPERTIES:
            raise ValueError(f"a RectBody has no property {name!r} that can change in play")
        if name == "parts":
            self._give_parts(key, value)
        elif name == "simulated" and key in self.halted:
            self.halted[key] = values.to_engine(name, value)
        elif name in Shape._fields:
            shape = entry.shape.changed({name: values.to_engine(name, value)})
            self._reshape(entry, shape, entry.basis)
        else:
            setattr(entry.body, values.SETTINGS[name].name, values.to_engine(name, value))

    def get(self, key: Hashable, name: str) -> Any:
        """A RectBody property as the engine now has it, with the node's scale taken out."""
        entry = self._entries[key]
        if name == "parts":
            self._note_parts(key, to_resources(entry.body.parts, entry.basis, self._identify))
            return entry.parts
        if name == "simulated" and key in self.halted:
            return self.halted[key]
        if name not in Shape._fields:
            return values.to_godot(name, getattr(entry.body, values.SETTINGS[name].name))
        entry.shape = entry.shape.read_back(entry.body, entry.basis)
        return getattr(entry.shape, name)

    def place(self, key: Hashable, chain: Chain, origin: Chain, parts: int) -> None:
        """Follow a change to a node's transform or to an ancestor's."""
        entry = self._entries[key]
        placement = compose(chain, origin)
        if key in self.layers:
            self.layers[key].move(placement)
            return
        flipped = placement.basis == tuple(-value for value in entry.basis)
        if parts & SHAPE and placement.basis != entry.basis:
            self._reshape(entry, entry.shape, placement.basis)
            if entry.parts:
                self._give_parts(key, entry.parts)
        if entry.carrier is not None and entry.carrier.body == entry.body.parent:
            self._place_on_parent(entry, entry.carrier, chain, origin, placement, flipped)
            return
        if parts & POSITION:
            entry.body.position = placement.position
        if parts & ROTATION and placement.rotation != entry.body.rotation:
            _turn(entry.body, placement.rotation, swept=not flipped)

    def reparent(self, key: Hashable, node: BodyNode) -> None:
        """Follow a node to another parent in the same world, or to another kind or sensor flag."""
        entry = self._entries[key]
        properties = {
            name: values.to_engine(name, node.properties.get(name, default))
            for name, default in (("kind", 2), ("sensor", False))
        }
        parent = self._carrier(node, properties)
        entry.body.parent = None
        entry.carrier = None
        entry.depth = len(node.chain)
        for name, value in properties.items():
            if getattr(entry.body, name) != value:
                setattr(entry.body, name, value)
        if parent is not None:
            entry.body.parent = parent.body
            entry.carrier = parent
            self.place(key, node.chain, node.origin, SHAPE)

    def _add_body(self, key: Hashable, node: BodyNode) -> None:
        placement = compose(node.chain, node.origin)
        shape, properties = _creation(node, placement.basis, self._find)
        parts = node.properties.get("parts", ())
        identity = key if node.identity is None else node.identity
        _refuse_own_name(parts, identity)
        parent = self._carrier(node, properties)
        if parent is not None:
            properties["parent"] = parent.body
        body = self.world.add_body(
            placement.position, rotation=placement.rotation, name=node.name, **properties
        )
        entry = _Entry(body, placement.basis, shape, len(node.chain), parent, identity)
        try:
            if parent is not None:
                self._place_on_parent(entry, parent, node.chain, node.origin, placement)
            self._attach_behaviour(body, node)
            if type(health := node.properties.get("health")) is int and body.health is not None:
                body.health = health
        except (ValueError, TypeError):
            body.remove()
            raise
        self._entries[key] = self._identities[identity] = entry
        self._note_parts(key, parts)
        self._announce(identity)

    def _announce(self, identity: Hashable) -> None:
        """Tell the parts and behaviours that name a node that it has a body."""
        for namer in list(self._namers.get(identity, ())):
            if self[namer].alive:
                self._give_parts(namer, self._entries[namer].parts)
        if self._linker is not None:
            self._linker.arrived(identity)

    def _give_parts(self, key: Hashable, parts: Sequence[PartResource]) -> None:
        entry = self._entries[key]
        entry.body.parts = to_parts(parts, entry.basis, self._find)
        self._note_parts(key, parts)

    def _note_parts(self, key: Hashable, parts: Sequence[PartResource]) -> None:
        entry = self._entries[key]
        for identity in links_of(entry.parts):
            self._namers[identity].pop(key, None)
            if not self._namers[identity]:
                del self._namers[identity]
        entry.parts = parts
        for identity in links_of(parts):
            self._namers.setdefault(identity, {})[key] = None

    def _find(self, identity: Hashable) -> Body | None:
        entry = self._identities.get(identity)
        return entry.body if entry is not None and entry.body.alive else None

    def _identify(self, body: Body) -> Hashable | None:
        return next((name for name in self._namers if self._find(name) == body), None) or next(
            (name for name, entry in self._identities.items() if entry.body == body), None
        )

    def _carrier(self, node: BodyNode, properties: dict[str, Any]) -> _Entry | None:
        """The body that a node is attached to. A static solid that is carried turns kinematic."""
        parent = self._entries.get(node.parent) if node.parent is not None else None
        if parent is None or not parent.body.alive:
            return None
        kind = properties.get("kind", "dynamic")
        if properties.get("sensor", False) or kind == "kinematic":
            return parent
        if kind == "dynamic" or (parent.body.kind == "static" and parent.carrier is None):
            return None
        properties["kind"] = "kinematic"
        return parent

    def _place_on_parent(
        self,
        entry: _Entry,
        parent: _Entry,
        chain: Chain,
        origin: Chain,
        placement: Placement,
        at_once: bool = False,
    ) -> None:
        above = compose(chain[: parent.depth], origin)
        x, y = apply(above.basis, compose(chain[parent.depth :]).position)
        turn = Op.TURN_AT_ONCE if at_once else Op.LOCAL_ROTATION
        rows = [
            [entry.body._id, Op.LOCAL_POSITION, x, y, 0],
            [entry.body._id, turn, placement.rotation - above.rotation, at_once, 0],
        ]
        self.world._engine.edit(np.array(rows, np.float64))

    def _reshape(self, entry: _Entry, shape: Shape, basis: Basis) -> None:
        old, new = entry.shape.scaled(entry.basis), shape.scaled(basis)
        forms = [name for name, _ in _PLAIN_SHAPE if new[name] != getattr(entry.body, name)]
        for name in forms:
            _checks.setting(values.SETTINGS[name], new[name])
        outline = "size" if "size" in new else "polygon"
        if not forms or new[outline] != old.get(outline):
            setattr(entry.body, outline, new[outline])
        for name in forms:
            setattr(entry.body, name, new[name])
        entry.shape, entry.basis = shape, basis

    def _attach_behaviour(self, body: Body, node: BodyNode) -> None:
        path = node.properties.get("behaviour", "")
        parameters = node.properties.get("behaviour_parameters", {})
        if not isinstance(path, str) or not isinstance(parameters, Mapping):
            raise TypeError("behaviour must be a path, and behaviour_parameters a Dictionary")
        if not path or self._project_root is None:
            return
        if self._linker is None:
            self.behaviours = self.behaviours or Behaviours(self.world)
            self._linker = Linker(self.behaviours, self._find)
        file = self._project_root / path.removeprefix("res://")
        self._linker.attach(body, file, parameters, node.links)


def _creation(
    node: BodyNode, basis: Basis, find: Callable[[Hashable], Body | None]
) -> tuple[Shape, dict[str, Any]]:
    """A node's shape, and the properties to make its body with."""
    properties = _engine_values(node)
    shape = Shape.take(properties)
    properties.update(item for item in shape.scaled(basis).items() if item not in _PLAIN_SHAPE)
    if parts := node.properties.get("parts"):
        properties["parts"] = to_parts(parts, basis, find)
    return shape, properties


def _engine_values(node: BodyNode) -> dict[str, Any]:
    return {
        values.SETTINGS[name].name: values.to_engine(name, value)
        for name, value in node.properties.items()
        if name in values.BODY_PROPERTIES and name != "parts"
    }


def _refuse_own_name(parts: Sequence[PartResource], identity: Hashable) -> None:
    if identity in links_of([each for each in parts if each.type == "RectPortal"]):
        raise ValueError("a portal among its parts leads to itself; choose another body")


def _turn(body: Body, angle: float, swept: bool) -> None:
    """Godot respells a mirror in x as one in y and a half turn, which must not bump into things."""
    if swept:
        body.rotation = angle
        return
    mask, body.collision_mask = body.collision_mask, 0
    try:
        body._edit((Op.TURN_AT_ONCE, angle, 0, 0))
    finally:
        body.collision_mask = mask


def _region(value: Any) -> Rect | None:
    if not isinstance(value, tuple | list) or len(value) != 4:
        raise TypeError(f"active_region must be a Rect2, got {value!r}")
    x, y = values.pair("active_region", value[:2])
    width, height = values.pair("active_region", value[2:])
    if width == height == 0:
        return None
    return Rect((x + width / 2, y + height / 2), (width, height))
