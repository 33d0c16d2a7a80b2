@tool
extends RefCounted
## Godot's collision shapes as the shapes of bodies. The converter's shapes.py has the same rules.
##
## A piece is a polygon, or a rounded box about the origin as a Vector3: width, height and radius.

## A line becomes a strip this wide, and a half plane a box that reaches this far.
const LINE_WIDTH := 0.25
const REACH := 200_000.0
const ARC_STEPS := 8
## How far from a right angle, or from an even scale, a box may be and stay one.
const SLACK := 1e-4


static func of_shape(shape: Shape2D) -> Array:
	if shape is RectangleShape2D:
		return [Vector3(shape.size.x, shape.size.y, 0)] if shape.size.x * shape.size.y else []
	if shape is CircleShape2D or shape is CapsuleShape2D:
		var size := shape.get_rect().size
		return [Vector3(size.x, size.y, shape.radius)] if shape.radius > 0 else []
	if shape is ConvexPolygonShape2D:
		return of_polygon(shape.points, true)
	if shape is WorldBoundaryShape2D:
		var normal: Vector2 = shape.normal.normalized()
		var edge: Vector2 = normal * shape.distance
		return _strips([edge, edge - normal * REACH], REACH)
	if shape is SegmentShape2D:
		return _strips([shape.a, shape.b], LINE_WIDTH / 2)
	return _strips(shape.segments, LINE_WIDTH / 2) if shape is ConcavePolygonShape2D else []


static func of_polygon(points: PackedVector2Array, solid: bool) -> Array:
	if solid:
		return [points] if points.size() >= 3 else []
	var ends := PackedVector2Array()
	for index in points.size():
		ends.append_array([points[index], points[(index + 1) % points.size()]])
	return _strips(ends, LINE_WIDTH / 2)


## The properties that give a body a piece, after a transform.
static func properties(piece: Variant, place: Transform2D) -> Dictionary:
	var values := {"polygon": PackedVector2Array(), "corner_radius": 0.0}
	if piece is Vector3:
		var scale := Vector2(place.x.length(), place.y.length())
		var is_even := absf(scale.x - scale.y) + absf(place.x.dot(place.y)) <= SLACK * scale.x
		var is_circle: bool = piece.x == piece.y and piece.x == 2 * piece.z and is_even
		var upright := absf(place.x.y) + absf(place.y.x) <= SLACK * (scale.x + scale.y)
		var lying := absf(place.x.x) + absf(place.y.y) <= SLACK * (scale.x + scale.y)
		if is_circle or ((upright or lying) and (is_even or piece.z == 0)):
			var size := Vector2(piece.x, piece.y) * scale
			values.size = Vector2(size.y, size.x) if lying else size
			values.corner_radius = piece.z * scale.x
			values.shape_offset = place.origin
			return values
	values.polygon = place * polygon(piece)
	values.shape_offset = Vector2.ZERO
	return values


## A box after a transform's scale, or zero if the transform makes another shape of it.
static func scaled_box(box: Vector3, place: Transform2D) -> Vector3:
	var across := place.x.length()
	var down := place.y.length()
	var is_even := box.z == 0 or absf(across - down) <= SLACK * across
	var is_square := absf(place.x.dot(place.y)) <= SLACK * across * down
	return box * Vector3(across, down, across) if is_even and is_square else Vector3.ZERO


static func polygon(piece: Variant) -> PackedVector2Array:
	return _box(piece) if piece is Vector3 else piece


## A body's own outline, about its position.
static func of_body(body: Node2D) -> PackedVector2Array:
	var points: PackedVector2Array = body.polygon
	if points.is_empty():
		var size: Vector2 = body.size
		var radius := clampf(body.corner_radius, 0.0, minf(size.x, size.y) / 2)
		points = _box(Vector3(size.x, size.y, radius))
	return Transform2D(0.0, body.shape_offset) * points


static func _box(box: Vector3) -> PackedVector2Array:
	var points := PackedVector2Array()
	var inner := Vector2(box.x / 2 - box.z, box.y / 2 - box.z)
	var sides := [Vector2(1, 1), Vector2(-1, 1), Vector2(-1, -1), Vector2(1, -1)]
	for corner: int in [2, 3, 0, 1]:
		for step in ARC_STEPS + 1 if box.z > 0 else 1:
			var arc := Vector2.from_angle(PI / 2 * (corner + float(step) / ARC_STEPS)) * box.z
			var point: Vector2 = inner * sides[corner] + arc
			if (
				not points
				or minf(point.distance_to(points[-1]), point.distance_to(points[0])) > 0.01
			):
				points.append(point)
	return points


static func _strips(ends: PackedVector2Array, half_width: float) -> Array:
	var strips := []
	for at in range(0, ends.size() - 1, 2):
		var a := ends[at]
		var b := ends[at + 1]
		var side := (b - a).normalized().orthogonal() * half_width
		if a != b:
			strips.append(PackedVector2Array([a + side, b + side, b - side, a - side]))
	return strips
