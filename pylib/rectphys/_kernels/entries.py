"""What Python calls. Each takes the address of a Store's directory; lengths are in grid steps."""

from .._state import constants as c
from .._state import jobs, ops
from . import queries, rebuild, shapes
from .activity import report, wake
from .compiler import (
    Bodies,
    Reals,
    Rows,
    State,
    WholeRows,
    Wholes,
    Words,
    entry,
    kernel,
    threaded_entry,
)
from .contacts import feel
from .edits import apply_rows, check_row, mark_placed, slot_of, use_extra
from .events import id_of
from .gravity import weigh
from .lifecycle import create, land_lifted, lift
from .shares import absorb, can_share, move_share
from .tables import attach
from .tick import begin_tick, end_tick
from .view import look_as, look_with, show_probe


@threaded_entry
def step(address: int, job: int, a: int, b: int) -> int:
    """TICKS runs `a` ticks, and returns how many events they gave.

    BEGIN starts a tick. If threads can share at least `a` moves it returns their number; otherwise
    it finishes the tick. SHARE makes the moves from `a` to `b`, ABSORB takes in the Store at
    address `a`, and END finishes the tick. They are one entry so that they are compiled once.
    """
    w = attach(address)
    if job == jobs.SHARE:
        move_share(w, a, b)
    elif job == jobs.ABSORB:
        absorb(w, attach(a), a == address)
    elif job == jobs.END:
        end_tick(w, a != 0)
    elif job == jobs.BEGIN:
        begin_tick(w)
        if w.turns.count >= a and can_share(w):
            return w.turns.count
        end_tick(w, False)
    else:
        w.events.count = 0
        for _ in range(a):
            begin_tick(w)
            end_tick(w, False)
        return w.events.count
    return 0


@entry
def edit(address: int, rows: Rows, ids: Wholes) -> int:
    """Apply all rows or none. Returns the refused row's index * 8 + the reason, if any.

    Otherwise it returns -1 if `removed` or `released` has news, and 0 if not.
    If `ids` is not empty, that many bodies are made first, and the rows name them by index.
    """
    w = attach(address)
    for index in range(len(rows)):
        name = rows[index, 0]
        slot = c.NOBODY if len(ids) else slot_of(w, name)
        if (not 0 <= name < len(ids)) if len(ids) else slot == c.NOBODY:
            return index * 8 + ops.NO_SUCH_BODY
        reason = check_row(w, slot, rows[index, 1], rows[index, 2], rows[index, 3], rows[index, 4])
        if reason:
            return index * 8 + reason
    if len(ids):
        for index in range(len(ids)):
            ids[index] = create(w)
        for index in range(len(rows)):
            rows[index, 0] = ids[int(rows[index, 0])]
    apply_rows(w, rows)
    return -1 if w.removed.count + w.released.count else 0


@entry
def changes(address: int, ids: Wholes, values: Rows) -> int:
    """Write the living bodies of `changed`, empty it, and return how many there were."""
    w = attach(address)
    count = 0
    for index in range(w.changed.count):
        slot = w.changed[index]
        body, link = w.bodies[slot], w.links[slot]
        if body.kind != c.FREE:
            ids[count] = id_of(w, slot)
            values[count, 0], values[count, 1] = body.x / c.GRID, body.y / c.GRID
            values[count, 2], values[count, 3] = body.velocity_x, body.velocity_y
            values[count, 4] = body.rotation
            stopped = 0 if body.flags & c.SIMULATED else c.REPORT_NOT_SIMULATED
            values[count, 5] = body.touching & 127 | link.report & c.REPORT_MOVED | stopped
            count += 1
        link.report = 0
    w.changed.count = 0
    return count


@entry
def shape(address: int, job: int, slot: int, points: WholeRows, counts: Wholes, live: bool) -> None:
    """Store a polygon, a route, a probe or a map's tiles. While restoring, `live` is False."""
    w = attach(address)
    if job == jobs.LAND:
        land_lifted(w)
        return
    if job == jobs.PROBE:
        shapes.store_outline(w, w.probes[slot], points, counts)
        return
    if live and job == jobs.POLYGON:
        mark_placed(w, slot)
    elif live:
        lift(w, slot)
    if job == jobs.ROUTE:
        shapes.resize_route(w, w.shapes[slot], len(points))
        shapes.store_points(w, w.shapes[slot].first_stop, points)
        if live:
            use_extra(w, slot)
            extra = w.extras[slot]
            extra.path_leg, extra.path_progress, extra.path_pause = 0, 0.0, 0.0
    else:
        shapes.store_outline(w, w.shapes[slot], points, counts)
        shapes.fit_parts(w, w.shapes[slot], 0.0)
        w.bodies[slot].outline = c.POLYGON if job == jobs.POLYGON else c.TILE_MAP


