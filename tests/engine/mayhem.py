"""A seeded world that mixes every feature, and an independent check of each tick.

The check knows only the public API and shapely. The world is a row of rooms between thin walls,
one of them slanted, so a body that changes rooms has tunnelled.

    python -m tests.engine.mayhem 1000000      runs the long form
"""

import math
import random
import sys
from collections import Counter, namedtuple

import numpy as np
import shapely

from rectphys import Platformer, Rect, Tile, TileMap, TopDown, World

SLACK = 0.008  # px: turned corners are rounded to the grid, and shapely's are not
WIDTH, HEIGHT, CELL = 384, 192, 16
SLOPE = [(-8, 8), (8, -8), (8, 8)]
TILES = {2: Tile(SLOPE), 3: Tile(one_way=True), 4: Tile(grip=0.1, surface_velocity=(40, 0))}
OUTLINES = [
    [(-9, 7), (0, -8), (10, 6)],
    [(-10, -10), (-2, -10), (-2, 2), (10, 2), (10, 10), (-10, 10)],
    [(-12, 0), (-5, -7), (6, -6), (11, 1), (2, 8)],
]


Survey = namedtuple("Survey", "shapes positions overlap")


def outline(body):
    points = body.polygon
    if points is None:
        x, y = (side / 2 for side in body.size)
        points = [(-x, -y), (x, -y), (x, y), (-x, y)]
    cosine, sine = math.cos(body.rotation), math.sin(body.rotation)
    turned = np.array(points) @ [[cosine, sine], [-sine, cosine]]
    return shapely.Polygon(turned).buffer(-SLACK / 2, join_style="mitre")


def room(x, y):
    if not (0 < x < WIDTH and 0 < y < HEIGHT):
        return None
    return int(x > 128) + int(x > 240 + 32 * y / HEIGHT)


