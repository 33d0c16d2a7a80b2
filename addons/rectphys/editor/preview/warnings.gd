@tool
extends Node
## Gives bodies and worlds the configuration warnings that need the engine or the whole level.

signal changed

const Describe := preload("../../sync/describe.gd")
const RectEditorMessages := preload("../wire/messages.gd")
const EditorRequests := preload("../wire/requests.gd")
const RectEngineLink := preload("../status/engine_link.gd")
const RectLevelSync := preload("level_sync.gd")
const Scene := preload("../scene.gd")

## Checking waits for a pause in the editing, so that it never slows a drag.
const _QUIET_MSEC := 250
const _MOST_LISTED := 8

var _engine: RectEngineLink
var _level_sync: RectLevelSync
var _due_msec := -1
## The worlds left to check in this round, and the number of the next node in the first.
var _queue: Array[int] = []
var _next := 0
## What concerns a node that cannot warn for itself, which its world then says.
var _world_warnings: PackedStringArray = []
var _ignored := RectEditorMessages.RectIgnored.new({}, "")
var _unshown: Dictionary[int, PackedStringArray] = {}


func _init(engine: RectEngineLink, level_sync: RectLevelSync) -> void:
	_engine = engine
	_level_sync = level_sync
	level_sync.updated.connect(_postpone)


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
		_queue = _level_sync.worlds()
	if not _queue.is_empty():
		_check_some(_queue[0])


func is_up_to_date() -> bool:
	return _due_msec < 0 and _queue.is_empty()


## The warnings that no node of the edited scene is able to show.
func unshown() -> PackedStringArray:
	var messages := PackedStringArray()
	for world in _level_sync.worlds():
		messages.append_array(_unshown.get(world, []))
	return messages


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
	var answer := _engine.request(EditorRequests.warnings(world_id, _next))
	var checked := RectEditorMessages.RectChecked.read(
		answer.value if answer.ok and world else null
	)
	_next = checked.next if checked else 0
	if checked:
		for key: int in checked.warnings:
			_take(world, instance_from_id(key), checked.warnings[key])
	if _next == 0:
		_queue.pop_front()
		if world:
			_finish(world)
		_world_warnings = []


func _take(world: RectWorld, node: Node, findings: Array) -> void:
	var messages := PackedStringArray()
	for finding: RectEditorMessages.RectNodeWarning in findings:
		# RectBody warns of skew by itself, with or without the engine.
		if finding.rule != "skew" or not _shows_warnings(node):
			messages.append(finding.text)
	if node is RectBody:
		_give(node, messages)
	if node and node.is_inside_tree() and not _shows_warnings(node):
		for message: String in messages:
			_world_warnings.append("%s: %s" % [world.get_path_to(node), message])


## A tile layer and a script that is no tool cannot give ours, and the Scene dock hides what is
## inside an instance.
func _shows_warnings(node: Node) -> bool:
	return node is RectBody and not Scene.is_dormant(node) and Scene.is_editable(node)


func _finish(world: RectWorld) -> void:
	if _ignored.by_class.is_empty():
		var answer := _engine.request(EditorRequests.ignored())
		_ignored = RectEditorMessages.RectIgnored.read(answer.value) if answer.ok else _ignored
	for node in Scene.subtree(world):
		if node.get_class() in _ignored.by_class and Describe.world_of(node) == world:
			var message: String = _ignored.by_class[node.get_class()]
			_world_warnings.append("%s: %s" % [world.get_path_to(node), message])
	var more := _world_warnings.size() - _MOST_LISTED
	if more > 1:
		_world_warnings = _world_warnings.slice(0, _MOST_LISTED)
		_world_warnings.append("And %d more. `rectphys check` lists them all." % more)
	_give(world, _world_warnings)
	# The panel says what a world cannot, when its own script is no tool.
	var unshown := _world_warnings if Scene.is_dormant(world) else PackedStringArray()
	if _queue.is_empty():
		unshown = unshown + _dormant_strays()
	_unshown[world.get_instance_id()] = unshown
	changed.emit()


func _dormant_strays() -> PackedStringArray:
	var root := EditorInterface.get_edited_scene_root()
	var messages := PackedStringArray()
	for node in Scene.subtree(root):
		if node is RectBody and Scene.is_dormant(node) and not Describe.world_of(node):
			messages.append("%s: %s" % [root.get_path_to(node), _ignored.outside_world])
	return messages


func _give(node: Node2D, messages: PackedStringArray) -> void:
	if Scene.is_dormant(node):
		return
	if node.rectphys_warnings != messages:
		node.rectphys_warnings = messages
		node.update_configuration_warnings()
