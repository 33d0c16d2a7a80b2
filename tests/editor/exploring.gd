@tool
extends "editor_suite.gd"
## The Explore button, its ghost, and Play from Here.

const Witness := preload("witness.gd")

const GATE := """from rectphys import Behaviour


class Gate(Behaviour):
    def tick(self):
        if self.world.tick == 20:
            %s
"""

var _explorer: Node:
	get:
		return plugin.exploring.explorer


func test_the_run_plays_as_a_ghost_and_leaves_the_scene_alone() -> void:
	_room_with_a_door()
	_part("Coin", Vector2(200, 60), RectPickup.new())
	await _open_and_explore(150000)
	check(_verdict().begins_with("Can be finished"), _verdict())
	equal(_line("Coin was not reached.").places, PackedVector2Array([Vector2(200, 60)]))
	check(_is_painted(Vector2(250, 292)) and not _is_painted(Vector2(200, 60)))
	var version := history().get_version()
	var ghost: Node = plugin.exploring.ghost
	press("Build/Step")
	control("Explore/Slider").value = ghost.last_tick
	check(ghost.is_open and not plugin.simulation.is_open)
	near(ghost.position_of(node("Hero")), node("Goal").position, 40)
	equal(ghost.channels().get("door"), 1)
	equal(node("Hero").position, Vector2(140, 292))
	equal(history().get_version(), version)
	press("Build/Step")
	check(plugin.simulation.is_open and not ghost.is_open)
	press("Explore/Clear")
	check(_verdict().begins_with("Explore plays") and control("Explore/Play").disabled)


func test_it_explores_unsaved_edits_and_says_what_does_not_run() -> void:
	_room_with_a_door()
	await _open_and_explore()
	check("may differ" not in _details(), _details())
	await drag(Vector2(60, 292), Vector2(60, 80))
	await until(func() -> bool: return _explorer.is_stale)
	check("has changed" in _verdict() and control("Explore/Play").disabled, _verdict())
	FileAccess.open("res://trick.gd", FileAccess.WRITE).store_string(
		"extends Node\nfunc _ready() -> void:\n\t$'../World/Door'.queue_free()\n"
	)
	var trick := add(level, Node.new(), {"name": "Trick"})
	trick.set_script(load("res://trick.gd"))
	trick.owner = level
	await explore()
	check(_verdict().begins_with("No way found"), _verdict())
	check(
		"Key" in "\n".join(_lines()) and "Trick: res://trick.gd is not run" in _details(),
		_details()
	)


func test_after_each_edit_the_last_run_is_tried_first() -> void:
	_room_with_a_door()
	_part("Coin", Vector2(200, 60), RectPickup.new())
	await _open_and_explore()
	var run: Array = _explorer.run()
	control("Explore/After Each Edit").button_pressed = true
	# No search of one state finds a way.
	_explorer.budget = RectEditorMessages.RectBudget.new(null, 1)
	await _edit_and_wait(Vector2(200, 60), Vector2(240, 60))
	check(_verdict().begins_with("Can be finished"), _verdict())
	equal(_explorer.run(), run)
	_explorer.budget = RectEditorMessages.RectBudget.new(null, 4000)
	await _edit_and_wait(Vector2(60, 292), Vector2(60, 80))
	check(_verdict().begins_with("No way found"), _verdict())
	control("Explore/After Each Edit").button_pressed = false


func test_a_click_on_a_soft_lock_goes_there_and_plays_its_run() -> void:
	_room()
	node("Floor").free()
	solid("Near", Vector2(100, 380), Vector2(200, 160))
	solid("Far", Vector2(320, 380), Vector2(160, 160))
	solid("Bottom", Vector2(220, 468), Vector2(80, 16))
	await _open_and_explore(60000)
	check("soft lock" in _verdict(), _verdict())
	var pit := Rect2(200, 300, 40, 160)
	var lock := await _click_line("The hero can get in here")
	check(pit.has_point(lock.places[0]), lock.places)
	var viewport := EditorInterface.get_editor_viewport_2d()
	near(viewport.global_canvas_transform * lock.places[0], viewport.size / 2.0, 30)
	var ghost: Node = plugin.exploring.ghost
	check(ghost.is_playing)
	ghost.seek(ghost.last_tick)
	check(pit.has_point(ghost.position_of(node("Hero"))), ghost.position_of(node("Hero")))


