extends RefCounted
## What a RectBody does for the methods that it shares with Godot's own bodies.

const BodyMember := preload("body_member.gd")
const Questions := preload("questions.gd")
const Schema := preload("../bridge/schema.gd")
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
static func is_ready(member: BodyMember) -> bool:
	if Engine.is_editor_hint():
		return false
	if not member.body.is_inside_tree():
		member.enter()
	if member.sync != null:
		member.sync.settle()
	return member.link != null


static func contacts(member: BodyMember, roles: int) -> Array[RectContact]:
	var found: Array[RectContact] = []
	var rows := Questions.about(member, Questions.CONTACTS) if is_ready(member) else []
	for at in range(0, rows.size(), ROW):
		if int(rows[at + 7]) & roles:
			found.append(Questions.fill(RectContact.new(), member.sync, rows, at))
			found[-1].fraction = 0.0
	return found


static func gravity(member: BodyMember) -> Vector2:
	var pull := Questions.about(member, Questions.GRAVITY) if is_ready(member) else []
	return Vector2(pull[0], pull[1]) if pull else Vector2.ZERO


## The nodes of the slots that a request gives, for the body and its further pieces.
static func nodes(member: BodyMember, request: String) -> Array[Node2D]:
	var found: Array[Node2D] = []
	for each: BodyMember in [member] + member.pieces:
		for slot: int in each.ask(request, []):
			var node := each.sync.node_at(slot)
			if node != null and node not in found:
				found.append(node)
	return found


static func is_sensor(node: Node) -> bool:
	return node is RectBody and node.sensor


## It waits for both nodes to be in one world, and holds again if either leaves and comes back.
static func set_exception(member: BodyMember, other: Node, wanted: bool) -> void:
	if other is not RectBody and other is not TileMapLayer:
		member.complain("a collision exception takes a RectBody or a TileMapLayer")
		return
	for pair: Array in [[member.body, other], [other, member.body]]:
		if pair[0] is RectBody:
			pair[0]._rect.exceptions = pair[0]._rect.exceptions.duplicate()
			pair[0]._rect.exceptions.erase(pair[1].get_instance_id())
			if wanted:
				pair[0]._rect.exceptions.append(pair[1].get_instance_id())
	if member.link != null:
		send_exception(member, other, wanted)


static func send_exception(member: BodyMember, other: Node, wanted: bool) -> void:
	var sync := member.sync
	for own in sync.slots_now([member.face()]):
		for its in sync.slots_now([other]):
			sync.link.post("except", [own, its, wanted])


static func bit(node: Node, layer_number: int) -> int:
	if layer_number < 1 or layer_number > 32:
		BodyMember.report(node, "layer_number must be from 1 to 32, not %d" % layer_number)
		return 0
	return 1 << (layer_number - 1)


func slide(member: BodyMember) -> bool:
	var body := member.body
	if body.slide_mode == RectBody.SlideMode.OFF and body.kind == RectBody.Kind.DYNAMIC:
		body.slide_mode = RectBody.SlideMode.GROUNDED
	var velocity := member.get_velocity()
	_obstacles.clear()
	if not (member.link != null and member.sync.is_settled()) and not is_ready(member):
		return false
	seconds = 1.0 / Engine.physics_ticks_per_second
	if Engine.is_in_physics_frame():
		seconds *= Engine.time_scale
	elif member.sync.world.auto_step and body.is_inside_tree():
		seconds = minf(body.get_process_delta_time(), 1.0)
	_rows = Questions.slide(member, velocity, seconds)
	if _rows.is_empty():
		return false
	var last := _rows.size() - ROW
	var point := Vector2(_rows[last + 3], _rows[last + 4])
	travel = point - member.link.positions[member.slot]
	_motion = velocity * seconds
	member.show_slide(point, Vector2(_rows[last + 5], _rows[last + 6]), int(_rows[last + 7]))
	flags = int(_rows[last + 7]) & Schema.ON_FLOOR
	for at in range(0, last, ROW):
		if _rows[at + 5] * velocity.x + _rows[at + 6] * velocity.y < 0.0:
			_obstacles.append(at)
			flags |= int(_rows[at + 7]) & ~Schema.ON_FLOOR
	return not _obstacles.is_empty()


func obstacle_count() -> int:
	return _obstacles.size()


func obstacle(member: BodyMember, index: int) -> RectContact:
	if index < 0 or index >= _obstacles.size() or member.sync == null:
		return null
	var contact: RectContact = Questions.fill(
		RectContact.new(), member.sync, _rows, _obstacles[index]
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
func floor_node(member: BodyMember) -> Node2D:
	var has_floor := flags & Schema.ON_FLOOR and member.sync != null and _rows.size() > ROW
	return member.sync.node_at(int(_rows[0])) if has_floor else null
