@tool
extends "playback.gd"
## Draws the edited scene's last play-test over it: each body's trail, and where it was.

const Options := preload("../../wire/options.gd")
const RectOverlays := preload("../overlays.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const RectPen := preload("pen.gd")
const Scene := preload("../scene.gd")

const _PLAYER_COLOR := Color(1.0, 0.45, 0.75)
const _OTHER_COLOR := Color(0.8, 0.8, 1.0, 0.6)

## A BodyTrail for each body that moved.
var trails: Array = []

var _world: Node2D
## The trails of bodies that have a controller.
var _players: Array[RectEditorMessages.RectBodyTrail] = []
## For each trail, the points at which a respawn, a portal or a teleport put its body.
var _leaps := {}


## Loads the newest recording, and goes to its end.
func show_all() -> void:
	reset()
	if _ensure_open():
		seek(last_tick)
	changed.emit()


## Where the trail's body was on the current tick, in its world's space.
func pose_of(trail: RectEditorMessages.RectBodyTrail) -> Transform2D:
	var index := maxi(_points_so_far(trail) - 1, 0)
	return Transform2D(trail.rotations[index], trail.positions[index])


func draw(overlay: Control, overlays: RectOverlays) -> void:
	if not is_open or not is_instance_valid(_world) or not _world.is_inside_tree():
		return
	var pen := RectPen.new(overlay, Scene.view_of(_world))
	for trail: RectEditorMessages.RectBodyTrail in trails:
		var count := _points_so_far(trail)
		var is_player := trail in _players
		var color := _PLAYER_COLOR if is_player else _OTHER_COLOR
		if count == 0 or (tick >= trail.end and not is_player):
			continue
		overlays.explain("heroes and enemies" if is_player else "other things", color)
		var start := 0
		for end: int in (
			_leaps[trail].filter(func(each: int) -> bool: return each < count) + [count]
		):
			pen.path(trail.positions.slice(start, end), color)
			start = end
		if tick < trail.end:
			var outline: PackedVector2Array = pose_of(trail) * trail.outline
			pen.ghost(outline, color)
			if is_player:
				var box := Painter.box_of(outline)
				pen.label(
					Vector2(box.get_center().x, box.position.y), trail.name.get_file(), color, -0.3
				)


func _points_so_far(trail: RectEditorMessages.RectBodyTrail) -> int:
	return trail.ticks.bsearch(tick, false)


func _open() -> bool:
	var root := EditorInterface.get_edited_scene_root()
	var scene := root.scene_file_path if root else ""
	var folder := Options.recordings_folder()
	var answer: Variant = _ask(EditorRequests.play_test(folder, scene)) if scene else null
	if notice:
		return false
	var recording := RectEditorMessages.RectTestPlay.read(answer)
	if recording == null:
		notice = "This scene has no play-test yet. Run it from the editor, play, and come back."
		return false
	_world = root.get_node_or_null(recording.world) as Node2D
	if not _world and recording.world.begins_with("../"):
		_world = RectWorld.get_default()
	if not _world:
		notice = "The last play-test was of the world %s, which is gone." % recording.world
		return false
	trails = recording.trails
	for trail: RectEditorMessages.RectBodyTrail in trails:
		_leaps[trail] = range(1, trail.ticks.size()).filter(
			func(index: int) -> bool: return trail.ticks[index] == trail.ticks[index - 1]
		)
		var body := root.get_node_or_null(trail.name) as RectBody
		if body != null and body.controller != null:
			_players.append(trail)
	last_tick = recording.ticks
	tick_rate = ProjectSettings.get_setting("physics/common/physics_ticks_per_second")
	if recording.cut_short:
		var seconds := last_tick / tick_rate
		notice = "The trail ends at %.1f s, after which today's physics goes another way." % seconds
	elif recording.left_out:
		notice = "%d bodies that moved less are not drawn." % recording.left_out
	return true


## The trails hold every tick, so drawing is all there is to do.
func _show() -> void:
	pass


func _close() -> void:
	trails = []
	_players.clear()
	_leaps.clear()
