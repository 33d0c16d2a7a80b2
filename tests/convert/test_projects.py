"""Converts the project in `game`, and smaller ones."""

import itertools
import json
import shutil
import sys
from pathlib import Path

import pytest

from rectphys import load_level
from rectphys._convert import backups
from rectphys._convert.classes import NODES
from rectphys._convert.plan import make_plan
from tests.convert.projects import plan_of
from tests.editor.sandbox import Sandbox
from tests.godot.harness import ROOT
from tests.levels.samples import write

GAME = Path(__file__).with_name("game")
SHAPE = """[sub_resource type="RectangleShape2D" id="box"]\n"""


def contents(project):
    """The user's own files."""
    paths = (path for path in project.iterdir() if path.is_file() and path.suffix != ".uid")
    return {path.name: path.read_bytes() for path in paths}


def copy_game(project):
    shutil.copytree(GAME, project, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".gdignore"))
    scene = project / "trap.tscn"
    scene.write_bytes(scene.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    return project


def convert(sandbox, *options, code=1):
    program = ["--godot", sandbox.godot.executable]
    command = [sys.executable, "-m", "rectphys", "convert", sandbox.project, "--json"]
    return json.JSONDecoder().raw_decode(sandbox.command(*command, *program, *options, code=code))[
        0
    ]


def play(sandbox):
    run = sandbox.run("--fixed-fps", "120", "-s", GAME.with_name("play.gd"), timeout=120)
    assert not run.errors, run.output
    return run.values


@pytest.fixture(scope="module")
def converted(godot_path, classes, tmp_path_factory):
    sandbox = Sandbox.create(godot_path, tmp_path_factory.mktemp("convert"))
    copy_game(sandbox.project)
    names = {name for each in NODES for name in classes.added(each) | classes.godots(each)}
    names |= {"state", "facing", "heard", "metadata/mark", "script", "free", "nothing"}
    (sandbox.project / "names.json").write_text(json.dumps(sorted(names)))
    played, old = play(sandbox.import_project()), contents(sandbox.project)
    held = convert(sandbox)
    assert held["files"] and held["backup"] is None and contents(sandbox.project) == old
    return sandbox, old, played, convert(sandbox, "--force")


def test_the_game_plays_as_it_did_after_the_one_edit(converted):
    sandbox, _, before, _ = converted
    script = sandbox.project / "crate.gd"
    text = script.read_bytes()
    script.write_bytes(text.replace(b"apply_torque_impulse(5.0)", b"pass"))
    after = play(sandbox)
    script.write_bytes(text)
    assert before["counts"][:4] == [6, 99 + 12 + 2 * 30, 2, 2] and before["places"]["jump"] > 100
    assert before["answers"]["by_name"] == [["signal", "call", "group"], 9, ["kill"]]
    for question, answer in before["answers"].items():
        assert after["answers"][question] == answer, question
    assert after["counts"] == before["counts"]
    assert after["places"] == pytest.approx(before["places"], abs=1)
    assert load_level(sandbox.project / "level.tscn").world.state_hash() == after["hash"]


def test_shapes_are_saved_on_their_bodies(converted):
    level = load_level(converted[0].project / "level.tscn")
    hero, gate = level["Hero"], level["Gate"]
    assert (hero.size, hero.corner_radius, hero.shape_offset) == ((16, 28), 8, (0, -14))
    assert (level["Coin"].size, level["Coin"].corner_radius) == ((12, 12), 6)
    assert (level["Trap"].size, level["WideTrap"].size) == ((20, 20), (300, 20))
    assert level["Exit"].sensor and level["Exit"].enabled and level.world.gravity == (0, 2100)
    assert gate.one_way and gate.one_way_direction == (1, 0)
    assert [level.properties(name)["damage"] for name in ("Trap", "WideTrap")] == [99, 3]


def test_the_report_has_the_file_and_line_of_all_that_needs_a_person(converted):
    report = converted[3]
    assert [(each["file"], each["line"]) for each in report["edits"]] == [
        ("res://crate.gd", 5),
        ("res://level.gd", 18),
    ]
    assert "own_size" in report["edits"][1]["message"]
    assert report["needs"] == report["edits"][:1] and not report["will_run"]
    assert report["verdict"].endswith("torque or joints. Mend res://crate.gd:5.")
    (lost,) = report["lost"]
    assert converted[1]["level.tscn"].splitlines()[lost["line"] - 1] == b"inertia = 2.0"


def test_a_second_run_changes_nothing_and_undo_puts_back_every_byte(converted, classes, tmp_path):
    project = shutil.copytree(converted[0].project, tmp_path / "copy")
    new = contents(project)
    assert b"; A comment" in new["level.tscn"]
    assert new["trap.tscn"].count(b"\r\n") == new["trap.tscn"].count(b"\n")
    assert make_plan(project, classes).files == {}
    (project / "hero.gd").write_text("# later work")
    assert [path.read_text() for path in backups.undo(project).edited] == ["# later work"]
    assert contents(project) == converted[1]
    with pytest.raises(ValueError, match="no conversion to undo"):
        backups.undo(project)


BUILT_IN = """[gd_scene format=3]
[sub_resource type="GDScript" id="code"]
script/source = "extends Node
func f():
	var a: Area2D = 1
"
[node name="A" type="Node"]
script = SubResource("code")
"""


def test_the_last_line_says_whether_godot_loads_the_game(converted, tmp_path):
    sandbox = Sandbox.create(converted[0].godot.executable, tmp_path)
    files = {
        "wall.gd": "class_name Wall extends StaticBody2D\n",
        "user.gd": "class_name User\nfunc f(wall: Wall) -> void:\n\tvar other: Node3D = wall\n",
        "unused.gd": "This was never a script.",
        "a.tscn": BUILT_IN,
    }
    write(sandbox.project, files)
    command = [sys.executable, "-m", "rectphys", "convert", sandbox.project]
    command += ["--godot", sandbox.godot.executable]
    said = sandbox.command(*command, code=1)
    verdict = "The game will not run as it is. Mend res://a.tscn:5, res://user.gd:3.\n"
    assert f"\n\n{verdict}" in said and "Ready" not in said
    write(sandbox.project, {"user.gd": "class_name User\n"})
    (sandbox.project / "a.tscn").unlink()
    result = convert(sandbox, "--in-editor", code=0)
    assert result["will_run"] and result["text"].endswith("Godot loads its scripts.")


def test_a_conversion_that_is_killed_at_any_write_loses_nothing(classes, tmp_path, monkeypatch):
    project = copy_game(tmp_path)
    old, files, replace = contents(project), make_plan(project, classes).files, Path.replace
    monkeypatch.setattr(backups.os, "fsync", lambda _: None)
    for last in itertools.count():
        writes = itertools.count()

        def dying(draft, target, last=last, writes=writes):
            if next(writes) == last:
                raise KeyboardInterrupt
            return replace(draft, target)

        monkeypatch.setattr(Path, "replace", dying)
        try:
            backups.write(project, files, "")
            break
        except KeyboardInterrupt:
            if backups.is_cut_short(project):
                backups.undo(project)
        assert contents(project) == old
    assert last > 2 * len(files) and all(path.read_bytes() == new for path, new in files.items())


def test_a_backup_of_version_1_opens_and_one_that_points_outside_is_refused(tmp_path):
    folder = tmp_path / backups.FOLDER / "001"
    (folder / "files").mkdir(parents=True)
    (folder / "files/a.gd").write_text("old")
    text = '{"version": 1, "state": "written", "files": {"%s": {"existed": true, "converted": ""}}}'
    (folder / "manifest.json").write_text(text % "../a.gd")
    with pytest.raises(ValueError, match="damaged"):
        backups.undo(tmp_path)
    (folder / "manifest.json").write_text(text % "a.gd")
    assert (
        backups.undo(tmp_path).files == ["res://a.gd"] and (tmp_path / "a.gd").read_text() == "old"
    )


def test_a_selection_takes_what_shares_its_script_and_leaves_the_rest(classes, tmp_path):
    plan = make_plan(copy_game(tmp_path), classes, ["res://level.tscn::Trap"])
    names = {path.name for path in plan.files}
    assert {"trap.tscn", "trap.gd", "twin_trap.tscn"} < names and not names & {
        "hero.tscn",
        "coin.gd",
    }
    assert b"exit: Area2D" in plan.files[tmp_path / "level.gd"]
    assert b"traps: Array[RectArea2D]" in plan.files[tmp_path / "level.gd"]


LINES = {
    "var a: Area2D = $Area2D/RayCast2D #Area2D": "var a: RectArea2D = $Area2D/RayCast2D #Area2D",
    'print("Area2D", %Area2D, 5 %size)': 'print("Area2D", %Area2D, 5 %own_size)',
    "var d := {size = size, 1: Rect2().size}": "var d := {size = own_size, 1: Rect2().size}",
    't.tween_property(self, "size", 1, 1)': 't.tween_property(self, "own_size", 1, 1)',
    'find_children("Area2D", "Area2D")': 'find_children("Area2D", "RectArea2D")',
    "set_monitoring.call_deferred(false)": 'set_deferred(&"monitoring", false)',
    "print(is_monitorable())": "print(self.monitorable)",
    'call_deferred("set_monitoring", true)': 'set_deferred(&"monitoring", true)',
    "get_parent().get_world_2d().direct_space_state": "RectSpace.of(get_parent())",
}


@pytest.mark.parametrize(("old", "new"), LINES.items())
def test_a_line_of_a_script(classes, tmp_path, old, new):
    files, _ = plan_of(classes, tmp_path, a_gd=f"extends Area2D\nvar size\nfunc f():\n\t{old}\n")
    assert files["a.gd"] == f"extends RectArea2D\nvar own_size\nfunc f():\n\t{new}\n"


def test_a_hand_edited_scene_is_converted(classes, tmp_path):
    scene = f"""[gd_scene format=3]
{SHAPE}[node name="Top" type="Node2D"]
[node name="Coin" type="Area2D" parent="Gone"]
script = Resource("res://a.gd")
size = 2
[node name="Wall" type="Node2D" parent="."]
[node name="Wall" type="StaticBody2D" parent="."]
[node name="Box" type="CollisionShape2D" parent="Wall"]
transform = Transform2D(2, 0, 0, 1, 5, 6)
shape = SubResource("box")
"""
    files, report = plan_of(
        classes, tmp_path, a_tscn=scene, a_gd="extends Area2D\n@export var size = 1"
    )
    shutil.copytree(ROOT / "addons", tmp_path / "addons")
    level = load_level(write(tmp_path, files) / "a.tscn")
    assert (level["Wall"].size, level["Wall"].shape_offset) == ((40, 20), (5, 6))
    assert level["Gone#Coin"].sensor and level.properties("Gone#Coin")["own_size"] == 2
    assert report.will_run


def test_what_cannot_be_converted_is_left_and_named(classes, tmp_path):
    scene = f"""[gd_scene format=3]
[ext_resource type="Script" path="res://a.cs" id="1"]
[ext_resource type="PackedScene" path="res://gone.tscn" id="2"]
{SHAPE}[node name="Top" type="Node2D"]
[node name="Sharp" type="Area2D" parent="."]
script = ExtResource("1")
[node name="Gone" parent="." instance=ExtResource("2")]
[node name="Wall" type="StaticBody2D" parent="."]
[node name="Box" type="CollisionShape2D" parent="Wall"]
shape = SubResource("box")
[node name="Old" type="TileMap" parent="."]
"""
    files, report = plan_of(classes, tmp_path, a_tscn=scene, b_scn="RSRC", c_tscn="<<<<<<< ours")
    assert '"Sharp" type="Area2D"' in files["a.tscn"] and '"Box" type="Node2D"' in files["a.tscn"]
    for text in ["a.tscn:7: Sharp", "res://b.scn:1", "res://c.tscn:1"]:
        assert text in report.to_text()
    assert "Old" not in report.to_text() and not report.will_run
