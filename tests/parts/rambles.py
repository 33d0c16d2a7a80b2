"""Random rooms of one-ways, lifts, ladders, water and wind, judged as a player would judge them.

python -m tests.parts.rambles 500  # that many rooms for each check
"""

import random
import sys

import rectphys as r
from tests.engine.judge.kit import RATES

CELL = 16


class Room:
    """The same seed gives the same room, of bodies or of tiles, and either way up."""

    def __init__(self, seed, as_tiles=False, down=1, has_lift=True, is_deadly=True):
        self.pick = pick = random.Random(seed)
        self.down, self.as_tiles, self.sensors = down, as_tiles, []
        self.world = r.World((0, 980 * down), pick.choice(RATES))
        for box in [(-9, 0, 18, 1), (-9, -14, 18, 1), (-9, -13, 1, 13), (8, -13, 1, 13)]:
            self.add(*box)
        for row in pick.sample([-3, -6], pick.randrange(3)):
            self.add(pick.randrange(-8, 3), row, pick.randrange(2, 6), 1, one_way=True)
        media = [
            r.Water(buoyancy=pick.choice([0.5, 1.05, 1.4, 3])),
            r.Wind((pick.choice([-40, 25]), 0)),
            r.Ladder(),
            r.Hazard(sides=pick.choice([r.Touch.LEFT, r.Touch.RIGHT]) * is_deadly),
        ]
        for part in pick.sample(media, pick.randrange(1, 5)):
            width = 1 if part == r.Ladder() else pick.randrange(2, 7)
            height = pick.randrange(1, 6)
            left = pick.choice([-6, 2]) if isinstance(part, r.Hazard) else pick.randrange(-4, 2)
            zone = self.add(left, -height, min(width, 4), height, parts=[part], sensor=True)
            self.sensors.append(zone)
        height, route = pick.choice([14, 24]), (pick.uniform(-60, 60), -pick.uniform(0, 30) * down)
        start = (pick.uniform(-20, 20) // 0.25 / 4, -down * pick.choice([height / 2, 150]))
        if has_lift:
            lift = {"kind": "kinematic", "one_way": True, "one_way_direction": (0, -down)}
            self.world.add_body((0, -130 * down), size=(48, 8), waypoints=[route], **lift)
        self.hero = self.world.add_body(
            start,
            size=(12, height),
            corner_radius=pick.choice([0, 6]),
            controller=r.Platformer(crouch_height=pick.choice([0, 12])),
        )

    def add(self, column, row, width, height, **tile):
        row = row if self.down > 0 else -row - height
        tile["one_way_direction"] = (0, -self.down)
        if self.as_tiles:
            cells = [[1] * width] * height
            return self.world.add_tile_map(cells, CELL, {1: r.Tile(**tile)}, origin=(column, row))
        centre = ((column + width / 2) * CELL, (row + height / 2) * CELL)
        return self.world.add_body(
            centre, size=(width * CELL, height * CELL), kind="static", **tile
        )

    def wander(self, moves=6):
        """Yields after each tick."""
        pick = self.pick
        for _ in range(moves):
            move = pick.choice([-1, 0, 1]), pick.choice([0, -1, -1, 1])
            self.hero.control(move, jump=pick.random() < 0.3)
            for _ in range(round(pick.uniform(0.1, 0.6) * self.world.tick_rate)):
                yield self.world.step()


def nothing_jitters_at_rest(seed):
    room = Room(seed, seed % 3 == 0, 1 if seed % 2 else -1, has_lift=False, is_deadly=False)
    world, hero = room.world, room.hero
    list(room.wander(3))
    hero.control((0, room.pick.choice([-1, 0, 1])))
    world.step(30 * world.tick_rate)
    looks = set()
    for _ in range(world.tick_rate):
        world.step()
        looks.add((hero.state, hero.size, hero.position, hero.is_on_floor()))
    assert len(looks) == 1, f"it is never still: {sorted(looks)[:: len(looks) - 1]}"


def nobody_respawns_in_the_air(seed):
    room = Room(seed, seed % 3 == 0, 1 if seed % 2 else -1, is_deadly=False)
    world, hero = room.world, room.hero
    if seed % 4 < 2:
        place = (room.pick.uniform(-120, 120), -8 * room.down)
        world.add_body(place, size=(600, 16), kind="static", sensor=True, parts=[r.Checkpoint()])
    world.step(world.tick_rate)
    has_floor = hero.is_on_floor() and abs(hero.position[0]) < 20
    list(room.wander(3))
    hero.control()
    hero.kill()
    while not any(event.kind == "respawn" for event in world.step()):
        pass
    below = r.Rect((hero.position[0], hero.position[1] + 60 * room.down), (12, 200))
    is_diverted = any(each.body in room.sensors for each in world.query_shape(below, sensors=True))
    assert hero.is_on_floor() or (is_diverted and not has_floor), f"{hero} is in the air"


def tiles_act_as_one_body_of_their_shape(seed):
    rooms = [Room(seed, as_tiles, 1 if seed % 2 else -1) for as_tiles in (False, True)]
    for _ in zip(*(room.wander() for room in rooms), strict=True):
        one, other = (room.hero for room in rooms)
        gap = max(abs(a - b) for a, b in zip(one.position, other.position, strict=True))
        assert gap < 0.05 and one.state == other.state, f"{one} {one.state}, {other} {other.state}"


CHECKS = [nothing_jitters_at_rest, nobody_respawns_in_the_air, tiles_act_as_one_body_of_their_shape]

if __name__ == "__main__":
    failed = 0
    for check in CHECKS:
        faults = []
        for seed in range(int(sys.argv[1])):
            try:
                check(seed)
            except AssertionError as error:
                faults.append(f"    seed {seed}: {error}")
        print(f"{check.__name__}: {len(faults)} of {sys.argv[1]} failed", *faults[:8], sep="\n")
        failed += len(faults)
    sys.exit(failed > 0)
