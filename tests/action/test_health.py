"""Health, teams, hazards that hurt, and lives."""

import pytest

from rectphys import (
    Goal,
    Gun,
    Hazard,
    Health,
    Patrol,
    Pickup,
    Platformer,
    Sword,
    TopDown,
    World,
)
from tests.action.kit import arena, dummy, story, strike, ticks_of
from tests.parts.kit import block, is_at_rest, of, painted, piece, stage, until


def test_a_hazard_hurts_once_for_each_safe_time_and_the_hero_comes_back_whole():
    world, hero = arena(Health(3, safe_time=0.5))
    hero.control(1)
    piece(world, (420, 0), Hazard(damage=1, knock_back=0), size=(800, 64))
    events = world.step(90)
    first = ticks_of(events, "hurt")[0]
    assert ticks_of(events, "hurt") == [first, first + 30, first + 60]
    assert [event.value for event in of(events, "hurt")] == [2, 1, 0]
    assert (hero.health, hero.state) == (0, "dead") and not of(events, "defeat")
    hero.control()
    until(world, "respawn")
    assert hero.health == 3 and is_at_rest(world)


@pytest.mark.parametrize(("hazard", "parts"), [(Hazard(), [Health(9)]), (Hazard(damage=1), [])])
def test_what_kills_at_a_touch(hazard, parts):
    world, _ = arena(*parts)
    piece(world, (0, 0), hazard)
    assert story(world.step()) == ["death"]


def test_being_hurt_is_no_shield_against_a_pit():
    world, _ = arena(Health())
    piece(world, (0, 0), Hazard(damage=1))
    world.step(2)
    piece(world, (0, 0), Hazard(), size=(64, 64))
    assert story(world.step()) == ["death"]


@pytest.mark.parametrize("side", [-1, 1])
def test_a_hazard_throws_a_hero_back_whatever_is_pressed(side):
    world, hero = stage()
    hero.parts = [Health()]
    block(world, (40 * side, -8), Hazard(damage=1, knock_back=150))
    hero.control(side)
    until(world, "hurt")
    world.step(10)
    assert hero.position[0] * side == pytest.approx(24 - 25, abs=1) and hero.position[1] < -8


def test_a_hero_who_is_only_hurt_still_takes_what_lies_beyond():
    world, hero = arena(Health(), controller=TopDown(speed=6000, acceleration=1e9))
    piece(world, (30, 0), Hazard(damage=1))
    piece(world, (80, 0), Pickup("coins"))
    hero.control(1)
    assert sorted(story(world.step())) == ["hurt", "pickup"]


@pytest.mark.parametrize("form", ["solid", "sensor", "tile"])
def test_each_stomp_takes_one(form):
    world, hero = stage()
    parts = [Hazard(stompable=True), Health(3, channel="beaten")]
    if form == "tile":
        painted(world, [(0, -1)], parts=parts)
    else:
        piece(world, (8, -8), *parts, sensor=form == "sensor")
    hero.teleport((8, -60))
    events = world.step(240)
    assert story(events) == ["stomp", "hurt"] * 3 + ["defeat"]
    assert (
        min(b - a for a, b in zip(*[ticks_of(events, "hurt")[n:] for n in (0, 1)], strict=False))
        > 20
    )
    assert world.channels["beaten"] == 1


def test_health_reads_and_sets_what_is_left():
    world, hero = arena(Health(5))
    foe, wall = dummy(world, (50, 0)), block(world, (90, 0))
    hero.health, foe.health = 2, 99
    assert (hero.health, foe.health, wall.health) == (2, 3, None)
    foe.health -= 10
    hero.health = 0
    assert sorted(story(world.step())) == ["death", "defeat"] and not foe.alive
    with pytest.raises(ValueError, match="no health"):
        wall.health = 1
    with pytest.raises((TypeError, ValueError), match="health"):
        hero.health = 1.5


def test_new_parts_keep_the_wounds_and_the_team():
    world, hero = arena(Health(3), team="red")
    hero.health = 1
    hero.parts = [Health(5), Sword()]
    assert (hero.health, hero.team) == (3, "red") and "red" not in world.channels
    hero.parts = [Health(2)]
    assert story(world.step()) == ["death"]


def test_a_heart_heals_up_to_the_points():
    world, hero = arena(Health(3))
    hero.health = 1
    for x, heal in ((30, 1), (60, 5)):
        piece(world, (x, 0), Pickup(heal=heal))
    hero.control(1)
    assert [until(world, "pickup") and hero.health for _ in range(2)] == [2, 3]


