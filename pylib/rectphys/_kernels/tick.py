"""One tick, as a list of stages."""

from rectphys._kernels.action.rooms import follow_heroes, welcome_arrivals
from rectphys._kernels.action.shots import move_shots
from rectphys._kernels.action.sight import watch_heroes
from rectphys._kernels.action.tanks import turn_hulls
from rectphys._kernels.action.workers import run_workers
from rectphys._kernels.broad_phase.activity import (
    unsettle,
)
from rectphys._kernels.characters.moving import note_characters
from rectphys._kernels.collision.contacts import read_contacts
from rectphys._kernels.collision.monitors import monitor_contacts
from rectphys._kernels.gameplay.crouch import change_heights
from rectphys._kernels.gameplay.homes import note_starts
from rectphys._kernels.gameplay.machines import update_doors
from rectphys._kernels.gameplay.meetings import meet_parts
from rectphys._kernels.gameplay.play import play_parts
from rectphys._kernels.gameplay.poses import log_poses
from rectphys._kernels.gameplay.sensors import sense, sense_later
from rectphys._kernels.gameplay.slides import forget_slides, recall_slides
from rectphys._kernels.gameplay.states import run_states
from rectphys._kernels.language import State, kernel
from rectphys._kernels.motion.closing import close
from rectphys._kernels.motion.drivers import (
    drive,
    drive_followers,
    plan_drivers,
)
from rectphys._kernels.motion.dropping import drop
from rectphys._kernels.motion.move import move_bodies
from rectphys._kernels.motion.pressing import free_suspects, hold_still, press_on
from rectphys._kernels.motion.settle import settle_stale
from rectphys._kernels.motion.turning import turn_drivers
from rectphys._kernels.motion.turns import give_turns, give_turns_to_resting
from rectphys._state import constants as c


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


@kernel
def _simulate_resting(w: State) -> None:
    """Give resting bodies the tick that they skip. Tests show that it changes nothing."""
    give_turns_to_resting(w)
    move_bodies(w)
    read_contacts(w, False)
    close(w)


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
    give_turns(w)  # reads `awake_dynamic`; writes velocities, `turns`, `crushed` and `droppers`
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
    close(w)  # empties `enlisted`; writes `moved`, `changed`, the awake sets and the digest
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
