@tool
extends RefCounted
## What the inspector and the scene dock say about a RectBody, and how it is drawn.

const RectBodyNode := preload("../../sync/body_node.gd")
const RectWorldNode := preload("../../sync/world_node.gd")
const Painter := preload("shape_painter.gd")
const PlainArt := preload("plain_art.gd")
const Schema := preload("../../wire/schema.gd")


## Call this while the body draws.
static func paint(body: RectBodyNode, flags := 0) -> void:
	var has_art := PlainArt.is_wanted(body)
	if has_art:
		PlainArt.paint(body, flags)
	if Engine.is_editor_hint():
		var is_room: bool = body.parts.any(func(part: RectPart) -> bool: return part is RectRoom)
		Painter.paint_in_editor(body, not has_art and not is_room)


static func hide_if_unused(body: RectBodyNode, property: Dictionary) -> void:
	if not _applies(body, property.name):
		property.usage &= ~PROPERTY_USAGE_EDITOR


static func warnings(body: RectBodyNode) -> PackedStringArray:
	var found := PackedStringArray()
	var scene: Node = body.owner if body.owner != null else body
	# A scene without any world is a piece, to be instanced in one.
	if body.get_world() == null and _holds_world(scene):
		found.append("This body is outside every RectWorld, so it does nothing. Move it under one.")
	if body.is_inside_tree() and not is_zero_approx(snappedf(body.global_skew, 0.0001)):
		found.append(
			(
				"This body is skewed, by its own skew or by a parent's uneven scale, so its shape "
				+ "changes as it turns. Remove the skew, and draw a polygon for a slanted shape."
			)
		)
	return found


## Redraws a body that was edited, and tells the editor plugin.
static func refresh(body: RectBodyNode, property: StringName) -> void:
	if not body.is_inside_tree():
		return
	body.queue_redraw()
	body.update_configuration_warnings()
	if property in Schema.SWITCHES or property == &"behaviour":
		body.notify_property_list_changed()
	if RectWorldNode.rectphys_edited.is_valid():
		RectWorldNode.rectphys_edited.call(body)


static func _applies(body: RectBodyNode, name: String) -> bool:
	if name == "simulated":
		return body.kind != Schema.Kind.STATIC or not body.simulated
	var conditions: Dictionary = Schema.APPLIES.get(name, {})
	return conditions.keys().all(func(key: String) -> bool: return body.get(key) in conditions[key])


static func _holds_world(node: Node) -> bool:
	if node is RectWorldNode:
		return true
	for child in node.get_children():
		if child is not RectBodyNode and _holds_world(child):
			return true
	return false
