@tool
extends RefCounted
## Questions about the edited scene that the editor's tools share.

const Painter := preload("../nodes/support/shape_painter.gd")


## The transform from the scene's global space to the 2D viewport's pixels.
static func view() -> Transform2D:
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform


## The transform from a node's own space to the 2D viewport's pixels.
static func view_of(node: Node2D) -> Transform2D:
	return view() * node.global_transform


static func selected_bodies() -> Array[RectBody]:
	var bodies: Array[RectBody] = []
	for node in EditorInterface.get_selection().get_selected_nodes():
		if node is RectBody:
			bodies.append(node)
	return bodies


## The selected body, if it is the whole selection.
static func selected_body() -> RectBody:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	return nodes[0] as RectBody if nodes.size() == 1 else null


## The node and all below it that Godot would save or instance, in tree order.
static func subtree(root: Node) -> Array[Node]:
	var nodes: Array[Node] = []
	if root:
		nodes.append(root)
		nodes.append_array(root.find_children("*", "", true, false))
	return nodes


## Whether the node's script is not a tool, so that its methods and setters do not run here.
static func is_dormant(node: Node) -> bool:
	return not node.get_script().is_tool()


## Whether a change to the node would be saved with the edited scene.
static func is_editable(node: Node) -> bool:
	var root := EditorInterface.get_edited_scene_root()
	if node == root or node.owner == root:
		return true
	return node.owner != null and root.is_editable_instance(node.owner)


static func corners(rect: Rect2) -> PackedVector2Array:
	var top_right := Vector2(rect.end.x, rect.position.y)
	return [rect.position, top_right, rect.end, Vector2(rect.position.x, rect.end.y)]


## The `size` and `polygon` that give a body this outline: a plain rectangle where that will do.
static func shape_properties(points: PackedVector2Array) -> Dictionary:
	var rect := Painter.box_of(points)
	var is_plain := points.size() == 4 and rect.get_center().is_zero_approx()
	for point in points:
		is_plain = is_plain and point.abs().is_equal_approx(rect.size / 2)
	return {"size": rect.size, "polygon": PackedVector2Array() if is_plain else points}


## Applies `changes`, which maps nodes to their new property values, as one step of undo.
static func edit(action: String, changes: Dictionary) -> void:
	if changes.is_empty():
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, EditorInterface.get_edited_scene_root())
	for node: Node in changes:
		for property: StringName in changes[node]:
			history.add_undo_property(node, property, copy_of(node.get(property)))
			history.add_do_property(node, property, changes[node][property])
	history.commit_action()


## Gives a node another parent and name. It keeps its local transform.
static func move(node: Node, parent: Node, new_name: String) -> void:
	node.reparent(parent, false)
	node.name = new_name


## Packed arrays are shared by reference, so a value that is kept for later needs a copy.
static func copy_of(value: Variant) -> Variant:
	return value.duplicate() if value is PackedVector2Array else value
