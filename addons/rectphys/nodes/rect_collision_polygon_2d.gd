@tool
@icon("../icons/rect_body.svg")
class_name RectCollisionPolygon2D
# Godot finds the base of a named class only by a whole path.
extends "res://addons/rectphys/nodes/support/shape_node.gd"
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
	get:
		if not _rect_is_lent and is_inside_tree():
			_rect_is_lent = true
			_rect_take_back.call_deferred(polygon.duplicate())
		return polygon
	set(value):
		polygon = value
		_rect_apply()

var _rect_is_lent := false


func _rect_pieces() -> Array:
	return _RectOutlines.of_polygon(polygon, build_mode == BUILD_SOLIDS)


## A script may have changed the array in place, which calls no setter.
func _rect_take_back(copy: PackedVector2Array) -> void:
	if polygon != copy:
		_rect_apply()
	_rect_is_lent = false
