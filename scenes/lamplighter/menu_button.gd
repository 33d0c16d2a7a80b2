extends Button
## Goes back to the menu.


func _ready() -> void:
	grab_focus()


func _pressed() -> void:
	get_tree().change_scene_to_file.call_deferred("res://scenes/menu.tscn")
