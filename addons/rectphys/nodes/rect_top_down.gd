@tool
@icon("../icons/rect_top_down.svg")
class_name RectTopDown
extends RectController
## Walks in eight directions, as a [member RectBody.controller].

# generated: TopDown enums
## What happens when two directions are held.
enum Diagonals {
	EVEN,  ## It moves diagonally, at its usual speed.
	FAST,  ## It has its full speed on both axes.
	ACROSS,  ## Only left or right counts.
	UPRIGHT,  ## Only up or down counts.
}
# end generated

# generated: TopDown settings
## The top speed, in any direction.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var speed := 120.0:
	set(value):
		speed = value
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
## How far it slips sideways to get round a corner, such as a door's.
@export_range(0, 16, 0.5, "or_greater", "suffix:px") var corner_nudge := 4.0:
	set(value):
		corner_nudge = value
		emit_changed()

@export_group("Dash")
## How far a dash goes. 0 turns dashing off.
@export_range(0, 200, 1, "or_greater", "suffix:px") var dash_distance := 0.0:
	set(value):
		dash_distance = value
		emit_changed()
## How long a dash takes.
@export_range(0.02, 1, 0.01, "or_greater", "suffix:s") var dash_time := 0.15:
	set(value):
		dash_time = value
		emit_changed()
## The wait from the end of one dash to the next.
@export_range(0, 2, 0.01, "or_greater", "suffix:s") var dash_cooldown := 0.3:
	set(value):
		dash_cooldown = value
		emit_changed()
## If set, it dashes only while this channel is on.
@export var dash_channel := "":
	set(value):
		dash_channel = value
		emit_changed()

@export_group("Fine Tuning")
## Extra acceleration that fades near the top speed, like [code]lerp[/code] in a script.
@export_range(0, 60, 0.1, "or_greater", "suffix:/s") var easing := 0.0:
	set(value):
		easing = value
		emit_changed()
## Extra braking that fades as the body slows, like [code]lerp[/code] in a script.
@export_range(0, 60, 0.1, "or_greater", "suffix:/s") var stop_easing := 0.0:
	set(value):
		stop_easing = value
		emit_changed()
## What happens when two directions are held.
@export var diagonals := Diagonals.EVEN:
	set(value):
		diagonals = value
		emit_changed()
# end generated

@export_group("Input")
## The action that walks up.
@export var up_action := &"ui_up"
# generated: TopDown actions
## The action that dashes. If the project has no "dash", it is Shift, X or a gamepad's X.
@export var dash_action := &"dash"
## The action that swings a sword and fires a gun. If the project has no "attack", it is Z, C or a
## gamepad's B.
@export var attack_action := &"attack"
# end generated


func rectphys_read_input() -> Vector3:
	if not read_input:
		return Vector3.ZERO
	# generated: TopDown buttons
	var buttons := 0
	if dash_distance > 0.0 and _rect_holds(&"dash", dash_action):
		buttons |= _RectSchema.DASH_BUTTON
	if _rect_holds(&"attack", attack_action):
		buttons |= _RectSchema.ATTACK_BUTTON
	# end generated
	return _rect_input(up_action, buttons)
