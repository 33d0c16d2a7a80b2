extends "../godot/suite.gd"
## Tile layers, queries and snapshots.

enum Tile { BLOCK, SLOPE, PLANK, BELT, PICTURE }


class Scripted:
	extends TileMapLayer


func test_painted_tiles_are_solid_and_hits_name_the_cell() -> void:
	var world := add_world()
	var layer := _add_layer(world, {Vector2i(-3, 5): Tile.BLOCK, Vector2i(-3, 3): Tile.PICTURE})
	var body := add_body(world, Vector2(-40, 0))
	var heard := []
	body.hit.connect(func(other, normal, cell): heard.append([other, normal, cell]))
	world.step(60)
	equal(body.position, Vector2(-40, 72))
	equal(heard, [[layer, Vector2.UP, Vector2i(-3, 5)]])
	equal(layer.get_child_count(), 0)


func test_cells_changed_in_play_take_effect_at_once() -> void:
	for layer: TileMapLayer in [TileMapLayer.new(), Scripted.new()]:
		var world := add_world()
		_add_layer(world, {Vector2i(0, 5): Tile.BLOCK}, layer)
		var body := add_body(world, Vector2(8, 72))
		world.step(5)
		layer.erase_cell(Vector2i(0, 5))
		layer.set_cell(Vector2i(0, 9), 0, Vector2i(Tile.PLANK, 0))
		world.step()
		check(body.position.y > 72, body.position)
		world.step(60)
		equal(body.position.y, 136.0)
		layer.clear()
		equal(world.query_point(Vector2(8, 146)), [])


func test_a_cell_that_is_erased_late_in_a_frame_is_gone_in_its_tick() -> void:
	for by_tween: bool in [false, true]:
		var world := add_world({"auto_step": true})
		var layer := _add_layer(world, {Vector2i(0, 5): Tile.BLOCK})
		var body := add_body(world, Vector2(8, 72))
		await frames(3)
		await physics_frame
		var erase := layer.erase_cell.bind(Vector2i(0, 5))
		if by_tween:
			create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_callback(erase)
		else:
			erase.call_deferred()
		await process_frame
		equal(layer.get_used_cells().size(), 0)
		check(body.position.y > 72, body.position)


func test_a_refused_cell_loses_no_other() -> void:
	for layer: TileMapLayer in [TileMapLayer.new(), Scripted.new()]:
		var world := add_world()
		_add_layer(world, {Vector2i(0, 0): Tile.BLOCK, Vector2i(1, 0): Tile.SLOPE}, layer)
		var speck := [Vector2(0, 0), Vector2(0.001, 0), Vector2(0, 0.001)]
		var slope := layer.get_cell_tile_data(Vector2i(1, 0))
		slope.set_collision_polygon_points(0, 0, speck)
		expect_error("tile \\(1, 0\\) of source 0")
		equal(world.query_point(Vector2(8, 8)).size(), 1)
		layer.erase_cell(Vector2i(1, 0))
		for x: int in [2, 300000, 3]:
			layer.set_cell(Vector2i(x, 0), 0, Vector2i(Tile.BLOCK, 0))
		expect_error("cell \\(300000, 0\\) is over 4,000,000 px")
		equal(world.query_shape(Rect2(-900000, 0, 1000000, 8)).size(), 3)


func test_cells_can_be_streamed_beyond_what_a_scene_saves() -> void:
	for layer: TileMapLayer in [TileMapLayer.new(), Scripted.new()]:
		var world := add_world()
		_add_layer(world, {Vector2i(40000, -40000): Tile.BLOCK}, layer)
		layer.physics_quadrant_size = 1  # Godot's own merging of shapes fails this far out
		var saved := world.snapshot()
		for far: int in range(-200000, 200000, 25000):
			layer.clear()
			layer.set_cell(Vector2i(far, -far), 0, Vector2i(Tile.BLOCK, 0))
			var found := world.query_point(Vector2(far, -far) * 16 + Vector2(8, 8))
			equal(found.map(func(each): return each.cell), [Vector2i(far, -far)])
		world.restore(saved)
		equal(layer.get_used_cells(), [Vector2i(40000, -40000)])


func test_a_scaled_layer_stays_on_its_art() -> void:
	var world := add_world()
	var layer := _add_layer(world, {Vector2i(999, -999): Tile.BLOCK})
	for scale: Vector2 in [Vector2(0.7, 0.7), Vector2(1.37, 0.33)]:
		layer.scale = scale
		var centre := layer.to_global(layer.map_to_local(Vector2i(999, -999)))
		for way: Vector2 in [Vector2.RIGHT, Vector2.UP]:
			near(world.cast_ray(centre + way * 99, centre).position, centre + way * scale * 8)


