extends RefCounted
## A copy of each body's motion, and the edits that wait. Bodies go by slot, a small number.
##
## The extension holds these same arrays, so only a PipePort may replace one.

## Each edit is a target here, as numbers.gd lays it out, and a value at the same index of `values`.
var targets := PackedInt64Array()
var values := PackedVector2Array()

var positions := PackedVector2Array()
var velocities := PackedVector2Array()
var rotations := PackedFloat32Array()
var flags := PackedInt32Array()

## What signals and queries name. A node that has left stays for a tick, whose events may name it.
var nodes := []
## The nodes that a port can move by itself, and null for the rest. Each takes the engine's position
## through the transform in `inward`.
var routed: Array[Node2D] = []
var inward: Array[Transform2D] = []

var _free_slots := PackedInt32Array()


func take_slot(node: Node2D) -> int:
	var slot := positions.size()
	if _free_slots.is_empty():
		positions.append(Vector2.ZERO)
		velocities.append(Vector2.ZERO)
		rotations.append(0.0)
		flags.append(0)
		nodes.append(node)
		routed.append(null)
		inward.append(Transform2D.IDENTITY)
	else:
		slot = _free_slots[-1]
		_free_slots.remove_at(_free_slots.size() - 1)
		flags[slot] = 0
		nodes[slot] = node
	return slot


func release_slots(slots: PackedInt32Array) -> void:
	for slot in slots:
		nodes[slot] = null
	_free_slots.append_array(slots)


## The node in a slot, or null if it is freed or the body was made in Python.
func node_at(slot: int) -> Node2D:
	return (
		nodes[slot]
		if slot >= 0 and slot < nodes.size() and is_instance_valid(nodes[slot])
		else null
	)


func clear() -> void:
	for array: Variant in arrays() + [_free_slots]:
		array.clear()


## In the order that the extension takes them.
func arrays() -> Array:
	return [targets, values, positions, velocities, rotations, flags, nodes, routed, inward]
