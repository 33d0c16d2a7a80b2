"""When a sword or a gun attacks, and which way."""

import math

from rectphys._kernels.action.rooms import waits_for_hero
from rectphys._kernels.action.shots import fire
from rectphys._kernels.action.sight import nearest_hero, origin_of
from rectphys._kernels.action.swings import swing
from rectphys._kernels.base.channels import is_powered
from rectphys._kernels.base.maths import direction_of, length
from rectphys._kernels.base.worker_rows import drop_worker, find_worker, use_worker
from rectphys._kernels.broad_phase.activity import report
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.broad_phase.owners import box_of, centre_of, is_hero, settings_of, team_of
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.collision.sides import depth_of
from rectphys._kernels.control.facing import facing_of, goes_by_its_path, muzzle_of
from rectphys._kernels.control.inputs import is_held, ticks_in
from rectphys._kernels.control.media import has_moved
from rectphys._kernels.editing.workers import end_swing
from rectphys._kernels.gameplay.changes import announce
from rectphys._kernels.language import State, WorkerState, kernel
from rectphys._state import buttons, event_kinds, parts
from rectphys._state import constants as c

_RECOIL = 0.1  # seconds for which a body that has fired shows it


@kernel
def _extent(w: State, owner: int, x: int, y: int, way_x: float, way_y: float) -> float:
    """How far a body or a cell reaches from its middle along a unit vector."""
    if w.bodies[owner].outline != c.TILE_MAP:
        return depth_of(w, -way_x, -way_y, owner)
    x0, y0, x1, y1 = box_of(w, owner, x, y, 0)
    return (abs(way_x) * (x1 - x0) + abs(way_y) * (y1 - y0)) / 2


@kernel
def _way_gone(w: State, slot: int) -> tuple[float, float]:
    """The way that a body went in this tick. Rising and falling do not count."""
    body, move = w.bodies[slot], w.moves[slot]
    x, y = float(body.went_x), float(body.went_y)
    if not has_moved(w, slot, 0):
        return 0.0, 0.0
    if is_dynamic(body):
        weigh_now(w, slot)
        rise = x * move.up_x + y * move.up_y
        x, y = x - rise * move.up_x, y - rise * move.up_y
    return direction_of(x, y) if length(x, y) >= 1 else (0.0, 0.0)


@kernel
def _lob(w: State, dx: float, dy: float, speed: float, scale: float) -> tuple[float, float]:
    """The flattest aim whose shot falls on an offset, in px. Out of range, it is the furthest."""
    pull_x, pull_y = w.world.gravity_x * scale, w.world.gravity_y * scale
    pull, distance = length(pull_x, pull_y), length(dx, dy)
    if pull == 0:
        return direction_of(dx, dy)
    spare = speed * speed + dx * pull_x + dy * pull_y
    root = spare * spare - (pull * distance) * (pull * distance)
    drop = distance / pull  # half the square of the time that it flies
    if root > 0 and spare > 0:
        drop = (spare - math.sqrt(root)) / (pull * pull)
    return direction_of(dx - pull_x * drop, dy - pull_y * drop)


@kernel
def _aim(w: State, owner: int, x: int, y: int, kind: int) -> tuple[float, float]:
    """The way of an attack now. It is (0, 0) for a gun that waits to see a hero."""
    given = settings_of(w, owner, x, y, kind)
    if kind == parts.GUN and given.gun_aimed:
        hero = nearest_hero(w, owner, x, y, given.gun_sight, team_of(w, owner))
        if hero != c.NOBODY:
            from_x, from_y = origin_of(w, owner, x, y)
            to_x, to_y = centre_of(w, hero)
            dx, dy = (to_x - from_x) / c.GRID, (to_y - from_y) / c.GRID
            return _lob(w, dx, dy, given.gun_speed, given.gun_gravity_scale)
        if not is_hero(w, owner):
            return 0.0, 0.0
    aim_x, aim_y = facing_of(w, owner)
    index = find_worker(w, owner, x, y, kind)
    if index >= 0 and goes_by_its_path(w, owner):
        aim_x, aim_y = w.worker_states[index].aim_x, w.worker_states[index].aim_y
    return (aim_x, aim_y) if aim_x != 0 or aim_y != 0 else muzzle_of(w, owner, x, y, kind)


