"""Scene files with parts, as text."""

import re

from tests.levels.samples import FLOOR, NODES, body, scene, write


def resource(name, kind, **settings):
    lines = "".join(f"{key} = {value}\n" for key, value in settings.items())
    path = f"{NODES}/rect_{re.sub('(?<=.)(?=[A-Z])', '_', kind).lower()}.gd"
    return (
        f'[ext_resource type="Script" path="{path}" id="s_{name}"]\n',
        f'\n[sub_resource type="Resource" id="{name}"]\nscript = ExtResource("s_{name}")\n{lines}',
    )


def part(name, position, kind, settings=None, **properties):
    """A static sensor with one part, as a node and its resource."""
    properties = {"kind": 0, "sensor": "true", "parts": f'[SubResource("{name}")]'} | properties
    return body(name, position, **properties), resource(name, kind, **(settings or {}))


def hero(settings=None, **properties):
    """It stands on `FLOOR` at (0, 92)."""
    node = body("Hero", (0, 92), controller='SubResource("hero")', **properties)
    return node, resource("hero", "Platformer", **(settings or {}))


def level(folder, *things, files=None, extra=("", "")):
    """Each thing is a node's text, or that and its resource."""
    pairs = [(each, ("", "")) if isinstance(each, str) else each for each in things]
    resources = [extra, *(each for _, each in pairs)]
    head = "".join(each[0] for each in resources) + "".join(each[1] for each in resources)
    text = scene(FLOOR, *(node for node, _ in pairs), resources=head)
    return write(folder, {"project.godot": "", "level.tscn": text, **(files or {})}) / "level.tscn"
