@tool
extends "../godot/suite.gd"
## The base of suites that run inside the real editor, as `godot --editor -s`.
##
## A case builds a level under `world`, opens it with `open_level`, and then acts as a designer
## does: with the mouse in the 2D viewport, and with the panel's buttons.
##
## Starting the editor is dear, so one run goes from suite to suite: the arguments "parts.gd",
## "test_a", "copies.gd", "test_b" run those two cases. Only a tool can take a script's place there.

const RectEditorMessages := preload("res://addons/rectphys/editor/wire/messages.gd")
const Plugin := preload("res://addons/rectphys/plugin.gd")

var plugin: Plugin
var level: Node2D
var world: RectWorld


func _run() -> void:
	root.size = Vector2i(1800, 1200)
	await idle(5)
	await until(func() -> bool: return not EditorInterface.get_resource_filesystem().is_scanning())
	await idle(30)
	while EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()
		await idle()
	await start_engine()
	var arguments := Array(OS.get_cmdline_user_args())
	if arguments and arguments[0].ends_with(".gd"):
		_go_on(arguments)
	else:
		await super()


func _go_on(arguments: Array) -> void:
	OS.low_processor_usage_mode_sleep_usec = 20000  # so that waiting costs few frames
	_find_plugin()
	while arguments and not arguments[0].ends_with(".gd"):
		var began := Time.get_ticks_msec()
		await _run_case(arguments[0])
		print("%s took %d ms" % [arguments.pop_front(), Time.get_ticks_msec() - began])
	if arguments:
		set_script.call_deferred(load("res://tests/editor".path_join(arguments.pop_front())))
		call_deferred(&"_go_on", arguments)
	else:
		print("@@finished")
		quit()


func _run_case(name: String) -> void:
	level = Node2D.new()
	level.name = "Level"
	world = add(level, RectWorld.new(), {"name": "World"})
	await super(name)
	plugin.dock.show_page("Build")
	if EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()
	else:
		level.free()
	await idle()


## A headless editor does not start the engine by itself.
func start_engine() -> void:
	_find_plugin()
	press("Engine/Restart")
	await until(func() -> bool: return plugin.engine.state != plugin.engine.RectState.BUSY, 300)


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
	var path := "res://level_%d_%d.tscn" % [OS.get_process_id(), Time.get_ticks_usec()]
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


## The editor would sleep between these frames.
func idle(count: int = 3) -> void:
	var sleep := OS.low_processor_usage_mode_sleep_usec
	OS.low_processor_usage_mode_sleep_usec = 0
	for _frame in count:
		await process_frame
	OS.low_processor_usage_mode_sleep_usec = sleep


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


## A path is a page of the panel, and a control on it or on its timeline. It opens that page for
## the timeline, which otherwise is another's.
func control(path: String) -> Node:
	var page := plugin.dock.get_child(0).get_child(1).get_node(path.get_slice("/", 0))
	var found := page.find_child(path.get_slice("/", 1), true, false) if "/" in path else page
	if found != null:
		return found
	plugin.dock.show_page(page.name)
	return plugin.dock.find_child("Timeline", true, false).get_node(path.get_slice("/", 1))


func press(path: String) -> void:
	plugin.dock.show_page(path.get_slice("/", 0))
	if control(path).disabled:
		check(false, path + " is disabled")
	control(path).pressed.emit()


func has_tool(text: String) -> bool:
	var menu: PopupMenu = control("Build/Tools").get_popup()
	control("Build/Tools").about_to_popup.emit()
	return not menu.is_item_disabled(item_of(menu, text))


func use_tool(text: String) -> void:
	if not has_tool(text):
		check(false, text + " is disabled")
	var menu: PopupMenu = control("Build/Tools").get_popup()
	menu.index_pressed.emit(item_of(menu, text))


func item_of(menu: Object, text: String) -> int:
	return range(menu.item_count).map(menu.get_item_text).find(text)


## Takes a piece from the palette, and clicks or drags with it.
func paint(piece: String, from: Vector2, to := Vector2.INF) -> void:
	press("Build/" + piece)
	if to.is_finite():
		await drag(from, to)
	else:
		await click(from)


