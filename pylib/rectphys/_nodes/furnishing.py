"""Gives a world that was built from a `GodotScene` its lifts, its heroes' controllers and parts."""

from collections.abc import Mapping

from rectphys._godot_files.classes import is_node_2d
from rectphys._godot_files.tree import Node
from rectphys._nodes.godot_scene import GodotScene, groups_of
from rectphys._nodes.measurements import Measurement
from rectphys._nodes.routes import Course
from rectphys.body import Body
from rectphys.parts import Goal, Hazard, Part, Pickup
from rectphys.tiles import TileMap
from rectphys.world import World

_GROUPS = {"rectphys_goal": Goal(), "rectphys_hazard": Hazard(), "rectphys_pickup": Pickup()}
#: A hero is on this layer too, and a sensor with a part watches it. In Godot, it is as often the
#: hero that watches the area.
_HERO_LAYER = 1 << 31
_LEAST_COURSE = 4  # px: a sensor that only bobs is left still, which spares the search its phases


class Furnisher:
    def __init__(
        self,
        scene: GodotScene,
        world: World,
        bodies: dict[str, Body],
        courses: Mapping[Node, Course] | None = None,
    ) -> None:
        """`bodies` are by their paths. `courses` take the place of those that the scene knows."""
        self._scene, self._world, self._bodies = scene, world, bodies
        self._courses = scene.courses if courses is None else courses

    def furnish(self) -> None:
        scene = self._scene
        for node in scene.bodies:
            if node.path in self._bodies and not self._bodies[node.path].sensor:
                self.set_going(node)
        for hero in (each for each in scene.heroes if each.path in self._bodies):
            measured = scene.measurement(hero)
            if not isinstance(measured, str):
                self.steer(hero, measured)
            elif hero.type != "Node2D":
                self._bodies[hero.path].kind = "dynamic"
                self._bodies[hero.path].collision_layer |= _HERO_LAYER
        for node in scene.root.walk():
            for group in sorted(_GROUPS.keys() & groups_of(node)):
                self.mark(node, _GROUPS[group])

    def set_going(self, node: Node) -> None:
        course, body = self._courses.get(self._scene.whole(node)), self._bodies[node.path]
        if course is not None and body.parent is None:
            is_bobbing = body.sensor and course.extent < _LEAST_COURSE and not course.turn_rate
            (Course(course.poses[:1], 0, False) if is_bobbing else course).give_to(body)

    def mark(self, top: Node, part: Part) -> None:
        """Give a part to the bodies of a node and those below it. One with none gets a sensor."""
        scene, below = self._scene, set(top.walk())
        nodes = [n for n in scene.bodies if scene.whole(n) in below and not scene.is_of_hero(n)]
        nodes = [node for node in nodes if node.path in self._bodies]
        if not nodes:
            if not is_node_2d(top.type) or scene.is_of_hero(top):
                kind = type(part).__name__.lower()
                raise top.place_of().error(f"{top.path} has no body or area to be a {kind}")
            place, nodes = scene.place_of(top), [top]
            self._bodies[top.path] = self._world.add_body(place, kind="static", sensor=True)
        for node in nodes:
            body = self._bodies[node.path]
            body.parts = [each for each in body.parts if type(each) is not type(part)] + [part]
            if body.sensor and not isinstance(body, TileMap):
                body.collision_mask = _HERO_LAYER
                body.enabled |= isinstance(part, Goal) and len(nodes) == 1
                self.set_going(node)

    def steer(self, hero: Node, measured: Measurement) -> None:
        """Have a controller move a body in place of its script."""
        body = self._bodies[hero.path]
        body.stands_for, body.slide_mode, body.kind = "nothing", "off", "dynamic"
        body.collision_layer |= _HERO_LAYER
        body.gravity_scale, body.friction, body.enabled, body.hero = 1, 0, True, True
        body.controller = measured.controller
        angle = self._scene.properties(hero.sections)[1].get("floor_max_angle")
        if type(angle) is float:
            self._world.max_floor_angle = min(max(angle, 0.0), 1.5)
