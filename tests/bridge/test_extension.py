"""The engine inside the game: the same as a child process, and safe where it cannot load."""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rectphys._native import extension, targets
from rectphys.replay import Recording
from tests.bridge.processes import ends_soon, launcher
from tests.godot.harness import MODES, ROOT, Godot, cases, engine_environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tests/platforms has the others")
HERE = Path(__file__).parent
SUITE = HERE / "inside.gd"
TWO_WORLDS = "test_two_worlds_and_a_reload_keep_to_themselves"


@pytest.fixture(scope="module")
def run_in(godot):
    return functools.cache(lambda mode: godot.in_mode(mode).run_suite(SUITE))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("case", cases(SUITE))
def test_case(run_in, mode, case):
    run_in(mode).check_case(case)


@pytest.mark.parametrize("mode", MODES)
def test_behaviours_have_the_chosen_python_and_their_programs_end_with_the_game(run_in, mode):
    values = run_in(mode).values
    assert (values["prefix"], values["is_in_godot"]) == (sys.prefix, mode == "inside")
    assert ends_soon(values["offspring"])


def test_hashes_and_tracebacks_are_the_same_in_both(run_in):
    def told(run):
        found = re.search(r"@@begin test_a_failed_behaviour\w+\n(.*?)@@finished", run.output, re.S)
        return [line for line in found[1].splitlines() if line.startswith("  File")]

    inside, outside = map(run_in, MODES)
    assert inside.values["hash"] == outside.values["hash"]
    assert told(inside) == told(outside) and len(told(inside)) == 2
    assert "the visitor is lost" in inside.output and "the visitor is lost" in outside.output


@pytest.mark.parametrize("mode", MODES)
def test_slides_are_recorded_and_replay(godot, run_in, mode, tmp_path):
    godot.in_mode(mode).run_suite(SUITE, TWO_WORLDS, RECTPHYS_RECORD=tmp_path)
    replays = [Recording(path).replay() for path in tmp_path.glob("*.rprec")]
    assert len(replays) == 4 and {each.first_difference for each in replays} == {None}
    assert [each.world.state_hash() for each in replays].count(run_in(mode).values["hash"]) == 3


@pytest.mark.parametrize("mode", MODES)
def test_quitting_in_the_middle_of_a_step_is_clean_and_keeps_the_recording(godot, mode, tmp_path):
    game = godot.in_mode(mode)
    run = game.run("--verbose", "-s", HERE / "quitting.gd", RECTPHYS_RECORD=tmp_path)
    assert (run.returncode, run.errors, run.values["mode"]) == (0, [], mode), run.output
    assert not re.search("(?i)leaked|orphan|still in use", run.output), run.output
    (path,) = tmp_path.glob("*.rprec")
    replay = Recording(path).replay()
    assert (replay.first_difference, replay.world.tick) == (None, run.values["tick"])


@pytest.fixture(scope="module")
def project(godot, tmp_path_factory):
    folder = tmp_path_factory.mktemp("modes")
    shutil.copytree(ROOT / "addons", folder / "addons")
    shutil.copytree(ROOT / "tests/install/game", folder / "tests/install/game")
    (folder / "project.godot").write_text("config_version=5\n")
    return Godot(godot.executable, folder).import_project()


def mode_and_diagnosis(project, **changes):
    changes = {"RECTPHYS_ENGINE": None} | changes
    run = project.run("--fixed-fps", "60", "tests/install/game/game.tscn", **changes)
    assert "crate at (0.0, 92.0)" in run.output and not run.errors, run.output
    command = [sys.executable, "-m", "rectphys", "doctor", "--json", project.project]
    done = subprocess.run(command, env=engine_environment(**changes), capture_output=True)
    (finding,) = (each for each in json.loads(done.stdout) if each["subject"] == "mode")
    mode = re.search(r"engine mode: (\w+)", run.output)[1]
    assert finding["message"].startswith(mode)
    return mode, finding["message"]


def test_the_setting_and_the_variable_choose_the_mode(project):
    assert mode_and_diagnosis(project)[0] == "inside"
    assert "RECTPHYS_ENGINE asks" in mode_and_diagnosis(project, RECTPHYS_ENGINE="Process")[1]
    override = project.project / "override.cfg"
    override.write_text('[rectphys]\n\nengine/mode="process"\n')
    assert "rectphys/engine/mode asks" in mode_and_diagnosis(project)[1]
    assert mode_and_diagnosis(project, RECTPHYS_ENGINE="inside")[0] == "inside"
    override.unlink()


def test_where_the_extension_cannot_load_the_game_plays_and_doctor_says_why(project, tmp_path):
    folder = {"RECTPHYS_EXTENSION_FOLDER": tmp_path}
    assert "is missing" in mode_and_diagnosis(project, **folder)[1]
    library, configuration = extension.files(targets.host())
    shutil.copy(configuration, tmp_path)
    (tmp_path / library.name).write_bytes(b"junk")
    assert "would not load the extension" in mode_and_diagnosis(project, **folder)[1]
    assert mode_and_diagnosis(project)[0] == "inside"
    python = launcher(tmp_path, f"'{sys.executable}' \"$@\"\nexit $?")
    assert "a script stands between" in mode_and_diagnosis(project, RECTPHYS_PYTHON=python)[1]


@pytest.mark.parametrize(
    ("libraries", "reason"),
    [("[]", "has no shared library"), ("[Path(__file__)]", "would not start")],
)
def test_where_python_cannot_load_the_game_plays_and_doctor_says_why(
    project, tmp_path, libraries, reason
):
    patch = "from pathlib import Path\nfrom rectphys._bridge import embedding\n"
    (tmp_path / "sitecustomize.py").write_text(f"{patch}embedding._libraries = lambda: {libraries}")
    path = os.pathsep.join(map(str, [ROOT / "pylib", tmp_path]))
    assert reason in mode_and_diagnosis(project, PYTHONPATH=path)[1]


_LAYOUTS = {
    ("ClassInfo", "GDExtensionClassCreationInfo5"): """
        is_exposed create_instance_func free_instance_func class_userdata""",
    ("MethodInfo", "GDExtensionClassMethodInfo"): """
        name method_userdata call_func method_flags has_return_value return_value_info
        argument_count default_argument_count""",
    ("PropertyInfo", "GDExtensionPropertyInfo"): "type name class_name hint hint_string usage",
    ("Initialization", "GDExtensionInitialization"): "userdata initialize deinitialize",
    ("CallError", "GDExtensionCallError"): "error argument expected",
}


def test_our_header_agrees_with_godots_own(godot_path, tmp_path):
    subprocess.run([godot_path, "--headless", "--dump-gdextension-interface"], cwd=tmp_path)
    names = re.findall(r"^    (TYPE_\w+) =", (extension.SOURCE / "godot.h").read_text(), re.M)
    same = [f"(int){name} == (int)GDEXTENSION_VARIANT_{name}" for name in names]
    for (ours, its), fields in _LAYOUTS.items():
        same += [f"sizeof({ours}) == sizeof({its})"]
        same += [f"offsetof({ours}, {each}) == offsetof({its}, {each})" for each in fields.split()]
    source = '#include "gdextension_interface.h"\n#include "godot.h"\n'
    source += "".join(f'_Static_assert({each}, "{each}");\n' for each in same)
    (tmp_path / "same.c").write_text(source)
    command = [sys.executable, "-m", "ziglang", "cc", "-c", "same.c", "-I", extension.SOURCE]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert len(names) > 10 and done.returncode == 0, done.stderr
