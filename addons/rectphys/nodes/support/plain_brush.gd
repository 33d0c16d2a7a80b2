@tool
extends RefCounted
## The strokes that plain art is drawn with.

const RectBodyNode := preload("../../sync/body_node.gd")

const _INK := Color("1b1e2b")
const _STEEL := Color("c9ced9")


## The outline of a heart that fills a box.
static func heart(box: Rect2) -> PackedVector2Array:
	var points := PackedVector2Array()
	for index in 24:
		var turn := TAU * index / 24
		var rise := 13 * cos(turn) - 5 * cos(2 * turn) - 2 * cos(3 * turn) - cos(4 * turn)
		points.append(box.position + box.size * Vector2(0.5 + sin(turn) ** 3 / 2, (12 - rise) / 29))
	return points


## From `left` and `top`, `width` across and down to `bottom`, as shares of a box.
static func _part_of(box: Rect2, left: float, top: float, width: float, bottom: float) -> Rect2:
	var corner := box.position + box.size * Vector2(left, top)
	return Rect2(corner, box.size * Vector2(width, bottom - top))


static func _fill(body: RectBodyNode, outline: PackedVector2Array, color: Color) -> void:
	if not Geometry2D.triangulate_polygon(outline).is_empty():
		body.draw_colored_polygon(outline, color)


static func _block(body: RectBodyNode, outline: PackedVector2Array, color: Color) -> void:
	_fill(body, outline, color.darkened(0.35))
	for inner in Geometry2D.offset_polygon(outline, -1.0, Geometry2D.JOIN_MITER):
		_fill(body, inner, color)
