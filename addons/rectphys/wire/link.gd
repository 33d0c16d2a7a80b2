extends "mirror.gd"
## One world's side of the bridge: its port, and the calls that wait for the next round trip.

signal refused(problem: RectMessages.RectProblem)

const RectBridge := preload("bridge.gd")
const RectMessages := preload("messages.gd")
const RectNumbers := preload("numbers.gd")
const RectPipePort := preload("pipe_port.gd")
const Requests := preload("requests.gd")

## The engine decodes a message in silence, so a long queue goes in parts.
const CALLS_PER_MESSAGE := 2000
## Slides that are recorded reach their file after this many physics frames with no step.
const _MOST_UNSAVED_FRAMES := 30

var bridge := RectBridge.for_new_world()
var id := get_instance_id()
## A PipePort, or the extension's RectPhysPort.
var port: RefCounted = RectPipePort.new(bridge, self, id, _on_status)
var tick := 0
## The physics frame in which the port may be asked at once. It is -1 while anything must go first.
var ready_frame := -1
## How long a slide in that frame takes.
var seconds := 0.0

var _calls := []
## What gathers many calls into one, and gives that call. It goes before the edits that wait.
var _batch: Callable
var _removals := PackedInt32Array()
## Whether an edit waits that is more than a velocity, which changes the answer to no question.
var _has_moves := false
## Whether one waits that is a move which the stand-ins need not see yet.
var _has_quiet_moves := false
var _sent_frame := -1
var _plain_update := RectMessages.RectUpdate.new(0, null, {}, null, {}, [], [], [])


func _init() -> void:
	bridge.users += 1


## Queues an edit. `op` may have buttons above it.
func push(slot: int, op: int, value: Vector2) -> void:
	if RectBridge.may_be_used():
		targets.append(slot << RectNumbers.SLOT_SHIFT | op)
		values.append(value)
		_has_moves = true
		ready_frame = -1


## The same for a move that questions may overlook, until `note_moves`.
func push_quietly(slot: int, op: int, value: Vector2) -> void:
	if RectBridge.may_be_used():
		targets.append(slot << RectNumbers.SLOT_SHIFT | op)
		values.append(value)
		_has_quiet_moves = true


func note_moves() -> void:
	if _has_quiet_moves:
		_has_moves = true
		ready_frame = -1


## Queues one of `Requests`, after the edits so far.
func post(call: Array) -> void:
	if RectBridge.may_be_used():
		open_batch(Callable())
		_calls.append(call)


func post_removal(slot: int) -> void:
	if _removals.is_empty() or not targets.is_empty():
		open_batch(_take_removals)
	_removals.append(slot)


## Closes the last batch, and queues the edits after it. `next` gives the new one's call, or [].
func open_batch(next: Callable) -> void:
	ready_frame = -1
	_close_batch()
	_batch = next
	if not targets.is_empty():
		_calls.append(Requests.edit(id, targets.duplicate(), values.duplicate()))
		_forget_edits()


func has_news() -> bool:
	return has_news_of_places() or not targets.is_empty()


func has_news_of_places() -> bool:
	return _has_moves or _needs_python()


## Sends what waits, and runs some ticks. Returns null if the engine did not run them.
func step(ticks: int) -> RectMessages.RectUpdate:
	if _needs_python() and port is not RectPipePort:
		# The tick then runs on this thread, whose caches hold the world.
		_close_batch()
		if _calls.is_empty():
			bridge.exchange([])  # which empties the journal
		send()
	# A refusal may have queued more.
	var result: int = RectNumbers.STEP_IN_PYTHON if _calls or _batch else port.step(ticks)
	if result != RectNumbers.STEP_IN_PYTHON:
		_forget_edits()
	if result == RectNumbers.STEPPED:
		tick += ticks
		_sent_frame = Engine.get_physics_frames() if ticks else _sent_frame
		return _plain_update
	var is_begun := result == RectNumbers.FINISH_IN_PYTHON
	post(Requests.finish_step(id, ticks) if is_begun else Requests.step(id, ticks))
	var results := send()
	return read_update(results[-1]) if results else null


func read_update(fields: Variant) -> RectMessages.RectUpdate:
	var update := RectMessages.RectUpdate.read(fields)
	if update != null:
		tick = update.tick
		if port is RectPipePort:
			port.take_report(update.report)
	return update


## Sends the queue. Returns a result for each call, or [] once the engine has failed.
func send() -> Array:
	if not RectBridge.may_be_used():
		return []
	if _sent_frame < 0 and bridge.wait() and bridge.mode == RectBridge.INSIDE:
		port = ClassDB.instantiate(&"RectPhysPort")
		port.open(id, _on_status, arrays())
	_sent_frame = Engine.get_physics_frames()
	var calls := _calls
	_calls = []
	var results := []
	var problems := []
	for start in range(0, calls.size(), CALLS_PER_MESSAGE):
		var reply := bridge.exchange(calls.slice(start, start + CALLS_PER_MESSAGE))
		if reply == null:
			return []
		results.append_array(reply.results)
		problems.append_array(reply.problems)
	for problem: RectMessages.RectProblem in problems:
		refused.emit(problem)
	return results


## Drops the queue, which a failed engine will never take.
func discard() -> void:
	open_batch(Callable())
	_calls.clear()


func close() -> void:
	bridge.users -= 1
	ready_frame = -1
	port = null
	if _sent_frame >= 0 and bridge.state == RectBridge.RectState.READY:
		bridge.exchange([Requests.close(id)])


## Closes the engine's world, for an empty one to be opened under the same id.
func reopen() -> void:
	discard()
	close()
	clear()
	bridge = RectBridge.for_new_world()
	bridge.users += 1
	port = RectPipePort.new(bridge, self, id, _on_status)
	tick = 0
	_sent_frame = -1


func _close_batch() -> void:
	var call: Array = _batch.call() if _batch else []
	_batch = Callable()
	if call:
		_calls.append(call)


func _needs_python() -> bool:
	if _calls or _batch:
		return true
	return bridge.recording and Engine.get_physics_frames() > _sent_frame + _MOST_UNSAVED_FRAMES


func _forget_edits() -> void:
	targets.clear()
	values.clear()
	_has_moves = false
	_has_quiet_moves = false


func _take_removals() -> Array:
	var call := Requests.remove_all(id, _removals)
	_removals = PackedInt32Array()
	return call


func _on_status(status: int, slot: int) -> void:
	if RectBridge.may_be_used():
		var correction := RectMessages.RectCorrection.new(slot, {})
		refused.emit(RectMessages.RectProblem.new(RectNumbers.REFUSALS[status], correction))
