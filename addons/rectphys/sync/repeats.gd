@tool
extends RefCounted
## Logs what is wrong with nodes, and sums up a message that keeps coming.

const SHOWN := 3
const SUMMARY_SECONDS := 5.0
## A message that stays away for this many frames begins afresh.
const QUIET_FRAMES := 1

## By message: how often it came, the frame of the last time, and how many are not yet told.
static var _runs: Dictionary[String, Array] = {}
static var _digits := RegEx.create_from_string("-?[0-9][0-9.,e+-]*")
static var _strays: Array[int] = []
static var _stray_scenes := {}


## Logs an error with a node's path, which `get_path` does not give outside a tree.
static func report(culprit: Node, message: String) -> void:
	var names := PackedStringArray()
	while culprit != null:
		names.insert(0, "/root" if culprit is Window and culprit.name == &"root" else culprit.name)
		culprit = culprit.get_parent()
	_error("/".join(names), message)


## Notes a node that has no world. It may yet be given one in this frame.
static func stray(node: Node) -> void:
	if _strays.is_empty():
		_warn_of_strays.call_deferred()
	_strays.append(node.get_instance_id())


static func _error(path: String, message: String) -> void:
	var tree := Engine.get_main_loop() as SceneTree
	var key := _digits.sub(message, "0", true)
	var frame := maxi(Engine.get_process_frames(), 0)
	var run: Array = _runs.get_or_add(key, [0, frame, 0])
	run[0] = run[0] + 1 if frame - run[1] <= QUIET_FRAMES else 1
	run[1] = frame
	if run[0] <= SHOWN or tree == null:
		push_error("rectphys: %s: %s" % [path, message])
		return
	run[2] += 1
	if run[2] == 1:
		tree.create_timer(SUMMARY_SECONDS).timeout.connect(_sum_up.bind(key, path, message))


static func _sum_up(key: String, path: String, message: String) -> void:
	push_warning("rectphys: %d more times, from %s on: %s" % [_runs[key][2], path, message])
	_runs[key][2] = 0


static func _warn_of_strays() -> void:
	var paths := PackedStringArray()
	var scenes := {}
	for id in _strays:
		var node := instance_from_id(id) as Node
		if node != null and node.is_inside_tree() and node.get_world() == null:
			var scene := node.scene_file_path if node.scene_file_path else str(node.get_path())
			if scene not in _stray_scenes:
				scenes[scene] = true
				paths.append(str(node.get_path()))
	_strays.clear()
	_stray_scenes.merge(scenes)
	if not paths.is_empty():
		var others := " and %d more" % (paths.size() - 1) if paths.size() > 1 else ""
		var advice := "Put it below a RectWorld, or autoload one that has is_default on."
		push_warning(
			(
				"rectphys: %s%s: no RectWorld above it, so it does nothing. %s"
				% [paths[0], others, advice]
			)
		)
