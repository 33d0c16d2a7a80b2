@tool
extends HBoxContainer
## Play, step, reset and a slider, for whichever playback the panel's page shows.

const RectPlayback := preload("../preview/playback.gd")
const Widgets := preload("widgets.gd")

var _playback: RectPlayback
var _caption: Label
var _play: Button
var _step: Button
var _reset: Button
var _slider := HSlider.new()
var _clock: Label


func _init() -> void:
	name = "Timeline"
	size_flags_horizontal = SIZE_EXPAND_FILL
	_caption = _fixed_label("Caption", 58)
	_play = Widgets.icon_button(self, "Play", &"Play", func() -> void: _playback.toggle_playing())
	_play.tooltip_text = "Play or pause"
	_step = Widgets.icon_button(self, "Step", &"PageNext", func() -> void: _playback.step())
	_step.tooltip_text = "Go on by one frame"
	_reset = Widgets.icon_button(self, "Reset", &"Stop", func() -> void: _playback.reset())
	_reset.tooltip_text = "Stop, and show the level as it is"
	_slider.name = "Slider"
	_slider.custom_minimum_size.x = 48 * EditorInterface.get_editor_scale()
	_slider.size_flags_horizontal = SIZE_EXPAND_FILL
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_slider.value_changed.connect(func(value: float) -> void: _playback.seek(int(value)))
	add_child(_slider)
	_clock = _fixed_label("Clock", 56)


func follow(playback: RectPlayback, caption: String) -> void:
	if _playback != null:
		_playback.changed.disconnect(_refresh)
	_playback = playback
	_caption.text = caption
	playback.changed.connect(_refresh)
	_refresh()


func _fixed_label(label_name: String, width: float) -> Label:
	var label := Widgets.line(self, label_name)
	label.size_flags_horizontal = SIZE_FILL
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	label.custom_minimum_size.x = width * EditorInterface.get_editor_scale()
	return label


func _refresh() -> void:
	var is_available := _playback.is_available()
	_play.icon = Widgets.icon(&"Pause" if _playback.is_playing else &"Play")
	_play.disabled = not is_available
	_step.disabled = not is_available
	_slider.editable = is_available
	_reset.disabled = not _playback.is_open
	_slider.set_block_signals(true)
	_slider.max_value = maxi(_playback.last_tick, 1)
	_slider.value = _playback.tick
	_slider.set_block_signals(false)
	_clock.text = "%.2f s" % (_playback.tick / _playback.tick_rate)
