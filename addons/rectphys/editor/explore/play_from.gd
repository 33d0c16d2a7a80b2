@tool
extends RefCounted
## Starts the edited scene with its hero on the run, or where the designer clicks.

signal changed

const Describe := preload("../../sync/describe.gd")
const RectExplorer := preload("explorer.gd")
const RectGhost := preload("ghost.gd")
const PlayFromHere := preload("../../nodes/support/play_from_here.gd")
const Heroes := preload("heroes.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const RectPen := preload("../preview/pen.gd")
const Scene := preload("../scene.gd")

## Whether the next click in the viewport starts the game.
var is_aiming := false
## What to do next, or why the game was not started.
var notice := ""

var _explorer: RectExplorer
var _ghost: RectGhost
var _pointer := Vector2.INF


func _init(explorer: RectExplorer, ghost: RectGhost) -> void:
	_explorer = explorer
	_ghost = ghost
	explorer.changed.connect(_drop_refusal)


## From the tick that the ghost is on.
func play_from_ghost() -> void:
	if not _can_play(_explorer.hero):
		return
	var order := {"run": _explorer.shown_run(), "ticks": _ghost.tick}
	if _ghost.is_open:
		order["expected"] = _ghost.position_of(_explorer.hero)
	_play(_explorer.hero, order)
	# Starting a game closes the ghost, and the next try is likely to be from the same place.
	if "expected" in order:
		_ghost.seek(order.ticks)


func aim(wanted: bool) -> void:
	notice = ""
	is_aiming = wanted and _can_play(Heroes.choose(_explorer.hero))
	_pointer = Vector2.INF
	if is_aiming:
		_ghost.reset()
		notice = "Click where the hero is to start. Right-click or Escape cancels."
	changed.emit()


## Takes an event of the 2D viewport, and returns whether it was used.
func handle_input(event: InputEvent) -> bool:
	if not is_aiming:
		return false
	if event is InputEventMouseMotion:
		_pointer = event.position
		changed.emit()
		return false
	var button: int = event.button_index if event is InputEventMouseButton else 0
	if not event.is_pressed() or button not in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		return false
	aim(false)
	var hero := Heroes.choose(_explorer.hero)
	if button == MOUSE_BUTTON_LEFT and _can_play(hero):
		_play(hero, {"position": _origin(hero, event.position)})
	return true


func draw(overlay: Control) -> void:
	var hero := Heroes.choose(_explorer.hero) if is_aiming and _pointer.is_finite() else null
	if hero != null:
		var pose := Transform2D(hero.global_transform)
		pose.origin = _origin(hero, _pointer)
		RectPen.new(overlay, Scene.view() * pose).ghost(Outlines.of_body(hero), Color.WHITE)


## The hero's global position when its middle is at a point of the viewport.
func _origin(hero: RectBody, pointer: Vector2) -> Vector2:
	var middle := Painter.box_of(Outlines.of_body(hero)).get_center()
	return Scene.view().affine_inverse() * pointer - hero.global_transform.basis_xform(middle)


func _drop_refusal() -> void:
	if not is_aiming:
		notice = ""


func _can_play(hero: RectBody) -> bool:
	notice = ""
	if hero == null:
		notice = Heroes.problem()
	elif EditorInterface.get_edited_scene_root().scene_file_path.is_empty():
		notice = "Save the scene first: the game starts from its file."
	changed.emit()
	return notice.is_empty()


## Only the one game that starts here inherits the order, so no other run can meet it.
func _play(hero: RectBody, order: Dictionary) -> void:
	var root := EditorInterface.get_edited_scene_root()
	order.merge({"scene": root.scene_file_path, "hero": str(root.get_path_to(hero))})
	OS.set_environment(PlayFromHere.VARIABLE, PlayFromHere.write(order))
	EditorInterface.play_current_scene()
	OS.unset_environment(PlayFromHere.VARIABLE)
