@tool
extends "editor_suite.gd"
## Selecting and reshaping bodies with the mouse.

const TRIANGLE: PackedVector2Array = [Vector2(-80, 40), Vector2(80, 40), Vector2(0, -40)]


func test_a_click_selects_the_body_and_not_its_sprite() -> void:
	add(solid("Box", Vector2(200, 200), Vector2(64, 64)), _sprite(Rect2i(0, 0, 64, 64)))
	body("Ramp", Vector2(400, 200), {"polygon": TRIANGLE})
	solid("Locked", Vector2(200, 400), Vector2(64, 64)).set_meta("_edit_lock_", true)
	await open_level()
	await click(Vector2(210, 210))
	equal(selected(), [node("Box")])
	await click(Vector2(400, 220))
	equal(selected(), [node("Ramp")])
	await click(Vector2(340, 170))
	equal(selected(), [])
	await click(Vector2(210, 410))
	equal(selected(), [])
	equal(node("Ramp").get_child_count(true), 0)
	equal(history().get_history_count(), 0)


func test_a_click_selects_an_instance_and_a_scenes_root() -> void:
	var crate := RectBody.new()
	crate.name = "Crate"
	crate.size = Vector2(64, 64)
	pack(crate, "res://crate.tscn")
	add(
		world,
		load("res://crate.tscn").instantiate(),
		{"name": "Crate", "position": Vector2(200, 200)}
	)
	await open_level()
	await click(Vector2(210, 210))
	equal(selected(), [node("Crate")])
	EditorInterface.open_scene_from_path("res://crate.tscn")
	await _take_open_level()
	await click(Vector2(12, 12))
	equal(selected(), [level])
	EditorInterface.close_scene()
	await idle()


func test_dragging_a_body_moves_it() -> void:
	solid("Box", Vector2(200, 200), Vector2(64, 64))
	await open_level()
	await drag(Vector2(210, 210), Vector2(310, 260))
	near(node("Box").position, Vector2(300, 250))
	await undo()
	near(node("Box").position, Vector2(200, 200))


func test_resizing_keeps_the_far_corner_and_survives_undo_and_reload() -> void:
	solid("Box", Vector2(200, 200), Vector2(64, 32))
	await open_level()
	await click(Vector2(210, 205))
	await drag(Vector2(232, 216), Vector2(268, 284))
	equal([node("Box").position, node("Box").size], [Vector2(218, 234), Vector2(100, 100)])
	equal(history().get_history_count(), 1)
	await undo()
	equal([node("Box").position, node("Box").size], [Vector2(200, 200), Vector2(64, 32)])
	await redo()
	await save_and_reload()
	equal([node("Box").position, node("Box").size], [Vector2(218, 234), Vector2(100, 100)])


func test_resizing_follows_rotation_and_scale_and_a_right_click_cancels_it() -> void:
	var properties := {"size": Vector2(40, 20), "rotation": PI / 2, "scale": Vector2(2, 2)}
	body("Box", Vector2(200, 200), properties)
	await open_level()
	await select([node("Box")])
	await drag(Vector2(200, 240), Vector2(230, 280))
	near(node("Box").size, Vector2(60, 20))
	near(node("Box").position, Vector2(200, 220))
	await mouse_button(Vector2(200, 280), MOUSE_BUTTON_LEFT, true)
	mouse_motion(Vector2(200, 0))
	near(node("Box").size, Vector2(1, 20))
	await click(Vector2(200, 0), MOUSE_BUTTON_RIGHT)
	await mouse_button(Vector2(200, 0), MOUSE_BUTTON_LEFT, false)
	near(node("Box").size, Vector2(60, 20))
	equal(history().get_history_count(), 1)


