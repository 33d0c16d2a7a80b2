"""Moves one body between ticks, for `move_and_slide`.

For a plain body it is a tick's own move, with the speeds along slopes and walls that Godot's
characters have. Sensors and parts see its path, and its hits are reported, in the next tick.
"""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import NOISE, cosine_sine, length, nearest, unit
from rectphys._kernels.broad_phase.activity import enlist, note_way, report, rouse, unsettle
from rectphys._kernels.broad_phase.owners import is_hero
from rectphys._kernels.broad_phase.roles import is_character
from rectphys._kernels.characters.moving import move_character
from rectphys._kernels.collision.contacts import read_contacts
from rectphys._kernels.collision.gravity import weigh
from rectphys._kernels.collision.sweep import sweep
from rectphys._kernels.collision.view import look_as
from rectphys._kernels.control.inputs import note_start
from rectphys._kernels.gameplay.homes import note_starts
from rectphys._kernels.gameplay.slides import keep_hit, keep_legs
from rectphys._kernels.geometry.sat import MISS
from rectphys._kernels.language import State, kernel
from rectphys._kernels.motion.drivers import drive_followers
from rectphys._kernels.motion.move import move_bodies
from rectphys._kernels.motion.pressing import free_suspects
from rectphys._kernels.motion.settle import settle_stale
from rectphys._state import constants as c

# Radians that Godot adds to `wall_min_slide_angle`, unless it is 0.
_ANGLE_SLACK = 0.01


@kernel
def _pace_on_slope(w: State, slot: int, constant: bool) -> None:
    """The engine keeps the speed across gravity on a slope, so shorten the move beforehand."""
    body, move = w.bodies[slot], w.moves[slot]
    tilt = body.floor_y * move.up_x - body.floor_x * move.up_y
    across = move.y * move.up_x - move.x * move.up_y
    rising = move.x * move.up_x + move.y * move.up_y
    if body.touching & c.ON_FLOOR == 0 or tilt == 0 or across == 0 or rising > 0:
        return
    level = body.floor_x * move.up_x + body.floor_y * move.up_y
    into = min(move.x * body.floor_x + move.y * body.floor_y, 0.0)
    change = across * (level - 1) if constant else -into * tilt
    move.x -= change * move.up_y
    move.y += change * move.up_x


@kernel
def _pace_on_wall(w: State, slot: int) -> None:
    """A floating body goes along the first wall at its full speed, or not at all."""
    body, move = w.bodies[slot], w.moves[slot]
    dx, dy = nearest(move.x), nearest(move.y)
    look_as(w, slot)
    time = MISS if dx == 0 and dy == 0 else sweep(w, body.x, body.y, dx, dy, c.ADJACENT)
    if time == MISS:
        return
    unit_x, unit_y = unit(w.strike.x, w.strike.y)
    left = length(move.x, move.y) * (1 - time)
    along = (move.y * unit_x - move.x * unit_y) * (1 - time)
    least = w.sliders[slot].wall_min_slide_angle
    into = -(move.x * unit_x + move.y * unit_y) * (1 - time)
    is_square = least > 0 and into > cosine_sine(least + _ANGLE_SLACK)[0] * left
    wanted = 0.0 if is_square or abs(along) < NOISE else left if along > 0 else -left
    move.x -= (wanted - along) * unit_y
    move.y += (wanted - along) * unit_x


@kernel
def _close(w: State) -> None:
    """Leave all that took part awake, for the next tick to finish with."""
    for index in range(w.enlisted.count):
        slot = w.enlisted[index]
        body, move = w.bodies[slot], w.moves[slot]
        if body.x != move.start_x or body.y != move.start_y:
            if not is_character(w, slot):
                note_way(w, slot, int(w.world.tick) + 1)
            body.flags |= c.UNSENSED
        if move.trail_points > 0 and w.work.sensors > w.work.areas:
            keep_legs(w, slot)
        rouse(w, slot)
        report(w, slot, 0)
        move.marks = move.stuck = 0
    for index in range(w.work.early_events, w.events.count):
        w.events[index].tick += 1
        if w.work.parts > 0:
            keep_hit(w, index)
    w.work.early_events = w.events.count
    w.enlisted.count = w.turns.count = w.drivers.count = w.trail.count = 0
    w.work.reach = w.work.frame_serial = 0


@kernel
def _move_plainly(w: State, slot: int, seconds: float) -> None:
    body, move, mode = w.bodies[slot], w.moves[slot], int(w.sliders[slot].slide_mode)
    settle_stale(w)
    enlist(w, slot)
    weigh(w, slot)
    if is_hero(w, slot) and note_start(w, slot):
        note_starts(w)
    speed_x, speed_y = body.velocity_x, body.velocity_y
    move.x = speed_x * seconds * c.GRID + body.spare_x
    move.y = speed_y * seconds * c.GRID + body.spare_y
    if mode == c.FLOATING:
        _pace_on_wall(w, slot)
    elif speed_x != 0 or speed_y != 0:
        _pace_on_slope(w, slot, mode == c.CONSTANT_SPEED)
    move.turn = c.WAITING
    push(w.turns, slot)
    move_bodies(w)
    if mode == c.FLOATING:
        body.velocity_x, body.velocity_y = speed_x, speed_y
    drive_followers(w)
    unsettle(w, slot)
    free_suspects(w)
    read_contacts(w, True)


@kernel
def move_alone(w: State, slot: int, seconds: float) -> None:
    """Move a dynamic body that has a `slide_mode` by its velocity."""
    w.events.count = w.work.early_events
    w.work.follows = c.NOBODY
    if is_character(w, slot):
        move_character(w, slot, seconds)
    else:
        _move_plainly(w, slot, seconds)
    _close(w)
