"""Tests of the demo platformer, as its designer would write them."""

import pytest


@pytest.fixture
def game(play):
    return play("scenes/platformer.tscn")


def entered(game, sensor):
    return any(event.kind == "enter" and event.body == game[sensor] for event in game.events)


def test_the_first_coin_is_within_a_jump(game):
    game.hold("right", ticks=20)
    game.jump(at=5)
    game.until(lambda: entered(game, "World/Coins/Coin1"), within=90)


def test_the_ferry_carries_the_hero_over_the_pit(game):
    hero, ferry = game["World/Hero"], game["World/Ferry"]
    hero.teleport((ferry.position[0], ferry.position[1] - 20))
    game.until(lambda: hero.is_on_floor() and hero.position[0] > 700)
    assert not entered(game, "World/Pit")


def test_a_frog_turns_after_each_jump(game):
    frog = game["World/Frog"]
    game.until(lambda: frog.velocity[0] > 0)
    game.until(lambda: frog.velocity[0] < 0)


def test_a_recorded_run_still_reaches_the_flag(game):
    ticks = game.follow("examples/good-run.rprec")
    game.step(ticks)
    assert entered(game, "World/Flag") and not entered(game, "World/Pit")
