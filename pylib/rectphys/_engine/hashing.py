"""The hash of the physical state: of every saved field that is not at its default, by its name.

So a field that a later release adds changes no hash until a world uses it.
"""

import struct
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from .._state import constants as c
from .._state import saved
from .._state.fields import Saved
from .layouts import word_indexes, words
from .snapshots import tables_of
from .store import Store


class _Columns:
    """The words of a record that count, each with a key made of its field's name."""

    def __init__(self, record: Saved) -> None:
        names = sorted(name for name, field in record.fields.items() if field.hashed)
        self.indexes = word_indexes(record.dtype, names)
        self.default = words(record.default)[0, self.indexes]
        labels = [f"{n} {word}" for n in names for word in range(record.dtype[n].itemsize // 4)]
        self.keys = np.array([xxhash.xxh32_intdigest(each.encode()) for each in labels], "<u4")


_COLUMNS = {name: _Columns(record) for name, record in sorted(saved.SAVED.items())}
_CONTACTS = [f"met_{n}" for n in range(c.CONTACTS_KEPT)]
_HOME = [name for name in saved.FORM.fields if name.startswith("home_")]


def state_hash(store: Store, assets: bytes) -> str:
    tables = {name: words(rows).copy().view(rows.dtype)[:, 0] for name, rows in tables_of(store)}
    flags = store.in_use("bodies")["flags"]
    _name_bodies_by_slot(tables)
    _clear_what_is_spent(tables)
    digest = xxhash.xxh3_128(assets)
    for name, columns in _COLUMNS.items():
        if not len(tables[name]):
            continue
        rows, flag = words(tables[name]), saved.SAVED[name].flag
        is_used = np.bitwise_or.reduce(rows)[columns.indexes] != columns.default
        is_used |= np.bitwise_and.reduce(rows)[columns.indexes] != columns.default
        changes = rows.take(columns.indexes[is_used], axis=1)
        changes ^= columns.default[is_used]
        places = np.arange(len(changes))
        if flag:  # a row that is all defaults is as good as none
            is_set = changes.any(axis=1)
            places, changes = np.flatnonzero(flags & flag)[is_set], changes[is_set]
        if len(places):
            digest.update(name.encode() + struct.pack("<QQ", len(places), int(is_used.sum())))
            for array in (places.astype("<u4"), columns.keys[is_used], changes):
                digest.update(array.tobytes())
    return digest.hexdigest()


def _name_bodies_by_slot(tables: dict[str, NDArray[Any]]) -> None:
    """An id also says when its body was made, which changes nothing that the body does."""
    serials = tables["bodies"]["serial"]
    for table, field in saved.ID_FIELDS:
        if len(ends := tables[table][field]):
            ids = ends.astype(np.int64)
            slots = ids & c.SLOT_MASK
            is_alive = (ids != 0) & (serials.take(slots, mode="clip") == ids >> c.SLOT_BITS)
            ends[:] = np.where(is_alive, slots + 1, 0)


def _clear_what_is_spent(tables: dict[str, NDArray[Any]]) -> None:
    """Records keep some values after the last tick that can read them."""
    bodies, forms, tick = tables["bodies"], tables["forms"], int(tables["world"]["tick"][0])
    bodies["flags"] &= c.PHYSICAL_FLAGS
    is_old = (bodies["went_tick"] - np.int64(tick)) & c.INT_MAX > 1
    is_old |= (bodies["went_x"] | bodies["went_y"]) == 0
    for name in ("went_x", "went_y", "went_tick"):
        bodies[name][is_old] = 0
    has_ended = np.zeros(len(bodies), bool)
    for name in _CONTACTS:
        has_ended |= bodies[name] == 0
        bodies[name][has_ended] = 0
    if len(forms):
        is_away = forms["has_home"] == 0
        for name in _HOME:
            forms[name][is_away] = 0
