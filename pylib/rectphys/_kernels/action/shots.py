"""Shots in flight. They are rows of `shots` and no bodies, so nothing else has to look at them."""

from rectphys._kernels.action.sight import (
    STRETCH,
    is_met_from_behind,
    is_own,
    look_as_box,
    origin_of,
    place_of,
    time_to,
    walls_of,
)
from rectphys._kernels.base.maths import clamp, length, nearest, outward, unit, within
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.broad_phase.owners import settings_of, team_of
from rectphys._kernels.collision.view import in_view, look
from rectphys._kernels.control.media import has_moved
from rectphys._kernels.gameplay.health import hurt, is_foe, is_safe, knock_back
from rectphys._kernels.geometry.sat import INSIDE, MISS
from rectphys._kernels.language import Piece, Shot, State, extend, inline, kernel
from rectphys._state import constants as c
from rectphys._state import parts

_EVERYTHING = c.SOLIDS | c.SENSORS | c.ANY_LAYER
_MOST_OVERTAKING = 64 * c.GRID  # in a tick: a faster body may pass over a shot
_MOST_LEGS = 8  # of one shot in one tick
_CLEARANCE = 2  # steps by which a shot leaves a slanted face, against rounding
# What a leg ended at.
_NOTHING, _WALL, _FOE, _BURIED = range(4)


@inline
def _is_fast(w: State, slot: int) -> bool:
    """Whether a body came far enough in this tick to have passed right over a shot."""
    body, shape = w.bodies[slot], w.shapes[slot]
    least = 0 if not shape.is_box else min(shape.x1 - shape.x0, shape.y1 - shape.y0)
    return has_moved(w, slot, 0) and max(abs(body.went_x), abs(body.went_y)) > max(least, c.GRID)


@kernel
def _role_of(w: State, shot: Shot, piece: Piece) -> int:
    body = w.bodies[piece.body]
    if body.flags & c.ABSENT or is_own(w, piece, shot.shooter, shot.cell_x, shot.cell_y):
        return _NOTHING
    x, y = place_of(w, piece)
    if is_foe(w, shot.team, piece.body, x, y):
        return _FOE
    layer, is_sensor = int(body.layer), piece.traits & c.IS_SENSOR != 0
    if piece.cell >= 0:
        hull = w.hulls[piece.source]
        layer = hull.layer if hull.layer >= 0 else layer
        is_sensor = hull.kinds & parts.SENSOR_TILE != 0
    return _WALL if layer & shot.walls != 0 and not is_sensor else _NOTHING


@kernel
def _first_in_view(w: State, shot: Shot, dx: int, dy: int, overtaking: int) -> int:
    """What a shot meets first, with `strike` filled. Of ties, a foe wins, and then a face.

    `overtaking` is below 0 while it is still in a gun that may stand in a wall.
    """
    strike, found, best = w.strike, _NOTHING, 0
    strike.time = MISS
    for index in range(in_view(w).count):
        piece, contact = in_view(w)[index], w.contacts[0]
        time, is_overtaken = time_to(w, piece, shot.x, shot.y, dx, dy), False
        if overtaking > 0 and time != INSIDE and _is_fast(w, piece.body):
            x, y = w.bodies[piece.body].went_x, w.bodies[piece.body].went_y
            is_overtaken = 0 <= time_to(w, piece, shot.x + x, shot.y + y, -x, -y) < 1
            time = INSIDE if is_overtaken else time_to(w, piece, shot.x, shot.y, dx, dy)
        if time == MISS or time > strike.time:
            continue
        role = _role_of(w, shot, piece)
        if role == _WALL and time == INSIDE:
            role = _NOTHING if overtaking < 0 or piece.traits & c.IS_ONE_WAY else _BURIED
        elif role == _WALL and is_met_from_behind(w, piece):
            role = _NOTHING
        rank = 2 * (role == _FOE) + (time >= 0 and contact.x2 == 0 and contact.y2 == 0)
        if role != _NOTHING and (time < strike.time or rank > best):
            found, best = role, rank
            strike.time, strike.piece, strike.x, strike.y = time, index, contact.x, contact.y
    return found


