extends "../godot/suite.gd"
## Level parts on nodes and tiles: signals, sprites, channels, restores and the next scene.

enum Tile { BLOCK, COIN, SPIKE, DOOR, SPRING, GATE }

const ZONE := {"kind": RectBody.Kind.STATIC, "sensor": true}
const NEXT := "res://tests/install/game/game.tscn"

var _heard := []


class OwnNames:
	extends RectBody

	var state := 7
	var facing := "north"


class Scripted:
	extends TileMapLayer


func test_a_coin_is_heard_on_both_nodes_and_the_world_and_then_vanishes() -> void:
	var world := _add_level()
	var hero := _add_hero(world)
	var coin := _add_part(world, 40, _part(RectPickup.new(), {"channel": "coins"}))
	coin.owner = stage
	for node: Node in [hero, coin, world]:
		_listen(node, "pickup_taken")
	_listen(world, "channel_changed")
	var saved := world.snapshot()
	var before := world.state_hash()
	for _attempt in 2:
		_heard.clear()
		_run_right(world, hero, 40)
		var rest := [Vector2i.ZERO, "coins", 1]
		equal(_heard, [[coin] + rest, [hero] + rest, [hero, coin] + rest, ["coins", 1]])
		equal([coin.is_inside_tree(), world.channels["coins"]], [false, 1])
		world.restore(saved)
		equal([coin.is_visible_in_tree(), coin.owner, coin.get_index()], [true, stage, 2])
		equal([world.channels["coins"], _heard[-1], world.state_hash()], [0, ["coins", 0], before])


func test_a_restore_from_a_handler_keeps_the_coin_of_that_tick() -> void:
	var world := _add_level()
	var hero := _add_hero(world)
	var coin := _add_part(world, 40, RectPickup.new())
	var saved := world.snapshot()
	var before := world.state_hash()
	coin.pickup_taken.connect(world.restore.bind(saved).unbind(4))
	hero.control(Vector2.RIGHT)
	world.step(40)
	equal([coin.is_visible_in_tree(), world.state_hash()], [true, before])


func test_a_spawned_coin_is_freed_when_no_snapshot_can_want_it() -> void:
	var world := _add_level()
	var hero := _add_hero(world)
	var coin := _add_part(world, 40, RectPickup.new())
	_run_right(world, hero, 40)
	check(coin.is_queued_for_deletion())


func test_a_hero_dies_vanishes_and_comes_back_at_the_checkpoint() -> void:
	var world := _add_level()
	world.respawn_time = 0.25
	var hero := _add_hero(world)
	var flag := _add_part(world, 40, RectCheckpoint.new())
	var spikes := _add_part(world, 90, RectHazard.new())
	for event: String in ["checkpoint_reached", "hero_died", "hero_respawned"]:
		_listen(hero, event)
	while _heard.size() < 2 and world.tick < 99:
		_run_right(world, hero, 1)
	equal(_heard, [[flag, Vector2i.ZERO], [spikes, Vector2i.ZERO]])
	equal([hero.get(&"state"), hero.visible], ["dead", false])
	hero.control()
	world.step(16)
	equal([_heard.size(), hero.position, hero.visible], [3, flag.position, true])
	hero.kill()
	world.step()
	equal(hero.get_body_state(), "dead")


func test_a_script_opens_a_door_and_starts_a_lift_by_a_channel() -> void:
	var world := _add_level()
	var door := _add_part(world, 40, _part(RectDoor.new(), {"channel": "gate", "count": 2}), {})
	var route := {"waypoints": PackedVector2Array([Vector2(0, -99)]), "path_channel": "gate"}
	var lift := add_body(world, Vector2(200, 0), route.merged({"kind": RectBody.Kind.KINEMATIC}))
	_listen(door, "door_opened")
	world.step(5)
	var saved := world.snapshot()
	equal([lift.position.y, world.channels["unheard of"]], [0.0, 0])
	world.channels["gate"] += 1
	world.channels.gate += 1
	world.step(5)
	equal([door.visible, _heard.size(), world.query_point(door.position)], [false, 1, []])
	check(lift.position.y < -3, lift.position)
	world.restore(saved)
	equal([door.visible, world.channels["gate"]], [true, 0])
	expect_error("the channel 'gate' must be")
	world.channels["gate"] = -1
	world.step()
	equal(world.channels["gate"], 0)


