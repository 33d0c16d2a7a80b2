"""Puts questions to the kernels: queries of a world, and geometry without one."""

import functools
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import jobs
from .core import Engine
from .outlines import Outline

_NOBODY_HIDDEN = np.zeros(0, np.int64)
_geometry_lock = threading.Lock()


class Probe(NamedTuple):
    """A checked shape, in grid steps. With no outline it is a rectangle, which may be a point."""

    x: int
    y: int
    half_x: int = 0
    half_y: int = 0
    rotation: float = 0.0
    outline: Outline | None = None


def _row(engine: Engine, index: int, probe: Probe) -> tuple[float, ...]:
    if probe.outline is None:
        return probe[:5]
    engine.kernels.shape(engine.store.address, jobs.PROBE, index, *probe.outline, False)
    return probe.x, probe.y, -1, -1, probe.rotation


def ask(
    engine: Engine,
    question: int,
    subject: Probe | int,
    motion: tuple[int, int],
    groups: int,
    mask: int,
    hidden: list[int],
) -> list[Any]:
    """The ANSWER records, as tuples, about a probe or the body in a slot."""
    first = _row(engine, 0, subject) if isinstance(subject, Probe) else (0,) * 5
    rows = np.array([first, (*motion, 0, 0, 0)], np.float64)
    slot = c.NOBODY if isinstance(subject, Probe) else subject
    signed = mask - (mask >> 31 << 32)
    slots = np.array(hidden, np.int64) if hidden else _NOBODY_HIDDEN
    count = engine.kernels.ask(engine.store.address, question, slot, rows, groups, signed, slots)
    answers: list[Any] = engine.store.answers[:count].tolist()
    return answers


def touching(engine: Engine, slot: int) -> int:
    """A body's flags. Those of a firm solid are found now, so that it costs a tick nothing."""
    body = engine.store.bodies[slot]
    if engine.store.nodes["key"][slot] & c.IS_DYNAMIC:
        return int(body["touching"])
    if body["flags"] & c.SENSOR or body["outline"] == c.TILE_MAP:
        return 0
    address, rows, mask = engine.store.address, np.zeros((2, 5)), int(body["mask"])
    return int(engine.kernels.ask(address, jobs.TOUCHING, slot, rows, 0, mask, _NOBODY_HIDDEN))


@functools.cache
def _geometry_engine() -> Engine:
    return Engine()


def compare(first: Probe, second: Probe) -> tuple[int, NDArray[np.float64], list[int]]:
    """How two shapes stand, the normal and depth of the first's way out, and its bounds."""
    with _geometry_lock:
        engine = _geometry_engine()
        rows = np.array([_row(engine, 0, first), _row(engine, 1, second)], np.float64)
        status = engine.kernels.ask(
            engine.store.address, jobs.COMPARE, -1, rows, 0, 0, _NOBODY_HIDDEN
        )
        shape = engine.store.probes[0]
        return status, rows[0, :3], [int(shape[side]) for side in ("x0", "y0", "x1", "y1")]
