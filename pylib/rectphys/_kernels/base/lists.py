"""Lists of integers and sets of slots."""

from rectphys._kernels.language import List, extend, inline, kernel, lowest_bit, reserve

_FEW = 6  # items: comparing every pair costs less than the wrong guesses of a real sort
_SHORT = 32  # items: fewer are sorted sooner than they are tallied


@inline
def push(items: List, value: int) -> None:
    extend(items)
    items[items.count - 1] = value


@kernel
def sort(items: List, first: int) -> None:
    """Sort the items from `first` on. Shell's method is quick on the few that are usual."""
    end, index = items.count, first + 1
    while index < end and items[index - 1] <= items[index]:
        index += 1
    if index >= end:
        return
    gap = 1
    while gap * 5 < end - first:
        gap = gap * 9 // 4 + 1 | 1
    while True:
        for index in range(first + gap, end):
            value = items[index]
            place = index
            while place - gap >= first and items[place - gap] > value:
                items[place] = items[place - gap]
                place -= gap
            items[place] = value
        if gap == 1:
            return
        gap = gap * 4 // 9 | 1


@kernel
def sort_by_digit(
    items: List, ordered: List, tallies: List, shift: int, mask: int, end: int
) -> None:
    """Copy items in the order of `item >> shift & mask`, which is below `end`. Ties keep theirs."""
    reserve(ordered, items.count)
    reserve(tallies, end)
    for digit in range(end):
        tallies[digit] = 0
    for index in range(items.count):
        tallies[items[index] >> shift & mask] += 1
    ordered.count = 0
    for digit in range(end):
        tallies[digit], ordered.count = ordered.count, ordered.count + tallies[digit]
    for index in range(items.count):
        digit = items[index] >> shift & mask
        ordered[tallies[digit]] = items[index]
        tallies[digit] += 1


@kernel
def sort_by_high_half(items: List, spare: List, tallies: List) -> None:
    """Sort items that are not negative and whose low 32 bits ascend, in linear time."""
    if items.count <= _SHORT:
        sort(items, 0)
        return
    most, shift = 0, 32
    for index in range(items.count):
        most = max(most, items[index])
    while shift < 63 and most >> shift > 0:
        sort_by_digit(items, spare, tallies, shift, 255, min((most >> shift) + 1, 256))
        for index in range(items.count):
            items[index] = spare[index]
        shift += 8


@inline
def sort_unique(items: List) -> None:
    if items.count <= _FEW:
        for index in range(1, items.count):
            value = items[index]
            for place in range(index):
                items[place], value = min(items[place], value), max(items[place], value)
            items[index] = value
    else:
        sort(items, 0)
    count = 1
    for index in range(1, items.count):
        items[count] = items[index]
        count += items[count] != items[count - 1]
    items.count = count


@inline
def include(bits: List, slot: int) -> None:
    bits[slot >> 6] |= 1 << (slot & 63)


@inline
def exclude(bits: List, slot: int) -> None:
    bits[slot >> 6] &= ~(1 << (slot & 63))


@inline
def next_member(bits: List, slot: int, end: int) -> int:
    """The lowest member from `slot` on, or `end`."""
    while slot < end:
        word = bits[slot >> 6] >> (slot & 63)
        if word & 1:  # the usual case in a crowd, where it spares finding the bit
            return slot
        if word != 0:
            return min(slot + lowest_bit(word), end)
        slot = (slot | 63) + 1
    return end


@kernel
def clear(items: List) -> None:
    for index in range(items.capacity):
        items[index] = 0
