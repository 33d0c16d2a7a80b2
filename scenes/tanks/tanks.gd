extends "../common/game.gd"
## Destroy the three red tanks. Shells break bricks and ricochet off steel.

const Tank := preload("tank.gd")

@onready var _hero: Tank = $World/Hero


func _ready() -> void:
	get_tree().call_group("enemies", "hunt", _hero)


func _physics_process(_delta: float) -> void:
	var enemies := get_tree().get_node_count_in_group("enemies")
	status.text = "Armour %d    Enemies %d" % [_hero.armour, enemies]
	if _hero.armour <= 0:
		end(false, "Your tank is wrecked")
	elif enemies == 0:
		end(true, "The field is yours")
