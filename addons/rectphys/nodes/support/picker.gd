extends RefCounted
## Gives a body the mouse's signals, through a hidden Area2D that Godot's own picking finds.

const Outlines := preload("../../sync/outlines.gd")

const _SIGNALS: Array[StringName] = [&"input_event", &"mouse_entered", &"mouse_exited"]
const _METHODS: Array[StringName] = [&"_input_event", &"_mouse_enter", &"_mouse_exit"]

static var _overriders: Dictionary[Script, bool] = {}


static func serve(id: int) -> void:
	var body := instance_from_id(id) as RectBody
	if body == null or not (_SIGNALS.any(body.has_connections) or _overrides(body.get_script())):
		return
	var area := Area2D.new()
	area.monitoring = false
	area.monitorable = false
	area.collision_layer = body.collision_layer
	area.collision_mask = 0
	for part: RectBody in (
		[body] + body.rectphys_binding.pieces.map(func(each: Object) -> Node: return each.body)
	):
		var outline := CollisionPolygon2D.new()
		var place := (
			Transform2D.IDENTITY if part == body else (part.get_parent() as Node2D).transform
		)
		outline.polygon = place * Outlines.of_body(part)
		area.add_child(outline)
	for index in _SIGNALS.size():
		area.connect(_SIGNALS[index], _pass_on.bind(body, index))
	body.add_child(area, false, Node.INTERNAL_MODE_BACK)


static func _pass_on(...arguments: Array) -> void:
	var index: int = arguments.pop_back()
	var body: RectBody = arguments.pop_back()
	if body.get(&"input_pickable") and body.enabled:
		body.callv(_METHODS[index], arguments)
		body.emit_signal.callv([_SIGNALS[index]] + arguments)


## A script's list of methods has one that it overrides twice.
static func _overrides(script: Script) -> bool:
	if script not in _overriders:
		var is_mouse := func(method: Dictionary) -> bool: return method.name in _METHODS
		_overriders[script] = (
			script.get_script_method_list().filter(is_mouse).size() > _METHODS.size()
		)
	return _overriders[script]
