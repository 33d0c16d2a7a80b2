"""What the viewer is near and what it runs into, by true shapes: see `geometry/gaps.py`.

`own_cores` holds the viewer's shape, and `trial` says what it heeds.
"""

from rectphys._kernels.base.maths import nearest
from rectphys._kernels.broad_phase.lag import lag_of, most_lag
from rectphys._kernels.broad_phase.roles import hover_of
from rectphys._kernels.collision.one_way import solid_side
from rectphys._kernels.collision.sweep import STRETCH
from rectphys._kernels.collision.view import in_view, look, own_pieces, viewer
from rectphys._kernels.geometry.gaps import (
    SLACK,
    fit_body_core,
    fit_core,
    gap_between,
    round_core,
    time_of_contact,
)
from rectphys._kernels.geometry.sat import INSIDE, MISS, furthest
from rectphys._kernels.language import Core, Piece, State, extend, inline, kernel
from rectphys._state import constants as c

#: Steps by which a true shape can lie outside the outline that the broad phase has.
LEEWAY = c.GRID // 2
_ONE_WAY_DEPTH = c.GRID  # a one-way lets go of what is deeper in it
_MOST_STRETCHES = 4096


@kernel
def take_body_shape(w: State, slot: int) -> None:
    """Call once the body is the viewer."""
    w.own_cores.count = 0
    for index in range(own_pieces(w).count):
        fit_body_core(w, extend(w.own_cores), own_pieces(w)[index], slot)


@kernel
def take_probe_shape(w: State, half_x: float, half_y: float, radius: float, angle: float) -> None:
    """The same for a probe. With a radius of 0, its outline is its shape."""
    w.own_cores.count = 0
    for index in range(own_pieces(w).count):
        core, piece = extend(w.own_cores), own_pieces(w)[index]
        fit_core(core, piece)
        if radius > 0:
            round_core(core, piece, half_x, half_y, radius, angle)


@inline
def lag_of_piece(w: State, piece: Piece) -> tuple[float, float]:
    return lag_of(w, piece.body) if piece.traits & c.IS_DYNAMIC else (0.0, 0.0)


@inline
def core_of_piece(w: State, piece: Piece) -> Core:
    """It lasts until the next call."""
    core = w.its_core
    fit_body_core(w, core, piece, piece.body)
    if piece.traits & c.IS_DYNAMIC:
        x, y = hover_of(w, piece.body)
        lag_x, lag_y = lag_of(w, piece.body)
        core.x, core.y = core.x + x + lag_x, core.y + y + lag_y
    return core


@inline
def _is_heeded(
    w: State, piece: Piece, x: float, y: float, dx: float, dy: float, reach: float
) -> bool:
    """Whether a piece counts, and its box is within reach of the box round a move."""
    view = viewer(w)
    reach += w.work.lag if piece.traits & c.IS_DYNAMIC else 0
    gap_x = max(
        piece.x0 - view.own_x1 - x - max(dx, 0.0), x + min(dx, 0.0) + view.own_x0 - piece.x1
    )
    gap_y = max(
        piece.y0 - view.own_y1 - y - max(dy, 0.0), y + min(dy, 0.0) + view.own_y0 - piece.y1
    )
    is_solid = piece.traits & c.BLOCKS != 0 and piece.body != w.trial.ghost
    return is_solid and max(gap_x, gap_y) <= reach + LEEWAY


@inline
def _margin_for(w: State, reach: float) -> int:
    return int(reach) + LEEWAY + most_lag(w, viewer(w).mask)


@inline
def _is_one_way(w: State, piece: Piece) -> bool:
    return piece.traits & c.IS_ONE_WAY != 0 and w.trial.heeds_one_ways != 0


@kernel
def _holds(w: State, piece: Piece, gap: float, normal_x: float, normal_y: float) -> bool:
    """Whether a contact with a one-way is on its solid side, and no deeper than it has risen."""
    x, y = solid_side(w, piece)
    owner, depth = w.bodies[piece.body], max(_ONE_WAY_DEPTH, w.trial.margin)
    if owner.went_tick == int(w.world.tick) & c.INT_MAX:
        depth += max(owner.went_x * x + owner.went_y * y, 0.0)
    return normal_x * x + normal_y * y > 1e-5 and w.trial.margin - gap <= depth


@kernel
def _is_sunk_in(w: State, piece: Piece) -> bool:
    x, y = solid_side(w, piece)
    top_x, top_y = furthest(w, piece, x, y)
    foot_x, foot_y = furthest(w, own_pieces(w)[0], -x, -y)
    gap = (w.trial.from_x + foot_x - top_x) * x + (w.trial.from_y + foot_y - top_y) * y
    return not _holds(w, piece, gap, x, y)


@kernel
def _is_passing(w: State, index: int) -> bool:
    """Whether the trial began on its way through a one-way, or the next tile in its row."""
    piece, trial = in_view(w)[index], w.trial
    for place in range(in_view(w).count):
        other = in_view(w)[place]
        is_next = other.body == piece.body and other.y0 == piece.y0 and other.traits & c.IS_ONE_WAY
        if not (is_next and other.x0 <= piece.x1 and other.x1 >= piece.x0):
            continue
        its = core_of_piece(w, other)
        for own in range(w.own_cores.count):
            gap, x, y = gap_between(w, w.own_cores[own], trial.from_x, trial.from_y, its)
            is_near = (
                gap < trial.margin if place == index else gap < -SLACK and _is_sunk_in(w, other)
            )
            if is_near and not _holds(w, other, gap, x, y):
                return True
    return False


