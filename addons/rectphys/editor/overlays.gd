@tool
extends RefCounted
## Which drawings lie over the level, for each of the panel's tabs, and their legend.

signal changed

enum RectMark { LINE, RING, PATCH, CROSS, DIAMOND, SQUARE }

## By name, what each shows.
const ALL := {
	"Badges": "An icon for each part whose body does not show what it is",
	"Links": "Arrows to and from what is selected",
	"All Links": "Every arrow from a key, a switch or a portal",
	"Jumps": "Where the selected hero can jump, or the selected spring throws",
	"Reach": "Where Explore's hero has been",
	"Run": "The way to the goal that Explore found",
	"Findings": "Explore's rings, and what a fix would change",
	"Trail": "Your last play-test",
	"Testers": "The folder of other people's play-tests",
	"Legend": "What the colours and the marks mean",
}
const _ALWAYS_AT_FIRST: Array[String] = ["Links", "Legend"]
const _AT_FIRST := {
	"Build": ["Badges", "Jumps"],
	"Explore": ["Reach", "Run", "Findings"],
	"Play-tests": ["Trail", "Testers"]
}
const _SECTION := "rectphys"

## The tab whose choices are in force.
var task := "":
	set(value):
		task = value
		changed.emit()

## The designer's own choices, by "task/name".
var _chosen: Dictionary = _settings().get_project_metadata(_SECTION, "overlays", {})
## For what has been drawn since the last legend: by its text, a colour and a mark.
var _entries: Dictionary[String, Array] = {}


func is_on(name: String) -> bool:
	var at_first: bool = name in _ALWAYS_AT_FIRST or name in _AT_FIRST.get(task, [])
	return _chosen.get(task.path_join(name), at_first)


func toggle(name: String) -> void:
	_chosen[task.path_join(name)] = not is_on(name)
	_settings().set_project_metadata(_SECTION, "overlays", _chosen.duplicate())
	changed.emit()


## Call this for a thing as it is drawn, so that the legend lists only what is there.
func explain(text: String, color: Color, mark := RectMark.LINE) -> void:
	_entries[text] = [Color(color, 1.0), mark]


func legend() -> Array[String]:
	return _entries.keys() if is_on("Legend") else ([] as Array[String])


func begin() -> void:
	_entries.clear()


## Along the viewport's bottom edge, above its scroll bar.
func draw_legend(overlay: Control) -> void:
	var scale := EditorInterface.get_editor_scale()
	var font := overlay.get_theme_default_font()
	var size := roundi(12 * scale)
	var row := 20 * scale
	var left := 24 * scale
	var at := Vector2(left, overlay.size.y - 16 * scale - row)
	for text in legend():
		var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x + 32 * scale
		if at.x > left and at.x + width > overlay.size.x - left:
			at = Vector2(left, at.y - row)
		overlay.draw_rect(Rect2(at, Vector2(ceilf(width), row)), Color(0.08, 0.08, 0.1, 0.8))
		draw_mark(overlay, _entries[text][1], at + Vector2(12, 10) * scale, _entries[text][0], 0.7)
		overlay.draw_string(
			font, at + Vector2(24, 14) * scale, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size
		)
		at.x += ceilf(width)


## `at` is in the viewport's pixels.
static func draw_mark(
	overlay: Control, mark: RectMark, at: Vector2, color: Color, zoom := 1.0
) -> void:
	var size := 5.0 * zoom * EditorInterface.get_editor_scale()
	var place := Transform2D(0.0, Vector2(size, size), 0.0, at)
	for layer: Array in [[Color.BLACK, size * 0.9], [color, size * 0.45]]:
		match mark:
			RectMark.LINE:
				overlay.draw_line(
					place * Vector2(-2, 0), place * Vector2(2, 0), layer[0], layer[1] * 1.4
				)
			RectMark.RING:
				overlay.draw_circle(at, size * 1.6, layer[0], false, layer[1], true)
			RectMark.PATCH:
				overlay.draw_rect(place * Rect2(-1.5, -1.5, 3, 3), Color(layer[0], 0.6))
			RectMark.CROSS:
				var ends: PackedVector2Array = [
					-Vector2.ONE, Vector2.ONE, Vector2(-1, 1), Vector2(1, -1)
				]
				overlay.draw_multiline(place * ends, layer[0], layer[1], true)
			RectMark.DIAMOND:
				var tips: PackedVector2Array = [
					Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT
				]
				var grown := place.scaled_local(Vector2.ONE * (1.1 + layer[1] / size))
				overlay.draw_colored_polygon(grown * tips, layer[0])
			RectMark.SQUARE:
				overlay.draw_rect(place * Rect2(-1.3, -1.3, 2.6, 2.6), layer[0], false, layer[1])


static func _settings() -> EditorSettings:
	return EditorInterface.get_editor_settings()
