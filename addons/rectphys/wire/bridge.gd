@tool
extends RefCounted
## The one connection to the engine, shared by every world and kept across scene changes.

enum State { STARTING, COMPILING, READY, FAILED, STOPPED }

const Bridge := preload("bridge.gd")
const Carried := preload("carried.gd")
const Child := preload("child.gd")
const Interpreter := preload("interpreter.gd")
const Page := preload("page.gd")
const SaveButton := preload("save_button.gd")

const VERSION := "0.2.0"
const PROTOCOL := 2
const DEFAULT_TIMEOUT := 4.0
const TIMEOUT_SETTING := "rectphys/engine/timeout"
const RECORD_SETTING := "rectphys/recording/enabled"
## A first start can be this slow, while a virus scanner reads every file.
const START_SECONDS := 60.0
const QUIT_SECONDS := 2.0
const SET_UP := "Press Set up in the editor's rectphys panel, or run `rectphys install PROJECT`."

static var _shared: Bridge

var state := State.STARTING
## How much of a first compile is done, from 0 to 1.
var progress := 0.0
## What is being compiled, or why the engine failed and how to mend it.
var message := ""
## The worlds that are open on this engine.
var users := 0
## Whether the engine records what the worlds do.
var recording := false

var _child: Child = Page.new() if OS.has_feature("web") else Child.new()
var _timeout := 0.0
var _program: Dictionary
var _starter := Thread.new()
var _start_frame := _frame()
var _has_served := false


## Starts the engine in the background unless it is running.
static func shared() -> Bridge:
	if _shared == null:
		_shared = Bridge.new()
		_shared._start()
		# A SceneTree script's `_init` runs before there is a main loop.
		if Engine.get_main_loop() == null:
			_stop_with_godot.call_deferred()
		else:
			_stop_with_godot()
	return _shared


## Like `shared`, but replaces an engine that has failed. The worlds that it served stay paused.
static func for_new_world() -> Bridge:
	if _shared != null and _shared.state == State.READY:
		_shared.exchange([])  # it may have died while no world was stepping
	if _shared != null and _shared.state == State.FAILED:
		# The worlds of one scene share one attempt, and so one error.
		if _shared.users == 0 or _shared._has_served or _shared._start_frame != _frame():
			_shared.wait()
			_shared._child.finish()
			_shared = null
	return shared()


## A second engine, which its caller must `stop`.
static func apart() -> Bridge:
	var bridge := Bridge.new()
	bridge._start()
	return bridge


static func restart() -> Bridge:
	stop_shared()
	return shared()


static func stop_shared() -> void:
	if _shared != null:
		_shared.stop()
		_shared = null


## Where play-tests started from the editor are recorded.
static func recordings_folder() -> String:
	return Interpreter.project_folder().path_join(".godot/rectphys/recordings")


static func _frame() -> int:
	return Engine.get_process_frames() + Engine.get_physics_frames()


static func _stop_with_godot() -> void:
	var root := (Engine.get_main_loop() as SceneTree).root
	if not root.tree_exited.is_connected(stop_shared):
		root.tree_exited.connect(stop_shared)


## Waits for the engine to start, through a first compile too. Returns whether it is ready.
func wait() -> bool:
	if _starter.is_started():
		_starter.wait_to_finish()
	return state == State.READY


## Sends one call and waits. Returns {ok, value, error}.
func request(name: String, arguments: Array = []) -> Dictionary:
	var reply := exchange([[name] + arguments])
	if reply.is_empty():
		return {"ok": false, "value": null, "error": message}
	var error: String = "" if reply[1].is_empty() else reply[1][0][2]
	return {"ok": error.is_empty(), "value": reply[0][0], "error": error}


## One round trip. Returns [results, problems] (see dispatch.py), or [] once the engine has failed.
func exchange(calls: Array) -> Array:
	var reply: Variant = exchange_bytes(var_to_bytes(calls))
	return reply if reply != null else []


## The reply to any message, or null once the engine has failed.
func exchange_bytes(sent: PackedByteArray) -> Variant:
	if state != State.READY and not wait():
		return null
	_child.send(Child.Packet.CALLS, sent)
	var kind := _child.receive()
	while kind == Child.Packet.BUSY:
		kind = _child.receive()
	if kind == Child.Packet.REPLY:
		_has_served = true
		return bytes_to_var(_child.payload)
	_child.finish()
	_fail(_hang_message() if _child.timed_out else _death_message())
	return null


