extends RefCounted
## The active region of a world that follows the camera.

const RectWorldSync := preload("../../sync/world_sync.gd")


## A camera may stop at its limit, so this also takes in where it would be, and every hero.
static func of(sync: RectWorldSync) -> Rect2:
	var world := sync.world
	var screen := world.get_viewport_rect()
	var camera := world.get_viewport().get_camera_2d()
	var region := world.get_global_transform_with_canvas().affine_inverse() * screen
	# With interpolation the canvas is somewhere between two ticks, which depends on the frame rate.
	if camera != null and world.get_canvas_layer_node() == null:
		var angle := 0.0 if camera.ignore_rotation else camera.global_rotation
		var centre := camera.get_screen_center_position()
		var lens := Transform2D(angle, Vector2.ONE / camera.zoom, 0.0, centre)
		region = (
			world.global_transform.affine_inverse() * lens * Rect2(-screen.size / 2, screen.size)
		)
		if camera.anchor_mode == Camera2D.ANCHOR_MODE_DRAG_CENTER:
			region = region.expand(world.to_local(camera.global_position))
	for binding: RectWorldSync.RectBodyBinding in sync.controlled:
		if is_instance_valid(binding.body) and binding.body.is_inside_tree() and binding.body.hero:
			region = region.expand(world.to_local(binding.body.global_position))
	return region.grow(world.camera_margin)
