@tool
@abstract
extends RefCounted
## What a world knows of one of its nodes. Bodies and tile layers each have their own kind.

const Describe := preload("describe.gd")
const RectLink := preload("../wire/link.gd")
const RectMessages := preload("../wire/messages.gd")
const RectNumbers := preload("../wire/numbers.gd")
const Repeats := preload("repeats.gd")
const Requests := preload("../wire/requests.gd")
const Schema := preload("../wire/schema.gd")

## What `place` follows.
const POSITION := RectNumbers.PLACE_POSITION
const ROTATION := RectNumbers.PLACE_ROTATION
const SHAPE := RectNumbers.PLACE_SHAPE
const EVERYTHING := POSITION | ROTATION | SHAPE
## Half a step of the engine's grid. A node that is this near has not moved.
const SAME_PLACE := 1.0 / 512.0
## Stands for a list that has never had an item. Most have none, and making each slows a spawn.
const NONE := []
const NO_PARENTS: Array[CanvasItem] = []

var node: Node2D
## The world that the node is in, or was in when it left the tree a moment ago.
var world: Node2D
## Null, and `slot` is -1, until the engine has been told of the node.
var link: RectLink
var slot := -1
## Whether it waits to be added, moved to another parent or removed.
var unsettled := false
## Whether the engine knows what identifies its node.
var is_identified := false
## The nodes whose transforms apply, outermost first.
var above: Variant = NO_PARENTS
## The `PlainParents.Parent` of each of those that is no body.
var watched: Variant = NONE


## The node that signals and queries name for this one.
func face() -> Node2D:
	return node


func complain(message: String) -> void:
	Repeats.report(node, message)


## Tells the engine where the node is, for it to work out the place in its own arithmetic.
func place(parts: int) -> void:
	link.post(Requests.place(link.id, slot, Describe.placement(world, node, above), parts))


## Whether its body stands still while its node is not processing.
func halts() -> bool:
	return true


## Follows a move of a plain node between the world and this one.
func follow_frame() -> void:
	pass


## Adds the node to the engine, once it has a slot.
@abstract func join() -> void

## Follows the node back into the same world, perhaps under another parent.
@abstract func rejoin() -> void

## Lets go of the world. It still has its slot, if it ever had one.
@abstract func leave() -> void

## Has the node take on what the engine has, without sending that back.
@abstract func correct(correction: RectMessages.RectCorrection) -> void
