@tool
extends RefCounted
## How a RectHud looks wherever its own Theme is silent.

const _INK := Color("1b1e2b")


## `unit` is the size of a pixel of a screen that is 272 high.
static func make(unit: float) -> Theme:
	var theme := Theme.new()
	theme.default_font_size = roundi(11 * unit)
	theme.set_color(&"font_outline_color", &"Label", _INK)
	theme.set_constant(&"outline_size", &"Label", roundi(4 * unit))
	theme.set_type_variation(&"RectHudTitle", &"Label")
	theme.set_font_size(&"font_size", &"RectHudTitle", roundi(20 * unit))
	theme.set_color(&"heart_color", &"RectHud", Color("ff4d6d"))
	theme.set_color(&"empty_heart_color", &"RectHud", Color("4a4f66"))
	theme.set_color(&"touch_color", &"RectHud", Color(1, 1, 1, 0.4))
	theme.set_constant(&"heart_size", &"RectHud", roundi(11 * unit))
	theme.set_constant(&"touch_size", &"RectHud", roundi(60 * unit))
	theme.set_constant(&"separation", &"HBoxContainer", roundi(8 * unit))
	theme.set_constant(&"separation", &"VBoxContainer", roundi(8 * unit))
	theme.set_constant(&"h_separation", &"HFlowContainer", roundi(12 * unit))
	for side: String in ["left", "top", "right", "bottom"]:
		theme.set_constant("margin_" + side, &"MarginContainer", roundi(2 * unit))
	theme.set_stylebox(&"panel", &"PanelContainer", _box(Color(_INK, 0.88), 14, 14, unit))
	theme.set_stylebox(&"normal", &"Button", _box(Color("39405cc0"), 14, 8, unit))
	theme.set_stylebox(&"hover", &"Button", _box(Color("4a5378"), 14, 8, unit))
	theme.set_stylebox(&"pressed", &"Button", _box(Color("5d6898"), 14, 8, unit))
	var focus := _box(Color.TRANSPARENT, 0, 0, unit)
	focus.set_border_width_all(maxi(roundi(unit), 1))
	theme.set_stylebox(&"focus", &"Button", focus)
	return theme


static func _box(color: Color, across: float, down: float, unit: float) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = color
	box.anti_aliasing = false
	box.set_corner_radius_all(roundi(3 * unit))
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		box.set_content_margin(side, (down if side % 2 else across) * unit)
	return box
