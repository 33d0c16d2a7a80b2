@tool
class_name RectArea2D
extends RectCollisionObject2D
## A sensor that acts as an [Area2D], and has its names.
##
## As Godot's, it looks once a tick, and emits its signals as the next physics frame begins.

## A solid or a [TileMapLayer] came in.
signal body_entered(body: Node2D)
## A solid or a [TileMapLayer] left.
signal body_exited(body: Node2D)
## Another sensor came in.
signal area_entered(area: RectBody)
## Another sensor left.
signal area_exited(area: RectBody)
## Follows [signal body_entered]. Both indexes are 0.
signal body_shape_entered(rid: RID, body: Node2D, body_shape_index: int, local_shape_index: int)
## Follows [signal body_exited]. Both indexes are 0.
signal body_shape_exited(rid: RID, body: Node2D, body_shape_index: int, local_shape_index: int)
## Follows [signal area_entered]. Both indexes are 0.
signal area_shape_entered(rid: RID, area: RectBody, area_shape_index: int, local_shape_index: int)
## Follows [signal area_exited]. Both indexes are 0.
signal area_shape_exited(rid: RID, area: RectBody, area_shape_index: int, local_shape_index: int)

## Any but the first replaces the gravity of the bodies in the area.
enum SpaceOverride {
	SPACE_OVERRIDE_DISABLED,
	SPACE_OVERRIDE_COMBINE,
	SPACE_OVERRIDE_COMBINE_REPLACE,
	SPACE_OVERRIDE_REPLACE,
	SPACE_OVERRIDE_REPLACE_COMBINE,
}

const SPACE_OVERRIDE_DISABLED := SpaceOverride.SPACE_OVERRIDE_DISABLED
const SPACE_OVERRIDE_COMBINE := SpaceOverride.SPACE_OVERRIDE_COMBINE
const SPACE_OVERRIDE_COMBINE_REPLACE := SpaceOverride.SPACE_OVERRIDE_COMBINE_REPLACE
const SPACE_OVERRIDE_REPLACE := SpaceOverride.SPACE_OVERRIDE_REPLACE
const SPACE_OVERRIDE_REPLACE_COMBINE := SpaceOverride.SPACE_OVERRIDE_REPLACE_COMBINE
const _RectCompany := preload("support/company.gd")
const _RectArea := preload("rect_area_2d.gd")

## Whether it reports what is in it.
@export var monitoring := true:
	set(value):
		if value != monitoring:
			monitoring = value
			_rect_start_over(not value)
			_rect_hide_unmonitorable()
## Whether other areas report it. As in Godot, that counts as it comes into one, and an area that is
## not monitorable sees no static body or tile layer.
@export var monitorable := true:
	set(value):
		monitorable = value
		_rect_start_over(false)
## Whether the mouse's signals are emitted. They must be connected by the end of the node's first
## frame, and go by the shape that the body has then.
@export var input_pickable := true

@export_group("Gravity")
## Whether the area has gravity of its own.
@export var gravity_space_override := SPACE_OVERRIDE_DISABLED:
	set(value):
		gravity_space_override = value
		_rect_set_zone()
## The strength of that gravity.
@export var gravity := 980.0:
	set(value):
		gravity = value
		_rect_set_zone()
## Its direction.
@export var gravity_direction := Vector2.DOWN:
	set(value):
		gravity_direction = value
		_rect_set_zone()
## Whether it pulls to a point instead.
@export var gravity_point := false:
	set(value):
		gravity_point = value
		_rect_set_zone()
## That point.
@export var gravity_point_center := Vector2.DOWN:
	set(value):
		gravity_point_center = value
		_rect_set_zone()
## Where areas with gravity overlap, the highest wins.
@export var priority := 0:
	set(value):
		priority = value
		zone_priority = value

## By instance id, how many pairs of pieces each node has in the area.
var _rect_inside: Dictionary[int, int] = {}
## Those that may have come or gone since its last signals.
var _rect_changed: Dictionary[int, bool] = {}
## The areas that were not monitorable when they came in.
var _rect_hidden: Variant = _RectBinding.NONE
var _rect_company: _RectCompany
var _rect_area := _rect_preset({"kind": 0, "sensor": true, "rectphys_stands_for": 2})
var _rect_listens := _rect_listen()


func _notification(what: int) -> void:
	if _rect_company == null:
		return
	match what:
		NOTIFICATION_EXIT_TREE:
			_rect_start_over(true)
			_rect_forget_if_out.call_deferred()
		NOTIFICATION_DISABLED when disable_mode == DISABLE_MODE_REMOVE:
			_rect_start_over(true)


## The solids and tile layers in it.
func get_overlapping_bodies() -> Array[Node2D]:
	var found: Array[Node2D] = []
	found.assign(_rect_overlapping(false))
	return found


