@icon("../icons/rect_hud.svg")
class_name RectHud
extends CanvasLayer
## Shows a level's hearts, lives and counts, says when it is won or lost, pauses and restarts it.
##
## Escape, P or a gamepad's Start pauses, and R restarts. On a touch screen it shows a stick, and a
## button for each thing that the first hero can do. It changes nothing in how the level plays.

## When the stick and the buttons show.
enum TouchControls {
	AUTO,  ## On a touch screen, until a key or a gamepad is used.
	ALWAYS,  ## With a mouse too, if the project emulates touch.
	NEVER,  ## The game has its own.
}

const _RectNumbers := preload("../wire/numbers.gd")
const _RectPlayers := preload("support/players.gd")
const _RectView := preload("support/hud_view.gd")
const _RectWorldSync := preload("../sync/world_sync.gd")
## In ticks. A behaviour may set health with no event.
const _RECT_STALE := 15
## In seconds. The keys of the last blow must not press a button.
const _RECT_PAUSE_AT_END := 0.6

## The world to show. With none, it is the one above this node, or else the scene's first.
@export var world: RectWorld
## The channels whose counts are shown, each by its name.
@export var channels := PackedStringArray()
## The scene that the Menu button goes to. With none, there is no such button.
@export_file("*.tscn", "*.scn") var menu_scene := ""
## Styles its labels, buttons and panel. The type "RectHud" has the colours "heart_color",
## "empty_heart_color" and "touch_color", the icons "heart" and "empty_heart", and the constants
## "heart_size" and "touch_size". "RectHudTitle" is a variation of Label.
@export var theme: Theme:
	set(value):
		theme = value
		if _rect_view != null:
			_rect_view.styled.theme = value

@export_group("Texts")
## What it says when a hero has reached a goal.
@export var won_text := "You won!"
## What it says when the last life, or a vital body, is gone.
@export var lost_text := "You lost"
## What it says in a pause.
@export var paused_text := "Paused"

@export_group("Touch")
## When the stick and the buttons show.
@export var touch_controls := TouchControls.AUTO
## More buttons, for what scripts read: each one's label, and its input action.
@export var touch_buttons: Dictionary[String, StringName] = {}

var _rect_view: _RectView
var _rect_is_touched := DisplayServer.is_touchscreen_available()
var _rect_has_paused := false
## The world's news and tick when it was last asked, and what it said.
var _rect_news := -1
var _rect_tick := 0
var _rect_health: Array[Vector2i] = []
var _rect_colors: Array[Color] = []
var _rect_lives := 0
var _rect_outcome := ""
var _rect_since_end := 0.0


# Everything hangs on notifications, because a subclass's `_ready` would replace one here.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			_rect_begin()
		NOTIFICATION_INTERNAL_PROCESS:
			_rect_update()
		NOTIFICATION_EXIT_TREE when _rect_has_paused:
			set_paused(false)


func _input(event: InputEvent) -> void:
	if event is InputEventScreenTouch:
		_rect_is_touched = true
	elif event is InputEventKey or event is InputEventJoypadButton:
		_rect_is_touched = false


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo() or not visible:
		return
	var key := KEY_NONE
	if event is InputEventKey:
		key = event.keycode if event.keycode else event.physical_keycode
	var is_start: bool = event is InputEventJoypadButton and event.button_index == JOY_BUTTON_START
	if key == KEY_R:
		get_viewport().set_input_as_handled()
		restart()
	elif (is_start or key == KEY_ESCAPE or key == KEY_P) and _rect_outcome.is_empty():
		get_viewport().set_input_as_handled()
		set_paused(not _rect_has_paused)


## "won" or "lost", as it is shown, or "" during play.
func get_outcome() -> String:
	return _rect_outcome


## Pauses the whole scene tree, or lets it go on.
func set_paused(is_paused: bool) -> void:
	_rect_has_paused = is_paused
	get_tree().paused = is_paused


## Loads afresh the saved scene that this is part of.
func restart() -> void:
	var level: Node = self
	while level.owner != null:
		level = level.owner
	set_paused(false)
	if level != self and level != get_tree().current_scene and level.scene_file_path:
		_rect_replace.call_deferred(level)
	elif get_tree().current_scene != null and get_tree().current_scene.scene_file_path:
		get_tree().reload_current_scene()
	else:
		push_error("rectphys: a RectHud can restart only a scene that was saved")


