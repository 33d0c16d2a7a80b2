"""The boxes that bodies fill. Unlike `drawing`, this needs no Pillow, which an export may lack."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rectphys.body import Body
from rectphys.tiles import TileMap
from rectphys.trails import Pair

#: A body this wide and high, in px, stands for an endless one, as a converted world boundary does.
ENDLESS = 100_000


class View(NamedTuple):
    """The part of a world that a picture shows, in pixels of the world."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Pair, size: Pair) -> "View":
        (x, y), (width, height) = centre, size
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def extent(bodies: Iterable[Body]) -> View | None:
    """The box round some bodies, or None if there are none."""
    boxes = np.array([view_of(body) for body in bodies])
    if not len(boxes):
        return None
    return View(*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())


def view_of(body: Body) -> View:
    if isinstance(body, TileMap) and (corners := body._grid().chunks.corners()):
        # A map's own bounds include the empty cells that it keeps in order to grow.
        return View(*(np.array(corners) * body.cell_size + body.position).ravel().tolist())
    bounds = body.bounds
    return View.around(bounds.position, bounds.size)
