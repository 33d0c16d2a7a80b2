import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import rectphys
from rectphys import BehaviourError
from tests.levels.samples import FLOOR, HERO, PLATFORMER, body, scene, write

LEVEL = scene(FLOOR, HERO, resources=PLATFORMER)


@pytest.fixture
def game(play, tmp_path):
    return play(write(tmp_path, {"level.tscn": LEVEL}) / "level.tscn")


def test_an_input_acts_on_the_tick_that_it_names(game):
    game.jump(at=40)
    game.step(39)
    assert game["World/Hero"].position == (0, 92)
    game.step()
    assert game["World/Hero"].position[1] < 92
    assert [event.tick for event in game.events if event.kind == "jump"] == [40]


def test_a_jump_is_full_unless_it_is_cut_short(game):
    def rise(**options):
        game.jump(at=game.tick + 2, **options)
        heights = [game.step() or 92 - game["World/Hero"].position[1] for _ in range(70)]
        return max(heights)

    assert rise() == pytest.approx(64, abs=0.01)
    assert rise(ticks=1) < 24


def test_holds_overlap_and_end(game):
    hero = game["World/Hero"]
    game.hold("right", ticks=30)
    game.hold("right", at=10, ticks=5)
    game.hold("left", at=31)
    game.release(at=70)
    speeds = [game.step(ticks) or hero.velocity[0] for ticks in (30, 39, 20)]
    assert speeds == [160, -160, 0]


def test_until_stops_on_the_first_tick_that_the_condition_holds(game):
    game.hold("right")
    tick = game.until(lambda: game["World/Hero"].position[0] > 50)
    assert tick == game.tick == game.level.world.tick
    assert 50 < game["World/Hero"].position[0] <= 50 + 160 / 60


def test_until_gives_up_and_says_where_the_hero_is(game):
    with pytest.raises(AssertionError, match=r"within 9 ticks\s+World/Hero is at \(0, 92\)"):
        game.until(lambda: False, within=9)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda game: game.hold("rigth"), "the actions are"),
        (lambda game: game.jump(at=0), "tick 0 is over"),
        (lambda game: game.hold("left", ticks=0), "1 or more"),
        (lambda game: game.hold("left", body="World/Floor"), "no controller"),
    ],
)
def test_a_mistaken_input_is_refused(game, mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake(game)


def test_a_failing_behaviour_fails_the_test(play, tmp_path):
    code = "import rectphys\nclass A(rectphys.Behaviour):\n    def tick(self): 1 / 0\n"
    write(tmp_path, {"a.py": code, "a.tscn": scene(body("A", behaviour='"res://a.py"'))})
    with pytest.raises(BehaviourError, match=r"a\.py:3: ZeroDivisionError"):
        play(tmp_path / "a.tscn").step()


USERS_TESTS = """
def test_passes(play):
    play("res://scenes/level.tscn").step(5)

def test_falls(play):
    game = play("scenes/level.tscn")
    game.hold("right")
    game.until(lambda: False, within=90)
"""


def test_a_failure_saves_a_picture_of_the_path(tmp_path):
    write(tmp_path, {"project.godot": "", "scenes/level.tscn": LEVEL, "test_a.py": USERS_TESTS})
    environment = {**os.environ, "PYTHONPATH": str(Path(rectphys.__file__).parents[1])}
    command = [sys.executable, "-m", "pytest", "-p", "rectphys.pytest_plugin"]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    (picture,) = tmp_path.glob("rectphys-failures/*.png")
    assert "1 failed, 1 passed" in result.stdout and str(picture) in result.stdout
    assert picture.name.startswith("test_falls")
    colours = {colour: number for number, colour in Image.open(picture).getcolors(2**20)}
    assert colours[rectphys.drawing.HERO] > 300
