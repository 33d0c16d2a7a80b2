@tool
extends "child.gd"
## In place of a child process: the engine's Python in this process, through the extension.

const RectMessages := preload("messages.gd")

## How long Python gets to close its files, and how long one that has hung gets to say where.
const _QUIT_MSEC := 2000
const _INTERRUPT_MSEC := 300

## Python can start only once in a process.
static var has_run := false

var _python: RefCounted


## Loads the extension and starts Python. Returns why it could not, or "". Main thread only.
func begin(offer: RectMessages.RectOffer) -> String:
	has_run = true
	# The game goes on without it, so Godot's own lines would only alarm.
	var shows_errors := Engine.print_error_messages
	Engine.print_error_messages = false
	GDExtensionManager.load_extension(offer.extension)
	Engine.print_error_messages = shows_errors
	if not ClassDB.class_exists(&"RectPhysPython"):
		return "Godot would not load the extension that %s names" % offer.extension
	_python = ClassDB.instantiate(&"RectPhysPython")
	var problem: String = _python.start(
		offer.library.to_utf8_buffer(),
		offer.executable.to_wchar_buffer(),
		offer.search_path.to_wchar_buffer(),
		offer.program.to_utf8_buffer()
	)
	return "%s would not start: %s" % [offer.library, problem.strip_edges()] if problem else ""


func send(kind: RectNumbers.Packet, data := PackedByteArray()) -> void:
	_python.send(kind, data)


func receive() -> RectNumbers.Packet:
	var kind := _next_packet(timeout * 1000.0)
	timed_out = timed_out or kind < 0
	return RectNumbers.Packet.END if kind < 0 else kind as RectNumbers.Packet


## A thread cannot be killed. One that will not stop is left to end with the game.
func finish() -> PackedStringArray:
	if _python != null:
		if timed_out:
			_python.interrupt()
		send(RectNumbers.Packet.QUIT)
		while (
			_next_packet(_INTERRUPT_MSEC if timed_out else _QUIT_MSEC)
			not in [-1, RectNumbers.Packet.END]
		):
			pass
		_python.join()
		_python = null
	return _held


## Its kind, or -1 after this long with none. 0 waits for ever. Output is no sign of life.
func _next_packet(patience_msec: float) -> int:
	var silent_msec := 0
	while patience_msec <= 0.0 or silent_msec <= patience_msec:
		var before := Time.get_ticks_msec()
		var kind: int = _python.receive(WATCH_MSEC, payload)
		if kind == RectNumbers.Packet.OUTPUT:
			_say(payload.get_string_from_utf8().replace("\r", "").trim_suffix("\n"))
		elif kind >= 0:
			return kind
		silent_msec += waited_since(before)
	return -1
