"""Works out what a search is for: its hero, its goal, and what else it should get to."""

import copy
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from .. import _checks
from .._state import constants as c
from ..body import Body
from ..controllers import Platformer, Tank, TopDown
from ..levels.level import Level
from ..parts import Checkpoint, Door, Goal, Gun, Health, Pickup, Spawner, Switch, Sword, Timer
from ..shapes import Rect
from ..tiles import TileMap
from ..world import World
from .edits import Edit
from .findings import Target
from .inventory import Box, Inventory, Piece

_SOUGHT = {"pickup": Pickup, "checkpoint": Checkpoint, "goal": Goal}
#: The parts that count in a channel.
SOURCES = Pickup, Switch, Health, Timer


class NoHeroError(ValueError):
    """Nothing in a level takes a player's input."""


class SearchProblem:
    def __init__(self, level: Level | World, hero: Any, goal: Any) -> None:
        if not isinstance(level, Level | World):
            raise TypeError(f"explore takes a Level or a World, not {level!r}; see load_level")
        self.level = level if isinstance(level, Level) else None
        self._paths = {body: path for path, body in (self.level or {}).items()}
        worlds = [level] if isinstance(level, World) else list(level.worlds.values())
        self.hero = self._choose_hero(worlds, hero)
        self.has_other_heroes = any(each is not self.hero for each in _heroes(worlds))
        self.world: World = next(world for world in worlds if world is self.hero._world)
        self.goal = self._choose_goal(goal)
        self.is_scripted = bool(self.world._extension and self.world._extension.is_in_use())
        if self.world._setting("finished"):
            raise ValueError("this level is finished already; load it again, or restore its start")
        if self.world.lost:
            raise ValueError("this level is lost already; load it again, or restore its start")
        if not self.hero.enabled:
            raise ValueError(f"{self.name_of(self.hero)} is not enabled, so cannot play")
        if self.hero.slide_mode != "off":
            raise ValueError(
                f"{self.name_of(self.hero)} has a slide_mode, so only a script moves it, and its"
                ' controller does not; set slide_mode to "off"'
            )

    def moved_to(self, world: World, goal: Box | None = None) -> "SearchProblem":
        """The same search in a copy of its world, perhaps with a box to touch as its goal."""
        other = copy.copy(self)
        for name in ("inventory", "targets", "needs", "_supplies"):
            vars(other).pop(name, None)
        other.world, other.hero = world, world._body(self.hero._id)
        paths = (
            (body._id, path) for body, path in self._paths.items() if body._world is self.world
        )
        other._paths = {world._body(key): path for key, path in paths}
        if goal is not None:
            left, top, right, bottom = goal
            size = max(right - left, c.MIN_EXTENT), max(bottom - top, c.MIN_EXTENT)
            other.goal = Rect(((left + right) / 2, (top + bottom) / 2), size)
        elif isinstance(self.goal, Body):
            other.goal = world._body(self.goal._id)
        return other

    def edited(self, edits: Iterable[Edit], goal: Box | None = None) -> "SearchProblem":
        world = copy.deepcopy(self.world)
        for edit in edits:
            edit.apply(world)
        return self.moved_to(world, goal)

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.world)

    @cached_property
    def targets(self) -> list[tuple[str, Piece]]:
        """The pickups, checkpoints and goals to get to, each with its kind."""
        found = [
            (kind, piece)
            for kind, part in _SOUGHT.items()
            for piece in self.inventory.pieces(part)
            if kind != "goal" or self.goal is None or piece.body is self.goal
        ]
        return sorted(found, key=lambda each: each[1].body._id & c.SLOT_MASK)

    @property
    def has_goal(self) -> bool:
        return self.goal is not None or bool(self.inventory.pieces(Goal))

    @cached_property
    def needs(self) -> dict[str, int]:
        """The most that the level's parts, routes and abilities ask of each channel."""
        asked = [(channel, 1) for channel in self.route_channels() | self.ability_channels()]
        parts = [(group.body, part) for group in self.inventory.groups for part in group.parts]
        for body, part in parts + self.inventory.template_parts:
            is_heros = isinstance(part, Sword | Gun) and body is self.hero
            if isinstance(part, Door | Goal) and part.channel:
                asked.append((part.channel, part.count))
            elif (is_heros or isinstance(part, Spawner)) and (channel := vars(part)["channel"]):
                asked.append((channel, 1))
        return dict(sorted([*asked, *self.locks().items()]))

    def locks(self) -> Counter[str]:
        """How many keys of each channel it takes to open every door that spends them."""
        locks: Counter[str] = Counter()
        if any(piece.part.spend for piece in self.inventory.pieces(Door)):
            for door in (whole[0].part for whole in self.inventory.joined(Door)):
                locks[door.channel] += door.count * door.spend
        return +locks

    def supply_of(self, channel: str) -> int:
        """The most that the level's parts could bring a channel to."""
        if channel not in self._supplies:
            pieces = (piece for kind in SOURCES for piece in self.inventory.pieces(kind))
            sources = sum(piece.part.channel == channel for piece in pieces)
            for body, part in self.inventory.template_parts:
                if isinstance(part, SOURCES) and part.channel == channel:
                    sources += self._copies_of(body)
            self._supplies[channel] = sources + self.world.channels[channel]
        return self._supplies[channel]

    def _copies_of(self, body: Body) -> int:
        """What only other copies make is taken to have no end."""
        spawners = [piece.part for piece in self.inventory.pieces(Spawner) if piece.part.template]
        totals = [each.total for each in spawners if body in each.template._family()]
        return sum(totals) if totals and all(totals) else c.MAX_COUNT

    def ability_channels(self) -> set[str]:
        names = ("dash_channel", "air_jump_channel", "wall_jump_channel")
        return {channel for name in names if (channel := getattr(self.controller, name, None))}

    @cached_property
    def _supplies(self) -> dict[str, int]:
        return {}

    def route_channels(self) -> set[str]:
        routed = self.world.bodies[_flags(self.world) & c.HAS_ROUTE != 0]
        return {channel for body in routed if (channel := body.path_channel)}

    @property
    def controller(self) -> Platformer | TopDown | Tank:
        controller = self.hero.controller
        assert isinstance(controller, Platformer | TopDown | Tank)
        return controller

    @property
    def is_flat(self) -> bool:
        """Whether the hero is seen from above."""
        return not isinstance(self.controller, Platformer)

    @property
    def speed(self) -> float:
        controller = self.controller
        is_runner = isinstance(controller, Platformer)
        return max(getattr(controller, "run_speed" if is_runner else "speed"), 1.0)

    @property
    def jump_height(self) -> float:
        """With all its jumps in the air."""
        controller = self.controller
        if not isinstance(controller, Platformer):
            return 0.0
        return controller.jump_height * (1 + controller.air_jumps)

    @property
    def reach(self) -> float:
        """About how far the hero gets with one move."""
        dash = 0.0 if isinstance(self.controller, Tank) else self.controller.dash_distance
        far = 0.7 * self.speed + dash + max(self.hero.bounds.size)
        return max(far, self.jump_height)

    @property
    def resolution(self) -> float:
        """The side of a cell that suits the hero."""
        return float(np.clip(min(self.hero.bounds.size) / 2, self.speed / 20, self.speed / 10))

    def target(self, kind: str, piece: Piece) -> Target:
        return Target(kind, piece.body, piece.cell, piece.position, self.name_of(piece.body))

    def path_of(self, body: Body) -> str:
        """Its node's path, or "" if it has no node."""
        return self._paths.get(body, "")

    def name_of(self, body: Body) -> str:
        return self.path_of(body) or body.name or f"body {body._id >> c.SLOT_BITS}"

    def called(self, body: Body, noun: str) -> str:
        """What a sentence calls a body, or one cell of a map: "Gate", or "the door"."""
        name = (self.path_of(body) or body.name or "").rpartition("/")[2]
        return name if name and not isinstance(body, TileMap) else f"the {noun}"

    def _body(self, name: str, given: Any) -> Body:
        if isinstance(given, str) and self.level is not None:
            try:
                given = self.level[given]
            except KeyError as error:
                raise ValueError(f"{name}: {error.args[0]}") from None
        if not isinstance(given, Body):
            raise TypeError(f"{name} must be a Body, or a node's path in a Level, not {given!r}")
        if not given.alive:
            raise ValueError(f"{name} {given!r} is no longer in its world")
        return given

    def _choose_hero(self, worlds: list[World], given: Any) -> Body:
        if given is not None:
            hero = self._body("hero", given)
            if not any(hero._world is world for world in worlds):
                raise ValueError(f"hero {hero!r} is not in this level")
            if not hero._is_steered():
                raise ValueError(
                    f"{self.name_of(hero)} cannot be the hero: it must be a dynamic body with a"
                    " Platformer or TopDown controller, or a Tank"
                )
            return hero
        heroes = _heroes(worlds)
        if not heroes:
            raise NoHeroError(
                "this level has no hero; give a dynamic body a Platformer or TopDown controller"
            )
        heroes = [body for body in heroes if self._input_of(body).get("read_input", True)] or heroes
        heroes = [body for body in heroes if self._input_of(body).get("player") == 1] or heroes
        if len(heroes) > 1:
            names = ", ".join(map(self.name_of, heroes[:8]))
            raise ValueError(
                f"this level has {len(heroes)} heroes ({names}); say which one is the hero, or turn"
                " `hero` off on the others"
            )
        return heroes[0]

    def _input_of(self, body: Body) -> dict[str, Any]:
        """How a scene has a body steered. One that reads no input is a script's, as enemies are."""
        saved = self.level._scene.worlds if self.level is not None else ()
        members = (each for world in saved for each in world.members)
        found = next((d for node, d in members if node.path == self._paths.get(body)), None)
        controller = getattr(found, "properties", {}).get("controller")
        return dict(getattr(controller, "properties", {}))

    def _choose_goal(self, given: Any) -> Body | Rect | None:
        if given is None or isinstance(given, Rect):
            return given
        if not isinstance(given, Body | str):
            return Rect(_checks.pair("goal", given), (c.MIN_EXTENT, c.MIN_EXTENT))
        goal = self._body("goal", given)
        if goal._world is not self.world or goal is self.hero:
            raise ValueError(f"goal {goal!r} must be another body of the hero's world")
        return goal


def _flags(world: World) -> Any:
    return world._engine.store.bodies["flags"][world.bodies._slots()]


def _heroes(worlds: list[World]) -> list[Body]:
    return [
        body
        for world in worlds
        for body in world.bodies[_flags(world) & c.HAS_CONTROLLER != 0]
        if body._is_hero() and body.enabled
    ]
