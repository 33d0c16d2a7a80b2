extends "../godot/suite.gd"

const RectCommand := preload("res://addons/rectphys/editor/command.gd")


func test_arguments() -> void:
	var given := [
		"", 'say "hi"', '"', "C:\\my folder\\", 'a\\"b', "x\\", "tab\t\\", "é 蛙", "a=b\\\\"
	]
	var code := "import json, sys; print(json.dumps(sys.argv[1:]))"
	var command := RectCommand.new(OS.get_environment("RECTPHYS_PYTHON"), ["-c", code] + given)
	while command.is_running():
		command.poll()
		OS.delay_msec(10)
	equal(JSON.parse_string(command.last_line()), given)