func test_a_fix_plays_as_a_ghost_and_is_applied_as_one_step_of_undo() -> void:
	_room()
	solid("Ledge", Vector2(340, 266), Vector2(88, 68))
	node("Goal").position.y = 224
	await _open_and_explore(100000)
	check("Blocked: the ledge is 4 px too high." in _lines(), _lines())
	await _click_line("Fix: Add a block")
	var ghost: Node = plugin.exploring.ghost
	ghost.seek(ghost.last_tick)
	near(ghost.position_of(node("Hero")), node("Goal").position, 24)
	await _apply_and_undo("Fix: Add a block", func() -> bool: return world.has_node("Block"))
	await _apply_and_undo("Fix: Move Ledge", func() -> bool: return node("Ledge").position.y == 270)


func test_fixes_lower_a_count_and_remove_a_wall() -> void:
	_room_with_a_door()
	node("Door").parts[0].count = 2
	solid("Wall", Vector2(320, 0), Vector2(16, 600))
	await _open_and_explore(100000)
	check('Blocked: Door needs 2 of "door", and the level has only 1.' in _lines(), _lines())
	var order := world.get_children()
	await _apply_and_undo(
		"Fix: Lower the Count of Door from 2 to 1, and remove Wall",
		func() -> bool: return node("Door").parts[0].count == 1 or not world.has_node("Wall")
	)
	check(world.get_children() == order and node("Wall").owner == level)


func test_a_fix_changes_the_mode_of_a_switch() -> void:
	_room_with_a_door()
	var plate := RectSwitch.new()
	plate.channel = &"door"
	node("Key").parts[0] = plate
	await _open_and_explore(30000)
	await _apply_and_undo(
		"Fix: Change the Mode",
		func() -> bool: return node("Key").parts[0].mode == RectSwitch.Mode.ONCE
	)


func test_a_fix_tunes_the_hero() -> void:
	_room()
	solid("Lid", Vector2(200, 276), Vector2(400, 16))
	var gale := RectWind.new()
	gale.velocity = Vector2(-80, 0)
	_part("Gale", Vector2(260, 292), gale)
	node("Gale").size.x = 100
	node("Hero").controller.run_speed = 60
	await _open_and_explore(100000)
	check("Blocked: Gale holds the hero back." in _lines(), _lines())
	await _apply_and_undo(
		"Fix: Raise the Run Speed", func() -> bool: return node("Hero").controller.run_speed > 60
	)


func test_fixes_erase_and_move_tiles() -> void:
	_tiled_room(["#########", "#   ^  ##", "#   v k#G", "#########"], 1)
	await _open_and_explore(30000)
	var tiles: TileMapLayer = node("Tiles")
	var before := tiles.get_used_cells().size()
	await _apply_and_undo(
		"Fix: Move the key",
		func() -> bool:
			return (
				tiles.get_cell_source_id(Vector2i(6, 2)) < 0
				or (tiles.get_cell_source_id(Vector2i(7, 2)) < 0)
			)
	)
	equal(tiles.get_used_cells().size(), before)


func test_a_fix_changes_each_tile_of_a_door_and_is_saved() -> void:
	_tiled_room(["#########", "#   ^   #", "#  kv  G#", "#########"], 2)
	await _open_and_explore(30000)
	var tiles: TileMapLayer = node("Tiles")
	await _apply_and_undo(
		"Fix: Lower the Count", func() -> bool: return 1 in _counts(tiles.tile_set)
	)
	var path := tiles.tile_set.resource_path
	for step: Array in [[redo, [1, 1]], [undo, [2, 2]]]:
		await step[0].call()
		EditorInterface.save_scene_as(level.scene_file_path, false)
		equal(_counts(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)), step[1])


func test_no_hero_several_heroes_and_no_goal() -> void:
	_room()
	solid("Wall", Vector2(260, 150), Vector2(16, 300))
	body("Twin", Vector2(300, 292), {"controller": RectPlatformer.new()})
	await _open_and_explore()
	equal(_verdict(), "This scene has 2 heroes (Hero, Twin). Select one.")
	for each: Array in [["Hero", "No way found"], ["Twin", "Can be finished"]]:
		await select([node(each[0])])
		await explore()
		check(_verdict().begins_with(each[1]), _verdict())
	await select([])
	node("Goal").free()
	await explore()
	check(_verdict().begins_with("The level has no Goal"), _verdict())
	check(_is_painted(Vector2(330, 292)) and not _is_painted(Vector2(140, 292)))
	node("Hero").free()
	node("Twin").free()
	await explore()
	check(_verdict().begins_with("This scene has no hero"), _verdict())


