"""Takes and restores a world's snapshot, with what lives in Python: user data and behaviours."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from ._engine import Engine, matching, merging, snapshots
from ._engine.matching import Match
from ._engine.snapshots import Snapshot
from ._handles import Handles
from ._old_formats import behaviours_1
from ._plain_data import Decoder, Encoder, Names
from ._state import constants as c
from .body import Body

_VERSION = 2
_REMEMBERED = 4096
_UNREADABLE = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


class Extension(Protocol):
    """A world's behaviours."""

    def names(self) -> Names: ...
    def is_in_use(self) -> bool: ...
    def save(self, encoder: Encoder) -> tuple[list[Any], list[Any]]: ...
    def prepare(self, attached: Any, files: Any, decoder: Decoder) -> "State": ...
    def commit(self, state: "State") -> None: ...


class State(NamedTuple):
    """By a body's id, its behaviour and its user data. By name, what behaviours' files hold."""

    behaviours: dict[int, Any]
    user_data: dict[int, Any]
    variables: dict[tuple[str, str], Any]


class Saves:
    def __init__(self, engine: Engine, handles: Handles[Body]) -> None:
        self._engine, self._handles = engine, handles
        self.extension: Extension | None = None
        #: The checksums of the last snapshots taken here, whose ids are this world's own.
        self._own: dict[bytes, None] = {}

    def take(self) -> bytes:
        snapshot = self._engine.snapshot(self.save_state())
        self._own[snapshots.checksum_of(snapshot)] = None
        if len(self._own) > _REMEMBERED:
            del self._own[next(iter(self._own))]
        return snapshot

    def is_own(self, snapshot: Any) -> bool:
        return isinstance(snapshot, bytes) and snapshots.checksum_of(snapshot) in self._own

    def begin_level(self) -> None:
        """Keep how the level begins, for the nodes that an older save lacks."""
        try:
            state = self.save_state()
        except TypeError:  # which a snapshot would report, if the game ever took one
            state = b""
        self._engine.identities.start = self._engine.snapshot(state)

    def restore(self, data: Any) -> dict[int, str]:
        """Returns, by id, the names of the restored bodies that the level no longer has."""
        engine, saved = self._engine, snapshots.read(data)
        start = None if self.is_own(data) else self._start_for(saved)
        if start is None:
            engine.restore(data, saved, lambda: self.prepare(saved.extension))
            return {}
        engine.check(saved)
        keys = engine.identities.keys
        is_keyed = saved.identities and any(keys)
        match = matching.by_keys(saved, keys) if is_keyed else matching.by_names(saved, start)
        ids, new = self._give_ids(saved, start, match)
        commit = self.prepare(saved.extension, ids, match.missing, start.extension, new)
        if new or any(old != own for old, own in ids.items()):
            known = {*ids.values(), *new}.intersection(snapshots.ids_in(start))
            first = merging.Source(start, {each: each for each in known}, new)
            data = snapshots.pack(merging.merge(merging.Source(saved, ids, list(ids)), first))
        engine.restore(data, None, lambda: commit)
        return {ids[each]: name for each, name in match.missing.items()}

    def _start_for(self, saved: Snapshot) -> Snapshot | None:
        """The level as it began, if a save's ids may not be this world's."""
        engine = self._engine
        if engine.identities.start is not None:
            is_same = saved.identities == engine.identities.to_bytes() != b""
            if is_same and not self._has_strangers(saved):
                return None
            return snapshots.read(engine.identities.start)
        if not engine.names or saved.names == engine.written_names():
            return None
        engine.check(saved)
        if matching.names_disagree(snapshots.read_names(saved.names), engine.names):
            return snapshots.read(engine.snapshot(self.save_state()))
        return None

    def _has_strangers(self, saved: Snapshot) -> bool:
        """Whether a saved body has the id of a body here that is not the same by its name."""
        engine = self._engine
        if saved.names == engine.written_names():
            return False
        engine.check(saved)
        names = snapshots.read_names(saved.names).items()
        level = set(engine.identities.keys.level.values())
        return any(engine.names.get(n, name) != name for n, name in names if n not in level)

    def _give_ids(
        self, saved: Snapshot, start: Snapshot, match: Match
    ) -> tuple[dict[int, int], list[int]]:
        """The id that each saved body gets, and the new bodies that have something to stand on."""
        engine, names = self._engine, snapshots.read_names(saved.names)
        level, parents = set(snapshots.ids_in(start)), start.tables["bodies"]["parent"]
        ids = {old: own for old, own in match.same.items() if own in level}
        used, new = {own & c.SLOT_MASK for own in ids.values()}, []
        for each in sorted(level.intersection(match.new)):
            if parents[each & c.SLOT_MASK] == c.NOBODY or parents[each & c.SLOT_MASK] in used:
                new.append(each)
                used.add(each & c.SLOT_MASK)
        others = [each for each in snapshots.ids_in(saved) if each not in ids]
        serial = max([engine.next_serial, *((each >> c.SLOT_BITS) + 1 for each in others)])
        free = (slot for slot in range(c.MAX_BODIES) if slot not in used)
        for each in sorted(others, key=lambda old: old not in match.same):
            own = match.same.get(each, each)
            is_another = own in level or engine.names.get(own, names.get(each)) != names.get(each)
            slot = next(free) if own & c.SLOT_MASK in used else own & c.SLOT_MASK
            if slot != own & c.SLOT_MASK or (is_another and each not in match.same):
                own, serial = serial << c.SLOT_BITS | slot, serial + 1
            ids[each] = own
            used.add(slot)
        return ids, new

    def save_state(self, may_leave_out: bool = False) -> bytes:
        """User data that is not plain is refused if behaviours could read it."""
        if self.extension is None and not self._handles.with_data:
            return b""
        extension, encoder = self.extension, Encoder()
        names = extension.names() if extension is not None else {}
        user_data = []
        for body_id, body in sorted(self._handles.with_data.items()):
            try:
                user_data.append([body_id, encoder.encode_whole(body.user_data, names)])
            except TypeError as error:
                if extension is not None and extension.is_in_use() and not may_leave_out:
                    raise TypeError(f"the user_data of {body!r}: {error}") from None
                user_data.append([body_id])
        attached, files = extension.save(encoder) if extension is not None else ([], [])
        state = [_VERSION, attached, user_data, files]
        return json.dumps(state, separators=(",", ":")).encode() if any(state[1:]) else b""

    def prepare(
        self,
        data: bytes,
        ids: dict[int, int] | None = None,
        left_out: Any = (),
        start: bytes = b"",
        new: Any = (),
    ) -> Callable[[], None]:
        """Check what `save_state` gave. Returns what puts it in force, once the bodies are back."""

        def read(body_of: Callable[[int], Any]) -> tuple[State, bool]:
            own = (lambda each: each) if ids is None else (lambda each: ids.get(each, 0))
            state, is_whole = self._read(data, own, body_of, left_out)
            first = self._read(start, lambda each: each, body_of, ())[0]
            present = {*new, *(ids or {}).values()}
            for each in sorted(first.behaviours.keys() & present - state.behaviours.keys()):
                state.behaviours[each] = first.behaviours[each]
            state.user_data.update(item for item in first.user_data.items() if item[0] in new)
            return state, is_whole

        def commit() -> None:
            state, is_whole = read(self._handles.find)
            for body_id in self._handles.with_data.keys() - state.user_data if is_whole else ():
                self._handles.find(body_id).user_data = None
            for body_id, value in state.user_data.items():
                for each in value:
                    self._handles.find(body_id).user_data = each
            if self.extension is not None:
                self.extension.commit(state)

        try:
            read(lambda each: each)
        except _UNREADABLE as error:
            raise ValueError(f"the snapshot's behaviours cannot be restored: {error}") from None
        return commit

    def _read(
        self, data: bytes, own: Callable[[int], int], body_of: Callable[[int], Any], left_out: Any
    ) -> tuple[State, bool]:
        """With the state comes whether it lists all user data, which version 1 never held."""
        version, *rest = json.loads(data) if data else (_VERSION, [], [], [])
        if version not in (behaviours_1.VERSION, _VERSION):
            raise ValueError(f"they are of version {version!r:.20}; upgrade rectphys")
        attached, user_data, files = rest if version == _VERSION else behaviours_1.migrate(rest)
        extension, decoder = self.extension, Decoder(own, body_of, left_out)
        names = extension.names() if extension is not None else {}
        values = {
            decoder.id_of(each): [decoder.decode(item, names) for item in value]
            for each, *value in user_data
        }
        state = State({}, {}, {})
        if extension is not None:
            state = extension.prepare(attached, files, decoder)
        return state._replace(user_data=values), version == _VERSION
