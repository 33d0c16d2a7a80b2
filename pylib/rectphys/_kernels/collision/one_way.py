"""From which side a one-way is solid."""

from rectphys._kernels.base.maths import length
from rectphys._kernels.collision.view import viewer
from rectphys._kernels.geometry.sat import has_face
from rectphys._kernels.geometry.shapes import form_of
from rectphys._kernels.language import Piece, State, kernel
from rectphys._state import constants as c

_EDGE_ON = 0.01  # the cosine below which a face of a turned one-way is one of its ends
_ON_TOP = 0.7  # that above which a round body is on a one-way's corner, and not beside it


@kernel
def solid_side(w: State, piece: Piece) -> tuple[float, float]:
    """As a unit vector."""
    if piece.traits & c.UPSIDE_DOWN:
        return 0.0, 1.0
    x, y = 0.0, -1.0
    if w.bodies[piece.body].flags & c.HAS_FORM:
        x, y = w.forms[piece.body].one_way_direction_x, w.forms[piece.body].one_way_direction_y
    if piece.cell >= 0:
        hull = w.hulls[piece.source]
        if hull.side_x != 0 or hull.side_y != 0:
            x, y = hull.side_x, hull.side_y
    size = length(x, y)
    return (x / size, y / size) if size > 0 else (0.0, -1.0)


@kernel
def is_solid_side(w: State, piece: Piece, normal_x: int, normal_y: int) -> bool:
    """Whether a one-way stops the viewer at a contact with this normal."""
    x, y = solid_side(w, piece)
    facing, size = normal_x * x + normal_y * y, length(normal_x, normal_y)
    if facing <= (0.0 if x == 0 or y == 0 else _EDGE_ON * size):
        return False
    is_round = viewer(w).body >= 0 and form_of(w, viewer(w).body)[0] > 0
    return not is_round or facing >= _ON_TOP * size or has_face(w, piece, normal_x, normal_y)
