@tool
extends HBoxContainer
## Play, step, reset and a slider, for one playback.

const Playback := preload("../preview/playback.gd")
const Widgets := preload("widgets.gd")

var is_available := true:
	set(value):
		is_available = value
		_refresh()

var _playback: Playback
var _play: Button
var _step: Button
var _reset: Button
var _slider := HSlider.new()
var _clock := Label.new()


func _init(title: String, playback: Playback) -> void:
	name = title
	_playback = playback
	Widgets.heading(self, title)
	_play = Widgets.icon_button(self, "Play", &"Play", playback.toggle_playing)
	_play.tooltip_text = "Play or pause"
	_step = Widgets.icon_button(self, "Step", &"PageNext", playback.step)
	_step.tooltip_text = "Step one tick"
	_reset = Widgets.icon_button(self, "Reset", &"Stop", playback.reset)
	_slider.name = "Slider"
	_slider.size_flags_horizontal = SIZE_EXPAND_FILL
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_slider.value_changed.connect(func(value: float) -> void: playback.seek(int(value)))
	add_child(_slider)
	_clock.custom_minimum_size.x = 140 * EditorInterface.get_editor_scale()
	add_child(_clock)
	playback.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	_play.icon = Widgets.icon(&"Pause" if _playback.is_playing else &"Play")
	_play.disabled = not is_available
	_step.disabled = not is_available
	_slider.editable = is_available
	_reset.disabled = not _playback.is_open
	_slider.set_block_signals(true)
	_slider.max_value = maxi(_playback.last_tick, 1)
	_slider.value = _playback.tick
	_slider.set_block_signals(false)
	_clock.text = "tick %d · %.1f s" % [_playback.tick, _playback.tick / _playback.tick_rate]
