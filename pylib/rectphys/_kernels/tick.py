"""One tick, as a list of stages."""

from rectphys._kernels.action.rooms import follow_heroes, welcome_arrivals
from rectphys._kernels.action.shots import move_shots
from rectphys._kernels.action.sight import watch_heroes
from rectphys._kernels.action.tanks import turn_hulls
from rectphys._kernels.action.workers import run_workers
from rectphys._kernels.base.lists import exclude, include, next_member, push
from rectphys._kernels.base.maths import nearest
from rectphys._kernels.broad_phase.activity import (
    enlist,
    is_frozen,
    island_of,
    make_stale,
    note_way,
    report,
    unsettle,
)
from rectphys._kernels.broad_phase.grid import follow
from rectphys._kernels.broad_phase.neighbour_cache import keep_cache, near_reach, wants_caches
from rectphys._kernels.broad_phase.prefetching import AHEAD, MANY, prefetch_forces, prefetch_state
from rectphys._kernels.broad_phase.roles import is_character
from rectphys._kernels.characters.moving import note_characters
from rectphys._kernels.collision.contacts import read_contacts
from rectphys._kernels.collision.events import emit, id_of
from rectphys._kernels.collision.gravity import weigh
from rectphys._kernels.collision.monitors import monitor_contacts
from rectphys._kernels.collision.sides import forget_home
from rectphys._kernels.gameplay.crouch import change_heights
from rectphys._kernels.gameplay.homes import note_starts
from rectphys._kernels.gameplay.machines import update_doors
from rectphys._kernels.gameplay.meetings import meet_parts
from rectphys._kernels.gameplay.play import play_parts
from rectphys._kernels.gameplay.poses import log_poses
from rectphys._kernels.gameplay.sensors import sense, sense_later
from rectphys._kernels.gameplay.slides import forget_slides, recall_slides
from rectphys._kernels.gameplay.states import run_states
from rectphys._kernels.language import State, inline, kernel, prefetch
from rectphys._kernels.motion.drivers import (
    drive,
    drive_followers,
    plan_drivers,
)
from rectphys._kernels.motion.dropping import drop
from rectphys._kernels.motion.forces import apply_forces
from rectphys._kernels.motion.move import move_bodies
from rectphys._kernels.motion.pressing import free_suspects, hold_still, press_on
from rectphys._kernels.motion.settle import settle_stale
from rectphys._kernels.motion.turning import turn_drivers
from rectphys._state import constants as c
from rectphys._state import event_kinds


@inline
def _keep_cache(w: State, slot: int, now: int) -> None:
    """A body that touches something is taken to go on as it went, and any other as it wants to."""
    body, move = w.bodies[slot], w.moves[slot]
    on_x, on_y = dx, dy = nearest(move.x), nearest(move.y)
    if body.touching:
        has_moved = body.went_tick == now - 1
        on_x, on_y = body.went_x * has_moved, body.went_y * has_moved
    margin = c.ADJACENT + near_reach(w, w.work.last_reach, dx, dy)
    keep_cache(w, slot, dx, dy, margin, on_x, on_y)


@inline
def _give_turn(w: State, slot: int, now: int) -> None:
    enlist(w, slot)
    weigh(w, slot)
    apply_forces(w, slot, True)
    move = w.moves[slot]
    move.turn = c.WAITING
    move.marks |= c.HAD_TURN
    push(w.turns, slot)
    if abs(move.x) >= w.work.reach or abs(move.y) >= w.work.reach:
        w.work.reach = min(int(max(abs(move.x), abs(move.y))) + 1, c.MAX_REACH)
    if w.bodies[slot].flags & c.CRUSHED:
        push(w.crushed, slot)
    if wants_caches(w):
        _keep_cache(w, slot, now)


@kernel
def _visit_character(w: State, slot: int) -> None:
    """It has made its move, unless an order or a part has one for it."""
    push(w.characters, slot)
    if w.bodies[slot].flags & (c.ORDERS | c.TOUCHES_PART | c.HAS_CONTROLLER):
        _give_turn(w, slot, int(w.world.tick))
    else:
        enlist(w, slot)
        w.moves[slot].marks |= c.HAD_TURN


@kernel
def _announce_sprinters(w: State) -> None:
    """Once all caches are made, have those along each path list its body."""
    for index in range(w.sprinters.count):
        follow(w, w.sprinters[index])
    w.sprinters.count = 0


