@tool
extends RefCounted
## Questions about the edited scene that the editor's tools share.

const Painter := preload("../nodes/support/shape_painter.gd")


## The transform from the scene's global space to the 2D viewport's pixels.
static func view() -> Transform2D:
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform


## The control that shows the 2D viewport.
static func canvas() -> Control:
	return EditorInterface.get_editor_viewport_2d().get_parent()


## An event of the window as one of the 2D viewport, or null if it is meant for something else.
static func on_canvas(event: InputEvent, is_dragging := false) -> InputEventMouse:
	if event is not InputEventMouse or not canvas().is_visible_in_tree():
		return null
	if not is_dragging:
		var hovered := canvas().get_viewport().gui_get_hovered_control()
		var is_taken := (
			(hovered is BaseButton or hovered is Range)
			and hovered.get_global_rect().has_point(event.position)
		)
		var is_panning := Input.is_key_pressed(KEY_SPACE)
		if is_taken or is_panning or not canvas().get_global_rect().has_point(event.position):
			return null
	return canvas().make_input_local(event)


## Godot offers no way to pan its 2D view, but the control that holds it has a method for that.
static func look_at(point: Vector2) -> void:
	var editor := _canvas_editor()
	if editor != null:
		EditorInterface.set_main_screen_editor("2D")
		editor.call(&"center_at", point)


## Zooms and pans so that a box of the scene's global space fills the viewport.
static func frame(box: Rect2) -> void:
	# Godot pans by the view that it last drew, so the zoom comes second.
	look_at(box.get_center())
	var editor := _canvas_editor()
	var fit := (canvas().size - Vector2.ONE * 32 * EditorInterface.get_editor_scale()) / box.size
	for widget in editor.find_children("*", "EditorZoomWidget", true, false) if editor else []:
		widget.set_zoom(maxf(floorf(minf(fit.x, fit.y) * 8), 1) / 8)
		widget.zoom_changed.emit(widget.get_zoom())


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


## Whether a scene is that file, or inherits or instances it.
static func is_made_of(scene: String, file: String, visited := {}) -> bool:
	if scene == file:
		return true
	if scene in visited or scene.get_extension() not in ["tscn", "scn"]:
		return false
	visited[scene] = true
	for dependency in ResourceLoader.get_dependencies(scene):
		if is_made_of(ResourceUID.ensure_path(dependency.get_slice("::", 0)), file, visited):
			return true
	return false


## The change to a body that puts a copy in the place of its controller, or of one of its parts.
static func replacing(body: RectBody, old: Resource, copy: Resource) -> Dictionary:
	if old == body.controller:
		return {&"controller": copy}
	var parts := body.parts.duplicate()
	parts[parts.find(old)] = copy
	return {&"parts": parts}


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


## Arrays are shared by reference, so a value that is kept for later needs a copy.
static func copy_of(value: Variant) -> Variant:
	return value.duplicate() if value is PackedVector2Array or value is Array else value


static func _canvas_editor() -> Node:
	var holder: Node = EditorInterface.get_editor_viewport_2d()
	while holder != null and not holder.has_method(&"center_at"):
		holder = holder.get_parent()
	return holder