## The sensors in it.
func get_overlapping_areas() -> Array:
	var found := _rect_overlapping(true)
	if found.all(func(node: Node) -> bool: return node is RectArea2D):
		return Array(found, TYPE_OBJECT, &"Node2D", RectArea2D)
	return found


## Whether a solid or a tile layer is in it.
func has_overlapping_bodies() -> bool:
	return not _rect_overlapping(false).is_empty()


## Whether a sensor is in it.
func has_overlapping_areas() -> bool:
	return not _rect_overlapping(true).is_empty()


## Whether this solid or tile layer is in it.
func overlaps_body(body: Node) -> bool:
	return body in _rect_overlapping(false)


## Whether this sensor is in it.
func overlaps_area(area: Node) -> bool:
	return area in _rect_overlapping(true)


func rectphys_emit_late() -> void:
	var ids := _rect_changed.keys()
	_rect_changed = {}
	for areas: bool in [false, true]:
		for id: int in ids:
			var other := instance_from_id(id) as Node2D
			if other != null and _RectBodyMethods.is_sensor(other) != areas:
				continue
			if id not in _rect_inside or other == null or not _rect_sees(other):
				_rect_company.remove(id)
			elif (
				_rect.has_shape() and (other is not RectBody or other.rectphys_binding.has_shape())
			):
				_rect_company.add(other, areas)
			else:
				_rect_count(other, 0)  # since the shape may be back before the engine misses it
				_rect_company.remove(id)


func rectphys_note_lost_shape() -> void:
	if _rect_inside and _rect.sync != null:
		_rect_start_over(false)
		_rect.sync.late_signals.hurry(self)


func rectphys_forget_company() -> void:
	_rect_inside.clear()
	_rect_changed.clear()
	_rect_hidden = _RectBinding.NONE
	if _rect_company != null:
		_rect_company.clear(true)


func rectphys_recall(other: Node2D) -> void:
	_rect_count(other, 1)
	if _rect_sees(other):
		_rect_company.add(other, _RectBodyMethods.is_sensor(other), true)


func _rect_listen() -> bool:
	# An inherited scene that gives the node another script runs this again.
	if not entered.is_connected(_rect_count):
		entered.connect(_rect_count.bind(1))
		exited.connect(_rect_count.bind(-1))
	return true


func _rect_overlapping(areas: bool) -> Array:
	return _rect_company.nodes(areas) if _rect_company != null else []


func _rect_count(other: Node2D, change: int) -> void:
	var id := other.get_instance_id()
	if _rect_company == null:
		_rect_company = _RectCompany.new(self)
	_rect_inside[id] = _rect_inside.get(id, 0) + change
	if _rect_inside[id] <= 0:
		_rect_inside.erase(id)
		if _rect_hidden:
			_rect_hidden.erase(id)
	elif _rect_inside[id] == change and other is RectArea2D and not other.monitorable:
		_rect_hidden = _rect_hidden + [id]
	_rect_changed[id] = true
	if _rect.sync != null:
		_rect.sync.late_signals.expect(self, change > 0)


func _rect_sees(other: Node2D) -> bool:
	if not monitoring or _rect.link == null:
		return false
	if other is RectArea2D:
		return other.get_instance_id() not in _rect_hidden
	if other is RectBody:
		return monitorable or other.rectphys_stands_for != _RectSchema.StandsFor.STATIC
	return monitorable or other.get(&"use_kinematic_bodies") == true


## Looks again at all that is in it after the next tick. `empties` has them leave now.
func _rect_start_over(empties: bool) -> void:
	if _rect_company == null:
		return
	for id in _rect_inside:
		_rect_changed[id] = true
	if _rect.sync != null:
		_rect.sync.late_signals.expect(self, true)
	if empties:
		_rect_hide_unmonitorable()
		_rect_company.clear()


func _rect_hide_unmonitorable() -> void:
	if _rect_inside:
		_rect_hidden = _rect_inside.keys().filter(_rect_is_unmonitorable)


static func _rect_is_unmonitorable(id: int) -> bool:
	var other := instance_from_id(id) as RectArea2D
	return other != null and not other.monitorable


func _rect_set_zone() -> void:
	if gravity_space_override == SPACE_OVERRIDE_DISABLED:
		gravity_zone = GravityZone.NONE
	elif gravity_point:
		gravity_zone = GravityZone.POINT
		zone_strength = gravity
		zone_center = gravity_point_center
	else:
		gravity_zone = GravityZone.DIRECTION
		zone_gravity = gravity_direction * gravity


## Its next time in a tree begins with nothing inside.
func _rect_forget_if_out() -> void:
	if not is_inside_tree():
		rectphys_forget_company()
