"""The collision polygons and the parts of a saved TileSet."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from rectphys._godot_files.document import Section
from rectphys._godot_files.project import Project
from rectphys._godot_files.source import Place
from rectphys._godot_files.values import coerced
from rectphys._nodes.descriptions import PartResource, TileId, TileShape

_INDEX = r"([0-9]{1,9})"
_SOURCE = re.compile(rf"sources/{_INDEX}")
_LAYER = re.compile(rf"physics_layer_{_INDEX}/")
_CUSTOM_NAME = re.compile(rf"custom_data_layer_{_INDEX}/name")
_POINTS = re.compile(
    rf"({_INDEX}:{_INDEX}/{_INDEX})/physics_layer_{_INDEX}/polygon_{_INDEX}/points"
)
_CUSTOM = re.compile(rf"({_INDEX}:{_INDEX}/{_INDEX})/custom_data_{_INDEX}")
_NAMED_DATA = {"grip": 0.0, "sensor": False, "one_way_direction": (0.0, 0.0)}

#: Gives the parts in a value of custom data, which may be of any other kind.
PartReader = Callable[[Any, Place], list[PartResource]]


class TileSet(NamedTuple):
    tiles: dict[TileId, list[TileShape]]
    tile_size: tuple[float, float]
    tile_shape: int
    #: The sources whose tiles are scenes.
    scene_sources: set[int]
    #: Its `tile_layout` and `tile_offset_axis`.
    arrangement: tuple[int, int]


def read_tile_set(project: Project, section: Section, read_parts: PartReader) -> TileSet:
    if section.fields.get("type") != "TileSet":
        raise section.place.error(f"expected a TileSet, got {section!r}")
    tile_set = TileSet(
        defaultdict(list),
        _typed(section, "tile_size", (16, 16)),
        _typed(section, "tile_shape", 0),
        set(),
        (_typed(section, "tile_layout", 0), _typed(section, "tile_offset_axis", 0)),
    )
    for name, value in section.properties.items():
        if match := _SOURCE.fullmatch(name):
            source = project.resource(value, section.place_of(name))
            if source.fields.get("type") == "TileSetAtlasSource":
                for tile, shape in _shapes(section, source, read_parts):
                    tile_set.tiles[int(match[1]), *tile].append(shape)
            else:
                tile_set.scene_sources.add(int(match[1]))
    return tile_set._replace(tiles=dict(tile_set.tiles))


def _shapes(
    tile_set: Section, atlas: Section, read_parts: PartReader
) -> list[tuple[tuple[int, int, int], TileShape]]:
    """An atlas's polygons, in the order of their physics layers and then of their numbers."""
    layers = [int(match[1]) for match in map(_LAYER.match, tile_set.properties) if match]
    custom = _custom_data(tile_set, atlas, read_parts)
    last_layer = max(layers, default=-1)
    matches = filter(None, map(_POINTS.fullmatch, atlas.properties))
    shapes = []
    for match in sorted(matches, key=lambda match: (int(match[5]), int(match[6]))):
        name, tile, layer = match[0], match[1], f"physics_layer_{match[5]}"
        points = _typed(atlas, name, [])
        if points and int(match[5]) <= last_layer:
            shape = TileShape(
                points,
                _typed(atlas, name.removesuffix("points") + "one_way", False),
                _typed(tile_set, f"{layer}/collision_layer", 1),
                _typed(atlas, f"{tile}/{layer}/linear_velocity", (0.0, 0.0)),
                **custom.get(_tile_of(match), {}),
            )
            shapes.append((_tile_of(match), shape))
    drawn = {tile for tile, _ in shapes}
    bare = ((tile, data) for tile, data in custom.items() if data["parts"] and tile not in drawn)
    return shapes + [(tile, TileShape([], **data)) for tile, data in bare]


def _custom_data(
    tile_set: Section, atlas: Section, read_parts: PartReader
) -> dict[tuple[int, int, int], dict[str, Any]]:
    """The fields of `TileShape` that each tile's custom data gives."""
    names = {
        int(match[1]): value
        for name, value in tile_set.properties.items()
        if isinstance(value, str) and (match := _CUSTOM_NAME.fullmatch(name))
    }
    found: dict[tuple[int, int, int], dict[str, Any]] = {}
    matches = filter(None, map(_CUSTOM.fullmatch, atlas.properties))
    for match in sorted(matches, key=lambda match: int(match[5])):
        data, name = found.setdefault(_tile_of(match), {"parts": []}), names.get(int(match[5]), "")
        value = atlas.properties[match[0]]
        if (name == "grip" and type(value) is int) or type(value) is type(
            _NAMED_DATA.get(name, ...)
        ):
            data[name] = _typed(atlas, match[0], _NAMED_DATA[name])
        else:
            data["parts"] += read_parts(value, atlas.place_of(match[0]))
    return found


def _tile_of(match: re.Match[str]) -> tuple[int, int, int]:
    return int(match[2]), int(match[3]), int(match[4])


def _typed(section: Section, name: str, default: Any) -> Any:
    value = coerced(section.properties.get(name, default), default)
    if type(value) is not type(default):
        raise section.place_of(name).error(f"{name} must be like {default!r}, got {value!r:.60}")
    return value
