@tool
extends "editor_suite.gd"
## Warnings, simulation and the jump preview, on the real engine.

const DRIFTER := """from rectphys import Behaviour


class Drifter(Behaviour):
    def tick(self):
        self.body.velocity = (60, 0)
"""


func test_the_panel_shows_that_the_engine_is_ready() -> void:
	equal(control("Engine/Status").text, "The engine is ready.")
	check(not control("Engine").visible and control("Engine/Set up").disabled)


func test_each_mistake_gets_its_warning() -> void:
	solid("Floor", Vector2(200, 308), Vector2(400, 16))
	body("Fine", Vector2(100, 292))
	body("Buried", Vector2(200, 304))
	var crossed: PackedVector2Array = [
		Vector2(0, 0), Vector2(20, 20), Vector2(20, 0), Vector2(0, 20)
	]
	body("Crossed", Vector2(100, 100), {"polygon": crossed})
	body("Skewed", Vector2(200, 100), {"skew": 0.3})
	body("Ghost", Vector2(300, 100), {"collision_mask": 8})
	add(world, StaticBody2D.new(), {"name": "Old"})
	add_body(level, Vector2.ZERO, {"name": "Stray"})
	await open_level()
	await until(plugin.warnings.is_up_to_date)
	equal(node("Fine")._get_configuration_warnings(), PackedStringArray())
	_warns("Buried", "Floor")
	_warns("Crossed", "polygon")
	_warns("Skewed", "skew")
	_warns("Ghost", "the layers that it meets")
	_warns(".", "Old: ")
	_warns("../Stray", "RectWorld")


func test_warnings_follow_edits_to_other_bodies_and_undo() -> void:
	solid("Wall", Vector2(100, 100), Vector2(64, 64))
	body("Hero", Vector2(300, 100))
	await open_level()
	await drag(Vector2(110, 110), Vector2(300, 110))
	await until(plugin.warnings.is_up_to_date)
	_warns("Hero", "Wall")
	await undo()
	await until(plugin.warnings.is_up_to_date)
	equal(node("Hero")._get_configuration_warnings(), PackedStringArray())


func test_a_body_whose_script_is_no_tool_is_drawn_checked_and_previewed() -> void:
	FileAccess.open("res://plain.gd", FileAccess.WRITE).store_string("extends RectBody\n")
	solid("Floor", Vector2(200, 308), Vector2(400, 16))
	var hero: Node2D = add(world, Node2D.new(), {"name": "Hero", "position": Vector2(200, 200)})
	hero.set_script(load("res://plain.gd"))
	hero.size = Vector2(64, 64)
	hero.controller = RectPlatformer.new()
	add(level, Node2D.new(), {"name": "Stray"}).set_script(hero.get_script())
	await open_level()
	equal(node("Hero").draw.get_connections().size(), 1)
	await click(Vector2(210, 210))
	near(plugin.jumps.fall.points[-1], Vector2(200, 268))
	await drag(Vector2(200, 232), Vector2(200, 306))
	await until(plugin.warnings.is_up_to_date)
	_warns(".", "Hero: It starts inside Floor")
	check(
		"Stray: It has no RectWorld" in control("Build/Notice").text, control("Build/Notice").text
	)


func test_simulation_plays_steps_scrubs_and_leaves_the_scene_alone() -> void:
	solid("Floor", Vector2(200, 308), Vector2(400, 16))
	body("Crate", Vector2(200, 100))
	await open_level()
	var saved := _as_text()
	press("Build/Step")
	near(plugin.simulation.position_of(node("Crate")), Vector2(200, 100 + 980.0 / 3600))
	press("Build/Play")
	await until(func() -> bool: return plugin.simulation.tick >= 45)
	press("Build/Play")
	var paused_at := plugin.simulation.tick
	await idle(10)
	equal(plugin.simulation.tick, paused_at)
	near(plugin.simulation.position_of(node("Crate")), Vector2(200, 292))
	control("Build/Slider").value = 10
	near(plugin.simulation.position_of(node("Crate")), Vector2(200, 100 + 55 * 980.0 / 3600))
	equal(_as_text(), saved)
	press("Build/Reset")
	near(plugin.simulation.position_of(node("Crate")), Vector2(200, 100))
	equal(history().get_history_count(), 0)
	equal(_as_text(), saved)


