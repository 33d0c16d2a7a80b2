"""Stand-ins keep the engine's promises. `tests/beside_godot` holds them to Godot's rules."""

import copy
import random

import pytest

from rectphys import World
from rectphys._state.stand_ins import MARGIN
from rectphys.replay import Recorder, Recording

WALLS = [
    ((0, 108), (432, 16)),
    ((0, -108), (432, 16)),
    ((208, 0), (16, 200)),
    ((-208, 0), (16, 200)),
]


def add_character(world, position, **settings):
    return world.add_body(position, stands_for="character", slide_mode="grounded", **settings)


def yard(seed):
    """A closed room with characters, rigid bodies, areas and a lift."""
    dice, world = random.Random(seed), World()
    for position, size in WALLS:
        world.add_body(position, size=size, kind="static", stands_for="static")
    ramp = [(0, 0), (60, -dice.uniform(10, 90)), (60, 0)]
    world.add_body((140, 100), polygon=ramp, kind="static", stands_for="static")
    path = {"waypoints": [(0, -60)], "kind": "kinematic", "size": (40, 6)}
    world.add_body((-120, 60), stands_for="animatable", one_way=True, **path)
    for x in (-150, -50, 50):
        radius = dice.choice((0, 4, 8))
        add_character(world, (x, dice.uniform(-80, 0)), corner_radius=radius)
        world.add_body((x + 40, -40), stands_for="rigid", pushable=True, corner_radius=radius)
        world.add_body((x, 80), stands_for="area", sensor=True, kind="static")
    return world


def play(world, first, last):
    """Returns the hash and the events of each tick."""
    seen = []
    for tick in range(first, last):
        for index, body in enumerate(
            each for each in world.bodies if each.stands_for == "character"
        ):
            dice = random.Random(tick // 20 * 7 + index)
            speed = dice.choice((-3000, -200, 0, 200, 3000))
            rise = -350 if tick % 20 == 0 and dice.random() < 0.4 else body.velocity[1] + 16
            body.velocity = (speed, rise)
            body.move_and_slide()
        seen.append(([event.kind for event in world.step()], world.state_hash()))
    return seen


@pytest.mark.parametrize("seed", [*range(6), 14, 16])
def test_nothing_leaves_a_closed_room(seed):
    world = yard(seed)
    for tick in range(300):
        play(world, tick, tick + 1)
        for body in (each for each in world.bodies if each.kind == "dynamic"):
            sunk = max(abs(body.position[0]) - 192, abs(body.position[1]) - 92)
            assert sunk <= MARGIN, (tick, body)  # which a squeezed character may use up


@pytest.mark.parametrize("seed", range(3))
def test_a_restore_a_copy_and_a_recording_play_the_same(seed, tmp_path):
    world = yard(seed)
    with Recorder(world, tmp_path / "play.rprec"):
        play(world, 0, 90)
        saved, twin = world.snapshot(), copy.deepcopy(world)
        rest = play(world, 90, 200)
    assert any("enter" in kinds for kinds, _ in rest)
    assert Recording(tmp_path / "play.rprec").replay().world.state_hash() == rest[-1][1]
    world.restore(saved)
    assert play(world, 90, 200) == play(twin, 90, 200) == rest


@pytest.mark.parametrize(("stands_for", "moves"), [("nothing", True), ("rigid", False)])
def test_a_character_pushes_a_plain_crate_and_no_rigid_body(stands_for, moves):
    world = World()
    world.add_body((0, 108), size=(400, 16), kind="static")
    hero = add_character(world, (0, 92))
    crate = world.add_body((30, 92), pushable=True, stands_for=stands_for)
    for _ in range(30):
        hero.velocity = (120, 16)
        hero.move_and_slide()
        world.step()
    assert crate.position[0] == pytest.approx(76 if moves else 30, abs=0.2)
    assert hero.position[0] == pytest.approx(crate.position[0] - 16, abs=0.1)
