@tool
extends HBoxContainer
## What a search found, a line for each. A click goes to the place and plays the run to there.

const Describe := preload("../../sync/describe.gd")
const EditorMessages := preload("../wire/messages.gd")
const Explorer := preload("explorer.gd")
const FindingStyles := preload("finding_styles.gd")
const Fixer := preload("fixer.gd")
const Ghost := preload("ghost.gd")
const Widgets := preload("../dock/widgets.gd")

const _SHOWN_LINES := 3

var _explorer: Explorer
var _ghost: Ghost
var _list := ItemList.new()
var _apply: Button
var _marks: EditorMessages.Marks


func _init(explorer: Explorer, ghost: Ghost) -> void:
	name = "List"
	_explorer = explorer
	_ghost = ghost
	Widgets.heading(self, "")
	_list.name = "Lines"
	_list.allow_reselect = true
	_list.size_flags_horizontal = SIZE_EXPAND_FILL
	_list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_list.item_selected.connect(_show)
	add_child(_list)
	_apply = Widgets.button(self, "Apply", "", _apply_fix)
	_apply.size_flags_vertical = SIZE_SHRINK_BEGIN
	explorer.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	var marks := _explorer.found.marks
	if marks != _marks:
		_marks = marks
		_fill()
	# The viewport should not change its size twice with each edit.
	visible = _list.item_count > 0 or (visible and _explorer.is_searching())
	var fix := _explorer.shown_fix()
	var refusal := Fixer.refusal(fix.edits) if fix else "There is no fix to apply."
	_apply.visible = fix != null
	_apply.disabled = not refusal.is_empty()
	_apply.tooltip_text = refusal if refusal else fix.text + " It is one step of undo."


func _fill() -> void:
	_list.clear()
	for finding: EditorMessages.Finding in _marks.findings if _marks else []:
		_list.add_item(finding.text, Widgets.icon(FindingStyles.icon(finding.kind)))
	if _list.item_count > 0:
		var font := _list.get_theme_font(&"font")
		var line := font.get_height(_list.get_theme_font_size(&"font_size"))
		line += _list.get_theme_constant(&"v_separation")
		var edges := _list.get_theme_stylebox(&"panel").get_minimum_size().y
		_list.custom_minimum_size.y = mini(_list.item_count, _SHOWN_LINES) * line + edges


func _show(index: int) -> void:
	var finding: EditorMessages.Finding = _marks.findings[index]
	_explorer.choose(finding)
	if finding.places:
		_look_at(_explorer.space() * finding.places[0])
	if finding.run:
		_ghost.seek(finding.tick)
		_ghost.toggle_playing()


## Godot offers no way to pan its 2D view, but the control that holds it has a method for that.
func _look_at(point: Vector2) -> void:
	var holder: Node = EditorInterface.get_editor_viewport_2d()
	while holder != null and not holder.has_method(&"center_at"):
		holder = holder.get_parent()
	if holder != null:
		EditorInterface.set_main_screen_editor("2D")
		holder.call(&"center_at", point)


func _apply_fix() -> void:
	var fix := _explorer.shown_fix()
	_ghost.reset()
	Fixer.apply(fix.edits, null if _explorer.is_scripted else Describe.world_of(_explorer.hero))
	_explorer.explore_again(fix.run)
