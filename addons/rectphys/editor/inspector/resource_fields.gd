@tool
extends FoldableContainer
## Godot's own fields for the settings of one kind of part, or of controller, in some bodies.

const Relevance := preload("relevance.gd")
const Resources := preload("../../sync/resources.gd")
const Scene := preload("../scene.gd")
const Spawners := preload("../parts/spawners.gd")
const Widgets := preload("../dock/widgets.gd")

## These groups have no heading, so they are always open.
const _OPEN_GROUPS: Array[String] = ["", "Run", "Jump", "Next Scene", "Template", "Art"]

## Whether each section and group was left folded, by its class and title.
static var _folds: Dictionary[String, bool] = {}

## The fields show the first one's values.
var _bodies: Array[RectBody]
var _type: Script
var _fields: Dictionary[StringName, EditorProperty] = {}


func _init(bodies: Array[RectBody], its_type: Script, make_field: Callable) -> void:
	_bodies = bodies
	_type = its_type
	var resource := _resource()
	var type := Resources.type_of(resource)
	name = type.trim_prefix("Rect") if type else "Part"
	title = name.capitalize()
	if not resource.is_built_in():
		title += " (%s)" % resource.resource_path.get_file()
	_set_up_fold(self, type, false)
	if resource is RectPart:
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


## The body's controller or part of that class, or null.
static func held_by(body: RectBody, type: Script) -> Resource:
	for resource: Resource in [body.controller] + Array(body.parts):
		if resource != null and resource.get_script() == type:
			return resource
	return null


func refresh() -> void:
	var resource := _resource()
	var unused := Resources.unused(resource)
	for property in _fields:
		var field := _fields[property]
		field.set_object_and_property(resource, property)
		field.visible = (
			String(property) not in unused
			and not Relevance.is_hidden(_bodies[0], resource, property)
		)
		field.update_property()
		field.queue_redraw()


func _resource() -> Resource:
	return held_by(_bodies[0], _type)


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
	var root := EditorInterface.get_edited_scene_root()
	var history := EditorInterface.get_editor_undo_redo()
	var action := "Set %s of %s: %s" % [property.capitalize(), root.get_path_to(_bodies[0]), title]
	# Steps of one name are merged, so that a drag is one. A copy must not be merged away.
	var makes_copy := _bodies.any(_is_borrowed)
	var is_template := _type == RectSpawner and property.begins_with("template_")
	action += " and %d more" % (_bodies.size() - 1) if _bodies.size() > 1 else ""
	history.create_action(
		action + (", as its own" if makes_copy else ""),
		UndoRedo.MERGE_DISABLE if makes_copy or is_template else UndoRedo.MERGE_ENDS,
		root
	)
	history.force_fixed_history()
	for body in _bodies:
		if is_template and _is_other_template(body, value):
			Spawners.discard_template(history, body)
		_record(history, body, property, value)
	history.commit_action()


func _is_other_template(spawner: RectBody, link: Variant) -> bool:
	var old := Spawners.template_of(spawner)
	var chosen := Resources.end_of(link, spawner) if link else null
	return chosen != null and chosen not in Array(Scene.subtree(old))


func _record(
	history: EditorUndoRedoManager, body: RectBody, property: StringName, value: Variant
) -> void:
	var resource := held_by(body, _type)
	if not _is_borrowed(body):
		history.add_do_property(resource, property, value)
		# A spawner's two fields stand for one setting.
		var kept := &"template" if property.begins_with("template_") else property
		history.add_undo_property(resource, kept, resource.get(kept))
		return
	var copy := resource.duplicate()
	copy.set(property, value)
	var change := Scene.replacing(body, resource, copy)
	for holder: StringName in change:
		history.add_do_property(body, holder, change[holder])
		history.add_undo_property(body, holder, Scene.copy_of(body.get(holder)))


## What is inside another scene would not be saved with this one, so the body needs a copy.
func _is_borrowed(body: RectBody) -> bool:
	var file := held_by(body, _type).resource_path.get_slice("::", 0)
	var root := EditorInterface.get_edited_scene_root()
	return file.get_extension() in ["tscn", "scn"] and file != root.scene_file_path


func _remove() -> void:
	var changes := {}
	for body in _bodies:
		changes[body] = {&"parts": body.parts.duplicate()}
		changes[body][&"parts"].erase(held_by(body, _type))
	Scene.edit("Remove Part", changes)
