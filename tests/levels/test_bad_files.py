import pytest

from rectphys import LevelError, load_level
from tests.levels.samples import FLOOR, PROJECT, TILE_SET, body, cells, scene, write

GOOD = scene(FLOOR)
OTHER = '[ext_resource type="PackedScene" path="res://other.tscn" id="other"]\n'
INSTANCE = '\n[node name="Other" parent="World" instance=ExtResource("other")]\n'
SCRIPT = '[ext_resource type="Script" path="res://a.gd" id="a"]\n'
SCRIPTED = scene(body("A", script="a"), resources=SCRIPT)
TILES = '[ext_resource type="TileSet" path="res://tiles.tres" id="tiles"]\n'


def layer(data):
    node = '\n[node name="T" type="TileMapLayer" parent="World"]\ntile_set = ExtResource("tiles")\n'
    return scene(f"{node}tile_map_data = {data}\n", resources=TILES)


def instancing(name, copies=1):
    nodes = (f'[node name="{n}" parent="." instance=ExtResource("1")]\n' for n in range(copies))
    return (
        f'[gd_scene format=3]\n[ext_resource type="PackedScene" path="{name}" id="1"]\n'
        f'[node name="A" type="Node2D"]\n{"".join(nodes)}'
    )


def refusal(folder, text, others=None):
    write(folder, {"project.godot": "", "level.tscn": text, **(others or {})})
    with pytest.raises(LevelError) as caught:
        load_level(folder / "level.tscn")
    return str(caught.value).removeprefix(str(folder))[1:]


CASES = {
    "conflict": (GOOD + "<<<<<<< HEAD\ndrag = 1\n=======\ndrag = 2\n>>>>>>> b\n", 16, "merge"),
    "half a conflict": (GOOD + "=======\ndrag = 2\n", 16, "merge"),
    "conflict in text": (GOOD + 'a = "\n<<<<<<< a\n=======\n>>>>>>> b\n"\n', 17, "merge"),
    "cut in a value": (GOOD[:-4], 15, "cut short"),
    "cut in a name": (GOOD[: GOOD.rindex("ze =")], 15, "cut short"),
    "cut in a heading": (GOOD[: GOOD.index('oor"')], 11, "cut short"),
    "cut before nodes": (GOOD[: GOOD.index("[node")], 4, "cut short"),
    "empty": ("", 1, "empty"),
    "godot 3": (GOOD.replace("format=4", "load_steps=2 format=2"), 1, "Godot 3"),
    "future": (GOOD.replace("format=4", "format=9"), 1, "upgrade"),
    "binary": (b"RSRC\0\0\0\0", 1, "binary"),
    "compressed": (b"RSCC\2\0\0\0", 1, "binary"),
    "utf-16": (GOOD.encode("utf-16"), 1, "UTF-8"),
    "latin-1": (GOOD.replace("Floor", "Flür").encode("latin-1"), 11, "not UTF-8"),
    "no scene": ("hello\nworld\n", 1, "gd_scene"),
    "a resource": (TILE_SET, 1, "not a scene"),
    "hash comment": (GOOD + "# drag = 1\n", 16, "begin comments with ;"),
    "missing instance": (scene(INSTANCE, resources=OTHER), 5, "res://other.tscn is missing"),
    "missing script": (SCRIPTED, 5, "res://a.gd is missing"),
    "missing tiles": (layer(cells([])), 5, "res://tiles.tres is missing"),
    "undeclared": (scene(INSTANCE), 11, "not declared"),
    "no transform": (scene(body("A", transform="Vector2(1, 2)")), 14, "Transform2D"),
    "no global": (scene(body("A", global_position=2)), 14, "global_position must be like"),
    "missing resource": (scene(body("A", controller='Resource("res://x.tres")')), 14, "missing"),
    "no world": (GOOD.replace('script = ExtResource("world")', ""), 6, "no RectWorld"),
    "class as type": (GOOD.replace('Floor" type="Node2D', 'F" type="RectBody'), 11, "Node2D"),
    "nan": (scene(body("A", velocity="Vector2(nan, 0)")), 14, "World/A: .*velocity"),
    "too far": (scene(body("A", (5e6, 0))), 12, "World/A: .*position"),
    "too large": (scene(body("A", size="Vector2(2e+06, 1)")), 14, "size"),
    "no number": (scene(body("A", drag='"much"')), 14, "drag must be a number"),
    "no vector": (scene(body("A", scale=2)), 14, "scale must be like"),
    "no kind": (scene(body("A", kind=3)), 14, "kind"),
    "crossing": (scene(body("A", polygon="PackedVector2Array(0,0,9,9,9,0,0,9)")), 14, "polygon"),
    "below a control": (
        scene('\n[node name="C" type="Panel" parent="World"]\n', body("A", parent="World/C")),
        13,
        "below the Panel",
    ),
}


