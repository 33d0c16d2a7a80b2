"""`rectphys replay`."""

from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import FOUND_PROBLEMS, AsJson, print_json, progress, working
from rectphys._state.constants import PHYSICS_REVISION
from rectphys._words import count


def replay(
    recording: Annotated[
        Path, typer.Argument(help="A .rprec file, or a project folder for its last play-test.")
    ] = Path(),
    save: Annotated[
        Path | None, typer.Option(help="Also keep a copy as this new file, for a test to use.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a recording again, with no Godot and none of the game's code. Exits 1 if it differs."""
    from rectphys import __version__
    from rectphys.replay import Recording
    from rectphys.replay._finding import find_recording, keep_copy

    with working(as_json):
        saved = Recording(find_recording(recording))
        load_kernels()
        with progress("Replaying") as report:
            world, played, difference = saved.replay(report)
        if save is not None:
            keep_copy(saved.path, save)
        ticks = saved.ticks
    if as_json:
        about = {"recording": saved.path, "scene": saved.scene, "version": saved.version}
        print_json(
            {**about, "ticks": ticks, "first_difference": difference, "hash": world.state_hash()}
        )
    else:
        length = f"{count(ticks, 'tick')}, {ticks / world.tick_rate:.1f} s"
        print(f"{saved.path}: {saved.scene or 'a world'}, {length}")
        if difference is None:
            print(f"Every tick is as recorded. Hash: {world.state_hash()}")
        else:
            print(f"Tick {played:,} is the first that differs.")
            print(f"It was recorded by rectphys {saved.version}, and this is {__version__}.")
            if saved.revision < PHYSICS_REVISION:
                print("The physics has been corrected since. Its inputs can still be played.")
    raise typer.Exit(0 if difference is None else FOUND_PROBLEMS)
