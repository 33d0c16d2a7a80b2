"""Works out what a search is for: its hero, its goal, and what in the level matters."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import _checks
from .._state import constants as c
from .._state import parts as part_kinds
from .._state import search
from ..body import Body
from ..controllers import Platformer, TopDown
from ..drawing import ENDLESS
from ..levels.level import Level
from ..parts import Checkpoint, Goal, Pickup
from ..shapes import Rect
from ..tiles import TileMap
from ..world import World
from .findings import Target

_WATCH_SECONDS, _WATCH_LOOKS = 12, 48
_FEW_KEYS = 8
_SOUGHT = {"pickup": Pickup, "checkpoint": Checkpoint, "goal": Goal}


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
        self.world: World = next(world for world in worlds if world is self.hero._world)
        self.goal = self._choose_goal(goal)
        self.targets = list(self._list_targets())
        if goal is not None:
            self.targets = [t for t in self.targets if t.kind != "goal" or t.body is self.goal]
        self.has_goal = goal is not None or any(each.kind == "goal" for each in self.targets)
        self.is_scripted = bool(self.world._extension and self.world._extension.is_in_use())
        if self.world._setting("finished"):
            raise ValueError("this level is finished already; load it again, or restore its start")
        if self.hero._record()["flags"] & c.ABSENT:
            raise ValueError(f"{self.name_of(self.hero)} is dead or not enabled, so cannot play")
        if self.hero.slide_mode != "off":
            raise ValueError(
                f"{self.name_of(self.hero)} has a slide_mode, so only a script moves it, and its"
                ' controller does not; set slide_mode to "off"'
            )

    def name_of(self, body: Body) -> str:
        return self._paths.get(body) or body.name or f"body {body._id >> c.SLOT_BITS}"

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
                    " Platformer or TopDown controller"
                )
            return hero
        heroes: list[Body] = [
            body
            for world in worlds
            for body in world.bodies[_flags(world) & c.HAS_CONTROLLER != 0]
            if body._is_hero() and body.enabled
        ]
        if not heroes:
            raise NoHeroError(
                "this level has no hero; give a dynamic body a Platformer or TopDown controller"
            )
        heroes = [body for body in heroes if self._reads_input(body)] or heroes
        if len(heroes) > 1:
            names = ", ".join(map(self.name_of, heroes[:8]))
            raise ValueError(
                f"this level has {len(heroes)} heroes ({names}); say which one is the hero, or turn"
                " `hero` off on the others"
            )
        return heroes[0]

    def _reads_input(self, body: Body) -> bool:
        """A scene's other controllers are steered by scripts, as enemies are."""
        saved = self.level._scene.worlds if self.level is not None else ()
        members = (each for world in saved for each in world.members)
        found = next((d for node, d in members if node.path == self._paths.get(body)), None)
        controller = getattr(found, "properties", {}).get("controller")
        return bool(getattr(controller, "properties", {}).get("read_input", True))

    def _choose_goal(self, given: Any) -> Body | Rect | None:
        if given is None or isinstance(given, Rect):
            return given
        if not isinstance(given, Body | str):
            return Rect(_checks.pair("goal", given), (c.MIN_EXTENT, c.MIN_EXTENT))
        goal = self._body("goal", given)
        if goal._world is not self.world or goal is self.hero:
            raise ValueError(f"goal {goal!r} must be another body of the hero's world")
        return goal

    def _list_targets(self) -> Iterator[Target]:
        bodies = self.world.bodies
        is_map = self.world._engine.store.bodies["outline"][bodies._slots()] == c.TILE_MAP
        for body in bodies[is_map | (_flags(self.world) & c.HAS_PARTS != 0)]:
            name = self.name_of(body)
            if not body.enabled:
                continue
            if not isinstance(body, TileMap):
                yield from (Target(k, body, None, body.position, name) for k in _kinds(body.parts))
                continue
            cells, numbers = body.used_cells()
            for number, tiles in body._tiles(numbers).items():
                own = [part for tile in tiles for part in tile.parts or body.parts]
                for kind in _kinds(own):
                    for x, y in cells[numbers == number].tolist():
                        at = np.add(body.position, np.multiply((x + 0.5, y + 0.5), body.cell_size))
                        yield Target(kind, body, (x, y), tuple(at.tolist()), name)

    def aim(self, leader: World) -> None:
        """Tell a leader enough to judge a run."""
        problem = leader._engine.store.problem
        problem["hero"], problem["unit"] = self.hero._slot(), c.GRID
        problem["goal"] = self.goal._slot() if isinstance(self.goal, Body) else c.NOBODY
        goal = _sides(self.goal.bounds) if isinstance(self.goal, Rect) else (1, 0, 0, 0)
        problem["goal_x0"], problem["goal_y0"], problem["goal_x1"], problem["goal_y1"] = goal
        problem["x0"], problem["y0"], problem["x1"], problem["y1"] = -c.FAR, -c.FAR, c.FAR, c.FAR

    def describe(self, leader: World, resolution: float | None) -> None:
        """Tell it all that a search needs."""
        self.aim(leader)
        store, hero = leader._engine.store, self.hero
        problem, controller = store.problem, hero.controller
        assert isinstance(controller, Platformer | TopDown)
        is_flat = isinstance(controller, TopDown)
        speed = max(
            controller.speed if isinstance(controller, TopDown) else controller.run_speed, 1
        )
        unit = resolution or float(np.clip(min(hero.bounds.size) / 2, speed / 20, speed / 10))
        reach = 0.7 * speed + controller.dash_distance + max(hero.bounds.size)
        headroom = 2 * reach
        problem["speed_unit"] = problem["rise_unit"] = speed if is_flat else speed / 2
        if isinstance(controller, Platformer):
            height = controller.jump_height * (1 + controller.air_jumps)
            reach, headroom = max(reach, height), 2000 + 4 * height
            problem["rise_unit"] = (
                max(controller.jump_height / max(controller.time_to_apex, 0.02), 40) / 2
            )
        problem["unit"] = max(round(unit * c.GRID), 2)
        problem["reach"], problem["air_reach"] = reach * c.GRID, reach * c.GRID / 3
        problem["is_scripted"] = self.is_scripted
        boxes = _without_endless(self._watch(leader))
        if isinstance(self.goal, Rect):
            boxes = np.vstack([boxes, _sides(self.goal.bounds)])
        margin = 2 * reach * c.GRID
        problem["x0"], problem["y0"] = boxes[:, :2].min(axis=0) - (margin, headroom * c.GRID)
        problem["x1"], problem["y1"] = boxes[:, 2:].max(axis=0) + np.array([margin, margin / 2])
        needs = self._needs()
        store.fill("needs", np.array(sorted(needs.items()), search.NEED))
        problem["has_few_keys"] = sum(needs.values()) <= _FEW_KEYS

    def _watch(self, leader: World) -> Any:
        """Let a copy run by itself, to see what moves and where. Returns the level's boxes."""
        world, store = copy.deepcopy(self.world), self.world._engine.store
        slots = self.world.bodies._slots()
        records, boxes = store.bodies[slots], _boxes(self.world, slots)
        start, moved = boxes.copy(), np.zeros(len(slots), bool)
        for look in range(_WATCH_LOOKS):
            before = _boxes(world, slots), world._engine.store.bodies["rotation"][slots]
            world.step(max(_WATCH_SECONDS * world.tick_rate // _WATCH_LOOKS, 1))
            now = _boxes(world, slots)
            if look >= _WATCH_LOOKS // 4:
                moved |= (now != before[0]).any(axis=1)
                moved |= world._engine.store.bodies["rotation"][slots] != before[1]
            _widen(boxes, now)
        for index in np.flatnonzero(records["flags"] & c.HAS_ROUTE).tolist():
            stops = np.array([(0, 0), *self.world.bodies[index].waypoints]) * c.GRID
            route = start[index] + np.concatenate([stops.min(axis=0), stops.max(axis=0)])
            _widen(boxes[index : index + 1], route[None].astype(np.int64))
        is_other = slots != self.hero._slot()
        is_routed = (records["flags"] & c.HAS_ROUTE != 0) & (boxes != start).any(axis=1)
        is_free = store.nodes["key"][slots] & c.ATTACHED == 0
        for index in np.flatnonzero(~is_free).tolist():  # a parent's range covers its children
            parent = int(np.searchsorted(slots, records["parent"][index]))
            _widen(boxes[parent : parent + 1], boxes[index : index + 1])
        can_move = (records["kind"] != c.STATIC) | ~is_free | moved
        is_loose = ~moved & ~is_routed
        role = np.where(~is_free & is_loose, search.FOLLOWS, np.where(is_loose, search.LOOSE, 0))
        role[~is_free & ~is_loose & (records["flags"] & c.HAS_FORM == 0)] = search.FOLLOWS
        rows = np.column_stack([slots, role, boxes]).astype(np.int64)[can_move & is_other]
        leader._engine.store.fill("watched", rows.view(search.WATCHED).ravel())
        return np.where((records["kind"] == c.DYNAMIC)[:, None], start, boxes)

    def _needs(self) -> dict[float, int]:
        """The most that a door, a goal or a route asks of each channel."""
        store, slots = self.world._engine.store, self.world.bodies._slots()
        flags = store.bodies["flags"][slots]
        records = np.concatenate([store.parts[slots[flags & c.HAS_PARTS != 0]], store.tile_parts])
        routes = store.routes["path_channel"][slots[flags & c.HAS_ROUTE != 0]]
        asked = [(channel, 1) for channel in routes.tolist()]
        for kind, name in ((part_kinds.DOOR, "door"), (part_kinds.GOAL, "goal")):
            asked += records[records["kinds"] & kind != 0][
                [f"{name}_channel", f"{name}_count"]
            ].tolist()
        return {channel: int(count) for channel, count in sorted(asked) if channel}


def _flags(world: World) -> Any:
    return world._engine.store.bodies["flags"][world.bodies._slots()]


def _kinds(parts: Any) -> list[str]:
    return [kind for kind, cls in _SOUGHT.items() if any(isinstance(p, cls) for p in parts)]


def _sides(box: Rect) -> list[int]:
    half = np.divide(box.size, 2)
    return [round(n * c.GRID) for n in (*(box.position - half), *(box.position + half))]


def _without_endless(boxes: Any) -> Any:
    """Of a world boundary, only what is nearest to the rest counts as the level."""
    is_endless = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) >= ENDLESS * c.GRID
    if is_endless.all():
        return boxes
    rest, endless = boxes[~is_endless], boxes[is_endless]
    hull = np.concatenate([rest[:, :2].min(axis=0), rest[:, 2:].max(axis=0)])
    return np.vstack([rest, np.clip(hull, np.tile(endless[:, :2], 2), np.tile(endless[:, 2:], 2))])


def _boxes(world: World, slots: Any) -> Any:
    nodes = world._engine.store.nodes[slots]
    return np.column_stack([nodes[side] for side in ("x0", "y0", "x1", "y1")]).astype(np.int64)


def _widen(boxes: Any, others: Any) -> None:
    boxes[:, :2] = np.minimum(boxes[:, :2], others[:, :2])
    boxes[:, 2:] = np.maximum(boxes[:, 2:], others[:, 2:])
