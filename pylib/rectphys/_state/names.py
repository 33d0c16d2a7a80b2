"""Kernels know a channel or a team by its key, a digest of its name.

So neither the state nor its hash depends on the order in which names were first used.
"""

import xxhash


def key_of(name: str | None) -> int:
    """A whole number that a float64 holds. 0 is no name."""
    return 0 if name is None else xxhash.xxh3_64_intdigest(name.encode()) >> 12 | 1
