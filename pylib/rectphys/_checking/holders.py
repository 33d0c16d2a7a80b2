"""Where the parts of a body or a tile map are."""

from collections.abc import Sequence
from typing import NamedTuple

from rectphys.body import Body
from rectphys.parts import Part
from rectphys.tiles import TileMap


class Holder(NamedTuple):
    """Some parts, and where they are: on a body, or on all the cells that have one tile."""

    parts: Sequence[Part]
    is_sensor: bool
    layer: int
    cells: Sequence[tuple[int, int]] | None = None


def holders_of(body: Body) -> list[Holder]:
    if not isinstance(body, TileMap):
        return [Holder(body.parts, body.sensor, body.collision_layer)] if body.parts else []
    if not body.parts and not len(body._grid().part_records):
        return []
    coordinates, numbers = body.used_cells()
    holders = []
    for number, tiles in body._tiles(numbers).items():
        for tile in {tuple(tile.parts or body.parts): tile for tile in tiles}.values():
            if parts := tile.parts or body.parts:
                layer = (
                    body.collision_layer if tile.collision_layer is None else tile.collision_layer
                )
                cells = [(x, y) for x, y in coordinates[numbers == number].tolist()]
                holders.append(Holder(parts, tile._is_sensor(), layer, cells))
    return holders
