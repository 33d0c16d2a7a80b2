"""The scene reader against Godot's own writer, class list and tile layouts."""

import copy
from pathlib import Path

import pytest

from rectphys import load_level
from rectphys._godot_files.classes import is_control, is_node_2d
from tests.godot.harness import cases


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    (folder / "project.godot").write_text("config_version=5\n")
    return folder


@pytest.fixture(scope="module")
def run(godot, folder):
    return godot.run_suite("tests/convert/against_godot.gd", folder.as_posix())


@pytest.mark.parametrize("case", cases(Path(__file__).with_name("against_godot.gd")))
def test_in_godot(run, case):
    run.check_case(case)


def test_every_class_of_node_hands_down_what_it_does_in_godot(run, folder):
    level, kinds = load_level(folder / "classes.tscn"), run.values["kinds"]
    assert len(kinds) > 200
    for name, kind in kinds.items():
        assert (is_control(name), is_node_2d(name)) == (kind == "Control", kind == "Node2D"), name
        if kind != "Control" and not name.startswith(("MissingNode", "OpenXR", "Parallax2D")):
            assert level[f"{name}/Body"].position == ((107, 9) if kind == "Node2D" else (4, 4)), (
                name
            )


def test_every_key_and_value_is_read_and_a_behaviour_gets_the_same(run, folder, capsys):
    level = load_level(folder / "values.tscn")
    level.step()
    here = bytes.fromhex(capsys.readouterr().out.split('"')[1]).decode()
    assert here == bytes.fromhex(run.values["given"]).decode() and "[(1.0, 2.5)]" in here
    assert level.world.state_hash() == run.values["values"]


def test_cells_that_are_not_square_have_godots_places_and_names(run, folder):
    level = load_level(folder / "tiles.tscn")
    twin = copy.deepcopy(level.world)
    assert len(run.values["centres"]) == 36
    for name, painted in run.values["centres"].items():
        assert sorted(level[name].used_cells()[0].tolist()) == [each[:2] for each in painted]
        for x, y, *point in painted:
            assert level.world.query_point(point) == [(level[name], (x, y))] and level[name][x, y]
            assert twin.query_point(point)[0].cell == (x, y)
