extends RefCounted
## Begins the default world's level afresh when the game's scene is changed or reloaded.
##
## That waits for the next scene's first node, so that a script can still read the old counts after
## it has asked for the change.

const KeptChannels := preload("../../sync/kept_channels.gd")
const RectWorldSync := preload("../../sync/world_sync.gd")

var _sync: RectWorldSync


func _init(sync: RectWorldSync) -> void:
	_sync = sync


## Call on every physics frame, and with each node that is added to the tree.
func look(tree: SceneTree, added: Node = null) -> void:
	var is_top := added != null and added.get_parent() == tree.root
	if _sync.is_over:
		_sync.begin_afresh(added == null and tree.current_scene != null)
	elif is_top and added == tree.current_scene and _sync.scene == null and _sync.link.tick > 0:
		_sync.begin_afresh(true)  # it has been running with no scene
	if is_top:
		_sync.fresh_counts.clear()
	var scene := tree.current_scene
	if scene == null and is_top and added.scene_file_path:
		scene = added  # a game's own switcher makes it the current one only once it is ready
	if (
		scene == null
		or scene == _sync.scene
		or scene == _sync.world
		or scene.is_ancestor_of(_sync.world)
	):
		return
	if scene == tree.current_scene and not scene.tree_exited.is_connected(_on_scene_left):
		scene.tree_exited.connect(_on_scene_left, CONNECT_ONE_SHOT)
	_sync.scene = scene if scene == tree.current_scene else null
	var is_new := not is_instance_valid(_sync.next_scene) or _sync.next_scene != scene
	_sync.next_scene = scene
	if is_new:
		KeptChannels.give(_sync.world, scene)


func _on_scene_left() -> void:
	_sync.is_over = true
	_sync.scene = null