func _rect_begin() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	_rect_view = _RectView.new()
	_rect_view.styled.theme = theme
	_rect_view.pause_pressed.connect(func() -> void: set_paused(not _rect_has_paused))
	_rect_view.restart_pressed.connect(restart)
	_rect_view.leave_pressed.connect(_rect_leave)
	add_child(_rect_view, false, INTERNAL_MODE_FRONT)
	set_process_internal(true)


func _rect_leave() -> void:
	set_paused(false)
	get_tree().change_scene_to_file(menu_scene)


func _rect_replace(level: Node) -> void:
	var parent := level.get_parent()
	var index := level.get_index()
	var fresh: Node = load(level.scene_file_path).instantiate()
	fresh.name = level.name
	parent.remove_child(level)
	level.queue_free()
	parent.add_child(fresh)
	parent.move_child(fresh, index)


func _rect_find_world() -> RectWorld:
	var above := get_parent()
	while above != null and above is not RectWorld:
		var below := above.find_children("*", "RectWorld", true, false)
		if below:
			return below[0]
		above = above.get_parent()
	return above


func _rect_update() -> void:
	if not is_instance_valid(world):
		world = _rect_find_world()
	if world == null or not world.is_running():
		return
	var sync: _RectWorldSync = world.rectphys_sync
	if sync.news != _rect_news or absi(world.tick - _rect_tick) >= _RECT_STALE:
		_rect_ask(sync)
	var counts := PackedStringArray()
	if _rect_lives > 0 or world.starting_hero_lives > 0:
		counts.append("%s %d" % [tr("Lives"), _rect_lives])
	for channel in channels:
		counts.append("%s %d" % [tr(channel.capitalize()), world.channels[channel]])
	_rect_view.show_bar(_rect_health, _rect_colors, "    ".join(counts))
	_rect_has_paused = _rect_has_paused and get_tree().paused
	_rect_since_end = _rect_since_end + get_process_delta_time() if _rect_outcome else 0.0
	var is_leaving := sync.leaving != null and sync.leaving.is_valid()
	var may_choose := _rect_has_paused or _rect_since_end > _RECT_PAUSE_AT_END and not is_leaving
	var title: String = {"won": won_text, "lost": lost_text}.get(_rect_outcome, "")
	title = paused_text if _rect_has_paused else title
	_rect_view.show_notice(title, _rect_has_paused, may_choose, may_choose and menu_scene != "")
	var is_auto := touch_controls == TouchControls.AUTO and _rect_is_touched
	_rect_view.show_touch(is_auto or touch_controls == TouchControls.ALWAYS, _rect_outcome == "")


func _rect_ask(sync: _RectWorldSync) -> void:
	sync.catch_up()
	_rect_news = sync.news
	_rect_tick = world.tick
	var outcome: PackedFloat64Array = sync.link.port.ask(_RectNumbers.Question.OUTCOME)
	if outcome:
		_rect_lives = int(outcome[0])
		_rect_outcome = "lost" if outcome[1] else "won" if outcome[2] else ""
	var heroes := sync.heroes()
	_rect_health = []
	_rect_colors = []
	for hero: _RectWorldSync.RectBodyBinding in heroes:
		var health: PackedFloat64Array = sync.link.port.ask(_RectNumbers.Question.HEALTH, hero.slot)
		var player: int = hero.body.controller.player if heroes.size() > 1 else 0
		if health:
			_rect_health.append(Vector2i(int(health[0]), int(health[1])))
			_rect_colors.append(_RectPlayers.COLORS[player - 1] if player else Color.TRANSPARENT)
	_rect_choose_touch(heroes[0] if heroes else null)


func _rect_choose_touch(hero: _RectWorldSync.RectBodyBinding) -> void:
	var buttons: Dictionary[String, StringName] = {}
	var controller: RectController = hero.body.controller if hero != null else null
	if controller != null and controller.read_input:
		var action := func(role: String) -> StringName:
			return controller.rectphys_action(role, controller.get(role + "_action"))
		_rect_view.touch.moves.assign(["left", "right", "up", "down"].map(action))
		if &"jump_action" in controller:
			buttons["Jump"] = action.call("jump")
		if hero.is_armed:
			buttons["Attack"] = action.call("attack")
		if &"dash_distance" in controller and controller.dash_distance > 0.0:
			buttons["Dash"] = action.call("dash")
	buttons.merge(touch_buttons, true)
	_rect_view.touch.buttons = buttons
