extends "../godot/suite.gd"
## What the Set up button runs, without the editor around it.

const RectSetUp := preload("res://addons/rectphys/editor/status/set_up.gd")


func test_set_up() -> void:
	var set_up := RectSetUp.new()
	stage.add_child(set_up)
	while set_up.is_running():
		set_up.poll()
		OS.delay_msec(20)
		await process_frame
	check(set_up.succeeded, set_up.text)
	var world := add_world()
	world.step()
	equal(world.tick, 1)