func engine_pid() -> int:
	return _child.engine_pid


func _start() -> void:
	var timeout := OS.get_environment("RECTPHYS_TIMEOUT")
	_timeout = (
		timeout.to_float()
		if timeout.is_valid_float()
		else float(ProjectSettings.get_setting(TIMEOUT_SETTING, DEFAULT_TIMEOUT))
	)
	if OS.has_feature("web"):
		_program = {"path": "this page", "source": Interpreter.FROM_EXPORT}
		_launch("", _hello())
		return
	_program = Interpreter.find()
	var is_carried: bool = _program.source == Interpreter.FROM_ADDON
	var path: String = _program.path if is_carried else Interpreter.locate(_program.path)
	if OS.has_feature("mobile"):
		_fail("the engine cannot run on %s. Export for the web instead." % OS.get_name())
	elif _program.path.is_empty() and Interpreter.is_export():
		_fail("the folder %s is missing. Unpack the whole game." % Interpreter.runtime_folder())
	elif _program.path.is_empty():
		_fail("no Python was found. " + SET_UP)
	elif path.is_empty():
		_fail(_absent_message())
	else:
		_starter.start(_launch.bind(path, _hello()))


func _hello() -> Dictionary:
	var editor := Engine.is_editor_hint()
	var record: bool = (
		EngineDebugger.is_active()
		and OS.has_feature("editor")
		and not editor
		and ProjectSettings.get_setting(RECORD_SETTING, true)
	)
	var recordings := OS.get_environment("RECTPHYS_RECORD")
	var build := _recorded_build()
	if build:
		_show_save_button.call_deferred()
	if recordings.is_empty() and build:
		var home := "/tmp" if OS.has_feature("web") else OS.get_user_data_dir()
		recordings = home.path_join("rectphys/play-tests").path_join(build)
	elif recordings.is_empty() and record:
		recordings = recordings_folder()
	recording = not recordings.is_empty()
	return {
		"protocol": PROTOCOL,
		"pid": OS.get_process_id(),
		"editor": editor,
		"project": Interpreter.project_folder(),
		"recordings": recordings,
	}


## A name for this export if it was made to record, or else "".
static func _recorded_build() -> String:
	var settings: Variant = Page.settings() if OS.has_feature("web") else {}
	var path := Interpreter.runtime_folder().path_join("settings.json")
	if Interpreter.is_export() and FileAccess.file_exists(path):
		settings = JSON.parse_string(FileAccess.get_file_as_string(path))
	return str(settings.get("record", "")).validate_filename() if settings is Dictionary else ""


static func _show_save_button() -> void:
	var root := (Engine.get_main_loop() as SceneTree).root
	if not root.has_node("RectPlayTest"):
		root.add_child(SaveButton.new(_save_play_test), false, Node.INTERNAL_MODE_BACK)


## After a failure too, when a new engine can still send what the old one wrote.
static func _save_play_test() -> Dictionary:
	return for_new_world().request("save_play_test")


## On its own thread but for the web, so that a game can draw frames during a slow start.
func _launch(path: String, hello: Dictionary) -> void:
	var problem := Carried.unpack() if _program.source == Interpreter.FROM_ADDON else ""
	var is_ours: bool = _program.source in [Interpreter.FROM_ADDON, Interpreter.FROM_EXPORT]
	var patience := maxf(_timeout, START_SECONDS) if _timeout > 0.0 else 0.0
	_child.timeout = patience if is_ours else _timeout
	if is_ours and OS.get_name() in ["Linux", "macOS"] and problem.is_empty():
		# A game that was exported from Windows, or unzipped carelessly, has lost its run bits.
		if not FileAccess.get_unix_permissions(path) & FileAccess.UNIX_EXECUTE_OWNER:
			FileAccess.set_unix_permissions(path, Carried.RUNNABLE)
	if problem or not _child.start(path, Interpreter.MODULE):
		_fail(problem if problem else _absent_message())
		return
	var kind := _child.receive()
	if kind == Child.Packet.HELLO:
		var engine: Dictionary = bytes_to_var(_child.payload)
		if engine.get("protocol") != PROTOCOL or engine.get("version") != VERSION:
			_child.finish()
			_fail(_mismatch_message(str(engine.get("version"))))
			return
		_child.engine_pid = engine.get("pid", 0)
		_child.timeout = _child.timeout if _child.timed_out else patience
		_child.send(Child.Packet.HELLO, var_to_bytes(hello.merged({"launcher": _child.pid})))
		kind = _follow_start()
	if kind == Child.Packet.READY:
		_child.timeout = _timeout
		_child.release_output()
		message = ""
		state = State.READY
	else:
		_fail(_start_message(kind, _child.finish()))


