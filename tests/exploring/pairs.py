"""Small levels in pairs. The first of each can be finished, and the second cannot.

The hero is 16 px square. It jumps 64 px high, and runs at 160 px/s for the 0.7 s of a jump and the
0.1 s of coyote time. The floor's top is at y = 0.
"""

from rectphys import (
    Behaviour,
    Behaviours,
    Crumbling,
    Door,
    Goal,
    Hazard,
    Ladder,
    Patrol,
    Pickup,
    Platformer,
    Portal,
    Raft,
    Spring,
    Switch,
    TopDown,
    Water,
    Wind,
    World,
)

PAIRS = {}


def pair(can, cannot):
    def declare(build):
        PAIRS[build.__name__] = build, can, cannot
        return build

    return declare


class Room:
    def __init__(self, width=320, height=200, floor=True, controller=None, start=(24, -8), **more):
        self.world = World()
        for left in (-16, width):
            self.block(left, -height, 16, height + 100)
        self.block(0, -height - 16, width, 16)
        if floor:
            self.block(0, 0, width, 16)
        else:
            self.area(0, 60, width, 40, Hazard())
        self.hero = self.world.add_body(start, controller=controller or Platformer(), **more)

    def block(self, left, top, width, height, *parts, **more):
        centre, more = (left + width / 2, top + height / 2), {"kind": "static", **more}
        return self.world.add_body(centre, size=(width, height), parts=list(parts), **more)

    def area(self, left, top, width, height, *parts, **more):
        return self.block(left, top, width, height, *parts, sensor=True, **more)

    def goal(self, x, floor=0, **settings):
        self.area(x, floor - 12, 8, 12, Goal(**settings))
        return self.world

    def ledge(self, height):
        """A goal behind a wall, which must be got onto."""
        self.block(220, -height, 100, height)
        return self.goal(310, -height)

    def gap(self, width, start=100):
        self.block(0, 0, start, 8)
        self.block(start + width, 0, 600, 8)
        return self.goal(start + width + 120)


@pair(62, 66)
def wall(height):
    return Room().ledge(height)


@pair(138, 152)
def gap(width):
    return Room(480, floor=False).gap(width)


@pair(134, 156)
def gap_for_a_round_hero(width):
    return Room(480, floor=False, corner_radius=8).gap(width)


@pair(124, 132)
def double_jump(height):
    return Room(controller=Platformer(air_jumps=1)).ledge(height)


@pair(80, 0)
def dash(distance):
    return Room(480, 90, False, Platformer(dash_distance=distance)).gap(190)


@pair(160, 0)
def wall_jump(speed):
    room = Room(320, 260, controller=Platformer(wall_jump_speed=speed))
    room.block(160, -260, 8, 230)
    return room.ledge(180)


@pair(17, 15)
def tunnel(height):
    room = Room()
    room.block(100, -200, 60, 200 - height)
    return room.goal(300)


@pair(17, 15)
def window(height):
    room = Room()
    room.block(100, -40, 40, 40)
    room.block(100, -200, 40, 160 - height)
    return room.goal(300)


@pair(18, 15)
def hole(width):
    room = Room(start=(24, -108))
    room.block(0, -100, 151, 16)
    room.block(151 + width, -100, 200, 16)
    return room.goal(300)


@pair(9, 11)
def crouch(height):
    room = Room(controller=Platformer(crouch_height=height))
    room.block(100, -200, 60, 190)
    return room.goal(300)


@pair(True, False)
def drop_through(one_way):
    room = Room(start=(24, -108))
    room.block(0, -100, 200, 8)
    room.block(200, -100, 120, 8, one_way=one_way)
    return room.goal(20)


@pair(90, 116)
def spikes(width):
    room = Room()
    room.area(100, -4, width, 4, Hazard())
    return room.goal(300)


@pair(150, 130)
def spring(height):
    room = Room(height=260)
    room.area(190, -4, 16, 4, Spring(height=height))
    return room.ledge(144)


@pair(150, 70)
def ladder(height):
    room = Room(height=260)
    room.area(200, -height, 16, height, Ladder())
    return room.ledge(150)


@pair(130, 60)
def swim(depth):
    room = Room(height=260)
    room.area(120, -depth, 100, depth, Water())
    return room.ledge(150)


@pair(-200, 200)
def updraught(speed):
    room = Room(height=260)
    room.area(170, -170, 50, 170, Wind((0, speed)))
    return room.ledge(150)


