@tool
extends "editor_suite.gd"
## The editor's tools on levels that are empty, broken or being taken apart.

const ENDLESS := """from rectphys import Behaviour


class Endless(Behaviour):
    def tick(self):
        while True:
            pass
"""


func test_an_empty_world_simulates_and_no_world_says_so() -> void:
	await open_level()
	press("Build/Step")
	equal(plugin.simulation.tick, 1)
	world.free()
	await idle()
	press("Build/Step")
	check("no RectWorld" in control("Build/Notice").text, control("Build/Notice").text)


func test_bodies_that_the_engine_refuses_are_named_and_the_rest_simulate() -> void:
	body("Good", Vector2(100, 100))
	body("Flat", Vector2(200, 100), {"size": Vector2(0, 16), "controller": RectPlatformer.new()})
	body("Dot", Vector2(300, 100), {"polygon": PackedVector2Array([Vector2.ZERO])})
	body("Far", Vector2(1e9, 100))
	await open_level()
	await until(plugin.warnings.is_up_to_date)
	for name: String in ["Flat", "Dot", "Far"]:
		await select([node(name)])
		equal(node(name)._get_configuration_warnings().size(), 1)
		equal(plugin.jumps.arcs, [])
	control("Build/Slider").value = 30
	check("left out" in control("Build/Notice").text, control("Build/Notice").text)
	check(plugin.simulation.position_of(node("Good")).y > 200)


func test_the_preview_follows_groups_reparenting_and_attached_bodies() -> void:
	var group := add(world, Node2D.new(), {"name": "Group"})
	solid("Floor", Vector2(200, 308), Vector2(800, 16)).reparent(group, false)
	var hero := body("Hero", Vector2(200, 200), {"controller": RectPlatformer.new()})
	add_body(hero, Vector2(16, 0), {"name": "Sword", "sensor": true, "kind": RectBody.Kind.STATIC})
	add(level, RectWorld.new(), {"name": "Other"})
	await open_level()
	await select([node("Hero")])
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Move the group")
	manager.add_do_property(node("Group"), "position", Vector2(0, 50))
	manager.add_undo_property(node("Group"), "position", Vector2.ZERO)
	manager.commit_action()
	await idle()
	near(plugin.jumps.fall.points[-1].y, 342)
	await undo()
	near(plugin.jumps.fall.points[-1].y, 292)
	node("Hero").position.x += 10
	await until(plugin.warnings.is_up_to_date)
	equal(world._get_configuration_warnings(), PackedStringArray())
	node("Group").reparent(node("../Other"))
	await idle()
	check(not plugin.jumps.fall.landed)


func test_a_behaviour_that_hangs_stops_the_engine_and_restart_mends_it() -> void:
	FileAccess.open("res://endless.py", FileAccess.WRITE).store_string(ENDLESS)
	body("Stuck", Vector2(100, 100), {"behaviour": "res://endless.py"})
	await open_level()
	expect_error("did not answer")
	plugin.engine._bridge._child.timeout = 0.5
	control("Build/Slider").value = 5
	check(not plugin.simulation.is_open)
	check("endless loop" in control("Engine/Status").text, control("Engine/Status").text)
	await start_engine()
	equal(control("Engine/Status").text, "The engine is ready.")
