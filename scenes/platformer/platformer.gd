extends "../common/game.gd"
## Reach the flag. Frogs, the pit and the press end the run, but a frog can be jumped on.

const STOMP_BOUNCE := -260.0

var coins := 0

var _total := 0

@onready var _hero: RectBody = $World/Hero


func _ready() -> void:
	for coin: RectBody in $World/Coins.get_children():
		coin.entered.connect(_on_coin_entered.bind(coin))
		_total += 1


func _process(_delta: float) -> void:
	status.text = "Coins %d / %d" % [coins, _total]
	if _hero.velocity.x != 0.0:
		$World/Hero/Sprite.flip_h = _hero.velocity.x < 0.0


func _on_coin_entered(_other: Node2D, coin: RectBody) -> void:
	coins += 1
	coin.queue_free()


func _on_frog_met(frog: RectBody) -> void:
	if _hero.velocity.y > frog.velocity.y and _hero.position.y < frog.position.y - 4.0:
		frog.queue_free()
		_hero.velocity.y = STOMP_BOUNCE
	else:
		end(false, "A frog got you")


func _on_hero_crushed(_by: Node2D, _against: Node2D) -> void:
	end(false, "Flattened")


func _on_pit_entered(_other: Node2D) -> void:
	end(false, "You fell")


func _on_flag_entered(_other: Node2D) -> void:
	end(true, "You reached the flag with %d of %d coins" % [coins, _total])
