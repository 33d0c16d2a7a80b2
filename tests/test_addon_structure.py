"""The addon's rules in docs/architecture.md."""

import graphlib
import os
import re
from pathlib import Path

ADDON = Path(__file__).parent.parent / "addons/rectphys"
LAYERS = ["wire", "sync", "nodes", "editor", "plugin.gd"]
TEXTS = {path.relative_to(ADDON): path.read_text("utf-8") for path in sorted(ADDON.rglob("*.gd"))}
_NOT_CODE = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*""")
CODE = {path: _NOT_CODE.sub("", text) for path, text in TEXTS.items()}
CLASSES = {
    found[1]: path for path, code in CODE.items() if (found := re.search(r"class_name (\w+)", code))
}


def located(path, name):
    name = name.removeprefix("res://addons/rectphys")
    return Path(name[1:] if name.startswith("/") else os.path.normpath(path.parent / name))


def used_by(path):
    named = re.findall(r'(?:load\(|^extends )"([^"%]+\.gd)"', TEXTS[path], re.M)
    classes = {CLASSES[word] for word in re.findall(r"\w+", CODE[path]) if word in CLASSES}
    return ({located(path, name) for name in named} | classes) - {path}


def own_names(path):
    """What a script and its bases declare."""
    names = set(re.findall(r"(?:var|const|func|signal|class) (_\w+)", CODE[path]))
    base = re.search(r'^extends (?:"(.+)"|(\w+))', TEXTS[path], re.M)
    if base[1] or base[2] in CLASSES:
        names |= own_names(located(path, base[1]) if base[1] else CLASSES[base[2]])
    return names


def test_scripts_use_only_their_own_layer_and_those_below():
    for path in TEXTS:
        for other in used_by(path):
            assert LAYERS.index(other.parts[0]) <= LAYERS.index(path.parts[0]), (path, other)


def test_no_scripts_use_each_other_in_a_circle():
    graph = {path: used_by(path) for path in TEXTS}
    assert graph[Path("nodes/rect_body.gd")] >= {Path("nodes/rect_world.gd")}
    graphlib.TopologicalSorter(graph).prepare()


def test_no_script_reaches_for_anothers_private_members():
    reached = {
        (str(path), name)
        for path, text in TEXTS.items()
        for name in re.findall(r"(?<=[\w)\]]\.)_\w+", CODE[path])
        + re.findall(r'\.(?:get|set|call)\(&?"(_\w+)', text)
        if name not in own_names(path)
    }
    assert not reached


def test_no_class_name_or_autoload_of_a_game_can_hide_one_of_the_addons_types():
    """Godot looks a type up among those first, and refuses an inner class of the same name."""
    as_type = r"(?:\w: |-> |\bis (?:not )?|\bas |(?:Array|Dictionary)\[(?:[\w.]+, )?|extends )"
    exposed = set()
    for code in CODE.values():
        own = re.findall(r"^const (\w+) :?=", code, re.M)
        own += [] if "class_name" in code else re.findall(r"^enum (\w+)", code, re.M)
        own = [name for name in own if not name.isupper()]
        exposed |= {n for n in own if re.search(rf"{as_type}{n}\b(?!\.([a-z_]|[A-Z_\d]+\b))", code)}
        exposed |= set(re.findall(r"^\s*class (\w+)", code, re.M))
    assert "RectEvents" in exposed
    assert {name for name in exposed if not name.startswith(("Rect", "_"))} == set()
