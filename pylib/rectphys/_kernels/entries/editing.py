"""Changes bodies. A call with rows applies all or none, and answers as `_state/ops.py` says."""

from rectphys._kernels.base.channels import put_channel
from rectphys._kernels.base.part_rows import first_state
from rectphys._kernels.broad_phase.activity import wake_worker
from rectphys._kernels.broad_phase.owners import has_part, slot_of
from rectphys._kernels.editing.edits import (
    apply_row,
    check_row,
    make_template,
    mark_placed,
    use_record,
)
from rectphys._kernels.editing.lifecycle import create, land_lifted, lift
from rectphys._kernels.editing.parts import channels_heeded, forget_cells, forget_lost_parts
from rectphys._kernels.editing.workers import forget_cell_work
from rectphys._kernels.gameplay.part_cells import relist_cells
from rectphys._kernels.geometry.shapes import (
    fit_hulls,
    resize_outline,
    resize_route,
    store_outline,
    store_points,
)
from rectphys._kernels.language import Edits, List, ListOut, Points, State, entry, kernel
from rectphys._state import constants as c
from rectphys._state import ops, parts, tables


@kernel
def _finish_edits(w: State) -> int:
    land_lifted(w)
    return ops.HAS_REMOVALS if w.removed.count + w.released.count else 0


@kernel
def _refusal(w: State, body_id: float, op: float, a: float, b: float, third: float) -> int:
    slot = slot_of(w, body_id)
    return ops.NO_SUCH_BODY if slot == c.NOBODY else check_row(w, slot, op, a, b, third)


@entry
def edit_one(w: State, body_id: float, op: float, a: float, b: float, third: float) -> int:
    reason = _refusal(w, body_id, op, a, b, third)
    if reason >= 0:
        return ops.REASONS + reason
    apply_row(w, slot_of(w, body_id), int(op), a, b, third)
    return _finish_edits(w)


@entry
def edit(w: State, rows: Edits) -> int:
    for index in range(rows.count):
        row = rows[index]
        reason = _refusal(w, row.body, row.op, row.a, row.b, row.c)
        if reason >= 0:
            return (index + 1) * ops.REASONS + reason
    for index in range(rows.count):
        row = rows[index]
        slot = slot_of(w, row.body)
        if slot != c.NOBODY:  # else an earlier row removed it
            apply_row(w, slot, int(row.op), row.a, row.b, row.c)
    return _finish_edits(w)


@entry
def create_bodies(w: State, rows: Edits, ids: ListOut) -> int:
    """Make a body for each item of `ids`. The rows name them by index."""
    for index in range(rows.count):
        row, reason = rows[index], ops.NO_SUCH_BODY
        if 0 <= row.body < ids.count:
            reason = check_row(w, c.NOBODY, row.op, row.a, row.b, row.c)
        if reason >= 0:
            return (index + 1) * ops.REASONS + reason
    for index in range(ids.count):
        ids[index] = create(w)
    for index in range(rows.count):
        row = rows[index]
        slot = slot_of(w, ids[int(row.body)])
        if slot != c.NOBODY:
            apply_row(w, slot, int(row.op), row.a, row.b, row.c)
    return _finish_edits(w)


@entry
def store_polygon(w: State, slot: int, points: Points, counts: List, live: bool) -> None:
    """While a snapshot is restored, `live` is False. Otherwise call `land` next."""
    if live:
        mark_placed(w, slot)
    store_outline(w, w.shapes[slot], points, counts)
    fit_hulls(w, w.shapes[slot], 0.0)
    w.bodies[slot].outline = c.POLYGON


@entry
def store_tiles(w: State, slot: int, points: Points, counts: List, live: bool) -> None:
    if live:
        lift(w, slot)
    store_outline(w, w.shapes[slot], points, counts)
    fit_hulls(w, w.shapes[slot], 0.0)
    w.bodies[slot].outline = c.TILE_MAP


@entry
def drop_outline(w: State, slot: int) -> None:
    """While a snapshot is restored, free a polygon or a map that it lacks."""
    resize_outline(w, w.shapes[slot], 0, 0)
    w.shapes[slot].listed_kinds = 0


@entry
def store_route(w: State, slot: int, points: Points, live: bool) -> None:
    if live:
        lift(w, slot)
        use_record(w, slot, tables.ROUTES)
        route = w.routes[slot]
        route.path_leg, route.path_progress, route.path_pause = 0, 0.0, 0.0
    resize_route(w, w.shapes[slot], points.count)
    store_points(w, w.shapes[slot].first_stop, points)


@entry
def set_channel(w: State, key: float, value: int) -> None:
    put_channel(w, key, value)


@entry
def cells_painted(w: State, slot: int, cells: Points) -> None:
    relist_cells(w, slot, cells)
    wake_worker(w, slot)
    forget_cells(w, slot, cells)
    heeded = channels_heeded(w, slot, parts.DOOR | parts.GOAL)
    for index in range(cells.count if heeded or w.worker_states.count > 0 else 0):
        x, y = cells[index].x, cells[index].y
        forget_cell_work(w, slot, x, y)
        w.work.doors_due |= heeded if has_part(w, slot, x, y, parts.DOOR | parts.GOAL) else 0


@entry
def cells_restored(w: State, slot: int, cells: Points) -> None:
    relist_cells(w, slot, cells)


@entry
def query_cells_gone(w: State, slot: int, cells: Points, kinds: ListOut) -> None:
    """For each cell, the kinds of part that have it out of play."""
    for place in range(cells.count):
        x, y, kinds[place] = cells[place].x, cells[place].y, 0
        for index in range(first_state(w, slot, x, y, 0), first_state(w, slot, x, y + 1, 0)):
            kinds[place] |= w.part_states[index].kind if w.part_states[index].is_gone else 0


@entry
def tiles_defined(w: State, slot: int) -> None:
    w.shapes[slot].listed_kinds = 0
    forget_lost_parts(w, slot)
    shape = w.shapes[slot]
    for index in range(shape.first_hull, shape.first_hull + shape.hulls):
        if w.hulls[index].kinds & parts.SPAWNER:
            make_template(w, w.tile_parts[shape.first_part + w.hulls[index].part].spawner_template)


@entry
def land(w: State) -> None:
    land_lifted(w)
