@tool
extends Node
## Gives bodies and worlds the configuration warnings that need the engine or the whole level.

const Describe := preload("../../bridge/describe.gd")
const EngineLink := preload("../status/engine_link.gd")
const Mirror := preload("mirror.gd")
const Scene := preload("../scene.gd")

## Checking waits for a pause in the editing, so that it never slows a drag.
const _QUIET_MSEC := 250
const _MOST_LISTED := 8

var _engine: EngineLink
var _mirror: Mirror
var _due_msec := -1
## The worlds left to check in this round, and the number of the next node in the first.
var _queue: Array[int] = []
var _next := 0
## What concerns a node that cannot warn for itself, which its world then says.
var _world_warnings: PackedStringArray = []
## The warning for each built-in class.
var _ignored := {}


func _init(engine: EngineLink, mirror: Mirror) -> void:
	_engine = engine
	_mirror = mirror
	mirror.updated.connect(_postpone)


func _enter_tree() -> void:
	for tree_signal: Signal in [get_tree().node_added, get_tree().node_removed]:
		tree_signal.connect(_on_tree_changed)
	EditorInterface.get_editor_undo_redo().history_changed.connect(_postpone)
	EditorInterface.get_editor_undo_redo().version_changed.connect(_postpone)


func _process(_delta: float) -> void:
	if not _engine.is_ready():
		return
	if _due_msec >= 0 and Time.get_ticks_msec() >= _due_msec:
		_due_msec = -1
		_queue = _mirror.worlds()
	if not _queue.is_empty():
		_check_some(_queue[0])


func is_up_to_date() -> bool:
	return _due_msec < 0 and _queue.is_empty()


func _postpone() -> void:
	_due_msec = Time.get_ticks_msec() + _QUIET_MSEC
	_queue = []
	_next = 0
	_world_warnings = []


func _on_tree_changed(node: Node) -> void:
	if node is CollisionObject2D:
		_postpone()
	elif node is RectBody and not Describe.world_of(node):
		_give(node, [])


func _check_some(world_id: int) -> void:
	var world := instance_from_id(world_id) as RectWorld
	var answer := _engine.request("editor_warnings", [world_id, _next])
	_next = answer.value.next if answer.ok and world else 0
	if answer.ok and world:
		for key: int in answer.value.warnings:
			_take(world, instance_from_id(key), answer.value.warnings[key])
	if _next == 0:
		_queue.pop_front()
		if world:
			_finish(world)
		_world_warnings = []


func _take(world: RectWorld, node: Node, messages: Array) -> void:
	if node is RectBody:
		_give(node, messages)
	# The Scene dock does not show a node inside an instance, nor a warning of ours on a tile layer.
	if node and node.is_inside_tree() and (node is not RectBody or not Scene.is_editable(node)):
		for message: String in messages:
			_world_warnings.append("%s: %s" % [world.get_path_to(node), message])


func _finish(world: RectWorld) -> void:
	if _ignored.is_empty():
		var answer := _engine.request("editor_ignored", [])
		_ignored = answer.value if answer.ok else {}
	for node in Scene.subtree(world):
		if node.get_class() in _ignored and Describe.world_of(node) == world:
			_world_warnings.append("%s: %s" % [world.get_path_to(node), _ignored[node.get_class()]])
	var more := _world_warnings.size() - _MOST_LISTED
	if more > 1:
		_world_warnings = _world_warnings.slice(0, _MOST_LISTED)
		_world_warnings.append("And %d more. `rectphys check` lists them all." % more)
	_give(world, _world_warnings)


func _give(node: Node2D, messages: PackedStringArray) -> void:
	if node._editor_warnings != messages:
		node._editor_warnings = messages
		node.update_configuration_warnings()
