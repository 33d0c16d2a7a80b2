extends RefCounted
## Brings a world's nodes into line with a snapshot.

const WorldSync := preload("world_sync.gd")
const Signals := preload("signals.gd")


static func restore(sync: WorldSync, saved: PackedByteArray) -> bool:
	sync.drop_queued()
	var outcome: Variant = sync.ask("restore", [saved], true)
	if outcome == null:
		return false
	sync.restores += 1
	sync.removed_nodes.is_needed = true
	sync.stay()
	sync.world._rect_correct(outcome.world)
	for slot in Signals.keep_removed(sync, outcome.gone):
		Signals.drop_node(sync, slot)
	sync.removed_nodes.tidy()
	for slot: int in outcome.corrections:
		sync.bindings[slot].correct(outcome.corrections[slot])
	var ids: Array = outcome.orphans.map(func(each: Array) -> int: return each[0])
	var back := sync.removed_nodes.put_back(ids)
	for body: RectBody in back.values():
		body._rect.enter()
	for body: RectBody in back.values():
		body._rect.correct(body._rect.ask("properties", {}))
	for orphan: Array in outcome.orphans:
		if orphan[0] not in back:
			sync.world.body_restored.emit(orphan[0], orphan[1])
	var sensed: Variant = sync.ask("finish_restore", [], true)
	for binding in sync.bindings:
		if binding is WorldSync.BodyBinding:
			binding.note_restore()
	for pair: Vector2 in sensed if sensed != null else []:
		if sync.bindings[int(pair.y)] is WorldSync.BodyBinding:
			sync.bindings[int(pair.y)].note_sensor(sync.node_at(int(pair.x)).get_instance_id(), true)
	sync.world.reset_physics_interpolation()
	sync.channels._rect_announce()
	return true


static func claim(sync: WorldSync, id: int, body: RectBody) -> void:
	var binding := body._rect
	if binding.link != null:
		binding.complain("claim needs a node that has no body yet; make a new one")
		return
	# Anything that asks the engine between here and the claim would give the node a new body.
	binding.restored_id = id
	if body.get_parent() == null:
		sync.world.add_child(body)
	binding.enter()
	if binding.sync != sync:
		binding.restored_id = 0
		binding.complain("claim needs a node that is under this world, or has no parent")
		return
	binding.correct(binding.ask("properties", {}))
