extends RefCounted
## Brings a world's nodes into line with a snapshot.

const RectBodyBinding := preload("body_binding.gd")
const RectBodyNode := preload("body_node.gd")
const Copies := preload("copies.gd")
const RectMessages := preload("../wire/messages.gd")
const Requests := preload("../wire/requests.gd")
const Signals := preload("signals.gd")
const RectWorldSync := preload("world_sync.gd")


static func snapshot(sync: RectWorldSync) -> PackedByteArray:
	_prepare(sync)
	sync.removed_nodes.is_needed = true
	var saved: Variant = sync.request(Requests.snapshot(sync.link.id))
	return saved if saved != null else PackedByteArray()


static func restore(sync: RectWorldSync, saved: PackedByteArray) -> bool:
	_prepare(sync)
	var outcome := RectMessages.RectRestored.read(
		sync.request(Requests.restore(sync.link.id, saved), true)
	)
	if outcome == null:
		return false
	sync.restores += 1
	sync.news += 1
	sync.has_shots = true
	sync.identities.has_begun = true
	sync.RectSlowMotion.show(sync, 1.0)
	sync.removed_nodes.is_needed = true
	sync.stay()
	sync.correct(outcome.world)
	for slot in Signals.keep_removed(sync, outcome.gone):
		Signals.drop_node(sync, slot)
	sync.removed_nodes.tidy()
	for correction: RectMessages.RectCorrection in outcome.corrections:
		var binding := sync.bindings[correction.slot]
		binding.correct(correction)
		if binding is RectBodyBinding and binding.appearance != null:
			binding.show_looks()
	_find_nodes(sync, outcome.orphans, outcome.copies)
	var sensed: Variant = sync.request(Requests.finish_restore(sync.link.id), true)
	for binding in sync.bindings:
		if binding is RectBodyBinding:
			binding.note_restore()
	if sync.has_stand_ins:
		_recall_slides(sync)
	for pair: RectMessages.RectSensed in (
		sensed.map(RectMessages.RectSensed.read) if sensed != null else []
	):
		var sensor := sync.link.node_at(pair.sensor) as RectBodyNode
		sensor.rectphys_recall(sync.link.node_at(pair.other))
		if sync.bindings[pair.other] is RectBodyBinding:
			sync.bindings[pair.other].note_sensor(sensor.get_instance_id(), true)
	if sync.world.is_inside_tree() and sync.world.get_tree().physics_interpolation:
		sync.world.reset_physics_interpolation()  # which visits every node below
	sync.ticked.emit()
	Signals.announce_channels(sync)
	return true


static func claim(sync: RectWorldSync, id: int, body: RectBodyNode) -> void:
	var binding: RectBodyBinding = body.rectphys_binding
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
	_take_on_body(sync, binding)


static func _prepare(sync: RectWorldSync) -> void:
	if sync.is_over:
		sync.begin_afresh(false)
	sync.drop_queued()
	sync.settle(true)
	sync.identities.send(sync)


static func _recall_slides(sync: RectWorldSync) -> void:
	var slides: Variant = sync.request(Requests.last_slides(sync.link.id))
	for slide: RectMessages.RectLastSlide in (
		slides.map(RectMessages.RectLastSlide.read) if slides != null else []
	):
		var body := sync.link.node_at(slide.slot) as RectBodyNode
		if body != null:
			body.rectphys_recall_slide(slide.surfaces, slide.floor_normal, slide.wall_normal)


## Puts back the nodes that were kept, makes spawners' copies, and asks the game for the others.
static func _find_nodes(sync: RectWorldSync, orphans: Array, copies: Array) -> void:
	var ids := orphans.map(func(orphan: RectMessages.RectOrphan) -> int: return orphan.id)
	var back := sync.removed_nodes.put_back(ids)
	for body: RectBodyNode in back.values():
		body.rectphys_binding.enter()
	for copy: RectMessages.RectCopy in copies:
		if copy.ids[0] in back:
			back[copy.ids[0]].rectphys_binding.is_identified = true
		else:
			back.merge(Copies.make(sync, copy))
	for body: Variant in back.values().filter(is_instance_valid):
		_take_on_body(sync, body.rectphys_binding)
	for orphan: RectMessages.RectOrphan in orphans:
		if orphan.id not in back:
			var count := sync.bindings.size() - sync.bindings.count(null) if orphan.lost_path else 0
			sync.world.body_restored.emit(orphan.id, orphan.name)
			if orphan.lost_path and sync.bindings.size() - sync.bindings.count(null) == count:
				push_warning(
					"rectphys: the level no longer has %s, which the save had." % orphan.lost_path
				)


static func _take_on_body(sync: RectWorldSync, binding: RectBodyBinding) -> void:
	sync.settle()
	if binding.link == sync.link:
		var answer: Variant = sync.request(Requests.claimed(sync.link.id, binding.slot))
		if answer != null:
			binding.correct(RectMessages.RectCorrection.read(answer))
			if binding.parts or binding.body.controller != null:
				binding.show_looks()
