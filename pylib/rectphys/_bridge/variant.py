"""Godot's binary Variant format (`var_to_bytes`), which every message is written in.

Decoding trusts nothing: any bytes give a value or a `ProtocolError`, in time and memory that are
proportional to their length.
"""

import struct
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge.messages import ProtocolError, Rect2, Vector2, Vector2i

MAX_DEPTH = 128

_NIL, _BOOL, _INT, _FLOAT, _STRING, _VECTOR2, _VECTOR2I, _RECT2 = range(8)
_STRING_NAME, _NODE_PATH, _DICTIONARY, _ARRAY, _BYTES = 21, 22, 27, 28, 29
_STRINGS, _VECTOR2S = 34, 35
_WIDE = 1 << 16  # the header's flag for 64-bit numbers
# Vectors, rectangles, transforms and colours, by how many numbers they hold.
_REAL_TUPLES = {5: 2, 7: 4, 9: 3, 11: 6, 12: 4, 14: 4, 15: 4, 16: 6, 17: 9, 18: 12, 19: 16, 20: 4}
_INT_TUPLES = {6: 2, 8: 4, 10: 3, 13: 4}
_PACKED = {30: "<i4", 31: "<i8", 32: "<f4", 33: "<f8"}
_PACKED_TYPES = {np.dtype(dtype): kind for kind, dtype in _PACKED.items()}
_PACKED_ROWS = {35: 2, 36: 3, 37: 4, 38: 4}

_Writer = Callable[[Any, list[bytes]], None]

_SINGLE, _DOUBLE = np.dtype("<f4"), np.dtype("<f8")
_WORD = struct.Struct("<I")
_TWO_WORDS = struct.Struct("<II")
_NUMBERS = {
    _BOOL: struct.Struct("<I"),
    _INT: struct.Struct("<i"),
    _INT | _WIDE: struct.Struct("<q"),
    _FLOAT: struct.Struct("<f"),
    _FLOAT | _WIDE: struct.Struct("<d"),
}


def decode(data: bytes) -> Any:
    """Vectors and the like become tuples, and packed arrays become read-only NumPy arrays."""
    try:
        value, end = _read(data, 0, 0)
    except struct.error:
        raise ProtocolError("a value is cut short") from None
    if end != len(data):
        raise ProtocolError(f"{len(data) - end} bytes follow the value")
    return value


def encode(value: Any) -> bytes:
    """A NumPy array of shape (n, 2) becomes a PackedVector2Array, and a flat one its own kind."""
    parts: list[bytes] = []
    _write(value, parts)
    return b"".join(parts)


