extends RectBody
## Swings a sword that is a sensor on a pivot. A RectTopDown does the walking.

const Slime := preload("slime.gd")

const SLIME_LAYER := 4
const SWING_SECONDS := 0.15
const KNOCK_SPEED := 200.0

var _since_swing := INF

@onready var _arm: Node2D = $Arm
@onready var _sword: RectBody = $Arm/Sword


func _physics_process(delta: float) -> void:
	_since_swing += delta
	var heading := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if heading and _since_swing > SWING_SECONDS:
		_arm.rotation = snappedf(heading.angle(), PI / 4)
		_arm.reset_physics_interpolation()
	if Input.is_action_pressed("ui_accept") and _since_swing > 2 * SWING_SECONDS:
		_since_swing = 0.0
	_arm.visible = _since_swing < SWING_SECONDS
	_sword.collision_mask = SLIME_LAYER if _arm.visible else 0


func _on_sword_entered(slime: Slime) -> void:
	slime.take_blow(position.direction_to(slime.position) * KNOCK_SPEED)
