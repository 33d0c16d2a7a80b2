@tool
extends "../preview/simulation.gd"
## A simulation in which the hero plays the run that is shown, after the edits of a fix.

const RectExplorer := preload("explorer.gd")
const ScriptedGhost := preload("scripted_ghost.gd")

const _COLOR := Color(1.0, 0.85, 0.3)

var _explorer: RectExplorer
var _scripted := ScriptedGhost.new()


func _init(engine: RectEngineLink, explorer: RectExplorer) -> void:
	super(engine)
	_explorer = explorer
	explorer.run_changed.connect(_follow_run)


func is_available() -> bool:
	return not _explorer.shown_run().is_empty()


func draw(overlay: Control) -> void:
	_draw_nodeless(overlay)
	if is_open and _explorer.is_scripted:
		RectPen.new(overlay, Scene.view().translated_local(_scripted_place())).ghost(
			_explorer.outline(), _COLOR
		)
	var hero := _explorer.hero
	if is_open and hero != null and hero.is_inside_tree():
		var move: Transform2D = _moves(false).get(hero, Transform2D.IDENTITY)
		if move.is_finite():
			var pen := RectPen.new(overlay, Scene.view() * move * hero.global_transform)
			pen.ghost(Outlines.of_body(hero), _COLOR)


func _show() -> void:
	if _explorer.is_scripted:
		_scripted.show(_explorer.cast, _scripted_place(), tick / tick_rate)
	else:
		super()


func _close() -> void:
	_scripted.put_back()
	super()


func _scripted_place() -> Vector2:
	var path := _explorer.shown_path()
	return path[mini(tick, path.size() - 1)] if path else Vector2.ZERO


func _open() -> bool:
	if _explorer.is_scripted:
		tick_rate = ProjectSettings.get_setting("physics/common/physics_ticks_per_second")
		last_tick = _explorer.shown_path().size() - 1
		return _explorer.cast != null and last_tick > 0
	if _explorer.shown_run().is_empty() or not super():
		return false
	var edits: Array = _explorer.chosen.edits if _explorer.chosen else []
	var ticks: Variant = _ask(
		EditorRequests.steer(_explorer.hero.get_instance_id(), _explorer.shown_run(), edits)
	)
	if ticks == null:
		_close()
		return false
	last_tick = ticks
	return true


## A search ends by improving its run, perhaps while the first one is being watched.
func _follow_run() -> void:
	var was_open := is_open
	var was_playing := is_playing
	var was_at := tick
	last_tick = 0
	for hold: Array in _explorer.shown_run():
		last_tick += hold[-1]
	reset()
	if was_open and last_tick > 0:
		seek(was_at)
		if was_playing:
			toggle_playing()