@kernel
def is_seam(w: State, piece: Piece, normal_x: float, normal_y: float) -> bool:
    """Whether a tile's face lies against a whole tile of its map."""
    if piece.cell < 0 or (normal_x != 0 and normal_y != 0):
        return False
    for index in range(in_view(w).count):
        other = in_view(w)[index]
        if other.body != piece.body or other.hull >= 0 or other.traits != piece.traits & ~c.SHAPED:
            continue
        if normal_y == 0:
            abuts = other.x0 == piece.x1 if normal_x > 0 else other.x1 == piece.x0
            abuts &= other.y0 <= piece.y0 and other.y1 >= piece.y1
        else:
            abuts = other.y0 == piece.y1 if normal_y > 0 else other.y1 == piece.y0
            abuts &= other.x0 <= piece.x0 and other.x1 >= piece.x1
        if abuts:
            return True
    return False


@kernel
def _goes_first(w: State, gap: float, x: float, y: float, index: int, place: int) -> bool:
    """The nearer does. Of two parts of one surface, that with the point of contact does."""
    near = w.nears[place]
    if abs(gap - near.gap) > 1e-6 or x != near.normal_x or y != near.normal_y:
        return gap < near.gap
    piece, other = in_view(w)[index], in_view(w)[near.piece]
    return (piece.x0 - other.x0) * y - (piece.y0 - other.y0) * x < 0


@kernel
def list_near(w: State, x: float, y: float, reach: float) -> int:
    """Fill `nears` with what is less than `reach` from the viewer, the nearest first."""
    look(w, nearest(x), nearest(y), 0, 0, _margin_for(w, max(reach, 0.0)))
    nears = w.nears
    nears.count = 0
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if not _is_heeded(w, piece, x, y, 0.0, 0.0, reach):
            continue
        if _is_one_way(w, piece) and _is_passing(w, index):
            continue
        its = core_of_piece(w, piece)
        for own in range(w.own_cores.count):
            core = w.own_cores[own]
            gap, normal_x, normal_y = gap_between(w, core, x, y, its)
            if gap >= reach or (
                _is_one_way(w, piece) and not _holds(w, piece, gap, normal_x, normal_y)
            ):
                continue
            place = nears.count
            extend(nears)
            while place > 0 and _goes_first(w, gap, normal_x, normal_y, index, place - 1):
                nears[place] = nears[place - 1]
                place -= 1
            near = nears[place]
            near.gap, near.normal_x, near.normal_y = gap, normal_x, normal_y
            near.piece, near.own = index, own
            near.points = 1 + (core.radius + its.radius == 0 and normal_x * normal_y == 0)
    return nears.count


@kernel
def _is_behind(w: State, index: int, front: int) -> bool:
    x, y = w.nears[front].normal_x, w.nears[front].normal_y
    face, its = in_view(w)[w.nears[front].piece], in_view(w)[w.nears[index].piece]
    face_x, face_y = furthest(w, face, x, y)
    its_x, its_y = furthest(w, its, x, y)
    (back_x, back_y), (lag_x, lag_y) = lag_of_piece(w, face), lag_of_piece(w, its)
    rise = (its_x - face_x + lag_x - back_x) * x + (its_y - face_y + lag_y - back_y) * y
    return rise <= c.ADJACENT


@kernel
def list_surfaces(w: State, x: float, y: float, reach: float) -> int:
    """`list_near`, without what lies behind the surface of something nearer, as at a seam."""
    kept = 0
    for index in range(list_near(w, x, y, reach)):
        front = 0
        while front < kept and not _is_behind(w, index, front):
            front += 1
        if front == kept:
            w.nears[kept] = w.nears[index]
            kept += 1
    w.nears.count = kept
    return kept


@kernel
def meets_piece(
    w: State, index: int, x: float, y: float, dx: float, dy: float, grown: float
) -> float:
    """When a move runs into a piece in view, for a viewer that is `grown`; else MISS or INSIDE."""
    piece, first = in_view(w)[index], MISS
    if not _is_heeded(w, piece, x, y, dx, dy, grown):
        return MISS
    if _is_one_way(w, piece) and _is_passing(w, index):
        return MISS
    its = core_of_piece(w, piece)
    its.radius += grown
    for own in range(w.own_cores.count):
        time, normal_x, normal_y = time_of_contact(w, w.own_cores[own], x, y, dx, dy, its)
        if time >= first or (time != INSIDE and is_seam(w, piece, normal_x, normal_y)):
            continue
        if not _is_one_way(w, piece) or _holds(w, piece, 0.0, normal_x, normal_y):
            first = time
    return first


@inline
def stretches_of(dx: float, dy: float) -> int:
    return min(int(max(abs(dx), abs(dy))) // STRETCH + 1, _MOST_STRETCHES)


@inline
def look_along(
    w: State, x: float, y: float, dx: float, dy: float, stretch: int, reach: float
) -> None:
    """Have one stretch of a move in view."""
    dx, dy = dx / stretches_of(dx, dy), dy / stretches_of(dx, dy)
    x, y = x + dx * stretch, y + dy * stretch
    look(w, nearest(x), nearest(y), nearest(dx), nearest(dy), _margin_for(w, reach))


@kernel
def first_contact(w: State, x: float, y: float, dx: float, dy: float, grown: float) -> float:
    """When a move first runs into something, or MISS. What it begins in does not stop it."""
    first, stretches = MISS, stretches_of(dx, dy)
    for stretch in range(stretches):
        look_along(w, x, y, dx, dy, stretch, grown)
        for index in range(in_view(w).count):
            time = meets_piece(w, index, x, y, dx, dy, grown)
            first = first if time == INSIDE else min(first, time)
        if first * stretches <= stretch + 1:
            break
    return first
