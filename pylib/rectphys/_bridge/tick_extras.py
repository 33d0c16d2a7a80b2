"""What a step tells Godot beyond motion and events: looks, channels, tiles and messages."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge import packing
from rectphys._bridge.variant import Vector2, Vector2i
from rectphys._nodes.builder import WorldBuilder
from rectphys._state import event_kinds
from rectphys.body import Body

_TILE_EVENTS = (
    *(event_kinds.PICKUP, event_kinds.STOMP),
    *(event_kinds.OPEN, event_kinds.CLOSE, event_kinds.CRUMBLE, event_kinds.REGROW),
)
#: What stands for the looks of a body that Godot must hear about, whatever they are.
UNKNOWN_LOOKS = -1


class TickExtras:
    """Remembers what Godot has heard. `gather` gives a dictionary that is mostly empty."""

    def __init__(self, builder: WorldBuilder) -> None:
        #: By Godot's slot.
        self.looks = np.zeros(64, np.int32)
        self._builder = builder
        self._channels = b"", 0
        self._entries: dict[str, Any] = {}

    def add(self, name: str, item: Any) -> None:
        self._entries.setdefault(name, []).append(item)

    def put(self, name: str, value: Any) -> None:
        self._entries[name] = value

    def note_hits(self, events: NDArray[Any]) -> None:
        """In a crowd most hits have no listener. With this, Godot asks each node only once."""
        is_hit, is_involved = events[:, 0] == event_kinds.HIT, np.zeros(len(self.looks) + 1, bool)
        is_involved[events[is_hit, 1:3]] = True
        lists = is_involved[:-1].nonzero()[0], (~is_hit).nonzero()[0]
        self._entries["hits"] = [each.astype(np.int32) for each in lists]

    def note_flags(self, slots: NDArray[Any], flags: NDArray[Any]) -> None:
        looks = flags & packing.LOOKS
        changed = looks != self.looks.take(slots)
        if changed.any():
            self.looks[slots] = looks
            self._entries["looks"] = slots[changed]

    def note_events(self, rows: NDArray[Any], events: NDArray[Any]) -> None:
        """`events` are the same as `rows`, with slots for ids."""
        name_of = self._builder.world._engine.channel_names.name
        cells: dict[int, list[tuple[int, int]]] = {}
        for index in np.flatnonzero(rows["kind"] >= event_kinds.DEATH).tolist():
            row, (kind, body, other, _, x, y) = rows[index], events[index].tolist()
            if row["channel"]:
                counts = self._entries.setdefault("counts", {})
                counts[index] = [name_of(row["channel"]), int(row["value"])]
            if row["has_cell"] and kind in _TILE_EVENTS:
                cells.setdefault(other if other >= 0 else body, []).append((x, y))
        for slot in cells.keys() & self._builder.layers.keys():
            self._builder.layers[slot].stale.update(cells[slot])

    def note_messages(self, slot_of: Callable[[Body], int]) -> None:
        """What behaviours have sent. Their values hold no Vector2i, so one stands for a body."""

        def written(value: Any) -> Any:
            if isinstance(value, Body):
                return Vector2i(slot_of(value), 0)
            if isinstance(value, dict):
                return {written(key): written(item) for key, item in value.items()}
            if not isinstance(value, list | tuple):
                return value
            items = tuple(map(written, value))
            is_pair = isinstance(value, tuple) and len(value) == 2
            if is_pair and all(type(n) in (int, float) and abs(n) < 1e38 for n in items):
                return Vector2(*items)
            return items

        behaviours = self._builder.behaviours
        for message in behaviours.take_messages() if behaviours is not None else ():
            self.add("messages", [slot_of(message.body), message.name, written(message.value)])

    def forget_channels(self) -> None:
        self._channels = b"", -1

    def gather(self) -> dict[str, Any]:
        engine = self._builder.world._engine
        if engine.channel_names.in_use or self._channels[1]:
            rows = engine.store.read("channels", engine.store.count("channels"))
            if self._channels != (now := (rows, len(engine.channel_names.in_use))):
                self._channels = now
                self._entries["channels"] = dict(self._builder.world.channels)
        for slot, layer in self._builder.layers.items():
            if layer.stale and layer.map.alive:
                self.add("cells", [slot, layer.take_changed_cells()])
        entries, self._entries = self._entries, {}
        return entries
