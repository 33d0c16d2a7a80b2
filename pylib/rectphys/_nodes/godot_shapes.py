"""Godot's collision shapes as the shapes of bodies, by the rules of the addon's outlines.gd.

Saving them in the scene lets Python read a converted level without knowing of shape nodes.
"""

import math
from typing import Any, NamedTuple

from rectphys._godot_files.document import Section
from rectphys._nodes.placement import Basis, Pair, apply
from rectphys._nodes.rounded import rounded_rectangle

LINE_WIDTH, REACH, _ARC_STEPS, _SLACK = 0.25, 200_000.0, 8, 1e-4


class Box(NamedTuple):
    width: float
    height: float
    radius: float


class Frame(NamedTuple):
    """A Transform2D."""

    basis: Basis = (1.0, 0.0, 0.0, 1.0)
    origin: Pair = (0.0, 0.0)

    @classmethod
    def of(cls, values: dict[str, Any]) -> "Frame":
        angle, (x, y) = values.get("rotation", 0.0), values.get("scale", (1.0, 1.0))
        skewed = angle + values.get("skew", 0.0)
        basis = (
            math.cos(angle) * x,
            math.sin(angle) * x,
            -math.sin(skewed) * y,
            math.cos(skewed) * y,
        )
        return cls(basis, values.get("position", (0.0, 0.0)))

    def place(self, points: list[Pair]) -> list[Pair]:
        turned = (apply(self.basis, point) for point in points)
        return [(x + self.origin[0], y + self.origin[1]) for x, y in turned]


Piece = Box | list[Pair]


def of_shape(shape: Section) -> list[Piece]:
    value = shape.properties.get
    match shape.fields.get("type"):
        case "RectangleShape2D":
            width, height = value("size", (20.0, 20.0))
            return [Box(width, height, 0.0)] if width * height else []
        case "CircleShape2D" | "CapsuleShape2D" as kind:
            radius = value("radius", 10.0)
            height = (
                2 * radius if kind == "CircleShape2D" else value("height", max(30.0, 2 * radius))
            )
            radius = min(radius, height / 2)
            return [Box(2 * radius, height, radius)] if radius > 0 else []
        case "ConvexPolygonShape2D":
            return of_polygon(value("points", []), True)
        case "WorldBoundaryShape2D":
            (x, y), distance = value("normal", (0.0, -1.0)), value("distance", 0.0)
            x, y = x / (math.hypot(x, y) or 1), y / (math.hypot(x, y) or 1)
            return _strips([(x * each, y * each) for each in (distance, distance - REACH)], REACH)
        case "SegmentShape2D":
            return _strips([value("a", (0.0, 0.0)), value("b", (0.0, 10.0))], LINE_WIDTH / 2)
        case "ConcavePolygonShape2D":
            return _strips(value("segments", []), LINE_WIDTH / 2)
    return []


def of_polygon(points: list[Pair], solid: bool) -> list[Piece]:
    if solid:
        return [points] if len(points) >= 3 else []
    edges = zip(points, points[1:] + points[:1], strict=True)
    return _strips([end for edge in edges for end in edge], LINE_WIDTH / 2)


def properties(piece: Piece, frame: Frame) -> dict[str, Any]:
    """What gives a body a piece, after a transform."""
    if isinstance(piece, Box):
        xx, xy, yx, yy = frame.basis
        across, down = math.hypot(xx, xy), math.hypot(yx, yy)
        is_even = abs(across - down) + abs(xx * yx + xy * yy) <= _SLACK * across
        is_circle = piece.width == piece.height == 2 * piece.radius and is_even
        upright = abs(xy) + abs(yx) <= _SLACK * (across + down)
        lying = abs(xx) + abs(yy) <= _SLACK * (across + down)
        if is_circle or ((upright or lying) and (is_even or piece.radius == 0)):
            size = piece.width * across, piece.height * down
            return {
                "size": size[::-1] if lying else size,
                "corner_radius": piece.radius * across,
                "shape_offset": frame.origin,
            }
    return {"polygon": frame.place(outline(piece))}


def outline(piece: Piece) -> list[Pair]:
    if not isinstance(piece, Box):
        return piece
    corners = rounded_rectangle((piece.width, piece.height), piece.radius, _ARC_STEPS, around=False)
    half = len(corners) // 2
    points: list[Pair] = []
    for point in corners[half:] + corners[:half]:  # outlines.gd starts at the bottom right
        if all(math.dist(point, other) > 0.01 for other in points[:1] + points[-1:]):
            points.append(point)
    return points


def hull(points: list[Pair]) -> list[Pair]:
    def side(ordered: list[Pair]) -> list[Pair]:
        kept: list[Pair] = []
        for x, y in ordered:
            while len(kept) > 1:
                (a, b), (c, d) = kept[-2:]
                if (c - a) * (y - b) - (d - b) * (x - a) > 1e-4:
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    return side(sorted(points)) + side(sorted(points, reverse=True))


def _strips(ends: list[Pair], half_width: float) -> list[Piece]:
    strips: list[Piece] = []
    for (ax, ay), (bx, by) in zip(ends[::2], ends[1::2], strict=False):
        if length := math.hypot(bx - ax, by - ay):
            x, y = (by - ay) / length * half_width, (ax - bx) / length * half_width
            strips.append([(ax + x, ay + y), (bx + x, by + y), (bx - x, by - y), (ax - x, ay - y)])
    return strips
