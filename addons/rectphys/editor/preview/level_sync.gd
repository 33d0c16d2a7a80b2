@tool
extends Node
## Keeps a copy of the edited scene's worlds in the engine, sending only what was edited.

## The designer changed the level, or went to another scene.
signal edited
## The engine's copy has caught up.
signal updated

const Describe := preload("../../sync/describe.gd")
const EditorRequests := preload("../wire/requests.gd")
const RectEngineLink := preload("../status/engine_link.gd")
const Scene := preload("../scene.gd")
const Templates := preload("../../sync/templates.gd")

## Looking at thousands in one frame would be a hitch after every edit.
const _CHECKS_A_FRAME := 64

var _engine: RectEngineLink
var _templates := Templates.new()
var _root_id := 0
## What was last sent of each body and tile layer, by its id.
var _sent: Dictionary[int, RectSent] = {}
## The properties last sent of each world, by its id.
var _worlds: Dictionary[int, Dictionary] = {}
## The ids of nodes that may have changed, each standing for its subtree.
var _suspects: Dictionary[int, bool] = {}
var _selection: Dictionary[int, Transform2D] = {}
var _needs_audit := false
## Bodies that give no notice of a change, and have not been looked at since the last edit.
var _unchecked: Array[int] = []


class RectSent:
	var world: int
	var transform: Transform2D
	var digest: int


func _init(engine: RectEngineLink) -> void:
	_engine = engine


func _enter_tree() -> void:
	RectWorld.rectphys_edited = _suspect
	_engine.became_ready.connect(_start_over)
	get_tree().node_added.connect(_on_tree_changed)
	get_tree().node_removed.connect(_on_tree_changed)
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(_on_history_changed)
	history.version_changed.connect(_on_history_changed)
	ProjectSettings.settings_changed.connect(_on_history_changed)


func _exit_tree() -> void:
	RectWorld.rectphys_edited = Callable()


func _process(_delta: float) -> void:
	if not _engine.is_ready():
		return
	var root := EditorInterface.get_edited_scene_root()
	if _root_id != (root.get_instance_id() if root else 0):
		_start_over()
	_watch_selection()
	if _needs_audit:
		_audit()
	for _count in mini(_CHECKS_A_FRAME, _unchecked.size()):
		_suspects[_unchecked.pop_back()] = true
	if not _suspects.is_empty():
		_send()


## The ids of the worlds that the engine has a copy of.
func worlds() -> Array[int]:
	return _worlds.keys()


## Sends the whole scene again.
func restart() -> void:
	_root_id = -1


func _start_over() -> void:
	for world in _worlds:
		_engine.request(EditorRequests.close(world))
	_worlds.clear()
	_sent.clear()
	_suspects.clear()
	var root := EditorInterface.get_edited_scene_root()
	_root_id = root.get_instance_id() if root else 0
	if root:
		_suspect(root)
	edited.emit()


func _suspect(node: Node) -> void:
	_suspects[node.get_instance_id()] = true


func _on_tree_changed(node: Node) -> void:
	if _is_member(node) or node is RectWorld:
		_suspect(node)


func _on_history_changed() -> void:
	_needs_audit = true


## A drag moves the selection with no word to the bodies under it, and so does tuning a controller.
func _watch_selection() -> void:
	var before := _selection
	_selection = {}
	for node in EditorInterface.get_selection().get_top_selected_nodes():
		if node is Node2D and node.is_inside_tree():
			_selection[node.get_instance_id()] = node.global_transform
			if before.get(node.get_instance_id(), node.global_transform) != node.global_transform:
				_suspect(node)
	var body := Scene.selected_body()
	if body:
		_suspect(body)


