@tool
extends "parts_binding.gd"
## Keeps one RectBody and its body in the engine in step. It holds the node's working state, so
## that scripts which extend RectBody are free to name their own.

const RectBodyBinding := preload("body_binding.gd")
const RectSteering := preload("steering.gd")
const RectWorldNode := preload("world_node.gd")

## What a further piece has in common with its body.
const SHARED_WITH_PIECES: Array[StringName] = [
	&"kind",
	&"sensor",
	&"collision_layer",
	&"collision_mask",
	&"grip",
	&"surface_velocity",
	&"gravity_zone",
	&"zone_gravity",
	&"zone_strength",
	&"zone_priority",
]
## The same of a stand-in, where these are no properties of the node.
const SHARED_SETTINGS: Array[StringName] = [&"stands_for", &"rough", &"absorbent"]
const _REMOVE := 0
const _KEEP_ACTIVE := 2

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
var whole: RectBodyNode

## Whether a move that a script gives the node shows only after the tick that makes it.
var waits_for_tick := false

## Those that have been set, and the velocity while the body is in no world.
var properties := {}
var own_velocity := Vector2.ZERO

var _correcting := false
## Whether it is out of play, since it is a stand-in whose node's processing is disabled.
var _is_removed := false
## Whether the engine would not add the body. A change to a property makes it try again.
var _refused := false
var _controller: Resource
var _steering: RectSteering
## Whether it has `on_moved`.
var _is_watched := false
## Whether the node has been out of the tree since the engine last heard where it is.
var _was_out := false


func _init(owner: RectBodyNode) -> void:
	node = owner
	body = owner
	owner.rectphys_binding = self


func enter() -> void:
	body.set_notify_local_transform(true)
	if Engine.is_editor_hint():
		return
	var next := body.get_parent() as RectWorldNode
	if next == null:
		next = Describe.world_of(body)
	if sync == null or world != next:
		if sync != null:
			sync.evict(self)
		world = next
		if next != null:
			sync = next.rectphys_sync if next.rectphys_sync else next.rectphys_open()
	if sync != null:
		sync.unsettle(self)
		if body.rectphys_stands_for:
			sync.has_stand_ins = true
			if link == null:
				_seen_position = body.position
		if body.is_inside_tree() and (link != null or _is_removed or not body.can_process()):
			note_processing()
	elif body.is_inside_tree():
		Repeats.stray(body)
	if not body.visible and appearance == null:
		RectAppearance.reveal(body)


func note_processing() -> void:
	if sync != null:
		sync.halting.note(self)
	var removes: bool = body.rectphys_stands_for and face().disable_mode == _REMOVE
	removes = removes and get_looks() & Schema.TEMPLATE == 0
	if _is_removed != (removes and _is_disabled()):
		_is_removed = not _is_removed
		change(&"enabled", body.enabled)


## A stand-in goes by its `disable_mode`, as Godot's own node does.
func halts() -> bool:
	return not body.rectphys_stands_for or face().disable_mode != _KEEP_ACTIVE


## Gives a further piece what it has in common with its body.
func take_from_whole() -> void:
	for property in SHARED_WITH_PIECES:
		if body.get(property) != whole.get(property):
			body.set(property, whole.get(property))
	if whole.rectphys_stands_for:
		body.rectphys_stands_for = whole.rectphys_stands_for
		body.bounce = whole.bounce
		for name in SHARED_SETTINGS:
			change(name, whole.rectphys_binding.properties.get(name, false))
		note_processing()


func has_shape() -> bool:
	return (
		properties.get(&"enabled", true)
		or pieces.any(func(piece: RectBodyBinding) -> bool: return piece.has_shape())
	)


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
	var playing := sync != null and world.is_inside_tree()
	for id: int in sensors.duplicate() if playing else NONE:
		var sensor := instance_from_id(id) as RectBodyNode
		if sensor != null and sensor.is_inside_tree():
			sensor.exited.emit(body)
	sensors = NONE


