extends RefCounted
## Keeps the nodes of bodies that parts have removed, such as coins, for a restore to put back.

const RectAppearance := preload("appearance.gd")
const RectBodyNode := preload("body_node.gd")
const Describe := preload("describe.gd")

## A game may make coins without end, so of the nodes that no scene saved, only the last are kept.
const _MOST_SPAWNED := 1024

## Whether the game has taken or restored a snapshot. Until then it has no use for spawned nodes.
var is_needed := false

## By the engine's id of the body.
var _items: Dictionary[int, RectItem] = {}
var _spawned: Array[int] = []
var _due: Array[int] = []


class RectItem:
	var node: RectBodyNode
	var parent: Node
	var owner: Node
	var index: int


## Hides a node now. It stays in the tree until `tidy`, so that handlers can still use it.
func put(id: int, node: RectBodyNode) -> void:
	var item := RectItem.new()
	item.node = node
	RectAppearance.conceal(node)
	_items[id] = item
	_due.append(id)


func tidy() -> void:
	while not _due.is_empty():
		var id: int = _due.pop_back()
		if not _is_kept(id):
			_items.erase(id)
		elif _items[id].node.owner == null and not is_needed:
			_discard(id)
		else:
			_take_out(id, _items[id])
	while _spawned.size() > _MOST_SPAWNED:
		_discard(_spawned.pop_front())


## Puts back the nodes of those ids that are here, and returns them by id.
func put_back(ids: Array) -> Dictionary[int, RectBodyNode]:
	var nodes: Dictionary[int, RectBodyNode] = {}
	var items: Array[RectItem] = []
	for id: int in ids:
		var item: RectItem = _items.get(id)
		if _is_kept(id) and (item.node.get_parent() != null or is_instance_valid(item.parent)):
			# Before any enters the tree, where it would get a new body.
			item.node.rectphys_binding.restored_id = id
			nodes[id] = item.node
			items.append(item)
			_items.erase(id)
			_spawned.erase(id)
	for item in items:
		RectAppearance.reveal(item.node)
		if item.node.get_parent() == null:
			item.parent.add_child(item.node)
			item.parent.move_child(item.node, mini(item.index, item.parent.get_child_count() - 1))
	for item in items:
		if is_instance_valid(item.owner) and item.owner.is_ancestor_of(item.node):
			item.node.owner = item.owner
	return nodes


func clear() -> void:
	for id: int in _items.keys():
		if _is_kept(id) and _items[id].node.get_parent() == null:
			_items[id].node.free()
	_items.clear()


func _is_kept(id: int) -> bool:
	var item: RectItem = _items.get(id)
	return item != null and is_instance_valid(item.node) and not item.node.is_queued_for_deletion()


func _take_out(id: int, item: RectItem) -> void:
	var node := item.node
	# A body below it that is still in the engine must stay there, as it does under pytest.
	for below in Describe.nodes_below(node):
		if below is not RectBodyNode or below.rectphys_binding.link != null:
			return
	item.parent = node.get_parent()
	item.owner = node.owner
	if item.parent != null:
		item.index = node.get_index()
		item.parent.remove_child(node)
	if item.owner == null:
		_spawned.append(id)


func _discard(id: int) -> void:
	if _is_kept(id) and _items[id].node.rectphys_binding.world == null:
		_items[id].node.queue_free()
	_items.erase(id)
