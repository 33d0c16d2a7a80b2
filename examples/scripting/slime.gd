extends RectBody
## Steers its controller toward its prey, for as long as no wall is between them.

signal beaten

const WALL_LAYER := 1

@export var prey: RectBody

var health := 2


func _physics_process(_delta: float) -> void:
	if get_world().is_running():
		var sees := get_world().cast_ray(position, prey.position, WALL_LAYER) == null
		control(position.direction_to(prey.position) if sees else Vector2.ZERO)


func take_blow(thrown: Vector2) -> void:
	health -= 1
	knock_back(thrown)
	if health == 0:
		beaten.emit()
		queue_free()
