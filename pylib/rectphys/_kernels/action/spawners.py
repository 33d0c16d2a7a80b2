"""Copies templates."""

from rectphys._kernels.action.rooms import waits_for_hero
from rectphys._kernels.action.sight import is_own
from rectphys._kernels.base.channels import is_powered
from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import within
from rectphys._kernels.base.worker_rows import find_worker, use_worker
from rectphys._kernels.broad_phase.family import next_in_family
from rectphys._kernels.broad_phase.owners import (
    box_of,
    position_of,
    settings_of,
    slot_of,
    standing_of,
)
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.collision.overlap import overlaps_piece
from rectphys._kernels.collision.view import in_view, look, look_as, see_groups
from rectphys._kernels.control.inputs import ticks_in
from rectphys._kernels.editing.lifecycle import adopt, create, land_lifted
from rectphys._kernels.editing.parts import use_parts
from rectphys._kernels.gameplay.changes import announce
from rectphys._kernels.geometry.shapes import copy_shape
from rectphys._kernels.language import State, copy_item, inline, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts, tables

_TABLES = len(tables.SAVED_ROWS)
#: What says how a body has fared, and not what it is.
_HISTORY = c.RESTING | c.CRUSHED | c.COMPANY | c.STALE | c.LEADS_DYNAMIC | c.HAS_EXCEPTIONS
_HISTORY |= c.GONE | c.TOUCHES_PART | c.WAS_HOME | c.HAS_TARGET
# What is where a copy would be.
_ROOM, _OWN_BODY, _OTHER_BODY = range(3)


@kernel
def _next_member(w: State, slot: int, template: int) -> int:
    """The next body to copy, parents first. Tile maps and other templates are left out."""
    while True:
        slot = link = next_in_family(w, slot, template)
        while link != c.NOBODY and link != template:
            is_left_out = standing_of(w, link) == c.TEMPLATE or w.bodies[link].outline == c.TILE_MAP
            link = c.NOBODY if is_left_out else w.bodies[link].parent
        if link == template or slot == c.NOBODY:
            return slot


@kernel
def template_of(w: State, owner: int, x: int, y: int) -> int:
    slot = slot_of(w, settings_of(w, owner, x, y, parts.SPAWNER).spawner_template)
    is_sound = slot != c.NOBODY and w.bodies[slot].outline != c.TILE_MAP
    return slot if is_sound else c.NOBODY


@kernel
def size_of_copy(w: State, template: int) -> int:
    count, slot = 0, template
    while slot != c.NOBODY:
        count, slot = count + 1, _next_member(w, slot, template)
    return count


@kernel
def _obstacle(w: State, owner: int, x: int, y: int, dx: int, dy: int, groups: int) -> int:
    """What a copy would be inside, at an offset from the template."""
    template = slot = template_of(w, owner, x, y)
    worst = _ROOM
    while slot != c.NOBODY:
        body = w.bodies[slot]
        is_sensor = body.flags & c.SENSOR != 0
        if slot == template or not (is_sensor or body.flags & c.DISABLED):
            look_as(w, slot)
            see_groups(w, groups & c.UNYIELDING_SOLIDS if is_sensor else groups)
            look(w, body.x + dx, body.y + dy, 0, 0, 0)
            for index in range(in_view(w).count):
                piece = in_view(w)[index]
                is_solid = piece.traits & (c.BLOCKS | c.IGNORED) and not piece.traits & c.IS_ONE_WAY
                if is_solid and overlaps_piece(w, body.x + dx, body.y + dy, piece):
                    worst = max(worst, _OWN_BODY if is_own(w, piece, owner, x, y) else _OTHER_BODY)
        slot = _next_member(w, slot, template)
    return worst


@kernel
def find_room(w: State, owner: int, x: int, y: int, groups: int) -> tuple[int, int, bool]:
    """The offset from the template at which a copy fits among some solids, if there is one.

    That is at the spawner's position, or level with its foot, or beside it if it is in the way.
    """
    template = template_of(w, owner, x, y)
    body, node = w.bodies[template], w.nodes[template]
    at_x, at_y = position_of(w, owner, x, y)
    x0, y0, x1, y1 = box_of(w, owner, x, y, 0)
    dx, dy = at_x - body.x, at_y - body.y
    found = _obstacle(w, owner, x, y, dx, dy, groups)
    if found == _OTHER_BODY and y1 - node.y1 < dy:
        dy = y1 - node.y1
        found = _obstacle(w, owner, x, y, dx, dy, groups)
    if found != _OWN_BODY:
        return dx, dy, found == _ROOM
    for to_x, to_y in (
        (dx, y0 - node.y1),
        (x1 - node.x0, dy),
        (x0 - node.x1, dy),
        (dx, y1 - node.y0),
    ):
        if _obstacle(w, owner, x, y, to_x, to_y, groups) == _ROOM:
            return to_x, to_y, True
    return dx, dy, False


