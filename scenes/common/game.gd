extends Node2D
## What the games share beside their RectHud: a line of help, and how the game ended.

## The keys of this game, shown at the foot of the screen.
@export var help := ""

## Empty during play, then "won" or "lost".
var outcome := ""

@onready var world: RectWorld = $World
@onready var hud: RectHud = $Hud
@onready var status: Label = $Hud/Status


func _enter_tree() -> void:
	$Hud/Help.text = help + "    R: restart    Esc: pause    F3: shapes"
	$Hud/Help.visible = not DisplayServer.is_touchscreen_available()
	$World.level_finished.connect(_end.bind("won").unbind(3))
	$World.level_was_lost.connect(_end.bind("lost").unbind(2))


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and event.keycode == KEY_F3:
		world.debug_draw = not world.debug_draw


func _end(how: String) -> void:
	outcome = how
