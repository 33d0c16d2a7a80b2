"""Carries a conversion out, from its plan to Godot's verdict, or takes the last one back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from rectphys._convert import backups, godot
from rectphys._convert.classes import Classes
from rectphys._convert.plan import Plan, make_plan
from rectphys._convert.report import EDIT, Report
from rectphys._packaging.setup import addon, project_file, source
from rectphys._packaging.setup.installing import Say
from rectphys._words import count


class SetUp(NamedTuple):
    """How a project gets rectphys. One that is converted from its editor has it already."""

    copy_addon: Callable[[Path], None]
    install: Callable[[Path], None]


def undo(root: Path, say: Say) -> dict[str, Any]:
    undone = backups.undo(root)
    lines = [f"Put back {count(len(undone.files), 'file')}. The addon stays."]
    lines += [f"You had edited this since, and your version is kept: {p}" for p in undone.edited]
    say("\n".join(lines))
    return {"files": undone.files, "edited": undone.edited, "text": "\n".join(lines)}


def convert(
    root: Path, program: str, only: list[str] | None, dry_run: bool, set_up: SetUp | None, say: Say
) -> dict[str, Any]:
    """`program` is Godot. Returns the report, as plain data."""
    classes = Classes(godot.class_list(program), source.addon_files())
    if backups.is_cut_short(root):
        if dry_run:
            raise ValueError("the last conversion was cut short; convert again, or pass --undo")
        say("The last conversion was cut short, so it is taken back first.")
        undo(root, say)
    plan = make_plan(root, classes, only)
    text = plan.report.to_text()
    say(text)
    backup = None
    if dry_run or not plan.files:
        say("\nNothing was changed.")
    else:
        backup = _write(root, plan, text, set_up)
        say(f"\nConverted. To take it back from {backup}, pass --undo.")
    if not dry_run and set_up is not None and (root / backups.FOLDER).exists():
        set_up.install(root)
        _check(root, program, plan.report, say)
        if backup is not None:
            backups.accept(root, backup)
    extra = {"dry_run": dry_run, "backup": backup, "world": plan.world, "text": text}
    return plan.report.to_json() | extra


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


def _check(root: Path, program: str, report: Report, say: Say) -> None:
    """Have Godot load what was changed, and add what it says of lines that are not yet listed."""
    known = {(entry.file, entry.line) for entry in report.of_kind(EDIT)}
    files = [name for name in report.files if name.endswith((".gd", ".tscn", ".tres"))]
    found = Report()
    errors = list(godot.errors(program, root, files))
    for file, line, text in errors:
        if (file, line) not in known:
            found.add(EDIT, file, line, f"Godot says: {text}")
    report.entries.update(found.entries)
    if found.entries:
        say(f"\n{found.section(EDIT)}")
    elif files and not errors:
        say("Godot loads every changed file.")
