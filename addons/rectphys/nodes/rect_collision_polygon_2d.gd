@tool
@icon("../icons/rect_body.svg")
class_name RectCollisionPolygon2D
extends "../runtime/shape_node.gd"
## Gives a polygon to its parent, a [RectBody]. It stands for [CollisionPolygon2D].

## What of the polygon is solid.
enum BuildMode {
	BUILD_SOLIDS,  ## All that is inside it.
	BUILD_SEGMENTS,  ## Its edges alone.
}

const BUILD_SOLIDS := BuildMode.BUILD_SOLIDS
const BUILD_SEGMENTS := BuildMode.BUILD_SEGMENTS

## What of the polygon is solid.
@export var build_mode := BUILD_SOLIDS:
	set(value):
		build_mode = value
		_rect_apply()
## Its corners.
@export var polygon: PackedVector2Array:
	set(value):
		polygon = value
		_rect_apply()


func _rect_pieces() -> Array:
	return _RectOutlines.of_polygon(polygon, build_mode == BUILD_SOLIDS)
