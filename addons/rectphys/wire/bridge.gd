@tool
extends RefCounted
## The one connection to the engine, shared by every world and kept across scene changes.
##
## On a desktop it starts a child process first. That offers what the extension needs to run the
## same Python inside the game, and is ended once that has worked.

enum RectState { STARTING, COMPILING, READY, FAILED, STOPPED }

const Advice := preload("advice.gd")
const RectBridge := preload("bridge.gd")
const Carried := preload("carried.gd")
const RectChild := preload("child.gd")
const RectInside := preload("inside.gd")
const RectInterpreter := preload("interpreter.gd")
const RectMessages := preload("messages.gd")
const RectNumbers := preload("numbers.gd")
const Options := preload("options.gd")
const Page := preload("page.gd")
const Requests := preload("requests.gd")
const SaveButton := preload("save_button.gd")

const VERSION := "0.3.0"
const INSIDE := "inside"
## A first start can be this slow, while a virus scanner reads every file.
const START_SECONDS := 60.0
const QUIT_SECONDS := 2.0

static var _shared: RectBridge

var state := RectState.STARTING
## Where the engine runs: INSIDE, "process" or "page".
var mode := "page" if OS.has_feature("web") else "process"
## How much of a first compile is done, from 0 to 1.
var progress := 0.0
## What is being compiled, or why the engine failed and how to mend it.
var message := ""
## The worlds that are open on this engine.
var users := 0
## Whether the engine records what the worlds do.
var recording := false

var _child: RectChild = Page.new() if OS.has_feature("web") else RectChild.new()
var _timeout := Options.timeout()
var _program: RectInterpreter.RectProgram
var _greeting: RectMessages.RectGreeting
## Set while the start waits for the main thread, which alone can load an extension.
var _offer: RectMessages.RectOffer
var _starter := Thread.new()
var _start_frame := _frame()
var _has_served := false


## Starts the engine in the background unless it is running.
static func shared() -> RectBridge:
	if _shared == null:
		_shared = RectBridge.new()
		_shared._start(Options.wants_inside() and not RectInside.has_run)
		# A SceneTree script's `_init` runs before there is a main loop.
		if Engine.get_main_loop() == null:
			_stop_with_godot.call_deferred()
		else:
			_stop_with_godot()
	return _shared


## Like `shared`, but replaces an engine that has failed. The worlds that it served stay paused.
static func for_new_world() -> RectBridge:
	if _shared != null and _shared.state == RectState.READY and _shared.mode != INSIDE:
		_shared.exchange([])  # it may have died while no world was stepping
	if _shared != null and _shared.state == RectState.FAILED:
		# The worlds of one scene share one attempt, and so one error.
		if _shared.users == 0 or _shared._has_served or _shared._start_frame != _frame():
			_shared.wait()
			_shared._child.finish()
			_shared = null
	return shared()


## The shared engine if it is running and records, or else null.
static func for_recording() -> RectBridge:
	var is_on := _shared != null and _shared.recording and _shared.state == RectState.READY
	return _shared if is_on and may_be_used() else null


## A second engine, which its caller must `stop`.
static func apart() -> RectBridge:
	var bridge := RectBridge.new()
	bridge._start(false)
	return bridge


static func restart() -> RectBridge:
	stop_shared()
	return shared()


static func stop_shared() -> void:
	if _shared != null:
		_shared.stop()
		_shared = null


## Whether this is the main thread. On any other, it logs an error.
static func may_be_used() -> bool:
	if Thread.is_main_thread():
		return true
	push_error("rectphys: " + RectNumbers.REFUSALS[RectNumbers.OTHER_THREAD])
	return false


static func _frame() -> int:
	return Engine.get_process_frames() + Engine.get_physics_frames()


static func _stop_with_godot() -> void:
	var root := (Engine.get_main_loop() as SceneTree).root
	if not root.tree_exited.is_connected(stop_shared):
		root.tree_exited.connect(stop_shared)


