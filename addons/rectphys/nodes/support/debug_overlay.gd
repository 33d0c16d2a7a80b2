extends Node2D
## Draws what the engine sees over the game: shapes, touching sides, velocities, the active region.

const RectBodyNode := preload("../../sync/body_node.gd")
const Schema := preload("../../wire/schema.gd")
const RectWorldSync := preload("../../sync/world_sync.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("shape_painter.gd")

const TOUCH_COLOR := Color("ff4d5e")
const VELOCITY_COLOR := Color("ffe866")
const REGION_COLOR := Color("6ff0f0")
const FROZEN_COLOR := Color("9aa0ad")
## A velocity's arrow shows how far the body goes in this time.
const ARROW_SECONDS := 0.15

var _sync: RectWorldSync


func _init(sync: RectWorldSync = null) -> void:
	_sync = sync
	name = "RectOverlay"
	z_as_relative = false
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	visible = _sync.world.debug_draw or get_tree().debug_collisions_hint
	queue_redraw()


func _draw() -> void:
	var view := get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()
	for binding in _sync.bindings:
		if binding == null or not is_instance_valid(binding.node) or binding.unsettled:
			continue
		if binding.node is RectBodyNode:
			_draw_body(binding.node, binding.slot, view)
		elif binding.node.is_inside_tree():
			_draw_tiles(binding.node, view)
	if _sync.world.active_region.has_area():
		draw_rect(_sync.world.active_region, REGION_COLOR, false, 2.0)


func _draw_body(body: RectBodyNode, slot: int, view: Rect2) -> void:
	var points := _from(body) * Outlines.of_body(body)
	var box := Painter.box_of(points)
	if not box.intersects(view, true):
		return
	var region: Rect2 = _sync.world.active_region
	var active: bool = body.simulated and (not region.has_area() or region.intersects(box, true))
	active = active and _sync.link.flags[slot] & Schema.GONE == 0
	Painter.paint_shape(self, points, Painter.color_of(body) if active else FROZEN_COLOR)
	var corners: Array[Vector2] = [
		box.position,
		Vector2(box.end.x, box.position.y),
		Vector2(box.position.x, box.end.y),
		box.end
	]
	# The corners of the left, right, top and bottom sides, in the order of the touch flags.
	var sides: Array[Vector2i] = [Vector2i(0, 2), Vector2i(1, 3), Vector2i(0, 1), Vector2i(2, 3)]
	for side in sides.size():
		if body.kind == Schema.Kind.DYNAMIC and _sync.link.flags[slot] & (1 << side):
			draw_line(corners[sides[side].x], corners[sides[side].y], TOUCH_COLOR, 2.0)
	if body.velocity:
		var centre := box.get_center()
		Painter.paint_arrow(self, centre, centre + body.velocity * ARROW_SECONDS, VELOCITY_COLOR)


func _draw_tiles(layer: TileMapLayer, view: Rect2) -> void:
	if layer.tile_set == null or not layer.enabled or not layer.collision_enabled:
		return
	var seen := _from(layer).affine_inverse() * view
	var cells := Rect2i(layer.local_to_map(seen.position), Vector2i.ZERO)
	cells = cells.expand(layer.local_to_map(seen.end)).grow(1).intersection(layer.get_used_rect())
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			if layer.get_cell_tile_data(Vector2i(x, y)) != null:
				_draw_cell(layer, Vector2i(x, y))


func _draw_cell(layer: TileMapLayer, cell: Vector2i) -> void:
	var flip := Transform2D.IDENTITY
	if layer.is_cell_transposed(cell):
		flip = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	flip = flip.scaled(
		Vector2(
			-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1
		)
	)
	var placed := _from(layer) * flip.translated(layer.map_to_local(cell))
	var tile := layer.get_cell_tile_data(cell)
	var parts := RectWorldSync.Describe.parts_of(tile, layer.tile_set)
	var color := (
		Painter.color_of_part(parts[0]) if parts else Painter.KIND_COLORS[Schema.Kind.STATIC]
	)
	var fills_cell := not parts.is_empty()
	for physics_layer in layer.tile_set.get_physics_layers_count():
		for index in tile.get_collision_polygons_count(physics_layer):
			var points := placed * tile.get_collision_polygon_points(physics_layer, index)
			Painter.paint_shape(self, points, color)
			fills_cell = false
	if fills_cell:
		var size := Vector2(layer.tile_set.tile_size)
		draw_rect(placed * Rect2(-size / 2, size), color, false)


func _from(node: Node2D) -> Transform2D:
	return global_transform.affine_inverse() * node.global_transform
