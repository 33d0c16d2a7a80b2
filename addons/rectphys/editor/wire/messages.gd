@tool
extends RefCounted
## What the editor and the engine tell each other. `tools/generate.py` writes it from protocol.py.

const RectMessage := preload("../../wire/message.gd")
const RectMessages := preload("../../wire/messages.gd")


# generated: editor messages
## What a rule finds wrong with a node.
class RectNodeWarning:
	extends RectMessage
	var rule: String
	var text: String

	func _init(its_rule: String, its_text: String) -> void:
		rule = its_rule
		text = its_text

	static func read(fields: Variant) -> RectNodeWarning:
		if fields == null:
			return null
		return RectNodeWarning.new(fields[0], fields[1])

	func write() -> Array:
		return [rule, text]


## The warnings of some of a world's nodes, by key.
class RectChecked:
	extends RectMessage
	var warnings: Dictionary
	var next: int

	func _init(its_warnings: Dictionary, its_next: int) -> void:
		warnings = its_warnings
		next = its_next

	static func read(fields: Variant) -> RectChecked:
		if fields == null:
			return null
		return RectChecked.new(read_lists(fields[0], RectNodeWarning.read), fields[1])

	func write() -> Array:
		return [write_lists(warnings), next]


## The warnings for nodes that no world simulates.
class RectIgnored:
	extends RectMessage
	var by_class: Dictionary
	var outside_world: String

	func _init(its_by_class: Dictionary, its_outside_world: String) -> void:
		by_class = its_by_class
		outside_world = its_outside_world

	static func read(fields: Variant) -> RectIgnored:
		if fields == null:
			return null
		return RectIgnored.new(fields[0], fields[1])

	func write() -> Array:
		return [by_class, outside_world]


## A behaviour's parameter, as the inspector shows it.
class RectParameterField:
	extends RectMessage
	var name: String
	var kind: String
	var default: Variant
	var help: String

	func _init(its_name: String, its_kind: String, its_default: Variant, its_help: String) -> void:
		name = its_name
		kind = its_kind
		default = its_default
		help = its_help

	static func read(fields: Variant) -> RectParameterField:
		if fields == null:
			return null
		return RectParameterField.new(fields[0], fields[1], fields[2], fields[3])

	func write() -> Array:
		return [name, kind, default, help]


## One fall, jump or throw, in the world's space.
class RectFlight:
	extends RectMessage
	var points: PackedVector2Array
	var landed: bool
	var leaps: Array
	var ending: String
	var direction: int
	var running: bool
	var dashes: bool

	func _init(
		its_points: PackedVector2Array,
		its_landed: bool,
		its_leaps: Array,
		its_ending: String,
		its_direction: int = 0,
		its_running: bool = false,
		its_dashes: bool = false,
	) -> void:
		points = its_points
		landed = its_landed
		leaps = its_leaps
		ending = its_ending
		direction = its_direction
		running = its_running
		dashes = its_dashes

	static func read(fields: Variant) -> RectFlight:
		if fields == null:
			return null
		return RectFlight.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4],
			fields[5],
			fields[6],
		)

	func write() -> Array:
		return [points, landed, leaps, ending, direction, running, dashes]


## A body's fall and jumps, or a spring's throws with nothing, left and right held.
class RectFlights:
	extends RectMessage
	var fall: RectFlight
	var arcs: Array
	var is_throw: bool
	var thrown: int

	func _init(
		its_fall: RectFlight,
		its_arcs: Array,
		its_is_throw: bool = false,
		its_thrown: int = 0,
	) -> void:
		fall = its_fall
		arcs = its_arcs
		is_throw = its_is_throw
		thrown = its_thrown

	static func read(fields: Variant) -> RectFlights:
		if fields == null:
			return null
		return RectFlights.new(
			RectFlight.read(fields[0]),
			fields[1].map(RectFlight.read),
			fields[2],
			fields[3],
		)

	func write() -> Array:
		return [fall.write(), write_all(arcs), is_throw, thrown]


