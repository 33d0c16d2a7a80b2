extends Node
## An autoload. With `-- --save`, it plays the platformer for a second, presses F9 and quits.


func _ready() -> void:
	if "--save" in OS.get_cmdline_user_args():
		get_tree().change_scene_to_file.call_deferred("res://scenes/platformer.tscn")
		await get_tree().scene_changed
		while get_tree().current_scene.get_node("World").tick < 60:
			await get_tree().physics_frame
		print("engine mode: ", RectWorld.get_engine_mode())
		var press := InputEventKey.new()
		press.keycode = KEY_F9
		press.pressed = true
		get_tree().root.push_input(press)
		get_tree().quit()
