"""Isometric, hexagonal and half-offset cells, on a grid of half cells.

Every other row of such a layer is shifted by half a cell, so the centres lie on a rectangular grid
whose cells are half as wide. The kernels know only that grid.
"""

from typing import Any, NamedTuple

STACKED, STACKED_OFFSET, STAIRS_RIGHT, STAIRS_DOWN, DIAMOND_RIGHT, DIAMOND_DOWN = range(6)


class Lattice(NamedTuple):
    """Godot's `tile_layout`, and whether columns are shifted rather than rows.

    Its methods take whole numbers, or arrays of them.
    """

    layout: int
    is_vertical: bool

    def to_grid(self, x: Any, y: Any) -> tuple[Any, Any]:
        layout = self._layout()
        x, y = (y, x) if self.is_vertical else (x, y)
        if layout in (STACKED, STACKED_OFFSET):
            halves, row = 2 * x + ((y + layout) & 1), y
        elif layout == STAIRS_RIGHT:
            halves, row = 2 * x + y, y
        elif layout == STAIRS_DOWN:
            halves, row = x, 2 * y + x
        else:
            halves, row = (x + y, y - x) if layout == DIAMOND_RIGHT else (x - y, x + y)
        return (row, halves) if self.is_vertical else (halves, row)

    def from_grid(self, column: Any, row: Any) -> tuple[Any, Any]:
        layout = self._layout()
        halves, row = (row, column) if self.is_vertical else (column, row)
        if layout in (STACKED, STACKED_OFFSET):
            x, y = halves >> 1, row
        elif layout == STAIRS_RIGHT:
            x, y = (halves - row) >> 1, row
        elif layout == STAIRS_DOWN:
            x, y = halves, (row - halves) >> 1
        elif layout == DIAMOND_RIGHT:
            x, y = (halves - row) >> 1, (halves + row) >> 1
        else:
            x, y = (halves + row) >> 1, (row - halves) >> 1
        return (y, x) if self.is_vertical else (x, y)

    def _layout(self) -> int:
        """With the axes swapped, right and down trade places."""
        return self.layout ^ 1 if self.is_vertical and self.layout >= STAIRS_RIGHT else self.layout
