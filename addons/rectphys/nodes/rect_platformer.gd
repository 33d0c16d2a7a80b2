@tool
@icon("../icons/rect_platformer.svg")
class_name RectPlatformer
extends RectController
## Runs and jumps, as a [member RectBody.controller]. Down and jump drops through a one-way.

# generated: Platformer enums
## What letting go of jump does on the way up.
enum JumpCut {
	HEIGHT,  ## It rises no further than [member min_jump_height] needs.
	SPEED,  ## It keeps [member cut_share] of its upward speed, plus [member cut_speed].
	GRAVITY,  ## Its gravity is [member cut_gravity_scale] times as strong.
	NONE,  ## Nothing.
}
# end generated

## The action that climbs, swims up and aims a dash.
@export var up_action := &"ui_up"
# generated: Platformer actions
## The action that jumps.
@export var jump_action := &"ui_accept"
## The action that dashes. If the project has no "dash", it is Shift, X or a gamepad's X.
@export var dash_action := &"dash"
## The action that swings a sword and fires a gun. If the project has no "attack", it is Z, C or a
## gamepad's B.
@export var attack_action := &"attack"
# end generated
# generated: Platformer settings

@export_group("Run")
## The top running speed.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var run_speed := 160.0:
	set(value):
		run_speed = value
		emit_changed()
## How fast it gains speed on a floor, times that floor's grip.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var acceleration := 1200.0:
	set(value):
		acceleration = value
		emit_changed()
## How fast it stops on a floor, times that floor's grip.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var deceleration := 1600.0:
	set(value):
		deceleration = value
		emit_changed()
## The share of those two that it has in the air.
@export_range(0, 1, 0.01) var air_control := 0.7:
	set(value):
		air_control = value
		emit_changed()

@export_group("Jump")
## How high a held jump rises.
@export_range(1, 400, 1, "or_greater", "suffix:px") var jump_height := 64.0:
	set(value):
		jump_height = value
		emit_changed()
## How long it takes to get there. With the height, this decides the body's gravity.
@export_range(0.05, 2, 0.01, "or_greater", "suffix:s") var time_to_apex := 0.35:
	set(value):
		time_to_apex = value
		emit_changed()
## How high the shortest tap rises.
@export_range(0, 400, 1, "or_greater", "suffix:px") var min_jump_height := 16.0:
	set(value):
		min_jump_height = value
		emit_changed()
## Multiplies gravity on the way down.
@export_range(0.1, 4, 0.01, "or_greater") var fall_gravity_scale := 1.0:
	set(value):
		fall_gravity_scale = value
		emit_changed()
## The top falling speed.
@export_range(1, 2000, 1, "or_greater", "suffix:px/s") var max_fall_speed := 600.0:
	set(value):
		max_fall_speed = value
		emit_changed()
## Further jumps before landing.
@export_range(0, 4, 1, "or_greater") var air_jumps := 0:
	set(value):
		air_jumps = value
		emit_changed()
## If set, it has its [member air_jumps] only while this channel is on.
@export var air_jump_channel := "":
	set(value):
		air_jump_channel = value
		emit_changed()

@export_group("Forgiveness")
## How long after leaving a ledge a jump still works.
@export_range(0, 0.5, 0.01, "or_greater", "suffix:s") var coyote_time := 0.1:
	set(value):
		coyote_time = value
		emit_changed()
## How long before landing a press still counts.
@export_range(0, 0.5, 0.01, "or_greater", "suffix:s") var jump_buffer := 0.1:
	set(value):
		jump_buffer = value
		emit_changed()
## How far it slips sideways to miss a ceiling's corner.
@export_range(0, 16, 0.5, "or_greater", "suffix:px") var corner_correction := 4.0:
	set(value):
		corner_correction = value
		emit_changed()

@export_group("Walls")
## The top falling speed while pressing on a wall. 0 turns sliding off.
@export_range(0, 600, 1, "or_greater", "suffix:px/s") var wall_slide_speed := 0.0:
	set(value):
		wall_slide_speed = value
		emit_changed()
## The speed of a jump away from a wall. 0 turns wall jumps off.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var wall_jump_speed := 0.0:
	set(value):
		wall_jump_speed = value
		emit_changed()
## If set, it jumps off walls only while this channel is on.
@export var wall_jump_channel := "":
	set(value):
		wall_jump_channel = value
		emit_changed()

