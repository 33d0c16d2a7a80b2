extends RefCounted
## The nodes of one world: it sends their changes to the engine, and shows them its answers.

const Bridge := preload("../wire/bridge.gd")
const Channels := preload("channels.gd")
const Describe := preload("describe.gd")
const Link := preload("../wire/link.gd")
const Binding := preload("binding.gd")
const BodyBinding := preload("body_binding.gd")
const TileBinding := preload("tile_binding.gd")
const RayBatch := preload("../nodes/support/ray_batch.gd")
const Schema := preload("../wire/schema.gd")
const RemovedNodes := preload("removed_nodes.gd")
const Spawner := preload("spawner.gd")
const Signals := preload("signals.gd")

var world: RectWorld
var link := Link.new()
var channels: Channels
var removed_nodes := RemovedNodes.new()
## The wait between reaching a goal and going to its next scene.
var leaving: Tween
var tick := 0
var restores := 0
## Set whenever one of the game's handlers hears of a tick.
var ran_handlers := false
## By slot. A node that has left keeps its slot for one more tick, whose events may name it.
var nodes := []
var bindings: Array[Binding] = []
## By slot, the nodes that can take the engine's position as it is; null for the rest.
var direct_nodes: Array[Node2D] = []
## By slot, those that take it through the transform in `inward_frames`.
var framed_nodes: Array[Node2D] = []
var inward_frames: Array[Transform2D] = []
## Sets of bindings. Riders are not carried by the node above them, so its moves must be undone.
var controlled := {}
var watchers := {}
var riders := {}
## Those whose nodes a script has moved since they last showed the engine's position.
var displaced := {}
## Those whose parts may have changed, and those with a portal to a node that is not there yet.
var unsent_parts := {}
var waiting_portals := {}

## By binding and property, the arrays of points that scripts have read, each with a copy.
var lent := {}
## The ray nodes of the world, once it has any.
var rays: RayBatch

var _unsettled: Array[Binding] = []
var _departed := PackedInt32Array()
var _layers: Dictionary[int, TileBinding] = {}
## The plain nodes between the world and its bodies, by instance id.
var _parents: Dictionary[int, PlainParent] = {}
var _spawner := Spawner.new()
var _tick_rate := Engine.physics_ticks_per_second
var _restores_stepped := 0
var _opened := false
var _settled_frame := -1


func _init(owner: RectWorld) -> void:
	world = owner
	channels = Channels.new(owner)


func close() -> void:
	for binding: Binding in bindings + _unsettled:
		if binding != null and binding.sync == self:
			evict(binding)
	_unsettled.clear()
	bindings.clear()
	rays = null
	lent.clear()
	removed_nodes.clear()
	link.close()


## Calls off the change to a goal's next scene.
func stay() -> void:
	if leaving != null:
		leaving.kill()


func configure(name: String, value: Variant) -> void:
	if _opened:
		link.post("configure", [name, value])


## Notes that a node entered or left the tree. What that means is decided at the next round trip,
## so a node that is reparented keeps its body, and a new one can be set up after `add_child`.
func unsettle(binding: Binding) -> void:
	if not binding.unsettled:
		binding.unsettled = true
		_unsettled.append(binding)
		if rays != null:
			rays.forget()


func notice_layer(layer: TileMapLayer) -> void:
	var key := layer.get_instance_id()
	if key not in _layers:
		_layers[key] = TileBinding.new(layer)
		_layers[key].sync = self
	unsettle(_layers[key])


