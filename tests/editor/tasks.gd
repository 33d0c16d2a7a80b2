@tool
extends "editor_suite.gd"
## Follows the manual's task pages, step by step. `done` marks where a page has a picture.

const Scene := preload("res://addons/rectphys/editor/scene.gd")


## Notes which kinds of boxes it draws.
class WatchedGhost:
	extends "res://addons/rectphys/editor/explore/ghost.gd"

	var drawn := {}

	func _draw_boxes(
		_over: Control, _world: Node2D, ends: PackedVector2Array, color: Color
	) -> void:
		if ends:
			drawn["shots" if color == _SHOT_COLOR else "copies"] = true


func test_the_tutorial() -> void:
	await new_level("Side View")
	await paint("Checkpoint", Vector2(240, 196))
	await paint("Spikes", Vector2(276, 202), Vector2(316, 202))
	await paint("Ledge", Vector2(324, 164), Vector2(396, 164))
	await paint("Enemy", Vector2(360, 148))
	await paint("Coin", Vector2(336, 112), Vector2(384, 112))
	await paint("Spring", Vector2(16, 200))
	await set_field(node("Spring"), "Height", 128.0)
	await done("pieces")
	await paint("Key", Vector2(16, 72))
	await paint("Door", Vector2(424, 24), Vector2(424, 200))
	await join("Key", "Door")
	await join("Coin", "Goal")
	equal(node("Goal").parts[0].count, 5)
	await select([node("Key")])
	await done("channels")
	await _can_be_finished(60000)
	await done("tutorial-explored")
	await drag(node("Key").position, Vector2(100, 0))
	var verdict := await explore(8000)
	check(verdict.begins_with("No way found"), verdict)


func test_the_dungeon() -> void:
	await new_level("Top-Down")
	Scene.frame(Rect2(0, 0, 960, 272))
	await idle()
	await paint("Room", Vector2(488, 8), Vector2(952, 264))
	await paint("Ground", Vector2(488, 8), Vector2(952, 8))
	await paint("Ground", Vector2(488, 264), Vector2(952, 264))
	await paint("Ground", Vector2(952, 24), Vector2(952, 248))
	await drag(node("Goal").position, Vector2(904, 136))
	await _delete("Doorway")
	await paint("Locked Door", Vector2(472, 120), Vector2(472, 152))
	await paint("Key", Vector2(360, 56))
	await join("Key", "LockedDoor")
	await paint("Chaser", Vector2(300, 72))
	await paint("Heart", Vector2(536, 56))
	await paint("Chaser", Vector2(800, 136))
	await set_field(node("Chaser3"), "Points", 4)
	await set_field(node("Chaser3"), "Size", Vector2(24, 24))
	await join("Chaser3", "Goal")
	await _can_be_finished(60000)
	await done("dungeon-explored")


func test_the_tank_battle() -> void:
	await new_level("Top-Down")
	await _delete("Knight")
	await _delete("Chaser")
	await paint("Tank", Vector2(104, 136))
	check(not node("Tank/Camera").editor_draw_screen)
	await paint("Base", Vector2(24, 136))
	await paint("Brick", Vector2(56, 104), Vector2(56, 168))
	await paint("Brick", Vector2(232, 56), Vector2(248, 216))
	await paint("Enemy Tank", Vector2(360, 104), Vector2(360, 168))
	await join("", "Goal")
	equal(node("Goal").parts[0].count, 3)
	await set_field(node("Goal"), "Touch", false)
	await set_field(node("Goal"), "Show Shape", false)
	await set_field(world, "Starting Hero Lives", 3)
	await select([node("Goal")])
	await done("tank-battle")
	await _can_be_finished(60000)


