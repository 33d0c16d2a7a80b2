import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from rectphys import World, explore, load_level
from rectphys._cli.app import app
from rectphys.drawing import SOLID
from rectphys.replay import Recorder
from tests.levels.samples import FLOOR, HERO, PLATFORMER, PROJECT, body, scene, write

NOISY = "import rectphys\nclass A(rectphys.Behaviour):\n def tick(s): print('hi'); 1 / 0\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    level = scene(FLOOR, HERO, resources=PLATFORMER)
    return write(tmp_path, {"project.godot": "", "level.tscn": level})


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def as_json(*arguments, code=0):
    result = command(*arguments, "--json")
    assert result.exit_code == code, result.output
    return json.loads(result.stdout)


def test_run_gives_the_hash_and_the_bodies(project):
    write(project, PROJECT)
    level = load_level("everything.tscn")
    level.step(90)
    result = as_json("run", "everything.tscn", "--ticks", 90)
    assert result["hashes"] == {"World": level.world.state_hash()}
    assert result["bodies"]["World/Crate"]["position"] == list(level["World/Crate"].position)
    assert result["skipped"][-1]["node"] == "World/Animation"


def test_run_takes_inputs_and_speaks_plainly():
    result = command("run", "level.tscn", "--ticks", 60, "--hold", "left+9", "--hold", "jump@5+3")
    assert "Played 60 ticks" in result.stdout and "World/Hero  at (-" in result.stdout
    assert "1 jump" in result.stdout


def test_names_are_printed_whatever_the_consoles_encoding(project):
    write(project, PROJECT)
    result = CliRunner(charset="ascii").invoke(app, ["run", "everything.tscn", "--ticks", "1"])
    assert result.exit_code == 0 and r"World/Gr\xfc\xdfe \u86d9" in result.stdout


def test_a_behaviour_that_prints_and_fails_leaves_the_json_whole(project):
    write(project, {"a.py": NOISY, "a.tscn": scene(body("A", behaviour='"res://a.py"'))})
    assert "a.py:3: ZeroDivisionError" in as_json("run", "a.tscn", code=1)["errors"][0]
    assert as_json("run", "a.tscn", "--no-behaviours")["errors"] == []


def test_a_run_is_recorded_replayed_and_played_again():
    first = as_json("run", "level.tscn", "--ticks", 50, "--hold", "right", "--record", "a.rprec")
    replayed = as_json("replay", "a.rprec", "--save", "tests/kept.rprec")
    assert (replayed["hash"], replayed["ticks"]) == (first["hashes"]["World"], 50)
    assert (replayed["first_difference"], replayed["scene"]) == (None, "res://level.tscn")
    assert as_json("run", "level.tscn", "--inputs", "tests/kept.rprec")["hashes"] == first["hashes"]
    assert command("replay", "a.rprec", "--save", "level.tscn").exit_code == 2


