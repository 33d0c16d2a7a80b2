"""Shots and copies have no nodes, so pictures and the editor's simulation must show them."""

import numpy as np

from rectphys import Gun, World
from rectphys._bridge.dispatch import Session
from rectphys._bridge.protocol import LevelDescription, NodeDescription
from rectphys._editor.simulation import Simulation
from rectphys.drawing import SHOT, View, draw
from tests.bridge.descriptions import body


def test_a_picture_has_each_shot_in_its_place():
    world = World()
    world.add_body((20, 50), kind="static", parts=[Gun(60, cooldown=1, shot_size=8)])
    world.step(90)
    picture = draw(world, view=View(0, 0, 200, 100), width=200).convert("RGB")
    xs = [round(shot.position[0]) for shot in world.shots]
    assert [picture.getpixel((x, 50)) == SHOT for x in (*xs, sum(xs) // 2)] == [True, True, False]


def test_the_simulation_remembers_shots_and_copies_for_scrubbing():
    def node(key, parts, **properties):
        described = body(f"Body{key}", {"kind": 0, "parts": parts, **properties})
        return NodeDescription(key, described._replace(identity=key), None)

    gun = ["RectGun", {"speed": 60.0, "cooldown": 10.0}]
    spawner = ["RectSpawner", {"template": 1, "every": 1.0}]
    nodes = [node(1, [gun], sensor=True), node(2, [spawner], sensor=True)]
    session = Session()
    simulation = Simulation(LevelDescription({"tick_rate": 60}, nodes, []), session)
    late, early, start = (simulation.frame(session, tick, []) for tick in (90, 30, 0))
    assert simulation.refusals == {}
    for frame, count in ((start, 0), (early, 1), (late, 2)):
        assert len(frame.copies) == len(frame.shots) == 2 * count  # corners
    assert np.allclose(late.shots[0] - early.shots[0], (60, 0))
