@tool
class_name RectAnimatableBody2D
extends RectStaticBody2D
## A kinematic solid that also has the names of [AnimatableBody2D].

const _RectAnimatableBody := preload("rect_animatable_body_2d.gd")

## Whether a new position or rotation shows only after the tick that takes the body there.
@export var sync_to_physics := true:
	set(value):
		sync_to_physics = value
		_rect.waits_for_tick = value

var _rect_animatable := _rect_preset({"kind": 1, "rectphys_stands_for": 4, "sync_to_physics": true})