## Adds the body to the engine, or gives the node the one that a snapshot brought back.
func join() -> void:
	body.rectphys_link = link
	body.rectphys_slot = slot
	_was_out = false
	_find_place()
	link.velocities[slot] = own_velocity
	link.positions[slot] = _frame() * body.position
	link.rotations[slot] = _world_rotation()
	var values := {&"velocity": own_velocity} if own_velocity else {}
	values.merge(describe_properties())
	_sent_parts = _describe_parts()
	if restored_id == 0:
		link.post(Requests.add_body(link.id, slot, _describe(values)))
	else:
		link.post(Requests.claim(link.id, slot, _describe(values), restored_id))
	restored_id = 0
	_catch_up()
	for id: int in face().rectphys_binding.exceptions:
		if is_instance_id_valid(id):
			send_exception(instance_from_id(id), true)


func send_exception(other: Node, wanted: bool) -> void:
	for own in sync.slots_of([face()]):
		for its in sync.slots_of([other]):
			link.post(Requests.set_exception(link.id, own, its, wanted))


## Whether spawner.gd can add the body, as far as that goes beyond its properties.
func is_plain() -> bool:
	if restored_id != 0 or whole != null or exceptions or body.is_set_as_top_level():
		return false
	if body.is_queued_for_deletion() or body.get_skew() != 0.0:
		return false
	return body.get_transform().is_finite()


## `join`, for a body that spawner.gd adds below parents that only move it, by `shift`.
func join_below(parents: Array[CanvasItem], shift: Vector2, plain_parents: Array) -> void:
	above = parents
	inherits_world = true
	attached = false
	is_shifted = true
	direct = shift == Vector2.ZERO
	link.routed[slot] = body
	link.inward[slot] = Transform2D.IDENTITY if direct else Transform2D(0.0, -shift)
	if plain_parents:
		sync.parents.watch(self, plain_parents)
	_finish_joining(body.get_position() + shift, body.get_rotation())


## The same for one that is attached to its parent.
func join_on(carrier: RectBodyBinding) -> void:
	above = carrier.above.duplicate()
	above.append(carrier.body)
	inherits_world = true
	attached = true
	is_shifted = false
	direct = false
	parent = carrier
	carrier._add_child(self)
	if carrier.watched:
		sync.parents.watch(self, carrier.watched)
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
		values[&"parts"] = Resources.write_all(parts, body)
	return values


func rejoin() -> void:
	var now_above := Describe.ancestors(world, body)
	var inherits := Describe.inherits_world(world, body, now_above)
	if now_above == above and inherits == inherits_world:
		follow_node()
	else:
		_reparent()
		var turned := absf(angle_difference(_world_rotation(), link.rotations[slot])) > SAME_ANGLE
		place(SHAPE | (POSITION if _has_moved() else 0) | (ROTATION if turned else 0))
		_displace()
	# A bullet from a pool must not sweep from where it was put away.
	if _was_out and body.kind == Schema.Kind.KINEMATIC and not attached and _has_moved():
		push(Schema.Op.TELEPORT, _frame() * body.position)
		_finish_turn()
	_was_out = false


func leave() -> void:
	if link != null:
		if not _refused:
			own_velocity = link.velocities[slot]
		_leave_lists()
		if is_instance_valid(body):
			body.rectphys_link = null
	sync = null
	_displaced = false
	_refused = false


func change(name: StringName, value: Variant) -> void:
	if _is_removed and name == &"enabled":
		value = false
	if sync == null and pieces.is_empty() and not body.is_inside_tree():
		properties[name] = value
		return
	var same: bool = name in properties and properties[name] == value
	properties[name] = value
	if body.show_shape and not same:
		body.queue_redraw()
	if pieces and (name in SHARED_WITH_PIECES or name == &"bounce" and body.rectphys_stands_for):
		for piece: RectBodyBinding in pieces:
			piece.body.set(name, value)
	elif pieces and name in SHARED_SETTINGS:
		for piece: RectBodyBinding in pieces:
			piece.change(name, value)
	if _refused and not same and name != &"acceleration":
		_try_again()
	if link == null:
		if Engine.is_editor_hint():
			body.rectphys_refresh(name)
		return
	if name == &"controller":
		subscribe()
	if _correcting:
		return
	if name == &"enabled" and not value and body.rectphys_stands_for:
		for id: int in face().rectphys_binding.sensors + [face().get_instance_id()]:
			if is_instance_id_valid(id):
				instance_from_id(id).rectphys_note_lost_shape()
	if name == &"acceleration":
		push(Schema.Op.ACCELERATION, value)
	elif name in Describe.BEHAVIOUR_PROPERTIES:
		complain("%s is read when a body joins its world; set it before add_child" % name)
	elif (name == &"kind" or name == &"sensor") and not same and _is_family():
		_regroup()
	elif not same or value is PackedVector2Array or name == &"simulated" or body.behaviour:
		link.post(Requests.set_property(link.id, slot, name, Describe.property(name, value)))


