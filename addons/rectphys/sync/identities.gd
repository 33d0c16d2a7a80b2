extends RefCounted
## Tells the engine what identifies each node, so that a save finds its nodes in a changed level.

const RectBinding := preload("binding.gd")
const Requests := preload("../wire/requests.gd")
const RectRoster := preload("roster.gd")

## Whether the level has had a tick or a restore. Nodes that join after that were spawned.
var has_begun := false

var _made_up := RegEx.create_from_string("@\\w+@\\d+|(?<=^|/)_\\w+2D_\\d+(?=/|$)")
## How many nodes have had each key that is made of a place.
var _uses := {}


## Call before the first tick, and before each snapshot and restore.
func send(roster: RectRoster) -> void:
	var slots := PackedInt32Array()
	var keys := []
	for binding in roster.bindings:
		if binding != null and not binding.is_identified and is_instance_valid(binding.node):
			binding.is_identified = true
			slots.append(binding.slot)
			keys.append(_key_of(roster, binding))
	if slots:
		roster.link.post(Requests.identify(roster.link.id, slots, keys, not has_begun))


## Its path. One with no name of its own goes by where it began, if the level began with it.
func _key_of(roster: RectRoster, binding: RectBinding) -> String:
	var node := binding.node
	var top: Node = roster.world if roster.world.is_ancestor_of(node) else roster.scene_root()
	var path := str(
		top.get_path_to(node) if top == node or top.is_ancestor_of(node) else node.get_path()
	)
	if node.get_parent() is TileMap and node.owner == null:
		path = path.get_base_dir().path_join("Layer%d" % node.get_index(true))
	var key := _made_up.sub(path, "@", true)
	if key == path or has_begun:
		return path if key == path else ""
	key += str(
		Vector2i(roster.link.positions[binding.slot] if node is not TileMapLayer else node.position)
	)
	_uses[key] = _uses.get(key, 0) + 1
	return key if _uses[key] == 1 else "%s#%d" % [key, _uses[key]]
