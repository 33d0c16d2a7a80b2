@tool
@icon("../icons/rect_body.svg")
class_name RectBody
# Godot finds the base of a named class only by a whole path.
extends "res://addons/rectphys/sync/body_node.gd"
## A rectangle or polygon that moves, blocks or senses in its nearest [RectWorld] ancestor.
##
## Vectors and distances are in the world's local space. The shape lies round the node's
## position, and its scale, and that of its parents, scales the shape. Setting
## [member Node2D.position] sweeps a kinematic body there on the next tick, and teleports any other.
## [br][br]A sensor or a kinematic body below another body is attached to it.
## [br][br][code]state[/code] and [code]facing[/code] can be read as properties too, unless the
## body's own script has variables of those names. So can [code]health[/code] and
## [code]team[/code], which can be set as well.

# generated: signals
## The body and [param other] ran into each other. [param normal] points toward the body, and [param
## cell] is the tile that was hit, if any.
signal hit(other: Node2D, normal: Vector2, cell: Vector2i)
## [param other] came into this sensor.
signal entered(other: Node2D)
## [param other] left this sensor, or was removed inside it.
signal exited(other: Node2D)
## The body is squeezed between two solids. This repeats on every tick while it lasts.
signal crushed(by: Node2D, against: Node2D)
## The body reached the edge of the coordinates, and is no longer simulated.
signal escaped
## The body's platformer began a jump.
signal jumped
## The body's controller began a dash.
signal dash_started
## The hazard or the weapon of [param other] killed the body.
signal hero_died(other: Node2D, cell: Vector2i)
## The body came back after a death.
signal hero_respawned
## The body landed on the hazard [param other], which is removed or hurt.
signal hazard_stomped(other: Node2D, cell: Vector2i)
## [param other] became the body's checkpoint.
signal checkpoint_reached(other: Node2D, cell: Vector2i)
## The body reached the goal [param other].
signal level_finished(other: Node2D, cell: Vector2i)
## The body took [param other], which is removed. [param channel] now has [param value].
signal pickup_taken(other: Node2D, cell: Vector2i, channel: String, value: int)
## The spring [param other] launched the body.
signal spring_launched(other: Node2D, cell: Vector2i)
## The portal [param other] teleported the body.
signal portal_used(other: Node2D, cell: Vector2i)
## The body's switch or timer went on or off. [param channel] now has [param value].
signal switch_changed(cell: Vector2i, channel: String, value: int)
## This door opened.
signal door_opened(cell: Vector2i)
## This door closed.
signal door_closed(cell: Vector2i)
## This floor gave way.
signal floor_crumbled(cell: Vector2i)
## This floor grew back.
signal floor_regrew(cell: Vector2i)
## [param other] hurt the body, which has [param value] health left.
signal blow_taken(other: Node2D, cell: Vector2i, value: int)
## [param other] took the last health of the body, which is removed. [param channel] now has [param
## value].
signal body_defeated(other: Node2D, cell: Vector2i, channel: String, value: int)
## The body swung its sword, or fired its gun.
signal weapon_used(cell: Vector2i)
## This spawner made [param other].
signal copy_spawned(other: Node2D, cell: Vector2i)
## [param other] became the body's room.
signal room_reached(other: Node2D)
## The level is lost, because the body was vital or used the last life.
signal level_was_lost(cell: Vector2i)
# end generated
## The body's [member behaviour] called [code]send[/code].
signal behaviour_sent(event_name: String, value: Variant)

