extends CanvasLayer
## In a build that records, the button with which a play-tester saves what they have played.

const RectMessages := preload("messages.gd")
const Page := preload("page.gd")

const KEY := KEY_F9
const _MESSAGE_SECONDS := 10.0
const _NOTICE := "This build records your moves. Nothing is uploaded."
const _NOT_KEPT := "This browser does not keep plays. Save before you close or reload the page."
## A fingertip's size, in points.
const _HEIGHT := 44.0
const _WIDTH := 360.0
const _MARGIN := 8.0

var _save: Callable
var _message := Label.new()
var _timer := Timer.new()
var _has_warned := false


## `save` returns {ok, value, error}, where the value is a SavedPlay.
func _init(save := Callable()) -> void:
	_save = save
	name = "RectPlayTest"
	layer = 127
	process_mode = PROCESS_MODE_ALWAYS
	var button := Button.new()
	button.name = "Save"
	button.text = "Save play-test" + ("" if DisplayServer.is_touchscreen_available() else " (F9)")
	button.custom_minimum_size = Vector2(3 * _HEIGHT, _HEIGHT)
	button.focus_mode = Control.FOCUS_NONE  # or the jump key would press it
	button.size_flags_horizontal = Control.SIZE_SHRINK_END
	button.pressed.connect(_on_pressed)
	_message.name = "Message"
	_message.add_theme_font_size_override("font_size", 13)
	_message.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	var style := StyleBoxFlat.new()
	style.bg_color = Color("1d2230f0")
	style.set_content_margin_all(8)
	_message.add_theme_stylebox_override("normal", style)
	var rows := VBoxContainer.new()
	rows.name = "Rows"
	rows.mouse_filter = Control.MOUSE_FILTER_IGNORE
	rows.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	rows.add_child(button)
	rows.add_child(_message)
	add_child(rows)
	_timer.one_shot = true
	_timer.ignore_time_scale = true
	_timer.timeout.connect(_message.hide)
	add_child(_timer)


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	_fit()
	_say(_NOTICE)
	if OS.has_feature("web"):
		var watch := Timer.new()
		watch.autostart = true
		watch.timeout.connect(_check_storage)
		add_child(watch)
		_check_storage()


func _input(event: InputEvent) -> void:
	if event is InputEventKey and event.keycode == KEY and event.pressed and not event.echo:
		_on_pressed()


## It has one size on the screen, however the game is stretched to its window.
func _fit() -> void:
	var size := get_viewport().get_visible_rect().size
	var stretch := get_viewport().get_final_transform().get_scale().y
	var factor := maxf(DisplayServer.screen_get_scale() / stretch, size.y / 1080.0)
	if get_window().content_scale_mode == Window.CONTENT_SCALE_MODE_VIEWPORT:
		factor = maxf(factor, 0.6)  # or its letters would have too few pixels
	scale = Vector2(factor, factor)
	var width := minf(size.x / factor - 2 * _MARGIN, _WIDTH)
	$Rows.position = Vector2(size.x / factor - _MARGIN - width, _MARGIN)
	$Rows.size = Vector2(width, 0)


func _check_storage() -> void:
	if not _has_warned and not Page.keeps_plays():
		_has_warned = true
		_say((_message.text + " " if _message.visible else "") + _NOT_KEPT)


func _on_pressed() -> void:
	var answer: Dictionary = _save.call()
	var play := RectMessages.RectSavedPlay.read(answer.value)
	if not answer.ok:
		_say("Not saved: " + answer.error)
	elif OS.has_feature("web"):
		_say(Page.offer(play.file_name, play.content))
	else:
		_say(_write(play.file_name, play.content))


func _say(text: String) -> void:
	print("rectphys: ", text)
	_message.text = text
	_message.show()
	_timer.start(_MESSAGE_SECONDS)


func _write(file_name: String, content: PackedByteArray) -> String:
	# A Linux with no xdg-user-dir gives "." for every folder.
	var folders := [OS.get_system_dir(OS.SYSTEM_DIR_DOWNLOADS), OS.get_user_data_dir()]
	for folder: String in folders.filter(
		func(each: String) -> bool: return each.is_absolute_path()
	):
		var path := folder.path_join(file_name)
		var file := FileAccess.open(path, FileAccess.WRITE)
		if file == null:
			continue
		file.store_buffer(content)
		file.close()  # a full disk may show only now
		if FileAccess.get_size(path) == content.size():
			return "Saved. Send this file to the game's author: " + path
		DirAccess.remove_absolute(path)
	return "Not saved: %s cannot be written to. Check that the disk has room." % folders[-1]
