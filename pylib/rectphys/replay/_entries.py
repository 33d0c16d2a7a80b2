"""What a block holds: the engine's calls and each tick's digest, in order.

A block is five counts, then a tag for each entry, the ticks' digests, each edit's number of rows,
those rows, the JSON of all other entries, and the arrays that the JSON points into.
"""

import json
import math
import struct
from collections.abc import Iterator
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys._state.questions import EDITS_END, SLIDE_OP

_COUNTS = struct.Struct("<5I")
_TICK, _EDIT, _BEHAVIOUR_EDIT, _CALL = range(4)
_ROW_BYTES = 5 * 8
_DTYPES = ("|b1", "|u1", "<u2", "<i2", "<i4", "<u4", "<i8", "<u8", "<f4", "<f8")


class Edit(NamedTuple):
    rows: NDArray[np.float64]
    by_behaviour: bool


class Call(NamedTuple):
    """A call of the engine, or a note of the recorder's own, whose name starts with "#"."""

    name: str
    arguments: tuple[Any, ...]


#: As gathered in play, in the cheapest forms: a digest, an edit's rows, or a behaviour's in a list.
Pending = int | bytes | list[bytes] | Call
#: As read back. An int is a tick's digest.
Entry = int | Edit | Call

_TAGS = {int: _TICK, bytes: _EDIT, list: _BEHAVIOUR_EDIT, Call: _CALL}
_ARE_TICKS = bytes(tag == _TICK for tag in range(256))
_ARE_EDITS = bytes(tag in (_EDIT, _BEHAVIOUR_EDIT) for tag in range(256))


def pack(entries: list[Pending]) -> bytes:
    """This runs over every tick of play, so it sorts entries by type without a loop of its own."""
    tags = bytes(map(_TAGS.__getitem__, map(type, entries)))
    digests = list(compress(entries, tags.translate(_ARE_TICKS)))
    edits: list[Any] = list(compress(entries, tags.translate(_ARE_EDITS)))
    if _BEHAVIOUR_EDIT in tags:
        edits = [rows[0] if type(rows) is list else rows for rows in edits]
    text, blobs = b"[]", bytearray()
    if _CALL in tags:
        calls = [[e.name, *_to_json(e.arguments, blobs)] for e in entries if type(e) is Call]
        text = json.dumps(calls, separators=(",", ":")).encode()
    sizes = [len(rows) // _ROW_BYTES for rows in edits]
    counts = _COUNTS.pack(len(tags), len(digests), len(edits), sum(sizes), len(text))
    numbers = struct.pack(f"<{len(digests)}Q{len(sizes)}I", *digests, *sizes)
    return b"".join([counts, tags, numbers, *edits, text, blobs])


def count_ticks(block: bytes) -> int:
    return _counts(block)[1]


def unpack(block: bytes) -> Iterator[Entry]:
    """Raises ValueError for a block that `pack` did not make."""
    tag_count, tick_count, edit_count, row_count, text_size = _counts(block)
    at = _COUNTS.size
    arrays = []
    for dtype, count in (("u1", tag_count), ("<u8", tick_count), ("<u4", edit_count)):
        arrays.append(np.frombuffer(block, dtype, count, at))
        at += arrays[-1].nbytes
    tags, digests, sizes = arrays
    rows = np.frombuffer(block, "<f8", row_count * 5, at).reshape(-1, 5).copy()
    at += rows.nbytes
    calls = _read_calls(block[at : at + text_size], memoryview(block)[at + text_size :])
    found = [int(np.count_nonzero(tags == tag)) for tag in (_TICK, _EDIT, _BEHAVIOUR_EDIT, _CALL)]
    expected = (tick_count, edit_count, len(calls), tag_count, row_count)
    if (found[0], found[1] + found[2], found[3], sum(found), sizes.sum()) != expected:
        raise ValueError("a block's counts do not add up")
    next_digest, next_size, next_call, row = iter(digests), iter(sizes), iter(calls), 0
    for tag in tags.tobytes():
        if tag == _TICK:
            yield int(next(next_digest))
        elif tag == _CALL:
            call = next(next_call)
            yield from _direct_calls(*call.arguments) if call.name == "#journal" else [call]
        else:
            first, row = row, row + int(next(next_size))
            yield Edit(rows[first:row], tag == _BEHAVIOUR_EDIT)


def _direct_calls(data: Any = None, *more: Any) -> Iterator[Entry]:
    """The edits and slides in the kernels' own journal: see `_state/questions.py`."""
    if not isinstance(data, bytes) or more or len(data) % _ROW_BYTES:
        raise ValueError("a journal is not whole rows")
    rows, first = np.frombuffer(data, "<f8").reshape(-1, 5).copy(), 0
    for last in np.flatnonzero(rows[:, 1] < 0).tolist():
        body, op, *motion = rows[last].tolist()
        if op == EDITS_END:
            yield Edit(rows[first:last], False)
        elif op == SLIDE_OP and first == last and body.is_integer():
            yield Call("slide", (int(body), *motion))
        else:
            break
        first = last + 1
    if first != len(rows):
        raise ValueError("a journal has a row of no known kind")


def _counts(block: bytes) -> tuple[int, ...]:
    if len(block) >= _COUNTS.size:
        counts = _COUNTS.unpack_from(block)
        sizes = (1, 8, 4, _ROW_BYTES, 1)
        if _COUNTS.size + sum(map(math.prod, zip(counts, sizes, strict=True))) <= len(block):
            return counts
    raise ValueError("a block is shorter than its counts")


def _to_json(value: Any, blobs: bytearray) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, tuple | list):
        return [_to_json(item, blobs) for item in value]
    if isinstance(value, bytes):
        blobs += value
        return {"bytes": len(value)}
    if isinstance(value, np.ndarray):
        if value.dtype.str not in _DTYPES:
            raise TypeError(f"an array of {value.dtype} cannot be recorded")
        blobs += value.tobytes()
        return {"dtype": value.dtype.str, "shape": value.shape}
    return value


def _read_calls(text: bytes, blobs: memoryview) -> list[Call]:
    """Each array takes the next bytes of `blobs`, so none can be used twice over."""
    at = 0

    def take(size: int) -> bytes:
        nonlocal at
        if not 0 <= size <= len(blobs) - at:
            raise ValueError("an array is longer than its block")
        at += size
        return bytes(blobs[at - size : at])

    def revive(record: dict[str, Any]) -> Any:
        match record:
            case {"bytes": int(size)}:
                return take(size)
            case {"dtype": dtype, "shape": list(shape)} if dtype in _DTYPES and len(shape) <= 4:
                if all(type(length) is int and 0 <= length < 2**31 for length in shape):
                    data = take(math.prod(shape) * np.dtype(dtype).itemsize)
                    return np.frombuffer(data, dtype).reshape(shape).copy()
        raise ValueError("an array is of no known kind")

    try:
        calls = json.loads(text, object_hook=revive)
    except RecursionError:
        raise ValueError("a call is nested too deeply") from None
    if not isinstance(calls, list) or not all(
        isinstance(call, list) and call and isinstance(call[0], str) for call in calls
    ):
        raise ValueError("a call has no name")
    return [Call(name, tuple(arguments)) for name, *arguments in calls]