@pytest.mark.parametrize(("text", "line", "reason"), CASES.values(), ids=CASES)
def test_the_message_has_the_file_the_line_and_the_cause(tmp_path, text, line, reason):
    write(tmp_path, {"level.tscn": text})
    with pytest.raises(LevelError, match=rf"level\.tscn:{line}: .*{reason}"):
        load_level(tmp_path / "level.tscn")


def test_a_fault_in_an_inner_file_names_that_file(tmp_path):
    message = refusal(tmp_path, scene(INSTANCE, resources=OTHER), {"other.tscn": GOOD[:-4]})
    assert message.startswith("other.tscn:15: ")


def test_a_circle_of_instances(tmp_path):
    others = {"other.tscn": instancing("level.tscn")}
    message = refusal(tmp_path, scene(INSTANCE, resources=OTHER), others)
    assert message.startswith("other.tscn:4: ")
    assert "level.tscn > other.tscn > level.tscn" in message


@pytest.mark.parametrize(
    ("code", "reason"),
    [('extends "a.gd"', "extends itself"), ("\nextends Gone", "a.gd:2: no script")],
)
def test_a_script_whose_base_cannot_be_found(tmp_path, code, reason):
    assert reason in refusal(tmp_path, SCRIPTED, {"a.gd": code})


def test_a_bad_tick_rate(tmp_path):
    settings = "[physics]\ncommon/physics_ticks_per_second=0\n"
    assert refusal(tmp_path, GOOD, {"project.godot": settings}).startswith("project.godot:2: ")


def test_cut_tile_data(tmp_path):
    message = refusal(tmp_path, layer("PackedByteArray(0, 0, 1)"), {"tiles.tres": TILE_SET})
    assert message.startswith("level.tscn:14: World/T: tile_map_data is cut short")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("layer_0/tile_data = PackedInt32Array(0, 0)", "cut short"),
        ("layer_0/tile_data = [0.5, 0, 0]", "whole numbers"),
        ("layer_999999999/enabled = true", "layers"),
        ("format = 1", "Godot 3"),
    ],
)
def test_a_bad_old_tile_map(tmp_path, line, reason):
    text = layer(0).replace("TileMapLayer", "TileMap").replace("tile_map_data = 0", line)
    assert reason in refusal(tmp_path, text, {"tiles.tres": TILE_SET})


def test_an_unknown_shape_of_tile(tmp_path):
    tiles = {"tiles.tres": TILE_SET + "tile_shape = 9\n"}
    assert "tile_shape" in refusal(tmp_path, layer(cells([(0, 0, 0, 0)])), tiles)


def test_instances_that_multiply_are_refused_before_they_are_made(tmp_path):
    files = {f"{n}.tscn": instancing(f"{n + 1}.tscn", 10) for n in range(30)}
    assert "2,000,000 nodes" in refusal(tmp_path, instancing("0.tscn"), {**files, "30.tscn": GOOD})


def test_too_many_bodies_are_refused_before_they_are_made(tmp_path):
    files = {"row.tscn": instancing("one.tscn", 1000), "one.tscn": PROJECT["parts/crate.tscn"]}
    files["one.tscn"] = files["one.tscn"].partition('[node name="Feeler"')[0]
    message = refusal(tmp_path, instancing("row.tscn", 1001), files)
    assert message.startswith("level.tscn:1004: the level has more than 1,000,000 bodies")
    assert "1,000,000 bodies" in refusal(tmp_path, scene(body("A") * 1_000_001))


def test_scenes_nested_too_deeply(tmp_path):
    files = {f"{n}.tscn": instancing(f"{n + 1}.tscn") for n in range(1500)}
    assert "128 deep" in refusal(tmp_path, instancing("0.tscn"), files)


def test_nodes_nested_too_deeply(tmp_path):
    nodes = [body("A", parent="World" + "/A" * depth) for depth in range(130)]
    assert "128 deep" in refusal(tmp_path, scene(*nodes))


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "big.tscn").open("wb") as file:
        file.truncate(256 * 1024 * 1024 + 1)
    with pytest.raises(LevelError, match="256 MB"):
        load_level(tmp_path / "big.tscn")


def test_a_folder_or_nothing(tmp_path):
    for path in (tmp_path, tmp_path / "none.tscn"):
        with pytest.raises(LevelError, match="no such file"):
            load_level(path)


def test_a_cut_inside_any_line_is_refused_or_listed(tmp_path):
    write(tmp_path, PROJECT)
    text = PROJECT["parts/crate.tscn"]
    # Cuts that leave whole statements cannot be told from a shorter file.
    cuts = [n for n in range(1, len(text)) if "\n" not in text[n - 1 : n + 1]]
    for cut in cuts:
        write(tmp_path, {"parts/crate.tscn": text[:cut]})
        try:
            notes = [each.reason for each in load_level(tmp_path / "everything.tscn").skipped]
        except LevelError as error:
            notes = [error.reason]
        assert any("cut short" in note or "missing" in note for note in notes), (text[:cut], notes)
