@tool
extends "parts_binding.gd"
## Keeps one RectBody and its body in the engine in step. It holds the node's working state, so
## that scripts which extend RectBody are free to name their own.

const BodyBinding := preload("body_binding.gd")
const Inspector := preload("../nodes/support/body_inspector.gd")
const Steering := preload("steering.gd")

## The instance ids of the sensors that this body is in, which must hear of it if it is freed.
var sensors: Variant = NONE
## The engine's id of the restored body that this node is to stand for, or 0.
var restored_id := 0
## Whether it has changed parent or kind, which a restore undoes in the engine but not in the tree.
var regrouped := false

## The instance ids of the nodes that it has a collision exception with.
var exceptions: Variant = NONE
## The bindings of the bodies that hold its further shapes, and for one of those the whole body.
var pieces: Variant = NONE
var whole: RectBody

## Those that have been set, and the velocity while the body is in no world.
var properties := {}
var own_velocity := Vector2.ZERO

var _correcting := false
## Whether the engine would not add the body. A change to a property makes it try again.
var _refused := false
var _controller: RectController
var _steering: Steering
## Whether it has `on_moved`.
var _is_watched := false
## Whether the node has been out of the tree since the engine last heard where it is.
var _was_out := false


func _init(owner: RectBody) -> void:
	node = owner
	body = owner


func enter() -> void:
	body.set_notify_local_transform(true)
	if Engine.is_editor_hint():
		return
	var world := body.get_parent() as RectWorld
	if world == null:
		world = Describe.world_of(body)
	var next: WorldSync = world._rect if world != null else null
	if next == null and world != null:
		next = world._rect_sync()
	if sync != null and sync != next:
		sync.evict(self)
	sync = next
	if sync != null:
		sync.unsettle(self)
	elif body.is_inside_tree():
		Repeats.stray(body)


func face() -> Node2D:
	return whole if whole != null else body


func exit() -> void:
	_was_out = true
	if sync != null:
		sync.unsettle(self)


func note_sensor(id: int, is_inside: bool) -> void:
	if sensors.is_empty():
		sensors = []
	if is_inside:
		sensors.append(id)
	else:
		sensors.erase(id)


func say_goodbye() -> void:
	_early = NONE
	if sensors.is_empty():
		return
	var playing := sync != null and sync.world.is_inside_tree()
	for id: int in sensors.duplicate() if playing else NONE:
		var sensor := instance_from_id(id) as RectBody
		if sensor != null and sensor.is_inside_tree():
			sensor.exited.emit(body)
	sensors = NONE


## Adds the body to the engine, or gives the node the one that a snapshot brought back.
func join() -> void:
	_was_out = false
	_find_place()
	link.velocities[slot] = own_velocity
	link.positions[slot] = _frame() * body.position
	link.rotations[slot] = _world_rotation()
	var values := {&"velocity": own_velocity} if own_velocity else {}
	values.merge(describe_properties())
	_sent_parts = _describe_parts()
	if restored_id == 0:
		link.post("add", [slot, _describe(values)])
	else:
		link.post("claim", [slot, _describe(values), restored_id])
	restored_id = 0
	_catch_up()
	for id: int in face()._rect.exceptions:
		if is_instance_id_valid(id):
			RectBody._RectBodyMethods.send_exception(self, instance_from_id(id), true)


## Whether spawner.gd can add the body, as far as that goes beyond its properties.
func is_plain() -> bool:
	if restored_id != 0 or whole != null or exceptions or body.is_set_as_top_level():
		return false
	if body.is_queued_for_deletion() or body.get_skew() != 0.0:
		return false
	return body.get_transform().is_finite()


## `join`, for a body that spawner.gd adds below parents that only move it, by `shift`.
func join_below(parents: Array[CanvasItem], shift: Transform2D, plain_parents: Array) -> void:
	above = parents
	inherits_world = true
	attached = false
	is_shifted = true
	direct = shift == Transform2D.IDENTITY
	if direct:
		sync.direct_nodes[slot] = body
	else:
		sync.framed_nodes[slot] = body
		sync.inward_frames[slot] = shift.affine_inverse()
	if plain_parents:
		sync.watch_parents(self, plain_parents)
	_finish_joining(shift * body.get_position(), body.get_rotation())


## The same for one that is attached to its parent.
func join_on(carrier: BodyBinding) -> void:
	above = carrier.above.duplicate()
	above.append(carrier.body)
	inherits_world = true
	attached = true
	is_shifted = false
	direct = false
	parent = carrier
	carrier._add_child(self)
	if carrier.watched:
		sync.watch_parents(self, carrier.watched)
	var angle := link.rotations[carrier.slot]
	_finish_joining(link.positions[carrier.slot] + body.get_position().rotated(angle), angle)


