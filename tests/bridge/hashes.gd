extends "../godot/suite.gd"
## Builds the level that test_nodes.py builds in Python, and reports its hashes.


func test_hashes() -> void:
	var world := add_world()
	add_floor(world)
	var ramp := [Vector2(40, 100), Vector2(104, 36), Vector2(104, 100)]
	add_body(world, Vector2.ZERO, {"polygon": ramp, "kind": RectBody.Kind.STATIC})
	var hero := add_body(world, Vector2(-20.5, 0), {"controller": RectPlatformer.new()})
	add_body(hero, Vector2(12, 0), {"sensor": true, "kind": RectBody.Kind.KINEMATIC})
	var ball := {"bounce": Vector2(0.5, 0.75), "friction": 0.1, "drag": 0.3, "rotation": 0.25}
	add_body(world, Vector2(-90, 0), ball).add_velocity(Vector2(33, -70))
	hero.control(Vector2.RIGHT)
	world.step(100)
	hero.control(Vector2.LEFT, true)
	world.step(200)
	report("hash", world.state_hash())
	report("snapshot", world.snapshot().hex_encode())
	equal(hero.position, Vector2(112, 92))
