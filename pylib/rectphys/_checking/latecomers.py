"""The collision layers of the bodies that may join a level while it is played.

A script can spawn any scene, or put the level beside its hero, so the whole project counts. Only a
scene with a world of its own is left out, since that is another level.
"""

import re
from functools import lru_cache
from pathlib import Path

from rectphys._godot_files.project import walk
from rectphys._godot_files.source import LevelError, is_file, read_source

#: Collision layers, and whether sensors have them.
Layers = frozenset[tuple[int, bool]]

_ALL = 0xFFFFFFFF
_SAVED = re.compile(r"^(?:physics_layer_\d+/)?collision_layer *= *(-?\d{1,19})", re.M)
_BODY_SCRIPT = re.compile(r'nodes/rect_\w*(?:body|area)\w*\.gd" id=("[^"\n]*")')
_BODY_VALUE = re.compile(
    r"^(?:kind|sensor|slide_mode|pushable|controller|parts|corner_radius|shape_offset"
    r"|collision_mask|size) *=",
    re.M,
)
_SENSOR = re.compile(r"^sensor *= *true", re.M)
_ASSIGNED = re.compile(r"""\bcollision_layer(?:["'] *,| *[|^+]?=(?!=)| *\() *([^\n#,;)]*)""")
_ONE_LAYER = re.compile(r"\bset_collision_layer_value\( *([^\n,]*),(?! *false)")
_MADE = re.compile(r"\bRect\w*(?:Body|Area)(?:2D)?\.new\(|\badd_bod(?:y|ies)\(")


def layers_in(root: Path) -> Layers:
    found: set[tuple[int, bool]] = set()
    if not is_file(root / "project.godot"):
        return frozenset()
    addon = root / "addons/rectphys"
    for path in walk(root, ".tscn", ".tres", ".gd", ".py"):
        is_python_package = "site-packages" in path.parts
        if addon not in path.parents and not is_python_package and is_file(path):
            found |= _layers_of(path, path.stat().st_mtime_ns)
    return frozenset(found)


@lru_cache(maxsize=16384)
def _layers_of(path: Path, _changed: int) -> Layers:
    try:
        text = read_source(path).text
    except LevelError:
        return frozenset()
    layers = {(layer, is_sensor) for layer in _in_code(text) for is_sensor in (False, True)}
    if path.suffix in (".gd", ".py"):
        return frozenset(layers)
    has_code = 'type="GDScript"' in text
    is_level = "nodes/rect_world.gd" in text
    return frozenset((layers if has_code else set()) | (set() if is_level else _in_scene(text)))


def _in_scene(text: str) -> set[tuple[int, bool]]:
    scripts = [f"ExtResource({name})" for name in _BODY_SCRIPT.findall(text)]
    found = set()
    for section in text.split("\n["):
        layers = [int(each) & _ALL for each in _SAVED.findall(section)]
        is_new = section.startswith("node") and 'type="Node2D"' in section
        if is_new and (_BODY_VALUE.search(section) or any(each in section for each in scripts)):
            layers = layers or [1]
        found |= {(layer, bool(_SENSOR.search(section))) for layer in layers}
    return found


def _in_code(text: str) -> set[int]:
    """A value that is worked out may be any layer."""
    text = text.replace("set_collision_layer(", "collision_layer(")
    masks = {_number(each, _ALL) for each in _ASSIGNED.findall(text)}
    numbers = {_number(each, 0) for each in _ONE_LAYER.findall(text)}
    masks |= {1 << each - 1 if 1 <= each <= 32 else _ALL for each in numbers}
    return masks | ({1} if _MADE.search(text) else set())


def _number(text: str, otherwise: int) -> int:
    try:
        return int(text.strip()[:40], 0) & _ALL
    except ValueError:
        return otherwise
