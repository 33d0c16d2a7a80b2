"""Each declared button reaches the engine by every way in, and is read back by its name."""

from pathlib import Path

import pytest

from rectphys import Platformer, World
from rectphys._editor.runs import read_run, write_run
from rectphys._exploring.proof import as_actions, as_run
from rectphys._state.buttons import BUTTONS
from rectphys.replay import Recorder, Recording
from tests.godot.harness import cases

SUITE = Path(__file__).with_name("buttons.gd")
each_button = pytest.mark.parametrize("button", BUTTONS)


def held(given):
    return [name for name in BUTTONS if getattr(given, name)]


@each_button
def test_control_holds_it_and_a_recording_gives_it_back(button, tmp_path):
    world = World()
    hero = world.add_body(controller=Platformer())
    with Recorder(world, tmp_path / "a.rprec", {"Hero": hero}):
        hero.control(**{button: True})
        world.step()
    assert held(hero.input) == [button]
    assert [held(each) for each in Recording(tmp_path / "a.rprec").inputs()[0]] == [[button]]
    with pytest.raises(TypeError, match=button):
        hero.control(**{button: "yes"})


@each_button
def test_a_run_keeps_it_through_the_search_and_the_editor(button):
    run = [{"move": (1, 0), **{name: name == button for name in BUTTONS}}] * 3
    assert as_run(as_actions(run)) == read_run(write_run(run)) == run


@pytest.fixture(scope="module")
def in_godot(godot):
    return godot.run_suite(SUITE)


@pytest.mark.parametrize("case", cases(SUITE))
def test_case(in_godot, case):
    in_godot.check_case(case)


@each_button
def test_godot_holds_it_by_script_and_by_action(in_godot, button):
    ways = {key.partition("/")[0] for key in in_godot.values if key.endswith(f"/{button}")}
    assert ways == {"script", *(f"Rect{name}" for name in BUTTONS[button].controllers)}
    for way in ways:
        world = World()
        world.restore(bytes.fromhex(in_godot.values[f"{way}/{button}"]))
        assert held(world.bodies[0].input) == [button], way
