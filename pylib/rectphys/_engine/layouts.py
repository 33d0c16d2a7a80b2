"""Records as rows of words, so that fields can be copied between layouts."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._state.fields import offset_of


def words(records: NDArray[Any]) -> NDArray[np.uint32]:
    """A view with a row of words per record, which NumPy copies far faster than records."""
    return records.view(np.uint32).reshape(len(records), records.dtype.itemsize // 4)


def word_indexes(dtype: np.dtype[Any], names: Iterable[str]) -> NDArray[np.intp]:
    """The columns of `words` that hold these fields."""
    return np.array(
        [
            offset_of(dtype, name) // 4 + word
            for name in names
            for word in range(dtype[name].itemsize // 4)
        ],
        np.intp,
    )
