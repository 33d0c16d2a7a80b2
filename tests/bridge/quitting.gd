extends SceneTree
## Quits from a signal's handler, in the middle of a step of a large world.


func _initialize() -> void:
	var world := RectWorld.new()
	for index in 2500:
		var walker := RectBody.new()
		walker.collision_layer = 2
		walker.position = Vector2(index * 20, 0)
		world.add_child(walker)
	var ground := RectBody.new()
	ground.kind = RectBody.Kind.STATIC
	ground.size = Vector2(200, 16)
	ground.position.y = 60
	world.add_child(ground)
	ground.hit.connect(_leave.bind(world).unbind(3), CONNECT_ONE_SHOT)
	root.add_child(world)


func _leave(world: RectWorld) -> void:
	print("@@value tick ", world.tick)
	print("@@value mode ", JSON.stringify(RectWorld.get_engine_mode()))
	world.queue_free()
	quit()
