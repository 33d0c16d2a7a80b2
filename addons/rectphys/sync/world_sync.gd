extends "roster.gd"
## Keeps a world in the engine in step with its nodes: it sends their changes, and runs ticks.

## A tick has run, or a snapshot has been restored, and the nodes are in their places.
signal ticked

const RectBodyBinding := preload("body_binding.gd")
const RectBridge := preload("../wire/bridge.gd")
const Copies := preload("copies.gd")
const Identities := preload("identities.gd")
const RectMessages := preload("../wire/messages.gd")
const Presenter := preload("presenter.gd")
const Repeats := preload("repeats.gd")
const Requests := preload("../wire/requests.gd")
const Signals := preload("signals.gd")
const RectSlowMotion := preload("slow_motion.gd")
const Spawner := preload("spawner.gd")
const RectTileBinding := preload("tile_binding.gd")

## What the nodes keep for this world, by their own keys.
var helpers := {}
var identities := Identities.new()
## Set while ticks are rarer than physics frames.
var slow_motion: RectSlowMotion
## How many of the project's ticks one of this world's lasts.
var tick_length := 1.0

var _spawner := Spawner.new()
var _tick_rate := Engine.physics_ticks_per_second
var _restores_stepped := 0
var _opened := false
var _is_correcting := false
## The physics frame in which layers and plain parents were last looked at, or -1 after a tick.
var _polled_frame := -1


func _init(owner: RectWorldNode) -> void:
	world = owner
	link.refused.connect(_on_refused)


func close() -> void:
	for binding: RectBinding in bindings + unsettled:
		if binding != null and binding.world == world:
			evict(binding)
	unsettled.clear()
	bindings.clear()
	helpers.clear()
	lent.clear()
	removed_nodes.clear()
	link.close()


## Starts a new level with the nodes that are left, on a new engine if the old one has failed.
## `keeps_counts` keeps those that were set for the next scene, as when that came before this call.
func begin_afresh(keeps_counts: bool) -> void:
	is_over = false
	has_stand_ins = false
	has_spawners = false
	has_rooms = false
	has_players = false
	news += 1
	restores += 1
	stay()
	var staying := (bindings + unsettled).filter(
		func(binding: RectBinding) -> bool: return binding != null and holds(binding)
	)
	for binding: RectBinding in bindings + unsettled:
		if binding != null and binding.world == world:
			evict(binding)
	for list: Variant in [unsettled, bindings, departed, lent, counts, gliding]:
		list.clear()
	removed_nodes.clear()
	removed_nodes = RemovedNodes.new()
	identities = Identities.new()
	link.reopen()
	_opened = false
	_polled_frame = -1
	for binding: RectBinding in staying:
		if binding is RectBodyBinding:
			binding.body.rectphys_forget_company()
			binding.enter()
		else:
			notice_layer(binding.node)
	if not keeps_counts:
		fresh_counts.clear()
	for channel: String in fresh_counts:
		set_channel(channel, fresh_counts[channel])


func set_channel(channel: String, count: int) -> void:
	if is_over:
		begin_afresh(false)
	settle()
	link.post(Requests.set_channel(link.id, channel, count))
	counts[channel] = count
	fresh_counts[channel] = count


func configure(name: String, value: Variant) -> void:
	if _opened and not _is_correcting:
		link.post(Requests.configure(link.id, name, value))


## Sets the world's properties to what the engine has, without sending them back.
func correct(properties: Dictionary) -> void:
	_is_correcting = true
	for property: String in properties:
		world.set(property, properties[property])
	_is_correcting = false


func notice_layer(layer: TileMapLayer) -> void:
	var key := layer.get_instance_id()
	if key not in layers:
		layers[key] = RectTileBinding.new(layer, self)
	unsettle(layers[key])


