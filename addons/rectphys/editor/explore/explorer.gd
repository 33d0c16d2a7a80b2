@tool
extends Node
## Explores the edited scene, keeps what was found, and knows when an edit has outdated it.

signal changed
## Another run is shown, or the last one no longer holds.
signal run_changed
## A scripted hero may have been measured.
signal measured

const Describe := preload("../../sync/describe.gd")
const RectEditorMessages := preload("../wire/messages.gd")
const Heroes := preload("heroes.gd")
const RectMessages := preload("../../wire/messages.gd")
const Outlines := preload("../../sync/outlines.gd")
const Scene := preload("../scene.gd")
const RectSceneCopy := preload("../scene_copy.gd")
const SearchLink := preload("search_link.gd")
const Templates := preload("../../sync/templates.gd")

var budget := RectEditorMessages.RectBudget.new(30)
var follows_edits := false
## All the news of the level as it is now.
var found := RectEditorMessages.RectNews.new()
## The path and the marks of an earlier search, drawn dimmed until this one has made its own.
var outdated := RectEditorMessages.RectNews.new()
## Whether the level was edited after the search.
var is_stale := false
## The line of the findings that was clicked last, or null.
var chosen: RectEditorMessages.RectFinding
var hero: RectBody:
	get:
		return instance_from_id(_hero_id) as RectBody
## Whether a script moves the hero. It is then no `hero`, and `cast` names it.
var is_scripted := false
var cast: RectEditorMessages.RectCast

var _templates := Templates.new()
var _link := SearchLink.new()
var _hero_id := 0
var _last_run := []
var _digest := 0
var _is_edited := false
var _copy := RectSceneCopy.new()


func _init() -> void:
	add_child(_link)
	_link.reported.connect(_take)


func _enter_tree() -> void:
	# Godot's own bodies give no word of a change.
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(_note_history)
	history.version_changed.connect(_note_history)


func _process(_delta: float) -> void:
	# A drag or a stroke of tiles is one edit.
	if not _is_edited or Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		return
	_is_edited = false
	if not is_scripted and not Heroes.is_hero(hero) and follows_edits:
		explore()
		return
	var level := (
		_templates.describe_level(Describe.world_of(hero)) if Heroes.is_hero(hero) else null
	)
	if level and _digest_of(level) == _digest:
		return
	if follows_edits and is_scripted:
		_start_scripted(false, "")
	elif follows_edits:
		_start(level)
	else:
		is_stale = true
		_link.stop()
		_outdate()
		changed.emit()


func is_searching() -> bool:
	return _link.is_searching and not is_stale


## The run that finishes the level as it is now, as runs.py lays it out. Empty if there is none.
func run() -> Array:
	return found.run if found.run else []


## The run of the chosen finding, or else the level's.
func shown_run() -> Array:
	return chosen.run if chosen and chosen.run else run()


## The chosen fix, or else the first. Null if there is none.
func shown_fix() -> RectEditorMessages.RectFinding:
	if chosen and chosen.edits:
		return chosen
	for finding: RectEditorMessages.RectFinding in found.marks.findings if found.marks else []:
		if finding.edits:
			return finding
	return null


func choose(finding: RectEditorMessages.RectFinding) -> void:
	chosen = finding
	run_changed.emit()
	changed.emit()


## After an edit that this run is known to suit.
func explore_again(first_try: Array) -> void:
	_last_run = first_try
	if is_scripted:
		_is_edited = false
		_start_scripted(false, "")
	else:
		_start(_templates.describe_level(Describe.world_of(hero)))


## Has the real game play a scripted hero's run.
func confirm() -> void:
	_start_scripted(true, "")


## From the space of what was found to the scene's.
func space() -> Transform2D:
	return Describe.world_of(hero).global_transform if hero != null else Transform2D.IDENTITY


