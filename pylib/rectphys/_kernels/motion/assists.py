"""Small detours that make motion feel right: steps, corners, and staying on the ground.

Each tries its detour with swept moves, and takes it only if all of it is free.
"""

from rectphys._kernels.base.maths import NOISE, length, nearest, outward, side_of, sign, unit
from rectphys._kernels.broad_phase.activity import displace
from rectphys._kernels.collision.events import SLANT_SLACK
from rectphys._kernels.collision.gravity import is_floor
from rectphys._kernels.collision.memory import remember
from rectphys._kernels.collision.sides import core_of, depth_of
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import in_view, own_pieces, sees_slants
from rectphys._kernels.geometry.cells import is_rounded
from rectphys._kernels.geometry.faces import list_near_axes
from rectphys._kernels.geometry.sat import furthest, has_face
from rectphys._kernels.language import MoveFrame, State, inline, kernel
from rectphys._state import constants as c

_PARALLEL = 0.02  # the sine of the angle within which a move counts as along a face
_LIPS_ON_THE_SPOT = 3  # a move may clear this many, and one more for each pixel that it makes


@inline
def advance(w: State, frame: MoveFrame, dx: int, dy: int) -> None:
    if dx != 0 or dy != 0:
        displace(w, frame.body, dx, dy)
        frame.went_x += dx
        frame.went_y += dy


@kernel
def _struck_floor(w: State, slot: int) -> bool:
    unit_x, unit_y = unit(w.strike.x, w.strike.y)
    return is_floor(w, slot, unit_x, unit_y)


@kernel
def _land_ahead(
    w: State, slot: int, x: int, y: int, way: int, drop: float
) -> tuple[int, int, bool]:
    """From above a steep edge of a ledge, or of the body, go on a little and come down on floor."""
    move, node = w.moves[slot], w.nodes[slot]
    up_x, up_y = move.up_x, move.up_y
    most = max(w.bodies[slot].step_height * c.GRID, (node.x1 - node.x0) / 2)
    ahead = c.GRID / 4
    while ahead < 1.5 * most:
        far_x, far_y, is_stopped = travel(
            w, x, y, nearest(-way * ahead * up_y), nearest(way * ahead * up_x)
        )
        to_x, to_y, landed = travel(w, far_x, far_y, outward(-up_x * drop), outward(-up_y * drop))
        if landed and _struck_floor(w, slot):
            return to_x, to_y, True
        if is_stopped or not landed:
            break
        ahead *= 1.5
    return x, y, False


@kernel
def _height_underfoot(w: State, slot: int, x: int, y: int, has_struck: bool) -> float:
    """How high the point is that a body stands on. A round one's feet can hang below a corner."""
    up_x, up_y, strike = w.moves[slot].up_x, w.moves[slot].up_y, w.strike
    if has_struck and not has_face(w, in_view(w)[strike.piece], strike.x, strike.y):
        x, y = furthest(w, in_view(w)[strike.piece], strike.x, strike.y)
        return x * up_x + y * up_y
    core_x, core_y = core_of(w, slot)
    return (x + core_x) * up_x + (y + core_y) * up_y - depth_of(w, up_x, up_y, slot)


@kernel
def _is_low_enough(w: State, slot: int, x: int, y: int) -> bool:
    """Whether the ledge that the last sweep came down on is within the step height."""
    body, move = w.bodies[slot], w.moves[slot]
    ledge = _height_underfoot(w, slot, x, y, True)
    down_x, down_y = outward(-move.up_x * SLANT_SLACK), outward(-move.up_y * SLANT_SLACK)
    ground = _height_underfoot(
        w, slot, body.x, body.y, travel(w, body.x, body.y, down_x, down_y)[2]
    )
    return ledge - ground <= body.step_height * c.GRID + SLANT_SLACK


@kernel
def _step_up(w: State, frame: MoveFrame) -> bool:
    slot = frame.body
    body, move = w.bodies[slot], w.moves[slot]
    up_x, up_y, height = move.up_x, move.up_y, body.step_height * c.GRID
    across = frame.y * up_x - frame.x * up_y
    move.marks |= c.RESTLESS
    top_x, top_y, _ = travel(w, body.x, body.y, nearest(up_x * height), nearest(up_y * height))
    far_x, far_y, _ = travel(w, top_x, top_y, nearest(-across * up_y), nearest(across * up_x))
    gained = (far_y - top_y) * up_x - (far_x - top_x) * up_y
    if abs(gained) < 0.5:
        return False
    drop = length(top_x - body.x, top_y - body.y) + 1
    x, y, landed = travel(w, far_x, far_y, nearest(-up_x * drop), nearest(-up_y * drop))
    if landed and not _struck_floor(w, slot):
        x, y, landed = _land_ahead(w, slot, far_x, far_y, sign(across), drop)
        if not landed:
            return False
    if landed and own_pieces(w)[0].hull >= 0 and not _is_low_enough(w, slot, x, y):
        return False
    advance(w, frame, x - body.x, y - body.y)
    frame.aim_x = frame.x = (gained - across) * up_y
    frame.aim_y = frame.y = (across - gained) * up_x
    return True


