"""The autoloaded world that runs the bodies which have no other."""

from rectphys._godot_files.project import Project
from rectphys._godot_files.source import LevelError
from rectphys._godot_files.tree import Node


def find_default_world(project: Project) -> Node | None:
    """The root of the first autoloaded scene that has `is_default` on."""
    for settings in project.settings:
        for name, value in settings.properties.items():
            if not name.startswith("autoload/") or not isinstance(value, str):
                continue
            try:
                path = project.locate(value.lstrip("*"), settings.place_of(name))
                found = path.suffix == ".tscn" and b"is_default" in path.read_bytes()
            except (LevelError, OSError):
                continue
            nodes = project.document(path).nodes if found else []
            if nodes and nodes[0].properties.get("is_default") is True:
                return Node(name.removeprefix("autoload/"), "Node2D", nodes[:1])
    return None
