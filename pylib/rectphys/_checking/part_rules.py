"""What is wrong with a level's parts and channels."""

import difflib
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rectphys._checking.action_rules import ActionRules, channels_needed
from rectphys._checking.findings import Finding
from rectphys._checking.holders import Holder, holders_of
from rectphys._checks import Pair
from rectphys._state import constants as c
from rectphys._state.parts import FOR_ANY_BODY, HEALTH, WORKERS
from rectphys.body import Body
from rectphys.parts import (
    Checkpoint,
    Door,
    Goal,
    Hazard,
    Health,
    Part,
    Pickup,
    Portal,
    Raft,
    Room,
    Switch,
    Timer,
    Water,
    Wind,
)
from rectphys.shapes import Rect
from rectphys.tiles import Tile, TileMap
from rectphys.world import World

_TOUCH = 0.02  # px by which a box is grown so that it meets what it only touches
_MOST_CELLS = 256  # checkpoint cells of one map that are looked at


class PartRules:
    """`is_scripted` says whether code, which these rules cannot follow, may set a channel."""

    def __init__(self, world: World, is_scripted: Callable[[str], bool]) -> None:
        self._world, self._is_scripted = world, is_scripted

    def check(self, body: Body) -> list[Finding]:
        found = []
        if body.path_channel is not None and body.waypoints:
            found += self._unmet(body.path_channel, 1, "its route never runs")
        for channel, outcome in channels_needed(body.controller):
            found += self._unmet(channel, 1, outcome)
        for holder in self._holders.get(body, ()):
            where = "" if holder.cells is None else f"At cell {holder.cells[0]}: "
            findings = [*self._misses_hero(body, holder)]
            findings += [each for part in holder.parts for each in self._of(body, holder, part)]
            found += [each._replace(message=where + each.message) for each in findings]
        return list(dict.fromkeys(found))

    def _of(self, body: Body, holder: Holder, part: Part) -> Iterator[Finding]:
        name = part._KIND.name
        yield from self._action.check(body, holder, part)
        for channel, outcome in channels_needed(part):
            yield from self._unmet(channel, 1, outcome)
        if isinstance(part, Door):
            outcome = "it never closes" if part.inverted else "it never opens"
            yield from self._unmet(part.channel, part.count, outcome) or self._lacks_key(part)
        elif isinstance(part, Goal) and part.channel is not None:
            yield from self._unmet(part.channel, part.count, "the level cannot be finished here")
        elif isinstance(part, Portal) and part.to is None:
            message = "Its portal leads nowhere. Set `to` to another body of the same world."
            yield Finding("portal-to-nowhere", message)
        elif isinstance(part, Pickup) and (carrier := _pickup_above(body)) is not None:
            other = carrier.name or "another pickup"
            message = f"It is attached to {other}, and vanishes uncounted when that is taken."
            yield Finding("pickup-on-pickup", f"{message} Move it out from under {other}.")
        elif isinstance(part, Checkpoint):
            yield from itertools.islice(self._bad_respawns(body, holder), 1)
        elif isinstance(part, Water | Wind | Raft | Room) and not holder.is_sensor:
            message = f"Nothing can get into its {name}, as it is solid. Make it a sensor."
            yield Finding("part-needs-sensor", message)

    def _unmet(self, channel: str, count: int, outcome: str) -> list[Finding]:
        most = self._sources[channel] + self._world.channels[channel]
        if most >= count or self._is_scripted(channel):
            return []
        if most:
            message = (
                f'"{channel}" must reach {count}, but all that counts in it adds up to '
                f"{most}, so {outcome}. Add more, or lower the count."
            )
            return [Finding("too-few-pickups", message)]
        close = difflib.get_close_matches(channel, [*+self._sources], n=1)
        remedy = (
            f'Did you mean "{close[0]}"?' if close else "Give a Pickup or a Switch that channel."
        )
        message = f'Nothing counts in "{channel}", so without a script {outcome}. {remedy}'
        return [Finding("nothing-opens", message)]

    def _lacks_key(self, door: Door) -> list[Finding]:
        keys = self._sources[door.channel] + self._world.channels[door.channel]
        needed = self._action.locks[door.channel]
        if not door.spend or keys >= needed or self._is_scripted(door.channel):
            return []
        message = (
            f'The locked doors of "{door.channel}" take {needed} keys, and the level has {keys}, '
            "so one stays shut. Add a key, or take a door out."
        )
        return [Finding("too-few-keys", message)]

    def _misses_hero(self, body: Body, holder: Holder) -> Iterator[Finding]:
        """A part that acts on any body may be meant for crates."""

        def meets(layer: int, mask: int) -> bool:
            if holder.cells is not None:
                return holder.layer == 0 or bool(holder.layer & mask)
            is_felt = bool(body.collision_mask & layer)
            if holder.is_sensor:
                return is_felt
            return bool(holder.layer & mask) or (is_felt and body.kind == "dynamic")

        met = [part for part in holder.parts if _is_met(part)]
        heroes = [hero for hero in self._heroes if hero != body] if met else []
        if not heroes or any(meets(hero.collision_layer, hero.collision_mask) for hero in heroes):
            return
        if all(part._KIND.bit & FOR_ANY_BODY for part in met):
            own = (body.collision_layer, body.collision_mask) if body.kind == "dynamic" else None
            if any(meets(*bits) for bits, n in self._movers.items() if n > (bits == own)):
                return
        hero, name = heroes[0].name or "the hero", met[0]._KIND.name
        cause = f"None of its layers is in the collision_mask of {hero}"
        if holder.is_sensor and holder.cells is None:
            cause = f"Its collision_mask has none of the layers of {hero}"
        yield Finding("part-misses-hero", f"{cause}, so its {name} never acts on them.")

    def _bad_respawns(self, body: Body, holder: Holder) -> Iterator[Finding]:
        places = [body.position]
        if isinstance(body, TileMap) and holder.cells is not None:
            cells = np.array(holder.cells[:_MOST_CELLS])
            places = ((cells + 0.5) * body.cell_size + body.position).tolist()
        hero = self._heroes[0] if self._heroes else None
        for x, y in places:
            if hazard := self._hazard_at((x, y), hero):
                message = (
                    f"A hero who respawns here is in {hazard.name or 'a hazard'}, and dies again."
                )
                yield Finding("checkpoint-in-hazard", f"{message} Move them apart.", "error")
            elif solid := self._solid_at((x, y), hero, body):
                message = f"A hero who respawns here is inside {solid.name or 'a solid'}."
                yield Finding("checkpoint-in-solid", f"{message} Move it clear.")

    def _solid_at(self, place: Pair, hero: Body | None, checkpoint: Body) -> Body | None:
        """A hero whose centre is outside the solids is pushed the short way clear."""
        mask = 2**32 - 1 if hero is None else hero.collision_mask
        probe = Rect(_centre(place, hero), (_TOUCH, _TOUCH))
        for body, cell in self._world.query_shape(probe, mask=mask):
            is_one_way = body.one_way or any(tile.one_way for tile in _tiles_at(body, cell))
            if body.kind != "dynamic" and not is_one_way and (body != checkpoint or cell):
                return body
        return None

    def _hazard_at(self, place: Pair, hero: Body | None) -> Body | None:
        size = np.array(hero.bounds.size if hero else (16, 16))
        centre = np.array(_centre(place, hero))
        for body, holder in self._hazards:
            half = size / 2 + (-_TOUCH if holder.is_sensor else _TOUCH)
            if isinstance(body, TileMap) and holder.is_sensor and not holder.layer:
                apart = np.abs(
                    (np.array(holder.cells) + 0.5) * body.cell_size + body.position - centre
                )
                if (apart < half + np.divide(body.cell_size, 2)).all(axis=1).any():
                    return body  # queries do not see a tile that is on no layer
                continue
            bounds = body.bounds
            if (np.abs(centre - bounds.position) > half + np.divide(bounds.size, 2)).any():
                continue
            probe = Rect(tuple(centre), tuple(np.maximum(2 * half, _TOUCH)))
            found = self._world.query_shape(probe, sensors=True)
            is_unseen = holder.cells is None and not holder.layer
            if is_unseen or any(
                other == body and (cell is None or cell in (holder.cells or ()))
                for other, cell in found
            ):
                return body
        return None

    @cached_property
    def _holders(self) -> dict[Body, list[Holder]]:
        records = self._world._engine.store.in_use("bodies")
        may_have = (records["flags"] & c.HAS_PARTS != 0) | (records["outline"] == c.TILE_MAP)
        return {body: holders_of(body) for body in self._bodies(may_have)}

    @cached_property
    def _hazards(self) -> list[tuple[Body, Holder]]:
        return [
            (body, holder)
            for body, holders in self._holders.items()
            for holder in holders
            if body.enabled
            and not body._is_template()
            and any(isinstance(p, Hazard) and not p.only_crushing for p in holder.parts)
        ]

    @cached_property
    def _sources(self) -> Counter[str]:
        """The most that parts can add to each channel."""
        sources: Counter[str] = Counter()
        for body, holders in self._holders.items():
            counting = (
                Pickup | Switch | Timer if body._is_hero() else Pickup | Switch | Timer | Health
            )
            for holder in holders:
                count = self._action.copies_of(body) if holder.cells is None else len(holder.cells)
                for part in holder.parts:
                    if isinstance(part, counting) and (channel := getattr(part, "channel", None)):
                        sources[channel] += count
        return sources

    @cached_property
    def _action(self) -> ActionRules:
        return ActionRules(self._holders, self._heroes)

    @cached_property
    def _heroes(self) -> list[Body]:
        flags = self._world._engine.store.in_use("bodies")["flags"]
        return [body for body in self._bodies(flags & c.HAS_CONTROLLER != 0) if body._is_hero()]

    @cached_property
    def _movers(self) -> Counter[tuple[int, int]]:
        """How many dynamic bodies have each layer and mask."""
        records = self._world._engine.store.in_use("bodies")
        rows = records[records["kind"] == c.DYNAMIC][["layer", "mask"]].tolist()
        return Counter((layer & 0xFFFFFFFF, mask & 0xFFFFFFFF) for layer, mask in rows)

    def _bodies(self, chosen: NDArray[np.bool_]) -> list[Body]:
        ids = self._world._engine.ids(np.flatnonzero(chosen))
        return [self._world._body(each) for each in ids.tolist()]


def _is_met(part: Part) -> bool:
    """Whether a hero has to touch it, so that layers matter."""
    return not part._KIND.bit & (WORKERS | HEALTH) and getattr(part, "touch", True)


def _pickup_above(body: Body) -> Body | None:
    carrier = body.parent
    while carrier is not None and not any(isinstance(part, Pickup) for part in carrier.parts):
        carrier = carrier.parent
    return carrier


def _centre(place: Pair, hero: Body | None) -> Pair:
    """Of a hero's shape, if its position is there."""
    x, y = np.add(place, np.subtract(hero.bounds.position, hero.position) if hero else 0).tolist()
    return x, y


def _tiles_at(body: Body, cell: tuple[int, int] | None) -> list[Tile]:
    if not isinstance(body, TileMap) or cell is None:
        return []
    return body._tiles(np.array([body[cell]])).get(body[cell], [])
