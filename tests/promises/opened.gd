extends "res://tests/godot/suite.gd"
## Opens a released scene.


func test_opened() -> void:
	var scene: Node = load("res://everything.tscn").instantiate()
	stage.add_child(scene)
	var world := scene.get_node("World") as RectWorld
	check(world != null)
	report("hash", world.state_hash())