func test_parts_can_change_in_play_and_a_restore_spares_the_shared_resource() -> void:
	var world := _add_level()
	var spring := _part(RectSpring.new(), {"height": 50})
	var pad := _add_part(world, 0, null)
	var ball := add_body(world, Vector2(0, 40))
	world.step()
	pad.parts.append(spring)
	var saved := world.snapshot()
	near(_peak(world, ball), 50.0, 5.0)
	world.restore(saved)
	check(pad.parts[-1] == spring)
	spring.height = 120
	near(_peak(world, ball), 120.0, 5.0)
	world.restore(saved)
	equal([pad.parts[0].height, spring.height], [50.0, 120.0])
	expect_error("more than one Spring")
	pad.parts = [RectSpring.new(), RectSpring.new()]
	world.step()
	equal([pad.parts.size(), pad.parts[0].height], [1, 50.0])


func test_a_mirror_turns_a_spring_round() -> void:
	for way: float in [1.0, -1.0]:
		var world := add_world({"gravity": Vector2.ZERO})
		var pad := _add_part(world, 0, _part(RectSpring.new(), {"direction": Vector2.RIGHT}))
		pad.scale.x = way
		var ball := add_body(world, pad.position)
		world.step(3)
		equal(ball.velocity.sign(), Vector2(way, 0))


func test_a_portal_finds_an_end_that_comes_later() -> void:
	var world := _add_level()
	var hero := _add_hero(world)
	_add_part(world, 40, _part(RectPortal.new(), {"to": ^"../End"}))
	world.step()
	add_body(world, Vector2(500, 92), ZONE.merged({"name": "End"}))
	_listen(hero, "portal_used")
	_run_right(world, hero, 30)
	check(hero.position.x > 500 and _heard.size() == 1, hero.position)


func test_a_hero_with_no_script_faces_its_way_and_plays_its_state() -> void:
	var world := _add_level()
	var hero := _add_hero(world)
	var sprite := _add_sprite(hero, ["idle", "run", "jump", "dead"])
	var backward: Sprite2D = add(hero, Sprite2D.new(), {"flip_h": true})
	world.step(2)
	equal([sprite.animation, sprite.is_playing(), sprite.flip_h], [&"idle", true, false])
	hero.control(Vector2.LEFT)
	world.step(5)
	equal([sprite.animation, sprite.flip_h, backward.flip_h], [&"run", true, false])
	equal([hero.get(&"state"), hero.get(&"facing")], ["run", -1])
	hero.launch(Vector2(0, -200))
	world.step(20)
	equal([hero.get_body_state(), sprite.animation], ["fall", &"jump"])
	hero.kill()
	world.step()
	equal([sprite.animation, hero.visible], [&"dead", true])


func test_a_crouching_heros_sprite_stays_on_the_floor() -> void:
	var world := _add_level()
	var hero := _add_hero(world)
	hero.controller.crouch_height = 8
	var sprite: Sprite2D = add(hero, Sprite2D.new(), {"scale": Vector2(2, 2)})
	var saved := PackedByteArray()
	for move: Vector2 in [Vector2.DOWN, Vector2.ZERO]:
		hero.control(move)
		world.step(3)
		saved = saved if saved else world.snapshot()
		equal([hero.bounds.size.y, sprite.to_global(sprite.offset).y], [16 - 8 * move.y, 92.0])
	hero.size = Vector2(10, 10)
	world.restore(saved)
	equal([hero.size, sprite.to_global(sprite.offset).y], [Vector2(16, 16), 92.0])


func test_a_script_keeps_its_sprites_and_its_own_names() -> void:
	var world := _add_level()
	var hero: OwnNames = add(world, OwnNames.new(), {"controller": RectPlatformer.new()})
	var sprite := _add_sprite(hero, ["fall"])
	hero.controller.read_input = false
	hero.control(Vector2.LEFT)
	world.step(5)
	equal([sprite.flip_h, sprite.animation], [false, &"default"])
	equal([hero.state, hero.facing, hero.get_body_facing()], [7, "north", -1])


func test_the_dash_and_up_actions_work_with_no_input_map() -> void:
	var world := _add_level()
	var hero := _add_hero(world)
	hero.controller.read_input = true
	hero.controller.dash_distance = 48
	_add_part(world, 48, RectLadder.new(), ZONE.merged({"size": Vector2(16, 200)}))
	world.step(2)
	Input.action_press("dash")
	world.step(9)
	Input.action_release("dash")
	equal(hero.position.x, 48.0)
	Input.action_press("ui_up")
	world.step(20)
	Input.action_release("ui_up")
	equal(hero.get_body_state(), "climb")


func test_a_stomped_patrol_takes_what_is_attached_and_a_restore_brings_both_back() -> void:
	var world := _add_level()
	var settings := {"direction": RectPatrol.Direction.LEFT, "speed": 6}
	var foe := _add_part(world, 0, _part(RectHazard.new(), {"stompable": true}), {})
	foe.kind = RectBody.Kind.DYNAMIC
	foe.controller = _part(RectPatrol.new(), settings)
	var eye := add_body(foe, Vector2(-40, 0), ZONE)
	var hero := _add_hero(world)
	hero.position.y = 40
	var saved := world.snapshot()
	var hashes := []
	for _attempt in 2:
		world.step(30)
		hashes.append(world.state_hash())
		check(not foe.is_inside_tree() and hero.velocity.y < 0)
		world.restore(saved)
		check(eye.is_visible_in_tree())
	equal(hashes[0], hashes[1])


