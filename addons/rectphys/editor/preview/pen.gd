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
