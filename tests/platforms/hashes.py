"""Plays many worlds and prints their hashes, in whatever Python runs it: `hashes.py REPOSITORY`.

It needs only what an export has. Its inputs use no function whose last bit may differ by system.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import numpy as np

import rectphys as r
from rectphys.replay import Recorder, Recording

CONCAVE = [(-10, -10), (-2, -10), (-2, 2), (10, 2), (10, 10), (-10, 10)]
PARTS = [r.Spring(height=90), r.Water(), r.Wind(), r.Ladder(), r.Hazard(), r.Pickup("coins")]
PARTS += [r.Checkpoint(), r.Raft()]


def crowd(seed):
    """Far from the origin for odd seeds, where grid steps pass 32 bits when multiplied."""
    dice, world = random.Random(seed), r.World(gravity=(0, 900 * (seed % 4 != 3)))
    left = 200_000 * (seed % 2)
    cells = np.array([[dice.choice([0] * 12 + [1, 2, 3]) for _ in range(40)] for _ in range(20)])
    cells[-1] = cells[:, 0] = cells[:, -1] = 1
    tiles = {2: r.Tile([(-8, 8), (8, -8), (8, 8)]), 3: r.Tile(one_way=True)}
    tile_map = world.add_tile_map(cells, (16, 16), position=(left, 0), tiles=tiles)
    world.add_body((left, 2400), polygon=[(200 * x, 200 * y) for x, y in CONCAVE], kind="static")

    def spot():
        return left + dice.uniform(20, 620), dice.uniform(20, 290)

    for part in PARTS:
        world.add_body(spot(), size=(40, 40), kind="static", sensor=True, parts=[part])
    world.add_body(spot(), size=(80, 8), kind="kinematic", angular_velocity=0.7)
    shapes = [{}, {"polygon": CONCAVE}, {"corner_radius": 8}, {"rotation": 0.4}]
    loose = [world.add_body(spot(), bounce=(0.5, 0.5), **dice.choice(shapes)) for _ in range(40)]
    steered = [r.Platformer(dash_distance=48), r.TopDown(), r.Patrol()]
    heroes = [world.add_body(spot(), controller=each) for each in steered][:2]
    with tempfile.TemporaryDirectory() as folder:
        with Recorder(world, Path(folder, "run.rprec")):
            for _ in range(30):
                for hero in heroes:
                    hero.control((dice.choice([-1, 0, 1]), 0), dice.random() < 0.4)
                dice.choice(loose).velocity = dice.uniform(-900, 900), dice.uniform(-900, 0)
                tile_map[dice.randrange(1, 39), dice.randrange(1, 19)] = dice.randrange(4)
                world.step(10)
        replay = Recording(Path(folder, "run.rprec")).replay()
    copy = r.World()
    copy.restore(world.snapshot())
    copy.step(20)
    return [world.state_hash(), copy.state_hash(), replay.first_difference]


def throng(gravity, **settings):
    """Enough bodies that they keep their neighbours, which takes the vector code."""
    dice, world = random.Random(1), r.World(gravity=(0, gravity))
    world.add_bodies([(16 * x, 400) for x in range(-1, 26)], kind="static")
    world.add_bodies([(-16, 190), (400, 190)], size=(16, 404), kind="static")
    world.add_body((190, -20), size=(440, 16), kind="static")
    places = [(30 * x + 10, 30 * y + 10) for x in range(13) for y in range(13)]
    speeds = [(dice.uniform(-90, 90), dice.uniform(-90, 90)) for _ in places]
    world.add_bodies(places, size=(12, 12), velocity=speeds, **settings)
    world.step(150)
    return [world.state_hash(), world._engine.store.work["caches"].item() < 100]


def level(path):
    played = r.load_level(path)
    hero = played.get("World/Hero")
    for tick in range(600):
        if hero is not None and hero.alive and hero.controller is not None:
            hero.control((1, 0), tick % 50 < 20)
        played.step()
    return [played.world.state_hash(), list(map(str, played.errors))]


def search():
    """With every thread that the machine has, which on the web is one."""
    world = r.World()
    for x, y in [(0, 108), (130, 80), (260, 60)]:
        world.add_body((x, y), size=(80, 16), kind="static")
    world.add_body((260, 40), kind="static", sensor=True, parts=[r.Goal()])
    world.add_body((0, 92), controller=r.Platformer())
    found = r.explore(world, states=20_000, survey=False)
    return [json.dumps(found.run), found.run is None]


def hashes(root):
    found = {f"crowd {seed}": crowd(seed) for seed in range(8)}
    found["boxes"], found["balls"] = throng(0, bounce=1), throng(0, bounce=1, corner_radius=6)
    found["heap"] = throng(900, friction=1)
    found["walkers"] = throng(900, bounce=(1, 0), collision_layer=2)
    for name in ("platformer", "dungeon", "tanks"):
        found[name] = level(root / f"scenes/{name}.tscn")
    return found | {"search": search()}


if __name__ == "__main__":
    print("@@value hashes", json.dumps(hashes(Path(sys.argv[1]))))
