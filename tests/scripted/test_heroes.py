"""Measures the heroes of `game` in real Godot, and has the real game play what Explore finds."""

import functools
import json

import pytest
from typer.testing import CliRunner

from rectphys import Platformer, TopDown, explore, load_level
from rectphys._cli.app import app
from rectphys._exploring import confirming
from rectphys._exploring.scripted import ScriptedLevel, start_scripted
from rectphys._measuring import actions
from rectphys._measuring import game as games
from rectphys._measuring.measure import measure
from rectphys._nodes import measurements
from rectphys._nodes.godot_scene import GodotScene
from tests.scripted.scenes import HEROES, SceneText, gap, start, write_game

SCRIPTS = {
    "plain": {"run_speed": 150, "air_jumps": 0, "jump_cut": "none", "coyote_time": 0},
    "polished": {
        **{"run_speed": 180, "acceleration": 900, "deceleration": 1300, "air_control": 0.5},
        **{"turn_acceleration": 2400, "air_braking": 0, "fall_gravity_scale": 1.6},
        **{"max_fall_speed": 420, "jump_cut": "gravity", "cut_gravity_scale": 3},
        **{"air_jumps": 1, "coyote_time": 5 / 60},
    },
    "staged": {"run_speed": 140, "easing": 12, "stop_easing": 18, "jump_cut": "speed"},
    "overhead": {"speed": 90, "acceleration": 700, "deceleration": 1000, "diagonals": "fast"},
}


def confirm(path, copy_of, goal="Door", **options):
    played = ScriptedLevel(load_level(path, stand_ins=True), None, goal, ())
    with copy_of(path.parent) as copy:
        measurement = played.measurement(None, print)
        options = {"states": 60_000, "survey": False} | options
        return played.confirm(measurement, copy, options, lambda *_: None)


def wins(path, inputs, copy_of, door="Door"):
    """Whether the door sees the hero, when a fresh game is given these inputs and no help."""
    with copy_of(path.parent) as copy:
        game = copy.launch()
        game.ask("open", f"res://{path.name}", "Hero")
        game.ask("listen")
        played = game.ask("play", inputs)
    return not played["mishap"] and door in [name for _, name in played["met"]]


@pytest.mark.parametrize("hero", HEROES)
def test_the_settings_are_the_scripts_own(measured, hero):
    found = measured(hero)
    assert isinstance(found.controller, TopDown if hero == "overhead" else Platformer)
    for name, value in SCRIPTS[hero].items():
        expected = value if isinstance(value, str) else pytest.approx(value, rel=0.02, abs=0.01)
        assert getattr(found.controller, name) == expected, (name, found)
    assert max(found.errors.values()) < 2, found.errors


def test_actions_are_found_by_trying_and_a_move_that_is_not_fitted_is_named(measured):
    staged = measured("staged")
    assert staged.actions == {"left": "west", "right": "east", "jump": "a", "dash": "b"}
    assert staged.delays == {"jump": 1} and staged.controller.dash_distance == pytest.approx(48)
    assert staged.not_fitted == ['"hook" did nothing on a bare floor']
    assert measured("polished").always_held == ["hurry"]


@pytest.mark.parametrize("hero", HEROES[1:])  # the tests below have the plain one
def test_the_inputs_that_are_stored_win_the_real_game(game, measured, copy_of, hero):
    measured(hero)
    found = confirm(game / f"{hero}_gap.tscn", copy_of)
    assert found.confirmed and "confirmed in Godot" in found.verdict, found
    assert sum(ticks for _, ticks in found.inputs) == len(found.run) == len(found.path) - 1
    assert wins(game / f"{hero}_gap.tscn", found.inputs, copy_of)


def test_an_area_that_kills_is_learned_and_a_lift_is_ridden(game, measured, copy_of):
    measured("plain")
    level = gap("plain", 330).box("Lift", (150, 4), (48, 8), "AnimatableBody2D")
    level.animate("Lift", ".:position", (0, 3), [(150, 4), (380, 4)], loop_mode=2)
    level.box("Spikes", (60, -4), (24, 8), "Area2D", script="deadly.gd")
    level.box("Pit", (0, 200), (4000, 100), "Area2D", script="deadly.gd")
    path = level.save(game / "lift.tscn")
    found = confirm(path, copy_of, survey=True, states=40_000)
    assert found.confirmed and not found.soft_locks, found
    assert "Spikes hurt the hero in Godot" in str(found) and wins(path, found.inputs, copy_of)