@kernel
def _give_turns(w: State) -> None:
    """Apply forces to each awake dynamic body, and set the frozen ones aside."""
    end, now = w.bodies.count, int(w.world.tick)
    slot = next_member(w.awake_dynamic, 0, end)
    is_large = w.work.last_movers > MANY
    while slot < end:
        if is_large and slot + AHEAD < end:
            prefetch_forces(w, slot + AHEAD)
        if is_frozen(w, slot):
            enlist(w, slot)
            exclude(w.awake_dynamic, slot)
            w.bodies[slot].flags |= c.STALE
            if w.bodies[slot].flags & c.HAS_STAND_IN:
                w.stand_ins[slot].was_seen = False
        elif is_character(w, slot):
            _visit_character(w, slot)
        else:
            _give_turn(w, slot, now)
        slot = next_member(w.awake_dynamic, slot + 1, end)
    _announce_sprinters(w)


@kernel
def _press_on_crushed(w: State) -> None:
    for index in range(w.crushed.count):
        unsettle(w, w.crushed[index])
        if w.moves[w.crushed[index]].marks & c.PINCHED == 0:
            press_on(w, w.crushed[index])
        crusher = w.bodies[w.crushed[index]].crusher
        if crusher == c.NOBODY or w.moves[crusher].marks & c.DRIVEN == 0:
            hold_still(w, w.crushed[index])
    w.crushed.count = 0


@inline
def _note_change(w: State, slot: int, now: int) -> bool:
    """List a body that this tick changed, and say whether it did."""
    body, move = w.bodies[slot], w.moves[slot]
    moved = body.x != move.start_x or body.y != move.start_y or move.marks & c.MOVED != 0
    moved |= body.went_tick == now  # by `move_and_slide`
    sped = body.velocity_x != move.start_velocity_x or body.velocity_y != move.start_velocity_y
    if moved:
        push(w.moved, slot)
        note_way(w, slot, now)
        is_near = -c.EDGE <= body.x <= c.EDGE and -c.EDGE <= body.y <= c.EDGE
        if not is_near and body.flags & c.SIMULATED:
            body.flags &= ~c.SIMULATED
            emit(w, event_kinds.ESCAPE, id_of(w, slot), 0, 0, 0)
    if not (moved or sped or move.marks & c.RESTLESS):
        return False
    if w.work.keeps_digest and (moved or sped):
        state = (body.x * 0x9E3779B97F4A7C1 + body.y) * 0x2545F4914F6CDD1D + slot
        speeds = int(body.velocity_x * 1e9) * 0x632BE5AB + int(body.velocity_y * 1e9)
        w.work.digest += (state ^ state >> 29 ^ speeds) * 0x5851F42D4C957F2D
    report(w, slot, c.REPORT_MOVED if moved else 0)
    return True


@inline
def _discharge(w: State, slot: int, stays_awake: bool) -> None:
    body, move = w.bodies[slot], w.moves[slot]
    if body.flags & (c.HAS_FORM | c.PLACED) == c.HAS_FORM:
        forget_home(w, slot)
    body.flags &= ~(c.FRESH | c.UNSENSED)
    if move.marks & c.HAD_TURN == 0 and body.flags & c.RESTING == 0:
        return
    if not stays_awake:
        body.flags |= c.RESTING
        exclude(w.awake_dynamic, slot)
    elif body.flags & (c.RESTING | c.CRUSHED):
        body.flags &= ~c.RESTING
        include(w.awake_dynamic, slot)
        if body.flags & c.CRUSHED and body.crusher == c.NOBODY:
            make_stale(w, slot)


@kernel
def _close(w: State) -> None:
    """Note what changed, and put to rest each island in which nothing did."""
    enlisted, joined, now = w.enlisted, 0, int(w.world.tick)
    w.work.digest = 0
    for index in range(enlisted.count):
        if enlisted.count > MANY and index + AHEAD < enlisted.count:
            prefetch_state(w, enlisted[index + AHEAD])
            prefetch(w.links[enlisted[index + AHEAD]], 0)
        slot = enlisted[index]
        move, changed = w.moves[slot], _note_change(w, slot, now)
        if move.marks & c.QUEUED == 0:  # an island of one
            _discharge(w, slot, changed)
            move.marks = move.stuck = 0
            continue
        if changed:
            w.moves[island_of(w, slot)].marks |= c.AWAKE_ISLAND
        enlisted[joined] = slot
        joined += 1
    for index in range(joined):
        slot = enlisted[index]
        _discharge(w, slot, w.moves[island_of(w, slot)].marks & c.AWAKE_ISLAND != 0)
    for index in range(joined):
        w.moves[enlisted[index]].marks = w.moves[enlisted[index]].stuck = 0
    if w.turns.count + w.drivers.count > 0:
        w.work.last_movers, w.work.last_reach = w.turns.count + w.drivers.count, w.work.reach
    enlisted.count = w.turns.count = w.drivers.count = w.trail.count = 0
    w.work.reach = w.work.frame_serial = 0