func test_the_recipe_for_waves() -> void:
	await new_level("Top-Down")
	await _delete("Chaser")
	for each: Array in [["Spawner", Vector2(130, 136), 2], ["Spawner2", Vector2(130, 90), 1]]:
		await paint("Spawner", each[1])
		await set_field(node(each[0]), "Total", each[2])
		await paint("Enemy Tank", each[1])
	await join("Spawner", "Spawner2")
	await join("Spawner2", "Goal")
	var door: RectDoor = node("Spawner2").parts[1]
	equal([door.count, door.inverted, node("Goal").parts[0].count], [2, true, 1])
	await _can_be_finished(60000)
	var ghost := WatchedGhost.new(plugin.simulation._engine, plugin.exploring.explorer)
	var overlay := Control.new()
	overlay.draw.connect(ghost.draw.bind(overlay))
	root.add_child(overlay)
	ghost.seek(0)
	for tick in range(0, ghost.last_tick, 10):
		ghost.seek(tick)
		if ghost.channels().get(door.channel, 0) < 2:
			check(
				(
					ghost._runs[0].frame.copies.size()
					<= 2 * (2 - ghost.channels().get(door.channel, 0))
				)
			)
		if ghost.drawn.size() < 2:
			overlay.queue_redraw()
			await idle(1)
	equal(ghost.drawn, {"copies": true, "shots": true})
	ghost.reset()
	overlay.free()
	ghost.free()


func test_the_recipes_for_ways_on() -> void:
	await new_level("Side View")
	await paint("Bump Block", Vector2(96, 152))
	await paint("Key", Vector2(24, 196))
	await set_field(node("Hero"), "Air Jumps", 1)
	await join("Key", "Hero")
	await paint("Switch", Vector2(250, 200))
	await set_field(node("Switch"), "Mode", RectSwitch.Mode.ONCE)
	await paint("Lift", Vector2(330, 200), Vector2(330, 120))
	await join("Switch", "Lift")
	await paint("Ledge", Vector2(390, 44), Vector2(470, 44))
	await drag(node("Goal").position, Vector2(456, 24))
	await join("BumpBlock", "Goal")
	await set_field(node("Goal"), "Next Scene", level.scene_file_path)
	await set_field(node("Goal"), "Keep Channels", PackedStringArray(["coins"]))
	await select([node("Key"), node("Switch"), node("BumpBlock")])
	await done("recipes-ways")
	equal([node("Hero").controller.air_jump_channel, node("Lift").path_channel], ["key", "switch"])
	await _can_be_finished(60000)


func test_the_recipes_for_dangers() -> void:
	await new_level("Top-Down")
	await paint("Cannon", Vector2(200, 32))
	await set_field(node("Cannon"), "Aimed", true)
	await paint("Timed Spikes", Vector2(120, 204), Vector2(180, 204))
	await paint("Portal", Vector2(40, 56), Vector2(300, 56))
	await paint("Crate", Vector2(100, 100))
	await paint("Switch", Vector2(140, 100))
	await paint("Door", Vector2(264, 168), Vector2(264, 248))
	await join("Switch", "Door")
	await paint("Spawner", Vector2(380, 216))
	await set_field(node("Spawner"), "Total", 2)
	await join("Spawner", "Goal")
	await add_part(node("Chaser"), "Gun")
	await set_field(node("Chaser"), "Aimed", true)
	await paint("Knight", Vector2(64, 170))
	await set_field(node("Knight"), "Player", 1)
	await set_field(node("Knight2"), "Player", 2)
	equal([node("Goal").parts[0].count, node("Portal2").position], [2, Vector2(300, 56)])
	equal(await warnings(), [])
	await select([node("Cannon")])
	await done("recipes-dangers")
	for each: Array in [[30, 1], [90, 0]]:
		control("Build/Slider").value = each[0]
		equal(plugin.simulation.channels().get("timed_spikes", 0), each[1])
	await select([node("Knight")])
	await _can_be_finished(60000)


func done(_picture: String) -> void:
	await idle(1)


func _delete(path: String) -> void:
	await click(node(path).position)
	equal(selected(), [node(path)])
	await key(KEY_DELETE, true)
	check(not world.has_node(path))


## It stops at the first run, since the rest of a search is not what these pages promise.
func _can_be_finished(states: int) -> void:
	var explorer: Node = plugin.exploring.explorer
	explorer.budget = RectEditorMessages.RectBudget.new(null, states)
	press("Explore/Explore")
	await until(func() -> bool: return explorer.run() or not explorer.is_searching(), 120)
	var verdict: String = control("Explore/Verdict").text
	check(verdict.begins_with("Can be finished"), verdict)
	if explorer.found.marks == null:
		check(control("Explore")._icon_name() != &"StatusWarning", "there is nothing to warn of")
	explorer.stop()
	await until(func() -> bool: return not explorer.is_searching())
	equal(await warnings(), [])
