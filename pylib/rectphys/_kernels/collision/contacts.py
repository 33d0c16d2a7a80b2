"""Reads what a body touches: its flags, its floor, and its island."""

from rectphys._kernels.base.maths import side_of, unit
from rectphys._kernels.broad_phase.activity import (
    is_frozen,
    is_immovable,
    join_island,
    queue,
    unsettle,
)
from rectphys._kernels.broad_phase.neighbour_cache import neighbour, wants_caches
from rectphys._kernels.broad_phase.prefetching import AHEAD, MANY, prefetch_contacts, prefetch_move
from rectphys._kernels.broad_phase.roles import is_character, slides
from rectphys._kernels.collision.box_contacts import feel_boxes
from rectphys._kernels.collision.events import SLANT_SLACK, emit, id_of, shared_width
from rectphys._kernels.collision.gravity import weigh
from rectphys._kernels.collision.memory import recalls, review
from rectphys._kernels.collision.one_way import is_solid_side
from rectphys._kernels.collision.surfaces import surface_of
from rectphys._kernels.collision.sweep import is_clear_of
from rectphys._kernels.collision.view import (
    in_view,
    look,
    look_as,
    own_pieces,
    seen_traits,
    sees_slants,
    viewer,
)
from rectphys._kernels.geometry.sat import OVERLAPPING, TOUCHING, separation, touch
from rectphys._kernels.language import Piece, State, apart, inline, kernel, lowest_bit
from rectphys._state import constants as c
from rectphys._state import event_kinds

_LEAST_WEDGE = 0.002  # radians: faces that are nearer to parallel hold nothing


@inline
def _is_adjacent(w: State, x: int, y: int, slot: int) -> bool:
    view, node = viewer(w), w.nodes[slot]
    gap_x = max(node.x0 - view.own_x1 - x, x + view.own_x0 - node.x1)
    return max(gap_x, node.y0 - view.own_y1 - y, y + view.own_y0 - node.y1) <= c.ADJACENT


@kernel
def is_on_one_way(w: State, x: int, y: int, piece: Piece, normal_x: int, normal_y: int) -> bool:
    return is_solid_side(w, piece, normal_x, normal_y) and is_clear_of(w, x, y, piece)


@kernel
def _feel_wedge(w: State, slot: int) -> None:
    """Two faces that are each too steep are a floor together, if they hold the body up."""
    body, move, felt = w.bodies[slot], w.moves[slot], w.feel
    # The most upward face on each side, as how far it leans up for each step that it leans across.
    left = right = -1e300
    left_piece = right_piece = -1
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        for own in range(own_pieces(w).count if piece.traits & c.BLOCKS else 0):
            gap, x, y = separation(w, own_pieces(w)[own], body.x, body.y, piece)
            across = x * move.up_y - y * move.up_x
            if not 0 <= gap < SLANT_SLACK or across == 0:
                continue
            if piece.traits & c.IS_ONE_WAY and not is_on_one_way(w, body.x, body.y, piece, x, y):
                continue
            lean = (x * move.up_x + y * move.up_y) / abs(across)
            if across < 0 and lean > left:
                left, left_piece = lean, index
            elif across > 0 and lean > right:
                right, right_piece = lean, index
    if left + right <= _LEAST_WEDGE:
        return
    felt.floor = left_piece if left > right else right_piece
    if left == right:
        felt.floor = min(left_piece, right_piece)
    felt.floor_x, felt.floor_y = move.up_x, move.up_y
    one_way = in_view(w)[left_piece].traits | in_view(w)[right_piece].traits
    felt.touching |= c.ON_FLOOR | (0 if one_way & c.IS_ONE_WAY else c.ON_SOLID)


@kernel
def _feel_pushed(w: State, slot: int) -> None:
    """Rounding on a slant can leave a crate a step or two ahead of the body that pushes it."""
    body, move = w.bodies[slot], w.moves[slot]
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        is_crate = piece.traits & c.BLOCKS != 0 and w.bodies[piece.body].flags & c.PUSHABLE != 0
        if not is_crate or not _is_adjacent(w, body.x, body.y, piece.body):
            continue
        for own in range(own_pieces(w).count):
            gap, x, y = separation(w, own_pieces(w)[own], body.x, body.y, piece)
            unit_x, unit_y = unit(x, y)
            is_wall = abs(unit_x * move.up_x + unit_y * move.up_y) < w.work.floor_cosine
            is_pressed = body.velocity_x * unit_x + body.velocity_y * unit_y < 0
            is_near = 0 <= gap < SLANT_SLACK and piece.traits & c.IS_ONE_WAY == 0
            if is_wall and is_pressed and is_near and recalls(w, slot, piece.body, x, y):
                ahead = unit_x * move.up_y - unit_y * move.up_x > 0
                w.feel.touching |= side_of(x, y) | c.ON_WALL | (c.WALL_AHEAD if ahead else 0)


