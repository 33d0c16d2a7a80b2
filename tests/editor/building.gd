@tool
extends "editor_suite.gd"
## New levels, painting, joining, and a designer's own scenes in the palette.

const Pieces := preload("res://addons/rectphys/editor/parts/pieces.gd")


## The Python side then plays both in the running game.
func test_each_new_level_has_no_warning_and_can_be_finished() -> void:
	var paths := []
	for view: String in ["Side View", "Top-Down"]:
		await new_level(view)
		equal(world.gravity == Vector2.ZERO, view == "Top-Down")
		var verdict := await explore()
		check(verdict.begins_with("Can be finished") and "soft lock" not in verdict, verdict)
		equal(await warnings(), [])
		paths.append(level.scene_file_path)
		EditorInterface.close_scene()
		await idle()
		level = Node2D.new()
	report("new_levels", paths)


func test_a_new_level_replaces_no_file() -> void:
	await new_level("Top-Down", " mein Verlies.tscn ")
	equal(level.scene_file_path, "res://mein Verlies.tscn")
	var saved := FileAccess.get_file_as_string(level.scene_file_path)
	for each: Array in [["mein Verlies", "is there already"], ["../up", "none of"], [" ", "name"]]:
		await new_level("Side View", each[0])
		check(each[1] in plugin.building.dialog.find_child("Problem", true, false).text)
		plugin.building.dialog.hide()
	equal(FileAccess.get_file_as_string("res://mein Verlies.tscn"), saved)


func test_the_first_piece_asks_for_the_view() -> void:
	world.free()
	await open_level()
	await paint("Ground", Vector2(100, 100), Vector2(200, 100))
	await choose_view("Top-Down")
	equal(level.get_node("World").gravity, Vector2.ZERO)
	equal(_box(level.get_node("World/Ground")), Rect2(96, 96, 112, 16))


func test_a_drag_paints_a_row_or_a_long_piece_as_one_step_of_undo() -> void:
	await open_level()
	await paint("Ground", Vector2(300, 310), Vector2(40, 330))
	await paint("Spikes", Vector2(100, 292), Vector2(180, 296))
	await paint("Coin", Vector2(100, 200), Vector2(180, 206))
	equal(
		[_box(node("Ground")), _box(node("Spikes"))],
		[Rect2(32, 304, 272, 32), Rect2(96, 296, 96, 8)]
	)
	equal(
		selected().map(func(coin: Node2D) -> Vector2: return coin.position),
		range(100, 181, 16).map(func(x: int) -> Vector2: return Vector2(x, 200))
	)
	equal([history().get_history_count(), plugin.building.brush.piece], [3, ""])
	await undo()
	equal(world.get_child_count(), 2)
	await redo()
	await paint("Brick", Vector2(340, 100), Vector2(372, 116))
	equal(selected().size(), 6)
	await paint("Lift", Vector2(400, 300), Vector2(404, 200))
	await save_and_reload()
	equal(
		[node("Lift").waypoints[0], node("Coin6").position], [Vector2(0, -100), Vector2(180, 200)]
	)
	check(node("Coin").parts[0] != node("Coin2").parts[0])


func test_shift_keeps_the_piece_in_hand_and_escape_or_a_right_click_cancels() -> void:
	world.scale = Vector2(2, 2)
	await open_level()
	press("Build/Coin")
	for x: int in [100, 200]:
		await mouse_button(Vector2(x, 100), MOUSE_BUTTON_LEFT, true)
		await mouse_button(Vector2(x, 100), MOUSE_BUTTON_LEFT, false, true)
	equal([node("Coin").position, node("Coin2").position], [Vector2(50, 50), Vector2(100, 50)])
	await mouse_button(Vector2(300, 300), MOUSE_BUTTON_LEFT, true)
	await key(KEY_ESCAPE)
	await mouse_button(Vector2(400, 300), MOUSE_BUTTON_LEFT, false)
	press("Build/Coin")
	await click(Vector2(300, 300), MOUSE_BUTTON_RIGHT)
	equal([world.get_child_count(), control("Build/Coin").button_pressed], [2, false])


func test_the_level_takes_clicks_again_after_a_drag_from_the_palette() -> void:
	body("Crate", Vector2(100, 100))
	await open_level()
	plugin.dock.make_visible()
	await idle()
	var to_level := plugin.RectHandles.Scene.view().affine_inverse()
	var button: Vector2 = control("Build/Key").get_global_rect().get_center()
	var from := to_level * (button - plugin.RectHandles.Scene.canvas().global_position)
	await mouse_button(from, MOUSE_BUTTON_LEFT, true)
	for to: Vector2 in [from + Vector2(0, -30), Vector2(300, 200)]:
		mouse_motion(to, Vector2(0, -30))
		await idle(1)
	check(root.gui_is_dragging())
	await mouse_button(Vector2(300, 200), MOUSE_BUTTON_LEFT, false)
	await click(Vector2(100, 100))
	equal(selected(), [node("Crate")])


func test_a_drag_joins_each_key_to_its_own_door() -> void:
	_pieces(["Key", "Switch", "Door", "Locked Door", "Lift", "Key"])
	await open_level()
	await join("Key", "Door")
	equal(_links(), ["Key>Door", "Switch>LockedDoor", "Key2>LockedDoor"])
	equal(control("Build/Notice").text, "Door now waits for Key.")
	press("Build/Join")
	await drag(node("Lift").position, node("Switch").position)
	equal(_links(), ["Key>Door", "Switch>Lift", "Key2>LockedDoor"])
	await join("Key2", "Door")
	equal([_links(), node("Door").parts[0].count], [["Key>Door", "Key2>Door", "Switch>Lift"], 2])
	await undo()
	equal(node("Door").parts[0].count, 1)
	press("Build/Join")
	await drag(node("Key").position, Vector2(300, 300))
	check(control("Build/Notice").text.begins_with("Nothing was joined"))
	await save_and_reload()
	equal(_links(), ["Key>Door", "Switch>Lift", "Key2>LockedDoor"])


