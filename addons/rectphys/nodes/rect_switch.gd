@tool
# generated: Switch part
@icon("../icons/rect_switch.svg")
class_name RectSwitch
extends RectPart
## Adds 1 to a channel while it is on. Any dynamic body presses it.

## When it is on.
enum Mode {
	HOLD,  ## While it is pressed.
	TOGGLE,  ## From one press to the next.
	TIMED,  ## While it is pressed, and for [member time] after.
	ONCE,  ## For ever, after the first press.
}

## The channel that it adds 1 to.
@export var channel := "door":
	set(value):
		channel = value
		emit_changed()
## When it is on.
@export var mode := Mode.HOLD:
	set(value):
		mode = value
		emit_changed()
## How long a timed switch stays on.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var time := 3.0:
	set(value):
		time = value
		emit_changed()
## The sides from which it is pressed. They turn with the body.
@export_flags("Left", "Right", "Top", "Bottom") var sides := 15:
	set(value):
		sides = value
		emit_changed()
# end generated
