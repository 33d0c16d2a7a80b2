@tool
extends RefCounted
## What a world knows of one of its nodes. Bodies and tile layers each have their own kind.

const Describe := preload("describe.gd")
const Link := preload("../wire/link.gd")
const Repeats := preload("repeats.gd")
const Schema := preload("../wire/schema.gd")
const WorldSync := preload("world_sync.gd")

## What a `place` call follows. _builder.py has the same values.
const POSITION := 1
const ROTATION := 2
const SHAPE := 4
const EVERYTHING := POSITION | ROTATION | SHAPE
## Half a step of the engine's grid. A node that is this near has not moved.
const SAME_PLACE := 1.0 / 512.0
## Stands for a list that has never had an item. Most have none, and making each slows a spawn.
const NONE := []
const NO_PARENTS: Array[CanvasItem] = []

var node: Node2D
## The sync that the node is in, or was in when it left the tree a moment ago.
var sync: WorldSync
## Null, and `slot` is -1, until the engine has been told of the node.
var link: Link
var slot := -1
## Whether it waits in the sync to be added, moved to another parent or removed.
var unsettled := false
## The nodes whose transforms apply, outermost first.
var above: Variant = NO_PARENTS
## The `PlainParent` of each of those that is no body.
var watched: Variant = NONE


## Logs an error with a node's path, which `get_path` does not give outside a tree.
static func report(culprit: Node, message: String) -> void:
	var names := PackedStringArray()
	while culprit != null:
		names.insert(0, "/root" if culprit is Window and culprit.name == &"root" else culprit.name)
		culprit = culprit.get_parent()
	Repeats.error("/".join(names), message)


## The node that signals and queries name for this one.
func face() -> Node2D:
	return node


func complain(message: String) -> void:
	report(node, message)


## Tells the engine where the node is, for it to work out the place in its own arithmetic.
func place(parts: int) -> void:
	link.post("place", [slot, Describe.placement(sync.world, node, above), parts])
