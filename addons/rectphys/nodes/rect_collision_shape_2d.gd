@tool
@icon("../icons/rect_body.svg")
class_name RectCollisionShape2D
# Godot finds the base of a named class only by a whole path.
extends "res://addons/rectphys/nodes/support/shape_node.gd"
## Gives a [Shape2D] to its parent, a [RectBody]. It stands for [CollisionShape2D].
##
## A body needs none. It is for scripts and animations that move, resize or switch a shape.

## The shape. Any but a [SeparationRayShape2D] will do.
@export var shape: Shape2D:
	set(value):
		if shape != null:
			shape.changed.disconnect(_rect_apply)
		shape = value
		if shape != null:
			shape.changed.connect(_rect_apply)
		_rect_apply()
## Kept for scripts. A body is drawn in the colour of its kind.
@export_storage var debug_color := Color(0, 0.6, 0.7, 0.42)


func _rect_pieces() -> Array:
	return _RectOutlines.of_shape(shape)
