"""Remembers what a body presses on, so that a lasting contact is one hit.

Between boxes a contact is exact, and `Body.held` tells. On a slant, rounding opens and closes gaps
of a step or two, so a body keeps a few entries: a slot and a coarse normal each, and then a 0.
"""

from rectphys._kernels.base.maths import length, nearest
from rectphys._kernels.collision.view import in_view, own_pieces
from rectphys._kernels.geometry.sat import separation
from rectphys._kernels.language import State, inline, kernel, word_at
from rectphys._state import constants as c
from rectphys._state import saved, tables
from rectphys._state.fields import offset_of

_BODIES, _FIRST = tables.ROW["bodies"], offset_of(saved.BODY.dtype, "met_0")
_NEAR = 8  # steps: the widest gap that does not end a contact
_UNIT = 7  # the length of a coarse normal
_SAME_SURFACE = 0.8  # the cosine between two normals of one surface of a map or a concave body


@inline
def _read(w: State, slot: int, place: int) -> int:
    return word_at(w, _BODIES, slot, _FIRST + 4 * place)[0] if place < c.CONTACTS_KEPT else 0


@inline
def _write(w: State, slot: int, place: int, entry: int) -> None:
    if place < c.CONTACTS_KEPT:
        word_at(w, _BODIES, slot, _FIRST + 4 * place)[0] = entry


@inline
def _entry(other: int, normal_x: int, normal_y: int) -> int:
    scale = _UNIT / length(normal_x, normal_y)
    x, y = nearest(normal_x * scale) + _UNIT + 1, nearest(normal_y * scale) + _UNIT + 1
    return other << 8 | x << 4 | y


@inline
def _is_like(w: State, entry: int, other: int, normal_x: int, normal_y: int) -> bool:
    if entry >> 8 != other:
        return False
    x, y = (entry >> 4 & 15) - _UNIT - 1, (entry & 15) - _UNIT - 1
    is_convex = w.shapes[other].hulls <= 1 and w.bodies[other].outline != c.TILE_MAP
    least = 0.0 if is_convex else _SAME_SURFACE * _UNIT * length(normal_x, normal_y)
    return x * normal_x + y * normal_y > least


@kernel
def recalls(w: State, slot: int, other: int, normal_x: int, normal_y: int) -> bool:
    place = 0
    while _read(w, slot, place) != 0:
        if _is_like(w, _read(w, slot, place), other, normal_x, normal_y):
            return True
        place += 1
    return False


@kernel
def remember(w: State, slot: int, other: int, normal_x: int, normal_y: int) -> None:
    place = 0
    while _read(w, slot, place) != 0:
        if _is_like(w, _read(w, slot, place), other, normal_x, normal_y):
            _write(w, slot, place, _entry(other, normal_x, normal_y))
            return
        place += 1
    _write(w, slot, min(place, c.CONTACTS_KEPT - 1), _entry(other, normal_x, normal_y))
    _write(w, slot, place + 1, 0)


@kernel
def forget(w: State, slot: int, other: int, normal_x: int, normal_y: int) -> None:
    place = kept = 0
    while _read(w, slot, place) != 0:
        entry = _read(w, slot, place)
        place += 1
        if not _is_like(w, entry, other, normal_x, normal_y):
            _write(w, slot, kept, entry)
            kept += 1
    _write(w, slot, kept, 0)


@kernel
def _renewed(w: State, slot: int, entry: int) -> int:
    """The entry of a contact as it is now, or 0 if that has ended."""
    body = w.bodies[slot]
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        for own in range(own_pieces(w).count if piece.body == entry >> 8 else 0):
            gap, normal_x, normal_y = separation(w, own_pieces(w)[own], body.x, body.y, piece)
            is_near = gap <= _NEAR and (gap >= 0 or piece.traits & c.IS_ONE_WAY == 0)
            if is_near and _is_like(w, entry, piece.body, normal_x, normal_y):
                return _entry(piece.body, normal_x, normal_y)
    return 0


@kernel
def review(w: State, slot: int) -> None:
    """Drop the contacts that have ended. The body is the viewer, and has just looked round."""
    place = kept = 0
    while _read(w, slot, place) != 0:
        entry = _renewed(w, slot, _read(w, slot, place))
        place += 1
        for earlier in range(kept):
            entry = 0 if _read(w, slot, earlier) == entry else entry
        if entry != 0:
            _write(w, slot, kept, entry)
            kept += 1
    _write(w, slot, kept, 0)
