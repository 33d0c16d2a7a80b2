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
const _RectResults := preload("support/results.gd")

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
		return range(get_collision_count()).map(_rect_result)

var _rect_sync: _RectWorldSync
var _rect_rows := PackedFloat64Array()
## The world's global transform when it was cast.
var _rect_outward := Transform2D.IDENTITY
var _rect_tick := -1


func _notification(what: int) -> void:
	if what == NOTIFICATION_EXIT_TREE:
		_rect_sync = null
		_rect_changed()
	elif what == NOTIFICATION_DRAW and _rect_is_drawn():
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
	if enabled and _rect_has_world():
		if _rect_sync.link.tick != _rect_tick or get_global_transform() != rectphys_seen:
			force_shapecast_update()
	return not _rect_rows.is_empty() and max_results > 0


## How many things it meets.
func get_collision_count() -> int:
	@warning_ignore("integer_division")
	return mini(_rect_rows.size() / _RectNumbers.ROW_WIDTH, max_results) if is_colliding() else 0


## Casts the shape now, to see what other nodes have done in this tick. It works while it is off.
func force_shapecast_update() -> void:
	if shape == null or not _rect_has_world():
		_rect_rows.clear()
		return
	var link := _rect_sync.link
	if link.ready_frame != Engine.get_physics_frames() or not link.targets.is_empty():
		_rect_sync.catch_up(true)
	rectphys_seen = get_global_transform()
	_rect_tick = link.tick
	_rect_outward = _rect_sync.world.get_global_transform()
	var place := _rect_outward.affine_inverse() * rectphys_seen
	var pieces := _RectOutlines.of_shape(shape)
	_rect_rows = _RectQuestions.sweep(
		_rect_sync,
		_RectOutlines.grown(pieces, margin) if margin else pieces,
		place,
		place.basis_xform(target_position),
		collision_mask,
		rectphys_options | _RectNumbers.FROM_INSIDE | _RectNumbers.AT_CONTACT,
		rectphys_skips(_rect_sync)
	)


## One of the [RectBody] or [TileMapLayer] nodes that it meets.
func get_collider(index: int) -> Object:
	return _rect_result(index).get("collider")


## What [method RectCollisionObject2D.get_rid] gives for a collider.
func get_collider_rid(index: int) -> RID:
	return _rect_result(index).get("rid", RID())


## The tile that it meets, when that collider is a layer.
func get_collider_cell(index: int) -> Vector2i:
	return _rect_result(index).get("cell", Vector2i.ZERO)


## The shape's point that meets a collider. For one that it starts inside, that is its centre.
func get_collision_point(index: int) -> Vector2:
	return _rect_result(index).get("point", Vector2.ZERO)


## The normal of the surface there. For one that it starts inside, that is against its motion.
func get_collision_normal(index: int) -> Vector2:
	return _rect_result(index).get("normal", Vector2.ZERO)


## How much of its way the shape gets, from 0 to 1.
func get_closest_collision_safe_fraction() -> float:
	return _rect_rows[_RectNumbers.ROW_FRACTION] if is_colliding() else 1.0


## The same, since bodies touch exactly.
func get_closest_collision_unsafe_fraction() -> float:
	return get_closest_collision_safe_fraction()


func _rect_changed() -> void:
	super()
	_rect_rows.clear()


func _rect_has_world() -> bool:
	if _rect_sync != null and _rect_sync.link.port != null:
		return true
	var world := get_world() if is_inside_tree() and not Engine.is_editor_hint() else null
	_rect_sync = world.rectphys_open() if world != null else null
	return world != null


func _rect_result(index: int) -> Dictionary:
	var count := get_collision_count()
	if index < -count or index >= count:
		_RectWorldSync.Repeats.report(
			self, "it has no collision %d, since it has %d" % [index, count]
		)
		return {}
	var at := posmod(index, count) * _RectNumbers.ROW_WIDTH
	return _RectResults.hit(_rect_sync.link, _rect_rows, at, _rect_outward)
