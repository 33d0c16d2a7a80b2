extends "../godot/suite.gd"
## Reports a snapshot with each declared button held: by a script, and by its input action.

const Resources := preload("res://addons/rectphys/sync/resources.gd")
const Schema := preload("res://addons/rectphys/wire/schema.gd")


func test_a_script_holds_each_button() -> void:
	for button: StringName in Schema.BUTTONS:
		var world := add_world()
		var hero := add_body(world, Vector2.ZERO, {"controller": RectPlatformer.new()})
		hero.controller.read_input = false
		hero.control_buttons(Vector2.LEFT, [button])
		world.step()
		report("script/%s" % button, world.snapshot().hex_encode())
		equal(world.tick, 1)


func test_an_action_holds_each_button() -> void:
	for type: String in ["RectPlatformer", "RectTopDown", "RectTank"]:
		for button: StringName in Schema.BUTTONS:
			var controller := _with_every_ability(type)
			var action: Variant = controller.get("%s_action" % button)
			if action == null:
				continue
			var world := add_world()
			add_body(world, Vector2.ZERO, {"controller": controller}).parts.append(RectSword.new())
			world.step()
			check(not InputMap.action_get_events(action).is_empty(), action)
			Input.action_press(action)
			world.step()
			report("%s/%s" % [type, button], world.snapshot().hex_encode())
			Input.action_release(action)
			await frames(2)


func test_an_unknown_button_is_named() -> void:
	var world := add_world()
	var hero := add_body(world, Vector2.ZERO, {"controller": RectTopDown.new()})
	hero.controller.read_input = false
	expect_error('no button "jmup". The buttons are jump, dash')
	hero.control_buttons(Vector2.RIGHT, ["jmup", "jump"])
	world.step()
	check(hero.position.x > 0)


func _with_every_ability(type: String) -> Resource:
	var controller := Resources.make(type)
	for setting: String in Schema.RESOURCES[type].settings:
		var value: Variant = controller.get(setting)
		if (value is float or value is int) and value == 0:
			controller.set(setting, 1)
	return controller