static func _show_save_button() -> void:
	var root := (Engine.get_main_loop() as SceneTree).root
	if not root.has_node("RectPlayTest"):
		root.add_child(SaveButton.new(_save_play_test), false, Node.INTERNAL_MODE_BACK)


## After a failure too, when a new engine can still send what the old one wrote.
static func _save_play_test() -> Dictionary:
	return for_new_world().request(Requests.save_play_test())


## Waits for the engine to start, through a first compile too. Returns whether it is ready.
func wait() -> bool:
	while _starter.is_started() and Thread.is_main_thread():
		_starter.wait_to_finish()
		advance()
	return state == RectState.READY


## Does the main thread's part of a start, if that is due.
func advance() -> void:
	if _offer == null:
		return
	if _starter.is_started():
		_starter.wait_to_finish()
	var offer := _offer
	_offer = null
	if state != RectState.STOPPED:
		var inside := RectInside.new()
		_starter.start(_move_inside.bind(inside, inside.begin(offer)))


## Sends one call and waits. Returns {ok, value, error}.
func request(call: Array) -> Dictionary:
	var reply := exchange([call])
	if reply == null:
		return {"ok": false, "value": null, "error": message}
	var error: String = reply.problems[0].text if reply.problems else ""
	return {"ok": error.is_empty(), "value": reply.results[0], "error": error}


## One round trip. Returns null once the engine has failed.
func exchange(calls: Array) -> RectMessages.RectReply:
	return RectMessages.RectReply.read(exchange_bytes(var_to_bytes(calls)))


## The reply to any message, or null once the engine has failed.
func exchange_bytes(sent: PackedByteArray) -> Variant:
	if state != RectState.READY and not wait():
		return null
	_child.send(RectNumbers.Packet.CALLS, sent)
	var kind := _child.receive()
	while kind == RectNumbers.Packet.BUSY:
		kind = _child.receive()
	if kind == RectNumbers.Packet.REPLY:
		_has_served = true
		return bytes_to_var(_child.payload)
	_child.finish()
	_fail(Advice.hang(_program, _child.timeout) if _child.timed_out else Advice.death())
	return null


## The process that the engine runs in.
func engine_pid() -> int:
	return _child.engine_pid


## `at_once` leaves the engine no time to finish its recordings.
func stop(at_once := false) -> void:
	var was_ready := state == RectState.READY and not at_once
	state = RectState.STOPPED
	if not was_ready:
		_child.kill()
	wait()
	if was_ready:
		_child.timeout = QUIT_SECONDS
		_child.send(RectNumbers.Packet.QUIT)
		_child.receive()
	_child.finish()
	state = RectState.STOPPED
	message = "rectphys: the engine was stopped."


func _start(wants_inside: bool) -> void:
	var recordings := Options.recordings()
	recording = not recordings.is_empty()
	if Options.recorded_build():
		_show_save_button.call_deferred()
	var project := RectInterpreter.project_folder()
	_greeting = RectMessages.RectGreeting.new(
		OS.get_process_id(), 0, Engine.is_editor_hint(), wants_inside, project, recordings
	)
	if OS.has_feature("web"):
		_program = RectInterpreter.RectProgram.new("this page", RectInterpreter.FROM_EXPORT)
		_launch("")
		return
	_program = RectInterpreter.find()
	var is_carried := _program.source == RectInterpreter.FROM_ADDON
	var path := _program.path if is_carried else RectInterpreter.locate(_program.path)
	if OS.has_feature("mobile"):
		_fail("the engine cannot run on %s. Export for the web instead." % OS.get_name())
	elif _program.path.is_empty() and RectInterpreter.is_export():
		_fail("the folder %s is missing. Unpack the whole game." % RectInterpreter.runtime_folder())
	elif _program.path.is_empty():
		_fail("no Python was found. " + Advice.SET_UP)
	elif path.is_empty():
		_fail(Advice.absent(_program))
	else:
		_starter.start(_launch.bind(path))


