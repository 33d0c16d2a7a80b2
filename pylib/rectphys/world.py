"""A world: its bodies, its ticks, its queries and its snapshots."""

import math
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from . import _checks, _queries, controllers
from ._channels import Channels
from ._checks import Pair, PairLike
from ._engine import Engine, asking, assets, outlines, tile_grid
from ._engine.errors import TooManyPairs
from ._handles import Handles
from ._properties import PROPERTIES, unknown
from ._queries import ALL_LAYERS
from ._saves import Saves
from ._state import constants as c
from ._state.ops import Op
from .bodies import Bodies, _edit_rows
from .body import (
    Body,
    Hit,
    Overlap,
    _ask,
    _check_callback,
    _check_name,
    _first_hit,
    _id_of,
    _overlaps,
    _parent_edit,
    _part_edits,
)
from .events import Events, _Collector
from .shapes import Polygon, Rect, _box, _probe_of
from .tiles import TileMap, Tiles, _palette

_OTHER_KEYWORDS = ("polygon", "waypoints", "parent", "controller", "name", "user_data", "on_moved")
_PART_KEYWORDS = ("parts", "path_channel")
_KEYWORDS = (*PROPERTIES, *_OTHER_KEYWORDS, *_PART_KEYWORDS)
_TICKS_PER_CALL = 64  # between which Ctrl+C is heard


