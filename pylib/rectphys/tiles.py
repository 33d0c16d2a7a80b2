"""Tile maps: many solid cells as one body."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks
from ._checks import Pair
from ._engine import tile_grid
from ._state import constants as c
from .body import Body


@dataclass(frozen=True)
class Tile:
    """What is solid in a cell. What is None follows the map."""

    #: Points from the cell's centre. None fills the cell.
    polygon: Sequence[Pair] | None = None
    one_way: bool = False
    collision_layer: int | None = None
    grip: float | None = None
    surface_velocity: Pair | None = None

    def __post_init__(self) -> None:
        self._solid()

    def _solid(self) -> tile_grid.Solid:
        return tile_grid.check_solid(*vars(self).values())


Tiles = Mapping[int, Tile | Sequence[Tile]]


def _palette(tiles: Tiles) -> dict[int, list[tile_grid.Solid]]:
    if not isinstance(tiles, Mapping):
        raise TypeError(f"tiles must be a dict from a number to a Tile, not {tiles!r}")
    palette = {}
    for number, given in tiles.items():
        parts = given if isinstance(given, Sequence) else [given]
        if not all(isinstance(part, Tile) for part in parts):
            raise TypeError(f"tile {number} must be a Tile or a list of them, not {given!r}")
        key = _checks.whole("a tile's number", number, 1, tile_grid.MAX_NUMBER)
        palette[key] = [part._solid() for part in parts]
    return palette


class TileMap(Body):
    """A grid of tiles, from `World.add_tile_map`. Its position is the top left of cell (0, 0).

    `tile_map[x, y]` reads or sets a cell's number. 0 is empty, and the map grows as it is painted.
    """

    __slots__ = ()

    def _grid(self) -> tile_grid.TileGrid:
        self._slot()
        return self._engine.grid(self._id)

    def __getitem__(self, cell: tuple[int, int]) -> int:
        chunks = self._grid().chunks
        return int(chunks.get(_checks.pairs("a cell", [cell], 2**30, "iu").astype(np.int64))[0])

    def __setitem__(self, cell: tuple[int, int], number: int) -> None:
        self.set_cells([cell], number)

    @property
    def cell_size(self) -> Pair:
        width, height = self._grid().cell
        return width / c.GRID, height / c.GRID

    @property
    def cells(self) -> NDArray[np.int32]:
        """A copy of the numbers, indexed [row, column] from `origin`."""
        return self._grid().to_array()

    @property
    def origin(self) -> tuple[int, int]:
        """The (x, y) of `cells[0, 0]`."""
        x, y = self._grid().array_box()[0]
        return x, y

    def used_cells(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The (x, y) of each cell that is not empty, row by row, and their numbers."""
        coordinates, numbers = self._grid().chunks.used()
        return coordinates, numbers.astype(np.int32)

    def set_cells(self, coordinates: Any, numbers: Any) -> None:
        """Set the cells at these (x, y) to one number, or to one each."""
        self._slot()
        self._engine.set_cells(self._id, coordinates, numbers)

    def define_tiles(self, tiles: Tiles) -> None:
        """Say what numbers stand for. One that is never defined fills its cell."""
        self._slot()
        self._engine.define_tiles(self._id, tile_grid.write_palette(_palette(tiles)))

    def _layers(self) -> int:
        """The layers that any tile can be on."""
        return int(self._engine.store.nodes["layer"][self._slot()].astype(np.uint32))

    def _tiles(self, numbers: NDArray[Any]) -> dict[int, list[Tile]]:
        """What each of these numbers stands for."""
        palette = self._grid().palette
        solids: dict[int, Any] = {
            n: palette.get(n, tile_grid.FULL) for n in np.unique(numbers).tolist() if n
        }
        return {n: [Tile(*solid) for solid in solids[n]] for n in solids}
