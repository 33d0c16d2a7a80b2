"""How a play ended, and that one file, a zip and a folder say the same of it."""

import json
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from rectphys import Goal, Gun, Hazard, Health, Platformer, Portal, Tile, World, drawing
from rectphys._cli.app import app
from rectphys.replay import Recorder, Recording, _plays
from tests.replay import testers


def command(*arguments, code=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.output


def level():
    world = World()
    world.add_body((0, 108), size=(800, 16), kind="static")
    return world, world.add_body((0, 92), controller=Platformer())


def play(path, script):
    world, hero = level()
    with Recorder(world, path, {"Hero": hero}, scene="res://a.tscn") as recorder:
        hero.control(1)
        world.step(40)
        place = hero.position
        script(world, hero, recorder)
    return _plays.read_play(Recording(path), ""), place


def win(world, hero, recorder):
    recorder.report_win(world.add_body((300, 0), kind="static", sensor=True))
    hero.remove()
    world.step(5)


def die_on_every_tick(world, hero, recorder):
    for _ in range(20):
        recorder.report_death(hero)
        world.step()


def die_twice_over(world, hero, recorder):
    recorder.report_death()
    hero.control(0)
    hero.velocity = (0, 0)
    hero.kill()
    world.step(2)


def die_and_play_on(world, hero, recorder):
    world.add_tile_map(
        np.ones((1, 1), int), (16, 16), tiles={1: Tile(parts=[Goal()])}, position=(-300, 0)
    )
    recorder.report_death(hero)
    hero.teleport((-100, 92))
    world.step(5)


@pytest.mark.parametrize(
    ("script", "outcome", "deaths"),
    [
        (win, "finished", 0),
        (die_on_every_tick, "died", 1),
        (die_twice_over, "died", 1),
        (die_and_play_on, "gave up", 1),
        (lambda *_: None, "unknown", 0),
    ],
)
def test_a_script_tells_how_it_ended(tmp_path, script, outcome, deaths):
    found, place = play(tmp_path / "a.rprec", script)
    assert (found.outcome, found.deaths) == (outcome, [place] * deaths)
    assert deaths or found.ends == [place]


def test_a_lost_base_is_a_lost_play(tmp_path):
    def lose_the_base(world, hero, recorder):
        hero.control(0)
        world.add_body((300, 0), kind="static", parts=[Health(1, vital=True)], team="heroes")
        world.add_body((200, 0), kind="static", parts=[Gun()])
        world.step(400)
        assert world.lost and hero.state != "dead"

    found, _ = play(tmp_path / "a.rprec", lose_the_base)
    assert (found.outcome, found.deaths) == ("died", found.ends)


def test_an_end_is_not_known_until_the_level_is_known_to_have_one(tmp_path):
    render = "render", tmp_path, "-o", tmp_path / "a.png"
    play(tmp_path / "a.rprec", lambda *_: None)
    assert "0 gave up, 0 deaths. The end of 1 is not known: no Goal" in command(*render)
    play(tmp_path / "b.rprec", win)
    assert "1 finished, 1 gave up" in command(*render)
    (tmp_path / "b.rprec").unlink()
    testers.record(tmp_path / "a.rprec", (1, 10))
    with (tmp_path / "a.rprec").open("ab") as file:
        file.write(b"\x40")
    assert "is not known: the recording is cut short" in command(*render)
    assert "It is cut short there" in command("replay", tmp_path)


def test_one_file_a_zip_and_a_folder_give_the_same_answer(tmp_path):
    testers.record(file := tmp_path / "sent/a.rprec", (-1, 120), (1, 20))
    packed = shutil.make_archive(tmp_path / "inner/sent", "zip", file.parent)
    nested = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "inner")
    answers = []
    for source in (file, file.parent, packed, nested):
        (scene,) = command("render", source, "-o", tmp_path / "a.png", "--json")["scenes"]
        pixels = np.array(Image.open(tmp_path / "a.png"))[:-52]
        assert (pixels == (255, 82, 82)).all(axis=2).any(), f"{source} has no cross"
        (replayed,) = command("replay", source, "--json")["recordings"]
        answers.append((scene["deaths"], scene["gave_up"][0]["at"], replayed["hash"]))
    assert len(answers[0][0]) == 1 and answers == answers[:1] * 4
    assert command("render", packed, "-o", tmp_path / "a.gif", "--ticks=6", "--json")["ticks"] == 6
    command("replay", packed, "--save", tmp_path / "kept.rprec")
    assert (tmp_path / "kept.rprec").read_bytes() == file.read_bytes()


def test_replay_checks_every_file_and_not_only_the_newest(tmp_path):
    world, hero = level()
    with Recorder(world, tmp_path / "old.rprec"):
        journal, world._engine.journal = world._engine.journal, None
        hero.velocity = (90, 0)
        world._engine.journal = journal
        world.step(5)
    testers.record(tmp_path / "new.rprec", (1, 10))
    result = command("replay", tmp_path, "--json", code=1)
    assert [each["first_difference"] for each in result["recordings"]] == [1, None]
    assert result["first_difference"] == 1 and result["recording"].endswith("old.rprec")
    with zipfile.ZipFile(tmp_path / "sent.zip", "w") as archive:
        archive.writestr("bad.rprec", "junk")
    output = command("replay", tmp_path, code=2)
    assert "Left out: sent.zip/bad.rprec" in output and "As recorded: 1 of 3." in output


@pytest.mark.parametrize("leap", ["respawn", "portal", "restore", "teleport"])
def test_a_trail_does_not_draw_a_leap_as_travel(tmp_path, leap):
    world, hero = level()
    place = {"size": (4, 16), "kind": "static", "sensor": True}
    if leap == "respawn":
        world.add_body((40, 92), parts=[Hazard()], **place)
    elif leap == "portal":
        world.add_body((40, 92), parts=[Portal(world.add_body((70, 92), **place))], **place)
    with Recorder(world, tmp_path / "a.rprec"):
        saved = world.snapshot()
        hero.control(1)
        world.step(20)
        if leap == "restore":
            world.restore(saved)
        elif leap == "teleport":
            hero.teleport((200, 92))
        world.step(50)
    (trail,) = Recording(tmp_path / "a.rprec").trails()
    assert len(trail.paths()) > 1 and trail.at(70)[:2] == hero.position
    assert max(np.abs(np.diff(path, axis=0)).max(initial=0) for path in trail.paths()) < 5
    if leap == "teleport":
        view = drawing.View(100, 60, 160, 98)
        pictures = [drawing.draw(world, each, view=view, width=64) for each in ([trail], [])]
        assert pictures[0].tobytes() == pictures[1].tobytes()


def test_a_fast_body_is_not_taken_for_a_leap(tmp_path):
    world = World(gravity=(0, 0))
    world.add_body((0, 0), velocity=(6000, 0))
    with Recorder(world, tmp_path / "a.rprec"):
        world.step(5)
    assert [len(path) for path in Recording(tmp_path / "a.rprec").trails()[0].paths()] == [6]
