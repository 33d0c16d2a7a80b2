"""A world with no gravity, a hero 16 px square at its origin, and things to fight."""

from rectphys import Health, TopDown, World
from tests.parts.kit import block, of


def arena(*parts, **properties):
    world = World(gravity=(0, 0), lives=properties.pop("lives", 0))
    properties = {"controller": TopDown(), "name": "hero"} | properties
    return world, world.add_body((0, 0), parts=list(parts), **properties)


def dummy(world, position, points=3, **properties):
    return block(world, position, Health(points), **properties)


def strike(world, hero, ticks=30):
    """Tap attack, and give the events until it is over."""
    hero.control(attack=True)
    events = list(world.step())
    hero.control()
    return events + list(world.step(ticks - 1))


def ticks_of(events, kind):
    return [event.tick for event in of(events, kind)]


def story(events):
    return [event.kind for event in events if event.kind not in ("hit", "enter", "exit")]