## The flags of [member touching].
enum Touch { LEFT = 1, RIGHT = 2, TOP = 4, BOTTOM = 8 }
## When the body flips its sprites and plays their animations.
enum AutoAnimate {
	WITHOUT_SCRIPT,  ## Unless it has a script of its own. It still vanishes when it is out of play.
	ALWAYS,  ## With a script too.
	NEVER,  ## It does not vanish either.
}
# generated: Body enums
## How the body moves.
enum Kind {
	STATIC,  ## Never moves by itself.
	KINEMATIC,  ## Follows its velocity, waypoints or animation, and nothing stops it.
	DYNAMIC,  ## Feels forces and is stopped by solids.
}
## Lets a script move the body with [code]move_and_slide[/code]. The body then feels no forces, but
## platforms still carry it.
enum SlideMode {
	OFF,  ## The world moves it on each tick.
	GROUNDED,  ## It has floors, and slows uphill.
	CONSTANT_SPEED,  ## It has floors, and keeps its speed along a slope.
	FLOATING,  ## Every surface is a wall, as in a top-down game.
}
## What happens at the last stop.
enum PathMode {
	PING_PONG,  ## Goes back the way it came.
	LOOP,  ## Goes straight to where it began.
	ONCE,  ## Stops.
}
## What this sensor does to the gravity of the bodies in it.
enum GravityZone {
	NONE,  ## Nothing.
	DIRECTION,  ## Replaces it with [member zone_gravity].
	POINT,  ## Points it at [member zone_center].
}
# end generated

const _RectBinding := preload("../sync/body_binding.gd")
const _RectNumbers := preload("../wire/numbers.gd")
const _RectSchema := preload("../wire/schema.gd")
const _RectBodyMethods := preload("support/body_methods.gd")
const _RectInspector := preload("support/body_inspector.gd")
# Godot stops clearing scripts at exit, and reports a leak, if one frees its base on the way.
# So each class of this family holds on to itself.
const _RectBody := preload("rect_body.gd")
const _RECT_HEARD := (
	1 << NOTIFICATION_LOCAL_TRANSFORM_CHANGED
	| 1 << NOTIFICATION_ENTER_TREE
	| 1 << NOTIFICATION_EXIT_TREE
	| 1 << NOTIFICATION_PREDELETE
	| 1 << NOTIFICATION_DRAW
	| 1 << NOTIFICATION_READY
	| 1 << NOTIFICATION_DISABLED
	| 1 << NOTIFICATION_ENABLED
	| 1 << NOTIFICATION_PAUSED
	| 1 << NOTIFICATION_UNPAUSED
	| 1 << NOTIFICATION_CHILD_ORDER_CHANGED
)

## The rules that this body carries, such as a [RectHazard]. It takes one of each kind at most.
@export var parts: Array[RectPart] = []:
	get:
		return _rect.lend_parts(parts)
	set(value):
		_rect.set_parts(value)
# generated: Body properties
## How the body moves.
@export var kind := Kind.DYNAMIC:
	set(value):
		kind = value
		_rect.change(&"kind", kind)
## The rectangle's width and height. It is not used when there is a [member polygon].
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var size := Vector2(16, 16):
	set(value):
		size = value
		_rect.change(&"size", size)
## An outline to use instead of the rectangle, relative to the position. It may be concave.
@export var polygon: PackedVector2Array:
	get:
		return _rect.lend(&"polygon", polygon)
	set(value):
		polygon = value
		_rect.change(&"polygon", polygon)
## Rounds the rectangle's corners, as far as a circle or a capsule.
@export_range(0, 64, 0.5, "or_greater", "suffix:px") var corner_radius := 0.0:
	set(value):
		corner_radius = value
		_rect.change(&"corner_radius", corner_radius)
## Shifts the shape from [code]position[/code], such as to put the origin at the feet.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var shape_offset := Vector2.ZERO:
	set(value):
		shape_offset = value
		_rect.change(&"shape_offset", shape_offset)
## Makes the body run, jump, drive, patrol or chase.
@export var controller: RectController:
	set(value):
		controller = value
		_rect.change(&"controller", controller)
## Turn it off for an enemy with a hero's [member controller]. Hazards, pickups and goals then
## ignore the body.
@export var hero := true:
	set(value):
		hero = value
		_rect.change(&"hero", hero)