def test_a_run_is_steered_back_over_slopes(game, measured, copy_of):
    measured("plain")
    level = start("plain").node("Hills", "StaticBody2D")
    hills = "100, 0, 160, -40, 220, 0, 260, -30, 330, 10, 330, 40, 100, 40"
    level.node(
        "Shape", "CollisionPolygon2D", parent="Hills", polygon=f"PackedVector2Array({hills})"
    )
    level.box("Ledge", (440, 30), (30, 40)).box("Door", (440, 0), (8, 8), "Area2D")
    path = level.save(game / "hills.tscn")
    found = confirm(path, copy_of)
    assert found.confirmed and wins(path, found.inputs, copy_of), found


def test_a_spring_that_no_way_goes_round_is_passed_to_a_marker(game, measured, copy_of):
    measured("plain")
    level = start("plain").box("Spring", (50, -50), (8, 100), "Area2D", script="spring.gd")
    level.node("Flag", "Marker2D", (90, -8))
    found = confirm(level.save(game / "flag.tscn"), copy_of, "Flag")
    assert found.confirmed and not found.notes and found.path[:, 1].min() < -80, found
    assert (abs(found.path[-1] - (90, -8)) < (6 + 8.5, 8 + 8.5)).all()


def test_a_level_that_its_script_builds_is_played_as_it_is_built(game, measured, copy_of):
    measured("plain")
    SceneText("Door", "Area2D").shape(".", (12, 24)).save(game / "door.tscn")
    level = SceneText(script="builder.gd").box("Start", (0, 20), (200, 40))
    level.box("Thorns", (130, 20), (60, 40)).box("Bars", (70, -200), (16, 400))
    path = level.save(game / "built é.tscn")
    level = load_level(path, stand_ins=True)
    with pytest.raises(ValueError, match=r"no hero.* --godot"):
        explore(level, goal="Door")
    with copy_of(game) as copy:
        played = start_scripted(level, copy, None, "Door@1", ())
        options = {"states": 60_000, "survey": False}
        found = played.confirm(played.measurement(None, print), copy, options, lambda *_: None)
    assert found.confirmed and found.path[-1, 0] > 310, found
    assert found.notes == ["Thorns hurt the hero in Godot, and is taken for a hazard."]
    assert found.inputs[0] == ([], pytest.approx(240, abs=2))
    assert wins(path, found.inputs[1:], copy_of, "Door@1")


def test_a_script_that_fails_to_build_its_level_is_named(game, copy_of):
    (game / "unbuilt.gd").write_text("extends Node2D\nfunc _ready() -> void:\n\t$Gone.free()\n")
    path = SceneText(script="unbuilt.gd").box("Start", (0, 20), (8, 8)).save(game / "unbuilt.tscn")
    with copy_of(game) as copy, pytest.raises(ValueError, match=r"no hero.* res://unbuilt.gd:3"):
        start_scripted(load_level(path, stand_ins=True), copy, None, None, ())


def test_a_late_start_and_a_long_run_up_are_fitted_after_the_actions_change(tmp_path, copy_of):
    hero = SceneText("Hero", "CharacterBody2D", script="drowsy.gd").shape(".", (8, 8))
    scene = GodotScene(hero.save(write_game(tmp_path) / "drowsy.tscn"))
    former = measurements.Measurement(TopDown(), {"right": "move_left"}, [], {}, {}, [], "")
    measurements.save(tmp_path, "res://drowsy.tscn", former)
    with copy_of(tmp_path) as copy:
        found = measure(scene, scene.root, copy).measurement
    assert found.controller.speed == pytest.approx(300) and found.delays == {"start": 1}
    assert found.errors["run and stop"] < 0.5 and found.actions["right"] == "move_right"


def test_a_wall_that_only_the_game_has_is_where_the_two_part(game, measured, copy_of, monkeypatch):
    measured("plain")
    monkeypatch.setattr(confirming, "_MOST_BLIND_TRIES", 2)
    code = "extends StaticBody2D\nfunc _ready() -> void:\n\tcollision_layer = 1\n\t$Gone.free()\n"
    (game / "late.gd").write_text(code)
    level = gap("plain", 0).box("Wall", (160, -200), (16, 400), script="late.gd", collision_layer=2)
    found = confirm(level.save(game / "walled.tscn"), copy_of)
    assert not found.confirmed and found.verdict.startswith("Not confirmed")
    assert found.parted.position[0] == pytest.approx(146, abs=1) and not found.inputs
    assert "A script failed in Godot: res://late.gd:4" in str(found)


def test_an_action_that_the_project_lacks_is_named(game, measured, copy_of):
    misspelt = measured("plain")._replace(always_held=["hury"])
    played = ScriptedLevel(load_level(game / "plain_gap.tscn", stand_ins=True), None, "Door", ())
    with copy_of(game) as copy, pytest.raises(ValueError, match="names the action 'hury'"):
        played.confirm(misspelt, copy, {}, lambda *_: None)


