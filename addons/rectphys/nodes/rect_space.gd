class_name RectSpace
extends RefCounted
## Answers Godot's query objects from a [RectWorld]. It stands for [PhysicsDirectSpaceState2D].
##
## Write [code]RectSpace.of(self)[/code] for [code]get_world_2d().direct_space_state[/code]. Points
## are global. A result has Godot's keys, and [code]cell[/code] for a tile.

const _Describe := preload("../sync/describe.gd")
const _Link := preload("../wire/link.gd")
const _Numbers := preload("../wire/numbers.gd")
const _Outlines := preload("../sync/outlines.gd")
const _Questions := preload("../sync/questions.gd")
const _Results := preload("support/results.gd")
const _WorldNode := preload("../sync/world_node.gd")
const _WorldSync := preload("../sync/world_sync.gd")

var _world: Node2D
var _sync: _WorldSync
var _link: _Link
var _no_skips := PackedInt32Array()


## The space of the world that a node is in.
static func of(node: Node) -> RectSpace:
	var world: _WorldNode = node if node is _WorldNode else _Describe.world_of(node)
	if world == null or Engine.is_editor_hint():
		if not Engine.is_editor_hint():
			_WorldSync.Repeats.report(
				node, "there is no RectWorld above it, so queries find nothing"
			)
		return RectSpace.new()
	var sync: _WorldSync = world.rectphys_open()
	if RectSpace not in sync.helpers:
		var space := RectSpace.new()
		space._world = world
		space._sync = sync
		space._link = sync.link
		sync.helpers[RectSpace] = space
	return sync.helpers[RectSpace]


## The first thing on a line, or an empty dictionary.
func intersect_ray(query: PhysicsRayQueryParameters2D) -> Dictionary:
	if not _world:
		return {}
	var options := _Numbers.AS_IN_GODOT
	if query.is_collide_with_bodies_enabled():
		options |= _Numbers.BODIES
	if query.is_collide_with_areas_enabled():
		options |= _Numbers.AREAS
		_link.note_moves()
	if _link.ready_frame != Engine.get_physics_frames():
		_sync.catch_up()
	if query.is_hit_from_inside_enabled():
		options |= _Numbers.FROM_INSIDE
	var outward := _world.get_global_transform()
	var inward := outward.affine_inverse()
	var excluded := query.get_exclude()
	var row: PackedFloat64Array = _link.port.ask(
		_Numbers.Question.RAY,
		inward * query.get_from(),
		inward * query.get_to(),
		query.get_collision_mask(),
		options,
		_skips(excluded) if excluded else _no_skips
	)
	if row.is_empty():
		return {}
	# Not through results.gd, since a call and one more key would add a fifth to a ray's cost.
	var collider := _link.node_at(int(row[_Numbers.ROW_SLOT]))
	var id := collider.get_instance_id() if collider else 0
	var normal := Vector2(row[_Numbers.ROW_NORMAL_X], row[_Numbers.ROW_NORMAL_Y])
	return {
		"position": outward * Vector2(row[_Numbers.ROW_X], row[_Numbers.ROW_Y]),
		"normal": outward.basis_xform(normal).normalized(),
		"collider": collider,
		"collider_id": id,
		"rid": rid_from_int64(id),
		"shape": 0,
		"cell": Vector2i(int(row[_Numbers.ROW_CELL_X]), int(row[_Numbers.ROW_CELL_Y])),
	}


## What covers a point.
func intersect_point(query: PhysicsPointQueryParameters2D, max_results := 32) -> Array[Dictionary]:
	if not _world:
		return []
	_link.note_moves()
	_sync.catch_up()
	var rows: PackedFloat64Array = _link.port.ask(
		_Numbers.Question.POINT,
		_world.to_local(query.position),
		query.collision_mask,
		_Questions.options(query.collide_with_bodies, query.collide_with_areas),
		_skips(query.exclude)
	)
	return _Results.overlaps(_link, rows, max_results)


## What a shape touches anywhere on its motion.
func intersect_shape(query: PhysicsShapeQueryParameters2D, max_results := 32) -> Array[Dictionary]:
	var rows := _sweep(query, _Numbers.Question.TRUE_SWEEP, query.motion)
	return _Results.overlaps(_link, rows, max_results)


## How much of its motion a shape gets, twice. What it starts inside does not count.
func cast_motion(query: PhysicsShapeQueryParameters2D) -> PackedFloat32Array:
	var answer := _sweep(query, _Numbers.Question.TRUE_CAST, query.motion)
	var fraction := answer[0] if answer else 1.0
	return [fraction, fraction]


## The deepest contact of a shape, or else the first on its motion, or an empty dictionary.
func get_rest_info(query: PhysicsShapeQueryParameters2D) -> Dictionary:
	var answer := _contacts(query)
	return (
		_Results.collisions(_link, answer, _world.global_transform, 1)[0]
		if answer.size() > 1
		else {}
	)


## For each body that a shape touches, a point of the shape and then one of that body.
func collide_shape(query: PhysicsShapeQueryParameters2D, max_results := 32) -> Array[Vector2]:
	var points: Array[Vector2] = []
	var answer := _contacts(query)
	for at in range(1, answer.size(), _Numbers.COLLISION_WIDTH).slice(0, max_results):
		var point := _Results.vector(answer, at + _Numbers.COLLISION_X)
		var normal := _Results.vector(answer, at + _Numbers.COLLISION_NORMAL_X)
		points.append(_world.to_global(point - normal * answer[at + _Numbers.COLLISION_DEPTH]))
		points.append(_world.to_global(point))
	return points


func _contacts(query: PhysicsShapeQueryParameters2D) -> PackedFloat64Array:
	var answer := _sweep(query, _Numbers.Question.TRUE_CAST, Vector2.ZERO)
	if answer.size() > 1 or not query.motion:
		return answer
	return _sweep(query, _Numbers.Question.TRUE_CAST, query.motion)


func _sweep(
	query: PhysicsShapeQueryParameters2D, question: int, motion: Vector2
) -> PackedFloat64Array:
	if not _world or query.shape == null:
		return []
	_link.note_moves()
	_sync.catch_up()
	var inward := _world.global_transform.affine_inverse()
	var options := _Questions.options(query.collide_with_bodies, query.collide_with_areas)
	return _Questions.sweep(
		_sync,
		question,
		_Outlines.of_shape(query.shape),
		inward * query.transform,
		inward.basis_xform(motion),
		Vector2i(query.collision_mask, options),
		query.margin,
		_skips(query.exclude)
	)


func _skips(excluded: Array[RID]) -> PackedInt32Array:
	var nodes := []
	for rid in excluded:
		if is_instance_id_valid(rid.get_id()):
			nodes.append(instance_from_id(rid.get_id()))
	return _sync.slots_of(nodes)
