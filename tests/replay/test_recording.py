import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import rectphys
from rectphys import Playtest, World, load_level
from rectphys.replay import Input, Recorder, Recording, RecordingError, newest_recording
from rectphys.replay._container import PREFIX, Blocks, pack_block
from tests.levels.samples import FLOOR, HERO, PLATFORMER, PROJECT, body, scene, write
from tests.replay.busy import busy_play

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def recorded(tmp_path):
    return tmp_path / "busy.rprec", busy_play(tmp_path / "busy.rprec")


def test_a_replay_ends_in_the_same_state(recorded):
    path, state_hash = recorded
    recording = Recording(path)
    world, ticks, difference = recording.replay()
    assert (world.state_hash(), ticks, difference) == (state_hash, 120, None)
    assert (recording.scene, recording.ticks) == ("res://busy.tscn", 120)


def test_version_1_still_replays():
    world, ticks, difference = Recording(SAMPLES / "version-1.rprec").replay()
    assert (ticks, difference, len(world.bodies)) == (120, None, 4)


def test_a_replay_needs_none_of_the_games_code(tmp_path):
    level = load_level(write(tmp_path / "game", PROJECT) / "everything.tscn")
    with Recorder.of_level(level, tmp_path / "play.rprec"):
        level.step(100)
        saved = level.world.snapshot()
        level.step(100)
        level.world.restore(saved)
        level.step(100)
    (tmp_path / "game" / "hopper.py").unlink()
    replay = Recording(tmp_path / "play.rprec").replay()
    assert (replay.world.state_hash(), replay.first_difference) == (level.world.state_hash(), None)


def test_the_first_tick_that_differs_is_reported(tmp_path):
    world = World()
    box = world.add_body((0, 0))
    with Recorder(world, tmp_path / "a.rprec"):
        world.step(41)
        journal, world._engine.journal = world._engine.journal, None
        box.add_velocity((1, 0))  # behind the recorder's back, as another engine might differ
        world._engine.journal = journal
        world.step(20)
    recording = Recording(tmp_path / "a.rprec")
    assert recording.replay()[1:] == (42, 42)


def test_inputs_leave_out_what_a_restore_took_back(recorded):
    assert Recording(recorded[0]).inputs() == (
        [Input(1, "World/Hero", (1, 0), False), Input(41, "World/Hero", (1, 0), True)],
        100,
    )


def test_trails_hold_each_move(tmp_path):
    world, places = World(), []
    world.add_body((0, 108), size=(400, 16), kind="static")
    box = world.add_body((0, 0), size=(4, 16))
    with Recorder(world, tmp_path / "a.rprec", {"World/Box": box}) as recorder:
        for _ in range(40):
            places.append((*box.position, 0))
            world.step()
        shell = world.add_body((50, 0))
        recorder.name(shell, "World/Shell")
        world.step(5)
        shell.remove()
        world.step(5)
    trail, short = Recording(tmp_path / "a.rprec").trails()
    assert (trail.name, trail.outline[0], trail.end) == ("World/Box", (-2, -8), None)
    assert [trail.at(frame) for frame in range(40)] == places
    assert short.name == "World/Shell"
    assert [frame for frame in range(51) if short.at(frame)] == [41, 42, 43, 44, 45]


def test_long_trails_are_thinned_and_keep_their_ends(tmp_path, monkeypatch):
    monkeypatch.setattr("rectphys.trails._MAX_SAMPLES", 100)
    world = World(gravity=(0, 0))
    world.add_body((0, 0), velocity=(60, 0))
    with Recorder(world, tmp_path / "a.rprec"):
        world.step(1001)
    (trail,) = Recording(tmp_path / "a.rprec").trails()
    assert 25 < len(trail.frames) <= 103
    assert trail.positions[:, 0].tolist() == trail.frames.tolist()
    assert trail.frames[[0, -1]].tolist() == [0, 1001]


def test_a_good_run_is_a_regression_test_for_an_edited_level(tmp_path):
    def level(wall_height):
        wall = body("Wall", (80, 100), kind=0, size=f"Vector2(16, {2 * wall_height})")
        write(tmp_path, {"a.tscn": scene(FLOOR, wall, HERO, resources=PLATFORMER)})
        return load_level(tmp_path / "a.tscn")

    good = Playtest(level(30))
    with Recorder.of_level(good.level, tmp_path / "good.rprec"):
        good.hold("right")
        good.jump(at=15)
        good.step(70)
    ends = []
    for height in (30, 200):
        again = Playtest(level(height))
        again.step(again.follow(tmp_path / "good.rprec"))
        ends.append(again["World/Hero"].position)
    assert ends[0] == good["World/Hero"].position and ends[0][0] > 100
    assert ends[1] == (64, 92)