## A world whose simulation has begun.
class RectSimulatedWorld:
	extends RectMessage
	var keys: PackedInt64Array
	var last_tick: int
	var refusals: Dictionary

	func _init(its_keys: PackedInt64Array, its_last_tick: int, its_refusals: Dictionary) -> void:
		keys = its_keys
		last_tick = its_last_tick
		refusals = its_refusals

	static func read(fields: Variant) -> RectSimulatedWorld:
		if fields == null:
			return null
		return RectSimulatedWorld.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [keys, last_tick, refusals]


## A cell whose tile is out of play.
class RectGoneCell:
	extends RectMessage
	var layer: int
	var x: int
	var y: int

	func _init(its_layer: int, its_x: int, its_y: int) -> void:
		layer = its_layer
		x = its_x
		y = its_y

	static func read(fields: Variant) -> RectGoneCell:
		if fields == null:
			return null
		return RectGoneCell.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [layer, x, y]


## A simulated world on one tick. A body that is out of play has a pose of NaN.
class RectFrame:
	extends RectMessage
	var positions: PackedVector2Array
	var rotations: PackedFloat32Array
	var trails: Array
	var cells: Array
	var channels: Dictionary
	var copies: PackedVector2Array
	var shots: PackedVector2Array

	func _init(
		its_positions: PackedVector2Array,
		its_rotations: PackedFloat32Array,
		its_trails: Array,
		its_cells: Array,
		its_channels: Dictionary,
		its_copies: PackedVector2Array,
		its_shots: PackedVector2Array,
	) -> void:
		positions = its_positions
		rotations = its_rotations
		trails = its_trails
		cells = its_cells
		channels = its_channels
		copies = its_copies
		shots = its_shots

	static func read(fields: Variant) -> RectFrame:
		if fields == null:
			return null
		return RectFrame.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3].map(RectGoneCell.read),
			fields[4],
			fields[5],
			fields[6],
		)

	func write() -> Array:
		return [positions, rotations, trails, write_all(cells), channels, copies, shots]


## Where a body of a play-test was on each tick on which it moved.
class RectBodyTrail:
	extends RectMessage
	var name: String
	var outline: PackedVector2Array
	var ticks: PackedInt32Array
	var positions: PackedVector2Array
	var rotations: PackedFloat32Array
	var end: int

	func _init(
		its_name: String,
		its_outline: PackedVector2Array,
		its_ticks: PackedInt32Array,
		its_positions: PackedVector2Array,
		its_rotations: PackedFloat32Array,
		its_end: int,
	) -> void:
		name = its_name
		outline = its_outline
		ticks = its_ticks
		positions = its_positions
		rotations = its_rotations
		end = its_end

	static func read(fields: Variant) -> RectBodyTrail:
		if fields == null:
			return null
		return RectBodyTrail.new(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5])

	func write() -> Array:
		return [name, outline, ticks, positions, rotations, end]


## A recording, replayed.
class RectTestPlay:
	extends RectMessage
	var world: String
	var ticks: int
	var cut_short: bool
	var left_out: int
	var trails: Array

	func _init(
		its_world: String,
		its_ticks: int,
		its_cut_short: bool,
		its_left_out: int,
		its_trails: Array,
	) -> void:
		world = its_world
		ticks = its_ticks
		cut_short = its_cut_short
		left_out = its_left_out
		trails = its_trails

	static func read(fields: Variant) -> RectTestPlay:
		if fields == null:
			return null
		return RectTestPlay.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4].map(RectBodyTrail.read),
		)

	func write() -> Array:
		return [world, ticks, cut_short, left_out, write_all(trails)]


