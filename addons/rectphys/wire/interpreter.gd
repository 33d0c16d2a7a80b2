@tool
extends RefCounted
## Finds the program that runs the engine. `setup/interpreter.py` looks in the same order.

const Carried := preload("carried.gd")

const MODULE: PackedStringArray = ["-X", "utf8", "-m", "rectphys.bridge"]
const EXPORT_FOLDER := "rectphys-engine"
const FROM_EXPORT := "this export"
const FROM_ADDON := "the addon"

const _RECORD := "rectphys/interpreter.json"


class RectProgram:
	## Empty when nothing was found.
	var path: String
	## Where it came from, in words. If that is `FROM_ADDON`, call `Carried.unpack` before running it.
	var source: String

	func _init(its_path := "", its_source := "") -> void:
		path = its_path
		source = its_source

	func _to_string() -> String:
		return "%s (from %s)" % [path, source]


static func find() -> RectProgram:
	var windows := OS.get_name() == "Windows"
	var named := OS.get_environment("RECTPHYS_PYTHON")
	if not named.is_empty():
		return RectProgram.new(named, "RECTPHYS_PYTHON")
	var local := ".venv/Scripts/python.exe" if windows else ".venv/bin/python"
	var choices: Array = (
		[[Carried.program_in(runtime_folder()), FROM_EXPORT]] if is_export() else []
	)
	choices += _recorded() + [[project_folder().path_join(local), "the project's .venv"]]
	for choice: Array in choices:
		if FileAccess.file_exists(choice[0]):
			return RectProgram.new(choice[0], choice[1])
	var carried := Carried.program()
	if not carried.is_empty():
		return RectProgram.new(carried, FROM_ADDON)
	for name: String in ["python", "python3"] if windows else ["python3", "python"]:
		if not locate(name).is_empty():
			return RectProgram.new(locate(name), "PATH")
	return RectProgram.new()


## The file that a path or a bare command names, or "" when there is none.
static func locate(program: String) -> String:
	if "/" in program or "\\" in program:
		return program if FileAccess.file_exists(program) else ""
	var windows := OS.get_name() == "Windows"
	for folder in OS.get_environment("PATH").split(";" if windows else ":", false):
		for suffix: String in [".exe", ""] if windows else [""]:
			if FileAccess.file_exists(folder.path_join(program + suffix)):
				return folder.path_join(program + suffix)
	return ""


## A debug template can also run a project from its folder, and is then no export.
static func is_export() -> bool:
	return OS.has_feature("template") and FileAccess.file_exists("res://project.binary")


## The folder that `res://` stands for. An export keeps its behaviours beside the engine.
static func project_folder() -> String:
	if is_export():
		return export_folder().path_join("project")
	return ProjectSettings.globalize_path("res://").trim_suffix("/")


## On the web, this is a folder in Pyodide's memory.
static func export_folder() -> String:
	if OS.has_feature("web"):
		return "/" + EXPORT_FOLDER
	var beside := OS.get_executable_path().get_base_dir()
	if OS.get_name() == "macOS":
		beside = beside.get_base_dir().path_join("Resources")
	return beside.path_join(EXPORT_FOLDER)


## An export's Python for this machine.
static func runtime_folder() -> String:
	return export_folder().path_join(Carried.host())


## Where `rectphys install` may have recorded an interpreter, newest first. It may have run outside
## Flatpak while Godot runs inside, or in a Microsoft Store Python, whose files Windows redirects.
static func record_paths() -> Array:
	var folders := [OS.get_config_dir()]
	if OS.has_environment("FLATPAK_ID"):
		var named := OS.get_environment("HOST_XDG_CONFIG_HOME")
		folders.append(named if named else OS.get_environment("HOME").path_join(".config"))
	var apps := OS.get_environment("LOCALAPPDATA").path_join("Packages")
	if OS.has_environment("LOCALAPPDATA") and DirAccess.dir_exists_absolute(apps):
		for app in DirAccess.get_directories_at(apps):
			if app.begins_with("PythonSoftwareFoundation."):
				folders.append(apps.path_join(app).path_join("LocalCache/Roaming"))
	var paths := folders.map(func(folder: String) -> String: return folder.path_join(_RECORD))
	paths = paths.filter(FileAccess.file_exists)
	paths.sort_custom(
		func(a: String, b: String) -> bool:
			return FileAccess.get_modified_time(a) > FileAccess.get_modified_time(b)
	)
	return paths


## [path, source] for this project's recorded Pythons, then for those recorded last for any.
static func _recorded() -> Array:
	var own := []
	var general := []
	for path: String in record_paths():
		var json := JSON.new()
		if json.parse(FileAccess.get_file_as_string(path)) != OK:
			continue
		if json.data is Dictionary and str(json.data.get("version")).to_int() == 1:
			var projects: Variant = json.data.get("projects")
			if projects is Dictionary:
				own.append([str(projects.get(project_folder(), "")), path])
			general.append([str(json.data.get("python", "")), path])
	return own + general
