extends Node2D

var direction := 1
var turns := 0


func _physics_process(_delta: float) -> void:
	set(&"velocity", Vector2(direction * 90, 30))
	call(&"move_and_slide")
	$Probe.force_raycast_update()
	if get(&"velocity").x == 0 or not $Probe.is_colliding():
		direction = -direction
		turns += 1
		$Probe.position.x = direction * 12
