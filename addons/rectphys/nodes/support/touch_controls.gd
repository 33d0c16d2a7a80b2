extends Control
## A stick and buttons for a touch screen. They press input actions, as keys do.

const Letterbox := preload("letterbox.gd")

## Of the stick's radius: how far a thumb must go before it steers.
const _DEAD_ZONE := 0.25
## The sine of a sixteenth of a turn, so that the stick has eight even ways.
const _LEAN := 0.383
const _STICK := -1

## The actions for left, right, up and down.
var moves: Array[StringName] = [&"ui_left", &"ui_right", &"ui_up", &"ui_down"]
## By label, the action of each button.
var buttons: Dictionary[String, StringName] = {}:
	set(value):
		if value != buttons:
			let_go()
			buttons = value

## By finger: the number of its button, or _STICK.
var _fingers: Dictionary[int, int] = {}
var _origin := Vector2.ZERO
var _thumb := Vector2.ZERO
var _held: Array[StringName] = []
var _letterbox := Letterbox.new()
## What the controls were last laid out for.
var _window_size := Vector2i.ZERO


func _init() -> void:
	name = "Touch"
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_APPLICATION_FOCUS_OUT, NOTIFICATION_RESIZED:
			let_go()
		NOTIFICATION_EXIT_TREE, NOTIFICATION_VISIBILITY_CHANGED:
			let_go()
			_letterbox.hide()
			_window_size = Vector2i.ZERO


## They go below the game where there is room, so that no thumb covers it.
func _process(_delta: float) -> void:
	if not is_visible_in_tree() or get_window().size == _window_size:
		return
	_window_size = get_window().size
	var spare := Letterbox.height_below(self)
	offset_bottom = spare if spare > get_viewport_rect().size.x * 0.4 else 0.0
	_letterbox.hide()
	if offset_bottom > 0.0:
		_letterbox.show_canvas_of(self)


func _unhandled_input(event: InputEvent) -> void:
	var touch := event as InputEventScreenTouch
	if touch != null and touch.pressed and is_visible_in_tree():
		_begin(touch.index, (make_input_local(touch) as InputEventScreenTouch).position)


# A finger that is down is followed over any other control too.
func _input(event: InputEvent) -> void:
	if not (event is InputEventScreenTouch or event is InputEventScreenDrag):
		return
	if event.index not in _fingers:
		return
	var place: Vector2 = make_input_local(event).position
	if event is InputEventScreenTouch:
		_fingers.erase(event.index)
	elif _fingers[event.index] == _STICK:
		_thumb = place
	elif _button_at(place) != _STICK:
		_fingers[event.index] = _button_at(place)
	_press()


func _draw() -> void:
	var color := get_theme_color(&"touch_color", &"RectHud")
	var radius := _side() * 0.75
	if offset_bottom > 0.0:
		draw_rect(Rect2(0, size.y - offset_bottom, size.x, offset_bottom + 1), Color.BLACK)
	var is_steered := _STICK in _fingers.values()
	var middle := _origin if is_steered else place_of_stick()
	_draw_disc(middle, radius, color, false)
	var lean := (_thumb - _origin).limit_length(radius * 0.6) if is_steered else Vector2.ZERO
	draw_circle(middle + lean, radius * 0.4, color)
	var font_size := get_theme_default_font_size()
	for index in buttons.size():
		var place := place_of_button(index)
		_draw_disc(place, _side() / 2, color, index in _fingers.values())
		var corner := place + Vector2(-_side(), font_size * 0.35)
		var label := tr(buttons.keys()[index])
		var centred := HORIZONTAL_ALIGNMENT_CENTER
		draw_string(get_theme_default_font(), corner, label, centred, 2 * _side(), font_size)


func place_of_stick() -> Vector2:
	return Vector2(_side() * 1.1, _foot() - _side())


## They go round the bottom right corner.
func place_of_button(index: int) -> Vector2:
	@warning_ignore("integer_division")
	var step := Vector2(1.15 * (index % 2), 1.15 * (index / 2) - 0.3 * (index % 2))
	return Vector2(size.x, _foot()) - (Vector2(0.75, 1.05) + step) * _side()


func let_go() -> void:
	_fingers.clear()
	_press()


func _side() -> float:
	return get_theme_constant(&"touch_size", &"RectHud")


## A phone's own gestures are along its bottom edge.
func _foot() -> float:
	return size.y - maxf(offset_bottom - 2.5 * _side(), 0.0) / 2


func _draw_disc(middle: Vector2, radius: float, color: Color, is_down: bool) -> void:
	draw_circle(middle, radius, color if is_down else Color(0.1, 0.11, 0.17, color.a))
	draw_circle(middle, radius, color, false, radius / 20)


func _button_at(place: Vector2) -> int:
	var nearest := _STICK
	var least := _side() * 0.9
	for index in buttons.size():
		if place.distance_to(place_of_button(index)) < least:
			least = place.distance_to(place_of_button(index))
			nearest = index
	return nearest


## The stick comes to a thumb that lands anywhere else on the left.
func _begin(finger: int, place: Vector2) -> void:
	if _button_at(place) != _STICK:
		_fingers[finger] = _button_at(place)
	elif place.x < size.x / 2 and _STICK not in _fingers.values():
		_fingers[finger] = _STICK
		_origin = place_of_stick() if place.distance_to(place_of_stick()) < _side() else place
		_thumb = place
	_press()


func _press() -> void:
	var wanted: Array[StringName] = []
	for number: int in _fingers.values():
		if number != _STICK:
			wanted.append(buttons.values()[number])
		elif _thumb.distance_to(_origin) > _side() * 0.75 * _DEAD_ZONE:
			var way := _origin.direction_to(_thumb)
			var leans := [-way.x, way.x, -way.y, way.y]
			for index in range(4).filter(func(at: int) -> bool: return leans[at] > _LEAN):
				wanted.append(moves[index])
	for action in _held + wanted:
		if (action in _held) != (action in wanted) and InputMap.has_action(action):
			var event := InputEventAction.new()
			event.action = action
			event.pressed = action in wanted
			Input.parse_input_event(event)
	_held = wanted
	queue_redraw()
