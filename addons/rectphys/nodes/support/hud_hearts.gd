extends Control
## One hero's health, as a row of hearts. Too many for a row make a bar.

const RectBrush := preload("plain_brush.gd")

const _MOST := 12
const _INK := Color("1b1e2b")

var left := 0
var points := 0
## That of its player, or clear for the Theme's.
var color := Color.TRANSPARENT


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	size_flags_vertical = SIZE_SHRINK_CENTER


func show_health(health: Vector2i, own_color: Color) -> void:
	if health != Vector2i(left, points) or own_color != color:
		left = health.x
		points = health.y
		color = own_color
		update_minimum_size()
		queue_redraw()


func _get_minimum_size() -> Vector2:
	var side := get_theme_constant(&"heart_size", &"RectHud")
	return Vector2((points if points <= _MOST else 6) * 1.2, 1) * side


func _draw() -> void:
	var side := float(get_theme_constant(&"heart_size", &"RectHud"))
	var full := color if color.a > 0.0 else get_theme_color(&"heart_color", &"RectHud")
	var empty := get_theme_color(&"empty_heart_color", &"RectHud")
	if points > _MOST:
		var bar := Rect2(0, side * 0.2, size.x, side * 0.6)
		draw_rect(bar.grow(side / 10), _INK)
		draw_rect(bar, empty)
		draw_rect(Rect2(bar.position, bar.size * Vector2(float(left) / points, 1)), full)
		return
	for index in points:
		var box := Rect2(index * side * 1.2, 0, side, side)
		var icon := &"heart" if index < left else &"empty_heart"
		if has_theme_icon(icon, &"RectHud"):
			draw_texture_rect(get_theme_icon(icon, &"RectHud"), box, false)
		else:
			draw_colored_polygon(RectBrush.heart(box.grow(side / 8)), _INK)
			draw_colored_polygon(RectBrush.heart(box), full if index < left else empty)
