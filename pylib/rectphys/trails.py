"""The paths that bodies take, gathered tick by tick."""

import weakref
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys._state import constants as c
from rectphys._state import event_kinds
from rectphys.body import Body
from rectphys.controllers import _takes_input
from rectphys.tiles import TileMap
from rectphys.world import World

Pair = tuple[float, float]

# Past this many samples, about 80 MB, every other one is dropped.
_MAX_SAMPLES = 2_000_000
_ID, _FRAME, _X, _Y, _ROTATION = range(5)
_LEAP, _LEAP_RATIO = 48.0, 3.0


class Trail(NamedTuple):
    """Where one body was. A frame counts ticks from the start, and goes on through a restore."""

    #: Its node's path from the scene's root, if it has a node.
    name: str
    #: Its shape when first seen, round its position and not rotated.
    outline: list[Pair]
    #: The frames on which it appeared or moved, ascending, with its place on each. That of a
    #: respawn, a portal or another leap comes twice: for the place before it, and the place after.
    frames: NDArray[np.int64]
    positions: NDArray[np.float64]
    rotations: NDArray[np.float64]
    #: The frame by which it was removed for good, or None.
    end: int | None
    #: Whether it has a controller that takes input.
    controlled: bool

    def at(self, frame: int) -> tuple[float, float, float] | None:
        """Its x, y and rotation, or None before it came and after it went."""
        index = int(np.searchsorted(self.frames, frame, side="right")) - 1
        if index < 0 or (self.end is not None and frame >= self.end):
            return None
        x, y = self.positions[index].tolist()
        return x, y, float(self.rotations[index])

    def paths(self) -> list[NDArray[np.float64]]:
        """The stretches that it travelled, between its leaps."""
        return np.split(self.positions, np.flatnonzero(np.diff(self.frames) == 0) + 1)


def leaps_in(positions: NDArray[Any]) -> NDArray[np.intp]:
    """The samples that lie far from the last, with no such speed before or after: teleports."""
    steps = np.pad(np.abs(np.diff(positions, axis=0)).max(axis=1, initial=0), 1)
    around = np.maximum(steps[:-2], steps[2:])
    return np.flatnonzero(steps[1:-1] > np.maximum(_LEAP, _LEAP_RATIO * around)) + 1


def leapers(world: World) -> list[int]:
    """The ids of the bodies that respawned or went through a portal in the last step."""
    store = world._engine.store
    if not store.count("events"):
        return []
    rows = store.in_use("events")
    kinds = rows["kind"]
    return list(
        rows["body"][(kinds == event_kinds.RESPAWN) | (kinds == event_kinds.PORTAL)].tolist()
    )


def outline_of(body: Body) -> list[Pair]:
    """A body's corners round its position, not rotated."""
    points = body.polygon or _corners(body.size[0] / 2, body.size[1] / 2)
    if body.polygon is None and body.corner_radius > 0:
        store = body._engine.store
        if not (shape := store.shapes[body._slot()])["is_box"]:
            stored = store.table("vertices")[shape["first_vertex"] :][: shape["vertices"]]
            points = [
                (x / c.GRID, y / c.GRID) for x, y in stored[["source_x", "source_y"]].tolist()
            ]
    offset_x, offset_y = body.shape_offset
    return [(x + offset_x, y + offset_y) for x, y in points]


def _corners(x: float, y: float) -> list[Pair]:
    return [(-x, -y), (x, -y), (x, y), (-x, y)]


def _with_leaps(rows: NDArray[np.float64], frames: list[int]) -> NDArray[np.float64]:
    """One body's samples, with one more for the place that each leap began at."""
    known = np.searchsorted(rows[:, _FRAME], frames)
    after = np.union1d(known[(known > 0) & (known < len(rows))], leaps_in(rows[:, _X : _Y + 1]))
    before = rows[after - 1]
    before[:, _FRAME] = rows[after, _FRAME]
    return np.insert(rows, after, before, axis=0)


#: The trackers of each world. One that asks the engine what has changed tells all of them.
_TRACKERS: "weakref.WeakKeyDictionary[World, weakref.WeakSet[Tracker]]" = (
    weakref.WeakKeyDictionary()
)


