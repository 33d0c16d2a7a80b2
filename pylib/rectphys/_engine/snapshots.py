"""The snapshot format: see docs/formats.md."""

import contextlib
import json
import struct
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from .._old_formats import snapshot_1
from .._state import constants as c
from .._state import saved
from .assets import POLYGON, TILES, Contents
from .layouts import words
from .store import Store

SIGNATURE = b"RPHYSNAP"
VERSION = 2
_PREFIX = struct.Struct("<8sIIQ")
_COUNT = struct.Struct("<Q")
_PACKED = 1  # flag: the tables by slot are compressed, to keep within the limit on size
_PACK_ABOVE = c.MAX_FILE_BYTES // 2
_MOST_SECTIONS = 256
_MOST_RECORD_BYTES = 1024
#: How many fields sort the rows of a table, if not four.
_KEY_FIELDS = {"channels": 1, "residents": 2, "blows": 6}

_BLOBS = ("assets", "names", "extension", "channel_names", "identities", "tiles", "team_names")
#: The first section: each other one's name, and for a table each field's name, type and default.
_CONTENTS: dict[str, Any] = {
    name: [[key, table.dtype[key].str, each.default] for key, each in table.fields.items()]
    for name, table in saved.SAVED.items()
} | dict.fromkeys(_BLOBS)
_CONTENTS_TEXT = json.dumps(_CONTENTS, separators=(",", ":")).encode()
_CONTENTS_TEXT += b" " * (-len(_CONTENTS_TEXT) % 8)  # so that the tables are aligned


class Snapshot(NamedTuple):
    """In today's layout, and not yet checked. An optional table has only the rows in use."""

    tables: dict[str, NDArray[Any]]
    assets: bytes
    names: bytes  # JSON: a list of [id, name]
    extension: bytes  # the state of behaviours
    channel_names: bytes  # JSON: a list
    identities: bytes  # these two are laid out in `identities.py`
    tiles: bytes
    team_names: bytes  # JSON: a list


def slots_with(bodies: NDArray[Any], flag: int) -> NDArray[np.intp]:
    slots: NDArray[np.intp] = (bodies["flags"] & flag).nonzero()[0]
    return slots


def ids_in(snapshot: Snapshot) -> list[int]:
    """Those of its living bodies, in the order of making."""
    serials = snapshot.tables["bodies"]["serial"]
    slots = serials.nonzero()[0]
    return sorted((serials[slots].astype(np.int64) << c.SLOT_BITS | slots).tolist())


def checksum_of(data: bytes) -> bytes:
    return data[: _PREFIX.size]


def tables_of(store: Store) -> Iterator[tuple[str, NDArray[Any]]]:
    """The rows in use of each saved table. They may be the store's own."""
    bodies = store.in_use("bodies")
    for name, table in saved.SAVED.items():
        if table.flag:
            rows = words(store.table(name))[slots_with(bodies, table.flag)]
            yield name, rows.reshape(-1).view(table.dtype)
        else:
            yield name, store.world if name == "world" else store.in_use(name)


def pack(snapshot: Snapshot) -> bytes:
    sections: dict[str, Any] = {
        name: snapshot.tables[name].view(np.uint8).data for name in saved.SAVED
    }
    sections.update(zip(_BLOBS, snapshot[1:], strict=True))
    flags = _PACKED if sum(map(len, sections.values())) > _PACK_ABOVE else 0
    if flags:
        sections |= {name: zlib.compress(sections[name], 1) for name in saved.BY_SLOT}
    lengths = [len(_CONTENTS_TEXT), *map(len, sections.values())]
    heading = struct.pack(f"<{len(lengths) + 1}Q", len(lengths), *lengths)
    chunks = [heading, _CONTENTS_TEXT, *sections.values()]
    checksum = xxhash.xxh3_64()
    for chunk in chunks:
        checksum.update(chunk)
    return b"".join([_PREFIX.pack(SIGNATURE, VERSION, flags, checksum.intdigest()), *chunks])


