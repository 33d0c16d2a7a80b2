"""Handles, bulk access, refusals and snapshots."""

import gc
import math
import struct
from pathlib import Path

import numpy as np
import pytest
import xxhash

from rectphys import Platformer, Rect, Tile, Touch, World
from rectphys._engine import snapshots
from rectphys._properties import PROPERTIES
from tests.engine.mayhem import Mayhem
from tests.promises.released_hash import released_hash

SAMPLES = Path(__file__).parent / "samples"

VALUES = {
    "hero": False,
    "slide_mode": "floating",
    "up_direction": (1, 0),
    "wall_min_slide_angle": 0.5,
    "corner_radius": 3.5,
    "shape_offset": (1.5, -8),
    "enabled": False,
    "one_way_direction": (1, 0),
    "angular_velocity": -0.5,
    "slide_on_ceiling": False,
    **dict.fromkeys(["position", "size", "velocity", "acceleration", "surface_velocity"], (3, 4.5)),
    **dict.fromkeys(["zone_gravity", "zone_center", "bounce"], (0.25, 1)),
    **dict.fromkeys(["rotation", "gravity_scale", "friction", "drag", "max_speed", "grip"], 0.5),
    **dict.fromkeys(
        ["step_height", "path_speed", "path_leg_time", "path_wait", "zone_strength"], 2.5
    ),
    **dict.fromkeys(["one_way", "sensor", "pushable"], True),
    **dict.fromkeys(["collision_layer", "collision_mask"], 2**32 - 2),
    **{"kind": "static", "path_mode": "loop", "gravity_zone": "point"},
    **{"simulated": False, "zone_priority": -3},
    **{"stands_for": "area", "platform_on_leave": "do_nothing", "max_slides": 2},
    **dict.fromkeys(["floor_max_angle", "floor_snap_length", "safe_margin", "mass"], 0.5),
    **dict.fromkeys(["platform_floor_layers", "platform_wall_layers", "max_contacts_reported"], 6),
    **dict.fromkeys(["floor_stop_on_slope", "floor_block_on_wall", "can_sleep"], False),
    **dict.fromkeys(["lock_rotation", "sleeping", "rough", "absorbent"], True),
}


@pytest.mark.parametrize("name", PROPERTIES)
def test_each_property_reads_back_however_it_was_set(name):
    world, value = World(), VALUES[name]
    late, many = world.add_body(), world.add_bodies(np.zeros((3, 2)))
    assert getattr(late, name) != value
    setattr(late, name, value)
    setattr(many, name, value)
    assert getattr(late, name) == getattr(world.add_body(**{name: value}), name) == value
    assert np.array_equal(getattr(many, name), [value] * 3)


def test_bulk_and_single_creation_give_the_same_world():
    one, many = World(), World()
    places, speeds = np.arange(400.0).reshape(-1, 2) * 20, np.arange(400.0).reshape(-1, 2)
    for place, speed in zip(places, speeds, strict=True):
        one.add_body(place, velocity=speed, bounce=0.5, path_speed=60)
    bodies = many.add_bodies(places, velocity=speeds, bounce=0.5)
    one.step(30), many.step(30)
    assert one.state_hash() == many.state_hash()
    bodies[::2].remove()
    assert bodies.alive.sum() == len(many.bodies) == 100
    with pytest.raises(ValueError, match="removed"):
        bodies.velocity = (0, 0)


def test_on_moved_is_called_after_moving_ticks_only_and_may_change_the_world():
    world, calls = World(gravity=(0, 0)), []
    wall = world.add_body((19, 0), kind="static", on_moved=calls.append)
    world.add_body((0, 0), velocity=(60, 0), on_moved=lambda body: calls.append(body.position))
    world.add_body((0, 99), velocity=(60, 0), on_moved=lambda body: body.remove())
    world.step(10)
    assert calls == [(1, 0), (2, 0), (3, 0)] and len(world.bodies) == 2
    assert wall.touching == Touch.LEFT


def test_a_removed_body_keeps_its_identity_and_refuses_the_rest():
    world = World()
    body = world.add_body((0, 0), name="frog", user_data=[1])
    body.remove()
    heir = world.add_body((5, 5))
    assert (body.alive, body.name, body.user_data, body == heir) == (False, "frog", [1], False)
    for use in (
        lambda: body.position,
        body.remove,
        lambda: body.teleport((0, 0)),
        body.is_on_floor,
    ):
        with pytest.raises(ValueError, match=r"frog.*no longer in its world"):
            use()
    assert heir.position == (5, 5)


