@tool
extends EditorExportPlugin
## Puts the engine into an exported game with `rectphys bundle`, or says why it cannot.

const Carried := preload("../../wire/carried.gd")
const RectCommand := preload("../command.gd")
const RectInterpreter := preload("../../wire/interpreter.gd")
const Signing := preload("signing.gd")

const _INCLUDE := "rectphys/include_engine"
const _EXTRA := "rectphys/more_behaviour_files"
const _RECORD := "rectphys/record_play_tests"
const _EDITOR_ONLY := ["res://addons/rectphys/editor/", "res://addons/rectphys/plugin.gd"]
const _ARCHITECTURES := {
	"Windows": ["x86_64"], "Linux": ["x86_64", "arm64"], "macOS": ["universal", "x86_64", "arm64"]
}
const _STAGE := "res://.godot/rectphys/export"
const _TO_SIGN := "res://.godot/rectphys/to-sign"
const _IN_APP := "Contents/Resources"
const _EXPORT_FLAGS := ["--export-release", "--export-debug", "--export-pack"]
## The page that Run in Browser exports.
const _PREVIEW_PAGE := "tmp_js_export.html"

## What is left to do once Godot has written its own files.
var _afterwards := Callable()
var _has_failed := false


## Export plugins take each file in name order. This one must come before "GDScript" to skip any.
func _get_name() -> String:
	return "Addon rectphys"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


func _get_export_options(_platform: EditorExportPlatform) -> Array[Dictionary]:
	return [
		{"option": {"name": _INCLUDE, "type": TYPE_BOOL}, "default_value": true},
		{"option": {"name": _EXTRA, "type": TYPE_STRING}, "default_value": ""},
		{"option": {"name": _RECORD, "type": TYPE_BOOL}, "default_value": false},
	]


func _get_export_option_warning(platform: EditorExportPlatform, option: String) -> String:
	if option != _INCLUDE or not get_option(_INCLUDE):
		return ""
	if platform.get_os_name() == "Web" and get_option("variant/thread_support"):
		return "With Thread Support, Godot needs a host that sends special headers."
	return _refusal(platform.get_os_name())


func _export_begin(_features: PackedStringArray, _debug: bool, path: String, _flags: int) -> void:
	_afterwards = Callable()
	_has_failed = false
	if not get_option(_INCLUDE):
		return
	var system := get_export_platform().get_os_name()
	var problem := _refusal(system)
	# A pack on its own is a patch or a mod for a game that has its engine.
	if problem or path.get_extension() == "pck":
		_report(problem)
		return
	path = ProjectSettings.globalize_path(path)
	path = path if path.is_absolute_path() else RectInterpreter.project_folder().path_join(path)
	var target := "web" if system == "Web" else "%s-%s" % [system.to_lower(), _architecture()]
	var options: PackedStringArray = ["--target=" + target]
	for pattern: String in get_option(_EXTRA).split(",", false):
		options.append("--include=" + pattern)
	if get_option(_RECORD):
		options.append("--record")
	if system == "Web":
		_afterwards = _add_to_page.bind(options, path)
	elif system == "macOS":
		_add_to_app(options, path)
	elif path.get_extension() != "zip":
		if _bundle(options, path.get_base_dir()):  # Godot's own copy would drop the run bits
			_offer_for_signing(path.get_base_dir(), target)
	elif _stage(options):
		add_shared_object(_staged().path_join(RectInterpreter.EXPORT_FOLDER), [], "")
		_offer_for_signing(_staged(), target)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if _EDITOR_ONLY.any(path.begins_with):
		skip()


func _export_end() -> void:
	if _afterwards.is_valid():
		_afterwards.call()
	_afterwards = Callable()
	var arguments := Array(OS.get_cmdline_args())
	if _has_failed and arguments.any(func(each: String) -> bool: return each in _EXPORT_FLAGS):
		# Godot is about to quit with 0, whatever a plugin has reported. The last word counts.
		(Engine.get_main_loop() as SceneTree).quit.call_deferred(1)


## Why a game for this system would have no working engine, or nothing if it would.
static func refusal(system: String, architecture: String) -> String:
	if system == "Web" or architecture in _ARCHITECTURES.get(system, []):
		return ""
	if system in _ARCHITECTURES:
		return (
			"This game's physics cannot run on %s for %s. Change the preset's architecture to %s."
			% [system, architecture, " or ".join(_ARCHITECTURES[system])]
		)
	return (
		"This game's physics cannot run on %s, which allows no second process. " % system
		+ "Export for the Web instead, and open that build in the device's browser."
	)


