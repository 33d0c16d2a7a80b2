@tool
extends RefCounted
## What a game and the engine tell each other. `tools/generate.py` writes it from protocol.py.

const Message := preload("message.gd")


# generated: game messages
## What Godot tells a new engine. It travels as JSON, which needs no NumPy.
class Greeting:
	extends Message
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

	static func read(fields: Variant) -> Greeting:
		if fields == null:
			return null
		return Greeting.new(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5])

	func write() -> Array:
		return [pid, launcher, is_editor, wants_inside, project, recordings]


## How Godot can load this engine's Python into its own process. It travels as JSON.
class Offer:
	extends Message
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

	static func read(fields: Variant) -> Offer:
		if fields == null:
			return null
		return Offer.new(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5])

	func write() -> Array:
		return [obstacle, extension, library, executable, search_path, program]


## How far a checkout's first compile has got. It travels as JSON.
class Progress:
	extends Message
	var fraction: float
	var label: String

	func _init(its_fraction: float, its_label: String) -> void:
		fraction = its_fraction
		label = its_label

	static func read(fields: Variant) -> Progress:
		if fields == null:
			return null
		return Progress.new(fields[0], fields[1])

	func write() -> Array:
		return [fraction, label]


## A controller or a part. A node is named by its instance id.
class Settings:
	extends Message
	var type: String
	var properties: Dictionary

	func _init(its_type: String, its_properties: Dictionary) -> void:
		type = its_type
		properties = its_properties

	static func read(fields: Variant) -> Settings:
		if fields == null:
			return null
		return Settings.new(fields[0], fields[1])

	func write() -> Array:
		return [type, properties]


## Transforms laid end to end: see `_nodes/placement.py`.
class Placement:
	extends Message
	var chain: PackedFloat32Array
	var origin: PackedFloat32Array

	func _init(its_chain: PackedFloat32Array, its_origin: PackedFloat32Array) -> void:
		chain = its_chain
		origin = its_origin

	static func read(fields: Variant) -> Placement:
		if fields == null:
			return null
		return Placement.new(fields[0], fields[1])

	func write() -> Array:
		return [chain, origin]


