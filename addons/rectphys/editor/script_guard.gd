@tool
extends Node
## Keeps a game's code out of the addon.
##
## Connecting a signal has Godot write the handler into the receiver's script, which for a plain
## RectWorld or RectBody is ours. So just before that, the node gets a script of its own.

const Resources := preload("../sync/resources.gd")

const _REQUEST := &"script_add_function_request"


func _enter_tree() -> void:
	var editor := EditorInterface.get_base_control().get_parent()
	while editor != null and not editor.has_signal(_REQUEST):
		editor = editor.get_parent()
	if editor == null:
		return
	# Handlers run in the order of their connecting, and ours must come first.
	var others := editor.get_signal_connection_list(_REQUEST)
	for other in others:
		editor.disconnect(_REQUEST, other.callable)
	editor.connect(_REQUEST, _before_writing)
	for other in others:
		editor.connect(_REQUEST, other.callable, other.flags)


func _before_writing(receiver: Object, _function: String, _arguments: PackedStringArray) -> void:
	var base: Script = receiver.get_script()
	if (
		receiver is not Node
		or base == null
		or not base.resource_path.begins_with(Resources.folder() + "/")
	):
		return
	var name_of_base := String(base.get_global_name())
	var script := GDScript.new()
	script.source_code = (
		"extends %s\n" % (name_of_base if name_of_base else '"%s"' % base.resource_path)
	)
	script.reload()
	# If the file cannot be made, the script is built into the scene instead.
	var path := _free_path(receiver)
	if ResourceSaver.save(script, path) == OK:
		script.take_over_path(path)
		EditorInterface.get_resource_filesystem().update_file(path)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Extend Script", UndoRedo.MERGE_DISABLE, receiver)
	history.add_do_method(self, &"_swap", receiver, script)
	history.add_undo_method(self, &"_swap", receiver, base)
	# A script to hear a signal is no reason for the sprites to stop.
	if receiver is RectBody and receiver.auto_animate == RectBody.AutoAnimate.WITHOUT_SCRIPT:
		history.add_do_property(receiver, &"auto_animate", RectBody.AutoAnimate.ALWAYS)
		history.add_undo_property(receiver, &"auto_animate", receiver.auto_animate)
	history.commit_action()


## A new script starts with its own defaults.
func _swap(node: Node, script: Script) -> void:
	var kept := {}
	for property in node.get_property_list():
		if (
			property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
			and property.usage & PROPERTY_USAGE_STORAGE
		):
			kept[property.name] = node.get(property.name)
	node.set_script(script)
	for property: String in kept:
		node.set(property, kept[property])


func _free_path(node: Node) -> String:
	var folder := EditorInterface.get_edited_scene_root().scene_file_path.get_base_dir()
	var stem := (folder if folder else "res://").path_join(
		String(node.name).to_snake_case().validate_filename()
	)
	var path := stem + ".gd"
	var count := 1
	while FileAccess.file_exists(path):
		count += 1
		path = "%s_%d.gd" % [stem, count]
	return path