@kernel
def _copy_one(w: State, original: int, parent: int, dx: int, dy: int) -> int:
    """Returns the slot of the copy, which is lifted."""
    slot = create(w) & c.SLOT_MASK
    body, flags = w.bodies[slot], w.bodies[original].flags
    serial = body.serial
    for table in range(_TABLES):
        if flags & tables.SAVED_FLAGS[table] == tables.SAVED_FLAGS[table]:
            copy_item(w, tables.SAVED_ROWS[table], slot, tables.SAVED_ROWS[table], original)
    body.serial, body.parent, body.flags = serial, parent, flags & ~_HISTORY | c.FRESH | c.PLACED
    body.x, body.y = within(body.x + dx, c.FAR), within(body.y + dy, c.FAR)
    body.went_x = body.went_y = body.went_tick = body.target_x = body.target_y = 0
    if flags & c.HAS_FORM:
        w.forms[slot].has_home = False
    if flags & c.HAS_CONTROLLER:
        controller = w.controllers[slot]
        controller.checkpoint = controller.home_floor = c.NOBODY
        controller.has_home = controller.has_quarry = False
        controller.room = 0.0
    use_parts(w, slot)
    own = w.parts[slot]
    own.standing, own.original, own.maker = c.AT_LARGE, id_of(w, original), 0.0
    copy_shape(w, slot, w, original)
    if parent != c.NOBODY:
        adopt(w, slot)
    if not w.work.keeps_outlines:
        push(w.copied, slot)
        push(w.copied, original)
    return slot


@inline
def _generation_of(w: State, slot: int) -> int:
    return w.parts[slot].generation if w.bodies[slot].flags & c.HAS_PARTS else 0


@kernel
def _spawn(w: State, owner: int, x: int, y: int, dx: int, dy: int) -> None:
    template, row = template_of(w, owner, x, y), use_worker(w, owner, x, y, parts.SPAWNER)
    row.made, row.alive = row.made % c.MAX_COUNT + 1, min(row.alive + 1, c.MAX_COUNT)
    top = last = _copy_one(w, template, c.NOBODY, dx, dy)
    body, own = w.bodies[top], w.parts[top]
    body.flags &= ~c.DISABLED
    body.local_x, body.local_y, body.local_rotation = 0, 0, 0.0
    own.maker, own.maker_x, own.maker_y = id_of(w, owner), x, y
    own.generation = _generation_of(w, owner) + 1
    if body.flags & c.HAS_CONTROLLER and w.controllers[top].wander:
        w.controllers[top].dice = (row.made * 1021 + owner) & c.INT_MAX
    original = _next_member(w, template, template)
    while original != c.NOBODY:
        while last != top and w.parts[last].original != id_of(w, w.bodies[original].parent):
            last = w.bodies[last].parent
        last = _copy_one(w, original, last, dx, dy)
        w.parts[last].generation = own.generation
        original = _next_member(w, original, template)
    land_lifted(w)
    announce(w, event_kinds.SPAWN, c.NOBODY, owner, x, y).other = id_of(w, top)


@kernel
def _limit_met(w: State, owner: int, bodies: int) -> int:
    if _generation_of(w, owner) >= c.MAX_GENERATIONS:
        return c.TOO_MANY_GENERATIONS
    is_full = w.work.bodies + bodies > c.MAX_BODIES or w.work.next_serial + bodies > c.MAX_SERIAL
    return c.TOO_MANY_COPIES if is_full or w.work.copies >= c.MAX_COPIES else 0


@kernel
def run_spawner(w: State, owner: int, x: int, y: int) -> None:
    """Its wait stands still while it has its `limit` alive, so a defeat earns a rest."""
    given, index = (
        settings_of(w, owner, x, y, parts.SPAWNER),
        find_worker(w, owner, x, y, parts.SPAWNER),
    )
    if index >= 0:
        row = w.worker_states[index]
        if row.alive >= given.spawner_limit or 0 < given.spawner_total <= row.made:
            return
        row.wait_left = max(row.wait_left - 1, 0.0)
        if row.wait_left > 0:
            return
    template = template_of(w, owner, x, y)
    if template == c.NOBODY or not is_powered(w, given.spawner_channel):
        return
    if waits_for_hero(w, owner, x, y):
        return
    dx, dy, has_room = find_room(w, owner, x, y, c.SOLIDS)
    bodies = size_of_copy(w, template)
    limit = _limit_met(w, owner, bodies)
    if has_room and (limit != 0 or w.work.bodies + bodies <= w.bodies.capacity):
        use_worker(w, owner, x, y, parts.SPAWNER).wait_left = ticks_in(w, given.spawner_every)
        w.work.limits_met |= limit
        if limit == 0:
            _spawn(w, owner, x, y, dx, dy)