## On its own thread but for the web, so that a game can draw frames during a slow start.
func _launch(path: String) -> void:
	var problem := Carried.unpack() if _program.source == RectInterpreter.FROM_ADDON else ""
	var is_ours := _program.source in [RectInterpreter.FROM_ADDON, RectInterpreter.FROM_EXPORT]
	_child.timeout = _patience() if is_ours else _timeout
	if is_ours and OS.get_name() in ["Linux", "macOS"] and problem.is_empty():
		# A game that was exported from Windows, or unzipped carelessly, has lost its run bits.
		if not FileAccess.get_unix_permissions(path) & FileAccess.UNIX_EXECUTE_OWNER:
			FileAccess.set_unix_permissions(path, Carried.RUNNABLE)
	if problem or not _child.start(path, RectInterpreter.MODULE):
		_fail(problem if problem else Advice.absent(_program))
		return
	var kind := _greet(_child)
	if kind != RectNumbers.Packet.OFFER:
		_finish_start(kind)
		return
	var offer := RectMessages.RectOffer.read(
		JSON.parse_string(_child.payload.get_string_from_utf8())
	)
	if offer.obstacle:
		_stay_outside()
	else:
		_offer = offer
		advance.call_deferred()


func _patience() -> float:
	return maxf(_timeout, START_SECONDS) if _timeout > 0.0 else 0.0


## Returns the packet that ended the handshake.
func _greet(child: RectChild) -> RectNumbers.Packet:
	var kind := child.receive()
	if kind != RectNumbers.Packet.HELLO:
		return kind
	var engine: Dictionary = bytes_to_var(child.payload)
	if engine.get("protocol") != RectNumbers.PROTOCOL or engine.get("version") != VERSION:
		child.finish()
		_fail(Advice.mismatch(_program, VERSION, str(engine.get("version"))))
		return RectNumbers.Packet.END
	child.engine_pid = engine.get("pid", 0)
	child.timeout = child.timeout if child.timed_out else _patience()
	_greeting.launcher = child.pid
	child.send(RectNumbers.Packet.HELLO, JSON.stringify(_greeting.write()).to_utf8_buffer())
	return _follow_start(child)


func _follow_start(child: RectChild) -> RectNumbers.Packet:
	var kind := child.receive()
	while kind == RectNumbers.Packet.BUSY or kind == RectNumbers.Packet.PROGRESS:
		if kind == RectNumbers.Packet.PROGRESS:
			var report := RectMessages.RectProgress.read(
				JSON.parse_string(child.payload.get_string_from_utf8())
			)
			if state == RectState.STARTING or int(report.fraction * 10) > int(progress * 10):
				print("rectphys: compiling the engine, once only: %d%%" % (report.fraction * 100))
			progress = report.fraction
			message = report.label
			if state == RectState.STARTING:
				state = RectState.COMPILING
		kind = child.receive()
	return kind


func _move_inside(inside: RectInside, problem: String) -> void:
	_greeting.wants_inside = false
	inside.timeout = _patience()
	if problem.is_empty() and _greet(inside) == RectNumbers.Packet.READY:
		var outside := _child
		_child = inside
		mode = INSIDE
		_finish_start(RectNumbers.Packet.READY)
		outside.finish()
	else:
		if problem.is_empty():
			problem = "Python stopped while starting: " + " ".join(inside.finish().slice(-1))
		_stay_outside()
	Options.note_inside_failure(problem)


func _stay_outside() -> void:
	_child.send(RectNumbers.Packet.HELLO)
	_finish_start(_follow_start(_child))


func _finish_start(kind: RectNumbers.Packet) -> void:
	if kind != RectNumbers.Packet.READY:
		var output := _child.finish()
		var silence := _child.timeout if _child.timed_out else 0.0
		_fail(Advice.failed_start(_program, output, silence, kind == RectNumbers.Packet.GARBAGE))
	elif state != RectState.STOPPED:
		_child.timeout = _timeout
		_child.release_output()
		message = ""
		state = RectState.READY


func _fail(reason: String) -> void:
	if state != RectState.STOPPED and state != RectState.FAILED:
		message = "rectphys: " + reason
		push_error(message)
		state = RectState.FAILED
