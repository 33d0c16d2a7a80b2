@tool
extends RefCounted
## Points the NodePaths in copies' parts and behaviour parameters at what was copied with them.
##
## Godot renames the copies, leaves these paths as they were, and does not say what a copy was made
## from. But it copies the selection, in tree order. So each selection that has such a path is
## remembered, and new nodes are taken for copies of the latest one that looks the same.

const Scene := preload("../scene.gd")

const _MOST_REMEMBERED := 256

## By script. Listing each part's properties would be slow when a whole level is selected.
static var _path_names: Dictionary[Script, PackedStringArray] = {}

## By what a selection looks like: the id of its scene's root, and where each of its tops was.
var _selections: Dictionary[Array, Array] = {}


## A node's name without the number that Godot gives a copy.
static func stem(node: Node) -> String:
	return node.name.rstrip("0123456789")


## `ends` maps paths to the nodes that they are to lead to. Of the resources, only `own` change.
static func redirect(body: RectBody, own: Array[Resource], ends: Dictionary) -> void:
	if ends.is_empty():
		return
	for resource in own:
		for property in _path_properties(resource):
			if resource.get(property) in ends:
				resource.set(property, body.get_path_to(ends[resource.get(property)]))
	var parameters := body.behaviour_parameters.duplicate()
	for key: Variant in parameters:
		if parameters[key] is NodePath and parameters[key] in ends:
			parameters[key] = body.get_path_to(ends[parameters[key]])
	body.behaviour_parameters = parameters


func remember(selected: Array[Node]) -> void:
	var tops := selected.filter(func(node: Node) -> bool: return node.is_inside_tree())
	tops.sort_custom(func(a: Node, b: Node) -> bool: return b.is_greater_than(a))
	var look := _look_of(tops)
	if look.is_empty():
		return
	var places := tops.map(func(node: Node) -> String: return str(node.get_path()))
	_selections.erase(look)
	_selections[look] = [EditorInterface.get_edited_scene_root().get_instance_id(), places]
	if _selections.size() > _MOST_REMEMBERED:
		_selections.erase(_selections.keys()[0])


## For each body among some new subtrees, the node that each of its paths should lead to.
func ends_for(tops: Array[Node]) -> Dictionary[Node, Dictionary]:
	var ends: Dictionary[Node, Dictionary] = {}
	var look := _look_of(tops)
	if look not in _selections:
		return ends
	var root := EditorInterface.get_edited_scene_root()
	var is_same_scene: bool = _selections[look][0] == root.get_instance_id()
	var places: Array = _selections[look][1]
	for index in tops.size():
		for node in Scene.subtree(tops[index]):
			for path in _paths(node):
				var from: String = places[index].path_join(tops[index].get_path_to(node))
				var place := str(path) if path.is_absolute() else from.path_join(path)
				var end := _copy_of(place.simplify_path(), places, tops)
				if end == null and is_same_scene and not node.has_node(path):
					end = root.get_node_or_null(place.simplify_path())
				if end:
					ends.get_or_add(node, {})[path] = end
	return ends


func _copy_of(place: String, places: Array, tops: Array[Node]) -> Node:
	for index in tops.size():
		if (place + "/").begins_with(places[index] + "/"):
			return tops[index].get_node_or_null("." + place.trim_prefix(places[index]))
	return null


## What copies have in common with their originals. Empty if they hold no path.
func _look_of(tops: Array) -> Array:
	_path_names.clear()
	var look := []
	var has_path := false
	for top: Node in tops:
		var paths := []
		for node in Scene.subtree(top):
			paths.append_array(_paths(node))
		has_path = has_path or not paths.is_empty()
		look.append([stem(top), paths])
	return look if has_path else []


static func _paths(node: Node) -> Array[NodePath]:
	var paths: Array[NodePath] = []
	if node is RectBody:
		var values: Array = node.behaviour_parameters.values()
		for part: RectPart in node.parts:
			for property in _path_properties(part):
				values.append(part.get(property))
		paths.assign(
			values.filter(func(value: Variant) -> bool: return value is NodePath and value)
		)
	return paths


static func _path_properties(resource: Resource) -> PackedStringArray:
	if resource == null:
		return []
	var script: Script = resource.get_script()
	if script not in _path_names:
		var names := PackedStringArray()
		for property in resource.get_property_list():
			if property.type == TYPE_NODE_PATH:
				names.append(property.name)
		_path_names[script] = names
	return _path_names[script]
