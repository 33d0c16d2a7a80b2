"""What games do with many bodies: hordes, hurt boxes and bullets, each against its plain form."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from benchmarks import scenes
from benchmarks.engines import rectphys_world
from benchmarks.timing import medians, milliseconds, require
from rectphys import Bodies, World
from rectphys._state.tables import CAPACITY, ITEM_SIZE

Figure = tuple[str, str]

_RING = [(6 * math.cos(n * math.pi / 8), 6 * math.sin(n * math.pi / 8)) for n in range(16)]
_SHAPES: dict[str, dict[str, Any]] = {
    "boxes": {"size": (12, 12)},
    "round bodies": {"size": (12, 12), "corner_radius": 6},
    "16-gons": {"polygon": _RING},
}
_TURN, _TURNS, _GATHERED = 5, 24, 40  # ticks; turns; the tick by which the bodies have closed in


def _chase(
    shape: str, pushable: bool, count: int = 200
) -> tuple[World, Bodies, Callable[[], None]]:
    world = World(gravity=(0, 0))
    across = math.ceil(math.sqrt(count))
    places = np.column_stack(np.divmod(np.arange(count), across))[:, ::-1] * 20.0 - 10 * across
    for place in (places + np.random.default_rng(0).uniform(-2, 2, (count, 2))).tolist():
        world.add_body(place, pushable=pushable, **_SHAPES[shape])
    bodies = world.bodies

    def steer() -> None:
        way = (100 * math.sin(world.tick / 60), 0) - bodies.position
        bodies.velocity = way / np.maximum(np.hypot(*way.T), 1e-9)[:, None] * 100

    return world, bodies, steer


def _chasers() -> Iterator[Figure]:
    """Each tick's time is the least of three equal runs, so that the worst is no hiccup."""
    kinds = [(shape, pushable) for pushable in (False, True) for shape in _SHAPES]
    runs = []
    for _ in range(3):
        built = [_chase(*kind) for kind in kinds]
        turns = [
            [milliseconds(world.step, steer, 0, _TURN) for world, _, steer in built]
            for _ in range(_TURNS)
        ]
        runs.append(np.concatenate(turns, axis=1))
    times = np.min(runs, axis=0)
    usual = np.median(times[:, _GATHERED:], axis=1)
    for index, (shape, pushable) in enumerate(kinds):
        places = built[index][1].position
        apart = np.hypot(*(places[:, None] - places).T) + np.eye(len(places)) * 99
        require(apart.min() > 11.7 and apart.min(axis=0).mean() < 14, f"{shape} that chase")
        target = "" if shape == "boxes" else f" (at most {20 if pushable else 5}x; 3x)"
        yield (
            f"200 {'pushable ' * pushable}{shape} that chase a point{target}",
            f"{usual[index]:.2f} ms, {usual[index] / usual[0]:.1f}x plain boxes;"
            f" worst tick {times[index].max() / usual[index]:.1f}x that",
        )
    world, _, steer = _chase("boxes", True, 1000)
    time = np.median(milliseconds(world.step, steer, 150, 50))
    yield "1,000 pushable boxes that chase a point", f"{time:.1f} ms"


def _hurt_boxes() -> Iterator[Figure]:
    worlds = []
    for mask in (None, 2, 1):
        world, bodies = rectphys_world(scenes.crowd(1000))
        for body in bodies if mask else ():
            layers = {"collision_layer": 4, "collision_mask": mask}
            world.add_body(
                body.position, size=(14, 14), kind="kinematic", sensor=True, parent=body, **layers
            )
        worlds.append(world)
    plain, *times = medians(*[(world.step, lambda: None) for world in worlds])
    require(len(worlds[2].step(5)) > len(worlds[1].step(5)), "hurt boxes that see nothing")
    for seen, time in zip(("another layer", "the crowd"), times, strict=True):
        yield (
            f"a sensor under each of a crowd of 1,000, watching {seen} (at most 3x)",
            f"{time:.2f} ms, {time / plain:.1f}x the crowd alone",
        )


def _bullets() -> Iterator[Figure]:
    for count in (100, 316, 1000, 3000):
        world, pairs = World(gravity=(0, 0)), count * (count - 1)
        world.add_bodies(np.zeros((count, 2)), size=(4, 4), sensor=True, velocity=(60, 0))
        entered: list[int] = []

        def step(world: World = world, entered: list[int] = entered) -> None:
            try:
                entered.append(len(world.step()))
            except ValueError:
                entered.append(-1)

        first, *later = milliseconds(step, warm_up=0, repeats=4)
        directory = world._engine.store.directory
        megabytes = (directory[:, CAPACITY] * directory[:, ITEM_SIZE]).sum() / 1e6
        require(entered == ([pairs, 0, 0, 0] if count < 3000 else [-1] * 4), "bullets")
        each = f"{np.median(later) * 1e6 / pairs:.0f} ns a pair" if count < 3000 else "refused"
        yield (
            f"{count:,} sensor bullets on one spot",
            f"{first:.1f} ms, then {np.median(later):.1f} ms, {each}; {megabytes:.0f} MB",
        )


def crowds() -> Iterator[Figure]:
    yield from _chasers()
    yield from _hurt_boxes()
    yield from _bullets()
