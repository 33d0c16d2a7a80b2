"""Random levels whose goal is where random inputs ended, so that a way is known to exist.

python -m tests.exploring.generated 500      says how many of that many the search finds
"""

import copy
import math
import random
import sys

from rectphys import (
    Crumbling,
    Door,
    Goal,
    Hazard,
    Ladder,
    Patrol,
    Pickup,
    Platformer,
    Spring,
    Switch,
    TopDown,
    Water,
    explore,
)
from tests.exploring.pairs import Room

WIDTH, HEIGHT = 640, 320
STATES = 200_000


def any_controller(pick):
    dash = {"dash_distance": pick.choice([0, 0, 48])}
    if pick.random() < 0.2:
        return TopDown(speed=pick.choice([80, 120]), **dash)
    return Platformer(
        run_speed=pick.choice([100, 160, 220]),
        jump_height=pick.choice([40, 64, 90]),
        air_jumps=pick.choice([0, 0, 0, 1]),
        wall_jump_speed=pick.choice([0, 0, 160]),
        crouch_height=pick.choice([0, 0, 8]),
        **dash,
    )


def any_level(pick):
    start, radius = (pick.uniform(20, WIDTH - 20), -8), pick.choice([0, 0, 8])
    room = Room(WIDTH, HEIGHT, True, any_controller(pick), start, corner_radius=radius)
    for _ in range(pick.randrange(12, 30)):
        x, y = pick.uniform(0, WIDTH - 40), -(pick.uniform(0.05, 1) ** 1.5) * (HEIGHT - 30)
        long, way = pick.uniform(24, 110), (pick.uniform(-120, 120), pick.uniform(-100, 100))
        if math.dist((x, y), start) < 40:
            continue
        lift = {"kind": "kinematic", "waypoints": [way], "path_wait": pick.choice([0, 2])}
        solid, area, timed = room.block, room.area, Switch("door", mode="timed", time=4)
        add, *shape, parts, more = pick.choice(
            [
                *[(solid, long, 8, [], {})] * 3,
                *[(solid, 16, long, [], {})] * 2,
                (solid, long, 4, [], {"one_way": True}),
                (solid, long, 8, [], {"rotation": pick.uniform(-0.7, 0.7)}),
                (solid, 40, 8, [], lift),
                (solid, 32, 8, [Crumbling(0.5, regrow_time=pick.choice([0, 2]))], {}),
                (solid, 16, 16, [], {"kind": "dynamic", "pushable": True, "friction": 1}),
                (
                    solid,
                    12,
                    12,
                    [Hazard(stompable=True)],
                    {"kind": "dynamic", "controller": Patrol()},
                ),
                (solid, 16, long, [Door("door")], {}),
                (area, 12, 12, [pick.choice([Pickup("door"), timed])], {}),
                (area, 24, 6, [Hazard()], {}),
                (area, 16, 6, [Spring(pick.uniform(60, 160))], {}),
                (area, 16, long, [Ladder()], {}),
                (area, long, 50, [Water()], {}),
            ]
        )
        add(x, y, *shape, *parts, **more)
    return room


def play_at_random(room, pick):
    """Where the hero is when its inputs end, or half a second before it dies."""
    world = copy.deepcopy(room.world)
    hero, places = world._body(room.hero._id), []
    for _ in range(pick.randrange(10, 60)):
        move = pick.choice([-1, 0, 1, 1]), pick.choice([0, 0, 0, -1, -1, 1])
        hero.control(move, pick.random() < 0.55, pick.random() < 0.2)
        for _ in range(pick.choice([3, 10, 20, 20, 45])):
            if any(event.kind in ("death", "crush") for event in world.step()):
                return places[-30] if len(places) > 30 else None
            places.append(hero.position)
    return places[-1]


def level(seed):
    """Of five plays, the one that ends highest up and furthest off gives the goal."""
    pick = random.Random(seed)
    while True:
        room = any_level(pick)
        start, ends = room.hero.position, [play_at_random(room, pick) for _ in range(5)]
        if ends := [end for end in ends if end and math.dist(end, start) > 48]:
            x, y = max(ends, key=lambda end: abs(end[0] - start[0]) - 4 * end[1])
            room.area(x - 2, y - 2, 4, 4, Goal())
            return room.world


if __name__ == "__main__":
    count, missed = int(sys.argv[1]), 0
    for seed in range(count):
        found = explore(level(seed), states=STATES, survey=False)
        if found.run is None:
            missed += 1
            print(f"seed {seed}: {found}", flush=True)
    print(f"Found {count - missed} of {count}.")
