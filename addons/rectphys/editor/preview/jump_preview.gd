@tool
extends Node
## Draws the selected platformer body's jumps, as the engine plays them in the edited level.

signal changed

const Describe := preload("../../bridge/describe.gd")
const EngineLink := preload("../status/engine_link.gd")
const LevelSync := preload("level_sync.gd")
const Painter := preload("../../runtime/shape_painter.gd")
const Pen := preload("pen.gd")
const Scene := preload("../scene.gd")

const _STANDING_COLOR := Color(0.45, 0.9, 1.0)
const _RUNNING_COLOR := Color(1.0, 0.9, 0.35)

## The drop to the floor as {points, landed}, in the world's space. Empty if there is no preview.
var fall := {}
## Each jump as {points, landed, direction, running}.
var arcs: Array = []

var _engine: EngineLink
var _is_stale := false


func _init(engine: EngineLink, level_sync: LevelSync) -> void:
	_engine = engine
	level_sync.updated.connect(_mark_stale)
	engine.changed.connect(_mark_stale)
	EditorInterface.get_selection().selection_changed.connect(_mark_stale)


func _process(_delta: float) -> void:
	if not _is_stale:
		return
	_is_stale = false
	var body := Scene.selected_body()
	var world := Describe.world_of(body) if body else null
	var preview := {}
	if world and body.controller is RectPlatformer:
		var answer := _engine.request(
			"editor_jumps", [world.get_instance_id(), body.get_instance_id()]
		)
		preview = answer.value if answer.ok else {}
	fall = preview.get("fall", {})
	arcs = preview.get("arcs", [])
	changed.emit()


func draw(overlay: Control) -> void:
	var body := Scene.selected_body()
	var world := Describe.world_of(body) if body else null
	if fall.is_empty() or not world:
		return
	var pen := Pen.new(overlay, Scene.view_of(world))
	var local := world.global_transform.affine_inverse() * body.global_transform
	var shape := Transform2D(local.x, local.y, Vector2.ZERO) * Painter.outline(body)
	var floor_point: Vector2 = fall.points[-1]
	if floor_point.distance_to(fall.points[0]) > 0.5:
		_draw_flight(pen, fall, shape, Color(1, 1, 1, 0.6))
	if not fall.landed:
		pen.label(
			fall.points[0] + Vector2(0, Painter.box_of(shape).end.y),
			"no floor below",
			Color.WHITE,
			1
		)
	for arc: Dictionary in arcs:
		var color := _RUNNING_COLOR if arc.running else _STANDING_COLOR
		_draw_flight(pen, arc, shape, color)
		if arc.landed:
			var end: Vector2 = arc.points[-1]
			var text := (
				"%s %d px"
				% ["run" if arc.running else "stand", roundi(absf(end.x - floor_point.x))]
			)
			pen.label(
				end + Vector2(0, Painter.box_of(shape).end.y), text, color, 2 if arc.running else 1
			)


func _draw_flight(pen: Pen, flight: Dictionary, shape: PackedVector2Array, color: Color) -> void:
	pen.path(flight.points, color)
	if flight.landed:
		pen.ghost(Transform2D(0, flight.points[-1]) * shape, color)


func _mark_stale() -> void:
	_is_stale = true
