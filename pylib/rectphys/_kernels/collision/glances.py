"""Looks at a large map a few chunks at a time, for a caller that stops at the first find."""

import math

from rectphys._kernels.broad_phase.owners import controller_of
from rectphys._kernels.collision.view import look, look_within, viewer
from rectphys._kernels.geometry.cells import cell_index, chunk_corner, chunk_key, first_chunk_from
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c

NO_MORE = -1
_SIDE = 1 << c.CHUNK_BITS
_CHUNKS = 8  # at a time


@kernel
def _glance_at_map(w: State, x0: int, y0: int, x1: int, y1: int, chunk: int) -> int:
    body, shape = w.bodies[viewer(w).only], w.shapes[viewer(w).only]
    reach, end = shape.overhang + c.ADJACENT, shape.first_chunk + shape.chunks
    column0 = max(cell_index(x0 - body.x - reach, shape.pitch_x), shape.column0)
    column1 = min(cell_index(x1 - body.x + reach, shape.pitch_x), shape.column0 + shape.columns - 1)
    row0 = max(cell_index(y0 - body.y - reach, shape.pitch_y), shape.row0)
    row1 = min(cell_index(y1 - body.y + reach, shape.pitch_y), shape.row0 + shape.rows - 1)
    if column0 > column1 or row0 > row1:
        chunk = end
    else:
        chunk = max(chunk, first_chunk_from(w, shape, column0, row0))
    while chunk < end:
        left, top = chunk_corner(w.chunks[chunk].key)
        if top > row1 or (left > column1 and top + _SIDE > row1):
            break
        if left > column1 or left + _SIDE <= column0:
            chunk = first_chunk_from(w, shape, column0, top + _SIDE if left > column1 else top)
            continue
        last = min(chunk + _CHUNKS, end) - 1
        while w.chunks[last].key > chunk_key(column1, top):
            last -= 1
        right = chunk_corner(w.chunks[last].key)[0] + _SIDE
        look_within(
            w,
            max(x0, body.x + math.floor(left * shape.pitch_x) - reach),
            max(y0, body.y + math.floor(top * shape.pitch_y) - reach),
            min(x1, body.x + math.ceil(right * shape.pitch_x) + reach),
            min(y1, body.y + math.ceil((top + _SIDE) * shape.pitch_y) + reach),
        )
        return last + 1
    look_within(w, x0, y0, x0, y0)
    return NO_MORE


@inline
def glance(w: State, x: int, y: int, margin: int, start: int) -> int:
    """Have in view some of what `look` would show of the one body that the viewer sees.

    Begin with a `start` of 0, and go on with the result until that is NO_MORE.
    """
    view = viewer(w)
    if w.bodies[view.only].outline == c.TILE_MAP:
        x0, y0 = x + view.own_x0 - margin, y + view.own_y0 - margin
        x1, y1 = x + view.own_x1 + margin, y + view.own_y1 + margin
        shape = w.shapes[view.only]
        cells = ((x1 - x0) / shape.pitch_x + 1) * ((y1 - y0) / shape.pitch_y + 1)
        # Which ladders a platformer takes for floors depends on the others in view.
        if cells > _CHUNKS * c.CHUNK_AREA and controller_of(w, view.body) != c.PLATFORMER:
            return _glance_at_map(w, x0, y0, x1, y1, start)
    look(w, x, y, 0, 0, margin)
    return NO_MORE
