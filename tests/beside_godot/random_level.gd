extends "stage.gd"
## A seeded level of steps, slopes, one-ways, a lift and coins, played by Godot's script template.

const COLUMNS := 48
const ROWS := 14
const TICKS := 600

var _dice := RandomNumberGenerator.new()


func play_level(level: int) -> void:
	_dice.seed = level
	tiles(_terrain())
	for index in 10:
		var at := Vector2(_dice.randf_range(32, 700), _dice.randf_range(110, 170))
		var coin = area("Coin%d" % index, at, 5.0, {"collision_mask": 2, "collision_layer": 0})
		coin.body_entered.connect(coin.queue_free.unbind(1))
	var home := Vector2(_dice.randf_range(200, 500), 90)
	var deck = one_way(lift(home, Vector2(48, 8)))
	var shape: Variant = [Vector2(10, 14), 5.0, capsule(5, 14)][level % 3]
	var node = hero(Vector2(_dice.randf_range(300, 400), 40), {"collision_layer": 2}, shape)
	var speed := 0.0
	slack = 2.0
	for index in TICKS:
		await tick
		deck.position = home + Vector2(60, 20) * sin(index / 50.0)
		if _dice.randf() < 0.04:
			speed = 130.0 * _dice.randi_range(-1, 1)
		run(node, speed, _dice.randf() < 0.05)
		note(node.position)


func _terrain() -> Array:
	var rows := range(ROWS).map(func(_row: int) -> String: return " ".repeat(COLUMNS))
	var top := 11
	var flat := 0
	for x in COLUMNS:
		var change := _dice.randi_range(-1, 1) if flat > 2 else 0
		change = clampi(top + change, 9, 12) - top
		top += change
		flat = 0 if change else flat + 1
		for y in range(0 if x in [0, COLUMNS - 1] else top, ROWS):
			rows[y][x] = "#"
		if change and x < COLUMNS - 1 and _dice.randf() < 0.6:
			rows[mini(top, top - change)][x] = "/" if change < 0 else "\\"
	for _shelf in 6:
		var start := Vector2i(_dice.randi_range(2, COLUMNS - 6), _dice.randi_range(7, 8))
		var tile := "=" if _dice.randf() < 0.6 else "#"
		for x in 3:
			rows[start.y][start.x + x] = tile
	return rows