## All that the engine holds of the body, but for its velocity.
func describe_properties() -> Dictionary:
	var values := {}
	for name: StringName in properties:
		values[name] = Describe.property(name, properties[name])
	if not body.behaviour.is_empty():
		values[&"behaviour_parameters"] = var_to_bytes(body.behaviour_parameters)
	if not parts.is_empty():
		values[&"parts"] = Resources.describe_all(parts, body)
	return values


## Follows the node back into the same world, perhaps under another parent.
func rejoin() -> void:
	var now_above := Describe.ancestors(sync.world, body)
	var inherits := Describe.inherits_world(sync.world, body, now_above)
	if now_above == above and inherits == inherits_world:
		follow_node()
	else:
		_reparent()
		var turned := absf(angle_difference(_world_rotation(), link.rotations[slot])) > SAME_ANGLE
		place(SHAPE | (POSITION if _has_moved() else 0) | (ROTATION if turned else 0))
		_displace()
	# A bullet from a pool must not sweep from where it was put away.
	if _was_out and body.kind == RectBody.Kind.KINEMATIC and not attached and _has_moved():
		push(Schema.Op.TELEPORT, _frame() * body.position)
		_finish_turn()
	_was_out = false


func leave() -> void:
	if not _refused:
		own_velocity = link.velocities[slot]
	_lose_place()
	if _controller != null:
		_watch_controller(null)
	if _watched_parts:
		_watch_parts(NONE)
	_displaced = false
	_refused = false
	_steering = null


func change(name: StringName, value: Variant) -> void:
	if sync == null and pieces.is_empty() and not body.is_inside_tree():
		properties[name] = value
		return
	var same: bool = name in properties and properties[name] == value
	properties[name] = value
	if body.show_shape and not same:
		body.queue_redraw()
	if pieces and name in RectShapePiece._SHARED:
		for piece: BodyBinding in pieces:
			piece.body.set(name, value)
	if _refused and not same and name != &"acceleration":
		_try_again()
	if link == null:
		if Engine.is_editor_hint():
			Inspector.refresh(body, name)
		return
	if name == &"controller":
		subscribe()
	if _correcting:
		return
	if name == &"acceleration":
		push(Schema.Op.ACCELERATION, value)
	elif name in Describe.BEHAVIOUR_PROPERTIES:
		complain("%s is read when a body joins its world; set it before add_child" % name)
	elif (name == &"kind" or name == &"sensor") and not same and _is_family():
		_regroup()
	elif not same or value is PackedVector2Array or name == &"simulated" or body.behaviour:
		link.post("set", [slot, name, Describe.property(name, value)])


## Sets properties to what the engine has, without sending them back.
func correct(values: Dictionary) -> void:
	_correcting = true
	for name: String in values:
		var value: Variant = values[name]
		if name == "refused":
			_refused = true
		elif name == "velocity":
			link.velocities[slot] = value
		elif name == "place":
			link.positions[slot] = value[0]
			link.rotations[slot] = value[1]
			link.flags[slot] = value[2]
			_move_node(value[0], value[1])
			_choose_route()
		elif name == "controller":
			body.controller = (
				null if value == null else Resources.matching([_controller], value, body)
			)
		elif name == "parts":
			_correct_parts(value)
		elif name != "kind" or not attached:
			body.set(name, value)
	_correcting = false


## A script may change the array that it reads in place, which calls no setter: with `set` or
## `append`, and from Godot 4.7 with `[]` too. So it is compared with a copy until the next tick.
func lend(name: StringName, points: PackedVector2Array) -> PackedVector2Array:
	if link != null and [self, name] not in sync.lent:
		sync.lent[[self, name]] = [points, points.duplicate()]
	return points


func get_velocity() -> Vector2:
	return link.velocities[slot] if link != null else own_velocity


func set_velocity(value: Vector2) -> void:
	own_velocity = value
	if link != null:
		link.set_velocity(slot, value)
	elif Engine.is_editor_hint():
		Inspector.refresh(body, &"velocity")


## Shows where `move_and_slide` has left the body.
func show_slide(point: Vector2, velocity: Vector2, flags: int) -> void:
	link.positions[slot] = point
	link.flags[slot] = flags
	_move_node(point, link.rotations[slot])
	if velocity != link.velocities[slot]:
		set_velocity(velocity)  # after any that is still queued


func get_flags() -> int:
	if link != null and not _displaced and body.kind == RectBody.Kind.DYNAMIC:
		return link.flags[slot]
	# Games ask this on every frame, and it must not freeze the window through a first compile.
	if sync != null and sync.world.auto_step and not sync.world.is_running():
		return link.flags[slot] if link != null else 0
	return ask("flags", 0)


