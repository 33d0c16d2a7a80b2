"""One straight move: get clear of solids, go as far as there is room, and say what was met."""

from rectphys._kernels.base.maths import length, nearest, outward
from rectphys._kernels.broad_phase.roles import hover_of
from rectphys._kernels.collision.eject import way_out
from rectphys._kernels.collision.nearness import (
    core_of_piece,
    first_contact,
    is_seam,
    lag_of_piece,
    list_near,
    list_surfaces,
    take_body_shape,
)
from rectphys._kernels.collision.one_way import solid_side
from rectphys._kernels.collision.surfaces import surface_of, velocity_at
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import in_view, look_as
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.geometry.gaps import SLACK, contact_point
from rectphys._kernels.geometry.sat import MISS
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c

# As Godot does, each point of contact undoes a share of its depth in each of a few rounds, and
# leaves a share of the margin.
_ROUNDS, _SHARE, _LEFT = 4, 0.4, 0.05
_LEAST_MARGIN = 1e-4 * c.GRID
_BURIED = 2 * c.GRID  # deeper in a map than this, the faces of one tile are no guide
_FURTHEST_WAY_OUT = 256.0 * c.GRID
_SET_DOWN = 0.1 * c.GRID  # a body that is this near to a surface is put on it
_ROUNDNESS = 0.35 * c.GRID  # two round outlines stand no further out of their curves, on average


@kernel
def begin_trials(w: State, slot: int, margin: float) -> None:
    """See as a body. The margin is in px."""
    look_as(w, slot)
    take_body_shape(w, slot)
    trial = w.trial
    trial.margin, trial.ghost = max(margin * c.GRID, _LEAST_MARGIN), c.NOBODY
    trial.heeds_one_ways = True


@kernel
def _push(w: State, x: float, y: float) -> tuple[float, float]:
    """One round of pushes from `nears`, on top of (x, y). What moves has the last word."""
    for index in range(2 * w.nears.count):
        near = w.nears[index % w.nears.count]
        is_static = w.bodies[in_view(w)[near.piece].body].kind == c.STATIC
        for _ in range(near.points if is_static == (index < w.nears.count) else 0):
            depth = w.trial.margin * (1 - _LEFT) - near.gap - x * near.normal_x - y * near.normal_y
            if depth > 1e-5 * c.GRID:
                x, y = x + near.normal_x * depth * _SHARE, y + near.normal_y * depth * _SHARE
    return x, y


@inline
def _is_crowded(w: State) -> bool:
    """Whether a dynamic body is among `nears`. None may squeeze a character into a wall."""
    traits = 0
    for index in range(w.nears.count):
        traits |= in_view(w)[w.nears[index].piece].traits if w.nears[index].gap < -SLACK else 0
    return traits & c.IS_DYNAMIC != 0


@kernel
def _keep_out_of_walls(w: State) -> None:
    trial, x, y = w.trial, 0.0, 0.0
    for index in range(list_near(w, trial.from_x, trial.from_y, 0.0)):
        near = w.nears[index]
        depth = -near.gap - x * near.normal_x - y * near.normal_y
        piece = in_view(w)[near.piece]
        is_wall = w.bodies[piece.body].kind == c.STATIC and piece.traits & c.IS_ONE_WAY == 0
        if depth > 0 and is_wall and not is_seam(w, piece, near.normal_x, near.normal_y):
            x, y = x + near.normal_x * depth, y + near.normal_y * depth
    trial.from_x, trial.from_y = trial.from_x + x, trial.from_y + y


@kernel
def _is_buried(w: State) -> bool:
    piece = in_view(w)[w.nears[0].piece]
    return w.nears[0].gap < -_BURIED and (piece.cell >= 0 or w.shapes[piece.body].hulls > 1)


@kernel
def _is_stuck(w: State, dx: float, dy: float) -> bool:
    """Whether it is still inside anything but a one-way that the move leads out of."""
    for index in range(list_near(w, w.trial.from_x, w.trial.from_y, -SLACK)):
        piece = in_view(w)[w.nears[index].piece]
        x, y = solid_side(w, piece)
        if piece.traits & c.IS_ONE_WAY == 0 or dx * x + dy * y <= 0:
            return True
    return False


@kernel
def _get_clear(w: State, dx: float, dy: float) -> tuple[bool, bool]:
    """Take a move's start out of solids. Says whether any was near, and whether it is stuck."""
    trial = w.trial
    for attempt in range(_ROUNDS):
        if list_surfaces(w, trial.from_x, trial.from_y, trial.margin) == 0:
            return attempt > 0, False
        x, y, is_inside = 0.0, 0.0, w.nears[0].gap < -SLACK
        is_crowded = _is_crowded(w)
        if _is_buried(w):
            out_x, out_y = way_out(
                w, nearest(trial.from_x), nearest(trial.from_y), _FURTHEST_WAY_OUT, True
            )
            if out_x == 0 and out_y == 0:
                return True, True
            x, y = out_x * _SHARE * (2 - _SHARE), out_y * _SHARE * (2 - _SHARE)
        else:
            for _ in range(1 if is_inside else _ROUNDS - attempt):
                x, y = _push(w, x, y)
        trial.from_x, trial.from_y = trial.from_x + x, trial.from_y + y
        if is_crowded:
            _keep_out_of_walls(w)
        if not is_inside:
            if w.nears.count > 1 and list_near(w, trial.from_x, trial.from_y, -SLACK) > 0:
                trial.from_x, trial.from_y = trial.from_x - x, trial.from_y - y  # it just fits
            return True, False
    return True, _is_stuck(w, dx, dy)


