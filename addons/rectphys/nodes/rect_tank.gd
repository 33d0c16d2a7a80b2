@tool
@icon("../icons/rect_tank.svg")
class_name RectTank
extends RectController
## Drives along its rotation and turns on the spot, as a [member RectBody.controller].

# generated: Tank settings
## The top speed, forward and in reverse.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var speed := 70.0:
	set(value):
		speed = value
		emit_changed()
## How fast left and right turn the hull.
@export_range(0, 720, 0.1, "or_greater", "radians_as_degrees") var turn_speed := 3.0:
	set(value):
		turn_speed = value
		emit_changed()
## How fast it gains speed.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var acceleration := 1200.0:
	set(value):
		acceleration = value
		emit_changed()
## How fast it stops.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var deceleration := 1600.0:
	set(value):
		deceleration = value
		emit_changed()
# end generated

@export_group("Input")
## The action that drives forward.
@export var up_action := &"ui_up"
# generated: Tank actions
## The action that swings a sword and fires a gun. If the project has no "attack", it is Z, C or a
## gamepad's B.
@export var attack_action := &"attack"
# end generated


func rectphys_read_input() -> Vector3:
	if not read_input:
		return Vector3.ZERO
	# generated: Tank buttons
	var buttons := 0
	if _rect_holds(&"attack", attack_action):
		buttons |= _RectSchema.ATTACK_BUTTON
	# end generated
	return _rect_input(up_action, buttons)