def test_replay_finds_the_last_play_test_and_reports_a_difference(project):
    world = World()
    box = world.add_body((0, 0))
    with Recorder._for_play_test(world, project / ".godot/rectphys/recordings", "a", "."):
        world.step(6)
        journal, world._engine.journal = world._engine.journal, None
        box.velocity = (9, 9)
        world._engine.journal = journal
        world.step(6)
    result = command("replay")
    assert (result.exit_code, "Tick 7 is the first that differs" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "none.tscn"], "no such file"),
        (["run", "level.tscn", "--hold", "right@soon"], "--hold takes"),
        (["run", "level.tscn", "--hold", "right", "--body", "Nobody"], "no body at 'Nobody'"),
        (["run", "level.tscn", "--record", "level.tscn"], ".rprec"),
        (["replay"], "has no recording"),
        (["replay", "level.tscn"], "not a rectphys recording"),
        (["render", "level.tscn", "-o", "a.bmp"], ".png or .gif"),
        (["render", "level.tscn", "-o", "no/a.png"], "no folder"),
        (["render", "level.tscn", "-o", "a.png", "--follow", "X"], "no body at 'X'"),
    ],
)
def test_bad_input_exits_2_with_the_cause(arguments, message):
    result = command(*arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert message in as_json(*arguments, code=2)["error"]


def test_render_draws_a_level_and_its_recording_alike():
    inputs = ["--ticks", 60, "--hold", "right", "--hold", "jump@10"]
    command("run", "level.tscn", *inputs, "--record", "a.rprec")
    as_json("render", "level.tscn", *inputs, "-o", "a.png", "--width", 400)
    as_json("render", "a.rprec", "-o", "b.png", "--width", 400)
    assert Image.open("a.png").width == 400
    assert Image.open("a.png").tobytes() == Image.open("b.png").tobytes()


def test_render_animates_in_real_time():
    follow = ["--follow", "World/Hero"]
    as_json("render", "level.tscn", "--ticks", 60, "--hold", "left", *follow, "-o", "a.gif")
    with Image.open("a.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (21, 50)


PRESS = body("Press", (0, 40), kind=1, waypoints="PackedVector2Array(0, 50)")
BOW_TIE = "PackedVector2Array(0, 0, 9, 9, 9, 0, 0, 9)"
FAULTS = {
    "inside-solid": body("A", (0, 100)),
    "crushed": body("A", (0, 92)) + PRESS,
    "falls-out": body("A", (300, 0)),
    "bad-polygon": body("A", kind=0, polygon=BOW_TIE),
    "refused": body("A", drag=-1),
    "missing-behaviour": body("A", behaviour='"res://none.py"'),
}
DOUBTS = {
    "skew": body("A", kind=0, skew=0.3),
    "mask-hits-nothing": body("A", kind=0, sensor="true", collision_mask=4),
    "built-in-physics": '\n[node name="A" type="Area2D" parent="World"]\n',
    "outside-world": body("A", parent="."),
    "suspect-file": body("A", gravty_scale=0),
}


@pytest.mark.parametrize("rule", [*FAULTS, *DOUBTS])
def test_check_finds(project, rule):
    write(project, {"a.tscn": scene(FLOOR, {**FAULTS, **DOUBTS}[rule])})
    (problem,) = as_json("check", "a.tscn", code=int(rule in FAULTS))["problems"]
    assert (problem["rule"], problem["node"][-1:], problem["line"] >= 17) == (rule, "A", True)
    strict = command("check", "a.tscn", "--strict")
    assert strict.exit_code == 1 and strict.stdout.startswith(f"a.tscn:{problem['line']}: ")


SPAWNED = PROJECT["parts/crate.tscn"].replace("pushable = true", "collision_layer = 4")


@pytest.mark.parametrize(
    ("name", "text", "warns"),
    [
        ("shot.tscn", SPAWNED, False),
        ("shot.tscn", SPAWNED.replace("layer = 4", "layer = 8"), True),
        ("other_level.tscn", scene(body("B", collision_layer=4)), True),
        ("shot.gd", "func f():\n\tset_collision_layer_value(3, true)", False),
        ("shot.gd", "func f(team):\n\tcollision_layer = 1 << team", False),
        ("shot.gd", "func f():\n\tcollision_layer = 0\n\treturn collision_layer == 4", True),
    ],
)
def test_a_mask_may_be_for_what_is_spawned_later(project, name, text, warns):
    write(project, {"a.tscn": scene(FLOOR, DOUBTS["mask-hits-nothing"]), name: text})
    assert len(as_json("check", "a.tscn")["problems"]) == warns


def test_check_passes_over_a_model_and_what_is_set_inside_it(project):
    nodes = """
[node name="Model" parent="." instance=ExtResource("model")]
[node name="Mesh" parent="Model/Rig"]
visible = false
[node name="Lamp" type="OmniLight3D" parent="Model/Rig/Hand"]
"""
    model = '[ext_resource type="PackedScene" path="res://model.glb" id="model"]\n'
    write(project, {"a.tscn": scene(FLOOR, nodes, resources=model), "model.glb": b"glTF\2\xff"})
    assert as_json("check", "a.tscn")["problems"] == []


def test_a_controller_on_a_hero_that_slides_is_named(project):
    write(project, {"a.tscn": scene(FLOOR, HERO + "slide_mode = 1\n", resources=PLATFORMER)})
    assert [each["rule"] for each in as_json("check", "a.tscn")["problems"]] == [
        "controller-unused"
    ]
    assert "slide_mode" in as_json("explore", "a.tscn", code=2)["error"]


def test_explore_keeps_to_the_level_above_an_endless_zone(project):
    zone = body("Zone", (0, 100_200), kind=0, sensor="true", size="Vector2(400000, 200000)")
    write(project, {"a.tscn": scene(FLOOR, HERO, zone, resources=PLATFORMER)})
    assert explore(load_level("a.tscn"), states=100_000, threads=1).complete


@pytest.mark.parametrize("output", ["a.png", "a.gif"])
@pytest.mark.parametrize("follow", [(), ("--follow", "Hero")])
def test_render_frames_a_level_that_comes_late_above_an_endless_zone(project, output, follow):
    world = World()
    with Recorder(world, project / "run.rprec"):
        world.step(5)
        world.add_body((5000, 520), size=(600, 64), kind="static")
        world.add_body((0, 101_000), size=(400_000, 200_000), kind="static", sensor=True)
        world.add_body((5000, 470), name="Hero")
        world.step(10)
    as_json("render", "run.rprec", "-o", output, *follow)
    with Image.open(output) as picture:
        picture.seek(picture.n_frames - 1)
        colours = {colour: count for count, colour in picture.convert("RGB").getcolors(1 << 20)}
    assert colours[SOLID] > 30_000


def test_check_passes_what_is_sound(project):
    nodes = [
        body("Touching", (0, 92)),
        body("Ledge", (50, 50), kind=0, one_way="true"),
        body("InTheLedge", (50, 52)),
        body("Ghost", (-50, 92), sensor="true"),
        body("OtherLayer", (100, 92), kind=0, collision_layer=2),
        body("Passing", (100, 90)),
        body("Ball", (-100, 0), velocity="Vector2(0, -6000)"),
    ]
    write(project, {"a.tscn": scene(FLOOR, *nodes), "crate.tscn": PROJECT["parts/crate.tscn"]})
    result = command("check", ".", "--strict")
    assert (result.exit_code, result.stdout) == (0, "Checked 3 scenes: 0 errors, 0 warnings.\n")


def test_check_takes_folders_goes_past_a_bad_file_and_runs_no_code(project):
    falls = scene(FLOOR, body("A", (300, 0), behaviour='"res://a.py"'))
    hidden = {".godot/c.tscn": "?", "off/.gdignore": "", "off/d.tscn": "?"}
    write(project, {"a/a.tscn": "?\n", "b/b.tscn": falls, "a.py": "open('ran', 'w')", **hidden})
    result = as_json("check", ".", code=2)
    assert [problem["rule"] for problem in result["problems"]] == ["unreadable", "falls-out"]
    assert len(result["scenes"]) == 3 and not (project / "ran").exists()


def test_any_path_may_begin_with_res(project, monkeypatch, tmp_path_factory):
    (project / "deep").mkdir()
    monkeypatch.chdir(project / "deep")
    assert (
        as_json("run", "res://level.tscn", "--ticks", 5, "--record", "res://a.rprec")["ticks"] == 5
    )
    assert (project / "a.rprec").exists() and command("replay", "res://a.rprec").exit_code == 0
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert len(as_json("check", "res://", "--project", project)["scenes"]) == 1
    assert "--project" in as_json("check", "res://level.tscn", code=2)["error"]


def test_warnings_of_one_kind_are_grouped(project):
    areas = "".join(f'\n[node name="A{n}" type="Area2D" parent="World"]\n' for n in range(30))
    write(project, {"level.tscn": scene(FLOOR) + areas})
    output = command("check", "level.tscn").stdout
    assert output.count("Area2D") == 3 and "27 more" in output and "30 warnings" in output
