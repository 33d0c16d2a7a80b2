"""Checks saved records, and derives everything else from them."""

import math

from rectphys._kernels.base.lists import clear, include
from rectphys._kernels.base.maths import cosine_sine
from rectphys._kernels.broad_phase.activity import make_found_stale, report, wake, wake_worker
from rectphys._kernels.broad_phase.grid import empty, is_attached, is_dynamic, link
from rectphys._kernels.broad_phase.lag import note_lag
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.editing.lifecycle import adopt, tally
from rectphys._kernels.geometry.shapes import fit_body
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c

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
        resume(w, w.found[index])


@kernel
def resume(w: State, slot: int) -> None:
    """List a body for the next tick if its flags say that it has anything to do."""
    body = w.bodies[slot]
    wake_worker(w, slot)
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
    clear(w.awake_unyielding)
    clear(w.awake_dynamic)
    clear(w.stale)
    clear(w.heroes)
    clear(w.listeners)
    clear(w.workers)
    clear(w.busy)
    work.first_free = work.bodies = work.sensors = work.zones = work.attached = 0
    work.parts = work.parts_for_any = work.dynamic_parts = work.ladders = work.doors = 0
    work.areas = work.monitors = work.chasers = work.farthest_sight = work.crates = 0
    work.workers = work.spawners = work.templates = work.copies = work.rooms = 0
    work.lag = work.lag_layers = 0
    work.door_channels = work.weapon_channels = 0
    work.has_removed = work.states_due = True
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
        note_lag(w, slot)
        if is_attached(body):
            adopt(w, slot)
        resume(w, slot)
        report(w, slot, 0)
    for index in range(w.pairs.count):
        pair = w.pairs[index]
        serial = int(max(pair.sensor_serial, pair.other_serial))
        work.next_serial = max(work.next_serial, serial + 1)


@kernel
def clear_scratch(w: State) -> None:
    """Forget the tick or the edit that a failure cut short."""
    for slot in range(w.moves.capacity):
        w.moves[slot].marks = w.moves[slot].stuck = w.moves[slot].turn = 0
        w.links[slot].lifted = False
    w.enlisted.count = w.turns.count = w.drivers.count = w.trail.count = w.move_stack.count = 0
    w.unfelt.count = w.slot_stack.count = w.riders.count = w.droppers.count = 0
    w.crushed.count = w.lifted.count = w.excluded.count = 0
    w.characters.count = w.removed.count = w.released.count = w.turners.count = w.brushed.count = 0
    w.crouchers.count = w.meetings.count = w.put_off.count = w.slid.count = w.starters.count = 0
    w.tanks.count = w.sprinters.count = w.copied.count = w.work.ticks_owed = 0
    w.work.reach = w.work.frame_serial = w.work.driving = 0
