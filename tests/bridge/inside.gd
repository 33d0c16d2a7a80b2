extends "../godot/suite.gd"
## What must be the same wherever the engine runs, and what a script must not be able to crash.

const RectNumbers := preload("res://addons/rectphys/wire/numbers.gd")
const RectMirror := preload("res://addons/rectphys/wire/mirror.gd")
const VISITOR := "res://tests/bridge/visitor.py"


func test_a_behaviour_uses_packages_threads_and_the_chosen_environment() -> void:
	var world := add_world()
	var told := {}
	world.behaviour_sent.connect(
		func(_body: Node, what: String, value: Variant) -> void: told[what] = value
	)
	add_body(world, Vector2.ZERO, {"behaviour": VISITOR})
	world.step()
	equal([told.area, told.from_thread, told.input], [12.0, 7, ""])
	report("prefix", told.prefix)
	report("offspring", told.offspring)
	report("is_in_godot", told.pid == OS.get_process_id())


func test_a_failed_behaviour_has_a_traceback_and_play_goes_on() -> void:
	var world := add_world()
	for ending: String in ["raise", "exit"]:
		add_body(
			world, Vector2.ZERO, {"behaviour": VISITOR, "behaviour_parameters": {"does": ending}}
		)
	world.step(3)
	equal([world.tick, world.is_running()], [3, true])


func test_two_worlds_and_a_reload_keep_to_themselves() -> void:
	var hashes := []
	var other := add_world({"gravity": Vector2(0, -100)})
	var balloon := add_body(other, Vector2.ZERO)
	for _load in 3:
		var world := add_world()
		add_floor(world)
		var walker := add_body(world, Vector2(0, 92))
		for _tick in 20:
			walker.velocity = Vector2(60, 10)
			walker.move_and_slide()
			world.step()
			other.step()
		near(walker.position, Vector2(20, 92))
		hashes.append(world.state_hash())
		world.free()
	equal(hashes, [hashes[0], hashes[0], hashes[0]])
	check(balloon.position.y < -40 and other.cast_ray(Vector2(0, 50), Vector2(0, 150)) == null)
	report("hash", hashes[0])


func test_another_thread_gets_an_error_and_changes_nothing() -> void:
	var world := add_world()
	add_floor(world)
	var body: RectBody = add(world, RectCharacterBody2D.new(), {"position": Vector2(0, 92)})
	var space := RectSpace.of(body)
	var ray := PhysicsRayQueryParameters2D.create(Vector2(50, 0), Vector2(50, 200))
	var before := world.state_hash()
	check(not space.intersect_ray(ray).is_empty())
	var calls := [
		body.set.bind("velocity", Vector2(60, 0)),
		body.move_and_slide,
		body.add_velocity.bind(Vector2.ONE),
		body.get_gravity,
		body.knock_back.bind(Vector2.ONE),
		world.step,
		world.state_hash,
		world.snapshot,
		world.cast_ray.bind(Vector2(50, 0), Vector2(50, 200)),
		space.intersect_ray.bind(ray),
	]
	var log := ErrorLog.new()
	OS.add_logger(log)
	for call: Callable in calls:
		log.messages.clear()
		var thread := Thread.new()
		thread.start(call)
		check(not thread.wait_to_finish(), call)
		check("only from the main thread" in " ".join(log.messages), call)
		for _message in log.messages:
			expect_error("thread")
	OS.remove_logger(log)
	equal(
		[world.state_hash(), body.position, body.velocity], [before, Vector2(0, 92), Vector2.ZERO]
	)


func test_a_port_takes_any_numbers() -> void:
	var world := add_world()
	add_floor(world)
	var body := add_body(world, Vector2(0, 92))
	world.step()
	var port: RefCounted = body.rectphys_link.port
	var before := world.state_hash()
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	var pool := [0, 1, 2, 3, -1, 7, 1 << 40, -(1 << 62), 0.5, 1e300, NAN, INF, Vector2(3, 95)]
	pool += [Vector2.INF, PackedVector2Array([Vector2.ONE]), PackedInt32Array(range(-50, 50))]
	Engine.print_error_messages = false
	for _round in 3000:
		var arguments := [chance.randi_range(-1, RectNumbers.Question.size() - 1)]
		for _argument in chance.randi_range(0, 12):
			arguments.append(pool[chance.randi() % pool.size()])
		port.callv(&"ask", arguments)
	Engine.print_error_messages = true
	equal(world.state_hash(), before)


func test_the_extension_checks_every_slot_and_array() -> void:
	var world := add_world()
	var body := add_body(world, Vector2.ZERO)
	world.step()
	if RectWorld.get_engine_mode() != "inside":
		check(not ClassDB.class_exists(&"RectPhysPort"))
		return
	var link := body.rectphys_link
	var answer := PackedFloat64Array()
	for slot: int in [-1, 1, 64, 1 << 31, -(1 << 62)]:
		link.port.set_velocity(slot, Vector2.ONE)
		equal([link.port.slide(slot, 0.1, answer), link.targets.size()], [0, 0])
	var unopened: RefCounted = ClassDB.instantiate(&"RectPhysPort")
	for arrays: Array in [[], range(9), RectMirror.new().arrays().slice(1)]:
		unopened.open(link.id, print, arrays)
		equal([unopened.show(), unopened.ask(0)], [PackedInt32Array(), PackedFloat64Array()])
	var arrays := link.arrays()
	var copies := arrays.duplicate(true)
	for index in arrays.size():
		arrays[index].clear()
		link.targets.append(1 << 50)
		link.port.slide(0, 0.1, answer)
		for method: StringName in [&"show", &"changed", &"events"]:
			link.port.step(1)
			link.port.call(method)
		arrays[index].append_array(copies[index])
	link.nodes[0] = 5
	link.port.events()
	check(world.is_running())


class ErrorLog:
	extends Logger

	var messages := PackedStringArray()

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)