func test_behaviours_run_and_one_that_fails_is_named() -> void:
	_room()
	solid("Gate", Vector2(260, 150), Vector2(16, 300)).behaviour = "res://gate.py"
	_write_gate("self.body.enabled = False")
	await _open_and_explore(600)
	check(_verdict().begins_with("Can be finished"), _verdict())
	_write_gate("raise KeyError('rusty')")
	await explore(600)
	check("gate.py:7" in _verdict() + _details(), _verdict() + _details())
	check(_explorer.run().is_empty())


func test_stop_ends_a_behaviour_that_never_returns() -> void:
	_room()
	solid("Gate", Vector2(260, 150), Vector2(16, 300)).behaviour = "res://gate.py"
	_write_gate("while True: __import__('time').sleep(1)")
	await open_level()
	press("Explore/Explore")
	await until(func() -> bool: return _explorer.found.notes != null, 60)
	var patience: int = _explorer._link.patience_msec
	_explorer._link.patience_msec = 300
	press("Explore/Explore")
	await until(func() -> bool: return not _explorer.is_searching())
	_explorer._link.patience_msec = patience
	check("endless loop" in _verdict(), _verdict())
	equal(control("Engine/Status").text, "The engine is ready.")


func test_stop_shows_what_it_has_and_other_tools_work_meanwhile() -> void:
	_room()
	node("Floor").size.x = 40000
	node("Left").free()
	node("Goal").position.y = -3000
	await open_level()
	_explorer.budget = RectEditorMessages.RectBudget.new(600)
	press("Explore/Explore")
	await until(
		func() -> bool: return _explorer.found.progress and _explorer.found.progress.states > 0
	)
	await select([node("Hero")])
	equal(plugin.jumps.arcs.size(), 4)
	equal(control("Explore/Explore").text, "Stop")
	press("Explore/Explore")
	await until(func() -> bool: return not _explorer.is_searching())
	await idle(1)
	check(_verdict().begins_with("No way found yet"), _verdict())
	check("cancelled" in _details() and _is_painted(Vector2(150, 292)), _details())


func test_the_game_starts_on_the_run_or_at_a_click_and_then_as_usual() -> void:
	_room_with_a_door()
	var route: PackedVector2Array = [Vector2(150, 0)]
	body("Lift", Vector2(100, 40), {"kind": RectBody.Kind.KINEMATIC, "waypoints": route})
	add(level, Witness.new(), {"name": "Witness"})
	await _open_and_explore()
	EditorInterface.save_scene_as(level.scene_file_path, false)
	var saved := FileAccess.get_file_as_string(level.scene_file_path)
	var ghost: Node = plugin.exploring.ghost
	var tick: int = ghost.last_tick - 12
	ghost.seek(tick)
	var hero: Vector2 = ghost.position_of(node("Hero"))
	var lift: Vector2 = ghost.position_of(node("Lift"))
	press("Explore/Play from Here")
	equal(ghost.tick, tick)
	var seen := await _witness()
	near(seen[0].hero, hero)
	near(seen[0].lift, lift)
	equal([seen[0].tick, seen[0].taken], [tick, 1])
	check(not seen[0].has_key and not seen[0].door_shown, seen)
	check(seen[1].hero.x < hero.x - 10, seen)

	press("Explore/Play from Click")
	await click(Vector2(330, 200))
	seen = await _witness()
	near(seen[0].hero, Vector2(330, 200), 1)
	check(seen[0].tick == 0 and seen[0].has_key and seen[1].hero.y > 210, seen)

	EditorInterface.play_current_scene()
	seen = await _witness()
	near(seen[0].hero, Vector2(140, 292))
	check(seen[0].tick > 0 and seen[0].has_key, seen)
	equal(FileAccess.get_file_as_string(level.scene_file_path), saved)


## The floor's top is at y = 300, with the hero on its left and the goal on its right.
func _room() -> void:
	solid("Floor", Vector2(200, 308), Vector2(400, 16))
	solid("Left", Vector2(20, 150), Vector2(16, 300))
	solid("Right", Vector2(392, 150), Vector2(16, 300))
	body("Hero", Vector2(140, 292), {"controller": RectPlatformer.new()})
	_part("Goal", Vector2(360, 292), RectGoal.new())


func _room_with_a_door() -> void:
	_room()
	var key := RectPickup.new()
	key.channel = &"door"
	_part("Key", Vector2(60, 292), key)
	solid("Door", Vector2(280, 180), Vector2(16, 240)).parts = [RectDoor.new()]


