"""Random levels that have a soft lock by construction, each with a twin that has none.

python -m tests.exploring.flawed 500      counts the misses and false alarms in that many levels
"""

import random
import sys
import time
from collections import Counter

from rectphys import (
    Checkpoint,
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
    Tile,
    TopDown,
    World,
    explore,
)
from tests.exploring.pairs import Room

STATES = 60_000
#: By name: what builds it, and words that its cause has.
KINDS = {}


def kind(words):
    def declare(build):
        KINDS[build.__name__] = build, words
        return build

    return declare


class Course(Room):
    """Ground at y = 0 from the start to `at`, with clutter that a hero can always get back past."""

    def __init__(self, pick, length):
        speed, self.jump = pick.choice([100, 130, 160]), pick.choice([40, 52, 64])
        #: More than any jump spans.
        self.leap = 0.8 * speed + 40
        self.at = pick.randrange(150, 260)
        self.end = self.at + length(self) + 90
        controller = Platformer(run_speed=speed, jump_height=self.jump)
        super().__init__(self.end, 2 * self.jump + 70, False, controller, size=(12, 16))
        self.block(0, 0, self.at, 40)
        if pick.random() < 0.7:
            self.area(pick.randrange(60, 80), -4, 16, 4, Hazard())
        if pick.random() < 0.4:
            self.block(pick.randrange(100, 120), -16, 16, 16)
        for _ in range(pick.randrange(4)):
            self.area(
                pick.uniform(20, self.at), -pick.uniform(10, self.jump), 6, 6, Pickup("coins")
            )

    def finish(self, left, top=0):
        self.block(left, top, self.end - left, 40 - top)
        return self.goal(self.end - 20, top)


def with_pit(pick, depth):
    """A room with a pit that can be jumped. Gives the pit's left side, width and depth too."""
    speed, jump = pick.choice([100, 130, 160]), pick.choice([40, 52, 64])
    at, width, depth = pick.randrange(100, 200), pick.randrange(48, 64), depth(jump)
    controller = Platformer(run_speed=speed, jump_height=jump)
    room = Room(at + 180, depth + 100, True, controller, (24, -depth - 8), size=(12, 16))
    room.block(0, -depth, at, depth)
    room.block(at + width, -depth, 180 - width, depth)
    if pick.random() < 0.7:
        room.area(pick.randrange(50, 70), -depth - 4, 16, 4, Hazard())
    room.goal(at + 160, -depth)
    return room, at, width, depth


@kind("neither get out nor die")
def pit(pick, is_flawed):
    way_out = None if is_flawed else pick.choice(["shallow", "spike", "ladder", "spring"])
    margin = pick.randrange(4, 30)
    room, at, _, depth = with_pit(
        pick, lambda h: h - margin // 2 if way_out == "shallow" else h + margin
    )
    if way_out == "spike":
        room.area(at, -4, 8, 4, Hazard())
    elif way_out == "ladder":
        room.area(at, -depth, 16, depth, Ladder())
    elif way_out == "spring":
        room.area(at, -4, 16, 4, Spring(depth + 20))
    return room.world


@kind("checkpoint brings the hero back")
def checkpoint_in_a_pit(pick, is_flawed):
    room, at, width, depth = with_pit(pick, lambda jump: jump + pick.randrange(40, 70))
    room.area(at + width - 8, -4, 8, 4, Hazard())
    room.area(*((at + 2, -16) if is_flawed else (at - 18, -depth - 16)), 16, 16, Checkpoint())
    return room.world


