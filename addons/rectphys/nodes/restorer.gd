extends RefCounted
## Brings a world's nodes into line with a snapshot.

const Roster := preload("roster.gd")
const Signals := preload("signals.gd")


static func restore(roster: Roster, saved: PackedByteArray) -> bool:
	roster.drop_queued()
	var outcome: Variant = roster.ask("restore", [saved], true)
	if outcome == null:
		return false
	roster.restores += 1
	roster.world._rect_correct(outcome.world)
	for slot: int in outcome.gone:
		Signals.drop_node(roster, slot)
	for slot: int in outcome.corrections:
		roster.members[slot].correct(outcome.corrections[slot])
	for orphan: Array in outcome.orphans:
		roster.world.body_restored.emit(orphan[0], orphan[1])
	var sensed: Variant = roster.ask("finish_restore", [], true)
	for member in roster.members:
		if member is Roster.BodyMember:
			member.note_restore()
	for pair: Vector2 in sensed if sensed != null else []:
		if roster.members[int(pair.y)] is Roster.BodyMember:
			roster.members[int(pair.y)].sensors.append(
				roster.node_at(int(pair.x)).get_instance_id()
			)
	roster.world.reset_physics_interpolation()
	return true


static func claim(roster: Roster, id: int, body: RectBody) -> void:
	var member := body._rect
	if member.link != null:
		member.complain("claim needs a node that has no body yet; make a new one")
		return
	# Anything that asks the engine between here and the claim would give the node a new body.
	member.restored_id = id
	if body.get_parent() == null:
		roster.world.add_child(body)
	member.enter()
	if member.roster != roster:
		member.restored_id = 0
		member.complain("claim needs a node that is under this world, or has no parent")
		return
	member.correct(member.ask("properties", {}))
