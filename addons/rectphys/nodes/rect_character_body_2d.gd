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
const _RectResults := preload("support/results.gd")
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
@export var platform_on_leave := PLATFORM_ON_LEAVE_ADD_VELOCITY:
	set(value):
		platform_on_leave = value
		_rect.change(&"platform_on_leave", platform_on_leave)
## Whether it is kept from walking up a wall.
@export var floor_block_on_wall := true:
	set(value):
		floor_block_on_wall = value
		_rect.change(&"floor_block_on_wall", floor_block_on_wall)
## The steepest slope that is a floor.
@export_range(0, 180, 0.1, "radians_as_degrees") var floor_max_angle := PI / 4:
	set(value):
		floor_max_angle = value
		_rect.change(&"floor_max_angle", floor_max_angle)
## How far down it follows a floor that it was on.
@export_range(0, 32, 0.1, "or_greater", "suffix:px") var floor_snap_length := 1.0:
	set(value):
		floor_snap_length = value
		_rect.change(&"floor_snap_length", floor_snap_length)
## Whether it stands still on a slope.
@export var floor_stop_on_slope := true:
	set(value):
		floor_stop_on_slope = value
		_rect.change(&"floor_stop_on_slope", floor_stop_on_slope)
## The most surfaces that one move meets.
@export_storage var max_slides := 4:
	set(value):
		max_slides = value
		_rect.change(&"max_slides", max_slides)
## The floors that carry it.
@export_flags_2d_physics var platform_floor_layers := 0xFFFFFFFF:
	set(value):
		platform_floor_layers = _RectBinding.Describe.bits(value)
		_rect.change(&"platform_floor_layers", platform_floor_layers)
## The walls that carry it.
@export_flags_2d_physics var platform_wall_layers := 0:
	set(value):
		platform_wall_layers = _RectBinding.Describe.bits(value)
		_rect.change(&"platform_wall_layers", platform_wall_layers)
## A surface that is this near counts as touched.
@export_range(0.001, 256, 0.001, "suffix:px") var safe_margin := 0.08:
	set(value):
		safe_margin = value
		_rect.change(&"safe_margin", safe_margin)

var _rect_character := _rect_preset({"slide_mode": 1, "rectphys_stands_for": 1})


## Moves by [member RectBody.velocity] now, and says whether it met anything, its floor included.
func move_and_slide() -> bool:
	var link := rectphys_link
	# Most slides find all ready, and two more calls would double what one costs.
	if (
		link
		and link.ready_frame == Engine.get_physics_frames()
		and Engine.is_in_physics_frame()
		and kind == Kind.DYNAMIC
		and link.routed[rectphys_slot]
		and get_scale().x >= 0.0
	):
		_rect_outcome = link.port.slide(rectphys_slot, link.seconds, _rect_slid)
		if _rect_outcome & _RectNumbers.NOT_PLACED:
			_rect.show_slide()
		return _rect_outcome & _RectNumbers.IN_THE_WAY != 0
	_rect_respell_mirror()
	_rect_get_ready()
	return super()


## Puts it on a floor that is within [member floor_snap_length], even if it was on none.
func apply_floor_snap() -> void:
	_rect_get_ready()
	if is_on_floor() or not _RectBodyMethods.is_ready(_rect):
		return
	var answer := PackedFloat64Array()
	var outcome: int = rectphys_link.port.slide(rectphys_slot, _RectNumbers.SNAP, answer)
	if outcome & _RectNumbers.NOT_PLACED:
		_rect.show_slide()
	if outcome & _RectSchema.ON_FLOOR:
		_rect_outcome |= _RectSchema.ON_FLOOR
		_rect_slid.resize(maxi(_rect_slid.size(), _RectNumbers.SLIDE_WIDTH))
		for at in range(_RectNumbers.SLIDE_PLATFORM_X, _RectNumbers.SLIDE_WIDTH):
			_rect_slid[at] = answer[at]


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
	return _RectResults.vector(_rect_slid, _RectNumbers.SLIDE_FLOOR_X)


## The angle between that normal and [param up].
func get_floor_angle(up := Vector2.UP) -> float:
	return acos(clampf(get_floor_normal().dot(up), -1.0, 1.0))


## The normal of the last wall that it met.
func get_wall_normal() -> Vector2:
	return _RectResults.vector(_rect_slid, _RectNumbers.SLIDE_WALL_X)


## How far the last move went.
func get_position_delta() -> Vector2:
	return _RectResults.vector(_rect_slid, _RectNumbers.SLIDE_TRAVEL_X)


## The last straight part of that.
func get_last_motion() -> Vector2:
	return _RectResults.vector(_rect_slid, _RectNumbers.SLIDE_LAST_MOTION_X)


## How fast the last move went, with the speed of the platform under it.
func get_real_velocity() -> Vector2:
	var travel := get_position_delta()
	var seconds := _rect_slid[_RectNumbers.SLIDE_SECONDS] if travel else 0.0
	return travel / seconds if seconds > 0.0 else Vector2.ZERO


## The velocity of what it stands on or against.
func get_platform_velocity() -> Vector2:
	return _RectResults.vector(_rect_slid, _RectNumbers.SLIDE_PLATFORM_X)


## How many times the last move met a surface.
func get_slide_collision_count() -> int:
	@warning_ignore("integer_division")
	return maxi(_rect_slid.size() - _RectNumbers.SLIDE_WIDTH, 0) / _RectNumbers.COLLISION_WIDTH


## One of those, or null.
func get_slide_collision(slide_idx: int) -> RectContact:
	if slide_idx < 0 or slide_idx >= get_slide_collision_count() or rectphys_link == null:
		return null
	var at := _RectNumbers.SLIDE_WIDTH + slide_idx * _RectNumbers.COLLISION_WIDTH
	return RectContact.new().rectphys_read(rectphys_link, _rect_slid, at)


## The last of them, or null.
func get_last_slide_collision() -> RectContact:
	return get_slide_collision(get_slide_collision_count() - 1)


func rectphys_recall_slide(surfaces: int, floor_normal: Vector2, wall_normal: Vector2) -> void:
	_rect_outcome = surfaces
	_rect_slid.resize(_RectNumbers.SLIDE_WIDTH)
	_rect_slid.fill(0.0)
	for axis in 2:
		_rect_slid[_RectNumbers.SLIDE_FLOOR_X + axis] = floor_normal[axis]
		_rect_slid[_RectNumbers.SLIDE_WALL_X + axis] = wall_normal[axis]


func _rect_get_ready() -> void:
	if kind != Kind.DYNAMIC:
		kind = Kind.DYNAMIC
	if slide_mode == SlideMode.OFF:
		_rect_set_mode()
	if _rect.parent != null:
		_rect.follow_parent()


func _rect_set_mode() -> void:
	if motion_mode == MOTION_MODE_FLOATING:
		slide_mode = SlideMode.FLOATING
	else:
		slide_mode = SlideMode.CONSTANT_SPEED if floor_constant_speed else SlideMode.GROUNDED
