"""Tests of the demo platformer, as its designer would write them."""

import pytest


@pytest.fixture
def game(play):
    return play("scenes/platformer.tscn")


def has_died(game):
    return any(event.kind == "death" for event in game.events)


def test_the_first_coin_is_within_a_jump(game):
    game.hold("right", ticks=20)
    game.jump(at=5)
    game.until(lambda: game.level.world.channels["coins"] == 1, within=90)


def test_the_ferry_carries_the_hero_over_the_pit(game):
    hero, ferry = game["World/Hero"], game["World/Ferry"]
    hero.teleport((ferry.position[0], ferry.position[1] - 20))
    game.until(lambda: hero.is_on_floor() and hero.position[0] > 700)
    assert not has_died(game)


def test_a_hero_who_only_runs_falls_into_the_pit(game):
    game.hold("right")
    game.until(lambda: has_died(game))
    assert [event.other.name for event in game.events if event.kind == "death"] == ["Pit"]


def test_a_frog_turns_after_each_jump(game):
    frog = game["World/Frog"]
    game.until(lambda: frog.velocity[0] > 0)
    game.until(lambda: frog.velocity[0] < 0)


def test_a_recorded_run_still_reaches_the_flag(game):
    ticks = game.follow("examples/good-run.rprec")
    game.step(ticks)
    assert game.level.world.finished and not has_died(game)