def test_events_outlive_later_ticks_and_removals():
    world = World()
    world.add_body((0, 20), kind="static", name="floor", user_data="stone")
    world.add_body((0, 0))
    events = world.step(30)
    world.remove(world.bodies)
    world.add_bodies([(0, 0), (0, 20)])
    world.step(30)
    gc.collect()
    assert [(hit.other.name, hit.other.user_data) for hit in events] == [("floor", "stone")]


def test_restore_brings_back_the_removed_and_never_reuses_a_handle():
    world = World()
    old = world.add_body((0, 0), polygon=[(0, 0), (9, 0), (0, 9)], name="old", user_data=1)
    saved = world.snapshot()
    old.remove()
    new = world.add_body((50, 0))
    world.restore(saved)
    newer = world.add_body((90, 0))
    assert (old.alive, old.name, old.user_data, len(old.polygon)) == (True, "old", 1, 3)
    assert not new.alive and new != newer and world.bodies == [old, newer]


REFUSED = [
    ({"position": (4e6 + 1, 0)}, "position.*4,000,001"),
    ({"position": (math.nan, 0)}, "position.*nan"),
    ({"position": "12"}, "position must be a pair"),
    ({"size": (0, 5)}, "size.*not 0"),
    ({"size": (5, 1e6 + 1)}, "size"),
    ({"velocity": (8e5, 8e5)}, "faster than the limit"),
    ({"rotation": math.inf}, "rotation.*inf"),
    ({"kind": "rigid"}, "'static', 'kinematic', 'dynamic'"),
    ({"bounce": -1}, "bounce"),
    ({"collision_mask": 2**32}, "collision_mask"),
    ({"collision_layer": 1.5}, "whole number"),
    ({"sensor": "yes"}, "True or False"),
    ({"polygon": [(0, 0), (9, 9), (9, 0), (0, 9)]}, "crosses"),
    ({"polygon": [(0, 0), (9, 0), (4, 0), (4, 9)]}, "crosses"),
    ({"polygon": [(0, 0), (1, 1), (2, 2)]}, "flat"),
    ({"polygon": [(0, 0), (1, 1)]}, "at least 3"),
    ({"polygon": [(i, i * i) for i in range(1025)]}, "at most 1,024"),
    ({"waypoints": [(0, math.nan)]}, "waypoints"),
    ({"controller": "mario"}, "Platformer"),
    ({"parent": 3}, "parent must be a Body"),
    ({"on_moved": 3}, "function"),
    ({"name": 3}, "text"),
]


@pytest.mark.parametrize(("properties", "message"), REFUSED)
def test_a_refusal_names_the_cause_and_changes_nothing(properties, message):
    world = World()
    body = world.add_body((0, 0))
    before = world.snapshot()
    with pytest.raises((ValueError, TypeError), match=message):
        world.add_body(**properties)
    with pytest.raises((ValueError, TypeError), match=message):
        setattr(body, *next(iter(properties.items())))
    assert world.snapshot() == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.add_body(veloctiy=(0, 0)), "did you mean 'velocity'"),
        (lambda w: w.add_bodies([(0, 0), (1, 1)], size=[(4, 4), (4, -4)]), "size.*not -4"),
        (lambda w: w.add_bodies(np.zeros((1_000_000, 2))), "at most 1,000,000"),
        (lambda w: w.add_tile_map(np.ones((2001, 2000), int), 16), "4,000,000"),
        (lambda w: w.add_tile_map([[0.5]], 16), "whole numbers"),
        (lambda w: w.add_tile_map([[1]], 16, rotation=1), "rotation"),
        (lambda w: setattr(w.bodies[0], "kind", "dynamic"), "tile map"),
        (lambda w: w.bodies[0].set_cells([(1, 1), (250_000, 0)], 1), "4,000,000"),
        (lambda w: setattr(w.bodies[0], "parent", w.bodies[0]), "not this body"),
        (lambda w: w.remove(World().add_body()), "of another"),
        (lambda w: w.step(-1), "ticks"),
        (lambda w: setattr(w, "tick_rate", 0), "tick_rate"),
        (lambda w: setattr(w, "active_region", (0, 0, 9, 9)), "Rect"),
        (lambda w: w.cast_ray((0, 0), (math.inf, 0)), "finite"),
        (lambda w: Platformer(jump_height=-1), "jump_height"),
    ],
)
def test_other_refusals(call, message):
    world = World()
    world.add_tile_map([[1]], 16)
    before = world.snapshot()
    with pytest.raises((ValueError, TypeError), match=message):
        call(world)
    assert world.snapshot() == before


