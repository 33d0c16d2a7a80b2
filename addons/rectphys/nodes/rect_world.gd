@tool
@icon("../icons/rect_world.svg")
class_name RectWorld
# Godot finds the base of a named class only by a whole path.
extends "res://addons/rectphys/sync/world_node.gd"
## Runs the physics of every [RectBody] and [TileMapLayer] below it.
##
## It steps once per physics tick, after the game's own scripts and Tweens, and then emits the
## bodies' signals. Points and vectors are in this node's local space. Queries are answered at once,
## and see all that was added, moved or painted earlier in the frame.
## [br][br][code]lives[/code] can be read and set as a property, and [code]lost[/code] can be read,
## unless the world's own script has variables of those names.

## A step is over, and its bodies' signals have been emitted.
signal stepped
## The engine could not start, died or hung. The world stays paused until the scene is reloaded.
signal failed(message: String)
## [method restore] brought back a body whose node is gone. To keep the body, call [method claim]
## from the handler.
signal body_restored(id: int, body_name: String)
## One of [member channels] has another count, whether by a part, a script or a restore.
signal channel_changed(channel: String, value: int)
## The behaviour of [param body] called [code]send[/code]. It is null if it has no node.
signal behaviour_sent(body: Node2D, event_name: String, value: Variant)
# generated: World signals
## The hazard or the weapon of [param other] killed [param body].
signal hero_died(body: Node2D, other: Node2D, cell: Vector2i)
## [param body] came back after a death.
signal hero_respawned(body: Node2D)
## [param body] landed on the hazard [param other], which is removed or hurt.
signal hazard_stomped(body: Node2D, other: Node2D, cell: Vector2i)
## [param other] became [param body]'s checkpoint.
signal checkpoint_reached(body: Node2D, other: Node2D, cell: Vector2i)
## [param body] reached the goal [param other].
signal level_finished(body: Node2D, other: Node2D, cell: Vector2i)
## [param body] took [param other], which is removed. [param channel] now has [param value].
signal pickup_taken(body: Node2D, other: Node2D, cell: Vector2i, channel: String, value: int)
## The spring [param other] launched [param body].
signal spring_launched(body: Node2D, other: Node2D, cell: Vector2i)
## The portal [param other] teleported [param body].
signal portal_used(body: Node2D, other: Node2D, cell: Vector2i)
## [param body]'s switch or timer went on or off. [param channel] now has [param value].
signal switch_changed(body: Node2D, cell: Vector2i, channel: String, value: int)
## [param body] opened.
signal door_opened(body: Node2D, cell: Vector2i)
## [param body] closed.
signal door_closed(body: Node2D, cell: Vector2i)
## [param body] gave way.
signal floor_crumbled(body: Node2D, cell: Vector2i)
## [param body] grew back.
signal floor_regrew(body: Node2D, cell: Vector2i)
## [param other] hurt [param body], which has [param value] health left.
signal blow_taken(body: Node2D, other: Node2D, cell: Vector2i, value: int)
## [param other] took the last health of [param body], which is removed. [param channel] now has
## [param value].
signal body_defeated(body: Node2D, other: Node2D, cell: Vector2i, channel: String, value: int)
## [param body] swung its sword, or fired its gun.
signal weapon_used(body: Node2D, cell: Vector2i)
## [param body] made [param other].
signal copy_spawned(body: Node2D, other: Node2D, cell: Vector2i)
## [param other] became [param body]'s room.
signal room_reached(body: Node2D, other: Node2D)
## The level is lost, because [param body] was vital or used the last life.
signal level_was_lost(body: Node2D, cell: Vector2i)
# end generated

## A mask of every layer.
const ALL_LAYERS := 0xFFFFFFFF

const _RectChannels := preload("../sync/channels.gd")
const _RectDriver := preload("support/driver.gd")
const _RectNumbers := preload("../wire/numbers.gd")
const _RectQuestions := preload("../sync/questions.gd")
const _RectRequests := preload("../wire/requests.gd")
const _RectRestorer := preload("../sync/restorer.gd")
const _RectWorldSync := preload("../sync/world_sync.gd")
# It holds on to itself, as a RectBody does.
const _RectWorld := preload("rect_world.gd")

# generated: World properties
## The acceleration of every dynamic body. Use zero for a top-down game.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var gravity := Vector2(0, 980):
	set(value):
		gravity = value
		_rect_change("gravity", gravity)
## The steepest slope that is a floor.
@export_range(0, 89, 0.1, "radians_as_degrees") var max_floor_angle := 0.7853981633974483:
	set(value):
		max_floor_angle = value
		_rect_change("max_floor_angle", max_floor_angle)
## How long a hero stays dead.
@export_range(0, 5, 0.01, "or_greater", "suffix:s") var respawn_time := 0.5:
	set(value):
		respawn_time = value
		_rect_change("respawn_time", respawn_time)
## How many deaths it takes to lose the level. 0 means no limit.
@export_range(0, 9, 1, "or_greater") var starting_hero_lives := 0:
	set(value):
		starting_hero_lives = value
		_rect_change("starting_hero_lives", starting_hero_lives)
