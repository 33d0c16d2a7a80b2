@tool
@icon("../icons/rect_cast.svg")
class_name RectShapeCast2D
# Godot finds the base of a named class only by a whole path.
extends "res://addons/rectphys/nodes/support/caster.gd"
## A shape that is swept through its [RectWorld]. It stands for [ShapeCast2D].
##
## It goes as far as the first thing on its way, and finds all that it is on or in there.
## As Godot's, it is cast once a physics frame, and keeps that answer until the next.
## Points are global.

const _RectCasters := preload("support/casters.gd")
const _RectOutlines := preload("../sync/outlines.gd")
const _RectResults := preload("support/results.gd")

## What is swept.
@export var shape: Shape2D:
	set(value):
		shape = value
		queue_redraw()
## Grows the shape.
@export_range(0, 100, 0.01, "suffix:px") var margin := 0.0
## The most things that it finds.
@export var max_results := 32

## A dictionary for each thing found, with Godot's keys and [code]cell[/code]. Read-only.
var collision_result: Array:
	get:
		return _rect_results.duplicate()

var _rect_results: Array[Dictionary] = []
var _rect_fraction := 1.0


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAW and _rect_is_drawn():
		_rect_draw_arrow()
		if shape != null:
			for place: Vector2 in [Vector2.ZERO, target_position]:
				draw_set_transform(place)
				for outline: PackedVector2Array in _RectOutlines.of_shape(shape).map(
					_RectOutlines.polygon
				):
					draw_polyline(outline + outline.slice(0, 1), _RECT_COLOR)


## Whether the shape meets something.
func is_colliding() -> bool:
	return not _rect_results.is_empty()


## How many things it meets.
func get_collision_count() -> int:
	return _rect_results.size()


## Casts the shape now. It works while it is off too.
func force_shapecast_update() -> void:
	if _rect_has_world():
		rectphys_cast()


## One of the [RectBody] or [TileMapLayer] nodes that it meets.
func get_collider(index: int) -> Object:
	var id: int = _rect_result(index).get("collider_id", 0)
	return instance_from_id(id) if id else null


## What [method RectCollisionObject2D.get_rid] gives for a collider.
func get_collider_rid(index: int) -> RID:
	return _rect_result(index).get("rid", RID())


## The tile that it meets, when that collider is a layer.
func get_collider_cell(index: int) -> Vector2i:
	return _rect_result(index).get("cell", Vector2i.ZERO)


## Where on a collider's surface the shape meets it.
func get_collision_point(index: int) -> Vector2:
	return _rect_result(index).get("point", Vector2.ZERO)


## The normal of the surface there.
func get_collision_normal(index: int) -> Vector2:
	return _rect_result(index).get("normal", Vector2.ZERO)


## How much of its way the shape gets, from 0 to 1. As in Godot, it is 0 if it has no way to go.
func get_closest_collision_safe_fraction() -> float:
	return _rect_fraction


## The same, since bodies touch exactly.
func get_closest_collision_unsafe_fraction() -> float:
	return get_closest_collision_safe_fraction()


func rectphys_cast() -> void:
	if shape == null:
		_rect_clear()
		return
	if collide_with_areas:
		_rect_sync.link.note_moves()
	if _rect_sync.link.ready_frame != Engine.get_physics_frames():
		_rect_sync.catch_up()
	var outward := _rect_sync.world.get_global_transform()
	var place := outward.affine_inverse() * get_global_transform()
	var answer := _RectQuestions.sweep(
		_rect_sync,
		_RectNumbers.Question.TRUE_CAST,
		_RectOutlines.of_shape(shape),
		place,
		place.basis_xform(target_position),
		Vector2i(collision_mask, rectphys_options),
		margin,
		rectphys_skips(_rect_sync)
	)
	_rect_fraction = answer[0] if answer and target_position else 0.0
	_rect_results = _RectResults.collisions(_rect_sync.link, answer, outward, max_results)


func _rect_clear() -> void:
	_rect_results = []


func _rect_join(is_in_tree: bool) -> void:
	_rect_join_casters(_RectCasters, false, is_in_tree)


func _rect_result(index: int) -> Dictionary:
	var count := _rect_results.size()
	if index < -count or index >= count:
		var text := "it has no collision %d, since it has %d" % [index, count]
		_RectWorldSync.Repeats.report(self, text)
		return {}
	return _rect_results[index]
