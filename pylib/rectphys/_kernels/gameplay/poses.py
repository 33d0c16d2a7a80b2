"""Notes where bodies are, so that a recording keeps its trails when the physics is corrected.

A small world is noted whole on every tick. In a large one, that would outweigh the rest of the
recording, so only its first controlled bodies are, and the others as often as a budget allows.
"""

from rectphys._kernels.broad_phase.owners import controller_of, is_steered
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._state import constants as c

_POSES_A_TICK = 64
_CONTROLLED_A_TICK = 16
_SLOTS_A_POSE = 16  # looking at this many slots costs as much as noting one


@inline
def _is_controlled(w: State, slot: int) -> bool:
    return is_steered(controller_of(w, slot))


@kernel
def _append(w: State, slot: int) -> None:
    w.logged[slot].frame = w.work.pose_frame
    extend(w.poses)
    w.poses[w.poses.count - 1] = w.logged[slot]


@inline
def _log(w: State, slot: int) -> None:
    """Note a slot, unless it is as it was last noted."""
    body, pose = w.bodies[slot], w.logged[slot]
    body_id = 0 if body.kind == c.FREE else id_of(w, slot)
    if pose.body != body_id and pose.body != 0:
        pose.flags = c.POSE_GONE
        _append(w, slot)
    is_same = pose.x == body.x and pose.y == body.y and pose.rotation == body.rotation
    is_new, pose.body = pose.body != body_id, body_id
    if body_id != 0 and (is_new or not is_same):
        pose.x, pose.y, pose.rotation = body.x, body.y, body.rotation
        pose.half_x, pose.half_y = body.half_x, body.half_y
        pose.flags = c.POSE_CONTROLLED if _is_controlled(w, slot) else 0
        pose.flags |= c.POSE_POLYGON if body.outline == c.POLYGON else 0
        pose.flags |= c.POSE_MAP if body.outline == c.TILE_MAP else 0
        _append(w, slot)


@kernel
def log_all_poses(w: State) -> None:
    work, before = w.work, w.poses.count
    for slot in range(max(w.bodies.count, work.logged_slots)):
        _log(w, slot)
    work.logged_slots = w.bodies.count
    work.pose_credit = before - w.poses.count - w.bodies.count // _SLOTS_A_POSE


@kernel
def log_poses(w: State) -> None:
    """Call after each tick."""
    w.work.pose_frame += 1
    w.work.pose_credit += _POSES_A_TICK
    if w.work.pose_credit >= 0:
        log_all_poses(w)
        return
    left = _CONTROLLED_A_TICK
    for index in range(w.moved.count):
        if left > 0 and _is_controlled(w, w.moved[index]):
            _log(w, w.moved[index])
            left -= 1
