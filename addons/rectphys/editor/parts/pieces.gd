@tool
extends RefCounted
## The ready-made pieces of the palette. Each but the HUD is a plain RectBody.

const Resources := preload("../../sync/resources.gd")

const _STATIC := {"kind": RectBody.Kind.STATIC}
const _ZONE := {"kind": RectBody.Kind.STATIC, "sensor": true}

## By name: its icon, its help, what it is built on and the rest of its properties. A `controller`
## or a `part` is its class and its settings, and `parts` are the settings of each by its class.
const ALL := {
	"Hero":
	[
		"platformer",
		"Runs and jumps with the arrow keys and Space. A camera follows it.",
		{"z_index": 1},
		{"size": Vector2(12, 16), "controller": ["RectPlatformer", {}]},
	],
	"Walker":
	[
		"top_down",
		"A hero for a top-down game. A camera follows it.",
		{"z_index": 1},
		{"size": Vector2(12, 12), "corner_radius": 6.0, "controller": ["RectTopDown", {}]},
	],
	"Ground":
	["world", "A floor or a wall that nothing breaks.", _STATIC, {"size": Vector2(128, 16)}],
	"Ledge":
	[
		"ledge",
		"A one-way floor: jump up through it, and drop with down and jump.",
		_STATIC,
		{"size": Vector2(48, 8), "one_way": true},
	],
	"Lift":
	[
		"lift",
		"Goes to and fro along its route. Join a switch to it, and it waits for that.",
		{"kind": RectBody.Kind.KINEMATIC},
		{"size": Vector2(48, 8), "waypoints": [Vector2(0, -64)], "path_wait": 0.5},
	],
	"Crate":
	["body", "Can be pushed, and holds a switch down.", {}, {"pushable": true, "friction": 1.0}],
	"Enemy":
	[
		"patrol",
		"Walks to and fro, kills a hero, and is beaten by a jump on its head.",
		{"controller": ["RectPatrol", {"turn_at_ledges": true}]},
		{"corner_radius": 3.0, "part": ["RectHazard", {"stompable": true}]},
	],
	"Spikes":
	["hazard", "Kill a hero.", _ZONE, {"size": Vector2(32, 8), "part": ["RectHazard", {}]}],
	"Pit":
	[
		"pit",
		"Kills a hero who falls out of the level. It is not seen in play.",
		_ZONE,
		{"size": Vector2(2048, 32), "show_shape": false, "part": ["RectHazard", {}]},
	],
	"Checkpoint":
	[
		"checkpoint",
		"Where a hero who has touched it comes back after a death.",
		_ZONE,
		{"size": Vector2(16, 32), "part": ["RectCheckpoint", {}]},
	],
	"Goal":
	[
		"goal",
		"Ends the level, and can lead to the next scene.",
		_ZONE,
		{"size": Vector2(16, 32), "part": ["RectGoal", {}]},
	],
	"Coin":
	[
		"pickup",
		"Something to collect. Join one to a goal or a door, and that waits for them all.",
		_ZONE,
		{"size": Vector2(8, 8), "corner_radius": 4.0, "part": ["RectPickup", {"channel": "coins"}]},
	],
	"Key":
	[
		"key",
		"Opens the door that you join it to, or else every door that is not joined.",
		_ZONE,
		{"size": Vector2(12, 8), "part": ["RectPickup", {"channel": "door"}]},
	],
	"Switch":
	[
		"switch",
		"Holds a door open while it is pressed. Join it to that door.",
		_ZONE,
		{"size": Vector2(16, 8), "part": ["RectSwitch", {}]},
	],
	"Door":
	[
		"door",
		"Solid until a key or a switch opens it.",
		_STATIC,
		{"size": Vector2(16, 48), "part": ["RectDoor", {}]},
	],
	"Spring":
	[
		"spring",
		"Launches what touches it. Turn it to aim it.",
		_ZONE,
		{"size": Vector2(16, 8), "part": ["RectSpring", {}]},
	],
	"Ladder":
	[
		"ladder",
		"Up and down climb it.",
		_ZONE,
		{"size": Vector2(16, 64), "part": ["RectLadder", {}]}
	],
	"Water":
	[
		"water",
		"Floats and slows what is in it. A hero swims.",
		_ZONE,
		{"size": Vector2(96, 48), "part": ["RectWater", {}]},
	],
	"Wind":
	["wind", "Pushes what is in it.", _ZONE, {"size": Vector2(96, 48), "part": ["RectWind", {}]}],
	"Crumbling":
	[
		"crumbling",
		"Gives way soon after it is stood on, and grows back.",
		_STATIC,
		{"size": Vector2(32, 8), "part": ["RectCrumbling", {"regrow_time": 2.0}]},
	],
	"Portal":
	[
		"portal",
		"Two portals, each leading to the other.",
		_ZONE,
		{"size": Vector2(16, 32), "corner_radius": 8.0, "part": ["RectPortal", {}]},
	],
	"Raft":
	[
		"raft",
		"Carries what is over it along its waypoints, in a top-down game.",
		{"kind": RectBody.Kind.KINEMATIC, "sensor": true},
		{"size": Vector2(32, 32), "waypoints": [Vector2(96, 0)], "part": ["RectRaft", {}]},
	],
	"Knight":
	[
		"sword",
		"A top-down hero with three hearts, who swings a sword with Z or C.",
		{"z_index": 1, "size": Vector2(12, 12), "corner_radius": 3.0},
		{
			"controller": ["RectTopDown", {"speed": 90.0}],
			"parts": {"RectHealth": {}, "RectSword": {}}
		},
	],
	"Tank":
	[
		"tank",
		"A hero that drives with up and down, turns with left and right, and fires with Z or C.",
		{"z_index": 1, "size": Vector2(14, 12), "corner_radius": 2.0},
		{"controller": ["RectTank", {}], "parts": {"RectHealth": {}, "RectGun": {}}},
	],
	"Enemy Tank":
	[
		"tank",
		"Wanders and fires. Join it to a door or a goal, and that waits for its defeat.",
		{"size": Vector2(14, 14), "controller": ["RectPatrol", {"wander": true, "speed": 32.0}]},
		{
			"parts":
			{
				"RectHealth": {"points": 2, "channel": "enemies"},
				"RectGun": {"speed": 140.0, "cooldown": 1.5},
			},
		},
	],
	"Chaser":
	[
		"chase",
		"Goes for a hero that it sees, and takes a heart.",
		{
			"size": Vector2(12, 12),
			"corner_radius": 3.0,
			"controller": ["RectChase", {"speed": 45.0}]
		},
		{"parts": {"RectHazard": {"damage": 1}, "RectHealth": {"points": 2, "channel": "enemies"}}},
	],
	"Cannon":
	[
		"gun",
		"Fires by itself. Turn it to aim it.",
		_STATIC,
		{"part": ["RectGun", {"speed": 120.0, "cooldown": 1.5}]},
	],
	"Brick":
	[
		"brick",
		"A wall that anyone's sword or shot breaks.",
		_STATIC,
		{"body_team": "walls", "part": ["RectHealth", {"points": 1}]},
	],
	"Bump Block":
	[
		"bump",
		"Gives one coin when it is bumped from below.",
		_STATIC,
		{
			"part":
			[
				"RectSwitch",
				{"channel": "coins", "mode": RectSwitch.Mode.ONCE, "sides": RectBody.Touch.BOTTOM}
			]
		},
	],
	"Heart":
	[
		"health",
		"Gives a hero one heart back.",
		_ZONE,
		{"size": Vector2(10, 10), "part": ["RectPickup", {"channel": "", "heal": 1}]},
	],
	"Locked Door":
	[
		"lock",
		"Opens for good when a hero brings a Key, and takes that key.",
		_STATIC,
		{"size": Vector2(16, 32), "part": ["RectDoor", {"spend": true}]},
	],
	"Spawner":
	[
		"spawner",
		"Makes Chasers. Put another enemy on it, and it makes those.",
		_ZONE,
		{"part": ["RectSpawner", {"template": ^"Chaser"}]},
	],
	"Timed Spikes":
	[
		"timer",
		"Spikes that come and go. Their timer says when.",
		_ZONE,
		{"size": Vector2(32, 8), "parts": {"RectHazard": {}, "RectDoor": {}, "RectTimer": {}}},
	],
	"Base":
	[
		"base",
		"What the heroes defend. The level is lost when it is destroyed.",
		_STATIC,
		{"body_team": "heroes", "part": ["RectHealth", {"vital": true}]},
	],
	"Room":
	[
		"room",
		"Holds the camera, has its enemies wait for a hero, and puts its crates back.",
		_ZONE,
		{"size": Vector2(480, 272), "show_shape": false, "part": ["RectRoom", {}]},
	],
	"HUD": ["hud", "Shows hearts, lives and counts, and pauses and restarts the level.", {}, {}],
	# A plain piece for each part that has none above.
	# generated: plain pieces
	# end generated
}