def read(data: Any) -> Snapshot:
    """A snapshot of any version. This needs no world."""
    version, flags, sections = _cut_up(data)
    try:
        if version == snapshot_1.VERSION:
            named = dict(zip(snapshot_1.SECTIONS, sections, strict=True))
            tables = snapshot_1.migrate(_tables(named, snapshot_1.LAYOUTS, flags))
        elif sections[0] == _CONTENTS_TEXT:
            named = dict(zip(_CONTENTS, sections[1:], strict=True))
            tables = _tables(named, {name: each.dtype for name, each in saved.SAVED.items()}, flags)
        else:
            named, tables = _read_by_name(sections, flags)
    except _TooNewError as error:
        raise ValueError(f"this snapshot uses {error}, which is new; upgrade rectphys") from None
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise ValueError(f"this snapshot is corrupt: {error}") from None
    return Snapshot(tables, *(bytes(named.get(name, b"")) for name in _BLOBS))


def _cut_up(data: Any) -> tuple[int, int, list[memoryview]]:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"a snapshot is bytes, as `snapshot()` gives, not {type(data).__name__}")
    if len(data) > c.MAX_FILE_BYTES:
        raise ValueError(f"this snapshot has {len(data):,} bytes, past the limit of 256 MB")
    view = memoryview(bytes(data))
    if view[: len(SIGNATURE)] != SIGNATURE[: len(view)] or not view:
        raise ValueError("this is not a rectphys snapshot; pass the bytes that `snapshot()` gave")
    if len(view) < _PREFIX.size + _COUNT.size:
        raise ValueError("this snapshot is cut short; restore a whole copy")
    _, version, flags, checksum = _PREFIX.unpack_from(view)
    if not 1 <= version <= VERSION:
        raise ValueError(
            f"this snapshot has format version {version}, and this rectphys reads up to {VERSION};"
            " upgrade rectphys, unless the snapshot is corrupt"
        )
    count, start = len(snapshot_1.SECTIONS), _PREFIX.size
    if version > snapshot_1.VERSION:
        count, start = _COUNT.unpack_from(view, start)[0], start + _COUNT.size
    fits = 0 < count <= _MOST_SECTIONS and start + 8 * count <= len(view)
    lengths = struct.unpack_from(f"<{count}Q", view, start) if fits else ()
    start += 8 * count
    if (
        not fits
        or flags not in (0, _PACKED)
        or start + sum(lengths) != len(view)
        or xxhash.xxh3_64_intdigest(view[_PREFIX.size :]) != checksum
    ):
        raise ValueError("this snapshot is cut short or corrupt; restore a whole copy")
    sections = []
    for length in lengths:
        sections.append(view[start : start + length])
        start += length
    return version, flags, sections


class _TooNewError(Exception):
    """A table or a field that this release lacks is in use."""


def _read_by_name(
    sections: list[memoryview], flags: int
) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    contents = dict(json.loads(bytes(sections[0])))
    named = dict(zip(contents, sections[1:], strict=True))
    layouts = {name: _layout(fields) for name, fields in contents.items() if fields is not None}
    for name in named.keys() - _CONTENTS.keys():
        if len(
            _tables(named, {name: layouts[name]}, flags)[name] if name in layouts else named[name]
        ):
            raise _TooNewError(f"{name!s:.40}")
    found = _tables(named, layouts, flags)
    tables = {}
    for name, table in saved.SAVED.items():
        records = found.get(name, table.default[:0])
        for key, _, default in contents.get(name, ()):
            if key not in table.fields and (records[key] != default).any():
                raise _TooNewError(f"{key:.40}")
        tables[name] = table.converted(records)
    return named, tables


def _layout(fields: Any) -> np.dtype[Any]:
    if not all(type(name) is str and kind in ("<i4", "<f8") for name, kind, _ in fields):
        raise ValueError("a field is of no known type")
    dtype = np.dtype([(name, kind) for name, kind, _ in fields])
    if not 0 < dtype.itemsize <= _MOST_RECORD_BYTES:
        raise ValueError("a record is empty or too large")
    return dtype


def _tables(
    sections: dict[str, Any], layouts: dict[str, np.dtype[Any]], flags: int
) -> dict[str, NDArray[Any]]:
    tables = {}
    for name, dtype in layouts.items():
        is_packed = flags and name not in ("world", "pairs", "exceptions", *saved.PLAY)
        data = _unpack(sections[name], dtype) if is_packed else sections[name]
        records = np.frombuffer(data, dtype)
        tables[name] = records if records.ctypes.data % 8 == 0 else records.copy()
    return tables


