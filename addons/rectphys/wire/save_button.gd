extends CanvasLayer
## In a build that records, the button with which a play-tester saves what they have played.

const Messages := preload("messages.gd")

const KEY := KEY_F9
const _MESSAGE_SECONDS := 10.0

var _save: Callable
var _message := Label.new()
var _timer := Timer.new()


## `save` returns {ok, value, error}, where the value is a SavedPlay.
func _init(save := Callable()) -> void:
	_save = save
	name = "RectPlayTest"
	layer = 127
	process_mode = PROCESS_MODE_ALWAYS
	var button := Button.new()
	button.name = "Save"
	button.text = "Save play-test (F9)"
	button.tooltip_text = "This build records your moves. Nothing is sent anywhere."
	button.focus_mode = Control.FOCUS_NONE  # or the jump key would press it
	button.size_flags_horizontal = Control.SIZE_SHRINK_END
	button.pressed.connect(_on_pressed)
	_message.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	var style := StyleBoxFlat.new()
	style.bg_color = Color("1d2230f0")
	style.set_content_margin_all(8)
	_message.add_theme_stylebox_override("normal", style)
	_message.hide()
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


func _input(event: InputEvent) -> void:
	if event is InputEventKey and event.keycode == KEY and event.pressed and not event.echo:
		_on_pressed()


## A game of few pixels is stretched to its window, and this must not grow with it.
func _fit() -> void:
	var size := get_viewport().get_visible_rect().size
	var is_drawn_sharp := get_window().content_scale_mode != Window.CONTENT_SCALE_MODE_VIEWPORT
	var factor := size.y / 720.0 if is_drawn_sharp else maxf(size.y / 720.0, 0.6)
	scale = Vector2(factor, factor)
	$Rows.position = Vector2(8, 8)
	$Rows.size = Vector2(size.x / factor - 16, 0)


func _on_pressed() -> void:
	var answer: Dictionary = _save.call()
	var play := Messages.SavedPlay.read(answer.value)
	if not answer.ok:
		_message.text = "Not saved: " + answer.error
	elif OS.has_feature("web"):
		JavaScriptBridge.download_buffer(play.content, play.file_name)
		_message.text = "Send %s, from your downloads, to the game's author." % play.file_name
	else:
		_message.text = _write(play.file_name, play.content)
	print("rectphys: ", _message.text)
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
		if file != null and file.store_buffer(content):
			return "Saved. Send this file to the game's author: " + path
	return "Not saved: %s cannot be written to." % folders[-1]
