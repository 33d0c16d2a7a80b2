"""Which transforms apply to a saved node, by the same rules as in Godot's tree."""

from typing import Any, NamedTuple

from rectphys._godot_files.classes import is_control, is_node_2d
from rectphys._godot_files.tree import Node
from rectphys._godot_files.values import coerced
from rectphys._nodes.placement import Transform

Chain = tuple[Transform, ...]


class Context(NamedTuple):
    """What a node hands down to its children."""

    #: Transforms from the canvas, and how many of them lead to the world (None: none of them).
    chain: Chain = ()
    start: int | None = None
    #: The world's own transforms from the canvas.
    origin: Chain = ()
    body: Node | None = None
    #: A Control in the chain, whose place depends on a layout that only Godot can work out.
    control: Node | None = None
    control_above_world: Node | None = None

    @property
    def local_chain(self) -> Chain:
        return self.chain[self.start :]

    @property
    def local_origin(self) -> Chain:
        return self.origin if self.start is None else ()

    def as_world(self) -> "Context":
        return Context(self.chain, len(self.chain), self.chain, control_above_world=self.control)

    def descend(self, node: Node, values: dict[str, Any]) -> "Context":
        """The context of a child, which ends with that child's own transform."""
        above, is_laid_out = self, is_control(node.type, values)
        is_plain = not is_laid_out and not is_node_2d(node.type, values)
        if is_plain or typed(node, values, "top_level", False):
            control = self.control_above_world
            above = Context(origin=self.origin, control=control, control_above_world=control)
        if is_plain:
            return above
        if is_laid_out:
            return above._replace(control=node)
        x, y = typed(node, values, "position", (0.0, 0.0))
        scale_x, scale_y = typed(node, values, "scale", (1.0, 1.0))
        rotation, skew = typed(node, values, "rotation", 0.0), typed(node, values, "skew", 0.0)
        link = Transform(x, y, rotation, scale_x, scale_y, skew)
        return Context((*above.chain, link), *above[1:])


def typed(node: Node, values: dict[str, Any], name: str, default: Any) -> Any:
    value = coerced(values.get(name, default), default)
    if type(value) is not type(default) or (type(value) is tuple and len(value) != 2):
        raise node.place_of(name).error(f"{name} must be like {default!r}, got {value!r:.60}")
    return value
