"""Checks the arguments of queries."""

from typing import Any

from . import _checks
from ._state import constants as c

ALL_LAYERS = 2**32 - 1


def steps(name: str, point: Any, limit: float = c.MAX_COORDINATE) -> tuple[int, int]:
    x, y = _checks.pair(name, point, -limit, limit)
    return round(x * c.GRID), round(y * c.GRID)


def signed_mask(mask: Any) -> int:
    bits = _checks.whole("mask", mask, 0, ALL_LAYERS)
    return bits - (bits >> 31 << 32)


def filters(mask: Any, sensors: Any) -> tuple[int, int]:
    """The groups and the mask that a query's kernel takes."""
    bits = signed_mask(mask)
    return c.SOLIDS | (c.SENSORS if _checks.switch("sensors", sensors) else 0), bits