## Queues everything that the engine has not yet been told.
func settle() -> void:
	_settled_frame = Engine.get_physics_frames()
	if not _opened:
		_open()
	if not world.is_inside_tree():
		_rescan()
	if Engine.physics_ticks_per_second != _tick_rate:
		_tick_rate = Engine.physics_ticks_per_second
		configure("tick_rate", _tick_rate)
	for key: Array in lent:
		var pair: Array = lent[key]
		if pair[0] != pair[1] and key[0].link == link and is_instance_valid(key[0].body):
			pair[1] = pair[0].duplicate()
			key[0].change(key[1], key[0].body.get(key[1]))
	if not _unsettled.is_empty():
		for binding in _unsettled:
			var is_new := binding.slot < 0 and binding.unsettled and binding.sync == self
			if not (is_new and binding is BodyBinding and _spawner.try_add(self, binding)):
				settle_binding(binding)
		_spawner.start_over()
		link.open_batch(null)
		_unsettled.clear()
		unsent_parts.merge(waiting_portals)
	if not unsent_parts.is_empty():
		for binding: BodyBinding in unsent_parts.keys():
			binding.send_parts()
		unsent_parts.clear()
	for watched: PlainParent in _parents.values():
		if watched.item.get_transform() != watched.transform:
			watched.transform = watched.item.get_transform()
			for binding: BodyBinding in watched.bindings:
				binding.follow_frame()
	for layer: TileBinding in _layers.values():
		if holds(layer):
			layer.poll()
		else:
			evict(layer)


## Whether no node has come or gone since a `settle` in this physics frame.
func is_settled() -> bool:
	return _unsettled.is_empty() and _settled_frame == Engine.get_physics_frames()


## Takes out the bodies that `queue_free` has doomed, which Godot frees only when the frame ends.
func drop_queued() -> void:
	settle()
	var doomed := []
	for node: Variant in nodes:
		if is_instance_valid(node) and node.is_queued_for_deletion():
			doomed.append(node)
	for watched: PlainParent in _parents.values():
		if watched.item.is_queued_for_deletion():
			doomed.append(watched.item)
	for binding: Binding in riders:
		if not holds(binding):
			doomed.append(binding.node)
	for top: Node in doomed:
		for node: Node in [top] + Array(Describe.nodes_below(top)):
			if node is RectBody and node._rect.sync == self:
				unsettle(node._rect)


func settle_binding(binding: Binding) -> void:
	if binding.sync != self or not binding.unsettled:
		return
	binding.unsettled = false
	if not holds(binding):
		evict(binding)
	elif binding.link != null:
		binding.rejoin()
	else:
		seat(binding)
		nodes[binding.slot] = binding.face()
		binding.join()


## Gives a binding a slot.
func seat(binding: Binding) -> void:
	var slot := link.take_slot()
	binding.link = link
	binding.slot = slot
	binding.unsettled = false
	if slot == bindings.size():
		bindings.append(null)
		nodes.append(null)
		direct_nodes.append(null)
		framed_nodes.append(null)
		inward_frames.append(Transform2D.IDENTITY)
	bindings[slot] = binding
	nodes[slot] = binding.node


## Takes a binding out of this world now.
func evict(binding: Binding) -> void:
	if binding.link != null:
		link.post_removal(binding.slot)
		binding.leave()
		bindings[binding.slot] = null
		direct_nodes[binding.slot] = null
		framed_nodes[binding.slot] = null
		_departed.append(binding.slot)
	controlled.erase(binding)
	watchers.erase(binding)
	riders.erase(binding)
	displaced.erase(binding)
	unsent_parts.erase(binding)
	waiting_portals.erase(binding)
	if binding is TileBinding:
		_layers.erase(_layers.find_key(binding))
	binding.link = null
	binding.slot = -1
	binding.sync = null
	binding.unsettled = false


func enlist(group: Dictionary, binding: Binding, wanted: bool) -> void:
	if wanted:
		group[binding] = true
	else:
		group.erase(binding)


## The `PlainParent` of each of these that is no body.
func plain_parents(above: Array[CanvasItem]) -> Array:
	var found := []
	for item in above:
		if item is not RectBody:
			var key := item.get_instance_id()
			if key not in _parents:
				_parents[key] = PlainParent.new(item)
			found.append(_parents[key])
	return found


