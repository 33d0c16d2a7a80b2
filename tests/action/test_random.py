"""Random fights, judged from outside."""

import copy
import os

import pytest

from rectphys import World
from rectphys.replay import Recorder, Recording
from tests.action.brawls import HALF, Brawl
from tests.parts.kit import of

SEEDS = range(int(os.environ.get("RECTPHYS_BRAWLS", 24)))


def team_of(body):
    return body.team or ("heroes" if body.parts and body._is_hero() else None)


def side_of(body):
    return body.position[0] > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_no_blow_passes_a_wall_and_no_team_hurts_itself(seed):
    brawl = Brawl(seed)
    world, known = brawl.world, {}
    for tick in range(240):
        for hero, given in zip(brawl.heroes, brawl.inputs() if tick % 8 == 0 else (), strict=False):
            hero.control(*given)
        known |= {b: (team_of(b), side_of(b)) for b in world.bodies if b not in known}
        events = world.step()
        for event in of(events, "spawn"):  # a copy can be hurt on the tick that makes it
            known[event.other] = team_of(event.body.parts[0].template), side_of(event.body)
        for event in of(events, "hurt"):
            if event.other is not None:
                (ours, here), (its, there) = known[event.body], known[event.other]
                assert ours != its, event
                assert here == there or event.other.sensor, event
        for shot in world.shots:
            assert max(map(abs, shot.position)) < HALF
            assert shot.shooter is None or known[shot.shooter][1] == (shot.position[0] > 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_restore_in_mid_fight_plays_on_the_same(seed):
    """The twin is restored again and again, so it never has the first one's caches and sleepers."""
    brawl = Brawl(seed)
    world, twin = brawl.world, World()
    for _ in range(30):
        for hero, given in zip(brawl.heroes, brawl.inputs(), strict=True):
            hero.control(*given)
        twin.restore(world.snapshot())
        stories = [[(e.kind, e.tick, e.cell, e.value) for e in w.step(8)] for w in (world, twin)]
        assert stories[0] == stories[1] and world.state_hash() == twin.state_hash()


def test_fights_happen_and_a_recording_replays_them(tmp_path):
    kinds = set()
    for seed in range(4):
        brawl = Brawl(seed)
        world, start = brawl.world, copy.deepcopy(brawl.world).snapshot()
        with Recorder(world, tmp_path / "a.rprec"):
            for turn in range(40):
                for hero, given in zip(brawl.heroes, brawl.inputs(), strict=True):
                    hero.control(*given)
                kinds |= {event.kind for event in world.step(8)}
                if turn == 10:
                    world.restore(start)
                    world.lives, world.seed, brawl.heroes[0].team = 2, 5, "green"
        replay = Recording(tmp_path / "a.rprec").replay()
        assert replay.first_difference is None and replay.world.state_hash() == world.state_hash()
        assert "green" in [body.team for body in replay.world.bodies]
    assert kinds >= {"attack", "hurt", "defeat", "spawn", "channel", "room", "death"}
