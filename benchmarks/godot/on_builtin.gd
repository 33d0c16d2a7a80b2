extends Node2D
## A layout on Godot's own physics: RigidBody2D for the pile, and CharacterBody2D for the rest.

const Layout := preload("layout.gd")
## Its solvers leave margins and let stacks sink a little.
const TOLERANCE := 4.0
const GRAVITY := 980.0

var bodies: Array[PhysicsBody2D] = []

var _scene: String


func _init(layout: Layout) -> void:
	_scene = layout.scene
	for box in layout.solids:
		_add(StaticBody2D.new(), box.get_center(), box.size)
	for index in layout.positions.size():
		var body := _make_body(layout.velocities[index])
		bodies.append(body)
		_add(body, layout.positions[index], layout.size)


func _physics_process(delta: float) -> void:
	if _scene == "walkers":
		for body: CharacterBody2D in bodies:
			var speed := body.velocity.x
			body.velocity.y += GRAVITY * delta
			body.move_and_slide()
			body.velocity.x = -speed if body.is_on_wall() else speed
	elif _scene == "crowd":
		for body: CharacterBody2D in bodies:
			var before := body.velocity
			if body.move_and_slide():
				body.velocity = before.bounce(body.get_slide_collision(0).get_normal())


func _make_body(velocity: Vector2) -> PhysicsBody2D:
	if _scene == "pile":
		var rigid := RigidBody2D.new()
		rigid.lock_rotation = true
		rigid.can_sleep = false
		return rigid
	var body := Steered.new() if _scene == "steered" else CharacterBody2D.new()
	body.velocity = velocity
	if _scene == "crowd":
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	else:
		body.collision_layer = 2
	return body


func _add(body: PhysicsBody2D, at: Vector2, size: Vector2) -> void:
	var collision := CollisionShape2D.new()
	collision.shape = RectangleShape2D.new()
	collision.shape.size = size
	body.position = at
	body.add_child(collision)
	add_child(body)


class Steered:
	extends CharacterBody2D

	@onready var _speed := velocity.x

	func _physics_process(delta: float) -> void:
		if position.x < Layout.PATROL.x or position.x > Layout.PATROL.y:
			_speed = absf(_speed) * signf(Layout.PATROL.x - position.x)
		velocity = Vector2(_speed, velocity.y + GRAVITY * delta)
		move_and_slide()