## Bodies on one team cannot hurt each other. By default, heroes are on the team "heroes", and all
## other bodies share another.
@export var body_team := "":
	set(value):
		body_team = value
		_rect.change(&"body_team", body_team)

@export_group("Collision")
## If off, the body takes no part in collisions, sensors or queries. A dynamic body then waits where
## it is.
@export var enabled := true:
	set(value):
		enabled = value
		_rect.change(&"enabled", enabled)
## The layers that the body is on.
@export_flags_2d_physics var collision_layer := 1:
	set(value):
		collision_layer = _RectBinding.Describe.bits(value)
		_rect.change(&"collision_layer", collision_layer)
## The layers that stop the body, or that it senses.
@export_flags_2d_physics var collision_mask := 1:
	set(value):
		collision_mask = _RectBinding.Describe.bits(value)
		_rect.change(&"collision_mask", collision_mask)
## Blocks nothing, and reports what enters and leaves instead.
@export var sensor := false:
	set(value):
		sensor = value
		_rect.change(&"sensor", sensor)
## Stops only what comes at it from one side.
@export var one_way := false:
	set(value):
		one_way = value
		_rect.change(&"one_way", one_way)
## The side from which a one-way is solid, in the world's axes.
@export var one_way_direction := Vector2(0, -1):
	set(value):
		one_way_direction = value
		_rect.change(&"one_way_direction", one_way_direction)
## Other dynamic bodies can shove this one.
@export var pushable := false:
	set(value):
		pushable = value
		_rect.change(&"pushable", pushable)

@export_group("Motion")
## If off, the body is frozen. It is still solid.
@export var simulated := true:
	set(value):
		simulated = value
		_rect.change(&"simulated", simulated)
## The current velocity. The next tick's forces start from it.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var velocity := Vector2.ZERO:
	get:
		if rectphys_link:
			return rectphys_link.velocities[rectphys_slot]
		return _rect.own_velocity
	set(value):
		if rectphys_link:
			rectphys_link.port.set_velocity(rectphys_slot, value)
		else:
			_rect.set_own_velocity(value)
## Applied on every tick until it is changed.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var acceleration := Vector2.ZERO:
	set(value):
		acceleration = value
		_rect.change(&"acceleration", acceleration)
## Turns the body, clockwise on the screen.
@export_range(-360, 360, 0.1, "or_less", "or_greater", "radians_as_degrees")
var angular_velocity := 0.0:
	set(value):
		angular_velocity = value
		_rect.change(&"angular_velocity", angular_velocity)
## Multiplies gravity. 0 ignores it, and then nothing is a floor.
@export_range(-4, 4, 0.01, "or_less", "or_greater") var gravity_scale := 1.0:
	set(value):
		gravity_scale = value
		_rect.change(&"gravity_scale", gravity_scale)
## The share of speed that a hit gives back on each axis.
@export_custom(PROPERTY_HINT_LINK, "") var bounce := Vector2.ZERO:
	set(value):
		bounce = value
		_rect.change(&"bounce", bounce)
## Slows the body on a floor. It is multiplied by gravity and by the floor's [member grip].
@export_range(0, 4, 0.01, "or_greater") var friction := 0.0:
	set(value):
		friction = value
		_rect.change(&"friction", friction)
## Slows the body everywhere, in proportion to its speed.
@export_range(0, 20, 0.01, "or_greater", "suffix:/s") var drag := 0.0:
	set(value):
		drag = value
		_rect.change(&"drag", drag)
## The top speed.
@export_range(0, 1000000, 1, "exp", "suffix:px/s") var max_speed := 1000000.0:
	set(value):
		max_speed = value
		_rect.change(&"max_speed", max_speed)
## The highest ledge that the body walks up or down.
@export_range(0, 32, 0.5, "or_greater", "suffix:px") var step_height := 0.0:
	set(value):
		step_height = value
		_rect.change(&"step_height", step_height)
