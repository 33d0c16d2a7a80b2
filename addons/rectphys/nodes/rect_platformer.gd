@tool
@icon("../icons/rect_platformer.svg")
class_name RectPlatformer
extends RectController
## Runs and jumps, as a [member RectBody.controller]. Down and jump drops through a one-way.

# generated: Platformer enums
## What happens when the player lets go of jump early.
enum JumpCut {
	HEIGHT,  ## The rise ends, once it has reached [member min_jump_height].
	SPEED,  ## It keeps [member cut_share] of its upward speed, plus [member cut_speed].
	GRAVITY,  ## Gravity is multiplied by [member cut_gravity_scale].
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
## How quickly it speeds up on a floor. The floor's grip multiplies this.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var acceleration := 1200.0:
	set(value):
		acceleration = value
		emit_changed()
## How quickly it stops on a floor. The floor's grip multiplies this.
@export_range(0, 5000, 1, "or_greater", "suffix:px/s²") var deceleration := 1600.0:
	set(value):
		deceleration = value
		emit_changed()
## How well it steers in the air, compared with on a floor.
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
## How long a held jump takes to reach its top.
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
## Extra jumps in the air. 1 gives a double jump.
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
## How long before landing a press of jump still counts.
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
## How often it can dash before it lands.
@export_range(0, 4, 1, "or_greater") var air_dashes := 1:
	set(value):
		air_dashes = value
		emit_changed()
## Lets up and down aim a dash. If off, a dash is always level.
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
## The speed that a run starts with.
@export_range(0, 400, 1, "or_greater", "suffix:px/s") var start_speed := 0.0:
	set(value):
		start_speed = value
		emit_changed()
## How quickly it brakes when it turns round. 0 uses the greater of [member acceleration] and
## [member deceleration].
@export_range(0, 10000, 1, "or_greater", "suffix:px/s²") var turn_acceleration := 0.0:
	set(value):
		turn_acceleration = value
		emit_changed()
## Multiplies its braking in the air. At 0, it keeps its speed when nothing is pressed.
@export_range(0, 2, 0.01, "or_greater") var air_braking := 1.0:
	set(value):
		air_braking = value
		emit_changed()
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
## Uses [member time_to_apex] without rounding it to whole ticks.
@export var exact_apex := false:
	set(value):
		exact_apex = value
		emit_changed()
## What happens when the player lets go of jump early.
@export var jump_cut := JumpCut.HEIGHT:
	set(value):
		jump_cut = value
		emit_changed()
## The share of upward speed that is left when jump is let go.
@export_range(0, 1, 0.01) var cut_share := 0.5:
	set(value):
		cut_share = value
		emit_changed()
## Upward speed that is added to [member cut_share]. Letting go never speeds a jump up, and sends it
## down only if that share is 0.
@export_range(-100, 400, 1, "or_less", "or_greater", "suffix:px/s") var cut_speed := 0.0:
	set(value):
		cut_speed = value
		emit_changed()
## Multiplies gravity on the way up, once jump is let go.
@export_range(1, 8, 0.01, "or_greater") var cut_gravity_scale := 2.0:
	set(value):
		cut_gravity_scale = value
		emit_changed()
## The height of an air jump, as a share of [member jump_height].
@export_range(0, 2, 0.01, "or_greater") var air_jump_share := 1.0:
	set(value):
		air_jump_share = value
		emit_changed()
## An air jump multiplies the sideways speed by this.
@export_range(0, 4, 0.01, "or_greater") var air_jump_boost := 1.0:
	set(value):
		air_jump_boost = value
		emit_changed()
## Lets down plus jump drop through a one-way floor.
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
