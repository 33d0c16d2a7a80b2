extends RefCounted
## Paths of a running scene's nodes that are the same each time, which Godot's "@Area2D@5" is not.

var _scene: Node
var _counts := {}
var _names := {}
var _nodes := {}


func _init(scene: Node) -> void:
	_scene = scene


## Call it as a node enters the tree.
func note(node: Node) -> void:
	if not node.name.begins_with("@") or node in _names:
		return
	var file := node.scene_file_path.get_file().get_basename().to_pascal_case()
	var kind := [node.get_parent(), file if file else node.get_class()]
	_counts[kind] = _counts.get(kind, 0) + 1
	_names[node] = "%s@%d" % [kind[1], _counts[kind]]
	_nodes[[kind[0], _names[node]]] = node


func name_of(node: Node) -> String:
	return _names.get(node, node.name)


func path_of(node: Node) -> String:
	if node == _scene or not _scene.is_ancestor_of(node):
		return str(_scene.get_path_to(node))
	return (path_of(node.get_parent()) + "/" + name_of(node)).trim_prefix("./")


func find(path: String) -> Node:
	var node: Variant = _scene
	for part in path.split("/"):
		if not is_instance_valid(node):
			return null
		node = _nodes.get([node, part]) if "@" in part else node.get_node_or_null(part)
	return node if is_instance_valid(node) else null
