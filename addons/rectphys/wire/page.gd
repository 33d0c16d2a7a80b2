@tool
extends "child.gd"
## In place of a child process on the web: the engine in Pyodide, in this same page. The export's
## rectphys.js has started it before Godot. Each packet is one call, which returns the reply.

## JavaScriptBridge cannot pass bytes out, so they go through this file in Godot's memory.
const _WIRE := "/tmp/rectphys-wire"
const _REPLIES := {
	RectNumbers.Packet.HELLO: RectNumbers.Packet.READY,
	RectNumbers.Packet.CALLS: RectNumbers.Packet.REPLY,
}

static var _engine: JavaScriptObject
static var _wire: FileAccess

var _next := RectNumbers.Packet.END


## What the export chose, or nothing if the page has no engine.
static func settings() -> Dictionary:
	var text: Variant = JavaScriptBridge.eval("window.rectphys?.settings ?? '{}'", true)
	return JSON.parse_string(text) if text is String else {}


## Whether the browser keeps this build's recordings across a reload.
static func keeps_plays() -> bool:
	return bool(JavaScriptBridge.eval("!!window.rectphys?.playTests?.isKeeping()", true))


## Has the browser download a play-tester's file, and returns what to tell them.
static func offer(file_name: String, content: PackedByteArray) -> String:
	return _engine.playTests.offer(file_name, Marshalls.raw_to_base64(content))


func start(_path: String, _arguments: PackedStringArray) -> bool:
	if _engine == null and not settings().is_empty():
		_engine = JavaScriptBridge.get_interface("rectphys")
		var wire := FileAccess.open(_WIRE, FileAccess.WRITE)
		# Only a local eval sees Emscripten's files, and not in a template that has renamed them.
		var listen := "typeof FS == 'object' && !!FS.read && rectphys.listen(FS, '%s')"
		if wire and JavaScriptBridge.eval(listen % _WIRE):
			_wire = wire
	if _engine != null:
		_call(RectNumbers.Packet.QUIT, PackedByteArray(), RectNumbers.Packet.HELLO)
	return _engine != null


func send(kind: RectNumbers.Packet, data := PackedByteArray()) -> void:
	_call(kind, data, _REPLIES.get(kind, RectNumbers.Packet.END))


func receive() -> RectNumbers.Packet:
	var kind := _next
	_next = RectNumbers.Packet.END
	return kind


func _call(kind: RectNumbers.Packet, data: PackedByteArray, reply_kind: RectNumbers.Packet) -> void:
	var sent: Variant = ""
	if _wire != null:
		_wire.seek(0)
		_wire.store_buffer(data)
		_wire.flush()
		sent = data.size()
	elif not data.is_empty():
		sent = Marshalls.raw_to_base64(data)
	var reply: JavaScriptObject = _engine.answer(kind, sent, timeout)
	_next = RectNumbers.Packet.END if reply == null else reply_kind
	if reply == null:
		timed_out = _engine.timedOut
	else:
		payload = JavaScriptBridge.js_buffer_to_packed_byte_array(reply)
