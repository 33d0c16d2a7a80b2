@tool
extends Node
## Makes a duplicated or pasted body independent of its original.
##
## Godot would have the copy share its parts and its controller, even across scenes, so that a new
## channel on one door changed both. What is saved in a file of its own stays shared, and an
## instance keeps what its scene gives it.

const CopiedLinks := preload("copied_links.gd")
const Scene := preload("../scene.gd")

var _links := CopiedLinks.new()
## The ids of the nodes that entered the edited scene in this frame, in that order.
var _added: Array[int] = []
## The ids of nodes that are not new. One that an undo or a move brings back is no copy.
var _seen: Dictionary[int, bool] = {}
var _root_id := 0
## The ids of the nodes that were selected before this frame.
var _selected: Array[int] = []
var _is_selection_stale := true


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)
	EditorInterface.get_selection().selection_changed.connect(_mark_stale)
	EditorInterface.get_editor_undo_redo().history_changed.connect(_mark_stale)
	EditorInterface.get_editor_undo_redo().version_changed.connect(_mark_stale)


func _process(_delta: float) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var root_id := root.get_instance_id() if root else 0
	if root and root_id != _root_id and _is_as_saved(root):
		for node in Scene.subtree(root):
			_seen[node.get_instance_id()] = true
	_root_id = root_id
	if root and not _added.is_empty():
		_separate(_take_new(root))
	_added.clear()
	if _is_selection_stale:
		_is_selection_stale = false
		var tops := EditorInterface.get_selection().get_top_selected_nodes()
		_selected.assign(tops.map(func(node: Node) -> int: return node.get_instance_id()))
		_links.remember(tops)


func _on_node_added(node: Node) -> void:
	var root := EditorInterface.get_edited_scene_root()
	if root == null or root == node or root.is_ancestor_of(node):
		_added.append(node.get_instance_id())


func _mark_stale() -> void:
	_is_selection_stale = true


## False for a root that was pasted into an empty scene.
func _is_as_saved(root: Node) -> bool:
	if root.scene_file_path or root.get_instance_id() in _seen:
		return true
	var scene := PackedScene.new()
	return scene.pack(root) != OK or scene.get_state().get_node_instance(0) != null


func _take_new(root: Node) -> Array[Node]:
	var nodes: Array[Node] = []
	for id in _added:
		var node := instance_from_id(id) as Node
		if node and id not in _seen and (node == root or root.is_ancestor_of(node)):
			_seen[id] = true
			if Scene.is_editable(node):
				nodes.append(node)
	return nodes


func _separate(nodes: Array[Node]) -> void:
	var is_new := {}
	var tops: Array[Node] = []
	for node in nodes:
		is_new[node] = true
		if node.get_parent() not in is_new:
			tops.append(node)
	var ends := _links.ends_for(tops)
	_move_beside(tops)
	for node in nodes:
		if node is RectBody:
			var own := _give_own(node)
			CopiedLinks.redirect(node, own, ends.get(node, {}))


## Returns the resources that are now the body's alone.
func _give_own(body: RectBody) -> Array[Resource]:
	var own: Array[Resource] = []
	var parts := body.parts.duplicate()
	for index in parts.size():
		if _is_borrowed(parts[index], body):
			parts[index] = parts[index].duplicate()
			own.append(parts[index])
	if own:
		body.parts = parts
	if _is_borrowed(body.controller, body):
		body.controller = body.controller.duplicate()
		own.append(body.controller)
	if body.behaviour_parameters:
		body.behaviour_parameters = body.behaviour_parameters.duplicate(true)
	if own:
		body.notify_property_list_changed()
	return own


func _is_borrowed(resource: Resource, body: RectBody) -> bool:
	if resource == null or not resource.is_built_in():
		return false
	var file := resource.resource_path.get_slice("::", 0)
	if file and file.get_extension() not in ["tscn", "scn"]:
		return false
	var instance: Node = body
	while file and instance and instance != EditorInterface.get_edited_scene_root():
		if instance.scene_file_path and Scene.is_made_of(instance.scene_file_path, file):
			return false
		instance = instance.owner
	return true


## Godot pastes under the selected node, which after Ctrl+C is the original. A coin there would be
## attached to the first, and go when that is taken.
func _move_beside(tops: Array[Node]) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var parent := tops[0].get_parent() as RectBody if tops else null
	if parent == null or parent == root or parent.get_instance_id() not in _selected:
		return
	var pasted := tops.filter(func(node: Node) -> bool: return node.get_parent() == parent)
	if not Scene.is_editable(parent.get_parent()) or not pasted.any(_is_same_piece.bind(parent)):
		return
	var taken := parent.get_parent().get_children().map(func(n: Node) -> String: return n.name)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Move Beside " + parent.name, UndoRedo.MERGE_DISABLE, root)
	for node: Node in pasted:
		var free := String(node.name)
		var count := 1
		while free in taken:
			count += 1
			free = CopiedLinks.stem(node) + str(count)
		taken.append(free)
		history.add_do_method(Scene, &"move", node, parent.get_parent(), free)
		history.add_undo_method(Scene, &"move", node, parent, node.name)
	history.commit_action()
	for node: Node in pasted:
		EditorInterface.get_selection().add_node(node)


func _is_same_piece(node: Node, other: RectBody) -> bool:
	return node is RectBody and not _kinds(other).is_empty() and _kinds(node) == _kinds(other)


func _kinds(body: RectBody) -> Array:
	var resources := ([body.controller] + Array(body.parts)).filter(is_instance_valid)
	return resources.map(func(each: Resource) -> Script: return each.get_script())
