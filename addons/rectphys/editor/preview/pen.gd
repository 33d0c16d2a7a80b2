@tool
extends RefCounted
## Draws in a world's space over the 2D viewport, with lines that keep their width at any zoom.

var _overlay: Control
var _view: Transform2D
var _scale := EditorInterface.get_editor_scale()


func _init(overlay: Control, view: Transform2D) -> void:
	_overlay = overlay
	_view = view


func path(points: PackedVector2Array, color: Color) -> void:
	var on_screen := PackedVector2Array()
	for point in _view * points:
		# A segment of no length would pinch the line.
		if on_screen.is_empty() or point.distance_squared_to(on_screen[-1]) > 1:
			on_screen.append(point)
	if on_screen.size() >= 2:
		_line(on_screen, color, 1.5)


## A dashed arrow.
func link(from: Vector2, to: Vector2, color: Color) -> void:
	var tail := _view * from
	var tip := _view * to
	if tail.distance_to(tip) < 2 or not (tail + tip).is_finite():
		return
	var dash := maxf(6 * _scale, tail.distance_to(tip) / 400)
	_overlay.draw_line(tail, tip, Color(0, 0, 0, 0.35 * color.a), 3 * _scale, true)
	_overlay.draw_dashed_line(tail, tip, color, 1.5 * _scale, dash, true, true)
	var barb := tip.direction_to(tail) * 9 * _scale
	_line([tip + barb.rotated(0.45), tip, tip + barb.rotated(-0.45)], color, 1.5)


func ghost(outline: PackedVector2Array, color: Color) -> void:
	var points := _view * outline
	if not Geometry2D.triangulate_polygon(points).is_empty():
		_overlay.draw_colored_polygon(points, Color(color, 0.25))
	points.append(points[0])
	_line(points, color, 1.0)


## Text centred on a point, and `line` lines below it.
func label(at: Vector2, text: String, color: Color, line: float) -> void:
	var font := _overlay.get_theme_default_font()
	var size := roundi(12 * _scale)
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x
	var start := (_view * at + Vector2(-width / 2, line * (size + 2))).round()
	_overlay.draw_string_outline(
		font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, 4, Color.BLACK
	)
	_overlay.draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, color)


## The dark edge keeps a line visible on any art.
func _line(points: PackedVector2Array, color: Color, width: float) -> void:
	_overlay.draw_polyline(points, Color(0, 0, 0, 0.6 * color.a), (width + 1.5) * _scale, true)
	_overlay.draw_polyline(points, color, width * _scale, true)