## The random seed for wandering patrols.
@export var wandering_seed := 0:
	set(value):
		wandering_seed = value
		_rect_change("wandering_seed", wandering_seed)
# end generated
## Steps on every physics tick. Turn it off to call [method step] yourself.
@export var auto_step := true
## Also runs every body and tile layer that has no world above it. Autoload such a world, and it
## serves the whole game as Godot's own physics does, and begins afresh with each scene.
@export var is_default := false

@export_group("Active Region")
## Bodies wholly outside this rectangle are frozen. An empty one freezes nothing.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var active_region := Rect2():
	set(value):
		active_region = value
		_rect_change("active_region", value)
## Sets [member active_region] on every tick to what the camera sees, and to take in every hero.
@export var follow_camera := false
## How far beyond the camera's view bodies stay active.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var camera_margin := 64.0

@export_group("Debug")
## Draws shapes, touching sides, velocities and the active region over the game. The editor's
## Debug > Visible Collision Shapes does so too.
@export var debug_draw := false

## How many ticks have run. Read-only.
var tick: int:
	get:
		return _rect.link.tick if _rect != null else 0
	set(_value):
		_RectWorldSync.Repeats.report(self, "tick is read-only; call step or restore")
## Named counts that parts and scripts share, as in [code]world.channels["keys"] += 1[/code]. One
## that was never set is 0.
var channels: Variant:
	get:
		_rect_sync()
		return _rect_channels
	set(value):
		# An assignment to one of its counts ends with this.
		if value is not Object or value != _rect_channels:
			_RectWorldSync.Repeats.report(
				self, 'set one of channels by name, as channels["keys"] = 1'
			)

var _rect: _RectWorldSync
var _rect_driver: _RectDriver
var _rect_channels: _RectChannels


# Everything hangs on notifications, because a subclass's `_ready` would replace one here.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_rect_sync()
			if is_default and rectphys_default == null:
				rectphys_default = self
				_rect_take_strays()
		NOTIFICATION_EXIT_TREE when rectphys_default == self:
			rectphys_default = null
		NOTIFICATION_PREDELETE:
			if _rect != null:
				_rect.close()


func _get(property: StringName) -> Variant:
	if property == &"lives":
		return get_hero_lives()
	if property == &"lost":
		return is_level_lost()
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property == &"lives" and value is int:
		set_hero_lives(value)
	return property == &"lives" and value is int


func _get_configuration_warnings() -> PackedStringArray:
	return rectphys_warnings


func rectphys_open() -> RefCounted:
	return _rect_sync()


## The running world that has [member is_default] on, or null.
static func get_default() -> RectWorld:
	return rectphys_default


## Where the engine runs: "inside" the game, as a child "process", or in a web "page". It waits for
## the engine to start.
static func get_engine_mode() -> String:
	if Engine.is_editor_hint():
		return "process"
	var bridge := _RectWorldSync.RectBridge.shared()
	bridge.wait()
	return bridge.mode


## Runs some ticks now, then emits their signals. It waits for the engine to start.
func step(ticks := 1) -> void:
	if _RectWorldSync.RectBridge.may_be_used():
		_rect_sync().drop_queued()
		_rect_driver.step_now(ticks)


## Whether the engine has started and has not failed.
func is_running() -> bool:
	return _rect != null and _rect.link.bridge.state == _RectWorldSync.RectBridge.RectState.READY


## Whether a hero has reached a [RectGoal].
func is_finished() -> bool:
	return _rect_request(_RectRequests.finished, false)


## Whether the last life, or a vital body, is gone.
func is_level_lost() -> bool:
	return _rect_outcome(1, 0) != 0


## How many lives are left. 0 is no limit, unless the level is lost.
func get_hero_lives() -> int:
	return _rect_outcome(0, starting_hero_lives)


## Before the world has entered a tree, this sets [member starting_hero_lives].
func set_hero_lives(lives_left: int) -> void:
	if _rect == null:
		starting_hero_lives = lives_left
		return
	if _rect.is_over:
		_rect.begin_afresh(false)
	_rect.settle()
	_rect.configure("starting_hero_lives", lives_left)
	_rect.news += 1


## The whole physical state, for [method restore].
func snapshot() -> PackedByteArray:
	return _RectRestorer.snapshot(_rect_sync())


## Goes back to a snapshot, which finds each node by its path. Nodes spawned since are freed, those
## that parts removed come back, and [signal body_restored] announces other bodies whose nodes are
## gone. Returns false, and changes nothing, if the snapshot is damaged.
func restore(saved: PackedByteArray) -> bool:
	return _RectRestorer.restore(_rect_sync(), saved)


## Makes [param body], a [RectBody], the node of the body that [signal body_restored] announced,
## and gives it that body's properties. A node without a parent is added to this world.
func claim(id: int, body: _RectWorldSync.RectBodyNode) -> void:
	_RectRestorer.claim(_rect_sync(), id, body)


## A digest of the physical state. The same level gives the same one in Python.
func state_hash() -> String:
	_rect_sync().drop_queued()
	return _rect_request(_RectRequests.state_hash, "")


