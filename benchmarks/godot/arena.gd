extends Node2D
## A scripted game, as people write them. It has the same scripts on both engines.
##
## Each enemy has a script that looks for the hero with a ray, slides toward it, and has a hurt box
## whose shape is off for a moment after a blow. Shots are areas that their scripts move. An enemy
## that falls is freed and leaves a gem, and another is made.

const Arena := preload("arena.gd")

const WALLS := 1
const ENEMIES := 2
const HURT_BOXES := 4
const GEMS := 8
const RADIUS := 6.0
const RING := 320.0
const HEALTH := 4

var hero: Node2D
var fallen := 0
var gems := 0

var _is_ours: bool
var _holder: Node2D
var _count: int
var _made := 0
var _ticks := 0
var _circles := {}


func _init(is_ours: bool, count: int) -> void:
	_is_ours = is_ours
	_count = count
	_holder = RectWorld.new() if is_ours else Node2D.new()
	add_child(_holder)
	hero = _shaped(
		RectCharacterBody2D.new() if is_ours else CharacterBody2D.new(), RADIUS, 0, WALLS
	)
	hero.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	var magnet := _area(60.0, 0, GEMS)
	magnet.area_entered.connect(_on_gem)
	hero.add_child(magnet)
	_holder.add_child(hero)
	for index in 12:
		var pillar := _shaped(
			RectStaticBody2D.new() if is_ours else StaticBody2D.new(), 12, WALLS, 0
		)
		pillar.position = Vector2.from_angle(index * TAU / 12) * 200
		_holder.add_child(pillar)


func _physics_process(delta: float) -> void:
	_ticks += 1
	hero.velocity = Vector2.from_angle(_ticks * delta) * 80
	hero.move_and_slide()
	while _made - fallen < _count:
		_add_enemy()
	if _ticks % 6 == 0:
		var shot := _shaped(OurShot.new() if _is_ours else Shot.new(), 3.0, 0, HURT_BOXES)
		shot.position = hero.position
		shot.rotation = _ticks * 0.4
		shot.area_entered.connect(_on_blow)
		_holder.add_child(shot)


func is_right() -> bool:
	return fallen > 5 and gems > 0


static func steer(enemy: Node2D) -> void:
	var way := enemy.position.direction_to(enemy.target.position)
	enemy.eye.target_position = way * 24
	enemy.velocity = (way.orthogonal() if enemy.eye.is_colliding() else way) * 50
	enemy.move_and_slide()


static func fly(shot: Node2D, delta: float) -> void:
	shot.position += shot.transform.x * 240 * delta
	if shot.position.length() > RING:
		shot.queue_free()


func _add_enemy() -> void:
	var enemy := _shaped(
		OurEnemy.new() if _is_ours else Enemy.new(), RADIUS, ENEMIES, WALLS | ENEMIES
	)
	enemy.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	enemy.position = Vector2.from_angle(_made * 2.39996) * (RING - 90 + _made % _count * 0.6)
	enemy.target = hero
	enemy.eye = RectRayCast2D.new() if _is_ours else RayCast2D.new()
	enemy.add_child(enemy.eye)
	enemy.add_child(_area(RADIUS + 2, HURT_BOXES, 0))
	_holder.add_child(enemy)
	_made += 1


func _on_blow(hurt_box: Node2D) -> void:
	var enemy := hurt_box.get_parent()
	enemy.health -= 1
	if enemy.health == 0:
		fallen += 1
		var gem := _area(3.0, GEMS, 0)
		gem.position = enemy.position
		_holder.add_child.call_deferred(gem)
		enemy.queue_free()
	else:
		var outline := hurt_box.get_child(0)
		outline.set_deferred(&"disabled", true)
		hurt_box.create_tween().tween_callback(outline.set.bind(&"disabled", false)).set_delay(0.2)


func _on_gem(gem: Node2D) -> void:
	gems += 1
	gem.queue_free()


func _area(radius: float, layer: int, mask: int) -> Node2D:
	return _shaped(RectArea2D.new() if _is_ours else Area2D.new(), radius, layer, mask)


func _shaped(node: Node2D, radius: float, layer: int, mask: int) -> Node2D:
	if radius not in _circles:
		_circles[radius] = CircleShape2D.new()
		_circles[radius].radius = radius
	var outline: Node2D = RectCollisionShape2D.new() if _is_ours else CollisionShape2D.new()
	outline.shape = _circles[radius]
	node.add_child(outline)
	node.collision_layer = layer
	node.collision_mask = mask
	return node


class Enemy:
	extends CharacterBody2D

	var target: Node2D
	var eye: Node2D
	var health := HEALTH

	func _physics_process(_delta: float) -> void:
		Arena.steer(self)


class OurEnemy:
	extends RectCharacterBody2D

	var target: Node2D
	var eye: Node2D
	var health := HEALTH

	func _physics_process(_delta: float) -> void:
		Arena.steer(self)


class Shot:
	extends Area2D

	func _physics_process(delta: float) -> void:
		Arena.fly(self, delta)


class OurShot:
	extends RectArea2D

	func _physics_process(delta: float) -> void:
		Arena.fly(self, delta)