TEAMS = [(None, None, True), ("a", "a", False), ("a", "b", True), (None, "heroes", False)]


@pytest.mark.parametrize("weapon", [Sword(), Gun(), Hazard(damage=1), Hazard()], ids=repr)
@pytest.mark.parametrize(("ours", "its", "is_hurt"), TEAMS)
def test_nothing_hurts_its_own_team(weapon, ours, its, is_hurt):
    world, _ = arena(Health(), team=ours)
    block(world, (-16, 0), weapon, team=its)
    assert bool(of(world.step(20), "hurt", "death")) == is_hurt


def test_with_no_team_heroes_spare_each_other_as_all_else_does():
    world, hero = arena(Sword(), Gun())
    friend = world.add_body((20, 0), controller=TopDown(), parts=[Health()])
    block(world, (0, 100), Gun(), Sword())
    brick = dummy(world, (20, 100))
    strike(world, hero)
    assert (friend.health, brick.health) == (3, 3)


def test_what_is_attached_fights_for_its_parent():
    world, hero = arena(Health())
    piece(world, (-20, 0), Gun(), parent=hero)
    foe = dummy(world, (60, 0))
    world.step(30)
    assert (hero.health, foe.health) == (3, 2)


def test_a_defeat_removes_what_is_attached_and_counts():
    world, hero = arena(Sword(damage=2))
    foe = block(world, (20, 0), Health(2, channel="beaten"), name="foe")
    hat = piece(world, (20, -12), parent=foe)
    (event,) = of(strike(world, hero), "defeat")
    assert (event.body.name, event.other, event.channel, event.value) == ("foe", hero, "beaten", 1)
    assert not foe.alive and not hat.alive


def test_a_cell_has_health_of_its_own_and_paint_makes_it_whole():
    world, hero = arena(Gun())
    hero.teleport((0, 8))
    bricks = painted(world, [(2, 0), (3, 0)], parts=[Health(2)])
    strike(world, hero)
    assert [bricks.get_cell_health((x, 0)) for x in (1, 2, 3)] == [None, 1, 2]
    bricks[2, 0] = 1
    events = [event for _ in range(3) for event in strike(world, hero)]
    assert [(e.kind, e.cell) for e in of(events, "hurt", "defeat")] == [
        *[("hurt", (2, 0))] * 2,
        ("defeat", (2, 0)),
        ("hurt", (3, 0)),
    ]
    assert (bricks[2, 0], bricks[3, 0]) == (0, 1)


def test_the_last_life_loses_the_level_once_and_for_good():
    world, hero = arena(lives=2)
    piece(world, (0, 0), Hazard())
    events = world.step(300)
    assert story(events) == ["death", "respawn", "death", "lose"]
    assert (world.lives, world.lost, hero.state) == (0, True, "dead")
    world.add_body((100, 0), controller=TopDown())
    piece(world, (100, 0), Goal())
    assert not story(world.step(5)) and not world.finished


def test_no_lives_is_no_limit():
    world, _ = arena()
    piece(world, (0, 0), Hazard())
    assert len(of(world.step(300), "death")) > 5 and (world.lives, world.lost) == (0, False)


@pytest.mark.parametrize("is_won", [False, True])
def test_the_end_of_a_vital_body_loses_a_level_that_is_not_yet_won(is_won):
    world, _ = arena()
    base = block(world, (100, 100), Health(1, vital=True), team="heroes")
    block(world, (0, 100), Gun())
    if is_won:
        piece(world, (0, 0), Goal())
    losses = of(world.step(60), "lose")
    assert [event.body for event in losses] == [base] * (not is_won) and world.lost != is_won


def test_no_shot_or_sword_hurts_for_a_second_after_a_respawn():
    world, _ = arena()
    block(world, (-40, 0), Gun(cooldown=0.05))
    block(world, (20, 0), Sword(cooldown=0), rotation=3.14159265)
    events = world.step(140)
    assert ticks_of(events, "death")[1] - ticks_of(events, "respawn")[0] > 60


def test_a_walker_is_stunned_by_a_blow_and_then_goes_on():
    world = World()
    world.add_body((0, 8), size=(4000, 16), kind="static")
    hero = world.add_body((0, -8), controller=Platformer(), parts=[Sword()])
    foe = world.add_body((24, -8), controller=Patrol(direction="left"), parts=[Health()])
    strike(world, hero, 12)
    assert foe.position[0] > 40
    world.step(20)
    assert foe.velocity[0] == -40
