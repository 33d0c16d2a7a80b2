"""Turns what a caller gave into numbers, or says what is wrong with it."""

import math
import unicodedata
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._state.setting import Form, Setting

Pair = tuple[float, float]
PairLike = Sequence[float] | NDArray[Any]
_PLAIN = (float, int)  # tested first, since a test against an abstract class is slow
_NOT_PAIRS = (str, bytes, set, dict)


def number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    if type(value) not in _PLAIN and (not isinstance(value, Real) or isinstance(value, bool)):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        result = float(value)
    except OverflowError:
        result = math.inf
    if not math.isfinite(result):
        raise ValueError(f"{name} must be a finite number, not {result}")
    if not low <= result <= high:
        raise ValueError(f"{name} must be from {show(low)} to {show(high)}, not {show(result)}")
    return result + 0.0


def whole(name: str, value: Any, low: float, high: float) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int and (not isinstance(value, Integral) or isinstance(value, bool)):
        kind = ValueError if isinstance(value, float) else TypeError
        raise kind(f"{name} must be a whole number, not {value!r}")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {show(low)} to {show(high)}, not {value}")
    return int(value)


def pair(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> Pair:
    try:
        items: Any = () if isinstance(value, _NOT_PAIRS) else value
        x, y = items
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair of numbers (x, y), not {value!r}") from None
    return number(name, x, low, high), number(name, y, low, high)


def switch(name: str, value: Any) -> bool:
    if not isinstance(value, (bool, np.bool_, Integral)) or value not in (0, 1):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def choice(name: str, value: Any, options: Sequence[str]) -> int:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")
    return options.index(value)


def channel(name: str, value: Any) -> str:
    """A channel's name. Spaces round it, and how its accents are encoded, make no difference."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a name, such as 'keys', not {value!r}")
    text = unicodedata.normalize("NFC", value).strip()
    if not 0 < len(text) <= 200 or not text.isprintable():
        raise ValueError(f"{name} must be a name of 1 to 200 visible characters, not {value!r:.60}")
    return text


def setting(declared: Setting, value: Any) -> Any:
    """A value of a declared form and range, in its plain type."""
    name, form = declared.name, declared.form
    if form is Form.SWITCH:
        return switch(name, value)
    if form is Form.CHANNEL:
        return None if value is None and declared.default is None else channel(name, value)
    if form is Form.CHOICE:
        return list(declared.options)[choice(name, value, list(declared.options))]
    check: Any = {Form.NUMBER: number, Form.PAIR: pair}.get(form, whole)
    return check(name, value, *declared.bounds)


def stored(declared: Setting, record: Any) -> Any:
    """A setting's value, from the record that holds its fields."""
    values = [record[name].item() for name in declared.fields]
    if declared.form is Form.CHOICE:
        return list(declared.options)[int(values[0])]
    if declared.form is Form.PAIR:
        return tuple(values)
    if declared.form is Form.SWITCH:
        return bool(values[0])
    return int(values[0]) if declared.is_whole else values[0]


def edit_values(declared: Setting, value: Any) -> tuple[float, float]:
    """The a and b of the edit that stores a checked value."""
    if declared.form is Form.CHOICE:
        return list(declared.options).index(value), 0
    return value if declared.form is Form.PAIR else (float(value), 0)


def numbers(name: str, values: Any, kinds: str = "iuf") -> NDArray[Any]:
    """An array of finite numbers, of any shape."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise TypeError(f"{name} must be an array of numbers, with rows of one length") from None
    if array.size and array.dtype.kind not in kinds:
        wanted = "numbers" if "f" in kinds else "whole numbers"
        raise TypeError(f"{name} must hold {wanted}, not {array.dtype} values")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, not {array[~np.isfinite(array)].flat[0]}")
    return array


def pairs(name: str, values: Any, limit: float, kinds: str = "iuf") -> NDArray[Any]:
    array = numbers(name, values, kinds)
    if array.size == 0:
        return np.zeros((0, 2), np.int64)
    if array.ndim != 2 or array.shape[1] != 2:
        raise TypeError(f"{name} must be a list of (x, y) pairs, not of shape {array.shape}")
    if array.min() < -limit or array.max() > limit:
        worst = array.min() if array.min() < -limit else array.max()
        raise ValueError(f"{name} must be within ±{show(limit)}, not {show(worst)}")
    return array


def show(value: float) -> str:
    return f"{value:,.12g}"
