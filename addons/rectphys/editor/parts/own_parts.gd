@tool
extends Node
## Gives a duplicated or pasted body parts of its own.
##
## Godot would have the copy share them, so that a new channel on one door changed both. A part that
## is saved in a file of its own stays shared.

const Scene := preload("../scene.gd")

var _added: Array[int] = []
var _root_id := 0


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)


func _process(_delta: float) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var root_id := root.get_instance_id() if root else 0
	# The nodes of a scene that was just opened are as they were saved.
	if root_id == _root_id and not _added.is_empty():
		_separate(root)
	_root_id = root_id
	_added.clear()


func _on_node_added(node: Node) -> void:
	if node is RectBody and not node.parts.is_empty():
		_added.append(node.get_instance_id())


func _separate(root: Node) -> void:
	var users := {}
	for node in Scene.subtree(root):
		for part: RectPart in node.parts if node is RectBody else []:
			users[part] = users.get(part, 0) + 1
	for id in _added:
		var body := instance_from_id(id) as RectBody
		if body == null or body.owner != root:
			continue
		var parts := body.parts.duplicate()
		for index in parts.size():
			if users.get(parts[index], 0) > 1 and _is_inside(parts[index], root):
				users[parts[index]] -= 1
				parts[index] = parts[index].duplicate()
		if parts != body.parts:
			body.parts = parts


func _is_inside(part: RectPart, root: Node) -> bool:
	if part == null:
		return false
	return (
		part.resource_path.is_empty() or part.resource_path.begins_with(root.scene_file_path + "::")
	)
