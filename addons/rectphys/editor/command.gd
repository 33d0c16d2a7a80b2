@tool
extends RefCounted
## A program run in the background, whose output is read line by line.

const Proxy := preload("proxy.gd")

const _QUOTED := " &()[]{}^=;!'+,`~"

## Every line so far, standard error included.
var lines: PackedStringArray = []
## -1 until the program has ended, and if it could not be started.
var exit_code := -1

var _pid := -1
var _pipes: Array[FileAccess] = []
var _unfinished: Array[PackedByteArray] = [PackedByteArray(), PackedByteArray()]


func _init(program: String, arguments: PackedStringArray) -> void:
	# Godot can give a program no environment but its own.
	var proxy := Proxy.variables()
	var before := {}
	for name in proxy:
		before[name] = OS.get_environment(name)
	for name in proxy:
		OS.set_environment(name, proxy[name])
	var process := OS.execute_with_pipe(program, escaped(arguments), false)
	for name: String in before:
		if before[name]:
			OS.set_environment(name, before[name])
		else:
			OS.unset_environment(name)
	if not process.is_empty():
		_pid = process.pid
		_pipes = [process.stdio, process.stderr]


## On Windows, Godot puts an argument in quotes if it has one of `_QUOTED`, and escapes nothing.
## This adds what it takes for the program to get each argument as it is here.
static func escaped(arguments: PackedStringArray) -> PackedStringArray:
	if OS.get_name() != "Windows":
		return arguments
	var result := PackedStringArray()
	for argument in arguments:
		var text := RegEx.create_from_string('(\\\\*)"').sub(argument, '$1$1\\"', true)
		var is_quoted := Array(_QUOTED.split()).any(argument.contains)
		if is_quoted or argument.is_empty() or "\t" in argument:
			text += "\\".repeat(text.length() - text.rstrip("\\").length())
			text = text if is_quoted else '"%s"' % text
		result.append(text)
	return result


func is_running() -> bool:
	return _pid != -1


## Returns the lines written since the last call. Call it until [method is_running] is false.
func poll() -> PackedStringArray:
	if not is_running():
		return []
	var known := lines.size()
	var ended := not OS.is_process_running(_pid)
	for index in _pipes.size():
		_read(index, ended)
	if ended:
		exit_code = OS.get_process_exit_code(_pid)
		_pid = -1
	return lines.slice(known)


func kill() -> void:
	if is_running() and OS.is_process_running(_pid):
		OS.kill(_pid)
	_pid = -1


func last_line() -> String:
	return "It did not start." if lines.is_empty() else lines[-1]


func _read(index: int, to_the_end: bool) -> void:
	var text := _unfinished[index]
	var chunk := _pipes[index].get_buffer(4096)
	while not chunk.is_empty():
		text.append_array(chunk)
		chunk = _pipes[index].get_buffer(4096)
	# Decode whole lines only, since a chunk may end inside a character.
	var end := text.size() if to_the_end else text.rfind(10) + 1
	for line in text.slice(0, end).get_string_from_utf8().split("\n", false):
		if not line.strip_edges().is_empty():
			lines.append(line.strip_edges())
	_unfinished[index] = text.slice(end)