@kernel
def _run_leg(w: State, shot: Shot, dx: int, dy: int, overtaking: int) -> int:
    """Move a shot until it meets something, and say what."""
    stretches = max(abs(dx), abs(dy)) // STRETCH + 1
    look_as_box(w, shot.half, _EVERYTHING, -1)
    for stretch in range(stretches):
        x, y = shot.x + dx * stretch // stretches, shot.y + dy * stretch // stretches
        margin = c.ADJACENT + (max(overtaking, 0) if stretch == 0 else 0)
        look(w, x, y, dx // stretches, dy // stretches, margin)
        found = _first_in_view(w, shot, dx, dy, overtaking)
        if found != _NOTHING and w.strike.time * stretches <= stretch + 1:
            time = max(w.strike.time, 0.0)
            shot.x, shot.y = shot.x + nearest(dx * time), shot.y + nearest(dy * time)
            return found
    shot.x, shot.y = within(shot.x + dx, c.FAR), within(shot.y + dy, c.FAR)
    return _NOTHING


@kernel
def _bounce(w: State, shot: Shot) -> None:
    x, y = unit(w.strike.x, w.strike.y)
    into = min(shot.velocity_x * x + shot.velocity_y * y, 0.0)
    shot.velocity_x = clamp(shot.velocity_x - 2 * into * x, c.MAX_SPEED) + 0.0
    shot.velocity_y = clamp(shot.velocity_y - 2 * into * y, c.MAX_SPEED) + 0.0
    shot.bounces -= 1
    if x != 0 and y != 0:
        shot.x, shot.y = shot.x + outward(x * _CLEARANCE), shot.y + outward(y * _CLEARANCE)


@kernel
def _goes_on(w: State, shot: Shot, found: int) -> bool:
    """Have a shot do what it does at the end of a leg."""
    if found == _WALL and shot.bounces > 0:
        _bounce(w, shot)
        return True
    if found == _FOE:
        piece = in_view(w)[w.strike.piece]
        foe = piece.body
        x, y = place_of(w, piece)
        by, by_x, by_y = shot.shooter, shot.cell_x, shot.cell_y
        if not is_safe(w, foe) and hurt(w, foe, x, y, shot.damage, by, by_x, by_y):
            knock_back(w, foe, shot.velocity_x, shot.velocity_y, shot.knock_back)
    return found == _NOTHING


@kernel
def _fly(w: State, shot: Shot, overtaking: int) -> bool:
    """Take a shot through a tick, and say whether it is still in flight."""
    rate, share = float(w.world.tick_rate), 1.0
    speed_x = clamp(shot.velocity_x + shot.pull_x / rate, c.MAX_SPEED)
    speed_y = clamp(shot.velocity_y + shot.pull_y / rate, c.MAX_SPEED)
    shot.velocity_x, shot.velocity_y = speed_x + 0.0, speed_y + 0.0
    for leg in range(_MOST_LEGS):
        x, y = shot.velocity_x * share * c.GRID / rate, shot.velocity_y * share * c.GRID / rate
        distance = length(x, y)
        is_last = distance >= shot.range_left
        if is_last and distance > 0:
            x, y = x * shot.range_left / distance, y * shot.range_left / distance
        found = _run_leg(w, shot, nearest(x), nearest(y), overtaking if leg == 0 else 0)
        time = 1.0 if found == _NOTHING else max(w.strike.time, 0.0)
        shot.range_left = max(shot.range_left - length(x, y) * time, 0.0)
        share *= 1 - time
        if not _goes_on(w, shot, found):
            return False
        if found == _NOTHING:
            return not is_last and max(abs(shot.x), abs(shot.y)) <= c.EDGE
    return True


@kernel
def move_shots(w: State) -> None:
    shots, kept, overtaking = w.shots, 0, 0
    for index in range(w.moved.count):
        body = w.bodies[w.moved[index]]
        if body.kind != c.FREE and _is_fast(w, w.moved[index]):
            overtaking = max(overtaking, abs(body.went_x), abs(body.went_y))
    for index in range(shots.count):
        if _fly(w, shots[index], min(overtaking, _MOST_OVERTAKING)):
            shots[kept] = shots[index]
            kept += 1
    shots.count = kept


@kernel
def fire(
    w: State, owner: int, x: int, y: int, aim_x: float, aim_y: float, depth: float, girth: float
) -> None:
    """Add a shot, which is swept from the middle of its gun to `depth` from there, and clear."""
    if w.shots.count >= c.MAX_SHOTS:
        w.work.limits_met |= c.TOO_MANY_SHOTS
        return
    given, shot, world = settings_of(w, owner, x, y, parts.GUN), extend(w.shots), w.world
    shot.shooter, shot.cell_x, shot.cell_y, shot.team = owner, x, y, team_of(w, owner)
    at_x, at_y = origin_of(w, owner, x, y)
    shot.x, shot.y, shot.padding = within(at_x, c.FAR), within(at_y, c.FAR), 0
    shot.half = max(nearest(min(given.gun_shot_size * c.GRID / 2, girth)), 1)
    shot.damage, shot.bounces = int(given.gun_damage), int(given.gun_bounces)
    shot.walls = (walls_of(w, owner) & ~int(given.gun_passes)) << 32 >> 32
    shot.velocity_x, shot.velocity_y = given.gun_speed * aim_x + 0.0, given.gun_speed * aim_y + 0.0
    shot.pull_x = clamp(world.gravity_x * given.gun_gravity_scale, c.MAX_ACCELERATION) + 0.0
    shot.pull_y = clamp(world.gravity_y * given.gun_gravity_scale, c.MAX_ACCELERATION) + 0.0
    shot.range_left, shot.knock_back = given.gun_shot_range * c.GRID, given.gun_knock_back
    depth += shot.half * (abs(aim_x) + abs(aim_y))
    overtaking = 0 if is_dynamic(w.bodies[owner]) else -1
    found = _run_leg(w, shot, outward(aim_x * depth), outward(aim_y * depth), overtaking)
    if not _goes_on(w, shot, found):
        w.shots.count -= 1
