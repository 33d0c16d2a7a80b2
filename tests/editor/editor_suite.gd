extends "../godot/suite.gd"
## The base of suites that run inside the real editor, as `godot --editor -s`.
##
## A case builds a level under `world`, opens it with `open_level`, and then acts as a designer
## does: with the mouse in the 2D viewport, and with the panel's buttons.

const EditorMessages := preload("res://addons/rectphys/editor/wire/messages.gd")
const Plugin := preload("res://addons/rectphys/plugin.gd")

var plugin: Plugin
var level: Node2D
var world: RectWorld

var _levels_made := 0


func _run() -> void:
	root.size = Vector2i(1800, 1200)
	await idle(5)
	await until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	EditorInterface.get_editor_settings().set_setting(
		"interface/editor/unfocused_low_processor_mode_sleep_usec", 1000
	)
	await idle(30)
	while EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()
		await idle()
	await start_engine()
	await super()


func _run_case(name: String) -> void:
	level = Node2D.new()
	level.name = "Level"
	world = add(level, RectWorld.new(), {"name": "World"})
	await super(name)
	if EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()
	else:
		level.free()
	await idle()


## A headless editor does not start the engine by itself.
func start_engine() -> void:
	for each in root.find_children("*", "EditorPlugin", true, false):
		if each is Plugin:
			plugin = each
	press("Engine/Restart")
	await until(func() -> bool: return plugin.engine.state != plugin.engine.State.BUSY, 300)


func body(name: String, position: Vector2, properties: Dictionary = {}) -> RectBody:
	return add_body(world, position, properties.merged({"name": name}))


func solid(name: String, position: Vector2, size: Vector2) -> RectBody:
	return body(name, position, {"size": size, "kind": RectBody.Kind.STATIC})


## The node at that path under the open level's world.
func node(path: String) -> Node:
	return world.get_node(path)


func pack(top: Node, path: String) -> void:
	for each in top.find_children("*", "", true, false):
		if each.owner == null and each.get_parent() is not TileMap:  # which makes its own layers
			each.owner = top
	var scene := PackedScene.new()
	scene.pack(top)
	ResourceSaver.save(scene, path)
	top.free()


func open_level() -> void:
	_levels_made += 1
	var path := "res://level_%d_%d.tscn" % [OS.get_process_id(), _levels_made]
	pack(level, path)
	EditorInterface.open_scene_from_path(path)
	EditorInterface.set_main_screen_editor("2D")
	await _take_open_level()


func save_and_reload() -> void:
	var path := level.scene_file_path
	EditorInterface.save_scene_as(path, false)
	EditorInterface.close_scene()
	await idle()
	EditorInterface.open_scene_from_path(path)
	await _take_open_level()


func idle(count: int = 3) -> void:
	for _frame in count:
		await process_frame


func until(condition: Callable, seconds: float = 30) -> void:
	var deadline := Time.get_ticks_msec() + seconds * 1000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await process_frame
	if not condition.call():
		check(false, "timed out")


func select(nodes: Array) -> void:
	EditorInterface.get_selection().clear()
	for each: Node in nodes:
		EditorInterface.get_selection().add_node(each)
	await idle()


func selected() -> Array:
	return EditorInterface.get_selection().get_selected_nodes()


func control(path: String) -> Control:
	return plugin.dock.get_child(0).get_node(path)


func press(path: String) -> void:
	if control(path).disabled:
		check(false, path + " is disabled")
	control(path).pressed.emit()


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(level))


## Presses a key with Ctrl held.
func _shortcut(key: Key, with_shift: bool = false) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = pressed
		event.command_or_control_autoremap = true
		event.shift_pressed = with_shift
		root.push_input(event)
	await idle()


func undo() -> void:
	await _shortcut(KEY_Z)


func redo() -> void:
	await _shortcut(KEY_Z, true)


## Points are in the level's global space.
func click(at: Vector2, button: MouseButton = MOUSE_BUTTON_LEFT) -> void:
	await mouse_button(at, button, true)
	await mouse_button(at, button, false)


func drag(from: Vector2, to: Vector2) -> void:
	await mouse_button(from, MOUSE_BUTTON_LEFT, true)
	for fraction: float in [0.4, 0.7, 1.0]:
		mouse_motion(from.lerp(to, fraction))
		await idle(1)
	await mouse_button(to, MOUSE_BUTTON_LEFT, false)


func mouse_motion(to: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = _on_screen(to)
	motion.button_mask = MOUSE_BUTTON_MASK_LEFT
	root.push_input(motion)


func mouse_button(at: Vector2, button: MouseButton, pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.position = _on_screen(at)
	event.button_index = button
	event.pressed = pressed
	root.push_input(event)
	await idle()


func _on_screen(point: Vector2) -> Vector2:
	var viewport := EditorInterface.get_editor_viewport_2d()
	return viewport.get_parent().global_position + viewport.global_canvas_transform * point


func _take_open_level() -> void:
	await idle(6)
	level = EditorInterface.get_edited_scene_root()
	world = level.get_node_or_null("World")
	await select([])
