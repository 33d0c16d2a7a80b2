"""What must hold for any sequence of commands."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from rectphys import World
from tests.engine.mayhem import Mayhem, play

ACTIONS = ["add", "remove", "change", "paint", "set_region", "save", "restore"]
SEEDED = settings(derandomize=True, deadline=None, database=None)


class Everything(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32))
    def start(self, seed):
        self.mayhem = Mayhem(seed)
        for _ in range(10):
            self.mayhem.add()

    @rule(action=st.sampled_from(ACTIONS))
    def act(self, action):
        getattr(self.mayhem, action)()

    @rule(ticks=st.integers(1, 20))
    def step(self, ticks):
        self.mayhem.step(ticks)


TestEverything = Everything.TestCase
TestEverything.settings = settings(SEEDED, max_examples=20, stateful_step_count=30)


@pytest.mark.parametrize("seed", range(4))
def test_longer_plays_keep_the_rules(seed):
    counts = play(seed, 600).counts
    assert counts["ticks"] == 600 and counts["hit"] > 0


def unchecked(seed, prepare):
    """The hash after each burst of ticks, with `prepare` called before the burst."""
    mayhem, hashes = Mayhem(seed), []
    for _ in range(150):
        mayhem.act()
        events = prepare(mayhem.world, mayhem.random.choice([1, 3, 20, 90]))
        hashes.append((mayhem.world.state_hash(), [(*e[:2], e.body._id) for e in events]))
    return hashes


def plainly(world, ticks):
    return world.step(ticks)


def one_by_one(world, ticks):
    return [event for _ in range(ticks) for event in world.step()]


def after_a_detour(world, ticks):
    saved = world.snapshot()
    world.step(7)
    world.restore(saved)
    return world.step(ticks)


def beside_a_copy(world, ticks):
    twin = copy.deepcopy(world)
    twin.step(ticks)
    events = world.step(ticks)
    assert twin.snapshot() == world.snapshot()
    return events


def with_no_rest(world, ticks):
    world._engine.store.work["simulate_resting"] = 1
    return world.step(ticks)


@pytest.mark.parametrize("way", [one_by_one, after_a_detour, beside_a_copy, with_no_rest])
@pytest.mark.parametrize("seed", range(6))
def test_same_commands_give_the_same_bits(seed, way):
    assert unchecked(seed, way) == unchecked(seed, plainly)


@settings(SEEDED, max_examples=150)
@given(
    speed=st.floats(1, 700_000),
    slope=st.floats(-1, 1),
    thickness=st.sampled_from([1 / 128, 0.5, 30]),
    angle=st.floats(-0.7, 0.7),
    turn=st.floats(-4, 4),
    bounce=st.sampled_from([0, 1]),
)
def test_nothing_passes_a_wall(speed, slope, thickness, angle, turn, bounce):
    world = World(gravity=(0, 0))
    world.add_body((0, 0), size=(thickness, 1e6), rotation=angle, kind="static")
    velocity = (speed, speed * slope)
    bullet = world.add_body((-50, 0), size=(0.5, 3), rotation=turn, bounce=bounce)
    for _ in range(5):
        bullet.velocity = velocity
        world.step()
        assert world.cast_ray((-50, 0), bullet.position, exclude=[bullet]) is None