@pair("key", "other")
def key_away_from_the_goal(channel):
    room = Room(640, start=(400, -8))
    room.block(40, -50, 60, 8)
    room.area(60, -110, 8, 8, Pickup(channel))
    room.block(500, -200, 16, 200, Door("key"))
    return room.goal(620)


@pair(2, 3)
def keys_on_both_sides_of_a_drop(count):
    room = Room(480, start=(200, -128))
    room.block(0, -120, 260, 8)
    room.area(10, -180, 8, 8, Pickup("key"))
    room.area(280, -12, 8, 8, Pickup("key"))
    return room.goal(460, channel="key", count=count)


@pair(2.4, 2.0)
def timed_switch(time):
    room = Room(480)
    room.area(40, -4, 16, 4, Switch("door", mode="timed", time=time))
    room.block(150, -30, 20, 30)
    room.block(420, -200, 16, 200, Door("door"))
    return room.goal(460)


@pair(True, False)
def crate_as_a_step(pushable):
    room = Room()
    room.block(40, -24, 24, 24, kind="dynamic", pushable=pushable, friction=1)
    return room.ledge(86)


@pair(True, False)
def crate_on_a_switch(pushable):
    room = Room(400, start=(200, -8))
    room.block(140, -16, 16, 16, kind="dynamic", pushable=pushable, friction=1)
    room.area(40, -4, 16, 4, Switch("door"))
    room.block(300, -200, 16, 200, Door("door"))
    return room.goal(380)


@pair(200, 110)
def lift_with_a_long_wait(rise):
    room = Room(height=340)
    route = {"waypoints": [(0, rise)], "path_wait": 20, "path_speed": 60}
    room.block(170, -rise - 8, 48, 8, kind="kinematic", **route)
    return room.ledge(240)


@pair(220, 20)
def two_ferries(way):
    room = Room(900, 100, floor=False)
    room.block(110, 0, 40, 8, kind="kinematic", waypoints=[(way, 0)], path_speed=50)
    room.block(620, 0, 40, 8, kind="kinematic", waypoints=[(-170, 0)], path_speed=67)
    return room.gap(580)


@pair(0.4, 0.0)
def turning_bridge(rate):
    room = Room(560, 300, floor=False)
    room.block(246, -110, 8, 220, kind="kinematic", angular_velocity=rate)
    room.block(0, -300, 560, 180)
    return room.gap(300)


@pair([Crumbling(1.5)], [])
def floor_that_gives_way(parts):
    room = Room(start=(24, -108))
    room.block(0, -100, 200, 8)
    room.block(200, -100, 32, 8, *parts)
    room.block(232, -100, 88, 8)
    return room.goal(20)


@pair(True, False)
def patrol_in_a_corridor(stompable):
    room = Room(height=40)
    enemy = {"kind": "dynamic", "controller": Patrol(speed=30), "collision_layer": 2}
    room.block(150, -22, 30, 22, Hazard(stompable=stompable, bounce_height=8), **enemy)
    room.hero.collision_mask = 3
    return room.goal(300)


@pair(250, 150)
def portal(x):
    room = Room()
    room.block(200, -200, 16, 200)
    room.area(100, -60, 8, 16, Portal(room.area(x, -40, 8, 8)))
    return room.goal(300)


@pair(17, 15)
def top_down_door(width):
    room = Room(controller=TopDown(), start=(24, -100))
    room.block(150, -200, 16, 53)
    room.block(150, -147 + width, 16, 200)
    return room.goal(300, -50)


@pair(150, 60)
def raft(way):
    room = Room(400, 96, controller=TopDown(), start=(24, -48))
    room.area(100, -96, 180, 96, Hazard())
    room.area(90, -66, 50, 36, Raft(), kind="kinematic", waypoints=[(way, 0)])
    return room.goal(380, -40)


class Gate(Behaviour):
    """Goes once the hero has stood still at a place for a second."""

    place = 0

    def start(self):
        self.waited = 0

    def tick(self):
        is_there = abs(self.hero.position[0] - self.place) < 12 and self.hero.is_on_floor()
        self.waited = self.waited + 1 if is_there else 0
        if self.waited == 60:
            self.body.remove()


@pair(60, 140)
def behaviour(place):
    room = Room(160, 20)
    gate = room.block(100, -20, 16, 20)
    Behaviours(room.world).attach(gate, Gate, {"place": place}).hero = room.hero
    return room.goal(150)
