"""What one body sees around it, as convex pieces.

`look_as` fills `own` with the viewer's pieces. `look` fills `pieces` with those of the bodies and
tiles near a path, and keeps them while later paths stay inside the same box. Only this module
writes `sight`, `own` and `pieces`, and each change that it offers gathers again if it must.
"""

from rectphys._kernels.base.part_rows import is_gone
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.grid import cache_holds
from rectphys._kernels.broad_phase.neighbour_cache import (
    can_list,
    find_near,
    neighbour,
    neighbours_in,
)
from rectphys._kernels.broad_phase.owners import all_kinds, controller_of, hull_kinds, is_hero
from rectphys._kernels.broad_phase.roles import is_shapeless
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.collision.exceptions import is_excepted
from rectphys._kernels.geometry.cells import (
    cell_centre,
    cell_index,
    cell_of,
    chunk_corner,
    chunk_key,
    first_chunk_from,
    place_in_chunk,
)
from rectphys._kernels.geometry.sat import furthest
from rectphys._kernels.language import (
    Pieces,
    Shape,
    State,
    View,
    box_from,
    extend,
    inline,
    kernel,
    lowest_bit,
    reserve,
)
from rectphys._state import constants as c
from rectphys._state import parts

_UNSEEN = -1  # in place of a piece's traits


@inline
def viewer(w: State) -> View:
    """Who looks, and with what shape. It is only to be read."""
    return w.sight


@inline
def own_pieces(w: State) -> Pieces:
    """The viewer's pieces, relative to its position."""
    return w.own


@inline
def in_view(w: State) -> Pieces:
    """What the last `look` gathered."""
    return w.pieces


@inline
def seen_traits(w: State) -> int:
    """The traits of all that is in view, together."""
    return w.sight.seen


@inline
def _add_box(pieces: Pieces, x0: int, y0: int, x1: int, y1: int, body: int, traits: int) -> None:
    piece = extend(pieces)
    piece.x0, piece.y0, piece.x1, piece.y1 = x0, y0, x1, y1
    piece.hull = piece.source = piece.cell = -1
    piece.body, piece.traits = body, traits


@kernel
def _add_hull(w: State, pieces: Pieces, index: int, x: int, y: int, body: int, traits: int) -> None:
    hull = w.hulls[index]
    traits = traits & ~c.SHAPED if hull.is_box else traits | c.SHAPED
    _add_box(pieces, x + hull.x0, y + hull.y0, x + hull.x1, y + hull.y1, body, traits)
    piece = pieces[pieces.count - 1]
    piece.x, piece.y = x, y
    piece.source = index
    piece.hull = -1 if hull.is_box else index


@inline
def _is_near(w: State, index: int, x: int, y: int) -> bool:
    view, hull = w.sight, w.hulls[index]
    across = x + hull.x0 <= view.x1 and x + hull.x1 >= view.x0
    return across and y + hull.y0 <= view.y1 and y + hull.y1 >= view.y0


@kernel
def _part_tile_traits(w: State, slot: int, index: int, column: int, row: int, traits: int) -> int:
    """A tile of a map with parts may be a sensor, or gone. `traits` are those of a plain one."""
    view, hull = w.sight, w.hulls[index]
    is_sensor = hull.kinds & parts.SENSOR_TILE != 0
    if view.seeks:
        if hull_kinds(w, slot, index) & view.seeks == 0:
            return _UNSEEN
        acts = traits != _UNSEEN or (is_sensor and hull.layer == 0)
        return (c.BLOCKS if acts else 0) | (c.IS_SENSOR if is_sensor else 0)
    if traits == _UNSEEN or (is_sensor and view.groups & c.SENSORS == 0):
        return _UNSEEN
    return _UNSEEN if w.part_states.count > 0 and is_gone(w, slot, column, row) else traits


