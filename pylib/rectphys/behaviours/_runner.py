"""Runs a world's behaviours between its ticks, and keeps their state in its snapshots."""

import copy
import os
import sys
import traceback
from collections import ChainMap, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

from rectphys._plain_data import Decoder, Encoder, Names, bodies_in, copy_plain
from rectphys._saves import State
from rectphys._state import event_kinds
from rectphys.behaviours._behaviour import Behaviour, BehaviourError, Message
from rectphys.behaviours._loading import Code, check_parameters, defaults_of, load_code, read_source
from rectphys.behaviours._variables import Variables
from rectphys.body import Body
from rectphys.events import Event, Events
from rectphys.world import World

_MOST_MESSAGES = 100_000  # that wait to be taken; older ones are dropped
_MUTUAL = {kind.name for kind in event_kinds.KINDS if kind.is_mutual}
#: What a behaviour still hears though it has just removed its body.
_LAST_WORDS = ("pickup", "stomp", "hurt", "defeat", "lose")
_OWN_FOLDER = os.path.dirname(__file__)


@dataclass(slots=True)
class _Attached:
    body: Body
    code: Code
    behaviour: Behaviour
    stopped: bool = False


class Behaviours:
    """The behaviours of one world. They run in the order in which they were attached."""

    def __init__(self, world: World) -> None:
        if world._extension is not None:
            raise ValueError("this world has its Behaviours already; attach to those")
        #: The exception of each behaviour that has failed. Each is also printed to standard error.
        self.errors: list[BehaviourError] = []
        #: True while a behaviour's code runs.
        self.running = False
        self._world = world
        self._files: dict[Path, Code] = {}
        self._sources: dict[Path, bytes] = {}
        self._codes: dict[str, Code] = {}
        self._variables: dict[str, Variables] = {}
        self._attached: dict[int, _Attached] = {}
        #: The ids of the bodies whose level stands still.
        self._halted: set[int] = set()
        self._messages: deque[Message] = deque(maxlen=_MOST_MESSAGES)
        #: Called once before the next tick's behaviours, for those that still wait to be attached.
        self._before_tick: Callable[[], None] | None = None
        world._extension = world._saves.extension = self
        world._after_tick.append(self._after_tick)

    def attach(
        self,
        body: Body,
        behaviour: str | os.PathLike[str] | type[Behaviour],
        parameters: Mapping[str, Any] | None = None,
    ) -> Behaviour | None:
        """Give a body a behaviour, from a .py file or a class, in place of any that it has.

        If it cannot start, that goes to `errors`, the body stays as it is, and this gives None.
        """
        if not body.alive or body._world is not self._world:
            raise ValueError(f"{body!r} is not in this world")
        file = "" if isinstance(behaviour, type) else os.path.abspath(behaviour)
        try:
            code = self._code(behaviour if isinstance(behaviour, type) else Path(file))
            file = code.file
            attached = self._make(body, code, check_parameters(code.cls, parameters or {}))
        except (Exception, SystemExit) as error:
            self._report(error, file, body)
            return None
        self._attached.pop(body._id, None)
        self._attached[body._id] = attached
        self._call(attached, attached.behaviour.start)
        return None if attached.stopped else attached.behaviour

    def __getitem__(self, body: Body) -> Behaviour:
        """A body's behaviour. A restore replaces it with another object."""
        if body._id not in self._attached or not body.alive:
            raise KeyError(f"{body!r} has no behaviour")
        return self._attached[body._id].behaviour

    def take_messages(self) -> list[Message]:
        """What behaviours have sent since this was last called."""
        messages = list(self._messages)
        self._messages.clear()
        return messages

    def _send(self, body: Body, name: str, value: Any) -> None:
        if not isinstance(name, str) or not name:
            raise TypeError(f"an event's name must be text, not {name!r}")
        self._messages.append(Message(body, name, copy_plain(value), self._world.tick))

    def __reduce__(self) -> tuple[Any, ...]:
        """A deep copy is the behaviours of a copy of its world."""
        return getattr, (self._world, "_extension")

    def recipe(self) -> tuple[Any, ...]:
        """A function, and its arguments after a world, that loads the same code into that world."""
        loaded = {code.cls for code in self._files.values()}
        classes = [code.cls for code in self._codes.values() if code.cls not in loaded]
        return _load_again, dict(self._sources), classes

    def names(self) -> Names:
        """Those of every file, among which the enums of user data are found."""
        return ChainMap(*(code.names for code in self._codes.values()))  # type: ignore[arg-type]

    def is_in_use(self) -> bool:
        return any(each.body.alive for each in self._attached.values())

    def save(self, encoder: Encoder) -> tuple[list[Any], list[Any]]:
        """For a snapshot: each behaviour, and the variables that their files have changed."""
        attached = [
            [each.body._id, each.code.key, each.stopped, _encode_state(each, encoder)]
            for each in self._attached.values()
            if each.body.alive
        ]
        files = [[key, *n] for key, each in self._variables.items() for n in each.save(encoder)]
        return attached, files

    def prepare(self, attached: Any, files: Any, decoder: Decoder) -> State:
        """Read what `save` gave, and change nothing."""
        state = State({}, {}, {})
        for identifier, key, stopped, attributes in attached:
            if identifier in decoder.left_out and key not in self._codes:
                decoder.skip(["tuple", *dict(attributes).values()])
                continue
            # A snapshot is data: it may choose among files that have been loaded, but load none.
            if key not in self._codes:
                raise ValueError(f"{key!s:.80} is not loaded; attach it to a body first")
            code, own = self._codes[key], decoder.id_of(identifier)
            behaviour = object.__new__(code.cls)
            for name, value in dict(attributes).items():
                vars(behaviour)[str(name)] = decoder.decode(value, code.names)
            state.behaviours[own] = _Attached(decoder.body_of(own), code, behaviour, bool(stopped))
        for key, name, value in files:
            if key in self._variables:
                state.variables[key, str(name)] = decoder.decode(value, self._codes[key].names)
            else:
                decoder.skip(value)
        return state

    def commit(self, state: State) -> None:
        """Put in force what `prepare` gave, once the bodies are back."""
        self._attached = state.behaviours
        for each in self._attached.values():
            each.behaviour.body, each.behaviour.world = each.body, self._world
        for key, variables in self._variables.items():
            variables.restore({n: v for (file, n), v in state.variables.items() if file == key})

    def _code(self, source: Path | type[Behaviour]) -> Code:
        if isinstance(source, Path):
            if source not in self._files:
                text = self._sources.get(source) or read_source(source)
                self._files[source], self._sources[source] = load_code(source, text), text
                self._variables.setdefault(self._files[source].key, Variables(self._files[source]))
            code = self._files[source]
        else:
            known = (code for code in self._codes.values() if code.cls is source)
            code = next(known, None) or Code.of_class(source)
        if self._codes.setdefault(code.key, code).cls is not code.cls:
            raise ValueError(f"two behaviours are both called {code.key}; rename one")
        return code

    def _make(self, body: Body, code: Code, parameters: dict[str, Any]) -> _Attached:
        behaviour = code.cls.__new__(code.cls)
        behaviour.body, behaviour.world = body, self._world
        same = {id(each): each for each in bodies_in(parameters)}
        vars(behaviour).update(copy.deepcopy(parameters, same))
        if is_dataclass(behaviour):
            given = {each.name for each in fields(behaviour)} & parameters.keys()
            behaviour.__init__(**{name: vars(behaviour)[name] for name in given})
        else:
            behaviour.__init__()  # type: ignore[misc]
        return _Attached(body, code, behaviour)

    def _after_tick(self, events: Events) -> None:
        if self._before_tick is not None:
            due, self._before_tick = self._before_tick, None
            due()
        if not self._attached:
            return
        present = list(self._attached.values())
        if len(events):
            for index in (events._rows["kind"] == event_kinds.SPAWN).nonzero()[0].tolist():
                self._attach_to_copy(events[index].other)
            pairs = zip(events._rows["body"].tolist(), events._rows["other"].tolist(), strict=True)
            for index, pair in enumerate(pairs):
                if not self._attached.keys().isdisjoint(pair):
                    self._deliver(events[index])
        has_templates = self._world._engine.has_templates
        for each in present:
            if not each.body.alive:
                self._attached.pop(each.body._id, None)
            elif has_templates and each.body._is_template():
                continue
            elif self._attached.get(each.body._id) is each and each.body._id not in self._halted:
                self._call(each, each.behaviour.tick)

    def _attach_to_copy(self, top: Body | None) -> None:
        """Each of a copy's bodies starts afresh, with the parameters that its template has."""
        for body in top._family() if top is not None and top.alive else ():
            original = self._attached.get(body.template._id) if body.template else None
            if original is not None:
                given = vars(original.behaviour)
                names = defaults_of(original.code.cls).keys() & given.keys()
                self.attach(body, original.code.cls, {name: given[name] for name in names})

    def _deliver(self, event: Event) -> None:
        heard = [(event.body, event)]
        if event.other is not None and event.kind in _MUTUAL:
            normal = event.normal and (0.0 - event.normal[0], 0.0 - event.normal[1])
            turned = event._replace(body=event.other, other=event.body, normal=normal)
            vars(turned).update(vars(event))
            heard.append((event.other, turned))
        for body, version in heard:
            each = self._attached.get(body._id)
            if each is not None and (body.alive or version.kind in _LAST_WORDS):
                self._call(each, each.behaviour.on_event, version)

    def _call(self, attached: _Attached, method: Callable[..., None], *arguments: Event) -> None:
        if attached.stopped:
            return
        was_running, self.running = self.running, True
        try:
            method(*arguments)
        except (Exception, SystemExit) as error:
            attached.stopped = True
            self._report(error, attached.code.file, attached.body)
        finally:
            self.running = was_running

    def _report(self, error: BaseException, file: str, body: Body) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        if isinstance(error, SyntaxError) and error.filename == file:
            lines.append(error.lineno)
        where = f"{file}:{lines[-1]}" if lines else file
        cause = f"{type(error).__name__}: {error}" if lines else str(error)
        failure = BehaviourError(f"{where}: {cause} (the behaviour of {body.name} is stopped)")
        failure.__cause__ = error
        self.errors.append(failure)
        shown = [frame for frame in frames if not frame.filename.startswith(_OWN_FOLDER)]
        print(f"{failure}\n{''.join(traceback.format_list(shown))}", end="", file=sys.stderr)


def _load_again(world: World, sources: dict[Path, bytes], classes: list[type[Behaviour]]) -> None:
    behaviours = Behaviours(world)
    behaviours._sources = dict(sources)
    wanted: list[Any] = [*sources, *classes]
    for source in wanted:
        behaviours._code(source)


def _encode_state(attached: _Attached, encoder: Encoder) -> dict[str, Any]:
    state = {}
    for name, value in vars(attached.behaviour).items():
        try:
            state[name] = encoder.encode(value, attached.code.names)
        except TypeError as error:
            raise TypeError(f"{attached.code.file}: self.{name}: {error}") from None
    return state
