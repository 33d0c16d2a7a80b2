@tool
@icon("../icons/rect_cast.svg")
class_name RectShapeCast2D
# Godot finds the base of a named class only by a whole path.
extends "res://addons/rectphys/nodes/support/caster.gd"
## A shape that is swept through its [RectWorld]. It stands for [ShapeCast2D].
##
## It finds all that it overlaps where it starts, or else the first thing on its way. It is cast
## when it is first read in a tick, and again if it has moved or changed. Points are global.

const _RectOutlines := preload("../sync/outlines.gd")

## What is swept.
@export var shape: Shape2D:
	set(value):
		shape = value
		_rect_changed()
		queue_redraw()
## Grows the shape.
@export_range(0, 100, 0.01, "suffix:px") var margin := 0.0:
	set(value):
		margin = value
		_rect_changed()
## The most things that it finds.
@export var max_results := 32

## A dictionary for each thing found, with Godot's keys and [code]cell[/code]. Read-only.
var collision_result: Array:
	get:
		return _rect_found().map(RectSpace._to_dictionary)

var _rect_hits: Array[RectHit] = []
var _rect_tick := -1


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAW and _rect_is_drawn():
		_rect_draw_arrow()
		if shape != null:
			for place: Vector2 in [Vector2.ZERO, target_position]:
				draw_set_transform(place)
				for outline in _RectOutlines.polygons(_RectOutlines.of_shape(shape)):
					draw_polyline(outline + outline.slice(0, 1), _RECT_COLOR)


## Whether the shape meets something.
func is_colliding() -> bool:
	return not _rect_found().is_empty()


## How many things it meets.
func get_collision_count() -> int:
	return _rect_found().size()


## Casts the shape now, to see what other nodes have done in this tick. It works while it is off.
func force_shapecast_update() -> void:
	var world := get_world() if is_inside_tree() and not Engine.is_editor_hint() else null
	_rect_hits = []
	if world == null or shape == null:
		return
	_rect_seen = global_transform
	_rect_tick = world.tick
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = shape
	query.transform = _rect_seen
	query.motion = _rect_seen.basis_xform(target_position)
	query.margin = margin
	query.collision_mask = collision_mask
	query.collide_with_areas = collide_with_areas
	query.collide_with_bodies = collide_with_bodies
	_rect_hits = RectSpace.of(self)._sweep(query, _rect_excluded()).slice(0, max_results)


## One of the [RectBody] or [TileMapLayer] nodes that it meets.
func get_collider(index: int) -> Object:
	return _rect_found()[index].body if is_instance_valid(_rect_found()[index].body) else null


## What [method RectCollisionObject2D.get_rid] gives for a collider.
func get_collider_rid(index: int) -> RID:
	return RectSpace._to_dictionary(_rect_found()[index]).rid


## The tile that it meets, when that collider is a layer.
func get_collider_cell(index: int) -> Vector2i:
	return _rect_found()[index].cell


## The shape's point that meets a collider. For one that it starts inside, that is its centre.
func get_collision_point(index: int) -> Vector2:
	return _rect_found()[index].position


## The normal of the surface there. For one that it starts inside, that is against its motion.
func get_collision_normal(index: int) -> Vector2:
	return _rect_found()[index].normal


## How much of its way the shape gets, from 0 to 1.
func get_closest_collision_safe_fraction() -> float:
	return _rect_found()[0].fraction if is_colliding() else 1.0


## The same, since bodies touch exactly.
func get_closest_collision_unsafe_fraction() -> float:
	return get_closest_collision_safe_fraction()


func _rect_changed() -> void:
	super()
	_rect_hits = []


func _rect_found() -> Array[RectHit]:
	var world := get_world() if enabled and is_inside_tree() else null
	if world != null and (world.tick != _rect_tick or global_transform != _rect_seen):
		force_shapecast_update()
	return _rect_hits
