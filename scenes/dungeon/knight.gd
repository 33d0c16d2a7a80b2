extends RectBody
## The dungeon's hero. A RectTopDown walks it; this swings the sword and takes the blows.

const Slime := preload("slime.gd")

const SLIME_LAYER := 4
const SWING_SECONDS := 0.15
const SWING_INTERVAL := 0.3
const SAFE_SECONDS := 0.8
const KNOCK_SPEED := 200.0

var hearts := 3

var _since_swing := INF
var _since_hurt := INF

@onready var _arm: Node2D = $Arm
@onready var _sword: RectBody = $Arm/Sword


func _physics_process(delta: float) -> void:
	_since_swing += delta
	_since_hurt += delta
	var heading := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if heading and _since_swing > SWING_SECONDS:
		_arm.rotation = snappedf(heading.angle(), PI / 4)
		_arm.reset_physics_interpolation()
	if Input.is_action_pressed("ui_accept") and _since_swing > SWING_INTERVAL:
		_since_swing = 0.0
	_arm.visible = _since_swing < SWING_SECONDS
	_sword.collision_mask = SLIME_LAYER if _arm.visible else 0
	$Sprite.modulate.a = 0.5 if _since_hurt < SAFE_SECONDS else 1.0


func _on_hit(other: Node2D, normal: Vector2, _cell: Vector2i) -> void:
	if other is Slime:
		knock_back(normal * KNOCK_SPEED)
		other.knock_back(-normal * KNOCK_SPEED / 2)
		if _since_hurt > SAFE_SECONDS:
			_since_hurt = 0.0
			hearts -= 1


func _on_sword_entered(slime: Slime) -> void:
	slime.take_blow(position.direction_to(slime.position) * KNOCK_SPEED)
