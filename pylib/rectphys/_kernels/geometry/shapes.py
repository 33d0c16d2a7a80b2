"""Stores outlines, and turns them into the hulls that collide."""

import math

from rectphys._kernels.base.maths import cosine_sine, length, nearest, turned
from rectphys._kernels.geometry.cells import fit_map
from rectphys._kernels.language import (
    Hull,
    List,
    Points,
    Shape,
    State,
    extend,
    inline,
    kernel,
    reserve,
)
from rectphys._state import constants as c

_HULLS, _VERTICES = 0, 32  # where each pool's lists start in `free_blocks`
_UNUSED = 64
_ROUNDNESS = 0.24 * c.GRID  # how far a rounded corner's outline may stand out of the curve


@kernel
def _power(size: int) -> int:
    power = 0
    while 1 << power < size:
        power += 1
    return power


@kernel
def _take(w: State, pool: int, size: int) -> int:
    """A block of a pool. Blocks are powers of two and are reused, so pools stop growing."""
    power = _power(size)
    index = w.free_blocks[pool + power] - 1
    if index >= 0:
        block = w.blocks[index]
        w.free_blocks[pool + power] = block.next
        block.next = w.free_blocks[_UNUSED]
        w.free_blocks[_UNUSED] = index + 1
        return block.start
    if pool == _HULLS:
        reserve(w.hulls, w.hulls.count + (1 << power))
        w.hulls.count += 1 << power
        return w.hulls.count - (1 << power)
    reserve(w.vertices, w.vertices.count + (1 << power))
    w.vertices.count += 1 << power
    return w.vertices.count - (1 << power)


@kernel
def _give_back(w: State, pool: int, start: int, size: int) -> None:
    if size == 0:
        return
    index = w.free_blocks[_UNUSED] - 1
    if index >= 0:
        w.free_blocks[_UNUSED] = w.blocks[index].next
    else:
        index = w.blocks.count
        extend(w.blocks)
    block = w.blocks[index]
    block.start = start
    block.next = w.free_blocks[pool + _power(size)]
    w.free_blocks[pool + _power(size)] = index + 1


@kernel
def resize_outline(w: State, shape: Shape, hulls: int, vertices: int) -> None:
    _give_back(w, _HULLS, shape.first_hull, shape.hulls)
    _give_back(w, _VERTICES, shape.first_vertex, shape.vertices)
    shape.hulls, shape.vertices = hulls, vertices
    shape.columns = shape.rows = shape.tile_layers = 0
    if hulls > 0:
        shape.first_hull = _take(w, _HULLS, hulls)
        shape.first_vertex = _take(w, _VERTICES, vertices)


@kernel
def resize_route(w: State, shape: Shape, stops: int) -> None:
    _give_back(w, _VERTICES, shape.first_stop, shape.stops)
    shape.stops = stops
    if stops > 0:
        shape.first_stop = _take(w, _VERTICES, stops)


@kernel
def store_points(w: State, first: int, points: Points) -> None:
    for index in range(points.count):
        vertex = w.vertices[first + index]
        vertex.source_x, vertex.source_y = points[index].x, points[index].y


@kernel
def _start_hull(hull: Hull, first: int, sources: int) -> None:
    hull.first, hull.sources = first, sources
    hull.layer, hull.one_way, hull.side_x, hull.side_y = -1, 0, 0.0, 0.0
    hull.grip = hull.surface_x = hull.surface_y = math.nan


@kernel
def store_outline(w: State, shape: Shape, points: Points, counts: List) -> None:
    """Keep hulls, given as runs of points that wind clockwise on the screen."""
    resize_outline(w, shape, counts.count, points.count)
    store_points(w, shape.first_vertex, points)
    first = shape.first_vertex
    for index in range(counts.count):
        _start_hull(w.hulls[shape.first_hull + index], first, counts[index])
        first += counts[index]


@kernel
def copy_shape(w: State, slot: int, source: State, original: int) -> None:
    """Give a slot the polygon and the route of a body of any world, or take its own away."""
    ours, its = w.shapes[slot], source.shapes[original]
    is_polygon = source.bodies[original].outline == c.POLYGON
    resize_outline(w, ours, its.hulls * is_polygon, its.vertices * is_polygon)
    resize_route(w, ours, its.stops)
    for index in range(ours.hulls):
        w.hulls[ours.first_hull + index] = source.hulls[its.first_hull + index]
        w.hulls[ours.first_hull + index].first += ours.first_vertex - its.first_vertex
    for index in range(ours.vertices):
        w.vertices[ours.first_vertex + index] = source.vertices[its.first_vertex + index]
    for index in range(ours.stops):
        w.vertices[ours.first_stop + index] = source.vertices[its.first_stop + index]