func watch_parents(binding: Binding, parents: Array) -> void:
	binding.watched = parents
	for watched: PlainParent in parents:
		watched.bindings[binding] = true


func unwatch_parents(binding: Binding) -> void:
	for watched: PlainParent in binding.watched:
		watched.bindings.erase(binding)
		if watched.bindings.is_empty():
			_parents.erase(watched.key)
			_spawner.start_over()
	binding.watched = Binding.NONE


## Runs ticks, moves the nodes and emits the signals. Returns whether the engine ran them.
func step(ticks: int) -> bool:
	settle()
	lent.clear()
	# A snapshot brings its own tick rate, which holds until the project's next tick.
	if restores != _restores_stepped:
		_restores_stepped = restores
		configure("tick_rate", _tick_rate)
	for binding: BodyBinding in controlled:
		binding.read_input()
	var departed := _departed
	_departed = PackedInt32Array()
	link.post("step", [ticks])
	var results := _send()
	if results.is_empty() or results[-1] == null:
		_departed.append_array(departed)
		return false
	var update: Array = results[-1]
	show_update(update, true)
	Signals.emit_all(self, update)
	for slot in departed:
		nodes[slot] = null
		link.release_slot(slot)
	return true


## Sends what is queued, then one request, and returns its answer or null.
func ask(request: String, arguments: Array, placed := false) -> Variant:
	settle()
	var has_news := link.has_news() or placed
	link.post(request, arguments)
	if has_news:
		link.post("step", [0])
	var results := _send()
	if results.is_empty():
		return null
	if has_news and results[-1] != null:
		show_update(results[-1], placed)
	return results[-2 if has_news else -1]


## Applies the reply to a `step` call, which linked_world.py lays out.
func show_update(update: Array, ticked: bool) -> void:
	tick = update[0]
	if ticked and rays != null:
		rays.age()
	var shown: Variant = update[10].get("shown")
	if shown == null:
		shown = update[1]
		link.take_changes(shown, update[2], update[3], update[4])
	else:
		link.take_all(update[2], update[3], update[4])
	var indirect := _show_motion(shown)
	var turned: PackedInt32Array = update[5]
	for index in turned.size():
		var slot := turned[index]
		link.rotations[slot] = update[6][index]
		if direct_nodes[slot] != null:
			bindings[slot].show_turn(link.rotations[slot])
		elif link.flags[slot] & Schema.CARRIED == 0:
			indirect.append(slot)
	if not (indirect.is_empty() and displaced.is_empty() and riders.is_empty()):
		_show_indirect(indirect, ticked)
	if not update[10].is_empty():
		_show_news(update[10])


func slots_of(excluded: Array) -> PackedInt32Array:
	if not excluded.is_empty():
		settle()
	return slots_now(excluded)


## The slots that some nodes and their further pieces have, leaving out those yet to be added.
func slots_now(excluded: Array) -> PackedInt32Array:
	var slots := PackedInt32Array()
	for index in excluded.size():
		if not is_instance_valid(excluded[index]):
			continue
		var node: Object = excluded[index]
		var binding: Binding = node._rect if node is RectBody else _layers.get(node.get_instance_id())
		if binding != null and binding.link == link:
			slots.append(binding.slot)
		for piece: Binding in node._rect.pieces if node is RectBody else []:
			if piece.link == link:
				slots.append(piece.slot)
	return slots


## The node in a slot, or null if it is freed or the body was made in Python.
func node_at(slot: int) -> Node2D:
	return nodes[slot] if slot >= 0 and is_instance_valid(nodes[slot]) else null


func to_hit(found: Array) -> RectHit:
	var hit := RectHit.new()
	hit.body = node_at(found[0])
	hit.cell = found[1]
	hit.position = found[2]
	hit.normal = found[3]
	hit.fraction = found[4]
	return hit


