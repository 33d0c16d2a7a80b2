extends Node2D
## What the games share: a status line, winning and losing, restarting and leaving.

## The keys of this game, shown at the foot of the screen.
@export var help := ""

## Empty during play, then "won" or "lost".
var outcome := ""
var reason := ""

@onready var world: RectWorld = $World
@onready var status: Label = $Hud/Status


func _enter_tree() -> void:
	$Hud/Help.text = help + "    R: restart    Esc: menu    F3: shapes"


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).keycode:
		KEY_R:
			get_tree().change_scene_to_file(scene_file_path)
		KEY_ESCAPE:
			get_tree().change_scene_to_file("res://scenes/menu.tscn")
		KEY_F3:
			world.debug_draw = not world.debug_draw


func end(won: bool, why: String) -> void:
	if outcome.is_empty():
		outcome = "won" if won else "lost"
		reason = why
		$Hud/Banner.text = "%s\nPress R to play again" % why
		world.set_deferred("process_mode", PROCESS_MODE_DISABLED)
