"""Everything at once, beside a twin that is restored on every tick."""

import shapely

from rectphys import Rect, World
from tests.engine.judge.kit import HAS_FORMS, RATES, SLACK, any_world, bowl, local_outline, scatter
from tests.engine.mayhem import Mayhem


class Rounded(Mayhem):
    """Adds round and offset shapes, turning solids, sideways one-ways and other tick rates."""

    def __init__(self, seed):
        super().__init__(seed)
        self.world.tick_rate = self.random.choice(RATES)

    def shape(self):
        pick, shape = self.random, super().shape()
        if HAS_FORMS:
            shape["corner_radius"] = pick.choice([0, 0, 2, 20])
            shape["shape_offset"] = pick.choice([(0, 0)] * 5 + [(0.5, -1)])
            shape["one_way_direction"] = pick.choice([(0, -1)] * 3 + [(1, 0), (-1, 2)])
            shape["angular_velocity"] = pick.choice([0, 0, 0, 0.5, -3])
            shape["slide_on_ceiling"] = pick.random() < 0.8
        return shape

    def outline(self, body):
        return shapely.Polygon(local_outline(body)).buffer(-SLACK / 2, join_style="mitre")

    def act(self):
        bodies = self.loose()
        if bodies and self.random.random() < 0.1:
            self.random.choice(bodies).simulated = self.random.random() < 0.5
        else:
            super().act()


def told(events):
    return [(e.kind, e.body._id, e.other and e.other._id, e.normal, e.cell) for e in events]


def a_restored_twin_agrees(pick):
    mayhem, twin = Rounded(pick.getrandbits(32)), World()
    for _ in range(12):
        mayhem.add()
    while mayhem.counts["ticks"] < 300:
        mayhem.act()
        for _ in range(pick.choice([1, 2, 5, 20])):
            twin.restore(mayhem.world.snapshot())
            assert told(twin.step()) == told(mayhem.step()), "the twin's events differ"
            assert twin.state_hash() == mayhem.world.state_hash(), "the twin's hash differs"
    return mayhem.counts["ticks"]


def a_restored_twin_agrees_among_frozen_bodies(pick):
    world, twin = any_world(pick, pick.choice([0, 0, 900])), World()
    bowl(world, pick, 60)
    bodies = scatter(world, pick, 10, [(-50, 50), (-120, -15)], bounce=lambda: pick.choice([0, 1]))
    for tick in range(200):
        if tick % 20 == 0:
            for body in bodies:
                body.velocity = (pick.uniform(-200, 200), pick.uniform(-100, 200))
                body.simulated = pick.random() < 0.6
            region = Rect((pick.uniform(-40, 40), -40), (70, 200))
            world.active_region = pick.choice([None, region])
        twin.restore(world.snapshot())
        assert told(twin.step()) == told(world.step()), "the twin's events differ"
        assert twin.state_hash() == world.state_hash(), "the twin's hash differs"
    return 200
