@tool
extends RefCounted
## The 2D editor's own snapping, for our handles.
##
## Godot has no API for it, so this reads the toolbar, the Configure Snap dialog and the state
## saved with the scene. If a later Godot moves those, handles still snap to whole pixels.

const _DEFAULT := Rect2(0, 0, 8, 8)

var _toolbar_owner: Node
var _toggle: Button
var _fields: Array[Node] = []
## Offset and step, as confirmed in this session, by the id of the scene's root.
var _configured: Dictionary[int, Rect2] = {}


func _init() -> void:
	# From Godot 4.8 the 2D editor is a dock, and no longer in the main screen.
	var editor: Node = EditorInterface.get_editor_viewport_2d()
	while editor != null and editor.get_class() != "CanvasItemEditor":
		editor = editor.get_parent()
	if editor == null:
		push_warning("rectphys: this Godot's grid cannot be read, so handles snap to whole pixels.")
	else:
		_toolbar_owner = editor
		for dialog in editor.find_children("*", "SnapDialog", true, false):
			_fields = dialog.find_children("*", "SpinBox", true, false)
			dialog.confirmed.connect(_on_configured)


## The step (as size) and offset (as position) of the grid in force.
func current() -> Rect2:
	if not is_on():
		return Rect2(0, 0, 1, 1)
	var root := EditorInterface.get_edited_scene_root()
	return _configured.get(root.get_instance_id(), _saved_with(root.scene_file_path))


static func snap(point: Vector2, grid: Rect2) -> Vector2:
	return (point - grid.position).snapped(grid.size) + grid.position


func is_on() -> bool:
	if not _toggle and _toolbar_owner:
		var icon := EditorInterface.get_editor_theme().get_icon(&"SnapGrid", &"EditorIcons")
		for button: Button in _toolbar_owner.find_children("*", "Button", true, false):
			if button.toggle_mode and button.icon == icon:
				_toggle = button
				break
	return _toggle != null and _toggle.button_pressed


func _on_configured() -> void:
	var root := EditorInterface.get_edited_scene_root()
	if root and _fields.size() >= 4:
		var grid := Rect2(_fields[0].value, _fields[1].value, _fields[2].value, _fields[3].value)
		_configured[root.get_instance_id()] = grid


func _saved_with(scene_path: String) -> Rect2:
	var folder := EditorInterface.get_editor_paths().get_project_settings_dir()
	var file_name := "%s-editstate-%s.cfg" % [scene_path.get_file(), scene_path.md5_text()]
	var file := ConfigFile.new()
	if file.load(folder.path_join(file_name)) != OK:
		return _DEFAULT
	var state: Dictionary = file.get_value("editor_states", "2D", {})
	return Rect2(state.get("grid_offset", _DEFAULT.position), state.get("grid_step", _DEFAULT.size))
