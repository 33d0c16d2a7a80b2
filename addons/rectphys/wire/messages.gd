@tool
extends RefCounted
## What a game and the engine tell each other. `tools/generate.py` writes it from protocol.py.

const RectMessage := preload("message.gd")


# generated: game messages
## What Godot tells a new engine. It travels as JSON, which needs no NumPy.
class RectGreeting:
	extends RectMessage
	var pid: int
	var launcher: int
	var is_editor: bool
	var wants_inside: bool
	var project: String
	var recordings: String

	func _init(
		its_pid: int,
		its_launcher: int,
		its_is_editor: bool,
		its_wants_inside: bool,
		its_project: String,
		its_recordings: String,
	) -> void:
		pid = its_pid
		launcher = its_launcher
		is_editor = its_is_editor
		wants_inside = its_wants_inside
		project = its_project
		recordings = its_recordings

	static func read(fields: Variant) -> RectGreeting:
		if fields == null:
			return null
		return RectGreeting.new(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5])

	func write() -> Array:
		return [pid, launcher, is_editor, wants_inside, project, recordings]


## How Godot can load this engine's Python into its own process. It travels as JSON.
class RectOffer:
	extends RectMessage
	var obstacle: String
	var extension: String
	var library: String
	var executable: String
	var search_path: String
	var program: String

	func _init(
		its_obstacle: String,
		its_extension: String,
		its_library: String,
		its_executable: String,
		its_search_path: String,
		its_program: String,
	) -> void:
		obstacle = its_obstacle
		extension = its_extension
		library = its_library
		executable = its_executable
		search_path = its_search_path
		program = its_program

	static func read(fields: Variant) -> RectOffer:
		if fields == null:
			return null
		return RectOffer.new(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5])

	func write() -> Array:
		return [obstacle, extension, library, executable, search_path, program]


## How far a checkout's first compile has got. It travels as JSON.
class RectProgress:
	extends RectMessage
	var fraction: float
	var label: String

	func _init(its_fraction: float, its_label: String) -> void:
		fraction = its_fraction
		label = its_label

	static func read(fields: Variant) -> RectProgress:
		if fields == null:
			return null
		return RectProgress.new(fields[0], fields[1])

	func write() -> Array:
		return [fraction, label]


## A controller or a part. A node is named by its instance id.
class RectSettings:
	extends RectMessage
	var type: String
	var properties: Dictionary

	func _init(its_type: String, its_properties: Dictionary) -> void:
		type = its_type
		properties = its_properties

	static func read(fields: Variant) -> RectSettings:
		if fields == null:
			return null
		return RectSettings.new(fields[0], fields[1])

	func write() -> Array:
		return [type, properties]


## Transforms laid end to end: see `_nodes/placement.py`.
class RectPlacement:
	extends RectMessage
	var chain: PackedFloat32Array
	var origin: PackedFloat32Array

	func _init(its_chain: PackedFloat32Array, its_origin: PackedFloat32Array) -> void:
		chain = its_chain
		origin = its_origin

	static func read(fields: Variant) -> RectPlacement:
		if fields == null:
			return null
		return RectPlacement.new(fields[0], fields[1])

	func write() -> Array:
		return [chain, origin]


## A RectBody. Properties that are at their default may be left out.
class RectBodyDescription:
	extends RectMessage
	var name: String
	var placement: RectPlacement
	var properties: Dictionary
	var parent: Variant
	var identity: Variant
	var links: Dictionary
	var path: String

	func _init(
		its_name: String,
		its_placement: RectPlacement,
		its_properties: Dictionary,
		its_parent: Variant,
		its_identity: Variant,
		its_links: Dictionary,
		its_path: String,
	) -> void:
		name = its_name
		placement = its_placement
		properties = its_properties
		parent = its_parent
		identity = its_identity
		links = its_links
		path = its_path

	static func read(fields: Variant) -> RectBodyDescription:
		if fields == null:
			return null
		return RectBodyDescription.new(
			fields[0],
			RectPlacement.read(fields[1]),
			fields[2],
			fields[3],
			fields[4],
			fields[5],
			fields[6],
		)

	func write() -> Array:
		return [name, placement.write(), properties, parent, identity, links, path]


