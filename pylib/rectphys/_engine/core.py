"""Every change to a world passes through one of the commands here, so that it can be recorded."""

import struct
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _checks, _native
from .._state import constants as c
from .._state import ops, saved, status
from .._state.derived import EVENT
from .._state.names import key_of
from .._state.saved import WORLD
from . import channels, hashing, identities, outlines, snapshots, tile_grid
from .assets import POLYGON, ROUTE, TILES, Assets, Reading, read_assets
from .errors import REMOVED, refusal
from .lattices import Lattice
from .layouts import words
from .store import Store

_NO_IDS = np.zeros(0, np.int64)
_ANGLE = "max_floor_angle"
_FAILURES = tuple(kind for kind, _ in status.FAILURES.values())
_COMMANDS = frozenset(
    [
        "step",
        "edit",
        "create",
        "configure",
        "set_region",
        "set_polygon",
        "set_waypoints",
        "add_map",
        "define_tiles",
        "set_cells",
        "restore",
        "name_channels",
        "name_teams",
        "set_channel",
        "set_respawn_time",
        "set_lives",
        "set_seed",
        "slide",
        "set_exception",
        "forget_finish",
    ]
)


def _rows(rows: Any) -> NDArray[np.float64]:
    """A copy that the kernel may read and the journal may keep."""
    array = np.array(rows, np.float64, order="C")
    if array.ndim != 2 or array.shape[1] != 5:
        raise ValueError(f"edits are rows of five numbers, not an array of shape {array.shape}")
    return array


class _Checked(NamedTuple):
    assets: Reading
    names: dict[int, str]
    channel_names: list[str]
    team_names: list[str]
    keys: identities.Keys
    tiles: dict[int, list[int]]
    #: How many must exist.
    slots: int


