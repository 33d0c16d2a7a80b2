@tool
extends HBoxContainer
## The panel's tab for building: new levels, the tools, the palette, and a line of news.

const RectBuilding := preload("../building/building.gd")
const RectEngineLink := preload("../status/engine_link.gd")
const Palette := preload("palette.gd")
const RectSimulation := preload("../preview/simulation.gd")
const ToolsMenu := preload("tools_menu.gd")
const RectWarnings := preload("../preview/warnings.gd")
const Widgets := preload("widgets.gd")

const _HINT := "Click a piece, and then click or drag in the level."

var _engine: RectEngineLink
var _building: RectBuilding
var _simulation: RectSimulation
var _warnings: RectWarnings
var _join: Button
var _notice: Label


func _init(
	engine: RectEngineLink,
	building: RectBuilding,
	simulation: RectSimulation,
	warnings: RectWarnings
) -> void:
	name = "Build"
	_engine = engine
	_building = building
	_simulation = simulation
	_warnings = warnings
	var palette := Palette.new(building)
	var tools := Widgets.column(self)
	var tooltip := "Start a side-view or a top-down level that can be played at once."
	_tool(tools, "New Level", &"New", tooltip, building.new_level)
	tooltip = "Drag from a key, a switch or an enemy to the door, goal or lift that waits for it."
	_join = _tool(tools, "Join", &"Instance", tooltip, building.toggle_joining)
	_join.toggle_mode = true
	tools.add_child(ToolsMenu.new(simulation))
	tooltip = "Put a scene of your own in the palette. You can also drop its file there."
	_tool(tools, "Add Scene", &"Add", tooltip, palette.ask_for_scenes)
	add_child(VSeparator.new())
	var right := Widgets.column(self, true)
	right.add_child(palette)
	_notice = Widgets.line(right, "Notice")
	for source: Object in [engine, building, simulation, warnings]:
		source.changed.connect(_refresh)
	_refresh()


func _tool(
	parent: Control, text: String, icon: StringName, tooltip: String, action: Callable
) -> Button:
	var button := Widgets.button(parent, text, tooltip, action)
	button.icon = Widgets.icon(icon)
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	return button


func _refresh() -> void:
	_join.set_pressed_no_signal(_building.joiner.is_held)
	var counts := _simulation.channels()
	var listed := counts.keys().map(
		func(each: String) -> String: return "%s %d" % [each, counts[each]]
	)
	var notices := [
		"" if _simulation.is_open else _building.notice,
		_engine.text if _engine.state == RectEngineLink.RectState.BUSY else "",
		_simulation.notice,
		"Channels: " + ", ".join(listed) if listed else "",
	]
	notices.append_array(_warnings.unshown())
	notices = notices.filter(func(text: String) -> bool: return text != "")
	_notice.text = "  ".join(notices).replace("\n", " ") if notices else _HINT
	_notice.tooltip_text = "\n".join(notices)
	_notice.modulate.a = 1.0 if notices else 0.55
