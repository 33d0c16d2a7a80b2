extends RefCounted
## Takes the game from a goal that was reached to the scene that it names.

const Describe := preload("describe.gd")
const Binding := preload("binding.gd")


static func follow(world: RectWorld, goal: Node2D, cell: Vector2i) -> void:
	var layer := goal as TileMapLayer
	var holder: Object = goal if layer == null else layer.get_cell_tile_data(cell)
	if holder == null or not world.is_inside_tree():
		return
	for part: RectPart in Describe.parts_of(holder, layer.tile_set if layer else null):
		if part is RectGoal and part.next_scene:
			if not ResourceLoader.exists(part.next_scene):
				Binding.report(goal, "its goal's next_scene, %s, is missing" % part.next_scene)
				return
			# A Tween of the world's own pauses with it, and ends with it if the level is left.
			var wait := world.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
			wait.tween_interval(part.next_scene_delay)
			wait.tween_callback(world.get_tree().change_scene_to_file.bind(part.next_scene))
			world._rect.stay()
			world._rect.leaving = wait
