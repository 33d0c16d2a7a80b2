"""One body of a world."""

import enum
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, overload

import numpy as np

from . import _checks, _part_records, _queries, controllers
from ._checks import Pair, PairLike
from ._engine import Engine, asking, assets
from ._engine.channels import Named
from ._handles import Handles
from ._properties import PROPERTIES, column
from ._state import buttons
from ._state import constants as c
from ._state.controls import STATES
from ._state.names import key_of
from ._state.ops import Op
from ._state.questions import IN_THE_WAY
from ._state.setting import Setting
from .controllers import Controller
from .parts import Part
from .shapes import Rect, _box

Cell = tuple[int, int]
_Value = TypeVar("_Value")
_Edit = tuple[int, float, float, float]
#: The properties that may name a channel or a team.
_NAMING = ("controller", "parts", "path_channel", "team")


class Touch(enum.IntFlag):
    """The sides of a body that touch something solid."""

    LEFT = c.LEFT
    RIGHT = c.RIGHT
    TOP = c.TOP
    BOTTOM = c.BOTTOM


class Overlap(NamedTuple):
    """A body that a point or a shape is in, and the cell if it is a tile map."""

    body: "Body"
    cell: Cell | None


class Hit(NamedTuple):
    """What a ray, a shape or a trial move meets first."""

    body: "Body"
    cell: Cell | None
    #: Where the ray ends, or where the shape stops.
    position: Pair
    normal: Pair
    #: The share of the way that was free, from 0 to 1.
    fraction: float


class Contact(NamedTuple):
    """A surface that a body touches."""

    body: "Body"
    cell: Cell | None
    position: Pair
    #: It points away from the surface.
    normal: Pair


class Controls(NamedTuple):
    """What a body was last given by `control`."""

    move: Pair = (0.0, 0.0)
    # generated: button fields
    jump: bool = False
    dash: bool = False
    attack: bool = False
    # end generated


class _Home(Protocol):
    """What a body needs of its world."""

    _engine: Engine
    _handles: "Handles[Body]"


class _Stored(Generic[_Value]):
    """A property of the table in `_state/properties.py`."""

    def __set_name__(self, _: type, name: str) -> None:
        self._property = PROPERTIES[name]
        self.__doc__ = self._property.help

    @overload
    def __get__(self, body: None, owner: type) -> "_Stored[_Value]": ...
    @overload
    def __get__(self, body: "Body", owner: type) -> _Value: ...
    def __get__(self, body: "Body | None", owner: type) -> Any:
        return self if body is None else self._property.decode(body._engine.store, body._slot())

    def __set__(self, body: "Body", value: Any) -> None:
        body._edit((self._property.op, *self._property.encode(value), 0))


