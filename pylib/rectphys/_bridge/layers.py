"""Which tile map a TileMapLayer had in a snapshot.

A layer gets a new map whenever its TileSet, scale or switches change. A restore may bring back any
of the old ones, and must then give it to the same node.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from rectphys._nodes.tile_layer import TileLayer


class Build(NamedTuple):
    """One of a layer's maps. Godot counts `revision` up when the TileSet or the scale changes."""

    layer: TileLayer
    revision: int


@dataclass
class LayerHistory:
    """The maps of one node that a snapshot may hold: its first, and each that was saved."""

    current: Build | None = None
    rebuilt: bool = False
    _kept: list[Build] = field(default_factory=list)

    def note(self, layer: TileLayer | None, revision: int) -> None:
        """Record the node's new map, or that it has none."""
        self.current = None if layer is None else Build(layer, revision)
        if not self._kept:
            self.keep()

    def keep(self) -> None:
        """Remember the current map, which a snapshot now holds."""
        if self.current is not None and self.current not in self._kept:
            self._kept.append(self.current)

    def go_back(self) -> Build | None:
        """After a restore has removed the current map, the one that it brought back, if any."""
        self.current = next((build for build in self._kept if build.layer.map.alive), None)
        return self.current
