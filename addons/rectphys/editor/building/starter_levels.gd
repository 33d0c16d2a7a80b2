@tool
extends RefCounted
## The small levels that New Level starts from. Each can be played, and finished.

const Pieces := preload("../parts/pieces.gd")

## What both cover, which is about one screen of the game.
const BOUNDS := Rect2(0, 0, 480, 272)

## Each row is a node's name, its piece, and the box that it fills.
const _SIDE_VIEW := [
	["Ground", "Ground", Rect2(0, 208, 160, 32)],
	["Ground2", "Ground", Rect2(224, 208, 256, 32)],
	["Pit", "Pit", Rect2(-784, 272, 2048, 32)],
	["Coin", "Coin", Rect2(188, 148, 8, 8)],
	["Goal", "Goal", Rect2(448, 176, 16, 32)],
	["Hero", "Hero", Rect2(58, 192, 12, 16)],
]
const _TOP_DOWN := [
	["Room", "Room", BOUNDS],
	["NorthWall", "Ground", Rect2(0, 0, 480, 16)],
	["SouthWall", "Ground", Rect2(0, 256, 480, 16)],
	["WestWall", "Ground", Rect2(0, 16, 16, 240)],
	["EastWall", "Ground", Rect2(464, 16, 16, 96)],
	["EastWall2", "Ground", Rect2(464, 160, 16, 96)],
	["Doorway", "Ground", Rect2(464, 112, 16, 48)],
	["Goal", "Goal", Rect2(416, 120, 16, 32)],
	["Chaser", "Chaser", Rect2(298, 202, 12, 12)],
	["Knight", "Knight", Rect2(58, 130, 12, 12)],
]


## Returns why it could not be saved, or OK.
static func save(path: String, is_top_down: bool) -> Error:
	var level := Node2D.new()
	level.name = path.get_file().get_basename().to_pascal_case().validate_node_name()
	var world := Pieces.make_world(is_top_down)
	level.add_child(world)
	for row: Array in _TOP_DOWN if is_top_down else _SIDE_VIEW:
		var body := Pieces.make(row[1])
		body.name = row[0]
		body.position = row[2].get_center()
		body.size = row[2].size
		world.add_child(body)
	world.get_child(-1).add_child(Pieces.make_camera(is_top_down))
	level.add_child(Pieces.make_hud())
	if not is_top_down:
		level.get_child(-1).set(&"channels", PackedStringArray(["coins"]))
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	return ResourceSaver.save(scene, path)
