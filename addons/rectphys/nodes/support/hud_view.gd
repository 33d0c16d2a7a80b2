extends Control
## The controls of a RectHud: a bar along the top, a notice with buttons, and those for touch.

signal pause_pressed
signal restart_pressed
signal leave_pressed

const RectHearts := preload("hud_hearts.gd")
const HudTheme := preload("hud_theme.gd")
const TouchControls := preload("touch_controls.gd")

## The default Theme is made for a screen whose shorter side is this long, and scaled for others.
const _SIDE := 272.0
## Upright, a phone shows the whole width of the game, so its pixels are small.
const _UPRIGHT_WIDTH := 320.0

var touch := TouchControls.new()
## The game's Theme goes here, over the default one.
var styled := Control.new()

var _bar := HFlowContainer.new()
var _hearts: Array[RectHearts] = []
var _counts := Label.new()
var _pause := Button.new()
var _notice := CenterContainer.new()
var _title := Label.new()
var _resume := Button.new()
var _restart := Button.new()
var _leave := Button.new()
var _unit := 0.0


func _init() -> void:
	_cover(self, null)
	_cover(styled, self)
	styled.add_child(touch)
	var margin := MarginContainer.new()
	margin.mouse_filter = MOUSE_FILTER_IGNORE
	margin.set_anchors_preset(PRESET_TOP_WIDE)
	styled.add_child(margin)
	var top := HBoxContainer.new()
	top.mouse_filter = MOUSE_FILTER_IGNORE
	margin.add_child(top)
	_bar.mouse_filter = MOUSE_FILTER_IGNORE
	_bar.size_flags_horizontal = SIZE_EXPAND_FILL
	_bar.size_flags_vertical = SIZE_SHRINK_BEGIN
	top.add_child(_bar)
	_counts.name = "Counts"
	_bar.add_child(_counts)
	_add_button(top, _pause, "Pause", pause_pressed)
	_pause.text = "II"
	_pause.focus_mode = FOCUS_NONE
	_pause.size_flags_vertical = SIZE_SHRINK_BEGIN
	top.move_child(_pause, 0)  # a play-test has its own button on the right
	_build_notice()
	show_touch(false, false)


func _process(_delta: float) -> void:
	var is_upright := get_window().size.y > get_window().size.x
	var unit := size.x / _UPRIGHT_WIDTH if is_upright else minf(size.x, size.y) / _SIDE
	if unit != _unit and unit > 0.0:
		_unit = unit
		theme = HudTheme.make(unit)


## Each of `health` is what is left and the most, and each of `colors` is its player's.
func show_bar(health: Array[Vector2i], colors: Array[Color], counts: String) -> void:
	while _hearts.size() < health.size():
		_hearts.append(RectHearts.new())
		_bar.add_child(_hearts[-1])
		_bar.move_child(_counts, -1)
	for index in _hearts.size():
		_hearts[index].visible = index < health.size()
		if index < health.size():
			_hearts[index].show_health(health[index], colors[index])
	_counts.text = counts


## With no title there is no notice.
func show_notice(title: String, may_resume: bool, may_restart: bool, may_leave: bool) -> void:
	if title == _title.text and may_restart == _restart.visible:
		return
	_title.text = title
	_notice.visible = not title.is_empty()
	_resume.visible = may_resume
	_restart.visible = may_restart
	_leave.visible = may_leave
	if title and (may_resume or may_restart):
		(_resume if may_resume else _restart).grab_focus()


func show_touch(is_wanted: bool, may_pause: bool) -> void:
	touch.visible = is_wanted and not _notice.visible
	_pause.visible = touch.visible and may_pause


func _cover(control: Control, parent: Control) -> void:
	control.mouse_filter = MOUSE_FILTER_IGNORE
	control.set_anchors_preset(PRESET_FULL_RECT)
	if parent != null:
		parent.add_child(control)


func _build_notice() -> void:
	_cover(_notice, styled)
	_notice.hide()
	var panel := PanelContainer.new()
	_notice.add_child(panel)
	var rows := VBoxContainer.new()
	panel.add_child(rows)
	_title.name = "Title"
	_title.theme_type_variation = &"RectHudTitle"
	_title.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	rows.add_child(_title)
	var choices := HBoxContainer.new()
	choices.alignment = BoxContainer.ALIGNMENT_CENTER
	rows.add_child(choices)
	_add_button(choices, _resume, "Resume", pause_pressed)
	_add_button(choices, _restart, "Restart", restart_pressed)
	_add_button(choices, _leave, "Menu", leave_pressed)


func _add_button(parent: Control, button: Button, label: String, pressed: Signal) -> void:
	button.name = label
	button.text = label
	# A scene that goes before the tap is over has Godot log an error.
	button.pressed.connect(pressed.emit, CONNECT_DEFERRED)
	parent.add_child(button)
