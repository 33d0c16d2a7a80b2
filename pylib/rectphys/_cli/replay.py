"""`rectphys replay`."""

from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import FOUND_PROBLEMS, AsJson, count, print_json, progress, working
from rectphys._state.constants import PHYSICS_REVISION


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

    with working(as_json):
        saved = Recording(find_recording(recording))
        load_kernels()
        with progress("Replaying") as report:
            world, played, difference = saved.replay(report)
        if save is not None:
            save.parent.mkdir(parents=True, exist_ok=True)
            with save.open("xb") as copy:
                copy.write(saved.path.read_bytes())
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


def find_recording(path: Path) -> Path:
    from rectphys._godot_files.project import find_root
    from rectphys.replay import newest_recording

    if not path.is_dir():
        return path
    newest = newest_recording(path) or newest_recording(find_root(path) or path)
    if newest is None:
        raise ValueError(f"{path.absolute()} has no recording; play from Godot's editor first")
    return newest
