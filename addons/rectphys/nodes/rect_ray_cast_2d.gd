@tool
@icon("../icons/rect_cast.svg")
class_name RectRayCast2D
# Godot finds the base of a named class only by a whole path.
extends "res://addons/rectphys/nodes/support/caster.gd"
## A ray that sees the bodies and tiles of its [RectWorld]. It stands for [RayCast2D].
##
## As Godot's, it is cast once a physics frame, and keeps that answer until the next. Points and
## normals are global.

const _RectCasters := preload("support/casters.gd")

## Whether what the ray starts inside counts, with a normal of zero.
@export var hit_from_inside := false:
	set(value):
		hit_from_inside = value
		_rect_changed()

## The answer to RAYS that it is part of. One of its own is laid out as that for one ray.
var _rect_answer := PackedFloat64Array([_RectNumbers.MISS])
var _rect_index := 0
var _rect_is_shared := false
## The instance id of the collider in an answer of its own, whose slot may go to another.
var _rect_collider := 0
var _rect_last_point := Vector2.ZERO
var _rect_last_normal := Vector2.ZERO


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAW and _rect_is_drawn():
		_rect_draw_arrow()


## Whether the ray meets something.
func is_colliding() -> bool:
	return _rect_answer[_rect_index] != _RectNumbers.MISS


## Casts the ray now. It works while it is off too.
func force_raycast_update() -> void:
	if _rect_has_world():
		rectphys_cast()


## The [RectBody] or [TileMapLayer] that it meets, or null.
func get_collider() -> Object:
	if _rect_is_shared:
		return _rect_sync.link.node_at(int(_rect_answer[_rect_index]))
	return instance_from_id(_rect_collider) if _rect_collider else null


## What [method RectCollisionObject2D.get_rid] gives for the collider.
func get_collider_rid() -> RID:
	return rid_from_int64(get_collider().get_instance_id()) if get_collider() else RID()


## The tile that it meets, when the collider is a layer.
func get_collider_cell() -> Vector2i:
	return Vector2i(_rect_vector(_RectNumbers.ROW_CELL_X)) if is_colliding() else Vector2i.ZERO


## Where it meets the collider, or last met one.
func get_collision_point() -> Vector2:
	if not is_colliding() or _rect_sync == null:
		return _rect_last_point
	return _rect_sync.world.get_global_transform() * _rect_vector(_RectNumbers.ROW_X)


## The normal of the surface there.
func get_collision_normal() -> Vector2:
	if not is_colliding() or _rect_sync == null:
		return _rect_last_normal
	var normal := _rect_vector(_RectNumbers.ROW_NORMAL_X)
	return _rect_sync.world.get_global_transform().basis_xform(normal).normalized()


func rectphys_cast() -> void:
	var link := _rect_sync.link
	if collide_with_areas:
		link.note_moves()
	if link.ready_frame != Engine.get_physics_frames():
		_rect_sync.catch_up()
	var place := _rect_sync.world.get_global_transform().affine_inverse() * get_global_transform()
	var row: PackedFloat64Array = link.port.ask(
		_RectNumbers.Question.RAY,
		place.origin,
		place * target_position,
		collision_mask,
		rectphys_options,
		rectphys_skips(_rect_sync)
	)
	if _rect_is_shared and _rect_casters != null:
		_rect_casters.note_stray(self)
	if row.is_empty():
		_rect_clear()
	else:
		_rect_own(row, link.node_at(int(row[0])))


func rectphys_keep_point() -> void:
	if is_colliding():
		_rect_last_point = get_collision_point()
		_rect_last_normal = get_collision_normal()


func rectphys_share(answer: PackedFloat64Array, index: int) -> void:
	_rect_answer = answer
	_rect_index = index
	_rect_is_shared = true


func _rect_clear() -> void:
	rectphys_keep_point()
	_rect_own([_RectNumbers.MISS], null)


func _rect_own(row: PackedFloat64Array, collider: Object) -> void:
	_rect_answer = row
	_rect_index = 0
	_rect_is_shared = false
	_rect_collider = collider.get_instance_id() if collider else 0


func _rect_vector(column: int) -> Vector2:
	@warning_ignore("integer_division")
	var at := column * (_rect_answer.size() / _RectNumbers.ROW_WIDTH) + 2 * _rect_index
	return Vector2(_rect_answer[at], _rect_answer[at + 1])


func _rect_join(is_in_tree: bool) -> void:
	rectphys_keep_point()
	if _rect_is_shared:
		var cell := get_collider_cell()
		var point := _rect_vector(_RectNumbers.ROW_X)
		var normal := _rect_vector(_RectNumbers.ROW_NORMAL_X)
		var slot := _rect_answer[_rect_index]
		_rect_own([slot, cell.x, cell.y, point.x, point.y, normal.x, normal.y, 0], get_collider())
	_rect_join_casters(_RectCasters, true, is_in_tree)
