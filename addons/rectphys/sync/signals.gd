extends RefCounted
## Turns a tick's events into signals. A handler may free any node, so each is looked up afresh.

const RectBodyBinding := preload("body_binding.gd")
const RectBodyNode := preload("body_node.gd")
const RectMessages := preload("../wire/messages.gd")
const NextScene := preload("next_scene.gd")
const RectNumbers := preload("../wire/numbers.gd")
const RectRoster := preload("roster.gd")
const Schema := preload("../wire/schema.gd")


## `changed` are the slots whose bodies changed, if any body has `on_moved`.
static func emit_all(
	roster: RectRoster,
	update: RectMessages.RectUpdate,
	events: PackedFloat64Array,
	changed: PackedInt32Array
) -> void:
	var removed := keep_removed(roster, update.removed) if update.removed else PackedInt32Array()
	var moved := PackedInt32Array()
	for slot in changed:
		if roster.link.flags[slot] & Schema.MOVED and roster.bindings[slot] in roster.watchers:
			moved.append(slot)
	# Once a handler has restored a snapshot, the rest of this tick never happened.
	var restores := roster.restores
	var kept := roster.removed_nodes
	for at in range(0, events.size(), RectNumbers.EVENT_WIDTH):
		if roster.restores != restores:
			break
		var kind := int(events[at])
		var body := int(events[at + RectNumbers.EVENT_BODY])
		var other := int(events[at + RectNumbers.EVENT_OTHER])
		if kind == Schema.Event.HIT:
			_emit_hit(roster, events, at, body, other, 1.0)
			if roster.restores == restores:
				_emit_hit(roster, events, at, other, body, -1.0)
		elif kind == Schema.Event.ENTER or kind == Schema.Event.EXIT:
			_emit_sensed(roster, body, other, kind == Schema.Event.ENTER)
		else:
			_emit_other(
				roster, events.slice(at, at + RectNumbers.EVENT_WIDTH), update.channel_names
			)
	for message: RectMessages.RectSent in update.sent:
		_emit_message(roster, message, restores)
	for slot in moved:
		var body := roster.link.node_at(slot) as RectBodyNode
		if body != null and body.on_moved.is_valid() and roster.restores == restores:
			roster.ran_handlers = true
			body.on_moved.call(body)
	for slot in removed if roster.removed_nodes == kept else PackedInt32Array():
		drop_node(roster, slot)
	if update.removed:
		roster.removed_nodes.tidy()
	if roster.counts != roster.announced:
		announce_channels(roster)


static func announce_channels(roster: RectRoster) -> void:
	for channel: String in roster.counts.merged(roster.announced):
		var count: int = roster.counts.get(channel, 0)
		if count != roster.announced.get(channel, 0):
			roster.announced[channel] = count
			roster.ran_handlers = true
			roster.world.channel_changed.emit(channel, count)
	roster.announced.merge(roster.counts)


## Takes the ids of removed bodies by slot. Keeps the nodes that have parts, or are below one that
## has, and returns the other slots.
static func keep_removed(roster: RectRoster, removed: Dictionary) -> PackedInt32Array:
	var others := PackedInt32Array()
	var kept := []
	for slot: int in removed:
		var binding := roster.bindings[slot] as RectBodyBinding
		var top: RectBodyBinding = binding
		while top != null and top.parts.is_empty():
			top = top.parent if top.parent != null and top.parent.slot in removed else null
		if top != null and roster.link.node_at(slot) != null:
			kept.append(binding)
		else:
			others.append(slot)
	for binding: RectBodyBinding in kept:
		roster.removed_nodes.put(removed[binding.slot], binding.body)
		roster.evict(binding)
	return others


## Frees the node of a body that the engine no longer has.
static func drop_node(roster: RectRoster, slot: int) -> void:
	var node := roster.link.node_at(slot)
	if roster.bindings[slot] != null:
		roster.evict(roster.bindings[slot])
		if node != null:
			roster.ran_handlers = true
			node.queue_free()


static func _emit_sensed(
	roster: RectRoster, sensor_slot: int, other_slot: int, is_in: bool
) -> void:
	var sensor := roster.link.node_at(sensor_slot) as RectBodyNode
	var other := roster.link.node_at(other_slot)
	if sensor == null or other == null or sensor == other:  # as two pieces of one area are
		return
	if other is RectBodyNode:
		other.rectphys_binding.note_sensor(sensor.get_instance_id(), is_in)
	var event := &"entered" if is_in else &"exited"
	if sensor.has_connections(event):
		roster.ran_handlers = true
		sensor.emit_signal(event, other)


