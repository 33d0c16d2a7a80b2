extends RefCounted
## Turns a tick's events into signals. A handler may free any node, so each is looked up afresh.

## mirror.py lists the kinds in the same order.
enum Kind { HIT, ENTER, EXIT, CRUSH, ESCAPE, JUMP }

const Link := preload("../bridge/link.gd")
const Roster := preload("roster.gd")

## The numbers of one event: kind, body, other, against, cell x and cell y.
const WIDTH := 6


static func emit_all(roster: Roster, update: Array) -> void:
	var moved := []
	if not roster.watchers.is_empty():
		var slots: PackedInt32Array = update[1]
		for index in slots.size():
			if update[4][index] & Link.MOVED and roster.members[slots[index]] in roster.watchers:
				moved.append(slots[index])
	var events: PackedInt32Array = update[7]
	var normals: PackedVector2Array = update[8]
	var nodes := roster.nodes
	# Once a handler has restored a snapshot, the rest of this tick never happened.
	var restores := roster.restores
	for at in range(0, events.size(), WIDTH):
		if roster.restores != restores:
			break
		if events[at] != Kind.HIT:
			_emit_other(roster, events.slice(at, at + WIDTH))
			continue
		# In a crowd most hits have no listener, so this is kept free of calls until one does.
		for side in 2:
			var slot := events[at + 1 + side]
			if slot >= 0 and is_instance_valid(nodes[slot]) and roster.restores == restores:
				if nodes[slot] is RectBody and nodes[slot].has_connections(&"hit"):
					_emit_hit(roster, events, at, side, normals)
	for slot: int in moved:
		var body := roster.node_at(slot) as RectBody
		if body != null and body.on_moved.is_valid() and roster.restores == restores:
			body.on_moved.call(body)
	for slot: int in update[9]:
		drop_node(roster, slot)


## Frees the node of a body that the engine no longer has.
static func drop_node(roster: Roster, slot: int) -> void:
	var node := roster.node_at(slot)
	if roster.members[slot] != null:
		roster.evict(roster.members[slot])
		if node != null:
			node.queue_free()


static func _emit_hit(
	roster: Roster, events: PackedInt32Array, at: int, side: int, normals: PackedVector2Array
) -> void:
	@warning_ignore("integer_division")
	var normal := normals[at / WIDTH]
	var body := roster.node_at(events[at + 1 + side]) as RectBody
	var cell := Vector2i(events[at + 4], events[at + 5])
	if body != null:
		var other := roster.node_at(events[at + 2 - side])
		body.hit.emit(other, Vector2.ZERO - normal if side else normal, cell)


static func _emit_other(roster: Roster, event: PackedInt32Array) -> void:
	var body := roster.node_at(event[1]) as RectBody
	var other := roster.node_at(event[2])
	if body == null:
		return
	match event[0]:
		Kind.ENTER when other != null:
			if other is RectBody:
				other._rect.sensors.append(body.get_instance_id())
			body.entered.emit(other)
		Kind.EXIT when other != null:
			if other is RectBody:
				other._rect.sensors.erase(body.get_instance_id())
			body.exited.emit(other)
		Kind.CRUSH:
			body.crushed.emit(other, roster.node_at(event[3]))
		Kind.ESCAPE:
			body._rect.correct({"simulated": false})
			body.escaped.emit()
		Kind.JUMP:
			body.jumped.emit()
