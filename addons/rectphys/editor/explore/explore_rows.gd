@tool
extends VBoxContainer
## The panel's rows for exploring: the search, its verdict, its findings and its run.

const EditorMessages := preload("../wire/messages.gd")
const Explorer := preload("explorer.gd")
const FindingsList := preload("findings_list.gd")
const Ghost := preload("ghost.gd")
const PlayFrom := preload("play_from.gd")
const Timeline := preload("../dock/timeline.gd")
const Widgets := preload("../dock/widgets.gd")

const _MOST_NAMES := 4
const _SECTION := "rectphys"

var _explorer: Explorer
var _ghost: Ghost
var _play_from: PlayFrom
var _explore: Button
var _clear: Button
var _confirm: Button
var _from_click: Button
var _from_here: Button
var _progress := ProgressBar.new()
var _icon := TextureRect.new()
var _verdict: RichTextLabel
var _findings: Control
var _details: RichTextLabel
var _run: Timeline


func _init(explorer: Explorer, ghost: Ghost, play_from: PlayFrom) -> void:
	name = "Explore"
	_explorer = explorer
	_ghost = ghost
	_play_from = play_from
	add_child(_search_row())
	add_child(FindingsList.new(explorer, ghost))
	_findings = _findings_row()
	add_child(_findings)
	_run = Timeline.new("Run", ghost)
	var tooltip := "Start the game at this point of the run, with the level as it is then."
	_from_here = Widgets.button(_run, "Play from Here", tooltip, play_from.play_from_ghost)
	add_child(_run)
	for source: Object in [explorer, ghost, play_from]:
		source.changed.connect(_refresh)
	_refresh()


func _search_row() -> Control:
	var row := HBoxContainer.new()
	row.name = "Search"
	Widgets.heading(row, "Explore")
	var tooltip := (
		"Search for a way to finish the level, by playing its hero. If a script moves the hero,"
		+ " select the exit first. Your scripts then run once, in a copy, to measure it."
	)
	_explore = Widgets.button(row, "Explore", tooltip, _start_or_stop)
	_explore.custom_minimum_size.x = 72 * EditorInterface.get_editor_scale()
	tooltip = "Have the real game play the run. This runs your scripts, in a copy of the project."
	_confirm = Widgets.button(row, "Confirm in Godot", tooltip, _explorer.confirm)
	_clear = Widgets.button(row, "Clear", "Stop drawing what was found.", _explorer.clear)
	_add_options(row)
	_progress.name = "Progress"
	_progress.max_value = 1
	_progress.show_percentage = false
	_progress.custom_minimum_size = Vector2(80, 12) * EditorInterface.get_editor_scale()
	_progress.size_flags_vertical = SIZE_SHRINK_CENTER
	row.add_child(_progress)
	_icon.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	row.add_child(_icon)
	_verdict = Widgets.message(row)
	_verdict.name = "Verdict"
	tooltip = "Start the game with the hero where you click next."
	_from_click = Widgets.button(row, "Play from Click", tooltip, _toggle_aiming)
	_from_click.toggle_mode = true
	return row


func _add_options(row: Control) -> void:
	var settings := EditorInterface.get_editor_settings()
	var seconds := SpinBox.new()
	seconds.name = "Seconds"
	seconds.min_value = 1
	seconds.max_value = 3600
	seconds.suffix = "s"
	seconds.tooltip_text = "The longest that a search may take."
	seconds.size_flags_vertical = SIZE_SHRINK_CENTER
	seconds.value = settings.get_project_metadata(_SECTION, "explore_seconds", 30)
	seconds.value_changed.connect(_set_seconds)
	_explorer.budget = EditorMessages.Budget.new(seconds.value)
	row.add_child(seconds)
	var follow := CheckBox.new()
	follow.name = "After Each Edit"
	follow.text = follow.name
	follow.tooltip_text = "Explore again after each edit, trying the last run first."
	follow.size_flags_vertical = SIZE_SHRINK_CENTER
	follow.toggled.connect(_set_follows_edits)
	row.add_child(follow)


func _findings_row() -> Control:
	var row := HBoxContainer.new()
	row.name = "Findings"
	Widgets.heading(row, "")
	_details = Widgets.message(row)
	_details.name = "Details"
	return row


func _start_or_stop() -> void:
	if _explorer.is_searching():
		_explorer.stop()
	else:
		_explorer.explore()


func _toggle_aiming() -> void:
	_play_from.aim(not _play_from.is_aiming)


func _set_seconds(seconds: float) -> void:
	_explorer.budget = EditorMessages.Budget.new(seconds)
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
	_confirm.visible = _explorer.is_scripted
	_confirm.disabled = is_searching or _explorer.run().is_empty()
	_from_click.set_pressed_no_signal(_play_from.is_aiming)
	_progress.visible = is_searching
	_progress.value = found.progress.fraction if found.progress else 0.0
	_progress.tooltip_text = "%d states so far" % _states()
	_verdict.text = _play_from.notice if _play_from.notice else _verdict_text()
	_icon.visible = _play_from.notice.is_empty() and (found.verdict or found.error != null)
	_icon.texture = Widgets.icon(_icon_name())
	# The viewport should not change its size twice with each edit.
	var is_redone := is_searching and _findings.visible
	_details.custom_minimum_size.y = _details.size.y if is_redone else 0.0
	_details.text = "\n".join(_detail_lines())
	_findings.visible = is_redone or not _details.text.is_empty()
	_run.is_available = not _explorer.shown_run().is_empty()
	# A fix's run needs its edits, which the saved scene does not have.
	var is_unapplied: bool = _explorer.chosen != null and not _explorer.chosen.edits.is_empty()
	_from_here.disabled = not _run.is_available or is_unapplied or _explorer.is_scripted


func _verdict_text() -> String:
	var found := _explorer.found
	if found.error != null:
		return found.error.left(1).to_upper() + found.error.substr(1)
	if _explorer.is_stale:
		return "The level has changed since it was explored."
	if found.verdict or not _explorer.is_searching():
		return found.verdict if found.verdict else ""
	if found.progress and found.progress.activity:
		return found.progress.activity + "…"
	return "Searching: %d states" % _states() if _states() else "Searching…"


func _states() -> int:
	return _explorer.found.progress.states if _explorer.found.progress else 0


func _icon_name() -> StringName:
	var found := _explorer.found
	var marks := found.marks
	if found.error != null or (_explorer.run().is_empty() and (marks == null or marks.has_goal)):
		return &"StatusError"
	var kinds: Array = marks.findings.map(_kind_of) if marks else []
	if "soft_lock" in kinds or (found.cast and found.cast.is_confirmed == false):
		return &"StatusError"
	if found.cast and found.cast.is_confirmed == null:
		return &"StatusWarning"
	var is_clean: bool = (
		marks and _explorer.run() and not ("unreached" in kinds or "unknown" in kinds)
	)
	return &"StatusSuccess" if is_clean else &"StatusWarning"


func _kind_of(finding: EditorMessages.Finding) -> String:
	return finding.kind


func _detail_lines() -> PackedStringArray:
	var found := _explorer.found
	var lines := PackedStringArray()
	if found.notes:
		lines.append(_listed(found.notes, "\n"))
	if found.unrun and found.error == null:
		lines.append("The game may differ. Here, %s." % _listed(found.unrun, "; "))
	if _ghost.notice:
		lines.append(_ghost.notice)
	return lines


func _listed(items: Array, between: String) -> String:
	var more := items.size() - _MOST_NAMES
	return between.join(items.slice(0, _MOST_NAMES) + (["%d more" % more] if more > 0 else []))
