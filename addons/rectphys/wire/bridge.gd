@tool
extends RefCounted
## The one connection to the engine, shared by every world and kept across scene changes.
##
## On a desktop it starts a child process first. That offers what the extension needs to run the
## same Python inside the game, and is ended once that has worked.

enum State { STARTING, COMPILING, READY, FAILED, STOPPED }

const Advice := preload("advice.gd")
const Bridge := preload("bridge.gd")
const Carried := preload("carried.gd")
const Child := preload("child.gd")
const Inside := preload("inside.gd")
const Interpreter := preload("interpreter.gd")
const Messages := preload("messages.gd")
const Numbers := preload("numbers.gd")
const Options := preload("options.gd")
const Page := preload("page.gd")
const Requests := preload("requests.gd")
const SaveButton := preload("save_button.gd")

const VERSION := "0.3.0"
const INSIDE := "inside"
## A first start can be this slow, while a virus scanner reads every file.
const START_SECONDS := 60.0
const QUIT_SECONDS := 2.0

static var _shared: Bridge

var state := State.STARTING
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

var _child: Child = Page.new() if OS.has_feature("web") else Child.new()
var _timeout := Options.timeout()
var _program: Interpreter.Program
var _greeting: Messages.Greeting
## Set while the start waits for the main thread, which alone can load an extension.
var _offer: Messages.Offer
var _starter := Thread.new()
var _start_frame := _frame()
var _has_served := false


## Starts the engine in the background unless it is running.
static func shared() -> Bridge:
	if _shared == null:
		_shared = Bridge.new()
		_shared._start(Options.wants_inside() and not Inside.has_run)
		# A SceneTree script's `_init` runs before there is a main loop.
		if Engine.get_main_loop() == null:
			_stop_with_godot.call_deferred()
		else:
			_stop_with_godot()
	return _shared


## Like `shared`, but replaces an engine that has failed. The worlds that it served stay paused.
static func for_new_world() -> Bridge:
	if _shared != null and _shared.state == State.READY and _shared.mode != INSIDE:
		_shared.exchange([])  # it may have died while no world was stepping
	if _shared != null and _shared.state == State.FAILED:
		# The worlds of one scene share one attempt, and so one error.
		if _shared.users == 0 or _shared._has_served or _shared._start_frame != _frame():
			_shared.wait()
			_shared._child.finish()
			_shared = null
	return shared()


## The shared engine if it is running and records, or else null.
static func for_recording() -> Bridge:
	var is_on := _shared != null and _shared.recording and _shared.state == State.READY
	return _shared if is_on and may_be_used() else null


## A second engine, which its caller must `stop`.
static func apart() -> Bridge:
	var bridge := Bridge.new()
	bridge._start(false)
	return bridge


static func restart() -> Bridge:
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
	push_error("rectphys: " + Numbers.REFUSALS[Numbers.OTHER_THREAD])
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
	return state == State.READY


## Does the main thread's part of a start, if that is due.
func advance() -> void:
	if _offer == null:
		return
	if _starter.is_started():
		_starter.wait_to_finish()
	var offer := _offer
	_offer = null
	if state != State.STOPPED:
		var inside := Inside.new()
		_starter.start(_move_inside.bind(inside, inside.begin(offer)))


## Sends one call and waits. Returns {ok, value, error}.
func request(call: Array) -> Dictionary:
	var reply := exchange([call])
	if reply == null:
		return {"ok": false, "value": null, "error": message}
	var error: String = reply.problems[0].text if reply.problems else ""
	return {"ok": error.is_empty(), "value": reply.results[0], "error": error}


## One round trip. Returns null once the engine has failed.
func exchange(calls: Array) -> Messages.Reply:
	return Messages.Reply.read(exchange_bytes(var_to_bytes(calls)))


## The reply to any message, or null once the engine has failed.
func exchange_bytes(sent: PackedByteArray) -> Variant:
	if state != State.READY and not wait():
		return null
	_child.send(Numbers.Packet.CALLS, sent)
	var kind := _child.receive()
	while kind == Numbers.Packet.BUSY:
		kind = _child.receive()
	if kind == Numbers.Packet.REPLY:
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
	var was_ready := state == State.READY and not at_once
	state = State.STOPPED
	if not was_ready:
		_child.kill()
	wait()
	if was_ready:
		_child.timeout = QUIT_SECONDS
		_child.send(Numbers.Packet.QUIT)
		_child.receive()
	_child.finish()
	state = State.STOPPED
	message = "rectphys: the engine was stopped."


