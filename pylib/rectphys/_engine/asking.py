"""Puts questions to the kernels: queries of a world, and geometry without one."""

import functools
import struct
import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state.derived import ANSWER
from .core import Engine
from .outlines import Outline

_ANSWER = struct.Struct("<4q5d")  # an ANSWER record
_geometry_lock = threading.Lock()


class Probe(NamedTuple):
    """A checked shape, in grid steps. With no outline it is a rectangle."""

    x: int
    y: int
    half_x: int = 0
    half_y: int = 0
    rotation: float = 0.0
    outline: Outline | None = None


def set_probe(engine: Engine, probe: Probe, index: int = 0) -> tuple[int, int]:
    """Give the next query its shape, and return where that is."""
    if probe.outline is None:
        engine.kernels.probe_rectangle(engine.store.address, index, *probe[2:5])
    else:
        engine.kernels.probe_polygon(engine.store.address, index, *probe.outline, probe.rotation)
    return probe.x, probe.y


def ask(engine: Engine, query: Any, excluded: list[int], *arguments: int) -> list[Any]:
    """The ANSWER records, as tuples, of one of the kernels' `query_` functions."""
    store = engine.store
    if excluded or store.count("excluded"):
        store.fill("excluded", excluded)
    return answers(engine, query(store.address, *arguments))


def answers(engine: Engine, count: int) -> list[Any]:
    """The first ANSWER records that the last kernel left, as tuples."""
    return list(_ANSWER.iter_unpack(engine.store.read("answers", count))) if count else []


def about(engine: Engine, query: Any, slot: int) -> list[Any]:
    """The answers of a `query_` function that takes only a body."""
    return answers(engine, query(engine.store.address, slot))


def cast_rays(engine: Engine, lines: NDArray[Any], *filters: Any) -> Any:
    """An array of ANSWER records. The filters are groups, a mask and the slots to leave out."""
    count = engine.kernels.query_rays(engine.store.address, lines, *filters)
    return np.frombuffer(engine.store.read("ray_hits", count), ANSWER)


@functools.cache
def _geometry_engine() -> Engine:
    return Engine()


def compare(first: Probe, second: Probe) -> tuple[int, tuple[float, ...], list[int]]:
    """How two shapes stand, the normal and depth of the first's way out, and its bounds."""
    with _geometry_lock:
        engine = _geometry_engine()
        places = *set_probe(engine, first), *set_probe(engine, second, 1)
        status = engine.kernels.compare_probes(engine.store.address, *places)
        way = _ANSWER.unpack(engine.store.read("answers", 1))[6:]
        shape = engine.store.probes[0]
        return status, way, [int(shape[side]) for side in ("x0", "y0", "x1", "y1")]
