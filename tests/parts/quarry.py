"""Large random maps of parts, which are painted, redefined, removed and rolled back in play."""

import random

import numpy as np

import rectphys as r

CHANNELS = "abc"
SIDE = 40
TRIANGLE = [(-8, 8), (8, -8), (8, 8)]


class Quarry:
    def __init__(self, seed):
        self.pick = pick = random.Random(seed)
        self.world = world = r.World((0, pick.choice([0, 900, 900])), respawn_time=0.1)
        self.template = world.add_body((0, -900), polygon=TRIANGLE)
        self.maps = [self.add_map() for _ in range(pick.choice([1, 2]))]
        steering = r.Platformer(crouch_height=8) if world.gravity[1] else r.TopDown()
        self.heroes = [
            world.add_body(self.place(), size=size, controller=steering)
            for size in [(10, 15), pick.choice([(12, 24), (120, 120)])]
        ]
        self.things = [self.add_thing() for _ in range(25)]
        self.saves = []

    def parts(self):
        pick, channel = self.pick, self.pick.choice(CHANNELS)
        options = [
            r.Door(channel, pick.choice([1, 2]), inverted=pick.random() < 0.3),
            r.Door(channel, spend=pick.random() < 0.3),
            r.Pickup(channel),
            r.Switch(channel, mode=pick.choice(["hold", "toggle", "timed", "once"]), time=0.2),
            r.Crumbling(0.1, regrow_time=pick.choice([0, 0.2])),
            r.Water(),
            r.Hazard(sides=pick.randrange(16)),
            r.Health(pick.choice([1, 3])),
            r.Spring(40),
        ]
        return list({type(n): n for n in pick.sample(options, pick.choice([1, 1, 2]))}.values())

    def tiles(self):
        pick, channel = self.pick, self.pick.choice(CHANNELS)
        tiles = {n: r.Tile(parts=self.parts(), sensor=pick.random() < 0.5) for n in range(2, 8)}
        tiles[8] = [r.Tile(TRIANGLE, parts=self.parts()), r.Tile([(-8, -20), (0, -8), (-8, 0)])]
        tiles[9] = r.Tile(parts=[r.Timer(channel, 0.2, 0.3)])
        tiles[10] = r.Tile(parts=[r.Gun(channel=channel, direction=(0, 1))])
        tiles[11] = r.Tile(parts=[r.Spawner(self.template, 0.2, 1)], sensor=True)
        tiles[12] = r.Tile(parts=[r.Goal(channel, 60, touch=False)])
        return tiles

    def add_map(self):
        pick = self.pick
        cells = np.zeros((SIDE, SIDE), int)
        for _ in range(pick.choice([6, 40])):
            x, y = pick.randrange(SIDE), pick.randrange(SIDE)
            cells[y : y + pick.randint(1, 9), x : x + pick.randint(1, 9)] = pick.randrange(9)
        for number in range(9, 13):
            cells[pick.randrange(SIDE), pick.randrange(SIDE)] = number * (pick.random() < 0.6)
        cells[-1] = 1
        size = pick.choice([16, 16, 15.3])
        return self.world.add_tile_map(cells, size, self.tiles(), origin=(-SIDE // 2,) * 2)

    def place(self):
        return self.pick.uniform(-300, 300), self.pick.uniform(-300, 280)

    def add_thing(self):
        pick = self.pick
        sensor = {"kind": "static", "sensor": True, "stands_for": pick.choice([None, None, "area"])}
        speed = pick.uniform(-200, 200), pick.uniform(-200, 200)
        wide = sensor | {"kind": "kinematic", "velocity": speed}
        options = [
            {},
            {"polygon": TRIANGLE},
            {"size": (130, 130)},
            {"kind": "kinematic", "waypoints": [(40, 0)], "parts": self.parts()},
            {"kind": "static", "parts": self.parts()},
            {"kind": "static", "parts": [r.Gun(channel=pick.choice(CHANNELS))]},
            *[sensor | {"size": (pick.uniform(4, 90), 20)}] * 3,
            wide | {"size": (pick.uniform(200, 900), pick.choice([30, 200]))},
            wide | {"size": (900, 3), "rotation": pick.uniform(-1, 1)},
        ]
        chosen = {name: value for name, value in pick.choice(options).items() if value is not None}
        return self.world.add_body(self.place(), **chosen)

    def paint(self, ground):
        pick = self.pick
        reach, (x, y) = pick.choice([1, 1, 3, 18]), (int(n // 16) for n in self.place())
        x += pick.choice([0, 0, 0, 0, SIDE])
        number = pick.randrange(13 if reach == 1 else 9)
        ground.set_cells(np.argwhere(np.ones((reach, reach))) + np.array([x, y]), number)

    def act(self):
        pick, world, choice = self.pick, self.world, self.pick.randrange(24)
        for hero in self.heroes:
            hero.control((pick.choice([-1, 0, 1]), pick.choice([-1, 0, 1])), pick.random() < 0.4)
        maps, things = ([n for n in each if n.alive] for each in (self.maps, self.things))
        if not maps:
            self.maps.append(self.add_map())
        elif choice < 7:
            self.paint(pick.choice(maps))
        elif choice < 10:
            world.channels[pick.choice(CHANNELS)] = pick.randrange(3)
        elif choice < 12:
            self.saves.append(world.snapshot())
        elif choice < 15 and self.saves:
            world.restore(pick.choice(self.saves[-2:]))
        elif choice == 15:
            self.things.append(self.add_thing())
        elif choice == 16 and things:
            pick.choice(things).remove()
        elif choice == 17:
            pick.choice(self.heroes + things).teleport(self.place())
        elif choice == 18:
            self.redefine(pick.choice(maps))
        elif choice == 19:
            pick.choice(maps).teleport((pick.uniform(-9, 9), 0))
        elif choice == 20 and pick.random() < 0.4:
            pick.choice(maps).remove()
            self.maps.append(self.add_map())
        elif choice == 21:
            ground = pick.choice(maps)
            ground.kind, ground.velocity = "kinematic", (pick.choice([0, 0, 20]), 0)

    def redefine(self, ground):
        if self.pick.random() < 0.5:
            ground.parts = self.pick.choice([[], [r.Door(self.pick.choice(CHANNELS), 2)]])
        else:
            number = self.pick.randrange(2, 13)
            ground.define_tiles({number: self.tiles()[self.pick.randrange(2, 9)]})
