"""What parts do to bodies and cells. These are edits, made once the tick's motion is over."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import within
from rectphys._kernels.base.part_rows import use_state
from rectphys._kernels.broad_phase.activity import keep_found, report
from rectphys._kernels.broad_phase.owners import all_kinds, box_of, has_part, standing_of
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.collision.events import emit, id_of
from rectphys._kernels.collision.overlap import overlaps_piece
from rectphys._kernels.collision.view import in_view, look_for_parts
from rectphys._kernels.editing.edits import apply_row
from rectphys._kernels.editing.lifecycle import land_lifted, leave_family, lift_family, remove
from rectphys._kernels.editing.parts import channels_heeded
from rectphys._kernels.editing.workers import forget_cell_work
from rectphys._kernels.gameplay.patches import patch_map
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.language import Event, State, kernel
from rectphys._state import constants as c
from rectphys._state import parts
from rectphys._state.ops import Op


@kernel
def announce(w: State, kind: int, actor: int, owner: int, x: int, y: int) -> Event:
    """Report what a part did to a body, or with NOBODY as the actor, what it did by itself."""
    if actor == c.NOBODY:
        emit(w, kind, id_of(w, owner), 0, 0, 0)
    else:
        emit(w, kind, id_of(w, actor), id_of(w, owner), 0, 0)
    event = w.events[w.events.count - 1]
    if owner != c.NOBODY and w.bodies[owner].outline == c.TILE_MAP:
        event.has_cell, event.cell_x, event.cell_y = 1, x, y
    return event


@kernel
def note_moved(w: State, slot: int) -> None:
    report(w, slot, c.REPORT_MOVED)
    for index in range(w.moved.count):
        if w.moved[index] == slot:
            return
    push(w.moved, slot)


@kernel
def teleport(w: State, slot: int, x: int, y: int) -> None:
    """The body arrives as a new one would, with no side of a solid that it came from."""
    w.bodies[slot].flags |= c.PLACED
    apply_row(w, slot, Op.TELEPORT, within(x, c.EDGE) / c.GRID, within(y, c.EDGE) / c.GRID, 0.0)
    land_lifted(w)
    note_moved(w, slot)


@kernel
def refresh(w: State, owner: int, x: int, y: int) -> None:
    """Call after the `is_gone` of a row of this body or cell has changed."""
    if w.bodies[owner].outline == c.TILE_MAP:
        x0, y0, x1, y1 = box_of(w, owner, x, y, 0)
        patch_map(w, owner, x0 - c.ADJACENT, y0 - c.ADJACENT, x1 + c.ADJACENT, y1 + c.ADJACENT)
        if all_kinds(w, owner) & parts.GOAL and has_part(w, owner, x, y, parts.GOAL):
            w.work.doors_due |= channels_heeded(w, owner, parts.GOAL)
    else:
        lift_family(w, owner)
        land_lifted(w)


@kernel
def take(w: State, owner: int, x: int, y: int, kind: int) -> None:
    """Remove for good a cell, or a body with all that is attached to it but templates."""
    if w.bodies[owner].outline == c.TILE_MAP:
        index = use_state(w, owner, x, y, kind)
        w.part_states[index].is_gone = True
        forget_cell_work(w, owner, x, y)
        refresh(w, owner, x, y)
    else:
        while w.bodies[owner].kind != c.FREE:
            leaf = owner
            while w.links[leaf].child != c.NOBODY and standing_of(w, leaf) != c.TEMPLATE:
                leaf = w.links[leaf].child
            if leaf != owner and standing_of(w, leaf) == c.TEMPLATE:
                leave_family(w, leaf)
                w.bodies[leaf].parent = c.NOBODY
            else:
                remove(w, leaf)
        land_lifted(w)


@kernel
def is_occupied(w: State, owner: int, x: int, y: int) -> bool:
    """Whether a body or a cell that is gone would come back round a body that it stops."""
    solid = w.bodies[owner]
    if solid.flags & c.SENSOR:
        return False
    x0, y0, x1, y1 = box_of(w, owner, x, y, 0)
    find(w, x0, y0, x1, y1, c.DYNAMICS | c.ANY_LAYER, 0, 0)
    bottom, is_inside = keep_found(w), False
    for index in range(bottom, w.slot_stack.count):
        slot = w.slot_stack[index]
        body = w.bodies[slot]
        if slot == owner or body.flags & c.ABSENT:
            continue
        look_for_parts(w, slot, owner, x0, y0, x1, y1)
        for place in range(in_view(w).count):
            piece = in_view(w)[place]
            stops = solid.layer & body.mask != 0
            if piece.cell >= 0:
                its_x, its_y = cell_of(w, piece)
                stops = its_x == x and its_y == y
                stops &= piece.traits & (c.BLOCKS | c.IS_SENSOR) == c.BLOCKS
            is_inside |= stops and overlaps_piece(w, body.x, body.y, piece)
    w.slot_stack.count = bottom
    return is_inside