func correct(correction: RectMessages.RectCorrection) -> void:
	_correcting = true
	_refused = _refused or correction.is_refused
	for name: String in correction.properties:
		var value: Variant = correction.properties[name]
		if name == "velocity":
			link.velocities[slot] = value
		elif name == "controller":
			var settings := RectMessages.RectSettings.read(value)
			body.controller = (
				Resources.matching([_controller], settings, body) if settings else null
			)
		elif name == "parts":
			_correct_parts(value)
		elif name in SHARED_SETTINGS:
			_correct_setting(name, value)
		elif not (attached and name == "kind" or _is_removed and name == "enabled"):
			body.set(name, value)
	if correction.pose != null:
		link.positions[slot] = correction.pose.position
		link.rotations[slot] = correction.pose.rotation
		link.flags[slot] = correction.pose.flags
		_move_node(correction.pose.position, correction.pose.rotation)
		_choose_route()
	_correcting = false


## A script may change the array that it reads in place, which calls no setter: with `set` or
## `append`, and from Godot 4.7 with `[]` too. So it is compared with a copy until the next tick.
func lend(name: StringName, points: PackedVector2Array) -> PackedVector2Array:
	if link != null:
		link.ready_frame = -1
		if [self, name] not in sync.lent:
			sync.lent[[self, name]] = [points, points.duplicate()]
	return points


func set_own_velocity(value: Vector2) -> void:
	own_velocity = value
	if Engine.is_editor_hint():
		body.rectphys_refresh(&"velocity")


## Whether the link's flags say what the body touches, so that the engine need not be asked.
func knows_flags() -> bool:
	return link != null and not _displaced and body.kind == Schema.Kind.DYNAMIC


func control(move: Vector2, buttons: int) -> void:
	if _steering == null:
		_steering = RectSteering.new()
	_steering.note_script(Vector3(move.x, move.y, buttons))
	_send_control(move, buttons | _steering.attack)


func control_attack(is_down: bool) -> void:
	if _steering == null:
		_steering = RectSteering.new()
	var held := _steering.note_attack(is_down)
	_send_control(Vector2(held.x, held.y), int(held.z))


## Hands the controller what it is to hold in this tick, if that is news.
func read_input() -> void:
	_steering.is_armed = is_armed
	var held := _steering.for_tick(body.controller)
	if held.is_finite():
		_send_control(Vector2(held.x, held.y), int(held.z) | _steering.attack)


## Call in a physics frame that has no tick.
func remember_input() -> void:
	_steering.between_ticks(body.controller)


## Forgets what a restore has overwritten in the engine.
func note_restore() -> void:
	sensors = NONE
	_sent_stretch = _NO_STRETCH
	body.rectphys_forget_company()
	var was_marked := is_reached or is_defeated
	is_reached = false
	is_defeated = false
	if appearance != null and (was_marked or appearance.is_playing_once):
		show_looks()
	if regrouped and parent != null:
		sync.riders[self] = true
	if self in sync.controlled and body.behaviour.is_empty():
		_steering.note_restore(body.controller)


func knock_back(velocity: Vector2, duration: float) -> void:
	if link == null:
		_do_later(knock_back.bind(velocity, duration))
	else:
		link.post(Requests.knock_back(link.id, slot, velocity, duration))


## Lists the body where the sync looks each tick, if it reads input or has `on_moved`.
func subscribe() -> void:
	_is_watched = body.on_moved.is_valid()
	if link != null:
		_watch_controller(body.controller)
		var is_steered: bool = _controller != null and _controller.rectphys_takes_input()
		sync.has_players = sync.has_players or is_steered and _controller.player > 0
		sync.enlist(sync.controlled, self, is_steered)
		sync.enlist(sync.watchers, self, _is_watched)


func follow_node() -> void:
	if _refused and _shape_key() != _seen_shape:
		_try_again()
	elif link == null and Engine.is_editor_hint():
		body.rectphys_refresh(&"transform")
	elif link == null and sync != null and body.rectphys_stands_for == Schema.StandsFor.CHARACTER:
		_note_entrance()
	super()
	if waits_for_tick and _displaced and not attached and not unsettled:
		_move_node(link.positions[slot], link.rotations[slot])