@kind("crumble for good")
def bridge(pick, is_flawed):
    extra, delay = pick.randrange(3, 6), pick.choice([0.2, 0.3, 0.5])
    course = Course(pick, lambda course: 16 * (course.leap // 16 + extra))
    count, floor = (
        int(course.leap // 16 + extra),
        Crumbling(delay, regrow_time=0 if is_flawed else 2),
    )
    if pick.random() < 0.5:
        course.world.add_tile_map([[1] * count], 16, {1: Tile(parts=[floor])}, (course.at, 0))
    else:
        for index in range(count):
            course.block(course.at + 16 * index, 0, 16, 8, floor)
    return course.finish(course.at + 16 * count)


@kind("leave for good")
def ferry(pick, is_flawed):
    course = Course(pick, lambda course: 2 * course.leap)
    route = {"waypoints": [(2 * course.leap - 48, 0)], "path_speed": pick.choice([25, 30])}
    mode = "once" if is_flawed else "ping_pong"
    course.block(course.at, 0, 48, 8, kind="kinematic", path_mode=mode, **route)
    return course.finish(course.at + 2 * course.leap)


@kind("without the key")
def drop_without_the_key(pick, is_flawed):
    high = pick.randrange(72, 100)
    at, keys = pick.randrange(140, 220), pick.choice([1, 1, 2, 9])
    room = Room(at + 200, high + 90, start=(at - 30, -high - 8))
    room.block(0, -high, at, high)
    for index in range(keys):
        room.area(8 + 10 * index, -high - 12, 6, 6, Pickup("key"))
    room.block(at + 120, -high - 90, 16, high + 90, Door("key", keys))
    if not is_flawed and pick.random() < 0.5:
        room.area(at, -high, 16, high, Ladder())
    elif not is_flawed:
        room.area(at + 70, -4, 16, 4, Hazard())
    return room.goal(at + 180)


@kind("close behind the hero")
def door_that_closes(pick, is_flawed):
    course = Course(pick, lambda course: 0)
    at, timed = course.end - 60, Switch("door", mode="timed", time=pick.choice([1.5, 3]))
    course.block(course.at, 0, 90, 40)
    course.block(at, -course.jump * 2 - 70, 8, course.jump * 2 + 70, Door("door"))
    course.area(at - 24, -4, 8, 4, timed)
    if not is_flawed:
        course.area(at + 40, -4, 8, 4, timed)
    return course.goal(2)


@kind("stomped for good")
def enemy_as_a_step(pick, is_flawed):
    course = Course(pick, lambda course: 60)
    high, at = course.jump + 24, course.at
    course.block(at, 0, 60, 40)
    enemy = Hazard(stompable=True, bounce_height=high)
    course.block(at + 30, -12, 12, 12, enemy, kind="dynamic", controller=Patrol(speed=0))
    if not is_flawed:
        course.area(at + 48, -high, 12, high - 30, Ladder())
    return course.finish(at + 60, -high)


@kind("crate can be pushed")
def crate_as_a_step(pick, is_flawed):
    jump, side = pick.choice([40, 52, 64]), pick.choice([20, 24])
    room = Room(240, 170, controller=Platformer(jump_height=jump), start=(110, -8))
    room.block(pick.randrange(40, 70), -side, side, side, kind="dynamic", pushable=True, friction=1)
    if pick.random() < 0.7:
        room.area(100, -jump - 14, 8, 4, Hazard())
    if not is_flawed:
        room.area(164, -jump - side, 16, jump - 10, Ladder())
    room.block(180, -jump - side + 6, 60, jump + side - 6)
    return room.goal(225, -jump - side + 6)


@kind("pushed")
def crates_on_switches(pick, is_flawed):
    """In the twin, the hero can press the switches too, and cannot wall itself in."""
    columns, rows = pick.randrange(5, 7), pick.randrange(4, 6)
    crates = pick.choice([1, 1, 2]) if is_flawed else 1
    world = World(gravity=(0, 0))
    cells = [
        [int(x in (0, columns + 1) or y in (0, rows + 1)) for x in range(columns + 2)]
        for y in range(rows + 2)
    ]
    cells[rows + 1][pick.randrange(1, columns + 1)] = pick.choice([1, 2])
    world.add_tile_map(cells, 16, {2: Tile(parts=[Hazard()])})
    for y in range(2, 2 + crates):
        world.add_body((40, 16 * y + 8), size=(13, 13), pushable=True, collision_layer=3)
        switch = {"parts": [Switch("placed", mode="once")], "collision_mask": 2 if is_flawed else 3}
        world.add_body(
            (16 * columns - 8, 16 * y + 8), size=(2, 2), kind="static", sensor=True, **switch
        )
    size = 16 * columns, 16 * rows
    goal = {"kind": "static", "sensor": True, "parts": [Goal("placed", crates)]}
    world.add_body((size[0] / 2 + 16, size[1] / 2 + 16), size=size, **goal)
    world.add_body((24, 24), size=(13, 13), controller=TopDown(speed=pick.choice([90, 120])))
    return world


def level(number):
    """Its kind, whether it is flawed, and its world. An odd number is the last one's twin."""
    name, is_flawed = list(KINDS)[number // 2 % len(KINDS)], number % 2 == 0
    return name, is_flawed, KINDS[name][0](random.Random(number // 2), is_flawed)


if __name__ == "__main__":
    tally, start = Counter(), time.process_time()
    for number in range(*map(int, sys.argv[1:])):
        name, is_flawed, world = level(number)
        found = explore(world, states=STATES, threads=1)
        is_named = any(KINDS[name][1] in lock.cause for lock in found.soft_locks)
        if found.run is None:
            result = "not finished"
        elif is_flawed:
            result = "found" if is_named else "other cause" if found.soft_locks else "missed"
        else:
            result = "sound" if found.has_no_soft_lock else "not known"
            result = "false alarm" if found.soft_locks else result
        tally[result] += 1
        if result not in ("found", "sound", "not known"):
            print(f"{number}, {name}, {result}: {found}", flush=True)
    print(dict(tally), f"in {time.process_time() - start:.0f} s")
