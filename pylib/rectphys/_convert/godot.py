"""What headless Godot is asked: its classes before a conversion, and its errors after one."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rectphys._measuring.game import OLDEST_GODOT

_MARK = "@@rectphys "
_CLASS_LIST = """extends SceneTree
func _initialize() -> void:
	var classes := {}
	for type in ClassDB.get_class_list():
		var names := Array(ClassDB.class_get_integer_constant_list(type, true))
		names += Array(ClassDB.class_get_enum_list(type, true))
		var accessors := {}
		var types := {}
		for each in ClassDB.class_get_property_list(type, true):
			if each.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP) == 0:
				names.append(each.name)
				types[each.name] = _type_of(each)
				accessors[ClassDB.class_get_property_setter(type, each.name)] = each.name
				accessors[ClassDB.class_get_property_getter(type, each.name)] = each.name
		for each in ClassDB.class_get_method_list(type, true):
			names.append(each.name)
			types[each.name] = "Callable"
			types[each.name + "()"] = _type_of(each["return"])
		for each in ClassDB.class_get_signal_list(type, true):
			names.append(each.name)
			types[each.name] = "Signal"
		classes[type] = [ClassDB.get_parent_class(type), names, accessors, types]
	print("@@rectphys ", JSON.stringify([Engine.get_version_info().hex, classes]))
	quit()
func _type_of(value: Dictionary) -> String:
	if value.type == TYPE_OBJECT:
		return str(value["class_name"]).get_slice(",", 0)
	return "" if value.type == TYPE_NIL else type_string(value.type)
"""
# The game's autoloads are taken out before they enter the tree, so that none of them starts.
_LOAD = """extends SceneTree
func _initialize() -> void:
	var autoloads := root.get_children()
	for node in autoloads:
		root.remove_child(node)
	var given := FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	var refused := []
	for path: String in JSON.parse_string(given):
		if load(path) == null:
			refused.append(path)
	print("@@rectphys ", JSON.stringify(refused))
	for node in autoloads:
		node.free()
	quit()
"""
_ERROR = re.compile(
    r"^SCRIPT ERROR: (?:Parse|Compile) Error: (.*)\n\s+at: .*\((res://.*?):(\d+)\)$", re.M
)
_SECONDS = 1800


def class_list(program: str) -> dict[str, Any]:
    """For each class: its parent, its own members, each accessor's property, and members' types."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "project.godot").write_text("config_version=5\n")
        version, classes = _answer(program, _run_script(program, Path(folder), _CLASS_LIST, []))
    if version < OLDEST_GODOT:
        raise ValueError(f"{program} is older than Godot 4.6; name a later one with --godot")
    return dict(classes)


def errors(
    program: str, project: Path, files: list[str], imports: bool
) -> Iterator[tuple[str, int, str]]:
    """Load these files, and give the file, line and text of each error.

    With `imports`, the project is imported first. An open editor does that by itself.
    """
    if imports:
        _run(program, project, "--import")
    output = _run_script(program, project, _LOAD, files)
    for text, path, line in dict.fromkeys(_ERROR.findall(output)):
        yield path, max(int(line), 1), text
    for path in _answer(program, output):
        yield path, 1, "Godot cannot load this file. Open it in the editor to see why."


def _run_script(program: str, project: Path, code: str, given: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        script, data = Path(folder, "ask.gd"), Path(folder, "given.json")
        script.write_text(code, "utf-8")
        data.write_text(json.dumps(given), "utf-8")
        return _run(program, project, "--script", script.as_posix(), "--", data.as_posix())


def _run(program: str, project: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(
            [program, "--headless", "--path", str(project), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise ValueError(
            f"{program} ran for over {_SECONDS // 60} minutes, and was ended"
        ) from None
    return f"{done.stdout}\n{done.stderr}"


def _answer(program: str, output: str) -> Any:
    if _MARK not in output:
        raise ValueError(f"{program} did not answer as Godot 4.6 does:\n{output.strip()[-600:]}")
    return json.loads(output.partition(_MARK)[2].partition("\n")[0])