class Mayhem:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.world = world = World(gravity=self.random.choice([(0, 900), (0, 900), (0, 0)]))
        for x, y, width, height in [(192, 0, 400, 1), (192, 192, 400, 1), (0, 96, 1, 200)]:
            world.add_body((x, y), size=(width, height), kind="static")
        world.add_body((WIDTH, 96), size=(0.25, 200), kind="static")
        world.add_body((128, 96), size=(0.0625, 200), kind="static")
        slant = [(239.9, 0), (240.1, 0), (272.1, 192), (271.9, 192)]
        world.add_body((0, 0), polygon=slant, kind="static")
        cells = np.zeros((HEIGHT // CELL, WIDTH // CELL), int)
        cells[-1, :6] = [1, 4, 4, 0, 2, 1]
        self.map = world.add_tile_map(cells, CELL, TILES)
        self.fixtures = len(world.bodies)
        self.inside = set()
        self.saved = None
        self.counts = Counter()
        self._outlines = {}
        self._solid_tiles = None

    # Things to do

    def spot(self):
        snap = self.random.choice([8, 8, 1, 1 / 256])
        return tuple(self.random.uniform(12, n - 12) // snap * snap for n in (WIDTH, HEIGHT))

    def speed(self, fast=True):
        top = self.random.choice([60, 60, 240, 900, 20_000 if fast else 120])
        return tuple(
            self.random.choice([0, top, -top, self.random.uniform(-top, top)]) for _ in "xy"
        )

    def shape(self):
        pick = self.random
        if pick.random() < 0.15:
            return {"polygon": pick.choice(OUTLINES), "rotation": pick.choice([0, pick.random()])}
        size = pick.choice([(16, 16), (16, 16), (8, 8), (24, 8), (3.3, 5.7), (12, 14)])
        return {"size": size, "rotation": pick.choice([0, 0, 0, 0, pick.uniform(-4, 4)])}

    def loose(self):
        return list(self.world.bodies[self.fixtures :])

    def add(self):
        pick, others = self.random, self.loose()
        if len(others) >= 24:
            return self.remove()
        role = pick.choice(["dynamic"] * 6 + ["static", "kinematic", "sensor", "attached"])
        more = {"velocity": self.speed(role == "dynamic")}
        if role == "dynamic":
            more |= {
                "pushable": pick.random() < 0.5,
                "bounce": pick.choice([0, 0, 0, 1, 0.5, (1, 0)]),
                "friction": pick.choice([0, 1]),
                "step_height": pick.choice([0, 0, 5]),
                "controller": pick.choice([None] * 4 + [Platformer(air_jumps=1), TopDown()]),
                "collision_layer": pick.choice([1, 1, 1, 1, 2]),
                "sensor": pick.random() < 0.05,
            }
        elif role == "sensor":
            zone = pick.choice(["none", "none", "direction", "point"])
            more |= {"kind": "kinematic", "sensor": True, "gravity_zone": zone}
            more |= {"waypoints": [self.speed(False)], "collision_mask": 3}
        elif role == "attached" and others:
            more = {"kind": "kinematic", "sensor": pick.random() < 0.7}
            more["parent"] = pick.choice(others)
        else:
            more = {"kind": role.replace("attached", "static"), "one_way": pick.random() < 0.3}
            more |= {"waypoints": [(pick.uniform(-90, 90), pick.uniform(-90, 90))]}
            more |= {"path_speed": pick.choice([30, 120, 900]), "path_wait": pick.choice([0, 0.2])}
        self.world.add_body(self.spot(), **self.shape(), **more)

    def remove(self):
        if bodies := self.loose():
            self.random.choice(bodies).remove()

    def change(self):
        if not (bodies := self.loose()):
            return
        pick = self.random
        body = pick.choice(bodies)
        pick.choice(
            [
                lambda: body.teleport(self.spot()),
                lambda: body.move_to(self.spot()),
                lambda: body.add_velocity(self.speed(body.kind == "dynamic")),
                lambda: body.control((pick.choice([-1, 0, 1]), pick.choice([0, 1])), True),
                lambda: body.control((pick.choice([-1, 0, 1]), pick.choice([-1, 0]))),
                lambda: body.add_decaying_impulse(self.speed(False), (300, 300)),
                lambda: setattr(body, "rotation", pick.uniform(-4, 4)),
                lambda: setattr(body, "size", (pick.uniform(2, 24), pick.uniform(2, 24))),
                lambda: setattr(body, "simulated", pick.random() < 0.8),
                lambda: setattr(body, "kind", pick.choice(["dynamic", "static"])),
                lambda: setattr(body, "velocity", (0, 0)),
                body.drop_through,
            ]
        )()

    def paint(self):
        pick = self.random
        self.map[pick.randrange(24), pick.randrange(8, 12)] = pick.choice([0, 0, 0, 1, 2, 3, 4])
        self._solid_tiles = None

    def set_region(self):
        self.world.active_region = self.random.choice([None, None, Rect(self.spot(), (250, 250))])

    def save(self):
        self.saved = self.world.snapshot(), set(self.inside), self.world.state_hash()

    def restore(self):
        if self.saved:
            self.world.restore(self.saved[0])
            assert (self.world.snapshot(), self.world.state_hash()) == self.saved[::2]
            self.inside, self._solid_tiles = set(self.saved[1]), None

    def act(self):
        actions = [self.add, self.remove, self.change, self.paint, self.set_region]
        self.random.choices([*actions, self.save, self.restore], [10, 4, 14, 2, 0.5, 1, 0.5])[0]()

    # The check

    def outline(self, body):
        return outline(body)

    def _tiles(self):
        if self._solid_tiles is None:
            cells, parts = self.map.cells, []
            for row, column in zip(*np.nonzero((cells != 0) & (cells != 3)), strict=True):
                points = SLOPE if cells[row, column] == 2 else [*SLOPE, (-8, -8)][::-1]
                centre = (np.add((column, row), self.map.origin) + 0.5) * CELL
                parts.append(shapely.MultiPoint(points + centre).convex_hull)
            self._solid_tiles = shapely.union_all(parts).buffer(-SLACK / 2, join_style="mitre")
        return self._solid_tiles

    def _forms(self):
        return self._bodies.rotation.tobytes() + self._bodies.size.tobytes()

    def _take_stock(self):
        """Note all that only an edit or a turn changes."""
        self._bodies = bodies = self.world.bodies
        self._stock_forms = self._forms()
        self._listed = listed = list(bodies)
        shapes = []
        for body in listed:
            key = (body._id, body.rotation, body.size, body.polygon)
            if key not in self._outlines:
                self._outlines[key] = self.outline(body)
            shapes.append(self._tiles() if isinstance(body, TileMap) else self._outlines[key])
        self._shapes = np.array(shapes)
        self._points, self._owner = shapely.get_coordinates(self._shapes, return_index=True)
        kinds, self._sensors = bodies.kind, bodies.sensor
        roots = np.array([listed.index(self._root(body)) for body in listed])
        in_mask = bodies.collision_mask[:, None] & bodies.collision_layer != 0
        self._matters = (roots[:, None] != roots) & in_mask
        free = (kinds == "dynamic") & (roots == np.arange(len(listed)))
        solid = ~self._sensors & ~bodies.one_way
        self._stops = free[:, None] & solid & ~(self._sensors[:, None] & free)
        self._static = kinds == "static"

    def _survey(self):
        """Each body's geometry and position, and a matrix of which overlaps which in its mask."""
        positions = self._bodies.position
        shapes = shapely.set_coordinates(self._shapes.copy(), self._points + positions[self._owner])
        overlap = np.zeros_like(self._matters)
        boxes = shapely.bounds(shapes)
        near = (boxes[:, None, :2] <= boxes[:, 2:]).all(axis=2)
        first, second = np.nonzero(near & near.T & self._matters & self._is_checked())
        overlap[first, second] = shapely.intersects(shapes[first], shapes[second])
        return Survey(shapes, positions, overlap)

    def _is_checked(self):
        return self._stops | self._sensors[:, None]

    @staticmethod
    def _root(body):
        while (parent := body.parent) is not None and (body.sensor or body.kind != "dynamic"):
            body = parent
        return body

    def _is_active(self, body):
        region, box = self.world.active_region, body.bounds
        if region is None or not body.simulated:
            return body.simulated
        reach = np.add(region.size, box.size) / 2
        return (np.abs(np.subtract(region.position, box.position)) < reach).all()

    def step(self, ticks=1):
        """Run ticks, and check each. Returns the events of the last."""
        self._take_stock()
        first = self.counts["ticks"]
        before = self._survey()
        for _ in range(ticks):
            events = self.world.step()
            if self._forms() != self._stock_forms or self.counts["ticks"] == first:
                self._take_stock()
            after = self._survey()
            self._check_solids(before, after, events)
            self._check_sensors(after, events)
            self.counts.update(event.kind for event in events)
            self.counts["ticks"] += 1
            before = after
        return events

    def _check_solids(self, before, after, events):
        bodies, was_inside = self._listed, before.overlap & self._stops
        crushed = {event.body for event in events if event.kind == "crush"}
        for index, other in zip(*np.nonzero(after.overlap & self._stops), strict=True):
            body = bodies[index]
            if self._is_active(body):
                assert body in crushed, f"{body} is inside {bodies[other]}, unreported"
                is_new = not was_inside[index, other]
                assert not (other < self.fixtures and is_new), f"{body} entered {bodies[other]}"
        # A body placed in a static solid may be moved out past a wall.
        starts, ends = before.positions.tolist(), after.positions.tolist()
        for index in np.flatnonzero(self._stops[:, 0] & ~was_inside[:, self._static].any(axis=1)):
            rooms = room(*starts[index]), room(*ends[index])
            if rooms[0] != rooms[1] and rooms[0] is not None and bodies[index].polygon is None:
                raise AssertionError(f"{bodies[index]} tunnelled from {starts[index]}")

    def _check_sensors(self, after, events):
        for event in events:
            pair = event.body._id, event.other and event.other._id
            if event.kind == "enter":
                assert pair not in self.inside, f"a second enter: {event}"
                self.inside.add(pair)
            elif event.kind == "exit":
                assert pair in self.inside, f"an exit with no enter: {event}"
                self.inside.remove(pair)
        bodies, shapes = self._listed, after.shapes
        place = {body._id: index for index, body in enumerate(bodies)}
        for index, other in zip(*np.nonzero(after.overlap & self._sensors[:, None]), strict=True):
            pair = bodies[index]._id, bodies[other]._id
            assert pair in self.inside, f"{bodies[index]} missed {bodies[other]}"
        for sensor, other in self.inside:
            if bodies[place[other]] is not self.map:  # its one-way tiles are not in its geometry
                assert shapes[place[sensor]].distance(shapes[place[other]]) < 4 * SLACK


def play(seed, ticks):
    mayhem = Mayhem(seed)
    while mayhem.counts["ticks"] < ticks:
        for _ in range(mayhem.random.randrange(1, 4)):
            mayhem.act()
        mayhem.step(min(mayhem.random.choice([1, 2, 5, 30]), ticks - mayhem.counts["ticks"]))
    return mayhem


if __name__ == "__main__":
    totals = Counter()
    for seed in range(int(sys.argv[1]) // 2000):
        totals += play(seed, 2000).counts
        print(f"seed {seed}: {dict(totals)}", flush=True)
    print("No fault found.")
