class_name RectHits
extends RefCounted
## What [method RectWorld.cast_rays] found, with one item in each array for each ray.

const _MISS := -2

## Where each ray stops. That is its end if it hit nothing.
var positions: PackedVector2Array
## The normals of the surfaces, or zero.
var normals: PackedVector2Array
## How much of its way each ray got, from 0 to 1.
var fractions: PackedFloat32Array

var _slots: PackedInt32Array
var _cells: PackedInt32Array
var _nodes: Array


func _init(sync: RefCounted = null, reply := []) -> void:
	if sync != null:
		_slots = reply[0]
		_cells = reply[1]
		positions = reply[2]
		normals = reply[3]
		fractions = reply[4]
		_nodes = sync.nodes


## How many rays there were.
func size() -> int:
	return _slots.size()


## Whether a ray hit something.
func is_hit(index: int) -> bool:
	return _slots[index] != _MISS


## The [RectBody] or [TileMapLayer] that a ray hit, or null. Ask before the next tick.
func get_body(index: int) -> Node2D:
	var slot := _slots[index]
	return _nodes[slot] if slot >= 0 and is_instance_valid(_nodes[slot]) else null


## The tile that a ray hit, when its body is a layer.
func get_cell(index: int) -> Vector2i:
	return Vector2i(_cells[2 * index], _cells[2 * index + 1])


static func _misses(ends: PackedVector2Array) -> RectHits:
	var hits := RectHits.new()
	hits.positions = ends.duplicate()
	hits.normals.resize(ends.size())
	hits.fractions.resize(ends.size())
	hits.fractions.fill(1.0)
	hits._cells.resize(2 * ends.size())
	hits._slots.resize(ends.size())
	hits._slots.fill(_MISS)
	return hits
