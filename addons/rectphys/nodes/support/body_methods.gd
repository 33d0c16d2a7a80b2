extends RefCounted
## What a RectBody asks of the engine, for its properties and methods.

const RectBodyBinding := preload("../../sync/body_binding.gd")
const RectBodyNode := preload("../../sync/body_node.gd")
const RectNumbers := preload("../../wire/numbers.gd")
const Repeats := preload("../../sync/repeats.gd")
const Requests := preload("../../wire/requests.gd")
const Schema := preload("../../wire/schema.gd")
const RectWorldSync := preload("../../sync/world_sync.gd")


## Whether the engine has the body, once it has been told what is new.
static func is_ready(binding: RectBodyBinding, with_velocities := false) -> bool:
	var link := binding.link
	if link and link.ready_frame == Engine.get_physics_frames():
		if not with_velocities or link.targets.is_empty():
			return true
	if Engine.is_editor_hint() or not RectWorldSync.RectBridge.may_be_used():
		return false
	if not binding.body.is_inside_tree():
		binding.enter()
	if binding.sync != null:
		(binding.sync as RectWorldSync).catch_up(with_velocities)
	return binding.link != null


## The same for an answer that must follow every change, be it a tile that was just painted.
static func is_settled(binding: RectBodyBinding, with_velocities := true) -> bool:
	if Engine.is_editor_hint() or not RectWorldSync.RectBridge.may_be_used():
		return false
	if not binding.body.is_inside_tree():
		binding.enter()
	if binding.sync != null:
		(binding.sync as RectWorldSync).settle_for_question(with_velocities)
	return binding.link != null


## The numbers of the engine's answer about the body, or none outside a running world.
static func ask(binding: RectBodyBinding, question: int) -> PackedFloat64Array:
	return binding.link.port.ask(question, binding.slot) if is_settled(binding) else []


## The vector at a place in the answer to GRAVITY or MOTION.
static func vector(binding: RectBodyBinding, question: int, at := 0) -> Vector2:
	if not is_ready(binding, question == RectNumbers.Question.MOTION):
		return Vector2.ZERO
	var numbers: PackedFloat64Array = binding.link.port.ask(question, binding.slot)
	return Vector2(numbers[at], numbers[at + 1]) if numbers else Vector2.ZERO


## Whether it has health or a weapon.
static func fights(binding: RectBodyBinding) -> bool:
	for type: String in ["RectHealth", "RectSword", "RectGun"]:
		if RectBodyBinding.Resources.has_type(binding.parts, type):
			return true
	return false


## Outside a running world, a body is whole, unless it has just been defeated.
static func health(binding: RectBodyBinding) -> int:
	var answer := ask(binding, RectNumbers.Question.HEALTH)
	if answer or binding.is_defeated:
		return int(answer[0]) if answer else 0
	for part: Resource in binding.parts:
		if part != null and RectBodyBinding.Resources.type_of(part) == "RectHealth":
			return part.points
	return 0


static func flags(binding: RectBodyBinding) -> int:
	if binding.knows_flags():
		return binding.link.flags[binding.slot]
	# Games ask this on every frame, and it must not freeze the window through a first compile.
	if binding.sync != null and binding.world.auto_step and not binding.world.is_running():
		return binding.get_looks()
	var answer := ask(binding, RectNumbers.Question.FLAGS)
	return int(answer[0]) if answer else 0


static func bounds(binding: RectBodyBinding) -> Rect2:
	var box: Variant = _request(binding, Requests.bounds)
	return box if box != null else Rect2()


## Fills `answer`, and returns the outcome.
static func slide(binding: RectBodyBinding, answer: PackedFloat64Array) -> int:
	if not is_ready(binding):
		answer.clear()
		return 0
	var seconds := binding.link.seconds
	if not Engine.is_in_physics_frame():
		seconds = 1.0 / Engine.physics_ticks_per_second
		if binding.world.auto_step and binding.body.is_inside_tree():
			seconds = minf(binding.body.get_process_delta_time(), 1.0)
	var outcome: int = binding.link.port.slide(binding.slot, seconds, answer)
	if outcome & RectNumbers.NOT_PLACED:
		binding.show_slide()
	return outcome


## The answer to TEST_MOVE.
static func test_move(
	binding: RectBodyBinding, motion: Vector2, mask: int, exclude: Array
) -> PackedFloat64Array:
	if not is_settled(binding):
		if binding.world == null:
			binding.complain("test_move needs the body to be under a RectWorld")
		return []
	var skips := binding.sync.slots_of(exclude) if exclude else PackedInt32Array()
	return binding.link.port.ask(RectNumbers.Question.TEST_MOVE, binding.slot, motion, mask, skips)


static func contacts(binding: RectBodyBinding, roles: int) -> Array[RectContact]:
	var found: Array[RectContact] = []
	if is_settled(binding, false):
		var rows: PackedFloat64Array = binding.link.port.ask(
			RectNumbers.Question.CONTACTS, binding.slot
		)
		for at in range(0, rows.size(), RectNumbers.ROW_WIDTH):
			if int(rows[at + RectNumbers.ROW_FRACTION]) & roles:
				found.append(RectContact.new(binding.link, rows, at))
				found[-1].fraction = 0.0
	return found


## What is in a sensor and its further pieces.
static func sensed(binding: RectBodyBinding) -> Array[Node2D]:
	return _nodes(binding, ask.bind(RectNumbers.Question.SENSED))


static func exceptions(binding: RectBodyBinding) -> Array[Node2D]:
	return _nodes(binding, _request.bind(Requests.exceptions))


static func is_sensor(node: Node) -> bool:
	return node is RectBodyNode and node.sensor


## It waits for both nodes to be in one world, and holds again if either leaves and comes back.
static func set_exception(binding: RectBodyBinding, other: Node, wanted: bool) -> void:
	if other is not RectBodyNode and other is not TileMapLayer:
		binding.complain("a collision exception takes a RectBody or a TileMapLayer")
		return
	for pair: Array in [[binding.body, other], [other, binding.body]]:
		if pair[0] is RectBodyNode:
			var own: RectBodyBinding = pair[0].rectphys_binding
			own.exceptions = own.exceptions.duplicate()
			own.exceptions.erase(pair[1].get_instance_id())
			if wanted:
				own.exceptions.append(pair[1].get_instance_id())
	if binding.link != null:
		binding.send_exception(other, wanted)


static func bit(node: Node, layer_number: int) -> int:
	if layer_number < 1 or layer_number > 32:
		Repeats.report(node, "layer_number must be from 1 to 32, not %d" % layer_number)
		return 0
	return 1 << (layer_number - 1)


## `request` is one of `Requests` that takes a world and a slot.
static func _request(binding: RectBodyBinding, request: Callable) -> Variant:
	if not is_settled(binding):
		return null
	return (binding.sync as RectWorldSync).request(request.call(binding.link.id, binding.slot))


## The nodes of the slots that `slots_of` gives for the body and for each further piece.
static func _nodes(binding: RectBodyBinding, slots_of: Callable) -> Array[Node2D]:
	var found: Dictionary[Node2D, bool] = {}
	for each: RectBodyBinding in [binding] + binding.pieces:
		var slots: Variant = slots_of.call(each)
		for slot: int in slots if slots != null else []:
			if each.link.node_at(slot) != null:
				found[each.link.node_at(slot)] = true
	return found.keys()
