@tool
extends RefCounted
## What the addon shares with the engine's declarations. `tools/generate.py` writes it.

# generated: schema
## The edits that travel as packed arrays.
enum Op {
	POSITION = 1,
	ROTATION = 5,
	VELOCITY = 16,
	ACCELERATION = 18,
	ENTERED_AT = 247,
	TELEPORT = 2,
	MOVE_TO = 3,
	ADD_VELOCITY = 17,
	IMPULSE = 19,
	IMPULSE_DECAY = 20,
	RESET_X = 21,
	RESET_Y = 22,
	DROP_THROUGH = 23,
	CONTROL = 25,
	LAUNCH = 82,
	KILL = 83,
	TURN_AT_ONCE = 64,
	HEALTH = 125,
	LOCAL_POSITION = 4,
	LOCAL_ROTATION = 6,
}
enum Kind {
	STATIC,
	KINEMATIC,
	DYNAMIC,
}
enum StandsFor {
	NOTHING,
	CHARACTER,
	AREA,
	STATIC,
	ANIMATABLE,
	RIGID,
}
enum Event {
	HIT,
	ENTER,
	EXIT,
	CRUSH,
	ESCAPE,
	JUMP,
	DASH,
	DEATH,
	RESPAWN,
	STOMP,
	CHECKPOINT,
	FINISH,
	PICKUP,
	SPRING,
	PORTAL,
	CHANNEL,
	OPEN,
	CLOSE,
	CRUMBLE,
	REGROW,
	HURT,
	DEFEAT,
	ATTACK,
	SPAWN,
	ROOM,
	LOSE,
}