@inline
def _add_cell(w: State, slot: int, traits: int, chunk: int, column: int, row: int) -> None:
    place = place_in_chunk(column, row)
    code = w.cells[w.chunks[chunk].first_cell + place]
    if code == 0:
        return
    body, shape, view = w.bodies[slot], w.shapes[slot], w.sight
    first = shape.first_hull + (code >> c.CELL_COUNT_BITS)
    x = body.x + cell_centre(column, shape.pitch_x)
    y = body.y + cell_centre(row, shape.pitch_y)
    for index in range(first, first + (code & ((1 << c.CELL_COUNT_BITS) - 1))):
        hull = w.hulls[index]
        layer = hull.layer if hull.layer >= 0 else body.layer
        own = traits if layer & view.mask & 0xFFFFFFFF | view.groups & c.ANY_LAYER else _UNSEEN
        if shape.tile_kinds | body.flags & c.HAS_PARTS:
            own = _part_tile_traits(w, slot, index, column, row, own)
        if own != _UNSEEN and _is_near(w, index, x, y):
            own |= c.SURFACED | (c.IS_ONE_WAY if hull.one_way else 0)
            _add_hull(w, w.pieces, index, x, y, slot, own)
            piece = w.pieces[w.pieces.count - 1]
            piece.cell = (chunk - shape.first_chunk) * c.CHUNK_AREA + place
            view.seen |= piece.traits


@kernel
def _add_tiles(w: State, slot: int, traits: int) -> None:
    """Row by row. Rows and columns that have no chunk cost nothing."""
    body, shape, view = w.bodies[slot], w.shapes[slot], w.sight
    reach, side = shape.overhang + c.ADJACENT, 1 << c.CHUNK_BITS
    column0 = max(cell_index(view.x0 - body.x - reach, shape.pitch_x), shape.column0)
    column1 = cell_index(view.x1 - body.x + reach, shape.pitch_x)
    row0 = max(cell_index(view.y0 - body.y - reach, shape.pitch_y), shape.row0)
    row1 = min(cell_index(view.y1 - body.y + reach, shape.pitch_y), shape.row0 + shape.rows - 1)
    column1, end = min(column1, shape.column0 + shape.columns - 1), shape.first_chunk + shape.chunks
    while row0 <= row1 and column0 <= column1:
        start = first_chunk_from(w, shape, column0, row0)
        if start == end:
            return
        top = chunk_corner(w.chunks[start].key)[1]
        if top > row0:
            row0 = top
            continue
        stop = start
        while stop < end and w.chunks[stop].key <= chunk_key(column1, top):
            stop += 1
        for row in range(row0, min(row1 + 1, top + side)):
            for chunk in range(start, stop):
                left = chunk_corner(w.chunks[chunk].key)[0]
                for column in range(max(column0, left), min(column1 + 1, left + side)):
                    _add_cell(w, slot, traits, chunk, column, row)
        row0 = top + side


@kernel
def _add_shaped(w: State, slot: int, traits: int) -> None:
    body, shape = w.bodies[slot], w.shapes[slot]
    if body.outline == c.TILE_MAP:
        _add_tiles(w, slot, traits)
        return
    for index in range(shape.first_hull, shape.first_hull + shape.hulls):
        # Islands go by bounding boxes, so a dynamic body shows even if no hull of it is in view.
        if traits & c.IS_DYNAMIC or _is_near(w, index, body.x, body.y):
            _add_hull(w, w.pieces, index, body.x, body.y, slot, traits)
            w.sight.seen |= w.pieces[w.pieces.count - 1].traits


@inline
def _add_body(w: State, slot: int) -> None:
    view, node = w.sight, w.nodes[slot]
    if is_excepted(w, view.body, slot):
        return
    traits = node.key & c.TRAITS
    if node.layer & view.mask:
        traits |= c.BLOCKS
    elif node.mask & view.layer:
        traits |= c.IGNORED
    if traits & c.SHAPED:
        _add_shaped(w, slot, traits)
    else:
        _add_box(w.pieces, node.x0, node.y0, node.x1, node.y1, slot, traits)
        view.seen |= traits


@inline
def _forget(w: State) -> None:
    """Make the next `look` gather again."""
    w.sight.x0, w.sight.x1 = 1, 0