class World:
    """Bodies that move together, one tick at a time. Use a world from one thread at a time."""

    def __init__(
        self,
        gravity: PairLike = (0, 980),
        tick_rate: int = 60,
        max_floor_angle: float = math.pi / 4,
        respawn_time: float = 0.5,
    ) -> None:
        self._engine = Engine()
        self._engine.configure(gravity, tick_rate, max_floor_angle)
        self._engine.set_respawn_time(respawn_time)
        self._handles = Handles(self._engine, self._make_handle)
        self._body = self._handles.find
        self._events = _Collector(self._handles)
        self._after_tick: list[Callable[[Events], None]] = []
        self._saves = Saves(self._engine, self._handles)
        self._extension: Any = None  # its Behaviours

    def __repr__(self) -> str:
        return f"<World at tick {self.tick} with {len(self.bodies)} bodies>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a new world restored from a snapshot: arrays cannot be shared or moved."""
        engine, recipe = self._engine, self._extension and self._extension.recipe()
        snapshot = engine.snapshot(self._saves.save_state(may_leave_out=True))
        user_data = {key: body.user_data for key, body in self._handles.with_data.items()}
        known = engine.next_serial, engine.lattices, engine.identities
        return type(self), (), (snapshot, recipe, user_data, *known)

    def __setstate__(self, state: Any) -> None:
        snapshot, recipe, user_data, serial, lattices, identities = state
        self._engine.lattices.update(lattices)
        if recipe is not None:
            recipe[0](self, *recipe[1:])
        self.restore(snapshot)
        self._engine.next_serial, self._engine.identities = serial, identities
        for key, value in user_data.items():
            if self._body(key).user_data is None:
                self._body(key).user_data = value

    # Settings

    def _setting(self, name: str) -> Any:
        return self._engine.store.world[name][0].item()

    @property
    def tick(self) -> int:
        """How many ticks have run."""
        return int(self._setting("tick"))

    @property
    def gravity(self) -> Pair:
        return self._setting("gravity_x"), self._setting("gravity_y")

    @gravity.setter
    def gravity(self, gravity: PairLike) -> None:
        self._engine.configure(gravity, self.tick_rate, self.max_floor_angle)

    @property
    def tick_rate(self) -> int:
        """Ticks per second."""
        return int(self._setting("tick_rate"))

    @tick_rate.setter
    def tick_rate(self, tick_rate: int) -> None:
        self._engine.configure(self.gravity, tick_rate, self.max_floor_angle)

    @property
    def max_floor_angle(self) -> float:
        """The steepest surface that is still a floor, in radians."""
        return float(self._setting("max_floor_angle"))

    @max_floor_angle.setter
    def max_floor_angle(self, angle: float) -> None:
        self._engine.configure(self.gravity, self.tick_rate, angle)

    @property
    def respawn_time(self) -> float:
        """How long a hero stays dead, in seconds."""
        return float(self._setting("respawn_time"))

    @respawn_time.setter
    def respawn_time(self, seconds: float) -> None:
        self._engine.set_respawn_time(seconds)

    @property
    def channels(self) -> Channels:
        """Named counts to read and set, as in `world.channels["keys"] += 1`."""
        return Channels(self._engine)

    @property
    def finished(self) -> bool:
        """Whether a hero has reached a goal."""
        return bool(self._setting("finished"))

    @property
    def active_region(self) -> Rect | None:
        """Bodies wholly outside this rectangle are frozen."""
        if not self._setting("has_region"):
            return None
        return _box(*(self._setting(f"region_{side}") for side in ("x0", "y0", "x1", "y1")))

    @active_region.setter
    def active_region(self, region: Rect | None) -> None:
        if region is None:
            self._engine.set_region(None)
            return
        if not isinstance(region, Rect) or region.rotation:
            raise TypeError(f"active_region must be an unturned Rect or None, not {region!r}")
        x, y, half_x, half_y = region._probe()[:4]
        self._engine.set_region((x - half_x, y - half_y, x + half_x, y + half_y))

    # Bodies

    @property
    def bodies(self) -> Bodies:
        """The bodies that are in the world now."""
        return Bodies(self, self._engine.ids())

    def add_body(self, position: PairLike = (0, 0), **properties: Any) -> Body:
        """Add a body: a dynamic 16 by 16 rectangle, but for the properties of Body given here."""
        polygon = _checked_polygon(properties)
        body = self._add(position, properties)
        if polygon is not None:
            body.polygon = polygon
        return body

    def add_bodies(self, positions: Any, **properties: Any) -> Bodies:
        """Add a rectangle at each position. A property is one value for all, or an array."""
        count = len(_checks.pairs("positions", positions, c.MAX_COORDINATE))
        controller = properties.pop("controller", None)
        edits, channels = _part_edits(self, _take_parts(properties))
        _refuse_unknown(properties, PROPERTIES)
        if not count:
            return Bodies(self, np.zeros(0, np.int64))
        indexes = np.arange(count)
        rows = [
            _edit_rows(indexes, PROPERTIES[name].op, PROPERTIES[name].encode_many(values, count))
            for name, values in {"position": positions, **properties}.items()
        ]
        if controller is not None:
            rows += [_edit_rows(indexes, op, a) for op, a, *_ in controllers._to_edits(controller)]
        rows += [_edit_rows(indexes, op, np.array([[a, b]])) for op, a, b, _ in edits]
        ids = self._engine.create(count, np.concatenate(rows))
        self._engine.name_channels(channels)
        return Bodies(self, ids)

    def add_tile_map(
        self,
        cells: Any,
        cell_size: PairLike | float,
        tiles: Tiles | None = None,
        position: PairLike = (0, 0),
        origin: tuple[int, int] = (0, 0),
        **properties: Any,
    ) -> TileMap:
        """Add a static map from a 2-D array of tile numbers, indexed [row, column]; 0 is empty.

        `origin` is the (x, y) of the array's first cell; `position` is the top left of cell (0, 0).
        """
        sides = (cell_size, cell_size) if np.isscalar(cell_size) else cell_size
        size = _checks.pair("cell_size", sides, c.MIN_EXTENT, c.MAX_EXTENT)
        steps = [side * c.GRID for side in size]
        numbers = _checks.numbers("cells", cells, "iub")
        palette = _palette(self, {} if tiles is None else tiles)
        grid = tile_grid.TileGrid.from_array(steps, origin, numbers, palette)
        properties.setdefault("kind", "static")
        misfits: list[str] = [name for name in ("size", "polygon") if name in properties]
        misfits += [name for name in ("rotation", "sensor") if properties.get(name)]
        if misfits or properties["kind"] == "dynamic":
            raise ValueError(f"a tile map cannot take this {(*misfits, 'kind')[0]}; leave it out")
        tile_map = self._add(position, properties, grid)
        assert isinstance(tile_map, TileMap)
        return tile_map

    def remove(self, bodies: Body | Iterable[Body]) -> None:
        """Remove a body, or many."""
        if isinstance(bodies, Bodies) and bodies._world is self:
            bodies.remove()
            return
        ids = np.array([_id_of(self, "what is removed", body) for body in _listed(bodies)])
        self._engine.edit(_edit_rows(ids, Op.REMOVE, 0))

    def _name_new_bodies(self, ids: list[int], names: list[str]) -> list[Body]:
        """The handles of rectangles that `Engine.create` has just made."""
        self._engine.add_names(zip(ids, names, strict=True))
        bodies = [Body(self, each) for each in ids]
        self._handles.note_new(zip(ids, bodies, strict=True))
        return bodies

    def _add(
        self, position: Any, properties: dict[str, Any], grid: tile_grid.TileGrid | None = None
    ) -> Body:
        """Check everything first, so that a refusal adds nothing."""
        other = {name: properties.pop(name, None) for name in _OTHER_KEYWORDS}
        part_edits, channels = _part_edits(self, _take_parts(properties))
        _refuse_unknown(properties, _KEYWORDS)
        _check_name(other["name"])
        _check_callback(other["on_moved"])
        if other["waypoints"] is not None:
            outlines.on_grid("waypoints", other["waypoints"])
        edits: list[Any] = [
            (PROPERTIES[name].op, *PROPERTIES[name].encode(value), 0)
            for name, value in {"position": position, **properties}.items()
        ]
        if other["controller"] is not None:
            edits += controllers._to_edits(other["controller"])
        if other["parent"] is not None:
            edits.append(_parent_edit(self, other["parent"]))
        body_id = int(self._engine.create(1, [(0, *edit) for edit in edits + part_edits])[0])
        self._engine.name_channels(channels)
        if grid is not None:
            self._engine.add_map(body_id, grid.to_bytes())
        body = self._body(body_id)
        for name in ("waypoints", "name", "user_data", "on_moved"):
            if other[name] is not None:
                setattr(body, name, other[name])
        if other["name"] and self._engine.journal is not None:
            self._engine.journal("#name", (body_id, other["name"]))
        return body

    def _make_handle(self, body_id: int) -> Body:
        is_map = self._engine.assets.get(body_id & c.SLOT_MASK, assets.TILES) is not None
        return (TileMap if is_map else Body)(self, body_id)

    # Ticks

    def step(self, ticks: int = 1) -> Events:
        """Run ticks, and return what happened in them."""
        if type(ticks) is not int or ticks < 0:
            ticks = _checks.whole("ticks", ticks, 0, 2**53)
        engine, handles = self._engine, self._handles
        batches: list[Events] = []
        unsensed = 0
        while ticks > 0:
            is_watched = handles.watchers or self._after_tick or engine.journal is not None
            run = 1 if is_watched else min(ticks, _TICKS_PER_CALL)
            ticks -= run
            events = self._events.of_step(engine.step(run))
            unsensed += engine.unsensed_ticks.item()
            if is_watched:
                self._call_handlers(events)
            if not (ticks or batches or unsensed):
                return events
            if len(events):
                batches.append(events)
        if unsensed:
            raise TooManyPairs(self._events.joined(batches))
        return self._events.joined(batches)

    def _call_handlers(self, events: Events) -> None:
        watchers = self._handles.watchers
        if watchers:
            for body_id in self._engine.ids(np.sort(self._engine.store.in_use("moved"))).tolist():
                body = watchers.get(body_id)
                if body is not None and body._on_moved is not None:
                    body._on_moved(body)
        for handler in tuple(self._after_tick):
            handler(events)

    # Queries

    def query_point(
        self,
        point: PairLike,
        *,
        mask: int = ALL_LAYERS,
        exclude: Iterable[Body] = (),
        sensors: bool = False,
    ) -> list[Overlap]:
        """The bodies and cells that a point is in, or on the edge of."""
        arguments = *_queries.steps("point", point), *_queries.filters(mask, sensors)
        return _overlaps(self, _ask(self, self._engine.kernels.query_point, exclude, *arguments))

    def query_shape(
        self,
        shape: Rect | Polygon,
        *,
        mask: int = ALL_LAYERS,
        exclude: Iterable[Body] = (),
        sensors: bool = False,
    ) -> list[Overlap]:
        """The bodies and cells that a shape overlaps. Touching does not count."""
        exclude, place = _listed(exclude), asking.set_probe(self._engine, _probe_of(shape))
        arguments = *place, *_queries.filters(mask, sensors)
        return _overlaps(self, _ask(self, self._engine.kernels.query_shape, exclude, *arguments))

    def cast_ray(
        self,
        start: PairLike,
        end: PairLike,
        *,
        mask: int = ALL_LAYERS,
        exclude: Iterable[Body] = (),
        sensors: bool = False,
    ) -> Hit | None:
        """The first surface between two points. What the ray starts inside does not count."""
        (x, y), (end_x, end_y) = _queries.steps("start", start), _queries.steps("end", end)
        arguments = x, y, end_x - x, end_y - y, *_queries.filters(mask, sensors), 0
        return _first_hit(self, _ask(self, self._engine.kernels.query_ray, exclude, *arguments))

    def cast_rays(
        self,
        starts: Any,
        ends: Any,
        *,
        mask: int = ALL_LAYERS,
        exclude: Iterable[Body] = (),
        sensors: bool = False,
    ) -> list[Hit | None]:
        """`cast_ray` for each of as many starts as ends, in one call of the engine."""
        starts = _checks.pairs("starts", starts, c.MAX_COORDINATE)
        ends = _checks.pairs("ends", ends, c.MAX_COORDINATE)
        if len(starts) != len(ends):
            raise ValueError(f"there are {len(starts)} starts and {len(ends)} ends; give as many")
        groups, bits = _queries.filters(mask, sensors)
        ids = [_id_of(self, "exclude", body) for body in _listed(exclude)]
        slots = np.array([each & c.SLOT_MASK for each in ids if self._engine.is_alive(each)], "i8")
        lines = np.column_stack([starts, ends]).astype(np.float64, order="C")
        found = asking.cast_rays(self._engine, lines, groups, bits, slots).tolist()
        return [_first_hit(self, [each]) if each[0] else None for each in found]

    def cast_shape(
        self,
        shape: Rect | Polygon,
        motion: PairLike,
        *,
        mask: int = ALL_LAYERS,
        exclude: Iterable[Body] = (),
        sensors: bool = False,
    ) -> Hit | None:
        """What would stop a shape on a straight move. What it starts inside does not count."""
        offset = _queries.steps("motion", motion, 2 * c.MAX_COORDINATE)
        exclude, place = _listed(exclude), asking.set_probe(self._engine, _probe_of(shape))
        arguments = *place, *offset, *_queries.filters(mask, sensors)
        return _first_hit(self, _ask(self, self._engine.kernels.query_cast, exclude, *arguments))

    def _blockers(self, body: Body) -> list[Body]:
        """The solids that a body is inside, and will be moved out of."""
        answers = _ask(self, self._engine.kernels.query_blockers, (), body._slot())
        return [overlap.body for overlap in _overlaps(self, answers)]

    # Snapshots

    def snapshot(self) -> bytes:
        """All that decides the future, but for callbacks."""
        return self._saves.take()

    def restore(self, snapshot: bytes) -> None:
        """Go back to a snapshot. One that is cut or corrupt is refused, and nothing changes."""
        if missing := self._saves.restore(snapshot):
            self.remove([self._body(each) for each in missing])
            listed = ", ".join(sorted(missing.values()))
            warnings.warn(f"the level no longer has {listed}, which the snapshot had", stacklevel=2)

    def state_hash(self) -> str:
        """A digest of the physical state: equal for equal worlds, on any machine."""
        return self._engine.state_hash()


