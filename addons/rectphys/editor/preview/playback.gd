@tool
@abstract
extends Node
## Something shown over the level that has a timeline: it can be played, stepped and scrubbed.

signal changed
signal opening

const RectEditorMessages := preload("../wire/messages.gd")
const EditorRequests := preload("../wire/requests.gd")
const RectEngineLink := preload("../status/engine_link.gd")

## A slow tick slows playback down, instead of making the next frame slower still.
const _MOST_TICKS_A_FRAME := 8

var is_open := false
var is_playing := false
var tick := 0
var last_tick := 3600
var tick_rate := 60.0
## Why it could not be opened, or what was left out.
var notice := ""

var _engine: RectEngineLink
var _ticks_due := 0.0


func _init(engine: RectEngineLink) -> void:
	_engine = engine
	engine.changed.connect(reset)


func _process(delta: float) -> void:
	if not is_playing:
		return
	_ticks_due = minf(_ticks_due + delta * tick_rate, _MOST_TICKS_A_FRAME)
	if _ticks_due >= 1:
		var ticks := int(_ticks_due)
		_ticks_due -= ticks
		is_playing = tick + ticks < last_tick
		_go_to(tick + ticks)


func is_available() -> bool:
	return true


func toggle_playing() -> void:
	if is_playing:
		is_playing = false
	elif _ensure_open():
		is_playing = true
		_go_to(0 if tick == last_tick else tick)
	changed.emit()


func step() -> void:
	seek(tick + 1)


func seek(to_tick: int) -> void:
	is_playing = false
	if _ensure_open():
		_go_to(to_tick)
	changed.emit()


func reset() -> void:
	var was_open := is_open
	is_open = false
	is_playing = false
	tick = 0
	notice = ""
	if was_open:
		_close()
	changed.emit()


## The request's value, or null, with the notice saying why.
func _ask(call: Array) -> Variant:
	var answer := _engine.request(call)
	if not answer.ok:
		reset()
		notice = answer.error
	return answer.value if answer.ok else null


func _ensure_open() -> bool:
	if not is_open:
		opening.emit()
		notice = ""
		is_open = _open()
	return is_open


func _go_to(to_tick: int) -> void:
	tick = clampi(to_tick, 0, last_tick)
	_show()
	changed.emit()


@abstract func _open() -> bool

@abstract func _show() -> void

@abstract func _close() -> void
