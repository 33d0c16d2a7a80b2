"""Who sees whom. A line is a tiny box that is swept, so it cannot slip between two tiles."""

from rectphys._kernels.base.lists import push, sort_unique
from rectphys._kernels.base.maths import length, within
from rectphys._kernels.broad_phase.activity import is_frozen
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.broad_phase.owners import (
    box_of,
    centre_of,
    controller_of,
    team_of,
)
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.collision.one_way import is_solid_side
from rectphys._kernels.collision.sides import core_of
from rectphys._kernels.collision.view import in_view, look, look_with, own_pieces
from rectphys._kernels.editing.lifecycle import stir
from rectphys._kernels.gameplay.heroes import list_heroes
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.geometry.sat import MISS, sweep_pair
from rectphys._kernels.geometry.shapes import fit_rectangle
from rectphys._kernels.language import Piece, State, inline, kernel, reserve
from rectphys._state import constants as c
from rectphys._state import tables

STRETCH = 64 * c.GRID  # a long line is looked along this much at a time
ANY_TEAM = -1.0


@inline
def walls_of(w: State, slot: int) -> int:
    """The layers that stop a body's sight and weapons: those that stop it, or with none, all."""
    body = w.bodies[slot]
    return body.mask if is_dynamic(body) and body.mask != 0 else -1


@kernel
def origin_of(w: State, owner: int, x: int, y: int) -> tuple[int, int]:
    """A point in the middle of a body or a cell."""
    if w.bodies[owner].outline == c.TILE_MAP:
        x0, y0, x1, y1 = box_of(w, owner, x, y, 0)
        return (x0 + x1) >> 1, (y0 + y1) >> 1
    core_x, core_y = core_of(w, owner)
    return w.bodies[owner].x + core_x, w.bodies[owner].y + core_y


@inline
def place_of(w: State, piece: Piece) -> tuple[int, int]:
    """The cell of a piece, which is (0, 0) for a body."""
    return cell_of(w, piece) if piece.cell >= 0 else (0, 0)


@inline
def is_own(w: State, piece: Piece, owner: int, x: int, y: int) -> bool:
    """Whether a piece is of this cell, or of this body's family. `owner` may be NOBODY."""
    if owner == c.NOBODY:
        return False
    if piece.cell >= 0 or w.bodies[owner].outline == c.TILE_MAP:
        return piece.body == owner and place_of(w, piece) == (x, y)
    return root_of(w, piece.body) == root_of(w, owner)


@inline
def look_as_box(w: State, half: int, groups: int, mask: int) -> None:
    fit_rectangle(w, w.probes[tables.TICK_PROBE], half, half, 0.0)
    look_with(w, w.probes[tables.TICK_PROBE], groups, mask)
    reserve(w.contacts, 1)


@inline
def time_to(w: State, piece: Piece, x: int, y: int, dx: int, dy: int) -> float:
    """As `sweep_pair`, for the box. It leaves the contact first in `contacts`."""
    contact = w.contacts[0]
    time = sweep_pair(w, own_pieces(w)[0], x, y, dx, dy, piece, contact)
    return MISS if 0 <= time < MISS and contact.grazes else time


@inline
def is_met_from_behind(w: State, piece: Piece) -> bool:
    """Whether the last contact is with a one-way, from a side that lets things through."""
    contact = w.contacts[0]
    return piece.traits & c.IS_ONE_WAY != 0 and not is_solid_side(w, piece, contact.x, contact.y)


@kernel
def is_in_line(w: State, owner: int, x: int, y: int, index: int) -> bool:
    """Whether no solid hides one of `places` from a body or a cell. No creature hides another."""
    place = w.places[index]
    from_x, from_y = origin_of(w, owner, x, y)
    dx, dy = place.x - from_x, place.y - from_y
    look_as_box(w, 1, c.SOLIDS if w.work.crates > 0 else c.UNYIELDING_SOLIDS, walls_of(w, owner))
    stretches = max(abs(dx), abs(dy)) // STRETCH + 1
    for stretch in range(stretches):
        at_x, at_y = from_x + dx * stretch // stretches, from_y + dy * stretch // stretches
        look(w, at_x, at_y, dx // stretches, dy // stretches, c.ADJACENT)
        for seen in range(in_view(w).count):
            piece = in_view(w)[seen]
            if not 0 <= time_to(w, piece, from_x, from_y, dx, dy) < 1:
                continue
            is_creature = piece.traits & c.IS_DYNAMIC and controller_of(w, piece.body)
            is_either = is_own(w, piece, owner, x, y)
            is_either = is_either or is_own(w, piece, place.owner, place.cell_x, place.cell_y)
            if not (is_creature or is_either or is_met_from_behind(w, piece)):
                return False
    return True


@kernel
def nearest_hero(w: State, owner: int, x: int, y: int, sight: float, but_team: float) -> int:
    """The nearest of `hero_list` that a body or a cell sees, or NOBODY."""
    from_x, from_y = origin_of(w, owner, x, y)
    found, least = c.NOBODY, sight * c.GRID
    reserve(w.places, 1)
    place = w.places[0]
    for index in range(w.hero_list.count):
        hero = w.hero_list[index]
        place.owner, place.cell_x, place.cell_y = hero, 0, 0
        place.x, place.y = centre_of(w, hero)
        distance = length(place.x - from_x, place.y - from_y)
        is_nearer = distance < least or (distance == least and found == c.NOBODY)
        if not is_nearer or w.bodies[hero].flags & c.ABSENT or hero == root_of(w, owner):
            continue
        if team_of(w, hero) != but_team and is_in_line(w, owner, x, y, 0):
            found, least = hero, distance
    return found


@kernel
def watch_heroes(w: State) -> None:
    """Tell chasers where the heroes are. One that has none within its sight costs nothing."""
    chasers, reach = w.keys, w.work.farthest_sight + c.ADJACENT
    chasers.count = 0
    for index in range(list_heroes(w)):
        x, y = centre_of(w, w.hero_list[index])
        groups = c.DYNAMICS | c.ANY_LAYER
        for place in range(find(w, x - reach, y - reach, x + reach, y + reach, groups, 0, 0)):
            slot = w.found[place]
            if controller_of(w, slot) == c.CHASE and not is_frozen(w, slot):
                push(chasers, slot)
    if chasers.count > 1:
        sort_unique(chasers)
    for index in range(chasers.count):
        slot = chasers[index]
        controller = w.controllers[slot]
        hero = nearest_hero(w, slot, 0, 0, controller.chase_sight, ANY_TEAM)
        if hero == c.NOBODY:
            continue
        x, y = centre_of(w, hero)
        x, y = within(x, c.FAR), within(y, c.FAR)
        if not controller.has_quarry or x != controller.quarry_x or y != controller.quarry_y:
            controller.has_quarry, controller.quarry_x, controller.quarry_y = True, x, y
            stir(w, slot)
