"""How long the search takes: `python -m benchmarks.explore`."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.timing import require
from rectphys import Goal, Hazard, Level, Pickup, Platformer, World, explore, load_level
from tests.exploring import flawed, kinds

_SCENES = Path(__file__).resolve().parent.parent / "scenes"
_SECTION = 640
_STATES = 1_000_000  # each stage then does the work that it does in 30 s, however busy the machine


def _block(world: World, x: float, y: float, width: float, height: float, **more: Any) -> None:
    world.add_body((x + width / 2, y + height / 2), size=(width, height), kind="static", **more)


def closed_room() -> World:
    """One screen with six ledges, and its goal outside."""
    world = World()
    for wall in [(0, 360, 640, 16), (0, -16, 640, 16), (-16, 0, 16, 360), (640, 0, 16, 360)]:
        _block(world, *wall)
    for x, y in [(60, 306), (180, 256), (300, 206), (430, 156), (240, 106), (530, 296)]:
        _block(world, x, y, 90, 8)
    _block(world, 700, 340, 8, 8, sensor=True, parts=[Goal()])
    world.add_body((30, 352), controller=Platformer())
    return world


def course(sections: int, lifts: bool = False) -> World:
    """Each section has a gap, a wall, spikes and a coin; and with `lifts`, a lift at its wall."""
    world, end = World(), sections * _SECTION
    for left in range(0, end, _SECTION):
        _block(world, left, 0, 200, 16)
        _block(world, left + 290, 0, 350, 16)
        _block(world, left + 420, -50, 32, 50)
        _block(world, left + 520, -4, 40, 4, sensor=True, parts=[Hazard()])
        _block(world, left + 100, -70, 8, 8, sensor=True, parts=[Pickup()])
        if lifts:
            world.add_body((left + 395, -4), size=(40, 8), kind="kinematic", waypoints=[(0, -60)])
    for x in (-16, end):
        _block(world, x, -300, 16, 400)
    _block(world, 0, 80, end, 16, sensor=True, parts=[Hazard()])
    _block(world, end - 20, -16, 8, 16, sensor=True, parts=[Goal()])
    world.add_body((24, -8), controller=Platformer())
    return world


def _row(name: str, level: Level | World, can_finish: bool = True, **options: Any) -> str:
    start = time.process_time()
    found = explore(level, states=_STATES, threads=1, **options)
    seconds = time.process_time() - start
    require(found.run if can_finish else found.complete and not found.run, name)
    return f"| {name} | {seconds:.2f} s | {found.states:,} |"


def rows() -> Iterator[str]:
    frogs = load_level(_SCENES / "platformer.tscn")
    yield _row("The frog platformer, with its behaviours", frogs)
    for scene in ("cliffs", "sound", "lighthouse"):
        yield _row(f"Lamplighter: {scene}", load_level(_SCENES / f"lamplighter/{scene}.tscn"))
    for scene, name in (("dungeon", "The dungeon"), ("tanks", "The tank battle")):
        level = load_level(_SCENES / f"{scene}.tscn")
        yield _row(f"{name}, with no survey (target 60 s)", level, survey=False)
    yield _row("A closed room of one screen, to its last state", closed_room(), can_finish=False)
    for lifts in (False, True):
        for sections in (2, 20):
            name = f"A course of {sections} screens" + ", each with a lift" * lifts
            yield _row(name, course(sections, lifts))
    yield _row("A run past 50 walkers, with no survey", kinds.parade(), survey=False)
    yield _row("The same with no walker", kinds.parade(enemies=0), survey=False)
    yield _row("Two gaps too wide, and their fix", kinds.parade(120, 0, (42, 84)), can_finish=False)
    for name, plan in kinds.PUZZLES.items():
        yield _row(f'The crate puzzle "{name}", with no survey', kinds.puzzle(plan), survey=False)
    yield _row("A bridge that crumbles for good, and its soft lock", flawed.level(4)[2])
    yield _row("20 keys and 1,200 coins", kinds.hoard())
    run = explore(frogs, survey=False).run
    yield _row("The frog platformer again, by its last run", frogs, survey=False, previous=run)


if __name__ == "__main__":
    print("\n| `explore` | CPU time | States |\n|---|---|---|")
    for line in rows():
        print(line, flush=True)
