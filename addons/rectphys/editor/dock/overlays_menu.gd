@tool
extends MenuButton
## Turns each drawing over the level on or off.

const RectOverlays := preload("../overlays.gd")
const Widgets := preload("widgets.gd")

var _overlays: RectOverlays


func _init(overlays: RectOverlays) -> void:
	_overlays = overlays
	name = "Show"
	text = "Show"
	tooltip_text = "Choose what is drawn over the level. Each tab keeps its own choice."
	icon = Widgets.icon(&"GuiVisibilityVisible")
	var menu := get_popup()
	menu.hide_on_checkable_item_selection = false
	for overlay: String in RectOverlays.ALL:
		menu.add_check_item(overlay)
		menu.set_item_tooltip(-1, RectOverlays.ALL[overlay])
	menu.index_pressed.connect(func(index: int) -> void: overlays.toggle(menu.get_item_text(index)))
	overlays.changed.connect(_refresh)


func _refresh() -> void:
	var menu := get_popup()
	for index in menu.item_count:
		menu.set_item_checked(index, _overlays.is_on(menu.get_item_text(index)))