def test_a_gap_that_is_too_wide_gets_its_place_a_fix_and_the_moves_left_out(game, measured):
    measured("staged")
    level = load_level(gap("staged", 150).save(game / "wide.tscn"), stand_ins=True)
    found = explore(level, goal="Door", states=400_000)
    assert found.run is None and "an estimate" in found.verdict and '"hook"' in found.verdict
    assert "too wide" in found.blocked.reason and 90 < found.blocked.position[0] < 260
    found.fixes[0].apply(level)
    assert explore(level, goal="Door", states=1, previous=found.fixes[0].run, survey=False).run


def test_pytest_plays_it_with_no_godot_and_says_that_it_is_an_estimate(game, measured, play):
    measured("plain")
    found = play(game / "plain_gap.tscn").assert_finishable(goal="Door", states=60_000)
    assert found.verdict.startswith("Can probably") and not found.confirmed
    assert "falls near" in found.open_questions[0]


def rectphys(*arguments, code=0, godot=None):
    environment = {"GODOT": godot, "PATH": ""}
    done = CliRunner().invoke(app, [*map(str, arguments), "--json"], env=environment)
    assert done.exit_code == code, done.output
    return json.loads(done.stdout)


def test_the_commands_add_one_file_and_leave_the_saves_alone(
    godot, godot_path, tmp_path, monkeypatch
):
    project, home = write_game(tmp_path / "my gäme"), tmp_path / "home"
    before = {path: path.read_bytes() for path in project.iterdir()}
    level = ["explore", project / "plain_gap.tscn", "--goal", "Door", "--states", 20_000]
    saved = tmp_path / "hero.tres"
    with monkeypatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(home))
        assert "rectphys measure" in rectphys(*level, code=2)["error"]
        (proof,) = rectphys(*level, "--godot", godot=str(godot_path))["levels"]
        assert proof["confirmed"] and not proof["estimate"] and proof["inputs"]
        (guess,) = rectphys(*level[:3], "250,-8", *level[4:])["levels"]
        assert guess["finished"] and guess["estimate"] and not guess["confirmed"]
        # An import takes seconds, and one has been tried by now.
        patch.setattr(games, "GameCopy", functools.partial(games.GameCopy, is_imported=True))
        hero = rectphys("measure", project / "plain.tscn", "--godot", godot_path, "--save", saved)
        assert hero["controller"] == "Platformer" and hero["error"] < 0.5
    (project / "rectphys-heroes.json").unlink()
    assert {path: path.read_bytes() for path in project.iterdir()} == before and not home.exists()
    script = tmp_path / "read.gd"
    script.write_text(READ)
    read = godot.run("-s", script, "--", saved.as_posix()).values["settings"]
    assert read == [hero["settings"]["jump_height"], True, 3, "ui_accept"]


READ = """extends SceneTree
func _init() -> void:
	var it: RectPlatformer = load(OS.get_cmdline_user_args()[0])
	var values := [it.jump_height, it.exact_apex, it.jump_cut, it.jump_action]
	print("@@value settings ", JSON.stringify(values))
	quit()
"""


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("while true:\n\t\tpass", "the game hung for 2 s"),
        ("OS.kill(OS.get_process_id())", "the game crashed"),
        ("get_tree().paused = true", "the game paused"),
        ("move_and_slide(", r"measured: its script does not compile; mend res://odd.gd:\d"),
        ("position.x += 1", "it moves with nothing pressed"),
        ('get_node("/root/Gone").name = "x"', r"--right\. The first error .* res://odd.gd:3"),
    ],
)
def test_a_hero_that_cannot_be_measured_gets_the_reason(
    tmp_path, copy_of, monkeypatch, body, reason
):
    monkeypatch.setattr(games, "PATIENCE_SECONDS", 2 if "hung" in reason else 20)
    monkeypatch.setattr(actions, "_SETTLING", (4.0,) if "paused" in reason else (0.5,))
    (tmp_path / "project.godot").write_text("config_version=5\n")
    code = f"extends CharacterBody2D\nfunc _physics_process(_delta: float) -> void:\n\t{body}\n"
    (tmp_path / "odd.gd").write_text(code)
    hero = SceneText("Hero", "CharacterBody2D", script="odd.gd").shape(".", (8, 8))
    scene = GodotScene(hero.save(tmp_path / "odd.tscn"))
    with copy_of(tmp_path) as copy, pytest.raises(ValueError, match=reason):
        measure(scene, scene.root, copy)
    assert not (tmp_path / "rectphys-heroes.json").exists()
