@tool
extends FoldableContainer
## Godot's own fields for the settings of one part of a body, or of its controller.

const Relevance := preload("relevance.gd")
const Resources := preload("../../sync/resources.gd")
const Scene := preload("../scene.gd")
const Widgets := preload("../dock/widgets.gd")

## These groups have no heading, so they are always open.
const _OPEN_GROUPS: Array[String] = ["", "Run", "Jump", "Next Scene", "Template", "Art"]

## Whether each section and group was left folded, by its class and title.
static var _folds: Dictionary[String, bool] = {}

var _body: RectBody
## Among the body's parts, or -1 for its controller.
var _index: int
var _fields: Dictionary[StringName, EditorProperty] = {}


func _init(body: RectBody, index: int, make_field: Callable) -> void:
	_body = body
	_index = index
	var resource := _resource()
	var type := Resources.type_of(resource)
	name = type.trim_prefix("Rect") if type else "Part"
	title = name.capitalize()
	if not resource.is_built_in():
		title += " (%s)" % resource.resource_path.get_file()
	_set_up_fold(self, type, false)
	if index >= 0:
		var remove := Widgets.icon_button(self, "Remove", &"Remove", _remove)
		remove.tooltip_text = "Take this part off the body."
		add_title_bar_control(remove)
	var rows := Widgets.column(self)
	var groups := _groups(resource)
	for group: String in groups:
		var holder := rows if group in _OPEN_GROUPS else _add_group(rows, type, group)
		for property: Dictionary in groups[group]:
			holder.add_child(_field(resource, property, make_field.call(property)))
	if _fields.is_empty():
		Widgets.line(rows, "None").text = "It has no settings."


func _ready() -> void:
	refresh()


func refresh() -> void:
	var resource := _resource()
	var unused := Resources.unused(resource)
	for property in _fields:
		var field := _fields[property]
		field.set_object_and_property(resource, property)
		field.visible = (
			String(property) not in unused and not Relevance.is_hidden(_body, resource, property)
		)
		field.update_property()
		field.queue_redraw()


func _resource() -> Resource:
	return _body.controller if _index < 0 else _body.parts[_index]


## The settings by group, the open ones first and the keys last.
func _groups(resource: Resource) -> Dictionary:
	var groups := {"": []}
	var group := ""
	var unused := Resources.unused(resource)
	for property in resource.get_property_list():
		if property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY):
			group = property.name if property.usage & PROPERTY_USAGE_GROUP else ""
		elif property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			if property.usage & PROPERTY_USAGE_EDITOR or property.name in unused:
				var own := "" if group in _OPEN_GROUPS else group
				own = "Input" if property.name.ends_with("_action") else own
				groups.get_or_add(own, []).append(property)
	if "Input" in groups:
		var keys: Array = groups.Input
		groups.erase("Input")
		groups["Input"] = keys
	return groups


func _add_group(rows: Control, type: String, group: String) -> Control:
	var fold := FoldableContainer.new()
	fold.title = group
	_set_up_fold(fold, type.path_join(group), true)
	fold.add_theme_stylebox_override(&"title_collapsed_panel", StyleBoxEmpty.new())
	fold.add_theme_stylebox_override(&"title_panel", StyleBoxEmpty.new())
	for state: StringName in [&"title_collapsed_hover_panel", &"title_hover_panel"]:
		fold.add_theme_stylebox_override(state, StyleBoxEmpty.new())
	rows.add_child(fold)
	return Widgets.column(fold)


func _set_up_fold(fold: FoldableContainer, key: String, is_folded_at_first: bool) -> void:
	fold.folded = _folds.get(key, is_folded_at_first)
	fold.title_text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	fold.add_theme_stylebox_override(&"panel", StyleBoxEmpty.new())
	fold.folding_changed.connect(func(is_folded: bool) -> void: _folds[key] = is_folded)


func _field(resource: Resource, property: Dictionary, field: EditorProperty) -> EditorProperty:
	field.set_object_and_property(resource, property.name)
	field.label = property.name.capitalize()
	field.tooltip_text = _help(resource.get_script(), property.name)
	field.selectable = false
	field.property_changed.connect(_on_field_changed)
	_fields[property.name] = field
	return field


## The comment above the setting. Godot gives a script's documentation only to its own fields.
func _help(script: Script, property: String) -> String:
	var above := RegEx.create_from_string("(?m)((?:^## .*\\n)+)(?:@.*\\s)?var %s\\b" % property)
	while script != null:
		var found := above.search(script.source_code)
		if found:
			var marks := RegEx.create_from_string("## |\\[/?code\\]|\\[(?:member|method) |[\\[\\]]")
			return marks.sub(found.get_string(1), "", true).strip_edges()
		script = script.get_base_script()
	return ""


func _on_field_changed(
	property: StringName, value: Variant, _part: StringName = &"", _changing := false
) -> void:
	var resource := _resource()
	var root := EditorInterface.get_edited_scene_root()
	var file := resource.resource_path.get_slice("::", 0)
	var action := "Set %s of %s" % [property.capitalize(), root.get_path_to(_body)]
	# What is inside another scene would not be saved with this one, so the body gets a copy.
	if file.get_extension() in ["tscn", "scn"] and file != root.scene_file_path:
		var copy := resource.duplicate()
		copy.set(property, value)
		Scene.edit(action, {_body: Scene.replacing(_body, resource, copy)})
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("%s: %s" % [action, title], UndoRedo.MERGE_ENDS, root)
	history.force_fixed_history()
	history.add_do_property(resource, property, value)
	# A spawner's two fields stand for one setting.
	var kept := &"template" if property.begins_with("template_") else property
	history.add_undo_property(resource, kept, resource.get(kept))
	history.commit_action()
	refresh.call_deferred()


func _remove() -> void:
	var parts := _body.parts.duplicate()
	parts.remove_at(_index)
	Scene.edit("Remove Part", {_body: {&"parts": parts}})
