extends "player.gd"
## Drives toward the nearest enemy, shoots its way through bricks, and fires when it has a line.

const WALL_LAYER := 1
const RANGE := 150.0
const GOOD_AIM := 0.04

var _stop := Vector2.ZERO

@onready var _bricks: TileMapLayer = world.get_node("Bricks")


func _ready() -> void:
	world.stepped.connect(_decide)


func _decide() -> void:
	var enemy := nearest("enemies")
	if enemy == null:
		return
	var line := enemy.position - hero.position
	var shell := Rect2(hero.position - Vector2(3, 3), Vector2(6, 6))
	var clear := line.length() < RANGE and not world.cast_shape(shell, line, WALL_LAYER, [_bricks])
	if world.tick % 10 == 1:
		_stop = next_stop(enemy.position, WALL_LAYER)
	var off := angle_difference(hero.rotation, (line if clear else _stop - hero.position).angle())
	var turn := off if absf(off) > GOOD_AIM else 0.0
	hold(turn, -1.0 if absf(off) < 0.6 and not clear else 0.0, clear and absf(off) < 0.1)
