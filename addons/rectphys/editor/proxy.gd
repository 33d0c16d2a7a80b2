@tool
extends RefCounted
## The proxy that downloads go through: the one in the editor's settings, or the environment's.

const _VARIABLES := ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"]


## The variables that give the editor's proxy to pip, npm and conda. Empty if it has none.
static func variables() -> Dictionary[String, String]:
	var result: Dictionary[String, String] = {}
	var address := _of_editor()
	for name: String in _VARIABLES if address else []:
		result[name] = "http://" + address
	return result


static func apply_to(request: HTTPRequest) -> void:
	var address := _of_editor()
	if address:
		var found := _split(address)
		request.set_http_proxy(found.strings[1], found.strings[2].to_int())
	for name: String in _VARIABLES.slice(0, 2):
		address = address if address else OS.get_environment(name)
	var proxy := _split(address)
	if proxy:
		request.set_https_proxy(proxy.strings[1], proxy.strings[2].to_int())


## As host:port, or "".
static func _of_editor() -> String:
	if not Engine.is_editor_hint():
		return ""
	var settings: Object = Engine.get_singleton(&"EditorInterface").get_editor_settings()
	var host := str(settings.get_setting("network/http_proxy/host")).strip_edges()
	host = host.trim_prefix("http://").trim_suffix("/")
	var address := "%s:%d" % [host, settings.get_setting("network/http_proxy/port")]
	return address if host and _split(address) else ""


static func _split(address: String) -> RegExMatch:
	return RegEx.create_from_string("([^/@:]+):(\\d+)/?$").search(address)