@kernel
def _round_corner(
    w: State, frame: MoveFrame, normal_x: int, normal_y: int, piece_index: int
) -> bool:
    """Slip past the edge of what a controlled body has run into, if that edge is near."""
    slot = frame.body
    body, controller, move, node = w.bodies[slot], w.controllers[slot], w.moves[slot], w.nodes[slot]
    if controller.controller == c.PLATFORMER:
        if normal_x * move.up_x + normal_y * move.up_y > -0.999:
            return False
    elif (controller.input_y if normal_x != 0 else controller.input_x) != 0 or (
        controller.input_x * normal_x + controller.input_y * normal_y >= 0
    ):
        return False
    piece = in_view(w)[piece_index]
    if piece.traits & c.IS_DYNAMIC:
        return False
    back, on = piece.x0 - node.x1, piece.x1 - node.x0
    if normal_x != 0:
        back, on = piece.y0 - node.y1, piece.y1 - node.y0
    shift = back if -back <= on else on
    if abs(shift) > controller.corner_correction * c.GRID:
        return False
    move.marks |= c.RESTLESS
    dx, dy = shift * abs(normal_y), shift * abs(normal_x)
    x, y, _ = travel(w, body.x, body.y, dx, dy)
    if x != body.x + dx or y != body.y + dy:
        return False
    past_x, past_y, _ = travel(w, x, y, -normal_x, -normal_y)
    if past_x == x and past_y == y:
        return False
    advance(w, frame, dx, dy)
    # Sideways motion toward the edge would undo the shift.
    if frame.x * dx < 0:
        frame.x = 0.0
    if frame.y * dy < 0:
        frame.y = 0.0
    return True


@inline
def _may_have_lip(w: State, frame: MoveFrame, piece_index: int) -> bool:
    """Whether rounding has had a say in where a piece meets its neighbours."""
    return frame.slanted != 0 or is_rounded(w, in_view(w)[piece_index])


@kernel
def _clear_lip(w: State, frame: MoveFrame, normal_x: int, normal_y: int, piece_index: int) -> bool:
    """Rise over the step or two by which rounding lets one slanted face stand out of the next."""
    body, size = w.bodies[frame.body], length(frame.x, frame.y)
    if frame.lips >= _LIPS_ON_THE_SPOT + length(frame.went_x, frame.went_y) / c.GRID:
        return False  # it only falls back each time
    wall_x, wall_y = unit(normal_x, normal_y)
    for own in range(own_pieces(w).count):
        ours, its = own_pieces(w)[own], in_view(w)[piece_index]
        for index in range(list_near_axes(w, ours, body.x, body.y, its, SLANT_SLACK)):
            face_x, face_y, gap = w.axes[index].x, w.axes[index].y, w.axes[index].gap
            unit_x, unit_y = unit(face_x, face_y)
            depth = -gap / length(face_x, face_y)
            rate = unit_x * wall_y - unit_y * wall_x  # of rising, per step up the lip
            is_level = (face_x == 0 or face_y == 0) and not _may_have_lip(w, frame, piece_index)
            if is_level or not -1 < depth <= SLANT_SLACK or abs(rate) < 0.3:
                continue
            along = abs(frame.x * unit_x + frame.y * unit_y) < _PARALLEL * size + 1
            if not along and not is_floor(w, frame.body, unit_x, unit_y):
                continue
            rise = max(depth, 0.5) / rate  # stopping on the grid may have made it level already
            dx, dy = outward(wall_y * rise), outward(-wall_x * rise)
            if dx * normal_x + dy * normal_y < 0:  # rounding led into the lip
                dx, dy = dx + sign(wall_x), dy + sign(wall_y)
            x, y, _ = travel(w, body.x, body.y, dx, dy)
            if x != body.x + dx or y != body.y + dy:
                return False
            if face_x == 0 or face_y == 0:  # it must get onto the face, or it would only fall back
                on_x, on_y = -sign(wall_x) * abs(face_y), -sign(wall_y) * abs(face_x)
                on_x, on_y = on_x * SLANT_SLACK, on_y * SLANT_SLACK
                if frame.x * on_x + frame.y * on_y < SLANT_SLACK**2:
                    return False
                to_x, to_y, is_stopped = travel(w, x, y, on_x, on_y)
                if is_stopped and not _struck_floor(w, frame.body):
                    return False
                dx, dy = to_x - body.x, to_y - body.y
                frame.x, frame.y = frame.x - (to_x - x), frame.y - (to_y - y)
            advance(w, frame, dx, dy)
            frame.lips += 1
            frame.plane_x, frame.plane_y = (face_x, face_y) if along else (0, 0)
            frame.gap = gap + face_x * dx + face_y * dy
            return True
    return False


