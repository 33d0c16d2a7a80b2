extends SceneTree
## The base of a GDScript test suite. It runs each `test_` function, or those named on the command
## line, and prints the marks that harness.py reads. Nodes under `stage` are freed after each.

const TOLERANCE := 0.01

var stage: Node2D
## A game waits only so long for the engine, and then goes on without its first ticks.
var waits_for_engine := true
var _checks := 0
var _first_mode := ""


func _initialize() -> void:
	_run.call_deferred()


func check(condition: bool, what: Variant = "") -> void:
	_checks += 1
	if not condition:
		var callers := get_stack().filter(
			func(frame: Dictionary) -> bool: return not frame.source.ends_with("/suite.gd")
		)
		print("@@failed %s %s" % [what, callers.slice(0, 2)])


func equal(actual: Variant, expected: Variant) -> void:
	check(actual == expected, "got %s, expected %s" % [actual, expected])


func near(actual: Variant, expected: Variant, tolerance: float = TOLERANCE) -> void:
	var gap: float = (actual - expected).length() if actual is Vector2 else abs(actual - expected)
	check(gap <= tolerance, "got %s, expected %s" % [actual, expected])


## The case must log one error that matches this regular expression.
func expect_error(pattern: String) -> void:
	_checks += 1
	print("@@expect ", pattern)


## Hands a value to the Python side of the test.
func report(name: String, value: Variant) -> void:
	print("@@value %s %s" % [name, JSON.stringify(value, "", true, true)])


## Waits until this many more physics frames have run.
func frames(count: int) -> void:
	for _frame in count:
		await physics_frame
	await process_frame


## A world on the stage that steps only when told to, unless `properties` says otherwise.
func add_world(properties: Dictionary = {}) -> RectWorld:
	var world := RectWorld.new()
	world.auto_step = false
	add(stage, world, properties)
	if waits_for_engine:
		_note_mode()
	return world


func add_body(parent: Node, position: Vector2, properties: Dictionary = {}) -> RectBody:
	return add(parent, RectBody.new(), properties.merged({"position": position}))


func add_solid(parent: Node, position: Vector2, size: Vector2) -> RectBody:
	return add_body(parent, position, {"size": size, "kind": RectBody.Kind.STATIC})


## A floor whose top is at y = 100.
func add_floor(parent: Node) -> RectBody:
	return add_solid(parent, Vector2(0, 108), Vector2(2000, 16))


func add(parent: Node, node: Node, properties: Dictionary = {}) -> Node:
	for property: String in properties:
		assert(property in node, property)
		node.set(property, properties[property])
	parent.add_child(node)
	return node


## This waits for the engine. After a fault, the next one is always a child process.
func _note_mode() -> void:
	var mode := RectWorld.get_engine_mode()
	_first_mode = _first_mode if _first_mode else mode


func _run() -> void:
	var wanted := Array(OS.get_cmdline_user_args()).filter(
		func(argument: String) -> bool: return argument.begins_with("test_")
	)
	for method in get_method_list():
		if method.name.begins_with("test_") and (wanted.is_empty() or method.name in wanted):
			await _run_case(method.name)
	if OS.has_environment("RECTPHYS_ENGINE"):
		_note_mode()
		report("first_mode", _first_mode)
	print("@@finished")
	quit()


func _run_case(name: String) -> void:
	await process_frame
	stage = Node2D.new()
	stage.name = "Stage"
	root.add_child(stage)
	_checks = 0
	print("@@begin ", name)
	await call(name)
	stage.free()
	paused = false
	print("@@end ", _checks)
