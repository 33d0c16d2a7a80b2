extends SampleEnemy

@export var home := Vector2.LEFT


func _init() -> void:
	super()
	kind = Kind.KINEMATIC
