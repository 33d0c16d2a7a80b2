@tool
extends "editor_suite.gd"
## The palette, the lines between parts, the inspector's fields, and connecting a signal.

const Pieces := preload("res://addons/rectphys/editor/parts/pieces.gd")

const ZONE := {"kind": RectBody.Kind.STATIC, "sensor": true}


func test_every_piece_is_added_saved_and_accepted_by_the_engine() -> void:
	await open_level()
	for piece: String in Pieces.ALL:
		if piece == "HUD":
			press("Build/HUD")
		else:
			control("Build/Pieces")._drop(Vector2(200, 200), {"piece": piece})
		check(control("Build/" + piece).icon.get_width() >= 16)
	await save_and_reload()
	equal(world.get_child_count(), Pieces.ALL.size())  # with two portals, and no HUD
	check(level.get_node("HUD") is RectHud)
	equal([node("Portal").parts[0].to, node("Portal2").parts[0].to], [^"../Portal2", ^"../Portal"])
	check(node("Hero/Camera") is Camera2D and node("Enemy").parts[0].stompable)
	plugin.simulation.step()
	equal([plugin.simulation.is_open, plugin.simulation.notice], [true, ""])


func test_a_piece_is_dropped_onto_a_floor_of_a_scene_with_no_world() -> void:
	world.free()
	await open_level()
	await _drop_piece("Ground", Vector2(200, 308))
	await choose_view("Side View")
	world = level.get_node("World")
	await _drop_piece("Spikes", Vector2(220, 290))
	equal(
		[node("Ground").position, node("Spikes").position], [Vector2(200, 308), Vector2(220, 296)]
	)
	await undo()
	await undo()
	equal(level.get_child_count(), 0)
	await redo()
	equal(level.get_node("World/Ground").owner, level)


func test_lines_join_the_ends_of_a_channel_and_of_a_portal() -> void:
	_piece("Key", Vector2(50, 50))
	_piece("Switch", Vector2(100, 50))
	_piece("Door", Vector2(150, 50))
	_piece("Coin", Vector2(200, 50))
	_piece("Lift", Vector2(250, 50)).path_channel = "coins"
	_piece("Portal", Vector2(300, 50)).parts[0].to = ^"../Key"
	await open_level()
	equal(_lines(), [[50, 150], [100, 150], [200, 250], [300, 50]])
	await select([node("Door")])
	var field := await field_of(node("Door"), "channel")
	var list: OptionButton = field.find_children("*", "OptionButton", true, false)[0]
	var names := range(list.item_count).map(list.get_item_text)
	check("coins" in names and "door" in names, names)
	list.item_selected.emit(names.find("coins"))
	await idle()
	equal(_lines(), [[200, 150], [200, 250], [300, 50]])


func test_a_part_is_added_in_the_inspector_and_shows_its_settings() -> void:
	body("Thing", Vector2(100, 100))
	await open_level()
	await add_part(node("Thing"), "Water")
	check(node("Thing").parts[0] is RectWater and node("Thing").sensor)
	equal(node("Thing").kind, RectBody.Kind.STATIC)
	check(await field_of(node("Thing"), "buoyancy") != null)
	await field_of(node("Thing").get_parent(), "gravity")
	check(await field_of(node("Thing"), "buoyancy") != null, "when it is selected again")
	await undo()
	equal([node("Thing").parts, node("Thing").sensor], [[], false])


func test_a_behaviours_parameters_are_typed_fields() -> void:
	body("Herald", Vector2(100, 100), {"behaviour": "res://tests/bridge/herald.py"})
	await open_level()
	var reach := await field_of(node("Herald"), "reach")
	var kinds := reach.get_parent().get_children().map(func(field): return field.get_class())
	equal(
		kinds.map(func(kind): return kind.trim_prefix("EditorProperty")),
		["NodePath", "Float", "Integer", "Text", "Vector2"]
	)
	var slider: Range = reach.find_children("*", "EditorSpinSlider", true, false)[0]
	equal([slider.value, reach.tooltip_text], [20.0, "how near it must be"])
	slider.value = 7.5
	await idle()
	equal(node("Herald").behaviour_parameters, {"reach": 7.5})
	history().undo()
	await idle()
	equal(node("Herald").behaviour_parameters, {})


func test_the_parts_warnings_reach_the_scene_dock() -> void:
	solid("Floor", Vector2(200, 308), Vector2(400, 16))
	_piece("Hero", Vector2(100, 292)).controller.jump_action = &"leap"
	_piece("Door", Vector2(200, 276))
	_piece("Portal", Vector2(300, 276))
	await open_level()
	await until(plugin.warnings.is_up_to_date)
	for path: String in ["Hero", "Door", "Portal"]:
		equal(node(path)._get_configuration_warnings().size(), 1)
	await paint("Key", Vector2(150, 250))
	await until(plugin.warnings.is_up_to_date)
	equal(node("Door")._get_configuration_warnings(), PackedStringArray())


func test_a_duplicate_has_parts_of_its_own() -> void:
	_piece("Door", Vector2(150, 150))
	await open_level()
	await click(Vector2(150, 160))
	await _shortcut(KEY_D)
	node("Door2").parts[0].channel = "other"
	await save_and_reload()
	equal([node("Door").parts[0].channel, node("Door2").parts[0].channel], ["door", "other"])


