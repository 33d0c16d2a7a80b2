import re

import pytest

from rectphys import load_level
from tests.levels import samples
from tests.levels.samples import FLOOR, PROJECT, body, scene, write


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return write(tmp_path_factory.mktemp("project"), PROJECT)


@pytest.fixture
def level(project):
    return load_level(project / "everything.tscn")


def load(folder, text, **files):
    write(folder, {"project.godot": "", "level.tscn": text, **files})
    return load_level(folder / "level.tscn")


def reasons(level):
    return [skipped.reason for skipped in level.skipped]


def test_a_body_falls_to_the_floor(tmp_path):
    level = load(tmp_path, scene(FLOOR, body("Box")))
    hits = [(event.body, event.other) for event in level.step(60)]
    assert level["World/Box"].position == (0, 92)
    assert hits == [(level["World/Box"], level["World/Floor"])]
    assert level.skipped == []


def test_the_tick_rate_and_the_world_come_from_the_project(level):
    assert level.world.tick_rate == 120
    assert level.world.gravity == (0, 900.0999755859375)


def test_override_cfg_wins_over_project_godot(tmp_path):
    write(tmp_path, {**PROJECT, "override.cfg": "[physics]\ncommon/physics_ticks_per_second=30\n"})
    assert load_level(tmp_path / "everything.tscn").world.tick_rate == 30


def test_an_instance_is_found_by_uid_and_keeps_what_is_not_overridden(level):
    crate = level["World/Crate"]
    assert (crate.position, crate.pushable, crate.friction) == ((-40, 60), True, 0.35)


def test_an_override_follows_a_renamed_node(level):
    feeler = level["World/Crate/Feeler"]
    assert (feeler.size, feeler.position, feeler.parent) == (
        (30, 2),
        (-40, 50),
        level["World/Crate"],
    )


def test_an_inherited_scene_adds_to_its_base_in_the_order_that_nodes_enter_the_tree(level):
    name = "World/Grüße 蛙"
    assert level[name].pushable and level[name].bounce == pytest.approx((0.9, 0.7))
    assert [path for path in level if path.startswith(f"{name}/")] == [
        f"{name}/Feeler",
        f"{name}/First",
    ]


def test_a_level_can_inherit_from_another(project):
    level = load_level(project / "inherited.tscn")
    assert (level.world.gravity, level["World/Hero"].position) == ((0, 1200), (-20, 30))
    assert level["World/Hero"].controller.jump_height == 48.3


def test_nested_transforms_compose(level):
    plank = level["World/Turned/Sprite/Plank"]
    assert plank.position == pytest.approx((180.144, 26.749), abs=0.01)
    assert (plank.size, plank.rotation) == ((60, 4), pytest.approx(-0.8))


def test_a_plain_node_or_top_level_cuts_the_chain_of_transforms(level):
    assert level["World/Turned/Folder/Loose"].position == pytest.approx(
        (139.297, -32.472), abs=0.01
    )
    assert level["World/Turned/Top"].position == pytest.approx((187.742, -44.842), abs=0.01)


def test_scripts_that_extend_a_body_are_bodies_with_their_own_defaults(level):
    assert level["World/Enemy"].size == level["World/Inline"].size == (6, 20)
    assert (level["World/Boss"].kind, level["World/Boss"].gravity_scale) == ("kinematic", 0.5)
    enemy, boss = level.properties("World/Enemy"), level.properties("World/Boss")
    assert (enemy["coins"], enemy["reach"], enemy["title"]) == (7, 2.0, "")
    assert (boss["coins"], boss["home"]) == (3, (-1, 0))
    assert "guess" not in enemy


def test_an_init_with_logic_is_not_guessed_at(tmp_path):
    code = "extends RectBody\nfunc _init():\n\tsize = Vector2(1, 1)\n\tif true:\n\t\tsize *= 2\n"
    resources = '[ext_resource type="Script" path="res://a.gd" id="a"]\n'
    level = load(tmp_path, scene(body("A", script="a"), resources=resources), **{"a.gd": code})
    assert level["World/A"].size == (16, 16)
    assert "res://a.gd is not run" in reasons(level)


