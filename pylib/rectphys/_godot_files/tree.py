"""A scene's tree of nodes, with instanced and inherited scenes filled in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rectphys._godot_files import placing
from rectphys._godot_files.classes import is_node_2d
from rectphys._godot_files.document import Document, Section
from rectphys._godot_files.project import Project
from rectphys._godot_files.source import MAX_DEPTH, Place, is_file

# Room for the most bodies that a world takes, each with a sprite.
MAX_NODES = 2_000_000
#: Godot imports these as scenes of 3D nodes alone.
_MODELS = (".glb", ".gltf", ".fbx", ".blend", ".dae", ".obj")


@dataclass(slots=True, eq=False, repr=False)
class Node:
    name: str
    #: Its built-in class.
    type: str
    #: Where it is declared, then each override, innermost scene first.
    sections: list[Section]
    parent: "Node | None" = None
    #: In the order of their making. They enter Godot's tree so, whatever `index` they are given.
    children: dict[str, "Node"] = field(default_factory=dict)
    depth: int = 0

    @property
    def path(self) -> str:
        """Its path from the scene's root, which is itself "."."""
        names, node = [], self
        while node.parent is not None:
            names.append(node.name)
            node = node.parent
        return "/".join(reversed(names)) or "."

    def place_of(self, name: str = "") -> Place:
        """Where a property was last set, or else the node's outermost heading."""
        setters = [section for section in self.sections if name in section.properties]
        return (setters or self.sections)[-1].place_of(name)

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in the order in which they enter Godot's tree."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children.values()))

    def find(self, path: str) -> "Node | None":
        node: Node | None = self
        for name in path.split("/"):
            if node is not None and name not in (".", ""):
                node = node.parent if name == ".." else node.children.get(name)
        return node


class TreeBuilder:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._sizes: dict[Path, tuple[int, int]] = {}
        #: The likely mistakes that Godot loads all the same, and what it makes of each.
        self.mishaps: dict[Section, str] = {}
        #: Instances whose own nodes are unknown, and those that a scene names inside them.
        self._unread: set[Node] = set()
        #: Each signal connection, and a node that it calls.
        self.connections: dict[Section, Node | None] = {}
        #: The same for each instance, with the node that emits it first.
        self.wires: list[tuple[Section, Node | None, Node | None]] = []

    def measure(self, document: Document) -> int:
        """How many nodes the scene has. This finds missing and circular instances."""
        return self._measure(document, [])[0]

    def build(self, document: Document) -> Node:
        self.measure(document)
        return self._instantiate(document, None, document.nodes[0].text("name", ""))

    def _measure(self, document: Document, above: list[Path]) -> tuple[int, int]:
        """Count nodes and nesting before making any, since instances multiply."""
        path = document.heading.place.file
        if not document.nodes:
            raise document.heading.place.error("this is a resource, not a scene; give a .tscn file")
        if path in self._sizes:
            return self._sizes[path]
        above = [*above, path]
        total, nesting = 0, 1
        for section in document.nodes:
            inner, count = self.instanced(section), 1
            if inner is not None:
                _refuse_circle(section, inner.heading.place.file, above)
                count, below = self._measure(inner, above) if len(above) < MAX_DEPTH else (0, 1)
                nesting = max(nesting, below + 1)
                if len(above) + below > MAX_DEPTH:
                    raise section.place.error(f"scenes nest past the limit of {MAX_DEPTH} deep")
            total += count
            if total > MAX_NODES:
                raise section.place.error(f"the scene grows past {MAX_NODES:,} nodes; split it")
        self._sizes[path] = total, nesting
        return total, nesting

    def instanced(self, section: Section) -> Document | None:
        """None if the node is no instance, or is one of a 3D model."""
        reference = section.fields.get("instance")
        if reference is None:
            return None
        if not isinstance(reference, Section) or reference.kind != "ext_resource":
            raise section.place.error("instance must be the ExtResource of a scene file")
        path = self._project.target(reference)
        is_model = path.suffix.lower() in _MODELS and is_file(path)
        return None if is_model else self._project.follow(reference)

    def _instantiate(self, document: Document, parent: Node | None, name: str) -> Node:
        first, *rest = document.nodes
        if "parent" in first.fields:
            raise first.place.error("the first node is the scene's root, and cannot have a parent")
        root = self._create(first, parent, name)
        for section in rest:
            self._apply(section, root)
        for section in document.connections:
            self.connections.setdefault(section, root.find(section.text("to")))
            ends = root.find(section.text("from", "?")), root.find(section.text("to"))
            self.wires.append((section, *ends))
        return root

    def _apply(self, section: Section, root: Node) -> None:
        """Add a node to the scene, or override one that it has from another."""
        name, path = section.text("name"), section.text("parent")
        parent = _parent_of(section, root) or self._inside_unread(section, root, path)
        owner = parent or root
        if section.fields.keys() & {"type", "instance", "instance_placeholder"}:
            if name in owner.children:
                self.mishaps[section] = (
                    f"{owner.name} has two children named {name!r}, and Godot plays only this "
                    "one; rename one"
                )
            was_taken, node = name in owner.children, self._create(section, owner, name)
        elif found := _overridden(section, owner):
            was_taken, node = True, found
            node.sections.append(section)
            _place(node, root)
        else:
            if owner not in self._unread:
                self.mishaps[section] = f"{name} is gone, so is not overridden"
            return
        if parent is None:
            prefix = path.removeprefix("./").replace("/", "_")
            _rename(node, f"{prefix}#{node.name}", was_taken)
            self.mishaps[section] = (
                f"its parent {path!r} is gone, so Godot puts it below the root as {node.name!r}"
            )

    def _inside_unread(self, section: Section, root: Node, path: str) -> Node | None:
        node = root
        for name in path.split("/"):
            child = node.find(name)
            if child is None and node in self._unread:
                inner = Section("node", section.place, {"name": name, "type": "Node"})
                self._unread.add(child := self._create(inner, node, name))
            if child is None:
                return None
            node = child
        return node

    def _create(self, section: Section, parent: Node | None, name: str) -> Node:
        if parent is not None:
            _check_room(section, parent, name)
        inner = self.instanced(section)
        if inner is not None:
            node = self._instantiate(inner, parent, name)
            node.sections.append(section)
        else:
            node = Node(name, _type_of(section), [section])
            if "instance" in section.fields:
                self._unread.add(node)
            if parent is not None:
                node.parent, node.depth = parent, parent.depth + 1
                parent.children[name] = node  # in the place of any that had this name, as in Godot
        _place(node, node)
        return node


