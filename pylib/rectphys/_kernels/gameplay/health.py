"""Who can be hurt, and what a blow does."""

from rectphys._kernels.base.channels import channel_value, put_channel
from rectphys._kernels.base.maths import direction_of, sign
from rectphys._kernels.base.part_rows import find_state, is_gone
from rectphys._kernels.broad_phase.activity import is_frozen, report
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.broad_phase.owners import has_part, is_hero, is_in_play, settings_of, team_of
from rectphys._kernels.collision.events import emit, id_of
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.control.inputs import ticks_in
from rectphys._kernels.editing.edits import apply_row
from rectphys._kernels.editing.lifecycle import stir
from rectphys._kernels.editing.parts import set_wounds
from rectphys._kernels.gameplay.changes import take
from rectphys._kernels.gameplay.heroes import die, lose
from rectphys._kernels.language import Event, State, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts
from rectphys._state.ops import Op

_STUN = 0.2  # seconds in which a controller leaves a knock-back alone
_HOP = 0.75  # the share of a knock-back's speed that goes upward too, where there is gravity


@kernel
def health_of(w: State, slot: int, x: int, y: int) -> int:
    """What is left. It is 0 for a dead hero, and with no `Health`."""
    if not has_part(w, slot, x, y, parts.HEALTH):
        return 0
    death = find_state(w, slot, x, y, parts.DEATH)
    if death >= 0 and w.part_states[death].is_gone:
        return 0
    index = find_state(w, slot, x, y, parts.HEALTH)
    wounds = w.part_states[index].wounds if index >= 0 else 0
    return max(int(settings_of(w, slot, x, y, parts.HEALTH).health_points) - wounds, 0)


@kernel
def is_foe(w: State, team: float, slot: int, x: int, y: int) -> bool:
    """Whether a team's blow means anything to a body or a cell."""
    if not is_in_play(w, slot) or not (is_hero(w, slot) or has_part(w, slot, x, y, parts.HEALTH)):
        return False
    is_there = w.bodies[slot].outline != c.TILE_MAP or not is_gone(w, slot, x, y)
    return is_there and team_of(w, slot) != team


@kernel
def is_safe(w: State, slot: int) -> bool:
    """From weapons."""
    if not is_hero(w, slot):
        return False
    controller = w.controllers[slot]
    return w.world.finished != 0 or controller.safe_left + controller.hurt_left > 0


@kernel
def _announce_blow(
    w: State, kind: int, slot: int, x: int, y: int, by: int, by_x: int, by_y: int
) -> Event:
    """Its cell is the one that was hurt, or else the one that did it."""
    emit(w, kind, id_of(w, slot), id_of(w, by), 0, 0)
    event = w.events[w.events.count - 1]
    if w.bodies[slot].outline == c.TILE_MAP:
        event.has_cell, event.cell_x, event.cell_y = 1, x, y
    elif by != c.NOBODY and w.bodies[by].outline == c.TILE_MAP:
        event.has_cell, event.cell_x, event.cell_y = 1, by_x, by_y
    return event


@kernel
def defeat(w: State, slot: int, x: int, y: int, by: int, by_x: int, by_y: int) -> None:
    """End what has no health left."""
    if is_hero(w, slot):
        die(w, slot, by, by_x, by_y)
        return
    given = settings_of(w, slot, x, y, parts.HEALTH)
    key = given.health_channel
    put_channel(w, key, channel_value(w, key) + 1)
    event = _announce_blow(w, event_kinds.DEFEAT, slot, x, y, by, by_x, by_y)
    event.channel, event.value = int(key), channel_value(w, key)
    if given.health_vital:
        lose(w, slot, x, y)
    take(w, slot, x, y, parts.HEALTH)


@kernel
def hurt(w: State, slot: int, x: int, y: int, damage: int, by: int, by_x: int, by_y: int) -> bool:
    """Deal a blow to a foe, and say whether it lives. `by` may be NOBODY."""
    left = max(health_of(w, slot, x, y) - damage, 0)
    if has_part(w, slot, x, y, parts.HEALTH):
        given = settings_of(w, slot, x, y, parts.HEALTH)
        set_wounds(w, slot, x, y, int(given.health_points) - left)
        _announce_blow(w, event_kinds.HURT, slot, x, y, by, by_x, by_y).value = left
        report(w, slot, 0)
        if is_hero(w, slot):
            w.controllers[slot].hurt_left = ticks_in(w, given.health_safe_time)
            stir(w, slot)
    if left == 0:
        defeat(w, slot, x, y, by, by_x, by_y)
    return left > 0


@kernel
def knock_back(w: State, slot: int, x: float, y: float, speed: float) -> None:
    """Throw a body some way. With gravity, it hops to that side."""
    if speed == 0 or not is_dynamic(w.bodies[slot]) or is_frozen(w, slot):
        return
    weigh_now(w, slot)
    move = w.moves[slot]
    x, y = direction_of(x, y)
    if move.gravity > 0:
        side = sign(y * move.up_x - x * move.up_y)
        x, y = _HOP * move.up_x - side * move.up_y, _HOP * move.up_y + side * move.up_x
    apply_row(w, slot, Op.KNOCK_BACK, speed * x, speed * y, _STUN)
