"""Lists what a program can rely on, as plain data. Run it at a release to make that one's sample:

python -m tests.promises.surface > tests/promises/samples/VERSION/python.json
"""

import dataclasses
import enum
import importlib
import inspect
import json
import re
from importlib.metadata import entry_points

import typer.main

MODULES = ["rectphys", "rectphys.replay", "rectphys.behaviours"]
MORE = ["rectphys.drawing.draw", "rectphys.drawing.View", "rectphys.trails.Trail"]


def resolve(path):
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name)


def shown(default):
    return re.sub(r" at 0x\w+", "", repr(default))


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else shown(each.default)]
        for each in inspect.signature(function).parameters.values()
        if not each.name.startswith("_")
    ]


def member(value):
    if inspect.isfunction(value) or inspect.ismethod(value):
        return parameters(value)
    is_writable = (
        value.fset is not None if isinstance(value, property) else hasattr(value, "__set__")
    )
    return "writable" if is_writable else "readable"


def describe(value):
    if not isinstance(value, type):
        return {"module": value.__module__, "call": parameters(value)}
    found = {"module": value.__module__, "bases": [each.__name__ for each in value.__mro__[1:]]}
    if issubclass(value, enum.Enum):
        return found | {"numbers": {each.name: each.value for each in value}}
    if issubclass(value, tuple):
        return found | {"tuple": list(value._fields)}
    own = [base for base in value.__mro__ if base.__module__.startswith("rectphys")]
    names = {name for base in own for name in vars(base) if not name.startswith("_")}
    found["members"] = {name: member(getattr(value, name)) for name in sorted(names)}
    if dataclasses.is_dataclass(value) or any("__init__" in vars(base) for base in own):
        found["call"] = parameters(value)
    return found


def commands():
    (script,) = entry_points(group="console_scripts", name="rectphys")
    group = typer.main.get_command(importlib.import_module(script.module).app)
    return {
        name: {
            each.name: [sorted(each.opts + each.secondary_opts), str(each.default), each.required]
            for each in command.params
        }
        for name, command in group.commands.items()
    }


def surface():
    paths = [f"{name}.{each}" for name in MODULES for each in importlib.import_module(name).__all__]
    return {
        "names": {path: describe(resolve(path)) for path in paths + MORE},
        "commands": commands(),
    }


if __name__ == "__main__":
    print(json.dumps(surface(), separators=(",", ":")))
