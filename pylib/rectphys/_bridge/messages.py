"""How a message between Godot and the engine is declared, and how one that arrives is checked.

A message is a NamedTuple marked `@message`. It travels as an Array of its fields, and
`tools/generate.py` writes a GDScript class for it. Nothing here needs NumPy, so the handshake can
begin before that has loaded.
"""

import functools
import types
import typing
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

_Message = TypeVar("_Message")
Reader = Callable[[Any], Any]

#: Every message that has been imported.
MESSAGES: list[Any] = []


class ProtocolError(ValueError):
    """A message that is not what the protocol allows."""


class Vector2(NamedTuple):
    """A pair to encode as a Vector2. A plain tuple becomes an Array."""

    x: float
    y: float


class Vector2i(NamedTuple):
    """A pair to encode as a Vector2i."""

    x: int
    y: int


class Rect2(NamedTuple):
    """Four numbers to encode as a Rect2."""

    x: float
    y: float
    width: float
    height: float


class Packed(NamedTuple):
    """One of Godot's packed arrays, which is a NumPy array here."""

    name: str
    dtype: str
    row: tuple[int, ...] = ()


Int32s = Annotated[Any, Packed("PackedInt32Array", "<i4")]
Int64s = Annotated[Any, Packed("PackedInt64Array", "<i8")]
Float32s = Annotated[Any, Packed("PackedFloat32Array", "<f4")]
Float64s = Annotated[Any, Packed("PackedFloat64Array", "<f8")]
Points = Annotated[Any, Packed("PackedVector2Array", "<f", (2,))]


def message(kind: type[_Message]) -> type[_Message]:
    """Declare a NamedTuple as a message."""
    MESSAGES.append(kind)
    return kind


def hints_of(declared: Any) -> dict[str, Any]:
    """The types of a message's fields, or of a request's arguments and result."""
    return typing.get_type_hints(declared, include_extras=True)


def read(kind: type[_Message], value: Any) -> _Message:
    """A decoded value as a message. Raises ProtocolError if it is not one of that kind."""
    result: _Message = reader(kind)(value)  # type: ignore[arg-type]
    return result


@functools.cache
def reader(hint: Any) -> Reader:
    """What checks a decoded value against a type, and gives it as that type."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if hint is Any:
        return lambda value: value
    if origin is Annotated:
        return _packed_reader(inner[1])
    if origin in (typing.Union, types.UnionType):
        (present,) = (reader(each) for each in inner if each is not type(None))
        return lambda value: None if value is None else present(value)
    if origin is list:
        item = reader(inner[0])
        return lambda value: list(map(item, _checked(value, list)))
    if origin is dict:
        key, item = map(reader, inner)
        return lambda value: {key(k): item(v) for k, v in _checked(value, dict).items()}
    if hint in MESSAGES:
        return _record_reader(hint, list)
    if hint in (Vector2, Vector2i, Rect2):
        return _record_reader(hint, tuple)
    kind = (int, float) if hint is float else origin or hint
    return lambda value: _checked(value, kind)


def _checked(value: Any, kind: Any) -> Any:
    if not isinstance(value, kind):
        wanted = getattr(kind, "__name__", "number")
        raise ProtocolError(f"it needs a {wanted}, not a {type(value).__name__}")
    return value


def _record_reader(kind: Any, form: type) -> Reader:
    fields = [reader(hint) for hint in hints_of(kind).values()]

    def read_record(value: Any) -> Any:
        if not isinstance(value, form) or len(typing.cast(Any, value)) != len(fields):
            raise ProtocolError(f"a {kind.__name__} has {len(fields)} fields")
        return kind(*[field(item) for field, item in zip(fields, value, strict=True)])  # type: ignore[call-overload]

    return read_record


def _packed_reader(packed: Packed) -> Reader:
    def read_array(value: Any) -> Any:
        is_array = hasattr(value, "dtype") and value.dtype.str.startswith(packed.dtype)
        if not is_array or value.shape[1:] != packed.row:
            raise ProtocolError(f"it needs a {packed.name}")
        return value

    return read_array
