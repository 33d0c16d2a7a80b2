"""A node's shape as its inspector has it, and as the engine has it once the scale is baked in."""

import math
from typing import Any, NamedTuple

import numpy as np

from rectphys._nodes.placement import Basis, Pair, apply, invert
from rectphys._nodes.rounded import rounded_rectangle
from rectphys._state.constants import MAX_POINTS, MIN_EXTENT
from rectphys.body import Body

#: How far an ellipse's outline may stand out of the curve, in pixels.
_ROUNDNESS = 0.2
# A polygon that is scaled to less than this share of its area, and is thinner than so many pixels,
# may cross itself on the grid.
_SHRUNK, _SPECK = 0.25, 0.5


class Shape(NamedTuple):
    """The RectBody properties that its node's scale applies to."""

    size: Pair = (16.0, 16.0)
    polygon: tuple[Pair, ...] = ()
    corner_radius: float = 0.0
    shape_offset: Pair = (0.0, 0.0)

    @classmethod
    def take(cls, properties: dict[str, Any]) -> "Shape":
        """Remove those properties from a node's."""
        return cls().changed({n: properties.pop(n) for n in cls._fields if n in properties})

    def changed(self, values: dict[str, Any]) -> "Shape":
        shape = self._replace(**values)
        return shape._replace(polygon=tuple(shape.polygon))

    def scaled(self, basis: Basis) -> dict[str, Any]:
        """What to give the engine. It has a `size` or a `polygon`, and not both."""
        xx, xy, yx, yy = basis
        # Adding 0.0 leaves no negative zero, which the hash would tell from the default.
        offset = {"shape_offset": tuple(n + 0.0 for n in apply(basis, self.shape_offset))}
        if speck := self._speck(basis):
            return {"size": speck, "corner_radius": 0.0, **offset}
        if self.polygon or self._is_baked(basis):
            points = [apply(basis, point) for point in self.polygon or self._corners(basis)]
            return {"polygon": points, "corner_radius": self.corner_radius, **offset}
        width, height = self.size if xy == yx == 0.0 else self.size[::-1]
        across, down = abs(xx + yx), abs(xy + yy)
        radius = self.corner_radius * across
        return {"size": (width * across, height * down), "corner_radius": radius, **offset}

    def read_back(self, body: Body, basis: Basis) -> "Shape":
        """The shape that a body now has, with the scale taken out."""
        if self._speck(basis):
            return self
        unscale, polygon = invert(basis), body.polygon
        size, offset = body._standing_shape()
        shape = self._replace(shape_offset=apply(unscale, offset))
        if polygon is None:
            width, height = apply(unscale, size)
            radius = body.corner_radius * max(abs(unscale[0]), abs(unscale[1]))
            return shape._replace(size=(abs(width), abs(height)), polygon=(), corner_radius=radius)
        if not self.polygon and self._is_baked(basis):
            return shape
        points = tuple(apply(unscale, (x, y)) for x, y in polygon)
        return shape._replace(polygon=points, corner_radius=body.corner_radius)

    def _speck(self, basis: Basis) -> Pair | None:
        """The box that stands for a sound shape which its scale has shrunk to nearly nothing."""
        shrink = abs(basis[0] * basis[3] - basis[1] * basis[2])
        if shrink >= _SHRUNK or not (self.polygon or min(self.size) >= MIN_EXTENT):
            return None
        points = self.polygon or Shape(self.size)._corners(basis)
        width, height = np.ptp([apply(basis, point) for point in points], axis=0).tolist()
        is_outline = self.polygon or self._is_baked(basis)
        if min(width, height) >= (_SPECK if is_outline else MIN_EXTENT) and shrink > 0:
            return None
        return max(width, MIN_EXTENT), max(height, MIN_EXTENT)

    def _is_baked(self, basis: Basis) -> bool:
        """Whether the rectangle can only be a polygon: it is sheared, or its corners stretched."""
        xx, xy, yx, yy = basis
        is_square = xy == yx == 0.0 or xx == yy == 0.0
        return not is_square or (self.corner_radius > 0 and abs(xx + yx) != abs(xy + yy))

    def _corners(self, basis: Basis) -> list[Pair]:
        radius, steps = min(self.corner_radius, self.size[0] / 2, self.size[1] / 2), 1
        if radius > 0 and math.isfinite(reach := radius * math.hypot(*basis)):
            steps = min(int(math.pi / 4 * math.sqrt(reach / 2 / _ROUNDNESS)) + 1, MAX_POINTS // 4)
        else:
            radius = 0.0
        return rounded_rectangle(self.size, radius, steps, around=True)
