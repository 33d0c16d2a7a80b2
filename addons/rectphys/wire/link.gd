extends RefCounted
## One world's side of the bridge: the calls that wait for the next round trip, and a copy of
## each body's motion. Bodies go by slot, a small number that this side hands out.

const Bridge := preload("bridge.gd")
const Removals := preload("removals.gd")
const Schema := preload("schema.gd")

## The engine decodes a message in silence, so a long queue goes in parts.
const CALLS_PER_MESSAGE := 2000

var bridge := Bridge.for_new_world()
var id := get_instance_id()

## Each edit is a target here, as schema.gd lays it out, and a value at the same index of `values`.
var targets := PackedInt64Array()
var values := PackedVector2Array()
## How many of those only set a velocity, which changes the answer to no question.
var velocity_edits := 0

var positions := PackedVector2Array()
var rotations := PackedFloat32Array()
var velocities := PackedVector2Array()
var flags := PackedInt32Array()

## What is gathering many calls into one, if anything. It goes before the edits that wait.
var batch: RefCounted

var _calls := []
var _removals := Removals.new()
var _free_slots := PackedInt32Array()
var _opened := false


func _init() -> void:
	bridge.users += 1


func take_slot() -> int:
	var slot := positions.size()
	if _free_slots.is_empty():
		positions.append(Vector2.ZERO)
		rotations.append(0.0)
		velocities.append(Vector2.ZERO)
		flags.append(0)
	else:
		slot = _free_slots[-1]
		_free_slots.remove_at(_free_slots.size() - 1)
		flags[slot] = 0
	return slot


## The arrays have an item for each of `slots`.
func take_changes(
	slots: PackedInt32Array,
	new_positions: PackedVector2Array,
	new_velocities: PackedVector2Array,
	new_flags: PackedInt32Array
) -> void:
	for index in slots.size():
		var slot := slots[index]
		positions[slot] = new_positions[index]
		velocities[slot] = new_velocities[index]
		flags[slot] = new_flags[index]


## The arrays are by slot, though the engine has room for more slots, or has not heard of all.
func take_all(
	new_positions: PackedVector2Array,
	new_velocities: PackedVector2Array,
	new_flags: PackedInt32Array
) -> void:
	positions = new_positions
	velocities = new_velocities
	flags = new_flags
	positions.resize(rotations.size())
	velocities.resize(rotations.size())
	flags.resize(rotations.size())


func set_velocity(slot: int, value: Vector2) -> void:
	velocities[slot] = value
	targets.append(slot << Schema.SLOT_SHIFT | Schema.Op.VELOCITY)
	values.append(value)
	velocity_edits += 1


func release_slot(slot: int) -> void:
	_free_slots.append(slot)


## Queues a call on this world, after the edits so far.
func post(name: String, arguments: Array) -> void:
	_close_batch()
	_calls.append([name, id] + arguments)


func post_removal(slot: int) -> void:
	if batch != _removals or not targets.is_empty():
		open_batch(_removals)
	_removals.slots.append(slot)


## The batch has a `take` that gives its call.
func open_batch(next: RefCounted) -> void:
	_close_batch()
	batch = next


func has_news() -> bool:
	return not (_calls.is_empty() and targets.is_empty() and batch == null)


func has_news_of_places() -> bool:
	return targets.size() != velocity_edits or not _calls.is_empty() or batch != null


## Sends the queue. Returns [results, problems], or [] once the engine has failed.
func send() -> Array:
	var calls := _calls
	_calls = []
	_opened = true
	if calls.size() <= CALLS_PER_MESSAGE:
		return bridge.exchange(calls)
	var whole := [[], []]
	for start in range(0, calls.size(), CALLS_PER_MESSAGE):
		var reply := bridge.exchange(calls.slice(start, start + CALLS_PER_MESSAGE))
		if reply.is_empty():
			return reply
		whole[0].append_array(reply[0])
		whole[1].append_array(reply[1])
	return whole


## Drops the queue, which a failed engine will never take.
func discard() -> void:
	_close_batch()
	_calls.clear()
	targets.clear()
	values.clear()


func close() -> void:
	bridge.users -= 1
	if _opened and bridge.state == Bridge.State.READY:
		bridge.exchange([["close", id]])


func _close_batch() -> void:
	if batch != null:
		var call: Array = batch.take()
		if call:
			call.insert(1, id)
			_calls.append(call)
		batch = null
	if not targets.is_empty():
		_calls.append(["edit", id, targets.duplicate(), values.duplicate()])
		targets.clear()
		values.clear()
		velocity_edits = 0