@export_group("Dash")
## Exactly how far a dash goes. 0 turns dashing off.
@export_range(0, 200, 1, "or_greater", "suffix:px") var dash_distance := 0.0:
	set(value):
		dash_distance = value
		emit_changed()
## How long it takes.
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
## Dashes in the air before landing.
@export_range(0, 4, 1, "or_greater") var air_dashes := 1:
	set(value):
		air_dashes = value
		emit_changed()
## Up and down aim a dash too. Off keeps it level.
@export var dash_any_way := true:
	set(value):
		dash_any_way = value
		emit_changed()

@export_group("Crouch")
## The body's height while down is held on a floor. 0 turns crouching off.
@export_range(0, 64, 0.5, "or_greater", "suffix:px") var crouch_height := 0.0:
	set(value):
		crouch_height = value
		emit_changed()
## The top speed while crouched.
@export_range(0, 400, 1, "or_greater", "suffix:px/s") var crouch_speed := 60.0:
	set(value):
		crouch_speed = value
		emit_changed()

@export_group("Moving Floors")
## In the air, it keeps the sideways speed of the lift or conveyor that it left.
@export var inherit_floor_speed := false:
	set(value):
		inherit_floor_speed = value
		emit_changed()

@export_group("Fine Tuning")
## The speed that it has at once as it sets off.
@export_range(0, 400, 1, "or_greater", "suffix:px/s") var start_speed := 0.0:
	set(value):
		start_speed = value
		emit_changed()
## How fast it brakes as it turns round. 0 takes the greater of [member acceleration] and [member
## deceleration].
@export_range(0, 10000, 1, "or_greater", "suffix:px/s²") var turn_acceleration := 0.0:
	set(value):
		turn_acceleration = value
		emit_changed()
## Multiplies how fast it stops in the air. At 0 it flies on with nothing pressed.
@export_range(0, 2, 0.01, "or_greater") var air_braking := 1.0:
	set(value):
		air_braking = value
		emit_changed()
## It also gains this much of the speed that it lacks, as a script's [code]lerp[/code] does.
@export_range(0, 60, 0.1, "or_greater", "suffix:/s") var easing := 0.0:
	set(value):
		easing = value
		emit_changed()
## The same as it stops.
@export_range(0, 60, 0.1, "or_greater", "suffix:/s") var stop_easing := 0.0:
	set(value):
		stop_easing = value
		emit_changed()
## [member time_to_apex] is not rounded to whole ticks.
@export var exact_apex := false:
	set(value):
		exact_apex = value
		emit_changed()
## What letting go of jump does on the way up.
@export var jump_cut := JumpCut.HEIGHT:
	set(value):
		jump_cut = value
		emit_changed()
## The share of its upward speed that a cut leaves.
@export_range(0, 1, 0.01) var cut_share := 0.5:
	set(value):
		cut_share = value
		emit_changed()
## What is added to that. A cut never speeds it up.
@export_range(-100, 400, 1, "or_less", "or_greater", "suffix:px/s") var cut_speed := 0.0:
	set(value):
		cut_speed = value
		emit_changed()
## Multiplies gravity after a cut, up to the top.
@export_range(1, 8, 0.01, "or_greater") var cut_gravity_scale := 2.0:
	set(value):
		cut_gravity_scale = value
		emit_changed()
## How high a jump in the air rises, of [member jump_height].
@export_range(0, 2, 0.01, "or_greater") var air_jump_share := 1.0:
	set(value):
		air_jump_share = value
		emit_changed()
## A jump in the air multiplies its sideways speed.
@export_range(0, 4, 0.01, "or_greater") var air_jump_boost := 1.0:
	set(value):
		air_jump_boost = value
		emit_changed()
## Down and jump take it through a one-way floor.
@export var can_drop_through := true:
	set(value):
		can_drop_through = value
		emit_changed()
# end generated


func rectphys_read_input() -> Vector3:
	if not read_input:
		return Vector3.ZERO
	# generated: Platformer buttons
	var buttons := 0
	if _rect_holds(&"jump", jump_action):
		buttons |= _RectSchema.JUMP_BUTTON
	if dash_distance > 0.0 and _rect_holds(&"dash", dash_action):
		buttons |= _RectSchema.DASH_BUTTON
	if _rect_holds(&"attack", attack_action):
		buttons |= _RectSchema.ATTACK_BUTTON
	# end generated
	return _rect_input(up_action, buttons)