## The root of the saved scene that the world is part of.
func scene_root() -> Node:
	var scene: Node = world
	if world == RectWorld.get_default() and world.get_tree().current_scene != null:
		return world.get_tree().current_scene
	while scene.owner != null:
		scene = scene.owner
	return scene


## Whether a binding's node is in this world, and is to stay.
func holds(binding: Binding) -> bool:
	if not is_instance_valid(binding.node):
		return false
	var node: Node = binding.node
	while node != null and node is not RectWorld and not node.is_queued_for_deletion():
		node = node.get_parent()
	return node == world or (node == null and Describe.world_of(binding.node) == world)


func _open() -> void:
	_opened = true
	var properties := Describe.world_properties(world)
	properties["tick_rate"] = _tick_rate
	var scene := scene_root()
	link.post("open", [scene.scene_file_path, str(scene.get_path_to(world)), _tick_rate])
	for name: String in properties:
		configure(name, properties[name])


## Outside a running tree no node reports anything, so every one is looked at.
func _rescan() -> void:
	for binding in bindings:
		if binding != null and not holds(binding):
			unsettle(binding)
	for node in Describe.nodes_below(world):
		if node is RectBody:
			node._rect.enter()
		else:
			notice_layer(node)


func _send() -> Array:
	var reply := link.send()
	if reply.is_empty():
		return []
	for problem: Array in reply[1]:
		var binding: Binding = bindings[problem[1]] if problem[1] >= 0 else null
		if binding != null:
			binding.complain(problem[2])
			binding.correct(problem[3])
		else:
			Binding.report(world, problem[2])
			world._rect_correct(problem[3] if problem[1] < 0 else {})
	return reply[0]


## Applies what tick_extras.py gathers.
func _show_news(news: Dictionary) -> void:
	if "channels" in news:
		channels._rect_counts = news.channels
	for entry: Array in news.get("cells", []):
		if bindings[entry[0]] != null:
			bindings[entry[0]].show_cells(entry[1])
	for entry: Array in news.get("corrections", []):
		if bindings[entry[0]] != null:
			bindings[entry[0]].correct(entry[1])
	for slot: int in news.get("looks", []):
		if bindings[slot] is BodyBinding:
			bindings[slot].show_looks()


## Shows the bodies whose nodes are nested or were moved by a script, outermost first.
func _show_indirect(slots: PackedInt32Array, ticked: bool) -> void:
	var waiting := displaced.merged(riders)
	for slot in slots:
		if bindings[slot] is BodyBinding:
			waiting[bindings[slot]] = true
	var nested := PackedInt64Array()
	for binding: BodyBinding in waiting:
		if binding.parent == null:
			binding.show_body(ticked)
		else:
			nested.append(binding.above.size() << 32 | binding.slot)
	nested.sort()
	for key in nested:
		bindings[key & 0xFFFFFFFF].show_body(ticked)


## The loop that every moving body goes through on every tick. Returns the slots that need more.
func _show_motion(slots: PackedInt32Array) -> PackedInt32Array:
	var indirect := PackedInt32Array()
	var positions := link.positions
	var flags := link.flags
	for slot in slots:
		var node := direct_nodes[slot]
		if node:
			# Cheaper than hearing the notification and ignoring it.
			node.set_notify_local_transform(false)
			node.set_position(positions[slot])
			node.set_notify_local_transform(true)
			continue
		node = framed_nodes[slot]
		if node:
			node.set_notify_local_transform(false)
			node.set_position(inward_frames[slot] * positions[slot])
			node.set_notify_local_transform(true)
		elif flags[slot] & Schema.CARRIED == 0:
			indirect.append(slot)
	return indirect


## A plain node with bodies below it. Godot tells them of its moves too late, so it is polled.
class PlainParent:
	var item: CanvasItem
	var key: int
	var transform: Transform2D
	var bindings := {}

	func _init(watched: CanvasItem) -> void:
		item = watched
		key = watched.get_instance_id()
		transform = watched.get_transform()
