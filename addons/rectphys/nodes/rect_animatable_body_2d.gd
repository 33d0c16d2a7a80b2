@tool
class_name RectAnimatableBody2D
extends RectStaticBody2D
## A kinematic solid that also has the names of [AnimatableBody2D].

const _RectAnimatableBody := preload("rect_animatable_body_2d.gd")

## Kept for scripts. Every move of a kinematic body is made in a tick.
@export_storage var sync_to_physics := true

var _rect_animatable := _rect_preset({"kind": 1})