## How many recordings a folder has of the edited scene, and of the commonest others.
class RectTesterFolder:
	extends RectMessage
	var recordings: int
	var others: Dictionary

	func _init(its_recordings: int, its_others: Dictionary) -> void:
		recordings = its_recordings
		others = its_others

	static func read(fields: Variant) -> RectTesterFolder:
		if fields == null:
			return null
		return RectTesterFolder.new(fields[0], fields[1])

	func write() -> Array:
		return [recordings, others]


## One play-tester's attempt at the edited scene.
class RectTesterPlay:
	extends RectMessage
	var world: String
	var outcome: String
	var doubt: String
	var paths: Array
	var deaths: PackedVector2Array
	var ends: PackedVector2Array

	func _init(
		its_world: String,
		its_outcome: String,
		its_doubt: String,
		its_paths: Array,
		its_deaths: PackedVector2Array,
		its_ends: PackedVector2Array,
	) -> void:
		world = its_world
		outcome = its_outcome
		doubt = its_doubt
		paths = its_paths
		deaths = its_deaths
		ends = its_ends

	static func read(fields: Variant) -> RectTesterPlay:
		if fields == null:
			return null
		return RectTesterPlay.new(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5])

	func write() -> Array:
		return [world, outcome, doubt, paths, deaths, ends]


## The next play of a folder, which a bad file lacks. After the last come the problems.
class RectTesterReading:
	extends RectMessage
	var play: RectTesterPlay
	var is_done: bool
	var problems: Array

	func _init(its_play: RectTesterPlay, its_is_done: bool, its_problems: Array) -> void:
		play = its_play
		is_done = its_is_done
		problems = its_problems

	static func read(fields: Variant) -> RectTesterReading:
		if fields == null:
			return null
		return RectTesterReading.new(RectTesterPlay.read(fields[0]), fields[1], fields[2])

	func write() -> Array:
		return [play.write() if play else null, is_done, problems]


## How long a search may take: seconds, or states for the same result on any machine.
class RectBudget:
	extends RectMessage
	var seconds: Variant
	var states: Variant

	func _init(its_seconds: Variant = null, its_states: Variant = null) -> void:
		seconds = its_seconds
		states = its_states

	static func read(fields: Variant) -> RectBudget:
		if fields == null:
			return null
		return RectBudget.new(fields[0], fields[1])

	func write() -> Array:
		return [seconds, states]


## The edited scene, with what is not yet saved.
class RectSceneCopy:
	extends RectMessage
	var file: String
	var saved_as: String

	func _init(its_file: String, its_saved_as: String) -> void:
		file = its_file
		saved_as = its_saved_as

	static func read(fields: Variant) -> RectSceneCopy:
		if fields == null:
			return null
		return RectSceneCopy.new(fields[0], fields[1])

	func write() -> Array:
		return [file, saved_as]


## How to explore a level whose hero a script moves. Nodes go by their paths, or are "".
class RectScriptedOrder:
	extends RectMessage
	var scene: RectSceneCopy
	var selected: String
	var hero: String
	var goal: String
	var confirms: bool
	var godot: String
	var keys: Dictionary

	func _init(
		its_scene: RectSceneCopy,
		its_selected: String,
		its_hero: String,
		its_goal: String,
		its_confirms: bool,
		its_godot: String,
		its_keys: Dictionary,
	) -> void:
		scene = its_scene
		selected = its_selected
		hero = its_hero
		goal = its_goal
		confirms = its_confirms
		godot = its_godot
		keys = its_keys

	static func read(fields: Variant) -> RectScriptedOrder:
		if fields == null:
			return null
		return RectScriptedOrder.new(
			RectSceneCopy.read(fields[0]),
			fields[1],
			fields[2],
			fields[3],
			fields[4],
			fields[5],
			fields[6],
		)

	func write() -> Array:
		return [scene.write(), selected, hero, goal, confirms, godot, keys]


