"""What the scenes share. It also works on a version that has no round bodies."""

import itertools
import math

import numpy as np
import shapely

from rectphys import Body, World

RATES = [30, 60, 60, 120, 144]
HAS_FORMS = hasattr(Body, "corner_radius")
SLACK = 0.008  # px: turned corners are rounded to the grid, and shapely's are not


def any_world(pick, gravity=900):
    return World(gravity=(0, gravity), tick_rate=pick.choice(RATES))


def ring(radius):
    turns = [(n + 0.5) * math.pi / 8 for n in range(16)]
    return [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]


def any_shape(pick, turned=True):
    """The properties of a box, a round body or a turned box."""
    size = pick.choice([(16, 16), (12, 14), (8, 8), (10, 20), (9.3, 12.7)])
    kind = pick.choice(["box", "round", "turned" if turned else "box"])
    if kind == "round" and HAS_FORMS:
        return {"size": size, "corner_radius": pick.choice([3, 20, 20])}
    if kind == "round":
        return {"polygon": ring(min(size) / 2)}
    return {"size": size, "rotation": pick.uniform(-3, 3) if kind == "turned" else 0}


def corners(body):
    """From the manual's words: a rounded corner is a fan of tangents, within 0.25 px."""
    if body.polygon is not None:
        return np.array(body.polygon)
    half = np.divide(body.size, 2)
    radius = min(getattr(body, "corner_radius", 0), *half)
    count = 1
    while radius / math.cos(math.pi / 4 / count) - radius > 0.24:
        count += 1
    turns = (np.arange(4 * count) + 0.5) * math.pi / 2 / count
    ways = np.column_stack([np.cos(turns), np.sin(turns)])
    return np.sign(ways) * (half - radius) + ways * radius / math.cos(math.pi / 4 / count)


def local_outline(body):
    cosine, sine = math.cos(body.rotation), math.sin(body.rotation)
    points = corners(body) + getattr(body, "shape_offset", (0, 0))
    return points @ [[cosine, sine], [-sine, cosine]]


def outline(body):
    return shapely.Polygon(local_outline(body) + body.position)


def overlap(first, second):
    return first.buffer(-SLACK, join_style="mitre").intersects(second)


def scatter(world, pick, count, area, **properties):
    """Add bodies of any shape where they overlap nothing."""
    taken, added = [outline(body) for body in world.bodies], []
    for _ in range(20 * count):
        if len(added) < count:
            spot = [pick.uniform(*side) // (1 / 64) / 64 for side in area]
            own = {key: value() if callable(value) else value for key, value in properties.items()}
            body = world.add_body(spot, **any_shape(pick), **own)
            if any(outline(body).distance(other) < 0.1 for other in taken):
                body.remove()
            else:
                taken.append(outline(body))
                added.append(body)
    return added


def bowl(world, pick, width=120):
    """Rough ground between two walls, of convex pieces, with steep notches."""
    xs = [-width, *sorted(pick.uniform(-width, width) // 4 * 4 for _ in range(6)), width]
    tops = [(x, pick.choice([0, 0, pick.uniform(-10, 50)])) for x in sorted(set(xs))]
    for left, right in itertools.pairwise(tops):
        world.add_body(polygon=[left, right, (right[0], 90), (left[0], 90)], kind="static")
    for side in (-1, 1):
        world.add_body((side * (width + 8), -200), size=(16, 600), kind="static")
