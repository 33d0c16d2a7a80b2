extends RefCounted
## Follows the nodes that are no bodies, and stand between a world and its bodies.
##
## Godot tells their children of a move too late, so they are polled. Where there are many, one with
## no script gets a watcher instead, so that a question does not cost more in a larger level.

const RectBinding := preload("binding.gd")
const RectBodyNode := preload("body_node.gd")
const RectWatcher := preload("parent_watcher.gd")

const _MOST_POLLED := 32

## By instance id: all, those that are polled, and the others that have moved.
var all: Dictionary[int, RectParent] = {}
var _polled: Dictionary[int, RectParent] = {}
var _moved: Dictionary[int, RectParent] = {}


class RectParent:
	var item: CanvasItem
	var key: int
	var transform: Transform2D
	var bindings := {}

	func _init(watched: CanvasItem) -> void:
		item = watched
		key = watched.get_instance_id()
		transform = watched.get_transform()

	func poll() -> void:
		if item.get_transform() != transform:
			transform = item.get_transform()
			for binding: RectBinding in bindings:
				binding.follow_frame()

	func note_in(list: Dictionary) -> void:
		list[key] = self


## The `Parent` of each of these that is no body.
func among(above: Array[CanvasItem]) -> Array:
	var found := []
	for item in above:
		if item is not RectBodyNode:
			found.append(all.get(item.get_instance_id()))
			if found[-1] == null:
				found[-1] = _add(item)
	return found


func watch(binding: RectBinding, parents: Array) -> void:
	binding.watched = parents
	for parent: RectParent in parents:
		parent.bindings[binding] = true


func unwatch(binding: RectBinding) -> void:
	for parent: RectParent in binding.watched:
		parent.bindings.erase(binding)
		if parent.bindings.is_empty():
			all.erase(parent.key)
			_polled.erase(parent.key)
			_moved.erase(parent.key)
	binding.watched = RectBinding.NONE


## Outside a tree, no watcher hears anything.
func poll(is_in_tree: bool) -> void:
	for key in _polled if is_in_tree else all:
		all[key].poll()
	if not _moved.is_empty():
		for key in _moved:
			_moved[key].poll()
		_moved.clear()


func _add(item: CanvasItem) -> RectParent:
	var parent := RectParent.new(item)
	all[parent.key] = parent
	if _polled.size() >= _MOST_POLLED and item is Node2D and item.get_script() == null:
		if item is not TileMapLayer:  # which gets a watcher of its own kind
			item.set_script(RectWatcher)
			item.set_notify_local_transform(true)
	if item is RectWatcher:
		item.rectphys_moved.connect(parent.note_in.bind(_moved))
		item.script_changed.connect(parent.note_in.bind(_polled))
	else:
		_polled[parent.key] = parent
	return parent