@kernel
def _count_down(w: State, row: WorkerState) -> None:
    row.wait_left = max(row.wait_left - 1, 0.0)
    if row.swing_left == 0:
        return
    row.swing_left = max(row.swing_left - 1, 0.0)
    if row.swing_left == 0:
        report(w, row.owner, 0)
        if row.kind == parts.SWORD:
            end_swing(w, row.owner, row.cell_x, row.cell_y)


@kernel
def _keep_up(w: State, owner: int, x: int, y: int, kind: int) -> bool:
    """Take a weapon's row through a tick, and say whether it must still wait."""
    index, is_waiting = find_worker(w, owner, x, y, kind), False
    if index >= 0:
        row = w.worker_states[index]
        _count_down(w, row)
        is_waiting = row.wait_left > 0
        if row.swing_left > 0:
            return is_waiting
        is_aimed = kind == parts.GUN and settings_of(w, owner, x, y, kind).gun_aimed != 0
        if not (is_aimed or goes_by_its_path(w, owner)):
            row.aim_x = row.aim_y = 0.0
        if not is_waiting and row.aim_x == 0 and row.aim_y == 0:
            drop_worker(w, index)
    way_x, way_y = _way_gone(w, owner) if goes_by_its_path(w, owner) else (0.0, 0.0)
    if way_x != 0 or way_y != 0:
        row = use_worker(w, owner, x, y, kind)
        row.aim_x, row.aim_y = way_x, way_y
    return is_waiting


@kernel
def _attack(w: State, owner: int, x: int, y: int, kind: int) -> None:
    aim_x, aim_y = _aim(w, owner, x, y, kind)
    if aim_x == 0 and aim_y == 0:
        return
    given, row = settings_of(w, owner, x, y, kind), use_worker(w, owner, x, y, kind)
    row.aim_x, row.aim_y = aim_x, aim_y
    announce(w, event_kinds.ATTACK, c.NOBODY, owner, x, y)
    report(w, owner, 0)
    if kind == parts.SWORD:
        row.swing_left = max(ticks_in(w, given.sword_time), 1.0)
        row.wait_left = max(ticks_in(w, given.sword_cooldown), row.swing_left)
        return
    row.wait_left = max(ticks_in(w, given.gun_cooldown), 1.0)
    row.swing_left = min(max(ticks_in(w, _RECOIL), 1.0), row.wait_left)
    girth = min(_extent(w, owner, x, y, 1.0, 0.0), _extent(w, owner, x, y, 0.0, 1.0))
    fire(w, owner, x, y, aim_x, aim_y, _extent(w, owner, x, y, aim_x, aim_y), girth)


@kernel
def run_weapon(w: State, owner: int, x: int, y: int, kind: int) -> bool:
    """Says whether the next tick must look at it, though no edit and no channel has changed."""
    given = settings_of(w, owner, x, y, kind)
    is_waiting = _keep_up(w, owner, x, y, kind)
    is_wanted = is_powered(w, given.sword_channel if kind == parts.SWORD else given.gun_channel)
    if is_hero(w, owner):
        is_wanted &= is_held(w.controllers[owner], buttons.ATTACK)
    if is_wanted and not is_waiting and not waits_for_hero(w, owner, x, y):
        _attack(w, owner, x, y, kind)
    index = find_worker(w, owner, x, y, kind) if kind == parts.SWORD else -1
    if index >= 0 and w.worker_states[index].swing_left > 0:
        aim_x, aim_y = w.worker_states[index].aim_x, w.worker_states[index].aim_y
        depth = _extent(w, owner, x, y, aim_x, aim_y)
        swing(w, owner, x, y, aim_x, aim_y, depth, _extent(w, owner, x, y, -aim_y, aim_x))
    return is_wanted or is_waiting or goes_by_its_path(w, owner)