static func _emit_message(
	roster: RectRoster, message: RectMessages.RectSent, restores: int
) -> void:
	var link := roster.link
	roster.ran_handlers = true
	if roster.restores == restores and link.node_at(message.slot) is RectBodyNode:
		link.node_at(message.slot).behaviour_sent.emit(
			message.name, _with_nodes(roster, message.value)
		)
	if roster.restores == restores:
		var value: Variant = _with_nodes(roster, message.value)
		roster.world.behaviour_sent.emit(link.node_at(message.slot), message.name, value)


static func _with_nodes(roster: RectRoster, value: Variant) -> Variant:
	if value is Array:
		return value.map(func(item: Variant) -> Variant: return _with_nodes(roster, item))
	if value is not Dictionary:
		return roster.link.node_at(value.x) if value is Vector2i else value
	var entries := {}
	for key: Variant in value:
		entries[_with_nodes(roster, key)] = _with_nodes(roster, value[key])
	return entries


static func _emit_hit(
	roster: RectRoster, events: PackedFloat64Array, at: int, slot: int, other: int, sense: float
) -> void:
	var body := roster.link.node_at(slot) as RectBodyNode
	if body == null or not body.has_connections(&"hit"):
		return
	var normal := Vector2(
		events[at + RectNumbers.EVENT_NORMAL_X], events[at + RectNumbers.EVENT_NORMAL_Y]
	)
	var cell := Vector2(
		events[at + RectNumbers.EVENT_CELL_X], events[at + RectNumbers.EVENT_CELL_Y]
	)
	roster.ran_handlers = true
	body.hit.emit(roster.link.node_at(other), normal * sense + Vector2.ZERO, Vector2i(cell))


static func _emit_other(
	roster: RectRoster, event: PackedFloat64Array, channels: Dictionary
) -> void:
	var link := roster.link
	var kind := int(event[RectNumbers.EVENT_KIND])
	var slot := int(event[RectNumbers.EVENT_BODY])
	var other_slot := int(event[RectNumbers.EVENT_OTHER])
	var body := link.node_at(slot) as RectBodyNode
	var other := link.node_at(other_slot)
	var cell := Vector2i(int(event[RectNumbers.EVENT_CELL_X]), int(event[RectNumbers.EVENT_CELL_Y]))
	match kind:
		Schema.Event.ESCAPE when body != null:
			body.rectphys_binding.correct(
				RectMessages.RectCorrection.new(slot, {"simulated": false})
			)
		Schema.Event.RESPAWN, Schema.Event.PORTAL when body != null:
			body.reset_physics_interpolation()
			roster.gliding.erase(body.rectphys_binding)
		Schema.Event.SPRING when (
			other is RectBodyNode and other.rectphys_binding.appearance != null
		):
			other.rectphys_binding.appearance.play_once("spring")
		Schema.Event.HURT when body != null and body.rectphys_binding.link == link:
			body.rectphys_binding.show_blow()
		Schema.Event.DEFEAT when body != null:
			body.rectphys_binding.is_defeated = true
		Schema.Event.ATTACK:
			roster.has_shots = true
		Schema.Event.FINISH when other != null:
			NextScene.follow(roster, other, cell)
			NextScene.end_finish_with_level(roster, other)
			if other is RectBodyNode:
				other.rectphys_binding.is_reached = true
				other.queue_redraw()
	var channel: String = channels.get(int(event[RectNumbers.EVENT_NORMAL_X]), "")
	var values := {
		"against": int(event[RectNumbers.EVENT_AGAINST]),
		"cell": cell,
		"channel": channel,
		"value":
		int(event[RectNumbers.EVENT_NORMAL_Y]) if channel or kind == Schema.Event.HURT else 0,
	}
	roster.news += 1
	var restores := roster.restores
	_emit(roster, link.node_at(slot), kind, other_slot, values)
	if kind in Schema.MUTUAL and roster.restores == restores:
		_emit(roster, link.node_at(other_slot), kind, slot, values)
	if kind >= Schema.Event.DEATH and roster.restores == restores:
		_emit(roster, roster.world, kind, other_slot, values, [link.node_at(slot)])


static func _emit(
	roster: RectRoster, node: Node, kind: int, other: int, values: Dictionary, arguments := []
) -> void:
	var declared: Array = Schema.SIGNALS[kind]
	if not (node is RectBodyNode or node == roster.world) or not node.has_connections(declared[0]):
		return
	for name: String in declared.slice(1):
		var value: Variant = other if name == "other" else values[name]
		arguments.append(roster.link.node_at(value) if name in ["other", "against"] else value)
	roster.ran_handlers = true
	node.emit_signal.callv([declared[0]] + arguments)
