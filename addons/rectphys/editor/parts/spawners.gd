@tool
extends RefCounted
## Which bodies of the edited scene are spawners, and which they copy.

const Resources := preload("../../sync/resources.gd")
const Scene := preload("../scene.gd")


## The node's spawner part, or null.
static func part_of(node: Node) -> RectSpawner:
	for part: RectPart in node.parts if node is RectBody else []:
		if part is RectSpawner:
			return part
	return null


## The body of this scene that the node copies, or null.
static func template_of(node: Node) -> RectBody:
	return Resources.end_of(Resources.link_of(part_of(node)), node) as RectBody


static func all() -> Array:
	return Array(Scene.subtree(EditorInterface.get_edited_scene_root())).filter(
		func(node: Node) -> bool: return part_of(node) != null
	)


## Those of `spawners` that copy this node.
static func makers_of(template: Node, spawners: Array) -> Array:
	return spawners.filter(func(node: Node) -> bool: return template_of(node) == template)


## Whether the node is the template of the spawner above it, which it covers in the viewport.
static func is_held(node: Node) -> bool:
	return template_of(node.get_parent()) == node


## Adds to the open step of undo that the template below a spawner goes, unless another copies it.
## Left there, it would come into play and stand where the copies are made. Returns it, or null.
static func discard_template(history: EditorUndoRedoManager, spawner: RectBody) -> RectBody:
	var old := template_of(spawner)
	if old == null or old.get_parent() != spawner or makers_of(old, all()).size() > 1:
		return null
	if old.owner != EditorInterface.get_edited_scene_root():
		return null
	history.add_do_method(spawner, &"remove_child", old)
	history.add_undo_reference(old)
	history.add_undo_method(spawner, &"add_child", old, true)
	for node in Scene.subtree(old):
		history.add_undo_property(node, &"owner", node.owner)
	return old
