"""Keeps a worker's state as the words in which it differs from its leader's, and puts it back.

A body or a cell that is gone takes one bit. An inert pickup, which changes nothing by being taken,
takes none: it is simply there again.
"""

from rectphys._kernels.base.lists import exclude, include, next_member, push
from rectphys._kernels.base.part_rows import precedes
from rectphys._kernels.broad_phase.grid import is_attached, link, unlink
from rectphys._kernels.editing.lifecycle import adopt, disown, tally
from rectphys._kernels.editing.rebuild import derive_settings, resume
from rectphys._kernels.geometry.shapes import copy_shape, fit_body, form_of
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
_STATES = tables.ROW["part_states"]
_STATE_WORDS = saved.PART_STATE.dtype.itemsize // 8
_RESIDENTS = tables.ROW["residents"]
_RESIDENT_WORDS = saved.RESIDENT.dtype.itemsize // 8
_APART = ("world", "part_states", "residents", *saved.BY_SLOT)
_LISTS = [name for name in saved.SAVED if name not in _APART]
_LIST_ROWS = tuple(tables.ROW[name] for name in _LISTS)
_LIST_WORDS = tuple(saved.SAVED[name].dtype.itemsize // 8 for name in _LISTS)
_RUN = 63  # words that one mask stands for
AS_LEADER = -1


@kernel
def note_changes(w: State) -> None:
    """Add the bodies that have changed to `dirty`, which always has the awake watched ones."""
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
def _read_record(
    w: State, lead: State, source: List, row: int, slot: int, words: int, at: int
) -> int:
    """With `at` below 0, the record is the leader's. Returns where the next one starts."""
    ours, its = whole_at(w, row, slot, 0), whole_at(lead, row, slot, 0)
    for word in range(words):
        ours[word] = its[word]
    for first in range(0, words if at >= 0 else 0, _RUN):
        mask = source[at]
        at += 1
        while mask != 0:
            ours[first + lowest_bit(mask)] = source[at]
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
    push(out, AS_LEADER if is_same else count)
    for word in range(0 if is_same else count * words):
        push(out, ours[word])


@kernel
def _read_list(w: State, lead: State, row: int, words: int, at: int) -> int:
    is_same = lead.saves[at] == AS_LEADER
    count = table_at(lead, row).count if is_same else lead.saves[at]
    reserve(table_at(w, row), count)
    table_at(w, row).count = count
    ours, its = whole_at(w, row, 0, 0), whole_at(lead, row, 0, 0)
    for word in range(count * words):
        ours[word] = its[word] if is_same else lead.saves[at + 1 + word]
    return at + 1 + (0 if is_same else count * words)


@kernel
def _write_residents(w: State, lead: State, out: List) -> None:
    """Most are the leader's, so each is an index among those, or NOBODY and its words."""
    push(out, w.residents.count)
    place = 0
    for index in range(w.residents.count):
        row, ours = w.residents[index], whole_at(w, _RESIDENTS, index, 0)
        while place < lead.residents.count:
            its = lead.residents[place]
            if not precedes(its.owner, its.actor, 0, 0, row.owner, row.actor, 0, 0):
                break
            place += 1
        is_same = place < lead.residents.count
        for word in range(_RESIDENT_WORDS if is_same else 0):
            is_same &= ours[word] == whole_at(lead, _RESIDENTS, place, 0)[word]
        push(out, place if is_same else c.NOBODY)
        for word in range(0 if is_same else _RESIDENT_WORDS):
            push(out, ours[word])


@kernel
def _read_residents(w: State, lead: State, at: int) -> int:
    reserve(w.residents, lead.saves[at])
    w.residents.count, at = lead.saves[at], at + 1
    for index in range(w.residents.count):
        place, at, ours = lead.saves[at], at + 1, whole_at(w, _RESIDENTS, index, 0)
        if place != c.NOBODY:
            w.residents[index] = lead.residents[place]
            continue
        for word in range(_RESIDENT_WORDS):
            ours[word] = lead.saves[at + word]
        at += _RESIDENT_WORDS
    return at


@kernel
def find_removable(lead: State, owner: int, x: int, y: int, kind: int, low: int) -> int:
    """Its index, which is `low` or more, or else -1."""
    high, middle = lead.removables.count, low  # the next one is the likeliest
    while low < high:
        row = lead.removables[middle]
        if row.owner == owner and row.cell_x == x and row.cell_y == y and row.kind == kind:
            return middle
        is_before = precedes(row.owner, row.cell_x, row.cell_y, row.kind, owner, x, y, kind)
        low, high = (middle + 1, high) if is_before else (low, middle)
        middle = (low + high) >> 1
    return -1


@kernel
def _write_part_states(w: State, lead: State, out: List) -> None:
    """The rows as a list, but for removables that are just gone. Their count and bits follow."""
    gone, start, low = w.gone_parts, out.count, 0
    gone.count = 0
    push(out, 0)
    for index in range(w.part_states.count):
        row, found = w.part_states[index], -1
        if row.is_gone and not row.is_on and row.ticks_left == 0:
            found = find_removable(lead, row.owner, row.cell_x, row.cell_y, row.kind, low)
        if found < 0:
            out[start] += 1
            for word in range(_STATE_WORDS):
                push(out, whole_at(w, _STATES, index, 0)[word])
        elif not lead.removables[found].is_inert:
            push(gone, found)
        low = max(low, found + 1)
    push(out, gone.count)
    for index in range(gone.count):
        if index == 0 or gone[index] >> 6 != gone[index - 1] >> 6:
            push(out, gone[index] >> 6)
            push(out, 0)
        out[out.count - 1] |= 1 << (gone[index] & 63)


@kernel
def _read_part_states(w: State, lead: State, at: int) -> int:
    at = _read_list(w, lead, _STATES, _STATE_WORDS, at)
    rows, gone = w.part_states, lead.saves[at]
    reserve(rows, rows.count + gone)
    rows.count += gone
    for index in range(rows.count - 1, gone - 1, -1):
        rows[index] = rows[index - gone]
    at, place, later = at + 1, 0, gone  # the other rows wait from `later` on
    while place < later:
        first, bits = lead.saves[at] << 6, lead.saves[at + 1]
        at += 2
        while bits != 0:
            item = lead.removables[first + lowest_bit(bits)]
            owner, x, y, kind = item.owner, item.cell_x, item.cell_y, item.kind
            while later < rows.count:
                row = rows[later]
                if not precedes(row.owner, row.cell_x, row.cell_y, row.kind, owner, x, y, kind):
                    break
                rows[place] = rows[later]
                place, later = place + 1, later + 1
            row = rows[place]
            row.owner, row.cell_x, row.cell_y, row.kind, row.is_gone = owner, x, y, kind, True
            row.is_on = row.is_pressed = row.was_pressed = row.wounds = 0
            row.ticks_left = row.channel = 0.0
            place, bits = place + 1, bits & bits - 1
    return at


@kernel
def _write_removed(w: State, lead: State, out: List) -> None:
    """The index and the bits of each word of slots that has a removed body, up to a NOBODY."""
    for word in range((w.roll.slots + 63) >> 6):
        bits = w.dirty[word] & ~w.used[word]
        bits &= ~lead.inert[word] if word < lead.inert.count else -1
        bits &= (1 << (w.roll.slots & 63)) - 1 if word == w.roll.slots >> 6 else -1
        if bits != 0:
            push(out, word)
            push(out, bits)
    push(out, c.NOBODY)


@kernel
def write_body(w: State, lead: State, out: List, slot: int) -> bool:
    """Says whether it differs from the leader's."""
    flags, differs = w.bodies[slot].flags, 0
    for table in range(len(_WORDS)):
        if flags & tables.SAVED_FLAGS[table] == tables.SAVED_FLAGS[table]:
            differs |= _write_record(w, lead, out, tables.SAVED_ROWS[table], slot, _WORDS[table])
    return differs != 0


@kernel
def write_state(w: State, lead: State, out: List) -> None:
    """Counts and flags, the world, the lists, the removed, and each slot that differs."""
    note_changes(w)
    work = w.work
    count = max(w.bodies.count, lead.bodies.count if lead.inert.count else 0)
    push(out, count << 2 | int(work.doors_due != 0) << 1 | int(work.states_due != 0))
    if lead.problem.has_copies:
        push(out, work.next_serial)
    _write_record(w, lead, out, _WORLD, 0, _WORLD_WORDS)
    for index in range(len(_LIST_ROWS)):
        _write_list(w, lead, out, _LIST_ROWS[index], _LIST_WORDS[index])
    _write_residents(w, lead, out)
    _write_part_states(w, lead, out)
    _write_removed(w, lead, out)
    end = w.roll.slots
    for word in range((end + 63) >> 6):
        bits = w.dirty[word] & w.used[word]
        while bits != 0:
            start, slot = out.count, (word << 6) + lowest_bit(bits)
            push(out, slot)
            if not write_body(w, lead, out, slot):
                out.count = start
            bits &= bits - 1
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


@inline
def _original_of(w: State, slot: int) -> int:
    return int(w.parts[slot].original) if w.bodies[slot].flags & c.HAS_PARTS else 0


@kernel
def read_body(w: State, lead: State, source: List, slot: int, at: int) -> int:
    body = w.bodies[slot]
    was_there, original = body.kind != c.FREE, _original_of(w, slot)
    figure = body.half_x, body.half_y, body.outline, form_of(w, slot), body.rotation
    if was_there:
        _take_out(w, slot)
    for table in range(len(_WORDS)):
        if body.flags & tables.SAVED_FLAGS[table] == tables.SAVED_FLAGS[table]:
            at = _read_record(w, lead, source, tables.SAVED_ROWS[table], slot, _WORDS[table], at)
    if body.kind == c.FREE:
        return at
    if lead.problem.has_copies and w.work.keeps_outlines and body.outline != c.TILE_MAP:
        was_there &= original == _original_of(w, slot)
        if not was_there:  # its slot may have had another body's polygon or route
            is_leaders = body.serial == lead.bodies[slot].serial and slot < lead.bodies.count
            copy_shape(w, slot, lead, slot if is_leaders else _original_of(w, slot) & c.SLOT_MASK)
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
def _read_removed(w: State, lead: State, at: int) -> int:
    """This takes them off `dirty`, so that they are not brought back."""
    while lead.saves[at] != c.NOBODY:
        word, bits = lead.saves[at], lead.saves[at + 1]
        w.dirty[word] &= ~bits
        while bits & w.used[word] != 0:
            slot = (word << 6) + lowest_bit(bits & w.used[word])
            _take_out(w, slot)
            w.bodies[slot] = w.blank_bodies
            w.bodies[slot].kind, w.bodies[slot].flags = c.FREE, 0
        at += 2
    return at + 1


@kernel
def read_state(w: State, lead: State, at: int) -> None:
    note_changes(w)
    heading, work = lead.saves[at], w.work
    if lead.problem.has_copies:  # so that a copy has one id, whichever worker makes it
        at += 1
        work.next_serial = lead.saves[at] if work.keeps_outlines else work.next_serial
    at = _read_record(w, lead, lead.saves, _WORLD, 0, _WORLD_WORDS, at + 1)
    for index in range(len(_LIST_ROWS)):
        at = _read_list(w, lead, _LIST_ROWS[index], _LIST_WORDS[index], at)
    at = _read_residents(w, lead, at)
    removed = _read_part_states(w, lead, at)
    at = _read_removed(w, lead, removed)
    w.bodies.count = heading >> 2
    end = w.roll.slots = max(w.roll.slots, w.bodies.count, lead.bodies.count)
    slot = c.NOBODY
    while True:
        listed = lead.saves[at] if lead.saves[at] != c.NOBODY else end
        slot = min(next_member(w.dirty, slot + 1, end), listed)
        if slot == end:
            break
        if slot == listed:
            at = read_body(w, lead, lead.saves, slot, at + 1)
            include(w.dirty, slot)
        else:
            read_body(w, lead, lead.saves, slot, AS_LEADER)
            exclude(w.dirty, slot)
    while lead.saves[removed] != c.NOBODY:
        w.dirty[lead.saves[removed]] |= lead.saves[removed + 1]
        removed += 2
    for index in range(lead.watched.count):
        if not lead.watched[index].may_sleep:
            include(w.dirty, lead.watched[index].slot)
    include(w.dirty, lead.problem.hero)
    if lead.problem.is_scripted:
        derive_settings(w)
    work.doors_due, work.states_due = heading >> 1 & 1, heading & 1
    work.first_free, work.early_events, work.has_removed, work.wakes_due = 0, 0, True, True
