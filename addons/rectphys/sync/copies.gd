extends RefCounted
## Makes the nodes of the copies that spawners have made in the engine.

const RectBodyNode := preload("body_node.gd")
const Describe := preload("describe.gd")
const RectMessages := preload("../wire/messages.gd")
const RectRoster := preload("roster.gd")


## Adds a copy to the tree. Returns its bodies by id, each of which claims its own as it joins.
static func make(roster: RectRoster, copy: RectMessages.RectCopy) -> Dictionary[int, RectBodyNode]:
	var template := instance_from_id(copy.originals[0]) as RectBodyNode
	if template == null:
		return {}
	var scene := roster.templates.scene_of(template)
	var top: RectBodyNode = template.duplicate() if scene == null else scene.instantiate()
	var bodies := _match_bodies(copy, template, top)
	var parent := _home_near(roster, template if scene == null else roster.link.node_at(copy.maker))
	var frame := _frame_of(roster.world, parent)
	if scene == null:
		top.transform = _frame_of(roster.world, template)
	if frame != Transform2D.IDENTITY:
		top.transform = frame.affine_inverse() * top.transform
	top.position = frame.affine_inverse() * copy.pose.position
	top.show()
	if top.process_mode == Node.PROCESS_MODE_DISABLED:
		top.process_mode = Node.PROCESS_MODE_INHERIT
	top.unique_name_in_owner = false
	parent.add_child(top, true)
	for body: Variant in bodies.values():
		if is_instance_valid(body) and not body.is_inside_tree():
			body.rectphys_binding.enter()
	return bodies


## Frees the bodies below `top` that the engine did not copy.
static func _match_bodies(
	copy: RectMessages.RectCopy, template: RectBodyNode, top: RectBodyNode
) -> Dictionary[int, RectBodyNode]:
	var originals := Describe.nodes_below(template, [template])
	var nodes := Describe.nodes_below(top, [top])
	var bodies: Dictionary[int, RectBodyNode] = {}
	for index in range(nodes.size() - 1, -1, -1):
		var original := originals[index].get_instance_id() if index < originals.size() else 0
		var at := copy.originals.find(original)
		if at < 0 or nodes[index] is not RectBodyNode:
			nodes[index].free()
			continue
		bodies[copy.ids[at]] = nodes[index]
		nodes[index].rectphys_binding.restored_id = copy.ids[at]
		nodes[index].rectphys_binding.is_identified = true  # a snapshot knows it by its id alone
	return bodies


## The nearest parent of a node that no body carries, and where a child would show and run.
static func _home_near(roster: RectRoster, node: Node) -> Node:
	var is_above := node != null and roster.world.is_ancestor_of(node)
	var top: Node = roster.world if is_above else roster.scene_root()
	if node == null or not top.is_ancestor_of(node):
		return roster.world
	var home := top
	var path := top.get_path_to(node)
	for index in path.get_name_count() - 1:
		var next := home.get_node(NodePath(path.get_name(index))) as Node2D
		if next == null or next is RectBodyNode or not next.visible:
			break
		if next.process_mode == Node.PROCESS_MODE_DISABLED:
			break
		home = next
	return home


## From a node's own space to the world's.
static func _frame_of(world: Node2D, node: Node) -> Transform2D:
	if node == world or node is not CanvasItem:
		return Transform2D.IDENTITY
	var above := Describe.ancestors(world, node)
	var inherits := Describe.inherits_world(world, node, above)
	return Describe.frame(world, above, inherits) * node.get_transform()
