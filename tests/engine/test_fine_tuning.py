"""The settings that let a controller move as a script does, each against such a script's sums."""

import pytest

from rectphys import Platformer, TopDown, World

#: Jumps at 300 px/s under a gravity of 750, which takes 24.5 ticks to the top.
ARC = {"jump_height": 62.5, "time_to_apex": 24.5 / 60, "exact_apex": True}


def path(controller, *holds, one_way=False):
    world = World()
    world.add_body(
        (0, 16),
        size=(4000, 16),
        kind="static",
        one_way=one_way,
        enabled=isinstance(controller, Platformer),
    )
    hero, places = world.add_body((0, 0), size=(16, 16), controller=controller), []
    world.step(2)
    for move, jump, ticks in holds:
        hero.control(move, jump)
        for _ in range(ticks):
            world.step()
            places.append(hero.position)
    return places


def summed(ticks, rule, speed=0.0):
    """Where a script gets to that works out its speed by a rule on each tick."""
    places = [0.0]
    for tick in range(ticks):
        speed = rule(tick, speed)
        places.append(places[-1] + speed / 60)
    return pytest.approx(places[1:], abs=0.1)


@pytest.mark.parametrize(
    ("settings", "cut"),
    [
        ({"jump_cut": "none"}, lambda tick, speed: speed),
        ({"jump_cut": "speed"}, lambda tick, speed: speed * (0.5 if tick == 8 else 1)),
        ({"jump_cut": "speed", "cut_share": 0, "cut_speed": 90}, lambda t, speed: max(speed, -90)),
        ({"jump_cut": "gravity"}, lambda tick, speed: speed + 12.5 * (speed < 12.5)),
    ],
)
def test_an_apex_between_ticks_and_each_cut(settings, cut):
    def rule(tick, speed):
        return -300 if tick == 0 else speed + 12.5 if tick < 8 else cut(tick, speed + 12.5)

    flown = path(Platformer(**ARC, **settings), ((0, 0), True, 8), ((0, 0), False, 20))
    assert [y for _, y in flown] == summed(28, rule)


def test_a_cut_that_takes_speed_away_stops_the_rise_and_no_more():
    def rule(tick, speed):
        return {0: -300, 8: 0}.get(tick, speed + 12.5)

    controller = Platformer(**ARC, jump_cut="speed", cut_share=1, cut_speed=-250)
    flown = path(controller, ((0, 0), True, 8), ((0, 0), False, 12))
    assert [y for _, y in flown] == summed(20, rule)


@pytest.mark.parametrize("time", [0.31, 0.333, 0.408, 0.5])
def test_an_exact_apex_keeps_the_height(time):
    flown = path(Platformer(time_to_apex=time, exact_apex=True), ((0, 0), True, 40))
    assert min(y for _, y in flown) == pytest.approx(-64, abs=1 / 256)


def test_a_jump_in_the_air_has_its_own_height_and_boost():
    tuning = Platformer(air_jumps=1, air_jump_share=0.25, air_jump_boost=2, air_control=0)
    flown = path(
        tuning, ((1, 0), False, 30), ((1, 0), True, 21), ((1, 0), False, 1), ((1, 0), True, 20)
    )
    assert flown[51][1] - min(y for _, y in flown) == pytest.approx(16, abs=0.1)
    assert flown[60][0] - flown[59][0] == pytest.approx(2 * 160 / 60, abs=0.01)


@pytest.mark.parametrize(
    ("settings", "rule"),
    [
        (
            {"start_speed": 50},
            lambda tick, speed: min(max(speed, 50) + 20, 160) if tick < 10 else speed - 1600 / 60,
        ),
        (
            {"turn_acceleration": 600},
            lambda tick, speed: min(speed + 20, 160) if tick < 10 else speed - 10,
        ),
        (
            {"acceleration": 0, "deceleration": 0, "easing": 12},
            lambda tick, speed: speed + 0.2 * ((160 if tick < 10 else -160) - speed),
        ),
    ],
)
def test_setting_off_and_turning(settings, rule):
    ran = path(Platformer(**settings), ((1, 0), False, 10), ((-1, 0), False, 5))
    assert [x for x, _ in ran] == summed(15, rule)


def test_it_flies_on_with_no_air_braking_and_an_eased_stop_ends():
    tuning = Platformer(air_braking=0, deceleration=0, stop_easing=20)
    ran = path(tuning, ((1, 0), False, 30), ((1, 0), True, 2), ((0, 0), True, 100))
    assert ran[60][0] - ran[59][0] == pytest.approx(160 / 60, abs=0.01) and ran[-1] == ran[-20]


@pytest.mark.parametrize("can", [True, False])
def test_dropping_through_can_be_turned_off(can):
    flown = path(Platformer(can_drop_through=can), ((0, 1), True, 15), one_way=True)
    assert (flown[-1][1] > 0) == can


@pytest.mark.parametrize(
    ("diagonals", "end"),
    [("even", (60 / 2**0.5,) * 2), ("fast", (60, 60)), ("across", (60, 0)), ("upright", (0, 60))],
)
def test_diagonals(diagonals, end):
    walked = path(TopDown(acceleration=1e6, diagonals=diagonals), ((1, 1), False, 30))
    assert walked[-1] == pytest.approx(end, abs=0.01)


def test_timed_legs_each_take_as_long():
    world = World()
    lift = world.add_body(
        kind="kinematic", waypoints=[(10, 0), (10, 0), (100, 0)], path_leg_time=0.5
    )
    for x in 5, 10, 10, 10, 55, 100, 55, 10:
        world.step(15)
        assert lift.position == (x, 0)
