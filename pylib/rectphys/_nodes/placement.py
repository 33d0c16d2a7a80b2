"""Nested Node2D transforms, composed the same way for the bridge and for the scene reader."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rectphys._godot_files.numbers import single

Pair = tuple[float, float]
#: A 2x2 matrix as its columns: (x.x, x.y, y.x, y.y).
Basis = tuple[float, float, float, float]

IDENTITY: Basis = (1.0, 0.0, 0.0, 1.0)

# Angles arrive as 32-bit floats, so a right angle is off by about 1e-7.
_ANGLE_NOISE = 1e-6


class Transform(NamedTuple):
    """One Node2D's own transform, in the terms of its inspector."""

    x: float = 0.0
    y: float = 0.0
    rotation: float = 0.0
    scale_x: float = 1.0
    scale_y: float = 1.0
    skew: float = 0.0


class Placement(NamedTuple):
    """Where a node is in its world: a shape goes through `basis`, turns, then moves."""

    position: Pair
    rotation: float
    basis: Basis

    @property
    def scale(self) -> Pair | None:
        """The basis as a scale on each axis, or None if it shears."""
        xx, xy, yx, yy = self.basis
        return (xx, yy) if xy == 0.0 and yx == 0.0 else None


def apply(basis: Basis, point: Pair) -> Pair:
    """Multiply a point by a basis."""
    return (basis[0] * point[0] + basis[2] * point[1], basis[1] * point[0] + basis[3] * point[1])


def invert(basis: Basis) -> Basis:
    """The basis that undoes this one."""
    xx, xy, yx, yy = basis
    determinant = xx * yy - xy * yx
    if determinant == 0.0:
        raise ValueError("scale is zero, which leaves no shape; use a scale other than zero")
    return (yy / determinant, -xy / determinant, -yx / determinant, xx / determinant)


def compose(chain: Sequence[Sequence[float]], origin: Sequence[Sequence[float]] = ()) -> Placement:
    """Compose a chain of `Transform`s, outermost first, that starts just below the world.

    A node that does not inherit the world's transform (`top_level`, or below a plain Node) has a
    chain that starts at the canvas. Give the world's own chain from the canvas as `origin`.
    """
    x, y, rotation, matrix = 0.0, 0.0, 0.0, IDENTITY
    if origin:
        x, y, rotation, matrix = _undo(compose(origin))
    for link in chain:
        local = Transform(*map(single, link))
        if not math.isfinite(sum(local)):
            raise ValueError(f"a transform must be finite, got {local}; give it ordinary numbers")
        step_x, step_y = apply(matrix, (local.x, local.y))
        x, y = x + step_x, y + step_y
        if local[2:] != (0.0, 1.0, 1.0, 0.0):
            rotation += -local.rotation if _mirrors(matrix) else local.rotation
            matrix = _multiply(matrix, _basis_of(local))
    if matrix is not IDENTITY:
        matrix = _denoise(_multiply(_turn(-rotation), matrix))
    return Placement((x, y), rotation, matrix)


def _undo(placement: Placement) -> tuple[float, float, float, Basis]:
    matrix = invert(_multiply(_turn(placement.rotation), placement.basis))
    x, y = apply(matrix, placement.position)
    return -x, -y, placement.rotation if _mirrors(matrix) else -placement.rotation, matrix


def _mirrors(basis: Basis) -> bool:
    return basis[0] * basis[3] < basis[1] * basis[2]


def _basis_of(local: Transform) -> Basis:
    sine, cosine = sine_cosine(local.rotation)
    skewed_sine, skewed_cosine = sine_cosine(local.rotation + local.skew)
    return (
        cosine * local.scale_x,
        sine * local.scale_x,
        -skewed_sine * local.scale_y,
        skewed_cosine * local.scale_y,
    )


def _turn(angle: float) -> Basis:
    sine, cosine = sine_cosine(angle)
    return (cosine, sine, -sine, cosine)


def _multiply(outer: Basis, inner: Basis) -> Basis:
    return (*apply(outer, inner[:2]), *apply(outer, inner[2:]))


def _denoise(basis: Basis) -> Basis:
    """Drop what turning there and back left behind, so that a scale of 2 is exactly 2."""
    noise = _ANGLE_NOISE * max(map(abs, basis))
    xx, xy, yx, yy = (0.0 if abs(value) <= noise else single(value) for value in basis)
    return (xx, xy, yx, yy)


def sine_cosine(angle: float) -> Pair:
    """By series, because the platform's sine differs in its last bit between machines."""
    rest = math.remainder(angle, math.pi / 2)
    quarters = round((angle - rest) / (math.pi / 2))
    sine, cosine = 0.0, 1.0
    if abs(rest) > _ANGLE_NOISE:
        sine = 1.0
        for term in range(18, 0, -2):
            sine = 1.0 - sine * rest * rest / (term * (term + 1))
            cosine = 1.0 - cosine * rest * rest / (term * (term - 1))
        sine *= rest
    return ((sine, cosine), (cosine, -sine), (-sine, -cosine), (-cosine, sine))[quarters % 4]