static var _icons: Dictionary[String, Texture2D] = {}


static func icon(name: String) -> Texture2D:
	return icon_of("rect_" + ALL[name][0])


## From the file itself, which a new project has not yet imported when the plugin starts.
static func icon_of(file_name: String) -> Texture2D:
	if file_name not in _icons:
		var text := FileAccess.get_file_as_string(
			Resources.folder().path_join("icons/%s.svg" % file_name)
		)
		_icons[file_name] = DPITexture.create_from_string(text, EditorInterface.get_editor_scale())
	return _icons[file_name]


static func help(name: String) -> String:
	return ALL[name][1]


static func make(name: String) -> RectBody:
	var body := RectBody.new()
	body.name = name.replace(" ", "")
	body.show_shape = true
	mark_as_class(body)
	var properties: Dictionary = ALL[name][2].merged(ALL[name][3])
	for property: String in properties:
		var value: Variant = properties[property]
		if property == "part":
			body.parts = [_resource(value[0], value[1])]
		elif property == "parts":
			for type: String in value:
				body.parts.append(_resource(type, value[type]))
		elif property == "controller":
			body.controller = _resource(value[0], value[1])
		else:
			body.set(property, PackedVector2Array(value) if value is Array else value)
	return body


static func make_hud() -> CanvasLayer:
	# It is no tool script, so it must not run here.
	var hud := CanvasLayer.new()
	hud.set_script(RectHud)
	hud.name = "HUD"
	mark_as_class(hud)
	return hud


## It shows about as much of the level, however large the project's window is.
static func make_camera(is_top_down: bool) -> Camera2D:
	var camera := Camera2D.new()
	var height: float = ProjectSettings.get_setting("display/window/size/viewport_height")
	camera.name = "Camera"
	camera.zoom = Vector2.ONE * maxf(roundf(height / 300.0), 1.0)
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	# Its frame would cut across the room that holds it in play, and turn with a tank.
	camera.editor_draw_screen = not is_top_down
	return camera


static func make_world(is_top_down: bool) -> RectWorld:
	var world := RectWorld.new()
	world.name = "World"
	mark_as_class(world)
	if is_top_down:
		world.gravity = Vector2.ZERO
	return world


## As the Create Node dialog does, so that the Scene dock takes its script for a class.
static func mark_as_class(node: Node) -> void:
	node.set_meta(&"_custom_type_script", ResourceUID.path_to_uid(node.get_script().resource_path))


static func _resource(type: String, settings: Dictionary) -> Resource:
	var resource := Resources.make(type)
	for setting: String in settings:
		resource.set(setting, settings[setting])
	return resource
