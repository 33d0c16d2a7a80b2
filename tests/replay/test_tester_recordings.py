"""`rectphys render` on a folder that play-testers have filled."""

import json
import random
import zipfile

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from rectphys import Goal
from rectphys._bridge import server
from rectphys._bridge.dispatch import Session
from rectphys._bridge.variant import decode, encode
from rectphys._cli.app import app
from rectphys.replay import _container, _recording, _tester_recordings
from tests.replay import testers


def render(folder, *options, exit_code=0):
    arguments = ["render", str(folder), "-o", str(folder.parent / "all.png"), *options]
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return json.loads(result.stdout) if "--json" in options else result.output


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "sent back"


def test_every_path_death_and_ending_is_shown(folder):
    stopped_at = testers.send_back(folder)
    result = render(folder, "--json", exit_code=1)
    assert result["errors"] == ["bad.rprec: this is not a rectphys recording (.rprec)"]
    level, other = result["scenes"]
    assert (level["scene"], level["plays"], other["plays"]) == (testers.SCENE, 3, 1)
    assert np.array(level["deaths"]) == pytest.approx(np.array([(testers.DIES_AT, 92)] * 2), abs=4)
    (winner,) = level["finished"]
    assert winner["at"][0] == pytest.approx((testers.FINISHES_AT, 92), abs=4)
    assert sorted(tuple(each["at"][0]) for each in level["gave_up"]) == sorted(stopped_at)
    assert sorted(path.name for path in folder.parent.iterdir()) == ["all.png", "sent back"]

    assert "3 plays, 1 finished, 2 gave up, 2 deaths" in render(
        folder, "--scene", "tested.tscn", exit_code=1
    )
    pixels = np.array(Image.open(folder.parent / "all.png"))[:-52]
    died, gave_up, finished = (
        np.nonzero((pixels == colour).all(axis=2))[1].mean()
        for colour in [(255, 82, 82), (90, 220, 255), (110, 235, 130)]
    )
    assert died < gave_up < finished
    assert "other.tscn" in render(folder, "--scene", "absent.tscn", exit_code=2)


def test_a_play_by_other_physics_shows_its_path_and_claims_no_ending(folder, monkeypatch):
    testers.record(folder / "old.rprec", (-1, 120))
    compare = _recording.Player._compare
    monkeypatch.setattr(_recording.Player, "_compare", lambda p, _: compare(p, p.ticks < 5))
    (level,) = render(folder, "--json")["scenes"]
    assert (len(level["unknown"]), level["gave_up"], level["deaths"]) == (1, [], [])
    with _tester_recordings.TesterRecordings(folder) as recordings:
        assert (
            next(recordings.plays(recordings.sources))[1].paths[0][:, 0].min() < testers.DIES_AT + 4
        )


def test_names_stay_text_and_limits_hold(folder, monkeypatch):
    testers.record(folder / "odd.rprec", (1, 5), scene="res://\x1b[2J[b]\n\ud800.tscn")
    with zipfile.ZipFile(folder / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("zeros.rprec", bytes(2_000_000))
    (folder / "cut.zip").write_bytes((folder / "big.zip").read_bytes()[:100])
    monkeypatch.setattr(_tester_recordings, "MOST_UNZIPPED_BYTES", 1_000_000)
    output = render(folder, exit_code=1)
    assert "res://?[2J[b]??.tscn: 1 play" in output
    assert "big.zip: it unpacks past the limit" in output and "Left out: cut.zip" in output
    monkeypatch.setattr(_tester_recordings, "MOST_SECONDS", -1)
    assert "odd.rprec: it takes over" in render(folder, exit_code=2)


def test_files_altered_under_a_true_checksum_spoil_no_other(folder):
    testers.record(folder / "good.rprec", (-1, 70), (1, 5))
    dice, blocks = random.Random(1), _container.Blocks(folder / "good.rprec")
    prefix = _container.PREFIX.pack(_container.SIGNATURE, _container.VERSION)
    for number in range(60):
        altered = [bytearray(blocks[index]) for index in range(len(blocks))]
        victim = dice.choice(altered)
        victim[dice.randrange(len(victim))] ^= 1 << dice.randrange(8)
        packed = b"".join(_container.pack_block(bytes(each)) for each in altered)
        (folder / f"{number}.rprec").write_bytes(prefix + packed)
    result = render(folder, "--json", exit_code=1)
    gave_up = [each["file"] for scene in result["scenes"] for each in scene["gave_up"]]
    assert "good.rprec" in gave_up and len(result["errors"]) > 10


def test_the_save_button_gets_all_play_so_far_while_recording_goes_on(folder, tmp_path):
    server.load_requests()
    session = Session(recordings=tmp_path / "kept")
    folder.mkdir()

    def save(*calls):
        results, problems = decode(session.answer(encode([*calls, ["save_play_test"]])))
        assert not problems
        (folder / results[-1][0]).write_bytes(results[-1][1])

    def begin(world, *calls):
        session.answer(encode([*calls, ["open", world, "res://a.tscn", "World", 60]]))
        session.worlds[world].world.add_body((0, 0), kind="static", sensor=True, parts=[Goal()])

    begin(1, ["open", 9, "res://menu.tscn", ".", 60], ["step", 9, 4])
    save(["step", 1, 7])
    begin(2, ["step", 1, 3], ["close", 1])
    save(["step", 2, 5])
    server.close_worlds(session)
    assert sorted(path.suffix for path in folder.iterdir()) == [".rprec", ".zip"]
    (level,) = render(folder, "--json")["scenes"]
    assert sorted(play["ticks"] for play in level["gave_up"]) == [5, 10]
