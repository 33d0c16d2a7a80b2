"""Finds which parts each dynamic body met in a tick, over its whole path.

`meetings` gets a row for each, and an empty one for each that ended, sorted as `touches` is. Those
that last become the next `touches`.
Only a body that has changed, or that is near a part that has, is looked at again.
"""

from rectphys._kernels.base.lists import push, sort, sort_by_high_half
from rectphys._kernels.base.maths import NOISE, nearest, side_of, turned, unit
from rectphys._kernels.base.part_rows import find_touch, is_gone, precedes
from rectphys._kernels.broad_phase.activity import displacement
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.broad_phase.owners import (
    all_kinds,
    hull_kinds,
    hulls_at,
    is_hero,
    own_kinds,
)
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.collision.gravity import is_floor, weigh_now
from rectphys._kernels.collision.one_way import is_solid_side
from rectphys._kernels.collision.sweep import is_clear_of
from rectphys._kernels.collision.view import in_view, look_for_parts, own_pieces
from rectphys._kernels.gameplay.patches import is_patched, patch_of
from rectphys._kernels.gameplay.paths import first_entry, swept_box
from rectphys._kernels.gameplay.seams import join_cells
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.geometry.sat import OVERLAPPING, TOUCHING, touch
from rectphys._kernels.language import Meeting, Piece, State, extend, inline, kernel, reserve
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts

_FINE = 1 << 20  # the length of a whole-numbered normal that stands for a unit one
_LEANING = 0.05  # the sine of the least tilt of a face that can be fallen on


@inline
def _kinds_felt(w: State, slot: int) -> int:
    """The kinds of part that act on a body."""
    body = w.bodies[slot]
    if not is_dynamic(body) or body.flags & c.ABSENT:
        return 0
    return parts.MET if is_hero(w, slot) else parts.FOR_ANY_BODY


@kernel
def _meeting(w: State, actor: int, owner: int, x: int, y: int) -> Meeting:
    """Its row, which is added if need be. Rows mostly come in order, so the last is tried first."""
    rows = w.meetings
    index, high, middle = 0, rows.count, rows.count - 1
    while index < high:
        row = rows[middle]
        if row.actor == actor and row.owner == owner and row.cell_x == x and row.cell_y == y:
            return row
        is_before = precedes(row.actor, row.owner, row.cell_x, row.cell_y, actor, owner, x, y)
        index, high = (middle + 1, high) if is_before else (index, middle)
        middle = (index + high) >> 1
    extend(rows)
    for later in range(rows.count - 1, index, -1):
        rows[later] = rows[later - 1]
    row = rows[index]
    row.actor, row.owner, row.cell_x, row.cell_y = actor, owner, x, y
    row.kinds = row.sides = row.lasting_kinds = row.lasting_sides = 0
    row.old_kinds = row.old_sides = 0
    row.time, row.x, row.y = 1.0, w.bodies[actor].x, w.bodies[actor].y
    return row


@kernel
def _note(w: State, actor: int, owner: int, x: int, y: int, kinds: int, sides: int) -> Meeting:
    row = _meeting(w, actor, owner, x, y)
    row.kinds |= kinds
    row.sides |= sides
    return row


@kernel
def _came_down(w: State, actor: int, owner: int, unit_x: float, unit_y: float) -> bool:
    """Whether a weighed body fell on a face that leans up at all, as round edges do."""
    move = w.moves[actor]
    if unit_x * move.up_x + unit_y * move.up_y < _LEANING:
        return False
    own_x, own_y = displacement(w, actor)
    its_x, its_y = displacement(w, owner)
    if (its_x - own_x) * move.up_x + (its_y - own_y) * move.up_y <= 0:
        return False
    rise = move.start_velocity_x * move.up_x + move.start_velocity_y * move.up_y
    was_falling = move.marks & c.ENLISTED != 0 and rise < -NOISE
    return was_falling or w.bodies[actor].touching & c.ON_FLOOR == 0  # and did not walk downhill


