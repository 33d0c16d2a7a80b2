extends RefCounted
## The nodes of one world, and the lists of those that need attention. Bindings keep these lists,
## and world_sync.gd works through them.

## A node has come or gone, so slots may change.
signal regrouped

const RectBinding := preload("binding.gd")
const RectBodyNode := preload("body_node.gd")
const Describe := preload("describe.gd")
const Halting := preload("halting.gd")
const LateSignals := preload("late_signals.gd")
const RectLink := preload("../wire/link.gd")
const RectPlainParents := preload("plain_parents.gd")
const RemovedNodes := preload("removed_nodes.gd")
const Schema := preload("../wire/schema.gd")
const Templates := preload("templates.gd")
const RectWorldNode := preload("world_node.gd")

var world: RectWorldNode
var link := RectLink.new()
var parents := RectPlainParents.new()
var halting := Halting.new()
var late_signals := LateSignals.new()
var removed_nodes := RemovedNodes.new()
var templates := Templates.new()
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
## Whether it has had a spawner, a room and a hero with a `player`, and whether shots may be flying.
var has_spawners := false
var has_rooms := false
var has_players := false
var has_shots := false
## Counts the events and the edits that may change what a HUD shows.
var news := 0
## Set whenever one of the game's handlers hears of a tick.
var ran_handlers := false
## The channels' counts, and those that `channel_changed` has told of.
var counts := {}
var announced := {}
## Those that scripts have set since a scene last entered the tree.
var fresh_counts := {}

## By slot.
var bindings: Array[RectBinding] = []
## By the instance id of the TileMapLayer.
var layers: Dictionary[int, RectBinding] = {}
## Those that wait to be added, moved to another parent or removed.
var unsettled: Array[RectBinding] = []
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
## Those whose parts may have changed, and those that name a node that is not there yet.
var unsent_parts := {}
var waiting_links := {}
## Those that show a blow, and those that are attacking.
var stung := {}
var attacking := {}
## By binding and property, the arrays of points that scripts have read, each with a copy.
var lent := {}


## Calls off the change to a goal's next scene.
func stay() -> void:
	if leaving != null:
		leaving.kill()


## Notes that a node entered or left the tree. What that means is decided at the next round trip,
## so a node that is reparented keeps its body, and a new one can be set up after `add_child`.
func unsettle(binding: RectBinding) -> void:
	if not binding.unsettled:
		binding.unsettled = true
		if unsettled.is_empty():
			link.ready_frame = -1
			regrouped.emit()
		unsettled.append(binding)


func settle_binding(binding: RectBinding) -> void:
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
func seat(binding: RectBinding, face: Node2D) -> void:
	var slot := link.take_slot(face)
	binding.link = link
	binding.slot = slot
	binding.unsettled = false
	if slot == bindings.size():
		bindings.append(binding)
	else:
		bindings[slot] = binding


## Takes a binding out of this world now.
func evict(binding: RectBinding) -> void:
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


func enlist(group: Dictionary, binding: RectBinding, wanted: bool) -> void:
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
		var is_body := node is RectBodyNode
		var binding: RectBinding = (
			node.rectphys_binding if is_body else layers.get(node.get_instance_id())
		)
		if binding != null and binding.link == link:
			slots.append(binding.slot)
		if is_body:
			for piece: RectBinding in binding.pieces:
				if piece.link == link:
					slots.append(piece.slot)
	return slots


## The bindings of the heroes, by their `player` and then in the order of their joining.
func heroes() -> Array:
	var found := []
	for player in 5:
		for binding: RectBinding in controlled:
			var body: Variant = binding.node
			if is_instance_valid(body) and body.hero and body.controller.player == player:
				if link.flags[binding.slot] & Schema.TEMPLATE == 0:
					found.append(binding)
	return found


## The root of the saved scene that the world is part of.
func scene_root() -> Node:
	var top: Node = world
	if world == RectWorldNode.rectphys_default and world.get_tree().current_scene != null:
		return world.get_tree().current_scene
	if is_instance_valid(next_scene) and next_scene.is_inside_tree():
		return next_scene
	while top.owner != null:
		top = top.owner
	return top


## Whether a binding's node is in this world, and is to stay.
func holds(binding: RectBinding) -> bool:
	if not is_instance_valid(binding.node):
		return false
	var node: Node = binding.node
	while node != null and node is not RectWorldNode and not node.is_queued_for_deletion():
		node = node.get_parent()
	if node == null:
		return world == RectWorldNode.rectphys_default and binding.node.is_inside_tree()
	return node == world
