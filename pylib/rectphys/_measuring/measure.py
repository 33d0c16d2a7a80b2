"""From a scene with a scripted hero to its measurements."""

import itertools
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from rectphys._godot_files.project import walk
from rectphys._godot_files.source import LevelError
from rectphys._godot_files.tree import Node
from rectphys._measuring.actions import ROLES, ActionFinder, UnmeasurableError
from rectphys._measuring.bench import Bench
from rectphys._measuring.game import GameCopy, GameError
from rectphys._measuring.jumping import PLAIN, JumpFitter
from rectphys._measuring.other_moves import OtherMoves
from rectphys._measuring.running import fit_running, fit_top_down
from rectphys._measuring.trials import Stage
from rectphys._nodes import measurements
from rectphys._nodes.fingerprints import codes_of, fingerprint, own_nodes, own_scene
from rectphys._nodes.godot_scene import GodotScene
from rectphys._nodes.measurements import Measurement
from rectphys.controllers import Platformer, TopDown

#: px: a trial that the controller misses by more is named as not fitted.
TOLERANCE = 4.0
_USUAL_TRIALS = 45
_MOST_LEVELS = 2
_NO_HERO_SAVED = (
    "If its scripts add one, explore it with --godot, or measure the hero's own scene. If another "
    "scene does, give that one"
)
_NO_HERO_STARTED = (
    "Nor do its scripts add one. Give the scene that loads this one, put an instance of the hero "
    "in it, or name the hero with --hero"
)


class Measured(NamedTuple):
    key: str
    measurement: Measurement
    file: Path


def choose_hero(scene: GodotScene, given: str | None) -> Node:
    if given is not None:
        node = next(iter(scene.named(given)), None)
        if node is None or not scene.can_be_hero(node):
            names = ", ".join(each.path for each in scene.heroes[:8]) or "a CharacterBody2D"
            raise ValueError(f"hero: {given!r} is no body that a script can move; try {names}")
        return node
    if not scene.heroes:
        raise ValueError(
            f"{scene.saved_as.name} has no hero: no CharacterBody2D in it reads Input. "
            + (_NO_HERO_STARTED if scene.started else _NO_HERO_SAVED)
        )
    if len(scene.heroes) > 1:
        names = ", ".join(each.path for each in scene.heroes[:8])
        raise ValueError(
            f"this level has {len(scene.heroes)} heroes ({names}); say which one is the hero"
        )
    return scene.heroes[0]


def measure(
    scene: GodotScene,
    hero: Node,
    copy: GameCopy,
    actions: Mapping[str, str] | None = None,
    progress: Callable[[float], object] | None = None,
) -> Measured:
    """Play it alone, or in a level if it needs one, and save what was found."""
    root, key = scene.project.root, _key(scene, hero)
    before = measurements.read(root).get(key)
    counter, reasons, found = itertools.count(1), [], None

    def count_trial() -> None:
        if progress is not None:
            progress(1 - 0.2 ** (next(counter) / _USUAL_TRIALS))

    texts = {
        each.content
        for code in codes_of(scene, hero)
        for each in code.tokens
        if each.kind == "string"
    }
    scripts = (scene.properties(node.sections)[0] for node in own_nodes(hero))
    labels = tuple(f"{script.label}:" for script in scripts if script is not None)
    # A hero whose scripts fail when it is alone is waited for only if no level will do.
    last_resort: list[tuple[str, str]] = []
    for path, node in itertools.chain(_places(scene, hero, key), last_resort):
        if found is not None and node == ".":
            break
        stage = None
        try:
            stage = Stage(copy, path, node, count_trial)
            stage.is_hasty = node == "." and not last_resort
            found = _fit(stage, actions or {}, before.actions if before else {}, texts)
        except (UnmeasurableError, GameError) as error:
            told = stage.game.script_error if stage else ""
            if told.startswith(labels) and re.search(r"\d: (Parse|Compile) Error", told):
                reasons.append(f"its script does not compile; mend {told}")
                break
            reason = f"{error}. The first error of its scripts was {told}" if told else str(error)
            reasons.insert(0 if node == "." else len(reasons), reason)
            if told and stage and stage.is_hasty:
                last_resort.append((path, node))
            if "hung" in str(error):
                break
            continue
        if not stage.game.script_error:
            break
    if found is None:
        raise ValueError(f"{hero.name} cannot be measured: {reasons[-1]}")
    found = found._replace(fingerprint=fingerprint(scene, hero))
    return Measured(key, found, measurements.save(root, key, found))


def _key(scene: GodotScene, hero: Node) -> str:
    """That of its own scene, unless this level has changed it."""
    here, *own = scene.keys(hero)
    path = own_scene(hero)
    if not own or path is None:
        return here
    alone = GodotScene(path, scene.project.root)
    return own[0] if fingerprint(alone, alone.root) == fingerprint(scene, hero) else here


def _places(scene: GodotScene, hero: Node, key: str) -> Iterator[tuple[str, str]]:
    """Each scene to try it in, and its path there."""
    if "::" not in key:
        yield key, "."
    if hero is not scene.root:
        yield scene.project.label(scene.saved_as), hero.path
    else:
        yield from itertools.islice(_levels_with(scene), _MOST_LEVELS)


def _levels_with(alone: GodotScene) -> Iterator[tuple[str, str]]:
    for path in walk(alone.project.root, ".tscn"):
        if path != alone.path and alone.path.name.encode() in path.read_bytes():
            try:
                level = GodotScene(path, alone.project.root)
            except LevelError:
                continue
            if found := [n for n in level.root.walk() if n.parent and own_scene(n) == alone.path]:
                yield alone.project.label(path), found[0].path


def _fit(
    stage: Stage, given: Mapping[str, str], former: Mapping[str, str], texts: set[str]
) -> Measurement:
    finder = ActionFinder(stage, given, former)
    finder.find()
    others = OtherMoves(stage, finder, texts, given.get("dash"))
    others.try_all()
    bench = Bench(Platformer(**PLAIN) if finder.falls else TopDown(corner_nudge=0), stage.tick_rate)
    if finder.falls:
        JumpFitter(stage, bench).fit(fit_running(stage, bench))
    else:
        fit_top_down(stage, bench)
    others.fit_dash(bench)
    if getattr(bench.controller, "can_drop_through", False):
        others.left_out.pop(stage.actions["down"], None)
    elif finder.falls:
        del stage.actions["down"]
    errors = {each.trial.name: round(bench.error(each), 2) for each in bench.traces}
    not_fitted = [f'"{action}" {what}' for action, what in others.left_out.items()]
    not_fitted += [f"{name} is off by {px:.0f} px" for name, px in errors.items() if px > TOLERANCE]
    actions = {role: stage.actions[role] for role in ROLES if role in stage.actions}
    delays = {name: ticks for name, ticks in bench.delays.items() if ticks}
    return Measurement(bench.controller, actions, stage.always_held, delays, errors, not_fitted, "")
