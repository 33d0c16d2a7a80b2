"""Shapes and the questions that need no world."""

import enum
from dataclasses import dataclass, field
from typing import NamedTuple

from . import _checks
from ._checks import Pair
from ._engine import asking, outlines
from ._state import constants as c


def _place(name: str, point: object) -> Pair:
    return _checks.pair(name, point, -c.MAX_COORDINATE, c.MAX_COORDINATE)


def _steps(point: Pair) -> tuple[int, int]:
    return round(point[0] * c.GRID), round(point[1] * c.GRID)


def _box(x0: int, y0: int, x1: int, y1: int) -> "Rect":
    """The rectangle with these sides, in steps. A bounding box may be past the limits."""
    box = object.__new__(Rect)
    center = (x0 + x1) / (2 * c.GRID), (y0 + y1) / (2 * c.GRID)
    vars(box).update(position=center, size=((x1 - x0) / c.GRID, (y1 - y0) / c.GRID), rotation=0.0)
    return box


def _bounds(probe: asking.Probe) -> "Rect":
    x0, y0, x1, y1 = asking.compare(probe, asking.Probe(c.FAR, c.FAR))[2]
    return _box(probe.x + x0, probe.y + y0, probe.x + x1, probe.y + y1)


@dataclass(frozen=True)
class Rect:
    """A rectangle, given by its centre and size, and turned about its centre."""

    position: Pair
    size: Pair
    rotation: float = 0.0

    def __post_init__(self) -> None:
        vars(self).update(
            position=_place("position", self.position),
            size=_checks.pair("size", self.size, c.MIN_EXTENT, c.MAX_EXTENT),
            rotation=_checks.number("rotation", self.rotation, -1e6, 1e6),
        )

    @property
    def bounds(self) -> "Rect":
        """The smallest unturned rectangle that holds it."""
        return _bounds(self._probe())

    def _probe(self) -> asking.Probe:
        half = _steps((self.size[0] / 2, self.size[1] / 2))
        return asking.Probe(*_steps(self.position), *half, self.rotation)


@dataclass(frozen=True)
class Polygon:
    """A polygon, convex or not, in either winding. Its points are relative to `position`."""

    points: tuple[Pair, ...]
    position: Pair = (0.0, 0.0)
    rotation: float = 0.0
    _outline: outlines.Outline = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        steps = outlines.on_grid("polygon", self.points)
        vars(self).update(
            _outline=outlines.split(steps),
            points=tuple(map(tuple, (steps / c.GRID).tolist())),
            position=_place("position", self.position),
            rotation=_checks.number("rotation", self.rotation, -1e6, 1e6),
        )

    @property
    def bounds(self) -> Rect:
        """The smallest unturned rectangle that holds it."""
        return _bounds(self._probe())

    def _probe(self) -> asking.Probe:
        return asking.Probe(*_steps(self.position), rotation=self.rotation, outline=self._outline)


class Relation(enum.Enum):
    APART = 0
    TOUCHING = 1
    OVERLAPPING = 2


class Penetration(NamedTuple):
    """Moving the first shape by `depth` pixels along the unit `normal` takes it out."""

    normal: Pair
    depth: float


def _probe_of(shape: object) -> asking.Probe:
    if not isinstance(shape, Rect | Polygon):
        raise TypeError(f"a shape must be a Rect or a Polygon, not {shape!r}")
    return shape._probe()


def relation(first: Rect | Polygon, second: Rect | Polygon) -> Relation:
    """Whether two shapes are apart, touch (at a corner too) or overlap."""
    return Relation(asking.compare(_probe_of(first), _probe_of(second))[0])


def penetration(first: Rect | Polygon, second: Rect | Polygon) -> Penetration | None:
    """The shortest way to move the first shape out of the second; None unless they overlap."""
    status, way, _ = asking.compare(_probe_of(first), _probe_of(second))
    if status != Relation.OVERLAPPING.value:
        return None
    normal_x, normal_y, depth = way
    return Penetration((normal_x, normal_y), depth)
