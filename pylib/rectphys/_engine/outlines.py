"""Checks polygons and splits them into convex parts.

This is done in whole numbers, and not by a library that works in floats, because the split decides
later ties and so must be the same on every machine and in every release.
"""

import functools
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _checks
from .._state import constants as c

Points = NDArray[np.int64]
_Point = tuple[int, int]


class Outline(NamedTuple):
    """Convex parts, in grid steps, as runs of `counts` points that wind clockwise on the screen."""

    points: Points
    counts: NDArray[np.int64]


def on_grid(name: str, points: Any) -> Points:
    array = _checks.pairs(name, points, c.MAX_COORDINATE)
    if len(array) > c.MAX_POINTS:
        raise ValueError(f"{name} has {len(array):,} points; use at most {c.MAX_POINTS:,}")
    return np.ascontiguousarray(np.rint(array.astype(np.float64) * c.GRID), np.int64)


def split(points: Points) -> Outline:
    return _split(points.tobytes())


@functools.lru_cache(maxsize=4096)
def _split(data: bytes) -> Outline:
    given = np.frombuffer(data, np.int64).reshape(-1, 2)
    if len(given) < 3:
        raise ValueError(f"polygon needs at least 3 points, not {len(given)}")
    extent = np.ptp(given, axis=0) / c.GRID
    if extent.max() > c.MAX_EXTENT:
        raise ValueError(f"polygon spans {extent.max():,.0f} px; keep it within {c.MAX_EXTENT:,}")
    ring = _corners([(x, y) for x, y in given.tolist()])
    if len(ring) < 3 or extent.min() < c.MIN_EXTENT:
        raise ValueError("polygon is flat: its points lie on one line; move one off the line")
    _refuse_crossing(np.array(ring, np.int64))
    if sum(_turn(ring[0], a, b) for a, b in pairwise(ring[1:])) < 0:
        ring.reverse()
    first = ring.index(min(ring))  # so that the order of the points does not matter
    ring = ring[first:] + ring[:first]
    is_convex = all(_turn(ring[i - 2], ring[i - 1], ring[i]) > 0 for i in range(len(ring)))
    parts = [list(range(len(ring)))] if is_convex else _merge(ring, _triangles(ring))
    points = np.array([ring[index] for part in parts for index in part], np.int64)
    return Outline(points, np.array([len(part) for part in parts], np.int64))


def _turn(a: Any, b: Any, point: Any) -> Any:
    """Positive where `point` is to the right of the way from a to b, with y down."""
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _corners(points: list[_Point]) -> list[_Point]:
    """Without repeated points and those in the middle of an edge. Empty if all are on a line."""
    ring = [point for index, point in enumerate(points) if point != points[index - 1]]
    if len(ring) < 3 or not any(_turn(ring[0], ring[1], point) for point in ring):
        return []
    corners = []
    for before, point, after in zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True):
        if _turn(before, point, after) != 0:
            corners.append(point)
        elif (before < point) != (point < after):
            raise _crossing(point)
    return corners


def _crossing(point: Any) -> ValueError:
    place = f"({point[0] / c.GRID:g}, {point[1] / c.GRID:g})"
    return ValueError(f"polygon crosses or touches itself at the edge from {place}; untangle it")


def _refuse_crossing(ring: Points) -> None:
    ends = np.roll(ring, -1, axis=0)
    low, high = np.minimum(ring, ends), np.maximum(ring, ends)
    for index in range(len(ring) - 2):
        others = slice(index + 2, len(ring) - (index == 0))
        a, b, p, q = ring[index], ends[index], ring[others].T, ends[others].T
        near = ((low[others] <= high[index]) & (high[others] >= low[index])).all(axis=1)
        astride = np.sign(_turn(a, b, p)) * np.sign(_turn(a, b, q)) <= 0
        if (near & astride & (np.sign(_turn(p, q, a)) * np.sign(_turn(p, q, b)) <= 0)).any():
            raise _crossing(a)


def _triangles(ring: list[_Point]) -> list[list[int]]:
    """By clipping ears."""
    left, coordinates = list(range(len(ring))), np.array(ring, np.int64).T
    remains = np.ones(len(ring), bool)

    def corner(place: int) -> list[int]:
        return [left[place - 1], left[place], left[(place + 1) % len(left)]]

    def is_ear(place: int) -> bool:
        a, b, d = (ring[index] for index in corner(place))
        if _turn(a, b, d) <= 0:
            return False
        inside = (_turn(a, b, coordinates) >= 0) & (_turn(b, d, coordinates) >= 0)
        return int((inside & (_turn(d, a, coordinates) >= 0) & remains).sum()) == 3

    ears = [is_ear(place) for place in range(len(left))]
    triangles = []
    while len(left) > 3:
        if True not in ears:  # clipping can free a corner that is no neighbour of the ear
            ears = [is_ear(place) for place in range(len(left))]
        place = ears.index(True)
        triangles.append(corner(place))
        remains[left[place]] = False
        del left[place], ears[place]
        for neighbour in (place - 1, place % len(left)):
            ears[neighbour] = is_ear(neighbour)
    return [*triangles, left]


def _merge(ring: list[_Point], parts: list[list[int]]) -> list[list[int]]:
    """Join parts across each diagonal where the result is convex (Hertel and Mehlhorn)."""
    owner = {
        (part[i - 1], part[i]): number
        for number, part in enumerate(parts)
        for i in range(len(part))
    }
    for a, b in sorted(edge for edge in owner if edge[0] < edge[1] and edge[::-1] in owner):
        mine, theirs = owner[a, b], owner[b, a]
        one, other = parts[mine], parts[theirs]
        one = one[one.index(b) :] + one[: one.index(b)]  # from b round to a
        other = other[other.index(a) :] + other[: other.index(a)]  # from a round to b
        at_a = _turn(ring[one[-2]], ring[a], ring[other[1]])
        if at_a >= 0 and _turn(ring[other[-2]], ring[b], ring[one[1]]) >= 0:
            parts[mine], parts[theirs] = one + other[1:-1], []
            owner.update(dict.fromkeys(pairwise(other), mine))
    return [part for part in parts if part]
