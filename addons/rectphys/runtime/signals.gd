extends RefCounted
## Turns a tick's events into signals. A handler may free any node, so each is looked up afresh.

const Schema := preload("../bridge/schema.gd")
const WorldSync := preload("world_sync.gd")

## The numbers of one event: kind, body, other, against, cell x and cell y.
const WIDTH := 6


static func emit_all(sync: WorldSync, update: Array) -> void:
	var moved := []
	if not sync.watchers.is_empty():
		var slots: PackedInt32Array = update[1]
		for index in slots.size():
			if update[4][index] & Schema.MOVED and sync.members[slots[index]] in sync.watchers:
				moved.append(slots[index])
	var events: PackedInt32Array = update[7]
	var normals: PackedVector2Array = update[8]
	var nodes := sync.nodes
	# Once a handler has restored a snapshot, the rest of this tick never happened.
	var restores := sync.restores
	for at in range(0, events.size(), WIDTH):
		if sync.restores != restores:
			break
		if events[at] != Schema.Event.HIT:
			_emit_other(sync, events.slice(at, at + WIDTH))
			continue
		# In a crowd most hits have no listener, so this is kept free of calls until one does.
		for side in 2:
			var slot := events[at + 1 + side]
			if slot >= 0 and is_instance_valid(nodes[slot]) and sync.restores == restores:
				if nodes[slot] is RectBody and nodes[slot].has_connections(&"hit"):
					_emit_hit(sync, events, at, side, normals)
	for slot: int in moved:
		var body := sync.node_at(slot) as RectBody
		if body != null and body.on_moved.is_valid() and sync.restores == restores:
			sync.ran_handlers = true
			body.on_moved.call(body)
	for slot: int in update[9]:
		drop_node(sync, slot)


## Frees the node of a body that the engine no longer has.
static func drop_node(sync: WorldSync, slot: int) -> void:
	var node := sync.node_at(slot)
	if sync.members[slot] != null:
		sync.evict(sync.members[slot])
		if node != null:
			sync.ran_handlers = true
			node.queue_free()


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


static func _emit_other(sync: WorldSync, event: PackedInt32Array) -> void:
	var body := sync.node_at(event[1]) as RectBody
	var other := sync.node_at(event[2])
	if body == null:
		return
	match event[0]:
		Schema.Event.ENTER, Schema.Event.EXIT when other == null:
			return
		Schema.Event.ENTER when other is RectBody:
			other._rect.sensors.append(body.get_instance_id())
		Schema.Event.EXIT when other is RectBody:
			other._rect.sensors.erase(body.get_instance_id())
		Schema.Event.ESCAPE:
			body._rect.correct({"simulated": false})
	var values := {
		"other": other, "against": sync.node_at(event[3]), "cell": Vector2i(event[4], event[5])
	}
	var declared: Array = Schema.SIGNALS[event[0]]
	var arguments := declared.slice(1).map(func(name: String) -> Variant: return values[name])
	sync.ran_handlers = sync.ran_handlers or body.has_connections(declared[0])
	body.emit_signal.callv([declared[0]] + arguments)