## A node that an animation, a path or a script takes through some places, at even times.
class RectMover:
	extends RectMessage
	var node: String
	var places: PackedVector2Array
	var seconds: float
	var loops: bool

	func _init(
		its_node: String,
		its_places: PackedVector2Array,
		its_seconds: float,
		its_loops: bool,
	) -> void:
		node = its_node
		places = its_places
		seconds = its_seconds
		loops = its_loops

	static func read(fields: Variant) -> RectMover:
		if fields == null:
			return null
		return RectMover.new(fields[0], fields[1], fields[2], fields[3])

	func write() -> Array:
		return [node, places, seconds, loops]


## Who plays a part in the run of a scripted hero.
class RectCast:
	extends RectMessage
	var hero: String
	var outline: PackedVector2Array
	var goal: String
	var movers: Array
	var is_confirmed: Variant

	func _init(
		its_hero: String,
		its_outline: PackedVector2Array,
		its_goal: String,
		its_movers: Array,
		its_is_confirmed: Variant,
	) -> void:
		hero = its_hero
		outline = its_outline
		goal = its_goal
		movers = its_movers
		is_confirmed = its_is_confirmed

	static func read(fields: Variant) -> RectCast:
		if fields == null:
			return null
		return RectCast.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3].map(RectMover.read),
			fields[4],
		)

	func write() -> Array:
		return [hero, outline, goal, write_all(movers), is_confirmed]


## The jump preview of a scripted hero.
class RectScriptedJumps:
	extends RectMessage
	var is_measured: bool
	var outline: PackedVector2Array
	var flights: RectFlights

	func _init(
		its_is_measured: bool,
		its_outline: PackedVector2Array,
		its_flights: RectFlights,
	) -> void:
		is_measured = its_is_measured
		outline = its_outline
		flights = its_flights

	static func read(fields: Variant) -> RectScriptedJumps:
		if fields == null:
			return null
		return RectScriptedJumps.new(fields[0], fields[1], RectFlights.read(fields[2]))

	func write() -> Array:
		return [is_measured, outline, flights.write() if flights else null]


## What to explore. It has a `level` or is `scripted`.
class RectSearchOrder:
	extends RectMessage
	var level: RectMessages.RectLevelDescription
	var hero: int
	var previous: Array
	var scene: String
	var budget: RectBudget
	var scripted: RectScriptedOrder

	func _init(
		its_level: RectMessages.RectLevelDescription,
		its_hero: int,
		its_previous: Array,
		its_scene: String,
		its_budget: RectBudget,
		its_scripted: RectScriptedOrder = null,
	) -> void:
		level = its_level
		hero = its_hero
		previous = its_previous
		scene = its_scene
		budget = its_budget
		scripted = its_scripted

	static func read(fields: Variant) -> RectSearchOrder:
		if fields == null:
			return null
		return RectSearchOrder.new(
			RectMessages.RectLevelDescription.read(fields[0]),
			fields[1],
			fields[2],
			fields[3],
			RectBudget.read(fields[4]),
			RectScriptedOrder.read(fields[5]),
		)

	func write() -> Array:
		return [
			level.write() if level else null,
			hero,
			previous,
			scene,
			budget.write(),
			scripted.write() if scripted else null,
		]


## How far a search has got.
class RectSearchProgress:
	extends RectMessage
	var fraction: float
	var states: int
	var activity: String

	func _init(its_fraction: float, its_states: int, its_activity: String = "") -> void:
		fraction = its_fraction
		states = its_states
		activity = its_activity

	static func read(fields: Variant) -> RectSearchProgress:
		if fields == null:
			return null
		return RectSearchProgress.new(fields[0], fields[1], fields[2])

	func write() -> Array:
		return [fraction, states, activity]


