"""Adds and removes bodies in batches: see spawner.gd. The world ends as after single calls."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge import nodes
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.messages import Int32s, ProtocolError, read
from rectphys._bridge.protocol import BodyDescription, Correction, Spawn
from rectphys._bridge.variant import decode
from rectphys._engine import EditError
from rectphys._nodes.builder import Template, make_template
from rectphys._state import constants as c
from rectphys._state.ops import Op

_SLOT, _TEMPLATE, _PARENT, _IDENTITY = range(4)


@request("spawn")
def spawn(session: Session, world: int, bodies: Spawn) -> None:
    """One that is refused is reported, and the rest are still added."""
    templates, numbers, vectors, names, paths = bodies
    linked, labels = linked_world(session, world), names.split("/")
    count = len(labels)
    is_whole = (len(numbers), len(vectors)) == (4 * count, 3 * count)
    if not is_whole or not 0 <= numbers[_TEMPLATE::4].min() <= numbers[_TEMPLATE::4].max() < len(
        templates
    ):
        raise ProtocolError("each name needs four numbers, three vectors and a template")
    table = numbers.reshape(-1, 4)
    linked.check_free(table[:, _SLOT].tolist())
    batch = _Batch(linked, table, vectors.reshape(-1, 3, 2).astype(np.float64))
    for number, data in enumerate(templates):
        try:
            batch.templates.append(_template(data))
        except (ValueError, TypeError) as error:
            batch.templates.append(Template())
            batch.refuse(session, table[:, _TEMPLATE] == number, error)
        session.keep_alive()
    kept, ids = batch.create(session)
    rows = table[kept].tolist()
    made = linked.builder.adopt_from_templates(
        [
            (row[_SLOT], batch.templates[row[_TEMPLATE]], row[_PARENT], row[_IDENTITY])
            for row in rows
        ],
        ids.tolist(),
        [labels[index] for index in kept.tolist()],
    )
    linked.slots.bind(table[kept, _SLOT], ids)
    batch.attach(session, kept, ids)
    if linked.recorder is not None and len(paths) == count:
        for index, body in zip(kept.tolist(), made, strict=True):
            linked.recorder.name(body, paths[index])


@request("remove_all")
def remove_all(session: Session, world: int, slots: Int32s) -> None:
    """Remove the bodies and tile layers of those slots that have one."""
    linked, listed = linked_world(session, world), list(dict.fromkeys(slots.tolist()))
    for slot in linked.histories.keys() & listed:
        del linked.histories[slot]
    for slot in linked.keys.keys() & listed:
        del linked.keys[slot]
    bodies = linked.unbind([slot for slot in listed if slot in linked.builder])
    if ids := [body._id for body in bodies if body.alive]:
        linked.engine.edit(_rows(np.array(ids, np.int64), Op.REMOVE, 0))


@lru_cache(maxsize=256)
def _template(data: bytes) -> Template:
    return make_template(nodes.read_body(read(BodyDescription, decode(data))))


class _Batch:
    def __init__(self, linked: LinkedWorld, table: NDArray[Any], vectors: NDArray[Any]) -> None:
        self.templates: list[Template] = []
        self._linked, self._table = linked, table
        self._points, self._velocities, self._turns = vectors.transpose(1, 0, 2)
        self._wanted = np.ones(len(table), bool)

    def refuse(self, session: Session, which: Any, error: Exception) -> None:
        self._wanted[which] = False
        for slot in self._table[which, _SLOT].tolist():
            session.refuse(error, Correction(slot, {}, is_refused=True))

    def create(self, session: Session) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """The indexes of the bodies that were made, and their ids."""
        engine = self._linked.engine
        places = self._places()
        while True:
            kept = np.flatnonzero(self._wanted)
            rows = self._edits(kept, places[kept])
            try:
                ids = engine.create(len(kept), rows)
                break
            except EditError as error:
                self.refuse(session, self._sharing(kept, rows[error.row]), error)
            except ValueError as error:  # the world is full
                room = max(c.MAX_BODIES - len(engine.ids()), 0)
                self.refuse(session, kept[room if room < len(kept) else 0 :], error)
            session.keep_alive()
        for number in set(self._table[kept, _TEMPLATE].tolist()):
            engine.note_named(self.templates[number].named)
        return kept, ids

    def attach(self, session: Session, kept: NDArray[Any], ids: NDArray[np.int64]) -> None:
        """A body whose parent was refused stands alone."""
        children = np.flatnonzero(self._table[kept, _PARENT] >= 0)
        if not len(children):
            return
        slots = self._table[kept[children], _PARENT].tolist()
        parents = np.array([self._linked.slots.id_at(slot) for slot in slots], np.int64)
        children, parents = children[parents != 0], parents[parents != 0]
        rows = [
            _rows(ids[children], Op.PARENT, parents[:, None]),
            _rows(ids[children], Op.LOCAL_POSITION, self._points[kept[children]]),
            _rows(ids[children], Op.LOCAL_ROTATION, 0),
        ]
        self._linked.apply(session, np.concatenate(rows))

    def _places(self) -> NDArray[Any]:
        """An attached body starts near its place, which `attach` then makes exact."""
        table, linked = self._table, self._linked
        shifts = np.array([template.shift for template in self.templates])
        places: NDArray[Any] = shifts[table[:, _TEMPLATE].astype(np.intp)] + self._points
        if len(children := np.flatnonzero(table[:, _PARENT] >= 0)):
            known = dict(zip(table[:, _SLOT].tolist(), places.tolist(), strict=True))
            for index, slot in zip(children, table[children, _PARENT].tolist(), strict=True):
                parent = None if slot in known else linked.body(slot)
                places[index] += known.get(slot, (0, 0)) if parent is None else parent.position
        return places

    def _edits(self, kept: NDArray[Any], places: NDArray[Any]) -> NDArray[Any]:
        """Each body's come in the order in which `World.add_body` would give them."""
        indexes, turns, velocities = np.arange(len(kept)), self._turns[kept], self._velocities[kept]
        is_turned, is_moving = turns[:, 0] != 0, velocities.any(axis=1)
        rows = [
            _rows(indexes, Op.POSITION, places),
            _rows(indexes[is_turned], Op.ROTATION, turns[is_turned]),
            _rows(indexes[is_moving], Op.VELOCITY, velocities[is_moving]),
        ]
        numbers = self._table[kept, _TEMPLATE]
        order = np.argsort(numbers, kind="stable")
        starts = numbers[order].searchsorted(np.arange(len(self.templates) + 1)).tolist()
        for template, start, end in zip(self.templates, starts, starts[1:], strict=False):
            edits = np.empty((end - start, len(template.edits), 5))
            edits[:, :, 0], edits[:, :, 1:] = order[start:end, None], template.edits
            rows.append(edits.reshape(-1, 5))
        return np.concatenate(rows)

    def _sharing(self, kept: NDArray[Any], row: NDArray[Any]) -> NDArray[Any]:
        """The bodies that a refused row stands for: its own, or all of its template."""
        index, numbers = int(row[0]), self._table[kept, _TEMPLATE]
        is_own = row[1] in (Op.POSITION, Op.ROTATION, Op.VELOCITY)
        return kept[index : index + 1] if is_own else kept[numbers == numbers[index]]


def _rows(bodies: NDArray[Any], op: Op, values: Any) -> NDArray[Any]:
    rows = np.zeros((len(bodies), 5))
    rows[:, 0], rows[:, 1] = bodies, op
    rows[:, 2 : 2 + (np.shape(values)[1] if np.ndim(values) else 1)] = values
    return rows
