"""Puts rectphys into a Godot project, or upgrades it, and says what it does."""

import re
import sys
from collections.abc import Callable
from pathlib import Path

from rectphys._files import write_atomically
from rectphys._packaging.setup import SetupError, addon, interpreter, project_file, source

#: Takes a line for the user.
Say = Callable[[str], None]


def install(project: Path, force: bool, say: Say) -> None:
    """Copy the addon, enable it, and have Godot run the engine with this Python."""
    settings = project / project_file.NAME
    before = settings.read_bytes()
    after = project_file.with_plugin_enabled(before)
    if not addon.is_own_source(project):
        copy_addon(project, force, say)
    if after != before:
        write_atomically(settings, after)
        say(f"Enabled the plugin in {project_file.NAME}.")
    interpreter.record(project)
    say(f"Godot will run the engine with {sys.executable}")


def copy_addon(project: Path, force: bool, say: Say) -> None:
    old, new = addon.installed_version(project), source.version()
    if old and _numbers(old) > _numbers(new) and not force:
        raise SetupError(
            f"The project has rectphys {old}, and this is the older {new}. Press Set up in Godot's "
            "rectphys panel to get the project's version, or pass --force to downgrade it."
        )
    plan = addon.plan(project)
    if plan.conflicts and not force:
        names = "".join(f"\n  {plan.folder / name}" for name in plan.conflicts)
        raise SetupError(
            f"These files were edited, and rectphys {new} would replace them:{names}\n"
            "Nothing was changed. Pass --force to replace them and keep yours as *.edited."
        )
    replace = plan.conflicts + plan.edited if force else []
    for backup in addon.apply(plan, replace):
        say(f"Your edited copy is now {backup}")
    for name in [] if force else plan.edited:
        say(f"Kept your edits to {plan.folder / name}")
    if plan.write or plan.delete or replace:
        say(f"{'Upgraded to' if old else 'Installed'} rectphys {new} in {plan.folder}")
    else:
        say(f"The addon is up to date ({new}).")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", version)[:3]]
