@tool
extends RefCounted
## Joins bodies by a drag: from the knob beside a selected one, or from any while Join is held.

signal finished(notice: String, goes_on: bool)

const Joins := preload("joins.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const RectPen := preload("../preview/pen.gd")
const Scene := preload("../scene.gd")
const RectSurvey := preload("../parts/survey.gd")
const Widgets := preload("../dock/widgets.gd")

const HINT := "Drag from a key, a switch, a coin or an enemy to a door, a goal or a lift."

const _COLOR := Color("ffb224")
## In screen pixels.
const _KNOB_RADIUS := 9.0
const _KNOB_GAP := 20.0
const _SLACK := 4.0

## Whether a drag may start on any body.
var is_held := false

var _survey: RectSurvey
var _start: RectBody
var _pointer := Vector2.ZERO


func _init(survey: RectSurvey) -> void:
	_survey = survey


func is_dragging() -> bool:
	return is_instance_valid(_start) and _start.is_inside_tree()


func cancel() -> void:
	is_held = false
	_start = null


## Where the selection's knob is, in the viewport's pixels. It is infinite if there is none.
func knob() -> Vector2:
	var holders := Scene.selected_bodies().filter(_has_knob)
	if holders.is_empty():
		return Vector2.INF
	var box := _box_of(holders[-1])
	return Vector2(box.end.x + _KNOB_GAP * EditorInterface.get_editor_scale(), box.get_center().y)


## Takes an event of the 2D viewport, and returns whether it was used.
func handle_input(event: InputEventMouse) -> bool:
	_pointer = event.position
	var click := event as InputEventMouseButton
	if click == null or click.button_index != MOUSE_BUTTON_LEFT:
		return false
	if click.pressed:
		if _pointer.distance_to(knob()) <= _KNOB_RADIUS * EditorInterface.get_editor_scale():
			_start = _selected_sources()[-1]
		elif is_held:
			_start = _under_pointer(_bodies().filter(_is_piece))
		return is_held or is_dragging()
	if not is_dragging():
		return false
	var notice := _finish()
	_start = null
	finished.emit(notice, click.shift_pressed)
	return true


func draw(overlay: Control) -> void:
	var pen := RectPen.new(overlay, Transform2D.IDENTITY)
	if is_dragging():
		var ends := _ends()
		var hovered := _under_pointer(ends)
		for body: RectBody in ends:
			var color := Color(_COLOR, 1.0 if body == hovered else 0.4)
			pen.ghost(Scene.corners(_box_of(body).grow(2)), color)
		for source in _dragged():
			pen.link(_box_of(source).get_center(), _pointer, _COLOR)
	elif knob().is_finite():
		var radius := _KNOB_RADIUS * EditorInterface.get_editor_scale()
		overlay.draw_circle(knob(), radius, Color(0.1, 0.1, 0.13, 0.85), true, -1, true)
		overlay.draw_circle(knob(), radius, _COLOR, false, 1, true)
		var place := Rect2(knob(), Vector2.ZERO).grow(0.7 * radius)
		overlay.draw_texture_rect(Widgets.icon(&"Instance"), place, false, _COLOR)


func _finish() -> String:
	var end := _under_pointer(_ends())
	if end == null:
		return "Nothing was joined. " + HINT
	if not Joins.can_join(_start, end):
		return Joins.join([end], _start, _survey)
	var sources := _dragged().filter(Joins.can_join.bind(end))
	return Joins.join(sources, end, _survey)


## One of several that are selected brings the others.
func _dragged() -> Array[RectBody]:
	var sources: Array[RectBody] = [_start]
	var selected := _selected_sources()
	for body in selected if _start in selected and not _is_portal(_start) else []:
		if body != _start and not _is_portal(body):
			sources.append(body)
	return sources


## The bodies that the drag can end on. One from a door goes back to its key.
func _ends() -> Array:
	var is_forward := Joins.source_of(_start) != null
	return _bodies().filter(
		func(body: RectBody) -> bool:
			if is_forward:
				return Joins.can_join(_start, body)
			return Joins.can_join(body, _start) and not _is_portal(body)
	)


func _is_portal(body: RectBody) -> bool:
	return Joins.source_of(body) is RectPortal


func _is_piece(body: RectBody) -> bool:
	if body.parts.any(func(part: RectPart) -> bool: return part is RectRoom):
		return false
	return not body.parts.is_empty() or not body.waypoints.is_empty() or body.controller != null


func _selected_sources() -> Array[RectBody]:
	var bodies: Array[RectBody] = []
	bodies.assign(Scene.selected_bodies().filter(_has_knob).map(Joins.stand_in))
	return bodies


func _has_knob(body: RectBody) -> bool:
	return body.is_visible_in_tree() and Joins.source_of(Joins.stand_in(body)) != null


func _bodies() -> Array:
	return Array(Scene.subtree(EditorInterface.get_edited_scene_root())).filter(
		func(node: Node) -> bool:
			return node is RectBody and node.is_visible_in_tree() and Scene.is_editable(node)
	)


## Of several, the smallest.
func _under_pointer(bodies: Array) -> RectBody:
	var found: RectBody
	for body: RectBody in bodies:
		var box := _box_of(body)
		if box.grow(_SLACK * EditorInterface.get_editor_scale()).has_point(_pointer):
			if found == null or box.get_area() < _box_of(found).get_area():
				found = body
	return found


func _box_of(body: RectBody) -> Rect2:
	return Painter.box_of(Scene.view_of(body) * Outlines.of_body(body))
