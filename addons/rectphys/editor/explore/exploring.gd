@tool
extends Node
## Wires the tools for exploring to each other and to the rest of the editor.

## What is drawn over the level has changed.
signal changed

const RectEngineLink := preload("../status/engine_link.gd")
const RectExplorer := preload("explorer.gd")
const FindingsPainter := preload("findings_painter.gd")
const RectGhost := preload("ghost.gd")
const RectLevelSync := preload("../preview/level_sync.gd")
const RectOverlays := preload("../overlays.gd")
const RectPlayFrom := preload("play_from.gd")
const Scene := preload("../scene.gd")
const RectSimulation := preload("../preview/simulation.gd")

var explorer := RectExplorer.new()
var ghost: RectGhost
var play_from: RectPlayFrom

var _painter := FindingsPainter.new(explorer)
var _was_ready := false


func _init(engine: RectEngineLink, level_sync: RectLevelSync, simulation: RectSimulation) -> void:
	ghost = RectGhost.new(engine, explorer)
	play_from = RectPlayFrom.new(explorer, ghost)
	add_child(explorer)
	add_child(ghost)
	for part: Object in [explorer, ghost, play_from]:
		part.changed.connect(changed.emit)
	engine.changed.connect(_follow_engine.bind(engine))
	level_sync.edited.connect(ghost.reset)
	level_sync.edited.connect(explorer.note_edit)
	# Both move the same pictures, so only one is open at a time.
	ghost.opening.connect(simulation.reset)
	simulation.opening.connect(ghost.reset)


## The plugin hears the viewport only while a node that it edits is selected.
func _input(event: InputEvent) -> void:
	if not play_from.is_aiming:
		return
	var is_used := event.is_action_pressed(&"ui_cancel")
	if is_used:
		play_from.aim(false)
	elif Scene.on_canvas(event):
		is_used = play_from.handle_input(Scene.on_canvas(event))
	if is_used:
		get_viewport().set_input_as_handled()


func leave_scene() -> void:
	explorer.forget()
	explorer.note_edit()
	play_from.aim(false)


func draw(overlay: Control, overlays: RectOverlays) -> void:
	_painter.draw(overlay, overlays)
	ghost.draw(overlay)
	play_from.draw(overlay)


## Restart and Set up are meant for the search's process too.
func _follow_engine(engine: RectEngineLink) -> void:
	if _was_ready and not engine.is_ready():
		explorer.clear()
	_was_ready = engine.is_ready()
