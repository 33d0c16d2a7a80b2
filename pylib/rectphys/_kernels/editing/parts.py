"""Keeps what parts remember in line with edits and removals."""

from rectphys._kernels.base.channels import channel_value, put_channel
from rectphys._kernels.base.part_rows import LEAST, drop_state, first_state, is_gone, use_state
from rectphys._kernels.broad_phase.grid import is_attached
from rectphys._kernels.broad_phase.owners import all_kinds, has_part, is_hero
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c
from rectphys._state import parts


@kernel
def tally_parts(w: State, slot: int, count: int) -> None:
    work, kinds = w.work, all_kinds(w, slot)
    if kinds == 0:
        return
    work.parts += count
    work.sensors += count  # so that moves leave trails
    work.parts_for_any += count * (kinds & parts.FOR_ANY_BODY != 0)
    work.dynamic_parts += count * (w.nodes[slot].key & c.IS_DYNAMIC != 0)
    work.ladders += count * (kinds & parts.LADDER != 0)
    work.doors += count * (kinds & (parts.DOOR | parts.GOAL) != 0)
    work.doors_due |= kinds & parts.DOOR != 0


@kernel
def _forget(w: State, index: int) -> None:
    """Drop a row. A switch that was on takes its count back."""
    row = w.part_states[index]
    if row.kind == parts.SWITCH_PART and row.is_on:
        put_channel(w, row.channel, channel_value(w, row.channel) - 1)
    drop_state(w, index)


@kernel
def forget_lost_parts(w: State, slot: int) -> None:
    """Drop the rows of the parts that a lifted body no longer has. What was taken stays taken."""
    index = first_state(w, slot, LEAST, LEAST, 0)
    while index < w.part_states.count and w.part_states[index].owner == slot:
        row = w.part_states[index]
        stays = row.kind & (parts.DEATH | parts.PICKUP | parts.HAZARD) != 0
        if stays or has_part(w, slot, row.cell_x, row.cell_y, row.kind):
            index += 1
        else:
            _forget(w, index)


@kernel
def mark_if_gone(w: State, slot: int) -> None:
    """A lifted body is out of play with whatever it is attached to."""
    body, link, gone = w.bodies[slot], slot, False
    while link != c.NOBODY:
        gone |= w.bodies[link].outline != c.TILE_MAP and is_gone(w, link, 0, 0)
        link = w.bodies[link].parent if is_attached(w.bodies[link]) else c.NOBODY
    body.flags = body.flags & ~c.GONE | (c.GONE if gone else 0)


@kernel
def forget_cell(w: State, slot: int, x: int, y: int) -> None:
    """A cell that is painted starts afresh."""
    index = first_state(w, slot, x, y, 0)
    for _ in range(first_state(w, slot, x, y + 1, 0) - index):
        _forget(w, index)


@kernel
def set_kinds(w: State, slot: int, kinds: int) -> None:
    """Give a lifted body these parts, with default settings."""
    body = w.bodies[slot]
    body.flags = body.flags & ~c.HAS_PARTS | (c.HAS_PARTS if kinds else 0)
    w.parts[slot] = w.blank_parts
    w.parts[slot].kinds = kinds
    forget_lost_parts(w, slot)


@kernel
def forget_crouch(w: State, slot: int) -> None:
    """A size that is given to a body is the one that it stands at."""
    controller, flags = w.controllers[slot], w.bodies[slot].flags
    if flags & c.HAS_CONTROLLER and controller.standing_half:
        if flags & c.HAS_FORM:
            w.forms[slot].shape_offset_y = controller.standing_offset
        controller.standing_half, controller.standing_offset = 0, 0.0


@kernel
def order_death(w: State, slot: int) -> None:
    if is_hero(w, slot):
        use_state(w, slot, 0, 0, parts.DEATH)


@kernel
def _forget_slides(w: State, slot: int) -> None:
    legs, hits, kept = w.slide_legs, w.slide_hits, 0
    for index in range(legs.count):
        legs[kept] = legs[index]
        kept += legs[index].actor != slot
    legs.count, kept = kept, 0
    for index in range(hits.count):
        hits[kept] = hits[index]
        kept += hits[index].actor != slot and hits[index].owner != slot
    hits.count = kept


@kernel
def forget_body(w: State, slot: int) -> None:
    """Call before a body is removed."""
    index = first_state(w, slot, LEAST, LEAST, 0)
    for last in range(first_state(w, slot + 1, LEAST, LEAST, 0) - 1, index - 1, -1):
        _forget(w, last)
    touches, kept = w.touches, 0
    for place in range(touches.count):
        if touches[place].actor != slot and touches[place].owner != slot:
            touches[kept] = touches[place]
            kept += 1
    touches.count = kept
    _forget_slides(w, slot)
    if w.bodies[slot].flags & c.WAS_HOME:
        for other in range(w.bodies.count):
            controller = w.controllers[other]
            if w.bodies[other].flags & c.HAS_CONTROLLER == 0:
                continue
            if controller.home_floor == slot:
                controller.home_floor = c.NOBODY
            if controller.checkpoint == slot:
                controller.checkpoint = c.NOBODY
                controller.checkpoint_x = controller.checkpoint_y = 0
