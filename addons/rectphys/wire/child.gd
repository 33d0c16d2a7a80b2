@tool
extends RefCounted
## The engine's process and its pipes. Reads block, so a watchdog thread ends a silent child, and
## another thread passes on what it prints.

const RectNumbers := preload("numbers.gd")

const MAGIC := 0x59485052
const HEADER_SIZE := 12
const PIPE_SIZE := 65536
const WATCH_MSEC := 25
const POLL_MSEC := 4
const HELD_LINES := 200

## Seconds of silence that count as a hang; 0 waits for ever.
var timeout := 0.0
## True once the watchdog has ended the child.
var timed_out := false
## The payload of the packet that `receive` last returned.
var payload := PackedByteArray()
## The engine's own process, which differs from the child's behind a launcher.
var engine_pid := 0
var pid := 0

var _pipe: FileAccess
var _output: FileAccess
var _waiting := false
var _activity := 0
var _killed := false
var _holding := true
var _is_windows := OS.get_name() == "Windows"
var _held := PackedStringArray()
var _lock := Mutex.new()
var _watchdog := Thread.new()
var _drain := Thread.new()


## A long gap means that this process was suspended too, which is not the engine's fault.
static func waited_since(before_msec: int) -> int:
	return mini(Time.get_ticks_msec() - before_msec, 10 * WATCH_MSEC)


func start(path: String, arguments: PackedStringArray) -> bool:
	_lock.lock()
	var process := {} if _killed else OS.execute_with_pipe(path, arguments)
	pid = process.get("pid", 0)
	_lock.unlock()
	if process.is_empty():
		return false
	_pipe = process.stdio
	_output = process.stderr
	_drain.start(_pass_output_on)
	_watchdog.start(_watch)
	return true


## A failed write needs no handling: the read that follows it ends.
func send(kind: RectNumbers.Packet, data := PackedByteArray()) -> void:
	var packet := PackedInt32Array([MAGIC, kind, data.size()]).to_byte_array()
	packet.append_array(data)
	_activity += 1
	_waiting = true
	_pipe.store_buffer(packet)
	_waiting = false


func receive() -> RectNumbers.Packet:
	var header := _read(HEADER_SIZE)
	if header.size() < HEADER_SIZE:
		payload = header
		return RectNumbers.Packet.END if header.is_empty() else RectNumbers.Packet.GARBAGE
	if header.decode_u32(0) != MAGIC or header.decode_u32(4) >= RectNumbers.Packet.END:
		payload = header
		return RectNumbers.Packet.GARBAGE
	payload = _read(header.decode_u32(8))
	var is_whole := payload.size() == header.decode_u32(8)
	return header.decode_u32(4) as RectNumbers.Packet if is_whole else RectNumbers.Packet.END


## Output is held back while the engine starts, so that a failure can be told as one message.
func release_output() -> void:
	_lock.lock()
	for line in _held:
		print(line)
	_held.clear()
	_holding = false
	_lock.unlock()


## Ends the child. Safe on any thread, and more than once.
func kill() -> void:
	_lock.lock()
	if not _killed and pid > 0:
		_kill_with_descendants()
	_killed = true
	_lock.unlock()


## Ends the child and its threads, and returns the output that was still held back.
func finish() -> PackedStringArray:
	kill()
	for thread: Thread in [_watchdog, _drain]:
		if thread.is_started():
			thread.wait_to_finish()
	return _held


## Whoever is left could hold the pipes open. Only the child's own number is used: it cannot pass
## to another process while Godot holds the child's handle, or has not reaped it.
func _kill_with_descendants() -> void:
	if not _is_windows:
		if OS.kill(-pid) != OK:  # Godot gives the child a process group of its own
			OS.kill(pid)
		return
	# The engine takes its own descendants along, but a launcher does not.
	if engine_pid != pid and OS.is_process_running(pid):
		var taskkill := OS.get_environment("SystemRoot").path_join("System32/taskkill.exe")
		OS.execute(taskkill, ["/F", "/T", "/PID", str(pid)])
	OS.kill(pid)


func _read(size: int) -> PackedByteArray:
	var data := PackedByteArray()
	while data.size() < size:
		_activity += 1
		_waiting = true
		var part := PackedByteArray()
		if not _is_windows or _has_more(_pipe):
			part = _pipe.get_buffer(mini(size - data.size(), PIPE_SIZE))
		_waiting = false
		if part.is_empty():
			break
		data.append_array(part)
	return data


func _watch() -> void:
	var seen := -1
	var silent_msec := 0
	while not _killed:
		var before := Time.get_ticks_msec()
		OS.delay_msec(WATCH_MSEC)
		silent_msec = silent_msec + waited_since(before) if _waiting and _activity == seen else 0
		seen = _activity
		if timeout > 0.0 and silent_msec > timeout * 1000.0:
			timed_out = true
			kill()


func _pass_output_on() -> void:
	var pending := PackedByteArray()
	while true:
		var part := _output.get_buffer(PIPE_SIZE) if _has_more(_output) else PackedByteArray()
		pending.append_array(part)
		var whole := part.is_empty() or pending.size() > PIPE_SIZE
		var end := pending.size() if whole else pending.rfind(10) + 1
		if end > 0:
			_say(pending.slice(0, end).get_string_from_utf8().replace("\r", "").trim_suffix("\n"))
			pending = pending.slice(end)
		if part.is_empty():
			return


## Waits for something to read, and returns false once the child is gone and there is nothing. A
## read would wait for as long as any of the child's descendants keeps the pipe open.
## On Windows, an engine that has answered ends with its launcher, and takes its descendants along.
func _has_more(pipe: FileAccess) -> bool:
	while not (_is_windows and engine_pid > 0):
		_lock.lock()
		var is_gone := _killed or (_is_windows and not OS.is_process_running(pid))
		var size := _quiet_length(pipe) if _is_windows else pipe.get_length()
		_lock.unlock()
		if size > 0 or is_gone:
			return size > 0
		OS.delay_msec(POLL_MSEC)
	return true


## Windows logs a look at a closed pipe as an error.
func _quiet_length(pipe: FileAccess) -> int:
	var shows_errors := Engine.print_error_messages
	Engine.print_error_messages = false
	var size := pipe.get_length()
	Engine.print_error_messages = shows_errors
	return size


func _say(text: String) -> void:
	_lock.lock()
	if _holding:
		_held.append_array(text.split("\n"))
		_held = _held.slice(maxi(0, _held.size() - HELD_LINES))
	else:
		print(text)
	_lock.unlock()
