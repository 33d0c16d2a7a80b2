"""Recordings of testers in one small level, where each fate has a known place."""

import zipfile

from rectphys import Goal, Hazard, Patrol, Platformer, World
from rectphys.replay import Recorder

SCENE = "res://tested.tscn"
# The hero is 16 wide and starts at x = 0, between spikes at x < -100 and a goal at x > 200.
DIES_AT, FINISHES_AT = -92, 192


def record(path, *moves, scene=SCENE, save_after=None):
    """Each move is (direction, ticks). Returns the hero's last place."""
    world = World()
    world.add_body((0, 108), size=(800, 16), kind="static")
    world.add_body((-110, 92), size=(20, 16), kind="static", sensor=True, parts=[Hazard()])
    world.add_body((210, 80), size=(20, 40), kind="static", sensor=True, parts=[Goal()])
    world.add_body((-300, 92), controller=Patrol())
    hero = world.add_body((0, 92), controller=Platformer())
    path.parent.mkdir(parents=True, exist_ok=True)
    with Recorder(world, path, {"World/Frog": hero}, scene=scene, world_path="World") as recorder:
        for number, (direction, ticks) in enumerate(moves):
            hero.control((direction, 0))
            for _ in range(ticks):
                world.step()
                if hero.state == "dead":
                    hero.control((0, 0))
            if number == save_after:
                recorder._write_now()
                path.with_name(f"earlier {path.name}").write_bytes(path.read_bytes())
    return hero.position


def send_back(folder):
    """One finishes, one dies twice and gives up, and one gives up at once, and a file is bad."""
    record(folder / "winner.rprec", (1, 60), (1, 200), save_after=0)
    places = [record(folder / "unzipped/Zoë.rprec", (-1, 120), (-1, 120), (1, 20), (0, 60))]
    places.append(record(folder / "idle.rprec", (0, 30)))
    record(folder / "other.rprec", (1, 10), scene="res://levels/other.tscn")
    with zipfile.ZipFile(folder / "play-test.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("idle.rprec", "other.rprec"):
            archive.write(folder / name, f"../{name}")
            (folder / name).unlink()
    (folder / "bad.rprec").write_text("not a recording")
    return places
