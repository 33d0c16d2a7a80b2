extends Node

const PACE := 140.0

var visits := 0


func _ready() -> void:
	FileAccess.open("user://save.txt", FileAccess.WRITE).store_string("played")
	FileAccess.open("res://scribble.txt", FileAccess.WRITE).store_string("played")


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("leave"):
		get_tree().quit()
