@tool
extends RefCounted
## The handles of the selected body: its size, corners, offset, polygon's points and waypoints.

enum RectRole { SIZE, RADIUS, OFFSET, POINT, NEW_POINT, WAYPOINT, NEW_WAYPOINT }

const Describe := preload("../../sync/describe.gd")
const Grid := preload("grid.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const Scene := preload("../scene.gd")

const _ACTIONS := {
	RectRole.SIZE: "Resize Body",
	RectRole.RADIUS: "Round Corners",
	RectRole.OFFSET: "Move Shape",
	RectRole.POINT: "Move Polygon Point",
	RectRole.NEW_POINT: "Add Polygon Point",
	RectRole.WAYPOINT: "Move Waypoint",
	RectRole.NEW_WAYPOINT: "Add Waypoint",
}
const _EDITED: Array[StringName] = [
	&"position", &"size", &"corner_radius", &"shape_offset", &"polygon", &"waypoints"
]
const _SIDES: Array[Vector2] = [
	Vector2(-1, -1),
	Vector2(1, -1),
	Vector2(1, 1),
	Vector2(-1, 1),
	Vector2(0, -1),
	Vector2(1, 0),
	Vector2(0, 1),
	Vector2(-1, 0),
]
const _CORNERS := 4
## In screen pixels.
const _REACH := 7.0
const _SMALLEST_SIZE := 1.0
const _FORM_COLOR := Color(0.45, 0.9, 1.0)
## How far outside the shape the handles of the radius and the offset are, in reaches.
const _STAND_OFF := 2.5
const _ROUTE_COLOR := Color(1.0, 0.75, 0.3)

var _grid := Grid.new()
var _drag: RectDrag


class RectHandle:
	var role: RectRole
	var index: int
	## In the scene's global space.
	var at: Vector2

	func _init(its_role: RectRole, its_index: int, place: Vector2) -> void:
		role = its_role
		index = its_index
		at = place


class RectDrag:
	var body: RectBody
	var handle: RectHandle
	var grid: Rect2
	## From the pointer to the handle, so that the handle does not jump when it is grabbed.
	var grip: Vector2
	var transform: Transform2D
	var before := {}
	var after := {}


## Returns true if the event was used.
func handle_input(event: InputEvent) -> bool:
	if _drag and not is_instance_valid(_drag.body):
		_drag = null
	if _drag:
		return _continue_drag(event)
	var click := event as InputEventMouseButton
	var body := Scene.selected_body()
	if not click or not click.pressed or not body:
		return false
	var handle := _handle_at(body, click.position)
	if handle and click.button_index == MOUSE_BUTTON_LEFT:
		_begin_drag(body, handle, click.position)
		return true
	return handle != null and click.button_index == MOUSE_BUTTON_RIGHT and _remove(body, handle)


func draw(overlay: Control) -> void:
	var body := Scene.selected_body()
	if not body or not body.is_visible_in_tree():
		return
	var outline := Scene.view_of(body) * Outlines.of_body(body)
	outline.append(outline[0])
	overlay.draw_polyline(outline, Color.WHITE, 1.0, true)
	for handle in _handles_of(body):
		_draw_handle(overlay, handle.role, (Scene.view() * handle.at).round())


func _draw_handle(overlay: Control, role: RectRole, at: Vector2) -> void:
	var color := _ROUTE_COLOR if role >= RectRole.WAYPOINT else Color.WHITE
	if role == RectRole.NEW_POINT or role == RectRole.NEW_WAYPOINT:
		var icon := overlay.get_theme_icon(&"EditorHandleAdd", &"EditorIcons")
		overlay.draw_texture(icon, at - icon.get_size() / 2, color)
	elif role == RectRole.RADIUS:
		overlay.draw_circle(at, 0.6 * _reach(), Color.BLACK, false, 4, true)
		overlay.draw_circle(at, 0.6 * _reach(), _FORM_COLOR, false, 2, true)
	elif role == RectRole.OFFSET:
		var icon := overlay.get_theme_icon(&"ToolMove", &"EditorIcons")
		overlay.draw_circle(at, icon.get_width() * 0.6, Color(0, 0, 0, 0.6), true, -1, true)
		overlay.draw_texture(icon, at - icon.get_size() / 2, _FORM_COLOR)
	elif role == RectRole.SIZE:
		var square := Rect2(at, Vector2.ZERO).grow(roundf(0.4 * _reach()))
		overlay.draw_rect(square.grow(1), Color.BLACK)
		overlay.draw_rect(square, color)
	else:
		overlay.draw_circle(at, 0.6 * _reach() + 1, Color.BLACK, true, -1, true)
		overlay.draw_circle(at, 0.6 * _reach(), color, true, -1, true)


func _handles_of(body: RectBody) -> Array[RectHandle]:
	var handles: Array[RectHandle] = []
	if body.has_meta(&"_edit_lock_") or body.global_transform.determinant() == 0:
		return handles
	if _has_route(body):
		var stops := _route_space(body) * _route(body)
		for index in body.waypoints.size():
			handles.append(RectHandle.new(RectRole.WAYPOINT, index, stops[index + 1]))
			_add_midpoint(handles, RectRole.NEW_WAYPOINT, index, stops[index], stops[index + 1])
	var space := body.global_transform.translated_local(body.shape_offset)
	var points := space * body.polygon
	for index in points.size():
		handles.append(RectHandle.new(RectRole.POINT, index, points[index]))
		_add_midpoint(handles, RectRole.NEW_POINT, index, points[index - 1], points[index])
	if points.is_empty():
		# On a body that is small on screen, the sides' handles would leave nothing to drag it by.
		var on_screen := (body.size * Scene.view_of(body).get_scale()).abs()
		var is_small := maxf(on_screen.x, on_screen.y) < 5 * _reach()
		for index in _CORNERS if is_small else _SIDES.size():
			handles.append(
				RectHandle.new(RectRole.SIZE, index, space * (_SIDES[index] * body.size / 2))
			)
	return handles + _form_handles(body)


## They stand outside the shape, where they are in the way of no other.
func _form_handles(body: RectBody) -> Array[RectHandle]:
	var box := Painter.box_of(Outlines.of_body(body))
	var gap := _STAND_OFF * _reach() / Scene.view_of(body).y.length()
	var below := Vector2(box.position.x, box.end.y + gap)
	var handles: Array[RectHandle] = [
		RectHandle.new(RectRole.OFFSET, 0, body.global_transform * below)
	]
	if body.polygon.is_empty():
		var above := Vector2(
			box.end.x - _radius_within(body, body.corner_radius), box.position.y - gap
		)
		handles.append(RectHandle.new(RectRole.RADIUS, 0, body.global_transform * above))
	return handles


func _radius_within(body: RectBody, radius: float) -> float:
	return clampf(radius, 0.0, minf(body.size.x, body.size.y) / 2)


func _add_midpoint(
	handles: Array[RectHandle], role: RectRole, index: int, from: Vector2, to: Vector2
) -> void:
	if Scene.view().basis_xform(to - from).length() > 6 * _reach():
		handles.append(RectHandle.new(role, index, (from + to) / 2))


func _handle_at(body: RectBody, point: Vector2) -> RectHandle:
	var nearest: RectHandle = null
	# Nearer to the centre than to a handle is a move, however small the body is on screen.
	var distance := minf(_reach(), point.distance_to(Scene.view_of(body) * body.shape_offset) + 0.5)
	for handle in _handles_of(body):
		if point.distance_to(Scene.view() * handle.at) < distance:
			distance = point.distance_to(Scene.view() * handle.at)
			nearest = handle
	return nearest


func _begin_drag(body: RectBody, handle: RectHandle, point: Vector2) -> void:
	_drag = RectDrag.new()
	_drag.body = body
	_drag.handle = handle
	_drag.grid = _grid.current()
	_drag.grip = handle.at - Scene.view().affine_inverse() * point
	_drag.transform = body.global_transform
	for property in _EDITED:
		_drag.before[property] = Scene.copy_of(body.get(property))
	if handle.role == RectRole.NEW_POINT or handle.role == RectRole.NEW_WAYPOINT:
		_drag_to(point, false)


func _continue_drag(event: InputEvent) -> bool:
	var click := event as InputEventMouseButton
	if event is InputEventMouseMotion:
		_drag_to(event.position, event.alt_pressed)
	elif click and click.button_index == MOUSE_BUTTON_LEFT and not click.pressed:
		_end_drag(true)
	elif (
		event.is_action_pressed(&"ui_cancel")
		or (click and click.button_index == MOUSE_BUTTON_RIGHT)
	):
		_end_drag(false)
	else:
		return false
	return true


func _drag_to(point: Vector2, from_center: bool) -> void:
	var body := _drag.body
	var target := Scene.view().affine_inverse() * point + _drag.grip
	var moved := _drag.transform.affine_inverse().basis_xform(target - _drag.handle.at)
	match _drag.handle.role:
		RectRole.SIZE:
			_drag.after = _resized(Grid.snap(target, _drag.grid), from_center)
		RectRole.RADIUS:
			var radius := _radius_within(body, _drag.before.corner_radius) - moved.x
			_drag.after = {&"corner_radius": _radius_within(body, roundf(radius))}
		RectRole.OFFSET:
			var offset: Vector2 = _drag.before.shape_offset + moved
			_drag.after = {&"shape_offset": offset.snapped(_drag.grid.size)}
		RectRole.POINT, RectRole.NEW_POINT:
			var local := _drag.transform.affine_inverse() * Grid.snap(target, _drag.grid)
			_drag.after = {&"polygon": _with_point(_drag.before.polygon, local - body.shape_offset)}
		RectRole.WAYPOINT, RectRole.NEW_WAYPOINT:
			# The offset is what snaps, so a platform that starts on the grid stops on it.
			var offset := _route_space(body).affine_inverse() * target
			offset = offset.snapped(_drag.grid.size)
			_drag.after = {&"waypoints": _with_point(_drag.before.waypoints, offset)}
	for property: StringName in _drag.after:
		body.set(property, _drag.after[property])
	body.queue_redraw()


func _with_point(before: PackedVector2Array, point: Vector2) -> PackedVector2Array:
	var points := before.duplicate()
	if _drag.handle.role == RectRole.NEW_POINT or _drag.handle.role == RectRole.NEW_WAYPOINT:
		points.insert(_drag.handle.index, point)
	else:
		points[_drag.handle.index] = point
	return points


## The opposite side stays where it is, unless the resize is from the centre.
func _resized(target: Vector2, from_center: bool) -> Dictionary:
	var side := _SIDES[_drag.handle.index]
	var local := _drag.transform.affine_inverse() * target - _drag.body.shape_offset
	var before: Vector2 = _drag.before.size
	var size := before
	for axis in 2:
		if side[axis] != 0:
			var reach := local[axis] * side[axis]
			size[axis] = maxf(reach + (reach if from_center else before[axis] / 2), _SMALLEST_SIZE)
	var shift := Vector2.ZERO if from_center else side * (size - before) / 2
	return {
		&"size": size, &"position": _drag.before.position + _drag.body.transform.basis_xform(shift)
	}


func _end_drag(keep: bool) -> void:
	var drag := _drag
	_drag = null
	var changed := false
	for property: StringName in drag.after:
		drag.body.set(property, drag.before[property])
		changed = changed or drag.after[property] != drag.before[property]
	drag.body.queue_redraw()
	if keep and changed:
		Scene.edit(_ACTIONS[drag.handle.role], {drag.body: drag.after})


func _remove(body: RectBody, handle: RectHandle) -> bool:
	if handle.role == RectRole.WAYPOINT:
		var waypoints := body.waypoints.duplicate()
		waypoints.remove_at(handle.index)
		Scene.edit("Remove Waypoint", {body: {&"waypoints": waypoints}})
	elif handle.role == RectRole.POINT and body.polygon.size() > 3:
		var polygon := body.polygon.duplicate()
		polygon.remove_at(handle.index)
		Scene.edit("Remove Polygon Point", {body: {&"polygon": polygon}})
	return handle.role == RectRole.WAYPOINT or handle.role == RectRole.POINT


func _has_route(body: RectBody) -> bool:
	return body.kind == RectBody.Kind.KINEMATIC and not body.waypoints.is_empty()


func _route(body: RectBody) -> PackedVector2Array:
	return PackedVector2Array([Vector2.ZERO]) + body.waypoints


## Waypoints are offsets from the body, along its world's axes.
func _route_space(body: RectBody) -> Transform2D:
	var world := Describe.world_of(body)
	var space := world.global_transform if world else Transform2D.IDENTITY
	space.origin = body.global_position
	return space


func _reach() -> float:
	return _REACH * EditorInterface.get_editor_scale()
