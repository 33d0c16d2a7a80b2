@tool
extends HBoxContainer
## The panel's row for recordings that play-testers sent back.

const TesterRecordings := preload("../preview/tester_recordings.gd")
const Widgets := preload("widgets.gd")

var _tester_recordings: TesterRecordings
var _dialog := EditorFileDialog.new()
var _close: Button
var _summary: RichTextLabel


func _init(tester_recordings: TesterRecordings) -> void:
	name = "Testers"
	_tester_recordings = tester_recordings
	Widgets.heading(self, "Testers")
	var tooltip := "Draw every recording in a folder over the level."
	Widgets.button(self, "Open Folder", tooltip, _dialog.popup_file_dialog)
	_close = Widgets.button(self, "Close", "Stop drawing them.", tester_recordings.open.bind(""))
	_summary = Widgets.message(self)
	_summary.name = "Summary"
	_dialog.name = "Dialog"
	_dialog.title = "Open a Folder of Play-Tests"
	_dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_DIR
	_dialog.dir_selected.connect(tester_recordings.open)
	add_child(_dialog)
	tester_recordings.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	_close.disabled = _tester_recordings.folder.is_empty()
	_summary.text = _tester_recordings.summary
