"""The rules of docs/architecture.md."""

import ast
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rectphys._state import parts

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "pylib/rectphys"

LAYERS = [
    {"__init__", "__main__", "_cli", "bridge", "pytest_plugin"},
    {"_editor", "_convert", "_rendering", "_running"},
    {"_packaging", "playtest"},
    {"_bridge"},
    {"_exploring"},
    {"_checking", "_measuring"},
    {"levels", "replay", "drawing", "trails", "_extents"},
    {"_nodes"},
    {"_godot_files", "behaviours"},
    {"world", "body", "bodies", "tiles", "shapes", "events", "controllers", "parts"}
    | {"_handles", "_properties", "_queries", "_channels", "_part_records"}
    | {"_plain_data", "_saves"},
    {"_engine"},
    {"_native", "_kernels"},
    {"_checks", "_old_formats"},
    {"_state", "_files", "_words"},
]
KERNEL_LAYERS = re.findall(r"`(\w+)`", (PACKAGE / "_kernels/__init__.py").read_text("utf-8"))
MODULES = {
    path.relative_to(PACKAGE).with_suffix("").parts: path for path in sorted(PACKAGE.rglob("*.py"))
}


def imports_of(module):
    """The modules of the package that one imports, for typing alone too."""
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, name = getattr(node, "level", 0), getattr(node, "module", None)
            base = ["rectphys", *module][: len(module) + 1 - level] if level else []
            for alias in node.names:
                top, *rest = ".".join([*base, *filter(None, [name]), alias.name]).split(".")
                options = [rest, [*rest, "__init__"], rest[:-1], [*rest[:-1], "__init__"]]
                if top == "rectphys" and rest:
                    yield next(tuple(each) for each in options if tuple(each) in MODULES)


def test_imports_point_down_only():
    depth = {name: index for index, layer in enumerate(LAYERS) for name in layer}
    for module in MODULES:
        for other in set(imports_of(module)) - {("__init__",)}:
            assert depth[other[0]] >= depth[module[0]], f"{module} imports {other}"
            if other[0] == "_kernels":
                assert module[0] == "_kernels", f"{module} runs a kernel's source"
                assert KERNEL_LAYERS.index(other[1]) >= KERNEL_LAYERS.index(module[1]), module


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imports_of(module)) - {("__init__",), module} for module in MODULES}
    graphlib.TopologicalSorter(graph).prepare()


def test_only_what_the_manual_offers_is_public():
    public = {".".join(m) for m in MODULES if not any(part.startswith("_") for part in m)}
    assert public == {
        *("world", "body", "bodies", "tiles", "shapes", "events", "controllers", "levels.level"),
        *("playtest", "pytest_plugin", "drawing", "trails", "bridge", "parts"),
    }


@pytest.mark.parametrize(
    ("pattern", "home"),
    [
        (r"(import|from) (typer|rich)\b", "_cli"),
        (r"\bos\.(fsync|replace)\(|\bdraft\.replace\(", "_files"),
    ],
    ids=["the terminal", "replacing a file"],
)
def test_one_place_deals_with(pattern, home):
    users = {m[0] for m, path in MODULES.items() if re.search(pattern, path.read_text("utf-8"))}
    assert users == {home}


def test_the_view_has_one_owner():
    users = [
        m
        for m, path in MODULES.items()
        if re.search(r"w\.(sight|pieces|own)\b", path.read_text("utf-8"))
    ]
    assert users == [("_kernels", "collision", "view")]


def test_nodes_holds_only_what_scenes_name():
    for path in (ROOT / "addons/rectphys/nodes").glob("*.gd"):
        assert path.name == "tile_watcher.gd" or "class_name" in path.read_text("utf-8"), path


def test_generated_code_and_tables_are_fresh():
    done = subprocess.run(
        [sys.executable, ROOT / "tools/generate.py", "--check"], capture_output=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_godot_is_greeted_before_numpy_loads():
    code = "import sys, rectphys.bridge; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=PACKAGE.parent)


@pytest.mark.parametrize("heavy", ["numba", "llvmlite", "typer", "rich", "PIL"])
def test_a_first_tick_loads_no_heavy_library(heavy):
    code = f"import sys, rectphys; rectphys.World().step(); assert {heavy!r} not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=PACKAGE.parent)


def test_the_public_names_need_no_package_that_an_export_lacks():
    """A game that imports `Playtest` or `drawing` gets Pillow with it."""
    code = """
import sys
before = set(sys.modules)
import rectphys, rectphys.bridge, rectphys.replay
[getattr(rectphys, name) for name in {*rectphys.__all__} - {"Playtest"}]
print(*{name.partition(".")[0] for name in sys.modules.keys() - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=PACKAGE.parent, text=True)
    public = {name for name in loaded.split() if not name.startswith("_")}
    assert public - {"cython_runtime"} == {"numpy", "rectphys", "xxhash"}


@pytest.mark.parametrize("kind", parts.KINDS.values(), ids=parts.KINDS)
def test_a_part_has_its_icon_and_the_ids_that_godot_gives(kind):
    icon, script = f"icons/rect_{kind.snake_name}.svg", f"nodes/rect_{kind.snake_name}.gd"
    assert (ROOT / "addons/rectphys" / icon).exists(), "draw it, 16 by 16"
    for name in (f"{icon}.import", f"{script}.uid"):
        assert (ROOT / "addons/rectphys" / name).exists(), "open the project in Godot to make it"
