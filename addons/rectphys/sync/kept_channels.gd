extends RefCounted
## The counts and the lives that a goal hands on to its next scene. They last for as long as that
## scene is played, so a restart begins with them too.

const RectRoster := preload("roster.gd")

static var _scene := ""
static var _counts := {}
static var _lives := 0


## Call just before the change of scene.
static func take(roster: RectRoster, goal: Resource) -> void:
	var tree := roster.world.get_tree()
	_scene = ResourceUID.ensure_path(goal.next_scene) if goal.keep_channels else ""
	_counts = {}
	for channel: String in goal.keep_channels:
		_counts[channel] = roster.counts.get(channel, 0)
	_lives = roster.world.get_hero_lives() if _scene else 0
	if _scene and not tree.scene_changed.is_connected(_forget_if_left):
		tree.scene_changed.connect(_forget_if_left)


## Call as a level enters the tree.
static func give(world: Node2D, level: Node) -> void:
	if _scene.is_empty() or level == null or level.scene_file_path != _scene:
		return
	for channel: String in _counts:
		if _counts[channel] != 0:
			world.channels.set(channel, _counts[channel])
	if _lives > 0:
		world.set_hero_lives(_lives)


static func _forget_if_left() -> void:
	var tree := Engine.get_main_loop() as SceneTree
	if tree.current_scene == null or tree.current_scene.scene_file_path != _scene:
		_scene = ""
		tree.scene_changed.disconnect(_forget_if_left)
