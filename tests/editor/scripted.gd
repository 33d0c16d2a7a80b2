@tool
extends "editor_suite.gd"
## Explore, the jump preview and Confirm in Godot, on a level of Godot's own nodes.

const HERO := """extends CharacterBody2D
func _physics_process(delta: float) -> void:
	velocity.x = 150.0 * Input.get_axis("ui_left", "ui_right")
	velocity.y += 750.0 * delta
	if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
		velocity.y = -300.0
	move_and_slide()
"""

var _explorer: Node:
	get:
		return plugin.exploring.explorer


func test_a_scripted_hero_is_measured_explored_mended_and_confirmed() -> void:
	await _open_gap()
	await select([level.get_node("Hero")])
	check(plugin.jumps.fall == null)
	await select([level.get_node("Door/Shape")])
	_explorer.budget = RectEditorMessages.RectBudget.new(null, 200000)
	press("Explore/Explore")
	await until(func() -> bool: return _verdict().begins_with("Measuring Hero"))
	await _finish()
	check(_verdict().begins_with("No way found") and "estimate" in _verdict(), _verdict())
	check(control("Explore/Confirm in Godot").disabled)
	await select([level.get_node("Hero")])
	await until(func() -> bool: return plugin.jumps.fall != null)
	near(plugin.jumps.arcs[-1].points[-1], Vector2(160 + 49 * 2.5, 292), 3)
	var found: Array = _explorer.found.marks.findings
	var block := found.find_custom(func(each: Object) -> bool: return "Fix: Add" in each.text)
	await click_finding(block)
	press("Explore/Apply")
	await _finish()
	check(
		level.get_node("Block") is StaticBody2D,
		found.map(func(each: Object) -> String: return each.text)
	)
	check(_verdict().begins_with("Can probably be finished"), _verdict())
	press("Explore/Confirm in Godot")
	await _finish()
	check("confirmed in Godot" in _verdict(), _verdict())
	control("Explore/Slider").value = plugin.exploring.ghost.last_tick
	check(plugin.exploring.ghost.is_open)
	near(_explorer.shown_path()[-1], level.get_node("Door").position, 30)
	await undo()
	await until(func() -> bool: return _explorer.is_stale)
	check(not level.has_node("Block"))


func _open_gap() -> void:
	world.free()
	FileAccess.open("res://runner.gd", FileAccess.WRITE).store_string(HERO)
	_box(CharacterBody2D.new(), "Hero", Vector2(160, 292), Vector2(12, 16)).set_script(
		load("res://runner.gd")
	)
	_box(StaticBody2D.new(), "Near", Vector2(200, 320), Vector2(200, 40))
	_box(StaticBody2D.new(), "Far", Vector2(560, 320), Vector2(200, 40))
	_box(Area2D.new(), "Door", Vector2(600, 288), Vector2(12, 24))
	await open_level()


func _box(owner: Node2D, title: String, at: Vector2, size: Vector2) -> Node2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	add(owner, CollisionShape2D.new(), {"name": "Shape", "shape": shape})
	return add(level, owner, {"name": title, "position": at})


func _finish() -> void:
	await until(func() -> bool: return not _explorer.is_searching(), 180)
	await idle(1)


func _verdict() -> String:
	return control("Explore/Verdict").text