func test_kept_positions_can_be_undone_and_are_saved() -> void:
	world.scale = Vector2(2, 2)
	solid("Floor", Vector2(100, 158), Vector2(400, 16))
	var crate := body("Crate", Vector2(100, 50))
	add_body(crate, Vector2(0, -40), {"name": "Lid"})
	var route := PackedVector2Array([Vector2(0, -500)])
	body("Lift", Vector2(200, 50), {"kind": RectBody.Kind.KINEMATIC, "waypoints": route})
	await open_level()
	control("Build/Slider").value = 120
	near(plugin.simulation.position_of(node("Lift")), Vector2(200, -70))
	use_tool("Keep Positions")
	await undo()
	equal(node("Crate").position, Vector2(100, 50))
	await redo()
	await save_and_reload()
	near(node("Crate").position, Vector2(100, 142))
	near(node("Crate/Lid").position, Vector2(0, -16))
	equal(node("Lift").position, Vector2(200, 50))


func test_simulation_runs_behaviours_and_ends_at_an_edit() -> void:
	FileAccess.open("res://drifter.py", FileAccess.WRITE).store_string(DRIFTER)
	body("Drifter", Vector2(100, 100), {"behaviour": "res://drifter.py", "gravity_scale": 0.0})
	await open_level()
	control("Build/Slider").value = 61
	near(plugin.simulation.position_of(node("Drifter")), Vector2(160, 100), 1.01)
	node("Drifter").size = Vector2(8, 8)
	await idle()
	check(not plugin.simulation.is_open)


func test_jump_arcs_follow_drags_tuning_and_the_level() -> void:
	_add_jump_level()
	await open_level()
	await click(Vector2(203, 253))
	equal(plugin.jumps.arcs.size(), 4)
	near(_apex(_arc(1, false)), 292 - 64, 0.1)
	near(_arc(1, true).points[-1].y, 252)
	var landing: Vector2 = _arc(-1, true).points[-1]
	await drag(Vector2(203, 253), Vector2(163, 253))
	near(_arc(-1, true).points[-1], landing - Vector2(40, 0))
	node("Hero").controller.jump_height = 100
	await idle()
	near(_apex(_arc(-1, false)), 292 - 100, 0.1)
	node("Floor").free()
	await idle()
	equal([plugin.jumps.fall.landed, plugin.jumps.arcs], [false, []])
	await select([])
	equal(plugin.jumps.fall, null)


## The Python side plays the same jumps in the running game.
func test_jump_landings_are_reported_for_comparison_with_play() -> void:
	_add_jump_level()
	var route := PackedVector2Array([Vector2(-100, 0)])
	var properties := {"kind": RectBody.Kind.KINEMATIC, "waypoints": route, "size": Vector2(48, 8)}
	body("Lift", Vector2(170, 270), properties)
	node("Hero").position.x = 215
	await open_level()
	await select([node("Hero")])
	var landings := []
	for arc: RectEditorMessages.RectFlight in plugin.jumps.arcs:
		check(arc.landed)
		landings.append([arc.direction, arc.running, arc.points[-1].x, arc.points[-1].y])
	report("jumps", {"scene": level.scene_file_path, "landings": landings})


func test_a_long_drop_from_a_ledge_is_followed_to_its_end() -> void:
	solid("Ledge", Vector2(200, 108), Vector2(32, 16))
	solid("Floor", Vector2(200, 608), Vector2(1000, 16))
	body("Hero", Vector2(200, 92), {"controller": RectPlatformer.new()})
	await open_level()
	await select([node("Hero")])
	check(_arc(1, true).landed)
	near(_arc(1, true).points[-1].y, 592)


