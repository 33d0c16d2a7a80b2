"""Reads and changes the counts of channels. One that is off has no row."""

from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._state import constants as c

#: In `doors_due`, which is a set of channels. It is the same as True.
EVERY_CHANNEL = 1


@kernel
def _place_of(w: State, key: float) -> int:
    low, high = 0, w.channels.count
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if w.channels[middle].key < key else (low, middle)
    return low


@kernel
def channel_value(w: State, key: float) -> int:
    index = _place_of(w, key)
    is_on = index < w.channels.count and w.channels[index].key == key
    return int(w.channels[index].value) if is_on else 0


@inline
def is_powered(w: State, key: float) -> bool:
    """Whether what waits for a channel, or with 0 for none, may work."""
    return key == 0 or channel_value(w, key) > 0


@inline
def channel_bit(key: float) -> int:
    """Stands for a channel in a set, which may so have others too."""
    return 2 << (int(key) >> 1) % 61


@kernel
def put_channel(w: State, key: float, value: int) -> None:
    channels, old = w.channels, channel_value(w, key)
    value, index = max(0, min(value, c.MAX_COUNT)), _place_of(w, key)
    if key == 0 or value == old:
        return
    w.work.doors_due |= channel_bit(key) & w.work.door_channels
    w.work.wakes_due |= channel_bit(key) & w.work.weapon_channels != 0
    if value == 0:
        channels.count -= 1
        for later in range(index, channels.count):
            channels[later] = channels[later + 1]
        return
    if old == 0:
        extend(channels)
        for later in range(channels.count - 1, index, -1):
            channels[later] = channels[later - 1]
    channels[index].key, channels[index].value = key, value
