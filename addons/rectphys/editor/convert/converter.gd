@tool
extends RefCounted
## Turns Godot's physics nodes into RectBody nodes, as one step of undo, and reports on it.

const Outlines := preload("outlines.gd")
const Scene := preload("../scene.gd")
const Settings := preload("settings.gd")
const Surgery := preload("surgery.gd")

const _ADDED_GRAVITY := [Area2D.SPACE_OVERRIDE_COMBINE, Area2D.SPACE_OVERRIDE_COMBINE_REPLACE]

var converted: PackedStringArray = []
var approximated: PackedStringArray = []
var not_carried: PackedStringArray = []
var skipped: PackedStringArray = []

var _root := EditorInterface.get_edited_scene_root()
var _surgery: Surgery


func convert_nodes(nodes: Array) -> void:
	var chosen := nodes.filter(Settings.is_convertible).filter(_can_convert)
	if chosen.is_empty():
		return
	_surgery = Surgery.new()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Convert to RectBody", UndoRedo.MERGE_DISABLE, _root, true)
	history.force_fixed_history()
	for node: CollisionObject2D in chosen:
		_convert(node)
	history.commit_action()


func report() -> String:
	var sections := {
		"Converted": converted,
		"Approximated": approximated,
		"Not carried over": not_carried,
		"Left as they were": skipped,
	}
	var text := PackedStringArray()
	for title: String in sections:
		if not sections[title].is_empty():
			text.append("%s:\n  • %s" % [title, "\n  • ".join(sections[title])])
	return "\n\n".join(text)


func _can_convert(node: CollisionObject2D) -> bool:
	var reason := ""
	if node != _root and (node.owner != _root or node.scene_file_path):
		reason = "it belongs to an instanced scene. Open that scene and convert it there"
	elif _is_inherited(node):
		reason = "it is inherited. Open the base scene and convert it there"
	elif _usable_shapes(node).is_empty():
		reason = "it has no rectangle, polygon, circle or capsule of its own that is enabled"
	if reason:
		skipped.append("%s: %s." % [_label(node), reason])
	return reason.is_empty()


func _is_inherited(node: Node) -> bool:
	if not ResourceLoader.exists(_root.scene_file_path):
		return false
	var state: SceneState = load(_root.scene_file_path).get_state().get_base_scene_state()
	while state:
		for index in state.get_node_count():
			if _root.get_node_or_null(state.get_node_path(index)) == node:
				return true
		state = state.get_base_scene_state()
	return false


func _usable_shapes(node: Node) -> Array[Node]:
	return node.get_children().filter(_is_usable_shape)


func _is_usable_shape(node: Node) -> bool:
	if not Outlines.is_shape_node(node) or node.owner != _root or node.scene_file_path:
		return false
	return not node.disabled and not Outlines.of(node, false).is_empty()


func _convert(node: CollisionObject2D) -> void:
	var shapes := _usable_shapes(node)
	var is_dynamic := Settings.is_dynamic(node)
	# What moves as one needs one shape. Scenery can be a body for each.
	var own := shapes if is_dynamic else shapes.slice(0, 1)
	var body := _new_body(node, own[0], _joined_outline(own, is_dynamic))
	_note_losses(node, shapes)
	for shape: Node2D in shapes:
		if shape not in own:
			var outline := Outlines.of(shape, false)
			_swap(shape, _new_body(node, shape, outline))
		elif shape.get_child_count() > 0:
			_swap(shape, Node2D.new())
		else:
			_surgery.remove(shape)
	_swap(node, body)
	converted.append("%s (%s)" % [_label(node), node.get_class()])


func _joined_outline(shapes: Array[Node], boxed: bool) -> PackedVector2Array:
	var points := PackedVector2Array()
	for shape: Node2D in shapes:
		points.append_array(shape.transform * Outlines.of(shape, boxed))
	return points if shapes.size() == 1 else Geometry2D.convex_hull(points).slice(0, -1)


func _new_body(node: CollisionObject2D, shape: Node2D, outline: PackedVector2Array) -> RectBody:
	var body := RectBody.new()
	var values := Settings.of(node).merged(Scene.shape_properties(outline))
	values.one_way = shape.one_way_collision and node is not Area2D
	for property: String in values:
		body.set(property, values[property])
	return body


func _swap(old: Node2D, new: Node2D) -> void:
	var lost := _surgery.swap(old, new)
	if old.get_script():
		var path: String = old.get_script().resource_path
		lost.insert(0, "its script %s, which must extend RectBody to be attached again" % path)
	for what in lost:
		not_carried.append("%s: %s" % [_label(old), what])


func _note_losses(node: CollisionObject2D, shapes: Array[Node]) -> void:
	var label := _label(node)
	var is_dynamic := Settings.is_dynamic(node)
	for child in node.get_children().filter(Outlines.is_shape_node):
		if child not in shapes:
			not_carried.append("%s: the shape %s" % [label, Outlines.describe(child)])
		elif Outlines.is_round(child):
			var form := "a rectangle" if is_dynamic else "a polygon"
			approximated.append("%s: %s became %s" % [label, Outlines.describe(child), form])
	if shapes.size() > 1:
		var result := "their convex hull" if is_dynamic else "a body each, with signals of its own"
		approximated.append("%s: its %d shapes became %s" % [label, shapes.size(), result])
	if node is Area2D and node.gravity_space_override in _ADDED_GRAVITY:
		approximated.append("%s: its gravity replaces the world's and is not added to it" % label)
	for setting in Settings.left_behind(node):
		not_carried.append("%s: %s" % [label, setting])


func _label(node: Node) -> String:
	return str(node.name) if node == _root else str(_root.get_path_to(node))
