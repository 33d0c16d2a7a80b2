extends SceneTree
## Prints the hash of each tick of a scene whose nodes are stand-ins with no scripts of their own.


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var level: Node = load("res://stand_ins.tscn").instantiate()
	var world: RectWorld = level.get_node("World")
	world.auto_step = false
	root.add_child(level)
	var hashes := []
	for _tick in 120:
		hashes.append(world.state_hash())
		world.step()
	print("@@value hashes ", JSON.stringify(hashes))
	quit()
