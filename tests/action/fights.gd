extends "../godot/suite.gd"
## Fighting, as a game's scripts and its players see it.

const OLD_SCRIPT := """extends %s
var health := 5
var team := 2
var lives := 9
var lost := "nothing"
func attack() -> int:
	return health + team + lives
"""
const OLD_CONTROL := """extends RectBody
var calls := 0
func control(move := Vector2.ZERO, jump := false, dash := false) -> void:
	calls += 1
	super(move, jump, dash)
"""


func test_old_scripts_keep_their_own_health_team_lives_and_attack() -> void:
	var world := _arena()
	for base: String in [
		"RectBody", "RectCharacterBody2D", "RectRigidBody2D", "RectStaticBody2D", "RectArea2D"
	]:
		var body: RectBody = add(world, _compiled(OLD_SCRIPT % base).new(), {"parts": _health(3)})
		body.set("health", 7)
		equal([body.call("attack"), body.get_body_health(), body.body_team], [18, 3, ""])
	var own: RectWorld = add(stage, _compiled(OLD_SCRIPT % "RectWorld").new())
	equal([own.get("lives"), own.get("lost"), own.get_hero_lives()], [9, "nothing", 0])
	var hero: RectBody = add(world, _compiled(OLD_CONTROL).new(), {"controller": RectTopDown.new()})
	hero.control(Vector2.RIGHT)
	equal(hero.get("calls"), 1)
	var wall := add_solid(world, Vector2(500, 0), Vector2(8, 8))
	check("health" not in wall and "team" not in wall)


func test_health_team_and_lives_are_properties() -> void:
	var world := _arena({"lives": 2})
	var hero := _hero(world, _health(3))
	hero.set("team", "red")
	hero.set("health", 2)
	equal([hero.get("health"), hero.get("team"), hero.body_team], [2, "red", "red"])
	var losses := []
	world.level_was_lost.connect(func(body: Node2D, _cell: Vector2i) -> void: losses.append(body))
	for lives: int in [1, 0]:
		hero.set("health", 0)
		world.step(100)
		equal([world.get("lives"), world.get("lost")], [lives, lives == 0])
	equal(losses, [hero])


func test_a_sword_swings_by_its_action_or_by_control_attack() -> void:
	var world := _arena()
	var hero := _hero(world, [RectSword.new()])
	var foe := add_body(world, Vector2(24, 0), {"kind": 0, "parts": _health(2)})
	var heard := []
	hero.weapon_used.connect(func(_cell: Vector2i) -> void: heard.append("swing"))
	foe.blow_taken.connect(func(by: Node2D, _cell, left: int) -> void: heard.append([by, left]))
	foe.body_defeated.connect(func(..._all: Array) -> void: heard.append(foe.get("health")))
	world.step()
	await _tap(world, KEY_Z)
	equal(heard, ["swing", [hero, 1]])
	check(foe.modulate != Color.WHITE, "it flashes")
	world.step(30)
	equal(foe.modulate, Color.WHITE)
	hero.control_attack(true)
	hero.control(Vector2.ZERO)
	world.step(2)
	equal([heard.slice(2, 3), heard[-1]], [["swing"], 0])
	await frames(1)
	check(not is_instance_valid(foe))


func test_a_hurt_hero_blinks_and_plays_its_animations() -> void:
	var world := _arena()
	var hero := _hero(world, _health(3) + [RectSword.new()])
	var sprite: AnimatedSprite2D = add(hero, AnimatedSprite2D.new())
	sprite.sprite_frames = SpriteFrames.new()
	for animation: String in ["idle", "run", "run_up", "attack", "attack_up", "hurt"]:
		sprite.sprite_frames.add_animation(animation)
		sprite.sprite_frames.add_frame(animation, PlaceholderTexture2D.new())
	var shown := []
	for move: Vector2 in [Vector2.RIGHT, Vector2.UP]:
		for is_attacking: bool in [false, true]:
			hero.control(move)
			hero.control_attack(is_attacking)
			world.step(2 if is_attacking else 30)
			shown.append(sprite.animation)
	equal(shown, [&"run", &"attack", &"run_up", &"attack_up"])
	hero.control_buttons(Vector2.ZERO, [])
	hero.control_attack(false)
	var thorn := _zone(world, hero.position, [_part(RectHazard, {"damage": 1})])
	world.step(2)
	thorn.free()
	equal([sprite.animation, hero.get("health")], [&"hurt", 2])
	var alphas := {}
	for _tick in 70:
		world.step()
		alphas[hero.modulate.a] = true
	equal([alphas.size(), hero.modulate, sprite.animation], [2, Color.WHITE, &"idle"])