@kernel
def _keep_convex(w: State, first: int, count: int) -> int:
    """Drop the corners that rounding made flat or hollow, and return how many are left."""
    index = unchanged = 0
    while count > 2 and unchanged < count:
        index %= count
        before = w.vertices[first + (index + count - 1) % count]
        corner = w.vertices[first + index]
        after = w.vertices[first + (index + 1) % count]
        in_x, in_y = corner.x - before.x, corner.y - before.y
        out_x, out_y = after.x - corner.x, after.y - corner.y
        turn = in_x * out_y - in_y * out_x
        if turn > 0 or (turn == 0 and in_x * out_x + in_y * out_y < 0):
            index += 1
            unchanged += 1
            continue
        count -= 1
        unchanged = 0
        for later in range(first + index, first + count):
            w.vertices[later].x = w.vertices[later + 1].x
            w.vertices[later].y = w.vertices[later + 1].y
    return count


@inline
def _stir(digest: int, word: int, factor: int) -> int:
    digest = (digest ^ word) * factor
    digest = (digest ^ (digest >> 32 & 0xFFFFFFFF)) * factor
    return digest ^ (digest >> 29 & 0x7FFFFFFFF)


@kernel
def _sign_hull(w: State, hull: Hull) -> None:
    """Give it the digest of its outline, if that turns one way at each corner, and round once."""
    digest = digest_2 = hull.count
    before, turns, is_convex = w.vertices[hull.first + hull.count - 1], 0, hull.count > 2
    for index in range(hull.first, hull.first + hull.count):
        vertex = w.vertices[index]
        word = (vertex.x - hull.x0) << 32 | (vertex.y - hull.y0)
        digest = _stir(digest, word, 0x2545F4914F6CDD1D)
        digest_2 = _stir(digest_2, word, 0x5851F42D4C957F2D)
        is_convex &= before.normal_x * vertex.normal_y > before.normal_y * vertex.normal_x
        turns += before.normal_x <= 0 < vertex.normal_x
        before = vertex
    hull.digest, hull.digest_2 = digest | 1 if is_convex and turns == 1 else 0, digest_2


@kernel
def _fit_hull(w: State, hull: Hull, cosine: float, sine: float, x: int, y: int) -> None:
    first = hull.first
    for index in range(first, first + hull.sources):
        vertex = w.vertices[index]
        vertex.x = x + nearest(vertex.source_x * cosine - vertex.source_y * sine)
        vertex.y = y + nearest(vertex.source_x * sine + vertex.source_y * cosine)
    count = hull.count = _keep_convex(w, first, hull.sources)
    hull.x0 = hull.y0 = c.INT_MAX
    hull.x1 = hull.y1 = -c.INT_MAX
    slanted = False
    for index in range(count):
        vertex, after = w.vertices[first + index], w.vertices[first + (index + 1) % count]
        normal_x, normal_y = after.y - vertex.y, vertex.x - after.x
        divisor = max(math.gcd(normal_x, normal_y), 1)
        vertex.normal_x, vertex.normal_y = normal_x // divisor, normal_y // divisor
        vertex.reach = vertex.normal_x * vertex.x + vertex.normal_y * vertex.y
        slanted |= normal_x != 0 and normal_y != 0
        hull.x0, hull.x1 = min(hull.x0, vertex.x), max(hull.x1, vertex.x)
        hull.y0, hull.y1 = min(hull.y0, vertex.y), max(hull.y1, vertex.y)
    hull.is_box = not slanted
    _sign_hull(w, hull)


@kernel
def _place_hulls(w: State, shape: Shape, cosine: float, sine: float, x: int, y: int) -> None:
    shape.is_box = False
    shape.x0 = shape.y0 = c.INT_MAX
    shape.x1 = shape.y1 = -c.INT_MAX
    for index in range(shape.first_hull, shape.first_hull + shape.hulls):
        hull = w.hulls[index]
        _fit_hull(w, hull, cosine, sine, x, y)
        shape.x0, shape.x1 = min(shape.x0, hull.x0), max(shape.x1, hull.x1)
        shape.y0, shape.y1 = min(shape.y0, hull.y0), max(shape.y1, hull.y1)
        w.work.has_slants |= not hull.is_box
    middle_x, middle_y, radius = (shape.x0 + shape.x1) / 2, (shape.y0 + shape.y1) / 2, 0.0
    for index in range(shape.first_hull, shape.first_hull + shape.hulls):
        for corner in range(w.hulls[index].first, w.hulls[index].first + w.hulls[index].count):
            vertex = w.vertices[corner]
            radius = max(radius, length(vertex.x - middle_x, vertex.y - middle_y))
    shape.radius = int(radius) + 1


