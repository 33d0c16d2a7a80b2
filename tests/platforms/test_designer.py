"""A designer's machine with no Python: the addon zip, the Set up button, and a play-test build."""

import json
import os
import socket
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

from rectphys._packaging.setup.files import read_tree
from rectphys.replay import Recording
from tests.editor.sandbox import Sandbox
from tests.export import exporting
from tests.platforms import machines

GAME = ("--fixed-fps", "60", "tests/install/game/game.tscn")
EDITOR_FILES = ("tests/godot/suite.gd", "tests/editor/editor_suite.gd", "tests/install/teammate.gd")


@pytest.fixture
def unzipped(godot_path, tmp_path):
    def create(target):
        sandbox = Sandbox.create(godot_path, tmp_path).copy("tests/install/game", *EDITOR_FILES)
        machines.unzip_addon(target, sandbox.project)
        with (sandbox.project / "project.godot").open("a") as settings:
            settings.write('[editor_plugins]\nenabled=["res://addons/rectphys/plugin.cfg"]\n')
        return sandbox.import_project()

    return create


@pytest.fixture
def bare(tmp_path):
    (tmp_path / "bin").mkdir()
    return machines.without_python(tmp_path / "bin")


def test_unzip_enable_and_play_with_no_python_and_no_network(unzipped, bare, note, tmp_path):
    sandbox = unzipped("linux-x86_64")
    (tmp_path / "bin/python3").symlink_to("/bin/false")  # some Python, without rectphys
    offline = ["/usr/bin/unshare", "--net", "--map-root-user", *sandbox.godot.command(*GAME)]
    environment = {k: str(v) for k, v in sandbox.environment(**bare).items() if v is not None}
    start = time.perf_counter()
    done = subprocess.run(
        offline,
        env=environment | {"HOME": str(sandbox.home)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    note("linux: seconds for a first Play", time.perf_counter() - start)
    assert "crate at (0.0, 92.0)" in done.stdout and "ERROR" not in done.stderr, done
    assert "engine mode: inside" in done.stdout, done

    named = sandbox.run(*GAME, "--quit-after", "9", **bare | {"RECTPHYS_PYTHON": "/no/python"})
    assert "no Python at /no/python" in named.output


def test_set_up_takes_the_addons_runtime_over_a_recorded_python_that_fails(unzipped, bare):
    sandbox = unzipped("linux-x86_64")
    (sandbox.home / "config/rectphys").mkdir(parents=True)
    record = {"version": 1, "python": "/bin/false"}
    (sandbox.home / "config/rectphys/interpreter.json").write_text(json.dumps(record))
    sandbox.run_in_editor("tests/install/teammate.gd", "test_set_up", **bare).check_case(
        "test_set_up"
    )


def test_a_teammate_on_another_system_with_no_python_presses_set_up(unzipped, bare, tmp_path):
    sandbox = unzipped("windows-x86_64")
    before = read_tree(sandbox.project / "addons")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        offline = bare | {"RECTPHYS_CONDA_MIRROR": f"http://127.0.0.1:{deaf.getsockname()[1]}"}
        run = sandbox.run_in_editor("tests/install/teammate.gd", "test_set_up", **offline)
    assert "Connect to the internet and press Set up again" in run.output

    run = sandbox.run_in_editor("tests/install/teammate.gd", "test_set_up", timeout=900, **bare)
    run.check_case("test_set_up")
    assert read_tree(sandbox.project / "addons") == before
    assert "crate at (0.0, 92.0)" in sandbox.run(*GAME, **bare).output

    exporting.write_presets(sandbox, "Linux")
    exporting.export(sandbox, tmp_path / "build/game", **bare)
    assert (tmp_path / "build/rectphys-engine/linux-x86_64/settings.json").is_file()


def test_a_first_web_export_fetches_all_it_needs_with_no_npm(designer, bare, tmp_path):
    empty = bare | {"RECTPHYS_EXPORT_CACHE": tmp_path / "cache"}
    run = exporting.export(designer, tmp_path / "site/index.html", "web", **empty)
    assert "Downloading Node.js" in run.output
    assert (tmp_path / "site/rectphys-engine/web/pyodide.asm.wasm").is_file()


def test_a_linux_game_that_lost_its_run_bits_plays_and_records(export, note, linux_wins, tmp_path):
    export("linux", "game")
    start = time.perf_counter()
    game = export("linux", "game")
    note("linux: seconds for a later export, Godot's part included", time.perf_counter() - start)
    os.chmod(game.with_name("rectphys-engine") / "linux-x86_64/bin/rectphys-engine", 0o644)
    run = exporting.play(game, tmp_path, "--fixed-fps", "60", "--", "--autoplay")
    assert machines.wins(run.output) == linux_wins, run.output
    kept = [Recording(path) for path in Path(tmp_path).rglob("*.rprec")]
    assert len(kept) >= len(linux_wins) and not any(each.replay().first_difference for each in kept)

    run = exporting.play(game, tmp_path, "--fixed-fps", "60", "--", "--save")
    assert "engine mode: inside" in run.output, run.output
    with zipfile.ZipFile(machines.saved_file(run.output)) as archive:
        assert len(archive.namelist()) == len(kept) + 1
