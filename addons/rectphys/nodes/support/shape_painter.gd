@tool
extends RefCounted
## Draws a body's shape, for the editor and for the debug overlay.

const RectBodyNode := preload("../../sync/body_node.gd")
const RectWorldNode := preload("../../sync/world_node.gd")
const Outlines := preload("../../sync/outlines.gd")
const Resources := preload("../../sync/resources.gd")
const Schema := preload("../../wire/schema.gd")

const KIND_COLORS: Array[Color] = [Color("4f9fe8"), Color("f2a33c"), Color("58d17a")]
const SENSOR_COLOR := Color("d977e8")
const FILL_ALPHA := 0.25
const DISABLED_COLOR := Color("9aa0ad")


static func color_of(body: RectBodyNode) -> Color:
	if not body.enabled:
		return DISABLED_COLOR
	for part: RectPart in body.parts:
		if part != null and Resources.type_of(part):
			return color_of_part(part)
	return SENSOR_COLOR if body.sensor else KIND_COLORS[body.kind]


static func color_of_part(part: RectPart) -> Color:
	return Schema.RESOURCES.get(Resources.type_of(part), {}).get("color", SENSOR_COLOR)


static func box_of(points: PackedVector2Array) -> Rect2:
	var box := Rect2(points[0], Vector2.ZERO)
	for point in points:
		box = box.expand(point)
	return box


static func paint_shape(canvas: CanvasItem, points: PackedVector2Array, color: Color) -> void:
	if points.size() < 2:
		return
	if not Geometry2D.triangulate_polygon(points).is_empty():
		canvas.draw_colored_polygon(points, Color(color, FILL_ALPHA))
	canvas.draw_polyline(points + points.slice(0, 1), color)


static func paint_arrow(canvas: CanvasItem, from: Vector2, to: Vector2, color: Color) -> void:
	var barb := (from - to).limit_length(4.0)
	canvas.draw_multiline(
		[from, to, to, to + barb.rotated(0.6), to, to + barb.rotated(-0.6)], color
	)


## Call this while the body draws.
static func paint_in_editor(body: RectBodyNode, is_filled: bool) -> void:
	var color := color_of(body)
	if is_filled:
		paint_shape(body, Outlines.of_body(body), color)
	else:
		body.draw_polyline(
			Outlines.of_body(body) + Outlines.of_body(body).slice(0, 1), Color(color, 0.5)
		)
	if is_zero_approx(body.global_transform.determinant()):
		return
	# Waypoints and "up" belong to the world's axes, however the body is turned or scaled.
	var world := body.get_parent()
	while world != null and world is not RectWorldNode:
		world = world.get_parent()
	var axes := body.global_transform.affine_inverse()
	if world != null:
		axes *= (world as Node2D).global_transform
	axes.origin = Vector2.ZERO
	body.draw_set_transform_matrix(axes)
	if body.one_way and not body.sensor:
		_paint_one_way(body, axes.affine_inverse() * Outlines.of_body(body))
	if body.kind == Schema.Kind.KINEMATIC and not body.waypoints.is_empty():
		_paint_route(body, axes.affine_inverse() * Outlines.of_body(body), color)
	body.draw_set_transform_matrix(Transform2D.IDENTITY)


## Two arrows, off the centre, where the editor's own marker would hide one.
static func _paint_one_way(body: RectBodyNode, shape: PackedVector2Array) -> void:
	var side: Vector2 = body.one_way_direction.normalized()
	var facing := Transform2D(side.angle() + PI / 2, Vector2.ZERO)
	var box := box_of(facing.inverse() * shape)
	for along: float in [0.25, 0.75]:
		var foot := facing * (box.position + Vector2(box.size.x * along, 0))
		paint_arrow(body, foot, foot + side * 10, Color.WHITE)


static func _paint_route(body: RectBodyNode, shape: PackedVector2Array, color: Color) -> void:
	var last := Vector2.ZERO
	for stop: Vector2 in body.waypoints:
		body.draw_dashed_line(last, stop, color)
		body.draw_polyline(Transform2D(0.0, stop) * (shape + shape.slice(0, 1)), Color(color, 0.4))
		last = stop
	if body.path_mode == body.PathMode.LOOP:
		body.draw_dashed_line(last, Vector2.ZERO, color)