## Queues everything that the engine has not yet been told. With `is_patient`, a painted tile waits
## until Godot has updated its layer, as it does for Godot's own physics.
func settle(is_patient := false) -> void:
	if not RectBridge.may_be_used():
		return
	_polled_frame = Engine.get_physics_frames()
	if not _opened:
		_open()
	var is_in_tree := world.is_inside_tree()
	if not is_in_tree:
		_rescan()
	var rate := maxi(roundi(Engine.physics_ticks_per_second / tick_length), 1)
	if rate != _tick_rate:
		_tick_rate = rate
		configure("tick_rate", _tick_rate)
	if not lent.is_empty():
		_take_back_arrays()
	if not unsettled.is_empty():
		_settle_bindings()
	if not unsent_parts.is_empty():
		_send_parts()
	if templates.has_news():
		_send_templates()
	parents.poll(is_in_tree)
	for layer: RectTileBinding in layers.values():
		if not layer.poll(is_patient and is_in_tree):
			evict(layer)


## Gets the engine's world ready for a question that must see all that has changed.
func settle_for_question(with_velocities: bool) -> void:
	settle()
	link.note_moves()
	_flush(with_velocities)


## The same for the stand-ins. As Godot's own physics does, they see a painted tile or a moved plain
## parent once a frame, which lets their other questions in that frame go straight to the port.
func catch_up(with_velocities := false) -> void:
	if not RectBridge.may_be_used():
		return
	var frame := Engine.get_physics_frames()
	var is_in_tree := world.is_inside_tree()
	if _polled_frame != frame or unsettled or not is_in_tree:
		settle(world.auto_step)
	elif lent or unsent_parts:
		_take_back_arrays()
		_send_parts()
	_flush(with_velocities)
	link.seconds = 1.0 / Engine.physics_ticks_per_second * Engine.get_time_scale()
	if is_in_tree and world.auto_step:  # a change to either holds only from the next frame
		link.seconds = world.get_physics_process_delta_time()
	if is_in_tree and unsettled.is_empty() and not link.has_news_of_places():
		link.ready_frame = frame


## Has the next question look for painted tiles and moved parents, though this frame has done so.
func look_again() -> void:
	_polled_frame = -1
	link.ready_frame = -1


## Takes out the bodies that `queue_free` has doomed, which Godot frees only when the frame ends.
func drop_queued() -> void:
	if not RectBridge.may_be_used():
		return
	settle(true)
	for top: Node in doomed():
		for node: Node in [top] + Array(Describe.nodes_below(top)):
			if node is RectBodyNode and node.rectphys_binding.world == world:
				unsettle(node.rectphys_binding)


## The world's nodes, and the parents of its bodies, that `queue_free` has been called on.
func doomed() -> Array:
	var found := []
	for node: Variant in link.nodes:
		if is_instance_valid(node):
			var typed: Object = node  # which makes the call several times as fast
			if typed.is_queued_for_deletion():
				found.append(node)
	for parent: RectPlainParents.RectParent in parents.all.values():
		if is_instance_valid(parent.item) and parent.item.is_queued_for_deletion():
			found.append(parent.item)
	for binding: RectBinding in riders:
		var node: Node = binding.node if is_instance_valid(binding.node) else null
		while node != null and not node.is_queued_for_deletion():
			node = node.get_parent()
		if node != null:
			found.append(node)
	return found


## Runs ticks, moves the nodes and emits the signals. Returns whether the engine ran them.
func step(ticks: int, is_patient := false) -> bool:
	if gliding:
		RectSlowMotion.show(self, 1.0)
	for layer: RectTileBinding in layers.values():
		layer.compared_frame = -1
	settle(is_patient)
	# A copy needs its node from the tick that makes it, for its signals.
	while ticks > 1 and has_spawners and link.port != null:
		if not step(1):
			return false
		ticks -= 1
		drop_queued()
	lent.clear()
	# A snapshot brings its own tick rate, which holds until the project's next tick.
	if restores != _restores_stepped:
		_restores_stepped = restores
		configure("tick_rate", _tick_rate)
	if not identities.has_begun and bindings:
		identities.send(self)
		identities.has_begun = true
	halting.send(world, link)
	for binding: RectBodyBinding in controlled:
		binding.read_input()
	if slow_motion != null:
		slow_motion.note_places(self)
	var update := link.step(ticks)
	if update == null:
		return false
	var leavers := departed
	departed = PackedInt32Array()
	# Before any script can run, since its questions would overwrite these.
	var events: PackedFloat64Array = link.port.events()
	var changed: PackedInt32Array = link.port.changed() if watchers else PackedInt32Array()
	_show(update, true)
	if slow_motion != null and ticks > 0:
		slow_motion.choose_bodies(self)
	var level := identities
	if update.copies:
		events = _show_copies(update.copies, events)
	Signals.emit_all(self, update, events, changed)
	if leavers and identities == level:
		link.release_slots(leavers)
	if ticks > 0:
		late_signals.note_tick()
		for binding: RectBodyBinding in stung.keys():
			if not binding.appearance.pass_time(float(ticks) / _tick_rate):
				stung.erase(binding)
		ticked.emit()
	return true


