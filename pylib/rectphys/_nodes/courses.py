"""Where animations and paths take a scene's nodes, worked out with no Godot."""

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from rectphys._godot_files.classes import is_node_2d
from rectphys._godot_files.document import Section
from rectphys._godot_files.gdscript import Code
from rectphys._godot_files.source import MAX_DEPTH
from rectphys._godot_files.tree import Node
from rectphys._nodes.animations import Curve, Track, tracks_of
from rectphys._nodes.godot_shapes import Frame
from rectphys._nodes.placement import apply
from rectphys._nodes.routes import Course
from rectphys._nodes.scene import Scene
from rectphys._state.constants import MAX_POINTS

_MOVES = re.compile(r"position(:[xy])?|rotation(_degrees)?|progress(_ratio)?")
_ADVANCE = re.compile(r"^\s*(?:(\S+)\.)?(progress(?:_ratio)?) *\+= *([\w.* ]+?)\s*(?:#.*)?$", re.M)
_LONGEST_SECONDS = 120
#: Godot's clock never falls on a key exactly, and a first key is often a stale one.
_LATE = 0.0015


class Courses:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._values = cache(lambda node: scene.properties(node.sections)[1])
        self._tracks: dict[Node, list[Track]] = {}
        #: By the node that each RemoteTransform2D moves.
        self._remotes: dict[Node, Node] = {}
        self._curves: dict[Node, Curve] = {}
        #: The nodes whose work is done here, so that they count as run.
        self.followed: set[Node] = set()
        nodes = list(scene.root.walk())
        for read, kind in (self._read_path, "PathFollow2D"), (self._read_player, "AnimationPlayer"):
            for node in (each for each in nodes if each.type == kind):
                try:
                    read(node)
                except (ValueError, TypeError, LookupError, AttributeError):
                    self.followed.discard(node)  # so it is listed as not run
        for node in (each for each in nodes if each.type == "RemoteTransform2D"):
            if target := scene.follow(node, self._values(node).get("remote_path")):
                self._remotes[target] = node
                self.followed.add(node)

    def of(self, node: Node) -> Course | None:
        """None if nothing takes it from where it is saved."""
        line = list(self._line(node))
        tracks = [track for each in line for track in self._tracks.get(each, ())]
        if not tracks and not any(each in self._curves or each in self._remotes for each in line):
            return None
        loops = any(track.loops for track in tracks)
        periods = {track.seconds for track in tracks if track.loops or not loops}
        seconds, rate = max(periods, default=0.0), self._scene.tick_rate
        if loops and len(periods) > 1:
            seconds = math.lcm(*(max(round(each * rate), 1) for each in periods)) / rate
            loops = seconds <= _LONGEST_SECONDS
            seconds = min(seconds, _LONGEST_SECONDS)
        times = np.linspace(0, seconds, min(math.ceil(seconds * rate - 1e-3), MAX_POINTS) + 1)
        times[[0, -1] if loops else 0] += _LATE
        return Course(np.array([self.pose(node, time) for time in times]), seconds, loops)

    def pose(self, node: Node, seconds: float = 0.0) -> tuple[float, float, float]:
        """Its global x, y and rotation."""
        frame = self._frame(node, seconds)
        return *frame.origin, math.atan2(frame.basis[1], frame.basis[0])

    def _above(self, node: Node) -> Node | None:
        is_free = self._values(node).get("top_level") or not is_node_2d(node.type)
        return None if is_free else node.parent

    def _line(self, node: Node | None) -> Iterator[Node]:
        """The nodes whose moves move it."""
        for _ in range(MAX_DEPTH):
            if node is None:
                return
            yield node
            node = self._remotes.get(node) or self._above(node)

    def _frame(self, node: Node, seconds: float) -> Frame:
        frame = Frame()
        for each in reversed(list(self._line(node))):
            if each not in self._remotes:
                frame = _within(frame, self._own_frame(each, seconds))
            elif not self._values(self._remotes[each]).get("update_rotation", True):
                frame = Frame(self._own_frame(each, seconds).basis, frame.origin)
        return frame

    def _own_frame(self, node: Node, seconds: float) -> Frame:
        if not is_node_2d(node.type):
            return Frame()
        values = dict(self._values(node))
        for track in self._tracks.get(node, ()):
            value, (x, y) = track.value_at(seconds), values.get("position", (0.0, 0.0))
            if track.name.startswith("position:"):
                values["position"] = (value, y) if track.name.endswith("x") else (x, value)
            elif track.name == "rotation_degrees":
                values["rotation"] = math.radians(value)
            else:
                values[track.name] = value
        if curve := self._curves.get(node):
            ratio = values.get("progress_ratio")
            along = values.get("progress", 0.0) if ratio is None else ratio * curve.length
            along = (
                along % curve.length
                if values.get("loop", True) and along != curve.length
                else along
            )
            values["rotation"] = curve.heading(along) if values.get("rotates", True) else 0.0
            offset = values.get("h_offset", 0.0), values.get("v_offset", 0.0)
            turned = Frame.of({"rotation": values["rotation"], "position": curve.place(along)})
            values["position"] = turned.place([offset])[0]
        return Frame.of(values)

    def _resource(self, node: Node, value: object) -> dict[str, Any]:
        return self._scene.project.resource(value, node.place_of()).properties

    def _read_path(self, follower: Node) -> None:
        assert follower.parent is not None
        data = self._resource(follower, self._values(follower.parent)["curve"])["_data"]
        if (curve := Curve(data["points"])).length == 0:
            return
        self._curves[follower] = curve
        for owner, code in self._scripts_above(follower):
            for subject, name, product in _ADVANCE.findall(code.text):
                is_its = owner is follower if subject in ("", "self") else owner is not follower
                if is_its and (speed := self._speed(owner, code, product)):
                    self._advance(follower, speed * (curve.length if name != "progress" else 1))
                    return

    def _advance(self, follower: Node, speed: float) -> None:
        values, length = self._values(follower), self._curves[follower].length
        start, loops = values.get("progress", 0.0), values.get("loop", True)
        track = Track("progress", lambda time: start + speed * time, length / abs(speed), loops)
        self._tracks[follower] = [track]
        self.followed.add(follower)

    def _speed(self, owner: Node, code: Code, product: str) -> float:
        """The value of the likes of `speed * delta`, for each second."""
        speed = float(self._scene.tick_rate)
        for word in (each.strip() for each in product.split("*")):
            if word.lstrip("_") == "delta":
                speed /= self._scene.tick_rate
            elif word in code.members and word not in self._values(owner):
                speed *= float(code.text_at(code.statement(code.members[word]).stop - 1))
            else:
                speed *= float(self._values(owner).get(word, word))
        return speed

    def _read_player(self, player: Node) -> None:
        values, animations = self._values(player), {}
        libraries = {
            k.removeprefix("libraries/"): v for k, v in values.items() if "libraries/" in k
        }
        for title, library in (libraries | values.get("libraries", {})).items():
            for name, each in self._resource(player, library).get("_data", {}).items():
                animations[f"{title}/{name}" if title else name] = each
        started = [values.get("autoplay"), *self._played_when_ready(player)]
        chosen = next((animations[name] for name in started if name in animations), None)
        top = self._scene.follow(player, values.get("root_node", ".."))
        if not isinstance(chosen, Section) or top is None or not values.get("active", True):
            return
        for path, track in tracks_of(self._resource(player, chosen), values.get("speed_scale", 1)):
            if _MOVES.fullmatch(track.name) and (node := self._scene.follow(top, path or ".")):
                self._tracks.setdefault(node, []).append(track)
                self.followed |= {player, node}

    def _played_when_ready(self, player: Node) -> Iterator[str]:
        for _, code in self._scripts_above(player):
            lines = (
                code.block(code.statement(code.members["_ready"]))
                if "_ready" in code.members
                else ()
            )
            for index in (index for line in lines for index in line):
                if code.text_at(index) == "play" and code.text_at(index + 2):
                    yield code.tokens[index + 2].content

    def _scripts_above(self, node: Node | None) -> Iterator[tuple[Node, Code]]:
        while node is not None:
            script = self._scene.properties(node.sections)[0]
            yield from ((node, code) for code in (script.codes if script else ()))
            node = node.parent


def _within(outer: Frame, inner: Frame) -> Frame:
    across, down = apply(outer.basis, inner.basis[:2]), apply(outer.basis, inner.basis[2:])
    return Frame((*across, *down), outer.place([inner.origin])[0])
