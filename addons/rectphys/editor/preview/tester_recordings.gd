@tool
extends Node
## Draws a folder of play-testers' recordings over the edited scene: every path, where players
## died, and where they finished or gave up.

signal changed

const RectEditorMessages := preload("../wire/messages.gd")
const EditorRequests := preload("../wire/requests.gd")
const RectEngineLink := preload("../status/engine_link.gd")
const RectOverlays := preload("../overlays.gd")
const RectPen := preload("pen.gd")
const Scene := preload("../scene.gd")

const _PATH_COLOR := Color(1.0, 0.84, 0.29, 0.6)
const _MARKS := {
	"died": [Color(1.0, 0.32, 0.32), RectOverlays.RectMark.CROSS],
	"gave up": [Color(0.35, 0.86, 1.0), RectOverlays.RectMark.RING],
	"finished": [Color(0.43, 0.92, 0.51), RectOverlays.RectMark.DIAMOND],
	"unknown": [Color(0.78, 0.78, 0.82), RectOverlays.RectMark.SQUARE],
}
const _MOST_PROBLEMS := 3

## The folder that is shown, or "". It stays open from one scene to the next.
var folder := ""
var plays: Array[RectEditorMessages.RectTesterPlay] = []
var summary := ""
var is_reading := false

var _engine: RectEngineLink
var _found: RectEditorMessages.RectTesterFolder
var _read := 0
var _root: Node


func _init(engine: RectEngineLink) -> void:
	_engine = engine
	engine.became_ready.connect(func() -> void: open(folder))


func _process(_delta: float) -> void:
	if folder and EditorInterface.get_edited_scene_root() != _root:
		open(folder)
	if not is_reading:
		return
	var answer := _engine.request(EditorRequests.next_tester_recording())
	var reading := RectEditorMessages.RectTesterReading.read(answer.value)
	_read += 1
	is_reading = answer.ok and not reading.is_done
	if is_reading:
		summary = "Replaying %d of %d…" % [mini(_read, _found.recordings), _found.recordings]
		if reading.play:
			plays.append(reading.play)
	else:
		summary = _summarise(reading.problems) if answer.ok else answer.error
	changed.emit()


## With "", shows nothing.
func open(new_folder: String) -> void:
	folder = new_folder
	plays.clear()
	summary = ""
	is_reading = false
	_read = 0
	_root = EditorInterface.get_edited_scene_root()
	if folder:
		var scene := _root.scene_file_path if _root else ""
		var answer := _engine.request(EditorRequests.open_tester_recording(folder, scene))
		is_reading = answer.ok
		_found = RectEditorMessages.RectTesterFolder.read(answer.value)
		summary = answer.error
	changed.emit()


func draw(overlay: Control, overlays: RectOverlays) -> void:
	if plays.is_empty() or not is_instance_valid(_root) or not _root.is_inside_tree():
		return
	overlays.explain("a tester's path", _PATH_COLOR)
	var views := plays.map(
		func(play: RectEditorMessages.RectTesterPlay) -> Transform2D: return _view_for(play.world)
	)
	for index in plays.size():
		var pen := RectPen.new(overlay, views[index])
		for path: PackedVector2Array in plays[index].paths:
			pen.path(path, _PATH_COLOR)
	for index in plays.size():
		var play := plays[index]
		if play.outcome != "died":
			for place: Vector2 in views[index] * play.ends:
				_mark(overlay, overlays, play.outcome, place)
		for place: Vector2 in views[index] * play.deaths:
			_mark(overlay, overlays, "died", place)


## A world that has been renamed or freed is taken to be at the scene's origin.
func _view_for(world_path: String) -> Transform2D:
	var is_inside := not (world_path.begins_with("/") or ".." in world_path or ":" in world_path)
	var world := _root.get_node_or_null(world_path) as Node2D if is_inside else null
	return Scene.view_of(world) if world else Scene.view()


func _mark(overlay: Control, overlays: RectOverlays, kind: String, at: Vector2) -> void:
	overlays.explain(kind, _MARKS[kind][0], _MARKS[kind][1])
	RectOverlays.draw_mark(overlay, _MARKS[kind][1], at, _MARKS[kind][0])


func _summarise(problems: Array) -> String:
	var counts := {"finished": 0, "died": 0, "gave up": 0, "unknown": 0, "deaths": 0}
	var doubts := {}
	for play in plays:
		if play.doubt:
			doubts[play.doubt] = doubts.get(play.doubt, 0) + 1
		counts[play.outcome] += 1
		counts.deaths += play.deaths.size()
	var lines := [
		(
			"Plays: %d.  Finished: %d.  Gave up: %d.  Deaths: %d."
			% [plays.size(), counts.finished, counts["gave up"], counts.deaths]
		)
	]
	if plays.is_empty():
		lines = ["That folder has no play of this scene."]
	if counts.died:
		lines.append("Ended in a death: %d." % counts.died)
	for doubt: String in doubts:
		lines.append("The end of %d is not known: %s." % [doubts[doubt], doubt])
	var others: Array = _found.others.keys().map(
		func(scene: String) -> String: return "%s (%d)" % [scene.get_file(), _found.others[scene]]
	)
	if others:
		lines.append("Of other scenes: " + ", ".join(others))
	for problem: String in problems.slice(0, _MOST_PROBLEMS):
		lines.append("Left out: " + problem)
	if problems.size() > _MOST_PROBLEMS:
		lines.append("%d more were left out." % (problems.size() - _MOST_PROBLEMS))
	return "\n".join(lines)
