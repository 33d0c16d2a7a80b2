"""A hero comes back standing on its floor, and safe from what moves."""

import pytest

from rectphys import (
    Checkpoint,
    Crumbling,
    Hazard,
    Patrol,
    Platformer,
    Raft,
    Tile,
    TopDown,
    Water,
    World,
)
from tests.parts.kit import block, of, piece, stage, until


def revive(world, hero):
    hero.control()
    hero.kill()
    until(world, "respawn")


def add_floor(world, kind, down):
    """It is 96 px wide, with its face at y = 0."""
    one_way = {"one_way": "one-way" in kind, "one_way_direction": (0, -down)}
    parts = [Crumbling(0.3)] if "crumbling" in kind else []
    motion = {"kind": "kinematic", "velocity": (90, -20)} if "lift" in kind else {"kind": "static"}
    if "tiles" in kind:
        tiles = {1: Tile(parts=parts, **one_way)}
        return world.add_tile_map([[1] * 6], 16, tiles, (-48, min(0, 16 * down)), **motion)
    return world.add_body((0, 8 * down), size=(96, 16), parts=parts, **one_way, **motion)


@pytest.mark.parametrize("kind", ["one-way", "lift", "crumbling", "one-way crumbling lift"])
@pytest.mark.parametrize("form", ["body", "tiles"])
@pytest.mark.parametrize(("down", "radius"), [(1, 0), (-1, 6)])
@pytest.mark.parametrize("home", ["start", "start in the air", "checkpoint"])
def test_a_hero_comes_back_standing_on_its_floor(kind, form, down, radius, home):
    world = World(gravity=(0, 980 * down))
    floor = add_floor(world, f"{kind} {form}", down)
    origin = floor.position
    start = (3, -down * (20 if home == "start in the air" else 12))
    hero = world.add_body(start, size=(12, 24), corner_radius=radius, controller=Platformer())
    if home == "checkpoint":
        piece(world, (10, -4 * down), Checkpoint(), size=(8, 8), parent=floor)
    world.step(60)
    for _ in range(2):
        revive(world, hero)
        for _ in range(2):
            x, y = (
                a - b + c for a, b, c in zip(hero.position, floor.position, origin, strict=True)
            )
            assert hero.is_on_floor()
            assert y == -12 * down
            assert x == (10 if home == "checkpoint" else 3)
            world.step(5)


def test_a_floor_that_has_turned_over_is_still_stood_on():
    world, hero = stage(floor=False)
    plank = world.add_body((0, 8), size=(96, 16), kind="kinematic")
    world.step()
    plank.rotation = 3
    revive(world, hero)
    assert hero.is_on_floor()


def test_a_hero_who_began_over_a_pit_is_not_put_at_its_bottom():
    world, hero = stage()
    hero.position = (0, -200)
    piece(world, (0, -100), Hazard())
    until(world, "respawn")
    assert hero.position == (0, -200)


def test_a_checkpoint_in_deep_water_is_not_on_the_bottom():
    world, hero = stage()
    piece(world, (0, -100), Water(), size=(200, 200))
    piece(world, (0, -150), Checkpoint())
    until(world, "checkpoint")
    revive(world, hero)
    assert hero.position == (0, -150)


def test_a_solid_checkpoint_is_stood_on():
    world, hero = stage()
    block(world, (60, -30), Checkpoint(), size=(60, 60))
    hero.control(1)
    until(world, "checkpoint")
    revive(world, hero)
    assert hero.position == (60, -68)


def test_a_floor_that_is_removed_is_not_mistaken_for_the_next_body():
    world, hero = stage()
    hero.position = (0, -40)
    shelf = world.add_body((0, -24), kind="static")
    world.step(3)
    shelf.remove()
    world.add_body((500, -24), kind="static")
    revive(world, hero)
    assert hero.position == (0, -8)


def test_a_top_down_hero_comes_back_on_its_raft():
    world = World(gravity=(0, 0))
    piece(world, (0, 0), Hazard(), size=(900, 900))
    raft = piece(world, (0, 0), Raft(), size=(40, 40), kind="kinematic", velocity=(60, 0))
    hero = world.add_body((5, 0), controller=TopDown())
    world.step(60)
    revive(world, hero)
    assert hero.position == (raft.position[0] + 5, 0)
    assert not of(world.step(120), "death")


def test_a_hero_that_a_script_slides_comes_back_at_its_start():
    world, hero = stage()
    for _ in range(10):
        hero.velocity = (300, 10)
        hero.move_and_slide()
        world.step()
    revive(world, hero)
    assert hero.position == (0, -8)


@pytest.mark.parametrize("rate", [30, 144])
@pytest.mark.parametrize(("kind", "seconds"), [("kinematic", 1), ("dynamic", 1), ("static", 0)])
def test_only_a_moving_hazard_spares_a_hero_and_only_for_a_second(rate, kind, seconds):
    world, _ = stage(rate)
    piece(world, (0, -8), Hazard(), kind=kind)
    back = until(world, "respawn").tick
    assert until(world, "death").tick == back + seconds * rate + 1


def test_a_hero_comes_back_beside_an_enemy_that_has_taken_its_place():
    world, hero = stage()
    hero.kill()
    world.step()
    enemy = world.add_body((2, -8), controller=Patrol(speed=0), parts=[Hazard()])
    until(world, "respawn")
    assert hero.position == (-16, -8) and hero.is_on_floor()
    world.step(5)
    assert enemy.position == (2, -8)
