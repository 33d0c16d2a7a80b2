"""The state hash of versions 0.1 and 0.2, by which their samples say what they hold."""

import json
import re
import struct
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from rectphys._engine import snapshots, tile_grid
from rectphys._engine.assets import TILES
from rectphys._engine.layouts import word_indexes, words
from rectphys._engine.snapshots import slots_with
from rectphys._engine.store import Store
from rectphys._old_formats import snapshot_1
from rectphys._state import constants as c
from rectphys._state import saved

_SAMPLE = Path(__file__).with_name("samples") / "0.2.0/played.snapshot"
_FIELDS = json.loads(bytes(snapshots._cut_up(_SAMPLE.read_bytes())[2][0]))
_UNHASHED = re.compile(r"bodies (met|went)_|forms (has_)?home")
_HASHED_IF_USED = ("home_x", "home_y", "has_home", "faces_left", "heading_x", "heading_y", "given")


class _Table:
    """Which words of a table's record version 1 had, and which came later."""

    def __init__(self, name: str, old: np.dtype[Any]) -> None:
        record = saved.SAVED[name]
        kept = [field for field in old.names or () if field in record.fields]
        self.words, self.old_words = word_indexes(record.dtype, kept), word_indexes(old, kept)
        hashed = {field for field, *_ in _FIELDS[name] if not _UNHASHED.match(f"{name} {field}")}
        later = sorted(hashed - {*kept, "padding"})
        self.later = word_indexes(record.dtype, later)
        self.default = words(record.default)[0]
        # A word goes by its field's name, so the order of declarations does not matter.
        self.keys = np.array(
            [
                xxhash.xxh32_intdigest(f"{name} {field} {word}".encode())
                for field in later
                for word in range(record.dtype[field].itemsize // 4)
            ],
            np.uint32,
        )

    def unusual(self, rows: NDArray[np.uint32], slots: NDArray[Any] | None = None) -> bytes:
        """The slot, key and value of each later word that is not at its default."""
        values = rows.take(self.later, axis=1)
        row, column = np.nonzero(values != self.default[self.later])
        if not len(row):
            return b""
        found = row if slots is None else slots[row], self.keys[column], values[row, column]
        return np.array(found, "<u4").tobytes()


_OLD = {"world": snapshot_1.WORLD, "bodies": snapshot_1.BODY}
_OLD |= dict.fromkeys(snapshot_1.EXTRA_TABLES, snapshot_1.EXTRA)
_TABLES = {
    name: _Table(name, _OLD.get(name, np.dtype([])))
    for name in saved.SAVED
    if name != "pairs" and name in _FIELDS
}
_BLANK_EXTRA = np.zeros(snapshot_1.EXTRA.itemsize // 4, np.uint32)
for _table in map(_TABLES.__getitem__, snapshot_1.EXTRA_TABLES):
    _BLANK_EXTRA[_table.old_words] = _table.default[_table.words]
_IF_USED = word_indexes(saved.CONTROLLER.dtype, _HASHED_IF_USED)
_EXTRA_FLAGS = sum(saved.SAVED[name].flag for name in snapshot_1.EXTRA_TABLES)


def _leave_out(store: Store, name: str, values: NDArray[np.uint32]) -> None:
    """Take what is no part of the physical state out of a copy of a table's rows."""
    if name == "controllers" and not store.work["parts"][0]:
        idle = values.reshape(-1).view(saved.CONTROLLER.dtype)["dash_distance"] == 0
        values[np.flatnonzero(idle)[:, None], _IF_USED] = 0
    elif name == "parts":
        ends = values.reshape(-1).view(saved.PARTS.dtype)["portal_to"]
        ids = ends.astype(np.int64)
        slots = ids & c.SLOT_MASK
        serials = store.bodies["serial"].take(slots, mode="clip")
        ends[:] = np.where((ids != 0) & (serials == ids >> c.SLOT_BITS), slots + 1, 0)


def _map_digest(grid):
    contents = np.full(tile_grid.MAX_NUMBER + 1, tile_grid._content(tile_grid.FULL), np.uint64)
    for number, tile in grid.palette.items():
        contents[number] = tile_grid._content(tile)
    coordinates, numbers = grid.chunks.used()
    cells, digest = contents[numbers], xxhash.xxh3_128(repr(grid.cell).encode())
    for array in (*coordinates.T, cells):
        digest.update(array[cells != 0].astype("<i8").tobytes())
    return digest.digest()


def _assets_digest(contents):
    digest = xxhash.xxh3_128()
    for (slot, kind), asset in sorted(contents.items(), key=lambda item: item[0]):
        data = _map_digest(asset) if kind == TILES else asset.astype("<i4").tobytes()
        digest.update(struct.pack("<III", slot, kind, len(data)) + data)
    return digest.digest()


def released_hash(world):
    """Leaves out identity, and the flags that only say what work is due."""
    store, assets = world._engine.store, _assets_digest(world._engine.assets.contents)
    bodies, pairs = store.in_use("bodies"), store.in_use("pairs")
    rows = {"world": words(store.world), "bodies": words(bodies)}
    later = [_TABLES[name].unusual(each) for name, each in rows.items()]
    world, physical = (each.take(_TABLES[name].words, axis=1) for name, each in rows.items())
    old_bodies = physical.reshape(-1).view(snapshot_1.BODY)
    old_bodies["flags"] &= c.PHYSICAL_FLAGS
    old_bodies["serial"] = 0
    slots = slots_with(bodies, _EXTRA_FLAGS)
    extras = np.repeat(_BLANK_EXTRA[None], len(slots), axis=0)
    for name, record in saved.OPTIONAL.items():
        if name in _TABLES and len(own := slots_with(bodies, record.flag)):
            table, values = _TABLES[name], words(store.table(name))[own]
            _leave_out(store, name, values)
            later.append(table.unusual(values, own))
            if len(table.words):
                extras[slots.searchsorted(own)[:, None], table.old_words] = values[:, table.words]
    later += [
        _TABLES[n].unusual(words(store.in_use(n)))
        for n in saved.PLAY
        if n in _TABLES and store.count(n)
    ]
    unusual = (extras != _BLANK_EXTRA).any(axis=1)
    digest = xxhash.xxh3_128(assets)
    for array in (world, physical, slots[unusual].astype("<i4"), extras[unusual]):
        digest.update(struct.pack("<Q", len(array)) + array.tobytes())
    digest.update(pairs["sensor"].tobytes() + pairs["other"].tobytes())
    digest.update(b"".join(later) + store.in_use("exceptions").tobytes())
    return digest.hexdigest()
