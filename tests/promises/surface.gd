extends "res://tests/godot/suite.gd"
## Lists what scripts and scenes can rely on in each public class.


func test_surface() -> void:
	var classes := {}
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/rectphys/"):
			classes[entry["class"]] = _describe(entry)
	check(classes.has("RectBody"))
	report("surface", classes)


func _describe(entry: Dictionary) -> Dictionary:
	var script: GDScript = load(entry.path)
	var found := {"path": entry.path, "uid": ResourceUID.path_to_uid(entry.path), "members": {}}
	var object: Object = null if script.is_abstract() else script.new()
	for property in script.get_script_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			var is_saved: bool = object != null and property.usage & PROPERTY_USAGE_STORAGE
			var default: Variant = var_to_str(object.get(property.name)) if is_saved else null
			found.members[property.name] = ["property", property.type, default]
	for method in script.get_script_method_list():
		found.members[method.name] = ["method", _arguments(method), method["return"].type]
	for declared in script.get_script_signal_list():
		found.members[declared.name] = ["signal", _arguments(declared)]
	var constants := script.get_script_constant_map()
	for name: String in constants:
		found.members[name] = ["constant", constants[name]]
	for name: String in found.members.keys():
		if name.begins_with("_") or name.begins_with("@"):
			found.members.erase(name)
	if object is Node:
		object.free()
	return found


## Each as its name, its type and its default, if it has one.
func _arguments(method: Dictionary) -> Array:
	var listed := []
	var required: int = method.args.size() - method.default_args.size()
	for index: int in method.args.size():
		var default: Variant = null
		if index >= required:
			default = var_to_str(method.default_args[index - required])
		listed.append([method.args[index].name, method.args[index].type, default])
	return listed
