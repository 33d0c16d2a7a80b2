"""Looks at a world, and passes on the questions that Godot cannot put to the kernels itself.

A game asks those hundreds of times a frame, so they come as plain bytes: two int64, which are
`255 | question << 8` and the world, and then float64s. The reply is a Variant: the numbers of the
answer, or the status of a refusal. `wire/pipe_port.gd` is the other side.
"""

import struct

import numpy as np

from rectphys._bridge import nodes
from rectphys._bridge.dispatch import Session, quick, request
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.messages import Float64s, Points, Rect2
from rectphys._bridge.variant import encode, encode_float64s
from rectphys._engine import asking
from rectphys._nodes import godot_values
from rectphys._state import questions as q
from rectphys._state import status
from rectphys.shapes import Polygon

#: Not a question, but it travels as one. Its answer ends with the slide's outcome.
SLIDE = len(q.QUESTIONS)
_HEADING = struct.Struct("<qq")
_SLIDE = struct.Struct("<4d")
_OUTCOME = struct.Struct("<d")
_STATUSES = {text: code for code, (_, text) in status.ERRORS.items()}


@request("state_hash")
def state_hash(session: Session, world: int) -> str:
    """The world's hash."""
    return linked_world(session, world).world.state_hash()


@request("finished")
def finished(session: Session, world: int) -> bool:
    """Whether a hero has reached a goal."""
    return linked_world(session, world).world.finished


@request("exceptions")
def exceptions(session: Session, world: int, slot: int) -> list[int]:
    """The slots of a body's collision exceptions."""
    linked = linked_world(session, world)
    body = linked.body(slot)
    others = [] if body is None else body.get_collision_exceptions()
    return [linked.slots.slot_of(other._id) for other in others]


@request("bounds")
def bounds(session: Session, world: int, slot: int) -> Rect2 | None:
    """A body's bounding box."""
    body = linked_world(session, world).body(slot)
    return None if body is None else nodes.write_box(body.bounds)


@request("ask_of_polygon")
def ask_of_polygon(
    session: Session, world: int, question: int, points: Points, numbers: Float64s
) -> Float64s:
    """A question about a polygon that must be checked and split first."""
    linked = linked_world(session, world)
    probe = Polygon(tuple(godot_values.points("shape", points)))._probe()
    asking.set_probe(linked.engine, probe)
    engine = linked.engine
    count = engine.kernels.ask_nodes(engine.store.address, question, np.array(numbers))
    return np.frombuffer(engine.store.read("node_answers", count))


@quick
def answer(session: Session, message: bytes) -> bytes:
    try:
        word, world = _HEADING.unpack_from(message)
        return encode_float64s(_answer(linked_world(session, world), word >> 8, message))
    except (
        ValueError,
        RuntimeError,
        MemoryError,
        IndexError,
        OverflowError,
        struct.error,
    ) as error:
        return encode(_STATUSES.get(str(error), status.MALFORMED))


def _answer(linked: LinkedWorld, question: int, message: bytes) -> bytes:
    kernels, store = linked.engine.kernels, linked.engine.store
    if question != SLIDE:
        numbers = np.frombuffer(bytearray(memoryview(message)[_HEADING.size :]))
        return store.read("node_answers", kernels.ask_nodes(store.address, question, numbers))
    slot, *motion = _SLIDE.unpack_from(message, _HEADING.size)
    outcome = kernels.slide_node(store.address, int(slot), *motion)
    return store.read("node_answers", store.count("node_answers")) + _OUTCOME.pack(outcome)
