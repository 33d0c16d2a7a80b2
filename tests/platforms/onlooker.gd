extends Node
## An autoload. With `-- --watch` in a browser, it tells the page what a player would see, in
## `window.seen`, and opens any scene that the page names in `window.wanted`.

var _attacks := 0
var _jumps := 0
var _world: RectWorld


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	set_process("--watch" in OS.get_cmdline_user_args())


func _process(_delta: float) -> void:
	var scene := get_tree().current_scene
	var wanted: Variant = JavaScriptBridge.eval("window.wanted?.pop()")
	if wanted is String:
		get_tree().change_scene_to_file(wanted)
	elif scene != null:
		var seen := {"scene": scene.scene_file_path, "id": str(scene.get_instance_id())}
		seen["buttons"] = _buttons(scene)
		seen.merge(_play(scene))
		JavaScriptBridge.eval("window.seen = " + JSON.stringify(seen))


func _buttons(scene: Node) -> Dictionary:
	var places := {}
	for button: Button in scene.find_children("*", "Button", true, false):
		if button.is_visible_in_tree():
			places[button.name] = _on_page(button, button.size / 2)
	var touch: Control = scene.find_child("Touch", true, false)
	if touch != null and touch.is_visible_in_tree():
		places["Stick"] = _on_page(touch, touch.place_of_stick())
		for index: int in touch.buttons.size():
			places[touch.buttons.keys()[index]] = _on_page(touch, touch.place_of_button(index))
	return places


func _play(scene: Node) -> Dictionary:
	var world: RectWorld = scene.get_node_or_null("World")
	if world == null or not world.is_running():
		return {}
	var hero: RectBody = world.get_node("Hero")
	if world != _world:
		_world = world
		_attacks = 0
		_jumps = 0
		hero.weapon_used.connect(func(_cell: Vector2i) -> void: _attacks += 1)
		world.stepped.connect(func() -> void: _jumps += int(hero.get_body_state() == "jump"))
	var place := [hero.position.x, hero.position.y]
	return {"tick": world.tick, "hero": place, "Attack": _attacks, "Jump": _jumps}


func _on_page(control: Control, point: Vector2) -> Array:
	var to_window := get_tree().root.get_final_transform()
	var place := to_window * control.get_global_transform_with_canvas() * point
	place /= DisplayServer.screen_get_scale()
	return [place.x, place.y]
