"""Recordings that today's physics plays another way."""

import pytest

from rectphys import Platformer, World
from rectphys._engine import Engine
from rectphys.replay import Input, Recorder, Recording, _recorder
from rectphys.replay._container import PREFIX, SIGNATURE, Blocks, pack_block
from rectphys.replay._entries import Call, pack, unpack

TRIANGLE = [(0, 0), (9, 0), (0, 9)]


def record(path, crowd=0):
    """From tick 21 on, the play is not what its commands give. Returns the hero's true places."""
    world = World(gravity=(0, 0), tick_rate=30)
    hero = world.add_body((0, 0), controller=Platformer(), velocity=(30, 0))
    world.add_bodies([(20 * n, 900) for n in range(crowd)], velocity=(0, 30))
    places = [hero.position]
    with Recorder(world, path, {"Hero": hero}) as recorder:
        hero.control(1)
        for tick in range(1, 71):
            if tick == 21:
                journal, world._engine.journal = world._engine.journal, None
                hero.velocity = (0, 90)
                world._engine.journal = journal
            elif tick == 41:
                shard = world.add_body((0, -99), polygon=TRIANGLE, velocity=(30, 0))
                recorder.name(shard, "Shard")
            elif tick == 61:
                shard.remove()
            world.step()
            places.append(hero.position)
    return places


def as_version_1(path):
    blocks = Blocks(path)
    (heading,) = unpack(blocks[0])
    first = pack_block(pack([Call("#heading", heading.arguments[:4])]))
    rest = b"".join(pack_block(blocks[index]) for index in range(1, len(blocks)))
    path.write_bytes(PREFIX.pack(SIGNATURE, 1) + first + rest)


@pytest.mark.parametrize("crowd", [0, 300])
def test_trails_stay_true(tmp_path, crowd):
    places = record(tmp_path / "a.rprec", crowd)
    recording = Recording(tmp_path / "a.rprec")
    trails = {trail.name: trail for trail in recording.trails()}
    assert recording.replay().first_difference == 21
    assert [trails["Hero"].at(frame)[:2] for frame in range(71)] == places
    assert trails["Shard"].outline == TRIANGLE and trails["Shard"].end is not None
    shard = trails["Shard"]
    assert shard.positions[:, 0].tolist() == (shard.frames - 40).tolist()
    assert len(trails) == crowd + 2


def test_with_no_poses_trails_end_where_the_replay_differs(tmp_path, monkeypatch):
    monkeypatch.setattr(_recorder.Recorder, "_take_poses", lambda self: None)
    places = record(tmp_path / "a.rprec")
    as_version_1(tmp_path / "a.rprec")
    (trail,) = Recording(tmp_path / "a.rprec").trails()
    assert [trail.at(frame)[:2] for frame in range(21)] == places[:21]
    assert trail.frames[-1] == 20 and trail.at(21) is None


@pytest.mark.parametrize("version", [1, 2])
def test_the_rate_and_the_inputs_need_no_world(tmp_path, monkeypatch, version):
    record(tmp_path / "a.rprec")
    if version == 1:
        as_version_1(tmp_path / "a.rprec")
    monkeypatch.delattr(Engine, "__init__")
    recording = Recording(tmp_path / "a.rprec")
    assert recording.tick_rate == 30
    assert recording.inputs() == ([Input(1, "Hero", (1, 0), False)], 70)
