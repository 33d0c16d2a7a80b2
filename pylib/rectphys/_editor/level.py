"""The editor's copy of each open world, kept in step edit by edit and never left stepped."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge import nodes
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.protocol import NodeDescription, TemplateDescription
from rectphys._checking.project_rules import ProjectRules
from rectphys._checking.rules import Rules
from rectphys._nodes.builder import WorldBuilder
from rectphys._nodes.descriptions import BodyNode, TileLayerNode
from rectphys.body import Body

#: About as long as a jump preview plays.
_ROUTE_SECONDS = 4


@dataclass
class EditedLevel:
    """A world as the designer has laid it out. It runs no behaviours."""

    builder: WorldBuilder
    nodes: dict[int, BodyNode | TileLayerNode] = field(default_factory=dict)
    #: Why the engine refused each node that has no body.
    refusals: dict[int, str] = field(default_factory=dict)
    #: The low and high corner of where each kinematic body goes in its first seconds.
    routes: dict[int, NDArray[np.float64]] = field(default_factory=dict)
    #: By the identity of each scene that a spawner copies, the keys of its bodies.
    templates: dict[int, list[Hashable]] = field(default_factory=dict)
    #: The rules of the round of warnings that is under way.
    rules: Rules | None = None
    project_rules: ProjectRules | None = None

    def remove(self, key: int) -> None:
        self.nodes.pop(key, None)
        self.refusals.pop(key, None)
        self.routes.pop(key, None)
        self._drop_body(key)

    def add(self, key: int, description: NodeDescription) -> None:
        try:
            self.nodes[key] = nodes.read_node(description)
        except (ValueError, TypeError) as error:
            self.refusals[key] = str(error)
        else:
            self._build(key)

    def free_templates(self) -> None:
        """In play a template stays one, but here its spawner may have been given another."""
        built = [key for key in self.nodes if key in self.builder and self.builder[key].alive]
        keys = [key for key in built if self.builder[key]._is_template()]
        for key in reversed(keys):
            self._drop_body(key)
        for key in keys:
            self._build(key)

    def replace_template(self, template: TemplateDescription) -> None:
        for key in reversed(self.templates.pop(template.identity, [])):
            self._drop_body(key)
        self.templates[template.identity] = list(nodes.add_template(self.builder, template))

    def _drop_body(self, key: Hashable) -> None:
        if key in self.builder and (body := self.builder.forget(key)).alive:
            body.remove()

    def _build(self, key: int) -> None:
        try:
            body = self.builder.add(key, self.nodes[key])
        except (ValueError, TypeError) as error:
            self.refusals[key] = str(error)
        else:
            if body is not None and body.kind == "kinematic":
                self.routes[key] = route_of(body)


class _Levels(dict[int, EditedLevel]):
    """By the id of the RectWorld."""


def route_of(body: Body) -> NDArray[np.float64]:
    travel = np.multiply(body.velocity, _ROUTE_SECONDS)
    stops = np.array([(0, 0), travel, *body.waypoints]) + body.position
    return np.array([stops.min(axis=0) - max(body.size), stops.max(axis=0) + max(body.size)])


def level_of(session: Session, world: int) -> EditedLevel:
    if world not in session.service(_Levels):
        raise ValueError(f"the editor has not sent world {world}")
    return session.service(_Levels)[world]


@request("editor_update")
def update(
    session: Session,
    world: int,
    properties: dict[str, Any],
    removed: list[int],
    changed: list[NodeDescription],
) -> None:
    """Open a world or follow its edits. `changed` is in tree order, each node with its subtree."""
    if world not in session.service(_Levels):
        session.service(_Levels)[world] = EditedLevel(WorldBuilder())
    level = session.service(_Levels)[world]
    keys, named = [description.key for description in changed], level.builder.named()
    for key in (*removed, *reversed(keys)):
        level.remove(key)
    for key, description in zip(keys, changed, strict=True):
        level.add(key, description)
        session.keep_alive()
    if named - level.builder.named() and level.builder.world._engine.has_templates:
        level.free_templates()
    for name in ("gravity", "max_floor_angle", "tick_rate"):
        if name in properties:
            level.builder.configure(name, properties[name])


@request("editor_add_template")
def add_template(session: Session, world: int, template: TemplateDescription) -> None:
    """Follow an update with each scene that its spawners copy."""
    level_of(session, world).replace_template(template)


@request("editor_close")
def close(session: Session, world: int) -> None:
    """Forget a world."""
    session.service(_Levels).pop(world, None)
