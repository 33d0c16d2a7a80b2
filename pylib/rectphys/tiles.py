"""Tile maps: many solid cells as one body."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _part_records
from ._checks import Pair
from ._engine import tile_grid
from ._state import constants as c
from ._state.parts import TAKING
from .body import Body, _Home, _named_body
from .parts import Part


@dataclass(frozen=True)
class Tile:
    """What is solid in a cell. What is None follows the map."""

    #: Points from the cell's centre. None fills the cell.
    polygon: Sequence[Pair] | None = None
    one_way: bool = False
    collision_layer: int | None = None
    grip: float | None = None
    surface_velocity: Pair | None = None
    one_way_direction: Pair | None = None
    parts: Sequence[Part] = ()
    #: Whether it blocks nothing. None means that it has a part which is usually a sensor's, such
    #: as a Pickup or Water. A sensor acts on what it would stop, or with no layers on everything.
    sensor: bool | None = None

    def __post_init__(self) -> None:
        vars(self)["parts"] = _part_records.checked(self.parts)
        self._solid(lambda setting, body: 0)

    def _is_sensor(self) -> bool:
        if self.sensor is not None or not self.parts:
            return _checks.switch("sensor", False if self.sensor is None else self.sensor)
        return self.collision_layer == 0 or any(part._KIND.is_sensor for part in self.parts)

    def _solid(self, id_of: _part_records.IdOf) -> tile_grid.Solid:
        return tile_grid.check_solid(
            self.polygon,
            self.one_way,
            self.collision_layer,
            self.grip,
            self.surface_velocity,
            self.one_way_direction,
            _part_records.to_plain(self.parts, id_of),
            self._is_sensor(),
        )


Tiles = Mapping[int, Tile | Sequence[Tile]]


def _palette(world: _Home, tiles: Tiles) -> dict[int, list[tile_grid.Solid]]:
    if not isinstance(tiles, Mapping):
        raise TypeError(f"tiles must be a dict from a number to a Tile, not {tiles!r}")
    palette = {}
    for number, given in tiles.items():
        parts = given if isinstance(given, Sequence) else [given]
        if not all(isinstance(part, Tile) for part in parts):
            raise TypeError(f"tile {number} must be a Tile or a list of them, not {given!r}")
        key = _checks.whole("a tile's number", number, 1, tile_grid.MAX_NUMBER)
        palette[key] = [part._solid(partial(_named_body, world, None)) for part in parts]
    return palette


class TileMap(Body):
    """A grid of tiles, from `World.add_tile_map`. Its position is the top left of cell (0, 0).

    `tile_map[x, y]` reads or sets a cell's number. 0 is empty, and the map grows as it is painted.
    """

    __slots__ = ()

    def _grid(self) -> tile_grid.TileGrid:
        self._slot()
        return self._engine.grid(self._id)

    def _on_grid(self, cells: Any) -> Any:
        """Cells as the kernels name them. They differ for a level's layer that is not square."""
        lattice = self._engine.lattices.get(self._id)
        if lattice is None:
            return cells
        pairs = _checks.pairs("coordinates", cells, 2**28, "iu").astype(np.int64)
        return np.column_stack(lattice.to_grid(*pairs.T))

    def _named(self, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        lattice = self._engine.lattices.get(self._id)
        return cells if lattice is None else np.column_stack(lattice.from_grid(*cells.T))

    def __getitem__(self, cell: tuple[int, int]) -> int:
        chunks = self._grid().chunks
        place = self._on_grid(_checks.pairs("a cell", [cell], 2**30, "iu")).astype(np.int64)
        return 0 if self._gone_by(place)[0] & TAKING else int(chunks.get(place)[0])

    def __setitem__(self, cell: tuple[int, int], number: int) -> None:
        self.set_cells([cell], number)

    @property
    def cell_size(self) -> Pair:
        width, height = self._grid().cell
        return width / c.GRID, height / c.GRID

    @property
    def cells(self) -> NDArray[np.int32]:
        """A copy of the numbers, indexed [row, column] from `origin`."""
        cells = self._grid().to_array()
        columns, rows = (self._gone_cells(True) - self.origin).T
        cells[rows, columns] = 0
        return cells

    @property
    def origin(self) -> tuple[int, int]:
        """The (x, y) of `cells[0, 0]`."""
        x, y = self._grid().array_box()[0]
        return x, y

    def used_cells(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The (x, y) of each cell that is not empty, row by row, and their numbers."""
        coordinates, numbers = self._grid().chunks.used()
        if len(taken := self._gone_cells(True)):
            fold = np.array([1, 1 << 32], np.int64)
            stays = ~np.isin(coordinates @ fold, taken @ fold)
            coordinates, numbers = coordinates[stays], numbers[stays]
        return self._named(coordinates), numbers.astype(np.int32)

    def set_cells(self, coordinates: Any, numbers: Any) -> None:
        """Set the cells at these (x, y) to one number, or to one each."""
        self._slot()
        self._engine.set_cells(self._id, self._on_grid(coordinates), numbers)

    def get_cell_health(self, cell: tuple[int, int]) -> int | None:
        """What is left of a cell's `Health`, or None if it is empty or has none."""
        place = self._on_grid(_checks.pairs("a cell", [cell], 2**30, "iu"))
        return self._health_at(*place[0].tolist()) if self[cell] else None

    def define_tiles(self, tiles: Tiles) -> None:
        """Say what numbers stand for. One that is never defined fills its cell."""
        self._slot()
        self._engine.define_tiles(self._id, tile_grid.write_palette(_palette(self._world, tiles)))

    def _gone_cells(self, for_good: bool) -> NDArray[np.int64]:
        """The (x, y) of the cells that were taken, or else of those that are open or crumbled."""
        rows = self._engine.store.in_use("part_states")
        rows = rows[(rows["owner"] == self._slot()) & (rows["is_gone"] != 0)]
        rows = rows[(rows["kind"] & TAKING != 0) == for_good]
        return np.column_stack([rows["cell_x"], rows["cell_y"]]).astype(np.int64)

    def _gone_by(self, places: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each of some cells of the grid, the bits of the parts that have it out of play."""
        engine, kinds = self._engine, np.empty(len(places), np.int64)
        places = np.ascontiguousarray(places)
        engine.kernels.query_cells_gone(engine.store.address, self._slot(), places, kinds)
        return kinds

    def _all_gone(self) -> NDArray[np.int64]:
        """Each cell of the grid that is out of play, as `(x << 32) + y`. These never descend."""
        rows = self._engine.store.in_use("part_states")
        is_gone = (rows["owner"] == self._slot()) & (rows["is_gone"] != 0)
        places: NDArray[np.int64] = (rows["cell_x"].astype(np.int64) << 32) + rows["cell_y"]
        return places.compress(is_gone)

    def _hidden_cells(self) -> NDArray[np.int64]:
        """The cells that keep their numbers but are out of play."""
        return self._named(self._gone_cells(False))

    def _layers(self) -> int:
        """The layers that any tile can be on."""
        return int(self._engine.store.nodes["layer"][self._slot()].astype(np.uint32))

    def _tiles(self, numbers: NDArray[Any]) -> dict[int, list[Tile]]:
        """What each of these numbers stands for."""
        palette = self._grid().palette
        solids: dict[int, Any] = {
            n: palette.get(n, tile_grid.FULL) for n in np.unique(numbers).tolist() if n
        }
        return {n: [self._tile(solid) for solid in solids[n]] for n in solids}

    def _tile(self, solid: Any) -> Tile:
        parts = _part_records.from_plain(solid.parts or {}, self._engine, self._world._handles.find)
        sensor = solid.sensor if parts or solid.sensor else None
        return Tile(*solid._replace(parts=parts, sensor=sensor))