func _follow_start() -> Child.Packet:
	var kind := _child.receive()
	while kind == Child.Packet.BUSY or kind == Child.Packet.PROGRESS:
		if kind == Child.Packet.PROGRESS:
			var report: Array = bytes_to_var(_child.payload)
			if state == State.STARTING or int(report[0] * 10) > int(progress * 10):
				print("rectphys: compiling the engine, once only: %d%%" % (report[0] * 100))
			progress = report[0]
			message = report[1]
			if state == State.STARTING:
				state = State.COMPILING
		kind = _child.receive()
	return kind


## `at_once` leaves the engine no time to finish its recordings.
func stop(at_once := false) -> void:
	var was_ready := state == State.READY and not at_once
	state = State.STOPPED
	if not was_ready:
		_child.kill()
	wait()
	if was_ready:
		_child.timeout = QUIT_SECONDS
		_child.send(Child.Packet.QUIT)
		_child.receive()
	_child.finish()
	state = State.STOPPED
	message = "rectphys: the engine was stopped."


func _fail(reason: String) -> void:
	if state != State.STOPPED:
		message = "rectphys: " + reason
		push_error(message)
		state = State.FAILED


func _named() -> String:
	return "%s (from %s)" % [_program.path, _program.source]


func _absent_message() -> String:
	if OS.has_feature("web"):
		return "this page has no engine. Export again, with the rectphys plugin enabled."
	if _program.source == Interpreter.FROM_EXPORT:
		return "%s would not start. A virus scanner may have blocked it." % _program.path
	return "there is no Python at %s. Name one that has rectphys. %s" % [_named(), SET_UP]


func _start_message(kind: Child.Packet, output: PackedStringArray) -> String:
	var said := "\n".join(output.slice(maxi(0, output.size() - 12)))
	if _program.source == Interpreter.FROM_EXPORT and not _child.timed_out:
		return "the engine stopped while starting. Unpack the whole game again.\n" + said
	var missing := RegEx.create_from_string("No module named '?(\\w+)").search(said)
	if missing != null:
		return "the Python at %s lacks the package %s. %s" % [_named(), missing.strings[1], SET_UP]
	if _child.timed_out:
		return (
			"%s did not answer for %s s while starting. On a slow machine, raise the setting %s."
			% [_named(), String.num(_child.timeout).trim_suffix(".0"), TIMEOUT_SETTING]
		)
	if kind == Child.Packet.GARBAGE:
		return "%s did not answer as the engine does. %s" % [_named(), SET_UP]
	var advice := "Run `rectphys doctor` to see what is wrong."
	return "the engine at %s stopped while starting. %s\n%s" % [_named(), advice, said]


func _mismatch_message(engine_version: String) -> String:
	return (
		"the addon is version %s, but the engine at %s is version %s. %s"
		% [VERSION, _named(), engine_version, SET_UP]
	)


func _hang_message() -> String:
	if OS.has_feature("web"):
		return (
			(
				"the engine did not answer for %s s, so physics is paused. "
				% String.num(_child.timeout).trim_suffix(".0")
			)
			+ "A behaviour may have an endless loop. Reload the page."
		)
	return (
		(
			"the engine at %s did not answer for %s s and was stopped, so physics is paused. "
			+ "Look for an endless loop in a behaviour, then reload the scene. "
			+ "To debug Python, set RECTPHYS_TIMEOUT=0."
		)
		% [_named(), String.num(_child.timeout).trim_suffix(".0")]
	)


func _death_message() -> String:
	if OS.has_feature("web"):
		return "the engine died, so physics is paused. Reload the page. The console has the cause."
	return (
		"the engine died, so physics is paused. Anything that it printed is in the output. "
		+ "Reload the scene to start it again; if this repeats, run `rectphys doctor`."
	)