## If off, a slanted ceiling stops a jump without pushing the body sideways.
@export var slide_on_ceiling := true:
	set(value):
		slide_on_ceiling = value
		_rect.change(&"slide_on_ceiling", slide_on_ceiling)
## Lets a script move the body with [code]move_and_slide[/code]. The body then feels no forces, but
## platforms still carry it.
@export var slide_mode := SlideMode.OFF:
	set(value):
		slide_mode = value
		_rect.change(&"slide_mode", slide_mode)
## Which way is up for [code]move_and_slide[/code].
@export var up_direction := Vector2(0, -1):
	set(value):
		up_direction = value
		_rect.change(&"up_direction", up_direction)
## A floating body stops, instead of sliding, if it meets a wall within this angle of head-on.
@export_range(0, 180, 0.1, "radians_as_degrees") var wall_min_slide_angle := 0.2617993877991494:
	set(value):
		wall_min_slide_angle = value
		_rect.change(&"wall_min_slide_angle", wall_min_slide_angle)

@export_group("Surface")
## How well bodies can speed up and stop on this surface. Ice is about 0.1.
@export_range(0, 2, 0.01, "or_greater") var grip := 1.0:
	set(value):
		grip = value
		_rect.change(&"grip", grip)
## Carries what stands on it, as a conveyor does. It is in the world's axes.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var surface_velocity := Vector2.ZERO:
	set(value):
		surface_velocity = value
		_rect.change(&"surface_velocity", surface_velocity)

@export_group("Path")
## The stops of its route, relative to where the body starts.
@export var waypoints: PackedVector2Array:
	get:
		return _rect.lend(&"waypoints", waypoints)
	set(value):
		waypoints = value
		_rect.change(&"waypoints", waypoints)
## The speed along [member waypoints].
@export_range(0, 600, 1, "or_greater", "suffix:px/s") var path_speed := 60.0:
	set(value):
		path_speed = value
		_rect.change(&"path_speed", path_speed)
## The time from each stop to the next, however far apart they are. 0 uses [member path_speed]
## instead.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var path_leg_time := 0.0:
	set(value):
		path_leg_time = value
		_rect.change(&"path_leg_time", path_leg_time)
## The pause at each stop.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var path_wait := 0.0:
	set(value):
		path_wait = value
		_rect.change(&"path_wait", path_wait)
## What happens at the last stop.
@export var path_mode := PathMode.PING_PONG:
	set(value):
		path_mode = value
		_rect.change(&"path_mode", path_mode)
## If set, the body follows its route only while this channel is on.
@export var path_channel := "":
	set(value):
		path_channel = value
		_rect.change(&"path_channel", path_channel)

@export_group("Gravity Zone")
## What this sensor does to the gravity of the bodies in it.
@export var gravity_zone := GravityZone.NONE:
	set(value):
		gravity_zone = value
		_rect.change(&"gravity_zone", gravity_zone)
## The gravity in a direction zone.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var zone_gravity := Vector2(0, -980):
	set(value):
		zone_gravity = value
		_rect.change(&"zone_gravity", zone_gravity)
## The pull of a point zone.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s²") var zone_strength := 980.0:
	set(value):
		zone_strength = value
		_rect.change(&"zone_strength", zone_strength)
## Where a point zone pulls to, as an offset from its position.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var zone_center := Vector2.ZERO:
	set(value):
		zone_center = value
		_rect.change(&"zone_center", zone_center)
## Where zones overlap, the highest wins.
@export var zone_priority := 0:
	set(value):
		zone_priority = value
		_rect.change(&"zone_priority", zone_priority)
# end generated

@export_group("Sprites")
## When the body flips its sprites to face its way, and plays the animation named after its state.
@export var auto_animate := AutoAnimate.WITHOUT_SCRIPT
## Draws the body in play, as plain art that suits its parts, for as long as it has no sprite.
@export var show_shape := false:
	set(value):
		show_shape = value
		queue_redraw()