func test_the_radius_and_the_offset_have_handles() -> void:
	solid("Box", Vector2(200, 200), Vector2(64, 32))
	await open_level()
	await select([node("Box")])
	var gap := 17.5 / plugin.RectHandles.Scene.view().get_scale().x
	await drag(Vector2(232, 184 - gap), Vector2(100, 184 - gap))
	await drag(Vector2(168, 216 + gap), Vector2(178, 200 + gap))
	equal([node("Box").corner_radius, node("Box").shape_offset], [16.0, Vector2(10, -16)])
	await drag(Vector2(242, 184), Vector2(252, 184))
	equal([node("Box").size, node("Box").position], [Vector2(74, 32), Vector2(205, 200)])
	for _edit in 3:
		await undo()
	equal([node("Box").corner_radius, node("Box").shape_offset], [0.0, Vector2.ZERO])


func test_a_spring_shows_where_it_throws_the_hero() -> void:
	solid("Floor", Vector2(200, 308), Vector2(800, 16))
	_piece("Hero", Vector2(0, 292))
	_piece("Spring", Vector2(200, 296))
	await open_level()
	await select([node("Spring")])
	await until(func() -> bool: return plugin.jumps.fall != null)
	near(Array(plugin.jumps.fall.points).map(func(point): return point.y).min(), 284.0 - 96, 1.0)
	var ends := plugin.jumps.arcs.map(func(arc): return arc.points[-1])
	check(ends[0].x < 140 and ends[1].x > 260 and ends[1].y == 292, ends)


func test_the_jump_preview_dashes_and_meets_parts() -> void:
	solid("Floor", Vector2(200, 308), Vector2(1200, 16))
	_piece("Hero", Vector2(200, 292)).controller.dash_distance = 48
	_piece("Spikes", Vector2(50, 296)).size.x = 220
	_piece("Coin", Vector2(204, 280))
	await open_level()
	for _twice in 2:
		await select([])
		await select([node("Hero")])
		await until(func() -> bool: return not plugin.jumps.arcs.is_empty())
		var arcs := plugin.jumps.arcs
		equal(arcs.map(func(arc): return arc.ending), ["dies", "dies", "", "", "dies", ""])
		check(arcs[5].points[-1].x > arcs[3].points[-1].x + 20)


func test_simulate_runs_parts() -> void:
	solid("Floor", Vector2(200, 308), Vector2(400, 16))
	_piece("Hero", Vector2(100, 200))
	_piece("Key", Vector2(100, 260))
	_piece("Door", Vector2(200, 276))
	_piece("Crate", Vector2(200, 244))
	await open_level()
	plugin.simulation.seek(90)
	equal(plugin.simulation.position_of(node("Crate")), Vector2(200, 292))
	check(not plugin.simulation.position_of(node("Door")).is_finite())
	check(not plugin.simulation.position_of(node("Key")).is_finite())
	equal(control("Build/Notice").text, "Channels: door 1")
	plugin.simulation.seek(2)
	equal(plugin.simulation.position_of(node("Key")), Vector2(100, 260))


func test_a_tile_set_gets_a_layer_for_parts() -> void:
	add(world, TileMapLayer.new(), {"name": "Tiles", "tile_set": TileSet.new()})
	await open_level()
	await select([node("Tiles")])
	use_tool("Add Parts to Tiles")
	equal(node("Tiles").tile_set.get_custom_data_layer_type(0), TYPE_OBJECT)
	check(not has_tool("Add Parts to Tiles"))


func test_connecting_a_signal_writes_to_a_new_script_and_not_to_the_addon() -> void:
	var ours := "res://addons/rectphys/nodes/rect_world.gd"
	var before := FileAccess.get_file_as_string(ours)
	world.gravity = Vector2(0, 5)
	body("Zone", Vector2(100, 100), ZONE)
	await open_level()
	await select([node("Zone")])
	EditorInterface.edit_node(node("Zone"))
	await idle()
	var dock := root.find_children("*", "ConnectionsDock", true, false)[0]
	var list: Tree = dock.find_children("*", "Tree", true, false)[0]
	var item := list.get_root()
	while not item.get_text(0).begins_with("entered("):
		item = item.get_next_in_tree()
	item.select(0)
	list.item_activated.emit()
	await idle()
	dock.find_children("*", "ConnectDialog", true, false)[0].get_ok_button().pressed.emit()
	await idle()
	await save_and_reload()
	equal(FileAccess.get_file_as_string(ours), before)
	var code := FileAccess.get_file_as_string(world.get_script().resource_path)
	check(code.begins_with("extends RectWorld\n") and "func _on_zone_entered(" in code, code)
	equal(
		[world.gravity, node("Zone").get_signal_connection_list("entered").size()],
		[Vector2(0, 5), 1]
	)
	EditorInterface.set_main_screen_editor("2D")


func _piece(name: String, position: Vector2) -> RectBody:
	return add(world, Pieces.make(name), {"position": position})


func _lines() -> Array:
	return Array(plugin.part_painter.lines(true)).map(
		func(line): return [int(line.from.x), int(line.to.x)]
	)


## With no window, Godot does not know where the pointer is when it drops.
func _drop_piece(piece: String, at: Vector2) -> void:
	var on_canvas := EditorInterface.get_editor_viewport_2d().global_canvas_transform * at
	control("Build/Pieces")._drop(on_canvas, {"piece": piece})
	await idle()
