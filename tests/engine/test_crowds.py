"""What keeps crowds quick must not show in their results."""

import random

import numpy as np
import pytest
import shapely

from rectphys import Patrol, Platformer, World
from tests.engine.judge.kit import outline, overlap, ring
from tests.engine.judge.twin import Rounded, told


def plain_twin(world):
    """It takes no shortcut, and searches the grid, since a restore drops each kept neighbour."""
    twin = World()
    twin.restore(world.snapshot())
    twin._engine.store.work["skips_shortcuts"] = True
    return twin


def lattice(count, across, pitch):
    return np.column_stack(np.divmod(np.arange(count), across)) * float(pitch)


@pytest.mark.parametrize("seed", range(6))
def test_kept_neighbours_change_nothing(seed):
    mayhem = Rounded(seed)
    world, most_caches = mayhem.world, 0
    world._engine.store.work["always_caches"] = True
    for _ in range(16):
        mayhem.add()
    for _ in range(60):
        mayhem.act()
        for _ in range(mayhem.random.choice([1, 2, 8])):
            twin = plain_twin(world)
            assert told(twin.step()) == told(world.step())
            assert twin.state_hash() == world.state_hash()
            assert twin._engine.store.work["caches"] == 0
            most_caches = max(most_caches, world._engine.store.work["caches"].item())
    assert most_caches > 2


def level_ground(pick):
    """Boxes that walk and stand on tiles, belts, lifts, one-ways and each other."""
    world = World(tick_rate=pick.choice([30, 60, 144]))
    world.add_tile_map([[pick.random() < 0.9 for _ in range(12)]], cell_size=16, position=(-192, 0))
    for x in range(8, 200, 16):
        kinds = [{}, {}, {"one_way": True}, {"surface_velocity": (30, 0)}, {"grip": 0.1}]
        kinds += [{"kind": "kinematic", "waypoints": [pick.choice([(0, -8), (8, 0)])]}]
        world.add_body((x, pick.choice([8] * 5 + [9])), **{"kind": "static"} | pick.choice(kinds))
    for x in (-200, 200):
        world.add_body((x, -50), size=(16, 200), kind="static")
    bodies = []
    for x in pick.sample(range(-176, 176, 16), 9):
        for storey in pick.sample(range(3), pick.randint(1, 3)):
            body = world.add_body((x, -8 - 16 * storey), pushable=pick.random() < 0.5)
            body.collision_layer, body.friction = pick.choice([1, 1, 2]), pick.choice([0, 0.2])
            body.controller = pick.choice([None, None, None, Platformer(), Patrol()])
            bodies.append(body)
    return world, bodies


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("has_caches", [False, True])
def test_shortcuts_on_level_ground_change_nothing(seed, has_caches):
    pick = random.Random(seed)
    world, bodies = level_ground(pick)
    world._engine.store.work["always_caches"] = has_caches
    for _ in range(150):
        if pick.random() < 0.3:
            pick.choice(bodies).velocity = (pick.choice([0, 0.01, 60, -60, 700]), 0)
        twin = plain_twin(world)
        assert told(twin.step()) == told(world.step())
        assert twin.snapshot() == world.snapshot()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("gravity", [(0, 980), (0, -980), (980, 0), (400, 700), (0, 0)])
def test_nor_in_a_mixed_heap_under_any_gravity(seed, gravity):
    pick, world = random.Random(seed), World(gravity=gravity)
    walls = [(80, -16), (80, 176), (-16, 80), (176, 80)]
    world.add_bodies(walls, size=[(208, 16)] * 2 + [(16, 208)] * 2, kind="static")
    oddities = [{"corner_radius": 6}, {"collision_layer": 2}, {"one_way": True}, {"grip": 0.1}]
    oddities += [{"sensor": True}, {"gravity_scale": 0}, {"size": (8, 16)}, {"size": (16, 9)}]
    heap = [
        world.add_body(place, pushable=True, **pick.choice([{}] * 24 + oddities * seed))
        for place in pick.sample(lattice(121, 11, 16).tolist(), 80)
    ]
    for _ in range(90):
        pick.choice(heap).velocity = (pick.choice([-200, 0, 200]), pick.choice([-300, 0, 90]))
        for body in heap[::2]:
            body.add_velocity((0, 0))  # which keeps it awake
        twin = plain_twin(world)
        assert told(twin.step()) == told(world.step())
        assert twin.snapshot() == world.snapshot()
    assert world._engine.store.work["caches"] > 30