## Finds what a finished edit or an undo changed with no notice: tiles, and bodies' ancestors.
func _audit() -> void:
	_needs_audit = false
	_unchecked.clear()
	for id in _sent:
		var node := instance_from_id(id) as Node2D
		if not _is_in_scene(node) or node is not RectBody:
			_suspects[id] = true
		elif node.global_transform != _sent[id].transform:
			_suspects[id] = true
		elif node.controller != null or Scene.is_dormant(node) or node.parts.any(_has_link):
			_unchecked.append(id)
	for id in _worlds:
		var world := instance_from_id(id) as RectWorld
		if not _is_in_scene(world) or Describe.world_properties(world) != _worlds[id]:
			_suspects[id] = true


func _send() -> void:
	var removed: Dictionary[int, Array] = {}
	var changed: Dictionary[int, Array] = {}
	for node in _present_suspects(removed):
		if node is RectWorld:
			if Describe.world_properties(node) != _worlds.get(node.get_instance_id(), {}):
				changed.get_or_add(node.get_instance_id(), [])
		else:
			_compare(node, removed, changed)
	if removed.is_empty() and changed.is_empty():
		return
	for id: int in removed.merged(changed):
		var world := instance_from_id(id) as RectWorld
		if _is_in_scene(world):
			_worlds[id] = Describe.world_properties(world)
			var nodes: Array = changed.get(id, [])
			_engine.request(EditorRequests.update(id, _worlds[id], removed.get(id, []), nodes))
			for template in _templates.named_by(nodes):
				_engine.request(EditorRequests.add_template(id, template))
		else:
			_worlds.erase(id)
			_engine.request(EditorRequests.close(id))
	edited.emit()
	updated.emit()


## The worlds and members under the suspects, parents first. Those that left go into `removed`.
func _present_suspects(removed: Dictionary[int, Array]) -> Array[Node]:
	var nodes: Array[Node] = []
	for id in _suspects:
		var node := instance_from_id(id) as Node
		if not _is_in_scene(node) or (id in _sent and not _is_member(node)):
			_forget(id, removed)
			if id in _worlds:
				removed.get_or_add(id, [])
		elif not _has_suspect_ancestor(node):
			for each in Scene.subtree(node):
				if _is_member(each) or each is RectWorld:
					nodes.append(each)
	_suspects.clear()
	return nodes


func _compare(
	node: Node2D, removed: Dictionary[int, Array], changed: Dictionary[int, Array]
) -> void:
	var id := node.get_instance_id()
	var world := Describe.world_of(node)
	if not world or (id in _sent and _sent[id].world != world.get_instance_id()):
		_forget(id, removed)
	if not world:
		return
	var described := Describe.body_or_layer(world, node)
	var sent: RectSent = _sent.get_or_add(id, RectSent.new())
	sent.world = world.get_instance_id()
	sent.transform = node.global_transform
	# A body that is sent again is a new one to the engine, so those attached to it go again too.
	var parent: RectSent = _sent.get(
		described.body.parent if described.body and described.body.parent else 0
	)
	var digest := hash([var_to_bytes(described.write()), parent.digest if parent else 0])
	if digest != sent.digest:
		sent.digest = digest
		changed.get_or_add(sent.world, []).append(described)


func _forget(id: int, removed: Dictionary[int, Array]) -> void:
	if id in _sent:
		removed.get_or_add(_sent[id].world, []).append(id)
		_sent.erase(id)


func _has_suspect_ancestor(node: Node) -> bool:
	var ancestor := node.get_parent()
	while ancestor and ancestor.get_instance_id() not in _suspects:
		ancestor = ancestor.get_parent()
	return ancestor != null


## Where it leads can change with no word to its body.
func _has_link(part: RectPart) -> bool:
	return part is RectPortal or part is RectSpawner


func _is_member(node: Node) -> bool:
	return node is RectBody or node is TileMapLayer


func _is_in_scene(node: Node) -> bool:
	var root := EditorInterface.get_edited_scene_root()
	if node == null or root == null:
		return false
	return node == root or root.is_ancestor_of(node) or node == RectWorld.get_default()
