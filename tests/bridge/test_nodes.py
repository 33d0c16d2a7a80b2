"""The nodes in real Godot. Each GDScript suite runs once, and each of its cases is a test here."""

import functools
import re
from pathlib import Path

import pytest

import rectphys
from rectphys import Platformer, World
from rectphys._nodes.godot_values import PLAIN_PROPERTIES
from tests.godot.harness import ROOT, cases

HERE = Path(__file__).parent
CASES = [
    (suite, case)
    for suite in ("bodies", "tree", "tiles", "churn", "timing", "parts", "batches", "levels")
    for case in cases(HERE / f"{suite}.gd")
]


@pytest.fixture(scope="module")
def run_of(each_mode):
    return functools.cache(lambda suite: each_mode.run_suite(HERE / f"{suite}.gd"))


@pytest.mark.parametrize(("suite", "case"), CASES)
def test_case(run_of, suite, case):
    run_of(suite).check_case(case)


def test_a_behaviours_print_reaches_godot(run_of):
    assert "the mayfly is born: é" in run_of("bodies").output


def test_a_world_works_before_the_tree_runs(each_mode):
    run = each_mode.run("-s", HERE / "treeless.gd")
    assert (run.errors, run.returncode) == ([], 0), run.output
    assert run.values["seen"] == [92, True, -3, False]


def test_the_frame_rate_changes_no_result(each_mode):
    runs = [
        each_mode.run("--fixed-fps", fps, "-s", HERE / "frame_rate.gd") for fps in (60, 14, 144)
    ]
    assert [run.errors for run in runs] == [[]] * 3
    assert runs[0].values == runs[1].values == runs[2].values
    assert runs[0].values["region"] == pytest.approx(478, abs=3)


def test_godot_and_python_give_the_same_hash(run_of):
    world = World()
    world.add_body((0, 108), size=(2000, 16), kind="static")
    world.add_body((0, 0), polygon=[(40, 100), (104, 36), (104, 100)], kind="static")
    hero = world.add_body((-20.5, 0), controller=Platformer())
    world.add_body((-8.5, 0), sensor=True, kind="kinematic", parent=hero)
    ball = world.add_body((-90, 0), bounce=(0.5, 0.75), friction=0.1, drag=0.3, rotation=0.25)
    ball.add_velocity((33, -70))
    hero.control((1, 0))
    world.step(100)
    hero.control((-1, 0), jump=True)
    world.step(200)

    run = run_of("hashes")
    run.check_case("test_hashes")
    assert run.values["hash"] == world.state_hash()
    restored = World()
    restored.restore(bytes.fromhex(run.values["snapshot"]))
    assert restored.state_hash() == world.state_hash()


def test_the_addon_and_the_package_agree():
    addon = ROOT / "addons/rectphys"
    bridge = (addon / "wire/bridge.gd").read_text("utf-8")
    assert f'const VERSION := "{rectphys.__version__}"' in bridge
    body = (addon / "nodes/rect_body.gd").read_text("utf-8")
    exported = set(re.findall(r"^@export(?!_group).*\svar (\w+)", body, re.MULTILINE))
    assert exported == {
        *PLAIN_PROPERTIES,
        "auto_animate",
        "show_shape",
        "behaviour",
        "behaviour_parameters",
    }
