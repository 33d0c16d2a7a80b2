"""Has parts act on the bodies that met them, once the tick's motion is over."""

from rectphys._kernels.base.part_rows import is_gone
from rectphys._kernels.broad_phase.owners import (
    has_part,
    is_in_play,
    settings_of,
)
from rectphys._kernels.control.media import has_moved
from rectphys._kernels.editing.lifecycle import stir
from rectphys._kernels.gameplay.hazards import harm, is_harmful, is_stomp, stomp, would_kill
from rectphys._kernels.gameplay.heroes import (
    enter_portal,
    pick_up,
    reach_checkpoint,
    reach_goal,
)
from rectphys._kernels.gameplay.machines import (
    press,
    tread,
    unlock,
)
from rectphys._kernels.gameplay.springs import spring
from rectphys._kernels.language import Meeting, State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import parts

_MEDIA = parts.WATER | parts.WIND | parts.LADDER | parts.RAFT


@kernel
def _is_there(w: State, met: Meeting, kind: int) -> bool:
    """Whether a meeting has a kind of part that no earlier one has taken away."""
    if met.kinds & kind == 0 or not is_in_play(w, met.owner):
        return False
    x, y = met.cell_x, met.cell_y
    return has_part(w, met.owner, x, y, kind) and not is_gone(w, met.owner, x, y)


@inline
def _is_on_side(met: Meeting, sides: float) -> bool:
    return sides == c.SIDES or met.sides & int(sides) != 0


@kernel
def _worst_hazard(w: State, first: int, last: int, is_on_raft: bool) -> tuple[int, bool]:
    """The first meeting that kills, or else the first that hurts, and whether it kills."""
    found, is_lethal = -1, False
    for index in range(first, last):
        met = w.meetings[index]
        if _is_there(w, met, parts.HAZARD) and is_harmful(w, met, is_on_raft):
            kills = would_kill(w, met)
            is_earlier = found < 0 or met.time < w.meetings[found].time
            if kills if kills != is_lethal else is_earlier:
                found, is_lethal = index, kills
    return found, is_lethal


@kernel
def _was_in_spring(w: State, met: Meeting, first: int, last: int) -> bool:
    """Whether a body had met this spring before, or a tile of its map that points the same way."""
    given = settings_of(w, met.owner, met.cell_x, met.cell_y, parts.SPRING)
    for index in range(first, last):
        old = w.meetings[index]
        if old.owner != met.owner or old.old_kinds & parts.SPRING == 0:
            continue
        its = settings_of(w, old.owner, old.cell_x, old.cell_y, parts.SPRING)
        is_alike = its.spring_direction_x == given.spring_direction_x
        if is_alike and its.spring_direction_y == given.spring_direction_y:
            return True
    return False


@kernel
def _act_on(w: State, first: int, last: int) -> None:
    """Take one body's meetings. What it came to after a hazard that kills, it never reached."""
    actor, kinds, old_kinds = w.meetings[first].actor, 0, 0
    for index in range(first, last):
        met = w.meetings[index]
        kinds, old_kinds = kinds | met.kinds, old_kinds | met.old_kinds
        is_new = met.kinds != met.old_kinds or has_moved(w, met.owner, 0)
        if is_new and (met.kinds | met.old_kinds) & _MEDIA:
            stir(w, actor)
    worst, is_lethal, is_sent = -1, False, False
    if kinds & parts.HAZARD:
        worst, is_lethal = _worst_hazard(w, first, last, kinds & parts.RAFT != 0)
    for index in range(first, last):
        met = w.meetings[index]
        if met.kinds & ~_MEDIA == 0 or (is_lethal and met.time >= w.meetings[worst].time):
            continue
        owner, x, y = met.owner, met.cell_x, met.cell_y
        if _is_there(w, met, parts.SWITCH_PART) and _is_on_side(
            met, settings_of(w, owner, x, y, parts.SWITCH_PART).switch_sides
        ):
            press(w, met)
        if _is_there(w, met, parts.CRUMBLING):
            tread(w, met)
        if _is_there(w, met, parts.CHECKPOINT):
            reach_checkpoint(w, met)
        if _is_there(w, met, parts.GOAL):
            reach_goal(w, met)
        if not is_sent and _is_there(w, met, parts.SPRING):
            was_in_any = old_kinds & parts.SPRING != 0
            was_in_it = was_in_any and _was_in_spring(w, met, first, last)
            is_sent = spring(w, met, was_in_any, was_in_it)
        if not is_sent and _is_there(w, met, parts.PORTAL):
            is_sent = enter_portal(w, met)
        if _is_there(w, met, parts.PICKUP) and _is_on_side(
            met, settings_of(w, owner, x, y, parts.PICKUP).pickup_sides
        ):
            pick_up(w, met)
        if _is_there(w, met, parts.DOOR):
            unlock(w, met)
        if _is_there(w, met, parts.HAZARD) and is_stomp(w, met):
            stomp(w, met)
    if worst >= 0 and not w.world.finished:
        met = w.meetings[worst]
        if not (is_sent and met.time < 1) and _is_there(w, met, parts.HAZARD):
            harm(w, met)


@kernel
def play_parts(w: State) -> None:
    """Empties `meetings`; writes `part_states`, `channels` and, as edits do, bodies."""
    meetings, first = w.meetings, 0
    while first < meetings.count:
        last = first + 1
        while last < meetings.count and meetings[last].actor == meetings[first].actor:
            last += 1
        if is_in_play(w, meetings[first].actor):
            _act_on(w, first, last)
        first = last
    meetings.count = 0
