@tool
extends RefCounted
## Replaces and removes nodes of the edited scene, as steps of an open undo action.
##
## The action must undo its steps backward.

const Scene := preload("../scene.gd")

var _history := EditorInterface.get_editor_undo_redo()
## For each node, the exported variables that hold it: [holder, property, index in an array].
var _references: Dictionary[Node, Array] = {}


func _init() -> void:
	for node in Scene.subtree(EditorInterface.get_edited_scene_root()):
		if node.get_script() and Scene.is_editable(node):
			_index_references(node)


## Puts `new` in the place of `old`, with its name, children, groups and Node2D settings.
## Returns the links to and from other nodes that had to be cut.
func swap(old: Node2D, new: Node2D) -> PackedStringArray:
	new.name = old.name
	for type: StringName in [&"Node", &"CanvasItem", &"Node2D"]:
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				new.set(property.name, old.get(property.name))
	for key in old.get_meta_list():
		if key != &"_custom_type_script":
			new.set_meta(key, old.get_meta(key))
	var cut := _cut_incoming_signals(old, new) + _carry_outgoing_signals(old, new)
	_step([&"_replace", old, new], [&"_replace", new, old])
	_history.add_do_reference(new)
	_history.add_undo_reference(old)
	return cut + _redirect_references(old, new)


func remove(node: Node) -> void:
	var place: Array[Node] = []
	_step([&"_take_out", node, place], [&"_put_back", node, place])
	_history.add_undo_reference(node)


func _step(forward: Array, backward: Array) -> void:
	_history.add_do_method.callv([self] + forward)
	_history.add_undo_method.callv([self] + backward)


func _replace(old: Node, new: Node) -> void:
	var selection := EditorInterface.get_selection()
	var was_selected := old in selection.get_selected_nodes()
	selection.remove_node(old)
	var is_root := old == EditorInterface.get_edited_scene_root()
	if is_root:
		old.get_parent().remove_child(old)
	old.replace_by(new, true)
	if is_root:
		# EditorInterface cannot change a scene's root. This is what the Scene dock's own undo calls.
		EditorInterface.get_base_control().get_parent().call(&"set_edited_scene", new)
	if was_selected:
		selection.add_node(new)


## `place` keeps the parent and the sibling before the node, as they are when it is taken out.
func _take_out(node: Node, place: Array[Node]) -> void:
	var parent := node.get_parent()
	place.assign([parent, parent.get_child(node.get_index() - 1) if node.get_index() else null])
	parent.remove_child(node)


func _put_back(node: Node, place: Array[Node]) -> void:
	place[0].add_child(node)
	place[0].move_child(node, place[1].get_index() + 1 if place[1] else 0)
	node.owner = EditorInterface.get_edited_scene_root()


func _cut_incoming_signals(old: Node, new: Node) -> PackedStringArray:
	var cut := PackedStringArray()
	for link in old.get_incoming_connections():
		if link.flags & CONNECT_PERSIST and not new.has_method(link.callable.get_method()):
			_step([&"_unlink", link], [&"_link", link])
			cut.append("the connection to %s()" % link.callable.get_method())
	return cut


func _carry_outgoing_signals(old: Node, new: Node) -> PackedStringArray:
	var cut := PackedStringArray()
	for info in old.get_signal_list():
		for link in old.get_signal_connection_list(info.name):
			if not link.flags & CONNECT_PERSIST or link.callable.get_object() == old:
				continue
			if ClassDB.class_has_signal(&"Node2D", info.name):
				new.connect(info.name, link.callable, link.flags)
			else:
				cut.append("the connection from its signal %s" % info.name)
	return cut


func _link(link: Dictionary) -> void:
	if not link.signal.is_connected(link.callable):
		link.signal.connect(link.callable, link.flags)


func _unlink(link: Dictionary) -> void:
	if link.signal.is_connected(link.callable):
		link.signal.disconnect(link.callable)


## Scripts' exported variables hold the node itself, not its path.
func _redirect_references(old: Node, new: Node) -> PackedStringArray:
	var cut := PackedStringArray()
	for reference: Array in _references.get(old, []):
		var holder: Node = reference[0]
		var property: Dictionary = reference[1]
		var value: Variant = holder.get(property.name)
		var type: StringName = (
			value.get_typed_class_name() if value is Array else property.class_name
		)
		var fits := type.is_empty() or new.is_class(type)
		if value is Array and value.get_typed_script():
			fits = false
		var stand_in := new if fits else null
		_step(
			[&"_repoint", holder, property.name, reference[2], stand_in],
			[&"_repoint", holder, property.name, reference[2], old]
		)
		if not fits:
			cut.append("the reference in %s.%s" % [holder.name, property.name])
	return cut


func _index_references(holder: Node) -> void:
	for property: Dictionary in holder.get_script().get_script_property_list():
		if not property.usage & PROPERTY_USAGE_STORAGE:
			continue
		var value: Variant = holder.get(property.name)
		var items: Array = value if value is Array else [value]
		for index in items.size():
			if is_instance_valid(items[index]) and items[index] is Node and items[index] != holder:
				_references.get_or_add(items[index], []).append([holder, property, index])


func _repoint(holder: Node, property: StringName, index: int, target: Node) -> void:
	var value: Variant = holder.get(property)
	if value is Array:
		value = value.duplicate()
		value[index] = target
	else:
		value = target
	holder.set(property, value)