def test_tiles_collide_as_painted(level):
    def solid(x, y, mask=1):
        return [hit.cell for hit in level.world.query_point((x, y), mask=mask)]

    assert solid(62, 110) == [(3, 6)] and solid(50, 98) == []
    assert solid(66, 110) == [(4, 6)] and solid(78, 98) == []
    assert solid(94, 34) == [(5, 2)] and solid(82, 46) == []
    assert solid(-126, 98, mask=4) == [(-8, 6)] and solid(-126, 98) == []
    assert "World/Scenery" not in level


def test_it_lists_what_it_cannot_run(level):
    assert [(each.node, each.reason) for each in level.skipped] == [
        ("World/Enemy", "res://parts/enemy.gd is not run"),
        ("World/Boss", "res://parts/boss.gd is not run"),
        ("World/Inline", "a built-in script is not run"),
        ("World/Animation", "this AnimationPlayer is not run"),
    ]
    lines = samples.EVERYTHING.split("\n")
    assert "AnimationPlayer" in lines[level.skipped[-1].line - 1]


@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        (body("A", gravty_scale=2), "did you mean gravity_scale?"),
        (body("A").replace("script", "kind = 0\nscript"), "above `script =`"),
        (body("A", parent="."), "no RectWorld above it"),
        ('[node name="A" type="StaticBody2D" parent="World"]\n', "StaticBody2D is not simulated"),
        ('[node name="A" parent="World" instance_placeholder="res://a.tscn"]\n', "placeholder"),
        ('[node name="Gone" parent="World"]\nkind = 0\n', "Gone is gone"),
        ('[connection signal="ready" from="." to="World" method="queue_free"]\n', "ready"),
        (body("A", drag=12).rstrip(), "ends inside a number"),
    ],
)
def test_nothing_is_passed_over_in_silence(tmp_path, nodes, reason):
    (listed,) = reasons(load(tmp_path, scene(FLOOR, nodes)))
    assert reason in listed


def test_a_file_cut_between_nodes_is_noticed_by_its_unused_resources(tmp_path):
    assert "may be cut short" in reasons(load(tmp_path, scene()))[0]


def test_each_world_steps(tmp_path):
    second = body("Moon", parent=".", script="world", gravity="Vector2(0, 60)")
    level = load(tmp_path, scene(body("A"), second, body("B", parent="Moon")))
    level.step(60)
    assert list(level.worlds) == ["World", "Moon"]
    assert level["Moon/B"].velocity == pytest.approx((0, 60))
    assert level["World/A"].velocity == pytest.approx((0, 980))


def test_a_wrong_path_suggests_the_right_one(level):
    with pytest.raises(KeyError, match="did you mean 'World/Hero'"):
        level["Hero"]


def test_behaviours_can_be_left_out(tmp_path):
    write(tmp_path, {**PROJECT, "hopper.py": "open(__file__ + '.ran', 'w').close()"})
    load_level(tmp_path / "everything.tscn", behaviours=False).step(5)
    assert not (tmp_path / "hopper.py.ran").exists()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: re.sub(r"(?<=\D)\n$", "", text.replace("\n\n", "\n")),
        lambda text: text.replace(" = ", "=").replace(", ", ","),
        lambda text: text.replace(" = ", "\t =  ").replace("\n[node", " \n  [ node"),
        lambda text: "; [note]\n" + text.replace("\n\n", " ; a = \"b\n; it's [c]\n"),
    ],
    ids=["crlf", "byte-order mark", "no blank lines", "tight", "loose", "comments"],
)
def test_untidy_files_give_the_same_level(project, tmp_path, change):
    godot = (".tscn", ".tres", ".godot")
    untidy = {name: change(text) for name, text in PROJECT.items() if name.endswith(godot)}
    scripts = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in PROJECT.items()}
    folder = write(tmp_path / "meine Spiele é", {**scripts, **untidy})
    levels = [load_level(root / "inherited.tscn") for root in (project, folder)]
    for level in levels:
        level.step(120)
    assert levels[0].world.state_hash() == levels[1].world.state_hash()
    assert list(levels[0]) == list(levels[1]) and reasons(levels[0]) == reasons(levels[1])
