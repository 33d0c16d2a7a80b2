@tool
extends RefCounted
## Finds the program that runs the engine.

const MODULE: PackedStringArray = ["-m", "rectphys.bridge"]
const EXPORT_FOLDER := "rectphys-engine"


## Returns {path, arguments, source}. `path` is empty when nothing was found, and `source` says in
## words where it came from.
static func find() -> Dictionary:
	var windows := OS.get_name() == "Windows"
	var named := OS.get_environment("RECTPHYS_PYTHON")
	if not named.is_empty():
		return _python(named, "RECTPHYS_PYTHON")
	if OS.has_feature("template"):
		var packed := export_folder().path_join(EXPORT_FOLDER + (".exe" if windows else ""))
		if FileAccess.file_exists(packed):
			return {"path": packed, "arguments": PackedStringArray(), "source": "this export"}
	var recorded := _recorded()
	if FileAccess.file_exists(recorded):
		return _python(recorded, record_path())
	var local := project_folder().path_join(
		".venv/Scripts/python.exe" if windows else ".venv/bin/python"
	)
	if FileAccess.file_exists(local):
		return _python(local, "the project's .venv")
	for name: String in ["python", "python3"] if windows else ["python3", "python"]:
		if not locate(name).is_empty():
			return _python(locate(name), "PATH")
	return _python("", "")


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


## The folder that `res://` stands for. An export keeps its behaviours beside the engine.
static func project_folder() -> String:
	if OS.has_feature("template"):
		return export_folder().path_join("project")
	return ProjectSettings.globalize_path("res://").trim_suffix("/")


static func export_folder() -> String:
	return OS.get_executable_path().get_base_dir().path_join(EXPORT_FOLDER)


## Where `rectphys install` records the interpreter.
static func record_path() -> String:
	return OS.get_config_dir().path_join("rectphys/interpreter.json")


static func _python(path: String, source: String) -> Dictionary:
	return {"path": path, "arguments": MODULE, "source": source}


static func _recorded() -> String:
	var json := JSON.new()
	if not FileAccess.file_exists(record_path()):
		return ""
	if json.parse(FileAccess.get_file_as_string(record_path())) != OK:
		return ""
	if json.data is not Dictionary or str(json.data.get("version")).to_int() != 1:
		return ""
	var projects: Variant = json.data.get("projects")
	if projects is Dictionary and FileAccess.file_exists(str(projects.get(project_folder(), ""))):
		return projects[project_folder()]
	return str(json.data.get("python", ""))