class Body:
    """A handle to a body, from `World.add_body`. Units are pixels, seconds and radians, y down."""

    __slots__ = ("__weakref__", "_engine", "_id", "_last_name", "_on_moved", "_user_data", "_world")

    # generated: Body properties
    position = _Stored[Pair]()
    rotation = _Stored[float]()
    kind = _Stored[str]()
    corner_radius = _Stored[float]()
    shape_offset = _Stored[Pair]()
    hero = _Stored[bool]()
    enabled = _Stored[bool]()
    collision_layer = _Stored[int]()
    collision_mask = _Stored[int]()
    sensor = _Stored[bool]()
    one_way = _Stored[bool]()
    one_way_direction = _Stored[Pair]()
    pushable = _Stored[bool]()
    simulated = _Stored[bool]()
    velocity = _Stored[Pair]()
    acceleration = _Stored[Pair]()
    angular_velocity = _Stored[float]()
    gravity_scale = _Stored[float]()
    bounce = _Stored[Pair]()
    friction = _Stored[float]()
    drag = _Stored[float]()
    max_speed = _Stored[float]()
    step_height = _Stored[float]()
    slide_on_ceiling = _Stored[bool]()
    slide_mode = _Stored[str]()
    up_direction = _Stored[Pair]()
    wall_min_slide_angle = _Stored[float]()
    grip = _Stored[float]()
    surface_velocity = _Stored[Pair]()
    path_speed = _Stored[float]()
    path_leg_time = _Stored[float]()
    path_wait = _Stored[float]()
    path_mode = _Stored[str]()
    gravity_zone = _Stored[str]()
    zone_gravity = _Stored[Pair]()
    zone_strength = _Stored[float]()
    zone_center = _Stored[Pair]()
    zone_priority = _Stored[int]()
    stands_for = _Stored[str]()
    floor_max_angle = _Stored[float]()
    floor_snap_length = _Stored[float]()
    floor_stop_on_slope = _Stored[bool]()
    floor_block_on_wall = _Stored[bool]()
    max_slides = _Stored[int]()
    platform_floor_layers = _Stored[int]()
    platform_wall_layers = _Stored[int]()
    platform_on_leave = _Stored[str]()
    safe_margin = _Stored[float]()
    mass = _Stored[float]()
    lock_rotation = _Stored[bool]()
    can_sleep = _Stored[bool]()
    sleeping = _Stored[bool]()
    max_contacts_reported = _Stored[int]()
    rough = _Stored[bool]()
    absorbent = _Stored[bool]()
    # end generated

    def __init__(self, world: _Home, body_id: int) -> None:
        self._world, self._engine, self._id = world, world._engine, body_id
        self._last_name: str | None = None
        self._on_moved: Callable[[Body], object] | None = None
        self._user_data: Any = None

    def __repr__(self) -> str:
        label = repr(self.name) if self.name else f"#{self._id >> c.SLOT_BITS}"
        place = "at ({:g}, {:g})".format(*self.position) if self.alive else "removed"
        return f"<{type(self).__name__} {label} {place}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A deep copy is the same body in a copy of its world."""
        return _body_in, (self._world, self._id)

    def _slot(self) -> int:
        if not self._engine.is_alive(self._id):
            raise ValueError(f"{self!r} is no longer in its world; check `alive` before using it")
        return self._id & c.SLOT_MASK

    def _record(self) -> Any:
        return self._engine.store.bodies[self._slot()]

    def _edit(self, *edits: _Edit) -> None:
        self._slot()
        if len(edits) == 1:
            self._engine.edit_one(self._id, *edits[0])
        else:
            self._engine.edit([(self._id, *edit) for edit in edits])

    def _points(self, kind: int) -> tuple[Pair, ...]:
        steps = self._engine.assets.get(self._slot(), kind)
        return () if steps is None else tuple(map(tuple, (steps / c.GRID).tolist()))

    @property
    def alive(self) -> bool:
        """False once removed. Only `name`, `user_data` and equality work after that."""
        return bool(self._engine.is_alive(self._id))

    @property
    def name(self) -> str | None:
        return self._engine.names.get(self._id) if self.alive else self._last_name

    @name.setter
    def name(self, name: str | None) -> None:
        _check_name(name)
        if self.alive:
            self._engine.set_name(self._id, name)
        self._last_name = name

    @property
    def user_data(self) -> Any:
        """Anything of yours. A snapshot holds it if it is plain data."""
        return self._user_data

    @user_data.setter
    def user_data(self, value: Any) -> None:
        self._user_data = value
        self._world._handles.with_data.pop(self._id, None)
        if value is not None and self.alive:
            self._world._handles.with_data[self._id] = self

    @property
    def on_moved(self) -> "Callable[[Body], object] | None":
        """Called with the body after each tick in which it moved."""
        return self._on_moved

    @on_moved.setter
    def on_moved(self, callback: "Callable[[Body], object] | None") -> None:
        _check_callback(callback)
        self._slot()
        self._on_moved = callback
        self._world._handles.watchers.pop(self._id, None)
        if callback is not None:
            self._world._handles.watchers[self._id] = self

    @property
    def size(self) -> Pair:
        """Width and height before rotation. Setting it makes a polygon a rectangle."""
        if points := self.polygon:
            width, height = np.ptp(points, axis=0).tolist()
            return width, height
        size: Pair = PROPERTIES["size"].decode(self._engine.store, self._slot())
        return size

    @size.setter
    def size(self, size: PairLike) -> None:
        self._edit((Op.SIZE, *_checks.pair("size", size), 0))

    @property
    def polygon(self) -> tuple[Pair, ...] | None:
        """Points relative to `position`, or None for a rectangle."""
        return self._points(assets.POLYGON) or None

    @polygon.setter
    def polygon(self, points: Any) -> None:
        if points is not None:
            self._slot()
            self._engine.set_polygon(self._id, points)
        elif self.polygon:
            self.size = self.size

    @property
    def waypoints(self) -> tuple[Pair, ...]:
        """A kinematic body's route, as offsets from where it stood when this was set."""
        return self._points(assets.ROUTE)

    @waypoints.setter
    def waypoints(self, points: Any) -> None:
        self._slot()
        self._engine.set_waypoints(self._id, () if points is None else points)

    @property
    def parent(self) -> "Body | None":
        """The body that it follows and turns with. A dynamic solid moves on its own."""
        slot = int(self._record()["parent"])
        return None if slot == c.NOBODY else self._world._handles.find(int(self._engine.ids(slot)))

    @parent.setter
    def parent(self, parent: "Body | None") -> None:
        self._edit(_parent_edit(self._world, parent))

    @property
    def controller(self) -> Controller | None:
        """What turns the inputs of `control` into motion."""
        if not self._record()["flags"] & c.HAS_CONTROLLER:
            return None
        record = self._engine.store.controllers[self._slot()]
        return controllers._from_record(record, self._engine.channel_names.name)

    @controller.setter
    def controller(self, controller: Controller | None) -> None:
        self._give("controller", controller)

    @property
    def parts(self) -> list[Part]:
        """A copy of its level parts. To change them, set this."""
        if not self._record()["flags"] & c.HAS_PARTS:
            return []
        record = self._engine.store.parts[self._slot()]
        return list(_part_records.from_record(record, self._engine, self._world._handles.find))

    @parts.setter
    def parts(self, parts: Iterable[Part] | None) -> None:
        self._give("parts", parts)

    def _give(self, name: str, value: Any) -> None:
        edits, named = _naming_edits(self._world, {name: value}, self)
        self._edit(*edits)
        self._engine.note_named(named)

    def _of_parts(self, field: str) -> float:
        return float(column(self._engine.store, "parts", field, self._slot()))

    @property
    def team(self) -> str | None:
        """Nothing hurts its own. With None, a hero is of "heroes", and all else of another."""
        return self._engine.team_names.name(self._of_parts("team"))

    @team.setter
    def team(self, name: str | None) -> None:
        self._give("team", name)

    @property
    def health(self) -> int | None:
        """What is left of its `Health`, or None if it has none.

        What is set is kept within 0 and `points`. With 0, it dies or is defeated on the next tick.
        """
        return self._health_at(0, 0) if self._record()["outline"] != c.TILE_MAP else None

    @health.setter
    def health(self, health: int) -> None:
        health = _checks.whole("health", health, -(2**53), 2**53)
        if self.health is None:
            raise ValueError(f"{self!r} has no health to set; give a body a Health part first")
        self._edit((Op.HEALTH, health, 0, 0))

    def _health_at(self, x: int, y: int) -> int | None:
        more = self._engine.kernels.query_health(self._engine.store.address, self._slot(), x, y)
        return more - 1 if more else None

    @property
    def template(self) -> "Body | None":
        """For a spawner's copy, the body that it is a copy of."""
        return self._living(self._of_parts("original"))

    @property
    def room(self) -> "Body | None":
        """For a hero, the body of the `Room` that it is in."""
        return self._living(column(self._engine.store, "controllers", "room", self._slot()))

    def _living(self, body_id: float) -> "Body | None":
        is_alive = self._engine.is_alive(int(body_id))
        return self._world._handles.find(int(body_id)) if is_alive else None

    def _family(self) -> "list[Body]":
        """Itself and all that is attached to it, parents first."""
        links, family = self._engine.store.links, [self]
        slot = int(links["child"][self._slot()])
        while slot != c.NOBODY:
            family += self._world._handles.find(int(self._engine.ids(slot)))._family()
            slot = int(links["sibling"][slot])
        return family

    def _is_template(self) -> bool:
        """Whether it is out of play as a spawner's template, or as a piece of one."""
        return self._of_parts("standing") >= c.TEMPLATE

    @property
    def path_channel(self) -> str | None:
        """If set, the route runs only while this channel is on."""
        key = column(self._engine.store, "routes", "path_channel", self._slot())
        return self._engine.channel_names.name(float(key))

    @path_channel.setter
    def path_channel(self, name: str | None) -> None:
        self._give("path_channel", name)

    @property
    def state(self) -> str:
        """What it is doing: "idle", "run", "jump", "fall", "climb", "swim", "dash", "crouch",
        "wall_slide" or "dead"."""
        return STATES[self._looks() >> c.REPORT_STATE_SHIFT & 15]

    @property
    def facing(self) -> int:
        """1 if its controller last went right, or has yet to move, and -1 for left."""
        return -1 if self._looks() & c.REPORT_FACES_LEFT else 1

    @property
    def input(self) -> Controls:
        """The inputs that are held, whether a player or a script gave them."""
        if not self._record()["flags"] & c.HAS_CONTROLLER:
            return Controls()
        record = self._engine.store.controllers[self._slot()]
        move = float(record["input_x"]), float(record["input_y"])
        return Controls(move, **buttons.by_name(int(record["input_buttons"])))

    def _is_steered(self) -> bool:
        """Whether input moves it. A dynamic sensor with a parent goes where that goes."""
        is_free = self.kind == "dynamic" and not (self.sensor and self.parent)
        return is_free and controllers._takes_input(self.controller)

    def _is_hero(self) -> bool:
        """Whether parts take it for a hero, as `is_hero` of the kernels does."""
        return self._is_steered() and self.hero and not self._is_template()

    def _standing_shape(self) -> tuple[Pair, Pair]:
        """Its size and its shape_offset, as they are when it does not crouch."""
        controller = self._engine.store.controllers[self._slot()]
        if not self._looks() & c.REPORT_CROUCHED or self.polygon:
            return self.size, self.shape_offset
        size = self.size[0], int(controller["standing_half"]) / (c.GRID / 2)
        return size, (self.shape_offset[0], float(controller["standing_offset"]))

    def _looks(self) -> int:
        """The bits of `take_changes` that say how to show it."""
        return int(self._engine.kernels.query_looks(self._engine.store.address, self._slot()))

    @property
    def bounds(self) -> Rect:
        """The smallest unturned rectangle that holds it."""
        return _box(*self._engine.store.nodes[self._slot()].tolist()[:4])

    @property
    def touching(self) -> Touch:
        """The sides that touch a solid after the last tick, pressing on it or not."""
        return Touch(self._contacts() & c.SIDES)

    @property
    def floor_normal(self) -> Pair | None:
        """The unit normal of the floor that a dynamic body stands on."""
        record = self._record()
        normal = float(record["floor_x"]), float(record["floor_y"])
        return normal if any(normal) else None

    def get_contacts(self) -> list[Contact]:
        """The surfaces that it touches now: one for each body and normal, with its floor first."""
        return self._surfaces(c.ON_FLOOR | c.ON_WALL | c.ON_CEILING)

    def get_floor_contact(self) -> Contact | None:
        """The body and the cell that bear most of it."""
        return next(iter(self._surfaces(c.ON_FLOOR)), None)

    def get_wall_normal(self) -> Pair | None:
        """The unit normal of a wall that it touches."""
        return next((each.normal for each in self._surfaces(c.ON_WALL)), None)

    def get_real_velocity(self) -> Pair:
        """How fast it really went in the last tick, with slopes, carries and shoves."""
        return self._about(self._engine.kernels.query_motion)[0][4:6]  # type: ignore[no-any-return]

    def _about(self, query: Any) -> list[Any]:
        return asking.about(self._engine, query, self._slot())

    def _surfaces(self, roles: int) -> list[Contact]:
        found = [a for a in self._about(self._engine.kernels.query_contacts) if int(a[8]) & roles]
        return [
            Contact(*overlap, each[4:6], each[6:8])
            for overlap, each in zip(_overlaps(self._world, found), found, strict=True)
        ]

    def get_gravity(self) -> Pair:
        """The gravity where it is, the world's or a zone's, times its `gravity_scale`."""
        return self._about(self._engine.kernels.query_gravity)[0][4:6]  # type: ignore[no-any-return]

    def get_overlapping_bodies(self) -> "list[Body]":
        """The solids and tile maps that were in this sensor after the last tick."""
        return [body for body in self._sensed() if not body.sensor]

    def get_overlapping_areas(self) -> "list[Body]":
        """The sensors that were in this one after the last tick."""
        return [body for body in self._sensed() if body.sensor]

    def _sensed(self) -> "list[Body]":
        found = self._about(self._engine.kernels.query_sensed)
        return [self._world._handles.find(each[0]) for each in found]

    def get_collision_exceptions(self) -> "list[Body]":
        """The bodies that it ignores, and that ignore it, whatever their layers."""
        pairs = self._engine.store.in_use("exceptions")
        ids = self._engine.ids(pairs["other"][pairs["body"] == self._slot()])
        return [self._world._handles.find(each) for each in ids.tolist()]

    def add_collision_exception_with(self, body: "Body") -> None:
        """Let the two pass through each other. Neither senses the other."""
        self._engine.set_exception(self._id, _id_of(self._world, "body", body), True)

    def remove_collision_exception_with(self, body: "Body") -> None:
        self._engine.set_exception(self._id, _id_of(self._world, "body", body), False)

    def get_collision_layer_value(self, layer_number: int) -> bool:
        """Layers count from 1 to 32, as in Godot."""
        return bool(self.collision_layer & _bit(layer_number))

    def set_collision_layer_value(self, layer_number: int, value: bool) -> None:
        bit = _bit(layer_number)
        self.collision_layer = self.collision_layer & ~bit | bit * _checks.switch("value", value)

    def get_collision_mask_value(self, layer_number: int) -> bool:
        return bool(self.collision_mask & _bit(layer_number))

    def set_collision_mask_value(self, layer_number: int, value: bool) -> None:
        bit = _bit(layer_number)
        self.collision_mask = self.collision_mask & ~bit | bit * _checks.switch("value", value)

    def move_and_slide(self) -> bool:
        """Move by one tick's worth of `velocity` now, and say whether something stood in the way.

        From then on the body has a `slide_mode`: it feels no forces, and moves only so.
        """
        x, y = self.velocity
        rate = int(self._engine.store.world["tick_rate"][0])
        return bool(self._engine.slide(self._id, x, y, 1 / rate) & IN_THE_WAY)

    def _contacts(self) -> int:
        return int(self._engine.kernels.query_touching(self._engine.store.address, self._slot()))

    def is_on_floor(self) -> bool:
        return bool(self._contacts() & c.ON_FLOOR)

    def is_on_wall(self) -> bool:
        return bool(self._contacts() & c.ON_WALL)

    def is_on_ceiling(self) -> bool:
        return bool(self._contacts() & c.ON_CEILING)

    def teleport(self, position: PairLike) -> None:
        """Be there at once, with no path."""
        self._edit((Op.TELEPORT, *_checks.pair("position", position), 0))

    def move_to(self, position: PairLike) -> None:
        """Make the next tick's move a swept one to there. Solids stop a dynamic body on the way."""
        self._edit((Op.MOVE_TO, *_checks.pair("position", position), 0))

    def add_velocity(self, velocity: PairLike) -> None:
        """Add to the velocity once, on the next tick. Several calls add up."""
        self._edit((Op.ADD_VELOCITY, *_checks.pair("velocity", velocity), 0))

    def add_decaying_impulse(self, acceleration: PairLike, decay: PairLike | float) -> None:
        """Accelerate, less by `decay` each second on each axis, down to 0. Replaces the last."""
        rates = _checks.pair("decay", (decay, decay) if np.isscalar(decay) else decay, 0)
        start = _checks.pair("acceleration", acceleration)
        self._edit((Op.IMPULSE, *start, 0), (Op.IMPULSE_DECAY, *rates, 0))

    def reset_velocity(self, x: float | None = None, y: float | None = None) -> None:
        """Overwrite the given axes of the velocity on the next tick, after all forces."""
        given = [(op, v) for op, v in ((Op.RESET_X, x), (Op.RESET_Y, y)) if v is not None]
        if given:
            self._edit(*[(op, _checks.number("velocity", value), 0, 0) for op, value in given])

    def drop_through(self) -> None:
        """On the next tick, fall through the one-way floor that it stands on."""
        self._edit((Op.DROP_THROUGH, 0, 0, 0))

    def knock_back(self, velocity: PairLike, duration: float = 0.2) -> None:
        """Set the velocity, and have the controller leave it alone for `duration` seconds."""
        seconds = _checks.number("duration", duration, 0, 1e6)
        self._edit((Op.KNOCK_BACK, *_checks.pair("velocity", velocity), seconds))

    def launch(self, velocity: PairLike) -> None:
        """Set the velocity as a spring would: jump neither cuts it short nor replaces it."""
        self._edit((Op.LAUNCH, *_checks.pair("velocity", velocity), 0))

    def kill(self) -> None:
        """Have a hero die on the next tick, as by a hazard. It does nothing to another body."""
        self._edit((Op.KILL, 0, 0, 0))

    def control(
        self,
        move: PairLike | float = (0, 0),
        # generated: button parameters
        jump: bool = False,
        dash: bool = False,
        attack: bool = False,
        # end generated
    ) -> None:
        """Hold these inputs until the next call. `move` is -1 to 1 on each axis, or x alone."""
        x, y = _checks.pair("move", (move, 0) if np.isscalar(move) else move, -1, 1)
        # generated: button bits
        held = buttons.JUMP * _checks.switch("jump", jump)
        held |= buttons.DASH * _checks.switch("dash", dash)
        held |= buttons.ATTACK * _checks.switch("attack", attack)
        # end generated
        self._edit((Op.CONTROL, x, y, held))

    def test_move(
        self, motion: PairLike, *, mask: int | None = None, exclude: "Iterable[Body]" = ()
    ) -> Hit | None:
        """What would stop a straight move from here, without making it."""
        offset = _queries.steps("motion", motion, 2 * c.MAX_COORDINATE)
        bits = _queries.signed_mask(self.collision_mask if mask is None else mask)
        query = self._engine.kernels.query_move
        return _first_hit(
            self._world, _ask(self._world, query, exclude, self._slot(), *offset, bits)
        )

    def remove(self) -> None:
        """Take it out of its world. What was attached to it stays where it is."""
        self._edit((Op.REMOVE, 0, 0, 0))