@inline
def feel(w: State, slot: int) -> None:
    """Fill `feel` for the viewer, which must have been weighed."""
    body, move, felt = w.bodies[slot], w.moves[slot], w.feel
    x, y = body.x, body.y
    look(w, x, y, 0, 0, c.ADJACENT)
    touching, widest, company = 0, -(1 << 40), 0
    felt.floor = felt.inside = -1
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.traits & c.IS_DYNAMIC and _is_adjacent(w, x, y, piece.body):
            company = 1
        if piece.traits & c.BLOCKS == 0:
            continue
        for own in range(own_pieces(w).count):
            status, normal_x, normal_y = touch(w, own_pieces(w)[own], x, y, piece)
            if status != TOUCHING:
                if status == OVERLAPPING and piece.traits & c.IS_ONE_WAY == 0:
                    felt.inside = index
                continue
            one_way = piece.traits & c.IS_ONE_WAY
            if one_way and not is_on_one_way(w, x, y, piece, normal_x, normal_y):
                continue
            touching |= side_of(normal_x, normal_y)
            unit_x, unit_y = unit(normal_x, normal_y)
            upward = unit_x * move.up_x + unit_y * move.up_y
            if upward >= w.work.floor_cosine:
                touching |= c.ON_FLOOR | (0 if one_way else c.ON_SOLID)
                width = shared_width(w, x, y, piece, abs(normal_y) >= abs(normal_x))
                if width > widest:
                    widest, felt.floor, felt.floor_x, felt.floor_y = width, index, unit_x, unit_y
            elif upward <= -w.work.floor_cosine:
                touching |= c.ON_CEILING
            else:
                ahead = unit_x * move.up_y - unit_y * move.up_x > 0
                touching |= c.ON_WALL | (c.WALL_AHEAD if ahead else 0)
    felt.touching, felt.company = touching, company
    if company and body.met_0 != 0 and touching & (c.ON_FLOOR | c.ON_WALL) == c.ON_FLOOR:
        _feel_pushed(w, slot)
    if felt.floor < 0 and (move.up_x != 0 or move.up_y != 0) and sees_slants(w):
        _feel_wedge(w, slot)


@inline
def keep_contacts(
    w: State, slot: int, touching: int, company: int, support: int, floor_x: float, floor_y: float
) -> None:
    """Store what a dynamic body touches. Its floor is taken to have no surface of its own."""
    body = w.bodies[slot]
    w.moves[slot].marks |= c.RESTLESS * ((body.touching != touching) | (body.support != support))
    body.touching, body.support = touching, support
    body.held &= touching
    body.floor_x, body.floor_y = floor_x, floor_y
    body.floor_grip, body.belt_x, body.belt_y = 1.0, 0.0, 0.0
    body.flags = body.flags & ~c.COMPANY | (c.COMPANY if company else 0)


@inline
def keep_feel(w: State, slot: int) -> None:
    """Store `feel` in a dynamic body."""
    body, felt = w.bodies[slot], w.feel
    if felt.floor < 0:
        keep_contacts(w, slot, felt.touching, felt.company, c.NOBODY, 0.0, 0.0)
        return
    piece = in_view(w)[felt.floor]
    keep_contacts(w, slot, felt.touching, felt.company, piece.body, felt.floor_x, felt.floor_y)
    if piece.traits & c.SURFACED:
        body.floor_grip, body.belt_x, body.belt_y = surface_of(w, piece)


@inline
def _sees_company(w: State, slot: int) -> bool:
    """Whether the view at hand already shows a dynamic body that is adjacent."""
    body = w.bodies[slot]
    for index in range(in_view(w).count if seen_traits(w) & c.IS_DYNAMIC else 0):
        piece = in_view(w)[index]
        if piece.traits & c.IS_DYNAMIC and _is_adjacent(w, body.x, body.y, piece.body):
            return True
    return False


