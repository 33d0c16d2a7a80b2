"""The product as a designer gets it: from a wheel or a git URL, outside the checkout."""

import json
import os
import shutil
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from rectphys._native import extension
from rectphys._native.targets import TARGETS, file_name
from tests.editor.sandbox import Sandbox
from tests.godot.harness import ROOT

# Nothing of the checkout may help.
ALONE = {"PYTHONPATH": None, "RECTPHYS_PYTHON": None}
PIP = ("-m", "pip", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


@pytest.fixture
def sandbox(godot_path, tmp_path):
    return Sandbox.create(godot_path, tmp_path).copy("tests/install/game")


LIBRARIES = sorted(
    [*map(file_name, TARGETS), *map(extension.library_name, extension.DESKTOPS)]
    + [f"extension-{target}.cfg" for target in extension.DESKTOPS]
)


def copy_source(folder):
    for name in ("pylib", "addons", "tools"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def wheel(sandbox, folder):
    sandbox.command(sys.executable, *PIP, "wheel", *OFFLINE, "-w", folder, copy_source(folder))
    return next(folder.glob("*.whl"))


def git_url(sandbox, folder):
    git = (
        "git",
        "-C",
        copy_source(folder),
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@invalid",
    )
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        sandbox.command(*git, *arguments)
    return f"git+{folder.as_uri()}"


def environment_with_dependencies(folder):
    """A new environment that borrows the packages of this one, but not its rectphys."""
    builder = venv.EnvBuilder(symlinks=os.name != "nt")
    builder.create(folder)
    packages = sysconfig.get_path("purelib", "venv", {"base": str(folder)})
    Path(packages, "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(builder.ensure_directories(folder).env_exe)


def assert_plays(sandbox):
    run = sandbox.run("--fixed-fps", "60", "tests/install/game/game.tscn", **ALONE)
    assert "crate at (0.0, 92.0)" in run.output and not run.errors, run.output
    assert "engine mode: inside" in run.output, run.output


@pytest.mark.parametrize("package", [wheel, git_url])
def test_after_an_install_into_an_empty_project_play_works(sandbox, tmp_path, package):
    python = environment_with_dependencies(tmp_path / "meine Umgebung é")
    requirement = package(sandbox, tmp_path / "source")
    sandbox.command(python, *PIP, "install", *OFFLINE, "--ignore-installed", requirement, **ALONE)
    shutil.rmtree(tmp_path / "source", ignore_errors=True)

    probe = "import sys, rectphys._native; sys.modules['numba'] = None; rectphys.World().step()"
    probe += "; print(*sorted(path.name for path in rectphys._native.SHIPPED.iterdir()))"
    shipped = sandbox.command(python, "-c", probe, **ALONE, RECTPHYS_CACHE=tmp_path / "cache")
    assert shipped.split() == LIBRARIES and not (tmp_path / "cache").exists()

    command = shutil.which("rectphys", path=python.parent)
    assert "Ready." in sandbox.command(command, "install", sandbox.project, **ALONE)
    assert str(python) in sandbox.command(command, "doctor", sandbox.project, **ALONE)
    assert_plays(sandbox.import_project())
    with zipfile.ZipFile(sandbox.project / "addons/rectphys/library/rectphys.zip") as archive:
        assert sum("/libraries/" in name for name in archive.namelist()) == len(LIBRARIES)
    assert "up to date" in sandbox.command(command, "install", sandbox.project, **ALONE)


def test_a_teammate_presses_set_up_and_plays(sandbox, tmp_path):
    """The one test that downloads packages, as the button does."""
    sandbox.install().copy("tests/godot/suite.gd", "tests/editor/editor_suite.gd")
    sandbox.copy("tests/install/teammate.gd").import_project()
    committed = sorted((sandbox.project / "addons").rglob("*.*"))
    before = [path.read_bytes() for path in committed]

    sandbox.home = tmp_path / "teammate é"
    bare = tmp_path / "bare"
    venv.create(bare, symlinks=os.name != "nt")
    path = os.pathsep.join([sysconfig.get_path("scripts", "venv", {"base": str(bare)}), os.defpath])
    changes = ALONE | {"PATH": path, "PIP_USER": "true", "PIP_CONSTRAINT": "absent.txt"}
    changes["PIP_CONFIG_FILE"] = os.environ.get("PIP_CONFIG_FILE") or users_pip_config()
    run = sandbox.run_in_editor("tests/install/teammate.gd", timeout=900, **changes)
    run.check_case("test_set_up")

    record = json.loads((sandbox.home / "config/rectphys/interpreter.json").read_bytes())
    assert Path(record["python"]).is_relative_to(sandbox.home)
    assert [path.read_bytes() for path in committed] == before
    assert_plays(sandbox)


def users_pip_config():
    """The sandbox hides the user's settings, and pip may need its own to reach an index."""
    path = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "pip/pip.conf")
    return path if path.is_file() else None
