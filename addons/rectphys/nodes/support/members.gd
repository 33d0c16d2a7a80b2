@tool
extends RefCounted
## The members that a converted node had before: those of Godot's class, and of the game's scripts.

const _Self := preload("members.gd")

const _FOLDER := "res://addons/rectphys/"

## By a script's instance id. It is null for one that stands for no class of Godot's.
static var _known: Dictionary[int, RefCounted] = {}

var _godots: StringName
## What the addon's scripts declare, and what the game's do.
var _added: Dictionary[StringName, int] = {}
var _own: Dictionary[StringName, int] = {}
var _own_functions: Dictionary[StringName, int] = {}
var _own_signals: Dictionary[StringName, int] = {}
## By old name, the new one.
var _renamed: Dictionary[StringName, StringName] = {}


## Null for anything but a converted node.
static func of(target: Variant) -> _Self:
	if not is_instance_valid(target) or target is not Node2D or target.get_script() == null:
		return null
	var script: Script = target.get_script()
	var id := script.get_instance_id()
	if id not in _known or Engine.is_editor_hint():  # where scripts change
		var base := script
		while base != null and not base.resource_path.begins_with(_FOLDER):
			base = base.get_base_script()
		var type := str(base.get_global_name()).trim_prefix("Rect") if base != null else ""
		_known[id] = _Self.new(script, base, type) if ClassDB.class_exists(type) else null
	return _known[id]


func _init(script: Script, base: Script, type: StringName) -> void:
	_godots = type
	_added = _beyond(_declared(base), [])
	_own = _beyond(_declared(script), _declared(base))
	_own_functions = _beyond(script.get_script_method_list(), base.get_script_method_list())
	_own_signals = _beyond(script.get_script_signal_list(), base.get_script_signal_list())
	for name in _added:
		var new := _renaming(name)
		while new in _own and not _is_godots(name):
			_renamed[name] = new
			new += "_"


func has_function(name: StringName) -> bool:
	return _is_godots_method(name) or current(name) in _own_functions


func has_declared_signal(name: StringName) -> bool:
	return ClassDB.class_has_signal(_godots, name) or current(name) in _own_signals


func declares(name: StringName) -> bool:
	return name in _own or name in _renamed or _is_godots(name)


## Whether only the node can tell, as for its metadata or what the game's own `_get` gives.
func may_serve(name: StringName) -> bool:
	var is_kept_by_node := name == &"script" or name.begins_with("metadata/")
	return is_kept_by_node or (&"_get" in _own_functions and name not in _added)


## Empty for a member that only the addon has.
func current(name: StringName) -> StringName:
	return _renamed.get(name, &"" if name in _added and not declares(name) else name)


func _is_godots(name: StringName) -> bool:
	return (
		ClassDB.class_get_property_getter(_godots, name) != &""
		or _is_godots_method(name)
		or ClassDB.class_has_signal(_godots, name)
		or ClassDB.class_has_integer_constant(_godots, name)
	)


func _is_godots_method(name: StringName) -> bool:
	return name == &"free" or ClassDB.class_has_method(_godots, name)


## As the conversion names it. It adds underscores until the name is free.
static func _renaming(name: String) -> String:
	if name == name.to_upper():
		return "OWN_" + name
	return ("own_" if name[0] == name[0].to_lower() else "Own") + name


## With those of its bases. A function that overrides another is listed again.
static func _declared(script: Script) -> Array[Dictionary]:
	var found := script.get_script_method_list() + script.get_script_signal_list()
	for property in script.get_script_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			found.append(property)
	while script != null:
		for name: StringName in script.get_script_constant_map():
			found.append({"name": name})
		script = script.get_base_script()
	return found


## The names that are in one list more often than in another.
static func _beyond(all: Array, inherited: Array) -> Dictionary[StringName, int]:
	var counts: Dictionary[StringName, int] = {}
	for each: Dictionary in all:
		counts[each.name] = counts.get(each.name, 0) + 1
	for each: Dictionary in inherited:
		counts[each.name] -= 1
		if counts[each.name] == 0:
			counts.erase(each.name)
	return counts