func test_a_brick_tile_is_erased_and_a_restore_brings_it_back() -> void:
	var world := _arena()
	var layer: TileMapLayer = add(world, TileMapLayer.new(), {"tile_set": _bricks()})
	layer.set_cell(Vector2i(3, 0), 0, Vector2i.ZERO)
	var hero := _hero(world, [RectGun.new()])
	hero.position.y = 8
	var cells := []
	world.body_defeated.connect(func(body, _by, cell, _name, _n): cells.append([body, cell]))
	var saved := world.snapshot()
	hero.control_attack(true)
	world.step(20)
	equal([cells, layer.get_used_cells()], [[[layer, Vector2i(3, 0)]], []])
	world.restore(saved)
	equal(layer.get_used_cells(), [Vector2i(3, 0)])


func test_a_template_is_out_of_play_and_its_copies_are_nodes_that_run() -> void:
	var world := _arena()
	var folder: Node2D = add(world, Node2D.new(), {"position": Vector2(7, 9), "visible": false})
	var counting := "extends RectBody\nvar ticks := 0\nfunc _physics_process(_d):\n\tticks += 1\n"
	var template: RectBody = add(folder, _compiled(counting).new(), {"velocity": Vector2(0, 60)})
	add_body(template, Vector2(5, 0), {"sensor": true, "name": "Aura"})
	var spawner := _zone(world, Vector2(100, 0), [_part(RectSpawner, {"every": 0.5, "limit": 2})])
	spawner.parts[0].template = spawner.get_path_to(template)
	var copies := []
	spawner.copy_spawned.connect(func(copy: Node2D, _cell: Vector2i) -> void: copies.append(copy))
	world.step(91)
	await frames(3)
	equal(
		copies.map(func(copy: RectBody) -> Vector2: return copy.global_position.round()),
		[Vector2(100, 90), Vector2(100, 60)]
	)
	equal(world.query_point(Vector2(7, 9)), [])
	equal(world.query_point(Vector2(111, 90), 1, [], true)[0].body, copies[0].get_node("Aura"))
	check(copies[0].is_visible_in_tree() and copies[0].get_node("Aura").visible)
	equal([copies[0].ticks > 0, template.get("ticks"), template.visible], [true, 0, false])


func test_a_template_that_is_no_body_is_an_error() -> void:
	var scene := PackedScene.new()
	var plain := Node2D.new()
	scene.pack(plain)
	plain.free()
	var world := _arena()
	_zone(world, Vector2.ZERO, [_part(RectSpawner, {"template": scene})])
	expect_error("template must have a RectBody for its root")
	world.step(3)


func test_a_spawner_that_copies_itself_meets_its_limit() -> void:
	var world := _arena()
	var template := _zone(world, Vector2.ZERO, [_part(RectSpawner, {"template": ^".", "total": 1})])
	template.name = "Seed"
	_zone(world, Vector2.ZERO, [_part(RectSpawner, {"template": ^"../Seed", "total": 1})])
	expect_error("generations")
	world.step(30)
	equal(world.get_child_count(), 10)


