"""The scenes that every engine runs, as plain data, and what must be true when they end."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
WARM_UP, TICKS, TICK_RATE = 60, 300, 60
_GRAIN = 0.01  # px: a round outline's corners lie on the grid


class Scene(NamedTuple):
    name: str
    gravity: float
    solids: Array  # rows of x, y, width, height
    positions: Array
    velocities: Array
    size: tuple[float, float]
    bounce: tuple[float, float]
    #: Whether the moving bodies block each other.
    collide: bool
    #: Whether they are circles.
    is_round: bool = False


def walkers(count: int) -> Scene:
    """Floors of 128 separate tiles with a wall at each end, and 100 walkers on each."""
    random = np.random.default_rng(1)
    floors = math.ceil(count / 100)
    tiles: list[tuple[int, ...]] = [
        (8 + 16 * i, 96 * f + 8, 16, 16) for f in range(floors) for i in range(128)
    ]
    tiles += [(x, 96 * f - 8, 16, 16) for f in range(floors) for x in (8, 2040)]
    positions = np.column_stack([random.uniform(32, 2016, count), np.arange(count) // 100 * 96 - 7])
    speeds = random.uniform(60, 120, count) * random.choice([-1, 1], count)
    velocities = np.column_stack([speeds, np.zeros(count)])
    return Scene("walkers", 980, np.array(tiles), positions, velocities, (12, 14), (1, 0), False)


def crowd(count: int) -> Scene:
    """Bodies that cover 15% of a walled square and bounce off each other."""
    random = np.random.default_rng(2)
    side, across = math.ceil(math.sqrt(count * 144 / 0.15)), math.ceil(math.sqrt(count))
    places = np.column_stack(np.divmod(np.arange(count), across))[:, ::-1]
    positions = (places + 0.5) * side / across + random.uniform(-8, 8, (count, 2))
    angles = random.uniform(0, math.tau, count)
    velocities = 100 * np.column_stack([np.cos(angles), np.sin(angles)])
    walls: list[tuple[float, ...]] = [(side / 2, y, side + 64, 32) for y in (-16, side + 16)]
    walls += [(x, side / 2, 32, side + 64) for x in (-16, side + 16)]
    return Scene("crowd", 0, np.array(walls), positions, velocities, (12, 12), (1, 1), True)


def round_crowd(count: int) -> Scene:
    """The crowd, of circles."""
    return crowd(count)._replace(is_round=True)


def pile(count: int) -> Scene:
    """Columns of 20, dropped on a floor."""
    columns, rows = np.divmod(np.arange(count), 20)
    positions = np.column_stack([columns * 24.0, -12.0 - rows * 18])
    width = count / 20 * 24
    ground = np.array([(width / 2, 16, width + 64, 32)])
    return Scene("pile", 980, ground, positions, np.zeros((count, 2)), (16, 16), (0, 0), True)


SCENES: dict[str, Callable[[int], Scene]] = {"walkers": walkers, "crowd": crowd, "pile": pile}


def deepest_overlap(positions: Array, size: tuple[float, float], is_round: bool = False) -> float:
    order = positions[np.argsort(positions[:, 0])]
    deepest = 0.0
    for offset in range(1, len(order)):
        depths = size - np.abs(order[offset:] - order[:-offset])
        if depths[:, 0].max() <= 0:
            break
        depths = size[0] - np.hypot(*(size - depths).T) if is_round else depths.min(axis=1)
        deepest = max(deepest, float(depths.max()))
    return deepest


def fault(scene: Scene, positions: Array, velocities: Array, slack: float) -> str | None:
    """What is wrong with a scene's end state, allowing `slack` pixels."""
    speeds = np.hypot(*velocities.T)
    if scene.name == "walkers":
        if (off := np.abs(positions[:, 1] - scene.positions[:, 1]).max()) > slack:
            return f"a walker is {off:.2f} px off its floor"
        slow = int((speeds < np.abs(scene.velocities[:, 0]) * (1 - slack / 10)).sum())
        return f"{slow} walkers have slowed" if slow else None
    if (
        depth := deepest_overlap(positions, scene.size, scene.is_round)
    ) > slack + _GRAIN * scene.is_round:
        return f"bodies overlap by {depth:.2f} px"
    if scene.name == "crowd":
        if positions.min() < 6 - slack or positions.max() > scene.solids[1, 1] - 22 + slack:
            return "a body is in or past a wall"
        return f"the mean speed fell to {speeds.mean():.0f}" if speeds.mean() < 50 else None
    sunk = (positions[:, 1] + 8 + np.arange(len(positions)) % 20 * 16).max()
    return f"a column has sunk by {sunk:.2f} px" if sunk > slack else None