@entry
def upkeep(address: int, job: int, a: int, x0: int, y0: int, x1: int, y1: int) -> None:
    """Bring working state in line after Python has written to an array."""
    w = attach(address)
    if job == jobs.SETTINGS:
        rebuild.derive_settings(w)
        rebuild.disturb_box(w, -(1 << 40), -(1 << 40), 1 << 40, 1 << 40)
    elif job == jobs.REGION:
        rebuild.thaw_region(w)
    elif job == jobs.GROWN:
        rebuild.fill_grid(w)
    elif job == jobs.RESTORED:
        rebuild.rebuild(w, a)
    else:
        rebuild.disturb_box(w, x0, y0, x1, y1)
        w.bodies[a].flags |= c.UNSENSED
        wake(w, a)
        report(w, a, 0)


@kernel
def _fit_probe(w: State, index: int, row: Rows) -> None:
    """A probe's row is x, y, half width, half height, rotation; a polygon has no half width."""
    probe = w.probes[index]
    if row[index, 2] < 0:
        shapes.fit_parts(w, probe, row[index, 4])
    else:
        shapes.fit_rectangle(w, probe, int(row[index, 2]), int(row[index, 3]), row[index, 4])


@entry
def ask(
    address: int, question: int, slot: int, rows: Rows, groups: int, mask: int, hidden: Wholes
) -> int:
    """Answer a query about the probe in row 0, or the body in `slot`. Row 1 has the motion."""
    w = attach(address)
    w.answers.count = 0
    x, y, dx, dy = int(rows[0, 0]), int(rows[0, 1]), int(rows[1, 0]), int(rows[1, 1])
    if slot != c.NOBODY:
        x, y = int(w.bodies[slot].x), int(w.bodies[slot].y)
        weigh(w, slot)
        w.moves[slot].marks = 0
        look_as(w, slot)
        w.sight.mask, w.sight.layer = mask, 0
    else:
        _fit_probe(w, 0, rows)
        look_with(w, w.probes[0], groups, mask)
    if question == jobs.TOUCHING:
        feel(w, slot)
        return w.feel.touching
    if question == jobs.COMPARE:
        _fit_probe(w, 1, rows)
        show_probe(w, w.probes[1], dx, dy)
        return queries.compare(w, x, y, rows)
    for index in range(len(hidden)):
        w.nodes[hidden[index]].key |= c.HIDDEN
    if question == jobs.RAY:
        queries.cast_ray(w, x, y, dx, dy)
    elif question == jobs.CAST or question == jobs.TRIAL:
        queries.cast_shape(w, x, y, dx, dy)
    else:
        queries.find_overlaps(w, x, y, question == jobs.POINT, question == jobs.BLOCKERS)
    for index in range(len(hidden)):
        w.nodes[hidden[index]].key &= ~c.HIDDEN
    return w.answers.count


@entry
def in_ranges(words: Words, reals: Reals, word_ranges: Words, real_ranges: Reals) -> bool:
    return rebuild.in_ranges(words, reals, word_ranges, real_ranges)


@entry
def survey(bodies: Bodies, tallies: Wholes) -> bool:
    """Whether the bodies of a snapshot, each in range, agree with each other.

    `tallies` gets how many have extras, how many a polygon or a map, and the highest slot named.
    """
    count = len(bodies)
    sound = count == 0 or bodies[count - 1].kind != c.FREE
    for slot in range(count):
        body = bodies[slot]
        if body.kind == c.FREE:
            sound &= body.serial == 0 and body.flags == 0 and body.outline == c.RECTANGLE
            continue
        tallies[0] += body.flags & c.HAS_EXTRA != 0
        tallies[1] += body.outline != c.RECTANGLE
        sound &= body.serial >= 1 and body.serial == int(body.serial)
        sound &= body.crusher != slot
        tallies[2] = max(tallies[2], body.crusher, body.support)
        is_loose = body.kind == c.DYNAMIC and (body.parent < 0 or body.flags & c.SENSOR == 0)
        sound &= is_loose or body.flags & (c.RESTING | c.CRUSHED) == 0
        if body.outline == c.TILE_MAP:
            sound &= body.kind != c.DYNAMIC and body.flags & c.SENSOR == 0 and body.rotation == 0
        parent, depth = body.parent, 0
        while parent != c.NOBODY:
            if parent >= count or bodies[parent].kind == c.FREE or depth > count:
                return False
            sound &= is_loose <= (depth > 0 or bodies[parent].flags & c.LEADS_DYNAMIC != 0)
            parent, depth = bodies[parent].parent, depth + 1
            if depth > 16 * c.MAX_NESTING:
                return False
    return sound