@kernel
def _sides(w: State, actor: int, owner: int, unit_x: float, unit_y: float) -> int:
    """Which side of a part has this normal, and whether that is a floor to a weighed body."""
    x, y = turned(nearest(-_FINE * unit_x), nearest(-_FINE * unit_y), -w.bodies[owner].rotation)
    sides = side_of(x, y) | (parts.FROM_ABOVE if is_floor(w, actor, unit_x, unit_y) else 0)
    return sides | (parts.FELL_ON if _came_down(w, actor, owner, unit_x, unit_y) else 0)


@kernel
def _contact(w: State, actor: int, piece: Piece) -> tuple[bool, int]:
    """Whether the viewer is inside a piece, and the sides of it that it touches."""
    body, is_inside, sides = w.bodies[actor], False, 0
    for own in range(own_pieces(w).count):
        status, x, y = touch(w, own_pieces(w)[own], body.x, body.y, piece)
        is_inside |= status == OVERLAPPING
        if status != TOUCHING:
            continue
        is_one_way = piece.traits & (c.IS_ONE_WAY | c.IS_SENSOR) == c.IS_ONE_WAY
        if not is_one_way or (
            is_solid_side(w, piece, x, y) and is_clear_of(w, body.x, body.y, piece)
        ):
            sides |= _sides(w, actor, piece.body, *unit(x, y))
    return is_inside, sides


@kernel
def _fell_on(w: State, actor: int, piece: Piece) -> bool:
    """Whether the viewer came down from where its feet were above a piece's middle."""
    node, move = w.nodes[actor], w.moves[actor]
    own_x, own_y = displacement(w, actor)
    its_x, its_y = displacement(w, piece.body)
    fall = (its_x - own_x) * move.up_x + (its_y - own_y) * move.up_y
    feet_x, feet_y = node.x0 if move.up_x > 0 else node.x1, node.y0 if move.up_y > 0 else node.y1
    height = (feet_x - (piece.x0 + piece.x1) / 2) * move.up_x
    return fall > 0 and height + (feet_y - (piece.y0 + piece.y1) / 2) * move.up_y + fall > 0


@kernel
def _holds_box(w: State, actor: int, piece: Piece) -> bool:
    """Whether a body's box is at a ladder's, though a round one may be clear of its corner."""
    is_climbing = w.bodies[actor].flags & c.HAS_CONTROLLER and w.controllers[actor].climbing
    node = w.nodes[actor]
    gap_x = max(piece.x0 - node.x1, node.x0 - piece.x1)
    gap_y = max(piece.y0 - node.y1, node.y0 - piece.y1)
    is_in_reach = is_climbing != 0 or (piece.hull < 0 and gap_x < 0)
    return is_in_reach and max(gap_x, gap_y) <= 0 and min(gap_x, gap_y) < 0


@kernel
def _headroom(w: State, actor: int) -> int:
    """How much taller a body may be in the next tick, for standing up."""
    body = w.bodies[actor]
    standing = w.controllers[actor].standing_half if body.flags & c.HAS_CONTROLLER else 0
    return max(2 * (standing - body.half_y), 0)


@kernel
def _soaks_box(w: State, actor: int, piece: Piece) -> bool:
    """Water and wind go by a body's whole box, or tiles by its round corners would not count."""
    node, more = w.nodes[actor], _headroom(w, actor)
    is_level = piece.y0 < node.y1 + more and piece.y1 > node.y0 - more
    return piece.hull < 0 and is_level and piece.x0 < node.x1 and piece.x1 > node.x0


@kernel
def _reach_of(w: State, actor: int) -> tuple[int, int, int, int]:
    x0, y0, x1, y1 = swept_box(w, actor)
    return x0, y0 - _headroom(w, actor), x1, y1 + _headroom(w, actor)


