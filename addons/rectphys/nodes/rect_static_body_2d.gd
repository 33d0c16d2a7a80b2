@tool
class_name RectStaticBody2D
extends RectPhysicsBody2D
## A static solid that also has the names of [StaticBody2D].

const _RectStaticBody := preload("rect_static_body_2d.gd")

## Gives the body its [member RectBody.grip] and its [member RectBody.bounce].
@export var physics_material_override: PhysicsMaterial:
	set(value):
		_rect_swap_material(physics_material_override, value)
		physics_material_override = value
## The same as [member RectBody.surface_velocity].
@export var constant_linear_velocity := Vector2.ZERO:
	set(value):
		constant_linear_velocity = value
		surface_velocity = value

var _rect_static := _rect_preset({"kind": 0, "rectphys_stands_for": 3})


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE and not Engine.is_editor_hint():
		set_notify_transform(rectphys_stands_for == _RectSchema.StandsFor.STATIC)
	elif what == NOTIFICATION_TRANSFORM_CHANGED:
		get_global_transform()  # or it would not be told again
		if rectphys_link:
			rectphys_link.note_moves()
