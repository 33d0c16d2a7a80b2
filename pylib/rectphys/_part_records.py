"""Parts as the engine holds them: as edits, as a body's record, and as a tile's plain data."""

from collections.abc import Callable, Iterable
from typing import Any

from . import _checks
from ._engine import Engine, tile_parts
from ._state.names import key_of
from ._state.ops import Op
from ._state.parts import KINDS
from ._state.setting import Form, Setting
from .parts import _CLASSES, Part

Edit = tuple[int, float, float, float]
#: Checks the body that a setting names, and gives its id.
IdOf = Callable[[Setting, Any], int]


def checked(parts: Any) -> tuple[Part, ...]:
    """In the order of their kinds."""
    if parts is None:
        return ()
    if isinstance(parts, str) or not isinstance(parts, Iterable):
        raise TypeError(f"parts must be a list, such as [Hazard()], not {parts!r}")
    found: dict[int, Part] = {}
    for part in parts:
        if not isinstance(part, Part) or type(part) is Part:
            is_class = isinstance(part, type) and issubclass(part, Part)
            hint = f"; call it, as {part.__name__}(...)" if is_class else ""
            raise TypeError(f"parts must hold parts, such as Hazard(), not {part!r}{hint}")
        if part._KIND.bit in found:
            raise ValueError(f"parts has more than one {part._KIND.name}; keep one")
        found[part._KIND.bit] = part
    return tuple(found[bit] for bit in sorted(found))


def _values(parts: Iterable[Part]) -> list[tuple[Setting, Any]]:
    return [(each, getattr(part, each.name)) for part in parts for each in part._KIND.settings]


def channel_names(parts: Iterable[Part]) -> list[str]:
    return [value for each, value in _values(parts) if each.form is Form.CHANNEL and value]


def to_edits(parts: tuple[Part, ...], id_of: IdOf) -> list[Edit]:
    edits: list[Edit] = [(Op.PARTS, sum(part._KIND.bit for part in parts), 0, 0)]
    for each, value in _values(parts):
        if each.form is Form.CHANNEL:
            value = key_of(value)
        elif each.form is Form.BODY:
            value = 0 if value is None else id_of(each, value)
        edits.append((each.op, *_checks.edit_values(each, value), 0))
    return edits


def from_record(record: Any, engine: Engine, find: Callable[[int], Any]) -> tuple[Part, ...]:
    def read(setting: Setting) -> Any:
        value = _checks.stored(setting, record)
        if setting.form is Form.CHANNEL:
            return engine.channel_names.name(value) or setting.default
        if setting.form is Form.BODY:
            return find(value) if engine.is_alive(value) else None
        return value

    return tuple(
        _CLASSES[name](**{each.name: read(each) for each in kind.settings})
        for name, kind in KINDS.items()
        if record["kinds"] & kind.bit
    )


def to_plain(parts: Iterable[Part], id_of: IdOf) -> tile_parts.Plain:
    def plain(setting: Setting, value: Any) -> Any:
        if setting.form is Form.BODY:
            return 0 if value is None else id_of(setting, value)
        return value

    return {
        part._KIND.name: {each.name: plain(each, value) for each, value in _values([part])}
        for part in parts
    }


def from_plain(
    given: tile_parts.Plain, engine: Engine, find: Callable[[int], Any]
) -> tuple[Part, ...]:
    return from_record(tile_parts.records([given])[0], engine, find)