func test_a_click_with_ground_makes_one_block_in_a_top_down_level() -> void:
	world.gravity = Vector2.ZERO
	await open_level()
	await paint("Ground", Vector2(100, 70))
	equal(_box(node("Ground")), Rect2(96, 64, 16, 16))


func test_an_enemy_that_is_put_on_a_spawner_is_what_it_makes() -> void:
	_pieces(["Goal", "Knight"])
	await open_level()
	await paint("Spawner", Vector2(200, 100))
	await join("Spawner", "Goal")
	equal(control("Build/Notice").text, "Goal now waits for the first from Spawner.")
	equal(_links(false), ["Spawner>Goal"])
	for piece: String in ["Enemy Tank", "Enemy Tank", "Enemy"]:
		await paint(piece, Vector2(203, 98))
		equal(control("Build/Notice").text, "Spawner now makes copies of %s." % piece)
		equal(_links(false), ["Spawner>Goal"])
	await undo()
	await undo()
	await save_and_reload()
	equal(node("Spawner").get_children(), [node("Spawner/EnemyTank")])
	equal([node("Spawner").parts[0].template, world.get_child_count()], [^"EnemyTank", 3])
	equal(await warnings(), [])


func test_a_template_that_is_chosen_in_the_inspector_replaces_the_one_on_the_spawner() -> void:
	_pieces(["Enemy Tank"])
	await open_level()
	await paint("Spawner", Vector2(200, 100))
	await set_field(node("Spawner"), "Template Node", ^"Chaser")
	equal(node("Spawner").get_child_count(), 1)
	await set_field(node("Spawner"), "Template Node", ^"../EnemyTank")
	equal(node("Spawner").get_child_count(), 0)
	await undo()
	equal([node("Spawner/Chaser").owner, node("Spawner").parts[0].template], [level, ^"Chaser"])


func test_a_badge_does_not_cover_a_keyhole_or_call_spikes_a_door() -> void:
	_pieces(["Door", "Locked Door", "Timed Spikes"])
	var badges := world.get_children().map(
		func(each: RectBody) -> int:
			return each.parts.filter(plugin.part_painter._needs_badge.bind(each)).size()
	)
	equal(badges, [1, 0, 1])


func test_spawners_that_share_a_template_elsewhere_are_joined_by_their_knobs() -> void:
	_pieces(["Goal", "Enemy Tank", "Spawner", "Spawner"])
	for each: Array in [["Spawner", 2], ["Spawner2", 3]]:
		node(each[0]).parts[0].template = ^"../EnemyTank"
		node(each[0]).parts[0].total = each[1]
	await open_level()
	await join("Spawner", "Goal")
	equal(node("Goal").parts[0].count, 5)
	check("all 2 from Spawner and all 3 from Spawner2" in control("Build/Notice").text)


func test_a_scene_of_ones_own_is_painted_joined_and_tuned_apart_from_its_twins() -> void:
	pack(Pieces.make("Key"), "res://gold_key.tscn")
	pack(add(stage, Control.new(), {"name": "Menu"}), "res://menu.tscn")
	_pieces(["Door"])
	await open_level()
	var files := ["res://gold_key.tscn", "res://menu.tscn", level.scene_file_path]
	control("Build/Pieces")._drop_data(Vector2.ZERO, {"type": "files", "files": files})
	equal(control("Build/Notice").text, "menu.tscn is no 2D scene, so it cannot be a piece.")
	check("palette_scenes" in FileAccess.get_file_as_string("res://project.godot"))
	control("Build/Own").get_child(1).pressed.emit()
	check("is this scene" in control("Build/Notice").text and not plugin.building.is_busy())
	await paint("Gold Key", Vector2(100, 200), Vector2(132, 200))
	await join("Key", "Door")
	await set_field(node("Key2"), "Heal", 2)
	await save_and_reload()
	var keys := [node("Key"), node("Key2"), node("Key3")]
	equal(
		keys.map(func(each: Node) -> Array: return [each.parts[0].channel, each.parts[0].heal]),
		[["key", 0], ["door", 2], ["door", 0]]
	)
	equal(node("Key3").scene_file_path, "res://gold_key.tscn")
	for button: Button in control("Build/Own").get_children():
		var right := InputEventMouseButton.new()
		right.button_index = MOUSE_BUTTON_RIGHT
		right.pressed = true
		control("Build/Own").get_child(0).gui_input.emit(right)
		control("Build/Pieces").get_node("Menu").index_pressed.emit(0)
		control("Build/Pieces").get_node("Menu").hide()
	equal(control("Build/Own").get_child_count(), 0)


func _pieces(names: Array) -> void:
	for piece: String in names:
		var each := Pieces.make(piece)
		each.position = Vector2(60 + 70 * world.get_child_count(), 100)
		world.add_child(each, true)


func _box(each: RectBody) -> Rect2:
	return Rect2(each.position - each.size / 2, each.size)


func _links(shows_all := true) -> Array:
	var names := {}
	for each: Node2D in world.get_children():
		names[each.position] = each.name
	return Array(plugin.part_painter.lines(shows_all)).map(
		func(line: Dictionary) -> String: return "%s>%s" % [names[line.from], names[line.to]]
	)
