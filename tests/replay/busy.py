import numpy as np

from rectphys import Platformer, Rect, Tile, World
from rectphys.replay import Recorder


def busy_play(path, pace=10):
    """Uses each kind of call that changes a world, and gives the final hash."""
    world = World()
    world.add_body((0, 300)).remove()
    tiles = world.add_tile_map(np.ones((1, 40), int), (16, 16), position=(-320, 100))
    hero = world.add_body((0, 0), controller=Platformer())
    world.step(5)
    with Recorder(world, path, {"World/Hero": hero}, scene="res://busy.tscn"):
        hero.control((1, 0))
        world.step(3 * pace)
        crates = world.add_bodies(np.array([[-50.0, 0], [-80, 0]]), bounce=0.5)
        ramp = world.add_body((150, 100), polygon=[(0, 0), (40, 0), (40, -20)], kind="static")
        world.add_body((-150, 50), kind="kinematic", waypoints=[(0, -30)])
        saved = world.snapshot()
        hero.control((-1, 0), jump=True)
        world.step(2 * pace)
        world.restore(saved)
        tiles.define_tiles({2: Tile(polygon=[(-8, 8), (8, -8), (8, 8)])})
        tiles[26, -1] = 2
        world.gravity, world.active_region = (0, 800), Rect((0, 0), (2000, 2000))
        ramp.polygon = [(0, 0), (50, 0), (50, -20)]
        crates.velocity = np.array([[10.0, 0], [-10, 0]])
        world.step(pace)
        hero.control((1, 0), jump=True)
        world.remove(crates)
        world.step(6 * pace)
    return world.state_hash()
