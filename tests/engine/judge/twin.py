"""Everything at once, beside a twin that is restored on every tick."""

import shapely

from rectphys import World
from tests.engine.judge.kit import HAS_FORMS, RATES, SLACK, local_outline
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
