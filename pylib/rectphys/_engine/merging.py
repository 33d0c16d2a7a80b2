"""Makes one snapshot of two: a save's bodies under other ids, and some from the level's start."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import saved as records
from . import assets, channels, identities, snapshots
from .layouts import words
from .snapshots import Snapshot

#: The tables whose rows go with the bodies that they name.
_ROWS = ("pairs", "exceptions", *(n for n in records.PLAY if n not in ("channels", "shots")))


class Source(NamedTuple):
    snapshot: Snapshot
    #: By its id there, the id that a body gets. It also has the bodies that others only refer to.
    ids: dict[int, int]
    #: Those whose records are taken from there.
    taken: list[int]


def merge(save: Source, start: Source) -> Snapshot:
    """The world's own record, its channels and its shots are the save's."""
    count = 1 + max((each & c.SLOT_MASK for each in save.ids.values()), default=-1)
    count = max([count, *(1 + (each & c.SLOT_MASK) for each in start.taken)])
    tables = {name: np.repeat(each.default, count) for name, each in records.BY_SLOT.items()}
    bodies = tables["bodies"]
    bodies["kind"], bodies["flags"] = c.FREE, 0
    rows: dict[str, list[NDArray[Any]]] = {name: [] for name in _ROWS}
    shapes: dict[tuple[int, int], bytes] = {}
    names: dict[int, str] = {}
    tiles: dict[int, list[int]] = {}
    for source in (start, save):
        slots, taken = _slot_map(source), set(source.taken)
        is_taken = np.zeros(len(slots), bool)
        is_taken[[each & c.SLOT_MASK for each in taken]] = True
        _take_records(tables, source, slots, is_taken)
        for name in _ROWS:
            rows[name].append(_moved_rows(name, source.snapshot, slots, is_taken, bodies))
        for (slot, kind), data in assets.split(source.snapshot.assets).items():
            if is_taken[slot]:
                shapes[int(slots[slot]), kind] = data
        for each, name in snapshots.read_names(source.snapshot.names).items():
            if each in source.ids and (each in taken or source is start):
                names.setdefault(source.ids[each], name)
        for each, numbered in identities.read_tiles(source.snapshot.tiles).items():
            if each in taken:
                tiles[source.ids[each]] = numbered
    _wake_all(bodies)
    for name, table in records.OPTIONAL.items():
        tables[name] = tables[name][snapshots.slots_with(bodies, table.flag)]
    tables |= {name: np.unique(np.concatenate(rows[name])) for name in _ROWS}
    for end in ("sensor", "other"):
        tables["pairs"][f"{end}_serial"] = bodies["serial"][tables["pairs"][end]]
    tables["shots"] = save.snapshot.tables["shots"].copy()
    tables["shots"]["shooter"] = _moved(_slot_map(save), tables["shots"]["shooter"])
    return save.snapshot._replace(
        channel_names=_united(save.snapshot.channel_names, start.snapshot.channel_names),
        team_names=_united(save.snapshot.team_names, start.snapshot.team_names),
        tables=save.snapshot.tables | tables,
        assets=assets.join(shapes),
        names=snapshots.write_names(names),
        extension=b"",
        tiles=identities.tiles_bytes(tiles),
    )


def _united(*lists: bytes) -> bytes:
    names = channels.Names()
    for each in lists:
        names.add(channels.read_names(each))
    return names.to_bytes()


def _slot_map(source: Source) -> NDArray[np.int32]:
    """By old slot, the new one. The last item is that of NOBODY, and of any slot past the end."""
    slots = np.full(len(source.snapshot.tables["bodies"]) + 1, c.NOBODY, np.int32)
    for old, new in source.ids.items():
        slots[old & c.SLOT_MASK] = new & c.SLOT_MASK
    return slots


def _moved(slots: NDArray[np.int32], old: NDArray[Any]) -> NDArray[np.int32]:
    moved: NDArray[Any] = slots[np.minimum(old, len(slots) - 1)]
    return moved


def _take_records(
    tables: dict[str, NDArray[Any]], source: Source, slots: NDArray[Any], is_taken: NDArray[Any]
) -> None:
    theirs = source.snapshot.tables
    for name, table in records.BY_SLOT.items():
        own = np.arange(len(theirs["bodies"]))
        own = snapshots.slots_with(theirs["bodies"], table.flag) if table.flag else own
        rows = theirs[name][is_taken[own]]
        for field in records.slot_fields(table):
            rows[field] = _moved(slots, rows[field])
        for field in (field for holder, field in records.ID_FIELDS if holder == name):
            rows[field] = [source.ids.get(int(each), 0) for each in rows[field].tolist()]
        if name == "bodies":
            _move_contacts(rows, slots)
        words(tables[name])[slots[own[is_taken[own]]]] = words(rows)
    for each in map(source.ids.__getitem__, source.taken):
        tables["bodies"]["serial"][each & c.SLOT_MASK] = each >> c.SLOT_BITS


def _move_contacts(bodies: NDArray[Any], slots: NDArray[Any]) -> None:
    """See `collision/memory.py`."""
    for name in (f"met_{n}" for n in range(c.CONTACTS_KEPT)):
        others = _moved(slots, bodies[name] >> 8)
        is_kept = (bodies[name] != 0) & (others != c.NOBODY)
        bodies[name] = np.where(is_kept, others << 8 | bodies[name] & 255, 0)


def _moved_rows(
    name: str, snapshot: Snapshot, slots: NDArray[Any], is_taken: NDArray[Any], bodies: NDArray[Any]
) -> NDArray[Any]:
    """Those that name a body which is taken, and none which is left out."""
    rows, fields = snapshot.tables[name].copy(), records.slot_fields(records.SAVED[name])
    is_wanted = np.any([_moved(is_taken, rows[field]) for field in fields], axis=0)
    for field in fields:
        if name == "pairs":  # which outlive a removal
            serials = snapshot.tables["bodies"]["serial"].take(rows[field], mode="clip")
            is_wanted &= serials == rows[f"{field}_serial"]
        rows[field] = _moved(slots, rows[field])
        is_wanted &= rows[field] != c.NOBODY
    kept: NDArray[Any] = rows[is_wanted]
    return kept


def _wake_all(bodies: NDArray[Any]) -> None:
    """A body may now be inside one that the save never had, or have lost its floor."""
    is_dynamic = bodies["kind"] == c.DYNAMIC
    bodies["flags"][is_dynamic] = bodies["flags"][is_dynamic] & ~c.RESTING | c.STALE
