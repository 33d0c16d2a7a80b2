"""Runs one case in its mirrored, shifted and reordered forms.

A case is written once, in its own coordinates. A Stage maps what goes in and what comes out.
"""

from typing import NamedTuple

import pytest

from rectphys import Touch, World


class Form(NamedTuple):
    mirror: int
    shift: tuple[float, float]
    reverse: bool


FORMS = {
    "plain": Form(1, (0, 0), False),
    "mirrored": Form(-1, (0, 0), False),
    "shifted": Form(1, (3_000_001.25, -2_999_999.5), False),
    "reordered": Form(1, (0, 0), True),
    "all": Form(-1, (-777.00390625, 1234.5), True),
}
each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def near(*values):
    return pytest.approx(values if len(values) > 1 else values[0], abs=0.01)


def box(x, y, width=16, height=16, kind="static", **properties):
    return {"position": (x, y), "size": (width, height), "kind": kind, **properties}


def player(x, y, width=16, height=16, **properties):
    return box(x, y, width, height, "dynamic", **properties)


def polygon(*points, **properties):
    return {"position": (0, 0), "polygon": points, "kind": "static", **properties}


def floor(**properties):
    return box(0, 108, 2000, 16, **properties)


class Stage:
    def __init__(self, form, *bodies, gravity=0):
        self.form = form
        self.world = World(gravity=(0, gravity))
        order = range(len(bodies))
        added = {i: self.add(bodies[i]) for i in (reversed(order) if form.reverse else order)}
        self.bodies = [added[i] for i in order]
        self.events = []

    def add(self, description):
        properties = dict(description)
        properties["position"] = self.point(*properties["position"])
        for name in {"velocity", "surface_velocity", "zone_gravity"} & properties.keys():
            properties[name] = self.vector(*properties[name])
        for name in {"polygon", "waypoints"} & properties.keys():
            properties[name] = [self.vector(*point) for point in properties[name]]
        if "rotation" in properties:
            properties["rotation"] *= self.form.mirror
        return self.world.add_body(**properties)

    def vector(self, x, y):
        return x * self.form.mirror, y

    def point(self, x, y):
        return x * self.form.mirror + self.form.shift[0], y + self.form.shift[1]

    def at(self, body):
        x, y = body.position
        return self.vector(x - self.form.shift[0], y - self.form.shift[1])

    def speed(self, body):
        return self.vector(*body.velocity)

    def sides(self, body):
        touch = body.touching
        if self.form.mirror < 0:
            touch = touch & 12 | (touch & 1) << 1 | (touch & 2) >> 1
        return Touch(touch)

    def step(self, ticks=1, hold=None, x=None, y=None):
        for _ in range(ticks):
            if hold is not None:
                hold.reset_velocity(None if x is None else x * self.form.mirror, y)
            self.events += self.world.step()

    def of_kind(self, kind):
        return [event for event in self.events if event.kind == kind]