@inline
def look_with(w: State, shape: Shape, groups: int, mask: int) -> None:
    """See as a shape that belongs to no body."""
    view = w.sight
    view.body = view.only = view.ghost = view.frame = view.floor = c.NOBODY
    view.groups, view.mask, view.layer, view.solid_only = groups, mask, 0, False
    view.seeks = 0
    view.own_x0, view.own_y0, view.own_x1, view.own_y1 = shape.x0, shape.y0, shape.x1, shape.y1
    _forget(w)
    w.own.count = 0
    if shape.is_box:
        _add_box(w.own, shape.x0, shape.y0, shape.x1, shape.y1, c.NOBODY, 0)
    else:
        for index in range(shape.first_hull, shape.first_hull + shape.hulls):
            _add_hull(w, w.own, index, 0, 0, c.NOBODY, 0)


@inline
def look_as(w: State, slot: int) -> None:
    """See what stops a body, and the dynamic bodies that it stops. Not for tile maps."""
    body = w.bodies[slot]
    is_sensor = body.flags & c.SENSOR != 0
    look_with(w, w.shapes[slot], c.UNYIELDING_SOLIDS if is_sensor else c.SOLIDS, body.mask)
    w.sight.body = slot
    w.sight.layer = 0 if is_sensor else body.layer
    if is_shapeless(w, slot):
        w.sight.mask = w.sight.layer = 0


@kernel
def look_at(w: State, slot: int, other: int) -> None:
    """See, as a body, one other body and nothing else."""
    look_as(w, slot)
    w.sight.only = other


@inline
def look_for_frame(w: State, slot: int, serial: int, ghost: int) -> None:
    """See as a body on one move, for which `ghost` is not there."""
    look_as(w, slot)
    w.sight.frame, w.sight.ghost = serial, ghost


@inline
def keep_for_frame(w: State, serial: int) -> None:
    """Give a move the view that its body has just taken."""
    w.sight.frame = serial


@kernel
def look_past_one_ways(w: State, slot: int) -> None:
    look_as(w, slot)
    w.sight.solid_only = True


@kernel
def look_through(w: State, slot: int, mask: int) -> None:
    """See what would stop a body if it had this mask, and nothing else."""
    look_as(w, slot)
    w.sight.mask, w.sight.layer = mask, 0


@kernel
def see_floor_as_solid(w: State, owner: int, x: float, y: float, reach: float) -> None:
    """Have a body's one-way pieces be solid, where they go no further than `reach` along (x, y)."""
    view = w.sight
    view.floor, view.floor_x, view.floor_y, view.floor_reach = owner, x, y, reach
    _forget(w)


@kernel
def _harden_floor(w: State) -> None:
    view = w.sight
    for index in range(w.pieces.count):
        piece = w.pieces[index]
        if piece.body == view.floor and piece.traits & c.IS_ONE_WAY:
            x, y = furthest(w, piece, view.floor_x, view.floor_y)
            if x * view.floor_x + y * view.floor_y <= view.floor_reach:
                piece.traits &= ~c.IS_ONE_WAY


@inline
def sees_slants(w: State) -> bool:
    """Whether the viewer, or anything in view, is more than a box."""
    return w.sight.seen & c.SHAPED != 0 or w.own.count > 1 or w.own[0].hull >= 0


@inline
def see_groups(w: State, groups: int) -> int:
    """Have the viewer see other groups of bodies, and return those that it saw."""
    before, w.sight.groups = w.sight.groups, groups
    _forget(w)
    return before


@kernel
def show_probe(w: State, shape: Shape, x: int, y: int) -> None:
    """Make a shape that belongs to no body all there is to see."""
    view = w.sight
    view.x0 = view.y0 = -(1 << 60)
    view.x1 = view.y1 = 1 << 60
    view.seen = c.SHAPED
    w.pieces.count = 0
    if shape.is_box:
        _add_box(w.pieces, x + shape.x0, y + shape.y0, x + shape.x1, y + shape.y1, 0, c.BLOCKS)
    else:
        for index in range(shape.first_hull, shape.first_hull + shape.hulls):
            _add_hull(w, w.pieces, index, x, y, 0, c.BLOCKS)


