"""Carries a conversion out, from its plan to Godot's verdict, or takes the last one back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from rectphys._convert import backups, godot, loading
from rectphys._convert.classes import Classes
from rectphys._convert.plan import Plan, make_plan
from rectphys._convert.report import NEED, STOP
from rectphys._packaging.setup import addon, project_file, source
from rectphys._packaging.setup.installing import Say
from rectphys._words import count


class SetUp(NamedTuple):
    """How a project gets rectphys. One that is converted from its editor has it already."""

    copy_addon: Callable[[Path], None]
    install: Callable[[Path], None]


class Options(NamedTuple):
    only: list[str] | None = None
    dry_run: bool = False
    #: Whether to convert a game that needs torque or joints.
    force: bool = False


def undo(root: Path, say: Say) -> dict[str, Any]:
    undone = backups.undo(root)
    lines = [f"Put back {count(len(undone.files), 'file')}. The addon stays."]
    lines += [f"You had edited this since, and your version is kept: {p}" for p in undone.edited]
    say("\n".join(lines))
    return {"files": undone.files, "edited": undone.edited, "text": "\n".join(lines)}


def convert(
    root: Path, program: str, options: Options, set_up: SetUp | None, say: Say
) -> dict[str, Any]:
    """`program` is Godot. Returns the report, as plain data."""
    only, dry_run, force = options
    classes = Classes(godot.class_list(program), source.addon_files())
    if backups.is_cut_short(root):
        if dry_run:
            raise ValueError("the last conversion was cut short; convert again, or pass --undo")
        say("The last conversion was cut short, so it is taken back first.")
        undo(root, say)
    plan = make_plan(root, classes, only)
    report, backup = plan.report, None
    text = report.to_text()
    say(text)
    is_held = bool(plan.files and report.of_kind(NEED) and not force)
    if is_held and not dry_run:
        say("\nNothing was changed, since the game needs torque or joints. To convert it all the")
        say("same, pass --force.")
    elif dry_run or not plan.files:
        say("\nNothing was changed.")
    else:
        backup = _write(root, plan, text, set_up)
        say(f"\nConverted. To take it back from {backup}, pass --undo.")
    is_loaded = not dry_run and not is_held and (root / backups.FOLDER).exists()
    if is_loaded:
        if set_up is not None:
            set_up.install(root)
        found = loading.refusals(program, root, plan.in_use, report, imports=set_up is not None)
        report.entries.update(found.entries)
        if found.entries:
            say(f"\n{found.section(STOP)}")
        if backup is not None:
            backups.accept(root, backup)
    verdict = report.verdict(is_loaded)
    say(f"\n{verdict}")
    return report.to_json() | {
        "dry_run": dry_run,
        "backup": backup,
        "world": plan.world,
        "will_run": report.will_run,
        "verdict": verdict,
        "text": f"{report.to_text()}\n\n{verdict}",
    }


def _write(root: Path, plan: Plan, text: str, set_up: SetUp | None) -> Path:
    """The addon comes first, since the converted files need it."""
    if set_up is not None:
        if not addon.is_own_source(root):
            set_up.copy_addon(root)
        settings = root / project_file.NAME
        enabled = project_file.with_plugin_enabled(
            plan.files.get(settings) or settings.read_bytes()
        )
        if enabled != settings.read_bytes():
            plan.files[settings] = enabled
    return backups.write(root, plan.files, text)
