@tool
extends RefCounted
## What the project's settings, the environment and an export ask of the engine.

const Advice := preload("advice.gd")
const RectInterpreter := preload("interpreter.gd")
const Page := preload("page.gd")

const DEFAULT_TIMEOUT := 4.0
const MODE_SETTING := "rectphys/engine/mode"
const MODES: PackedStringArray = ["auto", "inside", "process"]
const RECORD_SETTING := "rectphys/recording/enabled"

## `rectphys doctor` reads this.
const _FAILURE_NOTE := ".godot/rectphys/inside-failure.txt"


static func timeout() -> float:
	var named := OS.get_environment("RECTPHYS_TIMEOUT")
	if named.is_valid_float():
		return named.to_float()
	return float(ProjectSettings.get_setting(Advice.TIMEOUT_SETTING, DEFAULT_TIMEOUT))


## The editor keeps a child process, so that a bad behaviour cannot lose unsaved work.
## `_packaging/setup/diagnosis.py` has the same rules.
static func wants_inside() -> bool:
	if Engine.is_editor_hint() or OS.has_feature("web"):
		return false
	var mode := OS.get_environment("RECTPHYS_ENGINE")
	mode = mode if mode else str(ProjectSettings.get_setting(MODE_SETTING, MODES[0]))
	mode = mode.strip_edges().to_lower()
	if mode not in MODES:
		var text := 'rectphys: the engine has no mode "%s". Set RECTPHYS_ENGINE or %s to one of %s.'
		push_warning(text % [mode, MODE_SETTING, ", ".join(MODES)])
	return mode == "inside" or (mode != "process" and OS.get_name() != "macOS")


## Keeps why the engine would not load into the game, or with "" forgets that.
static func note_inside_failure(reason: String) -> void:
	if reason:
		print("rectphys: the engine runs as a child process, which is slower, because " + reason)
	if RectInterpreter.is_export():
		return
	var path := RectInterpreter.project_folder().path_join(_FAILURE_NOTE)
	if reason:
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		var file := FileAccess.open(path, FileAccess.WRITE)
		if file != null:
			file.store_string(reason)
	elif FileAccess.file_exists(path):
		DirAccess.remove_absolute(path)


## Where play-tests started from the editor are recorded.
static func recordings_folder() -> String:
	return RectInterpreter.project_folder().path_join(".godot/rectphys/recordings")


## Where this run is recorded, or "".
static func recordings() -> String:
	var named := OS.get_environment("RECTPHYS_RECORD")
	if named:
		return named
	if recorded_build():
		var home := "/tmp" if OS.has_feature("web") else OS.get_user_data_dir()
		return home.path_join("rectphys/play-tests").path_join(recorded_build())
	var is_play_test := EngineDebugger.is_active() and OS.has_feature("editor")
	var is_wanted: bool = ProjectSettings.get_setting(RECORD_SETTING, true)
	return recordings_folder() if is_play_test and is_wanted and not Engine.is_editor_hint() else ""


## A name for this export if it was made to record, or else "".
static func recorded_build() -> String:
	var settings: Variant = Page.settings() if OS.has_feature("web") else {}
	var path := RectInterpreter.runtime_folder().path_join("settings.json")
	if RectInterpreter.is_export() and FileAccess.file_exists(path):
		settings = JSON.parse_string(FileAccess.get_file_as_string(path))
	return str(settings.get("record", "")).validate_filename() if settings is Dictionary else ""
