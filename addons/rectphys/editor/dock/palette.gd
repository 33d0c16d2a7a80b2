@tool
extends HBoxContainer
## The ready-made pieces. Drag one into the 2D viewport, or click it to add it in the middle.

const Pieces := preload("../parts/pieces.gd")
const Placer := preload("../parts/placer.gd")
const Scene := preload("../scene.gd")
const Widgets := preload("widgets.gd")

var _placer := Placer.new()
## It lies over the viewport for the length of a drag, since Godot's takes only files and nodes.
var _catcher: Control


func _init() -> void:
	name = "Pieces"
	Widgets.heading(self, "Pieces")
	var flow := HFlowContainer.new()
	flow.name = "List"
	flow.size_flags_horizontal = SIZE_EXPAND_FILL
	add_child(flow)
	for piece: String in Pieces.ALL:
		var help := Pieces.help(piece) + "\nDrag it into the level, or click."
		var button := Widgets.button(flow, piece, help, _add_in_the_middle.bind(piece))
		button.icon = Pieces.icon(piece)
		button.theme_type_variation = &"FlatButton"
		button.set_drag_forwarding(
			_begin_drag.bind(piece, button).unbind(1), Callable(), Callable()
		)


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAG_END or what == NOTIFICATION_PREDELETE:
		if is_instance_valid(_catcher):
			_catcher.queue_free()


func _add_in_the_middle(piece: String) -> void:
	EditorInterface.set_main_screen_editor("2D")
	_place(piece, _canvas().size / 2)


func _begin_drag(piece: String, button: Button) -> Dictionary:
	var preview := TextureRect.new()
	preview.texture = button.icon
	button.set_drag_preview(preview)
	_catcher = Control.new()
	_catcher.set_drag_forwarding(Callable(), _can_drop, _drop)
	_catcher.top_level = true
	_catcher.visible = _canvas().is_visible_in_tree()
	EditorInterface.get_base_control().add_child(_catcher)
	_catcher.global_position = _canvas().global_position
	_catcher.size = _canvas().size
	return {"type": "rectphys_piece", "piece": piece}


func _can_drop(_at: Vector2, data: Variant) -> bool:
	return data is Dictionary and data.get("type") == "rectphys_piece"


func _drop(at: Vector2, data: Dictionary) -> void:
	_place(data.piece, at)


func _place(piece: String, on_canvas: Vector2) -> void:
	if EditorInterface.get_edited_scene_root() == null:
		var level := Node2D.new()
		level.name = "Level"
		EditorInterface.add_root_node(level)
	_placer.place(piece, Scene.view().affine_inverse() * on_canvas)


func _canvas() -> Control:
	return EditorInterface.get_editor_viewport_2d().get_parent()