def _bit(layer_number: int) -> int:
    return 1 << _checks.whole("layer_number", layer_number, 1, 32) - 1


def _body_in(world: _Home, body_id: int) -> Body:
    return world._handles.find(body_id)


def _id_of(world: _Home, name: str, body: object) -> int:
    if not isinstance(body, Body):
        raise TypeError(f"{name} must be a Body, not {body!r}")
    if body._world is not world:
        raise ValueError(f"{name} must be a body of this world, and {body!r} is of another")
    return body._id


def _parent_edit(world: _Home, parent: Body | None) -> _Edit:
    return Op.PARENT, 0 if parent is None else _id_of(world, "parent", parent), 0, 0


def _named_body(world: _Home, holder: Body | None, setting: Setting, body: object) -> int:
    """The id of the body that a part's setting names."""
    is_template = setting.name == "template"
    label = "a Spawner's template" if is_template else "a Portal's to"
    body_id, engine = _id_of(world, label, body), world._engine
    if not engine.is_alive(body_id) or (body is holder and not is_template):
        raise ValueError(f"{label} must be another body that is in the world, not {body!r}")
    if is_template and engine.store.bodies["outline"][body_id & c.SLOT_MASK] == c.TILE_MAP:
        raise ValueError(f"{label} cannot be a tile map, as {body!r} is")
    return body_id


