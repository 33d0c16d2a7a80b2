@tool
extends RefCounted
## The scenes that a world's spawners copy. Each is made once to be described, and stays out of the
## tree, so that its scripts do not run.

const RectBodyNode := preload("body_node.gd")
const Describe := preload("describe.gd")
const RectMessages := preload("../wire/messages.gd")
const Resources := preload("resources.gd")

## Those that the engine is still to be told of, in the order of their first mention.
var _scenes: Array[PackedScene] = []
## By scene, a parent of its instance that stands for the world.
var _holders: Dictionary[PackedScene, Node2D] = {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for holder: Node2D in _holders.values():
			holder.free()


## Whether a scene has a body for its root, as a template must.
func suits(scene: PackedScene) -> bool:
	if Engine.is_editor_hint() and scene in _holders:  # where it may have been saved again
		if _holders[scene].get_meta(&"state") != scene.get_state():
			_holders[scene].free()
			_holders.erase(scene)
	if scene not in _holders:
		_holders[scene] = Node2D.new()
		_holders[scene].set_meta(&"state", scene.get_state())
		if scene.can_instantiate():
			_holders[scene].add_child(scene.instantiate())
	return _holders[scene].get_child_count() > 0 and _holders[scene].get_child(0) is RectBodyNode


## Notes the scenes that some parts name.
func want(parts: Array) -> void:
	for part: Resource in parts:
		var scene: Variant = Resources.link_of(part)
		if scene is PackedScene and suits(scene) and scene not in _scenes:
			_scenes.append(scene)


func has_news() -> bool:
	return not _scenes.is_empty()


## Describes the scenes that are wanted, and those that they name in turn.
func take_news() -> Array[RectMessages.RectTemplateDescription]:
	var described: Array[RectMessages.RectTemplateDescription] = []
	while described.size() < _scenes.size():
		described.append(_describe(_scenes[described.size()]))
	_scenes.clear()
	return described


## The scenes that some nodes' spawners name.
func named_by(nodes: Array) -> Array[RectMessages.RectTemplateDescription]:
	for node: RectMessages.RectNodeDescription in nodes:
		if node.body != null and &"parts" in node.body.properties:
			want(Describe.parts_of(instance_from_id(node.key)))
	return take_news()


## `Describe.level`, with its templates.
func describe_level(world: Node2D) -> RectMessages.RectLevelDescription:
	var level := Describe.level(world)
	level.templates = named_by(level.nodes)
	return level


## The scene that a node is the described root of, or null.
func scene_of(root: Node) -> PackedScene:
	return _holders.find_key(root.get_parent())


func _describe(scene: PackedScene) -> RectMessages.RectTemplateDescription:
	var holder := _holders[scene]
	var nodes := []
	for body in Describe.nodes_below(holder):
		if body is RectBodyNode:
			nodes.append(Describe.body_or_layer(holder, body))
			if scene.resource_path:
				var path := holder.get_child(0).get_path_to(body)
				nodes[-1].body.path = "%s:%s" % [scene.resource_path, path]
			want(Describe.parts_of(body))
	return RectMessages.RectTemplateDescription.new(scene.get_instance_id(), nodes)