## One collision polygon of a tile. With no points, it fills the cell.
class RectTileOutline:
	extends RectMessage
	var points: PackedVector2Array
	var one_way: bool
	var collision_layer: int
	var linear_velocity: Vector2
	var grip: float
	var parts: Array
	var sensor: bool
	var one_way_direction: Vector2

	func _init(
		its_points: PackedVector2Array,
		its_one_way: bool,
		its_collision_layer: int,
		its_linear_velocity: Vector2,
		its_grip: float,
		its_parts: Array,
		its_sensor: bool,
		its_one_way_direction: Vector2,
	) -> void:
		points = its_points
		one_way = its_one_way
		collision_layer = its_collision_layer
		linear_velocity = its_linear_velocity
		grip = its_grip
		parts = its_parts
		sensor = its_sensor
		one_way_direction = its_one_way_direction

	static func read(fields: Variant) -> RectTileOutline:
		if fields == null:
			return null
		return RectTileOutline.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4],
			fields[5].map(RectSettings.read),
			fields[6],
			fields[7],
		)

	func write() -> Array:
		return [
			points,
			one_way,
			collision_layer,
			linear_velocity,
			grip,
			write_all(parts),
			sensor,
			one_way_direction,
		]


## A TileMapLayer, and what its TileSet says about collision.
class RectLayerDescription:
	extends RectMessage
	var name: String
	var placement: RectPlacement
	var cells: PackedByteArray
	var tiles: Dictionary
	var tile_size: Vector2i
	var tile_shape: int
	var arrangement: Vector2i
	var solid: bool
	var revision: int
	var use_kinematic_bodies: bool

	func _init(
		its_name: String,
		its_placement: RectPlacement,
		its_cells: PackedByteArray,
		its_tiles: Dictionary,
		its_tile_size: Vector2i,
		its_tile_shape: int,
		its_arrangement: Vector2i,
		its_solid: bool,
		its_revision: int,
		its_use_kinematic_bodies: bool = false,
	) -> void:
		name = its_name
		placement = its_placement
		cells = its_cells
		tiles = its_tiles
		tile_size = its_tile_size
		tile_shape = its_tile_shape
		arrangement = its_arrangement
		solid = its_solid
		revision = its_revision
		use_kinematic_bodies = its_use_kinematic_bodies

	static func read(fields: Variant) -> RectLayerDescription:
		if fields == null:
			return null
		return RectLayerDescription.new(
			fields[0],
			RectPlacement.read(fields[1]),
			fields[2],
			read_lists(fields[3], RectTileOutline.read),
			fields[4],
			fields[5],
			fields[6],
			fields[7],
			fields[8],
			fields[9],
		)

	func write() -> Array:
		return [
			name,
			placement.write(),
			cells,
			write_lists(tiles),
			tile_size,
			tile_shape,
			arrangement,
			solid,
			revision,
			use_kinematic_bodies,
		]


## A body or a layer, under its instance id.
class RectNodeDescription:
	extends RectMessage
	var key: int
	var body: RectBodyDescription
	var layer: RectLayerDescription

	func _init(
		its_key: int,
		its_body: RectBodyDescription,
		its_layer: RectLayerDescription,
	) -> void:
		key = its_key
		body = its_body
		layer = its_layer

	static func read(fields: Variant) -> RectNodeDescription:
		if fields == null:
			return null
		return RectNodeDescription.new(
			fields[0],
			RectBodyDescription.read(fields[1]),
			RectLayerDescription.read(fields[2]),
		)

	func write() -> Array:
		return [key, body.write() if body else null, layer.write() if layer else null]


## A scene that spawners copy, which is in no tree.
class RectTemplateDescription:
	extends RectMessage
	var identity: int
	var nodes: Array

	func _init(its_identity: int, its_nodes: Array) -> void:
		identity = its_identity
		nodes = its_nodes

	static func read(fields: Variant) -> RectTemplateDescription:
		if fields == null:
			return null
		return RectTemplateDescription.new(fields[0], fields[1].map(RectNodeDescription.read))

	func write() -> Array:
		return [identity, write_all(nodes)]