func control(move: Vector2, buttons: int) -> void:
	if _steering == null:
		_steering = Steering.new()
	_steering.note_script()
	_send_control(move, buttons)


## Hands the controller what its input actions say, if that is news.
func read_input() -> void:
	if _steering.poll(body.controller):
		_send_control(Vector2(_steering.input.x, _steering.input.y), int(_steering.input.z))


## Forgets what a restore has overwritten in the engine.
func note_restore() -> void:
	sensors = NONE
	is_reached = false
	if appearance != null:
		show_looks()
	if regrouped and parent != null:
		sync.riders[self] = true
	if self in sync.controlled and body.behaviour.is_empty():
		_steering.note_restore(body.controller)


func post(request: String, arguments: Array) -> void:
	if link == null:
		_do_later(post.bind(request, arguments))
	else:
		link.post(request, [slot] + arguments)


## The engine's answer about this body, or `otherwise` outside a running world.
func ask(request: String, otherwise: Variant, arguments: Array = []) -> Variant:
	if not body.is_inside_tree() and not Engine.is_editor_hint():
		enter()
	if sync == null:
		return otherwise
	sync.settle()
	var answer: Variant = sync.ask(request, [slot] + arguments) if link != null else null
	return otherwise if answer == null else answer


func test_move(motion: Vector2, mask: int, exclude: Array) -> RectHit:
	var world := Describe.world_of(body)
	if world == null:
		complain("test_move needs the body to be under a RectWorld")
		return null
	var excluded := world._rect_sync().slots_of(exclude)
	var layers := mask if mask == -1 else Describe.bits(mask)
	var found: Variant = ask("test_move", null, [motion, layers, excluded])
	return sync.to_hit(found) if found != null else null


## Lists the body where the sync looks each tick, if it reads input or has `on_moved`.
func subscribe() -> void:
	_is_watched = body.on_moved.is_valid()
	if link != null:
		_watch_controller(body.controller)
		sync.enlist(
			sync.controlled, self, body.controller != null and body.controller is not RectPatrol
		)
		sync.enlist(sync.watchers, self, _is_watched)


func follow_node() -> void:
	if _refused and _shape_key() != _seen_shape:
		_try_again()
	elif link == null and Engine.is_editor_hint():
		Inspector.refresh(body, &"transform")
	super()


func _finish_joining(point: Vector2, angle: float) -> void:
	_was_out = false
	link.positions[slot] = point
	link.rotations[slot] = angle
	link.velocities[slot] = own_velocity
	_seen_position = body.get_position()
	_seen_rotation = body.get_rotation()
	var scale := body.get_scale()
	_seen_shape = Vector3(scale.x, scale.y, 0.0)
	_sent_parts = _describe_parts() if parts else NONE
	if _early or _is_watched or &"controller" in properties:
		_catch_up()


func _catch_up() -> void:
	for command: Callable in _early:
		command.call()
	_early = NONE
	subscribe()


func _send_control(move: Vector2, buttons: int) -> void:
	push(buttons << Schema.BUTTON_SHIFT | Schema.Op.CONTROL, move)


func _has_moved() -> bool:
	return (_frame() * body.position).distance_to(link.positions[slot]) > SAME_PLACE


func _try_again() -> void:
	var same_sync := sync
	sync.evict(self)
	sync = same_sync
	sync.unsettle(self)


func _is_family() -> bool:
	return (parent != null or not children.is_empty()) and not unsettled


func _regroup() -> void:
	_reparent()
	for child: BodyBinding in children.duplicate():
		if not child.unsettled:
			child._regroup()


func _reparent() -> void:
	regrouped = true
	_lose_place()
	_find_place()
	link.post("reparent", [slot, _describe({&"kind": body.kind, &"sensor": body.sensor})])


func _describe(values: Dictionary) -> Dictionary:
	var description := Describe.placement(sync.world, body, above)
	description["properties"] = values
	description.merge(Describe.links(body))
	if parent != null:
		description["parent"] = parent.slot
	if link.bridge.recording:
		description["path"] = str(sync.scene_root().get_path_to(body))
	return description


func _on_parts_changed() -> void:
	if Engine.is_editor_hint():
		_watch_parts(parts)
		Inspector.refresh(body, &"parts")
	elif _refused:
		_try_again()
	else:
		lend_parts()


func _watch_controller(controller: RectController) -> void:
	if _controller != null:
		_controller.changed.disconnect(_on_controller_changed)
	_controller = controller
	if _controller != null:
		_controller.changed.connect(_on_controller_changed)
		_steering = _steering if _steering != null else Steering.new()


func _on_controller_changed() -> void:
	link.post("set", [slot, &"controller", Describe.property(&"controller", _controller)])
