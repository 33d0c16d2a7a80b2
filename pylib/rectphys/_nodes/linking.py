"""Attaches a node's behaviour once the bodies that its parameters name are in the world."""

from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rectphys.behaviours import Behaviours
from rectphys.behaviours._parameters import describe
from rectphys.body import Body


class _Waiting(NamedTuple):
    body: Body
    file: Path
    parameters: dict[str, Any]
    #: By parameter, the identity of the node that it names.
    links: dict[str, Hashable]


class Linker:
    """`find` gives the body of a node's identity, if it has one yet."""

    def __init__(self, behaviours: Behaviours, find: Callable[[Hashable], Body | None]) -> None:
        self.behaviours, self._find = behaviours, find
        self._waiting: dict[Hashable, list[_Waiting]] = {}
        self._body_parameters: dict[Path, set[str]] = {}

    def attach(
        self, body: Body, file: Path, given: Mapping[str, Any], links: Mapping[str, Hashable]
    ) -> None:
        names = self._takes_bodies(file) & given.keys() if given else set()
        parameters = {**given, **{name: None for name in names if not given[name]}}
        self._try(_Waiting(body, file, parameters, {n: links[n] for n in links if n in names}))

    def arrived(self, identity: Hashable) -> None:
        for each in self._waiting.pop(identity, ()):
            self._try(each)

    def _try(self, each: _Waiting) -> None:
        missing = [end for end in each.links.values() if self._find(end) is None]
        if missing:
            self._waiting.setdefault(missing[0], []).append(each)
            self.behaviours._before_tick = self._give_up
        else:
            self._start(each)

    def _give_up(self) -> None:
        """A path that leads to no body is then an error of its behaviour."""
        waiting, self._waiting = self._waiting, {}
        for group in waiting.values():
            for each in group:
                self._start(each)

    def _start(self, each: _Waiting) -> None:
        if each.body.alive:
            ends = {name: body for name, end in each.links.items() if (body := self._find(end))}
            self.behaviours.attach(each.body, each.file, each.parameters | ends)

    def _takes_bodies(self, file: Path) -> set[str]:
        if file not in self._body_parameters:
            try:
                parameters = describe(file).parameters if file.is_file() else []
            except ValueError:
                parameters = []  # attaching it says what is wrong
            self._body_parameters[file] = {each.name for each in parameters if each.type == "body"}
        return self._body_parameters[file]
