class_name RectHits
extends RefCounted
## What [method RectWorld.cast_rays] found, with one item in each array for each ray.

const _Numbers := preload("../wire/numbers.gd")

## Where each ray stops. That is its end if it hit nothing.
var positions: PackedVector2Array
## The normals of the surfaces, or zero.
var normals: PackedVector2Array
## How much of its way each ray got, from 0 to 1.
var fractions: PackedFloat32Array

var _answer: PackedFloat64Array
var _nodes: Array


func _init(answer := PackedFloat64Array(), nodes := []) -> void:
	_answer = answer
	_nodes = nodes
	@warning_ignore("integer_division")
	var count := answer.size() / _Numbers.ROW_WIDTH
	var reals := PackedFloat32Array(Array(answer.slice(3 * count)))
	positions = reals.slice(0, 2 * count).to_byte_array().to_vector2_array()
	normals = reals.slice(2 * count, 4 * count).to_byte_array().to_vector2_array()
	fractions = reals.slice(4 * count)


## How many rays there were.
func size() -> int:
	return fractions.size()


## Whether a ray hit something.
func is_hit(index: int) -> bool:
	return _answer[_place_of(index)] != _Numbers.MISS


## The [RectBody] or [TileMapLayer] that a ray hit, or null. Ask before the next tick.
func get_body(index: int) -> Node2D:
	var slot := int(_answer[_place_of(index)])
	return _nodes[slot] if slot >= 0 and is_instance_valid(_nodes[slot]) else null


## The tile that a ray hit, when its body is a layer.
func get_cell(index: int) -> Vector2i:
	var at := size() + 2 * _place_of(index)
	return Vector2i(int(_answer[at]), int(_answer[at + 1]))


## As in an array, a negative index counts from the end, and one past either end is an error.
func _place_of(index: int) -> int:
	var count := fractions.size()
	if index < -count or index >= count:
		return _answer.size()
	return index if index >= 0 else count + index