def encode_float64s(numbers: bytes) -> bytes:
    """A PackedFloat64Array, from its items."""
    return _TWO_WORDS.pack(_PACKED_TYPES[_DOUBLE], len(numbers) // 8) + numbers


def _read(data: bytes, at: int, depth: int) -> tuple[Any, int]:
    (header,) = _WORD.unpack_from(data, at)
    at += 4
    if header in _NUMBERS:
        layout = _NUMBERS[header]
        (value,) = layout.unpack_from(data, at)
        return bool(value) if header == _BOOL else value, at + layout.size
    kind = header & 0xFFFF
    if kind in (_STRING, _STRING_NAME):
        return _read_text(data, at)
    if kind in (_ARRAY, _DICTIONARY):
        return _read_container(data, at, header, depth + 1)
    if kind in _PACKED:
        return _read_packed(data, at, _PACKED[kind], 1)
    real = "d" if header & _WIDE else "f"
    if kind in _REAL_TUPLES or kind in _INT_TUPLES:
        code = f"<{_INT_TUPLES[kind]}i" if kind in _INT_TUPLES else f"<{_REAL_TUPLES[kind]}{real}"
        return struct.unpack_from(code, data, at), at + struct.calcsize(code)
    if kind in _PACKED_ROWS:
        return _read_packed(data, at, f"<{real}", _PACKED_ROWS[kind])
    if kind in _OTHER_READERS:
        return _OTHER_READERS[kind](data, at)
    raise ProtocolError(
        f"a value of Variant type {kind} cannot go to Python; use numbers, text, vectors, "
        "arrays and dictionaries, not objects or callables"
    )


def _read_count(data: bytes, at: int, item_size: int) -> tuple[int, int]:
    count = _WORD.unpack_from(data, at)[0] & 0x7FFFFFFF
    if count * item_size > len(data) - at - 4:
        raise ProtocolError(f"a count of {count} is more than the message holds")
    return count, at + 4


def _read_bytes(data: bytes, at: int) -> tuple[bytes, int]:
    count, at = _read_count(data, at, 1)
    return data[at : at + count], at + count + -count % 4


def _read_text(data: bytes, at: int) -> tuple[str, int]:
    raw, at = _read_bytes(data, at)
    try:
        return raw.decode().removesuffix("\0"), at
    except UnicodeDecodeError:
        raise ProtocolError("a string is not UTF-8") from None


def _read_texts(data: bytes, at: int, count: int) -> tuple[list[str], int]:
    texts = []
    for _ in range(count):
        text, at = _read_text(data, at)
        texts.append(text)
    return texts, at


def _read_strings(data: bytes, at: int) -> tuple[list[str], int]:
    count, at = _read_count(data, at, 4)
    return _read_texts(data, at, count)


def _read_node_path(data: bytes, at: int) -> tuple[str, int]:
    name_count, at = _read_count(data, at, 4)
    subname_count, absolute = _TWO_WORDS.unpack_from(data, at)
    names, at = _read_texts(data, at + 8, name_count)
    subnames, at = _read_texts(data, at, subname_count)
    return ":".join(["/" * (absolute & 1) + "/".join(names), *subnames]), at


def _read_packed(data: bytes, at: int, code: str, width: int) -> tuple[NDArray[Any], int]:
    dtype = np.dtype(code)
    count, at = _read_count(data, at, dtype.itemsize * width)
    array = np.frombuffer(data, dtype, count * width, at)
    return array if width == 1 else array.reshape(count, width), at + array.nbytes


def _read_container(data: bytes, at: int, header: int, depth: int) -> tuple[Any, int]:
    if depth > MAX_DEPTH:
        raise ProtocolError(f"values are nested more than {MAX_DEPTH} deep")
    for shift in (16, 18):  # a typed container first names its types, which Python has no use for
        typed = header >> shift & 3
        if typed:
            at = at + 4 if typed == 1 else _read_bytes(data, at)[1]
    is_array = header & 0xFFFF == _ARRAY
    count, at = _read_count(data, at, 4)
    items = []
    for _ in range(count if is_array else 2 * count):
        item, at = _read(data, at, depth)
        items.append(item)
    if is_array:
        return items, at
    try:
        return dict(zip(items[::2], items[1::2], strict=True)), at
    except TypeError:
        raise ProtocolError("a dictionary's key cannot be an array or a dictionary") from None


_OTHER_READERS: dict[int, Callable[[bytes, int], tuple[Any, int]]] = {
    _NIL: lambda _, at: (None, at),
    _BYTES: _read_bytes,
    _STRINGS: _read_strings,
    _NODE_PATH: _read_node_path,
}


def _write(value: Any, parts: list[bytes]) -> None:
    writer = _WRITERS.get(type(value))
    if writer is None:
        kind = next((kind for kind in _WRITERS if isinstance(value, kind)), None)
        if kind is None:
            raise TypeError(f"a {type(value).__name__} cannot be sent to Godot")
        writer = _WRITERS[kind]
        if kind is tuple:  # a message
            _WRITERS[type(value)] = writer
    writer(value, parts)


def _write_list(items: Sequence[Any], parts: list[bytes]) -> None:
    parts.append(_TWO_WORDS.pack(_ARRAY, len(items)))
    for item in items:
        _WRITERS.get(type(item), _write)(item, parts)


def _write_dictionary(entries: dict[Any, Any], parts: list[bytes]) -> None:
    parts.append(_TWO_WORDS.pack(_DICTIONARY, len(entries)))
    for key, item in entries.items():
        _write(key, parts)
        _write(item, parts)


def _write_raw(kind: int, raw: bytes, parts: list[bytes]) -> None:
    parts += (_TWO_WORDS.pack(kind, len(raw)), raw, bytes(-len(raw) % 4))


def _write_packed(array: NDArray[Any], parts: list[bytes]) -> None:
    if array.ndim == 1 and (kind := _PACKED_TYPES.get(array.dtype)):
        parts += (_TWO_WORDS.pack(kind, len(array)), array.tobytes())
    elif array.shape[1:] == (2,):
        parts += (_TWO_WORDS.pack(_VECTOR2S, len(array)), np.asarray(array, _SINGLE).tobytes())
    else:
        raise TypeError(f"an array of {array.dtype} shaped {array.shape} cannot be sent to Godot")


def _scalar_writer(header: int, code: str) -> _Writer:
    pack = struct.Struct(f"<I{code}").pack
    return lambda value, parts: parts.append(pack(header, value))


def _tuple_writer(header: int, code: str) -> _Writer:
    pack = struct.Struct(f"<I{code}").pack
    return lambda value, parts: parts.append(pack(header, *value))


# A subclass takes the first that fits, so the more particular types come first.
_WRITERS: dict[type, _Writer] = {
    type(None): lambda _, parts: parts.append(_WORD.pack(_NIL)),
    np.ndarray: _write_packed,
    **dict.fromkeys((bool, np.bool_), _scalar_writer(_BOOL, "?xxx")),
    **dict.fromkeys((int, np.integer), _scalar_writer(_INT | _WIDE, "q")),
    **dict.fromkeys((float, np.floating), _scalar_writer(_FLOAT | _WIDE, "d")),
    Vector2: _tuple_writer(_VECTOR2, "2f"),
    Vector2i: _tuple_writer(_VECTOR2I, "2i"),
    Rect2: _tuple_writer(_RECT2, "4f"),
    list: _write_list,
    tuple: _write_list,
    dict: _write_dictionary,
    str: lambda text, parts: _write_raw(_STRING, text.encode(errors="replace"), parts),
    bytes: lambda raw, parts: _write_raw(_BYTES, raw, parts),
}
