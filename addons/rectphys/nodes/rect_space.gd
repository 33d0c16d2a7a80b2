class_name RectSpace
extends RefCounted
## Answers Godot's query objects from a [RectWorld]. It stands for [PhysicsDirectSpaceState2D].
##
## Write [code]RectSpace.of(self)[/code] for [code]get_world_2d().direct_space_state[/code]. Points
## are global. A result has Godot's keys, and [code]cell[/code] for a tile.

const _Describe := preload("../sync/describe.gd")
const _Outlines := preload("../sync/outlines.gd")
const _Questions := preload("../sync/questions.gd")

var _world: RectWorld


## The space of the world that a node is in.
static func of(node: Node) -> RectSpace:
	var space := RectSpace.new()
	space._world = node if node is RectWorld else _Describe.world_of(node)
	if space._world == null and not Engine.is_editor_hint():
		_Questions.Binding.report(node, "there is no RectWorld above it, so queries find nothing")
	return space


## The first thing on a line, or an empty dictionary.
func intersect_ray(query: PhysicsRayQueryParameters2D) -> Dictionary:
	if _world == null:
		return {}
	var sync := _world._rect_sync()
	sync.settle()
	var options := _Questions.BODIES if query.collide_with_bodies else 0
	options |= _Questions.AREAS if query.collide_with_areas else 0
	options |= _Questions.FROM_INSIDE if query.hit_from_inside else 0
	var start := _world.to_local(query.from)
	var end := _world.to_local(query.to)
	var skips := sync.slots_now(_excluded(query))
	var row := _Questions.ray(sync, start, end, query.collision_mask, options, skips)
	return _to_dictionary(_global(_Questions.fill(RectHit.new(), sync, row))) if row else {}


## What covers a point.
func intersect_point(query: PhysicsPointQueryParameters2D, max_results := 32) -> Array[Dictionary]:
	if _world == null:
		return []
	var found := _world.query_point(
		_world.to_local(query.position),
		query.collision_mask,
		_excluded(query),
		query.collide_with_areas
	)
	return _listed(found.filter(_is_wanted.bind(query)), max_results)


## What overlaps a shape, or else the first thing that it meets on its motion.
func intersect_shape(query: PhysicsShapeQueryParameters2D, max_results := 32) -> Array[Dictionary]:
	return _listed(_sweep(query, _excluded(query)), max_results)


## How much of its motion a shape gets, twice. What it starts inside does not count.
func cast_motion(query: PhysicsShapeQueryParameters2D) -> PackedFloat32Array:
	var hits := _sweep(query, _excluded(query), false)
	return [hits[0].fraction, hits[0].fraction] if hits else [1.0, 1.0]


## The first result of [method intersect_shape], or an empty dictionary.
func get_rest_info(query: PhysicsShapeQueryParameters2D) -> Dictionary:
	var found := intersect_shape(query, 1)
	return found[0] if found else {}


func _sweep(
	query: PhysicsShapeQueryParameters2D, excluded: Array, inside := true
) -> Array[RectHit]:
	var hits: Array[RectHit] = []
	if _world == null or query.shape == null:
		return hits
	var into_world := _world.global_transform.affine_inverse()
	var motion := into_world.basis_xform(query.motion)
	var place := into_world * query.transform
	var outlines := _Outlines.polygons(_Outlines.of_shape(query.shape), query.margin)
	var filters := [query.collision_mask, excluded, query.collide_with_areas]
	for outline in outlines if inside else []:
		var found: Array = _world.query_shape.callv([place * outline] + filters)
		for overlap: RectOverlap in found.filter(_is_wanted.bind(query)):
			var hit := RectHit.new()
			hit.body = overlap.body
			hit.cell = overlap.cell
			hit.position = place.origin
			hit.normal = -motion.normalized()
			hits.append(_global(hit))
	for outline in outlines if motion and hits.is_empty() else []:
		var hit: RectHit = _world.cast_shape.callv([place * outline, motion] + filters)
		while hit != null and hit.body != null and not _is_wanted(hit, query):
			filters[1] = filters[1] + [hit.body]
			hit = _world.cast_shape.callv([place * outline, motion] + filters)
		if hit != null and (hits.is_empty() or hit.fraction < hits[0].fraction):
			hit.position = _Outlines.furthest(place * outline, -hit.normal) + motion * hit.fraction
			hits = [_global(hit)]
	return hits


func _global(hit: RectHit) -> RectHit:
	hit.position = _world.to_global(hit.position)
	hit.normal = _world.global_transform.basis_xform(hit.normal).normalized()
	return hit


static func _excluded(query: RefCounted) -> Array:
	var nodes := []
	for rid: RID in query.exclude:
		nodes.append(instance_from_id(rid.get_id()) if is_instance_id_valid(rid.get_id()) else null)
	return nodes


static func _is_wanted(found: RectOverlap, query: RefCounted) -> bool:
	return query.collide_with_bodies or (found.body is RectBody and found.body.sensor)


static func _listed(found: Array, most: int) -> Array[Dictionary]:
	var results: Array[Dictionary] = []
	results.assign(found.slice(0, most).map(_to_dictionary))
	return results


static func _to_dictionary(found: RectOverlap) -> Dictionary:
	var body: Node2D = found.body if is_instance_valid(found.body) else null
	var id := body.get_instance_id() if body != null else 0
	var result := {"collider": body, "collider_id": id, "rid": rid_from_int64(id), "shape": 0}
	result.cell = found.cell
	if found is RectHit:
		result.merge({"position": found.position, "point": found.position, "normal": found.normal})
	return result
