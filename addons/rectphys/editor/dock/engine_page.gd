@tool
extends HBoxContainer
## What the engine's light stands for. It comes up by itself when something is wrong.

const RectEngineLink := preload("../status/engine_link.gd")
const Widgets := preload("widgets.gd")

var _engine: RectEngineLink
var _set_up: Button
var _restart: Button
var _status: RichTextLabel


func _init(engine: RectEngineLink) -> void:
	name = "Engine"
	_engine = engine
	var buttons := Widgets.column(self)
	buttons.custom_minimum_size.x = 100 * EditorInterface.get_editor_scale()
	var tooltip := "Get a Python for the engine on this machine. It may need the internet."
	_set_up = Widgets.button(buttons, "Set up", tooltip, engine.set_up)
	_restart = Widgets.button(buttons, "Restart", "Start the editor's engine again.", engine.start)
	add_child(VSeparator.new())
	_status = Widgets.message(self, "Status")
	engine.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	_status.text = _engine.text
	_set_up.disabled = (
		_engine.state in [RectEngineLink.RectState.BUSY, RectEngineLink.RectState.READY]
	)
	_restart.disabled = _engine.state == RectEngineLink.RectState.BUSY
