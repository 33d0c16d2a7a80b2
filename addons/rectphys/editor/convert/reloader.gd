@tool
extends RefCounted
## Has the editor let go of its scenes, and take up files that were changed behind its back.

var _open := PackedStringArray()
var _current := ""


## A scene that was never saved stays open, since closing it would lose it.
func close_scenes() -> void:
	var root := EditorInterface.get_edited_scene_root()
	_current = root.scene_file_path if root != null else ""
	for path in EditorInterface.get_open_scenes():
		if path:
			_open.append(path)
			EditorInterface.open_scene_from_path(path)
			if EditorInterface.get_edited_scene_root().scene_file_path == path:
				EditorInterface.close_scene()


func reopen(files: Array) -> void:
	var file_system := EditorInterface.get_resource_filesystem()
	var tree := Engine.get_main_loop() as SceneTree
	await tree.process_frame
	for path: String in files:
		file_system.update_file(path)
	_reload_scripts(files.filter(func(path: String) -> bool: return path.ends_with(".gd")))
	for path: String in files:
		if path.get_extension() in ["tscn", "tres"] and ResourceLoader.has_cached(path):
			if FileAccess.file_exists(path):
				ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
	if "res://project.godot" in files:
		_take_autoloads()
	await tree.process_frame
	for path in _open:
		if FileAccess.file_exists(path):
			EditorInterface.open_scene_from_path(path)
			await tree.process_frame
	if FileAccess.file_exists(_current):
		EditorInterface.open_scene_from_path(_current)


## All get their new text before any is compiled, since each may name the others.
func _reload_scripts(paths: Array) -> void:
	var scripts := paths.filter(ResourceLoader.has_cached).map(load)
	var editor := EditorInterface.get_script_editor()
	var shown := editor.get_current_script()
	for script: Script in scripts:
		var text := FileAccess.get_file_as_string(script.resource_path)
		# A tab that kept the old text would write it back at the next save.
		if script in editor.get_open_scripts():
			EditorInterface.edit_script(script, -1, 0, false)
			var tab := editor.get_current_editor().get_base_editor() as CodeEdit
			tab.text = text
			tab.tag_saved_version()
		script.source_code = text
	if shown != null and not shown.is_built_in():
		EditorInterface.edit_script(shown, -1, 0, false)
	scripts.sort_custom(func(a: Script, b: Script) -> bool: return _depth(a) < _depth(b))
	for script: Script in scripts:
		script.reload(true)
		ResourceLoader.load(script.resource_path, "", ResourceLoader.CACHE_MODE_REPLACE)


static func _depth(script: Script) -> int:
	return 0 if script == null else 1 + _depth(script.get_base_script())


func _take_autoloads() -> void:
	var file := ConfigFile.new()
	if file.load("res://project.godot") != OK:
		return
	var names := file.get_section_keys("autoload") if file.has_section("autoload") else []
	for property in ProjectSettings.get_property_list():
		if property.name.begins_with("autoload/"):
			ProjectSettings.set_setting(property.name, null)
	for name: String in names:
		ProjectSettings.set_setting("autoload/" + name, file.get_value("autoload", name))
	ProjectSettings.save()
