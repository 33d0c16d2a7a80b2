@tool
extends RefCounted
## The designer's own scenes in the palette. The list is in the project, so a team shares it.

const SETTING := "rectphys/editor/palette_scenes"


static func paths() -> PackedStringArray:
	var found := PackedStringArray()
	for entry: String in _entries():
		var path := _path_of(entry)
		if path and path not in found and FileAccess.file_exists(path):
			found.append(path)
	return found


static func title(path: String) -> String:
	return path.get_file().get_basename().capitalize()


## Returns why it cannot be a piece, or "".
static func add(path: String) -> String:
	var is_scene := path.get_extension() in ["tscn", "scn"] and ResourceLoader.exists(path)
	var top := instance(path) if is_scene else null
	if top == null:
		return "%s is no 2D scene, so it cannot be a piece." % path.get_file()
	top.free()
	if path not in paths():
		# By its uid, it is still found after a move.
		_save(_entries() + PackedStringArray([ResourceUID.path_to_uid(path)]))
	return ""


static func remove(path: String) -> void:
	_save(Array(_entries()).filter(func(entry: String) -> bool: return _path_of(entry) != path))


## Null unless its root is a Node2D.
static func instance(path: String) -> Node2D:
	var scene := load(path) as PackedScene
	var top := scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE) if scene else null
	if top != null and top is not Node2D:
		top.free()
		return null
	return top


static func _entries() -> PackedStringArray:
	return ProjectSettings.get_setting(SETTING, PackedStringArray())


static func _path_of(entry: String) -> String:
	if not entry.begins_with("uid://"):
		return entry
	var id := ResourceUID.text_to_id(entry)
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else ""


static func _save(entries: PackedStringArray) -> void:
	ProjectSettings.set_setting(SETTING, entries)
	ProjectSettings.save()