func _start(wants_inside: bool) -> void:
	var recordings := Options.recordings()
	recording = not recordings.is_empty()
	if Options.recorded_build():
		_show_save_button.call_deferred()
	var project := Interpreter.project_folder()
	_greeting = Messages.Greeting.new(
		OS.get_process_id(), 0, Engine.is_editor_hint(), wants_inside, project, recordings
	)
	if OS.has_feature("web"):
		_program = Interpreter.Program.new("this page", Interpreter.FROM_EXPORT)
		_launch("")
		return
	_program = Interpreter.find()
	var is_carried := _program.source == Interpreter.FROM_ADDON
	var path := _program.path if is_carried else Interpreter.locate(_program.path)
	if OS.has_feature("mobile"):
		_fail("the engine cannot run on %s. Export for the web instead." % OS.get_name())
	elif _program.path.is_empty() and Interpreter.is_export():
		_fail("the folder %s is missing. Unpack the whole game." % Interpreter.runtime_folder())
	elif _program.path.is_empty():
		_fail("no Python was found. " + Advice.SET_UP)
	elif path.is_empty():
		_fail(Advice.absent(_program))
	else:
		_starter.start(_launch.bind(path))


## On its own thread but for the web, so that a game can draw frames during a slow start.
func _launch(path: String) -> void:
	var problem := Carried.unpack() if _program.source == Interpreter.FROM_ADDON else ""
	var is_ours := _program.source in [Interpreter.FROM_ADDON, Interpreter.FROM_EXPORT]
	_child.timeout = _patience() if is_ours else _timeout
	if is_ours and OS.get_name() in ["Linux", "macOS"] and problem.is_empty():
		# A game that was exported from Windows, or unzipped carelessly, has lost its run bits.
		if not FileAccess.get_unix_permissions(path) & FileAccess.UNIX_EXECUTE_OWNER:
			FileAccess.set_unix_permissions(path, Carried.RUNNABLE)
	if problem or not _child.start(path, Interpreter.MODULE):
		_fail(problem if problem else Advice.absent(_program))
		return
	var kind := _greet(_child)
	if kind != Numbers.Packet.OFFER:
		_finish_start(kind)
		return
	var offer := Messages.Offer.read(JSON.parse_string(_child.payload.get_string_from_utf8()))
	if offer.obstacle:
		_stay_outside()
	else:
		_offer = offer
		advance.call_deferred()


func _patience() -> float:
	return maxf(_timeout, START_SECONDS) if _timeout > 0.0 else 0.0


## Returns the packet that ended the handshake.
func _greet(child: Child) -> Numbers.Packet:
	var kind := child.receive()
	if kind != Numbers.Packet.HELLO:
		return kind
	var engine: Dictionary = bytes_to_var(child.payload)
	if engine.get("protocol") != Numbers.PROTOCOL or engine.get("version") != VERSION:
		child.finish()
		_fail(Advice.mismatch(_program, VERSION, str(engine.get("version"))))
		return Numbers.Packet.END
	child.engine_pid = engine.get("pid", 0)
	child.timeout = child.timeout if child.timed_out else _patience()
	_greeting.launcher = child.pid
	child.send(Numbers.Packet.HELLO, JSON.stringify(_greeting.write()).to_utf8_buffer())
	return _follow_start(child)


func _follow_start(child: Child) -> Numbers.Packet:
	var kind := child.receive()
	while kind == Numbers.Packet.BUSY or kind == Numbers.Packet.PROGRESS:
		if kind == Numbers.Packet.PROGRESS:
			var report := Messages.Progress.read(
				JSON.parse_string(child.payload.get_string_from_utf8())
			)
			if state == State.STARTING or int(report.fraction * 10) > int(progress * 10):
				print("rectphys: compiling the engine, once only: %d%%" % (report.fraction * 100))
			progress = report.fraction
			message = report.label
			if state == State.STARTING:
				state = State.COMPILING
		kind = child.receive()
	return kind


func _move_inside(inside: Inside, problem: String) -> void:
	_greeting.wants_inside = false
	inside.timeout = _patience()
	if problem.is_empty() and _greet(inside) == Numbers.Packet.READY:
		var outside := _child
		_child = inside
		mode = INSIDE
		_finish_start(Numbers.Packet.READY)
		outside.finish()
	else:
		if problem.is_empty():
			problem = "Python stopped while starting: " + " ".join(inside.finish().slice(-1))
		_stay_outside()
	Options.note_inside_failure(problem)


func _stay_outside() -> void:
	_child.send(Numbers.Packet.HELLO)
	_finish_start(_follow_start(_child))


func _finish_start(kind: Numbers.Packet) -> void:
	if kind != Numbers.Packet.READY:
		var output := _child.finish()
		var silence := _child.timeout if _child.timed_out else 0.0
		_fail(Advice.failed_start(_program, output, silence, kind == Numbers.Packet.GARBAGE))
	elif state != State.STOPPED:
		_child.timeout = _timeout
		_child.release_output()
		message = ""
		state = State.READY


func _fail(reason: String) -> void:
	if state != State.STOPPED and state != State.FAILED:
		message = "rectphys: " + reason
		push_error(message)
		state = State.FAILED