@kernel
def _bracket(time: float) -> tuple[float, float]:
    """The two shares of a move between which Godot's search finds a contact."""
    low, high, share = 0.0, 1.0, 0.5
    for attempt in range(8):
        tried = low + (high - low) * share
        if tried >= time:
            high, share = tried, 0.5 if attempt == 0 or low > 0 else 0.25
        else:
            low, share = tried, 0.5 if attempt == 0 or high < 1 else 0.75
    return low, high


@kernel
def describe_near(w: State, index: int, x: float, y: float) -> None:
    """Fill `collision` from one of `nears`, for a viewer at (x, y)."""
    near, met = w.nears[index], w.collision
    piece, own = in_view(w)[near.piece], w.own_cores[near.own]
    met.body, met.has_cell = piece.body, piece.cell >= 0
    met.cell_x, met.cell_y = cell_of(w, piece) if piece.cell >= 0 else (0, 0)
    met.normal_x, met.normal_y, met.depth = near.normal_x, near.normal_y, w.trial.margin - near.gap
    met.x, met.y = contact_point(w, own, x, y, core_of_piece(w, piece), met.normal_x, met.normal_y)
    _, met.belt_x, met.belt_y = surface_of(w, piece)
    speed_x, speed_y = velocity_at(w, piece.body, met.x, met.y)
    met.velocity_x, met.velocity_y = speed_x + met.belt_x, speed_y + met.belt_y
    met.travel_x = met.travel_y = met.left_x = met.left_y = 0.0


@kernel
def _keep_to_line(w: State, dx: float, dy: float, allowance: float) -> None:
    """Take back a push to the side that is no more than the margin, so that slopes hold."""
    trial, size = w.trial, length(dx, dy)
    way_x, way_y = (dx / size, dy / size) if size > 1e-5 * c.GRID else (0.0, 0.0)
    along = trial.travel_x * way_x + trial.travel_y * way_y
    if length(trial.travel_x - way_x * along, trial.travel_y - way_y * along) < allowance:
        trial.travel_x, trial.travel_y = way_x * along, way_y * along
        trial.left_x, trial.left_y = dx - trial.travel_x, dy - trial.travel_y


@kernel
def try_move(
    w: State, x: float, y: float, dx: float, dy: float, counts_touch: bool, keeps_line: bool
) -> bool:
    """Leave in `trial` how far the viewer gets, and say whether it met what `collision` has.

    With `counts_touch`, a surface that it is near at both ends counts too.
    """
    trial, met, size = w.trial, w.collision, length(dx, dy)
    trial.from_x, trial.from_y = x, y
    was_near, is_stuck = _get_clear(w, dx, dy)
    start_x, start_y = trial.from_x, trial.from_y
    safe = unsafe = 0.0 if is_stuck else 1.0
    time = MISS if is_stuck or size == 0 else first_contact(w, start_x, start_y, dx, dy, 0.0)
    if time != MISS:
        safe, unsafe = _bracket(time)
        most = _SET_DOWN * 0.8 / size  # however long the move is, it ends at the surface
        safe, unsafe = max(safe, time - most), min(unsafe, time + most)
    trial.is_stopped = safe < 1
    trial.travel_x, trial.travel_y = start_x - x + dx * safe, start_y - y + dy * safe
    trial.left_x, trial.left_y = dx * (1 - safe), dy * (1 - safe)
    end_x, end_y = start_x + dx * unsafe, start_y + dy * unsafe
    reach = trial.margin - min(size, 0.9 * _LEFT * trial.margin)
    has_met = (safe < 1 or (counts_touch and was_near)) and list_near(w, end_x, end_y, reach) > 0
    if has_met:
        describe_near(w, 0, end_x, end_y)
    allowance = trial.margin + 1e-3 * c.GRID + size * (unsafe - safe)
    if keeps_line and was_near and not (has_met and met.depth > allowance):
        _keep_to_line(w, dx, dy, allowance)
    met.travel_x, met.travel_y = trial.travel_x, trial.travel_y
    met.left_x, met.left_y = trial.left_x, trial.left_y
    return has_met


@kernel
def set_down(w: State, x: float, y: float) -> tuple[int, int, bool]:
    """The position at which the viewer exactly touches what it is near, and whether it is."""
    w.trial.from_x, w.trial.from_y = x, y
    count = list_surfaces(w, x, y, _SET_DOWN)
    to_x, to_y, slant_x, slant_y, free_x, free_y = x, y, 0.0, 0.0, 1.0, 1.0
    for index in range(count):
        near = w.nears[index]
        hover_x, hover_y = hover_of(w, in_view(w)[near.piece].body)
        gap = near.gap + hover_x * near.normal_x + hover_y * near.normal_y
        if near.gap < -SLACK:
            return nearest(x), nearest(y), True
        if lag_of_piece(w, in_view(w)[near.piece]) != (0.0, 0.0):
            continue  # it has gone, so there is nothing to touch
        if near.normal_x * near.normal_y != 0:
            slant_x, slant_y = slant_x + near.normal_x, slant_y + near.normal_y
        elif near.normal_x != 0 and free_x:
            to_x, free_x = x - near.normal_x * gap, 0.0
        elif near.normal_y != 0 and free_y:
            to_y, free_y = y - near.normal_y * gap, 0.0
    at_x, at_y = nearest(to_x), nearest(to_y)
    size = length(slant_x * free_x, slant_y * free_y)
    if size > 0.1:  # outlines are polygons, so come at the slant from outside
        out_x = outward(slant_x * free_x / size * _ROUNDNESS)
        out_y = outward(slant_y * free_y / size * _ROUNDNESS)
        end_x, end_y, has_met = travel(w, at_x + out_x, at_y + out_y, -2 * out_x, -2 * out_y)
        at_x, at_y = (end_x, end_y) if has_met else (at_x, at_y)
    return at_x, at_y, count > 0