## Sends what is queued and then one of `Requests`, and returns its answer or null. With `placed`,
## nodes then go where their bodies are, as after a tick.
func request(call: Array, placed := false) -> Variant:
	if not RectBridge.may_be_used():
		return null
	settle()
	halting.send(world, link)
	var has_news := link.has_news() or placed
	link.post(call)
	if has_news:
		link.post(Requests.step(link.id, 0))
	var results := link.send()
	if results.is_empty():
		return null
	if has_news and results[-1] != null:
		_show(link.read_update(results[-1]), placed)
	return results[-2 if has_news else -1]


func _flush(with_velocities: bool) -> void:
	if (
		Thread.is_main_thread()
		and (link.has_news() if with_velocities else link.has_news_of_places())
	):
		var update := link.step(0)
		if update != null:
			_show(update, false)


func _show(update: RectMessages.RectUpdate, has_ticked: bool) -> void:
	Presenter.show(self, update, has_ticked)
	if has_ticked:
		look_again()


## Returns the tick's events, which can now name the copies.
func _show_copies(copies: Array, events: PackedFloat64Array) -> PackedFloat64Array:
	for copy: RectMessages.RectCopy in copies:
		Copies.make(self, copy)
	var claimed := RectMessages.RectClaimed.read(request(Requests.claim_copies(link.id)))
	if claimed == null:
		return events
	for correction: RectMessages.RectCorrection in claimed.corrections:
		var binding := bindings[correction.slot] as RectBodyBinding
		binding.correct(correction)
		binding.show_looks()
		binding.body.reset_physics_interpolation()
	return claimed.events


func _open() -> void:
	_opened = true
	var properties := Describe.world_properties(world)
	properties["tick_rate"] = _tick_rate
	var top := scene_root()
	link.post(Requests.open(link.id, top.scene_file_path, top.get_path_to(world), _tick_rate))
	for name: String in properties:
		configure(name, properties[name])


## Outside a running tree no node reports anything, so every one is looked at.
func _rescan() -> void:
	for binding in bindings:
		if binding != null and not holds(binding):
			unsettle(binding)
	for node in Describe.nodes_below(world):
		if node is RectBodyNode:
			node.rectphys_binding.enter()
		else:
			notice_layer(node)


func _take_back_arrays() -> void:
	for key: Array in lent:
		var pair: Array = lent[key]
		if pair[0] != pair[1] and key[0].link == link and is_instance_valid(key[0].body):
			pair[1] = pair[0].duplicate()
			key[0].change(key[1], key[0].body.get(key[1]))


func _settle_bindings() -> void:
	for binding in unsettled:
		var is_new := binding.slot < 0 and binding.unsettled and binding.world == world
		if not (is_new and binding is RectBodyBinding and _spawner.try_add(self, binding)):
			settle_binding(binding)
			_spawner.forget_parent_unless_in(parents)
	_spawner.start_over()
	link.open_batch(Callable())
	unsettled.clear()
	unsent_parts.merge(waiting_links)


func _send_parts() -> void:
	for binding: RectBodyBinding in unsent_parts.keys():
		binding.send_parts()
	unsent_parts.clear()


func _send_templates() -> void:
	for template in templates.take_news():
		link.post(Requests.add_template(link.id, template))


func _on_refused(problem: RectMessages.RectProblem) -> void:
	var slot := problem.correction.slot
	if slot >= 0 and bindings[slot] != null:
		bindings[slot].complain(problem.text)
		bindings[slot].correct(problem.correction)
	else:
		Repeats.report(world, problem.text)
		correct(problem.correction.properties if slot < 0 else {})
