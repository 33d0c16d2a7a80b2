"""A tile's parts as a palette holds them: a dict of settings for each kind, by name.

A channel is its name there, and a body its id or 0.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _checks
from .._state import parts, saved
from .._state.names import key_of
from .._state.setting import Form, Setting

Plain = dict[str, dict[str, Any]]
#: The last setting that tiles have always had.
_LAST_OF_THE_FIRST = 114


def checked(given: Any) -> Plain:
    """With every setting, in the order of their declarations."""
    if not isinstance(given, dict) or not all(isinstance(each, dict) for each in given.values()):
        raise ValueError("a tile's parts are not well formed")
    result = {
        name: {each.name: _checked(each, given[name]) for each in kind.settings}
        for name, kind in parts.KINDS.items()
        if name in given
    }
    for name, values in given.items():
        if name not in result or values.keys() - result[name].keys():
            raise ValueError(f"a tile's {name!s:.40} is of a later release; upgrade rectphys")
    return result


def _checked(setting: Setting, values: dict[str, Any]) -> Any:
    default = 0 if setting.form is Form.BODY else setting.default
    return _checks.setting(setting, values.get(setting.name, default))


def _settings(given: Plain) -> list[tuple[Setting, Any]]:
    return [(each, given[name][each.name]) for name in given for each in parts.KINDS[name].settings]


def written(given: Plain) -> Plain:
    """Without the later settings that are at their defaults, which keeps older maps' hashes."""
    return {
        name: {
            each.name: values[each.name]
            for each in parts.KINDS[name].settings
            if each.op <= _LAST_OF_THE_FIRST or values[each.name] != _checked(each, {})
        }
        for name, values in given.items()
    }


def kinds_of(given: Plain | None, is_sensor: bool) -> int:
    """For Hull.kinds."""
    return sum(parts.KINDS[name].bit for name in given or ()) | parts.SENSOR_TILE * is_sensor


def channel_names(given: Plain) -> list[str]:
    return [value for each, value in _settings(given) if each.form is Form.CHANNEL and value]


def records(each_tile: Iterable[Plain]) -> NDArray[Any]:
    tiles = list(each_tile)
    rows = np.repeat(saved.PARTS.default, len(tiles))
    for row, given in zip(rows, tiles, strict=True):
        row["kinds"] = kinds_of(given, False)
        for each, value in _settings(given):
            number = key_of(value) if each.form is Form.CHANNEL else value
            for field, part in zip(each.fields, _checks.edit_values(each, number), strict=False):
                row[field] = part
    return rows
