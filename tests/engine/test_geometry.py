"""The public geometry and the queries, against shapely."""

import math

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from shapely import affinity

from rectphys import Polygon, Rect, Relation, World, penetration, relation

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=200)
SLACK = 0.01
places = st.tuples(st.integers(-24, 24), st.integers(-24, 24))
angles = st.sampled_from([0, 0, math.pi / 2]) | st.floats(-7, 7)
rects = st.builds(Rect, places, st.tuples(st.integers(1, 40), st.integers(1, 40)), angles)


@st.composite
def stars(draw):
    radii = draw(st.lists(st.integers(6, 30), min_size=3, max_size=12))
    turns = np.linspace(0, math.tau, len(radii), endpoint=False)
    points = np.rint(np.column_stack([np.cos(turns), np.sin(turns)]) * np.c_[radii])
    return Polygon(points[:: draw(st.sampled_from([1, -1]))], draw(places), draw(angles))


shapes = rects | stars()


def reference(shape):
    if isinstance(shape, Rect):
        x, y = np.divide(shape.size, 2)
        plain = shapely.box(-x, -y, x, y)
    else:
        plain = shapely.Polygon(shape.points)
    turned = affinity.rotate(plain, shape.rotation, (0, 0), use_radians=True)
    return affinity.translate(turned, *shape.position)


def add(world, shape):
    form = {"size": shape.size} if isinstance(shape, Rect) else {"polygon": shape.points}
    return world.add_body(shape.position, rotation=shape.rotation, kind="static", **form)


@SEEDED
@given(shapes)
def test_bounds(shape):
    centre, half = np.array(shape.bounds.position), np.divide(shape.bounds.size, 2)
    assert [*centre - half, *centre + half] == pytest.approx(reference(shape).bounds, abs=SLACK)


@SEEDED
@given(shapes, shapes)
def test_relation(first, second):
    one, two, found = reference(first), reference(second), relation(first, second)
    assert found is relation(second, first)
    if first.rotation == second.rotation == 0:
        assert (found is Relation.OVERLAPPING) == (one.intersects(two) and not one.touches(two))
        assert found is Relation.TOUCHING or not one.touches(two)
    if one.distance(two) > 3 * SLACK:
        assert found is Relation.APART
    if one.buffer(-SLACK).intersects(two):
        assert found is Relation.OVERLAPPING


def blocked_offsets(one, two):
    """The offsets at which `one` overlaps `two`, as a union of Minkowski differences."""
    triangles = [shapely.constrained_delaunay_triangles(shape).geoms for shape in (one, two)]
    corners = [[shapely.get_coordinates(t)[:3] for t in each] for each in triangles]
    sums = [(b[:, None] - a).reshape(-1, 2) for a in corners[0] for b in corners[1]]
    return shapely.union_all(shapely.buffer(shapely.convex_hull(shapely.multipoints(sums)), 1e-3))


@SEEDED
@given(shapes, shapes)
def test_penetration_is_the_shortest_way_out(first, second):
    push = penetration(first, second)
    assert (push is None) == (relation(first, second) is not Relation.OVERLAPPING)
    assume(push)
    one, two = reference(first), reference(second)
    moved = affinity.translate(one, *np.multiply(push.normal, push.depth))
    assert not moved.buffer(-SLACK).intersects(two)
    shortest = blocked_offsets(one, two).boundary.distance(shapely.Point(0, 0))
    assert push.depth == pytest.approx(shortest, abs=0.05)


@SEEDED
@given(shapes, places, places)
def test_rays_and_points(shape, start, end):
    world, solid = World(), reference(shape)
    body = add(world, shape)
    start = (start[0] * 3 + 0.3, start[1] * 3 + 0.1)
    assume(solid.exterior.distance(shapely.Point(start)) > SLACK and start != end)
    inside = solid.contains(shapely.Point(start))
    assert world.query_point(start) == ([(body, None)] if inside else [])
    hit, line = world.cast_ray(start, end), shapely.LineString([start, end])
    if not inside and line.intersects(solid.buffer(-SLACK)):
        assert solid.exterior.distance(shapely.Point(hit.position)) < SLACK
        assert not shapely.LineString([start, hit.position]).intersects(solid.buffer(-SLACK))
    elif line.distance(solid) > SLACK:
        assert hit is None


@SEEDED
@given(shapes, shapes, st.floats(0, math.tau))
def test_a_cast_shape_stops_at_the_first_contact(mover, solid, heading):
    way = 150 * np.array([math.cos(heading), math.sin(heading)])
    form = mover.size if isinstance(mover, Rect) else mover.points
    start = tuple(np.rint(np.add(mover.position, -way)))
    mover = (Rect(start, form, mover.rotation) if isinstance(mover, Rect)
             else Polygon(form, start, mover.rotation))  # fmt: skip
    world = World()
    add(world, solid)
    hit = world.cast_shape(mover, 2 * way)
    blocked = blocked_offsets(reference(mover), reference(solid))
    went = np.subtract(hit.position, start) if hit else 2 * way
    assert not shapely.LineString([(0, 0), went]).intersects(blocked.buffer(-2 * SLACK))
    assert hit is None or blocked.distance(shapely.Point(went)) < 2 * SLACK


def test_a_ray_along_a_floor_does_not_catch_on_seams():
    world = World()
    ground = world.add_tile_map([[0, 0, 0, 1], [1, 1, 1, 1]], 16)
    assert world.cast_ray((2, 16), (100, 16))[:4] == (ground, (3, 0), (48, 16), (-1, 0))


def test_queries_take_masks_exclusions_and_sensors():
    world = World()
    near, far = world.add_bodies([(20, 0), (60, 0)], collision_layer=[1, 2**31])
    coin = world.add_body((0, 0), size=(4, 4), sensor=True)
    ray = ((-50, 0), (100, 0))
    assert world.cast_ray(*ray).body == near
    assert world.cast_ray(*ray, exclude=[near]).body == world.cast_ray(*ray, mask=2**31).body == far
    assert world.cast_ray(*ray, sensors=True).body == coin
    assert world.query_shape(Rect((40, 0), (24, 4))) == []  # it only touches them
    before = world.snapshot()
    assert far.test_move((-100, 0)) == (near, None, (36, 0), (1, 0), 0.24)
    assert near.test_move((100, 0)) is None and world.snapshot() == before


def test_the_largest_concave_polygon_is_split_whole():
    turns = np.linspace(0, math.tau, 1024, endpoint=False)
    points = np.column_stack([np.cos(turns), np.sin(turns)]) * np.c_[[5e5, 3e5] * 512]
    outline = Polygon(points)._outline
    parts = [shapely.Polygon(p) for p in np.split(outline.points, outline.counts.cumsum()[:-1])]
    whole = shapely.Polygon(np.rint(points * 256))
    assert sum(part.convex_hull.area for part in parts) == pytest.approx(whole.area, rel=1e-12)
