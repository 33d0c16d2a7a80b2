"""What the search knows of fighting: when an attack can help, and what blows have achieved."""

from rectphys._kernels.action.swings import has_foe_ahead
from rectphys._kernels.base.channels import channel_value, is_powered
from rectphys._kernels.base.maths import direction_of
from rectphys._kernels.base.worker_rows import find_worker
from rectphys._kernels.broad_phase.owners import own_kinds, position_of, settings_of, team_of
from rectphys._kernels.control.facing import facing_of, muzzle_of
from rectphys._kernels.language import State, inline, kernel
from rectphys._kernels.search.seen import mix
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts

#: Seconds for which a blow opens the ground round it to the search again.
AFTERMATH = 2
_LONGEST_SHOT = 400  # px
_LONGEST_STREAK = 6
_LEAD = 0.15  # the share of its range by which a foe may be off a shot's line, and yet walk into it


@inline
def wait_of(w: State, slot: int, kind: int) -> int:
    """The ticks until a body's weapon can attack again."""
    index = find_worker(w, slot, 0, 0, kind)
    return int(w.worker_states[index].wait_left) if index >= 0 else 0


@inline
def is_ready(w: State, slot: int, kind: int) -> bool:
    own = w.parts[slot]
    if own_kinds(w, slot) & kind == 0 or wait_of(w, slot, kind) > 1:
        return False
    return is_powered(w, own.sword_channel if kind == parts.SWORD else own.gun_channel)


@kernel
def way_of(w: State, slot: int, kind: int) -> tuple[float, float]:
    """Where a weapon points with no input."""
    x, y = facing_of(w, slot)
    return (x, y) if x != 0 or y != 0 else muzzle_of(w, slot, 0, 0, kind)


@kernel
def _may_hit(w: State, slot: int, kind: int, x: float, y: float) -> bool:
    own, node = w.parts[slot], w.nodes[slot]
    size = float(max(node.x1 - node.x0, node.y1 - node.y0))
    if kind == parts.SWORD:
        half_width = max(size, own.sword_width * c.GRID) / 2 + size / 2
        return has_foe_ahead(w, slot, x, y, 1.5 * size + own.sword_reach * c.GRID, half_width)
    reach = min(own.gun_shot_range, _LONGEST_SHOT) * c.GRID + size
    if own.gun_aimed or own.gun_bounces > 0 or own.gun_gravity_scale != 0:
        return has_foe_ahead(w, slot, x, y, reach, reach)
    return has_foe_ahead(w, slot, x, y, reach, size + _LEAD * reach)


@kernel
def can_attack_help(w: State, slot: int, x: int, y: int) -> bool:
    """With this move, which turns any hero but a tank."""
    for kind in (parts.SWORD, parts.GUN):
        if is_ready(w, slot, kind):
            way_x, way_y = direction_of(x, y) if x != 0 or y != 0 else way_of(w, slot, kind)
            if _may_hit(w, slot, kind, way_x, way_y):
                return True
    return False


@kernel
def is_attacking(w: State, slot: int) -> bool:
    """Whether a swing or a shot of a body's is under way."""
    index = find_worker(w, slot, 0, 0, parts.SWORD)
    is_under_way = index >= 0 and w.worker_states[index].swing_left > 0
    for place in range(w.shots.count):
        is_under_way |= w.shots[place].shooter == slot
    return is_under_way


@kernel
def note_blows(w: State, lead: State) -> None:
    """Call after each tick. Remembers the hero's last blow, and how many came close before it."""
    situation, tick = w.situation, int(w.world.tick) - lead.problem.first_tick
    for index in range(w.events.count):
        event = w.events[index]
        if event.kind == event_kinds.HURT and event.other & c.SLOT_MASK == lead.problem.hero:
            is_soon = tick - situation.blow_tick < AFTERMATH * w.world.tick_rate
            situation.streak = min(situation.streak + 1, _LONGEST_STREAK) if is_soon else 1
            place = mix(mix(event.body & c.SLOT_MASK, event.cell_x), event.cell_y)
            situation.blow, situation.blow_tick = mix(place, event.value), tick


@inline
def _is_at_hand(w: State, lead: State, index: int) -> bool:
    """A fight that the hero has walked away from must not make the whole level new again."""
    row, hero = w.part_states[index], lead.problem.hero
    x, y = position_of(w, row.owner, row.cell_x, row.cell_y)
    distance = max(abs(x - w.bodies[hero].x), abs(y - w.bodies[hero].y))
    return distance < (
        _LONGEST_SHOT * c.GRID if own_kinds(w, hero) & parts.GUN else lead.problem.reach
    )


@kernel
def read_wounds(w: State, lead: State, index: int) -> None:
    """Wounds are a loss on the hero's side, and progress on a foe at hand that must be defeated."""
    situation, hero, row = w.situation, lead.problem.hero, w.part_states[index]
    given = settings_of(w, row.owner, row.cell_x, row.cell_y, parts.HEALTH)
    if row.owner == hero or given.health_vital:
        situation.wounds += row.wounds
        share = row.wounds / given.health_points
        situation.peril += int(100 * share * share)  # the last heart matters most
    elif team_of(w, row.owner) != team_of(w, hero) and _is_at_hand(w, lead, index):
        for place in range(lead.needs.count):
            need = lead.needs[place]
            if need.channel == given.health_channel and channel_value(w, need.channel) < need.count:
                blows = row.wounds * (need.weight - 1) // int(given.health_points)
                situation.worth += blows
                situation.progress += row.wounds << 20


@kernel
def timers_on(w: State, channel: float) -> int:
    count = 0
    for index in range(w.worker_states.count):
        row = w.worker_states[index]
        count += row.kind == parts.TIMER and row.is_on != 0 and row.channel == channel
    return count
