@tool
extends HBoxContainer
## The panel's tab for the designer's last play-test, and for those that testers sent back.

const RectTestPlay := preload("../preview/play_test.gd")
const RectTesterRecordings := preload("../preview/tester_recordings.gd")
const Widgets := preload("widgets.gd")

const _HELP := (
	"Each game that you run from the editor is recorded. Show Trail draws the last one.\n"
	+ "Open Folder draws all the recordings that your testers sent back."
)

var _play_test: RectTestPlay
var _testers: RectTesterRecordings
var _dialog := EditorFileDialog.new()
var _close: Button
var _summary: RichTextLabel


func _init(play_test: RectTestPlay, testers: RectTesterRecordings) -> void:
	name = "Play-tests"
	_play_test = play_test
	_testers = testers
	var buttons := Widgets.column(self)
	var tooltip := "Draw the whole of the last play-test over the level."
	Widgets.button(buttons, "Show Trail", tooltip, play_test.show_all)
	tooltip = "Draw every recording in a folder over the level."
	Widgets.button(buttons, "Open Folder", tooltip, _dialog.popup_file_dialog)
	_close = Widgets.button(buttons, "Close Folder", "Stop drawing them.", testers.open.bind(""))
	add_child(VSeparator.new())
	_summary = Widgets.message(self, "Summary")
	_dialog.name = "Dialog"
	_dialog.title = "Open a Folder of Play-Tests"
	_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_DIR
	_dialog.dir_selected.connect(testers.open)
	add_child(_dialog)
	play_test.changed.connect(_refresh)
	testers.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	_close.disabled = _testers.folder.is_empty()
	var seconds := _play_test.last_tick / _play_test.tick_rate
	var length := "Your last play-test took %.1f s." % seconds if _play_test.is_open else ""
	var lines := [length, _play_test.notice, _testers.summary].filter(
		func(text: String) -> bool: return text != ""
	)
	_summary.text = "\n".join(lines) if lines else _HELP
