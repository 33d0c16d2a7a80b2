extends "player.gd"
## Walks to the nearest slime and swings at it, and when none is left walks to the stairs.

const WALL_LAYER := 1
const SWING_RANGE := 34.0
const KEEP_AWAY := 26.0

var _stop := Vector2.ZERO


func _ready() -> void:
	world.stepped.connect(_decide)


func _decide() -> void:
	var slime := nearest("slimes")
	var goal: Vector2 = (slime if slime != null else world.get_node("Stairs")).position
	var to_goal := goal - hero.position
	if slime != null and to_goal.length() < SWING_RANGE:
		var facing := Vector2.from_angle(snappedf(to_goal.angle(), PI / 4)).round()
		# A tap turns the hero without walking into the slime.
		var move := facing if world.tick % 4 == 0 or to_goal.length() > KEEP_AWAY else Vector2.ZERO
		hold(move.x, move.y, true)
		return
	if world.tick % 6 == 1:
		_stop = next_stop(goal, WALL_LAYER)
	var way := _stop - hero.position
	hold(way.x if absf(way.x) > 2.0 else 0.0, way.y if absf(way.y) > 2.0 else 0.0)