## A world's properties, and its nodes in tree order.
class RectLevelDescription:
	extends RectMessage
	var properties: Dictionary
	var nodes: Array
	var templates: Array

	func _init(its_properties: Dictionary, its_nodes: Array, its_templates: Array) -> void:
		properties = its_properties
		nodes = its_nodes
		templates = its_templates

	static func read(fields: Variant) -> RectLevelDescription:
		if fields == null:
			return null
		return RectLevelDescription.new(
			fields[0],
			fields[1].map(RectNodeDescription.read),
			fields[2].map(RectTemplateDescription.read),
		)

	func write() -> Array:
		return [properties, write_all(nodes), write_all(templates)]


## Plain bodies, which differ from their templates only in place and velocity.
class RectSpawn:
	extends RectMessage
	var templates: Array
	var numbers: PackedInt64Array
	var vectors: PackedVector2Array
	var names: String
	var paths: Array

	func _init(
		its_templates: Array,
		its_numbers: PackedInt64Array,
		its_vectors: PackedVector2Array,
		its_names: String,
		its_paths: Array,
	) -> void:
		templates = its_templates
		numbers = its_numbers
		vectors = its_vectors
		names = its_names
		paths = its_paths

	static func read(fields: Variant) -> RectSpawn:
		if fields == null:
			return null
		return RectSpawn.new(fields[0], fields[1], fields[2], fields[3], fields[4])

	func write() -> Array:
		return [templates, numbers, vectors, names, paths]


## Where a body is, and its flags.
class RectPose:
	extends RectMessage
	var position: Vector2
	var rotation: float
	var flags: int

	func _init(its_position: Vector2, its_rotation: float, its_flags: int) -> void:
		position = its_position
		rotation = its_rotation
		flags = its_flags

	static func read(fields: Variant) -> RectPose:
		if fields == null:
			return null
		return RectPose.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [position, rotation, flags]


## What a tile layer's node must show.
class RectLayerState:
	extends RectMessage
	var solid: Variant
	var revision: Variant
	var position: Variant
	var cells: PackedByteArray

	func _init(
		its_solid: Variant,
		its_revision: Variant,
		its_position: Variant,
		its_cells: PackedByteArray,
	) -> void:
		solid = its_solid
		revision = its_revision
		position = its_position
		cells = its_cells

	static func read(fields: Variant) -> RectLayerState:
		if fields == null:
			return null
		return RectLayerState.new(fields[0], fields[1], fields[2], fields[3])

	func write() -> Array:
		return [solid, revision, position, cells]


## What a node must take on to match the engine. Slot -1 is the world.
class RectCorrection:
	extends RectMessage
	var slot: int
	var properties: Dictionary
	var is_refused: bool
	var pose: RectPose
	var layer: RectLayerState

	func _init(
		its_slot: int,
		its_properties: Dictionary,
		its_is_refused: bool = false,
		its_pose: RectPose = null,
		its_layer: RectLayerState = null,
	) -> void:
		slot = its_slot
		properties = its_properties
		is_refused = its_is_refused
		pose = its_pose
		layer = its_layer

	static func read(fields: Variant) -> RectCorrection:
		if fields == null:
			return null
		return RectCorrection.new(
			fields[0],
			fields[1],
			fields[2],
			RectPose.read(fields[3]),
			RectLayerState.read(fields[4]),
		)

	func write() -> Array:
		return [
			slot,
			properties,
			is_refused,
			pose.write() if pose else null,
			layer.write() if layer else null,
		]


## A refusal, and what the node that it concerns must go back to.
class RectProblem:
	extends RectMessage
	var text: String
	var correction: RectCorrection

	func _init(its_text: String, its_correction: RectCorrection) -> void:
		text = its_text
		correction = its_correction

	static func read(fields: Variant) -> RectProblem:
		if fields == null:
			return null
		return RectProblem.new(fields[0], RectCorrection.read(fields[1]))

	func write() -> Array:
		return [text, correction.write()]


