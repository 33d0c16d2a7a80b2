extends CanvasLayer
## Tells the player why nothing moves: a first compile's progress, or the engine's failure.

const RectBridge := preload("../../wire/bridge.gd")

var bridge: RectBridge

var _label := Label.new()
var _bar := ProgressBar.new()


func _init(watched: RectBridge = null) -> void:
	bridge = watched
	layer = 128
	process_mode = PROCESS_MODE_ALWAYS
	var style := StyleBoxFlat.new()
	style.bg_color = Color("1d2230f0")
	style.set_content_margin_all(10)
	var panel := PanelContainer.new()
	panel.add_theme_stylebox_override("panel", style)
	panel.set_anchors_preset(Control.PRESET_TOP_WIDE)
	var rows := VBoxContainer.new()
	_label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_bar.max_value = 1.0
	rows.add_child(_label)
	rows.add_child(_bar)
	panel.add_child(rows)
	add_child(panel)


func _process(_delta: float) -> void:
	_bar.visible = bridge.state == RectBridge.RectState.COMPILING
	_bar.value = bridge.progress
	match bridge.state:
		RectBridge.RectState.READY:
			queue_free()
		RectBridge.RectState.STARTING:
			_label.text = "Starting the physics engine."
		RectBridge.RectState.COMPILING:
			_label.text = "Compiling the physics engine. This happens once."
		_:
			_label.text = bridge.message
