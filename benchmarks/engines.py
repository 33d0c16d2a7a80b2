"""Builds a scene in rectphys, pymunk and Box2D. Peers have rotation locked and no friction."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from benchmarks.scenes import TICK_RATE, Array, Scene
from rectphys import Bodies, World

_METRE = 32  # px


class Built(NamedTuple):
    step: Callable[[], Any]
    state: Callable[[], tuple[Array, Array]]
    #: Pixels of error that count as right. The peers' contacts are soft by design.
    slack: float
    #: Python that steers the bodies between ticks, and is not timed.
    steer: Callable[[], None] = lambda: None


def rectphys_world(scene: Scene) -> tuple[World, Bodies]:
    world = World(gravity=(0, scene.gravity))
    world.add_bodies(scene.solids[:, :2], size=scene.solids[:, 2:], kind="static")
    layer = 1 if scene.collide else 2
    return world, world.add_bodies(
        scene.positions,
        size=scene.size,
        velocity=scene.velocities,
        bounce=scene.bounce,
        collision_layer=layer,
        **({"corner_radius": scene.size[0] / 2} if scene.is_round else {}),
    )


def in_rectphys(scene: Scene, sleeping: bool) -> Built:
    world, bodies = rectphys_world(scene)
    world._engine.store.work["simulate_resting"] = not sleeping
    return Built(world.step, lambda: (bodies.position, bodies.velocity), 0)


def _steering(scene: Scene, bodies: list[Any], speed: str, unit: float) -> Callable[[], None]:
    """Turn walkers at their walls, and hold their speed, as a game would."""
    speeds = (scene.velocities[:, 0] / unit).tolist()

    def steer() -> None:
        for index, body in enumerate(bodies if scene.name == "walkers" else ()):
            x = body.position[0] * unit
            if (x < 24 and speeds[index] < 0) or (x > 2024 and speeds[index] > 0):
                speeds[index] *= -1
            setattr(body, speed, (speeds[index], getattr(body, speed)[1]))

    return steer


def _reader(bodies: list[Any], speed: str, unit: float) -> Callable[[], tuple[Array, Array]]:
    def pairs(name: str) -> Array:
        return np.array([(getattr(b, name)[0] * unit, getattr(b, name)[1] * unit) for b in bodies])

    return lambda: (pairs("position"), pairs(speed))


def in_pymunk(scene: Scene, sleeping: bool) -> Built:
    import pymunk

    space = pymunk.Space()
    space.gravity = (0, scene.gravity)
    space.sleep_time_threshold = 0.5 if sleeping else math.inf
    bounce = min(scene.bounce)
    for x, y, width, height in scene.solids.tolist():
        box = pymunk.BB(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        solid = pymunk.Poly.create_box_bb(space.static_body, box)
        solid.elasticity = bounce
        space.add(solid)
    bodies = []
    radius = 0 if scene.collide else 1  # square walkers jam on seams
    for position, velocity in zip(scene.positions.tolist(), scene.velocities.tolist(), strict=True):
        body = pymunk.Body(1, math.inf)
        body.position, body.velocity = position, velocity
        size = (scene.size[0] - 2 * radius, scene.size[1] - 2 * radius)
        shape: pymunk.Shape = (
            pymunk.Circle(body, size[0] / 2)
            if scene.is_round
            else pymunk.Poly.create_box(body, size, radius)
        )
        shape.elasticity = bounce
        shape.filter = pymunk.ShapeFilter(group=0 if scene.collide else 1)
        space.add(body, shape)
        bodies.append(body)
    steer = _steering(scene, bodies, "velocity", 1)
    return Built(lambda: space.step(1 / TICK_RATE), _reader(bodies, "velocity", 1), 4, steer)


def in_box2d(scene: Scene, sleeping: bool) -> Built:
    import pyb2d3 as b2

    world = b2.World(gravity=(0, scene.gravity / _METRE), restitution_threshold=0.1)
    world.sleeping_enabled = sleeping
    material = b2.surface_material(friction=0, restitution=min(scene.bounce))
    solid = b2.shape_def(material=material)
    for x, y, width, height in (scene.solids / _METRE).tolist():
        world.create_static_body(position=(x, y)).create_shape(solid, b2.box(width / 2, height / 2))
    group = b2.make_filter(group_index=0 if scene.collide else -1)
    mover = b2.shape_def(material=material, filter=group)
    half_x, half_y = np.divide(scene.size, 2 * _METRE).tolist()
    radius = 1 / _METRE  # square walkers jam on seams
    rounded = b2.box(half_x - radius, half_y - radius, radius=radius)
    shape = b2.box(half_x, half_y) if scene.collide else rounded
    if scene.is_round:
        shape = b2.circle(radius=half_x)
    bodies = []
    for state in (np.hstack([scene.positions, scene.velocities]) / _METRE).tolist():
        body = world.create_dynamic_body(
            position=tuple(state[:2]), linear_velocity=tuple(state[2:]), fixed_rotation=True
        )
        body.create_shape(mover, shape)
        bodies.append(body)
    steer = _steering(scene, bodies, "linear_velocity", _METRE)
    state = _reader(bodies, "linear_velocity", _METRE)
    return Built(lambda: world.step(1 / TICK_RATE, 4), state, 4, steer)
