@tool
extends RefCounted
## Controllers and parts as they travel to the engine, and back.

const RectMessages := preload("../wire/messages.gd")
const Schema := preload("../wire/schema.gd")

const _LINKS: Array[String] = ["to", "template"]
const _INPUT: Array[String] = [
	"read_input",
	"player",
	"left_action",
	"right_action",
	"up_action",
	"down_action",
	# generated: action properties
	"jump_action",
	"dash_action",
	"attack_action",
	# end generated
]


## The addon's class that a resource is or extends, or "".
static func type_of(resource: Resource) -> String:
	var script: Script = resource.get_script()
	while script != null and String(script.get_global_name()) not in Schema.RESOURCES:
		script = script.get_base_script()
	return script.get_global_name() if script != null else ""


static func is_part(value: Variant) -> bool:
	var script: Script = value.get_script() if value is Resource else null
	while script != null and script.get_global_name() != &"RectPart":
		script = script.get_base_script()
	return script != null


## Whether any of some resources is of one of the addon's classes.
static func has_type(resources: Array, type: String) -> bool:
	for resource: Resource in resources:
		if resource != null and type_of(resource) == type:
			return true
	return false


## The addon's own.
static func folder() -> String:
	return (Schema as Script).resource_path.get_base_dir().get_base_dir()


## A new resource or node of one of the addon's classes.
static func make(type: String) -> Object:
	return load("%s/nodes/%s.gd" % [folder(), type.to_snake_case()]).new()


## The settings that do nothing, given the resource's other settings.
static func unused(resource: Resource) -> Array:
	var applies: Dictionary = Schema.RESOURCES.get(type_of(resource), {}).get("applies", {})
	var names := []
	for name: String in applies:
		for other: String in applies[name]:
			if resource.get(other) not in applies[name][other]:
				names.append(name)
	return names


## What a part names: a NodePath, a node or a scene. It is null for most.
static func link_of(part: Resource) -> Variant:
	match type_of(part) if part != null else "":
		"RectPortal":
			return part.to
		"RectSpawner":
			return NodePath(part.template) if part.template is String else part.template
	return null


## The node or the scene that a link leads to from `holder`, or null.
static func end_of(link: Variant, holder: Node) -> Object:
	if link is NodePath:
		return follow(holder, link)
	return link if holder != null and is_instance_valid(link) else null


## A link goes as the instance id of what it leads to from `holder`, or as null.
static func describe(resource: Resource, holder: Node = null) -> RectMessages.RectSettings:
	var type := type_of(resource)
	var properties := {}
	for name: String in Schema.RESOURCES[type].settings if type else []:
		var value: Variant = resource.get(name)
		if name in _LINKS:
			var end := end_of(link_of(resource), holder)
			value = null if end == null else end.get_instance_id()
		properties[name] = value
	for name in _INPUT:
		if name in resource:
			properties[name] = resource.get(name)
	return RectMessages.RectSettings.new(type, properties)


## The inspector leaves an empty place in the array until a part is chosen for it.
static func describe_all(resources: Array, holder: Node = null) -> Array:
	var described := []
	for resource: Resource in resources:
		if resource != null:
			described.append(describe(resource, holder))
	return described


## The same as they travel among a body's properties.
static func write_all(resources: Array, holder: Node) -> Array:
	return RectMessages.RectMessage.write_all(describe_all(resources, holder))


static func follow(holder: Node, path: NodePath) -> Node:
	if holder == null or path.is_empty() or (path.is_absolute() and not holder.is_inside_tree()):
		return null
	return holder.get_node_or_null(path)


## A resource with the engine's settings: one of `candidates` if it has them, else a changed copy.
static func matching(
	candidates: Array, described: RectMessages.RectSettings, holder: Node
) -> Resource:
	var current: Resource = null
	for candidate: Resource in candidates:
		if current == null and candidate != null and type_of(candidate) == described.type:
			current = candidate
	var result: Resource = current if current != null else make(described.type)
	for name: String in described.properties:
		var old: Variant = result.get(name)
		var value: Variant = described.properties[name]
		var is_same: bool
		if name in _LINKS:
			value = _link_to(instance_from_id(value) if value != null else null, result, holder)
			is_same = value == null
		else:
			is_same = is_equal_approx(old, value) if old is float else old == value
		if not is_same:
			if result == current:
				result = current.duplicate()
			result.set(name, value)
	return result


## What a part must name to lead to `end`. It is null if the part does so already, or cannot.
static func _link_to(end: Object, part: Resource, holder: Node) -> Variant:
	if end == null or end == end_of(link_of(part), holder):
		return null
	if end is not Node:
		return end
	return holder.get_path_to(end) if _top_of(end) == _top_of(holder) else null


static func _top_of(node: Node) -> Node:
	return node if node.get_parent() == null else _top_of(node.get_parent())
