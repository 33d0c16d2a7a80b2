@tool
extends RefCounted
## Puts a piece of the palette into the edited scene, as one step of undo.

const Describe := preload("../../sync/describe.gd")
const Grid := preload("../gizmos/grid.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const Pieces := preload("pieces.gd")
const Scene := preload("../scene.gd")

const _PORTAL_GAP := Vector2(96, 0)
## How far a small piece goes up or down to stand on a solid, in pixels.
const _SETTLE := 12.0
## Those that do not come to stand on a floor.
const _HANGING: Array[String] = [
	"Pit",
	"Ground",
	"Ledge",
	"Lift",
	"Coin",
	"Key",
	"Water",
	"Wind",
	"Crumbling",
	"Brick",
	"Bump Block",
	"Heart",
	"Room"
]
## Those of a game with no gravity.
const _TOP_DOWN: Array[String] = ["Walker", "Raft", "Knight", "Tank", "Enemy Tank"]

var _grid := Grid.new()


## `at` is in the scene's global space. A scene with no world gets one.
func place(name: String, at: Vector2) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Add " + name, UndoRedo.MERGE_DISABLE, root)
	var added := _add_hud(history, root) if name == "HUD" else _add_bodies(history, root, name, at)
	history.commit_action()
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(added)


func _add_hud(history: EditorUndoRedoManager, root: Node) -> Node:
	var hud := Pieces.make_hud()
	_add(history, root, hud)
	return hud


## Returns the first.
func _add_bodies(history: EditorUndoRedoManager, root: Node, name: String, at: Vector2) -> Node:
	var parent := _parent(root)
	if parent == null:
		parent = RectWorld.new()
		parent.name = "World"
		Pieces.mark_as_class(parent)
		parent.gravity = Vector2.ZERO if name in _TOP_DOWN else parent.gravity
		_add(history, root, parent)
	var space: Node = parent if parent.is_inside_tree() else root
	var to_local: Transform2D = space.global_transform if space is Node2D else Transform2D.IDENTITY
	var bodies: Array[RectBody] = [Pieces.make(name)]
	if name == "Portal":
		bodies.append(Pieces.make(name))
	var taken := parent.get_children().map(func(child: Node) -> String: return child.name)
	for index in bodies.size():
		var body := bodies[index]
		body.name = _free_name(body.name, taken)
		var point := _snapped(body, at + _PORTAL_GAP * index)
		point = point if name in _HANGING or name in _TOP_DOWN else _settled(body, point, root)
		body.position = to_local.affine_inverse() * point
		_add(history, parent, body)
	match name:
		"Portal":
			for index in 2:
				bodies[index].parts[0].to = NodePath("../" + bodies[1 - index].name)
		"Spawner":
			_add(history, bodies[0], Pieces.make("Chaser"))
		"Timed Spikes":  # a channel of their own, so that each can keep its own time
			for part: RectPart in bodies[0].parts.slice(1):
				part.channel = bodies[0].name.to_snake_case()
	if _is_hero(bodies[0]):
		_equip_level(history, root, bodies[0])
	return bodies[0]


func _is_hero(node: Node) -> bool:
	var controller: Resource = node.controller if node is RectBody else null
	return controller != null and controller is not RectPatrol and controller is not RectChase


## A hero brings a camera, and the first of a new level a HUD.
func _equip_level(history: EditorUndoRedoManager, root: Node, hero: RectBody) -> void:
	var nodes := Array(Scene.subtree(root))
	if not nodes.any(func(node: Node) -> bool: return node is Camera2D):
		_add(history, hero, _camera())
	if not nodes.any(func(node: Node) -> bool: return _is_hero(node) or node is RectHud):
		_add_hud(history, root)


## Where the selected body is, or a plain node in a world, or else the first world.
func _parent(root: Node) -> Node2D:
	for node in EditorInterface.get_selection().get_selected_nodes():
		while (node is RectBody or node is TileMapLayer) and node != root:
			node = node.get_parent()
		var is_folder := node.get_class() == "Node2D" and Describe.world_of(node) in _worlds(root)
		if (node is RectWorld or (is_folder and node is not RectBody)) and Scene.is_editable(node):
			return node
	return _worlds(root).filter(Scene.is_editable).pop_front()


func _worlds(root: Node) -> Array:
	return Array(Scene.subtree(root)).filter(func(node: Node) -> bool: return node is RectWorld)


func _add(history: EditorUndoRedoManager, parent: Node, node: Node) -> void:
	history.add_do_method(self, &"_adopt", parent, node, EditorInterface.get_edited_scene_root())
	history.add_do_reference(node)
	history.add_undo_method(self, &"_disown", parent, node)


func _adopt(parent: Node, node: Node, root: Node) -> void:
	parent.add_child(node, true)
	node.owner = root


func _disown(parent: Node, node: Node) -> void:
	parent.remove_child(node)


func _free_name(name: String, taken: Array) -> String:
	var count := 1
	var free := name
	while free in taken:
		count += 1
		free = name + str(count)
	taken.append(free)
	return free


## Its corner goes on the grid, so that its edges line up with its neighbours'.
func _snapped(body: RectBody, at: Vector2) -> Vector2:
	return Grid.snap(at - body.size / 2, _grid.current()) + body.size / 2


## A piece that is dropped near the top of a solid or a tile stands on it.
func _settled(body: RectBody, at: Vector2, root: Node) -> Vector2:
	var foot := at + Vector2(0, body.size.y / 2)
	var shifts: Array[float] = []
	for node in Scene.subtree(root):
		for top in _tops(node, foot, body.size.y / 2):
			if top - foot.y <= _SETTLE and foot.y - top <= maxf(_SETTLE, body.size.y / 2):
				shifts.append(top - foot.y)
	return at + Vector2(0, shifts.min()) if shifts else at


## The heights of a node's level floors that are under or over a point.
func _tops(node: Node, point: Vector2, above: float) -> Array[float]:
	var tops: Array[float] = []
	if node is RectBody and not node.sensor and node.polygon.is_empty():
		var box := Painter.box_of(node.global_transform * Outlines.of_body(node))
		if (
			is_zero_approx(node.global_rotation)
			and box.position.x < point.x
			and point.x < box.end.x
		):
			tops.append(box.position.y)
	elif (
		node is TileMapLayer and node.tile_set != null and node.tile_set.get_physics_layers_count()
	):
		for step: float in [-above, -_SETTLE, 0.0, _SETTLE]:
			var cell: Vector2i = node.local_to_map(node.to_local(point + Vector2(0, step)))
			if _is_solid(node, cell) and not _is_solid(node, cell + Vector2i.UP):
				var edge: Vector2 = node.map_to_local(cell) - Vector2(node.tile_set.tile_size) / 2
				tops.append(node.to_global(edge).y)
	return tops


func _is_solid(layer: TileMapLayer, cell: Vector2i) -> bool:
	var tile := layer.get_cell_tile_data(cell)
	return tile != null and tile.get_collision_polygons_count(0) > 0


## It shows about as much of the level, however large the project's window is.
func _camera() -> Camera2D:
	var camera := Camera2D.new()
	var height: float = ProjectSettings.get_setting("display/window/size/viewport_height")
	camera.name = "Camera"
	camera.zoom = Vector2.ONE * maxf(roundf(height / 300.0), 1.0)
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	return camera
