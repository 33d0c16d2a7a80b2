"""One RectWorld on the engine's side: which body each of Godot's slots stands for, and the packed
arrays that carry a tick's edits in and its changes out."""

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge import nodes, packing
from rectphys._bridge.dispatch import Session
from rectphys._bridge.layers import LayerHistory
from rectphys._bridge.motion import Motion
from rectphys._bridge.tick_extras import UNKNOWN_LOOKS, TickExtras
from rectphys._bridge.variant import ProtocolError, Vector2
from rectphys._engine.errors import EditError, TooManyPairs
from rectphys._nodes.builder import WorldBuilder
from rectphys._nodes.shape import Shape
from rectphys._state import constants as c
from rectphys._state import event_kinds
from rectphys._state.derived import EVENT
from rectphys._state.fields import offset_of
from rectphys._state.ops import Op
from rectphys.body import Body

if TYPE_CHECKING:
    from rectphys.replay import Recorder

#: Each op that may come packed stands for itself, and any other for one that is refused.
_OPS = np.full(1 << packing.BUTTON_SHIFT, -1.0)
_OPS[packing.OPS] = packing.OPS
#: Slots wait a tick before they are used again, so Godot may hold twice the limit of bodies.
_MAX_SLOTS = 2 * c.MAX_BODIES
_NO_INTS = np.empty(0, np.int32)
_NO_FLOATS = np.empty(0, np.float32)
_NO_PAIRS = np.empty((0, 2), np.float32)
_REMEMBERED_SNAPSHOTS = 1024
_MIXER = np.int64(0x2545F4914F6CDD1D)
#: With fewer events than this, a dictionary finds their slots sooner than NumPy does.
_FEW_EVENTS = 16
#: An event's body, other and against, among its words.
_WHO = slice(offset_of(EVENT, "body") // 8, offset_of(EVENT, "against") // 8 + 1)


class LinkedWorld:
    """A WorldBuilder whose keys are Godot's slots."""

    def __init__(self, builder: WorldBuilder) -> None:
        self.builder = builder
        self.world = builder.world
        self.recorder: Recorder | None = None
        #: By body id. A removed body stays for one more tick, whose events may name it.
        self.slots: dict[int, int] = {}
        #: The properties of each slot that changed in play, so that a restore may change them back.
        self.edited: dict[int, set[str]] = {}
        #: Digests of the last snapshots taken here, for which `edited` is the whole story.
        self.snapshots: deque[int] = deque(maxlen=_REMEMBERED_SNAPSHOTS)
        #: Restored bodies that wait for Godot to claim them.
        self.orphans: dict[int, Body] = {}
        #: By slot, for every tile layer, solid or not.
        self.histories: dict[int, LayerHistory] = {}
        self.extras = TickExtras(builder)
        self._motion = Motion(self.world._engine)
        self._ids = np.zeros(64)  # by Godot's slot; 0 is nobody
        self._angles = np.zeros(64)  # by Godot's slot: the rotation that it last heard
        self._anchors = np.zeros(64, np.int64)  # and a digest of its place on its parent
        self._by_engine_slot = np.full(64, -1, np.int32)
        self._departed: list[int] = []
        self._attached = self.world._engine.store.work["attached"]

    def check_free(self, slot: int) -> None:
        """Refuse a slot that cannot take a new body."""
        if not 0 <= slot < _MAX_SLOTS or slot in self.builder:
            raise ProtocolError(f"slot {slot} is out of range or in use")

    def check_all_free(self, slots: list[int]) -> None:
        if len(set(slots)) < len(slots) or self.builder.has_any(slots):
            raise ProtocolError("a slot of a batch is in use")
        self.check_free(min(slots))
        self.check_free(max(slots))

    def bind(self, slot: int, body: Body) -> None:
        """Start reporting a body's changes under a slot."""
        self.bind_all(np.array([slot], np.int64), np.array([body._id], np.int64))

    def bind_all(self, slots: NDArray[np.int64], ids: NDArray[np.int64]) -> None:
        if not len(slots):
            return
        own, last = ids & c.SLOT_MASK, int(slots.max())
        if last >= len(self._ids):
            self._ids = _reaching(self._ids, last, 0)
            self._angles = _reaching(self._angles, last, 0)
            self._anchors = _reaching(self._anchors, last, 0)
            self.extras.looks = _reaching(self.extras.looks, last, 0)
        self._by_engine_slot = _reaching(self._by_engine_slot, int(own.max()), -1)
        bodies = self.world._engine.store.bodies
        has_looks = bodies["flags"][own] & (c.HAS_CONTROLLER | c.HAS_PARTS) != 0
        self.extras.looks[slots] = has_looks * UNKNOWN_LOOKS
        self._ids[slots], self._anchors[slots] = ids, 0
        self._angles[slots] = np.where(bodies["rotation"][own], np.nan, 0.0)
        self._by_engine_slot[own] = slots
        self.slots.update(zip(ids.tolist(), slots.tolist(), strict=True))

    def unbind(self, slot: int) -> Body:
        """Free a slot, and return its body."""
        body = self.builder.forget(slot)
        self._ids[slot] = 0
        if self._by_engine_slot[body._id & c.SLOT_MASK] == slot:
            self._by_engine_slot[body._id & c.SLOT_MASK] = -1
        self.edited.pop(slot, None)
        self._departed.append(body._id)
        return body

    def body(self, slot: int) -> Body | None:
        """None for a node that was refused, which has had its error already."""
        return self.builder[slot] if slot in self.builder and self.builder[slot].alive else None

    def slot_of(self, body: Body) -> int:
        """-1 for a body that a behaviour made, which has no node."""
        return self.slots.get(body._id, -1)

    def id_at(self, slot: int) -> int:
        """The id of a slot's living body, or 0."""
        body_id = int(self._ids.item(slot)) if 0 <= slot < len(self._ids) else 0
        return body_id if self.world._engine.is_alive(body_id) else 0

    def engine_slots(self, slots: NDArray[Any]) -> NDArray[np.int64]:
        """The engine's own slots for some of Godot's, with -1 where there is no body."""
        ids = self._ids.take(slots, mode="clip").astype(np.int64)
        return np.where(ids == 0, -1, ids & c.SLOT_MASK)

    def slots_of(self, ids: NDArray[np.int64]) -> NDArray[Any]:
        """`slot_of` for many."""
        slots = self._by_engine_slot.take((ids & c.SLOT_MASK).astype(np.intp), mode="clip")
        return np.where(self._ids[slots] == ids, slots, -1)

    def properties(self, slot: int, names: Iterable[str]) -> dict[str, Any]:
        """As the engine has them, for the node to take."""
        return {name: nodes.write_property(name, self.builder.get(slot, name)) for name in names}

    def bound_slots(self) -> list[int]:
        """The slots that have a body."""
        slots: list[int] = np.flatnonzero(self._ids).tolist()
        return slots

    def unbound_ids(self) -> list[int]:
        """The bodies that no slot stands for."""
        ids = self.world._engine.ids()
        unbound: list[int] = ids[~np.isin(ids, self._ids.astype(np.int64))].tolist()
        return unbound

    def drop_removed(self) -> dict[int, int]:
        """Free the slots whose bodies a part, a behaviour or a restore removed. Gives their ids."""
        slots = np.flatnonzero(self._ids)
        alive = np.isin(self._ids[slots].astype(np.int64), self.world._engine.ids())
        return {slot: self.unbind(slot)._id for slot in slots[~alive].tolist()}

    def edit(self, session: Session, targets: NDArray[Any], values: NDArray[Any]) -> None:
        """Apply packed edits. One that is refused is reported, and the rest still apply."""
        if targets.dtype != np.int64 or values.shape != (len(targets), 2):
            raise ProtocolError("edits must be a PackedInt64Array and as many Vector2")
        slots, ops = targets >> packing.SLOT_SHIFT, targets & len(_OPS) - 1
        rows = np.empty((len(targets), 5))
        rows[:, 0] = self._ids.take(slots, mode="clip")
        rows[:, 1] = _OPS[ops]
        rows[:, 2:4] = values
        rows[:, 4] = (targets & (1 << packing.SLOT_SHIFT) - 1) >> packing.BUTTON_SHIFT
        known = (rows[:, 0] != 0) & (slots.view(np.uint64) < len(self._ids))
        if not known.all():
            rows, slots, ops = rows[known], slots[known], ops[known]
        for slot in slots[ops == packing.ACCELERATION].tolist():
            self.edited.setdefault(slot, set()).add("acceleration")
        self.apply(session, rows, slots)

    def step(self, session: Session, ticks: int) -> list[Any]:
        """Run ticks and return the update that `WorldSync.show_update` and signals.gd read.

        It is: the tick; slots, positions, velocities and flags of the bodies that changed; slots
        and angles of those that turned; events and their normals; the id in each slot whose body
        was removed; and the `TickExtras`. See motion.py for when the three arrays are by slot.
        """
        batches, population = [], self.world._engine.population
        for _ in range(ticks):
            try:
                rows = self.world.step()._rows
            except TooManyPairs as error:
                rows = error.events._rows
                session.refuse(-1, error)
            if len(rows):
                batches.append(rows)
            if ticks > 1:
                session.keep_alive()
        events = self._events(batches)
        if ticks and self.builder.behaviours is not None:
            self.extras.note_messages(self.slot_of)
        if ticks and self._departed:
            for identifier in self._departed:
                if self._ids[self.slots.get(identifier, 0)] != identifier:
                    self.slots.pop(identifier, None)
            self._departed.clear()
        may_have_lost = self.builder.behaviours or population != self.world._engine.population
        removed = self.drop_removed() if ticks and may_have_lost else {}
        return [self.world.tick, *self._changes(), *events, removed, self.extras.gather()]

    def apply(self, session: Session, rows: NDArray[Any], slots: NDArray[Any]) -> None:
        while len(rows):
            try:
                self.world._engine.edit(rows)
                return
            except EditError as error:
                at = error.row
                self.apply(session, rows[:at], slots[:at])
                self._refuse(session, int(slots[at]), rows[at], error)
            # An impulse and its decay stand or fall together.
            at += rows[at, 1] == Op.IMPULSE
            rows, slots = rows[at + 1 :], slots[at + 1 :]
            session.keep_alive()

    def _refuse(self, session: Session, slot: int, row: NDArray[Any], error: Exception) -> None:
        body = self.body(slot)
        names = {Op.VELOCITY: "velocity", packing.ACCELERATION: "acceleration"}
        name = next((name for op, name in names.items() if op == row[1]), None)
        session.refuse(slot, error, {name: Vector2(*getattr(body, name))} if body and name else {})

    def _changes(self) -> tuple[NDArray[Any], ...]:
        ids, values = self.world._engine.changes()
        if not len(ids):
            return _NO_INTS, _NO_PAIRS, _NO_PAIRS, _NO_INTS, _NO_INTS, _NO_FLOATS
        slots = self._by_engine_slot.take(ids & c.SLOT_MASK, mode="clip")
        if self.builder.behaviours is not None or self.orphans:
            known = (slots >= 0) & (self._ids[slots] == ids)
            slots, values, ids = slots[known], values[known], ids[known]
        turned = (values[:, 4] != self._angles.take(slots)).nonzero()[0]
        turns = _NO_INTS, _NO_FLOATS
        if len(turned):
            self._angles[slots[turned]] = values[turned, 4]
            turns = slots[turned], values[turned, 4].astype(np.float32)
        flags = values[:, 5].astype(np.int32)
        if self._attached.item():
            flags |= self._carried(slots, ids & c.SLOT_MASK) * np.int32(packing.CARRIED)
        self.extras.note_flags(slots, flags)
        for slot in slots[(flags & c.REPORT_RESIZED).nonzero()[0]].tolist():
            self.extras.add("corrections", [slot, self.properties(slot, Shape._fields)])
        *motion, shown = self._motion.pack(slots, values, flags, self._ids, self.extras.looks)
        if shown is not None:
            self.extras.put("shown", shown)
        return slots, *motion, *turns

    def _carried(self, slots: NDArray[Any], own: NDArray[Any]) -> NDArray[np.bool_]:
        """Which bodies are where they last were on their parents, so that their nodes are too."""
        bodies = self.world._engine.store.bodies
        parents = bodies["parent"][own]
        anchors = bodies["local_rotation"][own].view(np.int64)
        for values in (bodies["local_x"][own], bodies["local_y"][own], parents):
            anchors = anchors * _MIXER + values + 1
        is_same = anchors == self._anchors[slots]
        self._anchors[slots] = anchors
        same: NDArray[np.bool_] = is_same & (parents >= 0)
        return same

    def _events(self, batches: list[NDArray[Any]]) -> tuple[NDArray[Any], NDArray[Any]]:
        if not batches:
            return _NO_INTS, _NO_PAIRS
        rows = batches[0] if len(batches) == 1 else np.concatenate(batches)
        events = np.empty((len(rows), 6), np.int32)
        events[:, 0] = rows["kind"]
        ids = rows.view(np.int64).reshape(len(rows), -1)[:, _WHO]
        if len(rows) < _FEW_EVENTS:
            events[:, 1:4] = [[self.slots.get(each, -1) for each in row] for row in ids.tolist()]
        else:
            events[:, 1:4] = np.where(ids, self.slots_of(ids), -1)
            if self._departed:  # removed since the last tick, whose events may still name them
                for row, column in np.argwhere((events[:, 1:4] < 0) & (ids != 0)):
                    events[row, 1 + column] = self.slots.get(int(ids[row, column]), -1)
            self.extras.note_hits(events)
        events[:, 4], events[:, 5] = rows["cell_x"], rows["cell_y"]
        for name in ("body", "other") if self.world._engine.lattices else ():
            self.world._engine.rename_cells(rows[name] * rows["has_cell"], events[:, 4:])
        if events[:, 0].max() >= event_kinds.ESCAPE:
            for slot in events[events[:, 0] == event_kinds.ESCAPE, 1].tolist():
                self.edited.setdefault(slot, set()).add("simulated")
            self.extras.note_events(rows, events)
        normals = np.empty((len(rows), 2), np.float32)
        normals[:, 0], normals[:, 1] = rows["normal_x"], rows["normal_y"]
        return events.ravel(), normals


def linked_world(session: Session, world: int) -> LinkedWorld:
    """The world that Godot opened under this number."""
    if world not in session.worlds:
        raise ProtocolError(f"world {world} is not open")
    linked: LinkedWorld = session.worlds[world]
    return linked


def flags_of(body: Body) -> int:
    """What a body touches, as in a tick's update."""
    floor, wall = c.ON_FLOOR * body.is_on_floor(), c.ON_WALL * body.is_on_wall()
    return int(body.touching) | floor | wall | c.ON_CEILING * body.is_on_ceiling() | body._looks()


def _reaching(array: NDArray[Any], index: int, fill: int) -> NDArray[Any]:
    if index < len(array):
        return array
    grown = np.full(2 * index, fill, array.dtype)
    grown[: len(array)] = array
    return grown
