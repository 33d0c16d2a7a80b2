@tool
class_name RectArea2D
extends RectCollisionObject2D
## A sensor that also has the names of [Area2D].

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
const _RectArea := preload("rect_area_2d.gd")

## Whether it reports what is in it.
@export var monitoring := true:
	set(value):
		monitoring = value
		_rect_review_soon()
## Whether other areas report it.
@export var monitorable := true:
	set(value):
		monitorable = value
		_rect_review_soon()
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
## Those that have been announced, and whether as areas.
var _rect_told: Dictionary[int, bool] = {}
var _rect_restores := 0
var _rect_area := _rect_preset({"kind": 0, "sensor": true}) and _rect_listen()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EXIT_TREE:
		_rect_forget_if_out.call_deferred()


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


func _rect_listen() -> bool:
	# An inherited scene that gives the node another script runs this again.
	if not entered.is_connected(_rect_count):
		entered.connect(_rect_count.bind(1))
		exited.connect(_rect_count.bind(-1))
	return true


func _rect_overlapping(areas: bool) -> Array:
	_rect_follow_restore()
	var found := []
	for id: int in _rect_told if monitoring else {}:
		if _rect_told[id] == areas and is_instance_id_valid(id):
			found.append(instance_from_id(id))
	return found


## A restore changes what is inside with no signal. Returns whether there has been one.
func _rect_follow_restore() -> bool:
	if _rect.sync == null or _rect.sync.restores == _rect_restores:
		return false
	_rect_restores = _rect.sync.restores
	_rect_inside.clear()
	_rect_told.clear()
	for node in _RectBodyMethods.sensed(_rect):
		_rect_inside[node.get_instance_id()] = 1
		if _rect_sees(node):
			_rect_told[node.get_instance_id()] = _RectBodyMethods.is_sensor(node)
	return true


func _rect_count(other: Node2D, change: int) -> void:
	var id := other.get_instance_id()
	if _rect_follow_restore():
		_rect_inside[id] = int(change < 0)
		_rect_told.erase(id)
		if change < 0 and _rect_sees(other):
			_rect_told[id] = _RectBodyMethods.is_sensor(other)
	_rect_inside[id] = _rect_inside.get(id, 0) + change
	if _rect_inside[id] <= 0:
		_rect_inside.erase(id)
	_rect_tell(other)


func _rect_sees(other: Node2D) -> bool:
	return monitoring and (other is not RectArea2D or other.monitorable)


func _rect_tell(other: Node2D) -> void:
	var id := other.get_instance_id()
	var is_in := id in _rect_inside and _rect_sees(other)
	if is_in == (id in _rect_told):
		return
	var is_area: bool = _rect_told.get(id, _RectBodyMethods.is_sensor(other))
	if is_in:
		_rect_told[id] = is_area
	else:
		_rect_told.erase(id)
	var what := "area" if is_area else "body"
	var happened := "entered" if is_in else "exited"
	emit_signal("%s_%s" % [what, happened], other)
	if is_instance_valid(other):
		emit_signal("%s_shape_%s" % [what, happened], rid_from_int64(id), other, 0, 0)


## A switch is heard after the next tick, as in Godot, when the area is where it was sent.
func _rect_review_soon() -> void:
	if _rect.sync != null and not _rect.world.stepped.is_connected(_rect_review):
		_rect.world.stepped.connect(_rect_review, CONNECT_ONE_SHOT)


func _rect_review() -> void:
	for id: int in _rect_inside.keys():
		if is_instance_id_valid(id):
			_rect_tell(instance_from_id(id))
	for id: int in _rect.sensors.duplicate():
		if instance_from_id(id) is RectArea2D:
			instance_from_id(id)._rect_tell(self)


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
		_rect_inside.clear()
		_rect_told.clear()