@kernel
def _add_parts(w: State, slot: int, kinds: int) -> None:
    """Add the pieces of a body that have these parts. Those that act on the viewer block it."""
    view, first = w.sight, w.pieces.count
    view.seeks = kinds
    _add_body(w, slot)
    view.seeks = 0
    if w.bodies[slot].flags & c.SENSOR:
        acts = view.body >= 0 and w.nodes[slot].mask & w.nodes[view.body].layer != 0
        for index in range(first, w.pieces.count):
            piece = w.pieces[index]
            piece.traits = piece.traits & ~(c.BLOCKS | c.IGNORED) | (c.BLOCKS if acts else 0)


@kernel
def look_for_parts(w: State, slot: int, other: int, x0: int, y0: int, x1: int, y1: int) -> None:
    """See, as a body, the pieces of another that have parts and lie in a box, gone or not."""
    look_at(w, slot, other)
    view = w.sight
    view.x0, view.y0, view.x1, view.y1 = x0, y0, x1, y1
    view.seen = w.pieces.count = 0
    _add_parts(w, other, parts.ALL)
    _forget(w)


@kernel
def show_parts(w: State, slot: int, kinds: int) -> None:
    """Have in view every piece of a map that has these parts, gone or not."""
    view, node = w.sight, w.nodes[slot]
    view.body = view.frame = c.NOBODY
    view.x0, view.y0, view.x1, view.y1 = node.x0, node.y0, node.x1, node.y1
    view.seen = w.pieces.count = 0
    _add_parts(w, slot, kinds)
    _forget(w)


@kernel
def _is_ladder_top(w: State, index: int, first: int) -> bool:
    """Whether a piece is a ladder for the viewer, with no other going on above it."""
    piece, wanted = w.pieces[index], c.BLOCKS | c.IS_SENSOR
    if piece.traits & wanted != wanted:
        return False
    for place in range(first, w.pieces.count):
        other = w.pieces[place]
        is_over = other.y0 < piece.y0 <= other.y1 + c.ADJACENT
        if w.controllers[w.sight.body].is_upside_down:
            is_over = other.y1 > piece.y1 >= other.y0 - c.ADJACENT
        is_over &= other.traits & wanted == wanted
        if is_over and 2 * other.x0 <= piece.x0 + piece.x1 <= 2 * other.x1:
            return False
    return True


@kernel
def _add_ladder_tops(w: State) -> None:
    """To a platformer's hero, they are one-way floors."""
    view, pieces = w.sight, w.pieces
    if controller_of(w, view.body) != c.PLATFORMER or not is_hero(w, view.body):
        return
    first, seen = pieces.count, view.seen
    groups = c.UNYIELDING_SOLIDS | c.UNYIELDING_SENSORS | c.ANY_LAYER
    view.y0, view.y1 = view.y0 - c.ADJACENT, view.y1 + c.ADJACENT
    is_alone = view.only != c.NOBODY
    count = 1 if is_alone else find(w, view.x0, view.y0, view.x1, view.y1, groups, 0, 0)
    for index in range(count):
        slot = view.only if is_alone else w.found[index]
        is_ladder = all_kinds(w, slot) & parts.LADDER != 0
        if is_ladder and w.bodies[slot].flags & c.ABSENT == 0 and root_of(w, slot) != view.body:
            _add_parts(w, slot, parts.LADDER)
    view.y0, view.y1 = view.y0 + c.ADJACENT, view.y1 - c.ADJACENT
    for index in range(first, pieces.count):
        piece = pieces[index]
        if piece.cell >= 0 and is_gone(w, piece.body, *cell_of(w, piece)):
            piece.traits = 0
    for index in range(first, pieces.count):
        pieces[index].traits &= ~c.IS_ONE_WAY
        pieces[index].traits |= c.IS_ONE_WAY if _is_ladder_top(w, index, first) else 0
    last, pieces.count = pieces.count, first
    for index in range(first, last):
        if pieces[index].traits & c.IS_ONE_WAY:
            pieces[index].traits &= ~c.IS_SENSOR
            pieces[index].traits |= c.UPSIDE_DOWN * w.controllers[view.body].is_upside_down
            pieces.count += 1
            pieces[pieces.count - 1] = pieces[index]
            seen |= pieces[index].traits
    view.seen = seen


