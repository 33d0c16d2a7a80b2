"""Drives the real editor, in a project of its own."""

import itertools
from pathlib import Path

import pytest

from tests.editor.sandbox import Sandbox
from tests.godot.harness import cases
from tests.replay import testers

SUITES = ["gizmos", "previews", "parts", "mishaps", "tester_recordings", "exploring", "copies"]
SUITES += ["proxy", "panel", "building", "inspector", "tasks", "scripted", "conversion"]
CASES = [
    (suite, case) for suite in SUITES for case in cases(Path(__file__).with_name(f"{suite}.gd"))
]
#: The cases that leave scenes for `played`.
REPORTING = [
    "test_jump_landings_are_reported_for_comparison_with_play",
    "test_each_new_level_has_no_warning_and_can_be_finished",
]


@pytest.fixture(scope="module")
def sandbox(godot_path, tmp_path_factory):
    sandbox = Sandbox.create(godot_path, tmp_path_factory.mktemp("editor")).install()
    testers.send_back(sandbox.project.with_name("sent back"))
    return sandbox.copy(
        "tests/godot/suite.gd", "tests/editor", "tests/bridge/herald.py", "tests/install/game"
    ).import_project()


@pytest.fixture(scope="module")
def run(sandbox, request):
    """One editor plays all the cases that pytest has chosen."""
    chosen = [getattr(item, "callspec", None) for item in request.session.items]
    chosen = [(each.params.get("suite"), each.params.get("case")) for each in chosen if each]
    arguments = []
    for suite, cases_of_suite in itertools.groupby(CASES, key=lambda each: each[0]):
        names = [each[1] for each in cases_of_suite if each in chosen or each[1] in REPORTING]
        arguments += [f"{suite}.gd", *names] if names else []
    return sandbox.run_in_editor("tests/editor/editor_suite.gd", *arguments, timeout=900)


@pytest.mark.parametrize(("suite", "case"), CASES)
def test_in_the_editor(run, suite, case):
    run.check_case(case)


def test_the_editor_opens_and_closes_without_a_script_error(run):
    assert run.returncode == 0 and "SCRIPT ERROR" not in run.output, run.output


@pytest.fixture(scope="module")
def played(sandbox, run):
    scenes = [run.values["jumps"]["scene"], *run.values["new_levels"]]
    return sandbox.godot.run_suite("tests/editor/played_jumps.gd", *scenes, **sandbox.environment())


def test_each_new_level_is_won_with_the_keys_in_the_running_game(played):
    played.check_case("test_new_levels")


def test_the_drawn_landing_points_are_where_the_hero_lands_in_play(run, played):
    drawn = run.values["jumps"]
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
