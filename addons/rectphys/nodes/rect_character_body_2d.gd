@tool
class_name RectCharacterBody2D
extends RectPhysicsBody2D
## A body that its script moves, with the names of [CharacterBody2D].
##
## It feels no gravity but what the script adds. What it is on or against is as the last
## [method move_and_slide] left it. One that is only animated can be kinematic, so that it carries
## riders and no solid displaces it. The first [method move_and_slide] makes it dynamic.

## Whether the body has floors, or only walls.
enum MotionMode {
	MOTION_MODE_GROUNDED,
	MOTION_MODE_FLOATING,
}
## What the body keeps of a platform's velocity when it leaves.
enum PlatformOnLeave {
	PLATFORM_ON_LEAVE_ADD_VELOCITY,
	PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY,
	PLATFORM_ON_LEAVE_DO_NOTHING,
}

const MOTION_MODE_GROUNDED := MotionMode.MOTION_MODE_GROUNDED
const MOTION_MODE_FLOATING := MotionMode.MOTION_MODE_FLOATING
const PLATFORM_ON_LEAVE_ADD_VELOCITY := PlatformOnLeave.PLATFORM_ON_LEAVE_ADD_VELOCITY
const PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY := PlatformOnLeave.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY
const PLATFORM_ON_LEAVE_DO_NOTHING := PlatformOnLeave.PLATFORM_ON_LEAVE_DO_NOTHING
const _RectSlides := preload("support/slides.gd")
const _RECT_SURFACES := _RectSchema.ON_FLOOR | _RectSchema.ON_WALL | _RectSchema.ON_CEILING
const _RectCharacterBody := preload("rect_character_body_2d.gd")

## Whether the body has floors, or only walls.
@export var motion_mode := MOTION_MODE_GROUNDED:
	set(value):
		motion_mode = value
		_rect_set_mode()
## Whether it keeps its speed along a slope.
@export var floor_constant_speed := false:
	set(value):
		floor_constant_speed = value
		_rect_set_mode()
## What it keeps of a platform's velocity when it leaves.
@export var platform_on_leave := PLATFORM_ON_LEAVE_ADD_VELOCITY

# Kept for scripts and scenes. None of these does anything.
@export_storage var floor_block_on_wall := true
@export_storage var floor_max_angle := PI / 4
@export_storage var floor_snap_length := 1.0
@export_storage var floor_stop_on_slope := true
@export_storage var max_slides := 4
@export_storage var platform_floor_layers := 0xFFFFFFFF
@export_storage var platform_wall_layers := 0
@export_storage var safe_margin := 0.08

var _rect_character := _rect_preset({"slide_mode": 1})


## Moves by [member RectBody.velocity] now, and says whether anything was in the way.
func move_and_slide() -> bool:
	var before := _rect_outcome
	var link := rectphys_link
	# Most slides find all ready, and two more calls would double what one costs.
	if (
		link
		and link.ready_frame == Engine.get_physics_frames()
		and Engine.is_in_physics_frame()
		and kind == Kind.DYNAMIC
	):
		_rect_outcome = link.port.slide(rectphys_slot, link.seconds, _rect_slid)
		if _rect_outcome & _RectNumbers.NOT_PLACED:
			_rect.show_slide()
	else:
		if kind != Kind.DYNAMIC:
			kind = Kind.DYNAMIC
		super()
	if before & _RectSchema.ON_FLOOR and not _rect_outcome & _RectSchema.ON_FLOOR:
		_rect_leave(_RectSlides.floor_node(rectphys_link, before) as RectBody)
	return _rect_outcome & _RectNumbers.IN_THE_WAY != 0


## Does nothing, since a body that was on a slope stays on it.
func apply_floor_snap() -> void:
	pass


## Whether the last move ended on a floor.
func is_on_floor() -> bool:
	return _rect_outcome & _RectSchema.ON_FLOOR != 0


## Whether the last move pressed on a wall.
func is_on_wall() -> bool:
	return _rect_outcome & _RectSchema.ON_WALL != 0


## Whether the last move pressed on a ceiling.
func is_on_ceiling() -> bool:
	return _rect_outcome & _RectSchema.ON_CEILING != 0


## Whether it is on a floor and nothing else.
func is_on_floor_only() -> bool:
	return _rect_outcome & _RECT_SURFACES == _RectSchema.ON_FLOOR


## Whether it is on a wall and nothing else.
func is_on_wall_only() -> bool:
	return _rect_outcome & _RECT_SURFACES == _RectSchema.ON_WALL


## Whether it is on a ceiling and nothing else.
func is_on_ceiling_only() -> bool:
	return _rect_outcome & _RECT_SURFACES == _RectSchema.ON_CEILING


## The normal of that floor, or zero.
func get_floor_normal() -> Vector2:
	return _RectSlides.normal(_rect_slid, _RectSchema.ON_FLOOR)


## The angle between that normal and [param up].
func get_floor_angle(up := Vector2.UP) -> float:
	return acos(clampf(get_floor_normal().dot(up), -1.0, 1.0))


## The normal of that wall, or zero.
func get_wall_normal() -> Vector2:
	return _RectSlides.normal(_rect_slid, _RectSchema.ON_WALL)


## How far the last move went.
func get_position_delta() -> Vector2:
	return _RectSlides.vector(_rect_slid, _RectNumbers.SLIDE_TRAVEL_X)


## The same.
func get_last_motion() -> Vector2:
	return _RectSlides.vector(_rect_slid, _RectNumbers.SLIDE_TRAVEL_X)


## How fast the last move went, with the speed of the platform under it.
func get_real_velocity() -> Vector2:
	var seconds := _rect_slid[_RectNumbers.SLIDE_SECONDS] if _rect_slid else 0.0
	return get_position_delta() / seconds + get_platform_velocity() if seconds else Vector2.ZERO


## The velocity of what it stands on.
func get_platform_velocity() -> Vector2:
	return _rect_speed_of(_RectSlides.floor_node(rectphys_link, _rect_outcome) as RectBody)


## How many surfaces stood in the way of the last move.
func get_slide_collision_count() -> int:
	return (
		_RectSlides.obstacles(_rect_slid).size() if _rect_outcome & _RectNumbers.IN_THE_WAY else 0
	)


## One of them, or null.
func get_slide_collision(slide_idx: int) -> RectContact:
	return _RectSlides.obstacle(rectphys_link, _rect_slid, slide_idx)


## The last of them, or null.
func get_last_slide_collision() -> RectContact:
	return get_slide_collision(get_slide_collision_count() - 1)


func _rect_leave(platform: RectBody) -> void:
	var keeps_speed := platform != null and platform_on_leave != PLATFORM_ON_LEAVE_DO_NOTHING
	if keeps_speed and _rect_outcome & _RectSchema.ON_WALL == 0:
		var kept := _rect_speed_of(platform)
		if platform_on_leave != PLATFORM_ON_LEAVE_ADD_VELOCITY and kept.dot(up_direction) < 0:
			kept = kept.slide(up_direction.normalized())
		velocity += kept


func _rect_speed_of(platform: RectBody) -> Vector2:
	if platform == null:
		return Vector2.ZERO
	var moves := platform.kind != Kind.STATIC
	return platform.surface_velocity + (platform.get_real_velocity() if moves else Vector2.ZERO)


func _rect_set_mode() -> void:
	if motion_mode == MOTION_MODE_FLOATING:
		slide_mode = SlideMode.FLOATING
	else:
		slide_mode = SlideMode.CONSTANT_SPEED if floor_constant_speed else SlideMode.GROUNDED
