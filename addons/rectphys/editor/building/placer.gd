@tool
extends RefCounted
## Puts a stroke of pieces into the edited scene, as one step of undo.
##
## A piece is the name of a ready-made one, or the path of a scene.

const Describe := preload("../../sync/describe.gd")
const Floors := preload("floors.gd")
const Grid := preload("../gizmos/grid.gd")
const Outlines := preload("../../sync/outlines.gd")
const OwnScenes := preload("own_scenes.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const Pieces := preload("../parts/pieces.gd")
const Scene := preload("../scene.gd")
const Spawners := preload("../parts/spawners.gd")
const Strokes := preload("strokes.gd")

const _PORTAL_GAP := Vector2(96, 0)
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
	"Room",
	"Raft"
]

var _grid := Grid.new()


func has_world() -> bool:
	return _parent() != null


## From the space of `plan` to the scene's.
func space() -> Transform2D:
	var parent: Node = _parent() if has_world() else EditorInterface.get_edited_scene_root()
	return parent.global_transform if parent is Node2D else Transform2D.IDENTITY


## The box round a piece, from its origin. It is empty if the piece cannot be made.
static func box_of(piece: String) -> Rect2:
	var node := _make(piece)
	if node == null:
		return Rect2()
	var points := _corners(node)
	for child in node.get_children() if points.is_empty() else []:
		if child is Node2D:
			points.append_array(child.transform * _corners(child))
	var box := (
		Painter.box_of(node.transform.translated(-node.position) * points) if points else Rect2()
	)
	node.free()
	return box if box.has_area() else Rect2(-8, -8, 16, 16)


## Where a drag between two points of the scene's global space puts pieces of that size.
func plan(piece: String, size: Vector2, from: Vector2, to: Vector2) -> Array[Rect2]:
	var to_global := space()
	var to_local := to_global.affine_inverse()
	var has_grid := EditorInterface.get_edited_scene_root() != null and _grid.is_on()
	var grid := to_local * _grid.current() if has_grid else Rect2()
	if piece == "Ground" and from == to and has_world() and not _has_gravity():
		return [Strokes.block(to_local * from, grid)]
	var boxes := Strokes.boxes(piece, size, to_local * from, to_local * to, grid)
	if piece == "Portal" and boxes.size() == 1:
		boxes.append(Rect2(boxes[0].position + _PORTAL_GAP, size))
	if piece not in _HANGING and _has_gravity():
		var ends := boxes.size() if piece in Strokes.TWO_ENDED else 1
		var drop := Vector2.ZERO
		for index in boxes.size():
			if index < ends:
				drop = to_local.basis_xform(Vector2(0, Floors.drop(to_global * boxes[index])))
			boxes[index].position += drop
	return boxes


## A scene with no world gets one, which `is_top_down` is for. Returns what needs saying, or "".
func place(piece: String, from: Vector2, to: Vector2, is_top_down := false) -> String:
	var root := EditorInterface.get_edited_scene_root()
	var history := EditorInterface.get_editor_undo_redo()
	var title := piece if piece in Pieces.ALL else OwnScenes.title(piece)
	history.create_action("Add " + title, UndoRedo.MERGE_DISABLE, root)
	var added: Array[Node] = []
	var notice := ""
	var spawner := _spawner_at(from) if from == to and _is_enemy(piece) else null
	if piece == "HUD":
		added.append(_add(root, Pieces.make_hud()))
	elif spawner != null:
		_load_spawner(spawner, _make(piece))
		added.append(spawner)
		notice = "%s now makes copies of %s." % [spawner.name, title]
	else:
		var parent: Node = _parent() if has_world() else _add(root, Pieces.make_world(is_top_down))
		var box := box_of(piece)
		added = _add_stroke(parent, piece, box, plan(piece, box.size, from, to))
	history.commit_action()
	EditorInterface.get_selection().clear()
	for node in added:
		EditorInterface.get_selection().add_node(node)
	return notice


static func _make(piece: String) -> Node2D:
	return Pieces.make(piece) if piece in Pieces.ALL else OwnScenes.instance(piece)


static func _corners(node: Node2D) -> PackedVector2Array:
	if node is RectBody:
		return Outlines.of_body(node)
	return Scene.corners(node.get_rect()) if node is Sprite2D else PackedVector2Array()


func _add_stroke(parent: Node, piece: String, own: Rect2, boxes: Array[Rect2]) -> Array[Node]:
	var taken := parent.get_children().map(func(child: Node) -> String: return child.name)
	var is_route := piece in Strokes.TWO_ENDED and piece != "Portal"
	var nodes: Array[Node] = []
	for box: Rect2 in boxes.slice(0, 1) if is_route else boxes:
		var node := _make(piece)
		node.name = _free_name(node.name, taken)
		node.position = box.get_center() - own.get_center()
		if piece in Strokes.STRETCHED:
			node.size = box.size
		nodes.append(_add(parent, node))
		_complete(piece, node)
	if is_route and boxes.size() == 2:
		nodes[0].waypoints = PackedVector2Array([boxes[1].position - boxes[0].position])
	for index in 2 if piece == "Portal" else 0:
		nodes[index].parts[0].to = NodePath("../" + nodes[1 - index].name)
	if _is_hero(nodes[0]):
		_equip_level(nodes[0])
	return nodes


