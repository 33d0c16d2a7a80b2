@tool
extends Node
## Makes a click on a body select it.
##
## Godot's 2D editor can hit only built-in shapes, and it selects the nearest editable owner of
## what it hits. So for the length of one click, each body under the pointer owns an invisible
## polygon. Selecting, dragging, snapping, locks and groups are then all Godot's own.

const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const Scene := preload("../scene.gd")

## In screen pixels.
const _EDGE := 6.0

var _stand_ins: Array[Polygon2D] = []


func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or not click.pressed or click.button_index > MOUSE_BUTTON_RIGHT:
		return
	var canvas := Scene.canvas()
	if not canvas.is_visible_in_tree() or not canvas.get_global_rect().has_point(click.position):
		return
	var point := click.position - canvas.global_position
	for node in Scene.subtree(EditorInterface.get_edited_scene_root()):
		if node is RectBody and _is_hit(node, point):
			_add_stand_in(node)
	_remove_stand_ins.call_deferred()


func _is_hit(body: RectBody, point: Vector2) -> bool:
	var to_view := Scene.view_of(body)
	if not body.is_visible_in_tree() or to_view.determinant() == 0:
		return false
	# A room is picked by its edge, or it would take every click on the floor.
	if body.parts.any(func(part: RectPart) -> bool: return part is RectRoom):
		var box := Painter.box_of(to_view * Outlines.of_body(body))
		var inner := box.grow(-_EDGE * EditorInterface.get_editor_scale())
		if inner.has_area() and inner.has_point(point):
			return false
	return Geometry2D.is_point_in_polygon(to_view.affine_inverse() * point, Outlines.of_body(body))


func _add_stand_in(body: RectBody) -> void:
	var stand_in := Polygon2D.new()
	stand_in.polygon = Outlines.of_body(body)
	stand_in.color = Color.TRANSPARENT
	if body.has_meta(&"_edit_lock_"):
		stand_in.set_meta(&"_edit_lock_", true)
	body.add_child(stand_in, false, INTERNAL_MODE_BACK)
	stand_in.owner = body
	_stand_ins.append(stand_in)


func _remove_stand_ins() -> void:
	var selection := EditorInterface.get_selection()
	for stand_in in _stand_ins:
		if not is_instance_valid(stand_in):
			continue
		# What a scene's root or an editable instance owns is editable, so Godot selects that itself.
		if stand_in in selection.get_selected_nodes():
			selection.remove_node(stand_in)
			selection.add_node(stand_in.get_parent())
			EditorInterface.edit_node(stand_in.get_parent())
		stand_in.free()
	_stand_ins.clear()
