@tool
@icon("../icons/rect_cast.svg")
class_name RectRayCast2D
# Godot finds the base of a named class only by a whole path.
extends "res://addons/rectphys/nodes/support/caster.gd"
## A ray that sees the bodies and tiles of its [RectWorld]. It stands for [RayCast2D].
##
## All the rays of a world are cast together when the first is read in a tick. One that has moved or
## changed since then is cast again when it is read. Points and normals are global.

const _RectBatch := preload("support/ray_batch.gd")

## Whether what the ray starts inside counts, with a normal of zero.
@export var hit_from_inside := false:
	set(value):
		hit_from_inside = value
		_rect_changed()

var _rect_batch := _RectBatch.new()
var _rect_slots := _rect_batch.slots


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_rect_join(true)
		NOTIFICATION_EXIT_TREE:
			_rect_join(false)
		NOTIFICATION_DRAW when _rect_is_drawn():
			_rect_draw_arrow()


## Whether the ray meets something.
func is_colliding() -> bool:
	if _rect_slots[rectphys_index] == _RectBatch.STALE or get_global_transform() != rectphys_seen:
		_rect_batch = _rect_batch.answer(self)
		_rect_slots = _rect_batch.slots
	return _rect_slots[rectphys_index] != _RectNumbers.MISS


## Casts the ray now, to see what other nodes have done in this tick. It works while it is off too.
func force_raycast_update() -> void:
	if is_inside_tree() and get_world() != null and not Engine.is_editor_hint():
		_rect_batch.cast_one(self, get_world().rectphys_open())


## The [RectBody] or [TileMapLayer] that it meets, or null.
func get_collider() -> Object:
	return _rect_batch.collider(rectphys_index) if is_colliding() else null


## What [method RectCollisionObject2D.get_rid] gives for the collider.
func get_collider_rid() -> RID:
	return rid_from_int64(get_collider().get_instance_id()) if get_collider() else RID()


## The tile that it meets, when the collider is a layer.
func get_collider_cell() -> Vector2i:
	if not is_colliding():
		return Vector2i.ZERO
	return Vector2i(_rect_batch.vector(_RectBatch.CELLS, rectphys_index))


## Where it meets the collider.
func get_collision_point() -> Vector2:
	if not is_colliding():
		return Vector2.ZERO
	return get_world().global_transform * _rect_batch.vector(_RectBatch.POSITIONS, rectphys_index)


## The normal of the surface there.
func get_collision_normal() -> Vector2:
	if not is_colliding():
		return Vector2.ZERO
	var normal := _rect_batch.vector(_RectBatch.NORMALS, rectphys_index)
	return get_world().global_transform.basis_xform(normal).normalized()


func _rect_changed() -> void:
	super()
	if is_inside_tree():
		_rect_join(true)
		queue_redraw()


func _rect_join(inside: bool) -> void:
	if Engine.is_editor_hint():
		return
	_rect_batch.remove(self)
	var world := get_world() if inside else null
	if world != null and enabled:
		var sync: _RectWorldSync = world.rectphys_open()
		if _RectBatch not in sync.helpers:
			sync.helpers[_RectBatch] = _RectBatch.new(sync)
		_rect_batch = sync.helpers[_RectBatch]
		_rect_slots = _rect_batch.slots
		_rect_batch.add(self)
		return
	_rect_batch = _RectBatch.new()
	_rect_slots = _rect_batch.slots
	rectphys_index = 0
	if inside and world == null:
		_RectWorldSync.Repeats.stray(self)
