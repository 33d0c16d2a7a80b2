extends RefCounted
## Reaches one world's kernels through a pipe or a page. queries.py is the other side.
##
## Inside the game, the extension's RectPhysPort has these methods and calls the kernels itself.

const RectBridge := preload("bridge.gd")
const RectMessages := preload("messages.gd")
const RectMirror := preload("mirror.gd")
const RectNumbers := preload("numbers.gd")
const Schema := preload("schema.gd")

var _bridge: RectBridge
var _mirror: RectMirror
var _world: int
## Takes a kernel's status, and the slot that was at fault or -1.
var _refuse: Callable
## Of the last step.
var _report: RectMessages.RectReport


func _init(bridge: RectBridge, mirror: RectMirror, world: int, refuse: Callable) -> void:
	_bridge = bridge
	_mirror = mirror
	_world = world
	_refuse = refuse


func set_velocity(slot: int, velocity: Vector2) -> void:
	if not RectBridge.may_be_used():
		return
	_mirror.velocities[slot] = velocity
	_mirror.targets.append(slot << RectNumbers.SLOT_SHIFT | Schema.Op.VELOCITY)
	_mirror.values.append(velocity)


## Slides a body by its velocity and moves its node. Fills `answer`, and returns the outcome.
func slide(slot: int, seconds: float, answer: PackedFloat64Array) -> int:
	var velocity := _mirror.velocities[slot]
	var reply := _exchange(RectNumbers.SLIDE, [slot, velocity.x, velocity.y, seconds], slot)
	answer.clear()
	if reply.size() <= RectNumbers.SLIDE_FLAGS:
		return 0
	answer.append_array(reply.slice(0, -1))
	_mirror.positions[slot] = Vector2(reply[RectNumbers.SLIDE_X], reply[RectNumbers.SLIDE_Y])
	_mirror.flags[slot] = int(reply[RectNumbers.SLIDE_FLAGS])
	var left := Vector2(reply[RectNumbers.SLIDE_VELOCITY_X], reply[RectNumbers.SLIDE_VELOCITY_Y])
	if left != velocity:
		set_velocity(slot, left)  # after any that is still queued
	return int(reply[-1]) | (RectNumbers.NOT_PLACED if _place([slot]) else 0)


## An argument is a number, a Vector2, a PackedVector2Array or a PackedInt32Array.
func ask(question: int, ...arguments: Array) -> PackedFloat64Array:
	return _exchange(question, flatten(arguments), -1)


## Applies the edits and runs a tick or none, if that needs no Python. Here it always does.
func step(_ticks: int) -> int:
	return RectNumbers.STEP_IN_PYTHON


func take_report(report: RectMessages.RectReport) -> void:
	_report = report


## Copies the last step's motion into the mirror, and moves the routed nodes. Returns the slots that
## need more: those with no route that were not carried, and those that turned or look different.
func show() -> PackedInt32Array:
	if _report == null:
		return []
	if _report.is_by_slot:
		_take_all()
	else:
		_take_changes(_report.slots, _report.positions, _report.velocities, _report.flags)
	var rest := _place(_report.moved)
	for index in _report.restyled.size():
		var slot := _report.restyled[index]
		if _mirror.flags[slot] & RectNumbers.TURNED:
			_mirror.rotations[slot] = _report.rotations[index]
		if _mirror.routed[slot] != null or _mirror.flags[slot] & RectNumbers.CARRIED:
			rest.append(slot)
	return rest


## The slots whose bodies the last step changed.
func changed() -> PackedInt32Array:
	return _report.slots if _report != null else PackedInt32Array()


## The last step's events. Of many, hits that nobody listens to may be left out.
func events() -> PackedFloat64Array:
	if _report == null:
		return []
	var nodes := _mirror.nodes
	for slot in _report.events.hit_slots:
		if is_instance_valid(nodes[slot]):
			var node: Object = nodes[slot]
			if node.has_signal(&"hit") and node.has_connections(&"hit"):
				return _report.events.all
	return _report.events.others


static func flatten(arguments: Array) -> PackedFloat64Array:
	var numbers := PackedFloat64Array()
	for each: Variant in arguments:
		match typeof(each):
			TYPE_VECTOR2:
				numbers.append(each.x)
				numbers.append(each.y)
			TYPE_PACKED_VECTOR2_ARRAY:
				numbers.append_array(Array(each.to_byte_array().to_float32_array()))
			TYPE_PACKED_INT32_ARRAY:
				numbers.append_array(Array(each))
			_:
				numbers.append(each)
	return numbers


func _exchange(question: int, numbers: PackedFloat64Array, slot: int) -> PackedFloat64Array:
	if not RectBridge.may_be_used():
		return []
	var sent := PackedInt64Array([question << 8 | 0xFF, _world]).to_byte_array()
	sent.append_array(numbers.to_byte_array())
	var reply: Variant = _bridge.exchange_bytes(sent)
	if reply is int:
		_refuse.call(reply, slot)
	return reply if reply is PackedFloat64Array else PackedFloat64Array()


func _take_changes(
	slots: PackedInt32Array,
	new_positions: PackedVector2Array,
	new_velocities: PackedVector2Array,
	new_flags: PackedInt32Array
) -> void:
	var positions := _mirror.positions
	var velocities := _mirror.velocities
	var flags := _mirror.flags
	for index in slots.size():
		var slot := slots[index]
		positions[slot] = new_positions[index]
		velocities[slot] = new_velocities[index]
		flags[slot] = new_flags[index]


## The engine has room for more slots, or has not heard of all.
func _take_all() -> void:
	_mirror.positions = _report.positions
	_mirror.velocities = _report.velocities
	_mirror.flags = _report.flags
	_mirror.positions.resize(_mirror.nodes.size())
	_mirror.velocities.resize(_mirror.nodes.size())
	_mirror.flags.resize(_mirror.nodes.size())


## The loop that every moving body goes through on every tick. Returns the slots with no route.
func _place(slots: PackedInt32Array) -> PackedInt32Array:
	var unrouted := PackedInt32Array()
	var positions := _mirror.positions
	var routed := _mirror.routed
	var inward := _mirror.inward
	for slot in slots:
		var node := routed[slot]
		if node:
			# Cheaper than hearing the notification and ignoring it.
			node.set_notify_local_transform(false)
			node.set_position(inward[slot] * positions[slot])
			node.set_notify_local_transform(true)
		else:
			unrouted.append(slot)
	return unrouted
