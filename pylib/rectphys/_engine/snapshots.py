"""The snapshot format, and the hash of the physical state.

A snapshot is a signature, a version, flags, a checksum of the rest, the sections' lengths, and the
sections in the order of `Sections`. Records are laid out as in `_state/saved.py`, little-endian.
"""

import contextlib
import json
import struct
import zlib
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from .._state import Store, jobs
from .._state import constants as c
from .._state.fields import Saved
from .._state.saved import BODY, EXTRA, PAIR, WORLD
from .assets import Contents

SIGNATURE = b"RPHYSNAP"
VERSION = 1
_PREFIX = struct.Struct("<8sIIQ")
_PACKED = 1  # flag: the bodies and extras are compressed, to keep within the limit on size
_PACK_ABOVE = c.MAX_FILE_BYTES // 2
_LENGTHS = struct.Struct("<7Q")


class Sections(NamedTuple):
    world: Any
    bodies: Any
    extras: Any  # only the rows in use
    pairs: Any
    assets: Any
    names: Any  # JSON: a list of [id, name]
    extension: Any  # the state of behaviours


class Records(NamedTuple):
    """The checked records of a snapshot."""

    world: NDArray[Any]
    bodies: NDArray[Any]
    extras: NDArray[Any]
    pairs: NDArray[Any]
    slots: int  # how many must exist


def raw(records: NDArray[Any]) -> NDArray[np.uint8]:
    """A view with a row of bytes per record, which NumPy copies far faster than records."""
    return records.view(np.uint8).reshape(len(records), records.dtype.itemsize)


def extra_slots(bodies: NDArray[Any]) -> NDArray[np.intp]:
    return np.flatnonzero(bodies["flags"] & c.HAS_EXTRA)


def write(store: Store, assets: bytes, names: bytes, extension: bytes) -> bytes:
    bodies = store.in_use("bodies")
    arrays = raw(store.world), raw(bodies), raw(store.extras)[extra_slots(bodies)]
    flat = [array.reshape(-1).data for array in (*arrays, raw(store.in_use("pairs")))]
    sections: list[Any] = [*flat, assets, names, extension]
    flags = _PACKED if sum(map(len, sections)) > _PACK_ABOVE else 0
    if flags:
        sections[1:3] = [zlib.compress(section, 1) for section in sections[1:3]]
    chunks: list[Any] = [_LENGTHS.pack(*map(len, sections)), *sections]
    checksum = xxhash.xxh3_64()
    for chunk in chunks:
        checksum.update(chunk)
    return b"".join([_PREFIX.pack(SIGNATURE, VERSION, flags, checksum.intdigest()), *chunks])


def sections_of(data: Any) -> Sections:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"a snapshot is bytes, as `snapshot()` gives, not {type(data).__name__}")
    if len(data) > c.MAX_FILE_BYTES:
        raise ValueError(f"this snapshot has {len(data):,} bytes, past the limit of 256 MB")
    view = memoryview(bytes(data))
    start = _PREFIX.size + _LENGTHS.size
    if view[: len(SIGNATURE)] != SIGNATURE[: len(view)] or not view:
        raise ValueError("this is not a rectphys snapshot; pass the bytes that `snapshot()` gave")
    if len(view) < start:
        raise ValueError("this snapshot is cut short; restore a whole copy")
    _, version, flags, checksum = _PREFIX.unpack_from(view)
    if version != VERSION:
        raise ValueError(
            f"this snapshot has format version {version}, and this rectphys reads {VERSION};"
            " upgrade rectphys, unless the snapshot is corrupt"
        )
    lengths = _LENGTHS.unpack_from(view, _PREFIX.size)
    if (
        start + sum(lengths) != len(view)
        or xxhash.xxh3_64_intdigest(view[_PREFIX.size :]) != checksum
    ):
        raise ValueError("this snapshot is cut short or corrupt; restore a whole copy")
    sections = []
    for length in lengths:
        sections.append(view[start : start + length])
        start += length
    if flags:
        sections[1:3] = _unpack(sections[1], BODY, flags), _unpack(sections[2], EXTRA, flags)
    return Sections(*sections)


