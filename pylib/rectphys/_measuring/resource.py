"""A measured controller as a Godot resource, for a RectBody's `controller`."""

import json
import re

from rectphys._nodes import godot_values
from rectphys._nodes.measurements import Measurement


def resource_text(measurement: Measurement) -> str:
    controller, kind = measurement.controller, type(measurement.controller).__name__
    file = re.sub("(?<=.)(?=[A-Z])", "_", f"Rect{kind}").lower()
    lines = [
        f'[gd_resource type="Resource" script_class="Rect{kind}" format=3]\n',
        f'[ext_resource type="Script" path="res://addons/rectphys/nodes/{file}.gd" id="1"]\n',
        '[resource]\nscript = ExtResource("1")',
    ]
    for role, action in measurement.actions.items():
        if not action.startswith("key "):
            lines.append(f"{role}_action = &{json.dumps(action, ensure_ascii=False)}")
    for each in controller._SETTINGS:
        if each.name in measurement.settings:
            value = godot_values.write_setting(each, getattr(controller, each.name))
            lines.append(f"{each.name} = {json.dumps(value)}")
    return "\n".join(lines) + "\n"