## Drags from the knob of a body, or with "" of the selection.
func join(source: String, target: String) -> void:
	if source:
		await select([node(source)])
	var view := EditorInterface.get_editor_viewport_2d().global_canvas_transform
	await drag(view.affine_inverse() * plugin.building.joiner.knob(), node(target).global_position)


## All those of the Scene dock.
func warnings() -> Array:
	await until(plugin.warnings.is_up_to_date)
	var found := []
	for each: Node in [world] + Array(world.find_children("*", "RectBody", true, false)):
		found.append_array(each._get_configuration_warnings())
	return found


## Answers "Side View or Top-Down?".
func choose_view(view: String) -> void:
	check(plugin.building.dialog.visible)
	plugin.building.dialog.find_child(view, true, false).pressed.emit()
	await idle()


func new_level(view: String, name := "") -> void:
	if not level.is_inside_tree():
		level.free()
	press("Build/New Level")
	if name:
		plugin.building.dialog.find_child("Name", true, false).text = name
	await choose_view(view)
	await _take_open_level()


## The inspector's fields for a node, from the top.
func fields_of(object: Node) -> Array[Node]:
	if selected() != [object] or EditorInterface.get_inspector().get_edited_object() != object:
		await select([object])
		EditorInterface.edit_node(object)
		await idle()
	return EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false).filter(
		func(field: EditorProperty) -> bool: return field.visible
	)


func field_of(object: Node, property: String) -> EditorProperty:
	for field: EditorProperty in await fields_of(object):
		if field.get_edited_property() == property:
			return field
	return null


## Enters a value in the first field of the inspector that has this label.
func set_field(object: Node, label: String, value: Variant) -> void:
	for field: EditorProperty in await fields_of(object):
		if field.label == label:
			field.emit_changed(field.get_edited_property(), value)
			await idle()
			return
	check(false, "%s shows no %s" % [object.name, label])


func add_part(object: Node, part: String) -> void:
	await fields_of(object)
	var menu: PopupMenu = (
		EditorInterface.get_inspector().find_child("AddPart", true, false).get_popup()
	)
	menu.index_pressed.emit(item_of(menu, part))
	await idle()


## The lines below Explore's verdict.
func findings() -> Array[TreeItem]:
	return control("Explore/Findings").get_root().get_children()


func click_finding(index: int) -> void:
	findings()[index].select(0)
	await idle()


func explore(states := 4000) -> String:
	plugin.exploring.explorer.budget = RectEditorMessages.RectBudget.new(null, states)
	press("Explore/Explore")
	await until(func() -> bool: return not plugin.exploring.explorer.is_searching(), 120)
	await idle(1)
	return control("Explore/Verdict").text


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(level))


func _shortcut(code: Key, with_shift := false, with_control := true) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = code
		event.pressed = pressed
		event.command_or_control_autoremap = with_control
		event.shift_pressed = with_shift
		root.push_input(event)
	await idle()


func key(code: Key, with_shift := false) -> void:
	await _shortcut(code, with_shift, false)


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


func mouse_motion(to: Vector2, by := Vector2.ZERO) -> void:
	var motion := InputEventMouseMotion.new()
	motion.relative = by
	motion.position = _on_screen(to)
	motion.button_mask = MOUSE_BUTTON_MASK_LEFT
	root.push_input(motion)


func mouse_button(at: Vector2, button: MouseButton, pressed: bool, with_shift := false) -> void:
	var event := InputEventMouseButton.new()
	event.shift_pressed = with_shift
	event.position = _on_screen(at)
	event.button_index = button
	event.pressed = pressed
	root.push_input(event)
	await idle()


func _find_plugin() -> void:
	for each in root.find_children("*", "EditorPlugin", true, false):
		if each is Plugin:
			plugin = each


func _on_screen(point: Vector2) -> Vector2:
	var viewport := EditorInterface.get_editor_viewport_2d()
	return viewport.get_parent().global_position + viewport.global_canvas_transform * point


func _take_open_level() -> void:
	await idle(6)
	level = EditorInterface.get_edited_scene_root()
	world = level.get_node_or_null("World")
	await select([])
