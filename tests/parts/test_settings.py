"""Parts as data: what is refused, what reads back, and what snapshots and hashes hold."""

import copy
import dataclasses
import math

import pytest

import rectphys as r
from rectphys._state.parts import KINDS
from rectphys._state.setting import Form
from tests.parts.kit import painted, piece, stage

NEEDED = {"Switch": ["a"], "Door": ["a"], "Spring": [10], "Portal": [None]}
NEEDED |= {"Spawner": [None], "Timer": ["a"]}


def default(name):
    return getattr(r, name)(*NEEDED.get(name, ()))


def changed(setting, end):
    return {
        Form.NUMBER: 7.5,
        Form.WHOLE: 5,
        Form.PAIR: (2, -3),
        Form.SWITCH: not setting.default,
        Form.CHOICE: "timed",
        Form.CHANNEL: 'Schlüssel "1"',
        Form.BODY: end,
    }[setting.form]


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("is_tile", [False, True])
def test_each_setting_reads_back_is_saved_and_is_hashed(name, is_tile):
    hashes = []
    for setting in [None, *KINDS[name].settings]:
        world = r.World()
        end, part = world.add_body(), default(name)
        if setting is not None:
            part = dataclasses.replace(part, **{setting.name: changed(setting, end)})
        painted(world, [(0, 0)], parts=[part]) if is_tile else world.add_body(parts=[part])
        twin = copy.deepcopy(world)
        end, holder = twin.bodies
        (back,) = holder._tiles([1])[1][0].parts if is_tile else holder.parts
        names_a_body = setting is not None and setting.form is Form.BODY
        assert back == (dataclasses.replace(part, **{setting.name: end}) if names_a_body else part)
        assert twin.state_hash() == world.state_hash()
        hashes.append(world.state_hash())
    assert len(set(hashes)) == len(hashes)


def test_a_world_that_gave_its_parts_up_has_the_hash_of_one_that_had_none():
    (plain, _), (world, hero) = stage(), stage()
    hero.parts = [r.Hazard()]
    world.channels["a"] = 3
    assert world.state_hash() != plain.state_hash()
    hero.parts, world.channels["a"] = [], 0
    for each in (plain, world):
        each.step(10)
    assert world.state_hash() == plain.state_hash()


def test_channels_do_not_depend_on_their_order_or_on_how_a_name_was_typed():
    one, two = r.World(), r.World()
    one.channels["b"], one.channels["caf\u00e9"] = 1, 2
    two.channels[" cafe\u0301 "], two.channels["b"] = 2, True
    assert one.state_hash() == two.state_hash()
    assert dict(two.channels) == {"b": 1, "caf\u00e9": 2}
    assert two.channels["unheard of"] == 0


def test_many_bodies_take_parts_at_once():
    world, hero = stage()
    places = [(30 + 10 * n, -8) for n in range(5)]
    world.add_bodies(places, kind="static", sensor=True, parts=[r.Pickup("coins")])
    hero.control(1)
    world.step(60)
    assert (world.channels["coins"], len(world.bodies)) == (5, 2)


MISTAKES = {
    "Spring's height": lambda w, b: r.Spring(-1),
    "height must be a finite": lambda w, b: r.Spring(math.nan),
    "must point some way": lambda w, b: r.Spring(9, direction=(0, 0)),
    "Door's channel must be a name of": lambda w, b: r.Door(" "),
    "Switch's channel must be a name": lambda w, b: r.Switch(None),
    "Goal's count": lambda w, b: r.Goal("a", 0),
    "whole number": lambda w, b: r.Door("a", 1.5),
    "one of 'hold'": lambda w, b: r.Switch("a", mode="held"),
    "must be a Body": lambda w, b: r.Portal((3, 4)),
    "of another": lambda w, b: w.add_body(parts=[r.Door("new"), r.Portal(r.World().add_body())]),
    "another body": lambda w, b: setattr(b, "parts", [r.Portal(b)]),
    "of this world": lambda w, b: painted(w, [], parts=[r.Portal(r.World().add_body())]),
    "call it": lambda w, b: w.add_body(parts=[r.Hazard]),
    "must be a list": lambda w, b: setattr(b, "parts", r.Hazard()),
    "more than one Door": lambda w, b: setattr(b, "parts", [r.Door("x"), r.Door("y")]),
    "must hold parts": lambda w, b: r.Tile(parts=["Hazard"]),
    "size": lambda w, b: w.add_body(size=(0, 0), parts=[r.Pickup("new")]),
    "path_channel": lambda w, b: w.add_body(path_channel=3),
    "the channel 'a'": lambda w, b: w.channels.__setitem__("a", -1),
    "respawn_time": lambda w, b: setattr(w, "respawn_time", -1),
    "dash_distance": lambda w, b: r.Platformer(dash_distance=-1),
    "direction must be one of": lambda w, b: r.Patrol(direction="north"),
    "dash must be True": lambda w, b: b.control(dash="yes"),
    "faster than the limit": lambda w, b: b.launch((1e6, 1e6)),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_bad_setting_is_named_and_changes_nothing(message):
    world, _ = stage()
    body = piece(world, (50, 0), r.Pickup("a"))
    before = world.snapshot()
    with pytest.raises((ValueError, TypeError), match=message):
        MISTAKES[message](world, body)
    assert world.snapshot() == before