@export_group("Behaviour")
## A Python file that runs for this body between ticks. It is read when the body joins a world.
@export_file_path("*.py") var behaviour := "":
	set(value):
		behaviour = value
		_rect.change(&"behaviour", value)
## Values for the behaviour's parameters, by name.
@export var behaviour_parameters := {}:
	set(value):
		behaviour_parameters = value
		_rect.change(&"behaviour_parameters", value)

## The sides that touch a solid, as [enum Touch] flags. Read-only.
var touching: int:
	get:
		return _RectBodyMethods.flags(_rect) & _RectSchema.TOUCH_FLAGS
	set(_value):
		_rect.complain("touching is read-only; move the body to change what it touches")
## The normal of the floor that this body stands on, or zero. Read-only; it asks the engine.
var floor_normal: Vector2:
	get:
		return _RectBodyMethods.vector(_rect, _RectNumbers.Question.MOTION, 2)
	set(_value):
		_rect.complain("floor_normal is read-only")
## The shape's bounding box in the world. Read-only; it asks the engine.
var bounds: Rect2:
	get:
		return _RectBodyMethods.bounds(_rect)
	set(_value):
		_rect.complain("bounds is read-only; set position or size")
## Called with this body after each tick in which it moved.
var on_moved: Callable:
	set(value):
		on_moved = value
		_rect.subscribe()

var _rect := _RectBinding.new(self)
## What the last slide returned, and its answer.
var _rect_outcome := 0
var _rect_slid := PackedFloat64Array()


# Everything hangs on notifications, because a subclass's `_ready` would replace one here.
func _notification(what: int) -> void:
	# Entering a tree brings a dozen others, for which each case below would be tried.
	if what > NOTIFICATION_LOCAL_TRANSFORM_CHANGED or _RECT_HEARD >> what & 1 == 0:
		return
	match what:
		NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			_rect.follow_node()
		NOTIFICATION_ENTER_TREE:
			_rect.enter()
		NOTIFICATION_EXIT_TREE:
			_rect.exit()
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED:  # which a change of process mode sends too
			_rect.note_processing()
		NOTIFICATION_PREDELETE:
			_rect.say_goodbye()
		NOTIFICATION_DRAW:
			if show_shape or Engine.is_editor_hint():
				_RectInspector.paint(self, _rect.get_looks())
		NOTIFICATION_CHILD_ORDER_CHANGED when show_shape:
			queue_redraw()
		NOTIFICATION_READY, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_rect_notice(what)


## For a stand-in, in which a `_notification` of its own would be called on every frame.
func _rect_notice(_what: int) -> void:
	pass


# Many scripts have a `state` or a `facing` of their own, which a declared one would break.
func _get(property: StringName) -> Variant:
	if property == &"state":
		return _rect.get_state()
	if property == &"facing":
		return _rect.get_facing()
	# Games ask `"health" in body`, so a body that takes no part in a fight has neither of these.
	if property == &"health" and _RectBinding.Resources.has_type(_rect.parts, "RectHealth"):
		return get_body_health()
	if property == &"team" and (body_team or _RectBodyMethods.fights(_rect)):
		return body_team
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property == &"health" and value is int:
		set_body_health(value)
	elif property == &"team" and (value is String or value is StringName):
		body_team = value
	else:
		return false
	return true


func _validate_property(property: Dictionary) -> void:
	_RectInspector.hide_if_unused(self, property)


func _get_configuration_warnings() -> PackedStringArray:
	var found := _RectInspector.warnings(self)
	return found + rectphys_warnings if rectphys_warnings else found


func rectphys_refresh(property: StringName) -> void:
	_RectInspector.refresh(self, property)


## The world that this body belongs to, or null.
func get_world() -> RectWorld:
	return _RectBinding.Describe.world_of(self)


