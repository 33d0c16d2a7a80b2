"""Checks the records of a snapshot before any is taken on."""

from rectphys._kernels.language import Bodies, ListOut, Reals, Words, entry
from rectphys._state import constants as c


@entry
def in_ranges(words: Words, reals: Reals, word_ranges: Words, real_ranges: Reals) -> bool:
    """Whether each field of each record is in its range. Both views cover whole records."""
    whole_fields, real_fields = word_ranges.count // 2, real_ranges.count // 2
    width = whole_fields // 2 + real_fields
    fits = words.count == 2 * reals.count
    for row in range(reals.count // width if fits else 0):
        for column in range(whole_fields):
            word = words[2 * width * row + column]
            fits &= (word >= word_ranges[column]) & (word <= word_ranges[whole_fields + column])
        for column in range(real_fields):
            real = reals[width * row + whole_fields // 2 + column]
            fits &= (real >= real_ranges[column]) & (real <= real_ranges[real_fields + column])
    return fits


@entry
def survey(bodies: Bodies, tallies: ListOut) -> bool:
    """Whether the bodies of a snapshot, each in range, agree with each other.

    `tallies` gets how many have a polygon or a map, and the highest slot named.
    """
    count = bodies.count
    sound = count == 0 or bodies[count - 1].kind != c.FREE
    for slot in range(count):
        body = bodies[slot]
        if body.kind == c.FREE:
            sound &= body.serial == 0 and body.flags == 0 and body.outline == c.RECTANGLE
            continue
        tallies[0] += body.outline != c.RECTANGLE
        sound &= body.serial >= 1 and body.serial == int(body.serial)
        sound &= body.crusher != slot
        tallies[1] = max(tallies[1], body.crusher, body.support)
        is_free_moving = body.kind == c.DYNAMIC and (body.parent < 0 or body.flags & c.SENSOR == 0)
        sound &= is_free_moving or body.flags & (c.RESTING | c.CRUSHED) == 0
        if body.outline == c.TILE_MAP:
            sound &= body.kind != c.DYNAMIC and body.flags & c.SENSOR == 0 and body.rotation == 0
        parent, depth = body.parent, 0
        while parent != c.NOBODY:
            if parent >= count or bodies[parent].kind == c.FREE or depth > count:
                return False
            sound &= is_free_moving <= (depth > 0 or bodies[parent].flags & c.LEADS_DYNAMIC != 0)
            parent, depth = bodies[parent].parent, depth + 1
            if depth > 16 * c.MAX_NESTING:
                return False
    return sound
