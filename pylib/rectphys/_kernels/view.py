"""What one body sees around it, as convex pieces.

`look_as` fills `own` with the viewer's pieces. `look` fills `pieces` with those of the bodies and
tiles near a path, and keeps them while later paths stay inside the same box.
"""

from .._state import constants as c
from .compiler import Pieces, Shape, State, inline, kernel
from .grid import is_attached
from .search import find
from .tables import extend


@inline
def _add_box(pieces: Pieces, x0: int, y0: int, x1: int, y1: int, body: int, traits: int) -> None:
    piece = extend(pieces)
    piece.x0, piece.y0, piece.x1, piece.y1 = x0, y0, x1, y1
    piece.part = piece.source = piece.cell = -1
    piece.body, piece.traits = body, traits


@kernel
def _add_part(w: State, pieces: Pieces, index: int, x: int, y: int, body: int, traits: int) -> None:
    part = w.parts[index]
    traits = traits & ~c.SHAPED if part.is_box else traits | c.SHAPED
    _add_box(pieces, x + part.x0, y + part.y0, x + part.x1, y + part.y1, body, traits)
    piece = pieces[pieces.count - 1]
    piece.x, piece.y = x, y
    piece.source = index
    piece.part = -1 if part.is_box else index


@inline
def _in_view(w: State, index: int, x: int, y: int) -> bool:
    view, part = w.sight, w.parts[index]
    across = x + part.x0 <= view.x1 and x + part.x1 >= view.x0
    return across and y + part.y0 <= view.y1 and y + part.y1 >= view.y0


@kernel
def _add_tiles(w: State, slot: int, traits: int) -> None:
    body, shape, view = w.bodies[slot], w.shapes[slot], w.sight
    width, height = shape.cell_width, shape.cell_height
    left, top = body.x + shape.column0 * width, body.y + shape.row0 * height
    column0 = max((view.x0 - shape.overhang - left - 1) // width, 0)
    column1 = min((view.x1 + shape.overhang - left) // width, shape.columns - 1)
    row0 = max((view.y0 - shape.overhang - top - 1) // height, 0)
    row1 = min((view.y1 + shape.overhang - top) // height, shape.rows - 1)
    for row in range(row0, row1 + 1):
        for column in range(column0, column1 + 1):
            code = w.cells[shape.first_cell + row * shape.columns + column]
            first = shape.first_part + (code >> c.CELL_COUNT_BITS)
            x, y = left + column * width + (width >> 1), top + row * height + (height >> 1)
            for index in range(first, first + (code & ((1 << c.CELL_COUNT_BITS) - 1))):
                part = w.parts[index]
                layer = part.layer if part.layer >= 0 else w.bodies[slot].layer
                if layer & view.mask & 0xFFFFFFFF and _in_view(w, index, x, y):
                    own = c.SURFACED | (c.IS_ONE_WAY if part.one_way else 0)
                    _add_part(w, w.pieces, index, x, y, slot, traits | own)
                    piece = w.pieces[w.pieces.count - 1]
                    piece.cell = row * shape.columns + column
                    view.seen |= piece.traits


@kernel
def _add_shaped(w: State, slot: int, traits: int) -> None:
    body, shape = w.bodies[slot], w.shapes[slot]
    if body.outline == c.TILE_MAP:
        _add_tiles(w, slot, traits)
        return
    for index in range(shape.first_part, shape.first_part + shape.parts):
        # Islands go by bounding boxes, so a dynamic body shows even if no part of it is in view.
        if traits & c.IS_DYNAMIC or _in_view(w, index, body.x, body.y):
            _add_part(w, w.pieces, index, body.x, body.y, slot, traits)
            w.sight.seen |= w.pieces[w.pieces.count - 1].traits


@kernel
def root_of(w: State, slot: int) -> int:
    """The body that this one follows, through any chain of parents."""
    while is_attached(w.bodies[slot]):
        slot = w.bodies[slot].parent
    return slot


@inline
def _add_body(w: State, slot: int) -> None:
    view, node = w.sight, w.nodes[slot]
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
def forget(w: State) -> None:
    """Make the next `look` gather again."""
    w.sight.x0, w.sight.x1 = 1, 0


@inline
def look_with(w: State, shape: Shape, groups: int, mask: int) -> None:
    """See as a shape that belongs to no body."""
    view = w.sight
    view.body = view.only = view.ghost = c.NOBODY
    view.groups, view.mask, view.layer, view.solid_only = groups, mask, 0, False
    view.own_x0, view.own_y0, view.own_x1, view.own_y1 = shape.x0, shape.y0, shape.x1, shape.y1
    forget(w)
    w.own.count = 0
    if shape.is_box:
        _add_box(w.own, shape.x0, shape.y0, shape.x1, shape.y1, c.NOBODY, 0)
    else:
        for index in range(shape.first_part, shape.first_part + shape.parts):
            _add_part(w, w.own, index, 0, 0, c.NOBODY, 0)


@inline
def look_as(w: State, slot: int) -> None:
    """See what stops a body, and the dynamic bodies that it stops. Not for tile maps."""
    body = w.bodies[slot]
    is_sensor = body.flags & c.SENSOR != 0
    look_with(w, w.shapes[slot], c.FIRM if is_sensor else c.SOLIDS, body.mask)
    w.sight.body = slot
    w.sight.layer = 0 if is_sensor else body.layer


@kernel
def look_at(w: State, slot: int, other: int) -> None:
    """See, as a body, one other body and nothing else."""
    look_as(w, slot)
    w.sight.only = other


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
        for index in range(shape.first_part, shape.first_part + shape.parts):
            _add_part(w, w.pieces, index, x, y, 0, c.BLOCKS)


@kernel
def _gather(w: State, x0: int, y0: int, x1: int, y1: int) -> None:
    view = w.sight
    view.x0, view.y0, view.x1, view.y1 = x0, y0, x1, y1
    view.seen = w.pieces.count = 0
    if view.only != c.NOBODY:
        _add_body(w, view.only)
        return
    for index in range(find(w, x0, y0, x1, y1, view.groups, view.mask, view.layer)):
        slot = w.found[index]
        if slot == view.body or slot == view.ghost:
            continue
        if w.nodes[slot].key & c.ATTACHED == 0 or root_of(w, slot) != view.body:
            _add_body(w, slot)


@inline
def look(w: State, x: int, y: int, dx: int, dy: int, margin: int) -> None:
    """Have in `pieces` all that is within `margin` of the viewer on its way from (x, y)."""
    view = w.sight
    x0, x1 = x + view.own_x0 + min(dx, 0) - margin, x + view.own_x1 + max(dx, 0) + margin
    y0, y1 = y + view.own_y0 + min(dy, 0) - margin, y + view.own_y1 + max(dy, 0) + margin
    if (x0 < view.x0) | (x1 > view.x1) | (y0 < view.y0) | (y1 > view.y1):
        _gather(w, x0, y0, x1, y1)