## The hero's, in that space and from its position. Empty if there is no hero.
func outline() -> PackedVector2Array:
	if not Heroes.is_hero(hero):
		return cast.outline if cast else PackedVector2Array()
	var local := space().affine_inverse() * hero.global_transform
	return Transform2D(local.x, local.y, Vector2.ZERO) * Outlines.of_body(hero)


## Where the hero goes in the run that is shown.
func shown_path() -> PackedVector2Array:
	if chosen and chosen.run and chosen.path:
		return chosen.path
	return found.path if found.path != null else PackedVector2Array()


func has_news() -> bool:
	return found.write() != RectEditorMessages.RectNews.new().write()


func explore() -> void:
	if Heroes.may_be_scripted():
		var nodes := EditorInterface.get_selection().get_selected_nodes()
		var root := EditorInterface.get_edited_scene_root()
		if not is_scripted:
			forget()
		_start_scripted(false, str(root.get_path_to(nodes[0])) if nodes.size() == 1 else "")
		return
	var next := Heroes.choose(hero)
	if next != hero or next == null:
		forget()
	if next == null:
		found.error = Heroes.problem()
		changed.emit()
		return
	_hero_id = next.get_instance_id()
	_start(_templates.describe_level(Describe.world_of(hero)))


func stop() -> void:
	_link.stop()


## It ends the search's process too.
func clear() -> void:
	_link.close()
	forget()


## An idle process is kept, since the next search would have to wait for a new one.
func forget() -> void:
	if _link.is_searching:
		_link.close()
	found = RectEditorMessages.RectNews.new()
	outdated = RectEditorMessages.RectNews.new()
	chosen = null
	is_stale = false
	is_scripted = false
	cast = null
	_hero_id = 0
	_last_run = []
	_is_edited = false
	run_changed.emit()
	changed.emit()


func note_edit() -> void:
	if follows_edits or ((hero != null or is_scripted) and not is_stale):
		_is_edited = true


func _start(level: RectMessages.RectLevelDescription) -> void:
	var unrun: Array = found.unrun if found.unrun else []
	_outdate()
	found.unrun = unrun
	is_stale = false
	_digest = _digest_of(level)
	_link.start(
		RectEditorMessages.RectSearchOrder.new(
			level, _hero_id, _last_run, _copy.save().file, budget
		)
	)
	changed.emit()


func _start_scripted(confirms: bool, selected: String) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var keys := {}
	for node in Scene.subtree(root):
		for each: Node in [node] + (node.get_children(true) if node is TileMap else []):
			if each is CollisionObject2D or each is TileMapLayer or each is RectBody:
				keys[str(root.get_path_to(each))] = each.get_instance_id()
	var last := [cast.hero, cast.goal] if cast else ["", ""]
	var order := RectEditorMessages.RectScriptedOrder.new(
		_copy.save(), selected, last[0], last[1], confirms, OS.get_executable_path(), keys
	)
	_outdate()
	is_scripted = true
	is_stale = false
	_link.start(RectEditorMessages.RectSearchOrder.new(null, 0, _last_run, "", budget, order))
	changed.emit()


func _note_history() -> void:
	if is_scripted:
		note_edit()


func _digest_of(level: RectMessages.RectLevelDescription) -> int:
	return hash(var_to_bytes(level.write()))


func _outdate() -> void:
	if found.path != null:
		outdated.path = found.path
	if found.marks:
		outdated.marks = found.marks
	found = RectEditorMessages.RectNews.new()
	chosen = null
	run_changed.emit()


func _take(news: RectEditorMessages.RectNews) -> void:
	if is_stale:
		return
	var before := run()
	for field in news.get_property_list():
		if field.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and news.get(field.name) != null:
			found.set(field.name, news.get(field.name))
	if news.cast:
		cast = news.cast
		measured.emit()
	if news.is_done:
		outdated = RectEditorMessages.RectNews.new()
	if run():
		_last_run = run()
	if run() != before:
		run_changed.emit()
	changed.emit()