func test_painted_parts_act_vanish_and_come_back() -> void:
	for layer: TileMapLayer in [TileMapLayer.new(), Scripted.new()]:
		var world := _add_level()
		var cells := {2: Tile.COIN, 4: Tile.DOOR, 7: Tile.SPIKE, -5: Tile.GATE}
		_paint(world, layer, cells)
		var hero := _add_hero(world)
		_heard.clear()
		for event: String in ["pickup_taken", "hero_died"]:
			_listen(world, event)
		world.step()
		equal(_columns(layer), [2, 4, 7])
		var saved := world.snapshot()
		_run_right(world, hero, 55)
		equal(_heard[0], [hero, layer, Vector2i(2, 5), "key", 1])
		equal([_heard[1], _columns(layer)], [[hero, layer, Vector2i(7, 5)], [-5, 7]])
		layer.set_cell(Vector2i(20, 5), 0, Vector2i(Tile.BLOCK, 0))
		world.channels["key"] = 0
		world.step(2)
		equal(_columns(layer), [4, 7, 20])
		world.restore(saved)
		equal(_columns(layer), [2, 4, 7])
		layer.tile_set.emit_changed()
		world.channels["key"] = 1
		world.step(2)
		equal(_columns(layer), [-5, 2, 7])


func test_a_layer_shows_each_snapshot_that_is_restored() -> void:
	var world := _add_level()
	var layer := _paint(world, TileMapLayer.new(), {2: Tile.COIN, 3: Tile.COIN, 9: Tile.DOOR})
	var hero := _add_hero(world)
	var shown := func(): return _columns(layer).map(func(x): return [x, _tile_at(layer, x)])
	var saves := []
	for change: Callable in [
		world.step,
		layer.set_cell.bind(Vector2i(6, 5), 0, Vector2i(Tile.COIN, 0)),
		_run_right.bind(world, hero, 25),
		layer.set_cell.bind(Vector2i(2, 5), 0, Vector2i(Tile.DOOR, 0)),
		layer.set_cell.bind(Vector2i(-4, 5), 0, Vector2i(Tile.SPIKE, 0)),
		func(): world.restore(saves[0][0]),
		layer.set_cell.bind(Vector2i(-4, 5), 0, Vector2i(Tile.SPRING, 0)),
		layer.erase_cell.bind(Vector2i(3, 5)),
	]:
		change.call()
		world.step()
		saves.append([world.snapshot(), shown.call()])
	equal(saves[2][1], [[6, Tile.COIN]])
	for from: Array in saves:
		for to: Array in saves:
			world.restore(from[0])
			world.restore(to[0])
			equal(shown.call(), to[1])


func test_a_flipped_tile_flips_its_spring() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var layer := _paint(world, TileMapLayer.new(), {0: Tile.SPRING})
	layer.set_cell(Vector2i(9, 5), 0, Vector2i(Tile.SPRING, 0), TileSetAtlasSource.TRANSFORM_FLIP_V)
	var balls := [add_body(world, Vector2(8, 88)), add_body(world, Vector2(152, 88))]
	world.step(3)
	equal(balls.map(func(ball): return ball.velocity.sign()), [Vector2.UP, Vector2.DOWN])


func test_a_goal_leads_to_the_next_scene() -> void:
	current_scene = add(root, Node2D.new())
	var world: RectWorld = add(current_scene, RectWorld.new())
	add_floor(world)
	_add_hero(world)
	_add_part(world, 0, _part(RectGoal.new(), {"next_scene": NEXT, "next_scene_delay": 0.1}))
	await frames(4)
	check(world.is_finished())
	await frames(8)
	equal(current_scene.scene_file_path, NEXT)
	unload_current_scene()


func test_a_behaviour_takes_a_node_reads_a_channel_and_is_heard() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var parameters := {"target": ^"../Prey", "reach": 5}
	var properties := {
		"behaviour": "res://tests/bridge/herald.py", "behaviour_parameters": parameters
	}
	var herald := add_body(world, Vector2.ZERO, properties)
	var prey := add_body(world, Vector2(50, 7), {"name": "Prey"})
	_heard.clear()
	_listen(herald, "behaviour_sent")
	_listen(world, "behaviour_sent")
	world.step()
	world.channels["quiet"] = 1
	world.step()
	var value := {"who": prey, "at": Vector2(50, 7), "all": [5.0]}
	equal(_heard, [["seen", value], [herald, "seen", value]])