@kernel
def _meet_sensor(w: State, actor: int, piece: Piece, x: int, y: int, kinds: int) -> None:
    owner = piece.body
    is_inside, touched = _contact(w, actor, piece)
    is_on_top = touched & parts.FROM_ABOVE != 0
    if not is_inside and kinds & parts.LADDER and (is_on_top or _holds_box(w, actor, piece)):
        _note(w, actor, owner, x, y, parts.LADDER, 0).lasting_kinds |= parts.LADDER
    fluids = kinds & (parts.WATER | parts.WIND)
    if not is_inside and fluids and _soaks_box(w, actor, piece):
        _note(w, actor, owner, x, y, fluids, 0).lasting_kinds |= fluids
    old = find_touch(w, actor, owner, x, y)
    time, sides, at_x, at_y = 0.0, 0, int(w.bodies[actor].x), int(w.bodies[actor].y)
    if old >= 0 and w.touches[old].sides != 0 and w.touches[old].kinds & kinds:
        sides = w.touches[old].sides  # the side by which it came in
        if not is_inside:
            return
    else:
        time, at_x, at_y, normal_x, normal_y = first_entry(w, actor, piece)
        if time > 1 and not is_inside:
            return
        sides = c.SIDES
        if normal_x != 0 or normal_y != 0:
            sides = _sides(w, actor, owner, *unit(normal_x, normal_y))
            sides |= parts.FROM_ABOVE if _fell_on(w, actor, piece) else 0
    row = _note(w, actor, owner, x, y, kinds, 0)
    if piece.cell >= 0 or row.sides == 0:
        row.sides |= sides
    elif time < row.time:  # of a concave body, the piece that was entered first counts
        row.sides = sides
    if time < row.time:
        row.time, row.x, row.y = time, at_x, at_y
    row.lasting_kinds |= kinds if is_inside else 0
    if piece.cell >= 0:
        row.lasting_sides |= sides if is_inside else 0
    elif row.lasting_sides or is_inside:
        row.lasting_sides = row.sides


@kernel
def _meet_solid(w: State, actor: int, piece: Piece, x: int, y: int, kinds: int) -> None:
    is_inside, sides = _contact(w, actor, piece)
    if is_inside and piece.traits & c.IS_ONE_WAY == 0:
        sides |= c.SIDES
    if sides:
        row = _note(w, actor, piece.body, x, y, kinds, sides)
        row.lasting_kinds |= kinds
        row.lasting_sides |= sides


@kernel
def _keep_touches(w: State, index: int, actor: int, owner: int, x: int, y: int) -> int:
    """Carry over the rows up to this one, and return the next index. Its actor's are not met."""
    while index < w.touches.count:
        old = w.touches[index]
        if precedes(actor, owner, x, y, old.actor, old.owner, old.cell_x, old.cell_y):
            break
        index += 1
        row = _meeting(w, old.actor, old.owner, old.cell_x, old.cell_y)
        row.old_kinds, row.old_sides = old.kinds, old.sides
        if old.actor != actor:
            row.kinds = row.lasting_kinds = old.kinds
            row.sides = row.lasting_sides = old.sides
            row.time = 0.0
    return index


@kernel
def _order_pieces(w: State, owner: int) -> None:
    """Fill `keys` with the pieces that act on the viewer. Cells go by column, as their rows do."""
    w.keys.count = 0
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.traits & (c.BLOCKS | c.IGNORED):
            column = cell_of(w, piece)[0] - w.shapes[owner].column0 if piece.cell >= 0 else 0
            push(w.keys, column << 32 | index)
    if w.keys.count > 1:
        sort_by_high_half(w.keys, w.spare_keys, w.tallies)


@kernel
def _meet(w: State, actor: int, owner: int, old: int) -> int:
    """Note what a weighed body met of another's parts. `old` is the next touch to carry over."""
    felt = _kinds_felt(w, actor)
    if w.bodies[owner].flags & c.ABSENT or root_of(w, owner) == actor:
        return old
    x0, y0, x1, y1 = _reach_of(w, actor)
    dx, dy = displacement(w, owner)
    look_for_parts(
        w, actor, owner, x0 + min(dx, 0), y0 + min(dy, 0), x1 + max(dx, 0), y1 + max(dy, 0)
    )
    _order_pieces(w, owner)
    for place in range(w.keys.count):
        piece, x, y = in_view(w)[w.keys[place] & 0xFFFFFFFF], 0, 0
        kinds = own_kinds(w, owner) & felt
        if piece.cell >= 0:
            x, y = cell_of(w, piece)
            kinds = 0 if is_gone(w, owner, x, y) else hull_kinds(w, owner, piece.source) & felt
        if kinds == 0:
            continue
        old = _keep_touches(w, old, actor, owner, x, y)
        if piece.traits & c.IS_SENSOR:
            _meet_sensor(w, actor, piece, x, y, kinds)
        else:
            _meet_solid(w, actor, piece, x, y, kinds)
    if w.bodies[owner].outline == c.TILE_MAP and all_kinds(w, owner) & felt & parts.HAZARD:
        old = _keep_touches(w, old, actor, owner, c.INT_MAX, 0)
        join_cells(w, actor, owner)
    return old


