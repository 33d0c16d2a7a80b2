@tool
extends Node
## Draws the selected platformer body's jumps, or spring's throws, as the engine plays them.

signal changed

const Describe := preload("../../sync/describe.gd")
const RectEditorMessages := preload("../wire/messages.gd")
const EditorRequests := preload("../wire/requests.gd")
const RectEngineLink := preload("../status/engine_link.gd")
const Heroes := preload("../explore/heroes.gd")
const RectLevelSync := preload("level_sync.gd")
const Outlines := preload("../../sync/outlines.gd")
const RectOverlays := preload("../overlays.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const RectPen := preload("pen.gd")
const Scene := preload("../scene.gd")
const RectSceneCopy := preload("../scene_copy.gd")

const _JUMP_NAMES: Array[String] = ["standing jump", "running jump", "jump and dash"]
const _JUMP_COLORS: Array[Color] = [
	Color(0.45, 0.9, 1.0), Color(1.0, 0.9, 0.35), Color(1.0, 0.55, 0.85)
]
const _THROWN_COLOR := Color(0.65, 0.9, 0.25)
const _DEADLY_COLOR := Color(1.0, 0.35, 0.35)
const _BOX: PackedVector2Array = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]

## The drop to the floor, or a spring's throw with nothing pressed. Null if there is no preview.
var fall: RectEditorMessages.RectFlight
## The jumps, or the throws with left and right held.
var arcs: Array = []

var _engine: RectEngineLink
var _is_stale := false
## Whether the flights are a spring's, and the id of the body that it throws, or 0.
var _is_throw := false
var _thrown := 0
## The answer for a selected hero that a script moves, and where it was asked from.
var _scripted: RectEditorMessages.RectScriptedJumps
var _asked_from := Vector2.INF
var _copy := RectSceneCopy.new()


func _init(engine: RectEngineLink, level_sync: RectLevelSync) -> void:
	_engine = engine
	level_sync.updated.connect(refresh)
	engine.changed.connect(refresh)
	EditorInterface.get_selection().selection_changed.connect(refresh)


func _enter_tree() -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(_note_history)
	history.version_changed.connect(_note_history)


func _process(_delta: float) -> void:
	var character := _selected_character()
	if character != null and (_is_stale or character.global_position != _asked_from):
		_follow_script(character)
	if not _is_stale:
		return
	_is_stale = false
	_scripted = null
	var body := Scene.selected_body()
	var world := Describe.world_of(body) if body else null
	var preview: RectEditorMessages.RectFlights
	if world and (body.controller is RectPlatformer or body.parts.any(_is_spring)):
		var answer := _engine.request(
			EditorRequests.jumps(world.get_instance_id(), body.get_instance_id())
		)
		preview = RectEditorMessages.RectFlights.read(answer.value) if answer.ok else null
	fall = preview.fall if preview else null
	arcs = preview.arcs if preview else []
	_is_throw = preview != null and preview.is_throw
	_thrown = preview.thrown if preview else 0
	changed.emit()


func refresh() -> void:
	_is_stale = true


func draw(overlay: Control, overlays: RectOverlays) -> void:
	if fall != null and _is_throw:
		overlays.explain("where it throws the hero", _THROWN_COLOR)
	for arc: RectEditorMessages.RectFlight in [] if _is_throw else arcs:
		var rank := int(arc.running) + int(arc.dashes)
		overlays.explain(_JUMP_NAMES[rank], _JUMP_COLORS[rank])
	var body := Scene.selected_body()
	var world := Describe.world_of(body) if body else null
	if _scripted != null:
		var pen := RectPen.new(overlay, Scene.view())
		if not _scripted.is_measured:
			var feet := Vector2(0, Painter.box_of(_scripted.outline).end.y)
			pen.label(_asked_from + feet, "Press Explore to measure its jumps", Color.WHITE, 1.5)
		if fall != null:
			_draw_jumps(pen, _scripted.outline)
	elif fall != null and world:
		var shape := _shape(world, instance_from_id(_thrown) if _is_throw else body)
		_draw_jumps(RectPen.new(overlay, Scene.view_of(world)), shape)


func _selected_character() -> Node2D:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	var is_one := nodes.size() == 1 and nodes[0].is_inside_tree() and Heroes.is_character(nodes[0])
	return nodes[0] if is_one and _engine.is_ready() else null


## A drag sends only the hero's place, since a copy of the scene takes a while.
func _follow_script(hero: Node2D) -> void:
	var path := str(EditorInterface.get_edited_scene_root().get_path_to(hero))
	var is_dragged := _scripted != null and _asked_from != hero.global_position
	is_dragged = is_dragged and Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	var copy := _copy.save() if _is_stale and not is_dragged else null
	_is_stale = false
	_asked_from = hero.global_position
	var answer := _engine.request(EditorRequests.scripted_jumps(copy, path, _asked_from))
	_scripted = RectEditorMessages.RectScriptedJumps.read(answer.value) if answer.ok else null
	var flights := _scripted.flights if _scripted else null
	fall = flights.fall if flights else null
	arcs = flights.arcs if flights else []
	_is_throw = false
	changed.emit()


func _note_history() -> void:
	_is_stale = _is_stale or _selected_character() != null


func _draw_jumps(pen: RectPen, shape: PackedVector2Array) -> void:
	var feet := Vector2(0, Painter.box_of(shape).end.y)
	if _is_throw:
		for flight: RectEditorMessages.RectFlight in [fall] + arcs:
			_draw_flight(pen, flight, shape, _THROWN_COLOR)
		return
	var floor_point: Vector2 = fall.points[-1]
	if floor_point.distance_to(fall.points[0]) > 0.5 or fall.ending:
		_draw_flight(pen, fall, shape, Color(1, 1, 1, 0.6))
	if not fall.landed and not fall.ending:
		pen.label(fall.points[0] + feet, "no floor below", Color.WHITE, 1)
	for arc: RectEditorMessages.RectFlight in arcs:
		var rank := int(arc.running) + int(arc.dashes)
		var color := _JUMP_COLORS[rank]
		_draw_flight(pen, arc, shape, color)
		if arc.landed:
			var end: Vector2 = arc.points[-1]
			var distance := roundi(absf(end.x - floor_point.x))
			var text := "%s %d px" % [["stand", "run", "dash"][rank], distance]
			pen.label(end + feet, text, color, rank + 1)


func _shape(world: RectWorld, body: RectBody) -> PackedVector2Array:
	if body == null:
		return _BOX
	var local := world.global_transform.affine_inverse() * body.global_transform
	return Transform2D(local.x, local.y, Vector2.ZERO) * Outlines.of_body(body)


func _draw_flight(
	pen: RectPen, flight: RectEditorMessages.RectFlight, shape: PackedVector2Array, color: Color
) -> void:
	var start := 0
	for end: int in flight.leaps + [flight.points.size()]:
		pen.path(flight.points.slice(start, end), color)
		start = end
	var last: Vector2 = flight.points[-1]
	color = _DEADLY_COLOR if flight.ending == "dies" else color
	if flight.landed or flight.ending:
		pen.ghost(Transform2D(0, last) * shape, color)
	if flight.ending:
		pen.label(last + Vector2(0, Painter.box_of(shape).position.y), flight.ending, color, -0.4)


func _is_spring(part: RectPart) -> bool:
	return part is RectSpring