## One change of a fix: see `_exploring/edits.py`. Lengths are in the world's space.
class RectLevelEdit:
	extends RectMessage
	var action: String
	var key: int
	var cells: Array
	var box: Rect2
	var offset: Vector2
	var holder: String
	var setting: String
	var value: Variant

	func _init(
		its_action: String,
		its_key: int,
		its_cells: Array,
		its_box: Rect2,
		its_offset: Vector2,
		its_holder: String,
		its_setting: String,
		its_value: Variant,
	) -> void:
		action = its_action
		key = its_key
		cells = its_cells
		box = its_box
		offset = its_offset
		holder = its_holder
		setting = its_setting
		value = its_value

	static func read(fields: Variant) -> RectLevelEdit:
		if fields == null:
			return null
		return RectLevelEdit.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4],
			fields[5],
			fields[6],
			fields[7],
		)

	func write() -> Array:
		return [action, key, cells, box, offset, holder, setting, value]


## A line of the list of what a search found.
class RectFinding:
	extends RectMessage
	var kind: String
	var text: String
	var places: PackedVector2Array
	var run: Array
	var tick: int
	var path: PackedVector2Array
	var edits: Array

	func _init(
		its_kind: String,
		its_text: String,
		its_places: PackedVector2Array,
		its_run: Array,
		its_tick: int,
		its_path: PackedVector2Array,
		its_edits: Array,
	) -> void:
		kind = its_kind
		text = its_text
		places = its_places
		run = its_run
		tick = its_tick
		path = its_path
		edits = its_edits

	static func read(fields: Variant) -> RectFinding:
		if fields == null:
			return null
		return RectFinding.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4],
			fields[5],
			fields[6].map(RectLevelEdit.read),
		)

	func write() -> Array:
		return [kind, text, places, run, tick, path, write_all(edits)]


## What a finished search shows of the level.
class RectMarks:
	extends RectMessage
	var has_goal: bool
	var area: PackedVector2Array
	var border: PackedVector2Array
	var risks: PackedFloat32Array
	var findings: Array

	func _init(
		its_has_goal: bool,
		its_area: PackedVector2Array,
		its_border: PackedVector2Array,
		its_risks: PackedFloat32Array,
		its_findings: Array,
	) -> void:
		has_goal = its_has_goal
		area = its_area
		border = its_border
		risks = its_risks
		findings = its_findings

	static func read(fields: Variant) -> RectMarks:
		if fields == null:
			return null
		return RectMarks.new(
			fields[0],
			fields[1],
			fields[2],
			fields[3],
			fields[4].map(RectFinding.read),
		)

	func write() -> Array:
		return [has_goal, area, border, risks, write_all(findings)]


## What a search has learned. Each field that is not null replaces that of earlier news.
class RectNews:
	extends RectMessage
	var progress: RectSearchProgress
	var verdict: Variant
	var run: Variant
	var path: Variant
	var marks: RectMarks
	var notes: Variant
	var unrun: Variant
	var cast: RectCast
	var error: Variant
	var is_done: bool

	func _init(
		its_progress: RectSearchProgress = null,
		its_verdict: Variant = null,
		its_run: Variant = null,
		its_path: Variant = null,
		its_marks: RectMarks = null,
		its_notes: Variant = null,
		its_unrun: Variant = null,
		its_cast: RectCast = null,
		its_error: Variant = null,
		its_is_done: bool = false,
	) -> void:
		progress = its_progress
		verdict = its_verdict
		run = its_run
		path = its_path
		marks = its_marks
		notes = its_notes
		unrun = its_unrun
		cast = its_cast
		error = its_error
		is_done = its_is_done

	static func read(fields: Variant) -> RectNews:
		if fields == null:
			return null
		return RectNews.new(
			RectSearchProgress.read(fields[0]),
			fields[1],
			fields[2],
			fields[3],
			RectMarks.read(fields[4]),
			fields[5],
			fields[6],
			RectCast.read(fields[7]),
			fields[8],
			fields[9],
		)

	func write() -> Array:
		return [
			progress.write() if progress else null,
			verdict,
			run,
			path,
			marks.write() if marks else null,
			notes,
			unrun,
			cast.write() if cast else null,
			error,
			is_done,
		]
# end generated
