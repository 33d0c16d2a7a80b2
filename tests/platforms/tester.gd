extends Node
## An autoload. With `-- --save`, it plays the platformer for a second, presses F9 and quits.
## With `-- --level`, it starts that level and says when it is under way.


func _ready() -> void:
	if "--level" in OS.get_cmdline_user_args():
		await _play(30)
		print("30 ticks are played")
	if "--save" in OS.get_cmdline_user_args():
		await _play(60)
		print("engine mode: ", RectWorld.get_engine_mode())
		var press := InputEventKey.new()
		press.keycode = KEY_F9
		press.pressed = true
		get_tree().root.push_input(press)
		get_tree().quit()


func _play(ticks: int) -> void:
	get_tree().change_scene_to_file.call_deferred("res://scenes/platformer.tscn")
	await get_tree().scene_changed
	while get_tree().current_scene.get_node("World").tick < ticks:
		await get_tree().physics_frame
