"""Finds a tile map's cells, which lie in chunks that are sorted by row and then by column.

A map that fills enough of its box has an index, which gives the first chunk at or after each square
of the box. Any other is searched.

A map's pitch need not be a whole number of steps. Each cell's centre is rounded on its own, so the
error never adds up, and its hulls are rounded up, so that no crack opens between two.
"""

import math

from rectphys._kernels.language import Piece, Shape, State, inline, kernel
from rectphys._state import constants as c

_WITHIN = (1 << c.CHUNK_BITS) - 1


@inline
def chunk_key(column: int, row: int) -> int:
    """Of the chunk that holds a cell."""
    return ((row >> c.CHUNK_BITS) << 32) + (column >> c.CHUNK_BITS)


@inline
def chunk_corner(key: int) -> tuple[int, int]:
    """The column and row of a chunk's first cell."""
    band = (key + (1 << 31)) >> 32
    return (key - (band << 32)) << c.CHUNK_BITS, band << c.CHUNK_BITS


@inline
def place_in_chunk(column: int, row: int) -> int:
    return ((row & _WITHIN) << c.CHUNK_BITS) | (column & _WITHIN)


@inline
def first_chunk_from(w: State, shape: Shape, column: int, row: int) -> int:
    """The chunk of a cell in the map's box, or else the next chunk, or else the map's end."""
    start, count, key = shape.first_chunk, shape.chunks, chunk_key(column, row)
    if shape.index_width:
        across = (column >> c.CHUNK_BITS) - (shape.column0 >> c.CHUNK_BITS)
        down = (row >> c.CHUNK_BITS) - (shape.row0 >> c.CHUNK_BITS)
        return start + w.chunk_index[start * c.INDEX_ROOM + down * shape.index_width + across]
    while count > 1:
        half = count >> 1
        start += half & ((w.chunks[start + half - 1].key - key) >> 63)  # with no branch
        count -= half
    return start - ((w.chunks[start].key - key) >> 63) if count == 1 else start


@inline
def cell_centre(index: int, pitch: float) -> int:
    """Along one axis, in steps from the map's position."""
    return math.floor((index + 0.5) * pitch + 0.5)


@inline
def cell_index(offset: int, pitch: float) -> int:
    """The column or row at so many steps from the map's position."""
    return math.floor(offset / pitch)


@inline
def fit_map(shape: Shape) -> None:
    reach_x = math.ceil(shape.pitch_x / 2) + shape.overhang
    reach_y = math.ceil(shape.pitch_y / 2) + shape.overhang
    shape.is_box, shape.radius = False, c.INT_MAX
    shape.x0 = cell_centre(shape.column0, shape.pitch_x) - reach_x
    shape.y0 = cell_centre(shape.row0, shape.pitch_y) - reach_y
    shape.x1 = cell_centre(shape.column0 + shape.columns - 1, shape.pitch_x) + reach_x
    shape.y1 = cell_centre(shape.row0 + shape.rows - 1, shape.pitch_y) + reach_y


@inline
def is_rounded(w: State, piece: Piece) -> bool:
    """Whether a piece is a tile that rounding may have left standing out of the slope beside it."""
    if piece.cell < 0:
        return False
    x, y = w.shapes[piece.body].pitch_x / 2, w.shapes[piece.body].pitch_y / 2
    return x != math.floor(x) or y != math.floor(y)


@kernel
def code_at(w: State, slot: int, column: int, row: int) -> int:
    """A cell of `cells`, or 0 where the map has none."""
    shape, key = w.shapes[slot], chunk_key(column, row)
    if not (0 <= column - shape.column0 < shape.columns and 0 <= row - shape.row0 < shape.rows):
        return 0
    index = first_chunk_from(w, shape, column, row)
    if index == shape.first_chunk + shape.chunks or w.chunks[index].key != key:
        return 0
    return w.cells[w.chunks[index].first_cell + place_in_chunk(column, row)]


@kernel
def cell_of(w: State, piece: Piece) -> tuple[int, int]:
    """The column and row of a piece whose `cell` is not negative."""
    chunk = w.chunks[w.shapes[piece.body].first_chunk + piece.cell // c.CHUNK_AREA]
    column, row = chunk_corner(chunk.key)
    return column + (piece.cell & _WITHIN), row + ((piece.cell >> c.CHUNK_BITS) & _WITHIN)
