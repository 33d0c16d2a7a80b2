extends "../godot/suite.gd"
## Plays each scenario on Godot's nodes and on the stand-ins at once, and reports the notes of both.
##
## Each side has a viewport, and so a physics space, of its own. RECTPHYS_SCENARIOS narrows them to
## those whose names begin so, and RECTPHYS_LEVELS sets how many random levels there are.

const FILES := ["characters", "platforms", "areas", "casts", "rigid_bodies"]
const RandomLevel := preload("random_level.gd")

const STAND_INS := {
	"CharacterBody2D": "RectCharacterBody2D",
	"StaticBody2D": "RectStaticBody2D",
	"AnimatableBody2D": "RectAnimatableBody2D",
	"RigidBody2D": "RectRigidBody2D",
	"Area2D": "RectArea2D",
	"RayCast2D": "RectRayCast2D",
	"ShapeCast2D": "RectShapeCast2D",
	"CollisionShape2D": "RectCollisionShape2D",
	"CollisionPolygon2D": "RectCollisionPolygon2D",
	"KinematicCollision2D": "RectContact",
	"PhysicsDirectSpaceState2D": "RectSpace",
}

var _playing := 0


## The properties, methods and signals of each of Godot's classes that its stand-in has too.
func test_members() -> void:
	var common := _names_in("Node2D") + _names_in("RefCounted")
	for type: String in STAND_INS:
		var file: String = STAND_INS[type].to_snake_case().replace("_2d", "")
		var script: GDScript = load(
			"res://addons/rectphys/nodes/%s%s.gd" % [file, "_2d" if "2D" in STAND_INS[type] else ""]
		)
		var own := _names(script.get_script_property_list() + script.get_script_method_list())
		own += _names(script.get_script_signal_list())
		var shared := _names_in(type).filter(func(each: String) -> bool: return each in own)
		shared = shared.filter(func(each: String) -> bool: return each not in common)
		check(not shared.is_empty(), type)
		report("members_" + type, shared)


func test_scenarios() -> void:
	add_world().free()
	var only := OS.get_environment("RECTPHYS_SCENARIOS")
	for file: String in FILES:
		var script: GDScript = load("res://tests/beside_godot/%s.gd" % file)
		for method in script.get_script_method_list():
			if (
				method.name.begins_with("play_")
				and method.name.trim_prefix("play_").begins_with(only)
			):
				await _compare(script, method.name, method.name.trim_prefix("play_"), [])
	for level in int(OS.get_environment("RECTPHYS_LEVELS")):
		await _compare(RandomLevel, "play_level", "level_%d" % level, [level])


func _compare(script: GDScript, method: String, title: String, arguments: Array) -> void:
	var sides := []
	for is_ours: bool in [false, true]:
		var view := add(stage, SubViewport.new())
		var parent := add(view, RectWorld.new()) if is_ours else view
		sides.append(add(parent, script.new(), {"is_ours": is_ours}))
	await physics_frame
	for side: Node in sides:
		_play(side, method, arguments)
	while _playing > 0:
		await process_frame
	check(not sides[0].notes.is_empty(), title)
	report(title, {"godot": sides[0].notes, "ours": sides[1].notes})
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	for view in stage.get_children():
		view.free()


func _play(side: Node, method: String, arguments: Array) -> void:
	_playing += 1
	side.first_frame = Engine.get_physics_frames()
	await side.callv(method, arguments)
	side.is_over = true
	_playing -= 1


func _names_in(type: String) -> Array:
	var members := ClassDB.class_get_property_list(type) + ClassDB.class_get_method_list(type)
	return _names(members + ClassDB.class_get_signal_list(type))


func _names(members: Array) -> Array:
	var plain := members.filter(
		func(each: Dictionary) -> bool: return each.get("usage", 0) & PROPERTY_USAGE_GROUP == 0
	)
	return plain.map(func(each: Dictionary) -> String: return each.name)
