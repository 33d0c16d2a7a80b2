"""The scene with every feature in use, which measures the general path."""

import numpy as np

from benchmarks.timing import median, require
from rectphys import Platformer, Rect, Tile, World

_COLUMNS, _ROWS, _CELL = 64, 10, 16
_PER_ROOM = 20
_TILES = {
    2: Tile([(-8, 8), (8, -8), (8, 8)]),
    3: Tile([(-8, -8), (8, 8), (-8, 8)]),
    4: Tile(one_way=True),
}


def _room() -> np.ndarray:
    cells = np.zeros((_ROWS, _COLUMNS), int)
    cells[[0, -1], :] = cells[:, [0, -1]] = 1
    cells[-2, 20:26] = [2, 1, 1, 1, 1, 3]
    cells[-5, 34:40] = 4
    return cells


def measure(count: int) -> float:
    """Each room of tiles has 10 runners, 2 turning hulls, 4 crates, a lift and 3 sensors."""
    rooms, random = count // _PER_ROOM, np.random.default_rng(4)
    world = World()
    world.add_tile_map(np.tile(_room(), (rooms, 1)), _CELL, _TILES)
    floors = (np.arange(rooms) + 1) * _ROWS * _CELL - _CELL

    def places(xs: list[float], above: float) -> np.ndarray:
        return np.column_stack([np.tile(xs, rooms), np.repeat(floors, len(xs)) - above])

    runners = world.add_bodies(
        places([40 + 90 * i for i in range(10)], 40), size=(12, 14), controller=Platformer()
    )
    hulls = world.add_bodies(
        places([250, 700], 95), size=(24, 14), gravity_scale=0, bounce=1, velocity=(90, 20)
    )
    crates = world.add_bodies(places([90, 180, 540, 800], 8), pushable=True, friction=1)
    for place in places([930], 40).tolist():
        world.add_body(place, size=(48, 6), kind="kinematic", one_way=True, waypoints=[(0, -50)])
    world.add_bodies(places([150, 450, 750], 20), kind="static", sensor=True)
    players = list(runners)

    def play() -> None:
        for index in random.integers(0, len(players), len(players) // 30).tolist():
            players[index].control(int(random.choice([-1, 1])), bool(random.random() < 0.5))
        if world.tick % 10 == 0:
            hulls.rotation = hulls.rotation + 0.2

    time = median(world.step, play)
    for bodies in (runners, hulls, crates):
        each = len(bodies) // rooms
        require((bodies.position[:, 1] // (_ROWS * _CELL) == np.arange(len(bodies)) // each).all(),
                "a body left its room")  # fmt: skip
        for body in bodies:
            shape = Rect(body.position, body.size, body.rotation)
            others = [found for found in world.query_shape(shape, exclude=[body]) if not found.cell]
            require(all(found.body.one_way for found in others), f"{body} overlaps another")
    return time