func test_the_camera_keeps_to_the_heros_room() -> void:
	var world := _arena({"auto_step": true})
	var hero := _hero(world, [])
	var camera: Camera2D = add(hero, Camera2D.new(), {"process_callback": 0})
	var rooms := [Vector2(30, 20), Vector2(330, 20)].map(
		func(at: Vector2) -> RectBody: return _zone(world, at, [RectRoom.new()], Vector2(300, 200))
	)
	await frames(3)
	near(camera.get_screen_center_position(), rooms[0].position, 1.0)
	hero.teleport(Vector2(200, 0))
	await frames(8)
	check(absf(camera.get_screen_center_position().x - 180) < 140, "it slides")
	await frames(20)
	near(camera.get_screen_center_position(), rooms[1].position, 1.0)
	hero.teleport(Vector2(900, 0))
	await frames(3)
	near(camera.get_screen_center_position(), hero.position, 1.0)


func test_players_have_keys_and_gamepads_of_their_own_and_stay_in_view() -> void:
	var world := _arena({"auto_step": true})
	var heroes := []
	for player in range(1, 5):
		var controller := _part(RectTopDown, {"player": player, "speed": 600.0})
		heroes.append(add_body(world, Vector2(0, player * 30), {"controller": controller}))
	add(heroes[0], Camera2D.new(), {"process_callback": 0})
	await frames(2)
	var pad := InputEventJoypadButton.new()
	pad.device = 2
	pad.button_index = JOY_BUTTON_DPAD_DOWN
	for is_down: bool in [true, false]:
		for key: Key in [KEY_A, KEY_RIGHT]:
			_key(key, is_down)
		pad = pad.duplicate()
		pad.pressed = is_down
		Input.parse_input_event(pad)
		await frames(60)
	var ways := []
	for index in 4:
		ways.append((heroes[index].position - Vector2(0, index * 30 + 30)).sign())
		var on_screen: Vector2 = heroes[index].get_global_transform_with_canvas().origin
		check(root.get_visible_rect().has_point(on_screen), on_screen)
	equal(ways, [Vector2.LEFT, Vector2.RIGHT, Vector2.DOWN, Vector2.ZERO])


func test_the_hud_shows_counts_and_the_end_and_pauses() -> void:
	var world := _arena({"auto_step": true, "lives": 1})
	var hero := _hero(world, _health(3))
	var theme := Theme.new()
	theme.set_color(&"font_color", &"Label", Color.RED)
	var hud: RectHud = add(stage, RectHud.new(), {"channels": ["gold_coins"], "theme": theme})
	world.channels["gold_coins"] = 4
	await frames(2)
	equal(_texts(hud), ["Lives 1    Gold Coins 4"])
	equal(hud.find_child("Counts", true, false).get_theme_color(&"font_color"), Color.RED)
	await _tap(null, KEY_ESCAPE)
	var tick := world.tick
	await frames(5)
	equal([world.tick, _texts(hud).slice(1)], [tick, ["Paused", "Resume", "Restart"]])
	await _tap(null, KEY_ENTER)
	hero.kill()
	await frames(60)
	equal(_texts(hud), ["Lives 0    Gold Coins 4", "You lost", "Restart"])


func test_two_thumbs_run_and_jump() -> void:
	var world := add_world({"auto_step": true})
	add_floor(world)
	var hero := add_body(world, Vector2(0, 92), {"controller": RectPlatformer.new()})
	var hud: RectHud = add(stage, RectHud.new(), {"touch_controls": RectHud.TouchControls.ALWAYS})
	await frames(3)
	var touch: Control = hud.find_child("Touch", true, false)
	equal(touch.buttons.keys(), ["Jump"])
	_touch(0, touch.place_of_stick() + Vector2(30, 3), true)
	_touch(1, touch.place_of_button(0), true)
	await frames(12)
	check(hero.position.x > 5 and hero.position.y < 80, hero.position)
	hud.free()
	await frames(2)
	check(not Input.is_action_pressed("ui_right") and not Input.is_action_pressed("ui_accept"))


func test_kept_channels_and_lives_reach_the_next_scene_and_outlast_a_restart() -> void:
	var second := _folder().path_join("second.tscn")
	change_scene_to_file(_folder().path_join("first.tscn"))
	await scene_changed
	await scene_changed
	for _try in 2:
		var world: RectWorld = current_scene.get_node("World")
		equal(current_scene.scene_file_path, second)
		equal([world.channels["coins"], world.channels["keys"], world.get("lives")], [1, 0, 5])
		world.channels["coins"] = 9
		await frames(2)
		await _tap(null, KEY_R)
	unload_current_scene()
	for path: String in ["res://scenes/menu.tscn", second]:
		change_scene_to_file(path)
		await scene_changed
	equal(current_scene.get_node("World").channels["coins"], 0)
	unload_current_scene()


