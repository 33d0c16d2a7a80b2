"""What is wrong with a level as it stands. The editor's warnings and `rectphys check` use these."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from rectphys._checking.findings import Finding
from rectphys._checking.latecomers import Layers
from rectphys._checking.part_rules import PartRules
from rectphys._nodes import godot_values
from rectphys._nodes.descriptions import BodyNode
from rectphys._nodes.placement import compose
from rectphys.body import Body
from rectphys.shapes import Polygon
from rectphys.tiles import TileMap
from rectphys.world import World

BAD_POLYGON = "bad-polygon"
OUTSIDE_WORLD = Finding(
    "outside-world", "It has no RectWorld above it, so it is not simulated. Move it below one."
)


def ignored(class_name: str) -> Finding:
    """For a node of one of the `IGNORED_CLASSES` below a world."""
    remedy = {
        "RayCast2D": "It sees tiles and no bodies. Convert it to a RectRayCast2D.",
        "ShapeCast2D": "It sees tiles and no bodies. Convert it to a RectShapeCast2D.",
    }.get(class_name, "Convert it to a RectBody.")
    message = f"This {class_name} is part of Godot's own physics, which RectWorld ignores."
    return Finding("built-in-physics", f"{message} {remedy}")


def check_node(node: BodyNode) -> list[Finding]:
    """The rules that need no world: a bad polygon, and skew."""
    findings = []
    try:
        points = godot_values.points("polygon", node.properties.get("polygon", ()))
        if points:
            Polygon(tuple(points))
    except (ValueError, TypeError) as error:
        findings.append(Finding(BAD_POLYGON, f"Its polygon cannot be used: {error}.", "error"))
    try:
        xx, xy, yx, yy = compose(node.chain, node.origin).basis
    except ValueError:
        return findings  # the builder refuses such a transform, and says why
    # 32-bit transforms leave axes square to about 1e-7.
    if abs(xx * yx + xy * yy) > 1e-4 * abs(xx * yy - xy * yx):
        message = (
            "It is skewed, by its own skew or by a rotation below an uneven scale, so it collides "
            "as a slanted polygon. Reset the skew, or set size in place of scale."
        )
        findings.append(Finding("skew", message))
    return findings


class Rules:
    """The rules that need a world. Make a new one after any edit."""

    def __init__(
        self,
        world: World,
        is_scripted: Callable[[str], bool] = lambda _: False,
        later_layers: Callable[[], Layers] = frozenset,
    ) -> None:
        """`is_scripted` says whether a behaviour may set a channel.

        `later_layers` gives those of the bodies that may join in play.
        """
        self._world, self._parts = world, PartRules(world, is_scripted)
        self._later_layers = later_layers

    def check_body(self, body: Body) -> list[Finding]:
        found = self._parts.check(body)
        if isinstance(body, TileMap):
            return found
        misses_hero = any(each.rule == "part-misses-hero" for each in found)
        rules = (
            [self._inside, self._steering]
            if misses_hero
            else [self._inside, self._steering, self._mask]
        )
        return [finding for rule in rules if (finding := rule(body))] + found

    def _inside(self, body: Body) -> Finding | None:
        if body.kind != "dynamic" or body.sensor:
            return None
        names = dict.fromkeys(other.name or "a body" for other in self._world._blockers(body))
        if not names:
            return None
        message = f"It starts inside {', '.join(list(names)[:3])}, and will be pushed out."
        return Finding("inside-solid", f"{message} Move it clear.", "error")

    def _steering(self, body: Body) -> Finding | None:
        if body.controller is None or body.slide_mode == "off" or body.kind != "dynamic":
            return None
        message = (
            "Its controller does not move it, since its slide_mode leaves that to a script. Set "
            "slide_mode to Off, and take move_and_slide out of the script."
        )
        return Finding("controller-unused", message)

    def _mask(self, body: Body) -> Finding | None:
        mask = body.collision_mask
        # An empty mask is a choice, and only these bodies use theirs.
        if not mask or not (body.sensor or body.kind == "dynamic"):
            return None
        own = (body.collision_layer, body.sensor)
        for (layer, is_sensor), bodies in self._layers.items():
            others = bodies - ((layer, is_sensor) == own)
            if layer & mask and others and (body.sensor or not is_sensor):
                return None
        if any(layer & mask for layer, sensor in self._later_layers() if body.sensor or not sensor):
            return None
        layers = ", ".join(str(bit + 1) for bit in range(32) if mask >> bit & 1)
        outcome = "it senses nothing" if body.sensor else "nothing stops it"
        message = f"Nothing else is on the layers in its collision_mask ({layers}), so {outcome}."
        return Finding("mask-hits-nothing", message)

    @cached_property
    def _layers(self) -> Counter[tuple[int, bool]]:
        """How many solids and sensors there are with each collision layer."""
        return Counter(
            (body._layers() if isinstance(body, TileMap) else body.collision_layer, body.sensor)
            for body in self._world.bodies
        )
