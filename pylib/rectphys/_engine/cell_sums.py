"""A digest of a map's cells that follows each painting, so that no hash goes through them all.

It is a sum with a term for each cell: the product of a digest of its tile, one of its chunk and one
of its place in that. So it depends on what is where, and not on how that came about.
"""

import numpy as np
import xxhash
from numpy.typing import NDArray

from .._state import constants as c
from .chunks import Chunks, Stroke

_PLACES = np.array([xxhash.xxh3_64_intdigest(bytes([n])) | 1 for n in range(c.CHUNK_AREA)], "u8")


def _digests(keys: NDArray[np.int64]) -> NDArray[np.uint64]:
    """SplitMix64's mixing. They are odd, so that a product loses no bits."""
    words = keys.view(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        words = (words ^ words >> shift) * np.uint64(factor)
    return np.asarray(words ^ words >> 31 | 1, np.uint64)


class CellSum:
    def __init__(self, chunks: Chunks, tiles: dict[int, int], other: int) -> None:
        """`tiles` has a digest for some numbers, and `other` is that of the rest."""
        self._tiles = np.full(max(tiles, default=0) + 2, other, np.uint64)
        self._tiles[[0, *tiles]] = np.array([0, *tiles.values()], np.uint64)
        sums = self._tiles.take(chunks.numbers[: len(chunks.keys)], mode="clip") @ _PLACES
        self.value = int(sums[chunks.places] @ _digests(chunks.keys))

    def follow(self, stroke: Stroke) -> None:
        gains = self._tiles.take(stroke.after, mode="clip")
        gains -= self._tiles.take(stroke.before, mode="clip")
        gains *= _PLACES[stroke.indexes % c.CHUNK_AREA]
        self.value = (self.value + int(gains @ _digests(stroke.keys))) % 2**64