## `^` and `v` are a door's halves, and the hero is as tall as both. The TileSet is a file.
func _tiled_room(rows: Array, count: int) -> void:
	var tile_set := TileSet.new()
	tile_set.add_physics_layer()
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_type(0, TYPE_OBJECT)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(80, 16, false, Image.FORMAT_RGB8))
	tile_set.add_source(atlas)
	var parts := [RectDoor.new(), RectDoor.new(), RectPickup.new(), RectGoal.new(), null]
	parts[0].count = count
	parts[1].count = count
	parts[2].channel = &"door"
	for index in parts.size():
		atlas.create_tile(Vector2i(index, 0))
		atlas.get_tile_data(Vector2i(index, 0), 0).set_custom_data_by_layer_id(0, parts[index])
	var wall := atlas.get_tile_data(Vector2i(4, 0), 0)
	wall.add_collision_polygon(0)
	var square := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	wall.set_collision_polygon_points(0, 0, square)
	var path := "res://tiles_%d.tres" % count
	ResourceSaver.save(tile_set, path)
	var tiles: TileMapLayer = add(world, TileMapLayer.new(), {"name": "Tiles"})
	tiles.tile_set = load(path)
	for y in rows.size():
		for x: int in rows[y].length():
			if rows[y][x] != " ":
				tiles.set_cell(Vector2i(x, y), 0, Vector2i("^vkG#".find(rows[y][x]), 0))
	body("Hero", Vector2(24, 36), {"controller": RectPlatformer.new(), "size": Vector2(12, 24)})


func _counts(tile_set: TileSet) -> Array:
	var atlas: TileSetAtlasSource = tile_set.get_source(0)
	return [0, 1].map(
		func(x: int) -> int:
			return atlas.get_tile_data(Vector2i(x, 0), 0).get_custom_data_by_layer_id(0).count
	)


func _part(name: String, position: Vector2, part: RectPart) -> void:
	body(name, position, {"kind": RectBody.Kind.STATIC, "sensor": true}).parts = [part]


func _write_gate(action: String) -> void:
	FileAccess.open("res://gate.py", FileAccess.WRITE).store_string(GATE % action)


func _open_and_explore(states := 4000) -> void:
	await open_level()
	await explore(states)


func _edit_and_wait(from: Vector2, to: Vector2) -> void:
	var before: RectEditorMessages.RectNews = _explorer.found
	await drag(from, to)
	await until(func() -> bool: return not is_same(before, _explorer.found))
	await until(func() -> bool: return not _explorer.is_searching(), 120)


func _witness() -> Array:
	await until(func() -> bool: return not EditorInterface.is_playing_scene(), 90)
	EditorInterface.stop_playing_scene()
	var seen: Array = str_to_var(FileAccess.get_file_as_string(Witness.FILE))
	DirAccess.remove_absolute(Witness.FILE)
	return seen


func _is_painted(point: Vector2) -> bool:
	var area: PackedVector2Array = _explorer.found.marks.area
	for at in range(0, area.size(), 6):
		if Rect2(area[at], area[at + 2] - area[at]).grow(4).has_point(point):
			return true
	return false


func _lines() -> Array:
	return findings().map(func(item: TreeItem) -> String: return item.get_text(0))


func _index_of(start: String) -> int:
	var index := _lines().find_custom(func(text: String) -> bool: return text.begins_with(start))
	check(index >= 0, [start, _lines()])
	return index


func _line(start: String) -> RectEditorMessages.RectFinding:
	return _explorer.found.marks.findings[_index_of(start)]


func _click_line(start: String) -> RectEditorMessages.RectFinding:
	await click_finding(_index_of(start))
	return _line(start)


## With a budget of one state, only the fix's own run can finish the level.
func _apply_and_undo(start: String, is_applied: Callable) -> void:
	if _explorer.is_stale:
		await explore(100000)
	await _click_line(start)
	_explorer.budget = RectEditorMessages.RectBudget.new(null, 1)
	press("Explore/Apply")
	await until(func() -> bool: return not _explorer.is_searching())
	check(is_applied.call() and _verdict().begins_with("Can be finished"), _verdict())
	await undo()
	await until(func() -> bool: return _explorer.is_stale)
	check(not is_applied.call())


func _verdict() -> String:
	return control("Explore/Verdict").text


func _details() -> String:
	return "\n".join(_lines())
