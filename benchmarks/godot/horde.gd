extends Node2D
## Round enemies with hurt boxes chase a hero, who fires bullets that live for a second.
##
## The game's own code is the same on both engines: one loop steers the enemies.

const RADIUS := 6.0
const SPACING := 24.0
const SPEED := 40.0
const BULLETS_A_SECOND := 200
const BULLET_SPEED := 400.0
const ENEMIES := 1
const HURT_BOXES := 2

var enemies: Array[Node2D] = []
var hits := 0

var _is_ours: bool
var _holder: Node2D
var _bullets: Array[Node2D] = []
var _ticks := 0
var _fired := 0
var _start_distance := 0.0
var _shapes := {}


func _init(is_ours: bool, count: int) -> void:
	_is_ours = is_ours
	_holder = RectWorld.new() if is_ours else Node2D.new()
	_holder.set(&"gravity", Vector2.ZERO)
	add_child(_holder)
	for index in count:
		# A sunflower's spiral, with a clearing for the hero.
		var place := Vector2.from_angle(index * 2.39996) * SPACING * sqrt((index + 60) / PI)
		var enemy := _make(false, RADIUS, ENEMIES, ENEMIES)
		enemy.position = place
		enemy.add_child(_make(true, RADIUS + 2, HURT_BOXES, 0))
		enemies.append(enemy)
		_holder.add_child(enemy)
	_start_distance = _mean_distance()


func _physics_process(delta: float) -> void:
	_ticks += 1
	var hero := Vector2.from_angle(_ticks * delta) * 60
	if _is_ours:
		for enemy: RectBody in enemies:
			enemy.velocity = enemy.position.direction_to(hero) * SPEED
	else:
		for enemy: CharacterBody2D in enemies:
			enemy.velocity = enemy.position.direction_to(hero) * SPEED
			enemy.move_and_slide()
		for bullet in _bullets:
			bullet.position += bullet.transform.x * BULLET_SPEED * delta
	while _fired < _ticks * delta * BULLETS_A_SECOND:
		_fire(hero, _fired * 2.39996)
	while _bullets.size() > BULLETS_A_SECOND:
		_bullets.pop_front().queue_free()


## The horde has closed in, and the bullets have met it.
func is_right() -> bool:
	return _mean_distance() < _start_distance - 20 and hits > _fired


func _fire(from: Vector2, angle: float) -> void:
	_fired += 1
	var bullet := _make(true, 2.0, 0, HURT_BOXES)
	bullet.position = from
	bullet.rotation = angle
	if _is_ours:
		bullet.velocity = Vector2.from_angle(angle) * BULLET_SPEED
	bullet.connect(&"entered" if _is_ours else &"area_entered", _on_hit)
	_bullets.append(bullet)
	_holder.add_child(bullet)


func _on_hit(_hurt_box: Node2D) -> void:
	hits += 1


func _make(senses: bool, radius: float, layer: int, mask: int) -> Node2D:
	var node: Node2D
	if _is_ours:
		node = RectBody.new()
		node.size = Vector2(radius, radius) * 2
		node.corner_radius = radius
		node.sensor = senses
		node.kind = RectBody.Kind.KINEMATIC if senses else RectBody.Kind.DYNAMIC
	else:
		node = Area2D.new() if senses else CharacterBody2D.new()
		node.set(&"motion_mode", CharacterBody2D.MOTION_MODE_FLOATING)
		if radius not in _shapes:
			_shapes[radius] = CircleShape2D.new()
			_shapes[radius].radius = radius
		var collision := CollisionShape2D.new()
		collision.shape = _shapes[radius]
		node.add_child(collision)
	node.collision_layer = layer
	node.collision_mask = mask
	return node


func _mean_distance() -> float:
	var total := 0.0
	for enemy in enemies:
		total += enemy.position.length()
	return total / enemies.size()
