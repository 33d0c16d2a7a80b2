@tool
extends Node
## Runs one search at a time in an engine process of its own, and never waits for it.
##
## A search with behaviours keeps Python busy, which would hold up every other tool's requests.

signal reported(news: RectEditorMessages.RectNews)

const RectBridge := preload("../../wire/bridge.gd")
const RectEditorMessages := preload("../wire/messages.gd")
const EditorRequests := preload("../wire/requests.gd")

var is_searching := false
## How long a search may take to stop.
var patience_msec := 10000

var _bridge: RectBridge
var _thread := Thread.new()
## The search that is yet to be sent.
var _order: RectEditorMessages.RectSearchOrder
## When a stop was asked for, or 0.
var _stopped_at := 0


func _process(_delta: float) -> void:
	if _thread.is_alive():
		return
	if _thread.is_started():
		_take(_thread.wait_to_finish())
	if not is_searching:
		return
	if _stopped_at and Time.get_ticks_msec() > _stopped_at + patience_msec:
		_fail("the search did not stop, and was ended. Look for an endless loop in a behaviour.")
	elif _bridge.state == RectBridge.RectState.FAILED:
		_fail(_bridge.message.trim_prefix("rectphys: "))
	elif _bridge.state == RectBridge.RectState.READY:
		var request := (
			EditorRequests.explore(_order)
			if _order
			else EditorRequests.explore_news(_stopped_at > 0)
		)
		_thread.start(_bridge.request.bind(request))
		_order = null


func _exit_tree() -> void:
	close()


## In place of any search that is under way.
func start(order: RectEditorMessages.RectSearchOrder) -> void:
	if _bridge == null or _bridge.state == RectBridge.RectState.FAILED:
		close()
		_bridge = RectBridge.apart()
	_order = order
	_stopped_at = 0
	is_searching = true


## The search then reports what it has.
func stop() -> void:
	if _order:
		close()
		_report_end(null)
	elif is_searching and not _stopped_at:
		_stopped_at = Time.get_ticks_msec()


## Ends the process, and any search with it.
func close() -> void:
	if _thread.is_started():
		_thread.wait_to_finish()
	if _bridge != null:
		_bridge.stop(true)
	_bridge = null
	_order = null
	is_searching = false


func _take(answer: Dictionary) -> void:
	if _order:
		return
	if not answer.ok:
		_fail(answer.error.trim_prefix("rectphys: "))
	elif answer.value:
		var news := RectEditorMessages.RectNews.read(answer.value)
		is_searching = not news.is_done
		reported.emit(news)


func _fail(reason: String) -> void:
	close()
	_report_end(reason)


func _report_end(error: Variant) -> void:
	var news := RectEditorMessages.RectNews.new()
	news.error = error
	news.is_done = true
	reported.emit(news)
