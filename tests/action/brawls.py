"""Random fights in two halves of a pen, with a thin wall between them that nothing may pass."""

import math
import random

from rectphys import (
    Chase,
    Crumbling,
    Door,
    Gun,
    Hazard,
    Health,
    Patrol,
    Pickup,
    Platformer,
    Room,
    Spawner,
    Sword,
    Tank,
    Tile,
    Timer,
    TopDown,
    World,
)

HALF = 96


class Brawl:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.world = world = World(gravity=(0, rng.choice([0, 980])), lives=rng.choice([0, 9]))
        for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            size = (32, 999) if x else (999, 32)
            world.add_body((x * (HALF + 16), y * (HALF + 16)), size=size, kind="static")
        self._divide()
        self.heroes = [self._fighter(self._steering()) for _ in range(rng.randint(1, 3))]
        for _ in range(rng.randint(4, 9)):
            controller = [None, Chase(flies=rng.random() < 0.5), Patrol(wander=True)]
            self._fighter(rng.choice(controller))
        for _ in range(rng.randint(0, 2)):
            spawner = Spawner(self._fighter(Chase()), rng.uniform(0, 0.5), channel=self._channel())
            world.add_body(self._place(), kind="static", sensor=True, parts=[spawner])
        self._furnish()

    def _divide(self):
        rng, world = self.random, self.world
        thickness = rng.choice([1 / 64, 1, 4])
        if rng.random() < 0.5:
            world.add_tile_map([[1]] * 30, (thickness, 8), position=(-thickness / 2, -120))
        else:
            world.add_body((0, 0), size=(thickness, 300), kind="static")

    def _furnish(self):
        rng, world = self.random, self.world
        zone = {"kind": "static", "sensor": True}
        world.add_body(self._place(), **zone, parts=[Timer("beat", rng.random(), rng.random())])
        world.add_body(self._place(), **zone, parts=[Hazard(1), Door("beat")])
        world.add_body(self._place(), **zone, parts=[Pickup("beat", heal=2)])
        tiles = {1: Tile(parts=[Health(2), self._weapon()]), 2: Tile(parts=[Crumbling(0.1)])}
        world.add_tile_map([[1, 2, 1]], 8, tiles, (rng.choice([-80, 50]), 88), team="bricks")
        for side in (-1, 1) if rng.random() < 0.5 else ():
            world.add_body((side * HALF / 2, 0), size=(HALF, 2 * HALF), **zone, parts=[Room()])

    def _place(self):
        return self.random.choice([-1, 1]) * self.random.uniform(16, 80), self.random.uniform(
            -80, 70
        )

    def _channel(self):
        return self.random.choice([None, None, "beat"])

    def _steering(self):
        return self.random.choice([TopDown(), Tank(), Platformer()])

    def _weapon(self):
        rng = self.random
        if rng.random() < 0.4:
            return Sword(rng.uniform(4, 90), time=rng.random() / 3, channel=self._channel())
        return Gun(
            rng.choice([30, 240, 5000, 1e6]),
            cooldown=rng.random() / 2,
            channel=self._channel(),
            shot_size=rng.choice([0.01, 4, 40]),
            gravity_scale=rng.choice([0, 0, 1]),
            bounces=rng.choice([0, 3, 50]),
            aimed=rng.random() < 0.3,
            knock_back=rng.choice([0, 300]),
        )

    def _fighter(self, controller):
        rng = self.random
        return self.world.add_body(
            self._place(),
            size=(rng.uniform(4, 16), rng.uniform(4, 16)),
            corner_radius=rng.choice([0, 0, 8]),
            rotation=rng.choice([0, 0, rng.uniform(0, math.tau)]),
            kind="dynamic" if controller or rng.random() < 0.5 else "static",
            controller=controller,
            team=rng.choice([None, None, "red", "blue"]),
            parts=[Health(rng.randint(1, 12), safe_time=rng.random() / 4), self._weapon()],
        )

    def inputs(self):
        rng = self.random
        return [
            (
                (rng.randint(-1, 1), rng.randint(-1, 1)),
                rng.random() < 0.3,
                False,
                rng.random() < 0.7,
            )
            for _ in self.heroes
        ]
