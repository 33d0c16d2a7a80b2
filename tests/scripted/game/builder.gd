extends Node2D
## Builds its level as it starts, and adds its hero after a countdown.


func _ready() -> void:
	$Bars.queue_free()
	for x in [-60, 330]:
		var door: Node2D = load("res://door.tscn").instantiate()
		door.position = Vector2(x, -12)
		add_child(door)
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(200, 40)
	var ledge := StaticBody2D.new()
	ledge.position = Vector2(260, 20)
	ledge.add_child(shape)
	add_child(ledge)
	get_tree().paused = true
	await get_tree().create_timer(4).timeout
	get_tree().paused = false
	var hero: Node2D = load("res://plain.tscn").instantiate()
	hero.position = Vector2(20, -9)
	add_child(hero)


func _physics_process(_delta: float) -> void:
	var hero: CharacterBody2D = get_node_or_null("Hero")
	for index in hero.get_slide_collision_count() if hero else 0:
		if hero.get_slide_collision(index).get_collider() == $Thorns:
			hero.velocity.y = -900
