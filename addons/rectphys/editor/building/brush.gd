@tool
extends RefCounted
## The piece that is in hand: it shows where a click or a drag would put it.

## Points are in the scene's global space, and are the same for a click.
signal painted(from: Vector2, to: Vector2, goes_on: bool)

const RectPen := preload("../preview/pen.gd")
const RectPlacer := preload("placer.gd")
const Scene := preload("../scene.gd")
const Strokes := preload("strokes.gd")

## In screen pixels. A shorter drag is a click.
const _SLIP := 5.0

## As Placer names it, or "".
var piece := "":
	set(value):
		piece = value
		_size = RectPlacer.box_of(piece).size if piece else Vector2.ZERO
		_from = Vector2.INF
		_pointer = Vector2.INF

var _placer: RectPlacer
var _size := Vector2.ZERO
var _from := Vector2.INF
var _pointer := Vector2.INF


func _init(placer: RectPlacer) -> void:
	_placer = placer


func is_dragging() -> bool:
	return _from.is_finite()


## Takes an event of the 2D viewport, and returns whether it was used.
func handle_input(event: InputEventMouse) -> bool:
	_pointer = Scene.view().affine_inverse() * event.position
	var click := event as InputEventMouseButton
	if click == null or click.button_index != MOUSE_BUTTON_LEFT:
		return false
	if click.pressed:
		_from = _pointer
	elif is_dragging():
		var ends := _ends()
		_from = Vector2.INF
		painted.emit(ends[0], ends[1], click.shift_pressed)
	return true


func draw(overlay: Control) -> void:
	if piece.is_empty() or not _pointer.is_finite():
		return
	var ends := _ends()
	var boxes := _placer.plan(piece, _size, ends[0], ends[1])
	var pen := RectPen.new(overlay, Scene.view() * _placer.space())
	for box in boxes:
		pen.ghost(Scene.corners(box), Color.WHITE)
	var last := boxes[-1]
	var text := "%d × %d px" % [last.size.x, last.size.y] if piece in Strokes.STRETCHED else ""
	if piece in Strokes.TWO_ENDED:
		pen.link(boxes[0].get_center(), last.get_center(), Color.WHITE)
	elif boxes.size() > 1:
		text = str(boxes.size()) + (", the most at once" if boxes.size() == Strokes.MOST else "")
	pen.label(Vector2(last.get_center().x, last.position.y), text, Color.WHITE, -0.5)


func _ends() -> Array[Vector2]:
	if not is_dragging():
		return [_pointer, _pointer]
	var length := Scene.view().basis_xform(_pointer - _from).length()
	return [_from, _from if length < _SLIP * EditorInterface.get_editor_scale() else _pointer]
