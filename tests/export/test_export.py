"""Exports the demo with real Godot, and plays it as a play-tester would."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.editor.sandbox import Sandbox
from tests.export import exporting

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the presets here are for Linux")

# Debian's release template logs this on freeing any Container, in a project with no addon too.
TEMPLATE_FAULT = re.compile(r"nonexistent connection.*'(size_flags|visibility)_changed'")


@pytest.fixture(scope="module")
def sandbox(godot_path, tmp_path_factory):
    sandbox = Sandbox.create(godot_path, tmp_path_factory.mktemp("export"))
    sandbox.copy("project.godot", "scenes").install().import_project()
    exporting.write_presets(
        sandbox,
        "Linux",
        "Android",
        "iOS",
        old=("Windows Desktop", {"binary_format/architecture": "x86_32"}),
    )
    return sandbox


@pytest.fixture(scope="module")
def game(sandbox):
    """The demo, exported twice over itself, then moved and made read-only."""
    built = sandbox.project / "build/Spiel é"
    for _ in range(2):
        exporting.export(sandbox, built)
    moved = built.parent.rename(sandbox.project.with_name("sent to a tester 蛙"))
    subprocess.run(["chmod", "-R", "a-w", moved], check=True)
    yield moved / built.name
    subprocess.run(["chmod", "-R", "u+w", moved], check=True)
    shutil.rmtree(moved)


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_the_exported_demo_is_won_with_no_python_and_compiles_nothing(game, tmp_path):
    before = listing(game.parent)
    run = exporting.play(game, tmp_path, "--fixed-fps", "60", "--", "--autoplay")
    errors = [error for error in run.errors if not TEMPLATE_FAULT.search(error)]
    assert run.returncode == 0 and not errors, run.output
    assert run.output.count("won") == 6, run.output
    assert "compiling" not in run.output and "child process" not in run.output
    assert listing(game.parent) == before
    assert not [path for path in tmp_path.rglob("*") if path.name.startswith("library-")]


def test_the_export_carries_one_library_and_no_compiler(game):
    names = [path.name for path in game.with_name("rectphys-engine").rglob("*")]
    assert len([name for name in names if re.fullmatch(r"rectphys-linux-\w+\.so", name)]) == 1
    assert sum(bool(re.fullmatch(r"extension-.*\.so|libpython.*", name)) for name in names) == 2
    assert not [name for name in names if re.search("numba|llvm|zig", name)]


def test_the_engine_is_small_has_its_licences_and_is_open_to_every_user(game):
    engine = game.with_name("rectphys-engine")
    assert exporting.size_of(engine) <= 80
    covered = {path.parent.name for path in engine.glob("*/licences/*/*.txt")}
    assert covered >= {"python", "numpy", "xxhash", "libffi", "libzlib"}
    for path in (engine, *engine.rglob("*")):
        assert path.stat().st_mode & 0o005 >= (0o005 if path.is_dir() else 0o004), path


def test_behaviours_travel_and_the_editors_tools_do_not(game):
    carried = game.with_name("rectphys-engine") / "project"
    assert [path.name for path in carried.rglob("*.*")] == ["frog.py"]
    pack = game.with_name(f"{game.name}.pck").read_bytes()
    assert b"nodes/rect_body.gdc" in pack and b"gizmos/handles.gdc" not in pack


def test_a_zip_holds_an_engine_that_runs(sandbox, game, tmp_path):
    exporting.export(sandbox, tmp_path / "game.zip")
    with zipfile.ZipFile(tmp_path / "game.zip") as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, tmp_path / "unpacked"), entry.external_attr >> 16)
    (engine,) = tmp_path.glob("unpacked/rectphys-engine/linux-*/bin/rectphys-engine")
    environment = exporting.player_environment(tmp_path / "home")
    assert (
        subprocess.run(
            [engine, "-c", "import rectphys; rectphys.World().step()"], env=environment
        ).returncode
        == 0
    )


@pytest.mark.parametrize(
    ("preset", "message"),
    [
        ("old", "Change the preset's architecture to x86_64"),
        ("Android", "cannot run on Android, which allows no second process. Export for the Web"),
        ("iOS", "cannot run on iOS, which allows no second process. Export for the Web"),
    ],
)
def test_a_target_that_cannot_work_is_told_so(sandbox, tmp_path, preset, message):
    """Exporting the pack alone needs no template for the target."""
    run = sandbox.run("--export-pack", preset, tmp_path / "game.pck")
    assert any(message in error for error in run.errors), run.output
    assert run.returncode == 1


def test_a_missing_python_is_an_export_error(sandbox, tmp_path):
    run = sandbox.run("--export-release", "Linux", tmp_path / "game", RECTPHYS_PYTHON="/no/python")
    assert any("No Python was found" in error for error in run.errors), run.output
    assert run.returncode == 1