## What covers a point. [param exclude] lists nodes to ignore. Sensors count only with
## [param sensors].
func query_point(
	point: Vector2, mask := ALL_LAYERS, exclude: Array = [], sensors := false
) -> Array[RectOverlap]:
	var skips := _rect_prepare(exclude, true)
	var options := _RectQuestions.options(true, sensors)
	var question := _RectNumbers.Question.POINT
	return _rect_overlaps(_rect.link.port.ask(question, point, mask, options, skips))


## What overlaps a shape, which is a [Rect2] or a polygon as a [PackedVector2Array].
func query_shape(
	shape: Variant, mask := ALL_LAYERS, exclude: Array = [], sensors := false
) -> Array[RectOverlap]:
	var rest := [mask, _RectQuestions.options(true, sensors), _rect_prepare(exclude, true)]
	return _rect_overlaps(
		_RectQuestions.of_shape(_rect, _RectNumbers.Question.OVERLAPS, shape, rest)
	)


## The first thing on a line, or null.
func cast_ray(
	start: Vector2, end: Vector2, mask := ALL_LAYERS, exclude: Array = [], sensors := false
) -> RectHit:
	var skips := _rect_prepare(exclude, false)
	var options := _RectQuestions.options(true, sensors)
	var found: PackedFloat64Array = _rect.link.port.ask(
		_RectNumbers.Question.RAY, start, end, mask, options, skips
	)
	return RectHit.new(_rect.link, found) if found else null


## [method cast_ray] for each of as many starts as ends, at a small part of the cost.
func cast_rays(
	starts: PackedVector2Array,
	ends: PackedVector2Array,
	mask := ALL_LAYERS,
	exclude: Array = [],
	sensors := false
) -> RectHits:
	if starts.size() != ends.size():
		_RectWorldSync.Repeats.report(self, "cast_rays needs as many starts as ends")
		return RectHits.new(_RectQuestions.misses(ends))
	var skips := _rect_prepare(exclude, false)
	var filters := PackedInt32Array([mask, _RectQuestions.options(true, sensors), skips.size()])
	var length := 3 * starts.size()
	var skipped := skips.size() * starts.size()
	while filters.size() < length:
		filters += filters
		skips += skips
	filters = filters.slice(0, length) + skips.slice(0, skipped)
	var answer: PackedFloat64Array = _rect.link.port.ask(
		_RectNumbers.Question.RAYS, starts.size(), starts, ends, filters
	)
	return RectHits.new(answer if answer else _RectQuestions.misses(ends), _rect.link.nodes)


## The first thing that a shape meets as it moves, or null. See [method query_shape] for shapes.
func cast_shape(
	shape: Variant, motion: Vector2, mask := ALL_LAYERS, exclude: Array = [], sensors := false
) -> RectHit:
	var rest := [mask, _RectQuestions.options(true, sensors), motion, _rect_prepare(exclude, true)]
	var found := _RectQuestions.of_shape(_rect, _RectNumbers.Question.CAST, shape, rest)
	return RectHit.new(_rect.link, found) if found else null


func _rect_take_strays() -> void:
	for node in _RectWorldSync.Describe.nodes_below(get_tree().root):
		if node is _RectWorldSync.RectBodyNode and node.is_inside_tree():
			node.rectphys_binding.enter()
		elif node.is_inside_tree():
			_rect.notice_layer(node)


func _rect_change(property: String, value: Variant) -> void:
	if _rect != null:
		_rect.configure(property, value)
	elif Engine.is_editor_hint() and rectphys_edited.is_valid():
		rectphys_edited.call(self)


func _rect_sync() -> _RectWorldSync:
	if _rect == null:
		_rect = _RectWorldSync.new(self)
		rectphys_sync = _rect
		_rect_channels = _RectChannels.new(_rect)
		_rect_driver = _RectDriver.new(_rect)
		add_child(_rect_driver, false, INTERNAL_MODE_FRONT)
	return _rect


## `request` is one of `Requests` that takes only a world.
func _rect_request(request: Callable, otherwise: Variant) -> Variant:
	var answer: Variant = _rect_sync().request(request.call(_rect.link.id))
	return otherwise if answer == null else answer


## A number of the answer to OUTCOME.
func _rect_outcome(at: int, otherwise: int) -> int:
	if _rect == null or Engine.is_editor_hint() or not _RectWorldSync.RectBridge.may_be_used():
		return otherwise
	_rect.settle_for_question(false)
	var answer: PackedFloat64Array = _rect.link.port.ask(_RectNumbers.Question.OUTCOME)
	return int(answer[at]) if answer else otherwise


## Gets the engine ready for a question, and returns the slots to leave out.
func _rect_prepare(exclude: Array, with_velocities: bool) -> PackedInt32Array:
	_rect_sync().settle_for_question(with_velocities)
	return _rect.slots_of(exclude) if exclude else PackedInt32Array()


func _rect_overlaps(rows: PackedFloat64Array) -> Array[RectOverlap]:
	var overlaps: Array[RectOverlap] = []
	for at in range(0, rows.size(), _RectNumbers.ROW_WIDTH):
		overlaps.append(RectOverlap.new(_rect.link, rows, at))
	return overlaps
