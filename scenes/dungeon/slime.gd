extends RectBody
## Crawls toward the hero while it can see them.

const WALL_LAYER := 1
const SIGHT := 170.0

var _health := 2
var _prey: RectBody


func _physics_process(_delta: float) -> void:
	if _prey == null or not get_world().is_running():
		return
	var near := position.distance_to(_prey.position) < SIGHT
	var seen := near and get_world().cast_ray(position, _prey.position, WALL_LAYER) == null
	control(position.direction_to(_prey.position) if seen else Vector2.ZERO)


func hunt(prey: RectBody) -> void:
	_prey = prey


func take_blow(thrown: Vector2) -> void:
	_health -= 1
	knock_back(thrown)
	modulate = Color(1.4, 0.7, 0.7)
	if _health == 0:
		queue_free()
