extends RefCounted
## Takes the game from a goal that was reached to the scene that it names.

const Describe := preload("describe.gd")
const KeptChannels := preload("kept_channels.gd")
const Repeats := preload("repeats.gd")
const Requests := preload("../wire/requests.gd")
const Resources := preload("resources.gd")
const RectRoster := preload("roster.gd")


static func follow(roster: RectRoster, goal: Node2D, cell: Vector2i) -> void:
	var world := roster.world
	var layer := goal as TileMapLayer
	var holder: Object = goal if layer == null else layer.get_cell_tile_data(cell)
	if holder == null or not world.is_inside_tree():
		return
	for part: Resource in Describe.parts_of(holder, layer.tile_set if layer else null):
		if Resources.type_of(part) == "RectGoal" and part.next_scene:
			if not ResourceLoader.exists(part.next_scene):
				Repeats.report(goal, "its goal's next_scene, %s, is missing" % part.next_scene)
				return
			# A Tween of the world's own pauses with it, and ends with it if the level is left.
			var wait := world.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
			wait.tween_interval(part.next_scene_delay)
			wait.tween_callback(KeptChannels.take.bind(roster, part))
			wait.tween_callback(world.get_tree().change_scene_to_file.bind(part.next_scene))
			roster.stay()
			roster.leaving = wait


## A game may swap its levels below a scene that stays, whose world would then stay finished.
static func end_finish_with_level(roster: RectRoster, goal: Node) -> void:
	var level := goal.owner
	while level != null and 2 * Describe.nodes_below(level).size() < roster.link.nodes.size():
		level = level.owner  # that was only a piece of it
	if level != null and level != roster.world and not level.is_ancestor_of(roster.world):
		var kept := roster.removed_nodes
		var forget := func() -> void:
			if roster.link.port != null and roster.removed_nodes == kept:
				roster.link.post(Requests.forget_finish(roster.link.id))
		level.tree_exited.connect(forget, CONNECT_ONE_SHOT)
