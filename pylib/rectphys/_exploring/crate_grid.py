"""Finds the grid that a top-down level's crates are meant to be pushed on."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from .._state import constants as c
from .._state import search
from ..body import Body
from ..controllers import TopDown
from ..parts import Switch
from ..tiles import TileMap
from ..world import World
from .inventory import Piece, box_of, grown, middle_of
from .search_problem import SearchProblem
from .terrain import SOLID, Grid, Terrain

_MARGIN, _MOST_CELLS = 16, 100_000  # cells round the crates and the switches, and in all
_USUAL_STEP = 8  # px, of which a level's measures are likely to be multiples


def crates_of(world: World) -> list[Body]:
    records = world._engine.store.bodies[world.bodies._slots()]
    is_crate = records["flags"] & (c.PUSHABLE | c.HAS_CONTROLLER | c.ABSENT) == c.PUSHABLE
    return list(world.bodies[is_crate & (records["kind"] == c.DYNAMIC)])


def lay_out(leader: World, problem: SearchProblem) -> None:
    """Give a leader the grid, and how many pushes each of its cells is from a switch."""
    crates = crates_of(problem.world)
    if not crates or not isinstance(problem.controller, TopDown):
        return
    switches = [p for p in problem.inventory.pieces(Switch) if p.part.channel in problem.needs]
    size = crates[0].bounds.size
    pitch, centre = _spacing(problem, crates, switches)
    boxes = np.array([*map(box_of, crates), *(piece.box for piece in switches)])
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    grid = Grid.over(grown((left, top, right, bottom), *[_MARGIN * pitch] * 2), pitch, centre)
    if grid.rows * grid.columns > _MOST_CELLS:
        return
    walls = grid.covered(Terrain(problem.inventory, crates[0].collision_mask).of(SOLID), size)
    ends = grid.covered(boxes[len(crates) :], size) & ~walls
    store = leader._engine.store
    store.fill("pushes", _count_pushes(walls, ends).ravel())
    store.problem["pitch"], store.problem["columns"] = round(pitch * c.GRID), grid.columns
    store.problem["grid_x"], store.problem["grid_y"] = np.rint(np.multiply(grid.origin, c.GRID))


def _spacing(
    problem: SearchProblem, crates: list[Body], switches: list[Piece]
) -> tuple[float, Pair]:
    """The side of a cell, and the centre of one: by the tiles, or else by where things lie."""
    size = max(crates[0].bounds.size)
    for body in (group.body for group in problem.inventory.groups):
        if isinstance(body, TileMap) and size <= min(body.cell_size) == max(body.cell_size):
            side, (x, y) = body.cell_size[0], body.position
            if side < 2 * size:
                return side, (x + side / 2, y + side / 2)
    centres = [middle_of(box) for box in (*(p.box for p in switches), *map(box_of, crates))]
    offsets = np.rint(np.subtract(centres, centres[0])).astype(np.int64)
    common, usual = int(np.gcd.reduce(offsets.ravel())), math.ceil(size / _USUAL_STEP) * _USUAL_STEP
    sides = (side for side in range(math.ceil(size), math.ceil(2 * size)) if common % side == 0)
    return usual if common % usual == 0 else next(sides, usual), centres[0]


def _count_pushes(walls: NDArray[np.bool_], ends: NDArray[np.bool_]) -> NDArray[np.int64]:
    """A crate can go to the next cell if the hero has room to stand on its other side."""

    def beside(cells: Any, way: int, axis: int) -> Any:
        return np.roll(cells, -way, axis)

    pushes = np.where(ends, 0, search.STRANDED if ends.any() else 0)
    latest, count = ends, 0
    while latest.any():
        before = np.zeros_like(ends)
        for way, axis in ((1, 0), (-1, 0), (1, 1), (-1, 1)):
            before |= beside(latest, way, axis) & ~beside(walls, -way, axis)
        latest, count = before & ~walls & (pushes == search.STRANDED), count + 1
        pushes[latest] = count
    is_held = [beside(walls, 1, axis) | beside(walls, -1, axis) for axis in (0, 1)]
    pushes[is_held[0] & is_held[1] & ~ends] = search.CORNERED
    return pushes.astype(np.int64)