@pytest.mark.parametrize("radius", [0, 6])
def test_nor_in_a_crowd_with_hurt_boxes_bullets_and_a_giant(radius):
    pick, world = random.Random(radius), World(gravity=(0, 0))
    crowd = world.add_bodies(lattice(100, 10, 17), size=(12, 12), corner_radius=radius, bounce=1)
    for body in crowd[::2]:
        world.add_body(body.position, size=(14, 14), kind="kinematic", sensor=True, parent=body)
    world.add_body((-70, 80), size=(100, 100), velocity=(40, 0), collision_mask=0)
    for tick in range(90):
        way = (80, 80) - crowd.position + 0.1
        crowd.velocity = way / np.hypot(*way.T)[:, None] * (90 if tick < 60 else -150)
        speed = pick.choice([60, 600])
        shot = world.add_body((0, pick.uniform(0, 160)), size=(4, 4), sensor=True)
        shot.velocity = (speed, 0)
        if tick % 7 == 0:
            shot.remove()
            pick.choice(list(crowd)).teleport((pick.uniform(0, 160), -30))
        twin = plain_twin(world)
        assert told(twin.step()) == told(world.step())
        assert twin.state_hash() == world.state_hash()
    assert world._engine.store.work["caches"] > 50


def test_more_pairs_of_outlines_than_are_kept_still_touch_exactly():
    world = World(gravity=(0, 0))
    radii = [(4 + n / 16, 30 - n / 64) for n in range(1500)]
    movers = []
    for index, (own, other) in enumerate(radii):
        world.add_body((0, 300 * index), polygon=ring(other), kind="static")
        movers.append(world.add_body((-200, 300 * index), polygon=ring(own), velocity=(6000, 0)))
    world.step(3)
    flat = np.cos(np.pi / 16)
    stops = [-body.position[0] for body in movers]
    assert stops == pytest.approx([(own + other) * flat for own, other in radii], abs=0.006)


def test_a_throng_of_round_bodies_packs_as_tightly_as_boxes_and_never_overlaps():
    filled, astray = [], []
    for radius in (0, 6):
        world = World(gravity=(0, 0))
        places = lattice(100, 10, 20) - 90 + np.random.default_rng(0).uniform(-2, 2, (100, 2))
        crowd = world.add_bodies(places, size=(12, 12), corner_radius=radius, pushable=True)
        for _ in range(150):
            way = (30.1, 0) - crowd.position
            crowd.velocity = way / np.hypot(*way.T)[:, None] * 100
            world.step()
        shapes = [outline(body) for body in crowd]
        first, second = shapely.STRtree(shapes).query(shapes)
        assert not any(
            overlap(shapes[a], shapes[b]) for a, b in zip(first, second, strict=True) if a < b
        )
        astray.append(np.hypot(*(crowd.position.mean(axis=0) - (30, 0))))
        filled.append(crowd.position.var(axis=0).sum() / shapes[0].area)
    assert filled[1] < 1.1 * filled[0]
    assert astray[1] < min(astray[0], 15)


def test_a_heap_of_round_crates_does_not_slow_what_pushes_it():
    world = World(gravity=(0, 0))
    places = lattice(60, 10, 13) + np.outer(np.arange(60) % 2, (3, 0))
    world.add_bodies(places, size=(12, 12), corner_radius=6, pushable=True)
    hero = world.add_body((-30, 60), size=(30, 30))
    for _ in range(120):
        hero.reset_velocity(60, 0)
        world.step()
    assert hero.position == pytest.approx((90, 60), abs=0.1)


def test_too_many_sensor_pairs_are_refused_and_the_world_goes_on():
    world = World(gravity=(0, 0))
    world.add_body((500, 0), kind="static")
    ball = world.add_body((483.5, 0), velocity=(60, 0))
    gate = world.add_body((900, 0), kind="static", sensor=True)
    visitor = world.add_body((900, 0))
    bullets = world.add_bodies(np.zeros((1415, 2)), size=(4, 4), sensor=True)
    with pytest.raises(ValueError, match="sensors can follow 2,000,000 pairs") as refusal:
        world.step()
    assert [(event.kind, event.body) for event in refusal.value.events] == [("hit", ball)]
    assert world.tick == 1
    world.remove(bullets[3:])
    twin = plain_twin(world)
    events = world.step()
    assert told(twin.step()) == told(events)
    assert [event.kind for event in events] == ["enter"] * 7
    assert (events[0].body, events[0].other) == (gate, visitor)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("radius", [0, 6])
def test_a_fast_body_is_met_wherever_it_would_be_without_kept_neighbours(seed, radius):
    pick, world = np.random.default_rng(seed), World(gravity=(0, 300 * (seed % 2)))
    world.add_bodies(
        [(110, -20), (110, 240), (-20, 110), (240, 110)],
        size=[(280, 20)] * 2 + [(20, 280)] * 2,
        kind="static",
    )
    speeds = pick.uniform(-100, 100, (100, 2))
    world.add_bodies(
        lattice(100, 10, 24), size=(12, 12), corner_radius=radius, velocity=speeds, bounce=1
    )
    bullets = world.add_bodies(lattice(3, 3, 48) + 12, size=(3, 3), bounce=1)
    for _ in range(60):
        bullets.velocity = pick.uniform(-1500, 1500, (3, 2))
        twin = plain_twin(world)
        assert told(twin.step()) == told(world.step())
        assert twin.snapshot() == world.snapshot()
    assert world._engine.store.work["caches"] > 90
    assert world._engine.store.work["has_slants"] == (radius > 0)