@inline
def _is_actor(w: State, slot: int) -> bool:
    if w.bodies[slot].flags & c.TOUCHES_PART:
        return True
    felt = _kinds_felt(w, slot)
    return felt == parts.MET or (felt != 0 and w.work.parts_for_any > 0)


@inline
def _has_changed(w: State, slot: int) -> bool:
    marks = w.moves[slot].marks
    is_edited = w.bodies[slot].flags & c.UNSENSED != 0
    return marks & c.ENLISTED != 0 and (is_edited or marks & (c.RESTLESS | c.MOVED) != 0)


@kernel
def _list_actors(w: State) -> None:
    """Fill `encounters` with each body to look at, beside a part that came near it or itself."""
    keys = w.encounters
    keys.count = 0
    for index in range(w.enlisted.count):
        slot = w.enlisted[index]
        if _is_actor(w, slot):
            push(keys, slot << c.SLOT_BITS | slot)
        if all_kinds(w, slot) & parts.MET and _has_changed(w, slot):
            x0, y0, x1, y1 = swept_box(w, slot)
            if is_patched(w, slot):  # at any height, for the `_headroom` of those that crouch
                x0, x1 = max(x0, patch_of(w, slot)[0]), min(x1, patch_of(w, slot)[2])
            for place in range(find(w, x0, y0, x1, y1, c.DYNAMICS | c.ANY_LAYER, 0, 0)):
                if _is_actor(w, w.found[place]):
                    push(keys, w.found[place] << c.SLOT_BITS | slot)
    for index in range(w.touches.count):
        row = w.touches[index]
        if _has_changed(w, row.owner):
            push(keys, row.actor << c.SLOT_BITS | row.actor)
    sort(keys, 0)


@kernel
def _list_owners(w: State) -> None:
    """Add the parts near each of those bodies."""
    keys, last = w.encounters, c.NOBODY
    groups = c.UNYIELDING_SOLIDS | c.UNYIELDING_SENSORS | c.ANY_LAYER
    groups |= c.DYNAMICS if w.work.dynamic_parts > 0 else 0
    for index in range(keys.count):
        actor = keys[index] >> c.SLOT_BITS
        if actor == last:
            continue
        last, felt = actor, _kinds_felt(w, actor)
        x0, y0, x1, y1 = _reach_of(w, actor)
        for place in range(find(w, x0, y0, x1, y1, groups, 0, 0)):
            if all_kinds(w, w.found[place]) & felt:
                push(keys, actor << c.SLOT_BITS | w.found[place])
    sort(keys, 0)


@kernel
def _meet_all(w: State) -> None:
    keys, old, weighed = w.encounters, 0, c.NOBODY
    for index in range(keys.count):
        actor, owner = keys[index] >> c.SLOT_BITS, keys[index] & c.SLOT_MASK
        if owner != actor and (index == 0 or keys[index] != keys[index - 1]):
            if weighed != actor:
                weigh_now(w, actor)
                weighed = actor
            old = _meet(w, actor, owner, old)
        if index + 1 == keys.count or keys[index + 1] >> c.SLOT_BITS != actor:
            old = _keep_touches(w, old, actor, c.MAX_BODIES, 0, 0)
    _keep_touches(w, old, c.MAX_BODIES, 0, 0, 0)


@kernel
def _meet_by_hit(
    w: State, actor: int, owner: int, has_cell: bool, x: int, y: int, unit_x: float, unit_y: float
) -> None:
    """A body that bounces off a solid, or slides past it, has touched it all the same."""
    kinds = all_kinds(w, owner) & _kinds_felt(w, actor)
    if kinds == 0 or w.bodies[owner].flags & c.SENSOR:
        return
    x, y = (x, y) if w.bodies[owner].outline == c.TILE_MAP else (0, 0)
    if w.bodies[owner].outline == c.TILE_MAP:
        first, last = hulls_at(w, owner, x, y)
        has_solid = False
        for hull in range(first, last):
            if w.hulls[hull].kinds & parts.SENSOR_TILE == 0:
                kinds, has_solid = kinds & hull_kinds(w, owner, hull), True
        if kinds == 0 or not has_solid or not has_cell:
            return
    weigh_now(w, actor)
    sides = _sides(w, actor, owner, unit_x, unit_y)
    _note(w, actor, owner, x, y, kinds, sides)