func test_flips_match_godots_own_collision() -> void:
	var world := add_world()
	var layer := _add_layer(world, {})
	for flips in 8:
		layer.set_cell(Vector2i(flips * 2, 0), 0, Vector2i(Tile.SLOPE, 0), flips << 12)
	await frames(3)
	var probe := PhysicsPointQueryParameters2D.new()
	var solid := 0
	for flips in 8:
		for offset in [
			Vector2(2, 14), Vector2(14, 2), Vector2(14, 12), Vector2(1, 3), Vector2(3, 1)
		]:
			probe.position = Vector2(flips * 32, 0) + offset
			var theirs := stage.get_world_2d().direct_space_state.intersect_point(probe).size()
			equal(world.query_point(probe.position).size(), theirs)
			solid += theirs
	check(solid > 5 and solid < 35, solid)


func test_one_ways_and_conveyors_come_from_the_tile_set() -> void:
	var world := add_world()
	_add_layer(world, {Vector2i(0, 0): Tile.PLANK, Vector2i(5, 0): Tile.BELT})
	var jumper := add_body(world, Vector2(8, 30), {"velocity": Vector2(0, -330)})
	var parcel := add_body(world, Vector2(88, -8))
	world.step(10)
	check(parcel.position.x > 90, parcel.position)
	world.step(60)
	equal(jumper.position, Vector2(8, -8))


func test_a_layer_can_be_moved_scaled_switched_off_and_freed() -> void:
	var world := add_world()
	var layer := _add_layer(world, {Vector2i(0, 0): Tile.BLOCK})
	world.step()
	layer.position.x = 100
	equal(world.cast_ray(Vector2(0, 8), Vector2(500, 8)).position, Vector2(100, 8))
	layer.scale = Vector2(2, 2)
	equal(world.cast_ray(Vector2(500, 8), Vector2(0, 8)).position, Vector2(132, 8))
	layer.collision_enabled = false
	equal(world.query_point(Vector2(110, 8)), [])
	layer.collision_enabled = true
	layer.tile_set.set_physics_layer_collision_layer(0, 4)
	equal(world.query_point(Vector2(110, 8), 4).size(), 1)
	layer.free()
	equal(world.query_point(Vector2(110, 8)), [])


func test_unsupported_layers_say_why() -> void:
	var world := add_world()
	_add_layer(world, {Vector2i(0, 0): Tile.BLOCK}).rotation = 0.3
	expect_error("cannot be rotated")
	world.step()
	world.step()


func test_queries_see_a_body_added_in_the_same_frame() -> void:
	var world := add_world()
	var wall := add_solid(world, Vector2(100, 0), Vector2(20, 100))
	var sensor := add_body(world, Vector2(50, 0), {"sensor": true, "collision_layer": 2})
	var body := add_body(world, Vector2.ZERO)
	var ray := world.cast_ray(Vector2.ZERO, Vector2(200, 0), 1, [body])
	equal([ray.body, ray.position, ray.normal], [wall, Vector2(90, 0), Vector2.LEFT])
	near(ray.fraction, 0.45)
	equal(world.cast_ray(Vector2(20, 0), Vector2(200, 0), 2), null)
	equal(world.cast_ray(Vector2(20, 0), Vector2(200, 0), 2, [], true).body, sensor)
	equal(world.cast_shape(Rect2(20, -5, 10, 10), Vector2(120, 0)).fraction, 0.5)
	var triangle := PackedVector2Array([Vector2(0, 0), Vector2(95, 0), Vector2(0, 20)])
	equal(world.query_shape(triangle).map(func(found): return found.body), [wall, body])
	equal([body.test_move(Vector2(164, 0)).fraction, body.position], [0.5, Vector2.ZERO])
	equal(body.test_move(Vector2(164, 0), -1, [wall]), null)
	expect_error("shape must be a Rect2 or a PackedVector2Array, got Vector2")
	equal(world.query_shape(Vector2.ONE), [])


func test_a_restore_brings_back_motion_properties_and_cells() -> void:
	var world := add_world()
	var layer := _add_layer(world, {Vector2i(0, 9): Tile.BLOCK})
	var body := add_body(world, Vector2(8, 0), {"controller": RectPlatformer.new()})
	world.step(10)
	var saved := world.snapshot()
	var state := [world.state_hash(), world.tick, body.position, body.velocity]
	body.size = Vector2(4, 4)
	body.controller.run_speed = 10
	body.acceleration = Vector2(5, 5)
	world.gravity = Vector2(0, 10)
	layer.erase_cell(Vector2i(0, 9))
	layer.set_cell(Vector2i(4, 4), 0, Vector2i(Tile.SLOPE, 0))
	var later := add_body(world, Vector2(200, 0))
	world.step(10)
	check(world.restore(saved))
	equal([world.state_hash(), world.tick, body.position, body.velocity], state)
	equal([body.size, body.acceleration], [Vector2(16, 16), Vector2.ZERO])
	equal([body.controller.run_speed, world.gravity], [160.0, Vector2(0, 980)])
	equal(layer.get_used_cells(), [Vector2i(0, 9)])
	check(later.is_queued_for_deletion())
	world.step(60)
	equal(body.position.y, 136.0)


