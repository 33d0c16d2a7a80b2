@tool
extends ScrollContainer
## The ready-made pieces, and the designer's own scenes. Click one to paint with it, or drag it in.

const RectBuilding := preload("../building/building.gd")
const OwnScenes := preload("../building/own_scenes.gd")
const Pieces := preload("../parts/pieces.gd")
const Scene := preload("../scene.gd")
const Widgets := preload("widgets.gd")

## The rows. A piece that is in none joins the last.
const _ROWS := [
	["Hero", "Walker", "Knight", "Tank", "Goal", "Checkpoint", "Base", "Room", "HUD"],
	["Ground", "Ledge", "Lift", "Raft", "Crate", "Brick", "Crumbling", "Ladder", "Water", "Wind"],
	["Coin", "Heart", "Key", "Switch", "Door", "Locked Door", "Portal", "Spring", "Bump Block"],
	["Spikes", "Timed Spikes", "Pit", "Enemy", "Chaser", "Enemy Tank", "Cannon", "Spawner"],
]

var _building: RectBuilding
var _buttons: Dictionary[String, Button] = {}
var _own := HFlowContainer.new()
var _listed := PackedStringArray()
var _dialog := EditorFileDialog.new()
var _menu := PopupMenu.new()
## It lies over the viewport for the length of a drag, since Godot's takes only files and nodes.
var _catcher: Control


func _init(building: RectBuilding) -> void:
	name = "Pieces"
	_building = building
	size_flags_vertical = SIZE_EXPAND_FILL
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	vertical_scroll_mode = SCROLL_MODE_RESERVE
	var rows := Widgets.column(self, true)
	_own.name = "Own"
	rows.add_child(_own)
	for names: Array in _ROWS:
		rows.add_child(HFlowContainer.new())
		for piece: String in names:
			_add_piece(rows.get_child(-1), piece)
	for piece: String in Pieces.ALL:
		if piece not in _buttons:
			_add_piece(rows.get_child(-1), piece)
	_dialog.title = "Add Scenes to the Palette"
	_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILES
	_dialog.add_filter("*.tscn, *.scn", "Scenes")
	_dialog.files_selected.connect(building.add_scenes)
	add_child(_dialog)
	_menu.name = "Menu"
	_menu.add_item("Remove from the Palette")
	_menu.index_pressed.connect(_remove_scene.unbind(1))
	add_child(_menu)
	building.changed.connect(_refresh)
	ProjectSettings.settings_changed.connect(_refresh)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_refresh)
	_refresh()


func _process(_delta: float) -> void:
	if not get_viewport().gui_is_dragging():
		_remove_catcher()


func _exit_tree() -> void:
	_remove_catcher()


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return data is Dictionary and data.get("type") == "files"


func _drop_data(_at: Vector2, data: Variant) -> void:
	_building.add_scenes(data.files)


func ask_for_scenes() -> void:
	_dialog.popup_file_dialog()


func _add_piece(row: Control, piece: String) -> void:
	_add_button(row, piece, piece, Pieces.help(piece), Pieces.icon(piece))


func _add_button(
	row: Control, piece: String, text: String, help: String, icon: Texture2D
) -> Button:
	var button := Widgets.button(row, text, help, _building.toggle_piece.bind(piece))
	button.icon = icon
	button.toggle_mode = true
	button.theme_type_variation = &"FlatButton"
	button.set_drag_forwarding(_begin_drag.bind(piece).unbind(1), _can_drop_data, _drop_data)
	_buttons[piece] = button
	return button


func _refresh() -> void:
	if OwnScenes.paths() != _listed:
		_list_own_scenes()
	_own.visible = not _listed.is_empty()
	for piece in _buttons:
		_buttons[piece].set_pressed_no_signal(piece == _building.brush.piece)


func _list_own_scenes() -> void:
	for path in _listed:
		_own.remove_child(_buttons[path])
		_buttons[path].queue_free()
		_buttons.erase(path)
	_listed = OwnScenes.paths()
	for path in _listed:
		var help := path + "\nRight-click to remove it from the palette."
		var icon := Widgets.icon(&"PackedScene")
		var button := _add_button(_own, path, OwnScenes.title(path), help, icon)
		button.gui_input.connect(_offer_removal.bind(path))


func _offer_removal(event: InputEvent, path: String) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		_menu.set_item_metadata(0, path)
		_menu.popup(Rect2i(_buttons[path].get_screen_position() + click.position, Vector2i.ZERO))


func _remove_scene() -> void:
	OwnScenes.remove(_menu.get_item_metadata(0))
	_building.put_down()


func _begin_drag(piece: String) -> Dictionary:
	var preview := TextureRect.new()
	preview.texture = _buttons[piece].icon
	set_drag_preview(preview)
	_catcher = Control.new()
	_catcher.set_drag_forwarding(Callable(), _is_piece, _drop)
	_catcher.top_level = true
	_catcher.visible = Scene.canvas().is_visible_in_tree()
	EditorInterface.get_base_control().add_child(_catcher)
	_catcher.global_position = Scene.canvas().global_position
	_catcher.size = Scene.canvas().size
	return {"type": "rectphys_piece", "piece": piece}


func _remove_catcher() -> void:
	if is_instance_valid(_catcher):
		_catcher.queue_free()


func _is_piece(_at: Vector2, data: Variant) -> bool:
	return data is Dictionary and data.get("type") == "rectphys_piece"


func _drop(on_canvas: Vector2, data: Dictionary) -> void:
	var at := Scene.view().affine_inverse() * on_canvas
	_building.put_down()
	_building.place(data.piece, at, at)
