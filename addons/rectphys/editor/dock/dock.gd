@tool
extends EditorDock
## The rectphys panel: the engine's status, the palette, the selection's tools and the timelines.

const EngineLink := preload("../status/engine_link.gd")
const Palette := preload("palette.gd")
const PlayTest := preload("../preview/play_test.gd")
const SelectionRow := preload("selection_row.gd")
const Simulation := preload("../preview/simulation.gd")
const Timeline := preload("timeline.gd")
const Warnings := preload("../preview/warnings.gd")
const Widgets := preload("widgets.gd")

const _STATUS_ICONS := {
	EngineLink.State.OFF: &"Stop",
	EngineLink.State.BUSY: &"Time",
	EngineLink.State.READY: &"StatusSuccess",
	EngineLink.State.FAILED: &"StatusError",
}

## For the 2D toolbar: it shows the status, and opens this panel.
var toolbar_button := Button.new()

var _engine: EngineLink
var _simulation: Simulation
var _play_test: PlayTest
var _warnings: Warnings
var _status_icon := TextureRect.new()
var _status: RichTextLabel
var _notice: RichTextLabel
var _set_up: Button
var _restart: Button
var _keep: Button


func _init(
	engine: EngineLink, simulation: Simulation, play_test: PlayTest, warnings: Warnings
) -> void:
	_warnings = warnings
	_engine = engine
	_simulation = simulation
	_play_test = play_test
	title = "rectphys"
	default_slot = DOCK_SLOT_BOTTOM
	available_layouts = DOCK_LAYOUT_HORIZONTAL | DOCK_LAYOUT_FLOATING
	var rows := VBoxContainer.new()
	rows.add_child(_status_row())
	rows.add_child(Palette.new())
	rows.add_child(SelectionRow.new())
	rows.add_child(_simulation_row())
	rows.add_child(_play_test_row())
	_notice = Widgets.message(rows)
	_notice.name = "Notice"
	add_child(rows)
	toolbar_button.text = "rectphys"
	toolbar_button.theme_type_variation = &"FlatButton"
	toolbar_button.pressed.connect(make_visible)
	engine.changed.connect(_show_status)
	simulation.changed.connect(_show_playbacks)
	play_test.changed.connect(_show_playbacks)
	warnings.changed.connect(_show_playbacks)
	_show_status()
	_show_playbacks()


func add_row(row: Control, above := "Notice") -> void:
	var rows := _notice.get_parent()
	rows.add_child(row)
	rows.move_child(row, rows.get_node(above).get_index())


func _status_row() -> Control:
	var row := HBoxContainer.new()
	row.name = "Engine"
	Widgets.heading(row, "Engine")
	_status_icon.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	row.add_child(_status_icon)
	_status = Widgets.message(row)
	_status.name = "Status"
	var tooltip := "Get a Python for the engine on this machine. It may need the internet."
	_set_up = Widgets.button(row, "Set up", tooltip, _engine.set_up)
	_restart = Widgets.button(row, "Restart", "Start the editor's engine again.", _engine.start)
	return row


func _simulation_row() -> Control:
	var row := Timeline.new("Simulate", _simulation)
	var tooltip := "Move the dynamic bodies to where they are shown."
	_keep = Widgets.button(row, "Keep Positions", tooltip, _simulation.keep_positions)
	return row


func _play_test_row() -> Control:
	var row := Timeline.new("Last play-test", _play_test)
	var tooltip := "Draw the whole of the last play-test over the level."
	var show_all := Widgets.button(row, "Show Trail", tooltip, _play_test.show_all)
	_keep.resized.connect(func() -> void: show_all.custom_minimum_size.x = _keep.size.x)
	return row


func _show_status() -> void:
	_status.text = _engine.text
	_status_icon.texture = Widgets.icon(_STATUS_ICONS[_engine.state])
	toolbar_button.icon = _status_icon.texture
	toolbar_button.tooltip_text = _engine.text
	_set_up.visible = _engine.state in [EngineLink.State.FAILED, EngineLink.State.OFF]
	_restart.disabled = _engine.state == EngineLink.State.BUSY
	if _engine.state == EngineLink.State.FAILED and is_inside_tree():
		make_visible()


func _show_playbacks() -> void:
	_keep.disabled = not _simulation.is_open
	var counts := _simulation.channels()
	var listed := counts.keys().map(
		func(each: String) -> String: return "%s %d" % [each, counts[each]]
	)
	var channels := "Channels: " + ", ".join(listed) if listed else ""
	var notices := [channels, _simulation.notice, _play_test.notice] + Array(_warnings.unshown())
	_notice.text = "\n".join(notices.filter(func(text: String) -> bool: return text != ""))
	_notice.visible = not _notice.text.is_empty()
