@tool
class_name RectDuck
extends RefCounted
## Asks a converted node what it has, and answers as Godot's own class and the game's script would.
##
## Every converted body is a [RectBody], so even a wall has a [code]velocity[/code] and a
## [code]kill[/code]. These functions leave such members out, and find those that the conversion
## renamed to [code]own_…[/code] by their old names. For anything else they do what GDScript does.

const _Members := preload("support/members.gd")


## [code]target.has_method(method)[/code]
static func can_call(target: Variant, method: StringName) -> bool:
	var members := _Members.of(target)
	return target.has_method(method) if members == null else members.has_function(method)


## [code]target.has_signal(name)[/code]
static func can_emit(target: Variant, name: StringName) -> bool:
	var members := _Members.of(target)
	if members == null:
		return target.has_signal(name)
	return members.has_declared_signal(name) or target.has_user_signal(name)


## [code]name in target[/code]
static func is_in(name: Variant, target: Variant) -> bool:
	var members := _Members.of(target)
	if members == null or not (name is String or name is StringName):
		return name in target
	return members.declares(name) or (members.may_serve(name) and name in target)


## [code]target.get(name)[/code]
static func read(target: Variant, name: Variant) -> Variant:
	var members := _Members.of(target)
	if members == null:
		return target.get(name)
	if members.declares(name) or members.may_serve(name):
		return target.get(members.current(name))
	return null


## What a member of [param target] is called now, for [method Object.call], [method Object.set] and
## the like. A property's path, such as [code]"size:x"[/code], keeps its end.
static func name_on(target: Variant, name: Variant) -> Variant:
	var members := _Members.of(target)
	if members == null or not (name is String or name is StringName or name is NodePath):
		return name
	var path := str(name).trim_prefix(":")
	var first := path.get_slice(":", 0)
	return str(members.current(first)) + path.substr(first.length())


## [code]tree.call_group(group, method, ...)[/code]
static func call_group(
	tree: SceneTree, group: StringName, method: StringName, ...args: Array
) -> void:
	for node: Variant in tree.get_nodes_in_group(group):
		if is_instance_valid(node) and node.is_inside_tree() and can_call(node, method):
			node.callv(name_on(node, method), args)
