"""From a file to a behaviour class, and from inspector values to its parameters."""

import inspect
import sys
import types
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from rectphys.behaviours._behaviour import Behaviour
from rectphys.behaviours._parameters import like, names_a_body, no_such
from rectphys.body import Body


class Code(NamedTuple):
    cls: type[Behaviour]
    file: str
    #: What stands for it in a snapshot. It is the same on every machine.
    key: str
    #: Its module's globals.
    names: Mapping[str, Any]

    @classmethod
    def of_class(cls, behaviour: type[Behaviour]) -> "Code":
        if not issubclass(behaviour, Behaviour):
            raise TypeError(f"{behaviour.__name__} must extend rectphys.Behaviour")
        names = getattr(sys.modules.get(behaviour.__module__), "__dict__", {})
        file = names.get("__file__") or behaviour.__module__
        return cls(behaviour, file, f"{_from_project(Path(file))}:{behaviour.__qualname__}", names)


def _from_project(path: Path) -> str:
    """The path below the Godot project, or below an export's copy of it; else the file's name."""
    for folder in path.parents:
        if (folder / "project.godot").is_file() or folder.match("rectphys-engine/project"):
            return path.relative_to(folder).as_posix()
    return path.name


def read_source(path: Path) -> bytes:
    if path.suffix != ".py" or not path.is_file():
        raise ValueError("there is no such .py file; correct the body's behaviour path")
    return path.read_bytes()


def load_code(path: Path, source: bytes) -> Code:
    """Run a file afresh, so that edits count and no two worlds share its globals."""
    module = types.ModuleType(f"rectphys_behaviour_{xxhash.xxh3_64_hexdigest(bytes(path))}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up there
    exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    defined = {
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Behaviour)
        and value.__module__ == module.__name__
    }
    leaves = defined - {base for cls in defined for base in cls.__mro__[1:]}
    if len(leaves) != 1:
        raise ValueError(
            f"the file must define one class that extends rectphys.Behaviour, and has {len(leaves)}"
        )
    return Code.of_class(leaves.pop())


def body_parameters(cls: type[Behaviour]) -> list[str]:
    """Those that are annotated as a Body."""
    return [
        name
        for base in reversed(cls.__mro__)
        for name, annotation in inspect.get_annotations(base).items()
        if base is not Behaviour and name[0] != "_" and name != "body" and names_a_body(annotation)
    ]


def defaults_of(cls: type[Behaviour]) -> dict[str, Any]:
    """A class's parameters: its public attributes that are plain data, or annotated as a Body."""
    plain = (type(None), bool, int, float, str, tuple, list, dict)
    return dict.fromkeys(body_parameters(cls)) | {
        name: value
        for base in reversed(cls.__mro__)
        for name, value in vars(base).items()
        if not name.startswith("_") and isinstance(value, plain)
    }


def check_parameters(cls: type[Behaviour], given: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults, overlaid with `given`."""
    values, bodies = defaults_of(cls), body_parameters(cls)
    for name, value in given.items():
        if name not in values:
            raise ValueError(f"{cls.__name__} {no_such(name, values)}")
        if name in bodies and not isinstance(value, Body | None):
            raise TypeError(f"parameter {name!r} must lead to a body of this world; got {value!r}")
        values[name] = like(values[name], value, name)
    return values
