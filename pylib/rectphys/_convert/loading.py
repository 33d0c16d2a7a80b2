"""Has Godot load a converted game, and adds what it refuses to the report."""

import re
from pathlib import Path

from rectphys._convert import godot
from rectphys._convert.report import NEED, STOP, Report
from rectphys._convert.survey import Survey

#: Errors that only follow from another script's.
_SECOND_HAND = re.compile(
    r"Could not (resolve (class|external class|super class|script)|parse global class|preload "
    r"resource script)|depended scripts|^Godot cannot load"
)
#: It is tried only from the start of a name, or a scene's embedded picture would take minutes.
_SCRIPT_NAME = re.compile(r"""(?<![^/"'\n])[^/"'\n]+\.gd\b""")


def files_in_use(survey: Survey, changed: list[str]) -> list[str]:
    """Those that change, and every other script that something names. Any may use a body."""
    project = survey.project
    sources = [each.place.source for each in survey.scripts.values()]
    sources += [each.place.source for each in project.settings]
    sources += [each.heading.place.source for each in project.documents.values()]
    named = {name for each in sources for name in _SCRIPT_NAME.findall(each.text)}
    loaded = {str(value).lstrip("*") for value in survey.settings.values()}
    loaded_paths = {
        survey.file_at(each, project.settings[0].place) for each in loaded if "://" in each
    }
    used = [
        project.label(path)
        for path, script in survey.scripts.items()
        if isinstance(path, Path)
        and (script.nodes or script.code.class_name or path.name in named or path in loaded_paths)
    ]
    return sorted({*used, *(name for name in changed if name.endswith((".gd", ".tscn", ".tres")))})


def refusals(program: str, root: Path, files: list[str], report: Report, imports: bool) -> Report:
    """The errors on lines that the report does not yet know to stop the game."""
    known = {(each.file, each.line) for each in report.of_kind(STOP, NEED)}
    errors = list(godot.errors(program, root, files, imports))
    causes = [each for each in errors if not _SECOND_HAND.search(each[2])]
    found = Report()
    for file, line, text in causes or errors:
        file, _, script = file.partition("::")
        if script:
            line += _line_of_script(root / file.removeprefix("res://"), script) - 1
        if (file, line) not in known:
            found.add(STOP, file, line, f"Godot says: {text}")
    return found


def _line_of_script(scene: Path, identifier: str) -> int:
    text = scene.read_text("utf-8", "replace")
    return text.count("\n", 0, text.find("script/source", text.find(f'id="{identifier}"'))) + 1
