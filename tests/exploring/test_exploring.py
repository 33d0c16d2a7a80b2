"""What a search reports besides its verdict, its limits, and the ways in."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from rectphys import (
    Behaviour,
    BehaviourError,
    Behaviours,
    Checkpoint,
    Goal,
    Hazard,
    Pickup,
    Platformer,
    Rect,
    Tile,
    World,
    explore,
)
from rectphys._exploring.picture import UNKNOWN, UNREACHED
from rectphys.drawing import HERO, draw
from rectphys.replay import Recording
from tests.exploring import generated, pairs
from tests.exploring.pairs import Room
from tests.exploring.test_verdicts import finishes

ROOT = Path(__file__).parents[2]


def small(**more):
    return Room(160, 120, **more)


def test_the_world_is_left_as_it_was():
    world = pairs.key_away_from_the_goal("key")
    world.step(7)
    before = world.snapshot()
    found = explore(world, survey=False)
    assert world.snapshot() == before and finishes(world, found.run)


def test_a_budget_in_states_gives_one_result_on_any_number_of_threads():
    results = []
    for threads in (1, 2, 5):
        found = explore(generated.level(3), states=2500, threads=threads)
        assert found.states <= 2500
        results.append((found.run, found.states, found.traps, found.area.tolist(), found.presses))
    assert results[0] == results[1] == results[2]


def test_it_lists_what_is_out_of_reach_and_the_area():
    room = small()
    room.area(60, -78, 4, 4, Pickup())  # a jump takes the hero's top to -80
    high = room.area(100, -88, 4, 4, Pickup())
    flag = room.area(20, -110, 4, 4, Checkpoint())
    coins = room.world.add_tile_map(
        [[1], *[[0]] * 11, [1]], 8, {1: Tile(parts=[Pickup()])}, (8, -112)
    )
    found = explore(room.goal(150), resolution=8)
    assert found.run and found.complete and not found.traps
    assert found.unreached[:2] == [high, flag]
    assert [(each.body, each.cell, each.position) for each in found.unreached[2:]] == [
        (coins, (0, 0), (12, -108))
    ]
    assert found.area.min(axis=0).tolist() == [12, -68]
    assert found.area.max(axis=0).tolist() == [156, -4]


@pytest.mark.parametrize(
    ("depth", "parts", "is_trap"), [(70, [], True), (60, [], False), (70, [Hazard()], False)]
)
def test_a_pit_is_a_trap_if_it_is_too_deep_and_harmless(depth, parts, is_trap):
    room = Room(start=(24, -depth - 8))
    room.block(0, -depth, 100, depth)
    room.block(160, -depth, 160, depth)
    room.area(100, -4, 4, 4, *parts)
    found = explore(room.goal(300, -depth))
    assert found.run and len(found.traps) == is_trap
    assert all(100 < x < 160 and y == -8 for x, y in found.traps)


def test_a_fall_with_no_end_is_a_trap():
    world = World()
    for x in (0, 200):
        world.add_body((x, 8), size=(120, 16), kind="static")
        world.add_body((x + (60 if x else -60), 0), size=(8, 4000), kind="static")
    world.add_body((0, -8), controller=Platformer())
    found = explore(world, goal=(240, -8))
    assert found.run and len(found.traps) == 1 and found.traps[0][1] > 2000


def test_a_crate_pushed_into_the_wrong_corner_is_a_trap():
    room = Room(start=(120, -8))
    room.block(40, -24, 24, 24, kind="dynamic", pushable=True, friction=1)
    found = explore(room.ledge(86), states=60_000)
    assert found.run and found.traps


def test_the_run_is_direct():
    found = explore(Room(640).goal(600), survey=False)
    assert len(found.run) < (600 - 32) / 160 * 60 + 12 and found.tightest is None


def test_a_level_that_needs_a_perfect_press_stands_out():
    easy, hard = (explore(pairs.gap(width), survey=False) for width in (70, 138))
    assert easy.tightest.early + easy.tightest.late >= 5
    press = hard.tightest
    assert press.late == 0 and press.early <= 1 and 100 < press.position[0] < 130
    for shift in (-press.early - 1, 1):
        moved = [{"move": (1, 0), "jump": tick >= press.tick + shift} for tick in range(200)]
        assert not finishes(pairs.gap(138), moved)


def test_the_last_run_is_tried_first():
    run = explore(pairs.wall(62), survey=False).run
    again = explore(pairs.wall(60), survey=False, previous=run)
    assert again.states == 0 and finishes(pairs.wall(60), again.run)
    assert explore(pairs.wall(70), survey=False, previous=run, states=500).run is None


def test_it_stops_with_what_it_has():
    world, told = generated.level(3), []
    found = explore(world, progress=told.append, cancel=lambda: any(each.run for each in told))
    assert not found.complete and "cancelled" in str(found) and finishes(world, found.run)
    found = explore(Room(3000).goal(5000), memory=2)
    assert not found.complete and "cap on memory (2 MB)" in str(found) and len(found.area)


def test_heroes_and_goals_are_found_or_asked_for():
    with pytest.raises(ValueError, match="has no hero"):
        explore(World())
    room = small()
    found = explore(room.world, states=200)
    assert found.run is None and not found.traps and "has no Goal" in str(found)
    other = room.world.add_body((100, -8), controller=Platformer(), name="Ann")
    with pytest.raises(ValueError, match=r"2 heroes .*Ann"):
        explore(room.world)
    post = room.block(150, -8, 4, 8)
    for goal in (post, Rect((150, -4), (4, 4)), (145, -4)):
        assert len(explore(room.world, hero=other, goal=goal, survey=False).run) < 25
    assert "playing Ann" in explore(room.world, hero=other, goal=post, survey=False).verdict
    with pytest.raises(ValueError, match="cannot be the hero"):
        explore(room.world, hero=post)


def test_one_goal_of_several_can_be_named():
    room = small()
    room.area(80, -12, 8, 12, Goal())
    far = room.area(140, -12, 8, 12, Goal())
    run = explore(room.world, goal=far, survey=False).run
    for step in run:
        room.hero.control(**step)
        events = room.world.step()
    assert [event.other for event in events if event.kind == "finish"] == [far]


class Builder(Behaviour):
    """Lays a ramp when the hero touches it."""

    def on_enter(self, event):
        self.world.add_body((220, 0), polygon=[(-110, 0), (0, -100), (0, 0)], kind="static")
        self.body.remove()


class Broken(Behaviour):
    def on_enter(self, event):
        raise KeyError("oops")


def with_behaviour(behaviour):
    room = Room(start=(60, -8))
    Behaviours(room.world).attach(room.area(2, -14, 4, 4), behaviour)
    return room.ledge(100)


def test_behaviours_may_add_and_remove_bodies():
    world = with_behaviour(Builder)
    assert finishes(world, explore(world, survey=False, states=3000).run)


def test_a_behaviour_that_fails_is_an_error():
    with pytest.raises(BehaviourError, match="oops"):
        explore(with_behaviour(Broken))


def test_a_picture_and_a_recording_are_saved(tmp_path):
    found = explore(pairs.wall(40), survey=False)
    found.save_picture(tmp_path / "a.png")
    pictures = Image.open(tmp_path / "a.png"), draw(pairs.wall(40))
    marked, plain = ((np.array(each) == HERO).all(axis=2) for each in pictures)
    assert (marked[: len(plain)] & ~plain).sum() > 500, "the run is not drawn"
    found.save_recording(tmp_path / "a.rprec")
    recording = Recording(tmp_path / "a.rprec")
    assert recording.ticks == len(found.run) and recording.replay().first_difference is None


def test_one_line_asserts_each_and_a_failure_is_drawn(play, tmp_path):
    game = play(ROOT / "scenes/platformer.tscn", behaviours=False)
    assert "platformer.gd is not run" in str(game.assert_finishable(survey=False))
    game.assert_pickups_reachable()
    game["World/Hero"].controller = Platformer(jump_height=8, min_jump_height=8)
    with pytest.raises(AssertionError, match="No way found"):
        game.assert_finishable(states=500)
    with pytest.raises(AssertionError, match="reached: pickup"):
        game.assert_pickups_reachable(states=500)
    game.save_picture(tmp_path / "failed.png")
    pixels = np.array(Image.open(tmp_path / "failed.png"))
    rings = ((pixels[:-200] == colour).all(axis=2).any() for colour in (UNREACHED, UNKNOWN))
    assert any(rings), "nothing is ringed"


def command(*arguments):
    line = [sys.executable, "-m", "rectphys", "explore", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, cwd=ROOT)


def test_the_command_takes_folders_and_gives_exit_codes(tmp_path):
    options = "--states", 6000, "--json", "--picture", tmp_path, "--record", tmp_path
    done = command("scenes/lamplighter", *options)
    levels = json.loads(done.stdout)["levels"]
    assert done.returncode == 0 and [each["finished"] for each in levels] == [True] * 3
    assert all(Recording(each["recording"]).ticks == each["ticks"] for each in levels)
    assert len(list(tmp_path.glob("*.png"))) == 3
    done = command("scenes/lamplighter/cliffs.tscn", "--states", 3)
    assert done.returncode == 1 and "No way found in the first" in done.stdout
    done = command("scenes/lamplighter/cliffs.tscn", "--hero", "Nobody")
    assert done.returncode == 2 and "nothing at 'Nobody'" in done.stderr
