@tool
extends AcceptDialog
## Asks whether a level is seen from the side or from above, and for a new one's name.

const Pieces := preload("../parts/pieces.gd")
const Widgets := preload("../dock/widgets.gd")

var _name_row := HBoxContainer.new()
var _name := LineEdit.new()
var _problem: Label
var _answer: Callable


func _init() -> void:
	name = "ViewDialog"
	title = "Side View or Top-Down?"
	ok_button_text = "Cancel"
	var rows := VBoxContainer.new()
	var label := Label.new()
	label.text = "Name"
	_name_row.add_child(label)
	_name.name = "Name"
	_name.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_name_row.add_child(_name)
	rows.add_child(_name_row)
	var choices := HBoxContainer.new()
	_add_choice(choices, "Side View", "Things fall, and heroes jump.", "Hero", false)
	_add_choice(choices, "Top-Down", "Nothing falls: dungeons, tanks.", "Walker", true)
	rows.add_child(choices)
	_problem = Widgets.line(rows, "Problem")
	add_child(rows)


## `answer` gets whether it is top-down and the name, and returns what is wrong with them, or "".
## With no `suggested` name, none is asked for.
func ask(suggested: String, answer: Callable) -> void:
	_answer = answer
	_name.text = suggested
	_name_row.visible = not suggested.is_empty()
	_problem.text = ""
	reset_size()
	popup_centered()
	if suggested:
		_name.grab_focus()
		_name.select_all()


func _add_choice(
	row: Control, text: String, help: String, piece: String, is_top_down: bool
) -> void:
	var button := Widgets.button(row, text, "", _choose.bind(is_top_down))
	button.text += "\n" + help
	button.icon = Pieces.icon(piece)
	button.icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	button.vertical_icon_alignment = VERTICAL_ALIGNMENT_TOP
	button.custom_minimum_size = Vector2(240, 84) * EditorInterface.get_editor_scale()


func _choose(is_top_down: bool) -> void:
	_problem.text = _answer.call(is_top_down, _name.text)
	if _problem.text.is_empty():
		hide()
