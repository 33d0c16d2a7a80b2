@tool
extends HBoxContainer
## The panel's tab for exploring: the search, its verdict and its findings.

const Describe := preload("../../sync/describe.gd")
const RectEditorMessages := preload("../wire/messages.gd")
const RectExplorer := preload("../explore/explorer.gd")
const FindingsList := preload("../explore/findings_list.gd")
const Fixer := preload("../explore/fixer.gd")
const RectGhost := preload("../explore/ghost.gd")
const RectPlayFrom := preload("../explore/play_from.gd")
const Widgets := preload("widgets.gd")

const _SECTION := "rectphys"
const _HINT := "Explore plays the level, to find out whether it can be finished."

var _explorer: RectExplorer
var _ghost: RectGhost
var _play_from: RectPlayFrom
var _explore: Button
var _clear: Button
var _apply: Button
var _confirm: Button
var _from_click: Button
var _from_here: Button
var _progress := ProgressBar.new()
var _icon := TextureRect.new()
var _verdict: Label


func _init(explorer: RectExplorer, ghost: RectGhost, play_from: RectPlayFrom) -> void:
	name = "Explore"
	_explorer = explorer
	_ghost = ghost
	_play_from = play_from
	add_child(_buttons())
	add_child(VSeparator.new())
	var results := Widgets.column(self, true)
	results.add_child(_verdict_row())
	results.add_child(FindingsList.new(explorer, ghost))
	for source: Object in [explorer, ghost, play_from]:
		source.changed.connect(_refresh)
	_refresh()


func _buttons() -> Control:
	var grid := GridContainer.new()
	grid.columns = 2
	var tooltip := (
		"Search for a way to finish the level, by playing its hero. If a script moves the hero,\n"
		+ "select the exit first. Your scripts then run once, in a copy, to measure it."
	)
	_explore = Widgets.button(grid, "Explore", tooltip, _start_or_stop)
	_explore.icon = Widgets.icon(&"Search")
	grid.add_child(_seconds())
	_clear = Widgets.button(grid, "Clear", "Stop drawing what was found.", _explorer.clear)
	var follow := CheckBox.new()
	follow.name = "After Each Edit"
	follow.text = follow.name
	follow.tooltip_text = "Explore again after each edit, trying the last run first."
	follow.toggled.connect(_set_follows_edits)
	grid.add_child(follow)
	_apply = Widgets.button(grid, "Apply", "", _apply_fix)
	tooltip = (
		"For a hero that a script moves: have the real game play the run.\n"
		+ "This runs your scripts, in a copy of the project."
	)
	_confirm = Widgets.button(grid, "Confirm in Godot", tooltip, _explorer.confirm)
	tooltip = "Start the game at this point of the run, with the level as it is then."
	_from_here = Widgets.button(grid, "Play from Here", tooltip, _play_from.play_from_ghost)
	tooltip = "Start the game with the hero where you click next."
	_from_click = Widgets.button(grid, "Play from Click", tooltip, _toggle_aiming)
	_from_click.toggle_mode = true
	return grid


func _seconds() -> SpinBox:
	var settings := EditorInterface.get_editor_settings()
	var seconds := SpinBox.new()
	seconds.name = "Seconds"
	seconds.min_value = 1
	seconds.max_value = 3600
	seconds.prefix = "up to"
	seconds.suffix = "s"
	seconds.tooltip_text = "The longest that a search may take."
	seconds.value = settings.get_project_metadata(_SECTION, "explore_seconds", 30)
	seconds.value_changed.connect(_set_seconds)
	_explorer.budget = RectEditorMessages.RectBudget.new(seconds.value)
	return seconds


func _verdict_row() -> Control:
	var row := HBoxContainer.new()
	_icon.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	row.add_child(_icon)
	_verdict = Widgets.line(row, "Verdict")
	_verdict.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_verdict.max_lines_visible = 3
	_progress.name = "Progress"
	_progress.max_value = 1
	_progress.show_percentage = false
	_progress.custom_minimum_size = Vector2(80, 12) * EditorInterface.get_editor_scale()
	_progress.size_flags_vertical = SIZE_SHRINK_CENTER
	row.add_child(_progress)
	return row


func _start_or_stop() -> void:
	if _explorer.is_searching():
		_explorer.stop()
	else:
		_explorer.explore()


func _toggle_aiming() -> void:
	_play_from.aim(not _play_from.is_aiming)


func _set_seconds(seconds: float) -> void:
	_explorer.budget = RectEditorMessages.RectBudget.new(seconds)
	EditorInterface.get_editor_settings().set_project_metadata(_SECTION, "explore_seconds", seconds)


func _set_follows_edits(wanted: bool) -> void:
	_explorer.follows_edits = wanted
	if wanted and not _explorer.is_searching() and not _explorer.found.verdict:
		_explorer.explore()


func _refresh() -> void:
	var found := _explorer.found
	var is_searching := _explorer.is_searching()
	_explore.text = "Stop" if is_searching else "Explore"
	_clear.disabled = not _explorer.has_news() and not _explorer.is_stale
	_confirm.disabled = not _explorer.is_scripted or is_searching or _explorer.run().is_empty()
	_from_click.set_pressed_no_signal(_play_from.is_aiming)
	_progress.visible = is_searching
	_progress.value = found.progress.fraction if found.progress else 0.0
	_verdict.text = _play_from.notice if _play_from.notice else _verdict_text()
	_verdict.tooltip_text = _verdict.text
	_verdict.modulate.a = 0.55 if _verdict.text == _HINT else 1.0
	_icon.visible = _play_from.notice.is_empty() and (found.verdict or found.error != null)
	_icon.texture = Widgets.icon(_icon_name())
	# A fix's run needs its edits, which the saved scene does not have.
	var is_unapplied: bool = _explorer.chosen != null and not _explorer.chosen.edits.is_empty()
	_from_here.disabled = not _ghost.is_available() or is_unapplied or _explorer.is_scripted
	var fix := _explorer.shown_fix()
	var refusal := Fixer.refusal(fix.edits) if fix else "There is no fix to apply."
	_apply.disabled = not refusal.is_empty()
	_apply.tooltip_text = refusal if refusal else fix.text + " It is one step of undo."


func _apply_fix() -> void:
	var fix := _explorer.shown_fix()
	_ghost.reset()
	Fixer.apply(fix.edits, null if _explorer.is_scripted else Describe.world_of(_explorer.hero))
	_explorer.explore_again(fix.run)


func _verdict_text() -> String:
	var found := _explorer.found
	if found.error != null:
		return found.error.left(1).to_upper() + found.error.substr(1).get_slice("\n", 0)
	if _explorer.is_stale:
		return "The level has changed since it was explored."
	if found.verdict or not _explorer.is_searching():
		return found.verdict if found.verdict else _HINT
	if found.progress and found.progress.activity:
		return found.progress.activity + "…"
	return "Searching…"


func _icon_name() -> StringName:
	var found := _explorer.found
	var marks := found.marks
	if found.error != null or (_explorer.run().is_empty() and (marks == null or marks.has_goal)):
		return &"StatusError"
	var kinds: Array = marks.findings.map(_kind_of) if marks else []
	if "soft_lock" in kinds or (found.cast and found.cast.is_confirmed == false):
		return &"StatusError"
	var is_unconfirmed: bool = found.cast and found.cast.is_confirmed == null
	if is_unconfirmed or "unreached" in kinds or _explorer.run().is_empty():
		return &"StatusWarning"
	return &"StatusSuccess" if marks and "unknown" not in kinds else &"Search"


func _kind_of(finding: RectEditorMessages.RectFinding) -> String:
	return finding.kind
