"""Damage, cut ends, full disks and recorders that are never closed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import rectphys
from rectphys import World
from rectphys.replay import Recorder, Recording, RecordingError, newest_recording
from rectphys.replay._container import PREFIX, SIGNATURE, Blocks, pack_block
from rectphys.replay._entries import Call, pack
from tests.levels.samples import body, scene, write


def record(path, version=3):
    """Three blocks of ten ticks. Returns the file, and where each block starts."""
    world = World()
    world.add_body((0, 0))
    with Recorder(world, path) as recorder:
        for _ in range(3):
            world.step(10)
            recorder._flush()
    path.write_bytes(PREFIX.pack(SIGNATURE, version) + path.read_bytes()[PREFIX.size :])
    blocks, starts = Blocks(path), [PREFIX.size]
    for index in range(len(blocks) - 1):
        starts.append(starts[-1] + len(pack_block(blocks[index])))
    return path.read_bytes(), starts


@pytest.mark.parametrize("version", [2, 3])
def test_a_wrong_bit_in_any_blocks_heading_is_damage(tmp_path, version):
    data, starts = record(path := tmp_path / "a.rprec", version)
    for at in (start + offset for start in starts for offset in range(20)):
        for bit in (at % 8, 7 - at % 8):
            path.write_bytes(data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :])
            with pytest.raises(RecordingError, match=r"damaged|256 MB"):
                Recording(path).replay()


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("zeros", [0, 4096], ids=["a kill", "a power cut"])
def test_a_cut_end_opens_and_is_known_to_be_cut(tmp_path, version, zeros):
    data, starts = record(path := tmp_path / "a.rprec", version)
    assert Recording(path).is_complete
    for size in [*range(starts[3], starts[3] + 32), *range(starts[4], len(data) - 4, 29)]:
        path.write_bytes(data[:size] + bytes(zeros))
        recording = Recording(path)
        assert recording.ticks in (10, 20, 30) and not recording.is_complete


@pytest.mark.parametrize(("version", "difference"), [(2, None), (3, 30)])
def test_only_todays_kind_of_hash_is_compared(tmp_path, version, difference):
    data, _ = record(path := tmp_path / "a.rprec", version)
    path.write_bytes(data + pack_block(pack([Call("#hash", ("another",))])))
    assert Recording(path).replay().first_difference == difference


def python(folder, *arguments, room=None):
    def limit():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(Path(rectphys.__file__).parents[1])},
        preexec_fn=limit if room else None,
        capture_output=True,
        text=True,
    )


BEGIN = """
from rectphys import World
from rectphys.replay import Recorder
world = World()
world.add_body((0, 0))
recorder = Recorder(world, "good.rprec")
world.step(3000)
"""


def test_a_recorder_that_is_never_closed_keeps_its_end(tmp_path):
    record(tmp_path / "good.rprec")
    assert python(tmp_path, "-c", BEGIN).returncode == 0
    recording = Recording(tmp_path / "good.rprec")
    assert (recording.ticks, recording.is_complete) == (3000, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a process's files")
@pytest.mark.parametrize(
    "arguments",
    [
        ["-c", BEGIN + "recorder.close()"],
        ["-m", "rectphys", "run", "a.tscn", "--ticks=3000", "--record=good.rprec"],
        ["-m", "rectphys", "run", "a.tscn", "--ticks=3000", "--record=new.rprec"],
        ["-m", "rectphys", "replay", "good.rprec", "--save=new.rprec"],
    ],
    ids=["Recorder", "run over a file", "run", "replay"],
)
def test_a_full_disk_is_an_error_and_changes_no_file(tmp_path, arguments):
    write(tmp_path, {"project.godot": "", "a.tscn": scene(body("A"))})
    record(tmp_path / "good.rprec")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = python(tmp_path, *arguments, room=len(before[tmp_path / "good.rprec"]) - 1)
    assert done.returncode != 0 and "File too large" in done.stderr
    assert ".draft" not in done.stderr.splitlines()[-1]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_last_play_test_is_no_menu_and_no_older_one_than_a_damaged(tmp_path):
    data, _ = record(tmp_path / "1.rprec")
    with Recorder(menu := World(), tmp_path / "2.rprec"):
        menu.step(5)
    (tmp_path / "3.rprec").write_bytes(data[:20])
    assert newest_recording(tmp_path) == tmp_path / "1.rprec"
    (tmp_path / "4.rprec").write_bytes(data[:40] + b"?" + data[41:])
    assert newest_recording(tmp_path) == tmp_path / "4.rprec"