def _listed(bodies: Iterable[Body] | Body) -> list[Body]:
    """Now, since a generator may ask the world something itself."""
    return list(bodies) if isinstance(bodies, Iterable) else [bodies]


def _creation_edits(properties: dict[str, Any]) -> tuple[list[Any], list[str]]:
    """As `add_body` gives them, for properties that name no body. With them come their channels."""
    controller = properties.pop("controller", None)
    part_edits, channels = _part_edits(None, _take_parts(properties))
    edits = [(PROPERTIES[n].op, *PROPERTIES[n].encode(value), 0) for n, value in properties.items()]
    controls = [] if controller is None else controllers._to_edits(controller)
    return [*edits, *controls, *part_edits], channels


def _take_parts(properties: dict[str, Any]) -> dict[str, Any]:
    given = {name: properties.pop(name, None) for name in _PART_KEYWORDS}
    return {name: value for name, value in given.items() if value is not None}


def _checked_polygon(properties: dict[str, Any]) -> Any:
    polygon = properties.get("polygon")
    if properties.get("size", ()) is None:
        del properties["size"]
    if polygon is not None:
        if "size" in properties:
            raise ValueError("a body has a size or a polygon; leave one of them out")
        outlines.split(outlines.on_grid("polygon", polygon))
    return polygon


def _refuse_unknown(properties: dict[str, Any], known: Any) -> None:
    for name in properties:
        if name not in PROPERTIES:
            raise TypeError(unknown(name, known))