def test_a_behaviours_own_steering_is_no_input(tmp_path):
    code = "import rectphys\nclass A(rectphys.Behaviour):\n def tick(s): s.body.control((1, 0))"
    text = scene(FLOOR, HERO + 'behaviour = "res://a.py"\n', resources=PLATFORMER)
    level = load_level(write(tmp_path, {"a.py": code, "a.tscn": text}) / "a.tscn")
    with Recorder.of_level(level, tmp_path / "a.rprec"):
        level.step(10)
    assert level["World/Hero"].position[0] > 0
    assert Recording(tmp_path / "a.rprec").inputs() == ([], 10)


KILLED = """
import sys, time
from rectphys import World
from rectphys.replay import Recorder
world = World()
world.add_body((0, 0))
recorder = Recorder(world, sys.argv[1])
world.step(90)
time.sleep(1)
print("a second has passed", flush=True)
time.sleep(60)
"""


def test_a_kill_loses_at_most_the_last_second(tmp_path):
    environment = {**os.environ, "PYTHONPATH": str(Path(rectphys.__file__).parents[1])}
    command = [sys.executable, "-c", KILLED, tmp_path / "a.rprec"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as game:
        assert game.stdout.readline().startswith(b"a second")
        game.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert Recording(tmp_path / "a.rprec").replay()[1:] == (90, None)


def test_a_file_cut_anywhere_opens_up_to_the_cut_or_says_so(recorded, tmp_path):
    data, cut = recorded[0].read_bytes(), tmp_path / "cut.rprec"
    blocks = Blocks(recorded[0])
    start = PREFIX.size + len(pack_block(blocks[0]) + pack_block(blocks[1]))
    for size in [*range(0, len(data), 37), start - 1, start]:
        cut.write_bytes(data[:size])
        if size < start:
            with pytest.raises(RecordingError, match="cut short"):
                Recording(cut)
        else:
            assert Recording(cut).replay().first_difference is None
    cut.write_bytes(data + bytes(4096))
    assert Recording(cut).ticks == 120


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda data: b"[gd_scene format=3]\n", "not a rectphys recording"),
        (lambda data: data[:8] + b"\x09" + data[9:], "version 9"),
        (lambda data: data[:-5] + b"x" + data[-4:], "damaged at byte"),
        (lambda data: data + pack_block(b"\xff" * 40), "damaged"),
        (lambda data: data + pack_block(bytes(2**24)) * 17, "256 MB"),
    ],
)
def test_damage_is_named(recorded, change, reason):
    path = recorded[0]
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(RecordingError, match=rf"busy\.rprec: .*{reason}"):
        Recording(path).replay()


def play_test(folder, ticks, scene="res://a.tscn"):
    """Each tick writes about 16 kB that do not compress."""
    world, random = World(), np.random.default_rng(1)
    crowd = world.add_bodies(np.arange(2000.0).reshape(-1, 2) * 40)
    recorder = Recorder._for_play_test(world, folder, scene, "World")
    for _ in range(ticks):
        crowd.velocity = random.random((1000, 2))
        world.step()
    if recorder is not None:
        recorder.close()
    return recorder


def test_the_oldest_recordings_make_way_for_new_ones(tmp_path, monkeypatch):
    monkeypatch.setenv("RECTPHYS_RECORDINGS_MB", "1")
    kept = play_test(tmp_path, 1).path.rename(tmp_path / "good run.rprec")
    made = [play_test(tmp_path, 10, f"res://level {n}.tscn").path for n in range(8)]
    assert sum(path.stat().st_size for path in made if path.exists()) <= 2**20
    assert not made[0].exists() and made[-2].exists() and kept.exists()
    assert newest_recording(tmp_path) == made[-1]
    assert newest_recording(tmp_path, "res://level 6.tscn") == made[6]
    assert newest_recording(tmp_path, "res://other.tscn") is None


def test_one_long_play_stops_at_the_cap_and_still_opens(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RECTPHYS_RECORDINGS_MB", "1")
    path = play_test(tmp_path, 100).path
    assert path.stat().st_size <= 2**20
    assert "RECTPHYS_RECORDINGS_MB" in capsys.readouterr().err
    assert Recording(path).replay().first_difference is None


def test_recording_can_be_off_or_impossible_and_play_goes_on(tmp_path, monkeypatch, capsys):
    assert play_test(write(tmp_path, {"file": ""}) / "file", 1) is None
    assert "not recorded" in capsys.readouterr().err
    monkeypatch.setenv("RECTPHYS_RECORDINGS_MB", "0.00001")
    assert not play_test(tmp_path / "tiny", 1).path.exists()
    monkeypatch.setenv("RECTPHYS_RECORDINGS_MB", "0")
    assert play_test(tmp_path / "off", 1) is None and not (tmp_path / "off").exists()
