"""Each function plays one scene, asserts what a player expects, and returns how many ticks ran."""

import itertools
import math

import numpy as np
import shapely

from rectphys import Platformer, Tile, TopDown, World
from tests.engine.judge.kit import (
    HAS_FORMS,
    any_shape,
    any_world,
    bowl,
    outline,
    overlap,
    scatter,
)


def _shoved(world, pusher, bodies, speed, ticks):
    """Yields each tick's crushes. `speed` is that of the pusher's fastest point."""
    for _ in range(ticks):
        before = [(body.position, math.hypot(*body.velocity)) for body in bodies]
        yield [event for event in world.step() if event.kind == "crush"]
        fastest = max(own for _, own in before) + world.gravity[1] / world.tick_rate
        for body, (start, _) in zip(bodies, before, strict=True):
            went, explained = math.dist(start, body.position), 3 * speed + 2 * fastest
            assert went <= explained / world.tick_rate + 0.1, f"{body} was flung {went:.2f} px"


def nothing_is_crushed_in_the_open(pick):
    has_floor = pick.random() < 0.4
    world, speed = any_world(pick, 900 * has_floor), pick.choice([30, 60, 200, 600])
    form = {"size": (16, 400)}
    if has_floor:
        world.add_body((0, 58), size=(100_000, 16), kind="static")
    elif pick.random() < 0.5:
        form = pick.choice([{"size": (16, 200), "rotation": pick.uniform(-1, 1)}, any_shape(pick)])
    pusher = world.add_body((-20, 0), kind="kinematic", velocity=(speed, 0), **form)
    bodies = scatter(world, pick, pick.randrange(2, 14), [(0, 90), (-30, 40)])
    spin = 0 if has_floor else pick.choice([0, 0, 0.7])
    ticks = min(200, 250 * world.tick_rate // speed)
    for tick, crushes in enumerate(_shoved(world, pusher, bodies, speed + 201 * spin, ticks)):
        assert not crushes, f"crushed with room to go: {crushes[0]}"
        if tick % 10 == 0:
            for first, second in itertools.combinations(map(outline, [pusher, *bodies]), 2):
                assert not overlap(first, second), "two bodies overlap"
        if spin:
            pusher.rotation += spin / world.tick_rate
    return ticks


def a_crush_has_a_wall_behind_it(pick):
    world, speed = any_world(pick, 0), pick.choice([40, 120, 400])
    wall = world.add_body((130, 0), size=(16, 900), rotation=pick.uniform(-0.6, 0.6), kind="static")
    pusher = world.add_body((-20, 0), size=(16, 100), kind="kinematic", velocity=(speed, 0))
    bodies = scatter(world, pick, pick.randrange(2, 9), [(0, 70), (-30, 30)])
    played = 0
    for crushes in _shoved(world, pusher, bodies, speed, 130 * world.tick_rate // speed):
        played += 1
        if crushes:
            reach = speed / world.tick_rate + 0.05
            heap = shapely.union_all([outline(body).buffer(reach) for body in bodies])
            own = next(
                part
                for part in shapely.get_parts(heap)
                if part.intersects(outline(crushes[0].body))
            )
            assert own.intersects(outline(wall)), f"nothing is behind {crushes[0]}"
            break
    return played


def _edit(pick, body, floor):
    (x, y), (width, height) = body.position, body.size
    more, kind = pick.choice([0.1, 2, 12, 30]), pick.randrange(9)
    if kind == 0 and body.polygon is None:
        body.size = (min(width + more, 40), min(height + more, 44))
    elif kind == 1 and body.polygon is None and height + more < 44:
        body.size, body.position = (width, height + more), (x, y - more / 2)
    elif kind == 2 and body.polygon is None:
        body.size = (pick.uniform(4, 14), pick.uniform(4, 14))
    elif kind == 3:
        body.rotation += pick.choice([0.01, -0.3, 2])
    elif kind == 4:
        reach = 0.9 * min(body.bounds.size)
        body.teleport((x + pick.uniform(-reach, reach), y + pick.uniform(-reach, reach)))
    elif kind == 5 and floor is not None:
        floor.rotation = pick.uniform(-0.03, 0.03)
    elif kind == 6 and floor is not None:
        floor.size = (400, pick.uniform(1, 8))
    elif kind == 7 and floor is not None:
        floor.position = (0, pick.uniform(0, 3))
    elif kind == 8:
        body.control((pick.choice([-1, 0, 1]), 0))


def no_edit_leads_through_a_solid(pick):
    world, thick = any_world(pick), pick.choice([0.5, 4, 16])
    one_way, room = pick.random() < 0.5, pick.choice([36, 36, 90])
    floor, kind = None, pick.choice(["static", "kinematic", "tiles"])
    if kind == "tiles":
        world.add_tile_map(np.ones((1, 40), int), 8, {1: Tile(one_way=one_way)}, (-160, 0))
    else:
        floor = world.add_body((0, 2), size=(400, 4), kind=kind, one_way=one_way)
    world.add_body((0, -room - thick / 2), size=(400, thick), kind="static")
    for side in (-1, 1):
        world.add_body((side * (40 + thick / 2), 0), size=(thick, 400), kind="static")
    body = world.add_body((pick.uniform(-25, 25), -14), controller=Platformer(), **any_shape(pick))
    played = 0
    for _ in range(16):
        for _ in range(2 * world.tick_rate):
            played += 1
            world.step()
            x, y = outline(body).centroid.coords[0]
            level = 0 if floor is None else floor.position[1] + x * math.tan(floor.rotation)
            assert abs(x) < 40 and -room < y < level, f"{body} has left its room"
            if body.is_on_floor():
                break
        has_headroom = outline(body).bounds[1] > 10 - room  # else a floor that rises must crush
        _edit(pick, body, floor if has_headroom else None)
    return played


def _watch_hits(world, ticks, each_tick=None):
    """Between convex bodies that have stayed together since their last hit, no hit is new."""
    lasting = set()
    for _ in range(ticks):
        if each_tick:
            each_tick()
        hits = {frozenset([e.body, e.other]) for e in world.step() if e.kind == "hit"}
        assert not hits & lasting, f"a lasting contact was hit again: {hits & lasting}"
        lasting = {pair for pair in lasting | hits if shapely.distance(*map(outline, pair)) < 0.009}
    return ticks


def a_lasting_contact_is_one_hit(pick):
    kind = pick.choice(["notch", "ground", "uphill", "seesaw"])
    world = any_world(pick, 0 if kind == "notch" else 900)
    if kind == "notch":
        for side in (-1, 1):
            edge = [(100, 0), (0, side * pick.uniform(20, 200)), (200, side * 100)]
            world.add_body(polygon=edge, kind="static")
        for body in scatter(world, pick, 2, [(-40, 0), (-12, 12)], controller=TopDown()):
            body.control((1, pick.choice([0, 0, 0.3])))
    elif kind == "ground":
        bowl(world, pick)
        for body in scatter(world, pick, 2, [(-90, 90), (-60, -30)], controller=Platformer()):
            body.control(pick.choice([-1, 1]))
    elif kind == "uphill":
        world.add_body((0, 0), size=(4000, 8), rotation=-pick.uniform(0.05, 0.6), kind="static")
        scatter(world, pick, 2, [(20, 50), (-70, -50)], pushable=True)
        world.add_body((-10, -20), controller=Platformer(), **any_shape(pick)).control(1)
    else:
        plank = world.add_body((0, 0), size=(200, 8), kind="kinematic")
        scatter(world, pick, 2, [(-80, 80), (-30, -15)], friction=1)
        swing = pick.uniform(0.1, 0.5)
        return _watch_hits(
            world,
            200,
            lambda: setattr(plank, "rotation", swing * math.sin(world.tick / world.tick_rate)),
        )
    return _watch_hits(world, 2 * world.tick_rate)


def what_nothing_drives_comes_to_rest(pick):
    world = any_world(pick)
    bowl(world, pick, pick.choice([30, 120]))
    for body in scatter(world, pick, pick.randrange(1, 9), [(-20, 20), (-150, -30)], friction=1):
        body.velocity = (pick.uniform(-200, 200), 0)
    world.step(12 * world.tick_rate)
    places = world.bodies.position
    for _ in range(20):
        assert not world.step(), "something still happens"
        assert np.array_equal(places, world.bodies.position), "something still moves"
    return world.tick


def a_rider_stays_on_its_floor(pick):
    world, kind = any_world(pick), pick.choice(["lift", "seesaw", "arm", "wheel"])
    route = {"waypoints": [(pick.uniform(-90, 90), pick.uniform(-90, 90))]}
    route["path_speed"] = pick.choice([30, 200, 900]) if kind == "lift" else pick.choice([0, 60])
    floor = turner = world.add_body((0, 0), size=(240, 8), kind="kinematic")
    floor.one_way = pick.random() < 0.3
    if kind in ("arm", "wheel"):
        turner = world.add_body((pick.uniform(-200, 200), 60), kind="kinematic", collision_layer=0)
        floor.parent = turner
    rider = world.add_body((pick.uniform(-80, 80), -20), controller=Platformer(), **any_shape(pick))
    world.step(world.tick_rate // 2)
    for name, value in route.items():
        setattr(turner, name, value)
    rotation, pace = rider.rotation, pick.choice([0.5, -2, 5])
    start = None
    for tick in range(1, 150):
        angle = pace * tick / world.tick_rate
        if kind != "lift":
            turner.rotation = angle if kind == "wheel" else 0.6 * math.sin(angle)
        if kind == "wheel":
            floor.rotation = 0
        assert not world.step(), "riding gave an event"
        assert rider.is_on_floor() and rider.rotation == rotation, "the rider left its floor"
        assert outline(rider).distance(outline(floor)) < 0.02, "the rider is in the air"
        along = (rider.position[0] - floor.position[0]) / math.cos(floor.rotation)
        start = along if start is None else start
        assert abs(along - start) < 4, f"the rider slid from {start} to {along}"
    return world.tick


def a_platformer_at_rest_can_jump(pick):
    world = any_world(pick)
    bowl(world, pick, 60)
    scatter(world, pick, pick.choice([0, 0, 3]), [(-45, 45), (-60, -25)], friction=1)
    hero = world.add_body((pick.uniform(-45, 45), -120), controller=Platformer(), **any_shape(pick))
    for _ in range(4):
        hero.control(pick.choice([-1, 0, 1]))
        world.step(world.tick_rate)
        hero.control(pick.choice([-1, 0, 0, 1]))
        world.step(world.tick_rate)
        place = hero.position
        world.step(3)
        above = shapely.transform(outline(hero), lambda points: points - (0, 2))
        others = [outline(body) for body in world.bodies if body is not hero]
        if hero.position == place and not any(overlap(above, other) for other in others):
            hero.control(0, jump=True)
            assert any(e.kind == "jump" for e in world.step(2)), f"{hero} cannot jump"
            assert hero.position[1] < place[1] - 1, f"{hero} did not rise"
    return world.tick


def mirrored(world, sign, order=None):
    """A copy of a world that has not yet run, or its mirror image."""
    copy = World(gravity=world.gravity, tick_rate=world.tick_rate)
    flip, bodies = np.array([sign, 1]), list(world.bodies)
    added = {}
    for index in order or range(len(bodies)):
        body = bodies[index]
        form = {"size": body.size} if body.polygon is None else {"polygon": body.polygon * flip}
        names = ["kind", "pushable", "friction", "bounce", *["corner_radius"] * HAS_FORMS]
        form |= {name: getattr(body, name) for name in names}
        form |= {"rotation": sign * body.rotation, "velocity": body.velocity * flip}
        added[index] = copy.add_body(body.position * flip, **form)
    return copy, [added[index] for index in range(len(bodies))]


def six_bodies(pick):
    world = any_world(pick, pick.choice([0, 900]))
    bowl(world, pick)
    scatter(
        world,
        pick,
        6,
        [(-90, 90), (-90, -20)],
        velocity=lambda: (pick.uniform(-200, 200), pick.uniform(-100, 200)),
        pushable=lambda: pick.random() < 0.5,
        friction=lambda: pick.choice([0, 1]),
        bounce=lambda: pick.choice([0, 0, 0.6]),
    )
    return world


def a_mirrored_world_gives_the_mirrored_result(pick):
    world = six_bodies(pick)
    (plain, bodies), (image, images) = mirrored(world, 1), mirrored(world, -1)
    for _ in range(20):
        plain.step(10)
        image.step(10)
        for body, other in zip(bodies, images, strict=True):
            assert body.position == (-other.position[0], other.position[1]), f"{body}, {other}"
    return 400
