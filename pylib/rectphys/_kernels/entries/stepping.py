"""Runs ticks, and reports what they changed."""

from rectphys._kernels.action.workers import lacks_slots, slots_needed
from rectphys._kernels.broad_phase.family import rotation_due
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.gameplay.looks import looks_of
from rectphys._kernels.gameplay.poses import log_all_poses
from rectphys._kernels.language import ChangesOut, List, ListOut, RealsOut, State, entry, inline
from rectphys._kernels.tick import tick
from rectphys._state import constants as c


@entry
def resume_step(w: State) -> int:
    """Run `ticks_owed`, until spawners need more slots. Returns how many events there are."""
    while w.work.ticks_owed > 0 and not lacks_slots(w):
        tick(w)
        w.work.ticks_owed -= 1
    return w.events.count


@entry
def query_slots_needed(w: State) -> int:
    return slots_needed(w)


@entry
def step(w: State, ticks: int) -> int:
    w.events.count, w.work.early_events = w.work.early_events, 0  # see `solo.py`
    w.work.limits_met, w.work.ticks_owed = 0, ticks
    return resume_step(w)


@inline
def reported_flags(w: State, slot: int) -> int:
    body, report = w.bodies[slot], w.links[slot].report
    flags = body.touching & 127 | report & (c.REPORT_MOVED | c.REPORT_RESIZED)
    flags |= 0 if body.flags & c.SIMULATED else c.REPORT_NOT_SIMULATED
    return flags | looks_of(w, slot) if body.flags & (c.HAS_CONTROLLER | c.HAS_PARTS) else flags


@entry
def take_changes(w: State, ids: ListOut, changes: ChangesOut) -> int:
    """Write the living bodies of `changed`, empty it, and return how many there were."""
    count = 0
    for index in range(w.changed.count):
        slot = w.changed[index]
        body, link = w.bodies[slot], w.links[slot]
        if body.kind != c.FREE and count < min(ids.count, changes.count):
            change = changes[count]
            ids[count] = id_of(w, slot)
            change.x, change.y = body.x / c.GRID, body.y / c.GRID
            change.velocity_x, change.velocity_y = body.velocity_x, body.velocity_y
            change.rotation = rotation_due(w, slot)
            change.flags = reported_flags(w, slot)
            count += 1
        link.report = 0
    w.changed.count = 0
    return count


@entry
def query_looks(w: State, slot: int) -> int:
    return looks_of(w, slot)


@entry
def read_rotations(w: State, slots: List, rotations: RealsOut) -> None:
    for index in range(min(slots.count, rotations.count)):
        rotations[index] = rotation_due(w, slots[index])


@entry
def start_poses(w: State) -> None:
    w.work.logs_poses = w.work.keeps_digest = True
    w.work.pose_frame = w.work.logged_slots = w.poses.count = 0
    for slot in range(w.logged.capacity):
        w.logged[slot].body = 0


@entry
def note_poses(w: State) -> None:
    """Note every body now, whatever the budget."""
    log_all_poses(w)
