extends "../godot/suite.gd"
## One case runs per process, with an engine that test_faults.py may have broken.

const RectBridge := preload("res://addons/rectphys/wire/bridge.gd")
const MAYFLY := "res://tests/bridge/mayfly.py"

var _messages := []


func _init() -> void:
	waits_for_engine = false


func test_a_failed_start() -> void:
	var began := Time.get_ticks_msec()
	var world := _add_watched_world()
	add_world({"auto_step": true})
	await _expect_pause(world, began)


func test_an_engine_that_dies() -> void:
	var world := _add_watched_world()
	world.step()
	var first := RectBridge.shared().engine_pid()
	if first > 0:  # 0 would end the whole test run
		OS.kill(first)
	await _expect_pause(world, Time.get_ticks_msec())
	world.free()
	var fresh := add_world()
	fresh.step()
	check(fresh.tick == 1 and RectBridge.shared().engine_pid() != first)


func test_a_new_world_gets_a_new_engine_while_the_old_one_is_still_there() -> void:
	for is_noticed: bool in [true, false]:
		var old := add_world()
		old.step()
		var pid := RectBridge.shared().engine_pid()
		if pid > 0:
			OS.kill(pid)
		expect_error("the engine died")
		if is_noticed:
			old.step()
		var fresh := add_world()
		fresh.step()
		old.step()
		equal([old.is_running(), old.tick, fresh.is_running(), fresh.tick], [false, 1, true, 1])


func test_an_engine_that_hangs() -> void:
	await _hang("hang")


func test_an_endless_loop() -> void:
	await _hang("spin")


func test_one_engine_serves_every_scene() -> void:
	var pids := {}
	for _scene in 2:
		var world := add_world()
		world.step()
		pids[RectBridge.shared().engine_pid()] = world.tick
		world.free()
		await frames(2)
	equal(pids.values(), [1])
	report("pid", pids.keys()[0])


func test_a_slow_compile() -> void:
	var world := _add_watched_world()
	var progress := {}
	while not world.is_running() and _messages.is_empty():
		progress[RectBridge.shared().progress] = world.tick
		await frames(1)
		OS.delay_msec(10)
	await frames(3)
	check(progress.size() > 3 and world.tick >= 3, progress)
	equal(_messages, [])


func _hang(ending: String) -> void:
	var world := _add_watched_world()
	world.step()
	_note_mode()
	report("pid", RectBridge.shared().engine_pid())
	add_body(
		world, Vector2(99, 0), {"behaviour": MAYFLY, "behaviour_parameters": {"ending": ending}}
	)
	await _expect_pause(world, Time.get_ticks_msec())
	world.free()
	var fresh := add_world()
	fresh.step()
	equal([fresh.tick, RectWorld.get_engine_mode()], [1, "process"])


func _add_watched_world() -> RectWorld:
	var world := add_world({"auto_step": true})
	add_body(world, Vector2.ZERO)
	world.failed.connect(_messages.append)
	return world


func _expect_pause(world: RectWorld, began: int) -> void:
	expect_error("rectphys: ")
	while _messages.is_empty():
		await frames(1)
	report("seconds", (Time.get_ticks_msec() - began) / 1000.0)
	report("message", _messages[0])
	var body: RectBody = world.get_child(0)
	var before := [world.tick, body.position]
	body.velocity = Vector2(60, 0)
	world.step()
	await frames(10)
	equal([world.tick, body.position], before)
	equal([_messages.size(), world.is_running(), world.query_point(Vector2.ZERO)], [1, false, []])