def busy_world(seed=1, bursts=60):
    mayhem = Mayhem(seed)
    for _ in range(bursts):
        mayhem.act()
        mayhem.world.step(5)
    return mayhem.world


def test_a_cut_or_corrupt_snapshot_is_refused():
    saved, world = busy_world().snapshot(), busy_world(2)
    before = world.snapshot()
    for place in range(0, len(saved), 37):
        flipped = saved[:place] + bytes([saved[place] ^ 4]) + saved[place + 1 :]
        for bad in (saved[:place], flipped, saved + b"\0"):
            with pytest.raises(ValueError, match="snapshot"):
                world.restore(bad)
    assert world.snapshot() == before


def test_a_value_out_of_range_is_refused_even_with_a_right_checksum():
    world = World()
    world.add_body((0, 0), velocity=(123.5, 0))
    bad = bytearray(world.snapshot().replace(struct.pack("<d", 123.5), struct.pack("<d", math.nan)))
    bad[16:24] = struct.pack("<Q", xxhash.xxh3_64_intdigest(bad[24:]))
    with pytest.raises(ValueError, match="out of range"):
        world.restore(bad)


def test_a_snapshot_too_large_for_the_limit_is_compressed(monkeypatch):
    world, copy = busy_world(), World()
    plain = world.snapshot()
    monkeypatch.setattr(snapshots, "_PACK_ABOVE", 0)
    contents = len(snapshots._CONTENTS_TEXT)  # which is never compressed
    assert len(world.snapshot()) - contents < (len(plain) - contents) / 2
    copy.restore(world.snapshot())
    monkeypatch.undo()
    assert copy.snapshot() == plain


def test_a_version_1_snapshot_opens_whole():
    world, saved = World(), (SAMPLES / "version-1.snapshot").read_bytes()
    world.restore(saved)
    named = {body.name: body for body in world.bodies}
    assert (world.tick, world.active_region) == (20, Rect((0, 0), (4000, 4000)))
    assert named["hero"].controller == Platformer(air_jumps=1) and named["hero"].is_on_floor()
    assert named["sword"].parent == named["hero"] and len(named["rock"].polygon) == 4
    assert named["lift"].waypoints == ((0, -40),) and named["map"].cells.tolist() == [[1, 1, 2]]
    assert released_hash(world) == "ff79b1edca153def03d87e8863e8722d"


@pytest.mark.parametrize(
    ("seed", "pinned", "released"),
    [
        (1, "f0aeedb09920afe80a5213ce972dbeb8", "8b6dcefb832ddf3e75ac75a03cf50240"),
        (5, "34366321290c783bf7c7d0d563895584", "c37e8aa9479399380a3edeb1f5fd8e47"),
    ],
)
def test_pinned_hashes(seed, pinned, released):
    world = busy_world(seed, 400)
    assert (world.state_hash(), released_hash(world)) == (pinned, released)


def test_the_hash_covers_physics_and_not_names_or_tile_numbers():
    hashes = []
    for number, name, one_way in ((2, "a", True), (7, "b", True), (2, "a", False)):
        world = World()
        cells = np.pad([[number]], (0, number))
        world.add_tile_map(cells, 16, {number: Tile(one_way=one_way)}, name=name)
        hashes.append(world.state_hash())
    assert hashes[0] == hashes[1] != hashes[2]


def test_a_very_large_crowd_ends_as_its_groups_do_alone():
    """Large worlds have a larger grid, and load each body's neighbours ahead of its turn."""
    random = np.random.default_rng(3)
    places = np.column_stack(np.divmod(np.arange(100), 10)) * 24.0
    speeds = random.uniform(-100, 100, (100, 2))
    ends = []
    for groups in (1, 256):
        corners = np.repeat(np.column_stack(np.divmod(np.arange(groups), 16)) * 512.0, 100, axis=0)
        world = World(gravity=(0, 0))
        starts = np.tile(places, (groups, 1)) + corners
        bodies = world.add_bodies(starts, velocity=np.tile(speeds, (groups, 1)), bounce=1)
        world.step(20)
        ends.append((bodies.position - corners).reshape(groups, 100, 2))
    assert np.abs(ends[0] - (places + speeds / 3)).max() > 1, "nothing collided"
    assert (ends[1] == ends[0]).all()
