"""Works out a conversion. Nothing is written."""

import re
from pathlib import Path
from typing import NamedTuple

from rectphys._convert import differences, loading
from rectphys._convert.clashes import Clashes
from rectphys._convert.classes import Classes, script_path
from rectphys._convert.duck_typing import DuckTyping
from rectphys._convert.receivers import Receivers
from rectphys._convert.report import NOTE, Report
from rectphys._convert.scenes import Scenes
from rectphys._convert.scope import Scope
from rectphys._convert.scripts import Scripts
from rectphys._convert.survey import Survey
from rectphys._convert.texts import Patch, Texts, literal, quote
from rectphys._godot_files.tree import Node
from rectphys._nodes.default_world import find_default_world

#: The name of the autoload.
WORLD = "DefaultRectWorld"
_WORLD_SCENE = """[gd_scene format=3]

[ext_resource type="Script" path="{script}" id="1"]

[node name="{name}" type="Node2D"]
script = ExtResource("1")
gravity = {gravity}
is_default = true
"""


class Plan(NamedTuple):
    #: The new content of each file that changes.
    files: dict[Path, bytes]
    report: Report
    #: The scene of the default world, if one is added.
    world: str
    #: The scripts and scenes that Godot must be able to load afterwards.
    in_use: list[str]


def make_plan(root: Path, classes: Classes, only: list[str] | None = None) -> Plan:
    """`only` names scenes, each perhaps with `::` and the path of a node in it."""
    survey, texts = Survey(root, Report()), Texts()
    scope = Scope(survey, [_chosen(survey, each) for each in only] if only else None)
    receivers = Receivers(survey, classes)
    clashes = Clashes(survey, scope, classes, receivers)
    scripts = Scripts(survey, scope, classes, receivers)
    ducks = DuckTyping(survey, scope, classes, receivers, clashes)
    for script in survey.scripts.values():
        patch = Patch() if script.section else texts[script.place.source]
        clashes.edit_script(script, patch)
        scripts.edit(script, patch)
        ducks.edit(script, patch)
        if script.section and patch.apply(script.code.text) != script.code.text:
            texts.set_value(script.section, "script/source", quote(patch.apply(script.code.text)))
    clashes.edit_scenes(texts)
    Scenes(survey, scope, classes, texts).edit()
    differences.tell_of_scenes(survey, scope, classes)
    new = _add_world(survey, texts) if _needs_world(survey, scope) else {}
    files = dict(sorted((texts.results() | new).items()))
    survey.report.files = list(map(survey.project.label, files))
    in_use = loading.files_in_use(survey, survey.report.files)
    return Plan(files, survey.report, "".join(map(survey.project.label, new)), in_use)


def _chosen(survey: Survey, text: str) -> Node:
    name, _, path = text.partition("::")
    file = survey.project.root / name.removeprefix("res://")
    tree = survey.trees.get(
        file if name.startswith("res://") or file.exists() else Path(name).resolve()
    )
    node = tree and tree.find(path)
    if node is None:
        raise ValueError(f"there is no {f'node {path} in' if tree else 'readable scene'} {name}")
    return node


def _needs_world(survey: Survey, scope: Scope) -> bool:
    """Whether something converted is below no world in any scene."""
    if find_default_world(survey.project) is not None:
        return False
    worlds = (node for node in survey.nodes() if survey.class_of(node) == "RectWorld")
    housed = {node.sections[0] for world in worlds for node in world.walk()}
    return bool(scope.sections - housed or (scope.rebased and not housed))


def _add_world(survey: Survey, texts: Texts) -> dict[Path, bytes]:
    """As the first autoload, so that it is there for the others."""
    strength = survey.settings.get("physics/2d/default_gravity", 980.0)
    x, y = survey.settings.get("physics/2d/default_gravity_vector", (0.0, 1.0))
    path = survey.project.root / "default_rect_world.tscn"
    while path.exists():
        path = path.with_stem(f"{path.stem}_")
    text = _WORLD_SCENE.format(
        script=script_path("RectWorld"),
        name=WORLD,
        gravity=literal((x * strength, y * strength)),
    )
    source, label = survey.project.settings[0].place.source, survey.project.label(path)
    line = f'{WORLD}="*{label}"\n'
    if heading := re.search(r"^\[autoload\][ \t]*\n+", source.text, re.MULTILINE):
        texts[source].replace(heading.end(), heading.end(), line)
    elif later := [
        m for m in re.finditer(r"^\[(\w+)\]\n\n", source.text, re.M) if m[1] > "autoload"
    ]:
        texts[source].replace(later[0].start(), later[0].start(), f"[autoload]\n\n{line}\n")
    else:
        texts[source].replace(len(source.text), len(source.text), f"\n[autoload]\n\n{line}")
    message = f"The autoload {WORLD} runs every body, with the project's gravity of {strength:g}."
    survey.report.add(NOTE, label, 1, message)
    return {path: text.encode()}
