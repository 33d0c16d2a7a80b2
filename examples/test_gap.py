"""A jump that the level depends on. Widen the gap or tune the hero, and these say if it holds."""

import pytest

FAR_EDGE = 320


def is_across(hero):
    return hero.is_on_floor() and hero.position[0] > FAR_EDGE


def test_the_hero_can_clear_the_gap(play):
    game = play("examples/gap.tscn")
    game.hold("right")
    game.jump(at=40)
    game.until(lambda: is_across(game["World/Hero"]), within=120)


@pytest.mark.parametrize("tick", range(38, 50))
def test_the_timing_is_forgiving(play, tick):
    game = play("examples/gap.tscn")
    game.hold("right")
    game.jump(at=tick)
    game.until(lambda: is_across(game["World/Hero"]), within=120)


def test_a_tap_is_not_enough(play):
    game = play("examples/gap.tscn")
    game.hold("right")
    game.jump(at=40, ticks=1)
    game.until(lambda: game["World/Hero"].position[1] > 300)
