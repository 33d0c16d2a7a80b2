"""The file that holds what was measured of a project's scripted heroes: see docs/formats.md."""

import dataclasses
import difflib
import json
from pathlib import Path
from typing import Any, NamedTuple

from rectphys._files import write_atomically
from rectphys._godot_files.source import LevelError, is_file, read_source
from rectphys.controllers import Platformer, TopDown

FILE_NAME, VERSION = "rectphys-heroes.json", 1
_CONTROLLERS: dict[str, Any] = {"Platformer": Platformer, "TopDown": TopDown}
_ROLES = ("left", "right", "up", "down", "jump", "dash")
_DELAYS = ("move", "start", "dash", "jump", "release")
_MOST_DELAY = 60


class Measurement(NamedTuple):
    controller: Platformer | TopDown
    #: The game's input action for each of "left", "right", "up", "down", "jump" and "dash".
    actions: dict[str, str]
    #: Those that were held all the time, such as a run button.
    always_held: list[str]
    #: For "move", "dash", "jump" and its "release": the ticks that pass before the hero heeds it.
    #: A "start" from standing takes that many more than a move.
    delays: dict[str, int]
    #: For each trial, the most px that lay between the hero and the controller.
    errors: dict[str, float]
    #: What else the hero can do, or may be able to.
    not_fitted: list[str]
    #: Of what it was measured from: see `fingerprints.py`.
    fingerprint: str

    @property
    def settings(self) -> dict[str, Any]:
        """Those that are not the controller's defaults."""
        usual = dataclasses.asdict(type(self.controller)())
        return {k: v for k, v in dataclasses.asdict(self.controller).items() if v != usual[k]}

    def to_json(self) -> dict[str, Any]:
        named = {"controller": type(self.controller).__name__, "settings": self.settings}
        return named | {
            name: value for name, value in self._asdict().items() if name != "controller"
        }


def read(root: Path) -> dict[str, Measurement]:
    """By the key of each hero."""
    path = root / FILE_NAME
    if not is_file(path):
        return {}
    try:
        data = json.loads(read_source(path).text)
    except json.JSONDecodeError as error:
        reason = f"this is not JSON ({error.msg}); mend it, or delete it and measure again"
        raise LevelError(path, error.lineno, reason) from None
    except RecursionError:
        raise LevelError(path, None, "this nests too deeply to be measurements") from None
    if not isinstance(data, dict) or not isinstance(data.get("heroes"), dict):
        raise LevelError(path, None, 'this has no "heroes"; delete it, and measure again')
    if (version := data.get("version")) != VERSION:
        is_later = type(version) is int and version > VERSION
        remedy = "upgrade rectphys" if is_later else f'write "version": {VERSION}'
        reason = f"this has version {json.dumps(version):.20}, and not {VERSION}; {remedy}"
        raise LevelError(path, None, reason)
    heroes = {}
    for key, entry in data["heroes"].items():
        try:
            heroes[key] = _measurement(entry)
        except (ValueError, TypeError) as error:
            raise LevelError(path, None, f"{key}: {error}") from None
    return heroes


def save(root: Path, key: str, measurement: Measurement) -> Path:
    """Other heroes stay as they are."""
    heroes = {
        name: each.to_json() for name, each in sorted((read(root) | {key: measurement}).items())
    }
    text = json.dumps({"version": VERSION, "heroes": heroes}, indent=2, ensure_ascii=False)
    write_atomically(root / FILE_NAME, f"{text}\n".encode())
    return root / FILE_NAME


def _measurement(entry: Any) -> Measurement:
    if not isinstance(entry, dict) or str(entry.get("controller")) not in _CONTROLLERS:
        raise ValueError('"controller" must be "Platformer" or "TopDown"')
    kind = _CONTROLLERS[entry["controller"]]
    fields = {"settings", *Measurement._fields}
    for name in sorted(entry.keys() - fields):  # any other is a person's note
        if meant := difflib.get_close_matches(name[:80], fields - entry.keys(), n=1, cutoff=0.8):
            raise ValueError(f'it has "{name:.60}"; did you mean "{meant[0]}"?')
    settings = _field(entry, "settings", dict, object)
    if unknown := settings.keys() - {each.name for each in kind._SETTINGS}:
        raise ValueError(f"a {kind.__name__} has no setting {min(unknown)!r}")
    actions, delays = _field(entry, "actions", dict, str), _field(entry, "delays", dict, int)
    _refuse_others('"actions"', actions, _ROLES)
    _refuse_others('"delays"', delays, _DELAYS)
    if not all(0 <= each <= _MOST_DELAY for each in delays.values()):
        raise ValueError(f'"delays" must be from 0 to {_MOST_DELAY} ticks')
    return Measurement(
        kind(**settings),
        actions,
        _field(entry, "always_held", list, str),
        delays,
        _field(entry, "errors", dict, int | float),
        _field(entry, "not_fitted", list, str),
        str(entry.get("fingerprint", "")),
    )


def _refuse_others(what: str, given: dict[str, Any], known: tuple[str, ...]) -> None:
    if unknown := given.keys() - set(known):
        raise ValueError(f"{what} has {min(unknown)!r:.60}, and takes only {', '.join(known)}")


def _field(entry: dict[str, Any], name: str, form: type, item: Any) -> Any:
    value = entry.get(name, form())
    items = value.values() if isinstance(value, dict) else value
    if type(value) is not form or not all(isinstance(each, item) for each in items):
        raise ValueError(f'"{name}" cannot be {json.dumps(value):.60}')
    return value