func test_jumps_land_on_painted_tiles() -> void:
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(
		Image.create_empty(16, 16, false, Image.FORMAT_L8)
	)
	source.create_tile(Vector2i.ZERO)
	tiles.add_source(source)
	var square: PackedVector2Array = [
		Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)
	]
	source.get_tile_data(Vector2i.ZERO, 0).add_collision_polygon(0)
	source.get_tile_data(Vector2i.ZERO, 0).set_collision_polygon_points(0, 0, square)
	add(world, TileMapLayer.new(), {"name": "Tiles", "tile_set": tiles})
	body("Hero", Vector2(8, 100), {"controller": RectPlatformer.new()})
	await open_level()
	await select([node("Hero")])
	check(not plugin.jumps.fall.landed)
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Paint")
	manager.add_do_method(node("Tiles"), "set_cell", Vector2i(0, 10), 0, Vector2i.ZERO)
	manager.commit_action()
	await idle()
	near(plugin.jumps.fall.points[-1], Vector2(8, 152))


func test_an_old_tile_map_is_a_floor() -> void:
	var tiles := TileSet.new()
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	source.create_tile(Vector2i.ZERO)
	tiles.add_physics_layer()
	tiles.add_source(source, 0)
	var tile := source.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(0, 8)])
	add(world, TileMap.new(), {"name": "Tiles", "tile_set": tiles}).add_layer(1)
	body("Hero", Vector2(8, 100), {"controller": RectPlatformer.new()})
	await open_level()
	await select([node("Hero")])
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Paint")
	manager.add_do_method(node("Tiles"), "set_cell", 1, Vector2i(0, 10), 0, Vector2i.ZERO)
	manager.commit_action()
	await until(plugin.warnings.is_up_to_date)
	await idle()
	near(plugin.jumps.fall.points[-1], Vector2(8, 152))
	equal(node(".")._get_configuration_warnings(), PackedStringArray())
	equal(plugin.level_sync.Describe.level(node(".")).nodes.size(), 3)


func test_a_scene_that_was_never_played_says_so() -> void:
	await open_level()
	press("Play-tests/Show Trail")
	check("no play-test" in control("Play-tests/Summary").text)


func test_the_last_play_test_is_drawn_and_scrubbed() -> void:
	solid("Floor", Vector2(200, 308), Vector2(400, 16))
	body("Crate", Vector2(200, 100))
	level.set_script(load("res://tests/install/game/game.gd"))
	await open_level()
	EditorInterface.play_current_scene()
	await until(func() -> bool: return not EditorInterface.is_playing_scene(), 60)
	press("Play-tests/Show Trail")
	equal(plugin.play_test.trails.size(), 1)
	var trail: RectEditorMessages.RectBodyTrail = plugin.play_test.trails[0]
	equal(trail.name, "World/Crate")
	near(plugin.play_test.pose_of(trail).origin, Vector2(200, 292))
	control("Play-tests/Slider").value = 10
	near(plugin.play_test.pose_of(trail).origin, Vector2(200, 100 + 55 * 980.0 / 3600))


func test_the_plugin_can_be_turned_off_in_mid_simulation_and_on_again() -> void:
	body("Crate", Vector2(200, 100))
	await open_level()
	press("Build/Play")
	await idle()
	EditorInterface.set_plugin_enabled("rectphys", false)
	await idle()
	node("Crate").size = Vector2(8, 8)
	EditorInterface.set_plugin_enabled("rectphys", true)
	await start_engine()
	press("Build/Step")
	equal(plugin.simulation.tick, 1)


func _add_jump_level() -> void:
	solid("Floor", Vector2(200, 308), Vector2(800, 16))
	solid("Ledge", Vector2(340, 280), Vector2(160, 40))
	body("Hero", Vector2(200, 250), {"controller": RectPlatformer.new(), "size": Vector2(24, 16)})


func _arc(direction: int, running: bool) -> RectEditorMessages.RectFlight:
	for arc: RectEditorMessages.RectFlight in plugin.jumps.arcs:
		if arc.direction == direction and arc.running == running:
			return arc
	return null


func _apex(arc: RectEditorMessages.RectFlight) -> float:
	return Array(arc.points).map(func(point: Vector2) -> float: return point.y).min()


func _warns(path: String, text: String) -> void:
	var warnings: PackedStringArray = node(path)._get_configuration_warnings()
	check(warnings.size() == 1 and text in warnings[0], [path, warnings])


func _as_text() -> String:
	var scene := PackedScene.new()
	scene.pack(level)
	return var_to_str(
		scene._bundled.variants.filter(func(value: Variant) -> bool: return value is not Object)
	)
