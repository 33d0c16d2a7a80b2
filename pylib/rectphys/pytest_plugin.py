"""The `play` fixture, and the picture that a failing test leaves behind.

Pytest loads this in every project of an environment, so it imports the engine only when used.
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from rectphys.playtest import Playtest

_PLAYED: pytest.StashKey[list[Playtest]] = pytest.StashKey()
_STRICT = "fail a test whose level has scripts, connections or animations that only Godot runs"


class UnrunWarning(UserWarning):
    """A level was played without something that may change how it plays in Godot."""


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("rectphys").addoption(
        "--rectphys-pictures",
        metavar="FOLDER",
        help="where a failing test saves a picture of its level (default: rectphys-failures)",
    )
    parser.getgroup("rectphys").addoption("--rectphys-strict", action="store_true", help=_STRICT)
    parser.addini("rectphys_strict", _STRICT, type="bool", default=False)


@pytest.fixture
def play(request: pytest.FixtureRequest) -> Callable[..., Playtest]:
    """`play("scenes/level.tscn")` loads a level and gives a `Playtest` of it.

    It warns of what could change the play but does not run here. With `strict=True` that fails the
    test, and with `strict=False` it passes in silence.
    """
    from rectphys._godot_files.project import find_root
    from rectphys.levels.level import _describe_unrun, load_level
    from rectphys.playtest import Playtest

    played = request.node.stash[_PLAYED] = []
    here = request.path.parent
    project = find_root(here) or request.config.rootpath

    def start(
        scene: str | os.PathLike[str], *, strict: bool | None = None, **options: Any
    ) -> Playtest:
        __tracebackhide__ = True
        name = os.fspath(scene).removeprefix("res://")
        places = [folder / name for folder in (project, request.config.rootpath, here)]
        path = next((place for place in places if place.exists()), places[0])
        options.setdefault("stand_ins", None)
        played.append(Playtest(load_level(path, **options)))
        if strict is not False and played[-1].level.unrun:
            config, message = request.config, _describe_unrun(played[-1].level)
            if strict or config.getoption("rectphys_strict") or config.getini("rectphys_strict"):
                pytest.fail(message, pytrace=False)
            warnings.warn(message, UnrunWarning, stacklevel=2)
        return played[-1]

    return start


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    played = item.stash.get(_PLAYED, [])
    if report.failed:
        for number, playtest in enumerate(played):
            lines = [_save_picture(item, playtest, number)]
            if playtest.level.skipped:
                lines += ["Not run here:", *(f"  {each}" for each in playtest.level.skipped[:20])]
            report.sections.append((f"rectphys: {playtest.level.path.name}", "\n".join(lines)))
    if report.failed or report.when == "teardown":
        played.clear()
    return report


def _save_picture(item: pytest.Item, playtest: Playtest, number: int) -> str:
    import xxhash

    chosen = item.config.getoption("rectphys_pictures")
    folder = Path(chosen).absolute() if chosen else item.config.rootpath / "rectphys-failures"
    name = re.sub(r"[^\w-]+", "_", item.name).strip("_")[:60]
    path = folder / f"{name}-{xxhash.xxh32_hexdigest(f'{item.nodeid} {number}'.encode())[:6]}.png"
    try:
        if not folder.exists():
            folder.mkdir(parents=True, exist_ok=True)
            (folder / ".gdignore").touch()
            (folder / ".gitignore").write_text("*\n")
        playtest.save_picture(path)
    except OSError as error:
        return f"No picture was saved: {error}"
    return f"Picture of the path taken: {path}"