## The answer to a list of calls, with a result for each.
class RectReply:
	extends RectMessage
	var results: Array
	var problems: Array

	func _init(its_results: Array, its_problems: Array) -> void:
		results = its_results
		problems = its_problems

	static func read(fields: Variant) -> RectReply:
		if fields == null:
			return null
		return RectReply.new(fields[0], fields[1].map(RectProblem.read))

	func write() -> Array:
		return [results, write_all(problems)]


## Rows, as `_state/questions.py` lays them out.
class RectEvents:
	extends RectMessage
	var all: PackedFloat64Array
	var hit_slots: PackedInt32Array
	var others: PackedFloat64Array

	func _init(
		its_all: PackedFloat64Array,
		its_hit_slots: PackedInt32Array,
		its_others: PackedFloat64Array,
	) -> void:
		all = its_all
		hit_slots = its_hit_slots
		others = its_others

	static func read(fields: Variant) -> RectEvents:
		if fields == null:
			return null
		return RectEvents.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [all, hit_slots, others]


## The kernels' report of a step, for an addon that cannot read it from their memory.
class RectReport:
	extends RectMessage
	var slots: PackedInt32Array
	var positions: PackedVector2Array
	var velocities: PackedVector2Array
	var flags: PackedInt32Array
	var is_by_slot: bool
	var moved: PackedInt32Array
	var restyled: PackedInt32Array
	var rotations: PackedFloat32Array
	var events: RectEvents

	func _init(
		its_slots: PackedInt32Array,
		its_positions: PackedVector2Array,
		its_velocities: PackedVector2Array,
		its_flags: PackedInt32Array,
		its_is_by_slot: bool,
		its_moved: PackedInt32Array,
		its_restyled: PackedInt32Array,
		its_rotations: PackedFloat32Array,
		its_events: RectEvents,
	) -> void:
		slots = its_slots
		positions = its_positions
		velocities = its_velocities
		flags = its_flags
		is_by_slot = its_is_by_slot
		moved = its_moved
		restyled = its_restyled
		rotations = its_rotations
		events = its_events

	static func read(fields: Variant) -> RectReport:
		if fields == null:
			return null
		return RectReport.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4],
			fields[5],
			fields[6],
			fields[7],
			RectEvents.read(fields[8]),
		)

	func write() -> Array:
		return [
			slots,
			positions,
			velocities,
			flags,
			is_by_slot,
			moved,
			restyled,
			rotations,
			events.write(),
		]


## What a behaviour gave to `send`. A Vector2i in the value stands for the body in a slot.
class RectSent:
	extends RectMessage
	var slot: int
	var name: String
	var value: Variant

	func _init(its_slot: int, its_name: String, its_value: Variant) -> void:
		slot = its_slot
		name = its_name
		value = its_value

	static func read(fields: Variant) -> RectSent:
		if fields == null:
			return null
		return RectSent.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [slot, name, value]


## What a spawner made, which waits for nodes to claim it.
class RectCopy:
	extends RectMessage
	var ids: Array
	var originals: Array
	var maker: int
	var pose: RectPose

	func _init(its_ids: Array, its_originals: Array, its_maker: int, its_pose: RectPose) -> void:
		ids = its_ids
		originals = its_originals
		maker = its_maker
		pose = its_pose

	static func read(fields: Variant) -> RectCopy:
		if fields == null:
			return null
		return RectCopy.new(fields[0], fields[1], fields[2], RectPose.read(fields[3]))

	func write() -> Array:
		return [ids, originals, maker, pose.write()]