func test_handles_snap_to_the_editors_grid_as_configured() -> void:
	solid("Box", Vector2(200, 200), Vector2(64, 32))
	await open_level()
	await select([node("Box")])
	_toggle_grid_snap()
	await drag(Vector2(232, 200), Vector2(277, 200))
	equal(node("Box").size, Vector2(280 - 168, 32))
	var dialog: AcceptDialog = root.find_children("*", "SnapDialog", true, false)[0]
	var fields := dialog.find_children("*", "SpinBox", true, false)
	for index in 4:
		fields[index].value = [5, 0, 50, 50][index]
	dialog.confirmed.emit()
	await drag(Vector2(280, 200), Vector2(343, 200))
	equal(node("Box").size, Vector2(355 - 168, 32))
	await save_and_reload()
	await select([node("Box")])
	await drag(Vector2(355, 200), Vector2(390, 200))
	equal(node("Box").size, Vector2(405 - 168, 32))
	_toggle_grid_snap()


func test_polygon_points_are_moved_added_and_removed() -> void:
	body("Ramp", Vector2(300, 200), {"polygon": TRIANGLE})
	await open_level()
	await select([node("Ramp")])
	await drag(Vector2(300, 160), Vector2(380, 120))
	equal(node("Ramp").polygon[2], Vector2(80, -80))
	await drag(Vector2(300, 240), Vector2(300, 300))
	equal(node("Ramp").polygon[1], Vector2(0, 100))
	await click(Vector2(380, 240), MOUSE_BUTTON_RIGHT)
	await click(Vector2(380, 120), MOUSE_BUTTON_RIGHT)
	var edited: PackedVector2Array = [Vector2(-80, 40), Vector2(0, 100), Vector2(80, -80)]
	equal(node("Ramp").polygon, edited)
	for _step in 3:
		await undo()
	equal(node("Ramp").polygon, TRIANGLE)
	for _step in 3:
		await redo()
	await save_and_reload()
	equal(node("Ramp").polygon, edited)


func test_waypoints_are_added_moved_and_removed() -> void:
	solid("Lift", Vector2(200, 200), Vector2(32, 8))
	await open_level()
	await select([node("Lift")])
	use_tool("Add Waypoint")
	equal(node("Lift").kind, RectBody.Kind.KINEMATIC)
	await drag(Vector2(264, 200), Vector2(400, 100))
	await drag(Vector2(300, 150), Vector2(200, 100))
	equal(node("Lift").waypoints, PackedVector2Array([Vector2(0, -100), Vector2(200, -100)]))
	await click(Vector2(400, 100), MOUSE_BUTTON_RIGHT)
	equal(node("Lift").waypoints.size(), 1)
	await undo()
	await save_and_reload()
	equal(node("Lift").waypoints, PackedVector2Array([Vector2(0, -100), Vector2(200, -100)]))


func test_fitting_to_a_sprite_leaves_the_picture_where_it_was() -> void:
	var properties := {"name": "Sprite", "scale": Vector2(2, 2), "flip_h": true}
	add(body("Hero", Vector2(200, 200)), _sprite(Rect2i(0, 24, 20, 40)), properties)
	await open_level()
	await select([node("Hero")])
	use_tool("Fit to Sprite")
	equal([node("Hero").size, node("Hero").position], [Vector2(40, 80), Vector2(244, 224)])
	equal(node("Hero/Sprite").global_position, Vector2(200, 200))
	await undo()
	equal([node("Hero").size, node("Hero/Sprite").position], [Vector2(16, 16), Vector2.ZERO])


func test_a_rectangle_becomes_a_polygon_and_back() -> void:
	solid("Box", Vector2(200, 200), Vector2(64, 32))
	await open_level()
	await select([node("Box")])
	use_tool("Rectangle or Polygon")
	equal(node("Box").polygon[2], Vector2(32, 16))
	use_tool("Rectangle or Polygon")
	equal([node("Box").polygon.size(), node("Box").size], [0, Vector2(64, 32)])


## A 64 px picture that is opaque in that part only.
func _sprite(opaque: Rect2i) -> Sprite2D:
	var image := Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
	image.fill_rect(opaque, Color.WHITE)
	var sprite := Sprite2D.new()
	sprite.texture = ImageTexture.create_from_image(image)
	return sprite


func _toggle_grid_snap() -> void:
	var key := InputEventKey.new()
	key.keycode = KEY_G
	key.shift_pressed = true
	key.pressed = true
	EditorInterface.get_editor_viewport_2d().get_parent().get_parent().get_child(1).grab_focus()
	root.push_input(key)
