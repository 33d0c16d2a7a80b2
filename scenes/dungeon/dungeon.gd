extends "../common/game.gd"
## Beat every slime to open the door, then take the stairs.

const Knight := preload("knight.gd")

var _door_opened := false

@onready var _hero: Knight = $World/Hero


func _ready() -> void:
	get_tree().call_group("slimes", "hunt", _hero)


func _physics_process(_delta: float) -> void:
	var slimes := get_tree().get_node_count_in_group("slimes")
	status.text = "Hearts %d    Slimes %d" % [_hero.hearts, slimes]
	if _hero.hearts <= 0:
		end(false, "The slimes got you")
	elif slimes == 0 and not _door_opened:
		_door_opened = true
		var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property($World/Door, "position:y", -32.0, 0.8).as_relative()
		tween.parallel().tween_property($World/Door, "modulate:a", 0.0, 0.8)


func _on_stairs_entered(_other: Node2D) -> void:
	end(true, "You found the way out")
