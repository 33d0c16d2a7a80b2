"""What is in the way, the fixes, what can be skipped, and how hard a level is."""

import math
import re

import numpy as np
import pytest
from PIL import Image

from rectphys import (
    Checkpoint,
    Door,
    Goal,
    Hazard,
    Pickup,
    Platformer,
    Portal,
    Switch,
    Tile,
    TopDown,
    World,
    explore,
    load_level,
)
from tests.exploring import kinds, pairs
from tests.exploring.pairs import Room
from tests.exploring.test_soft_locks import PIT
from tests.exploring.test_verdicts import finishes


def advice(build):
    """Each fix is judged in a level that is built afresh."""
    found = explore(build(), states=300_000, resolution=8, threads=1)
    assert found.run is None and found.fixes and not found.traps, found
    for fix in found.fixes:
        assert not finishes(build(), fix.run)
        fix.apply(world := build())
        assert finishes(world, fix.run), fix
    return found


def test_a_gap_is_measured():
    found = advice(lambda: pairs.gap(143))
    excess = int(re.fullmatch(r"the gap is (\d+) px too wide", found.blocked.reason)[1])
    assert 100 < found.blocked.position[0] < 243 and 0 < excess <= 143 - 138
    assert found.fixes[0].description.endswith(f"{excess} px left")
    assert found.fixes[1].description.startswith("Add a block")


def key_behind_its_door():
    room = Room(200, 60)
    room.block(100, -60, 16, 60, Door("key"), name="Door")
    room.area(140, -12, 8, 8, Pickup("key"), name="Key")
    return room.goal(180)


def key_too_high():
    room = Room(160, 120)
    room.area(60, -94, 8, 8, Pickup("key"), name="Key")  # a jump takes the hero's top to -80
    return room.goal(140, channel="key")


def tiled(*rows, controller):
    tiles = {"D": Door("key", 2), "k": Pickup("key"), "G": Goal()}
    numbers, world = {mark: n for n, mark in enumerate(["#", *tiles], 1)}, World()
    cells = [[numbers.get(mark, 0) for mark in row] for row in rows]
    world.add_tile_map(cells, 16, {numbers[m]: Tile(parts=[part]) for m, part in tiles.items()})
    world.add_body((24, 24), size=(12, 12), controller=controller)
    return world


@pytest.mark.parametrize(
    ("build", "reason", "first_fix"),
    [
        (lambda: pairs.wall(66), "the ledge is 2 px too high", "Move the ledge .* 2 px down"),
        (lambda: pairs.tunnel(13), "the opening is 3 px too low", "Move .* 3 px up"),
        (key_behind_its_door, "Key lies behind Door", r"Move Key \d+ px left"),
        (key_too_high, "Key is [67] px too high", "Move Key [67] px down"),
        (
            lambda: tiled("########", "# k DkG#", "########", controller=Platformer()),
            "the key lies behind the door",
            "Lower the count of the door from 2 to 1",
        ),
        (
            lambda: kinds.puzzle("######/#$   #/#  . #/#@   #/######"),
            "nothing that presses the switch can be brought onto it",
            r"Move the crate at \(24, 24\) 16 px right and 16 px down",
        ),
        (
            lambda: tiled("#######", "#  # G#", "#  #  #", "#######", controller=TopDown()),
            "the wall is in the way",
            r"Erase the tile at \(56, \d+\)",
        ),
    ],
    ids=["ledge", "opening", "key behind door", "high key", "tile door", "crate", "tile wall"],
)
def test_the_reason_and_the_smallest_fix(build, reason, first_fix):
    found = advice(build)
    assert re.fullmatch(reason, found.blocked.reason), found
    assert re.match(first_fix, found.fixes[0].description), found


def door_in_halves():
    room = Room(160, 20)
    room.area(60, -12, 8, 8, Pickup("key"))
    room.block(100, -10, 16, 10, Door("key", 2), name="Foot")
    room.block(100, -20, 16, 10, Door("key", 2), name="Head")
    return room.goal(140)


def plate_and_door(switch, crate=False):
    room = Room(260, 20, start=(100, -8))
    room.area(70, -4, 8, 4, switch, name="Plate")
    room.block(220, -20, 16, 20, Door("door"), name="Door")
    if crate:
        room.world.add_body((7, -7), size=(14, 14), pushable=True, name="Crate")
    return room.goal(244)


def high_wall_before_the_goal():
    room = Room(200, 160)
    room.block(120, -80, 16, 80, name="Wall")
    return room.goal(150)


def thick_wall(controller):
    return tiled("############", "#   #### G #", "############", controller=controller)


def thick_wall_beside_a_pit():
    world = tiled("#" * 16, "#      #####  G#", "### ############", controller=Platformer())
    world.add_body((56, 90), size=(64, 8), kind="static", sensor=True, parts=[Hazard()])
    return world


