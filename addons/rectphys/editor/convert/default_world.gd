@tool
extends Node
## Keeps a copy of the project's default world in the editor, for scenes that have no world.

## The edited scene's bodies have another world, or none.
signal changed

var _world: RectWorld
var _state := []


func _enter_tree() -> void:
	ProjectSettings.settings_changed.connect(refresh)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(refresh)


func _exit_tree() -> void:
	RectWorld.rectphys_default = null


## A scene whose root is a body is a piece of a level, and gets none.
func refresh() -> void:
	var path := "" if EditorInterface.get_edited_scene_root() is RectBody else _find()
	var state := [path, FileAccess.get_modified_time(path) if path else 0]
	if state == _state:
		return
	_state = state
	RectWorld.rectphys_default = null
	if _world != null:
		_world.queue_free()
	_world = load(path).instantiate() as RectWorld if path else null
	if _world != null:
		add_child(_world)
		RectWorld.rectphys_default = _world if _world.is_default else null
	changed.emit()


func _find() -> String:
	for property in ProjectSettings.get_property_list():
		if property.name.begins_with("autoload/"):
			var path := ResourceUID.ensure_path(
				str(ProjectSettings.get(property.name)).trim_prefix("*")
			)
			if path.ends_with(".tscn") and "is_default" in FileAccess.get_file_as_string(path):
				return path
	return ""