func _complete(piece: String, node: Node) -> void:
	if piece == "Spawner":
		_add(node, Pieces.make("Chaser"))
		node.set_meta(&"_edit_group_", true)  # or a click would take the Chaser that covers it
	elif piece == "Timed Spikes":  # a channel of their own, so that each can keep its own time
		for part: RectPart in node.parts.slice(1):
			part.channel = node.name.to_snake_case()


func _is_enemy(piece: String) -> bool:
	var node := _make(piece)
	var is_enemy: bool = node is RectBody and node.controller != null and not _is_hero(node)
	if node != null:
		node.free()
	return is_enemy


## One inside an instance keeps its template, which cannot be taken out from here.
func _spawner_at(point: Vector2) -> RectBody:
	var root := EditorInterface.get_edited_scene_root()
	for body: RectBody in Spawners.all():
		if body.owner == root and not _is_instance(body) and body.is_visible_in_tree():
			if Painter.box_of(body.global_transform * Outlines.of_body(body)).has_point(point):
				return body
	return null


## The enemy takes the place of the template below the spawner, and keeps what that was joined to.
func _load_spawner(spawner: RectBody, enemy: RectBody) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	if Spawners.template_of(spawner) != null:
		_pass_on_channel(Spawners.template_of(spawner), enemy)
	# Each leaves before the other comes, since they may have one name.
	history.add_undo_method(self, &"_disown", spawner, enemy)
	var others := spawner.get_children()
	others.erase(Spawners.discard_template(history, spawner))
	enemy.name = _free_name(enemy.name, others.map(func(child: Node) -> String: return child.name))
	enemy.position = Vector2.ZERO
	history.add_do_method(self, &"_adopt", spawner, enemy, spawner.owner)
	history.add_do_reference(enemy)
	var part := Spawners.part_of(spawner)
	var copy: RectSpawner = part.duplicate()
	copy.template = NodePath(enemy.name)
	history.add_do_property(spawner, &"parts", Scene.replacing(spawner, part, copy).parts)
	history.add_undo_property(spawner, &"parts", spawner.parts.duplicate())


## A walking Enemy has no health of its own, and without that its defeats would not count.
func _pass_on_channel(old: RectBody, enemy: RectBody) -> void:
	var is_health := func(part: RectPart) -> bool: return part is RectHealth
	var from := old.parts.find_custom(is_health)
	if from < 0:
		return
	var parts := enemy.parts.duplicate()
	var at := parts.find_custom(is_health)
	var health: RectHealth = parts[at].duplicate() if at >= 0 else RectHealth.new()
	health.channel = old.parts[from].channel
	if at >= 0:
		parts[at] = health
	else:
		health.points = 1
		parts.append(health)
	enemy.parts = parts


func _is_hero(node: Node) -> bool:
	var controller: Resource = node.controller if node is RectBody else null
	return controller != null and controller is not RectPatrol and controller is not RectChase


## A hero brings a camera, and the first of a new level a HUD.
func _equip_level(hero: RectBody) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var nodes := Array(Scene.subtree(root)) + Array(hero.find_children("*", "", true, false))
	if not nodes.any(func(node: Node) -> bool: return node is Camera2D):
		_add(hero, Pieces.make_camera(not _has_gravity()))
	if not nodes.any(func(node: Node) -> bool: return _is_hero(node) or node is RectHud):
		_add(root, Pieces.make_hud())


## Where the selected body is, or a plain node in a world, or else the first world.
func _parent() -> Node2D:
	var root := EditorInterface.get_edited_scene_root()
	var worlds := Array(Scene.subtree(root)).filter(
		func(node: Node) -> bool: return node is RectWorld
	)
	for node in EditorInterface.get_selection().get_selected_nodes():
		while (node is RectBody or node is TileMapLayer or _is_instance(node)) and node != root:
			node = node.get_parent()
		var is_folder := node.get_class() == "Node2D" and Describe.world_of(node) in worlds
		if (node is RectWorld or (is_folder and node is not RectBody)) and Scene.is_editable(node):
			return node
	return worlds.filter(Scene.is_editable).pop_front()


func _is_instance(node: Node) -> bool:
	return node is not RectWorld and not node.scene_file_path.is_empty()


func _has_gravity() -> bool:
	var parent := _parent()
	var world: Node = parent if parent == null or parent is RectWorld else Describe.world_of(parent)
	return world != null and world.gravity != Vector2.ZERO


func _add(parent: Node, node: Node) -> Node:
	var history := EditorInterface.get_editor_undo_redo()
	history.add_do_method(self, &"_adopt", parent, node, EditorInterface.get_edited_scene_root())
	history.add_do_reference(node)
	history.add_undo_method(self, &"_disown", parent, node)
	return node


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