const JUMP_BUTTON := 1
const DASH_BUTTON := 2
const ATTACK_BUTTON := 4
const BUTTONS := {
	&"jump": JUMP_BUTTON,
	&"dash": DASH_BUTTON,
	&"attack": ATTACK_BUTTON,
}
## The flags of a body in a tick's update.
const TOUCH_FLAGS := 15
const ON_FLOOR := 16
const ON_WALL := 32
const ON_CEILING := 64
const MOVED := 128
const GONE := 65536
const ACTIVE := 1024
const FACES_LEFT := 2048
const CROUCHED := 131072
const STATE_SHIFT := 12
const HURT := 262144
const ATTACKING := 524288
const WAY_SHIFT := 20
const TEMPLATE := 8388608
const STATES: Array[String] = [
	"idle",
	"run",
	"jump",
	"fall",
	"climb",
	"swim",
	"dash",
	"crouch",
	"wall_slide",
	"dead",
]
## The events that `other` emits too.
const MUTUAL := [
	Event.STOMP,
	Event.CHECKPOINT,
	Event.FINISH,
	Event.PICKUP,
	Event.SPRING,
	Event.PORTAL,
	Event.ROOM,
]
## The controllers and the parts.
const RESOURCES := {
	"RectPlatformer":
	{
		"settings":
		["run_speed", "acceleration", "deceleration", "air_control", "jump_height",
		"time_to_apex", "min_jump_height", "fall_gravity_scale", "max_fall_speed", "air_jumps",
		"air_jump_channel", "coyote_time", "jump_buffer", "corner_correction",
		"wall_slide_speed", "wall_jump_speed", "wall_jump_channel", "dash_distance",
		"dash_time", "dash_cooldown", "dash_channel", "air_dashes", "dash_any_way",
		"crouch_height", "crouch_speed", "inherit_floor_speed", "start_speed",
		"turn_acceleration", "air_braking", "easing", "stop_easing", "exact_apex", "jump_cut",
		"cut_share", "cut_speed", "cut_gravity_scale", "air_jump_share", "air_jump_boost",
		"can_drop_through"],
		"applies":
		{
			"min_jump_height": {"jump_cut": [0]},
			"cut_share": {"jump_cut": [1]},
			"cut_speed": {"jump_cut": [1]},
			"cut_gravity_scale": {"jump_cut": [2]},
		},
	},
	"RectTopDown":
	{
		"settings":
		["speed", "acceleration", "deceleration", "corner_nudge", "dash_distance", "dash_time",
		"dash_cooldown", "dash_channel", "easing", "stop_easing", "diagonals"],
	},
	"RectPatrol":
	{
		"settings":
		["speed", "direction", "turn_at_ledges", "wander"],
	},
	"RectChase":
	{
		"settings":
		["speed", "sight", "flies", "stops_at_ledges"],
		"applies":
		{
			"stops_at_ledges": {"flies": [false]},
		},
	},
	"RectTank":
	{
		"settings":
		["speed", "turn_speed", "acceleration", "deceleration"],
	},
	"RectHazard":
	{
		"settings":
		["damage", "knock_back", "sides", "only_crushing", "stompable", "bounce_height"],
		"applies":
		{
			"bounce_height": {"stompable": [true]},
		},
		"color": Color("#e5484d"),
		"sensor": false,
		"help":
		"Hurts or kills a hero, who comes back at the last checkpoint.\n",
	},
	"RectCheckpoint":
	{
		"settings":
		[],
		"color": Color("#30a46c"),
		"sensor": true,
		"help":
		"A hero who has touched it comes back here after a death.\n",
	},
	"RectGoal":
	{
		"settings":
		["channel", "count", "touch"],
		"color": Color("#f5f5f5"),
		"sensor": true,
		"help":
		"Ends the level when a hero reaches it.\n",
	},
	"RectPickup":
	{
		"settings":
		["channel", "heal", "sides"],
		"color": Color("#ffc53d"),
		"sensor": true,
		"help":
		"Disappears when a hero takes it, as a coin or a key does.\n",
	},
	"RectSwitch":
	{
		"settings":
		["channel", "mode", "time", "sides"],
		"applies":
		{
			"time": {"mode": [2]},
		},
		"color": Color("#f76b15"),
		"sensor": false,
		"help":
		"Adds 1 to a channel while it is on. Any dynamic body presses it.\n",
	},
	"RectDoor":
	{
		"settings":
		["channel", "count", "inverted", "spend"],
		"applies":
		{
			"inverted": {"spend": [false]},
		},
		"color": Color("#ad7f58"),
		"sensor": false,
		"help":
		"Is open while its channel is at count or above. It never closes on a body.\n",
	},
	"RectSpring":
	{
		"settings":
		["height", "direction", "sides"],
		"color": Color("#99d52a"),
		"sensor": false,
		"help":
		"Launches any dynamic body that touches it.\n",
	},
	"RectLadder":
	{
		"settings":
		["speed"],
		"color": Color("#d6b48a"),
		"sensor": true,
		"help":
		"A hero climbs it with up and down, and can jump off it or stand on its top.\n",
	},
	"RectWater":
	{
		"settings":
		["buoyancy", "drag", "swim_speed"],
		"color": Color("#0090ff"),
		"sensor": true,
		"help":
		"Lifts and slows any dynamic body in it. A platformer swims.\n",
	},
	"RectWind":
	{
		"settings":
		["velocity", "strength"],
		"color": Color("#a8e6f0"),
		"sensor": true,
		"help":
		"Pushes any dynamic body that is in it.\n",
	},
	"RectCrumbling":
	{
		"settings":
		["delay", "regrow_time"],
		"color": Color("#a39a8b"),
		"sensor": false,
		"help":
		"Gives way some time after any dynamic body stands on it.\n",
	},
	"RectPortal":
	{
		"settings":
		["to", "needs_press"],
		"color": Color("#ab4aba"),
		"sensor": true,
		"help":
		"Teleports a hero. The hero must step clear of all portals before using another.\n",
	},
	"RectRaft":
	{
		"settings":
		[],
		"color": Color("#12a594"),
		"sensor": true,
		"help":
		"In a top-down game, carries any dynamic body whose centre is over it. Its riders\n"
		+ "are safe from water, and from hazards on static sensors.\n",
	},
	"RectHealth":
	{
		"settings":
		["points", "safe_time", "channel", "vital"],
		"color": Color("#e93d82"),
		"sensor": false,
		"help":
		"Lets a body or a tile be hurt. At 0 health, a hero dies and anything else is\n"
		+ "removed.\n",
	},
	"RectSword":
	{
		"settings":
		["reach", "damage", "time", "cooldown", "channel", "width", "knock_back", "direction"],
		"color": Color("#c9ced9"),
		"sensor": false,
		"help":
		"Hurts and knocks back what is in front of its body. It never reaches through a\n"
		+ "wall.\n",
	},
	"RectGun":
	{
		"settings":
		["speed", "damage", "cooldown", "channel", "shot_range", "shot_size", "gravity_scale",
		"bounces", "aimed", "sight", "knock_back", "direction", "passes"],
		"applies":
		{
			"sight": {"aimed": [true]},
		},
		"color": Color("#8da4ef"),
		"sensor": false,
		"help":
		"Fires shots from its body's edge. A shot ends at the first solid or foe.\n",
	},
	"RectSpawner":
	{
		"settings":
		["template", "every", "limit", "total", "channel"],
		"color": Color("#d6409f"),
		"sensor": true,
		"help":
		"Copies a body, with its parts and what is attached to it, whenever there is\n"
		+ "room.\n",
	},
	"RectTimer":
	{
		"settings":
		["channel", "on_time", "off_time", "delay"],
		"color": Color("#ffa057"),
		"sensor": false,
		"help":
		"Turns on and off by itself. It adds 1 to a channel while it is on.\n",
	},
	"RectRoom":
	{
		"settings":
		["camera", "reset"],
		"color": Color("#6e78a8"),
		"sensor": true,
		"help":
		"One screen or chamber of a level. Its enemies and movers wait until a hero\n"
		+ "enters.\n",
	},
}
## By event: its signal, then what each argument is.
const SIGNALS := [
	["hit", "other", "normal", "cell"],
	["entered", "other"],
	["exited", "other"],
	["crushed", "other", "against"],
	["escaped"],
	["jumped"],
	["dash_started"],
	["hero_died", "other", "cell"],
	["hero_respawned"],
	["hazard_stomped", "other", "cell"],
	["checkpoint_reached", "other", "cell"],
	["level_finished", "other", "cell"],
	["pickup_taken", "other", "cell", "channel", "value"],
	["spring_launched", "other", "cell"],
	["portal_used", "other", "cell"],
	["switch_changed", "cell", "channel", "value"],
	["door_opened", "cell"],
	["door_closed", "cell"],
	["floor_crumbled", "cell"],
	["floor_regrew", "cell"],
	["blow_taken", "other", "cell", "value"],
	["body_defeated", "other", "cell", "channel", "value"],
	["weapon_used", "cell"],
	["copy_spawned", "other", "cell"],
	["room_reached", "other"],
	["level_was_lost", "cell"],
]
## What the engine holds of a RectBody.
const BODY_PROPERTIES: Array[StringName] = [
	&"kind",
	&"size",
	&"polygon",
	&"corner_radius",
	&"shape_offset",
	&"controller",
	&"hero",
	&"body_team",
	&"enabled",
	&"collision_layer",
	&"collision_mask",
	&"sensor",
	&"one_way",
	&"one_way_direction",
	&"pushable",
	&"simulated",
	&"velocity",
	&"acceleration",
	&"angular_velocity",
	&"gravity_scale",
	&"bounce",
	&"friction",
	&"drag",
	&"max_speed",
	&"step_height",
	&"slide_on_ceiling",
	&"slide_mode",
	&"up_direction",
	&"wall_min_slide_angle",
	&"grip",
	&"surface_velocity",
	&"waypoints",
	&"path_speed",
	&"path_leg_time",
	&"path_wait",
	&"path_mode",
	&"path_channel",
	&"gravity_zone",
	&"zone_gravity",
	&"zone_strength",
	&"zone_center",
	&"zone_priority",
]
## What it holds of the stand-ins too, each with those that have it.
const STAND_IN_PROPERTIES := {
	&"floor_max_angle": [StandsFor.CHARACTER],
	&"floor_snap_length": [StandsFor.CHARACTER],
	&"floor_stop_on_slope": [StandsFor.CHARACTER],
	&"floor_block_on_wall": [StandsFor.CHARACTER],
	&"max_slides": [StandsFor.CHARACTER],
	&"platform_floor_layers": [StandsFor.CHARACTER],
	&"platform_wall_layers": [StandsFor.CHARACTER],
	&"platform_on_leave": [StandsFor.CHARACTER],
	&"safe_margin": [StandsFor.CHARACTER],
	&"mass": [StandsFor.RIGID],
	&"lock_rotation": [StandsFor.RIGID],
	&"can_sleep": [StandsFor.RIGID],
	&"sleeping": [StandsFor.RIGID],
	&"max_contacts_reported": [StandsFor.RIGID],
	&"rough": [StandsFor.STATIC, StandsFor.ANIMATABLE, StandsFor.RIGID],
	&"absorbent": [StandsFor.STATIC, StandsFor.ANIMATABLE, StandsFor.RIGID],
}
## The values that other properties must have for one to apply.
const APPLIES := {
	"controller": {"kind": [2]},
	"hero": {"kind": [2]},
	"one_way": {"sensor": [false]},
	"one_way_direction": {"sensor": [false], "one_way": [true]},
	"pushable": {"kind": [2], "sensor": [false]},
	"velocity": {"kind": [1, 2]},
	"acceleration": {"kind": [1, 2]},
	"angular_velocity": {"kind": [1]},
	"gravity_scale": {"kind": [2]},
	"bounce": {"kind": [2]},
	"friction": {"kind": [2]},
	"drag": {"kind": [2]},
	"max_speed": {"kind": [1, 2]},
	"step_height": {"kind": [2]},
	"slide_on_ceiling": {"kind": [2]},
	"slide_mode": {"kind": [2]},
	"up_direction": {"slide_mode": [1, 2]},
	"wall_min_slide_angle": {"slide_mode": [3]},
	"grip": {"sensor": [false]},
	"surface_velocity": {"sensor": [false]},
	"waypoints": {"kind": [1]},
	"path_speed": {"kind": [1]},
	"path_leg_time": {"kind": [1]},
	"path_wait": {"kind": [1]},
	"path_mode": {"kind": [1]},
	"path_channel": {"kind": [1]},
	"gravity_zone": {"sensor": [true]},
	"zone_gravity": {"sensor": [true], "gravity_zone": [1]},
	"zone_strength": {"sensor": [true], "gravity_zone": [2]},
	"zone_center": {"sensor": [true], "gravity_zone": [2]},
	"zone_priority": {"sensor": [true], "gravity_zone": [1, 2]},
}
## Those other properties.
const SWITCHES: Array[StringName] = [
	&"kind",
	&"sensor",
	&"one_way",
	&"slide_mode",
	&"gravity_zone",
]
# end generated
