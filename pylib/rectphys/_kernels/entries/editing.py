"""Changes bodies. A call with rows applies all or none, and answers as `_state/ops.py` says."""

from rectphys._kernels.base.channels import put_channel
from rectphys._kernels.broad_phase.owners import all_kinds, slot_of
from rectphys._kernels.editing.edits import (
    apply_row,
    check_row,
    make_template,
    mark_placed,
    use_record,
)
from rectphys._kernels.editing.lifecycle import create, land_lifted, lift
from rectphys._kernels.editing.parts import forget_cell, forget_lost_parts
from rectphys._kernels.editing.workers import forget_cell_work
from rectphys._kernels.geometry.shapes import fit_hulls, resize_route, store_outline, store_points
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
    w.work.doors_due = True
    if all_kinds(w, slot) & parts.WORKERS:
        w.work.cells_due = w.work.wakes_due = True
    for index in range(cells.count if w.part_states.count + w.worker_states.count > 0 else 0):
        forget_cell(w, slot, cells[index].x, cells[index].y)
        forget_cell_work(w, slot, cells[index].x, cells[index].y)


@entry
def tiles_defined(w: State, slot: int) -> None:
    forget_lost_parts(w, slot)
    shape = w.shapes[slot]
    for index in range(shape.first_hull, shape.first_hull + shape.hulls):
        if w.hulls[index].kinds & parts.SPAWNER:
            make_template(w, w.tile_parts[shape.first_part + w.hulls[index].part].spawner_template)


@entry
def land(w: State) -> None:
    land_lifted(w)
