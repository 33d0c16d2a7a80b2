@tool
extends Node
## Draws the bodies that cannot draw themselves.
##
## A game's script that extends RectBody is seldom a `@tool`, and then none of RectBody's own code
## runs in the editor. Only its exported properties can be read.

const RectInspector := preload("../../nodes/support/body_inspector.gd")
const Scene := preload("../scene.gd")

## Redrawing thousands in one frame would be a hitch after every edit.
const _REDRAWS_A_FRAME := 64

## The ids of the bodies whose drawing is connected.
var _bodies: Dictionary[int, bool] = {}
## Those that have not been redrawn since the last edit.
var _stale: Array[int] = []


func _enter_tree() -> void:
	get_tree().node_added.connect(_adopt)
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(_redraw)
	history.version_changed.connect(_redraw)
	for root in EditorInterface.get_open_scene_roots():
		for node in Scene.subtree(root):
			_adopt(node)


func _process(_delta: float) -> void:
	for _count in mini(_REDRAWS_A_FRAME, _stale.size()):
		var id: int = _stale.pop_back()
		if is_instance_id_valid(id):
			instance_from_id(id).queue_redraw()
		else:
			_bodies.erase(id)


func _adopt(node: Node) -> void:
	if node is RectBody and Scene.is_dormant(node) and node.get_instance_id() not in _bodies:
		_bodies[node.get_instance_id()] = true
		node.draw.connect(_paint.bind(node))
		node.queue_redraw()


func _paint(body: Node2D) -> void:
	if body is RectBody and Scene.is_dormant(body):
		RectInspector.paint(body)


func _redraw() -> void:
	# The edit may have been a new script.
	for body in Scene.selected_bodies():
		_adopt(body)
		body.queue_redraw()
	_stale = _bodies.keys()
