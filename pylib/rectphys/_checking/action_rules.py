"""What is wrong with a level's weapons, spawners, rooms and locks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rectphys._checking.findings import Finding
from rectphys._checking.holders import Holder
from rectphys._state import constants as c
from rectphys.body import Body
from rectphys.controllers import Controller
from rectphys.parts import Door, Goal, Gun, Health, Part, Room, Spawner, Sword

_WITHOUT_CHANNEL = {
    Sword: "its sword never swings",
    Gun: "its gun never fires",
    Spawner: "it never spawns",
}
_ABILITIES = {
    "dash_channel": "it never dashes",
    "air_jump_channel": "it never jumps in the air",
    "wall_jump_channel": "it never jumps off a wall",
}


def channels_needed(thing: Part | Controller | None) -> list[tuple[str, str]]:
    """Those that a part or a controller waits for, each with what comes of its staying off."""
    outcomes = _ABILITIES
    if isinstance(thing, Sword | Gun | Spawner):
        outcomes = {"channel": _WITHOUT_CHANNEL[type(thing)]}
    return [(name, text) for key, text in outcomes.items() if (name := getattr(thing, key, None))]


class ActionRules:
    def __init__(self, holders: Mapping[Body, Sequence[Holder]], heroes: Sequence[Body]) -> None:
        self._holders, self._heroes = holders, heroes

    def check(self, body: Body, holder: Holder, part: Part) -> Iterator[Finding]:
        if isinstance(part, Sword | Gun) and not self._targets - {_team_of(body)}:
            name = part._KIND.name.lower()
            cause = "Nothing else in the level has a Health part"
            if self._has_armour(body) or (self._heroes and not body._is_hero()):
                cause = "All that can be hurt is on its own team"
            message = (
                f"{cause}, so its {name} can hurt nothing. Give a body of another team Health."
            )
            yield Finding("weapon-hurts-nothing", message)
        elif isinstance(part, Spawner):
            yield from self._of_spawner(body, holder, part)
        elif isinstance(part, Goal) and not part.touch and part.channel is None:
            message = "Its goal needs no touch and has no channel, so the level ends at once."
            yield Finding("goal-at-once", f"{message} Give it a channel.")
        elif isinstance(part, Room) and holder.cells is not None:
            yield Finding("room-on-tile", "A Room does nothing on a tile. Put it on a sensor.")

    def copies_of(self, body: Body, seen: frozenset[Body] = frozenset()) -> int:
        """How many there can ever be in play. It is 1 for any but a template."""
        if not body._is_template():
            return 1
        if body in seen:
            return c.MAX_COUNT
        if body not in self._makers:
            return 0 if body.parent is None else self.copies_of(body.parent, seen)
        made = (total * self.copies_of(maker, seen | {body}) for maker, total in self._makers[body])
        return min(sum(made), c.MAX_COUNT)

    @cached_property
    def locks(self) -> Counter[str]:
        """How many keys of each channel it takes to open every door that spends them."""
        locks: Counter[str] = Counter()
        for body, holder, part in self._parts():
            if isinstance(part, Door) and part.spend and not body._is_template():
                locks[part.channel] += part.count * _groups(holder.cells or [(0, 0)])
        return locks

    def _of_spawner(self, body: Body, holder: Holder, part: Spawner) -> Iterator[Finding]:
        if part.template is None:
            remedy = "Set its template to a body, or to a scene whose root is a RectBody."
            if holder.cells is not None:
                remedy = "A TileSet cannot name one, so put the spawner on a body."
            yield Finding("spawner-without-template", f"Its spawner has no template. {remedy}")
        elif self._is_made_from(body, part.template, frozenset()):
            message = (
                "Its spawner makes copies of itself, which end with an error after "
                f"{c.MAX_GENERATIONS} generations. Choose another template."
            )
            yield Finding("spawns-itself", message)
        elif holder.cells is None and not _has_room(body):
            name = part.template.name or "its template"
            message = f"A copy of {name} has no room here, so it never spawns."
            yield Finding("spawner-without-room", f"{message} Move it clear of the solids.")

    def _is_made_from(self, body: Body | None, template: Body, seen: frozenset[Body]) -> bool:
        """Whether copying a template leads, sooner or later, to a copy of a body."""
        while body is not None and body not in self._makers:
            body = body.parent
        if body is None or body in seen:
            return False
        makers = (maker for maker, _ in self._makers[body])
        return body == template or any(
            self._is_made_from(m, template, seen | {body}) for m in makers
        )

    def _has_armour(self, body: Body) -> bool:
        """Whether any other body has health."""
        return any(isinstance(part, Health) and other != body for other, _, part in self._parts())

    def _parts(self) -> Iterator[tuple[Body, Holder, Part]]:
        for body, holders in self._holders.items():
            yield from ((body, holder, part) for holder in holders for part in holder.parts)

    @cached_property
    def _makers(self) -> dict[Body, list[tuple[Body, int]]]:
        """By template, each body that spawns it, and how many that may make."""
        makers: dict[Body, list[tuple[Body, int]]] = {}
        for body, holder, part in self._parts():
            if isinstance(part, Spawner) and part.template is not None:
                total = (part.total or c.MAX_COUNT) * len(holder.cells or [body])
                makers.setdefault(part.template, []).append((body, total))
        return makers

    @cached_property
    def _targets(self) -> set[str | None]:
        """The teams that have something to hurt."""
        healthy = (body for body, _, part in self._parts() if isinstance(part, Health))
        return {_team_of(body) for body in (*healthy, *self._heroes)}


def _has_room(spawner: Body) -> bool:
    """One in a template is not yet in its place."""
    kernels, store = spawner._engine.kernels, spawner._engine.store
    has_room = kernels.query_spawner_room(store.address, spawner._slot())
    return bool(has_room) or spawner._is_template()


def _team_of(body: Body | None) -> str | None:
    """As `team_of` of the kernels."""
    while body is not None and body.team is None:
        if body._is_steered() and body.hero:
            return "heroes"
        body = body.parent
    return None if body is None else body.team


def _groups(cells: Sequence[tuple[int, int]]) -> int:
    """Cells that lie side by side are one door."""
    left, groups = set(cells), 0
    while left:
        edge, groups = [left.pop()], groups + 1
        while edge:
            x, y = edge.pop()
            beside = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            left -= beside
            edge += beside
    return groups