@kernel
def _meet_by_entry(w: State, actor: int, owner: int) -> None:
    """A sensor that turns may have swept over a body, which no straight path shows."""
    kinds = own_kinds(w, owner) & _kinds_felt(w, actor)
    if kinds and _note(w, actor, owner, 0, 0, kinds, 0).sides == 0:
        _note(w, actor, owner, 0, 0, kinds, c.SIDES)


@kernel
def _meet_by_slides(w: State) -> None:
    for index in range(w.slide_hits.count):
        hit = w.slide_hits[index]
        if hit.actor != c.NOBODY and hit.owner != c.NOBODY:
            x, y, has_cell = hit.cell_x, hit.cell_y, hit.has_cell != 0
            _meet_by_hit(w, hit.actor, hit.owner, has_cell, x, y, hit.normal_x, hit.normal_y)
            _meet_by_hit(w, hit.owner, hit.actor, has_cell, x, y, -hit.normal_x, -hit.normal_y)


@kernel
def _meet_by_events(w: State, first_event: int) -> None:
    for index in range(first_event, w.events.count):
        event = w.events[index]
        body, other = event.body & c.SLOT_MASK, event.other & c.SLOT_MASK
        if event.kind == event_kinds.HIT:
            x, y, has_cell = event.cell_x, event.cell_y, event.has_cell != 0
            _meet_by_hit(w, body, other, has_cell, x, y, event.normal_x, event.normal_y)
            _meet_by_hit(w, other, body, has_cell, x, y, -event.normal_x, -event.normal_y)
        elif event.kind == event_kinds.ENTER:
            _meet_by_entry(w, other, body)
        elif event.kind == event_kinds.CRUSH and is_hero(w, body):
            for place in range(w.meetings.count):
                row = w.meetings[place]
                is_named = row.owner == other or (
                    event.against != 0 and row.owner == event.against & c.SLOT_MASK
                )
                if row.actor == body and is_named:
                    row.sides |= parts.CRUSHING


@kernel
def _leave_portals(w: State) -> None:
    """A hero that has met no portal may take the next."""
    index = 0
    for place in range(w.encounters.count):
        actor, kinds = w.encounters[place] >> c.SLOT_BITS, 0
        if place > 0 and actor == w.encounters[place - 1] >> c.SLOT_BITS:
            continue
        while index < w.meetings.count and w.meetings[index].actor <= actor:
            kinds |= w.meetings[index].kinds if w.meetings[index].actor == actor else 0
            index += 1
        if kinds & parts.PORTAL == 0 and w.bodies[actor].flags & c.HAS_CONTROLLER:
            w.controllers[actor].in_portal = False


@kernel
def _keep_lasting(w: State) -> None:
    """Make `touches` of the meetings that last."""
    touches, meetings = w.touches, w.meetings
    for index in range(w.encounters.count):
        w.bodies[w.encounters[index] >> c.SLOT_BITS].flags &= ~c.TOUCHES_PART
    reserve(touches, meetings.count)
    touches.count = 0
    for index in range(meetings.count):
        met = meetings[index]
        if met.lasting_kinds:
            row = extend(touches)
            row.actor, row.owner, row.cell_x, row.cell_y = (
                met.actor,
                met.owner,
                met.cell_x,
                met.cell_y,
            )
            row.kinds, row.sides = met.lasting_kinds, met.lasting_sides & ~parts.FELL_ON
            w.bodies[met.actor].flags |= c.TOUCHES_PART


@kernel
def meet_parts(w: State, first_event: int) -> None:
    """Reads `enlisted`, `trail` and this tick's events; writes `meetings` and `touches`."""
    w.meetings.count = 0
    _list_actors(w)
    _list_owners(w)
    _meet_all(w)
    _meet_by_slides(w)
    _meet_by_events(w, first_event)
    _leave_portals(w)
    _keep_lasting(w)
