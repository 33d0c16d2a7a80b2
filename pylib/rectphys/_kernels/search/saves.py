"""Keeps a worker's state as the words in which it differs from its leader's, and puts it back."""

from rectphys._kernels.base.lists import exclude, include, next_member, push
from rectphys._kernels.broad_phase.grid import is_attached, link, unlink
from rectphys._kernels.editing.lifecycle import adopt, disown, tally
from rectphys._kernels.editing.rebuild import derive_settings, resume
from rectphys._kernels.geometry.shapes import fit_body, form_of
from rectphys._kernels.language import (
    List,
    State,
    inline,
    kernel,
    lowest_bit,
    reserve,
    table_at,
    whole_at,
)
from rectphys._state import constants as c
from rectphys._state import saved, tables

_WORLD = tables.ROW["world"]
_WORLD_WORDS = saved.WORLD.dtype.itemsize // 8
_WORDS = tuple(each.dtype.itemsize // 8 for each in saved.BY_SLOT.values())
_LISTS = [name for name in saved.SAVED if name != "world" and name not in saved.BY_SLOT]
_LIST_ROWS = tuple(tables.ROW[name] for name in _LISTS)
_LIST_WORDS = tuple(saved.SAVED[name].dtype.itemsize // 8 for name in _LISTS)
_RUN = 63  # words that one mask stands for
_AS_LEADER = -1


@kernel
def note_changes(w: State) -> None:
    """Add the bodies that have changed to `dirty`, which always has the watched ones."""
    for index in range(w.changed.count):
        slot = w.changed[index]
        include(w.dirty, slot)
        w.links[slot].report = 0
        w.roll.slots = max(w.roll.slots, slot + 1)
    w.changed.count = w.removed.count = 0


@inline
def _write_record(w: State, lead: State, out: List, row: int, slot: int, words: int) -> int:
    """Write a mask and the words that differ, and return a number that is 0 if none does."""
    reserve(out, out.count + words + words // _RUN + 1)
    ours, its, any_differs = whole_at(w, row, slot, 0), whole_at(lead, row, slot, 0), 0
    count = out.count
    for first in range(0, words, _RUN):
        mask, place = 0, count
        count += 1
        for word in range(first, min(first + _RUN, words)):
            if ours[word] != its[word]:
                mask |= 1 << (word - first)
                out[count] = ours[word]
                count += 1
        out[place] = mask
        any_differs |= mask
    out.count = count
    return any_differs


@inline
def _read_record(w: State, lead: State, row: int, slot: int, words: int, at: int) -> int:
    """With `at` below 0, the record is the leader's. Returns where the next one starts."""
    ours, its = whole_at(w, row, slot, 0), whole_at(lead, row, slot, 0)
    for word in range(words):
        ours[word] = its[word]
    for first in range(0, words if at >= 0 else 0, _RUN):
        mask = lead.saves[at]
        at += 1
        while mask != 0:
            ours[first + lowest_bit(mask)] = lead.saves[at]
            mask &= mask - 1
            at += 1
    return at


@kernel
def _write_list(w: State, lead: State, out: List, row: int, words: int) -> None:
    count = table_at(w, row).count
    ours, its = whole_at(w, row, 0, 0), whole_at(lead, row, 0, 0)
    is_same = count == table_at(lead, row).count
    for word in range(count * words if is_same else 0):
        is_same &= ours[word] == its[word]
    push(out, _AS_LEADER if is_same else count)
    for word in range(0 if is_same else count * words):
        push(out, ours[word])


@kernel
def _read_list(w: State, lead: State, row: int, words: int, at: int) -> int:
    is_same = lead.saves[at] == _AS_LEADER
    count = table_at(lead, row).count if is_same else lead.saves[at]
    reserve(table_at(w, row), count)
    table_at(w, row).count = count
    ours, its = whole_at(w, row, 0, 0), whole_at(lead, row, 0, 0)
    for word in range(count * words):
        ours[word] = its[word] if is_same else lead.saves[at + 1 + word]
    return at + 1 + (0 if is_same else count * words)


@kernel
def write_state(w: State, lead: State, out: List) -> None:
    """Counts and flags, the world, the lists, and then each slot that differs, up to a NOBODY."""
    note_changes(w)
    work = w.work
    push(out, w.bodies.count << 2 | int(work.doors_due != 0) << 1 | int(work.states_due != 0))
    _write_record(w, lead, out, _WORLD, 0, _WORLD_WORDS)
    for index in range(len(_LIST_ROWS)):
        _write_list(w, lead, out, _LIST_ROWS[index], _LIST_WORDS[index])
    end = w.roll.slots
    slot = next_member(w.dirty, 0, end)
    while slot < end:
        start, flags, differs = out.count, w.bodies[slot].flags, 0
        push(out, slot)
        for table in range(len(_WORDS)):
            if flags & tables.SAVED_FLAGS[table] == tables.SAVED_FLAGS[table]:
                row = tables.SAVED_ROWS[table]
                differs |= _write_record(w, lead, out, row, slot, _WORDS[table])
        if differs == 0:
            out.count = start
        slot = next_member(w.dirty, slot + 1, end)
    push(out, c.NOBODY)


@kernel
def _take_out(w: State, slot: int) -> None:
    tally(w, slot, -1)
    unlink(w, slot)
    if is_attached(w.bodies[slot]):
        disown(w, slot)
    exclude(w.awake_unyielding, slot)
    exclude(w.awake_dynamic, slot)
    exclude(w.stale, slot)
    exclude(w.used, slot)
    w.work.bodies -= 1


@kernel
def _read_body(w: State, lead: State, slot: int, at: int) -> int:
    body = w.bodies[slot]
    was_there = body.kind != c.FREE
    figure = body.half_x, body.half_y, body.outline, form_of(w, slot), body.rotation
    if was_there:
        _take_out(w, slot)
    for table in range(len(_WORDS)):
        if body.flags & tables.SAVED_FLAGS[table] == tables.SAVED_FLAGS[table]:
            at = _read_record(w, lead, tables.SAVED_ROWS[table], slot, _WORDS[table], at)
    if body.kind == c.FREE:
        return at
    if not was_there or figure != (
        body.half_x,
        body.half_y,
        body.outline,
        form_of(w, slot),
        body.rotation,
    ):
        fit_body(w, slot)
    link(w, slot)
    tally(w, slot, 1)
    if is_attached(body):
        adopt(w, slot)
    include(w.used, slot)
    w.work.bodies += 1
    resume(w, slot)
    return at


@kernel
def read_state(w: State, lead: State, at: int) -> None:
    note_changes(w)
    heading, work = lead.saves[at], w.work
    at = _read_record(w, lead, _WORLD, 0, _WORLD_WORDS, at + 1)
    for index in range(len(_LIST_ROWS)):
        at = _read_list(w, lead, _LIST_ROWS[index], _LIST_WORDS[index], at)
    w.bodies.count = heading >> 2
    end = w.roll.slots = max(w.roll.slots, w.bodies.count, lead.bodies.count)
    slot = c.NOBODY
    while True:
        listed = lead.saves[at] if lead.saves[at] != c.NOBODY else end
        slot = min(next_member(w.dirty, slot + 1, end), listed)
        if slot == end:
            break
        if slot == listed:
            at = _read_body(w, lead, slot, at + 1)
            include(w.dirty, slot)
        else:
            _read_body(w, lead, slot, -1)
            exclude(w.dirty, slot)
    for index in range(lead.watched.count):
        include(w.dirty, lead.watched[index].slot)
    include(w.dirty, lead.problem.hero)
    if lead.problem.is_scripted:
        derive_settings(w)
    work.doors_due, work.states_due = heading >> 1 & 1, heading & 1
    work.first_free, work.early_events, work.has_removed = 0, 0, True