func test_scale_and_mirrors_apply_to_the_radius_and_the_offset() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var body := add_body(world, Vector2.ZERO, {"corner_radius": 8, "shape_offset": Vector2(4, -8)})
	var saved := world.snapshot()
	for scale: Vector2 in [Vector2(2, 2), Vector2(-1, 1), Vector2(3, 1), Vector2.ONE]:
		body.scale = scale
		var centre := Vector2(4, -8) * scale
		near(body.bounds.get_center(), centre)
		near(body.bounds.size, scale.abs() * 16)
		var rim := Vector2(8, 8) * scale / sqrt(2)
		near(world.cast_ray(centre + rim * 2, centre).position, centre + rim, 0.5)
	body.corner_radius = 2
	world.restore(saved)
	equal([body.corner_radius, body.shape_offset, body.polygon.size()], [8.0, Vector2(4, -8), 0])


func test_a_node_shows_its_spin_and_a_growth_that_stopped_short() -> void:
	var world := _add_level()
	var wheel := add_body(world, Vector2(500, 0), {"kind": RectBody.Kind.KINEMATIC})
	wheel.angular_velocity = 1.0
	add_solid(world, Vector2(0, 72), Vector2(400, 16))
	var body := add_body(world, Vector2(0, 92))
	world.step(2)
	body.size = Vector2(16, 40)
	world.step(28)
	near(wheel.rotation, 0.5)
	near(body.size, body.bounds.size)
	check(body.size.y <= 20, body.size)


func _add_level() -> RectWorld:
	_heard.clear()
	var world := add_world()
	add_floor(world)
	return world


func _add_hero(world: RectWorld) -> RectBody:
	var controller := _part(RectPlatformer.new(), {"read_input": false})
	return add_body(world, Vector2(0, 92), {"controller": controller})


func _add_part(world: RectWorld, x: float, part: RectPart, properties := ZONE) -> RectBody:
	var body := add_body(world, Vector2(x, 92), properties.merged({"kind": RectBody.Kind.STATIC}))
	body.parts = [part]
	return body


func _part(resource: Resource, settings: Dictionary) -> Resource:
	for setting: String in settings:
		resource.set(setting, settings[setting])
	return resource


func _add_sprite(body: RectBody, animations: Array) -> AnimatedSprite2D:
	var pictures := SpriteFrames.new()
	for animation: String in animations:
		pictures.add_animation(animation)
		pictures.add_frame(animation, PlaceholderTexture2D.new())
	return add(body, AnimatedSprite2D.new(), {"sprite_frames": pictures})


func _listen(node: Node, event: String) -> void:
	node.connect(event, func(...arguments: Array) -> void: _heard.append(arguments))


func _run_right(world: RectWorld, hero: RectBody, ticks: int) -> void:
	hero.control(Vector2.RIGHT)
	for _tick in ticks:
		world.step()


## How far a falling ball rises from where it meets the pad.
func _peak(world: RectWorld, ball: RectBody) -> float:
	while ball.velocity.y >= 0 and world.tick < 99:
		world.step()
	while ball.velocity.y < 0:
		world.step()
	return 76.0 - ball.position.y


func _columns(layer: TileMapLayer) -> Array:
	var columns := layer.get_used_cells().map(func(cell): return cell.x)
	columns.sort()
	return columns


func _tile_at(layer: TileMapLayer, column: int) -> int:
	return layer.get_cell_atlas_coords(Vector2i(column, 5)).x


func _paint(world: RectWorld, layer: TileMapLayer, cells: Dictionary) -> TileMapLayer:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(96, 16, false, Image.FORMAT_L8))
	layer.tile_set = TileSet.new()
	layer.tile_set.add_custom_data_layer()
	layer.tile_set.set_custom_data_layer_type(0, TYPE_OBJECT)
	layer.tile_set.add_source(source)
	var parts := {
		Tile.COIN: _part(RectPickup.new(), {"channel": "key"}),
		Tile.SPIKE: RectHazard.new(),
		Tile.DOOR: _part(RectDoor.new(), {"channel": "key"}),
		Tile.SPRING: RectSpring.new(),
		Tile.GATE: _part(RectDoor.new(), {"channel": "key", "inverted": true}),
	}
	for tile: int in Tile.values():
		source.create_tile(Vector2i(tile, 0))
		source.get_tile_data(Vector2i(tile, 0), 0).set_custom_data_by_layer_id(0, parts.get(tile))
	for column: int in cells:
		layer.set_cell(Vector2i(column, 5), 0, Vector2i(cells[column], 0))
	return add(world, layer)
