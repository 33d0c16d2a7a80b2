"""Each way the engine can fail gives one message with a remedy, in time, and leaves no process."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bridge.processes import ends_soon, launcher
from tests.godot.harness import ROOT, Godot, engine_environment

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
SUITE = Path(__file__).resolve().with_name("faults.gd")


def patched_engine(folder, patch):
    """The real engine, started by a launcher that stays its parent, after a patch."""
    main = folder / "main.py"
    main.write_text(f"{patch}\nfrom rectphys._bridge.server import main\nmain()\n")
    return launcher(folder, f"'{sys.executable}' '{main}'\nexit $?")


def failure(godot, case, **environment):
    run = godot.run_suite(SUITE.relative_to(ROOT), case, timeout=60, **environment)
    run.check_case(case)
    assert run.values["seconds"] < 5
    return run.values


def test_interpreters_are_tried_in_order_until_there_is_none(godot_path, tmp_path):
    project = tmp_path / "game"
    for folder in ("addons/rectphys", "tests/bridge", "tests/godot"):
        shutil.copytree(ROOT / folder, project / folder)
    (project / "project.godot").write_text("config_version=5\n")
    godot = Godot(shutil.which(godot_path), project).import_project()
    pythons = [tmp_path / "own", tmp_path / "recorded", project / ".venv/bin/python"]
    pythons.append(tmp_path / "bin/python3")
    for python in pythons:
        python.parent.mkdir(parents=True, exist_ok=True)
        launcher(python.parent, "exit 1").rename(python)
    record = {"version": 1, "python": str(pythons[1]), "projects": {str(project): str(pythons[0])}}
    for config in (tmp_path / "config", tmp_path / "Library/Application Support"):
        (config / "rectphys").mkdir(parents=True)
        (config / "rectphys/interpreter.json").write_text(json.dumps(record))
    environment = {"RECTPHYS_PYTHON": None, "PATH": tmp_path / "bin", "HOME": tmp_path}
    environment["XDG_CONFIG_HOME"] = tmp_path / "config"

    # The second is recorded outside a Flatpak, whose Godot has a configuration folder of its own.
    (tmp_path / ".config/rectphys").mkdir(parents=True)
    (tmp_path / ".config/rectphys/interpreter.json").write_text(
        json.dumps(record | {"projects": {}})
    )
    (tmp_path / "config/rectphys/interpreter.json").write_text(json.dumps(record | {"python": ""}))
    environment["FLATPAK_ID"] = "org.godotengine.Godot"

    for python in pythons:
        assert str(python) in failure(godot, "test_a_failed_start", **environment)["message"]
        python.unlink()
    assert "no Python was found" in failure(godot, "test_a_failed_start", **environment)["message"]


def test_a_named_python_that_is_not_there(godot):
    message = failure(godot, "test_a_failed_start", RECTPHYS_PYTHON="/no/python")["message"]
    assert "no Python at /no/python (from RECTPHYS_PYTHON)" in message
    assert "rectphys install" in message


def test_a_python_without_the_package(godot, tmp_path):
    python = launcher(tmp_path, f"exec '{sys.executable}' -I -S \"$@\"")
    message = failure(godot, "test_a_failed_start", RECTPHYS_PYTHON=python)["message"]
    assert "lacks the package rectphys" in message and "rectphys install" in message


def test_a_python_without_numpy(godot, tmp_path):
    python = patched_engine(tmp_path, "import sys; sys.modules['numpy'] = None")
    assert "numpy" in failure(godot, "test_a_failed_start", RECTPHYS_PYTHON=python)["message"]


def test_a_version_mismatch(godot, tmp_path):
    python = patched_engine(tmp_path, "import rectphys; rectphys.__version__ = '9.9.9'")
    message = failure(godot, "test_a_failed_start", RECTPHYS_PYTHON=python)["message"]
    assert "is version 9.9.9" in message and "rectphys install" in message


def test_a_program_that_is_not_the_engine(godot, tmp_path):
    python = launcher(tmp_path, "echo Welcome to another program; sleep 100")
    message = failure(godot, "test_a_failed_start", RECTPHYS_PYTHON=python)["message"]
    assert "did not answer as the engine does" in message


def test_a_launcher_that_never_answers(godot, tmp_path):
    python = launcher(tmp_path, f"sleep 100 & echo $! > '{tmp_path}/pid'; wait")
    message = failure(godot, "test_a_failed_start", RECTPHYS_PYTHON=python)["message"]
    assert "did not answer for 4 s" in message
    assert ends_soon(int((tmp_path / "pid").read_text()))


def test_an_engine_that_dies_is_reported_and_the_next_scene_starts_another(godot):
    assert (
        "Reload the scene"
        in failure(godot.in_mode("process"), "test_an_engine_that_dies")["message"]
    )


def test_a_level_swapped_in_after_a_death_gets_a_new_engine(godot):
    case = "test_a_new_world_gets_a_new_engine_while_the_old_one_is_still_there"
    godot.in_mode("process").run_suite(SUITE, case).check_case(case)


def test_an_engine_that_hangs_behind_a_launcher_is_ended(godot, tmp_path):
    python = patched_engine(tmp_path, "")
    values = failure(godot, "test_an_engine_that_hangs", RECTPHYS_PYTHON=python)
    assert "RECTPHYS_TIMEOUT=0" in values["message"]
    assert ends_soon(values["pid"])


@pytest.mark.parametrize("case", ["test_an_engine_that_hangs", "test_an_endless_loop"])
def test_a_hang_pauses_the_world_and_the_next_scene_plays(each_mode, case):
    run = each_mode.run_suite(SUITE, case, RECTPHYS_TIMEOUT=1)
    run.check_case(case)
    assert "endless loop in a behaviour" in run.values["message"] and run.values["seconds"] < 3
    if each_mode.mode == "inside":
        assert re.search(r'stopped here:(.|\n)*mayfly.py", line \d+, in tick', run.output)


def test_one_engine_serves_every_scene_and_ends_with_godot(each_mode):
    run = each_mode.run_suite(SUITE, "test_one_engine_serves_every_scene")
    run.check_case("test_one_engine_serves_every_scene")
    assert ends_soon(run.values["pid"])


def test_a_stuck_engine_does_not_outlive_a_killed_godot(godot):
    command = godot.command("-s", SUITE, "--", "test_an_engine_that_hangs")
    environment = engine_environment(RECTPHYS_TIMEOUT=30, RECTPHYS_ENGINE="process")
    output = ""
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as game:
        for line in game.stdout:
            output += line
            if "the mayfly hangs" in line:
                os.kill(game.pid, signal.SIGKILL)
                break
    assert game.returncode == -signal.SIGKILL, output
    assert ends_soon(int(re.search(r"@@value pid (\d+)", output)[1]))


SLOW_COMPILE = """
import time
from rectphys import _native
load = _native.load
def slowly(progress=None):
    for part, seconds in [(0.2, 0.5), (0.4, 5), (0.6, 0.5), (0.8, 0.5)] if progress else []:
        progress(part, "a kernel")
        time.sleep(seconds)
    return load()
_native.load = slowly
"""


def test_a_slow_compile_shows_progress_and_is_not_taken_for_a_hang(godot, tmp_path):
    python = patched_engine(tmp_path, SLOW_COMPILE)
    run = godot.run_suite(SUITE, "test_a_slow_compile", RECTPHYS_PYTHON=python)
    run.check_case("test_a_slow_compile")
    assert "compiling the engine, once only: 40%" in run.output


SLOW_NUMPY = """
import sys, time
def pause(event, arguments):
    if event == "import" and arguments[0] == "numpy":
        time.sleep(5)
sys.addaudithook(pause)
"""


def test_a_slow_import_of_numpy_is_not_taken_for_a_hang(godot, tmp_path):
    case = "test_one_engine_serves_every_scene"
    python = patched_engine(tmp_path, SLOW_NUMPY)
    godot.run_suite(SUITE, case, RECTPHYS_PYTHON=python).check_case(case)