def _unpack(data: Any, saved: Saved, flags: int) -> memoryview:
    reader = zlib.decompressobj()
    with contextlib.suppress(zlib.error):
        records = reader.decompress(data, c.MAX_BODIES * saved.dtype.itemsize + 1)
        if flags == _PACKED and reader.eof:
            return memoryview(records)
    raise ValueError("this snapshot is corrupt; restore a whole copy")


def _records(kernels: ModuleType, saved: Saved, data: Any, name: str) -> NDArray[Any]:
    records = np.frombuffer(data, saved.dtype)
    if len(records):
        words = np.frombuffer(data, "<i4").reshape(len(records), -1)
        reals = np.frombuffer(data, "<f8").reshape(len(records), -1)
        if not kernels.in_ranges(words, reals, saved.integer_ranges, saved.real_ranges):
            raise ValueError(f"a value of its {name} is out of range")
    return records


def read_records(kernels: ModuleType, sections: Sections, assets: Contents) -> Records:
    world = _records(kernels, WORLD, sections.world, "world")
    bodies = _records(kernels, BODY, sections.bodies, "bodies")
    extras = _records(kernels, EXTRA, sections.extras, "controllers, routes or zones")
    pairs = _records(kernels, PAIR, sections.pairs, "sensor pairs")
    tallies = np.zeros(3, np.int64)
    if len(world) != 1 or len(bodies) > c.MAX_BODIES or not kernels.survey(bodies, tallies):
        raise ValueError("its bodies contradict each other")
    extra_count, outline_count, slots = tallies.tolist()
    if extra_count != len(extras) or outline_count != _count_outlines(bodies, assets):
        raise ValueError("its bodies do not match their shapes and controllers")
    if len(pairs):
        keys = pairs["sensor"].astype(np.int64) << c.SLOT_BITS | pairs["other"]
        if (keys[1:] <= keys[:-1]).any():
            raise ValueError("its sensor pairs are out of order")
        slots = max(slots, int(pairs["sensor"][-1]), int(pairs["other"].max()))
    return Records(world, bodies, extras, pairs, max(slots + 1, len(bodies)))


def _count_outlines(bodies: NDArray[Any], assets: Contents) -> int:
    if not assets:
        return 0
    slots, kinds = np.array(list(assets)).T
    if slots.max() >= len(bodies) or (bodies["kind"][slots] == c.FREE).any():
        return -1
    has_outline = kinds != jobs.ROUTE
    expected = np.where(kinds == jobs.TILES, c.TILE_MAP, c.POLYGON)
    matches = (bodies["outline"][slots] == expected)[has_outline].all()
    return int(has_outline.sum()) if matches else -1


def write_names(names: dict[int, str]) -> bytes:
    return json.dumps(sorted(names.items()), separators=(",", ":")).encode()


def read_names(data: bytes) -> dict[int, str]:
    names = dict(json.loads(data))
    if not all(type(key) is int and type(name) is str for key, name in names.items()):
        raise ValueError("its names are not text")
    return names


def state_hash(store: Store, assets: bytes) -> str:
    """Leaves out identity, and the flags that only say what work is due."""
    bodies = store.in_use("bodies")
    slots = extra_slots(bodies)
    extras = raw(store.extras)[slots]
    unusual = (extras != raw(store.default_extra)).any(axis=1)
    physical = raw(bodies).copy().reshape(-1).view(BODY.dtype)
    physical["flags"] &= c.PHYSICAL_FLAGS
    physical["serial"] = 0
    pairs = store.in_use("pairs")
    digest = xxhash.xxh3_128(assets)
    for array in (store.world, physical, slots[unusual].astype("<i4"), extras[unusual]):
        digest.update(struct.pack("<Q", len(array)) + array.tobytes())
    digest.update(pairs["sensor"].tobytes() + pairs["other"].tobytes())
    return digest.hexdigest()
