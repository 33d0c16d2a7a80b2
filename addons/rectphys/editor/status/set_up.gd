@tool
extends RefCounted
## One run of the Set up button: finds a Python on this machine and runs `set_up.py` with it.

const Command := preload("../command.gd")

const _SCRIPT := "res://addons/rectphys/editor/set_up.py"
const _NAMES := ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"]
## An editor started from the macOS Dock has a PATH without these.
const _MORE_FOLDERS := ["/opt/homebrew/bin", "/usr/local/bin"]
const _IS_RECENT := "import sys; sys.exit(sys.version_info < (3, 11))"

## The current step, or why it failed.
var text := "Looking for Python"
var succeeded := false

var _command: Command


func _init() -> void:
	var python := _find_python()
	if python.is_empty():
		text = (
			"Set up found no Python 3.11 or later. Install it from https://www.python.org/downloads/"
			+ ", restart Godot, and press Set up again."
		)
		return
	var environments := OS.get_data_dir().path_join("rectphys/environments")
	var script := ProjectSettings.globalize_path(_SCRIPT)
	_command = Command.new(python, ["-X", "utf8", script, environments])


func is_running() -> bool:
	return _command != null


func poll() -> void:
	if not _command:
		return
	for line in _command.poll():
		print("rectphys: ", line)
		text = line
	if not _command.is_running():
		succeeded = _command.exit_code == 0
		text = "Set up failed; the Output panel has the details. " + _command.last_line()
		_command = null


func cancel() -> void:
	if _command:
		_command.kill()


func _find_python() -> String:
	var is_windows := OS.get_name() == "Windows"
	var folders := OS.get_environment("PATH").split(";" if is_windows else ":", false)
	if OS.get_name() == "macOS":
		folders.append_array(_MORE_FOLDERS)
	for name: String in _NAMES:
		for folder in folders:
			var path := folder.path_join(name + (".exe" if is_windows else ""))
			if FileAccess.file_exists(path) and OS.execute(path, ["-c", _IS_RECENT]) == 0:
				return path
	return ""
