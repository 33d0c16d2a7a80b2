"""The questions that a game asks hundreds of times a frame. They are bytes, not Variants.

A message is two int64, `MARK | question << 8` and the world, and then that question's numbers.
The reply is a Variant: the answer, or the text of a refusal. questions.gd is the other side.
"""

import struct
from typing import Any

import numpy as np

from rectphys._bridge.dispatch import Session, quick
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.variant import ProtocolError, encode
from rectphys._engine import asking
from rectphys._state import constants as c

_HEADING = struct.Struct("<qq")
_RAY = struct.Struct("<3q4d")  # mask, options, how many slots are skipped; the line
_SLIDE = struct.Struct("<q3d")  # slot; velocity and seconds
_COUNT = struct.Struct("<q")
_ROW = struct.Struct("<8d")  # slot, cell, position, normal, fraction
_FLOAT64_ARRAY = struct.Struct("<II").pack
_NOTHING = encode(np.empty(0))
_BODIES, _AREAS, _FROM_INSIDE = 1, 2, 4
_GROUPS = (0, c.SOLIDS, c.SENSORS, c.SOLIDS | c.SENSORS)
#: The slot of a ray that hit nothing. -1 is a body that has no node.
_MISS = -2


@quick
def answer(session: Session, message: bytes) -> bytes:
    try:
        word, world = _HEADING.unpack_from(message)
        return _QUESTIONS[word >> 8](linked_world(session, world), message)
    except (struct.error, LookupError):
        return encode("a quick question is cut short, or of no known kind")
    except (ValueError, RuntimeError) as error:
        return encode(str(error))


def _rows(linked: LinkedWorld, answers: list[Any]) -> bytes:
    slots, cell = linked.slots, linked.world._engine.cell
    rows = [_ROW.pack(slots.get(each[0], -1), *cell(*each[:3]), *each[4:]) for each in answers]
    return _FLOAT64_ARRAY(33, 8 * len(rows)) + b"".join(rows)


def _ray(linked: LinkedWorld, message: bytes) -> bytes:
    mask, options, skips, x, y, end_x, end_y = _RAY.unpack_from(message, _HEADING.size)
    limit = c.MAX_COORDINATE
    if not (abs(x) <= limit >= abs(y) and abs(end_x) <= limit >= abs(end_y)):
        raise ValueError(f"a ray's start and end must be within {limit:,} px of the origin")
    if not 0 <= mask < 2**32:
        raise ValueError(f"mask must be from 0 to {2**32 - 1:,}, not {mask}")
    skipped = []
    if skips:
        slots = struct.unpack_from(f"<{skips}i", message, _HEADING.size + _RAY.size)
        skipped = [i & c.SLOT_MASK for i in map(linked.id_at, slots) if i]
    engine, groups = linked.world._engine, _GROUPS[options & (_BODIES | _AREAS)]
    x, y, found = round(x * c.GRID), round(y * c.GRID), None
    if options & _FROM_INSIDE:
        found = asking.ask(engine, engine.kernels.query_point, skipped, x, y, groups, mask)[:1]
    if not found:
        dx, dy = round(end_x * c.GRID) - x, round(end_y * c.GRID) - y
        found = asking.ask(engine, engine.kernels.query_ray, skipped, x, y, dx, dy, groups, mask)
    return _rows(linked, found) if found else _NOTHING


def _rays(linked: LinkedWorld, message: bytes) -> bytes:
    """A count; starts and ends; a mask, options and a count of skips for each; skipped slots."""
    (count,), at = _COUNT.unpack_from(message, _HEADING.size), _HEADING.size + _COUNT.size
    if not 0 <= count <= (len(message) - at) // 28:
        raise ProtocolError("a batch of rays is cut short")
    lines = np.frombuffer(message, "<f4", 4 * count, at).reshape(2, count, 2)
    words = np.frombuffer(message, "<i4", offset=at + lines.nbytes)
    filters, rays = words[: 3 * count].reshape(count, 3), np.empty((count, 8))
    rays[:, 0:2], rays[:, 2:4] = lines
    rays[:, 4], rays[:, 7] = filters[:, 0], filters[:, 2]
    rays[:, 5], rays[:, 6] = np.take(_GROUPS, filters[:, 1] & 3), filters[:, 1] & _FROM_INSIDE
    hits = asking.cast_rays(linked.world._engine, rays, linked.engine_slots(words[3 * count :]))
    whole, real = hits.view("<i8").reshape(count, 9), hits.view("<f8").reshape(count, 9)
    slots = np.where(whole[:, 0] == 0, _MISS, linked.slots_of(whole[:, 0])).astype(np.int32)
    cells, fractions = whole[:, 1:3].astype(np.int32), real[:, 8].astype(np.float32)
    linked.world._engine.rename_cells(whole[:, 0], cells)
    return encode([slots, cells.ravel(), real[:, 4:6], real[:, 6:8], fractions])


def _slide(linked: LinkedWorld, message: bytes) -> bytes:
    slot, x, y, seconds = _SLIDE.unpack_from(message, _HEADING.size)
    body_id, engine = linked.id_at(slot), linked.world._engine
    if not body_id:
        return _NOTHING
    return _rows(linked, asking.answers(engine, engine.slide(body_id, x, y, seconds)))


def _contacts(linked: LinkedWorld, message: bytes) -> bytes:
    body_id = linked.id_at(_COUNT.unpack_from(message, _HEADING.size)[0])
    found = asking.contacts(linked.world._engine, body_id & c.SLOT_MASK) if body_id else []
    return _rows(linked, found)


def _gravity(linked: LinkedWorld, message: bytes) -> bytes:
    body_id = linked.id_at(_COUNT.unpack_from(message, _HEADING.size)[0])
    if not body_id:
        return _NOTHING
    return encode(np.array(asking.gravity(linked.world._engine, body_id & c.SLOT_MASK)))


_QUESTIONS = dict(enumerate([_ray, _rays, _slide, _contacts, _gravity]))