class Tracker:
    """Call `advance` after each tick. Several trackers of one world each see every tick."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._start = world._engine.ticks_run
        self._stride = 1
        self._batches: list[NDArray[np.float64]] = []
        self._samples = 0
        self._seen: dict[int, tuple[Body | None, list[Pair], bool]] = {}
        self._ends: dict[int, int] = {}
        self._leaps: dict[int, list[int]] = {}
        self._restores: list[int] = []
        self._alive: set[int] = set()
        self._population = -1
        self._peers = _TRACKERS.setdefault(world, weakref.WeakSet())
        self._share_changes()
        self._peers.add(self)
        bodies = world.bodies
        places = [(*body.position, 0.0, 0.0, body.rotation) for body in bodies]
        self._keep(np.array([body._id for body in bodies]), np.reshape(places, (-1, 5)))

    @property
    def _frame(self) -> int:
        return self.world._engine.ticks_run - self._start

    def advance(self, was_restored: bool = False) -> None:
        for identifier in leapers(self.world):
            self._leaps.setdefault(identifier, []).append(self._frame)
        if was_restored:
            self._restores.append(self._frame)
        if self._frame % self._stride == 0:
            self._share_changes()

    def trails(self, names: Mapping[int, str]) -> list[Trail]:
        """A trail for each body that has moved or has a controller. `names` goes by body id."""
        if self in self._peers:
            self._share_changes()
        trails = []
        rows = self._merge()
        for part in np.split(rows, np.flatnonzero(np.diff(rows[:, _ID])) + 1) if len(rows) else ():
            identifier = int(part[0, _ID])
            body, outline, controlled = self._seen[identifier]
            if outline and (len(part) > 1 or controlled):
                name = names.get(identifier) or getattr(body, "name", None) or f"body {identifier}"
                path = _with_leaps(part, self._leaps.get(identifier, []) + self._restores)
                places = path[:, _FRAME].astype(np.int64), path[:, _X : _Y + 1], path[:, _ROTATION]
                trails.append(Trail(name, outline, *places, self._ends.get(identifier), controlled))
        return trails

    def _share_changes(self) -> None:
        changes = self.world._engine.changes()
        for tracker in self._peers:
            tracker._keep(*changes)

    def _stop(self, frame: int | None = None) -> None:
        """Hear no more of the world. With a frame, every trail ends before that."""
        self._peers.discard(self)
        if frame is not None:
            self._ends.update(dict.fromkeys(self._alive, frame))

    def _take_poses(self, poses: NDArray[Any], polygons: Mapping[int, list[Pair]]) -> None:
        """Go on with the POSE records of a recording."""
        is_gone = poses["flags"] & c.POSE_GONE != 0
        columns = poses["body"], poses["frame"], poses["x"] / c.GRID, poses["y"] / c.GRID
        self._batches.append(np.column_stack([*columns, poses["rotation"]])[~is_gone])
        for identifier, frame, flags, _, _, half_x, half_y, _ in poses.tolist():
            if flags & c.POSE_GONE:
                self._ends[identifier] = frame
                continue
            self._ends.pop(identifier, None)
            if identifier not in self._seen:
                outline = [] if flags & c.POSE_MAP else _corners(half_x / c.GRID, half_y / c.GRID)
                if flags & c.POSE_POLYGON:
                    outline = polygons.get(identifier, outline)
                self._seen[identifier] = None, outline, bool(flags & c.POSE_CONTROLLED)

    def _keep(self, ids: NDArray[Any], values: NDArray[Any]) -> None:
        self._count_heads()
        if len(ids):
            batch = np.empty((len(ids), 5))
            batch[:, _ID], batch[:, _FRAME] = ids, self._frame
            batch[:, _X : _Y + 1], batch[:, _ROTATION] = values[:, :2], values[:, 4]
            self._batches.append(batch)
            self._samples += len(ids)
        if self._samples > _MAX_SAMPLES + 2 * len(self._seen):
            self._thin()

    def _count_heads(self) -> None:
        """Note the bodies that have come and gone, if any have."""
        engine = self.world._engine
        population = engine.population
        if population == self._population:
            return
        self._population = population
        alive = set(engine.ids().tolist())
        for identifier in alive - self._alive:
            self._ends.pop(identifier, None)
            if identifier not in self._seen:
                body = self.world._body(identifier)
                outline = [] if isinstance(body, TileMap) else outline_of(body)
                self._seen[identifier] = body, outline, _takes_input(body.controller)
        self._ends.update(dict.fromkeys(self._alive - alive, self._frame))
        self._alive = alive

    def _merge(self) -> NDArray[np.float64]:
        """All samples by body and then by frame, without those that repeat the one before."""
        rows = np.concatenate([np.empty((0, 5)), *self._batches])
        rows = rows[np.argsort(rows[:, _ID], kind="stable")]
        for columns, keep_last in (([_ID, _FRAME], True), ([_ID, _X, _Y, _ROTATION], False)):
            differs = np.diff(rows[:, columns], axis=0).any(axis=1)
            keep = np.append(differs, True) if keep_last else np.append(True, differs)
            rows = rows[keep[: len(rows)]]
        self._batches, self._samples = [rows], len(rows)
        return rows

    def _thin(self) -> None:
        rows = self._merge()
        if len(rows) > _MAX_SAMPLES // 2 + len(self._seen):
            border = np.diff(rows[:, _ID]) != 0
            ends = np.append(True, border) | np.append(border, True)
            rows = rows[ends | (np.arange(len(rows)) % 2 == 0)]
            self._batches, self._samples = [rows], len(rows)
            self._stride *= 2
