@tool
extends Node
## The engine as the editor's tools see it: its state in words, requests, and setting it up.

signal changed
## A new engine process is ready, and knows nothing of what an earlier one was told.
signal became_ready

enum RectState { OFF, BUSY, READY, FAILED }

const RectBridge := preload("../../wire/bridge.gd")
const RectSetUp := preload("set_up.gd")

var state := RectState.OFF
var text := "The engine is not running."

var _bridge: RectBridge
var _set_up: RectSetUp


func _process(_delta: float) -> void:
	if _set_up:
		_follow_set_up()
	elif _bridge:
		_follow_bridge()


func _exit_tree() -> void:
	RectBridge.stop_shared()


## Starts the engine, or starts it again.
func start() -> void:
	_bridge = RectBridge.restart()
	_show(RectState.BUSY, "Starting the engine…")


## Gets a Python for the engine on this machine, then starts it.
func set_up() -> void:
	RectBridge.stop_shared()
	_bridge = null
	_set_up = RectSetUp.new()
	add_child(_set_up)
	_follow_set_up()


func is_ready() -> bool:
	return state == RectState.READY


## Makes a call that wire/requests.gd built, and gives {ok, value, error}. It never waits for the
## engine to start.
func request(call: Array) -> Dictionary:
	if not is_ready():
		return {"ok": false, "value": null, "error": text}
	var answer := _bridge.request(call)
	_follow_bridge()
	return answer


func _follow_bridge() -> void:
	match _bridge.state:
		RectBridge.RectState.READY:
			if not is_ready():
				_show(RectState.READY, "The engine is ready.")
				became_ready.emit()
		RectBridge.RectState.COMPILING:
			_show(
				RectState.BUSY, "Compiling the engine, once only: %d%%" % (100 * _bridge.progress)
			)
		RectBridge.RectState.FAILED:
			var reason := _bridge.message.trim_prefix("rectphys: ").get_slice("\n", 0)
			_show(RectState.FAILED, reason.left(1).to_upper() + reason.substr(1))
		RectBridge.RectState.STOPPED:
			_show(RectState.OFF, "The engine is not running.")


func _follow_set_up() -> void:
	_set_up.poll()
	if _set_up.is_running():
		_show(RectState.BUSY, "Setting up: " + _set_up.text)
		return
	var finished := _set_up
	_set_up = null
	finished.queue_free()
	if finished.succeeded:
		start()
	else:
		_show(RectState.FAILED, finished.text)


func _show(new_state: RectState, new_text: String) -> void:
	if new_state != state or new_text != text:
		state = new_state
		text = new_text
		changed.emit()
