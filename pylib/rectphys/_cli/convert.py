"""`rectphys convert`: bring a project over from Godot's own physics, or take that back."""

import io
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from rectphys._cli import install
from rectphys._cli.output import AsJson, count, print_json, working
from rectphys._convert import backups, godot
from rectphys._convert.classes import Classes
from rectphys._convert.plan import Plan, make_plan
from rectphys._convert.report import EDIT, Report
from rectphys._packaging.setup import SetupError, addon, project_file
from rectphys._packaging.setup import source as shipped


def convert(
    project: Annotated[Path, typer.Argument(help="The folder that holds project.godot.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Put back the files of the last conversion.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(help="Convert only this SCENE or SCENE::NODE, and what goes with it."),
    ] = None,
    program: Annotated[
        Path | None, typer.Option("--godot", help="Godot. By default, $GODOT or godot on PATH.")
    ] = None,
    as_json: AsJson = False,
    in_editor: Annotated[bool, typer.Option("--in-editor", hidden=True)] = False,
) -> None:
    """Convert a project's bodies, areas, shapes and rays, and their scripts. It keeps backups."""
    out = io.StringIO() if in_editor else sys.stderr if as_json else sys.stdout
    with working(as_json):
        try:
            root = project_file.find_project(project)
            if undo and (dry_run or only):
                raise ValueError(
                    "--undo takes back a whole conversion; leave out the other options"
                )
            if undo:
                result = _undo(root, out)
            else:
                result = _convert(root, godot.find(program), only, dry_run, in_editor, out)
        except SetupError as error:
            raise ValueError(error) from None
    if as_json:
        print_json(result)


def _undo(root: Path, out: Any) -> dict[str, Any]:
    undone = backups.undo(root)
    lines = [f"Put back {count(len(undone.files), 'file')}. The addon stays."]
    lines += [f"You had edited this since, and your version is kept: {p}" for p in undone.edited]
    print("\n".join(lines), file=out)
    return {"files": undone.files, "edited": undone.edited, "text": "\n".join(lines)}


def _convert(
    root: Path, program: str, only: list[str] | None, dry_run: bool, in_editor: bool, out: Any
) -> dict[str, Any]:
    classes = Classes(godot.class_list(program), shipped.addon_files())
    if backups.is_cut_short(root):
        if dry_run:
            raise ValueError("the last conversion was cut short; convert again, or pass --undo")
        print("The last conversion was cut short, so it is taken back first.", file=out)
        _undo(root, out)
    plan = make_plan(root, classes, only)
    text = plan.report.to_text()
    print(text, file=out, flush=True)
    backup = None
    if dry_run or not plan.files:
        print("\nNothing was changed.", file=out)
    else:
        backup = _write(root, plan, text, in_editor)
        print(f"\nConverted. To take it back from {backup}, pass --undo.", file=out, flush=True)
    if not dry_run and not in_editor and (root / backups.FOLDER).exists():
        install.install(root)
        _check(root, program, plan.report, out)
        if backup is not None:
            backups.accept(root, backup)
    extra = {"dry_run": dry_run, "backup": backup, "world": plan.world, "text": text}
    return plan.report.to_json() | extra


def _write(root: Path, plan: Plan, text: str, in_editor: bool) -> Path:
    """The addon comes first, since the converted files need it."""
    if not in_editor:
        if not addon.is_own_source(root):
            install.copy_addon(root, force=False)
        settings = root / project_file.NAME
        enabled = project_file.with_plugin_enabled(
            plan.files.get(settings) or settings.read_bytes()
        )
        if enabled != settings.read_bytes():
            plan.files[settings] = enabled
    return backups.write(root, plan.files, text)


def _check(root: Path, program: str, report: Report, out: Any) -> None:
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
        print(f"\n{found.section(EDIT)}", file=out)
    elif files and not errors:
        print("Godot loads every changed file.", file=out)