## Whether this body stands on a floor.
func is_on_floor() -> bool:
	return _RectBodyMethods.flags(_rect) & _RectSchema.ON_FLOOR != 0


## Whether this body touches a wall. Without gravity, every surface is one.
func is_on_wall() -> bool:
	return _RectBodyMethods.flags(_rect) & _RectSchema.ON_WALL != 0


## Whether this body touches a ceiling.
func is_on_ceiling() -> bool:
	return _RectBodyMethods.flags(_rect) & _RectSchema.ON_CEILING != 0


## What the body is doing: "idle", "run", "jump", "fall", "climb", "swim", "dash", "crouch",
## "wall_slide" or "dead".
func get_body_state() -> String:
	return _rect.get_state()


## 1 if the body faces right, and -1 if it faces left.
func get_body_facing() -> int:
	return _rect.get_facing()


## What is left of the points of the body's [RectHealth], or 0 if it has none.
func get_body_health() -> int:
	return _RectBodyMethods.health(_rect)


## It is kept within 0 and [member RectHealth.points]. With 0, the body ends on the next tick.
func set_body_health(points_left: int) -> void:
	_rect.set_health(points_left)


## Jumps to a point of the world at once, with no path and no interpolation.
func teleport(point: Vector2) -> void:
	_rect.teleport(point)


## Sweeps to a point of the world on the next tick.
func move_to(point: Vector2) -> void:
	_rect.move_to(point)


## Adds to the velocity once, on the next tick. Several calls add up.
func add_velocity(change: Vector2) -> void:
	_rect.push(_RectSchema.Op.ADD_VELOCITY, change)


## Applies an acceleration that shrinks toward zero by [param decay] a second on each axis.
## It replaces the previous one.
func add_decaying_impulse(impulse: Vector2, decay: Vector2) -> void:
	_rect.push(_RectSchema.Op.IMPULSE, impulse)
	_rect.push(_RectSchema.Op.IMPULSE_DECAY, decay)


## Overwrites the given axes of the velocity on the next tick, after all forces.
## Pass [code]null[/code] for an axis to leave alone.
func reset_velocity(x: Variant = null, y: Variant = null) -> void:
	if x != null:
		_rect.push(_RectSchema.Op.RESET_X, Vector2(x, 0))
	if y != null:
		_rect.push(_RectSchema.Op.RESET_Y, Vector2(y, 0))


## Falls through the one-way platform that this body stands on.
func drop_through() -> void:
	_rect.push(_RectSchema.Op.DROP_THROUGH, Vector2.ZERO)


## Throws this body, and keeps its controller from steering for [param duration] seconds.
func knock_back(thrown_velocity: Vector2, duration := 0.2) -> void:
	_rect.knock_back(thrown_velocity, duration)


## Sets the velocity as a spring would: jump neither cuts it short nor replaces it.
func launch(thrown_velocity: Vector2) -> void:
	_rect.push(_RectSchema.Op.LAUNCH, thrown_velocity)


## Has a hero die on the next tick, as by a [RectHazard]. It does nothing to another body.
func kill() -> void:
	_rect.push(_RectSchema.Op.KILL, Vector2.ZERO)


## Gives the [member controller] its input, which is held until it changes. A platformer runs by
## [code]move.x[/code], and drops through a one-way platform on down and jump.
func control(move := Vector2.ZERO, jump := false, dash := false) -> void:
	_rect.control(move, _RectSchema.JUMP_BUTTON * int(jump) | _RectSchema.DASH_BUTTON * int(dash))


## Holds the button of a hero's [RectSword] and [RectGun], or lets it go.
func control_attack(is_down: bool) -> void:
	_rect.control_attack(is_down)


## As [method control], with the held buttons by name, such as [code][&"jump", &"dash"][/code].
func control_buttons(move: Vector2, buttons: Array) -> void:
	_rect.control(move, _RectBinding.RectSteering.bits_of(buttons))


