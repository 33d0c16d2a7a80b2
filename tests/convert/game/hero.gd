class_name Hero
extends CharacterBody2D

signal hit(damage: int)

enum Kind { BRAVE, TIMID }

@export var acceleration := 1000.0
@export var temper := Kind.BRAVE

var coins := 0
var wounds := 0
var landings := 0

@onready var eye := $Eye as RayCast2D


func _physics_process(delta: float) -> void:
	var was_on_floor := is_on_floor()
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_pressed("ui_accept") and is_on_floor():
		velocity.y = -660.0
	var wanted := Input.get_axis("ui_left", "ui_right") * 300
	set_velocity(Vector2(move_toward(velocity.x, wanted, acceleration * delta), velocity.y))
	move_and_slide()
	if is_on_floor() and not was_on_floor:
		landings += 1


func sees() -> String:
	var query := PhysicsRayQueryParameters2D.create(position, position + Vector2(0, 50))
	query.exclude = [self]
	var below := get_world_2d().direct_space_state.intersect_ray(query)
	return "%s %s" % [below.collider.name, eye.get_collider().name if eye.is_colliding() else ""]


func _on_hit(damage: int) -> void:
	wounds += damage
