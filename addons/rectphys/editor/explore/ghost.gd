@tool
extends "../preview/simulation.gd"
## A simulation in which the hero plays the run that is shown, after the edits of a fix.

const Explorer := preload("explorer.gd")

const _COLOR := Color(1.0, 0.85, 0.3)

var _explorer: Explorer


func _init(engine: EngineLink, explorer: Explorer) -> void:
	super(engine)
	_explorer = explorer
	explorer.run_changed.connect(_follow_run)


func draw(overlay: Control) -> void:
	for run in _runs:
		for cell: EditorMessages.GoneCell in run.frame.cells:
			_cross_out(overlay, instance_from_id(cell.layer), Vector2i(cell.x, cell.y))
	var hero := _explorer.hero
	if is_open and hero != null and hero.is_inside_tree():
		var move: Transform2D = _moves(false).get(hero, Transform2D.IDENTITY)
		if move.is_finite():
			var pen := Pen.new(overlay, Scene.view() * move * hero.global_transform)
			pen.ghost(Outlines.of_body(hero), _COLOR)


func _open() -> bool:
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
