@tool
extends EditorDock
## The rectphys panel: a tab for each task, one timeline, the overlays and the engine's light.
##
## Its size never depends on what a page says, so neither the level nor a button moves.

signal page_changed

const RectEngineLink := preload("../status/engine_link.gd")
const EnginePage := preload("engine_page.gd")
const RectOverlays := preload("../overlays.gd")
const OverlaysMenu := preload("overlays_menu.gd")
const RectPlayback := preload("../preview/playback.gd")
const Timeline := preload("timeline.gd")
const Widgets := preload("widgets.gd")

const _LIGHTS := {
	RectEngineLink.RectState.OFF: &"Stop",
	RectEngineLink.RectState.BUSY: &"Time",
	RectEngineLink.RectState.READY: &"StatusSuccess",
	RectEngineLink.RectState.FAILED: &"StatusError",
}
## The height of a page, in rows of buttons. A tall window has room for one more.
const _ROWS := 5
const _TALL_WINDOW := 880

## For the 2D toolbar: it shows the light, and opens this panel.
var toolbar_button := Button.new()
## The name of the page that is shown.
var page := ""

var _engine: RectEngineLink
var _overlays: RectOverlays
var _content := VBoxContainer.new()
var _tabs := HBoxContainer.new()
var _pages := Control.new()
var _timeline := Timeline.new()
var _light: Button
var _buttons: Dictionary[String, Button] = {}
## For each page, its timeline's playback and caption.
var _playbacks: Dictionary[String, Array] = {}
var _last_task := ""
var _state := RectEngineLink.RectState.OFF


func _init(engine: RectEngineLink, overlays: RectOverlays) -> void:
	_engine = engine
	_overlays = overlays
	title = "rectphys"
	default_slot = DOCK_SLOT_BOTTOM
	available_layouts = DOCK_LAYOUT_HORIZONTAL | DOCK_LAYOUT_FLOATING
	_content.add_child(_header())
	_pages.size_flags_vertical = SIZE_EXPAND_FILL
	_pages.clip_contents = true
	_content.add_child(_pages)
	add_child(_content)
	_add(EnginePage.new(engine), _light)
	toolbar_button.text = "rectphys"
	toolbar_button.theme_type_variation = &"FlatButton"
	toolbar_button.pressed.connect(make_visible)
	engine.changed.connect(_show_light)
	_show_light()


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_content.theme = Widgets.compact_theme()
		for dialog: Window in _content.find_children("*", "AcceptDialog", true, false):
			dialog.theme = EditorInterface.get_editor_theme()
	if what == NOTIFICATION_THEME_CHANGED or what == NOTIFICATION_RESIZED:
		_fit.call_deferred()


func add_page(control: Control, playback: RectPlayback, caption: String) -> void:
	var tab := Widgets.button(_tabs, control.name, "", show_page.bind(control.name))
	tab.theme_type_variation = &"FlatButton"
	tab.custom_minimum_size.x = 60 * EditorInterface.get_editor_scale()
	_playbacks[control.name] = [playback, caption]
	_add(control, tab)
	show_page(page if page else String(control.name))


func show_page(wanted: String) -> void:
	for each: Control in _pages.get_children():
		each.visible = each.name == wanted
		_buttons[each.name].set_pressed_no_signal(each.visible)
	if wanted == page:
		return
	page = wanted
	if page in _playbacks:
		_last_task = page
		_timeline.follow.callv(_playbacks[page])
		_overlays.task = page
	page_changed.emit()


func _header() -> Control:
	var row := HBoxContainer.new()
	_tabs.name = "Tabs"
	row.add_child(_tabs)
	row.add_child(VSeparator.new())
	row.add_child(_timeline)
	row.add_child(VSeparator.new())
	row.add_child(OverlaysMenu.new(_overlays))
	_light = Widgets.icon_button(row, "Light", &"Stop", show_page.bind("Engine"))
	return row


func _add(control: Control, button: Button) -> void:
	button.toggle_mode = true
	_buttons[control.name] = button
	_pages.add_child(control)
	control.set_anchors_and_offsets_preset(PRESET_FULL_RECT)


func _fit() -> void:
	if not is_inside_tree():
		return
	var scale := EditorInterface.get_editor_scale()
	var rows := _ROWS + int(get_tree().root.size.y >= _TALL_WINDOW * scale)
	_pages.custom_minimum_size.y = rows * (_tabs.get_combined_minimum_size().y + roundi(scale))


func _show_light() -> void:
	for button: Button in [_light, toolbar_button]:
		button.icon = Widgets.icon(_LIGHTS[_engine.state])
		button.tooltip_text = _engine.text
	if _engine.state == _state:
		return
	_state = _engine.state
	if _state == RectEngineLink.RectState.FAILED and is_inside_tree():
		show_page("Engine")
		make_visible()
	elif _state == RectEngineLink.RectState.READY and page == "Engine":
		show_page(_last_task)
