@tool
@icon("../icons/rect_patrol.svg")
class_name RectPatrol
extends RectController
## Walks with no input and turns at walls, as a [member RectBody.controller]. Its body is no hero.

# generated: Patrol enums
## The direction that it starts in.
enum Direction {
	RIGHT,  ## To the right.
	LEFT,  ## To the left.
	DOWN,  ## Down the screen, ignoring gravity.
	UP,  ## Up the screen, ignoring gravity.
}
# end generated

# generated: Patrol settings
## How fast it walks.
@export_range(0, 400, 1, "or_greater", "suffix:px/s") var speed := 40.0:
	set(value):
		speed = value
		emit_changed()
## The direction that it starts in.
@export var direction := Direction.RIGHT:
	set(value):
		direction = value
		emit_changed()
## It turns back where its floor ends.
@export var turn_at_ledges := false:
	set(value):
		turn_at_ledges = value
		emit_changed()
## It picks a random direction at each wall, and about once a second. Without gravity, it can go up
## and down too.
@export var wander := false:
	set(value):
		wander = value
		emit_changed()
# end generated


func rectphys_takes_input() -> bool:
	return false


func rectphys_read_input() -> Vector3:
	return Vector3.ZERO
