"""One RectWorld on the engine's side: a world whose bodies go by Godot's slots."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge import nodes
from rectphys._bridge.dispatch import Session
from rectphys._bridge.layers import LayerHistory
from rectphys._bridge.messages import ProtocolError, Vector2
from rectphys._bridge.protocol import Correction, Pose
from rectphys._bridge.reports import Reporter
from rectphys._bridge.slots import Slots
from rectphys._engine.errors import EditError
from rectphys._nodes import stand_ins
from rectphys._nodes.builder import WorldBuilder
from rectphys._nodes.godot_values import PLAIN_PROPERTIES
from rectphys._state import constants as c
from rectphys._state import ops
from rectphys._state import questions as q
from rectphys._state.ops import Op
from rectphys.body import Body

if TYPE_CHECKING:
    from rectphys.replay import Recorder

#: Slots wait a tick before they are used again, so Godot may hold twice the limit of bodies.
_MAX_SLOTS = 2 * c.MAX_BODIES
_NEEDS_PYTHON, _HAS_NEWS, _KEEPS_JOURNAL, _IS_UNSOUND, _STEPS = range(5)  # the words of `bridge`


class LinkedWorld:
    def __init__(self, builder: WorldBuilder) -> None:
        self.builder = builder
        self.world = builder.world
        self.engine = builder.world._engine
        self.slots = Slots(self.engine)
        self.reporter = Reporter(self.engine.store)
        self.recorder: Recorder | None = None
        #: The properties of each slot that changed in play, so that a restore may change them back.
        self.edited: dict[int, set[str]] = {}
        #: By slot, what identifies its node, and whether the level began with that.
        self.keys: dict[int, tuple[str, bool]] = {}
        #: The same for the bodies of the scenes that spawners copy, by the builder's key.
        self.template_keys: dict[int, str] = {}
        #: The living ids, the templates and the engine's keys, when those were last made.
        self.keys_made_from: tuple[object, ...] | None = None
        #: Restored bodies and copies that wait for Godot to claim them.
        self.orphans: dict[int, Body] = {}
        #: The copies that Godot last heard of, and the events of the step that made them.
        self.newborn: tuple[list[int], list[NDArray[Any]]] = [], []
        #: By slot, for every tile layer, solid or not.
        self.histories: dict[int, LayerHistory] = {}
        #: What the next update must tell the nodes.
        self.corrections: list[Correction] = []
        #: The channels as Godot last heard them. None if it must hear them again.
        self.heard_channels: tuple[bytes, int] | None = b"", 0
        self._bridge = self.engine.store.bridge.view(np.int64).data

    def take_over(self) -> None:
        """Catch up with what Godot has done to the world through the kernels alone."""
        store = self.engine.store
        if count := store.count("journal"):
            self.engine.note_direct_calls(store.read("journal", count))
            store.set_count("journal", 0)
        if self._bridge[_IS_UNSOUND]:
            self.engine.note_failure("the engine failed in a call from Godot")

    def hand_back(self) -> None:
        """Tell the kernels which of Godot's calls need Python."""
        self._bridge[_NEEDS_PYTHON] = self.builder.behaviours is not None
        self._bridge[_HAS_NEWS] = self._has_news()
        self._bridge[_KEEPS_JOURNAL] = self.engine.journal is not None
        self._bridge[_IS_UNSOUND] = not self.engine.is_sound

    def channels_now(self) -> tuple[bytes, int]:
        store, names = self.engine.store, self.engine.channel_names.in_use
        return store.read("channels", store.count("channels")) if names else b"", len(names)

    def _has_news(self) -> bool:
        is_stale = any(layer.stale for layer in self.builder.layers.values())
        return is_stale or bool(self.corrections) or self.channels_now() != self.heard_channels

    def count_step(self) -> None:
        self._bridge[_STEPS] += 1

    def check_free(self, slots: list[int]) -> None:
        """Refuse slots that cannot take new bodies."""
        is_used = len(set(slots)) < len(slots) or self.builder.has_any(slots)
        if is_used or not 0 <= min(slots) <= max(slots) < _MAX_SLOTS:
            raise ProtocolError(
                f"slot {slots[0]}, or one that came with it, is out of range or in use"
            )

    def bind(self, slot: int, body: Body) -> None:
        self.slots.bind(np.array([slot], np.int64), np.array([body._id], np.int64))
        self.slots.name_cells(slot)

    def unbind(self, slots: list[int]) -> list[Body]:
        """Free slots, and return their bodies."""
        self.slots.unbind(slots)
        for slot in self.edited.keys() & slots:
            del self.edited[slot]
        return list(map(self.builder.forget, slots))

    def body(self, slot: int) -> Body | None:
        """None for a node that was refused, which has had its error already."""
        return self.builder[slot] if slot in self.builder and self.builder[slot].alive else None

    def properties(self, slot: int, names: Iterable[str]) -> dict[str, Any]:
        """As the engine has them, for the node to take."""
        own = {*PLAIN_PROPERTIES, *stand_ins.names_for(self.builder[slot].stands_for)}
        return {n: nodes.write_property(n, self.builder.get(slot, n)) for n in names if n in own}

    def pose(self, slot: int) -> Pose:
        body, store = self.builder[slot], self.engine.store
        self.engine.kernels.ask_nodes(store.address, q.FLAGS, np.array([slot], np.float64))
        return Pose(Vector2(*body.position), body.rotation, int(store.table("node_answers")[0]))

    def drop_removed(self) -> dict[int, int]:
        """Free the slots whose bodies a part, a behaviour or a restore removed. Gives their ids."""
        slots = self.slots.removed()
        return {slot: body._id for slot, body in zip(slots, self.unbind(slots), strict=True)}

    def apply(self, session: Session, rows: NDArray[Any]) -> None:
        """Apply edits. One that is refused is reported, and the rest still apply."""
        while len(rows):
            try:
                self.engine.edit(rows)
                return
            except EditError as error:
                at = error.row
                self.apply(session, rows[:at])
                self._refuse(session, rows[at], error)
            # An impulse and its decay stand or fall together.
            rows = rows[at + 1 + (rows[at, 1] == Op.IMPULSE) :]
            session.keep_alive()

    def _refuse(self, session: Session, row: NDArray[Any], error: Exception) -> None:
        slot = self.slots.slot_of(int(row[0]))
        body, name = self.body(slot), ops.NAMES.get(int(row[1]))
        is_shown = body is not None and name in ("velocity", "acceleration")
        kept = {name: Vector2(*getattr(body, name))} if is_shown and name else {}
        session.refuse(error, Correction(slot, kept))


def linked_world(session: Session, world: int) -> LinkedWorld:
    """The world that Godot opened under this number."""
    if world not in session.worlds:
        raise ProtocolError(f"world {world} is not open")
    linked: LinkedWorld = session.worlds[world]
    return linked
