@tool
extends Node
## The tools for building: which is in hand, and what the mouse does with it.

signal changed
## A tool was taken in hand.
signal began

const RectBrush := preload("brush.gd")
const RectJoiner := preload("joiner.gd")
const OwnScenes := preload("own_scenes.gd")
const Pieces := preload("../parts/pieces.gd")
const RectPlacer := preload("placer.gd")
const Scene := preload("../scene.gd")
const StarterLevels := preload("starter_levels.gd")
const Strokes := preload("strokes.gd")
const RectSurvey := preload("../parts/survey.gd")
const ViewDialog := preload("view_dialog.gd")

var brush: RectBrush
var joiner: RectJoiner
var dialog := ViewDialog.new()
## What to do next, or what came of the last drag.
var notice := ""

var _placer := RectPlacer.new()
var _is_hidden: Callable


## `is_hidden` says whether a playback has the viewport.
func _init(survey: RectSurvey, is_hidden: Callable) -> void:
	_is_hidden = is_hidden
	brush = RectBrush.new(_placer)
	brush.painted.connect(_paint)
	joiner = RectJoiner.new(survey)
	joiner.finished.connect(_end_stroke)


func _enter_tree() -> void:
	EditorInterface.get_base_control().add_child(dialog)
	EditorInterface.get_editor_undo_redo().version_changed.connect(_drop_notice)


func _exit_tree() -> void:
	dialog.queue_free()


## The plugin hears the viewport only while a node that it edits is selected.
func _input(event: InputEvent) -> void:
	if _is_hidden.call() or not Scene.canvas().is_visible_in_tree():
		return
	var is_dragging := brush.is_dragging() or joiner.is_dragging()
	var mouse := Scene.on_canvas(event, is_dragging)
	var click := mouse as InputEventMouseButton
	var is_right := click != null and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT
	var is_used := is_busy() and (is_right or event.is_action_pressed(&"ui_cancel"))
	if is_used:
		put_down()
	elif mouse != null:
		is_used = brush.handle_input(mouse) if brush.piece else joiner.handle_input(mouse)
		if is_busy():
			changed.emit()
	if is_used:
		get_viewport().set_input_as_handled()


func is_busy() -> bool:
	return not brush.piece.is_empty() or joiner.is_held or joiner.is_dragging()


func draw(overlay: Control) -> void:
	if brush.piece:
		brush.draw(overlay)
	else:
		joiner.draw(overlay)


func put_down(new_notice := "") -> void:
	brush.piece = ""
	joiner.cancel()
	notice = new_notice
	changed.emit()


func toggle_piece(piece: String) -> void:
	var was_held := piece == brush.piece
	put_down(_refusal(piece))
	if piece == "HUD":
		place(piece, Vector2.ZERO, Vector2.ZERO)
	elif not was_held and notice.is_empty():
		brush.piece = piece
		_begin(Strokes.hint(piece))


func toggle_joining() -> void:
	var was_held := joiner.is_held
	put_down()
	if not was_held:
		joiner.is_held = true
		_begin(RectJoiner.HINT)


## Points are in the scene's global space. A scene with no world first asks for its view.
func place(piece: String, from: Vector2, to: Vector2) -> void:
	if _refusal(piece):
		put_down(_refusal(piece))
	elif _placer.has_world() or piece == "HUD":
		_place(false, "", piece, from, to)
	else:
		dialog.ask("", _place.bind(piece, from, to))


func new_level() -> void:
	put_down()
	var count := 1
	while FileAccess.file_exists(_level_path("level_%d" % count)):
		count += 1
	dialog.ask("level_%d" % count, _make_level)


func add_scenes(paths: PackedStringArray) -> void:
	put_down(" ".join(Array(paths).map(OwnScenes.add)).strip_edges())


func _begin(hint: String) -> void:
	notice = hint + " Shift keeps it in hand, and Escape cancels."
	EditorInterface.set_main_screen_editor("2D")
	began.emit()
	changed.emit()


func _paint(from: Vector2, to: Vector2, goes_on: bool) -> void:
	var piece := brush.piece
	_end_stroke(notice if goes_on else "", goes_on)
	place(piece, from, to)


func _end_stroke(new_notice: String, goes_on: bool) -> void:
	if goes_on:
		notice = new_notice
		changed.emit()
	else:
		put_down(new_notice)


func _drop_notice() -> void:
	if notice and not is_busy():
		put_down()


func _place(is_top_down: bool, _name: String, piece: String, from: Vector2, to: Vector2) -> String:
	if EditorInterface.get_edited_scene_root() == null:
		var level := Node2D.new()
		level.name = "Level"
		EditorInterface.add_root_node(level)
	var said := _placer.place(piece, from, to, is_top_down)
	if said:
		notice = said
		changed.emit()
	return ""


func _refusal(piece: String) -> String:
	if piece in Pieces.ALL:
		return ""
	var root := EditorInterface.get_edited_scene_root()
	if root != null and Scene.is_made_of(piece, root.scene_file_path):
		return "%s is this scene, or has it inside, so it cannot go here." % piece.get_file()
	return "" if RectPlacer.box_of(piece).has_area() else "%s is no 2D scene." % piece.get_file()


## Beside the open scene.
func _level_path(level_name: String) -> String:
	var root := EditorInterface.get_edited_scene_root()
	var folder := root.scene_file_path.get_base_dir() if root else ""
	return (folder if folder else "res://").path_join(level_name + ".tscn")


func _make_level(is_top_down: bool, typed: String) -> String:
	var level_name := typed.strip_edges().trim_suffix(".tscn")
	if not level_name.is_valid_filename() or level_name.begins_with("."):
		return 'Type a name that has none of : / \\ ? * " | % < > and no dot in front.'
	var path := _level_path(level_name)
	if FileAccess.file_exists(path):
		return "%s is there already. Choose another name." % path.get_file()
	var error := StarterLevels.save(path, is_top_down)
	if error != OK:
		return "%s cannot be saved: %s." % [path, error_string(error)]
	_open.call_deferred(path)
	return ""


func _open(path: String) -> void:
	EditorInterface.get_resource_filesystem().update_file(path)
	EditorInterface.open_scene_from_path(path)
	EditorInterface.set_main_screen_editor("2D")
	# Godot sets the view of a scene that it has opened in the frames that follow.
	for _frame in 2:
		await get_tree().process_frame
	Scene.frame(StarterLevels.BOUNDS.grow(16))
	put_down("%s is ready. Press F6 to play it." % path.get_file())