@kernel
def _simulate_resting(w: State) -> None:
    """Give resting bodies the tick that they skip. Tests show that it changes nothing."""
    now = int(w.world.tick)
    for slot in range(w.bodies.count):
        if slot + AHEAD < w.bodies.count:
            prefetch_forces(w, slot + AHEAD)
        if w.bodies[slot].flags & c.RESTING and not is_frozen(w, slot):
            _give_turn(w, slot, now)
    _announce_sprinters(w)
    move_bodies(w)
    read_contacts(w, False)
    _close(w)


@kernel
def _drop_through(w: State) -> None:
    for index in range(w.droppers.count):
        drop(w, w.droppers[index])
    w.droppers.count = 0


@kernel
def tick(w: State) -> None:
    """Each stage reads the saved records and the broad phase. Its comment has the rest."""
    w.world.tick += 1
    w.moved.count = 0
    w.work.follows, first_event = c.NOBODY, w.events.count
    if w.work.doors_due:
        update_doors(w)  # reads `channels`; writes `part_states` and, as edits do, bodies
    if w.work.rooms > 0 and w.work.has_arrivals:
        welcome_arrivals(w)  # reads the awake sets; writes `residents`
    if w.work.chasers > 0:
        watch_heroes(w)  # writes chasers' controllers, and wakes those that see a hero move
    if w.work.simulate_resting:
        _simulate_resting(w)
    settle_stale(w)  # reads `stale`; writes places, contacts and the awake sets
    plan_drivers(w)  # reads `awake_unyielding`; writes routes, `drivers` and their `moves`
    _give_turns(w)  # reads `awake_dynamic`; writes velocities, `turns`, `crushed` and `droppers`
    if w.starters.count > 0:
        note_starts(w)  # empties `starters`; writes controllers
    if w.drivers.count > 0:
        drive(w, 0, c.FIRST_DRIVE)  # reads `drivers`; writes places and `unfelt`
    if w.turners.count > 0:
        turn_drivers(w)  # reads `turners`; writes rotations, places, `unfelt` and `brushed`
    _press_on_crushed(w)  # empties `crushed`; writes places and `unfelt`
    _drop_through(w)  # empties `droppers`; writes places
    move_bodies(w)  # reads `turns`; writes places, velocities, `unfelt` and `trail`
    drive_followers(w)  # reads `enlisted`; writes `drivers`, places and `unfelt`
    free_suspects(w)  # reads `unfelt`; writes places
    read_contacts(w, False)  # empties `unfelt`; writes contacts and islands
    if w.work.monitors > 0:
        monitor_contacts(w)  # reads `enlisted`
    if w.slide_legs.count > 0:
        recall_slides(w)  # reads `slide_legs`; writes `trail` and `slid`
    if (w.work.sensors > 0 or w.pairs.count > 0) and not w.work.skips_sensors:
        sense(w)  # reads `enlisted` and `trail`; writes `pairs`
    if w.work.parts > 0 or w.touches.count > 0:
        meet_parts(w, first_event)  # reads `enlisted` and `trail`; writes `meetings` and `touches`
    forget_slides(w)  # empties `slid`, `slide_legs` and `slide_hits`
    note_characters(w)  # empties `characters`; writes their ways
    _close(w)  # empties `enlisted`; writes `moved`, `changed`, the awake sets and the digest
    if w.put_off.count > 0:
        sense_later(w)  # empties `put_off`; writes the awake sets
    if w.crouchers.count > 0:
        change_heights(w)  # empties `crouchers`; writes bodies, as edits do
    if w.tanks.count > 0:
        turn_hulls(w)  # empties `tanks`; writes bodies, as edits do
    if w.meetings.count > 0:
        play_parts(w)  # empties `meetings`; writes `part_states`, `channels` and bodies
    if w.shots.count > 0:
        move_shots(w)  # reads `moved`; writes `shots`, and all that a blow does
    if w.work.workers > 0:
        run_workers(w)  # reads `busy`; writes `worker_states`, `blows`, `shots` and new bodies
    if w.work.states_due:
        run_states(w)  # writes `part_states`, `channels` and bodies
    if w.work.rooms > 0:
        follow_heroes(w)  # reads `heroes`; writes controllers, and the residents of their rooms
    if w.work.doors_due:
        update_doors(w)
    if w.work.logs_poses:
        log_poses(w)  # reads `moved`; writes `poses` and `logged`
