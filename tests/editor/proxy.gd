@tool
extends "editor_suite.gd"
## Downloads go through the proxy in the editor's settings, which here is a socket of this test's.

const RectCommand := preload("res://addons/rectphys/editor/command.gd")
const Proxy := preload("res://addons/rectphys/editor/proxy.gd")


func test_godot_and_the_programs_that_it_runs_use_the_editors_proxy() -> void:
	var proxy := TCPServer.new()
	var site := TCPServer.new()
	proxy.listen(0, "127.0.0.1")
	site.listen(0, "127.0.0.1")
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("network/http_proxy/host", "127.0.0.1")
	settings.set_setting("network/http_proxy/port", proxy.get_local_port())

	var request := HTTPRequest.new()
	root.add_child(request)
	Proxy.apply_to(request)
	request.request("https://127.0.0.1:%d/" % site.get_local_port())
	await until(
		func() -> bool: return proxy.is_connection_available() or site.is_connection_available()
	)
	check(proxy.is_connection_available() and not site.is_connection_available())
	request.free()

	var before := OS.get_environment("https_proxy")
	var code := "import urllib.request as r; print(r.getproxies()['https'])"
	var command := RectCommand.new(OS.get_environment("RECTPHYS_PYTHON"), ["-c", code])
	while command.is_running():
		command.poll()
		await idle()
	equal(command.last_line(), "http://127.0.0.1:%d" % proxy.get_local_port())
	equal(OS.get_environment("https_proxy"), before)
	settings.set_setting("network/http_proxy/host", "")