def _type_of(section: Section) -> str:
    if "instance_placeholder" in section.fields:
        return "InstancePlaceholder"
    return "Node3D" if "instance" in section.fields else section.text("type")


def _place(node: Node, top: Node) -> None:
    """Godot sets a node's values before it has a parent, so it knows of none above `top`."""
    section = node.sections[-1]
    if section.placed or placing.OTHER_FORMS.keys().isdisjoint(section.properties):
        return
    above, each = [], node
    while each is not top and each.parent is not None and is_node_2d(each.parent.type):
        each = each.parent
        above.append(each.sections)
    if is_node_2d(node.type):
        section.placed = placing.placed(node.sections, above)


def _rename(node: Node, name: str, keeps_place: bool) -> None:
    assert node.parent is not None
    children = node.parent.children
    if keeps_place:
        node.parent.children = {name if v is node else k: v for k, v in children.items()}
    else:
        children[name] = children.pop(node.name)
    node.name = name


def _refuse_circle(section: Section, path: Path, above: list[Path]) -> None:
    if path in above:
        circle = " > ".join(scene.name for scene in [*above[above.index(path) :], path])
        raise section.place.error(f"a scene contains itself ({circle}); remove this instance")


def _check_room(section: Section, parent: Node, name: str) -> None:
    if not name or name in (".", "..") or "/" in name:
        raise section.place.error(f"{name!r} is no name for a node")
    if parent.depth + 1 >= MAX_DEPTH:
        raise section.place.error(f"nodes nest past the limit of {MAX_DEPTH} deep")


def _parent_of(section: Section, root: Node) -> Node | None:
    parent = root.find(section.text("parent"))
    if parent is None and isinstance(identifiers := section.fields.get("parent_id_path"), list):
        parent = root
        for identifier in identifiers:
            parent = parent and _with_id(parent, identifier)
    return parent


def _overridden(section: Section, parent: Node) -> Node | None:
    """By name, or else by id, which is how Godot follows a node renamed in the inner scene."""
    node = parent.children.get(section.text("name"))
    if node is None and "unique_id" in section.fields:
        while parent.parent is not None and not any(
            "instance" in s.fields for s in parent.sections
        ):
            parent = parent.parent
        node = _with_id(parent, section.fields["unique_id"])
    return node


def _with_id(top: Node, identifier: object) -> Node | None:
    for node in top.walk():
        ids = (section.fields.get("unique_id") for section in node.sections)
        if node is not top and identifier in ids:
            return node
    return None
