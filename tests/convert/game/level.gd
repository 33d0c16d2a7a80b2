extends Node2D

@export var exit: Area2D
@export var traps: Array[Area2D]

var exits := 0

@onready var ground: CollisionShape2D = $Ground/Shape


func _ready() -> void:
	ground.shape.size.x = 1200
	$Hero.acceleration += 300
	exit.body_entered.connect(func(_body: Node2D) -> void: exits += 1)


func strengthen(something: Node) -> void:
	something.size += 1
