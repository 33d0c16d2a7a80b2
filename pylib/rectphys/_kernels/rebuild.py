"""Checks saved records, and derives everything else from them."""

import math

from .._state import constants as c
from .activity import make_found_stale, report, wake
from .compiler import Reals, State, Words, kernel
from .grid import empty, is_attached, is_dynamic, link
from .lifecycle import adopt, tally
from .lists import clear, include
from .maths import cosine_sine
from .search import find
from .shapes import fit_body

# Rounding a turned rectangle to the grid tilts its faces by up to about this many radians.
_ANGLE_SLACK = 1e-3


@kernel
def derive_settings(w: State) -> None:
    cosine, sine = cosine_sine(min(w.world.max_floor_angle + _ANGLE_SLACK, math.pi / 2 - 0.01))
    w.work.floor_cosine, w.work.floor_tangent = cosine, sine / cosine


@kernel
def fill_grid(w: State) -> None:
    """Enter every body into the broad phase again, after its table has grown."""
    empty(w)
    for slot in range(w.bodies.count):
        if w.bodies[slot].kind != c.FREE:
            link(w, slot)


@kernel
def thaw_region(w: State) -> None:
    world = w.world
    x0, y0, x1, y1 = -(1 << 40), -(1 << 40), 1 << 40, 1 << 40
    if world.has_region:
        x0, y0, x1, y1 = world.region_x0, world.region_y0, world.region_x1, world.region_y1
    for index in range(find(w, x0, y0, x1, y1, c.SOLIDS | c.SENSORS | c.ANY_LAYER, 0, 0)):
        _resume(w, w.found[index])


@kernel
def _resume(w: State, slot: int) -> None:
    """List a body for the next tick if its flags say that it has anything to do."""
    body = w.bodies[slot]
    if is_dynamic(body):
        if body.flags & c.RESTING == 0:
            wake(w, slot)
        if body.flags & c.STALE:
            include(w.stale, slot)
    elif (
        body.kind != c.STATIC
        or body.flags & (c.FRESH | c.UNSENSED | c.HAS_TARGET)
        or is_attached(body)
    ):
        wake(w, slot)


@kernel
def disturb_box(w: State, x0: int, y0: int, x1: int, y1: int) -> None:
    find(w, x0, y0, x1, y1, c.DYNAMICS | c.ANY_LAYER, 0, 0)
    make_found_stale(w, c.NOBODY)


@kernel
def rebuild(w: State, old_count: int) -> None:
    """Derive all working state after the saved records were replaced."""
    work = w.work
    empty(w)
    clear(w.used)
    clear(w.awake_firm)
    clear(w.awake_dynamic)
    clear(w.stale)
    work.first_free = work.bodies = work.sensors = work.zones = work.attached = 0
    work.has_removed = True
    derive_settings(w)
    for slot in range(max(old_count, w.bodies.count)):
        w.links[slot].child, w.links[slot].size_class = c.NOBODY, 0
        if slot >= w.bodies.count:
            w.bodies[slot].kind = w.bodies[slot].flags = 0
            w.bodies[slot].serial = 0
    for slot in range(w.bodies.count - 1, -1, -1):
        body = w.bodies[slot]
        if body.kind == c.FREE:
            continue
        include(w.used, slot)
        work.bodies += 1
        work.next_serial = max(work.next_serial, int(body.serial) + 1)
        fit_body(w, slot)
        link(w, slot)
        tally(w, slot, 1)
        if is_attached(body):
            adopt(w, slot)
        _resume(w, slot)
        report(w, slot, 0)
    for index in range(w.pairs.count):
        pair = w.pairs[index]
        serial = int(max(pair.sensor_serial, pair.other_serial))
        work.next_serial = max(work.next_serial, serial + 1)


@kernel
def in_ranges(words: Words, reals: Reals, word_ranges: Words, real_ranges: Reals) -> bool:
    """Whether each field of each record is in its range. Both views cover whole records."""
    fits = True
    first_real = word_ranges.shape[1] // 2
    for row in range(len(words)):
        for column in range(word_ranges.shape[1]):
            word = words[row, column]
            fits &= (word >= word_ranges[0, column]) & (word <= word_ranges[1, column])
        for column in range(real_ranges.shape[1]):
            real = reals[row, first_real + column]
            fits &= (real >= real_ranges[0, column]) & (real <= real_ranges[1, column])
    return fits