@inline
def may_assist(w: State, frame: MoveFrame, piece_index: int) -> bool:
    body = w.bodies[frame.body]
    slanted = _may_have_lip(w, frame, piece_index) and length(frame.x, frame.y) >= SLANT_SLACK
    return slanted or body.step_height > 0 or body.flags & c.HAS_CONTROLLER != 0


@kernel
def assist(w: State, frame: MoveFrame, normal_x: int, normal_y: int, piece_index: int) -> bool:
    """Try to get a body past the surface that it has just reached. Changes the view's pieces."""
    slot = frame.body
    body = w.bodies[slot]
    unit_x, unit_y = unit(normal_x, normal_y)
    if is_floor(w, slot, unit_x, unit_y) or frame.x * unit_x + frame.y * unit_y > -0.5:
        return False
    is_box = in_view(w)[piece_index].hull < 0
    may_have_lip = _may_have_lip(w, frame, piece_index)
    if may_have_lip and _clear_lip(w, frame, normal_x, normal_y, piece_index):
        return True
    is_square = is_box and (normal_x == 0 or normal_y == 0)
    if is_square and frame.mode == c.OWN and body.flags & c.HAS_CONTROLLER:
        controlled = w.controllers[slot].controller != c.NO_CONTROLLER
        if controlled and _round_corner(w, frame, normal_x, normal_y, piece_index):
            return True
    move = w.moves[slot]
    is_wedged = sees_slants(w) and body.touching & c.ON_FLOOR != 0 and frame.mode == c.OWN
    is_wedged = is_wedged and body.velocity_x * move.up_x + body.velocity_y * move.up_y <= 0
    return (frame.grounded or is_wedged) and body.step_height > 0 and _step_up(w, frame)


@kernel
def _snap_down(w: State, frame: MoveFrame, slanted: bool) -> None:
    slot = frame.body
    body, move = w.bodies[slot], w.moves[slot]
    up_x, up_y = move.up_x, move.up_y
    across = frame.went_y * up_x - frame.went_x * up_y
    rising = body.velocity_x * up_x + body.velocity_y * up_y
    if across == 0 or rising > NOISE:
        return
    reach = body.step_height * c.GRID
    if slanted:
        risen = max(frame.went_x * up_x + frame.went_y * up_y, 0.0)
        reach += min(abs(across) * w.work.floor_tangent + risen + SLANT_SLACK, c.EDGE)
    x, y, landed = travel(w, body.x, body.y, outward(-up_x * reach), outward(-up_y * reach))
    if landed and not _struck_floor(w, slot):
        is_edge = not has_face(w, in_view(w)[w.strike.piece], w.strike.x, w.strike.y)
        is_behind = (w.strike.y * up_x - w.strike.x * up_y) * across > 0
        landed = is_edge and is_behind and body.step_height > 0
        if landed:
            x, y, landed = _land_ahead(w, slot, body.x, body.y, sign(across), reach)
    if landed:
        advance(w, frame, x - body.x, y - body.y)
        body.held |= side_of(w.strike.x, w.strike.y)
        if sees_slants(w):
            remember(w, slot, in_view(w)[w.strike.piece].body, w.strike.x, w.strike.y)
        frame.grounded = True
        if frame.mode == c.OWN and in_view(w)[w.strike.piece].traits & c.IS_DYNAMIC == 0:
            body.velocity_x -= rising * up_x
            body.velocity_y -= rising * up_y
            frame.x, frame.y = frame.x * abs(sign(up_y)), frame.y * abs(sign(up_x))


@inline
def stay_on_floor(w: State, frame: MoveFrame) -> None:
    """Bring a body that was on a floor, and did not jump, down over a crest, a dip or a stair."""
    body, move = w.bodies[frame.body], w.moves[frame.body]
    if (body.touching & c.ON_FLOOR == 0 and not frame.grounded) or move.marks & c.DROPPED:
        return
    tilted = (move.up_x != 0 and move.up_y != 0) or (body.floor_x != 0 and body.floor_y != 0)
    slanted = tilted or frame.slanted != 0
    if slanted or body.step_height > 0:
        _snap_down(w, frame, slanted)
