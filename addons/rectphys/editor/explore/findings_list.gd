@tool
extends Tree
## What a search found, a line for each. A click goes to the place and plays the run to there.

const RectEditorMessages := preload("../wire/messages.gd")
const RectExplorer := preload("explorer.gd")
const FindingStyles := preload("finding_styles.gd")
const RectGhost := preload("ghost.gd")
const Scene := preload("../scene.gd")
const Widgets := preload("../dock/widgets.gd")

const _MOST_NAMES := 4

var _explorer: RectExplorer
var _ghost: RectGhost
var _marks: RectEditorMessages.RectMarks
var _notes := PackedStringArray()


func _init(explorer: RectExplorer, ghost: RectGhost) -> void:
	name = "Findings"
	_explorer = explorer
	_ghost = ghost
	hide_root = true
	hide_folding = true
	allow_reselect = true
	scroll_horizontal_enabled = false
	size_flags_vertical = SIZE_EXPAND_FILL
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	create_item()
	item_selected.connect(_show)
	explorer.changed.connect(_refresh)
	ghost.changed.connect(_refresh)


func _refresh() -> void:
	var notes := _qualifications()
	if _explorer.found.marks != _marks or notes != _notes:
		_marks = _explorer.found.marks
		_notes = notes
		# Godot does not let a tree change while it is handling a click.
		_fill.call_deferred()


func _fill() -> void:
	clear()
	create_item()
	for finding: RectEditorMessages.RectFinding in _marks.findings if _marks else []:
		_add(finding.text, FindingStyles.icon(finding.kind)).set_metadata(0, finding)
	for note in _notes:
		_add(note, &"Info").set_selectable(0, false)


func _add(text: String, icon: StringName) -> TreeItem:
	var item := create_item()
	item.set_text(0, text)
	item.set_icon(0, Widgets.icon(icon))
	item.set_autowrap_mode(0, TextServer.AUTOWRAP_WORD_SMART)
	return item


## What the verdict has no room for.
func _qualifications() -> PackedStringArray:
	var found := _explorer.found
	var lines := PackedStringArray(_shortened(found.notes) if found.notes else [])
	if found.error != null and "\n" in found.error:
		lines.append(found.error.substr(found.error.find("\n") + 1))
	if found.unrun and found.error == null:
		lines.append("The game may differ. Here, %s." % "; ".join(_shortened(found.unrun)))
	if _ghost.notice:
		lines.append(_ghost.notice)
	return lines


func _shortened(items: Array) -> Array:
	var more := items.size() - _MOST_NAMES
	return items.slice(0, _MOST_NAMES) + (["%d more" % more] if more > 0 else [])


func _show() -> void:
	var finding: RectEditorMessages.RectFinding = get_selected().get_metadata(0)
	_explorer.choose(finding)
	if finding.places:
		Scene.look_at(_explorer.space() * finding.places[0])
	if finding.run:
		_ghost.seek(finding.tick)
		_ghost.toggle_playing()
