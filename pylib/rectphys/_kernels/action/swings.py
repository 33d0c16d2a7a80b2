"""What a sword's swing reaches."""

from rectphys._kernels.action.sight import is_in_line, is_own, origin_of, place_of
from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import nearest, sign
from rectphys._kernels.base.part_rows import precedes
from rectphys._kernels.broad_phase.owners import settings_of, team_of
from rectphys._kernels.collision.overlap import overlaps_piece
from rectphys._kernels.collision.view import in_view, look, look_with
from rectphys._kernels.gameplay.health import hurt, is_foe, is_safe, knock_back
from rectphys._kernels.geometry.sat import furthest
from rectphys._kernels.geometry.shapes import fit_hulls, store_outline
from rectphys._kernels.language import Piece, State, extend, kernel
from rectphys._state import constants as c
from rectphys._state import parts, tables

_INSET = c.GRID // 4  # how far into a foe a line is aimed, so that a wall flush with it is no bar


@kernel
def _look_as_blade(w: State, x: float, y: float, reach: float, half_width: float) -> None:
    """A rectangle from the origin along a unit vector."""
    probe = w.probes[tables.TICK_PROBE]
    w.outline_points.count = w.outline_counts.count = 0
    for corner in range(4):
        along = max(reach, 2.0) if corner == 1 or corner == 2 else 0.0
        across = max(half_width, 2.0) * (1 if corner >= 2 else -1)
        point = extend(w.outline_points)
        point.x, point.y = nearest(along * x - across * y), nearest(along * y + across * x)
    push(w.outline_counts, 4)
    store_outline(w, probe, w.outline_points, w.outline_counts)
    fit_hulls(w, probe, 0.0)
    look_with(w, probe, c.SOLIDS | c.SENSORS | c.ANY_LAYER, -1)


@kernel
def _nearest_point(w: State, piece: Piece, x: int, y: int) -> tuple[int, int]:
    """A point just inside a piece, on the side of a place."""
    middle_x, middle_y = (piece.x0 + piece.x1) >> 1, (piece.y0 + piece.y1) >> 1
    at_x, at_y = max(piece.x0, min(x, piece.x1)), max(piece.y0, min(y, piece.y1))
    if piece.hull >= 0:
        at_x, at_y = furthest(w, piece, float(x - middle_x), float(y - middle_y))
    dx, dy = middle_x - at_x, middle_y - at_y
    return at_x + sign(dx) * min(abs(dx), _INSET), at_y + sign(dy) * min(abs(dy), _INSET)


@kernel
def _note_place(w: State, piece: Piece, x: int, y: int) -> None:
    place = extend(w.places)
    place.owner, place.x, place.y = piece.body, x, y
    place.cell_x, place.cell_y = place_of(w, piece)


@kernel
def _list_reached(w: State, owner: int, x: int, y: int) -> None:
    """Fill `places` with two points of each foe that the blade overlaps. Either may be in line."""
    team = team_of(w, owner)
    from_x, from_y = origin_of(w, owner, x, y)
    w.places.count = 0
    look(w, from_x, from_y, 0, 0, 0)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        cell_x, cell_y = place_of(w, piece)
        if is_own(w, piece, owner, x, y) or not is_foe(w, team, piece.body, cell_x, cell_y):
            continue
        if overlaps_piece(w, from_x, from_y, piece):
            near_x, near_y = _nearest_point(w, piece, from_x, from_y)
            _note_place(w, piece, near_x, near_y)
            _note_place(w, piece, (piece.x0 + piece.x1) >> 1, (piece.y0 + piece.y1) >> 1)


@kernel
def has_foe_ahead(w: State, slot: int, x: float, y: float, reach: float, half_width: float) -> bool:
    """Whether one is in a strip from a body's middle along a unit vector. Walls do not count."""
    _look_as_blade(w, x, y, reach, half_width)
    _list_reached(w, slot, 0, 0)
    return w.places.count > 0


@kernel
def _note_blow(w: State, owner: int, x: int, y: int, index: int) -> bool:
    """Add one of `places` to `blows`, unless this swing has hurt it already."""
    place, blows, at = w.places[index], w.blows, 0
    while at < blows.count:
        row = blows[at]
        if row.actor == owner and row.sword_x == x and row.sword_y == y:
            if row.owner == place.owner and (row.cell_x, row.cell_y) == (
                place.cell_x,
                place.cell_y,
            ):
                return False
            if precedes(
                place.owner, place.cell_x, place.cell_y, 0, row.owner, row.cell_x, row.cell_y, 0
            ):
                break
        elif precedes(owner, x, y, 0, row.actor, row.sword_x, row.sword_y, 0):
            break
        at += 1
    extend(blows)
    for later in range(blows.count - 1, at, -1):
        blows[later] = blows[later - 1]
    row = blows[at]
    row.actor, row.sword_x, row.sword_y = owner, x, y
    row.owner, row.cell_x, row.cell_y = place.owner, place.cell_x, place.cell_y
    return True


@kernel
def swing(
    w: State, owner: int, x: int, y: int, aim_x: float, aim_y: float, depth: float, girth: float
) -> None:
    """One tick of a swing, by a body that reaches `depth` ahead and `girth` to each side."""
    given, team = settings_of(w, owner, x, y, parts.SWORD), team_of(w, owner)
    half_width = given.sword_width * c.GRID / 2 if given.sword_width > 0 else girth
    _look_as_blade(w, aim_x, aim_y, depth + given.sword_reach * c.GRID, half_width)
    _list_reached(w, owner, x, y)
    places, kept = w.places, 0
    for index in range(places.count):  # before any blow, which may take a wall away
        if is_in_line(w, owner, x, y, index):
            places[kept] = places[index]
            kept += 1
    for index in range(kept):
        foe, cell_x, cell_y = places[index].owner, places[index].cell_x, places[index].cell_y
        is_open = is_foe(w, team, foe, cell_x, cell_y) and not is_safe(w, foe)
        if not is_open or not _note_blow(w, owner, x, y, index):
            continue
        if hurt(w, foe, cell_x, cell_y, int(given.sword_damage), owner, x, y):
            knock_back(w, foe, aim_x, aim_y, given.sword_knock_back)