## What this body would hit first if it moved by [param motion], or null. Nothing moves.
## A [param mask] of -1 stands for the body's own.
func test_move(motion: Vector2, mask := -1, exclude: Array = []) -> RectHit:
	var found := _RectBodyMethods.test_move(_rect, motion, mask, exclude)
	return RectHit.new(rectphys_link, found) if found else null


## Moves by [member velocity] now, sliding along what is in the way, and says whether anything was.
## From then on the body has a [member slide_mode], so the script adds its own gravity.
func move_and_slide() -> bool:
	if slide_mode == SlideMode.OFF and kind == Kind.DYNAMIC:
		slide_mode = SlideMode.GROUNDED
	_rect_outcome = _RectBodyMethods.slide(_rect, _rect_slid)
	return _rect_outcome & _RectNumbers.IN_THE_WAY != 0


## The gravity where this body is, the world's or a zone's, times its [member gravity_scale].
## It is a [Vector2], declared loosely so that a script may have a function of this name.
func get_gravity() -> Variant:
	return _RectBodyMethods.vector(_rect, _RectNumbers.Question.GRAVITY)


## How fast this body really went in the last tick, with slopes, carries and shoves.
func get_real_velocity() -> Vector2:
	return _RectBodyMethods.vector(_rect, _RectNumbers.Question.MOTION)


## The surfaces that this body touches now: one for each body and normal, with its floor first.
func get_contacts() -> Array[RectContact]:
	return _RectBodyMethods.contacts(_rect, -1)


## The body and the cell that bear most of this one, or null.
func get_floor_contact() -> RectContact:
	return _RectBodyMethods.contacts(_rect, _RectSchema.ON_FLOOR).pop_front()


## The normal of a wall that this body touches, or zero.
func get_wall_normal() -> Vector2:
	var walls := _RectBodyMethods.contacts(_rect, _RectSchema.ON_WALL)
	return walls[0].normal if walls else Vector2.ZERO


## The solids and tile layers that were in this sensor after the last tick.
func get_overlapping_bodies() -> Array[Node2D]:
	var found := _RectBodyMethods.sensed(_rect)
	return found.filter(func(node: Node2D) -> bool: return not _RectBodyMethods.is_sensor(node))


## The sensors that were in this one after the last tick.
func get_overlapping_areas() -> Array:
	return _RectBodyMethods.sensed(_rect).filter(_RectBodyMethods.is_sensor)


## The nodes that this body ignores, and that ignore it, whatever their layers.
func get_collision_exceptions() -> Array[Node2D]:
	return _RectBodyMethods.exceptions(_rect)


## Lets this body and a [RectBody] or [TileMapLayer] pass through each other.
func add_collision_exception_with(body: Node) -> void:
	_RectBodyMethods.set_exception(_rect, body, true)


## Undoes [method add_collision_exception_with].
func remove_collision_exception_with(body: Node) -> void:
	_RectBodyMethods.set_exception(_rect, body, false)


## Whether this body is on a layer, from 1 to 32.
func get_collision_layer_value(layer_number: int) -> bool:
	return collision_layer & _RectBodyMethods.bit(self, layer_number) != 0


## Puts this body on a layer, from 1 to 32, or takes it off.
func set_collision_layer_value(layer_number: int, value: bool) -> void:
	var bit := _RectBodyMethods.bit(self, layer_number)
	collision_layer = collision_layer | bit if value else collision_layer & ~bit


## Whether this body's mask has a layer, from 1 to 32.
func get_collision_mask_value(layer_number: int) -> bool:
	return collision_mask & _RectBodyMethods.bit(self, layer_number) != 0


## Adds a layer, from 1 to 32, to this body's mask, or takes it out.
func set_collision_mask_value(layer_number: int, value: bool) -> void:
	var bit := _RectBodyMethods.bit(self, layer_number)
	collision_mask = collision_mask | bit if value else collision_mask & ~bit
