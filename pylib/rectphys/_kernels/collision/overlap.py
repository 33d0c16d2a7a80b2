"""Whether the viewer is inside what it sees."""

from rectphys._kernels.collision.view import in_view, own_pieces
from rectphys._kernels.geometry.sat import overlaps
from rectphys._kernels.language import Piece, State, kernel
from rectphys._state import constants as c


@kernel
def overlaps_piece(w: State, x: int, y: int, other: Piece) -> bool:
    """Whether any piece of the viewer, placed at (x, y), overlaps `other`."""
    index = 0
    while index < own_pieces(w).count and not overlaps(w, own_pieces(w)[index], x, y, other):
        index += 1
    return index < own_pieces(w).count


@kernel
def first_overlap(w: State, x: int, y: int) -> int:
    """The first solid piece in view that the viewer overlaps at (x, y), or -1."""
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.traits & (c.BLOCKS | c.IS_ONE_WAY) == c.BLOCKS and overlaps_piece(w, x, y, piece):
            return index
    return -1
