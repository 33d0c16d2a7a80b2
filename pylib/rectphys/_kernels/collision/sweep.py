"""Sweeps the viewer through all that it sees, and finds where on the grid it stops."""

import numpy as np

from rectphys._kernels.base.maths import length, nearest, unit
from rectphys._kernels.broad_phase.activity import displacement
from rectphys._kernels.collision.one_way import is_solid_side, solid_side
from rectphys._kernels.collision.overlap import overlaps_piece
from rectphys._kernels.collision.view import in_view, look, own_pieces, sees_slants, viewer
from rectphys._kernels.geometry.sat import MISS, sweep_pair
from rectphys._kernels.language import Contact, Piece, State, inline, kernel, reserve
from rectphys._state import constants as c

STRETCH = 128 * c.GRID  # a long move looks at this much of its path at a time
_MAX_STRETCHES = 4096


@kernel
def _is_one_surface(w: State, piece: Piece, other: Piece) -> bool:
    """Whether two one-way boxes of a map abut, with their solid sides level."""
    x, y = solid_side(w, piece)
    its_x, its_y = solid_side(w, other)
    if piece.hull >= 0 or other.hull >= 0 or x != its_x or y != its_y:
        return False
    if x == 0:
        is_level = piece.y0 == other.y0 if y < 0 else piece.y1 == other.y1
        return is_level and piece.x0 <= other.x1 and other.x0 <= piece.x1
    is_level = piece.x0 == other.x0 if x < 0 else piece.x1 == other.x1
    return y == 0 and is_level and piece.y0 <= other.y1 and other.y0 <= piece.y1


@kernel
def is_clear_of(w: State, x: int, y: int, piece: Piece) -> bool:
    """Whether the viewer overlaps no hull of the body, or run of tiles, that has a piece."""
    for index in range(in_view(w).count):
        other = in_view(w)[index]
        is_kin = other.body == piece.body and other.traits & c.IS_ONE_WAY != 0
        is_inside = is_kin and overlaps_piece(w, x, y, other)
        if is_inside and (other.cell == piece.cell or _is_one_surface(w, piece, other)):
            return False
    return True


@kernel
def _stops_one_way(w: State, x: int, y: int, piece: Piece, contact: Contact) -> bool:
    """Keep only the normals of a contact that are on the solid side, and say whether any is."""
    if viewer(w).solid_only:
        return False
    if not is_solid_side(w, piece, contact.x, contact.y):
        contact.x, contact.y, contact.gap = contact.x2, contact.y2, contact.gap2
        if not is_solid_side(w, piece, contact.x, contact.y):
            return False
    elif (contact.x2 != 0 or contact.y2 != 0) and not is_solid_side(
        w, piece, contact.x2, contact.y2
    ):
        contact.x2, contact.y2, contact.gap2 = contact.x, contact.y, contact.gap
    has_only_slid = w.moves[piece.body].marks & (c.DRIVEN | c.MOVED) == c.DRIVEN
    if has_only_slid and viewer(w).body >= 0 and not w.work.driving:
        own_x, own_y = displacement(w, viewer(w).body)
        its_x, its_y = displacement(w, piece.body)
        if not is_clear_of(w, x - own_x + its_x, y - own_y + its_y, piece):
            return False  # it has moved first, but the two overlapped when the tick began
    return piece.source < 0 or is_clear_of(w, x, y, piece)


@inline
def _sweep_view(w: State, x: int, y: int, dx: int, dy: int) -> float:
    """Leave in `contacts` all that is met first, and return when."""
    first = MISS
    count = 0
    reserve(w.contacts, in_view(w).count * own_pieces(w).count + 1)
    for own_index in range(own_pieces(w).count):
        own = own_pieces(w)[own_index]
        for index in range(in_view(w).count):
            piece = in_view(w)[index]
            if piece.traits & c.BLOCKS == 0:
                continue
            contact = w.contacts[count]
            time = sweep_pair(w, own, x, y, dx, dy, piece, contact)
            if time < 0 or time > first or time == MISS or contact.grazes:
                continue
            if time == 1 and (contact.x2 != 0 or contact.y2 != 0):
                continue  # it ends corner to corner
            if piece.traits & c.IS_ONE_WAY and not _stops_one_way(w, x, y, piece, contact):
                continue
            contact.piece = index
            if time < first:
                if count > 0:
                    w.contacts[0] = contact
                first, count = time, 0
            count += 1
    w.contacts.count = count
    return first


