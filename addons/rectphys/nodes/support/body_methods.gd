extends RefCounted
## What a RectBody does for the methods that it shares with Godot's own bodies.

const BodyBinding := preload("../../sync/body_binding.gd")
const Questions := preload("../../sync/questions.gd")
const Schema := preload("../../wire/schema.gd")
const ROW := Questions.ROW

## Of the last slide: ON_FLOOR, and ON_WALL or ON_CEILING if it pressed on one.
var flags := 0
var travel := Vector2.ZERO
var seconds := 0.0

var _rows := PackedFloat64Array()
var _motion := Vector2.ZERO
## Where in `_rows` each contact that stood in the way begins.
var _obstacles := PackedInt32Array()


## Whether the engine has the body, once it has been told what is new.
static func is_ready(binding: BodyBinding) -> bool:
	if Engine.is_editor_hint():
		return false
	if not binding.body.is_inside_tree():
		binding.enter()
	if binding.sync != null:
		binding.sync.settle()
	return binding.link != null


static func contacts(binding: BodyBinding, roles: int) -> Array[RectContact]:
	var found: Array[RectContact] = []
	var rows := Questions.about(binding, Questions.CONTACTS) if is_ready(binding) else []
	for at in range(0, rows.size(), ROW):
		if int(rows[at + 7]) & roles:
			found.append(Questions.fill(RectContact.new(), binding.sync, rows, at))
			found[-1].fraction = 0.0
	return found


static func gravity(binding: BodyBinding) -> Vector2:
	var pull := Questions.about(binding, Questions.GRAVITY) if is_ready(binding) else []
	return Vector2(pull[0], pull[1]) if pull else Vector2.ZERO


## The nodes of the slots that a request gives, for the body and its further pieces.
static func nodes(binding: BodyBinding, request: String) -> Array[Node2D]:
	var found: Array[Node2D] = []
	for each: BodyBinding in [binding] + binding.pieces:
		for slot: int in each.ask(request, []):
			var node := each.sync.node_at(slot)
			if node != null and node not in found:
				found.append(node)
	return found


static func is_sensor(node: Node) -> bool:
	return node is RectBody and node.sensor


## It waits for both nodes to be in one world, and holds again if either leaves and comes back.
static func set_exception(binding: BodyBinding, other: Node, wanted: bool) -> void:
	if other is not RectBody and other is not TileMapLayer:
		binding.complain("a collision exception takes a RectBody or a TileMapLayer")
		return
	for pair: Array in [[binding.body, other], [other, binding.body]]:
		if pair[0] is RectBody:
			pair[0]._rect.exceptions = pair[0]._rect.exceptions.duplicate()
			pair[0]._rect.exceptions.erase(pair[1].get_instance_id())
			if wanted:
				pair[0]._rect.exceptions.append(pair[1].get_instance_id())
	if binding.link != null:
		send_exception(binding, other, wanted)


static func send_exception(binding: BodyBinding, other: Node, wanted: bool) -> void:
	var sync := binding.sync
	for own in sync.slots_now([binding.face()]):
		for its in sync.slots_now([other]):
			sync.link.post("except", [own, its, wanted])


static func bit(node: Node, layer_number: int) -> int:
	if layer_number < 1 or layer_number > 32:
		BodyBinding.report(node, "layer_number must be from 1 to 32, not %d" % layer_number)
		return 0
	return 1 << (layer_number - 1)


func slide(binding: BodyBinding) -> bool:
	var body := binding.body
	if body.slide_mode == RectBody.SlideMode.OFF and body.kind == RectBody.Kind.DYNAMIC:
		body.slide_mode = RectBody.SlideMode.GROUNDED
	var velocity := binding.get_velocity()
	_obstacles.clear()
	if not (binding.link != null and binding.sync.is_settled()) and not is_ready(binding):
		return false
	seconds = 1.0 / Engine.physics_ticks_per_second
	if Engine.is_in_physics_frame():
		seconds *= Engine.time_scale
	elif binding.sync.world.auto_step and body.is_inside_tree():
		seconds = minf(body.get_process_delta_time(), 1.0)
	_rows = Questions.slide(binding, velocity, seconds)
	if _rows.is_empty():
		return false
	var last := _rows.size() - ROW
	var point := Vector2(_rows[last + 3], _rows[last + 4])
	travel = point - binding.link.positions[binding.slot]
	_motion = velocity * seconds
	binding.show_slide(point, Vector2(_rows[last + 5], _rows[last + 6]), int(_rows[last + 7]))
	flags = int(_rows[last + 7]) & Schema.ON_FLOOR
	for at in range(0, last, ROW):
		if _rows[at + 5] * velocity.x + _rows[at + 6] * velocity.y < 0.0:
			_obstacles.append(at)
			flags |= int(_rows[at + 7]) & ~Schema.ON_FLOOR
	return not _obstacles.is_empty()


func obstacle_count() -> int:
	return _obstacles.size()


func obstacle(binding: BodyBinding, index: int) -> RectContact:
	if index < 0 or index >= _obstacles.size() or binding.sync == null:
		return null
	var contact: RectContact = Questions.fill(
		RectContact.new(), binding.sync, _rows, _obstacles[index]
	)
	contact._travel = travel
	contact._remainder = _motion - travel
	contact.fraction = minf(travel.length() / _motion.length(), 1.0) if _motion else 0.0
	return contact


## The normal of the last slide's floor, or of a wall that it pressed on.
func normal_of(role: int) -> Vector2:
	for at in range(0, _rows.size() - ROW if flags & role else 0, ROW):
		if int(_rows[at + 7]) == role and (role == Schema.ON_FLOOR or at in _obstacles):
			return Vector2(_rows[at + 5], _rows[at + 6])
	return Vector2.ZERO


## What the last slide ended on.
func floor_node(binding: BodyBinding) -> Node2D:
	var has_floor := flags & Schema.ON_FLOOR and binding.sync != null and _rows.size() > ROW
	return binding.sync.node_at(int(_rows[0])) if has_floor else null