@kernel
def _gather(w: State, x0: int, y0: int, x1: int, y1: int) -> None:
    view = w.sight
    view.x0, view.y0, view.x1, view.y1 = x0, y0, x1, y1
    if not _gather_plain(w, x0, y0, x1, y1):
        view.seen = w.pieces.count = 0
        _gather_any(w, x0, y0, x1, y1)


@inline
def _gather_plain(w: State, x0: int, y0: int, x1: int, y1: int) -> bool:
    """Do the usual case, with no call: a cache that lists boxes, and dynamic bodies of one hull."""
    view = w.sight
    slot, groups, mask, layer = view.body, view.groups, view.mask, view.layer
    if slot == c.NOBODY or not cache_holds(w, slot, x0, y0, x1, y1):
        return False
    is_special = w.work.ladders | w.exceptions.count | w.newcomers.count != 0
    is_special |= view.only & view.ghost & view.floor != c.NOBODY
    count = w.neighbour_caches[slot].count
    if is_special or count < 0 or not can_list(w, slot, groups, mask, layer):
        return False
    reserve(w.pieces, count)
    bits, kept, seen = neighbours_in(w, slot, count, box_from(x0, y0, x1, y1)), 0, 0
    while bits:
        other = neighbour(w, slot, lowest_bit(bits))
        bits &= bits - 1
        node, piece = w.nodes[other], w.pieces[kept]
        traits = node.key & c.TRAITS
        role = c.BLOCKS if node.layer & mask else c.IGNORED if node.mask & layer else 0
        if role == 0 or groups >> (traits >> c.GROUP_SHIFT) & 1 == 0:
            continue
        piece.hull = piece.source = piece.cell = -1
        if traits & (c.SHAPED | c.ATTACHED | c.HIDDEN):
            shape = w.shapes[other]
            is_free = traits & (c.IS_DYNAMIC | c.HIDDEN) == c.IS_DYNAMIC
            if not is_free or shape.hulls != 1 or w.hulls[shape.first_hull].is_box:
                return False
            piece.x, piece.y = node.x0 - shape.x0, node.y0 - shape.y0
            piece.hull = piece.source = shape.first_hull
        piece.x0, piece.y0, piece.x1, piece.y1 = node.x0, node.y0, node.x1, node.y1
        piece.body, piece.traits = other, traits | role
        seen |= traits | role
        kept += 1
    view.seen, w.pieces.count = seen, kept
    return True


@kernel
def _gather_any(w: State, x0: int, y0: int, x1: int, y1: int) -> None:
    view = w.sight
    if view.only != c.NOBODY:
        _add_body(w, view.only)
        if w.work.ladders > 0 and view.body >= 0 and w.bodies[view.only].outline == c.TILE_MAP:
            _add_ladder_tops(w)
        return
    if view.body == c.NOBODY:
        find(w, x0, y0, x1, y1, view.groups, view.mask, view.layer)
    else:
        find_near(w, view.body, x0, y0, x1, y1, view.groups, view.mask, view.layer)
    for index in range(w.found.count):
        slot = w.found[index]
        if slot == view.ghost:
            continue
        if w.nodes[slot].key & c.ATTACHED == 0 or root_of(w, slot) != view.body:
            _add_body(w, slot)
    if w.work.ladders > 0 and view.body >= 0:
        _add_ladder_tops(w)
    if view.floor != c.NOBODY:
        _harden_floor(w)


@inline
def look_within(w: State, x0: int, y0: int, x1: int, y1: int) -> None:
    """Have in `pieces` what meets a box, and no more."""
    _gather(w, x0, y0, x1, y1)


@inline
def look(w: State, x: int, y: int, dx: int, dy: int, margin: int) -> None:
    """Have in `pieces` all that is within `margin` of the viewer on its way from (x, y)."""
    view = w.sight
    x0, x1 = x + view.own_x0 + min(dx, 0) - margin, x + view.own_x1 + max(dx, 0) + margin
    y0, y1 = y + view.own_y0 + min(dy, 0) - margin, y + view.own_y1 + max(dy, 0) + margin
    if (x0 < view.x0) | (x1 > view.x1) | (y0 < view.y0) | (y1 > view.y1):
        _gather(w, x0, y0, x1, y1)