@kernel
def fit_hulls(w: State, shape: Shape, angle: float) -> None:
    """Turn the stored hulls, and bound them."""
    cosine, sine = cosine_sine(angle)
    _place_hulls(w, shape, cosine, sine, 0, 0)


@kernel
def _corner_points(radius: int) -> int:
    """How many points a corner needs. They stand outside the curve, so that its ends are flat."""
    points = max(int(math.pi / 4 * math.sqrt(radius / (2 * _ROUNDNESS))), 1)
    while radius > (radius + _ROUNDNESS) * cosine_sine(math.pi / 4 / points)[0]:
        points += 1
    return points


@kernel
def _store_rectangle(w: State, shape: Shape, half_x: int, half_y: int, radius: int) -> None:
    """One corner is worked out and the others mirror it, so the outline is exactly symmetric."""
    points = _corner_points(radius) if radius > 0 else 1
    if shape.hulls != 1 or shape.vertices != 4 * points:
        resize_outline(w, shape, 1, 4 * points)
    _start_hull(w.hulls[shape.first_hull], shape.first_vertex, 4 * points)
    far = radius / cosine_sine(math.pi / 4 / points)[0] if radius > 0 else 0.0
    for point in range(points):
        x, y = half_x, half_y
        if radius > 0:
            x += nearest(far * cosine_sine(math.pi / 2 * (point + 0.5) / points)[0]) - radius
            y += nearest(far * cosine_sine(math.pi / 2 * (points - point - 0.5) / points)[0])
            y -= radius
        for corner in range(4):
            place = points - 1 - point if corner & 1 else point
            vertex = w.vertices[shape.first_vertex + corner * points + place]
            vertex.source_x = x if corner == 1 or corner == 2 else -x
            vertex.source_y = y if corner >= 2 else -y


@kernel
def fit_rounded(
    w: State, shape: Shape, half_x: int, half_y: int, angle: float, radius: int, x: int, y: int
) -> None:
    cosine, sine = cosine_sine(angle) if angle != 0 else (1.0, 0.0)
    radius = min(radius, half_x, half_y)
    if (cosine == 0 or sine == 0) and (radius == 0 or _corner_points(radius) == 1):
        shape.is_box = True
        half_x, half_y = (half_x, half_y) if sine == 0 else (half_y, half_x)
        shape.x0, shape.y0, shape.x1, shape.y1 = x - half_x, y - half_y, x + half_x, y + half_y
        shape.radius = int(length(half_x, half_y)) + 1
        return
    _store_rectangle(w, shape, half_x, half_y, radius)
    _place_hulls(w, shape, cosine, sine, x, y)


@kernel
def fit_rectangle(w: State, shape: Shape, half_x: int, half_y: int, angle: float) -> None:
    fit_rounded(w, shape, half_x, half_y, angle, 0, 0, 0)


@inline
def form_of(w: State, slot: int) -> tuple[int, int, int]:
    """A body's corner radius and the offset of its shape, in steps and before it is turned."""
    if w.bodies[slot].flags & c.HAS_FORM == 0:
        return 0, 0, 0
    form = w.forms[slot]
    x, y = nearest(form.shape_offset_x * c.GRID), nearest(form.shape_offset_y * c.GRID)
    return nearest(form.corner_radius * c.GRID), x, y


@kernel
def fit_body(w: State, slot: int) -> None:
    """Bring a body's shape in line with its size, its form and its rotation."""
    body, shape = w.bodies[slot], w.shapes[slot]
    radius, x, y = form_of(w, slot)
    if x != 0 or y != 0:
        x, y = turned(x, y, body.rotation)
    if body.outline == c.RECTANGLE:
        fit_rounded(w, shape, body.half_x, body.half_y, body.rotation, radius, x, y)
    elif body.outline == c.POLYGON:
        cosine, sine = cosine_sine(body.rotation)
        _place_hulls(w, shape, cosine, sine, x, y)
    else:
        fit_map(shape)