def _naming_edits(
    world: Any, given: dict[str, Any], body: Body | None = None
) -> tuple[list[_Edit], Named]:
    """The edits for those of `_NAMING` that are given, and the channels and the teams in them."""
    edits: list[_Edit] = []
    named = Named([], [])
    if "controller" in given:
        edits += controllers._to_edits(given["controller"])
        named.channels.extend(controllers._channel_names(given["controller"]))
    if "parts" in given:
        parts = _part_records.checked(given["parts"])
        edits += _part_records.to_edits(parts, partial(_named_body, world, body))
        named.channels.extend(_part_records.channel_names(parts))
    for key, op, names in (
        ("path_channel", Op.PATH_CHANNEL, named.channels),
        ("team", Op.TEAM, named.teams),
    ):
        if key in given:
            name = None if given[key] is None else _checks.channel(key, given[key])
            names.extend(filter(None, [name]))
            edits.append((op, key_of(name), 0, 0))
    return edits, named


def _ask(world: _Home, query: Any, exclude: Iterable[Body] | Body, *arguments: int) -> list[Any]:
    bodies = exclude if isinstance(exclude, (tuple, list, Iterable)) else [exclude]
    ids = [_id_of(world, "exclude", body) for body in bodies]
    slots = [each & c.SLOT_MASK for each in ids if world._engine.is_alive(each)]
    return asking.ask(world._engine, query, slots, *arguments)


def _overlaps(world: _Home, answers: list[Any]) -> list[Overlap]:
    return [
        Overlap(world._handles.find(body), world._engine.cell(body, x, y) if has_cell else None)
        for body, x, y, has_cell, *_ in answers
    ]


def _first_hit(world: _Home, answers: list[Any]) -> Hit | None:
    if not answers:
        return None
    x, y, normal_x, normal_y, fraction = answers[0][4:]
    return Hit(*_overlaps(world, answers)[0], (x, y), (normal_x, normal_y), fraction)


def _check_name(name: object) -> None:
    if name is not None and not isinstance(name, str):
        raise TypeError(f"name must be text or None, not {name!r}")


def _check_callback(callback: object) -> None:
    if callback is not None and not callable(callback):
        raise TypeError(f"on_moved must be a function or None, not {callback!r}")
