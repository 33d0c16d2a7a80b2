@tool
extends RefCounted
## The outlines of Godot's collision shapes.

const Scene := preload("../scene.gd")

const _ARC_STEPS := 8


static func is_shape_node(node: Node) -> bool:
	return node is CollisionShape2D or node is CollisionPolygon2D


static func is_round(node: Node2D) -> bool:
	return (
		node is CollisionShape2D and (node.shape is CircleShape2D or node.shape is CapsuleShape2D)
	)


## The shape in its node's own space. Empty if it encloses nothing, as a segment or a ray does.
## A round shape becomes a polygon, or its bounding rectangle if it is to be `boxed`.
static func of(node: Node2D, boxed: bool) -> PackedVector2Array:
	if node is CollisionPolygon2D:
		var is_solid: bool = node.build_mode == CollisionPolygon2D.BUILD_SOLIDS
		return node.polygon if is_solid and node.polygon.size() >= 3 else PackedVector2Array()
	var shape: Shape2D = node.shape
	if shape is RectangleShape2D or (boxed and is_round(node)):
		return Scene.corners(shape.get_rect())
	if is_round(node):
		return _stadium(shape.radius, shape.get_rect().size.y / 2 - shape.radius)
	if shape is ConvexPolygonShape2D and shape.points.size() >= 3:
		return shape.points
	return []


## What to call the shape in a report.
static func describe(node: Node2D) -> String:
	if node is CollisionPolygon2D:
		return "%s (a polygon)" % node.name
	return "%s (%s)" % [node.name, node.shape.get_class() if node.shape else "no shape"]


static func _stadium(radius: float, half_straight: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for half: int in [1, -1]:
		for step in _ARC_STEPS + (1 if half_straight > 0 else 0):
			var arc := Vector2.from_angle(PI * step / _ARC_STEPS) * radius
			points.append(((arc + Vector2(0, half_straight)) * half).snappedf(1.0 / 256))
	return points
