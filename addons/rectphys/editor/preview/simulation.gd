@tool
extends "playback.gd"
## Runs the edited level on the engine and shows it in the viewport.
##
## No node is written to. Only the renderer is told where each body is, which moves the body's
## sprites with it and leaves nothing to save.

const Describe := preload("../../sync/describe.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const RectPen := preload("pen.gd")
const Scene := preload("../scene.gd")
const Templates := preload("../../sync/templates.gd")

const _TRAIL_COLOR := Color(1.0, 1.0, 1.0, 0.55)
const _COPY_COLOR := Color("d6409f")
const _SHOT_COLOR := Color("fff3b0")

var _runs: Array[RectRun] = []
var _templates := Templates.new()


## One world's part of the simulation.
class RectRun:
	var world: RectWorld
	var keys: PackedInt64Array
	var first: RectEditorMessages.RectFrame
	var frame: RectEditorMessages.RectFrame


## Moves the dynamic bodies' nodes to where they are shown, as one step of undo.
func keep_positions() -> void:
	var moves := _moves(true)
	var changes := {}
	for body: RectBody in moves:
		var local := _local_transform(body, moves)
		if not local.is_equal_approx(body.transform):
			changes[body] = {&"position": local.origin}
			var turn := body.transform.x.angle_to(local.x)
			if not is_zero_approx(turn):
				changes[body][&"rotation"] = body.rotation + turn
	reset()
	Scene.edit("Keep Simulated Positions", changes)


## Where a body is shown, in its world's space.
func position_of(body: RectBody) -> Vector2:
	var move: Transform2D = _moves(false).get(body, Transform2D.IDENTITY)
	return Describe.world_of(body).to_local(move * body.global_position)


func draw(overlay: Control) -> void:
	for run in _runs:
		if is_instance_valid(run.world):
			var pen := RectPen.new(overlay, Scene.view_of(run.world))
			for trail: PackedVector2Array in run.frame.trails:
				pen.path(trail, _TRAIL_COLOR)
	_draw_nodeless(overlay)


## The counts of the channels on the tick that is shown.
func channels() -> Dictionary:
	var counts := {}
	for run in _runs:
		counts.merge(run.frame.channels)
	return counts


## Tiles, copies and shots have no nodes here.
func _draw_nodeless(overlay: Control) -> void:
	for run in _runs:
		if is_instance_valid(run.world):
			for cell: RectEditorMessages.RectGoneCell in run.frame.cells:
				_cross_out(overlay, instance_from_id(cell.layer), Vector2i(cell.x, cell.y))
			_draw_boxes(overlay, run.world, run.frame.copies, _COPY_COLOR)
			_draw_boxes(overlay, run.world, run.frame.shots, _SHOT_COLOR)


func _draw_boxes(overlay: Control, world: Node2D, ends: PackedVector2Array, color: Color) -> void:
	for at in range(0, ends.size(), 2):
		var box := Rect2(ends[at], ends[at + 1] - ends[at])
		Painter.paint_shape(overlay, Scene.view_of(world) * Scene.corners(box), color)


## A tile cannot be hidden without changing its layer.
func _cross_out(overlay: Control, layer: TileMapLayer, cell: Vector2i) -> void:
	if layer == null or layer.tile_set == null:
		return
	var size := Vector2(layer.tile_set.tile_size)
	var corners := (
		Scene.view_of(layer) * Scene.corners(Rect2(layer.map_to_local(cell) - size / 2, size))
	)
	overlay.draw_colored_polygon(corners, Color(0.1, 0.1, 0.12, 0.75))
	overlay.draw_multiline([corners[0], corners[2], corners[1], corners[3]], _TRAIL_COLOR)


func _open() -> bool:
	var nodes := Scene.subtree(EditorInterface.get_edited_scene_root())
	var worlds := nodes.filter(func(node: Node) -> bool: return node is RectWorld)
	if RectWorld.get_default() != null and Describe.level(RectWorld.get_default()).nodes:
		worlds.append(RectWorld.get_default())
	if worlds.is_empty():
		notice = "This scene has no RectWorld to simulate."
		return false
	var opened: Variant = _ask(EditorRequests.simulate(worlds.map(_templates.describe_level)))
	var first: Variant = _ask(EditorRequests.frame(0, [])) if opened else null
	if not first:
		return false
	tick_rate = Describe.world_properties(worlds[0]).tick_rate
	var begun: Array = opened.map(RectEditorMessages.RectSimulatedWorld.read)
	last_tick = begun[0].last_tick
	for index in worlds.size():
		var simulated: RectEditorMessages.RectSimulatedWorld = begun[index]
		last_tick = mini(last_tick, simulated.last_tick)
		var run := RectRun.new()
		run.world = worlds[index]
		run.keys = simulated.keys
		run.first = RectEditorMessages.RectFrame.read(first[index])
		run.frame = run.first
		_runs.append(run)
		for key: int in simulated.refusals:
			var refused := instance_from_id(key)
			var label: String = refused.name if refused is Node else refused.resource_path
			notice = "%s is left out: %s" % [label, simulated.refusals[key]]
	return true


func _show() -> void:
	var favourites := Array(Scene.selected_bodies()).map(
		func(body: RectBody) -> int: return body.get_instance_id()
	)
	var frames: Variant = _ask(EditorRequests.frame(tick, favourites))
	if not frames:
		return
	for index in _runs.size():
		_runs[index].frame = RectEditorMessages.RectFrame.read(frames[index])
	# After any redraw that is due, which would bring a route back.
	_detach_routes.call_deferred()
	var moves := _moves(false)
	for body: RectBody in moves:
		var is_there: bool = moves[body].is_finite()
		RenderingServer.canvas_item_set_visible(body.get_canvas_item(), is_there and body.visible)
		var local := _local_transform(body, moves)
		if local.is_finite():
			RenderingServer.canvas_item_set_transform(body.get_canvas_item(), local)


func _close() -> void:
	for run in _runs:
		for key in run.keys:
			var body := instance_from_id(key) as RectBody
			if body:
				RenderingServer.canvas_item_set_transform(body.get_canvas_item(), body.transform)
				RenderingServer.canvas_item_set_visible(
					body.get_canvas_item(), body.is_visible_in_tree()
				)
				body.queue_redraw()
	_runs.clear()
	_engine.request(EditorRequests.simulate([]))


## A body draws its own route, which would travel with it. It shows only its shape until reset.
func _detach_routes() -> void:
	var keys := PackedInt64Array()
	for run in _runs:
		keys.append_array(run.keys)
	for key in keys:
		var body := instance_from_id(key) as RectBody
		if body and not body.waypoints.is_empty():
			var outline := Outlines.of_body(body)
			var color := Painter.color_of(body)
			var item := body.get_canvas_item()
			RenderingServer.canvas_item_clear(item)
			RenderingServer.canvas_item_add_polygon(
				item, outline, [Color(color, Painter.FILL_ALPHA)]
			)
			RenderingServer.canvas_item_add_polyline(item, outline + outline.slice(0, 1), [color])


## For each body, the global transform from where its node is to where the engine has it.
func _moves(only_keepable: bool) -> Dictionary[RectBody, Transform2D]:
	var moves: Dictionary[RectBody, Transform2D] = {}
	for run in _runs:
		if not is_instance_valid(run.world) or run.world.global_transform.determinant() == 0:
			continue
		var to_global := run.world.global_transform
		var to_world := to_global.affine_inverse()
		for index in run.keys.size():
			var body := instance_from_id(run.keys[index]) as RectBody
			var from := Transform2D(run.first.rotations[index], run.first.positions[index])
			var to := Transform2D(run.frame.rotations[index], run.frame.positions[index])
			if not body or not body.is_inside_tree():
				continue
			if not only_keepable or (to.is_finite() and _is_keepable(body)):
				moves[body] = to_global * to * from.inverse() * to_world
	return moves


## Moving a kinematic body would move its whole route.
func _is_keepable(body: RectBody) -> bool:
	return body.kind == RectBody.Kind.DYNAMIC and Scene.is_editable(body)


func _local_transform(body: RectBody, moves: Dictionary[RectBody, Transform2D]) -> Transform2D:
	var above := body.global_transform * body.transform.affine_inverse()
	var ancestor: Node = body
	while ancestor is CanvasItem and not ancestor.top_level:
		ancestor = ancestor.get_parent()
		if ancestor is RectBody and ancestor in moves:
			above = moves[ancestor as RectBody] * above
			break
	return above.affine_inverse() * moves[body] * body.global_transform