func _refusal(system: String) -> String:
	var problem := refusal(system, _architecture())
	return problem if problem or system != "macOS" else Signing.refusal_for_mac(get_export_preset())


## For Windows, Godot signs each file that it is given to copy, and nothing inside a folder.
func _offer_for_signing(root: String, target: String) -> void:
	if not (target.begins_with("windows") and get_option("codesign/enable")):
		return
	var copies := ProjectSettings.globalize_path(_TO_SIGN)
	_afterwards = Carried.remove_folder.bind(copies)
	for file in _files_in(root, RectInterpreter.EXPORT_FOLDER.path_join(target)):
		if Signing.is_unsigned_code(root.path_join(file)):
			DirAccess.make_dir_recursive_absolute(copies.path_join(file).get_base_dir())
			DirAccess.copy_absolute(root.path_join(file), copies.path_join(file))
			add_shared_object(copies.path_join(file), [], file.get_base_dir())


func _architecture() -> String:
	return str(get_option("binary_format/architecture"))


## File by file, since Godot takes a folder in an app for a framework and signs nothing in it.
func _add_to_app(options: PackedStringArray, app: String) -> void:
	if not _stage(options):
		return
	var programs := []
	for file in _files_in(_staged(), RectInterpreter.EXPORT_FOLDER):
		add_shared_object(_staged().path_join(file), [], _IN_APP.path_join(file.get_base_dir()))
		if file.ends_with(Carried.PROGRAM):
			programs.append(app.path_join(_IN_APP).path_join(file))
	# Godot sets the run bits only when it signs or zips.
	_afterwards = func() -> void:
		for program: String in programs.filter(FileAccess.file_exists):
			FileAccess.set_unix_permissions(program, Carried.RUNNABLE)


func _add_to_page(options: PackedStringArray, page: String) -> void:
	var folder := page.get_base_dir()
	if not FileAccess.file_exists(page) or not _bundle(options, folder):
		return
	if page.get_file() == _PREVIEW_PAGE:
		# The editor's server ignores folders in an address, and serves no archives.
		var engine := folder.path_join(RectInterpreter.EXPORT_FOLDER).path_join("web")
		for file in DirAccess.get_files_at(engine):
			var copy := folder.path_join(file + (".wasm" if ".zip" in file else ""))
			DirAccess.copy_absolute(engine.path_join(file), copy)


func _staged() -> String:
	return ProjectSettings.globalize_path(_STAGE)


## Bundles into a folder of the project's own, from which Godot then copies.
func _stage(options: PackedStringArray) -> bool:
	Carried.remove_folder(_staged())
	return _bundle(options, _staged())


func _files_in(root: String, folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	for name in DirAccess.get_files_at(root.path_join(folder)):
		if not name.begins_with("."):
			found.append(folder.path_join(name))
	for name in DirAccess.get_directories_at(root.path_join(folder)):
		found.append_array(_files_in(root, folder.path_join(name)))
	return found


func _bundle(options: PackedStringArray, folder: String) -> bool:
	var found := RectInterpreter.find()
	var problem := Carried.unpack() if found.source == RectInterpreter.FROM_ADDON else ""
	var python := RectInterpreter.locate(found.path)
	if python.is_empty():
		var remedy := problem if problem else "Press Set up in the rectphys panel."
		_report("No Python was found to pack the engine. " + remedy)
		return false
	var arguments := PackedStringArray(["-X", "utf8", "-u", "-m", "rectphys", "bundle"]) + options
	arguments.append_array(["--", RectInterpreter.project_folder(), folder])
	var command := RectCommand.new(python, arguments)
	_wait_for(command)
	if command.exit_code != 0:
		var cause := "\n".join(command.lines.slice(-8))
		_report(
			(
				"The engine was not packed with %s, so this export has no physics.\n%s"
				% [python, cause]
			)
		)
	return command.exit_code == 0


func _report(problem: String) -> void:
	if problem:
		_has_failed = true
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_ERROR, "rectphys", problem
		)


## Godot draws nothing while an export plugin works, but its title bar can still show progress.
func _wait_for(command: RectCommand) -> void:
	var title := EditorInterface.get_base_control().get_window().title
	while command.is_running():
		for line in command.poll():
			print("rectphys: ", line)
			DisplayServer.window_set_title("Exporting: " + line)
		DisplayServer.force_process_and_drop_events()
		OS.delay_msec(50)
	DisplayServer.window_set_title(title)
