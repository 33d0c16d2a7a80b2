@tool
extends Node
## Explores the edited scene, keeps what was found, and knows when an edit has outdated it.

signal changed
## Another run was found, or the last one no longer holds.
signal run_changed

const Describe := preload("../../sync/describe.gd")
const Heroes := preload("heroes.gd")
const SearchLink := preload("search_link.gd")

## What is drawn stays, dimmed, until the next search has its own.
const _MARKS := ["area", "border", "unreached", "traps", "tight", "path"]

## Its "seconds", or "states" for the same result on any machine.
var budget := {"seconds": 30}
var follows_edits := false
## The entries that exploration.py describes, for the level as it is now.
var found := {}
## The marks of an earlier search, until this one has made its own.
var outdated := {}
## Whether the level was edited after the search.
var is_stale := false
var hero: RectBody:
	get:
		return instance_from_id(_hero_id) as RectBody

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
	var level := Describe.level(Describe.world_of(hero)).write() if Heroes.is_hero(hero) else []
	if hash(var_to_bytes(level)) == _digest:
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
	return found.get("run", [])


func explore() -> void:
	var chosen := Heroes.choose(hero)
	if chosen != hero or chosen == null:
		clear()
	if chosen == null:
		found = {"error": Heroes.problem()}
		changed.emit()
		return
	_hero_id = chosen.get_instance_id()
	_start(Describe.level(Describe.world_of(hero)).write())


func stop() -> void:
	_link.stop()


func clear() -> void:
	_link.close()
	found = {}
	outdated = {}
	is_stale = false
	_hero_id = 0
	_last_run = []
	_is_edited = false
	run_changed.emit()
	changed.emit()


func note_edit() -> void:
	if follows_edits or (hero != null and not is_stale):
		_is_edited = true


func _start(level: Array) -> void:
	var unrun: Array = found.get("unrun", [])
	_outdate()
	found = {"unrun": unrun}
	is_stale = false
	_digest = hash(var_to_bytes(level))
	var order := {"level": level, "hero": _hero_id, "previous": _last_run, "scene": _save_copy()}
	_link.start(order.merged(budget))
	changed.emit()


func _outdate() -> void:
	for key: String in _MARKS:
		if key in found:
			outdated[key] = found[key]
	found = {}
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


func _take(news: Dictionary) -> void:
	if is_stale:
		return
	var before := run()
	found.merge(news, true)
	if "done" in news:
		outdated = {}
	if run():
		_last_run = run()
	if run() != before:
		run_changed.emit()
	changed.emit()
