"""What `check` and the editor say about parts, actions and behaviours' parameters."""

import pytest

from rectphys import Checkpoint, Door, Hazard, Pickup, Tile, Water
from rectphys._checking.check import Checker
from rectphys._checking.rules import Rules
from tests.levels.samples import body
from tests.parts.kit import block, painted, piece, stage
from tests.parts.scenes import hero, level, part

KEY = part("Key", (50, 92), "Pickup", {"channel": '"key"'})
FLAG = part("Flag", (100, 92), "Checkpoint")
CODE = """from rectphys import Behaviour, Body
raise SystemExit("it was run")
class Guard(Behaviour):
    speed = 40.0
    prey: Body | None = None
    def tick(self):
        self.channels["alarm"] = 1
"""
FILES = {
    "guard.py": CODE,
    "broken.py": "class (",
    "project.godot": '[input]\n\nhop={\n"deadzone": 0.2,\n"events": []\n}\n',
}


def door(**settings):
    return part("Door", (150, 92), "Door", {"channel": '"key"'} | settings, sensor="false")


def guard(parameters, file="guard"):
    return body("Guard", (-50, 92), behaviour=f'"res://{file}.py"', behaviour_parameters=parameters)


CASES = {
    "a key and its door": ([KEY, door()], None),
    "no key": ([door()], ("Door", "nothing-opens", "never opens")),
    "a misspelt key": ([KEY, door(channel='"kee"')], ("Door", "nothing-opens", 'mean "key"')),
    "a behaviour's door": ([guard("{}"), door(channel='"alarm"')], None),
    "too few": ([KEY, door(count=2)], ("Door", "too-few-pickups", "adds up to 1")),
    "a goal": (
        [KEY, part("Goal", (150, 92), "Goal", {"channel": '"key"', "count": 3})],
        ("Goal", "too-few-pickups", "must reach 3"),
    ),
    "a lift": (
        [body("Lift", kind=1, waypoints="PackedVector2Array(0, -9)", path_channel='"on"')],
        ("Lift", "nothing-opens", "never runs"),
    ),
    "a portal": ([KEY, part("In", (80, 92), "Portal", {"to": 'NodePath("../Key")'})], None),
    "no end": ([part("In", (80, 92), "Portal")], ("In", "portal-to-nowhere", "nowhere")),
    "a lost end": (
        [part("In", (80, 92), "Portal", {"to": 'NodePath("../Out")'})],
        ("In", "portal-to-nowhere", "nowhere"),
    ),
    "a flag beside spikes": ([FLAG, part("Spikes", (116, 92), "Hazard")], None),
    "a flag in spikes": (
        [FLAG, part("Spikes", (112, 92), "Hazard")],
        ("Flag", "checkpoint-in-hazard", "Spikes"),
    ),
    "a flag sunk a little": ([part("Flag", (100, 97), "Checkpoint")], None),
    "a flag in the floor": (
        [part("Flag", (100, 104), "Checkpoint")],
        ("Flag", "checkpoint-in-solid", "Floor"),
    ),
    "a blind sensor": (
        [part("Spikes", (60, 92), "Hazard", collision_mask=2)],
        ("Spikes", "part-misses-hero", "collision_mask has none"),
    ),
    "a ghostly solid": (
        [part("Spikes", (60, 92), "Hazard", sensor="false", collision_layer=2)],
        ("Spikes", "part-misses-hero", "None of its layers"),
    ),
    "a switch for crates": (
        [
            part("Plate", (60, 92), "Switch", collision_mask=2),
            body("Crate", (-60, 92), collision_layer=2),
        ],
        None,
    ),
    "solid water": (
        [part("Pool", (60, 92), "Water", sensor="false")],
        ("Pool", "part-needs-sensor", "Water"),
    ),
    "a deadly start": ([part("Spikes", (9, 92), "Hazard")], ("Hero", "dies-at-once", "Spikes")),
    "good parameters": ([guard('{"speed": 3, "prey": NodePath("../Hero")}')], None),
    "a misspelt parameter": ([guard('{"sped": 3}')], ("Guard", "bad-parameter", "mean 'speed'")),
    "a wrong type": ([guard('{"speed": "fast"}')], ("Guard", "bad-parameter", "like its default")),
    "a lost node": ([guard('{"prey": NodePath("../X")}')], ("Guard", "bad-parameter", "no body")),
    "bad syntax": ([guard("{}", "broken")], ("Guard", "bad-behaviour", "line 1")),
}


def problems_of(path):
    checker = Checker(None, 60, lambda: None)
    checker.check(path, lambda fraction: None)
    return checker.problems()


@pytest.mark.parametrize("case", CASES)
def test_check_finds_the_one_fault_and_nothing_else(tmp_path, case):
    things, expected = CASES[case]
    found = problems_of(level(tmp_path, hero(), *things, files=FILES))
    assert [(each.node, each.rule) for each in found] == (
        [(f"World/{expected[0]}", expected[1])] if expected else []
    )
    assert not expected or expected[2] in found[0].message


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"jump_action": '&"hop"', "left_action": '&"ui_page_up"', "dash_distance": 9}, None),
        ({"jump_action": '&"hopp"'}, 'Did you mean "hop"?'),
        ({"left_action": '&"ui_lefft"'}, 'Did you mean "ui_left"?'),
        ({"dash_action": '&"zoom"', "dash_distance": 9}, "Input Map"),
        ({"dash_action": '&"zoom"'}, None),
        ({"jump_action": '&"zoom"', "read_input": "false"}, None),
    ],
)
def test_an_action_must_exist_if_it_is_read(tmp_path, settings, message):
    found = problems_of(level(tmp_path, hero(settings), files=FILES))
    assert [(each.rule, message in each.message) for each in found] == (
        [("unknown-action", True)] if message else []
    )


def test_a_pickup_that_goes_with_another_is_warned_of():
    world, _ = stage()
    first, second, third = (piece(world, (x, -8), Pickup()) for x in (100, 140, 180))
    holder = piece(world, (220, -8), Hazard())
    second.parent, holder.parent, third.parent = first, first, holder
    rules = Rules(world)
    found = [[each.rule for each in rules.check_body(b)] for b in (first, second, holder, third)]
    assert found == [[], ["pickup-on-pickup"], [], ["pickup-on-pickup"]]


def test_tiles_count_and_are_judged_too():
    world, _ = stage()
    painted(world, [(3, -1), (4, -1)], parts=[Pickup("gems")])
    doors = [block(world, (200 + 20 * count, -8), Door("gems", count)) for count in (2, 3)]
    lava = Tile(parts=[Hazard(), Water()], collision_layer=0)
    tiles = world.add_tile_map(
        [[1, 0, 2]], 16, {1: lava, 2: Tile(parts=[Door("x")])}, origin=(-9, -1)
    )
    flags = [piece(world, (x, -8), Checkpoint()) for x in (-120, -124)]
    found = [[each.rule for each in Rules(world).check_body(b)] for b in (*doors, tiles, *flags)]
    assert found == [[], ["too-few-pickups"], ["nothing-opens"], [], ["checkpoint-in-hazard"]]