## A RectBody. Properties that are at their default may be left out.
class BodyDescription:
	extends Message
	var name: String
	var placement: Placement
	var properties: Dictionary
	var parent: Variant
	var identity: Variant
	var links: Dictionary
	var path: String

	func _init(
		its_name: String,
		its_placement: Placement,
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

	static func read(fields: Variant) -> BodyDescription:
		if fields == null:
			return null
		return BodyDescription.new(
			fields[0],
			Placement.read(fields[1]),
			fields[2],
			fields[3],
			fields[4],
			fields[5],
			fields[6],
		)

	func write() -> Array:
		return [name, placement.write(), properties, parent, identity, links, path]


## One collision polygon of a tile. With no points, it fills the cell.
class TileOutline:
	extends Message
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

	static func read(fields: Variant) -> TileOutline:
		if fields == null:
			return null
		return TileOutline.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4],
			fields[5].map(Settings.read),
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
class LayerDescription:
	extends Message
	var name: String
	var placement: Placement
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
		its_placement: Placement,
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

	static func read(fields: Variant) -> LayerDescription:
		if fields == null:
			return null
		return LayerDescription.new(
			fields[0],
			Placement.read(fields[1]),
			fields[2],
			read_lists(fields[3], TileOutline.read),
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
class NodeDescription:
	extends Message
	var key: int
	var body: BodyDescription
	var layer: LayerDescription

	func _init(its_key: int, its_body: BodyDescription, its_layer: LayerDescription) -> void:
		key = its_key
		body = its_body
		layer = its_layer

	static func read(fields: Variant) -> NodeDescription:
		if fields == null:
			return null
		return NodeDescription.new(
			fields[0],
			BodyDescription.read(fields[1]),
			LayerDescription.read(fields[2]),
		)

	func write() -> Array:
		return [key, body.write() if body else null, layer.write() if layer else null]


## A scene that spawners copy, which is in no tree.
class TemplateDescription:
	extends Message
	var identity: int
	var nodes: Array

	func _init(its_identity: int, its_nodes: Array) -> void:
		identity = its_identity
		nodes = its_nodes

	static func read(fields: Variant) -> TemplateDescription:
		if fields == null:
			return null
		return TemplateDescription.new(fields[0], fields[1].map(NodeDescription.read))

	func write() -> Array:
		return [identity, write_all(nodes)]


## A world's properties, and its nodes in tree order.
class LevelDescription:
	extends Message
	var properties: Dictionary
	var nodes: Array
	var templates: Array

	func _init(its_properties: Dictionary, its_nodes: Array, its_templates: Array) -> void:
		properties = its_properties
		nodes = its_nodes
		templates = its_templates

	static func read(fields: Variant) -> LevelDescription:
		if fields == null:
			return null
		return LevelDescription.new(
			fields[0],
			fields[1].map(NodeDescription.read),
			fields[2].map(TemplateDescription.read),
		)

	func write() -> Array:
		return [properties, write_all(nodes), write_all(templates)]


## Plain bodies, which differ from their templates only in place and velocity.
class Spawn:
	extends Message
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

	static func read(fields: Variant) -> Spawn:
		if fields == null:
			return null
		return Spawn.new(fields[0], fields[1], fields[2], fields[3], fields[4])

	func write() -> Array:
		return [templates, numbers, vectors, names, paths]


## Where a body is, and its flags.
class Pose:
	extends Message
	var position: Vector2
	var rotation: float
	var flags: int

	func _init(its_position: Vector2, its_rotation: float, its_flags: int) -> void:
		position = its_position
		rotation = its_rotation
		flags = its_flags

	static func read(fields: Variant) -> Pose:
		if fields == null:
			return null
		return Pose.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [position, rotation, flags]


## What a tile layer's node must show.
class LayerState:
	extends Message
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

	static func read(fields: Variant) -> LayerState:
		if fields == null:
			return null
		return LayerState.new(fields[0], fields[1], fields[2], fields[3])

	func write() -> Array:
		return [solid, revision, position, cells]


## What a node must take on to match the engine. Slot -1 is the world.
class Correction:
	extends Message
	var slot: int
	var properties: Dictionary
	var is_refused: bool
	var pose: Pose
	var layer: LayerState

	func _init(
		its_slot: int,
		its_properties: Dictionary,
		its_is_refused: bool = false,
		its_pose: Pose = null,
		its_layer: LayerState = null,
	) -> void:
		slot = its_slot
		properties = its_properties
		is_refused = its_is_refused
		pose = its_pose
		layer = its_layer

	static func read(fields: Variant) -> Correction:
		if fields == null:
			return null
		return Correction.new(
			fields[0],
			fields[1],
			fields[2],
			Pose.read(fields[3]),
			LayerState.read(fields[4]),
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
class Problem:
	extends Message
	var text: String
	var correction: Correction

	func _init(its_text: String, its_correction: Correction) -> void:
		text = its_text
		correction = its_correction

	static func read(fields: Variant) -> Problem:
		if fields == null:
			return null
		return Problem.new(fields[0], Correction.read(fields[1]))

	func write() -> Array:
		return [text, correction.write()]


## The answer to a list of calls, with a result for each.
class Reply:
	extends Message
	var results: Array
	var problems: Array

	func _init(its_results: Array, its_problems: Array) -> void:
		results = its_results
		problems = its_problems

	static func read(fields: Variant) -> Reply:
		if fields == null:
			return null
		return Reply.new(fields[0], fields[1].map(Problem.read))

	func write() -> Array:
		return [results, write_all(problems)]


## Rows, as `_state/questions.py` lays them out.
class Events:
	extends Message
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

	static func read(fields: Variant) -> Events:
		if fields == null:
			return null
		return Events.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [all, hit_slots, others]


## The kernels' report of a step, for an addon that cannot read it from their memory.
class Report:
	extends Message
	var slots: PackedInt32Array
	var positions: PackedVector2Array
	var velocities: PackedVector2Array
	var flags: PackedInt32Array
	var is_by_slot: bool
	var moved: PackedInt32Array
	var restyled: PackedInt32Array
	var rotations: PackedFloat32Array
	var events: Events

	func _init(
		its_slots: PackedInt32Array,
		its_positions: PackedVector2Array,
		its_velocities: PackedVector2Array,
		its_flags: PackedInt32Array,
		its_is_by_slot: bool,
		its_moved: PackedInt32Array,
		its_restyled: PackedInt32Array,
		its_rotations: PackedFloat32Array,
		its_events: Events,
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

	static func read(fields: Variant) -> Report:
		if fields == null:
			return null
		return Report.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4],
			fields[5],
			fields[6],
			fields[7],
			Events.read(fields[8]),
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
class Sent:
	extends Message
	var slot: int
	var name: String
	var value: Variant

	func _init(its_slot: int, its_name: String, its_value: Variant) -> void:
		slot = its_slot
		name = its_name
		value = its_value

	static func read(fields: Variant) -> Sent:
		if fields == null:
			return null
		return Sent.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [slot, name, value]


## What a spawner made, which waits for nodes to claim it.
class Copy:
	extends Message
	var ids: Array
	var originals: Array
	var maker: int
	var pose: Pose

	func _init(its_ids: Array, its_originals: Array, its_maker: int, its_pose: Pose) -> void:
		ids = its_ids
		originals = its_originals
		maker = its_maker
		pose = its_pose

	static func read(fields: Variant) -> Copy:
		if fields == null:
			return null
		return Copy.new(fields[0], fields[1], fields[2], Pose.read(fields[3]))

	func write() -> Array:
		return [ids, originals, maker, pose.write()]


## What a step changed.
class Update:
	extends Message
	var tick: int
	var report: Report
	var removed: Dictionary
	var channels: Variant
	var channel_names: Dictionary
	var corrections: Array
	var sent: Array
	var copies: Array

	func _init(
		its_tick: int,
		its_report: Report,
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

	static func read(fields: Variant) -> Update:
		if fields == null:
			return null
		return Update.new(
			fields[0],
			Report.read(fields[1]),
			fields[2],
			fields[3],
			fields[4],
			fields[5].map(Correction.read),
			fields[6].map(Sent.read),
			fields[7].map(Copy.read),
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
class Orphan:
	extends Message
	var id: int
	var name: String
	var lost_path: String

	func _init(its_id: int, its_name: String, its_lost_path: String) -> void:
		id = its_id
		name = its_name
		lost_path = its_lost_path

	static func read(fields: Variant) -> Orphan:
		if fields == null:
			return null
		return Orphan.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [id, name, lost_path]


## What the nodes must do after a restore.
class Restored:
	extends Message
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

	static func read(fields: Variant) -> Restored:
		if fields == null:
			return null
		return Restored.new(
			fields[0],
			fields[1],
			fields[2].map(Correction.read),
			fields[3].map(Orphan.read),
			fields[4].map(Copy.read),
		)

	func write() -> Array:
		return [world, gone, write_all(corrections), write_all(orphans), write_all(copies)]


## What follows once the copies of a tick have their nodes.
class Claimed:
	extends Message
	var corrections: Array
	var events: PackedFloat64Array

	func _init(its_corrections: Array, its_events: PackedFloat64Array) -> void:
		corrections = its_corrections
		events = its_events

	static func read(fields: Variant) -> Claimed:
		if fields == null:
			return null
		return Claimed.new(fields[0].map(Correction.read), fields[1])

	func write() -> Array:
		return [write_all(corrections), events]


## The slots of a sensor and of a body in it.
class Sensed:
	extends Message
	var sensor: int
	var other: int

	func _init(its_sensor: int, its_other: int) -> void:
		sensor = its_sensor
		other = its_other

	static func read(fields: Variant) -> Sensed:
		if fields == null:
			return null
		return Sensed.new(fields[0], fields[1])

	func write() -> Array:
		return [sensor, other]


## What a character's last slide left it on or against.
class LastSlide:
	extends Message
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

	static func read(fields: Variant) -> LastSlide:
		if fields == null:
			return null
		return LastSlide.new(fields[0], fields[1], fields[2], fields[3])

	func write() -> Array:
		return [slot, surfaces, floor_normal, wall_normal]


## A file for a play-tester to send.
class SavedPlay:
	extends Message
	var file_name: String
	var content: PackedByteArray

	func _init(its_file_name: String, its_content: PackedByteArray) -> void:
		file_name = its_file_name
		content = its_content

	static func read(fields: Variant) -> SavedPlay:
		if fields == null:
			return null
		return SavedPlay.new(fields[0], fields[1])

	func write() -> Array:
		return [file_name, content]
# end generated