def _unpack(data: Any, dtype: np.dtype[Any]) -> bytes:
    reader = zlib.decompressobj()
    with contextlib.suppress(zlib.error):
        records = reader.decompress(data, c.MAX_BODIES * dtype.itemsize + 1)
        if reader.eof:
            return records
    raise ValueError("a table does not unpack")


def check(kernels: Any, tables: dict[str, NDArray[Any]], assets: Contents) -> int:
    """Refuse records that could mislead a kernel. Returns how many slots must exist."""
    for name, table in saved.SAVED.items():
        records, ranges = tables[name], (table.integer_ranges, table.real_ranges)
        if len(records) and not kernels.in_ranges(records.view("i4"), records.view("f8"), *ranges):
            raise ValueError(f"a value of its {name} is out of range")
    bodies, pairs, tallies = tables["bodies"], tables["pairs"], np.zeros(2, np.int64)
    is_sound = len(tables["world"]) == 1 and len(bodies) <= c.MAX_BODIES
    if not is_sound or not kernels.survey(bodies, tallies):
        raise ValueError("its bodies contradict each other")
    outline_count, slots = tallies.tolist()
    if outline_count != _count_outlines(bodies, assets) or any(
        len(tables[name]) != np.count_nonzero(bodies["flags"] & table.flag)
        for name, table in saved.OPTIONAL.items()
    ):
        raise ValueError("its bodies do not match their shapes and controllers")
    if len(pairs):
        keys = pairs["sensor"].astype(np.int64) << c.SLOT_BITS | pairs["other"]
        if (keys[1:] <= keys[:-1]).any():
            raise ValueError("its sensor pairs are out of order")
        slots = max(slots, int(pairs["sensor"][-1]), int(pairs["other"].max()))
    for name in saved.PLAY:
        if len(tables[name]):
            _check_play(name, tables[name], bodies)
    return int(max(slots + 1, len(bodies)))


def _check_play(name: str, rows: NDArray[Any], bodies: NDArray[Any]) -> None:
    fields = list(rows.dtype.names or ())
    if name == "shots":
        shooters = rows["shooter"][rows["shooter"] != c.NOBODY]
        if (shooters >= len(bodies)).any() or (bodies["kind"][shooters] == c.FREE).any():
            raise ValueError("its shots name a body that it lacks")
        return
    if len(rows) > 1 and not _ascend([rows[field] for field in fields[: _KEY_FIELDS.get(name, 4)]]):
        raise ValueError(f"its {name} are out of order")
    for slots in (rows[field] for field in ("actor", "owner") if field in fields):
        if slots.max() >= len(bodies) or (bodies["kind"][slots] == c.FREE).any():
            raise ValueError(f"its {name} name a body that it lacks")
    if "cell_x" in fields:
        has_cell = (rows["cell_x"] | rows["cell_y"]) != 0
        if (has_cell & (bodies["outline"][rows["owner"]] != c.TILE_MAP)).any():
            raise ValueError(f"its {name} name a cell of a body that has none")


def _ascend(columns: list[NDArray[Any]]) -> bool:
    """Whether each row comes after the one before, by the first column in which they differ."""
    is_after = columns[-1][1:] > columns[-1][:-1]
    for column in map(np.ascontiguousarray, columns[-2::-1]):
        is_after = (column[1:] > column[:-1]) | (column[1:] == column[:-1]) & is_after
    return bool(is_after.all())


def _count_outlines(bodies: NDArray[Any], assets: Contents) -> int:
    if not assets:
        return 0
    slots, kinds = np.array(list(assets)).T
    if slots.max() >= len(bodies) or (bodies["kind"][slots] == c.FREE).any():
        return -1
    has_outline = (kinds == POLYGON) | (kinds == TILES)
    expected = np.where(kinds == TILES, c.TILE_MAP, c.POLYGON)
    matches = (bodies["outline"][slots] == expected)[has_outline].all()
    return int(has_outline.sum()) if matches else -1


def write_names(names: dict[int, str]) -> bytes:
    return json.dumps(sorted(names.items()), separators=(",", ":")).encode()


def read_names(data: bytes) -> dict[int, str]:
    names = dict(json.loads(data))
    if not all(type(key) is int and type(name) is str for key, name in names.items()):
        raise ValueError("its names are not text")
    return names