## What a step changed.
class RectUpdate:
	extends RectMessage
	var tick: int
	var report: RectReport
	var removed: Dictionary
	var channels: Variant
	var channel_names: Dictionary
	var corrections: Array
	var sent: Array
	var copies: Array

	func _init(
		its_tick: int,
		its_report: RectReport,
		its_removed: Dictionary,
		its_channels: Variant,
		its_channel_names: Dictionary,
		its_corrections: Array,
		its_sent: Array,
		its_copies: Array,
	) -> void:
		tick = its_tick
		report = its_report
		removed = its_removed
		channels = its_channels
		channel_names = its_channel_names
		corrections = its_corrections
		sent = its_sent
		copies = its_copies

	static func read(fields: Variant) -> RectUpdate:
		if fields == null:
			return null
		return RectUpdate.new(
			fields[0],
			RectReport.read(fields[1]),
			fields[2],
			fields[3],
			fields[4],
			fields[5].map(RectCorrection.read),
			fields[6].map(RectSent.read),
			fields[7].map(RectCopy.read),
		)

	func write() -> Array:
		return [
			tick,
			report.write() if report else null,
			removed,
			channels,
			channel_names,
			write_all(corrections),
			write_all(sent),
			write_all(copies),
		]


## A restored body that has no node.
class RectOrphan:
	extends RectMessage
	var id: int
	var name: String
	var lost_path: String

	func _init(its_id: int, its_name: String, its_lost_path: String) -> void:
		id = its_id
		name = its_name
		lost_path = its_lost_path

	static func read(fields: Variant) -> RectOrphan:
		if fields == null:
			return null
		return RectOrphan.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [id, name, lost_path]


## What the nodes must do after a restore.
class RectRestored:
	extends RectMessage
	var world: Dictionary
	var gone: Dictionary
	var corrections: Array
	var orphans: Array
	var copies: Array

	func _init(
		its_world: Dictionary,
		its_gone: Dictionary,
		its_corrections: Array,
		its_orphans: Array,
		its_copies: Array,
	) -> void:
		world = its_world
		gone = its_gone
		corrections = its_corrections
		orphans = its_orphans
		copies = its_copies

	static func read(fields: Variant) -> RectRestored:
		if fields == null:
			return null
		return RectRestored.new(
			fields[0],
			fields[1],
			fields[2].map(RectCorrection.read),
			fields[3].map(RectOrphan.read),
			fields[4].map(RectCopy.read),
		)

	func write() -> Array:
		return [world, gone, write_all(corrections), write_all(orphans), write_all(copies)]


## What follows once the copies of a tick have their nodes.
class RectClaimed:
	extends RectMessage
	var corrections: Array
	var events: PackedFloat64Array

	func _init(its_corrections: Array, its_events: PackedFloat64Array) -> void:
		corrections = its_corrections
		events = its_events

	static func read(fields: Variant) -> RectClaimed:
		if fields == null:
			return null
		return RectClaimed.new(fields[0].map(RectCorrection.read), fields[1])

	func write() -> Array:
		return [write_all(corrections), events]


## The slots of a sensor and of a body in it.
class RectSensed:
	extends RectMessage
	var sensor: int
	var other: int

	func _init(its_sensor: int, its_other: int) -> void:
		sensor = its_sensor
		other = its_other

	static func read(fields: Variant) -> RectSensed:
		if fields == null:
			return null
		return RectSensed.new(fields[0], fields[1])

	func write() -> Array:
		return [sensor, other]


## What a character's last slide left it on or against.
class RectLastSlide:
	extends RectMessage
	var slot: int
	var surfaces: int
	var floor_normal: Vector2
	var wall_normal: Vector2

	func _init(
		its_slot: int,
		its_surfaces: int,
		its_floor_normal: Vector2,
		its_wall_normal: Vector2,
	) -> void:
		slot = its_slot
		surfaces = its_surfaces
		floor_normal = its_floor_normal
		wall_normal = its_wall_normal

	static func read(fields: Variant) -> RectLastSlide:
		if fields == null:
			return null
		return RectLastSlide.new(fields[0], fields[1], fields[2], fields[3])

	func write() -> Array:
		return [slot, surfaces, floor_normal, wall_normal]


## A file for a play-tester to send.
class RectSavedPlay:
	extends RectMessage
	var file_name: String
	var content: PackedByteArray

	func _init(its_file_name: String, its_content: PackedByteArray) -> void:
		file_name = its_file_name
		content = its_content

	static func read(fields: Variant) -> RectSavedPlay:
		if fields == null:
			return null
		return RectSavedPlay.new(fields[0], fields[1])

	func write() -> Array:
		return [file_name, content]
# end generated
