"""Levels of the kinds that strain a search, for the tests and the benchmarks."""

import random

from rectphys import Door, Goal, Hazard, Patrol, Pickup, Platformer, Switch, Tile, TopDown, World

# `$` is a crate, `.` a switch, `*` both, and `@` the hero. A `/` ends a row.
PUZZLES = {
    "three in a row": "########/#   . .#/# #   .#/# $$ $ #/#@#  ###/########",
    "round a pillar": "#######/#@   ##/#     #/# ### #/#     #/##$*$ #/##  ..#/#######",
    "out of a nook": "#########/#    .###/# #. $. #/##  #   #/# $   $##/# @##   #/#########",
}


def puzzle(plan, tiles=True):
    """Its walls are a tile map, or else bodies."""
    world, rows = World(gravity=(0, 0)), plan.split("/")
    if tiles:
        world.add_tile_map([[int(mark == "#") for mark in row] for row in rows], 16)
    marks = [
        (mark, (16 * x + 8, 16 * y + 8)) for y, row in enumerate(rows) for x, mark in enumerate(row)
    ]
    sensor = {"kind": "static", "sensor": True}
    for mark, at in marks:
        if mark == "#" and not tiles:
            world.add_body(at, kind="static")
        if mark in "$*":
            world.add_body(at, size=(14, 14), pushable=True, collision_layer=3)
        if mark in ".*":
            world.add_body(at, size=(2, 2), collision_mask=2, parts=[Switch("placed")], **sensor)
        if mark == "@":
            world.add_body(at, size=(13, 13), controller=TopDown(speed=100))
    size, count = (16 * len(rows[0]), 16 * len(rows)), sum(mark in ".*" for mark, _ in marks)
    world.add_body((size[0] / 2, size[1] / 2), size=size, parts=[Goal("placed", count)], **sensor)
    return world


def hoard(keys=20, coins=1200, one_door=True):
    """A corridor under five rows of coins, whose end is locked."""
    world, end = World(), 16 * (coins // 5) + 30 * keys + 100
    world.add_body((end / 2, 8), size=(end + 100, 16), kind="static")
    for x in (-50, end + 50):
        world.add_body((x, -200), size=(16, 400), kind="static")
    world.add_tile_map([[1] * (coins // 5)] * 5, 16, {1: Tile(parts=[Pickup("coins")])}, (32, -80))
    sensor = {"kind": "static", "sensor": True}
    for index in range(keys):
        channel = "key" if one_door else f"key {index}"
        at = 40 + index * 16 * (coins // 5) / keys, -50
        world.add_body(at, size=(8, 8), parts=[Pickup(channel)], **sensor)
        if not one_door or index == 0:
            door = Door(channel, keys if one_door else 1)
            world.add_body(
                (end - 40 - 30 * index, -200), size=(8, 400), kind="static", parts=[door]
            )
    world.add_body((end, -8), parts=[Goal()], **sensor)
    world.add_body((0, -8), controller=Platformer())
    return world


def parade(columns=370, enemies=50, gaps=()):
    """A long run over pipes and pits, among walkers. At each of `gaps`, a pit is too wide."""
    pick, world = random.Random(columns), World()
    cells = [[0] * columns for _ in range(8)]
    cells[7] = [1] * columns
    for x in range(14, columns - 8, 14):
        if x in gaps or pick.random() < 0.3:
            width = 11 if x in gaps else 3
            cells[7][x : x + width] = [0] * width
        else:
            for y in range(7 - pick.randrange(1, 4), 7):
                cells[y][x] = 1
    world.add_tile_map(cells, 16)
    for x in (-8, 16 * columns + 8):
        world.add_body((x, 0), size=(16, 600), kind="static")
    sensor = {"kind": "static", "sensor": True}
    world.add_body((8 * columns, 170), size=(16 * columns, 16), parts=[Hazard()], **sensor)
    world.add_body((16 * columns - 16, 60), size=(8, 100), parts=[Goal()], **sensor)
    free = [x for x in range(10, columns - 4) if cells[7][x] and not cells[6][x]]
    for x in sorted(pick.sample(free, enemies)):
        walk = Patrol(speed=30, direction="left", turn_at_ledges=pick.random() < 0.7)
        world.add_body(
            (16 * x + 8, 106), size=(12, 12), controller=walk, parts=[Hazard(stompable=True)]
        )
    world.add_body((24, 104), size=(12, 16), controller=Platformer())
    return world
