@tool
extends RefCounted
## The ready-made pieces of the palette. Each is a plain RectBody, which the designer then owns.

const Resources := preload("../../sync/resources.gd")

const _STATIC := {"kind": RectBody.Kind.STATIC}
const _ZONE := {"kind": RectBody.Kind.STATIC, "sensor": true}

## By name: its icon, its help, what it is built on and the rest of its properties. A `controller`
## or a part is its class and its settings.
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
	"Ground": ["world", "A floor or a wall.", _STATIC, {"size": Vector2(128, 16)}],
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
		"Follows its waypoints. Give it a path channel to have a switch run it.",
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
		'Counts in the channel "coins".',
		_ZONE,
		{"size": Vector2(8, 8), "corner_radius": 4.0, "part": ["RectPickup", {"channel": "coins"}]},
	],
	"Key":
	[
		"key",
		'Opens the doors of the channel "door".',
		_ZONE,
		{"size": Vector2(12, 8), "part": ["RectPickup", {"channel": "door"}]},
	],
	"Switch":
	[
		"switch",
		'Opens the doors of the channel "door" while it is pressed.',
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
	# A plain piece for each part that has none above.
	# generated: plain pieces
	"Health":
	[
		"health",
		"Lets a body or a cell be hurt. With none left, a hero dies and comes back whole,"
		+ " and anything else is removed.",
		_STATIC,
		{"part": ["RectHealth", {}]},
	],
	"Sword":
	[
		"sword",
		"Hurts and knocks back what is in front, once a swing, and never through a wall.",
		_STATIC,
		{"part": ["RectSword", {}]},
	],
	"Gun":
	[
		"gun",
		"Fires a shot from its body's edge. That ends at the first solid or foe, or at "
		+ "its range.",
		_STATIC,
		{"part": ["RectGun", {}]},
	],
	"Spawner":
	[
		"spawner",
		"Copies a body, with its parts and what is attached to it, whenever there is "
		+ "room.",
		_ZONE,
		{"part": ["RectSpawner", {}]},
	],
	"Timer":
	[
		"timer",
		"Goes on and off by itself, and counts 1 in its channel while it is on.",
		_STATIC,
		{"part": ["RectTimer", {}]},
	],
	"Room":
	[
		"room",
		"One screen or chamber of a level. What moves or attacks in it waits for a hero.",
		_ZONE,
		{"part": ["RectRoom", {}]},
	],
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
	body.name = name
	body.show_shape = true
	mark_as_class(body)
	var properties: Dictionary = ALL[name][2].merged(ALL[name][3])
	for property: String in properties:
		var value: Variant = properties[property]
		if property == "part":
			body.parts = [_resource(value[0], value[1])]
		elif property == "controller":
			body.controller = _resource(value[0], value[1])
		else:
			body.set(property, PackedVector2Array(value) if value is Array else value)
	return body


## As the Create Node dialog does, so that the Scene dock takes its script for a class.
static func mark_as_class(node: Node) -> void:
	node.set_meta(&"_custom_type_script", ResourceUID.path_to_uid(node.get_script().resource_path))


static func _resource(type: String, settings: Dictionary) -> Resource:
	var resource := Resources.make(type)
	for setting: String in settings:
		resource.set(setting, settings[setting])
	return resource
