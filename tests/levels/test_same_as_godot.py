"""The scene reader against real Godot, tick by tick."""

import random
import shutil
import struct
from pathlib import Path

import pytest

from rectphys import Playtest, load_level
from rectphys._godot_files.values import number
from rectphys.replay import Recording, newest_recording
from tests.godot.harness import ROOT, Godot
from tests.levels.samples import HAND_EDITED, NODES, PROJECT, body, scene, write

SCRIPT = Path(__file__).with_name("same_hash.gd")
DEMOS = sorted(
    path.relative_to(ROOT).as_posix()
    for path in ROOT.glob("scenes/**/*.tscn")
    if "rect_world.gd" in path.read_text("utf-8")
)
RESAVE = """extends SceneTree
func _init() -> void:
	var packed := PackedScene.new()
	var level: Node = load("res://inherited.tscn").instantiate()
	for node in level.find_children("*", "", true, false):
		node.owner = level
		node.scene_file_path = ""
	packed.pack(level)
	ResourceSaver.save(packed, "res://resaved.tscn")
	level.free()
	var numbers := PackedFloat64Array(Array(OS.get_cmdline_user_args()).map(str_to_var))
	print('@@value numbers "%s"' % numbers.to_byte_array().hex_encode())
	quit()
"""


def hashes_in_python(path, errors=0):
    level = load_level(path)
    steered = [body for body in level.values() if body.controller]
    hashes = [level.world.state_hash()]
    for tick in range(600):
        for hero in filter(lambda body: body.alive, steered):
            hero.control((-1 if tick // 60 % 4 == 3 else 1, tick // 70 % 3 - 1), tick % 45 > 20)
        for each in level.values() if tick == 300 else ():
            if each.alive and each.kind == "dynamic":
                each.add_velocity((150, -90))
        level.step()
        hashes.append(level.world.state_hash())
    assert len(level.errors) == errors
    return hashes


def play(godot, scenes, **environment):
    run = godot.run("-s", SCRIPT, "--", *(f"res://{name}" for name in scenes), **environment)
    assert not run.errors, run.output
    return {name: run.values[f"res://{name}"] for name in scenes}


@pytest.fixture(scope="module")
def demo_hashes(godot):
    return play(godot, DEMOS)


def test_there_are_demo_levels():
    assert len(DEMOS) >= 3


@pytest.mark.parametrize("name", DEMOS)
def test_a_demo_level_gives_the_same_hashes(demo_hashes, name):
    assert hashes_in_python(ROOT / name) == demo_hashes[name]


@pytest.fixture(scope="module")
def sample(godot, tmp_path_factory):
    """Godot on the sample project, and what it made of some long numbers."""
    folder = write(tmp_path_factory.mktemp("sample"), {**PROJECT, "resave.gd": RESAVE})
    shutil.copytree(ROOT / "addons", folder / "addons")
    project = Godot(godot.executable, folder).import_project()
    dice = random.Random(1)
    texts = [repr(dice.uniform(-1, 1) * 10.0 ** dice.randint(-30, 25)) for _ in range(300)]
    run = project.run("-s", "resave.gd", "--", *texts)
    assert not run.errors, run.output
    return project, texts, bytes.fromhex(run.values["numbers"])


def test_long_numbers_are_read_to_the_same_bits(sample):
    _, texts, expected = sample
    assert struct.pack("<300d", *map(number, texts)) == expected


def test_every_construct_gives_the_same_hashes_and_godots_play_replays(sample, tmp_path):
    godot = sample[0]
    scenes = ["everything.tscn", "resaved.tscn", "inherited.tscn"]
    hashes = play(godot, scenes, RECTPHYS_RECORD=tmp_path)
    for name in scenes:
        assert hashes_in_python(godot.project / name) == hashes[name], name
    recording = Recording(newest_recording(tmp_path, "res://inherited.tscn"))
    assert (recording.tick_rate, recording.world_path) == (120, "World")
    assert recording.replay()[1:] == (600, None)
    again = Playtest(load_level(godot.project / "inherited.tscn"))
    assert again.follow(recording) == 600
    again.step(300)  # up to the shove, which is no controller input
    assert again.level.world.state_hash() == hashes["inherited.tscn"][300]


def test_an_old_tile_map_and_hand_edits_are_read_as_godot_loads_them(sample):
    godot = sample[0]
    path = write(godot.project, {"edited.tscn": HAND_EDITED}) / "edited.tscn"
    run = godot.run("-s", SCRIPT, "--", "res://edited.tscn")
    assert hashes_in_python(path) == run.values["res://edited.tscn"], run.output
    level = load_level(path)
    assert level["World/Old/Layer0"][-30, 7] and level["World/Old/Layer3"][-1, -2]
    assert level["World/Twin"].position == (90, -18) and "World/Twin/BelowTheFirst" not in level
    assert level["World_Gone#Orphan"].position == (120, 0)
    assert [each.reason[:10] for each in level.skipped] == ["World has ", "its parent"]


NOISY = """from rectphys import Behaviour
class Noisy(Behaviour):
    def tick(self):
        print("grüße from tick", self.world.tick)
        self.body.nothing
"""


def test_a_behaviours_print_and_exception_reach_godots_output(sample):
    godot = sample[0]
    noisy = body("Noisy", (0, -50), behaviour='"res://noisy.py"')
    write(godot.project, {"noisy.py": NOISY, "noisy.tscn": PROJECT["everything.tscn"] + noisy})
    run = godot.run("-s", SCRIPT, "--", "res://noisy.tscn")
    assert run.output.count("grüße from tick") == 1
    assert "noisy.py:5: AttributeError" in run.output
    assert run.values["res://noisy.tscn"] == hashes_in_python(godot.project / "noisy.tscn", 1)


def test_parts_that_godot_saved_play_the_same(sample):
    godot = sample[0]
    run = godot.run("-s", SCRIPT.with_name("save_parts.gd"))
    assert not run.errors, run.output
    path = godot.project / "parts.tscn"
    assert hashes_in_python(path) == play(godot, ["parts.tscn"])["parts.tscn"]
    level, seen = load_level(path), set()
    for tick in range(600):
        level["Hero"].control((-1 if tick // 60 % 4 == 3 else 1, 0), tick % 45 > 20)
        seen |= {(event.kind, event.cell is not None) for event in level.step()}
    assert seen >= {("pickup", True), ("pickup", False), ("open", True), ("portal", False)}, seen
    assert level["Mirrored"].parts[0].direction == (-1, -2) and level.skipped == []


STAND_INS = "".join(
    f'[ext_resource type="Script" path="{NODES}/rect_{name}_2d.gd" id="{name.split("_")[0]}"]\n'
    for name in ("static_body", "rigid_body", "character_body", "area")
)
RUBBER = """
[sub_resource type="PhysicsMaterial" id="rubber"]
bounce = 0.5
rough = true
"""


def test_stand_ins_with_materials_and_disabled_ones_give_the_same_hashes(sample):
    godot, rubber = sample[0], {"physics_material_override": 'SubResource("rubber")'}
    level = scene(
        body("Floor", (0, 108), script="static", size="Vector2(400, 16)", **rubber),
        body("Gone", (0, 60), script="static", process_mode=4),
        body("Ball", (0, 0), script="rigid", corner_radius=8.0, mass=3.0, can_sleep="false"),
        body("Box", (4, -40), script="rigid", lock_rotation="true", **rubber),
        body("Held", (90, 0), script="rigid", process_mode=4, disable_mode=1),
        body("Zone", (0, 80), script="area"),
        body("Idle", (-90, 0), script="character", floor_max_angle=0.5, max_slides=6),
        resources=STAND_INS + RUBBER,
    )
    path = write(godot.project, {"stand_ins.tscn": level}) / "stand_ins.tscn"
    run = godot.run("-s", SCRIPT.with_name("stand_in_hashes.gd"))
    level, hashes = load_level(path), []
    for _ in range(120):
        hashes.append(level.world.state_hash())
        level.step()
    assert hashes == run.values["hashes"] and not run.errors, run.output
    assert level["World/Ball"].position[1] > 70 and level["World/Held"].position == (90, 0)
