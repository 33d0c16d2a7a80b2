@tool
extends "editor_suite.gd"
## Converting from the editor. What a conversion does to files is in tests/convert.

const TRAP := "extends Area2D\n@export var damage := 1\n@export var size := 2\n"
const HOLDER := "extends Node2D\n@export var trap: Area2D\n@export var other: Area2D\n"


func _run_case(name: String) -> void:
	FileAccess.open("res://tests/.gdignore", FileAccess.WRITE)  # or this suite is converted too
	await super(name)
	DirAccess.remove_absolute("res://tests/.gdignore")


func test_a_selection_follows_its_instances_and_loses_nothing() -> void:
	var trap := _old("Area2D", "Trap", RectangleShape2D.new())
	trap.set_script(_script("res://trap.gd", TRAP))
	trap.damage = 3
	pack(trap, "res://trap.tscn")
	var settings := {"name": "Trap", "damage": 99, "size": 7}
	level.set_script(_script("res://holder.gd", HOLDER))
	level.trap = add(world, load("res://trap.tscn").instantiate(), settings)
	level.other = add(world, _old("Area2D", "Other", CircleShape2D.new()))
	EditorInterface.open_scene_from_path("res://trap.tscn")
	await idle()
	EditorInterface.edit_script(load("res://trap.gd"))
	await open_level()
	var path := level.scene_file_path
	await select([node("Trap")])
	await _press("Convert to RectBody")
	check("res://trap.gd:3" in _dialog().get_node("Text/Report").get_parsed_text())
	check("the game will run" in _dialog().get_node("Text/Verdict").text)
	equal(FileAccess.get_file_as_string("res://trap.gd"), TRAP)
	await _confirm()
	for _time in 2:
		equal([node("Trap") is RectBody, node("Other").get_class()], [true, "Area2D"])
		equal([node("Trap").damage, node("Trap").own_size], [99, 7])
		equal(
			[node("Trap").size, level.trap, level.other],
			[Vector2(20, 20), node("Trap"), node("Other")]
		)
		EditorInterface.save_all_scenes()
		await save_and_reload()
	EditorInterface.open_scene_from_path("res://trap.tscn")
	await idle()
	EditorInterface.save_scene_as("res://trap.tscn", false)
	check("sensor = true" in FileAccess.get_file_as_string("res://trap.tscn"))
	check("damage = 3" in FileAccess.get_file_as_string("res://trap.tscn"))
	check(FileAccess.get_file_as_string("res://trap.gd").begins_with("extends RectArea2D"))
	EditorInterface.close_scene()
	EditorInterface.open_scene_from_path(path)
	await idle()
	control("Convert/Undo Conversion").pressed.emit()
	await _confirm()
	equal([node("Trap").get_class(), node("Trap").damage, node("Trap").size], ["Area2D", 99, 7])
	equal(FileAccess.get_file_as_string("res://trap.gd"), TRAP)


func test_a_project_gets_a_world_that_the_previews_use_and_undo_takes_it_back() -> void:
	add(level, _old("RigidBody2D", "Ball", CircleShape2D.new()))
	world.free()
	await open_level()
	await _press("Convert Project")
	await _confirm()
	check("Godot loads its scripts" in _dialog().get_node("Text/Verdict").text)
	check(ProjectSettings.has_setting("autoload/DefaultRectWorld"))
	var ball: RectBody = level.get_node("Ball")
	equal([ball.corner_radius, ball.get_world()], [10.0, RectWorld.get_default()])
	await until(func() -> bool: return plugin.level_sync.worlds().size() == 1)
	await undo()
	await _settle()
	equal([level.get_node("Ball").get_class(), RectWorld.get_default()], ["RigidBody2D", null])
	check("DefaultRectWorld" not in FileAccess.get_file_as_string("res://project.godot"))


func _dialog() -> Node:
	return control("Convert").get_node("Conversion")


func _press(button: String) -> void:
	press("Convert/" + button)
	await until(func() -> bool: return not _dialog().is_busy, 120)


func _confirm() -> void:
	_dialog().confirmed.emit()
	await _settle()


func _settle() -> void:
	await until(func() -> bool: return not _dialog().is_busy, 120)
	_dialog().hide()
	await _take_open_level()


func _old(type: String, name: String, shape: Shape2D) -> CollisionObject2D:
	var old: CollisionObject2D = ClassDB.instantiate(type)
	old.name = name
	add(old, CollisionShape2D.new(), {"name": "Shape", "shape": shape})
	return old


func _script(path: String, source: String) -> GDScript:
	FileAccess.open(path, FileAccess.WRITE).store_string(source)
	return load(path)