func test_a_restore_moves_a_layer_back() -> void:
	var world := add_world()
	var layer := _add_layer(world, {Vector2i(0, 5): Tile.BLOCK})
	var saved := world.snapshot()
	var before := world.state_hash()
	layer.position = Vector2(40, 7)
	world.step()
	world.restore(saved)
	equal([layer.position, world.state_hash()], [Vector2.ZERO, before])


func test_a_restore_switches_a_layer_back_on_or_off() -> void:
	for layer: TileMapLayer in [TileMapLayer.new(), Scripted.new()]:
		var world := add_world()
		_add_layer(world, {Vector2i(0, 5): Tile.BLOCK}, layer)
		world.body_restored.connect(func(_id, _name): check(false, "a layer was announced"))
		var states := []
		for index in 4:
			layer.collision_enabled = index % 2 == 0
			layer.set_cell(Vector2i(index, 5), 0, Vector2i(Tile.BLOCK, 0))
			world.step()
			states.append([world.snapshot(), world.state_hash()])
		for index: int in [0, 2, 1, 3, 2, 0]:
			world.restore(states[index][0])
			check(not layer.is_queued_for_deletion())
			equal(world.state_hash(), states[index][1])
			equal(layer.collision_enabled, index % 2 == 0)
			if layer.collision_enabled:
				equal(layer.get_used_cells().size(), index + 1)
		layer.set_cell(Vector2i(9, 5), 0, Vector2i(Tile.BLOCK, 0))
		equal(world.query_point(Vector2(150, 85))[0].body, layer)


func test_a_restore_keeps_a_layer_that_was_scaled_and_frees_a_new_one() -> void:
	var world := add_world()
	var layer := _add_layer(world, {Vector2i(0, 5): Tile.BLOCK})
	var saved := world.snapshot()
	layer.scale = Vector2(2, 2)
	layer.erase_cell(Vector2i(0, 5))
	var later := _add_layer(world, {Vector2i(0, 5): Tile.BLOCK})
	world.step()
	world.restore(saved)
	equal([layer.is_queued_for_deletion(), later.is_queued_for_deletion()], [false, true])
	equal(world.query_point(Vector2(8, 88)), [])
	equal(world.query_point(Vector2(24, 176))[0].body, layer)


func test_a_restored_body_without_a_node_is_announced() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var kept := add_body(world, Vector2.ZERO, {"name": "Kept", "velocity": Vector2(60, 0)})
	kept.size = Vector2(6, 6)
	var dropped := add_body(world, Vector2(0, 50), {"name": "Dropped"})
	world.step(5)
	var saved := world.snapshot()
	kept.free()
	dropped.free()
	world.step(5)
	var heir := RectBody.new()
	var names := []
	world.body_restored.connect(func(_id, body_name): names.append(body_name))
	world.body_restored.connect(_claim_kept.bind(world, heir))
	world.restore(saved)
	equal(names, ["Kept", "Dropped"])
	equal([heir.position, heir.size], [Vector2(5, 0), Vector2(6, 6)])
	world.step()
	equal(heir.position, Vector2(6, 0))
	equal(world.query_point(Vector2(0, 50)), [])


func test_a_damaged_snapshot_changes_nothing() -> void:
	var world := add_world()
	add_body(world, Vector2.ZERO)
	var saved := world.snapshot()
	world.step(5)
	var before := world.state_hash()
	expect_error("snapshot")
	check(not world.restore(saved.slice(0, saved.size() - 9)))
	equal(world.state_hash(), before)


func _claim_kept(id: int, body_name: String, world: RectWorld, heir: RectBody) -> void:
	if body_name == "Kept":
		world.claim(id, heir)


func _add_layer(world: RectWorld, cells: Dictionary, layer := TileMapLayer.new()) -> TileMapLayer:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(80, 16, false, Image.FORMAT_L8))
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	layer.tile_set.add_source(source)
	var square := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	for tile: int in Tile.values():
		source.create_tile(Vector2i(tile, 0))
		var data := source.get_tile_data(Vector2i(tile, 0), 0)
		if tile != Tile.PICTURE:
			data.add_collision_polygon(0)
			var slope := [Vector2(-8, 8), Vector2(8, 0), Vector2(8, 8)]
			data.set_collision_polygon_points(0, 0, slope if tile == Tile.SLOPE else square)
			data.set_collision_polygon_one_way(0, 0, tile == Tile.PLANK)
			data.set_constant_linear_velocity(0, Vector2(60 if tile == Tile.BELT else 0, 0))
	for cell: Vector2i in cells:
		layer.set_cell(cell, 0, Vector2i(cells[cell], 0))
	return add(world, layer)
