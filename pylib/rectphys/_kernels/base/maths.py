"""Arithmetic that gives the same bits everywhere: only + - * / and the square root."""

import math

import numpy as np

from rectphys._kernels.language import inline, kernel
from rectphys._state import constants as c

# px/s, or steps: what is left of an exact zero after projecting onto a slanted direction.
NOISE = 1e-7
_QUARTER = math.pi / 2
_ROUNDER = 1.5 * 2.0**52
_ROUNDER_BITS = int(np.float64(_ROUNDER).view(np.int64))
# A 32-bit float misses a right angle by up to this share of the angle, and means a right angle.
_FLOAT32_ERROR = 1.2e-7


@inline
def nearest_small(value: float) -> int:
    """`nearest`, below 2 ** 51. The sum is rounded to a whole number, which its low bits hold."""
    return int(np.float64(value + _ROUNDER).view(np.int64)) - _ROUNDER_BITS


@inline
def nearest(value: float) -> int:
    """Round half to even, which treats a mirrored value alike."""
    return nearest_small(value) if abs(value) < _ROUNDER / 3 else int(np.rint(value))


@inline
def sign(value: float) -> int:
    return int(value > 0) - int(value < 0)


@inline
def outward(value: float) -> int:
    """Round away from zero, forgiving the last bits of a whole number."""
    return sign(value) * int(np.ceil(abs(value) - 1e-6))


@inline
def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


@inline
def within(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


@inline
def toward(value: float, goal: float, amount: float) -> float:
    return min(value + amount, goal) if value < goal else max(value - amount, goal)


@inline
def length(x: float, y: float) -> float:
    if x == 0 or y == 0:
        return abs(x + y)
    return math.sqrt(x * x + y * y)


@inline
def unit(x: int, y: int) -> tuple[float, float]:
    """The direction of a reduced normal."""
    if x == 0 or y == 0:
        return float(x), float(y)
    size = length(x, y)
    return x / size, y / size


@inline
def direction_of(x: float, y: float) -> tuple[float, float]:
    """A unit vector, or (0, 0) for none."""
    size = length(x, y)
    if size == 0:
        return 0.0, 0.0
    return clamp(x / size, 1.0) + 0.0, clamp(y / size, 1.0) + 0.0


@inline
def side_of(normal_x: int, normal_y: int) -> int:
    """The side of a body that a surface with this normal touches."""
    if abs(normal_x) > abs(normal_y):
        return c.LEFT if normal_x > 0 else c.RIGHT
    return c.TOP if normal_y > 0 else c.BOTTOM


@kernel
def cosine_sine(angle: float) -> tuple[float, float]:
    """By Taylor series within an eighth of a turn. Right angles come out exact."""
    quarters = nearest(angle / _QUARTER)
    rest = angle - quarters * _QUARTER
    if abs(rest) <= _FLOAT32_ERROR * min(abs(angle), 100.0):
        rest = 0.0
    square = rest * rest
    cosine = sine = 1.0
    for term in range(18, 0, -2):
        cosine = 1.0 - cosine * square / (term * (term - 1))
        sine = 1.0 - sine * square / (term * (term + 1))
    sine *= rest
    for _ in range(quarters & 3):
        cosine, sine = -sine, cosine
    return cosine, sine


@kernel
def turned(x: int, y: int, angle: float) -> tuple[int, int]:
    if angle == 0:
        return x, y
    cosine, sine = cosine_sine(angle)
    return nearest(x * cosine - y * sine), nearest(x * sine + y * cosine)
