extends SceneTree
## Uses a world before the tree runs, as a short `godot -s` script would.


func _init() -> void:
	var world := RectWorld.new()
	var ground := RectBody.new()
	ground.kind = RectBody.Kind.STATIC
	ground.position.y = 108
	var body := RectBody.new()
	root.add_child(world)
	world.add_child(ground)
	world.add_child(body)
	world.step(60)
	var seen := [body.position.y, body.is_on_floor()]
	body.position.x = 5
	seen.append(body.bounds.position.x)
	ground.free()
	world.step(10)
	seen.append(body.is_on_floor())
	print("@@value seen ", JSON.stringify(seen))
	quit()
