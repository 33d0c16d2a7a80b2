extends RefCounted
## Turns a tick's events into signals. A handler may free any node, so each is looked up afresh.

const NextScene := preload("next_scene.gd")
const Schema := preload("../wire/schema.gd")
const WorldSync := preload("world_sync.gd")

## The numbers of one event: kind, body, other, against, cell x and cell y.
const WIDTH := 6


static func emit_all(sync: WorldSync, update: Array) -> void:
	var removed := keep_removed(sync, update[9])
	var moved := []
	if not sync.watchers.is_empty():
		var slots: PackedInt32Array = update[1]
		var flags := sync.link.flags
		for slot in slots:
			if flags[slot] & Schema.MOVED and sync.bindings[slot] in sync.watchers:
				moved.append(slot)
	var events: PackedInt32Array = update[7]
	var normals: PackedVector2Array = update[8]
	var nodes := sync.nodes
	# Once a handler has restored a snapshot, the rest of this tick never happened.
	var restores := sync.restores
	var counts: Dictionary = update[10].get("counts", {})
	for index: int in _wanted(sync, update):
		var at := index * WIDTH
		if sync.restores != restores:
			break
		if events[at] != Schema.Event.HIT:
			if events[at] == Schema.Event.ENTER or events[at] == Schema.Event.EXIT:
				_emit_sensed(sync, events[at + 1], events[at + 2], events[at] == Schema.Event.ENTER)
			else:
				_emit_other(sync, events.slice(at, at + WIDTH), counts.get(index, ["", 0]))
			continue
		# In a crowd most hits have no listener, so this is kept free of calls until one does.
		for side in 2:
			var slot := events[at + 1 + side]
			if slot >= 0 and is_instance_valid(nodes[slot]) and sync.restores == restores:
				if nodes[slot] is RectBody and nodes[slot].has_connections(&"hit"):
					_emit_hit(sync, events, at, side, normals)
	for message: Array in update[10].get("messages", []):
		_emit_message(sync, message, restores)
	for slot: int in moved:
		var body := sync.node_at(slot) as RectBody
		if body != null and body.on_moved.is_valid() and sync.restores == restores:
			sync.ran_handlers = true
			body.on_moved.call(body)
	for slot in removed:
		drop_node(sync, slot)
	sync.removed_nodes.tidy()
	sync.channels._rect_announce()


## Takes the ids of removed bodies by slot. Keeps the nodes that have parts, or are below one that
## has, and returns the other slots.
static func keep_removed(sync: WorldSync, removed: Dictionary) -> PackedInt32Array:
	var others := PackedInt32Array()
	var kept := []
	for slot: int in removed:
		var binding := sync.bindings[slot] as WorldSync.BodyBinding
		var top: WorldSync.BodyBinding = binding
		while top != null and top.parts.is_empty():
			top = top.parent if top.parent != null and top.parent.slot in removed else null
		if top != null and sync.node_at(slot) != null:
			kept.append(binding)
		else:
			others.append(slot)
	for binding: WorldSync.BodyBinding in kept:
		sync.removed_nodes.put(removed[binding.slot], binding.body)
		sync.evict(binding)
	return others


## Frees the node of a body that the engine no longer has.
static func drop_node(sync: WorldSync, slot: int) -> void:
	var node := sync.node_at(slot)
	if sync.bindings[slot] != null:
		sync.evict(sync.bindings[slot])
		if node != null:
			sync.ran_handlers = true
			node.queue_free()


## The indexes of the events, without the hits if the update lists who had them and none listens.
static func _wanted(sync: WorldSync, update: Array) -> Variant:
	var all: int = update[8].size()
	var hits: Variant = update[10].get("hits")
	if hits == null:
		return all
	var nodes := sync.nodes
	var slots: PackedInt32Array = hits[0]
	for slot in slots:
		if is_instance_valid(nodes[slot]):
			var node: Object = nodes[slot]
			if node is RectBody and node.has_connections(&"hit"):
				return all
	return hits[1]


