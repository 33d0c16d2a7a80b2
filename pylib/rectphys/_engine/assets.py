"""What bodies own that has no fixed size: polygons, routes and tile grids, by slot.

These Python objects are the originals. The kernels' pools hold copies derived from them.
"""

import itertools
import math
import struct
from typing import Any, NamedTuple

import numpy as np
import xxhash

from .._state import constants as c
from .._state import saved
from . import outlines, tile_parts
from .chunks import open_gap
from .outlines import Points
from .store import Store
from .tile_grid import Repainting, TileGrid

_HEADING = struct.Struct("<III")  # slot, kind, bytes
#: The kinds of asset. Snapshots and the hash hold these numbers.
POLYGON, ROUTE, TILES = 0, 1, 3

Contents = dict[tuple[int, int], Any]  # by (slot, kind): Points, or a TileGrid

_NO_POINTS = np.zeros((0, 2), np.int64)
_FEW_CHUNKS = 8


class Reading(NamedTuple):
    """A snapshot's assets, checked. Those that a world already has are that world's objects."""

    contents: Contents
    #: By slot, what must yet be painted on such a map.
    repaintings: dict[int, Repainting]


class Assets:
    def __init__(self, store: Store, kernels: Any) -> None:
        self._store, self._kernels = store, kernels
        self.contents: Contents = {}
        self._bytes: bytes | None = b""
        self._digest: bytes | None = None

    def _note_change(self) -> None:
        self._bytes = self._digest = None

    def get(self, slot: int, kind: int) -> Any:
        return self.contents.get((slot, kind))

    def put(self, slot: int, kind: int, asset: Any) -> None:
        """Give a body a checked asset."""
        self.contents[slot, kind] = asset
        if kind == ROUTE and not len(asset):
            del self.contents[slot, kind]
        self._note_change()
        self._install(slot, kind, asset, live=True)
        if kind == TILES:
            self._lay_out_cells()
            self._kernels.tiles_defined(self._store.address, slot)
        self._kernels.land(self._store.address)

    def take_copies(self) -> None:
        """Give the bodies that spawners have made what their templates have, in their order."""
        for slot, original in self._store.in_use("copied").reshape(-1, 2).tolist():
            for kind in (POLYGON, ROUTE):
                asset = self.contents.get((original, kind))
                if asset is not None:
                    self.contents[slot, kind] = asset
                    self._note_change()
                elif self.contents.pop((slot, kind), None) is not None:
                    self._note_change()
        self._store.set_count("copied", 0)

    def drop_released(self) -> None:
        """Forget what edits have taken from bodies."""
        store = self._store
        for slot in store.in_use("released").tolist():
            if store.bodies["outline"][slot] != c.POLYGON:
                self.contents.pop((slot, POLYGON), None)
            if store.bodies["outline"][slot] != c.TILE_MAP:
                self.contents.pop((slot, TILES), None)
            if store.shapes["stops"][slot] == 0:
                self.contents.pop((slot, ROUTE), None)
            self._note_change()
        store.set_count("released", 0)

    def paint(self, slot: int, coordinates: Points, numbers: Any) -> None:
        grid: TileGrid = self.contents[slot, TILES]
        store, box = self._store, (grid.origin, grid.size)
        self._set_cells(slot, grid, coordinates, numbers)
        if (grid.origin, grid.size) != box:
            self._install(slot, TILES, grid, live=True)
            self._kernels.land(store.address)
        corner = np.array([store.bodies["x"][slot], store.bodies["y"][slot]], np.int64)
        margin = grid.hulls.overhang + c.ADJACENT + 2 * any(side % 2 for side in grid.cell)
        low = corner + np.floor(coordinates.min(axis=0) * grid.cell).astype(np.int64) - margin
        high = corner + np.ceil((coordinates.max(axis=0) + 1) * grid.cell).astype(np.int64) + margin
        self._kernels.cells_painted(store.address, slot, np.ascontiguousarray(coordinates))
        self._kernels.cells_changed(store.address, slot, *low.tolist(), *high.tolist())

    def _set_cells(self, slot: int, grid: TileGrid, coordinates: Points, numbers: Any) -> None:
        store, chunks = self._store, grid.chunks
        box, count, room = (grid.origin, grid.size), len(chunks.keys), chunks.numbers
        self._note_change()
        stroke = grid.paint(coordinates, numbers)
        if chunks.numbers is not room:
            self._lay_out_cells()
            return
        first = int(store.shapes["first_chunk"][slot])
        store.cells[first * c.CHUNK_AREA + stroke.indexes] = grid.hulls.codes[stroke.after]
        if (grid.origin, grid.size) != box or len(chunks.keys) > count + _FEW_CHUNKS:
            self._list_chunks(slot, grid, first)
        elif len(chunks.keys) > count:
            for key in np.unique(stroke.keys[stroke.indexes >= count * c.CHUNK_AREA]).tolist():
                self._add_chunk(slot, grid, key)

    def read(self, data: bytes) -> Reading:
        """Check whatever differs from this world's own."""
        if data == self.to_bytes():
            return Reading(self.contents, {})
        reading = Reading({}, {})
        for (slot, kind), payload in split(data).items():
            asset = self.get(slot, kind)
            if asset is None or _written(kind, asset) != payload:
                is_map = asset is not None and kind == TILES
                if is_map and (repainting := asset.repainting_to(payload)):
                    reading.repaintings[slot] = repainting
                else:
                    asset = _read_asset(kind, payload)
            reading.contents[slot, kind] = asset
        return reading

    def forget_all(self) -> None:
        """For a world whose pools may no longer agree with `contents`."""
        store = self._store
        store.shapes[:] = store.probes[:] = np.zeros(1, store.shapes.dtype)
        store.free_blocks[:] = 0
        for pool in ("hulls", "vertices", "blocks"):
            store.set_count(pool, 0)
        self.contents = {}
        self._note_change()

    def replace(self, reading: Reading, data: bytes) -> None:
        """Take on a snapshot's assets, after its bodies."""
        old, self.contents, address = self.contents, reading.contents, self._store.address
        if old is reading.contents:
            return
        self._note_change()
        for (slot, kind), asset in old.items():
            if self.get(slot, kind) is asset:
                continue
            if kind == ROUTE:
                self._install(slot, kind, _NO_POINTS, live=False)
            else:
                self._kernels.drop_outline(address, slot)
        new = [key for key, asset in self.contents.items() if old.get(key) is not asset]
        for key in new:
            self._install(*key, self.contents[key], live=False)
        if maps := [slot for slot, kind in new if kind == TILES]:
            self._store.shapes["listed_kinds"][maps] = 0
            self._lay_out_cells()
        for slot, repainting in reading.repaintings.items():
            grid: TileGrid = self.contents[slot, TILES]
            self._set_cells(slot, grid, repainting.coordinates, repainting.numbers)
            grid.note_repainted(repainting)
            self._kernels.cells_restored(address, slot, repainting.coordinates)
        self._bytes = data

    def _install(self, slot: int, kind: int, asset: Any, live: bool) -> None:
        kernels, address = self._kernels, self._store.address
        if kind == ROUTE:
            kernels.store_route(address, slot, asset, live)
        elif kind == POLYGON:
            kernels.store_polygon(address, slot, *outlines.split(asset), live)
        else:
            kernels.store_tiles(address, slot, *asset.hulls.outline, live)
            self._describe_map(slot, asset)

    def _describe_map(self, slot: int, grid: TileGrid) -> None:
        shape, solids = self._store.shapes[slot], grid.hulls.solids
        shape["columns"], shape["rows"] = grid.size
        shape["column0"], shape["row0"] = grid.origin
        shape["pitch_x"], shape["pitch_y"] = grid.cell
        shape["overhang"] = grid.hulls.overhang
        hulls = self._store.table("hulls")[shape["first_hull"] :][: len(solids)]
        hulls["one_way"] = [solid.one_way for solid in solids]
        hulls["layer"] = [-1 if solid.layer is None else solid.layer for solid in solids]
        hulls["grip"] = [math.nan if solid.grip is None else solid.grip for solid in solids]
        velocities = [solid.surface_velocity or (math.nan, math.nan) for solid in solids]
        hulls["surface_x"], hulls["surface_y"] = np.transpose(velocities)
        shape["tile_layers"] = np.bitwise_or.reduce(hulls["layer"].clip(0)).astype(np.int32)
        hulls["side_x"], hulls["side_y"] = np.transpose([each.side or (0, 0) for each in solids])
        hulls["kinds"] = [tile_parts.kinds_of(solid.parts, solid.sensor) for solid in solids]
        hulls["part"] = np.cumsum([bool(solid.parts) for solid in solids]) - 1
        shape["tile_kinds"] = np.bitwise_or.reduce(hulls["kinds"])

    def _lay_out_cells(self) -> None:
        """Each map gets a run of `chunks`, and the same run of `cells`, with its spare room."""
        store = self._store
        grids = {slot: grid for (slot, kind), grid in self.contents.items() if kind == TILES}
        runs = [grid.hulls.codes[grid.chunks.numbers] for grid in grids.values()]
        store.bind("cells", np.concatenate([np.zeros((1, c.CHUNK_AREA), np.int32), *runs]).ravel())
        store.bind("chunks", np.zeros(len(store.cells) // c.CHUNK_AREA, store.chunks.dtype))
        store.bind("chunk_index", np.zeros(len(store.chunks) * c.INDEX_ROOM, np.int32))
        records = [grid.part_records for grid in grids.values()]
        store.bind("tile_parts", np.concatenate([saved.PARTS.default, *records]))
        first = first_part = 1
        for slot, grid in grids.items():
            store.shapes["first_part"][slot] = first_part
            first_part += len(grid.part_records)
            self._list_chunks(slot, grid, first)
            first += len(grid.chunks.numbers)

    def _list_chunks(self, slot: int, grid: TileGrid, first: int) -> None:
        chunks = grid.chunks
        shape, listed = self._store.shapes[slot], self._store.chunks[first:][: len(chunks.keys)]
        shape["first_chunk"], shape["chunks"] = first, len(listed)
        listed["key"], listed["first_cell"] = chunks.keys, (first + chunks.places) * c.CHUNK_AREA
        index = chunks.index(grid.origin, grid.size)
        shape["index_width"] = index.shape[1]
        self._store.chunk_index[first * c.INDEX_ROOM :][: index.size] = index.ravel()

    def _add_chunk(self, slot: int, grid: TileGrid, key: int) -> None:
        """What `_list_chunks` would do for one more. Those with lower keys are listed already."""
        store, shape = self._store, self._store.shapes[slot]
        first, count, width = (int(shape[n]) for n in ("first_chunk", "chunks", "index_width"))
        at = int(grid.chunks.keys.searchsorted(key))
        open_gap(store.chunks[first + at : first + count + 1].view(np.int64), 2)
        store.chunks[first + at] = key, (first + grid.chunks.places[at]) * c.CHUNK_AREA
        shape["chunks"] = count + 1
        if width:
            left, top = (n >> c.CHUNK_BITS for n in grid.origin)
            bands = (grid.origin[1] + grid.size[1] - 1 >> c.CHUNK_BITS) - top + 1
            band = key + (1 << 31) >> 32
            square = (band - top) * width + key - (band << 32) - left
            store.chunk_index[first * c.INDEX_ROOM :][square + 1 : bands * width] += 1

    def digest(self) -> bytes:
        if self._digest is None:
            digest = xxhash.xxh3_128()
            for (slot, kind), asset in sorted(self.contents.items(), key=lambda item: item[0]):
                data = asset.digest() if kind == TILES else _written(kind, asset)
                digest.update(_HEADING.pack(slot, kind, len(data)) + data)
            self._digest = digest.digest()
        return self._digest

    def to_bytes(self) -> bytes:
        if self._bytes is None:
            self._bytes = join({key: _written(key[1], each) for key, each in self.contents.items()})
        return self._bytes


def _written(kind: int, asset: Any) -> bytes:
    data: bytes = asset.to_bytes() if kind == TILES else asset.astype("<i4").tobytes()
    return data


def join(assets: dict[tuple[int, int], bytes]) -> bytes:
    pairs = ((_HEADING.pack(*key, len(data)), data) for key, data in sorted(assets.items()))
    return b"".join(itertools.chain.from_iterable(pairs))


def split(data: bytes) -> dict[tuple[int, int], bytes]:
    assets = {}
    start = 0
    while start < len(data):
        slot, kind, size = _HEADING.unpack_from(data, start)
        start += _HEADING.size + size
        if start > len(data) or (slot, kind) in assets:
            raise ValueError("an asset is cut short or repeated")
        assets[slot, kind] = data[start - size : start]
    return assets


def read_assets(data: bytes) -> Reading:
    """With none that a world already has."""
    return Reading({key: _read_asset(key[1], each) for key, each in split(data).items()}, {})


def _read_asset(kind: int, payload: bytes) -> Any:
    """Check it as if a caller had just given it."""
    if kind == TILES:
        return TileGrid.from_bytes(payload)
    points = outlines.on_grid("points", np.frombuffer(payload, "<i4").reshape(-1, 2) / c.GRID)
    if kind == POLYGON:
        outlines.split(points)
    elif kind != ROUTE or not len(points):
        raise ValueError("an asset is of no known kind")
    return points
