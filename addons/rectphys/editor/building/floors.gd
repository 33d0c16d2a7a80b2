@tool
extends RefCounted
## Finds the floor for a piece that is put down near one. All is in the scene's global space.

const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const Scene := preload("../scene.gd")

## How far a small piece goes up or down to stand on a solid, in pixels.
const _SETTLE := 12.0


## How far down a box must go to stand on the top of a solid or a tile. It is 0 if none is near.
static func drop(box: Rect2) -> float:
	var foot := Vector2(box.get_center().x, box.end.y)
	var shifts: Array[float] = []
	for node in Scene.subtree(EditorInterface.get_edited_scene_root()):
		for top in _tops(node, foot, box.size.y / 2):
			if top - foot.y <= _SETTLE and foot.y - top <= maxf(_SETTLE, box.size.y / 2):
				shifts.append(top - foot.y)
	return shifts.min() if shifts else 0.0


## The heights of a node's level floors that are under or over a point.
static func _tops(node: Node, point: Vector2, above: float) -> Array[float]:
	var tops: Array[float] = []
	if node is RectBody and not node.sensor and node.polygon.is_empty():
		var box := Painter.box_of(node.global_transform * Outlines.of_body(node))
		if (
			is_zero_approx(node.global_rotation)
			and box.position.x < point.x
			and point.x < box.end.x
		):
			tops.append(box.position.y)
	elif (
		node is TileMapLayer and node.tile_set != null and node.tile_set.get_physics_layers_count()
	):
		for step: float in [-above, -_SETTLE, 0.0, _SETTLE]:
			var cell: Vector2i = node.local_to_map(node.to_local(point + Vector2(0, step)))
			if _is_solid(node, cell) and not _is_solid(node, cell + Vector2i.UP):
				var edge: Vector2 = node.map_to_local(cell) - Vector2(node.tile_set.tile_size) / 2
				tops.append(node.to_global(edge).y)
	return tops


static func _is_solid(layer: TileMapLayer, cell: Vector2i) -> bool:
	var tile := layer.get_cell_tile_data(cell)
	return tile != null and tile.get_collision_polygons_count(0) > 0
