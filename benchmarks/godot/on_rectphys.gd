extends RectWorld
## A layout as RectBody nodes.

const Layout := preload("layout.gd")
const TOLERANCE := 0.001

var bodies: Array[RectBody] = []


func _init(layout: Layout) -> void:
	var crowd := layout.scene == "crowd"
	var walking := layout.size.y == 14
	gravity = Vector2.ZERO if crowd else gravity
	if layout.scene == "frozen":
		active_region = Rect2(-900, -900, 100, 100)
	for box in layout.solids:
		var solid := RectBody.new()
		solid.kind = RectBody.Kind.STATIC
		solid.position = box.get_center()
		solid.size = box.size
		add_child(solid)
	for index in layout.positions.size():
		var body := Steered.new() if layout.scene == "steered" else RectBody.new()
		body.position = layout.positions[index]
		body.velocity = layout.velocities[index]
		body.size = layout.size
		body.bounce = Vector2(1 if crowd or walking else 0, 1 if crowd else 0)
		body.collision_layer = 2 if walking else 1
		bodies.append(body)
		add_child(body)


class Steered:
	extends RectBody

	@onready var _speed := velocity.x

	func _physics_process(_delta: float) -> void:
		if position.x < Layout.PATROL.x or position.x > Layout.PATROL.y:
			_speed = absf(_speed) * signf(Layout.PATROL.x - position.x)
		velocity.x = _speed
