extends Control
## Starts one of the games. With `-- --autoplay` on the command line, a script plays them all.

const Autoplay := preload("../autoplay/autoplay.gd")


func _ready() -> void:
	for button: Button in $Games.get_children():
		var start := get_tree().change_scene_to_file.bind(button.get_meta(&"scene"))
		button.pressed.connect(start, CONNECT_DEFERRED)  # until a finger's tap is over
	$Games.get_child(0).grab_focus()
	if "--autoplay" in OS.get_cmdline_user_args():
		get_tree().root.add_child.call_deferred(Autoplay.new())
