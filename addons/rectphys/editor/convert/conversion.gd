@tool
extends ConfirmationDialog
## Runs `rectphys convert`: shows its report, and converts once that is confirmed.

## A conversion was made or taken back, or could not be.
signal finished

const RectCommand := preload("../command.gd")
const RectInterpreter := preload("../../wire/interpreter.gd")
const Reloader := preload("reloader.gd")

const _TYPES := ["CollisionObject2D", "RayCast2D", "ShapeCast2D"]
## By the kind of entry.
const _SECTIONS := {
	"need": "Needs torque or joints, which rectphys does not have",
	"stop": "Needs you, or the game will not run",
	"edit": "Needs you",
	"lost": "Cannot be kept",
	"note": "Differs, or was changed for you",
}

var is_busy := false

var _report := RichTextLabel.new()
## It is below the report, so that it shows however long that is.
var _verdict := Label.new()
var _only := PackedStringArray()
var _on_confirmed: Callable


func _init() -> void:
	name = "Conversion"
	title = "Convert to rectphys"
	dialog_hide_on_ok = false
	_report.name = "Report"
	_report.selection_enabled = true
	_report.meta_clicked.connect(_open)
	_report.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_verdict.name = "Verdict"
	_verdict.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_verdict.custom_minimum_size.x = 400  # or it first wraps at no width, and stretches the dialog
	var column := VBoxContainer.new()
	column.name = "Text"
	column.add_child(_report)
	column.add_child(_verdict)
	add_child(column)
	confirmed.connect(func() -> void: _on_confirmed.call())


static func is_convertible(node: Node) -> bool:
	return _TYPES.any(node.is_class)


## Lists what converting these nodes would do. With none, it is for the whole project.
func propose(nodes: Array[Node] = []) -> void:
	var root := EditorInterface.get_edited_scene_root()
	if is_busy:
		return
	if nodes and root.scene_file_path.is_empty():
		_say("Save this scene first.")
		return
	_only = []
	for node in nodes:
		_only += PackedStringArray(
			["--only", "%s::%s" % [root.scene_file_path, root.get_path_to(node)]]
		)
	EditorInterface.save_all_scenes()
	var result := await _run("Reading the project.", _only + PackedStringArray(["--dry-run"]))
	if "files" in result:
		var count: int = result.files.size()
		var heading := "%d files will change, and each is backed up first." % count
		_show(heading if count else "There is nothing to convert.", result)
		if count:
			_offer("Convert" if result.will_run else "Convert Anyway", _convert)
	finished.emit()


## Asks whether to put back the files of the last conversion.
func propose_undo() -> void:
	_say("Put back every file of the last conversion? A copy is kept of any that you edited since.")
	_offer("Put Back", _undo)


func _convert() -> void:
	var history := EditorInterface.get_editor_undo_redo()
	if await _apply(_only):
		history.create_action("Convert to rectphys", UndoRedo.MERGE_DISABLE, self)
		history.force_fixed_history()
		history.add_do_method(self, &"_apply", _only)
		history.add_undo_method(self, &"_undo")
		history.commit_action(false)


func _apply(only: PackedStringArray) -> bool:
	var result := await _change("Converting.", only + PackedStringArray(["--force"]))
	if "files" in result:
		_show("Converted. The old files are in %s." % result.backup, result)
		print(result.text)
	finished.emit()
	return result.get("backup") != null


func _undo() -> void:
	var result := await _change("Putting the files back.", ["--undo"])
	if "files" in result:
		_say(result.text)
	finished.emit()


## No scene is open while its file changes, so none can be saved over it.
func _change(doing: String, options: PackedStringArray) -> Dictionary:
	if is_busy:
		return {}
	is_busy = true
	await get_tree().process_frame  # Scenes cannot be closed in the middle of an undo.
	EditorInterface.save_all_scenes()
	var reloader := Reloader.new()
	reloader.close_scenes()
	var result := await _run(doing, options)
	is_busy = true
	await reloader.reopen(result.get("files", []))
	is_busy = false
	return result


## The command's result. It has `files` unless it failed, which the dialog then tells.
func _run(doing: String, options: PackedStringArray) -> Dictionary:
	is_busy = true
	_say(doing)
	get_ok_button().disabled = true
	var arguments: PackedStringArray = ["-X", "utf8", "-m", "rectphys", "convert", "--json"]
	arguments.append_array(["--in-editor", "--godot", OS.get_executable_path()])
	arguments.append_array(options + PackedStringArray([RectInterpreter.project_folder()]))
	var command := RectCommand.new(RectInterpreter.locate(RectInterpreter.find().path), arguments)
	while command.is_running():
		command.poll()
		await get_tree().process_frame
	is_busy = false
	var json := JSON.new()
	var printed := "\n".join(
		command.lines.slice(command.lines.find("{"), command.lines.rfind("}") + 1)
	)
	var result: Dictionary = json.data if json.parse(printed) == OK else {}
	if "files" not in result:
		var advice := "%s\nIf the engine is not set up, press Set up." % command.last_line()
		_say("Nothing was converted: %s" % result.get("error", advice))
	return result


func _say(text: String) -> void:
	_report.clear()
	_verdict.hide()
	_report.add_text(text)
	_offer("Close", hide)
	if not visible:
		popup_centered(Vector2(860, 460) * EditorInterface.get_editor_scale())


func _offer(text: String, action: Callable) -> void:
	ok_button_text = text
	get_ok_button().disabled = false
	get_cancel_button().visible = text != "Close"
	_on_confirmed = action


func _show(heading: String, result: Dictionary) -> void:
	_say(heading)
	for type: String in result.nodes:
		_report.add_text("\n    %d %s" % [result.nodes[type], type])
	var colour := "warning_color" if result.edits else "success_color"
	_verdict.add_theme_color_override(
		"font_color", get_theme_color(colour if result.will_run else "error_color", "Editor")
	)
	_verdict.text = result.verdict
	_verdict.show()
	for key: String in _SECTIONS:
		var groups := {}
		for entry: Dictionary in result.edits + result.lost + result.notes:
			if entry.kind == key:
				groups.get_or_add(entry.message, []).append(entry)
		if groups:
			_report.push_bold()
			_report.add_text("\n\n" + _SECTIONS[key])
			_report.pop()
		for message: String in groups:
			_report.add_text("\n" + message)
			for entry: Dictionary in groups[message]:
				_report.add_text("\n    ")
				_report.push_meta(entry)
				_report.add_text("%s:%d" % [entry.file, entry.line])
				_report.pop()
				_report.add_text("  " + entry.subject)


func _open(entry: Dictionary) -> void:
	if entry.file.ends_with(".gd"):
		EditorInterface.edit_script(load(entry.file), int(entry.line))
		EditorInterface.set_main_screen_editor("Script")
	elif entry.file.ends_with(".tscn") and ResourceLoader.exists(entry.file):
		EditorInterface.open_scene_from_path(entry.file)
