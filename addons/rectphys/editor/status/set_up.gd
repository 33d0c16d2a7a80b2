@tool
extends Node
## One run of the Set up button. It takes the addon's own runtime if that is for this machine, and
## otherwise runs `set_up.py`: with a Python that it downloads or, failing that, one that is here.

signal polled

const Carried := preload("../../wire/carried.gd")
const RectCommand := preload("../command.gd")
const RectInterpreter := preload("../../wire/interpreter.gd")
const RectPythonDownload := preload("python_download.gd")

const _SCRIPT := "res://addons/rectphys/editor/set_up.py"
const _NAMES := ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"]
## An editor started from the macOS Dock has a PATH without these.
const _MORE_FOLDERS := ["/opt/homebrew/bin", "/usr/local/bin"]
## Windows hides what a Microsoft Store Python writes under AppData from other programs.
const _IS_USABLE := "import sys; exit(sys.version_info < (3, 11) or 'WindowsApps' in sys.prefix)"
## A download that gets nothing for this long has failed.
const _STALL_MSEC := 60000

## The current step, or why it failed.
var text := "Looking for Python"
var succeeded := false

var _running := true
var _command: RectCommand


func _ready() -> void:
	await polled
	var problem := await _set_up()
	succeeded = problem.is_empty()
	text = "Set up failed; the Output panel has the details. " + problem
	_running = false


func _exit_tree() -> void:
	if _command:
		_command.kill()


func is_running() -> bool:
	return _running


func poll() -> void:
	polled.emit()


## This and the steps below return what went wrong, if anything did.
func _set_up() -> String:
	if Carried.program():
		var failure := Carried.unpack()
		var install := ["-X", "utf8", "-m", "rectphys", "install", RectInterpreter.project_folder()]
		return failure if failure else await _run("Preparing", Carried.program(), install)
	var download := RectPythonDownload.new()
	var problem := (
		"No Python 3.11 or later was found. Install it from https://www.python.org/downloads/, "
		+ "not from the Microsoft Store, restart Godot, and press Set up again."
	)
	if download.is_possible():
		problem = "" if download.is_done() else await _fetch(download)
		if problem.is_empty():
			problem = await _make_environment(download.python, [Carried.host()])
		if problem.is_empty():
			return ""
		print("rectphys: ", problem)
	var python := _find_python()
	return await _make_environment(python, []) if python else problem


func _fetch(download: RectPythonDownload) -> String:
	download.clear()
	for pin: Dictionary in download.first_packages():
		var problem := await _request(download, pin)
		if problem:
			return problem
	for command: Array in download.commands():
		var problem := await _run(command[0], command[1], command[2])
		if problem:
			return "%s failed: %s" % [command[0], problem]
	download.finish()
	return ""


func _request(download: RectPythonDownload, pin: Dictionary) -> String:
	var request := HTTPRequest.new()
	add_child(request)
	var outcome := []
	request.request_completed.connect(
		func(result: int, status: int, _headers: Variant, _body: Variant) -> void:
			outcome.assign([result, status])
	)
	var bytes := 0
	var heard := Time.get_ticks_msec()
	var is_begun := download.begin(pin, request) == OK
	while is_begun and outcome.is_empty() and Time.get_ticks_msec() - heard < _STALL_MSEC:
		if request.get_downloaded_bytes() != bytes:
			bytes = request.get_downloaded_bytes()
			heard = Time.get_ticks_msec()
		text = "Downloading %s: %s" % [pin.name, String.humanize_size(bytes)]
		await polled
	request.queue_free()
	return download.check.callv([pin] + (outcome if outcome else [HTTPRequest.RESULT_TIMEOUT, 0]))


func _make_environment(python: String, more: Array) -> String:
	var environments := OS.get_data_dir().path_join("rectphys/environments")
	var script := ProjectSettings.globalize_path(_SCRIPT)
	return await _run("Starting Python", python, ["-X", "utf8", script, environments] + more)


func _run(step: String, program: String, arguments: PackedStringArray) -> String:
	text = step
	_command = RectCommand.new(program, arguments)
	while _command.is_running():
		await polled
		for line in _command.poll():
			print("rectphys: ", line)
			text = line
	return "" if _command.exit_code == 0 else _command.last_line()


func _find_python() -> String:
	var is_windows := OS.get_name() == "Windows"
	var folders := OS.get_environment("PATH").split(";" if is_windows else ":", false)
	if OS.get_name() == "macOS":
		folders.append_array(_MORE_FOLDERS)
	for name: String in _NAMES:
		for folder in folders:
			var path := folder.path_join(name + (".exe" if is_windows else ""))
			if FileAccess.file_exists(path) and OS.execute(path, ["-c", _IS_USABLE]) == 0:
				return path
	return ""
