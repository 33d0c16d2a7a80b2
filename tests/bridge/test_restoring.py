"""A restore corrects every node whose settings it changes, and no other."""

import numpy as np
import pytest

from rectphys import Pickup, Platformer, World
from rectphys._bridge.dispatch import Session
from rectphys._bridge.messages import Vector2, read
from rectphys._bridge.mirrored import Mirrored
from rectphys._bridge.protocol import Restored
from rectphys._state import properties
from rectphys._state import questions as q
from tests.bridge.descriptions import body
from tests.bridge.test_protocol import VELOCITY, answer

ACCELERATION = next(each.op for each in properties.BODY if each.name == "acceleration")
OTHER_VALUES = {
    "kind": "static",
    "size": (9, 9),
    "polygon": [(0, 0), (9, 0), (0, 9)],
    "controller": Platformer(jump_height=70),
    "team": "red",
    "slide_mode": "floating",
    "waypoints": [(0, 50)],
    "path_mode": "loop",
    "path_channel": "lever",
    "gravity_zone": "point",
    "parts": [Pickup("gems")],
    "collision_layer": 2,
    "collision_mask": 2,
    "zone_priority": 2,
}
FIRST_VALUES = {"controller": Platformer(), "waypoints": [(0, 9)], "parts": [Pickup("coins")]}
NAMES = sorted({"parts", *(each.name for each in properties.BODY)} - {"velocity", "acceleration"})


@pytest.mark.parametrize("name", NAMES)
def test_a_change_to_any_setting_is_noticed(name):
    world = World()
    shape = {"polygon": [(0, 0), (9, 0), (9, 9)]} if name == "polygon" else {}
    bodies = [world.add_body((x, 0), **FIRST_VALUES, **shape) for x in (0, 100)]
    ids, old = np.int64([each._id for each in bodies]), getattr(bodies[0], name)
    before = Mirrored(world._engine, ids)
    usual = not old if isinstance(old, bool) else (0.6, 0.8) if isinstance(old, tuple) else 0.5
    setattr(bodies[0], name, OTHER_VALUES.get(name, usual))
    world.step(3)
    assert Mirrored(world._engine, ids).differ(before).tolist() == [True, False]


def level():
    session = Session()
    calls = [["open", 1, "res://level.tscn", "World", 60]]
    calls += [["add_body", 1, slot, body(f"Box{slot}", {"collision_mask": 0})] for slot in range(3)]
    return session, answer(session, [*calls, ["snapshot", 1]]).results[-1]


def corrected(session, saved):
    restored = read(Restored, answer(session, [["restore", 1, saved]]).results[0])
    return {each.slot: each.properties for each in restored.corrections}


def test_a_node_is_corrected_once_for_what_changed():
    session, saved = level()
    edits = np.int64([2 << q.SLOT_SHIFT | ACCELERATION, VELOCITY]), np.float32([[60, 0], [5, 5]])
    answer(session, [["set_property", 1, 1, "drag", 2.0], ["edit", 1, *edits], ["step", 1, 5]])
    assert corrected(session, saved) == {1: {"drag": 0}, 2: {"acceleration": Vector2(0, 0)}}
    answer(session, [["step", 1, 5]])
    assert corrected(session, saved) == {}


def test_a_save_from_elsewhere_corrects_only_the_nodes_that_differ():
    (session, own), (other, _) = level(), level()
    calls = [["set_property", 1, 1, "drag", 2.0], ["step", 1, 5], ["snapshot", 1]]
    foreign = answer(other, calls).results[-1]
    for saved, drag in [(foreign, 2), (own, 0)]:
        assert {slot: each["drag"] for slot, each in corrected(session, saved).items()} == {1: drag}
        assert corrected(session, saved) == {}