static func _emit_sensed(sync: WorldSync, sensor_slot: int, other_slot: int, is_in: bool) -> void:
	var sensor := sync.node_at(sensor_slot) as RectBody
	var other := sync.node_at(other_slot)
	if sensor == null or other == null:
		return
	if other is RectBody:
		other._rect.note_sensor(sensor.get_instance_id(), is_in)
	var event := &"entered" if is_in else &"exited"
	if sensor.has_connections(event):
		sync.ran_handlers = true
		sensor.emit_signal(event, other)


static func _emit_message(sync: WorldSync, message: Array, restores: int) -> void:
	sync.ran_handlers = true
	if sync.restores == restores and sync.node_at(message[0]) is RectBody:
		sync.node_at(message[0]).behaviour_sent.emit(message[1], _with_nodes(sync, message[2]))
	if sync.restores == restores:
		var value: Variant = _with_nodes(sync, message[2])
		sync.world.behaviour_sent.emit(sync.node_at(message[0]), message[1], value)


## tick_extras.py sends a body as a Vector2i.
static func _with_nodes(sync: WorldSync, value: Variant) -> Variant:
	if value is Array:
		return value.map(func(item: Variant) -> Variant: return _with_nodes(sync, item))
	if value is not Dictionary:
		return sync.node_at(value.x) if value is Vector2i else value
	var entries := {}
	for key: Variant in value:
		entries[_with_nodes(sync, key)] = _with_nodes(sync, value[key])
	return entries


static func _emit_hit(
	sync: WorldSync, events: PackedInt32Array, at: int, side: int, normals: PackedVector2Array
) -> void:
	@warning_ignore("integer_division")
	var normal := normals[at / WIDTH]
	var body := sync.node_at(events[at + 1 + side]) as RectBody
	var cell := Vector2i(events[at + 4], events[at + 5])
	if body != null:
		var other := sync.node_at(events[at + 2 - side])
		sync.ran_handlers = true
		body.hit.emit(other, Vector2.ZERO - normal if side else normal, cell)


static func _emit_other(sync: WorldSync, event: PackedInt32Array, count: Array) -> void:
	var body := sync.node_at(event[1]) as RectBody
	var other := sync.node_at(event[2])
	var cell := Vector2i(event[4], event[5])
	match event[0]:
		Schema.Event.ESCAPE when body != null:
			body._rect.correct({"simulated": false})
		Schema.Event.RESPAWN, Schema.Event.PORTAL when body != null:
			body.reset_physics_interpolation()
		Schema.Event.SPRING when other is RectBody and other._rect.appearance != null:
			other._rect.appearance.play_once("spring")
		Schema.Event.FINISH when other != null:
			NextScene.follow(sync.world, other, cell)
			if other is RectBody:
				other._rect.is_reached = true
				other.queue_redraw()
	var values := {"against": event[3], "cell": cell, "channel": count[0], "value": count[1]}
	var restores := sync.restores
	_emit(sync, sync.node_at(event[1]), event[0], event[2], values)
	if event[0] in Schema.MUTUAL and sync.restores == restores:
		_emit(sync, sync.node_at(event[2]), event[0], event[1], values)
	if event[0] >= Schema.Event.DEATH and sync.restores == restores:
		_emit(sync, sync.world, event[0], event[2], values, [sync.node_at(event[1])])


static func _emit(
	sync: WorldSync, node: Node, kind: int, other: int, values: Dictionary, arguments := []
) -> void:
	var declared: Array = Schema.SIGNALS[kind]
	if not (node is RectBody or node is RectWorld) or not node.has_connections(declared[0]):
		return
	for name: String in declared.slice(1):
		var value: Variant = other if name == "other" else values[name]
		arguments.append(sync.node_at(value) if name == "other" or name == "against" else value)
	sync.ran_handlers = true
	node.emit_signal.callv([declared[0]] + arguments)
