@tool
extends "editor_suite.gd"
## The order of a piece's settings, what is hidden, and editing them.

const Pieces := preload("res://addons/rectphys/editor/parts/pieces.gd")


func test_a_pieces_own_settings_come_first_and_the_idle_ones_are_hidden() -> void:
	for piece: String in ["Spring", "Hero", "Goal", "Ground"]:
		add(world, Pieces.make(piece))
	node("Ground").body_team = "walls"
	await open_level()
	var labels := await _labels("Spring")
	equal(labels[0], "Height")
	check("Moves" in labels and "Pass Through" in labels, labels)
	for label: String in ["Kind", "Sensor", "Collision Mask", "Body Team", "Simulated", "Polygon"]:
		check(label not in labels, label)
	check("How far it launches" in (await field_of(node("Spring"), "height")).tooltip_text)
	equal((await _labels("Hero"))[0], "Run Speed")
	check("Body Team" in await _labels("Ground"), "it was changed")
	check("Count" not in await _labels("Goal"))
	await set_field(node("Goal"), "Channel", "coins")
	check("Count" in await _labels("Goal"))


func test_a_setting_is_edited_undone_and_saved_and_a_part_removed() -> void:
	ResourceSaver.save(RectSpring.new(), "res://bouncy.tres")
	add(world, Pieces.make("Spring"))
	body("Shared", Vector2(100, 0)).parts = [load("res://bouncy.tres")]
	await open_level()
	var field := await field_of(node("Spring"), "height")
	var slider: Range = field.find_children("*", "EditorSpinSlider", true, false)[0]
	for value: float in [120.0, 150.0]:
		slider.value = value
		await idle()
	equal([node("Spring").parts[0].height, history().get_history_count()], [150.0, 1])
	await undo()
	equal([node("Spring").parts[0].height, slider.value], [96.0, 96.0])
	await redo()
	await set_field(node("Shared"), "Height", 40.0)
	await save_and_reload()
	equal(node("Spring").parts[0].height, 150.0)
	check("height = 40" in FileAccess.get_file_as_string("res://bouncy.tres"))
	await fields_of(node("Spring"))
	EditorInterface.get_inspector().find_child("Remove", true, false).pressed.emit()
	await idle()
	check(node("Spring").parts.is_empty() and "Height" not in await _labels("Spring"))


func test_an_edit_goes_to_all_of_a_painted_row() -> void:
	await open_level()
	await paint("Enemy Tank", Vector2(100, 100), Vector2(164, 100))
	await idle()
	var section := EditorInterface.get_inspector().find_child("Health", true, false)
	section.find_children("*", "EditorSpinSlider", true, false)[0].value = 5
	for points: int in [5, 2]:
		var all := world.get_children().map(func(tank: Node) -> int: return tank.parts[0].points)
		equal(all, [points, points, points])
		await undo()


func _labels(path: String) -> Array:
	return Array(await fields_of(node(path))).map(func(field: Node) -> String: return field.label)