class Engine:
    def __init__(self) -> None:
        self.kernels = _native.load()
        self.store = Store(self.kernels)
        self.assets = Assets(self.store, self.kernels)
        #: Called with the name and the arguments of each command that succeeded.
        self.journal: Callable[[str, tuple[Any, ...]], None] | None = None
        #: Called with the ids that left and the ids that came back, before their names change.
        self.on_turnover: Callable[[list[int], list[int]], None] | None = None
        #: Changes whenever a body is added or removed.
        self.population = 0
        #: How many ticks have run, through any restore.
        self.ticks_run = 0
        #: Why a kernel gave up half way. The world then takes nothing but a restore.
        self._failure: str | None = None
        self.names: dict[int, str] = {}
        #: By id, how the maps of a level's layers that are not square name their cells.
        self.lattices: dict[int, Lattice] = {}
        self._names_bytes: bytes | None = None
        self.identities = identities.Identities()
        self.channel_names, self.team_names = channels.Names(), channels.Names()
        work = self.store.work
        self._digest = work["digest"].view(np.uint64)
        self._body_count, self._next_serial = work["bodies"], work["next_serial"]
        #: An array of one: a bit for each limit that the last `step` met.
        self.limits_met = work["limits_met"]
        self._ticks_owed = work["ticks_owed"]
        self._serials = self.store.bodies["serial"]  # a view, taken again when `bodies` grows
        self.kernels.settings_changed(self.store.address)

    def apply(self, name: str, arguments: tuple[Any, ...]) -> None:
        """Carry out a command as the journal gave it. Raises ValueError for any other."""
        if not isinstance(name, str) or name not in _COMMANDS:
            raise ValueError(f"the engine has no command {name!r}")
        try:
            getattr(self, name)(*arguments)
        except (TypeError, OverflowError) as error:
            raise ValueError(f"the arguments of {name} do not fit it: {error}") from None

    def _note(self, name: str, *arguments: Any) -> None:
        if self.journal is not None:
            self.journal(name, arguments)

    def note_direct_calls(self, rows: bytes, are_poses: bool = False) -> None:
        """Record what Godot did through the kernels alone, as their `journal` or `poses` has it."""
        self._note("#poses" if are_poses else "#journal", rows)

    def note_failure(self, cause: str) -> None:
        self._failure = self._failure or cause

    @property
    def is_sound(self) -> bool:
        return self._failure is None

    def _refuse_if_failed(self) -> None:
        if self._failure is not None:
            raise RuntimeError(f"this world is unsound, as {self._failure}. Restore a snapshot")

    def _run(self, kernel: Callable[..., int], *arguments: Any) -> int:
        """Call a kernel that changes the world."""
        if self._failure is not None:
            self._refuse_if_failed()
        try:
            return kernel(self.store.address, *arguments)
        except _FAILURES as error:
            self._failure = str(error)
            raise

    # Reading

    @property
    def digest(self) -> int:
        """Of the last tick's motion, if `work.keeps_digest`. Far cheaper than the state hash."""
        return int(self._digest[0])

    @property
    def next_serial(self) -> int:
        return int(self._next_serial[0])

    @next_serial.setter
    def next_serial(self, serial: int) -> None:
        serial = _checks.whole("next_serial", serial, 1, c.MAX_SERIAL)
        self._next_serial[0] = max(serial, self.next_serial)

    @property
    def has_templates(self) -> bool:
        return bool(self.store.work["templates"].item())

    def is_alive(self, body_id: int) -> bool:
        slot, serials = body_id & c.SLOT_MASK, self._serials
        return (
            body_id > c.SLOT_MASK
            and slot < len(serials)
            and serials.item(slot) == body_id >> c.SLOT_BITS
        )

    def slot(self, body_id: int) -> int:
        if not isinstance(body_id, int) or not self.is_alive(body_id):
            raise ValueError(REMOVED)
        return body_id & c.SLOT_MASK

    def ids(self, slots: Any = None) -> NDArray[np.int64]:
        """Of the given slots, or of all living bodies."""
        serials = self.store.bodies["serial"]
        if slots is None:
            slots = serials[: self.store.count("bodies")].nonzero()[0]
        ids: NDArray[np.int64] = serials[slots].astype(np.int64) << c.SLOT_BITS | slots
        return ids

    def cell(self, body_id: int, column: int, row: int) -> tuple[int, int]:
        """A cell that a kernel gave, as its map names it."""
        lattice = self.lattices.get(body_id)
        return (column, row) if lattice is None else lattice.from_grid(column, row)

    def pairs(self) -> list[tuple[int, int]]:
        """The ids of each sensor and each body inside it."""
        return [
            (int(one) << c.SLOT_BITS | sensor, int(two) << c.SLOT_BITS | other)
            for sensor, other, one, two in self.store.in_use("pairs").tolist()
        ]

    def changes(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Ids, and rows of x, y, vx, vy, rotation and flags, of what changed since last asked."""
        size = self.store.count("changed")
        ids, values = np.empty(size, np.int64), np.empty((size, 6))
        count = self.kernels.take_changes(self.store.address, ids, values)
        return ids[:count], values[:count]

    def set_name(self, body_id: int, name: str | None) -> None:
        if self.names.get(body_id) != name:
            self._names_bytes = None
            if name is None:
                del self.names[body_id]
            else:
                self.names[body_id] = name

    def add_names(self, names: Iterable[tuple[int, str]]) -> None:
        self.names.update(names)
        self._names_bytes = None

    # Commands

    def step(self, ticks: int) -> NDArray[Any] | None:
        """Returns a copy of the events, if there are any."""
        count = self._run(self.kernels.step, ticks)
        while self._ticks_owed.item():
            self._reserve_slots(self.kernels.query_slots_needed(self.store.address))
            count = self._run(self.kernels.resume_step)
        self.ticks_run += ticks
        if self.journal is not None:
            self.journal("step", (ticks,))
        if not count:
            return None
        if self.store.count("removed") or self.store.count("copied"):  # parts always report those
            self.take_turnover()
        return np.frombuffer(self.store.read("events", count), EVENT)

    def edit(self, rows: Any) -> None:
        rows = _rows(rows)
        if code := self._run(self.kernels.edit, rows):
            self._after_edit(rows, code)
        self._note("edit", rows)

    def edit_one(self, *row: float) -> None:
        """`edit` with one row, which needs no array."""
        if code := self._run(self.kernels.edit_one, *row):
            self._after_edit(_rows([row]), code)
        if self.journal is not None:
            self.journal("edit", (np.array([row], np.float64),))

    def create(self, count: int, rows: Any) -> NDArray[np.int64]:
        """Add bodies with default properties, and edit them by rows that name them by index."""
        rows = _rows(rows)
        total = self._body_count.item() + _checks.whole("count", count, 0, 2**53)
        if total > c.MAX_BODIES or self.next_serial + count > c.MAX_SERIAL:
            raise ValueError(
                f"a world holds at most {c.MAX_BODIES:,} bodies, and this would make {total:,};"
                " remove some, or use a tile map"
            )
        if not count:
            return _NO_IDS
        self._reserve_slots(total)
        ids = np.empty(count, np.int64)
        code = self._run(self.kernels.create_bodies, rows, ids)
        if code:
            self._after_edit(rows, code)
        self.population += 1
        self._note("create", count, rows)
        return ids

    def _reserve_slots(self, count: int) -> None:
        if self.store.reserve_slots(count):
            self._serials = self.store.bodies["serial"]
            self.kernels.slots_grown(self.store.address)

    def _after_edit(self, rows: NDArray[np.float64], code: int) -> None:
        if code != ops.HAS_REMOVALS:
            raise refusal(rows, code)
        self.take_turnover()

    def take_turnover(self) -> None:
        """Catch up with the bodies that the kernels have copied and removed."""
        if self.store.count("copied"):
            self.assets.take_copies()
            self.population += 1
        self.assets.drop_released()
        removed = self.store.in_use("removed").tolist()
        self.store.set_count("removed", 0)
        if removed:
            self.population += 1
            if self.on_turnover is not None:
                self.on_turnover(removed, [])
            for body_id in self.names.keys() & removed:
                self.set_name(body_id, None)

    def configure(self, gravity: Any, tick_rate: Any, max_floor_angle: Any) -> None:
        gravity = _checks.pair("gravity", gravity, -c.MAX_ACCELERATION, c.MAX_ACCELERATION)
        tick_rate = _checks.whole("tick_rate", tick_rate, *WORLD.fields["tick_rate"][1:3])
        angle = _checks.number("max_floor_angle", max_floor_angle, *WORLD.fields[_ANGLE][1:3])
        world = self.store.world
        before = world.tobytes()
        if tick_rate != world["tick_rate"][0]:
            self._scale_countdowns(tick_rate / world["tick_rate"][0])
        world["gravity_x"], world["gravity_y"] = gravity
        world["tick_rate"], world[_ANGLE] = tick_rate, angle
        if world.tobytes() != before:
            self.kernels.settings_changed(self.store.address)
        self._note("configure", gravity, tick_rate, angle)

    def _scale_countdowns(self, factor: float) -> None:
        """So that what is under way takes as many seconds at another tick rate."""
        for name, record in saved.SAVED.items():
            for field in saved.tick_fields(record):
                left = self.store.table(name)[field]
                is_running = left > 1
                scaled = np.rint(left[is_running] * factor)
                left[is_running] = scaled.clip(2, record.fields[field].high)

    def set_region(self, box: Any) -> None:
        """Left, top, right and bottom in steps, or None."""
        sides = [_checks.whole("active_region", side, -c.FAR, c.FAR) for side in box or (0,) * 4]
        x0, y0, x1, y1 = sides
        world = self.store.world
        world["has_region"] = box is not None
        world["region_x0"], world["region_y0"] = x0, y0
        world["region_x1"], world["region_y1"] = x1, y1
        self.kernels.region_changed(self.store.address)
        self._note("set_region", None if box is None else sides)

    def slide(self, body_id: int, velocity_x: float, velocity_y: float, seconds: float) -> int:
        """Move one body now. Returns the outcome: see `_state/questions.py`."""
        outcome = self._run(self.kernels.slide, self.slot(body_id), velocity_x, velocity_y, seconds)
        if self.journal is not None:
            self.journal("slide", (body_id, velocity_x, velocity_y, seconds))
        return outcome

    def set_exception(self, body_id: int, other_id: int, wanted: bool) -> None:
        slot, other = self.slot(body_id), self.slot(other_id)
        if slot == other:
            raise ValueError("a collision exception needs two bodies, and this is one")
        self._run(self.kernels.set_exception, slot, other, bool(wanted))
        self._note("set_exception", body_id, other_id, bool(wanted))

    def forget_finish(self) -> None:
        self.store.world["finished"] = self.store.world["lost"] = False
        self.store.work["states_due"] = self.store.work["doors_due"] = True
        self._note("forget_finish")

    def set_respawn_time(self, seconds: Any) -> None:
        seconds = _checks.number("respawn_time", seconds, 0, c.MAX_SECONDS)
        self.store.world["respawn_time"] = seconds
        self._note("set_respawn_time", seconds)

    def set_lives(self, lives: Any) -> None:
        self.store.world["lives"] = lives = _checks.whole("lives", lives, 0, c.MAX_COUNT)
        self._note("set_lives", lives)

    def set_seed(self, seed: Any) -> None:
        self.store.world["seed"] = seed = _checks.whole("seed", seed, 0, c.INT_MAX)
        self._note("set_seed", seed)

    def note_named(self, named: channels.Named) -> None:
        if named.channels:
            self.name_channels(named.channels)
        if named.teams:
            self.name_teams(named.teams)

    def name_teams(self, names: Any) -> None:
        if fresh := {_checks.channel("a team", name) for name in names} - self.team_names.in_use:
            self.team_names.add(fresh)
            self._note("name_teams", sorted(fresh))

    def name_channels(self, names: Any) -> None:
        """Say what the keys in edits stand for."""
        fresh = {_checks.channel("a channel", name) for name in names} - self.channel_names.in_use
        if fresh:
            self.channel_names.add(fresh)
            self._note("name_channels", sorted(fresh))

    def set_channel(self, name: Any, value: Any) -> None:
        name = _checks.channel("a channel", name)
        value = _checks.whole(f"the channel {name!r}", value, 0, c.MAX_COUNT)
        self._run(self.kernels.set_channel, key_of(name), value)
        self.channel_names.add([name])
        self._note("set_channel", name, value)

    def set_polygon(self, body_id: int, points: Any) -> None:
        slot, steps = self.slot(body_id), outlines.on_grid("polygon", points)
        if self.assets.get(slot, TILES):
            raise ValueError("a tile map cannot take a polygon; give one to a tile instead")
        outlines.split(steps)
        self.assets.put(slot, POLYGON, steps)
        self._note("set_polygon", body_id, steps / c.GRID)

    def set_waypoints(self, body_id: int, points: Any) -> None:
        slot, steps = self.slot(body_id), outlines.on_grid("waypoints", points)
        if len(steps) or self.assets.get(slot, ROUTE) is not None:
            self.assets.put(slot, ROUTE, steps)
            self._note("set_waypoints", body_id, steps / c.GRID)

    def add_map(self, body_id: int, data: bytes) -> None:
        """Make a map of a new static or kinematic body, from `TileGrid.to_bytes`."""
        slot = self.slot(body_id)
        try:
            grid = tile_grid.TileGrid.from_bytes(data)
        except (struct.error, RecursionError) as error:
            raise ValueError(f"a map is not well formed: {error}") from None
        body = self.store.bodies[slot]
        is_plain = body["outline"] == c.RECTANGLE and body["rotation"] == 0
        if not is_plain or body["kind"] == c.DYNAMIC or body["flags"] & c.SENSOR:
            raise ValueError("a tile map is static or kinematic, never turned, and no sensor")
        self.assets.put(slot, TILES, grid)
        self.channel_names.add(grid.channel_names())
        self._note("add_map", body_id, data)

    def grid(self, body_id: int) -> tile_grid.TileGrid:
        grid: tile_grid.TileGrid | None = self.assets.get(self.slot(body_id), TILES)
        if grid is None:
            raise ValueError("this body is not a tile map")
        return grid

    def define_tiles(self, body_id: int, palette: str) -> None:
        grid = self.grid(body_id).redefined(tile_grid.read_palette(palette))
        self.assets.put(self.slot(body_id), TILES, grid)
        self.channel_names.add(grid.channel_names())
        self._note("define_tiles", body_id, palette)

    def set_cells(self, body_id: int, coordinates: Any, numbers: Any) -> None:
        grid = self.grid(body_id)
        places = _checks.pairs("coordinates", coordinates, 2**30, "iu").astype(np.int64)
        values = tile_grid.check_numbers(numbers)
        if values.shape not in ((), (len(places),)):
            raise ValueError(f"give one tile number, or {len(places)}, not {values.shape}")
        values = np.broadcast_to(values, len(places))
        inside = (places >= grid.origin) & (places - grid.origin < grid.size)
        matters = inside.all(axis=1) | values.any()  # there is nothing to erase outside it
        if matters.any():
            self.assets.paint(self.slot(body_id), places[matters], values[matters])
            self._note("set_cells", body_id, places[matters], values[matters])

    # Snapshots

    def written_names(self) -> bytes:
        if self._names_bytes is None:
            self._names_bytes = snapshots.write_names(self.names)
        return self._names_bytes

    def snapshot(self, extension: bytes = b"") -> bytes:
        self._refuse_if_failed()
        blobs = self.assets.to_bytes(), self.written_names(), extension
        known = self.identities.to_bytes(), self.identities.tiles_to_bytes(self.is_alive)
        tables = dict(snapshots.tables_of(self.store))
        channel_names, team_names = self.channel_names.to_bytes(), self.team_names.to_bytes()
        return snapshots.pack(snapshots.Snapshot(tables, *blobs, channel_names, *known, team_names))

    def state_hash(self) -> str:
        return hashing.state_hash(self.store, self.assets.digest())

    def check(self, snapshot: snapshots.Snapshot) -> "_Checked":
        """Read all of a snapshot, and refuse one that is corrupt."""
        try:
            assets = (self.assets.read if self.is_sound else read_assets)(snapshot.assets)
            is_same = snapshot.names == self.written_names()
            names = self.names if is_same else snapshots.read_names(snapshot.names)
            is_same = snapshot.identities == self.identities.to_bytes()
            keys = self.identities.keys if is_same else identities.read_keys(snapshot.identities)
            return _Checked(
                assets,
                names,
                channels.read_names(snapshot.channel_names),
                channels.read_names(snapshot.team_names),
                keys,
                identities.read_tiles(snapshot.tiles),
                snapshots.check(self.kernels, snapshot.tables, assets.contents),
            )
        except (ValueError, TypeError, OverflowError, RecursionError, struct.error) as error:
            raise ValueError(f"this snapshot is corrupt: {error}") from None

    def restore(
        self,
        data: Any,
        snapshot: snapshots.Snapshot | None = None,
        prepare: Callable[[], Callable[[], None]] | None = None,
    ) -> None:
        """Check all of a snapshot, and only then take it on.

        `snapshot` is `data`, if that has been read. `prepare` checks more, and gives a last step.
        """
        snapshot = snapshot if isinstance(snapshot, snapshots.Snapshot) else snapshots.read(data)
        checked = self.check(snapshot)
        commit = None if prepare is None else prepare()
        store, old_count = self.store, self.store.count("bodies")
        old_serials = store.bodies["serial"][:old_count].copy()
        if self._failure is not None:
            self.kernels.failure_passed(store.address)
            self.assets.forget_all()
        self._failure = "a restore was cut short"
        self._take_tables(snapshot.tables, checked.slots)
        store.work["early_events"] = 0
        self.assets.replace(checked.assets, snapshot.assets)
        self.kernels.records_restored(store.address, old_count)
        self._failure = None
        self._announce_turnover(old_serials)
        self.names, self._names_bytes = checked.names, snapshot.names
        self.channel_names.replace(checked.channel_names)
        self.team_names.replace(checked.team_names)
        self.identities.take_tiles(checked.tiles)
        if self.identities.start is None:
            self.identities.keys = checked.keys
        self._note("restore", bytes(data))
        if commit is not None:
            commit()

    def _take_tables(self, tables: dict[str, NDArray[Any]], slots: int) -> None:
        store = self.store
        store.reserve_slots(slots)
        self._serials = store.bodies["serial"]
        for name, records in tables.items():
            if flag := saved.SAVED[name].flag:
                if len(records):
                    own = snapshots.slots_with(tables["bodies"], flag)
                    words(store.table(name))[own] = words(records)
            else:
                store.reserve(name, len(records))
                words(store.table(name))[: len(records)] = words(records)
                store.set_count(name, len(records))

    def _announce_turnover(self, old_serials: NDArray[np.float64]) -> None:
        serials = self.store.in_use("bodies")["serial"]
        if np.array_equal(old_serials, serials):
            return
        slots = old_serials.nonzero()[0]
        before, after = old_serials[slots].astype(np.int64) << c.SLOT_BITS | slots, self.ids()
        self.population += 1
        if self.on_turnover is not None:
            gone, back = np.setdiff1d(before, after, True), np.setdiff1d(after, before, True)
            self.on_turnover(gone.tolist(), back.tolist())