@inline
def feel_if_alone(w: State, slot: int) -> None:
    """Finish with a body that has just moved, while its view is at hand, if nothing is near.

    Whatever comes near it later has it read again.
    """
    move = w.moves[slot]
    is_free = move.marks & (c.QUEUED | c.PINCHED) == 0 and w.bodies[slot].flags & c.CRUSHED == 0
    # A contact that it has just left lasts if the other body has yet to catch up.
    is_free &= w.bodies[slot].met_0 == 0 or seen_traits(w) & c.IS_DYNAMIC == 0
    if is_free and not _sees_company(w, slot):
        feel(w, slot)
        if not w.feel.company and w.feel.inside < 0:
            keep_feel(w, slot)
            if w.bodies[slot].met_0 != 0:
                review(w, slot)
            return
    queue(w, slot)


@kernel
def _join_neighbours(w: State, slot: int, is_between_ticks: bool) -> None:
    body, own = w.bodies[slot], w.moves[slot]
    # Or each slide in a crowd would read the whole crowd, where no force will move any of it.
    is_still = body.x == own.start_x and body.y == own.start_y
    skips_sliders = is_between_ticks and is_still and slides(w, slot)
    for index in range(in_view(w).count):
        other = in_view(w)[index].body
        if in_view(w)[index].traits & c.IS_DYNAMIC == 0 or is_immovable(w, other):
            continue
        if not _is_adjacent(w, body.x, body.y, other) or (skips_sliders and slides(w, other)):
            continue
        join_island(w, slot, other)


@kernel
def _report_crush(w: State, slot: int) -> None:
    body, move = w.bodies[slot], w.moves[slot]
    if body.crusher == c.NOBODY:
        emit(w, event_kinds.CRUSH, id_of(w, slot), id_of(w, in_view(w)[w.feel.inside].body), 0, 0)
    else:
        emit(
            w, event_kinds.CRUSH, id_of(w, slot), id_of(w, body.crusher), body.crush_x, body.crush_y
        )
        body.touching |= side_of(body.crush_x, body.crush_y)
    w.events[w.events.count - 1].against = id_of(w, move.against)
    move.marks |= c.RESTLESS


@kernel
def refresh_contacts(w: State, slot: int) -> None:
    weigh(w, slot)
    look_as(w, slot)
    feel(w, slot)
    keep_feel(w, slot)


@apart
def _read_any(w: State, slot: int, is_between_ticks: bool) -> None:
    body = w.bodies[slot]
    refresh_contacts(w, slot)
    if body.met_0 != 0:
        review(w, slot)
    is_inside = w.feel.inside >= 0 and not is_character(w, slot)
    if is_inside or (w.moves[slot].marks & c.PINCHED and body.crusher != c.NOBODY):
        _report_crush(w, slot)
    if is_inside:
        body.flags |= c.CRUSHED
    else:
        body.flags &= ~c.CRUSHED
        body.crusher, body.crush_x, body.crush_y = c.NOBODY, 0, 0
    if w.feel.company:
        _join_neighbours(w, slot, is_between_ticks)


@inline
def _is_joined(w: State, slot: int, other: int) -> bool:
    """Whether a glance shows a neighbour in the island of a queued body."""
    return w.moves[other].marks & c.QUEUED != 0 and w.moves[other].island == w.moves[slot].island


@apart
def _read_among_boxes(w: State, slot: int) -> bool:
    """The same with no view, if `feel_boxes` can do it."""
    company = feel_boxes(w, slot)
    if company < 0:
        return False
    body, felt = w.bodies[slot], w.feel
    keep_contacts(w, slot, felt.touching, company, felt.floor, felt.floor_x, felt.floor_y)
    body.crusher, body.crush_x, body.crush_y = c.NOBODY, 0, 0
    while company:
        other = neighbour(w, slot, lowest_bit(company))
        company &= company - 1
        if not _is_joined(w, slot, other) and not is_immovable(w, other):
            join_island(w, slot, other)
    return True


@kernel
def read_contacts(w: State, is_between_ticks: bool) -> None:
    """Read the contacts of every queued body, and report each one that ends inside a solid."""
    index, has_caches = 0, wants_caches(w) and not w.work.skips_shortcuts
    while index < w.unfelt.count:
        slot = w.unfelt[index]
        if w.unfelt.count > MANY and index + AHEAD < w.unfelt.count:
            prefetch_move(w, w.unfelt[index + AHEAD])
            prefetch_contacts(w, w.unfelt[index + AHEAD // 2])
        index += 1
        if not (has_caches and w.newcomers.count == 0 and _read_among_boxes(w, slot)):
            _read_any(w, slot, is_between_ticks)
    w.unfelt.count = 0


@kernel
def unsettle_found(w: State, but: int) -> None:
    for index in range(w.found.count):
        if w.found[index] != but and not is_frozen(w, w.found[index]):
            unsettle(w, w.found[index])
