"""The search fights, waits and spends keys. Each run is played again, as a player would."""

import pytest

from rectphys import (
    Chase,
    Door,
    Goal,
    Gun,
    Hazard,
    Health,
    Patrol,
    Pickup,
    Platformer,
    Portal,
    Spawner,
    Sword,
    Tank,
    Tile,
    Timer,
    TopDown,
    World,
    explore,
    load_level,
)
from tests.godot.harness import ROOT
from tests.parts.kit import block, piece


def corridor(*parts, controller=None, **settings):
    """From x = -40 to 240, too low to jump over anything."""
    world = World(**settings)
    for place, size in (((100, 8), (300, 16)), ((100, -28), (300, 16))):
        block(world, place, size=size)
    for x in (-48, 248):
        block(world, (x, -10), size=(16, 60))
    hero = world.add_body((0, -8), controller=controller or Platformer(), parts=parts)
    return world, hero


def yard(*parts, controller):
    world = World(gravity=(0, 0))
    for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        block(world, (x * 88, y * 88), size=(16, 200) if x else (200, 16))
    return world, world.add_body((0, 0), size=(12, 12), controller=controller, parts=parts)


def won(world, hero, **options):
    """The run, which is played."""
    found = explore(world, **{"states": 20_000, "survey": False} | options)
    assert found.run is not None and not found.notes, found
    for step in found.run:
        hero.control(**step)
        world.step()
    assert world.finished and not world.lost
    return found.run


@pytest.mark.parametrize("weapon", [Sword(), Gun(), Gun(gravity_scale=0.3)], ids=repr)
def test_it_breaks_through_a_thick_wall(weapon):
    world, hero = corridor(weapon)
    world.add_tile_map([[1, 1, 1]], (16, 20), {1: Tile(parts=[Health(2)])}, (96, -20))
    piece(world, (220, -8), Goal())
    won(world, hero)


def test_it_does_not_attack_for_nothing():
    world, hero = corridor(Sword(), Gun())
    piece(world, (220, -8), Goal())
    assert not any(step["attack"] for step in won(world, hero))


def test_it_fetches_a_sword_and_beats_what_bars_the_way():
    world, hero = corridor(Sword(channel="sword"))
    piece(world, (-30, -8), Pickup("sword"))
    world.add_body((150, -8), controller=Chase(sight=60), parts=[Hazard(), Health(3)])
    piece(world, (220, -8), Goal())
    won(world, hero)


@pytest.mark.parametrize("controller", [TopDown(), Tank()], ids=["walker", "tank"])
def test_it_beats_waves_of_copies(controller):
    world, hero = yard(Gun(), Health(), controller=controller)
    parts = [Hazard(1), Health(2, channel="foes")]
    outline = [(-6, 6), (0, -6), (6, 6)]
    foe = world.add_body((0, 0), polygon=outline, controller=Patrol(wander=True), parts=parts)
    piece(world, (60, -60), Spawner(foe, every=1, limit=2, total=4))
    piece(world, (0, 900), Goal("foes", 4, touch=False))
    runs = [explore(world, states=20_000, survey=False, threads=n).run for n in (1, 3)]
    assert won(world, hero) == runs[0] == runs[1]


def test_it_waits_for_a_slow_door_and_for_spikes():
    world, hero = corridor()
    block(world, (60, -10), Door("late"), Timer("late", 1, 30, delay=12), size=(8, 20))
    piece(world, (150, -10), Hazard(), Door("beat"), Timer("beat", 0.6, 2), size=(32, 20))
    piece(world, (220, -8), Goal())
    assert len(won(world, hero)) > 12 * 60


def test_it_crosses_between_shots():
    world, hero = corridor()
    for x in (60, 110, 160):
        block(world, (x, -22), Gun(40, cooldown=1.1, direction=(0, 1)), size=(8, 6))
    piece(world, (220, -8), Goal())
    won(world, hero)


def test_it_presses_down_in_a_pipe():
    world, hero = corridor()
    block(world, (100, -10), size=(8, 20))
    piece(world, (50, -8), Portal(piece(world, (150, -8)), needs_press=True))
    piece(world, (220, -8), Goal())
    won(world, hero)


def test_a_key_that_can_be_spent_on_the_wrong_door_is_a_soft_lock():
    world, _ = corridor()
    piece(world, (20, -8), Pickup("keys"))
    for x, name in ((-20, "Cupboard"), (100, "Gate")):
        block(world, (x, -10), Door("keys", spend=True), size=(8, 20), name=name)
    piece(world, (220, -8), Goal())
    found = explore(world, states=20_000)
    assert found.run and "spent on Cupboard" in found.soft_locks[0].cause, found


def test_a_lost_level_is_no_way_through():
    world, _ = corridor(Sword())
    block(world, (100, -10), Health(1, vital=True), size=(8, 20))
    piece(world, (220, -8), Goal())
    found = explore(world, states=20_000, survey=False)
    assert found.run is None and found.complete


def test_it_says_that_the_hero_has_no_weapon():
    world, _ = corridor()
    block(world, (100, -8), Health(channel="foes"))
    piece(world, (0, 900), Goal("foes", touch=False))
    assert "has no weapon" in explore(world, states=20_000).blocked.reason


def test_it_finds_its_way_back_out_of_the_dungeons_room_of_timers_and_guns():
    level = load_level(ROOT / "scenes/dungeon.tscn")
    won(level.world, level["World/Hero"], states=40_000)