## test_godot.py plays the same without Godot.
func test_a_melee_is_played_and_taken_up_again_from_a_save() -> void:
	var world := _melee()
	var counts := {}
	for name: String in ["weapon_used", "blow_taken", "body_defeated", "copy_spawned", "hero_died"]:
		world.connect(name, func(..._all: Array) -> void: counts[name] = counts.get(name, 0) + 1)
	world.copy_spawned.connect(func(_by, copy: Node2D, _cell) -> void: check(copy != null))
	var hashes := _fight(world, 150)
	var saved := world.snapshot()
	var places := _places(world)
	hashes += _fight(world, 250)
	report("melee", [hashes, counts, Marshalls.raw_to_base64(saved), places])
	for _time in 2:
		check(world.restore(saved))
		await frames(1)
		equal(_places(world), places)
		equal(_fight(world, 250), hashes.slice(150))
		world.get_parent().free()
		world = _melee()


func _folder() -> String:
	return OS.get_cmdline_user_args()[0]


func _melee() -> RectWorld:
	var world: RectWorld = (
		add(stage, load(_folder().path_join("melee.tscn")).instantiate()).get_node("World")
	)
	world.auto_step = false
	return world


func _fight(world: RectWorld, ticks: int) -> Array:
	var hashes := []
	for _tick in ticks:
		var hero: RectBody = world.get_node("Hero")
		hero.control(Vector2(1 if world.tick % 120 < 60 else -1, 0), world.tick % 50 < 9)
		hero.control_attack(world.tick % 30 < 20)
		world.step()
		hashes.append(world.state_hash())
	return hashes


## Of the bodies that show.
func _places(world: RectWorld) -> Array:
	var places := []
	for body: RectBody in world.find_children("*", "RectBody", true, false):
		if body.is_visible_in_tree() and not body.is_queued_for_deletion():
			places.append([roundi(body.global_position.x), roundi(body.global_position.y)])
	places.sort()
	return places


func _arena(properties := {}) -> RectWorld:
	return add_world(properties.merged({"gravity": Vector2.ZERO}))


func _hero(world: RectWorld, parts: Array) -> RectBody:
	var hero := add_body(world, Vector2.ZERO, {"controller": RectTopDown.new()})
	hero.parts.assign(parts)
	return hero


func _zone(world: RectWorld, at: Vector2, parts: Array, size := Vector2(16, 16)) -> RectBody:
	var zone := add_body(world, at, {"kind": 0, "sensor": true, "size": size})
	zone.parts.assign(parts)
	return zone


func _part(type: GDScript, settings: Dictionary) -> Resource:
	var part: Resource = type.new()
	for name: String in settings:
		part.set(name, settings[name])
	return part


func _health(points: int) -> Array[RectPart]:
	return [_part(RectHealth, {"points": points})]


func _bricks() -> TileSet:
	var tiles := TileSet.new()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_type(0, TYPE_OBJECT)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGB8))
	tiles.add_source(atlas)
	atlas.create_tile(Vector2i.ZERO)
	atlas.get_tile_data(Vector2i.ZERO, 0).set_custom_data_by_layer_id(0, _health(1)[0])
	return tiles


func _compiled(code: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = code
	equal(script.reload(), OK)
	return script


func _texts(node: Node) -> Array:
	var is_text: bool = (node is Label or node is Button) and node.is_visible_in_tree()
	var texts := [node.text] if is_text else []
	for child in node.get_children(true):
		texts += _texts(child)
	return texts


func _key(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func _tap(world: RectWorld, key: Key) -> void:
	for is_down: bool in [true, false]:
		_key(key, is_down)
		await frames(2)
		if world != null:
			world.step()


func _touch(finger: int, at: Vector2, is_down: bool) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = is_down
	root.push_input(event, true)
