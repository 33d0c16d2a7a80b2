@tool
extends Node2D
## What ray and shape-cast nodes share.

const _RectBodyMethods := preload("body_methods.gd")
const _RectDescribe := preload("../../sync/describe.gd")
const _RectNumbers := preload("../../wire/numbers.gd")
const _RectQuestions := preload("../../sync/questions.gd")
const _RectWorldSync := preload("../../sync/world_sync.gd")
const _RECT_CHARACTER := _RectDescribe.Schema.StandsFor.CHARACTER
const _RECT_COLOR := Color(0.0, 0.6, 0.7, 0.7)

## Off, it answers only when it is forced to.
@export var enabled := true:
	set(value):
		if value != enabled:
			enabled = value
			if not value:
				_rect_clear()
			_rect_join(is_inside_tree())
			queue_redraw()
## Leaves out the body that is this node's parent.
@export var exclude_parent := true:
	set(value):
		exclude_parent = value
		_rect_changed()
## Where the cast ends, in this node's own space.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var target_position := Vector2(0, 50):
	set(value):
		if value != target_position:
			target_position = value
			if _rect_is_shown:
				queue_redraw()
## The layers that it sees.
@export_flags_2d_physics var collision_mask := 1:
	set(value):
		collision_mask = value & 0xFFFFFFFF
		_rect_changed()
## Whether it sees sensors.
@export var collide_with_areas := false:
	set(value):
		collide_with_areas = value
		_rect_changed()
## Whether it sees solids and tiles.
@export var collide_with_bodies := true:
	set(value):
		collide_with_bodies = value
		_rect_changed()

## The options of its question. Games have no use for this.
var rectphys_options := _RectNumbers.BODIES | _RectNumbers.AS_IN_GODOT

var _rect_sync: _RectWorldSync
## The `Casters` that cast it, if it does not cast itself.
var _rect_casters: RefCounted
var _rect_is_on_character := false
## Whether it drew itself last time. A hidden one is spared that after each change.
var _rect_is_shown := true
var _rect_exceptions := PackedInt64Array()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			if _rect_has_world() and _rect_sync.world.is_running():
				rectphys_cast()
		NOTIFICATION_ENTER_TREE:
			_rect_is_on_character = _rect_finds_character()
			_rect_changed()
			_rect_join(true)
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED:
			_rect_join(true)
		NOTIFICATION_EXIT_TREE:
			_rect_join(false)
			_rect_sync = null


## The world that this node looks into, or null.
func get_world() -> RectWorld:
	return _RectDescribe.world_of(self)


## Leaves out a [RectBody] or a [TileMapLayer].
func add_exception(node: Node) -> void:
	add_exception_rid(rid_from_int64(node.get_instance_id()))


## Undoes [method add_exception].
func remove_exception(node: Node) -> void:
	remove_exception_rid(rid_from_int64(node.get_instance_id()))


## Leaves out the body that gave this from [method RectCollisionObject2D.get_rid].
func add_exception_rid(rid: RID) -> void:
	if rid.get_id() not in _rect_exceptions:
		_rect_exceptions.append(rid.get_id())
		_rect_changed()


## Undoes [method add_exception_rid].
func remove_exception_rid(rid: RID) -> void:
	_rect_exceptions.erase(rid.get_id())
	_rect_changed()


## Forgets every exception.
func clear_exceptions() -> void:
	_rect_exceptions.clear()
	_rect_changed()


## Whether the mask has a layer, from 1 to 32.
func get_collision_mask_value(layer_number: int) -> bool:
	return collision_mask & _RectBodyMethods.bit(self, layer_number) != 0


## Adds a layer, from 1 to 32, to the mask, or takes it out.
func set_collision_mask_value(layer_number: int, value: bool) -> void:
	var bit := _RectBodyMethods.bit(self, layer_number)
	collision_mask = collision_mask | bit if value else collision_mask & ~bit


## The slots that it leaves out.
func rectphys_skips(sync: _RectWorldSync) -> PackedInt32Array:
	var body := get_parent() as _RectWorldSync.RectBodyNode if exclude_parent else null
	if _rect_exceptions.is_empty():
		if body == null:
			return []
		if body.rectphys_link == sync.link and body.rectphys_binding.pieces.is_empty():
			return [body.rectphys_slot]
	return sync.slots_of([body] + Array(_rect_exceptions).map(instance_from_id))


## Casts it now.
func rectphys_cast() -> void:
	pass


## For a ray that is about to miss, since Godot's keeps its last point and normal.
func rectphys_keep_point() -> void:
	pass


## Gives a ray the answer for all rays, and its place in that.
func rectphys_share(_answer: PackedFloat64Array, _index: int) -> void:
	pass


func _rect_clear() -> void:
	pass


## Has it cast in each physics frame for as long as it is on and processing, or else not.
func _rect_join(_is_in_tree: bool) -> void:
	pass


func _rect_join_casters(type: GDScript, is_ray: bool, is_in_tree: bool) -> void:
	if Engine.is_editor_hint():
		return
	if _rect_casters != null:
		_rect_casters.remove(self)
		_rect_casters = null
	var is_on := is_in_tree and enabled and can_process()
	# A script of its own runs just after the cast, so that must be in its place in the frame.
	var casts_itself := is_on and has_method(&"_physics_process")
	set_physics_process_internal(casts_itself)
	if is_on and not _rect_has_world():
		_RectWorldSync.Repeats.stray(self)
	elif is_on and not casts_itself:
		if type not in _rect_sync.helpers:
			_rect_sync.helpers[type] = type.new(_rect_sync)
		_rect_casters = _rect_sync.helpers[type]
		_rect_casters.add(self, is_ray)


func _rect_has_world() -> bool:
	if _rect_sync != null and _rect_sync.link.port != null:
		return true
	var world := get_world() if is_inside_tree() and not Engine.is_editor_hint() else null
	_rect_sync = world.rectphys_open() if world != null else null
	return world != null


func _rect_finds_character() -> bool:
	var above := get_parent()
	while above is Node2D and above is not _RectWorldSync.RectBodyNode:
		above = above.get_parent()
	return above is _RectWorldSync.RectBodyNode and above.rectphys_stands_for == _RECT_CHARACTER


func _rect_changed() -> void:
	var from_inside: bool = get(&"hit_from_inside") == true
	rectphys_options = _RectQuestions.options(collide_with_bodies, collide_with_areas, from_inside)
	rectphys_options |= _RectNumbers.AS_IN_GODOT
	rectphys_options |= _RectNumbers.FLUSH_MISSES if _rect_is_on_character else 0
	if _rect_casters != null:
		_rect_casters.forget_filters()


func _rect_is_drawn() -> bool:
	_rect_is_shown = Engine.is_editor_hint() or get_tree().debug_collisions_hint
	return _rect_is_shown


func _rect_draw_arrow() -> void:
	var back := target_position.normalized() * -minf(4.0, target_position.length())
	var color := _RECT_COLOR if enabled else Color(Color.GRAY, 0.5)
	draw_line(Vector2.ZERO, target_position, color, 1.0)
	for turn: float in [0.5, -0.5]:
		draw_line(target_position, target_position + back.rotated(turn), color, 1.0)
