"""Explores scene files one after another, and saves and describes what each search found."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from .._godot_files.project import find_scenes
from .._nodes.godot_scene import read_scene
from ..behaviours import BehaviourError
from ..levels.level import Level, start_level
from .any_hero import explore
from .findings import Exploration, Target
from .scripted import ScriptedLevel, as_scripted
from .search_problem import NoHeroError, SearchProblem

#: Takes a scene, and lasts as long as its search. It gives what takes the fraction done.
Display = Callable[[Path], AbstractContextManager[Callable[[float], None]]]


class Outcome(NamedTuple):
    """With neither `found` nor `error`, the search was cancelled before it began."""

    scene: Path
    found: Exploration | None = None
    #: The files that were written, by what they are.
    saved: dict[str, Path] | None = None
    error: str | None = None

    def to_json(self) -> dict[str, Any]:
        if self.error is not None:
            return {"scene": self.scene, "error": self.error}
        if self.found is None:
            return {"scene": self.scene, "finished": False, "cancelled": True}
        return {"scene": self.scene, **_describe(self.found), **(self.saved or {})}


@dataclass
class SceneFiles:
    #: Scenes, or folders to search for them.
    paths: list[Path]
    project: Path | None
    #: The keywords of `explore`.
    options: dict[str, Any]
    #: Files for one scene, and folders for several.
    picture: Path | None
    record: Path | None

    def __post_init__(self) -> None:
        self._scenes = find_scenes(self.paths)
        self.is_one = len(self.paths) == 1 and not self.paths[0].is_dir()

    def explore(self, display: Display, cancel: Callable[[], bool]) -> Iterator[Outcome]:
        """Of several scenes, one that cannot be played stops no other."""
        for scene, name in zip(self._scenes, _names(self._scenes), strict=True):
            if cancel():
                yield Outcome(scene)
                continue
            try:
                found = self._explore(scene, display, cancel)
            except (ValueError, OSError) as error:
                if self.is_one:
                    raise
                yield Outcome(scene, error=str(error))
                continue
            if found is not None:
                saved = _save(found, self.picture, self.record, None if self.is_one else name)
                yield Outcome(scene, found, saved)

    def _explore(
        self, scene: Path, display: Display, cancel: Callable[[], bool]
    ) -> Exploration | None:
        """A scene that was found in a folder is passed over, unless it has a hero and a goal."""
        saved, is_named, options = (
            read_scene(scene, self.project, None),
            scene in self.paths,
            self.options,
        )
        if not is_named and not saved.worlds:
            return None
        if not saved.worlds and options["godot"]:
            level = Level(saved, behaviours=False)  # which its scripts may fill
        else:
            level = start_level(saved, behaviours=True)
        if not is_named and not _has_hero_and_goal(level, options["hero"], options["goal"]):
            return None
        with display(scene) as report:
            try:
                return explore(
                    level, progress=lambda p: report(p.fraction), cancel=cancel, **options
                )
            except BehaviourError as error:
                raise ValueError(str(error)) from None


def _has_hero_and_goal(level: Level, hero: str | None, goal: Any) -> bool:
    if scripted := as_scripted(level):
        scene = scripted._scene
        names = (name for each in scene.root.walk() for name in (each.name, each.path))
        has_goal = not isinstance(goal, str) or goal in names
        is_level = has_goal and any(each is not scene.root for each in getattr(scene, "heroes", ()))
        return is_level and ScriptedLevel(scripted, hero, goal, ()).has_goal
    try:
        return SearchProblem(level, hero, goal).has_goal
    except NoHeroError:
        return False


def _names(scenes: list[Path]) -> list[str]:
    """A file name for each scene, with a number where two have one stem."""
    stems = [scene.stem.casefold() for scene in scenes]
    return [
        scene.stem + (f"-{index + 1}" if stems.count(stems[index]) > 1 else "")
        for index, scene in enumerate(scenes)
    ]


def _save(
    found: Exploration, picture: Path | None, record: Path | None, name: str | None
) -> dict[str, Path]:
    saved = {}
    for key, path, suffix, save in (
        ("picture", picture, ".png", found.save_picture),
        ("recording", record if found.run else None, ".rprec", found.save_recording),
    ):
        if path:
            saved[key] = path if name is None else path / (name + suffix)
            saved[key].parent.mkdir(parents=True, exist_ok=True)
            save(saved[key])
    for number, lock in enumerate(found.soft_locks if record else (), 1):
        path = saved["recording"].with_stem(f"{saved['recording'].stem}-soft-lock-{number}")
        found.save_recording(path, lock.run)
        saved[f"soft_lock_recording_{number}"] = path
    return saved


def _describe_targets(targets: list[Target]) -> list[dict[str, Any]]:
    return [
        {"kind": each.kind, "node": each.name, "cell": each.cell, "position": each.position}
        for each in targets
    ]


def _describe(found: Exploration) -> dict[str, Any]:
    fixes = [
        {"description": fix.description, "edits": [e.to_json() for e in fix.edits], "run": fix.run}
        for fix in found.fixes
    ]
    return {
        "finished": found.run is not None and found.parted is None,
        "estimate": found.is_estimate and not found.confirmed,
        "confirmed": found.confirmed,
        "parted": found.parted and found.parted._asdict(),
        "inputs": [{"actions": actions, "ticks": ticks} for actions, ticks in found.inputs],
        "not_fitted": found.not_fitted,
        "verdict": found.verdict,
        "hero": found.hero,
        "complete": found.complete,
        "ticks": found.run and len(found.run),
        "deaths": found.deaths,
        "soft_locks": [
            {"position": lock.position, "cause": lock.cause, "run": lock.run}
            for lock in found.soft_locks
        ],
        "has_no_soft_lock": found.has_no_soft_lock,
        "traps": found.traps,
        "blocked": found.blocked and found.blocked._asdict(),
        "fixes": fixes,
        "unreached": _describe_targets(found.unreached),
        "unknown": _describe_targets(found.unknown),
        "bypassed": _describe_targets(found.bypassed),
        "open_questions": found.open_questions,
        "difficulty": found.difficulty,
        "hardest": found.hardest,
        "tightest": found.tightest and found.tightest._asdict(),
        "resolution": found.resolution,
        "states": found.states,
        "seconds": round(found.seconds, 3),
        "notes": found.notes,
        "skipped": [each._asdict() for each in found.skipped],
    }
