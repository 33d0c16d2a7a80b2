@tool
extends RefCounted
## Shows a scripted hero on a tick of its run, and the level's lifts where they then are.
##
## Only the renderer is told, so there is nothing to save.

const RectEditorMessages := preload("../wire/messages.gd")

var _moved: Dictionary[int, bool] = {}


func show(cast: RectEditorMessages.RectCast, hero_at: Vector2, seconds: float) -> void:
	_place(cast.hero, hero_at)
	for mover: RectEditorMessages.RectMover in cast.movers:
		var share := seconds / mover.seconds
		var along := (
			(fmod(share, 1.0) if mover.loops else minf(share, 1.0)) * (mover.places.size() - 1)
		)
		_place(
			mover.node,
			mover.places[floori(along)].lerp(mover.places[ceili(along)], fmod(along, 1.0))
		)


func put_back() -> void:
	for id in _moved:
		var node := instance_from_id(id) as Node2D
		if node != null:
			RenderingServer.canvas_item_set_transform(node.get_canvas_item(), node.transform)
	_moved.clear()


## The picture of a bare area is on the node above it.
func _place(path: String, point: Vector2) -> void:
	var node := EditorInterface.get_edited_scene_root().get_node_or_null(path) as Node2D
	if node == null:
		return
	var shift := point - node.global_position
	var above := node.get_parent() as Node2D
	if above != null and above.scene_file_path and above.owner != null and node is Area2D:
		node = above
	var to_parent := node.transform * node.global_transform.affine_inverse()
	var pose := node.transform.translated(to_parent.basis_xform(shift))
	RenderingServer.canvas_item_set_transform(node.get_canvas_item(), pose)
	_moved[node.get_instance_id()] = true