@pytest.mark.parametrize(
    ("build", "reason", "first_fix"),
    [
        (door_in_halves, r"\w+ needs 2 .*", r"Lower the count of \w+ from 2 to 1, and lower .*"),
        (
            lambda: plate_and_door(Switch("door", mode="timed", time=0.1)),
            "Plate runs out before the hero gets to Door",
            r"Raise the time of Plate from 0.1 to [01](\.\d)?",
        ),
        (
            lambda: plate_and_door(Switch("door"), crate=True),
            "Door is open only while Plate is held down, and no crate can keep it down",
            r"Move Crate \d+ px right|Change the mode .*",
        ),
        (high_wall_before_the_goal, "the ledge is 1[67] px too high", "Move Wall 1[67] px down"),
        (
            lambda: thick_wall(TopDown()),
            "the wall is in the way",
            r"Erase the 4 tiles at \(96, 24\)",
        ),
        (thick_wall_beside_a_pit, "the wall is in the way", r"Erase the 5 tiles at \(152, 24\)"),
    ],
    ids=["halves", "short timer", "crate and plate", "high wall", "from above", "pit"],
)
def test_advice_that_a_designer_can_take(build, reason, first_fix):
    found = advice(build)
    assert re.fullmatch(reason, found.blocked.reason), found
    assert re.fullmatch(first_fix, found.fixes[0].description), found
    assert ("crate" in reason) == any("Move Crate" in fix.description for fix in found.fixes), found


def test_a_fall_is_marked_at_its_brink_and_a_picture_holds_the_whole_run(tmp_path):
    world = World()
    for x in (0, 190):
        world.add_body((x, 8), size=(100, 16), kind="static")
    world.add_body((190, -8), kind="static", sensor=True, parts=[Goal()])
    world.add_body((0, -8), controller=Platformer())
    found = explore(world, states=30_000, resolution=8, threads=1)
    assert found.traps and all(y < 48 for _, y in found.traps), found
    found.save_picture(tmp_path / "a.png")
    top_rows = np.array(Image.open(tmp_path / "a.png"))[:8]
    assert found.path[:, 1].min() < -50 and top_rows[..., 0].max() < 150


def test_one_fix_mends_one_gap_after_another():
    (fix,) = advice(lambda: kinds.parade(64, 0, gaps=(14, 42))).fixes
    assert [edit.action for edit in fix.edits] == ["add_block"] * 2


def test_a_fix_finds_its_node_in_a_level_that_is_loaded_again(tmp_path):
    (tmp_path / "project.godot").touch()
    (path := tmp_path / "a.tscn").write_text(PIT.replace("Vector2(100, 0)", "Vector2(100, -90)"))
    fix = explore(load_level(path), states=60_000, resolution=8).fixes[0]
    fix.apply(level := load_level(path))
    assert level["Goal"].position[1] > -90 and finishes(level.world, fix.run)
    with pytest.raises(ValueError, match="not the level that was explored"):
        fix.apply(World())


def test_a_search_that_is_cut_short_claims_nothing():
    found = explore(pairs.key_away_from_the_goal("key"), states=10)
    assert not found.unreached and {each.kind for each in found.unknown} == {"pickup", "goal"}
    assert "not known" in found.verdict and "search ended" in found.blocked.reason


@pytest.mark.parametrize("is_low", [True, False])
def test_a_door_that_can_be_jumped_is_bypassed_with_its_key(is_low):
    room, height = Room(240, 100), 40 if is_low else 100
    key = room.area(60, -12, 8, 8, Pickup("key"))
    door = room.block(120, -height, 16, height, Door("key"))
    flag = room.area(170, -12, 8, 12, Checkpoint())
    room.area(200, -100, 8, 100, Checkpoint())
    found = explore(room.goal(230), states=60_000, threads=1)
    assert found.bypassed == ([key, door, flag] if is_low else [flag])


def test_difficulty_rises_with_the_gap_and_marks_it():
    found = [explore(pairs.gap(width), survey=False) for width in (0, 70, 128, 138)]
    flat, easy, hard, hardest = (each.difficulty for each in found)
    assert flat == easy == 0 and 0 < hard < hardest and 0.4 < hardest < 1
    assert 100 < found[-1].hardest[0] < 238 and len(found[-1].risks) == len(found[-1].run)
    assert math.isclose(found[-1].risks.max(), hardest, abs_tol=0.1)


def test_a_hard_short_cut_does_not_make_a_level_hard():
    room = Room(900, 120, floor=False, start=(500, -8))
    room.block(0, 0, 200, 8)
    room.block(240, 0, 310, 8)
    room.block(550 + 138, 0, 300, 8)
    room.area(10, -16, 8, 16, Portal(room.area(760, -12, 8, 8)))
    found = explore(room.goal(780), survey=False)
    assert found.difficulty < 0.05 and found.tightest.early + found.tightest.late >= 4
    assert found.path[:, 0].min() < 40


def test_a_wide_way_round_lava_is_easy_from_above():
    room = Room(200, 160, controller=TopDown(), start=(24, -24))
    room.area(80, -60, 40, 60, Hazard())
    assert explore(room.goal(180), survey=False).difficulty < 0.1
