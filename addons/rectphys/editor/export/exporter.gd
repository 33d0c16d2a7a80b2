@tool
extends EditorExportPlugin
## Puts the engine beside an exported game, or says why this target cannot have it.

const Command := preload("../command.gd")
const Interpreter := preload("../../bridge/interpreter.gd")

const _INCLUDE := "rectphys/include_engine"
const _EXTRA := "rectphys/more_behaviour_files"
const _EDITOR_ONLY := ["res://addons/rectphys/editor/", "res://addons/rectphys/plugin.gd"]
const _ARCHITECTURES := ["x86_64", "x86_32", "arm64", "arm32", "rv64", "ppc64", "loongarch64"]


## Export plugins take each file in name order. This one must come before "GDScript" to skip any.
func _get_name() -> String:
	return "Addon rectphys"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


func _get_export_options(_platform: EditorExportPlatform) -> Array[Dictionary]:
	return [
		{"option": {"name": _INCLUDE, "type": TYPE_BOOL}, "default_value": true},
		{"option": {"name": _EXTRA, "type": TYPE_STRING}, "default_value": ""},
	]


func _get_export_option_warning(platform: EditorExportPlatform, option: String) -> String:
	return (
		refusal(platform.get_os_name(), []) if option == _INCLUDE and get_option(_INCLUDE) else ""
	)


func _export_begin(features: PackedStringArray, _debug: bool, path: String, _flags: int) -> void:
	if not get_option(_INCLUDE):
		return
	var problem := refusal(get_export_platform().get_os_name(), features)
	# A pack on its own is a patch or a mod for a game that has its engine.
	if problem.is_empty() and path.get_extension() != "pck":
		problem = _add_engine(path)
	if problem:
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_ERROR, "rectphys", problem
		)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if _EDITOR_ONLY.any(path.begins_with):
		skip()


## Why a game for this system would have no working engine, or nothing if it would.
static func refusal(system: String, features: PackedStringArray) -> String:
	if system not in ["Linux", "Windows", "macOS"]:
		return (
			"This game's physics cannot run on %s, because rectphys runs its engine as a " % system
			+ "second process. Export for Linux, Windows or macOS."
		)
	if system != OS.get_name():
		return (
			"The engine for a %s game can be packed only on %s, so this export " % [system, system]
			+ "will have no physics. Export it from a %s machine." % system
		)
	for architecture: String in _ARCHITECTURES:
		var host := Engine.get_architecture_name()
		if architecture in features and host not in features:
			return (
				"This machine can pack the engine only for %s, and the preset is for " % host
				+ "%s. Change its architecture, or export from such a machine." % architecture
			)
	return ""


## Returns what went wrong, if anything did.
func _add_engine(path: String) -> String:
	var project := ProjectSettings.globalize_path("res://")
	var target := ProjectSettings.globalize_path(path)
	var folder := (
		(target if target.is_absolute_path() else project.path_join(target)).get_base_dir()
	)
	# Godot itself must copy into an archive or an app. Elsewhere its copy would drop the run bits.
	var is_packaged := path.get_extension() == "zip" or OS.get_name() == "macOS"
	if is_packaged:
		folder = project.path_join(".godot/rectphys/export")
	var python: String = Interpreter.locate(Interpreter.find().path)
	if python.is_empty():
		return "No Python was found to pack the engine. Press Set up in the rectphys panel."
	var arguments: PackedStringArray = ["-X", "utf8", "-u", "-m", "rectphys", "bundle"]
	for pattern: String in get_option(_EXTRA).split(",", false):
		arguments.append("--include=" + pattern)
	var command := Command.new(python, arguments + PackedStringArray(["--", project, folder]))
	_wait_for(command)
	if command.exit_code != 0:
		var cause := "\n".join(command.lines.slice(-14))
		return (
			"The engine was not packed with %s, so this export has no physics.\n%s"
			% [python, cause]
		)
	if is_packaged:
		var place := "Contents/MacOS" if OS.get_name() == "macOS" else ""
		add_shared_object(folder.path_join("rectphys-engine"), [], place)
	return ""


## Godot draws nothing while an export plugin works, but its title bar can still show progress.
func _wait_for(command: Command) -> void:
	var title := EditorInterface.get_base_control().get_window().title
	while command.is_running():
		for line in command.poll():
			print("rectphys: ", line)
			DisplayServer.window_set_title("Exporting: " + line)
		DisplayServer.force_process_and_drop_events()
		OS.delay_msec(50)
	DisplayServer.window_set_title(title)
