extends RefCounted
## Shows more of a canvas in the black bar below the game, which an upright phone has.
##
## It does so only in a browser. A desktop's OpenGL would show the game and the bar by turns.

var _viewport := RID()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _viewport.is_valid():
		RenderingServer.free_rid(_viewport)


## The height of that bar, in the units of the game's viewport.
static func height_below(item: CanvasItem) -> float:
	var window := item.get_tree().root
	if item.get_viewport() != window or not OS.has_feature("web"):
		return 0.0
	var corner := window.get_final_transform().affine_inverse() * Vector2(window.size)
	return maxf(floorf(corner.y - window.get_visible_rect().size.y), 0.0)


func show_canvas_of(item: CanvasItem) -> void:
	hide()
	var window := item.get_tree().root
	var to_window := window.get_final_transform()
	var top := roundf((to_window * window.get_visible_rect().size).y)
	# WebGL counts from the bottom of the window, and Godot clears all of that for any other corner.
	var bar := Rect2i(0, 0, window.size.x, window.size.y - int(top))
	_viewport = RenderingServer.viewport_create()
	RenderingServer.viewport_set_size(_viewport, bar.size.x, bar.size.y)
	RenderingServer.viewport_set_disable_3d(_viewport, true)
	RenderingServer.viewport_attach_canvas(_viewport, item.get_canvas())
	RenderingServer.viewport_set_canvas_transform(
		_viewport, item.get_canvas(), to_window.translated(Vector2(0, -top))
	)
	RenderingServer.viewport_attach_to_screen(_viewport, bar, window.get_window_id())
	RenderingServer.viewport_set_update_mode(_viewport, RenderingServer.VIEWPORT_UPDATE_ALWAYS)
	RenderingServer.viewport_set_active(_viewport, true)


func hide() -> void:
	if _viewport.is_valid():
		RenderingServer.free_rid(_viewport)
		_viewport = RID()
