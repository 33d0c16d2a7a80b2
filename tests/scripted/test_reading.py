"""Levels of Godot's own nodes, and their measurements, with no Godot."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from rectphys import Goal, Hazard, LevelError, Pickup, Platformer, explore, load_level
from rectphys._nodes import measurements
from rectphys._nodes.fingerprints import fingerprint
from rectphys._nodes.godot_scene import GodotScene
from tests.scripted.scenes import SceneText, gap, start, write_game

SAMPLE = Path(__file__).with_name("samples") / "version-1.json"


@pytest.fixture
def project(tmp_path):
    shutil.copy(SAMPLE, write_game(tmp_path) / measurements.FILE_NAME)
    return tmp_path


def load(level, project):
    return load_level(level.save(project / "level.tscn"), stand_ins=True)


def test_bodies_and_areas_are_ours_and_groups_give_parts(project):
    level = start("plain").box("Coin", (60, -8), (8, 8), "Area2D", groups=["rectphys_pickup"])
    level.node("Spikes", "Node2D", (-60, 0), groups=["rectphys_hazard"])
    level.box("Area", (0, -4), (16, 8), "Area2D", "Spikes", collision_mask=2)
    level.node("Flag", "Marker2D", (90, -8), groups=["rectphys_goal"])
    level.node("Shelf", "StaticBody2D", (0, -40)).shape("Shelf", (32, 4), one_way_collision="true")
    level = load(level.shape("Shelf", (4, 32), "Post", at=(-60, 0)), project)
    assert [level[name].parts for name in ("Coin", "Spikes/Area", "Flag")] == [
        [Pickup()],
        [Hazard()],
        [Goal()],
    ]
    assert level["Shelf"].one_way and level.world.query_point((-60, -50))
    level["Hero"].control((1, 0))
    kinds = [event.kind for event in level.step(60)]
    assert kinds.index("pickup") < kinds.index("finish")


def test_without_stand_ins_the_error_names_them(project):
    with pytest.raises(LevelError, match="stand_ins=True"):
        load_level(project / "plain_gap.tscn")


def test_a_goal_that_is_not_saved_in_the_level_points_to_godot(project):
    with pytest.raises(ValueError, match=r"nothing at 'Exit'.* explore with --godot"):
        explore(load(start("plain"), project), goal="Exit")


def lifts():
    level = SceneText().box("Eased", (0, 0), (32, 8), "AnimatableBody2D")
    places = [(0, 0), (80, -40), (80, -40), (0, 0)]
    level.animate("Eased", ".:position", (0, 1, 1.5, 2), places, transitions=(-2, 1, 0.5, 1))
    level.node("Holder", "Node2D", (200, 0)).box("Swing", (30, 0), (32, 8), parent="Holder")
    level.animate("Holder", ".:position:y", (0, 1.25), [0.0, 90.0], loop_mode=2)
    points = "PackedVector2Array(0, 0, 60, 0, 0, 0, 0, -60, 0, 0, 120, 90)"
    curve = level.resource("Curve2D", f'_data = {{"points": {points}}}\npoint_count = 2')
    for name, y in ("Rail", 200), ("Track", 400):
        level.node(name, "Path2D", (0, y), curve=curve)
        script = "along.gd" if name == "Track" else None
        level.node("Follow", "PathFollow2D", parent=name, script=script, rotates="false")
    level.box("Cart", None, (32, 8), parent="Track/Follow").box("Car", None, (32, 8), parent="Rail")
    level.node(
        "Tow", "RemoteTransform2D", parent="Rail/Follow", remote_path='NodePath("../../Car")'
    )
    level.animate("Rail", "Follow:progress_ratio", (0, 2), [0.0, 1.0], loop_mode=2)
    return level.node("Hero", "plain.tscn", (-500, 0))


ALONG = """extends PathFollow2D
const SPEED := 40.0
func _physics_process(delta: float) -> void:
	progress += SPEED * delta
"""


def test_lifts_go_where_godot_takes_them(project, copy_of):
    (project / "along.gd").write_text(ALONG)
    level, names = (
        load(lifts(), project),
        ["Eased", "Holder/Swing", "Rail/Car", "Track/Follow/Cart"],
    )
    with copy_of(project) as copy:
        game = copy.launch()
        game.ask("open", "res://level.tscn", "Hero")
        real = game.ask("watch", names, 200)["poses"]
    for tick in range(1, 196):
        level.step()
        for name in names:  # Godot's clock may be two ticks behind
            near = np.array(real[name])[max(tick - 1, 1) : tick + 3, :2]
            assert np.abs(near - level[name].position).max(axis=1).min() < 0.6, (name, tick)
    assert all(np.ptp(real[name], axis=0).max() > 70 for name in names) and not level.unrun


def mark_of(project, name="staged.tscn"):
    scene = GodotScene(project / name)
    return fingerprint(scene, scene.heroes[0])


@pytest.mark.parametrize(
    ("file", "old", "new", "is_change"),
    [
        ("staged.gd", "-320.0", "-330.0", True),
        ("tuning.gd", "140.0", "150.0", True),
        ("project.godot", "[input]", "[physics]\n2d/default_gravity=500\n[input]", True),
        ("staged.gd", "\n", " # why\r\n\r\n", False),
        ("tuning.gd", "visits := 0", "visits := 1", False),
    ],
)
def test_measurements_know_when_the_hero_has_changed(project, file, old, new, is_change):
    before, path = mark_of(project), project / file
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    assert (mark_of(project) != before) == is_change


def test_a_level_that_changes_its_hero_needs_its_own_measurements(project):
    level = load(gap("plain", 80, pace=50.0), project)
    with pytest.raises(ValueError, match=r"changed since.*rectphys measure res://level.tscn"):
        explore(level, goal="Door")


def test_the_released_sample_opens_and_an_edit_to_it_counts(project):
    assert explore(load(gap("plain", 80), project), goal="Door", survey=False).run
    path = project / measurements.FILE_NAME
    data = json.loads(path.read_bytes())
    data["heroes"]["res://plain.tscn"]["settings"]["run_speed"] = 40
    path.write_bytes(b"\xef\xbb\xbf" + json.dumps(data, indent=1).replace("\n", "\r\n").encode())
    controller = load(gap("plain", 80), project)["Hero"].controller
    assert isinstance(controller, Platformer) and controller.run_speed == 40


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 1', '"version": 2', "upgrade rectphys"),
        ('"version": 1', '"version": "1"', 'write "version": 1'),
        ('"settings"', '"setings"', 'did you mean "settings"'),
        ('"delays": {}', '"delays": {"jmup": 1}', "has 'jmup', and takes only move"),
        ('"run_speed"', '"run_sped"', "no setting 'run_sped'"),
        ('"exact_apex": true', '"exact_apex": "yes"', "exact_apex"),
        ('"always_held": []', '"always_held": [1]', "always_held"),
        ('"heroes": {', '"heroes": {,', r"\.json:3: this is not JSON"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(project, old, new, reason):
    path = project / measurements.FILE_NAME
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(LevelError, match=reason):
        load(gap("plain", 80), project)