@inline
def has_normal(contact: Contact, x: int, y: int) -> bool:
    return (contact.x == x and contact.y == y) or (contact.x2 == x and contact.y2 == y)


@kernel
def _slides_into_another(
    w: State, x: int, y: int, dx: int, dy: int, way_x: int, way_y: int
) -> bool:
    slide_x, slide_y = unit(way_x, way_y)
    probe_x = x + nearest(w.strike.time * dx + 3 * slide_x)
    probe_y = y + nearest(w.strike.time * dy + 3 * slide_y)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        is_unyielding = piece.traits & (c.BLOCKS | c.IS_ONE_WAY | c.IS_DYNAMIC) == c.BLOCKS
        if is_unyielding and overlaps_piece(w, probe_x, probe_y, piece):
            met = False
            for other in range(w.contacts.count):
                met |= w.contacts[other].piece == index
            if not met:
                return True
    return False


@inline
def _is_hidden_face(
    w: State, x: int, y: int, dx: int, dy: int, normal_x: int, normal_y: int
) -> bool:
    """Whether sliding along a corner's face leads straight into a neighbour, as at a seam.

    A move that is square to the face tries both ways, so that a mirror changes nothing.
    """
    along = dx * normal_y - dy * normal_x
    if along >= 0 and _slides_into_another(w, x, y, dx, dy, normal_y, -normal_x):
        return True
    return along <= 0 and _slides_into_another(w, x, y, dx, dy, -normal_y, normal_x)


@kernel
def _choose_normal(w: State, x: int, y: int, dx: int, dy: int) -> None:
    """Pick one normal among contacts made at the same time.

    A face beats a corner, since a corner at a seam offers a face that is inside the surface.
    Then a floor goes first, then what most corners agree on, then what hinders the move least.
    """
    strike, best = w.strike, -1e300
    up_x = up_y = 0.0
    if viewer(w).body >= 0:
        up_x, up_y = w.moves[viewer(w).body].up_x, w.moves[viewer(w).body].up_y
    size = length(dx, dy)
    for option in range(2 * w.contacts.count):
        contact = w.contacts[option >> 1]
        is_corner = contact.x2 != 0 or contact.y2 != 0
        if option & 1 and not is_corner:
            continue
        normal_x, normal_y = (contact.x2, contact.y2) if option & 1 else (contact.x, contact.y)
        unit_x, unit_y = unit(normal_x, normal_y)
        score = (unit_x * dx + unit_y * dy) / size + 1e-9 * abs(unit_y)
        if not is_corner:
            is_floor = unit_x * up_x + unit_y * up_y >= w.work.floor_cosine
            score += 200 if is_floor else 100
        else:
            for other in range(min(w.contacts.count, 8)):
                score += 2 * has_normal(w.contacts[other], normal_x, normal_y)
            if not _is_hidden_face(w, x, y, dx, dy, normal_x, normal_y):
                score += 50
        if score > best:
            best = score
            strike.x, strike.y, strike.piece = normal_x, normal_y, contact.piece
            strike.gap = contact.gap2 if option & 1 else contact.gap


@inline
def _settle_strike(w: State, x: int, y: int, dx: int, dy: int, time: float) -> None:
    strike, first = w.strike, w.contacts[0]
    strike.time = time
    strike.x, strike.y, strike.gap, strike.piece = first.x, first.y, first.gap, first.piece
    for index in range(w.contacts.count):
        contact = w.contacts[index]
        if contact.x != first.x or contact.y != first.y or contact.x2 != 0 or contact.y2 != 0:
            _choose_normal(w, x, y, dx, dy)
            return