## For one tick, Godot's areas see a new character where it came into the tree.
func _note_entrance() -> void:
	if body.is_inside_tree() and _seen_position.is_finite() and body.position != _seen_position:
		var to_world := Describe.frame(world, Describe.ancestors(world, body), true)
		push(Schema.Op.ENTERED_AT, to_world * _seen_position)
		_seen_position = Vector2.INF


func _takes_edits() -> bool:
	if not body.rectphys_stands_for or regrouped or _refused:
		return false
	return parent == null or parent.link != null and not parent._refused


func _is_disabled() -> bool:
	var above_it: Node = body if body.is_inside_tree() and not body.can_process() else null
	while above_it != null and above_it.process_mode == Node.PROCESS_MODE_INHERIT:
		above_it = above_it.get_parent()
	return above_it != null and above_it.process_mode == Node.PROCESS_MODE_DISABLED


## A snapshot from before version 0.3 knows of no stand-ins, so the node says what it is.
func _correct_setting(name: StringName, value: Variant) -> void:
	if name != &"stands_for":
		properties[name] = value
	elif value != body.rectphys_stands_for:
		link.post(Requests.set_property(link.id, slot, name, body.rectphys_stands_for))
		for other: StringName in Schema.STAND_IN_PROPERTIES:
			if other in properties:
				link.post(Requests.set_property(link.id, slot, other, properties[other]))


func _finish_joining(point: Vector2, angle: float) -> void:
	body.rectphys_link = link
	body.rectphys_slot = slot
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


func _leave_lists() -> void:
	_lose_place()
	if _controller != null:
		_watch_controller(null)
	_steering = null
	if _watched_parts:
		_watch_parts(NONE)
	sync.controlled.erase(self)
	sync.watchers.erase(self)
	sync.riders.erase(self)
	sync.displaced.erase(self)
	sync.sent_ahead.erase(self)
	sync.gliding.erase(self)
	sync.unsent_parts.erase(self)
	sync.waiting_links.erase(self)
	sync.attacking.erase(self)
	if sync.stung.erase(self):
		appearance.calm()


func _catch_up() -> void:
	for command: Callable in _early:
		command.call()
	_early = NONE
	subscribe()


func _send_control(move: Vector2, buttons: int) -> void:
	push(buttons << RectNumbers.BUTTON_SHIFT | Schema.Op.CONTROL, move)


func _has_moved() -> bool:
	return (_frame() * body.position).distance_to(link.positions[slot]) > SAME_PLACE


func _try_again() -> void:
	var same_sync := sync
	sync.evict(self)
	sync = same_sync
	world = sync.world
	sync.unsettle(self)


func _is_family() -> bool:
	return (parent != null or not children.is_empty()) and not unsettled


func _regroup() -> void:
	_reparent()
	for child: RectBodyBinding in children.duplicate():
		if not child.unsettled:
			child._regroup()


func _reparent() -> void:
	regrouped = true
	_lose_place()
	_find_place()
	var description := _describe({&"kind": body.kind, &"sensor": body.sensor})
	link.post(Requests.reparent(link.id, slot, description))


func _describe(values: Dictionary) -> RectMessages.RectBodyDescription:
	var description := Describe.body(body, Describe.placement(world, body, above), values)
	if parent != null:
		description.parent = parent.slot
	if link.bridge.recording:
		description.path = sync.scene_root().get_path_to(body)
	return description


func _on_parts_changed() -> void:
	if Engine.is_editor_hint():
		_watch_parts(parts)
		body.rectphys_refresh(&"parts")
	elif _refused:
		_try_again()
	else:
		_suspect_parts()


func _watch_controller(controller: Resource) -> void:
	if _controller != null:
		_controller.changed.disconnect(_on_controller_changed)
	_controller = controller
	if _controller != null:
		_controller.changed.connect(_on_controller_changed)
		_steering = _steering if _steering != null else RectSteering.new()


func _on_controller_changed() -> void:
	sync.has_players = sync.has_players or _controller.player > 0
	var settings: Variant = Describe.property(&"controller", _controller)
	link.post(Requests.set_property(link.id, slot, "controller", settings))
