extends Node2D
## A game that announces its first tick, prints where its crate is after a second, and quits.

var _has_ticked := false


func _physics_process(_delta: float) -> void:
	if $World.tick > 0 and not _has_ticked:
		_has_ticked = true
		print("first tick")
	if $World.tick >= 60:
		print("engine mode: ", RectWorld.get_engine_mode())
		print("crate at ", $World/Crate.position)
		get_tree().quit()
