"""The changes to a level that a fix is made of."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np

from .._checks import Pair
from ..body import Body
from ..tiles import TileMap
from ..world import World

ADD_BLOCK, MOVE, REMOVE, SET = "add_block", "move", "remove", "set"
#: In place of a part's name, for a setting of the hero's.
CONTROLLER = "controller"


class Edit(NamedTuple):
    """One change: to add a block, or to move, remove or set something of a body or its cells."""

    action: str
    #: In the imperative, with no capital: "move Ledge 4 px left".
    description: str
    #: How great a change it is, in px or the like. Fixes are listed by this.
    extent: float
    #: Left, top, right and bottom: of the new block, or of what is changed as it is now.
    box: tuple[float, float, float, float]
    #: The id of the body that is changed, and its node's path if it has one.
    body: int = 0
    path: str = ""
    #: If that is a tile map, those of its cells that are meant.
    cells: tuple[tuple[int, int], ...] = ()
    offset: Pair = (0.0, 0.0)
    #: Whose setting: a part, such as "Door", or "controller".
    holder: str = ""
    setting: str = ""
    #: The setting's new value, or the new block's collision layer.
    value: Any = None

    @property
    def box_after(self) -> tuple[float, float, float, float]:
        (left, top, right, bottom), (x, y) = self.box, self.offset
        return left + x, top + y, right + x, bottom + y

    def to_json(self) -> dict[str, Any]:
        """The fields that its action reads."""
        own = {ADD_BLOCK: ["value"], MOVE: ["offset"], SET: ["holder", "setting", "value"]}
        names = ["action", "description", "box", *own.get(self.action, ())]
        subject = {} if self.action == ADD_BLOCK else {"node": self.path, "cells": self.cells}
        return {name: getattr(self, name) for name in names} | subject

    def apply(self, world: World) -> None:
        if self.action == ADD_BLOCK:
            left, top, right, bottom = self.box
            centre, size = ((left + right) / 2, (top + bottom) / 2), (right - left, bottom - top)
            world.add_body(
                centre, size=size, kind="static", collision_layer=self.value, name="Block"
            )
        elif isinstance(body := world._body(self.body), TileMap):
            self._apply_to_cells(body)
        elif self.action == MOVE:
            body.teleport(np.add(body.position, self.offset))
        elif self.action == REMOVE:
            world.remove([each for each in world.bodies if _is_under(each, body)])
        elif self.holder == CONTROLLER:
            body.controller = self._changed(body.controller)
        else:
            body.parts = self._changed_parts(body.parts)

    def check(self, world: World) -> None:
        """Refuse a world that lacks what it changes."""
        if self.action == ADD_BLOCK:
            return
        is_there = world._engine.is_alive(self.body)
        if not is_there or isinstance(world._body(self.body), TileMap) != bool(self.cells):
            raise ValueError(f"cannot {self.description}: this is not the level that was explored")

    def _apply_to_cells(self, tile_map: TileMap) -> None:
        numbers = np.array([tile_map[cell] for cell in self.cells])
        if self.action != SET:
            tile_map.set_cells(self.cells, 0)
            if self.action == MOVE:
                step = np.rint(np.divide(self.offset, tile_map.cell_size)).astype(np.int64)
                tile_map.set_cells(np.add(self.cells, step), numbers)
        elif any(type(part).__name__ == self.holder for part in tile_map.parts):
            tile_map.parts = self._changed_parts(tile_map.parts)
        else:
            tile_map.define_tiles(
                {
                    number: [
                        dataclasses.replace(tile, parts=self._changed_parts(tile.parts))
                        for tile in tiles
                    ]
                    for number, tiles in tile_map._tiles(numbers).items()
                }
            )

    def _changed(self, holder: Any) -> Any:
        return dataclasses.replace(holder, **{self.setting: self.value})

    def _changed_parts(self, parts: Any) -> list[Any]:
        return [self._changed(p) if type(p).__name__ == self.holder else p for p in parts]


def _is_under(body: Body | None, top: Body) -> bool:
    while body is not None and body is not top:
        body = body.parent
    return body is top
