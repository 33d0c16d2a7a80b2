"""The motion of the bodies that changed, as the arrays of a tick's update.

When many changed, Godot gets whole arrays by slot. It can take those over as they are, while it
would have to copy a list of changes into its own item by item.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge import packing
from rectphys._engine import Engine
from rectphys._state import constants as c

#: Whole arrays are sent for at least this many bodies, if they are this share of the slots.
_LEAST_BODIES, _LEAST_SHARE = 200, 1 / 16
_TOUCHING = c.SIDES | c.ON_FLOOR | c.ON_WALL | c.ON_CEILING


class Motion:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        #: Positions, velocities and flags by slot, while every change has gone into them.
        self._whole: tuple[NDArray[Any], NDArray[Any], NDArray[Any]] | None = None

    def pack(
        self,
        slots: NDArray[Any],
        values: NDArray[Any],
        flags: NDArray[Any],
        ids: NDArray[Any],
        looks: NDArray[Any],
    ) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any] | None]:
        """Positions, velocities, flags, and with whole arrays the slots whose nodes must move.

        `values` are rows of `Engine.changes`. `ids` and `looks` are by slot.
        """
        if len(slots) < max(_LEAST_BODIES, len(ids) * _LEAST_SHARE):
            self._whole = None
            return values[:, 0:2], values[:, 2:4], flags, None
        if self._whole is None or len(self._whole[2]) != len(ids):
            self._whole = self._read(ids, looks)
        positions, velocities, all_flags = self._whole
        # As one item each, the pairs are copied several times as fast.
        pairs, at = values[:, :4].astype(np.float32).view(np.int64), slots.astype(np.intp)
        positions.view(np.int64)[:, 0][at], velocities.view(np.int64)[:, 0][at] = pairs.T
        all_flags[at] = flags
        return positions, velocities, all_flags, slots[flags & packing.CARRIED == 0]

    def _read(
        self, ids: NDArray[Any], looks: NDArray[Any]
    ) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        bodies, own = self._engine.store.bodies, ids.astype(np.int64) & c.SLOT_MASK
        x, y, across, down = (bodies[name][own] for name in ("x", "y", "velocity_x", "velocity_y"))
        return (
            (np.column_stack([x, y]) / c.GRID).astype(np.float32),
            np.column_stack([across, down]).astype(np.float32),
            bodies["touching"][own] & _TOUCHING | np.maximum(looks, 0),
        )
