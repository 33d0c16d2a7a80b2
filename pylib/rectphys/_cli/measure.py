"""`rectphys measure`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import AsJson, ProjectFolder, print_json, progress, say, working
from rectphys._words import printable

_Action = Annotated[
    str | None,
    typer.Option(
        help="Its input action. By default, it is found by trying.", rich_help_panel="Input actions"
    ),
]


def measure(
    scene: Annotated[Path, typer.Argument(help="The hero's scene, or a level that it is in.")],
    hero: Annotated[str | None, typer.Option(help="The hero's node path, in a level.")] = None,
    left: _Action = None,
    right: _Action = None,
    up: _Action = None,
    down: _Action = None,
    jump: _Action = None,
    dash: _Action = None,
    save: Annotated[
        Path | None, typer.Option(help="Save the controller as this .tres file too.")
    ] = None,
    program: Annotated[
        Path | None, typer.Option("--godot", help="Godot. By default, $GODOT or godot on PATH.")
    ] = None,
    project: ProjectFolder = None,
    as_json: AsJson = False,
) -> None:
    """Play a scripted hero in Godot, and fit a controller to it, for explore.

    This runs the project's scripts, in a copy. Exits 2 if the hero cannot be measured.
    """
    from rectphys._files import write_atomically
    from rectphys._measuring import measure as measuring
    from rectphys._measuring.game import GameCopy, find_godot
    from rectphys._measuring.resource import resource_text
    from rectphys._nodes.godot_scene import GodotScene

    given = {"left": left, "right": right, "up": up, "down": down, "jump": jump, "dash": dash}
    with working(as_json):
        if save is not None and save.suffix != ".tres":
            raise ValueError(f"--save takes a .tres file, and not {save.name}")
        saved = GodotScene(scene, project)
        node = measuring.choose_hero(saved, hero)
        load_kernels()
        copy = GameCopy(find_godot(program), saved.project.root, saved.tick_rate)
        with copy, progress(f"Measuring {node.name}") as report:
            actions = {role: action for role, action in given.items() if action}
            key, found, file = measuring.measure(saved, node, copy, actions, report)
        if save is not None:
            write_atomically(save, resource_text(found).encode())
    result = {"hero": key, **found.to_json(), "error": max(found.errors.values()), "file": file}
    if as_json:
        print_json(result)
    else:
        lines = map(printable, _lines(result, measuring.TOLERANCE))
        say("\n".join([*lines, *([f"Saved {save}"] if save else [])]))


def _lines(result: dict[str, Any], tolerance: float) -> list[str]:
    actions = [f"{role}: {action}" for role, action in result["actions"].items()]
    actions += [f"always: {action}" for action in result["always_held"]]
    fit = f"as a {result['controller']} does, within {result['error']:g} px"
    if result["error"] > tolerance:
        fit = f"only partly as a {result['controller']} does: up to {result['error']:g} px off"
    return [
        f"{result['hero']} moves {fit}.",
        f"  Actions: {', '.join(actions)}",
        "  Settings:",
        *(f"    {name} = {value}" for name, value in result["settings"].items()),
        "  Worst error in each trial:",
        *(f"    {error:6.2f} px  {name}" for name, error in result["errors"].items()),
        *(f"  Not fitted: {each}" for each in result["not_fitted"]),
        f"Saved {result['file']}",
    ]
