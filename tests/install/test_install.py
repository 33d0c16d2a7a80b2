"""`rectphys install` and `rectphys doctor`, run in this process on throwaway projects."""

import json
import runpy
import shutil
import sys
import venv
from pathlib import Path

import pytest
from typer.testing import CliRunner

import rectphys
from rectphys._cli.app import app
from rectphys._native import targets
from rectphys._packaging.setup import addon, interpreter, source
from rectphys._packaging.setup.files import read_tree

SAMPLES = Path(__file__).parent / "samples"
SETTINGS = '; mine\nconfig_version=5\n\n[application]\n\nconfig/name="Größe"\n'


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(interpreter, "record_path", lambda: tmp_path / "user/interpreter.json")
    monkeypatch.delenv("RECTPHYS_PYTHON", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(source.PACKAGE.parent))
    folder = tmp_path / "mein Spiel [größe] 蛙"
    folder.mkdir()
    (folder / "project.godot").write_text(SETTINGS, "utf-8")
    return folder


@pytest.fixture
def installed(project):
    run("install", project)
    return project / "addons/rectphys"


def run(*arguments, exit_code=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output


def problems(project):
    output = CliRunner().invoke(app, ["doctor", str(project), "--json"])
    found = {
        each["subject"]: each for each in json.loads(output.stdout) if each["state"] == "problem"
    }
    assert output.exit_code == bool(found)
    return found


def ship(monkeypatch, changes):
    """Stand in for a later release, whose addon differs in these files. None drops one."""
    files = {
        name: data for name, data in (source.addon_files() | changes).items() if data is not None
    }
    monkeypatch.setattr(source, "addon_files", lambda: files)


def test_one_version_is_stated_everywhere():
    assert rectphys.__version__ == source.version() == addon.installed_version(source.ROOT)


def test_install_copies_enables_and_records(project, installed):
    assert (installed / "plugin.gd").read_bytes() == source.addon_files()["plugin.gd"]
    settings = (project / "project.godot").read_text("utf-8")
    assert settings.startswith(SETTINGS) and "addons/rectphys/plugin.cfg" in settings
    assert Path(interpreter.choose(project).python) == Path(sys.executable)
    assert not any(sys.executable.encode() in data for data in read_tree(project).values())
    assert problems(project) == {}


def test_installing_again_changes_nothing_even_after_git_changed_line_endings(project, installed):
    script = installed / "plugin.gd"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    before = read_tree(project)
    assert "up to date" in run("install", project)
    assert read_tree(project) == before


def test_an_upgrade_replaces_adds_and_removes_but_keeps_the_users_files(
    project, installed, monkeypatch
):
    (installed / "notes.txt").write_text("mine")
    (installed / "editor/scene.gd").write_text("# my edit")
    ship(monkeypatch, {"plugin.gd": b"# new", "more/new.gd": b"# added", "editor/command.gd": None})
    assert "Kept your edits" in run("install", project)
    assert (installed / "plugin.gd").read_text() == "# new"
    assert (installed / "more/new.gd").read_text() == "# added"
    assert not (installed / "editor/command.gd").exists()
    assert (installed / "notes.txt").read_text() == "mine"
    assert (installed / "editor/scene.gd").read_text() == "# my edit"


@pytest.mark.parametrize("new", [b"# new", None])
def test_an_upgrade_stops_at_an_edit_and_force_keeps_a_copy(project, installed, monkeypatch, new):
    (installed / "plugin.gd").write_text("# my edit")
    (installed / "plugin.gd.edited").write_text("# an earlier edit")
    ship(monkeypatch, {"plugin.gd": new, "other.gd": b"# added"})
    before = read_tree(project)
    assert "plugin.gd" in run("install", project, exit_code=1)
    assert read_tree(project) == before
    run("install", project, "--force")
    after = read_tree(installed)
    assert after.get("plugin.gd") == new
    assert after["plugin.gd.edited"] == b"# an earlier edit"
    assert after["plugin.gd.edited1"] == b"# my edit"


def test_without_a_manifest_a_different_file_counts_as_edited(project, installed):
    (installed / "library/manifest.json").write_text("<<<<<<< HEAD")
    (installed / "plugin.gd").write_text("# whose?")
    assert "--force" in run("install", project, exit_code=1)


def test_a_manifest_cannot_name_files_outside_the_addon(project, installed):
    (project / "mine.gd").write_bytes(b"extends Node\n")
    sample = (SAMPLES / "manifest-1.json").read_text()
    (installed / "library/manifest.json").write_text(sample.replace("retired", "../../mine"))
    run("install", project)
    assert (project / "mine.gd").exists()


def test_an_older_rectphys_does_not_downgrade_a_project(project, installed):
    (installed / "plugin.cfg").write_text('[plugin]\nversion="99.0.0"\n')
    assert "older" in run("install", project, exit_code=1)
    assert "the addon is 99.0.0" in problems(project)["python"]["message"]


def test_version_1_of_the_manifest_and_the_record_are_read(project, installed):
    (installed / "retired.gd").write_bytes(b"extends Node\n")
    shutil.copy(SAMPLES / "manifest-1.json", installed / "library/manifest.json")
    shutil.copy(SAMPLES / "interpreter-1.json", interpreter.record_path())
    run("install", project)
    assert not (installed / "retired.gd").exists()
    projects = json.loads(interpreter.record_path().read_bytes())["projects"]
    assert projects.keys() == {"/games/frogs", project.as_posix()}


def test_doctor_names_each_fault_with_its_remedy(project, tmp_path, monkeypatch):
    assert "has no project.godot" in problems(tmp_path)["project"]["message"]
    found = problems(project)
    assert (
        "rectphys install" in found["addon"]["remedy"] and "disabled" in found["plugin"]["message"]
    )
    run("install", project)
    (project / "addons/rectphys/plugin.gd").unlink()
    assert problems(project)["addon"]["message"] == "Missing: plugin.gd"

    monkeypatch.setenv("RECTPHYS_PYTHON", str(tmp_path / "nowhere"))
    assert "Unset RECTPHYS_PYTHON" in problems(project)["python"]["remedy"]
    bare = venv.EnvBuilder()
    bare.create(tmp_path / "bare")
    monkeypatch.setenv("RECTPHYS_PYTHON", bare.ensure_directories(tmp_path / "bare").env_exe)
    monkeypatch.delenv("PYTHONPATH")
    assert "No module named 'rectphys'" in problems(project)["python"]["message"]


def test_doctor_looks_where_godot_does(project, installed, tmp_path, monkeypatch):
    """At a Flatpak's record, and then at the addon's own runtime before PATH."""
    monkeypatch.setenv("HOME", str(tmp_path))
    inside = tmp_path / ".var/app/org.godotengine.Godot/config/rectphys/interpreter.json"
    inside.parent.mkdir(parents=True)
    interpreter.record_path().rename(inside)
    archive = installed / source.runtime_archive(targets.host())
    archive.write_bytes(b"cut short")
    assert interpreter.choose(project).origin == str(inside)
    inside.unlink()
    assert "is damaged" in problems(project)["python"]["message"]


@pytest.mark.parametrize(
    ("output", "remedy"),
    [
        ("ERROR: Could not install packages: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: No matching distribution found for numpy>=2.0", "no release for this Python"),
        ("Retrying after NewConnectionError\nERROR: No matching distribution found", "internet"),
        ("ERROR: Something new", "(ERROR: Something new)"),
    ],
)
def test_set_up_names_the_cause_of_a_failure(output, remedy):
    explain = runpy.run_path(source.ROOT / source.ADDON / "editor/set_up.py")["explain"]
    said = explain([*output.splitlines(), "[notice] A new release of pip is available"])
    assert remedy in said and ("internet" in said) == (remedy == "internet")