@kernel
def sweep(w: State, x: int, y: int, dx: int, dy: int, margin: int) -> float:
    """When the viewer, moving from (x, y), first meets something; else MISS. Fills `strike`.

    What it overlaps at the start does not stop it.
    """
    span = max(abs(dx), abs(dy))
    stretches = 1 if span <= STRETCH else min(span // STRETCH + 1, _MAX_STRETCHES)
    for stretch in range(stretches):
        if stretches == 1:
            look(w, x, y, dx, dy, margin)
        else:
            from_x, from_y = x + dx * stretch // stretches, y + dy * stretch // stretches
            look(w, from_x, from_y, dx // stretches, dy // stretches, margin + c.ADJACENT)
        time = _sweep_view(w, x, y, dx, dy)
        if time * stretches <= stretch + 1:
            _settle_strike(w, x, y, dx, dy, time)
            return time
    return MISS


@kernel
def _can_stand(w: State, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether the viewer, moved by (dx, dy), is in nothing that should have stopped it."""
    look(w, x + dx, y + dy, 0, 0, 0)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.traits & c.BLOCKS == 0 or not overlaps_piece(w, x + dx, y + dy, piece):
            continue
        if overlaps_piece(w, x, y, piece):
            continue
        if piece.traits & c.IS_ONE_WAY == 0:
            return False
        reserve(w.contacts, w.contacts.count + 1)
        contact = w.contacts[w.contacts.count]
        for own in range(own_pieces(w).count):
            time = sweep_pair(w, own_pieces(w)[own], x, y, dx, dy, piece, contact)
            if 0 <= time < 1 and _stops_one_way(w, x, y, piece, contact):
                return False
    return True


@inline
def _grid_point(
    w: State, x: float, y: float, is_right: bool, is_low: bool
) -> tuple[int, int, float]:
    """One of the four round a point, and how bad a place to stop it is."""
    strike = w.strike
    go_x = int(np.ceil(x - 1e-7) if is_right else np.floor(x + 1e-7))
    go_y = int(np.ceil(y - 1e-7) if is_low else np.floor(y + 1e-7))
    is_apart = strike.gap + strike.x * go_x + strike.y * go_y >= length(strike.x, strike.y)
    return go_x, go_y, (go_x - x) * (go_x - x) + (go_y - y) * (go_y - y) + 4.0 * is_apart


@inline
def _nearest_free_to(
    w: State, x: int, y: int, dx: float, dy: float, is_back: bool, aim_x: float, aim_y: float
) -> tuple[int, int, bool]:
    """Try those four, the best first. `is_back` has a tie go alike in a mirror."""
    points = (
        _grid_point(w, dx, dy, is_back, False),
        _grid_point(w, dx, dy, not is_back, False),
        _grid_point(w, dx, dy, is_back, True),
        _grid_point(w, dx, dy, not is_back, True),
    )
    tried = 0
    for _ in range(4):
        best, least = 0, 1e300
        for corner in range(4):
            score = 1e300 if tried >> corner & 1 else points[corner][2]
            best, least = corner if score < least else best, min(score, least)
        tried |= 1 << best
        go_x, go_y, _score = points[best]
        # Each stop must be progress, or a body in a wedge would shake between two grid points.
        stays = go_x == 0 and go_y == 0
        if stays or (go_x * aim_x + go_y * aim_y > 0 and _can_stand(w, x, y, go_x, go_y)):
            return go_x, go_y, True
    return 0, 0, False


@kernel
def _nearest_free(
    w: State, x: int, y: int, dx: int, dy: int, time: float, aim_x: float, aim_y: float
) -> tuple[int, int]:
    back = 1.0 / max(abs(dx), abs(dy))
    while time > 0:
        go_x, go_y, is_free = _nearest_free_to(w, x, y, time * dx, time * dy, dx < 0, aim_x, aim_y)
        if is_free:
            return go_x, go_y
        time -= back
        back *= 2
    return 0, 0


@inline
def stop_at(
    w: State, x: int, y: int, dx: int, dy: int, time: float, aim_x: float, aim_y: float
) -> tuple[int, int]:
    """The whole-step offset for a time, at or before the strike, of the last sweep."""
    if time == 0:
        return 0, 0
    if sees_slants(w):
        return _nearest_free(w, x, y, dx, dy, time, aim_x, aim_y)
    # Among boxes every edge is on the grid, so rounding cannot enter one.
    return nearest(time * dx), nearest(time * dy)


@kernel
def travel(w: State, x: int, y: int, dx: int, dy: int) -> tuple[int, int, bool]:
    """Where the viewer stops on a straight move, and whether it met something. Moves nothing."""
    if dx == 0 and dy == 0:
        return x, y, False
    time = sweep(w, x, y, dx, dy, c.ADJACENT)
    if time == MISS:
        return x + dx, y + dy, False
    go_x, go_y = stop_at(w, x, y, dx, dy, time, dx, dy)
    return x + go_x, y + go_y, True
