extends RefCounted
## The nodes of one world, and the lists of those that need attention. Bindings keep these lists,
## and world_sync.gd works through them.

## A node has come or gone, so slots may change.
signal regrouped

const Binding := preload("binding.gd")
const BodyNode := preload("body_node.gd")
const Describe := preload("describe.gd")
const Halting := preload("halting.gd")
const LateSignals := preload("late_signals.gd")
const Link := preload("../wire/link.gd")
const PlainParents := preload("plain_parents.gd")
const RemovedNodes := preload("removed_nodes.gd")
const WorldNode := preload("world_node.gd")

var world: WorldNode
var link := Link.new()
var parents := PlainParents.new()
var halting := Halting.new()
var late_signals := LateSignals.new()
var removed_nodes := RemovedNodes.new()
## The wait between reaching a goal and going to its next scene.
var leaving: Tween
## Counts restores and fresh starts, after each of which the rest of a tick never happened.
var restores := 0
## For the default world: the scene that it serves, that or the one on its way, and whether it left.
var scene: Node
var next_scene: Node
var is_over := false
## Whether this level has had a stand-in for one of Godot's nodes.
var has_stand_ins := false
## Set whenever one of the game's handlers hears of a tick.
var ran_handlers := false
## The channels' counts, and those that `channel_changed` has told of.
var counts := {}
var announced := {}
## Those that scripts have set since a scene last entered the tree.
var fresh_counts := {}

## By slot.
var bindings: Array[Binding] = []
## By the instance id of the TileMapLayer.
var layers: Dictionary[int, Binding] = {}
## Those that wait to be added, moved to another parent or removed.
var unsettled: Array[Binding] = []
## The slots of those that have left since the last step.
var departed := PackedInt32Array()

## Sets of bindings. Riders are not carried by the node above them, so its moves must be undone.
var controlled := {}
var watchers := {}
var riders := {}
## Those whose nodes a script has moved since they last showed the engine's position.
var displaced := {}
## Kinematic ones among those, which wait for the tick that takes their bodies there.
var sent_ahead := {}
## In slow motion, where each body that is shown on its way came from: x, y and rotation.
var gliding := {}
## Those whose parts may have changed, and those with a portal to a node that is not there yet.
var unsent_parts := {}
var waiting_portals := {}
## By binding and property, the arrays of points that scripts have read, each with a copy.
var lent := {}


## Calls off the change to a goal's next scene.
func stay() -> void:
	if leaving != null:
		leaving.kill()


## Notes that a node entered or left the tree. What that means is decided at the next round trip,
## so a node that is reparented keeps its body, and a new one can be set up after `add_child`.
func unsettle(binding: Binding) -> void:
	if not binding.unsettled:
		binding.unsettled = true
		if unsettled.is_empty():
			link.ready_frame = -1
			regrouped.emit()
		unsettled.append(binding)


func settle_binding(binding: Binding) -> void:
	if binding.world != world or not binding.unsettled:
		return
	binding.unsettled = false
	if not holds(binding):
		evict(binding)
	elif binding.link != null:
		binding.rejoin()
	else:
		seat(binding, binding.face())
		binding.join()


## Gives a binding a slot.
func seat(binding: Binding, face: Node2D) -> void:
	var slot := link.take_slot(face)
	binding.link = link
	binding.slot = slot
	binding.unsettled = false
	if slot == bindings.size():
		bindings.append(binding)
	else:
		bindings[slot] = binding


## Takes a binding out of this world now.
func evict(binding: Binding) -> void:
	var slot := binding.slot
	if slot >= 0:
		link.post_removal(slot)
		link.routed[slot] = null
		bindings[slot] = null
		departed.append(slot)
		halting.forget(binding)
	binding.leave()
	binding.link = null
	binding.slot = -1
	binding.is_identified = false
	binding.world = null
	binding.unsettled = false


func enlist(group: Dictionary, binding: Binding, wanted: bool) -> void:
	if wanted:
		group[binding] = true
	else:
		group.erase(binding)


## The slots that some nodes and their further pieces have, leaving out those yet to be added.
func slots_of(excluded: Array) -> PackedInt32Array:
	var slots := PackedInt32Array()
	for index in excluded.size():
		if not is_instance_valid(excluded[index]):
			continue
		var node: Object = excluded[index]
		var is_body := node is BodyNode
		var binding: Binding = (
			node.rectphys_binding if is_body else layers.get(node.get_instance_id())
		)
		if binding != null and binding.link == link:
			slots.append(binding.slot)
		if is_body:
			for piece: Binding in binding.pieces:
				if piece.link == link:
					slots.append(piece.slot)
	return slots


## The root of the saved scene that the world is part of.
func scene_root() -> Node:
	var top: Node = world
	if world == WorldNode.rectphys_default and world.get_tree().current_scene != null:
		return world.get_tree().current_scene
	if is_instance_valid(next_scene) and next_scene.is_inside_tree():
		return next_scene
	while top.owner != null:
		top = top.owner
	return top


## Whether a binding's node is in this world, and is to stay.
func holds(binding: Binding) -> bool:
	if not is_instance_valid(binding.node):
		return false
	var node: Node = binding.node
	while node != null and node is not WorldNode and not node.is_queued_for_deletion():
		node = node.get_parent()
	if node == null:
		return world == WorldNode.rectphys_default and binding.node.is_inside_tree()
	return node == world
