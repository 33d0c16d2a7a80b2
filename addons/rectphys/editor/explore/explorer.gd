@tool
extends Node
## Explores the edited scene, keeps what was found, and knows when an edit has outdated it.

signal changed
## Another run is shown, or the last one no longer holds.
signal run_changed

const Describe := preload("../../sync/describe.gd")
const EditorMessages := preload("../wire/messages.gd")
const Heroes := preload("heroes.gd")
const Messages := preload("../../wire/messages.gd")
const SearchLink := preload("search_link.gd")
const Templates := preload("../../sync/templates.gd")

var budget := EditorMessages.Budget.new(30)
var follows_edits := false
## All the news of the level as it is now.
var found := EditorMessages.News.new()
## The path and the marks of an earlier search, drawn dimmed until this one has made its own.
var outdated := EditorMessages.News.new()
## Whether the level was edited after the search.
var is_stale := false
## The line of the findings that was clicked last, or null.
var chosen: EditorMessages.Finding
var hero: RectBody:
	get:
		return instance_from_id(_hero_id) as RectBody

var _templates := Templates.new()
var _link := SearchLink.new()
var _hero_id := 0
var _last_run := []
var _digest := 0
var _is_edited := false
var _folder: DirAccess


func _init() -> void:
	add_child(_link)
	_link.reported.connect(_take)


func _process(_delta: float) -> void:
	# A drag or a stroke of tiles is one edit.
	if not _is_edited or Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		return
	_is_edited = false
	if not Heroes.is_hero(hero) and follows_edits:
		explore()
		return
	var level := _templates.describe_level(Describe.world_of(hero)) if Heroes.is_hero(hero) else null
	if level and _digest_of(level) == _digest:
		return
	if follows_edits:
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
func shown_fix() -> EditorMessages.Finding:
	if chosen and chosen.edits:
		return chosen
	for finding: EditorMessages.Finding in found.marks.findings if found.marks else []:
		if finding.edits:
			return finding
	return null


func choose(finding: EditorMessages.Finding) -> void:
	chosen = finding
	run_changed.emit()
	changed.emit()


## After an edit that this run is known to suit.
func explore_again(first_try: Array) -> void:
	_last_run = first_try
	_start(_templates.describe_level(Describe.world_of(hero)))


func has_news() -> bool:
	return found.write() != EditorMessages.News.new().write()


func explore() -> void:
	var next := Heroes.choose(hero)
	if next != hero or next == null:
		clear()
	if next == null:
		found.error = Heroes.problem()
		changed.emit()
		return
	_hero_id = next.get_instance_id()
	_start(_templates.describe_level(Describe.world_of(hero)))


func stop() -> void:
	_link.stop()


func clear() -> void:
	_link.close()
	found = EditorMessages.News.new()
	outdated = EditorMessages.News.new()
	chosen = null
	is_stale = false
	_hero_id = 0
	_last_run = []
	_is_edited = false
	run_changed.emit()
	changed.emit()


func note_edit() -> void:
	if follows_edits or (hero != null and not is_stale):
		_is_edited = true


func _start(level: Messages.LevelDescription) -> void:
	var unrun: Array = found.unrun if found.unrun else []
	_outdate()
	found.unrun = unrun
	is_stale = false
	_digest = _digest_of(level)
	_link.start(EditorMessages.SearchOrder.new(level, _hero_id, _last_run, _save_copy(), budget))
	changed.emit()


func _digest_of(level: Messages.LevelDescription) -> int:
	return hash(var_to_bytes(level.write()))


func _outdate() -> void:
	if found.path != null:
		outdated.path = found.path
	if found.marks:
		outdated.marks = found.marks
	found = EditorMessages.News.new()
	chosen = null
	run_changed.emit()


## The engine's scene reader knows which scripts and animations bear on play.
func _save_copy() -> String:
	if _folder == null:
		_folder = DirAccess.create_temp("rectphys")
	var path := _folder.get_current_dir().path_join("explored.tscn")
	var scene := PackedScene.new()
	scene.pack(EditorInterface.get_edited_scene_root())
	ResourceSaver.save(scene, path)
	return path


func _take(news: EditorMessages.News) -> void:
	if is_stale:
		return
	var before := run()
	for field in news.get_property_list():
		if field.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and news.get(field.name) != null:
			found.set(field.name, news.get(field.name))
	if news.is_done:
		outdated = EditorMessages.News.new()
	if run():
		_last_run = run()
	if run() != before:
		run_changed.emit()
	changed.emit()
