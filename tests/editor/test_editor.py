"""Drives the real editor, in a project of its own."""

import functools
from pathlib import Path

import pytest

from tests.editor.sandbox import Sandbox
from tests.godot.harness import cases
from tests.replay import testers

SUITES = ["gizmos", "previews", "parts", "conversion", "mishaps", "tester_recordings", "exploring"]
SUITES += ["copies", "proxy", "scripted"]
CASES = [
    (suite, case) for suite in SUITES for case in cases(Path(__file__).with_name(f"{suite}.gd"))
]


@pytest.fixture(scope="module")
def sandbox(godot_path, tmp_path_factory):
    sandbox = Sandbox.create(godot_path, tmp_path_factory.mktemp("editor")).install()
    testers.send_back(sandbox.project.with_name("sent back"))
    return sandbox.copy(
        "tests/godot/suite.gd", "tests/editor", "tests/bridge/herald.py", "tests/install/game"
    ).import_project()


@pytest.fixture(scope="module")
def run_suite(sandbox):
    return functools.cache(lambda suite: sandbox.run_in_editor(f"tests/editor/{suite}.gd"))


@pytest.mark.parametrize(("suite", "case"), CASES)
def test_in_the_editor(run_suite, suite, case):
    run_suite(suite).check_case(case)


@pytest.mark.parametrize("suite", SUITES)
def test_the_editor_opens_and_closes_without_a_script_error(run_suite, suite):
    run = run_suite(suite)
    assert run.returncode == 0 and "SCRIPT ERROR" not in run.output, run.output


def test_the_drawn_landing_points_are_where_the_hero_lands_in_play(sandbox, run_suite):
    drawn = run_suite("previews").values["jumps"]
    script = "tests/editor/played_jumps.gd"
    played = sandbox.godot.run_suite(script, drawn["scene"], **sandbox.environment())
    played.check_case("test_jumps")
    assert len(drawn["landings"]) == 4
    assert played.values["landings"] == drawn["landings"]


def test_a_script_that_extends_a_node_logs_no_warning(sandbox):
    (sandbox.project / "mine.gd").write_text("extends RectBody\n")
    code = 'extends SceneTree\nfunc _init() -> void:\n\tload("res://mine.gd")\n\tquit()\n'
    (sandbox.project / "load_mine.gd").write_text(code)
    assert "WARNING" not in sandbox.run("--debug", "-s", "load_mine.gd").output
    override = sandbox.project / "override.cfg"
    override.write_text("[debug]\ngdscript/warnings/missing_tool=1\n")
    try:
        assert '"@tool"' in sandbox.run("--debug", "-s", "load_mine.gd").output
    finally:
        override.unlink()
