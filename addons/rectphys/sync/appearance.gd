@tool
extends RefCounted
## Shows what a body is doing: it flips its sprites, plays their animations, has it blink,
## and hides it.

const RectBodyNode := preload("body_node.gd")
const Resources := preload("resources.gd")
const Schema := preload("../wire/schema.gd")

## By state, the animations that will do, best first.
const _STATE_ANIMATIONS := {
	"idle": ["idle"],
	"run": ["run", "walk", "idle"],
	"jump": ["jump", "fall", "idle"],
	"fall": ["fall", "jump", "idle"],
	"climb": ["climb", "idle"],
	"swim": ["swim", "jump", "idle"],
	"dash": ["dash", "run", "walk", "idle"],
	"crouch": ["crouch", "idle"],
	"wall_slide": ["wall_slide", "fall", "jump", "idle"],
	"dead": ["dead"],
}
## By the way that a body points, in eighths of a turn.
const _SUFFIXES := {2: "_down", 6: "_up"}
## In seconds: how long a blow shows, and one blink.
const _STING := 0.2
const _BLINK := 0.14
const _FLASH := Color(2.0, 0.7, 0.7)
const _FAINT := Color(1, 1, 1, 0.25)
const _FLIPPED := &"_rect_flipped_at_first"
const _HIDDEN := &"_rect_hidden"
const _LIFT := &"_rect_lift"

## Whether an animation shows the attack that is going on.
var shows_attack := false
## Whether `play_once` has had the last word.
var is_playing_once := false

var _body: RectBodyNode
var _flags := 0
var _parts := []
var _since_blow := INF
## The body's `modulate`, and what this has made of it. Null while it has its own.
var _own_tint: Variant
var _tint := Color.WHITE
var _playing := ""
## Unknown at first, since a copy of a crouched body has that one's offsets.
var _lift := NAN


func _init(body: RectBodyNode) -> void:
	_body = body


## Hides a body that is out of play. The mark is on the node, so that a copy has it too.
static func conceal(body: RectBodyNode) -> void:
	if body.visible:
		body.set_meta(_HIDDEN, true)
		body.hide()


static func reveal(body: RectBodyNode) -> void:
	if body.has_meta(_HIDDEN):
		body.remove_meta(_HIDDEN)
		body.show()


## How far a crouch has lowered the body's origin, since its feet stay where they are.
static func lift_of(body: RectBodyNode, flags: int) -> float:
	if flags & Schema.CROUCHED == 0 or not Resources.has_type([body.controller], "RectPlatformer"):
		return 0.0
	var share: float = body.controller.crouch_height / absf(body.size.y * body.scale.y)
	return (body.size.y / 2 + body.shape_offset.y) * maxf(1.0 - share, 0.0)


func show(flags: int, parts: Array) -> void:
	is_playing_once = false
	_flags = flags
	_parts = parts
	var is_gone := flags & Schema.GONE != 0
	var played := ""
	if _animates():
		var artists := _artists(_body, [])
		if _body.controller != null:
			_face(artists, flags & Schema.FACES_LEFT != 0)
		played = _play(artists, _animations(flags, parts), false)
	shows_attack = played.begins_with("attack")
	var lift := lift_of(_body, flags)
	var may_change: bool = _body.auto_animate != _body.AutoAnimate.NEVER
	if lift != _lift and may_change and _body.controller != null:
		_lift = lift
		_raise(_artists(_body, []))
	var hides := is_gone and played.is_empty() and may_change
	if hides:
		conceal(_body)
	else:
		reveal(_body)


## Plays an animation from its start, if the body has it.
func play_once(animation: String) -> void:
	if _animates():
		is_playing_once = true
		_play(_artists(_body, []), [animation], true)


func note_blow() -> void:
	_since_blow = 0.0


## Call after each tick while the body shows a blow. Returns whether it still does.
func pass_time(seconds: float) -> bool:
	var was_stung := _since_blow < _STING
	_since_blow = _since_blow + seconds if is_finite(_since_blow) else _STING
	if was_stung and _since_blow >= _STING:
		show(_flags, _parts)
	if _since_blow >= _STING and _flags & Schema.HURT == 0:
		calm()
		return false
	if _body.auto_animate != _body.AutoAnimate.NEVER:
		if _own_tint == null or _body.modulate != _tint:  # a script may have changed it
			_own_tint = _body.modulate
		var is_faint := _flags & Schema.HURT != 0 and fmod(_since_blow, _BLINK) > _BLINK / 2
		_tint = _own_tint * (_FLASH if _since_blow < _STING else Color.WHITE)
		_tint *= _FAINT if is_faint else Color.WHITE
		_body.modulate = _tint
	return true


func calm() -> void:
	if _own_tint != null and is_instance_valid(_body) and _body.modulate == _tint:
		_body.modulate = _own_tint
	_own_tint = null
	_since_blow = INF


func _animates() -> bool:
	if _body.auto_animate == _body.AutoAnimate.WITHOUT_SCRIPT:
		return _body.get_script().resource_path.get_base_dir() == Resources.folder() + "/nodes"
	return _body.auto_animate == _body.AutoAnimate.ALWAYS


func _animations(flags: int, parts: Array) -> Array:
	var state := Schema.STATES[flags >> Schema.STATE_SHIFT & 15]
	var is_door := Resources.has_type(parts, "RectDoor")
	if flags & Schema.GONE and state != "dead":
		return ["open" if is_door else "crumbled"]
	var names := []
	if state != "dead":
		names += ["hurt"] if _since_blow < _STING else []
		names += ["attack"] if flags & Schema.ATTACKING else []
	if _body.controller != null:
		names += _STATE_ANIMATIONS[state]
	elif flags & Schema.ACTIVE:
		names += ["on", "closed", "idle"] if is_door else ["on", "idle"]
	else:
		names += ["closed", "off", "idle"] if is_door else ["off", "idle"]
	var suffix: String = _SUFFIXES.get(flags >> Schema.WAY_SHIFT & 7, "")
	for index in range(names.size() - 1, -1, -1) if suffix else []:
		names.insert(index, names[index] + suffix)
	return names


## The sprites and players below a node, without those of another body.
func _artists(node: Node, found: Array[Node]) -> Array[Node]:
	for child in node.get_children():
		if child is Sprite2D or child is AnimatedSprite2D or child is AnimationPlayer:
			found.append(child)
		if child is not RectBodyNode:
			_artists(child, found)
	return found


## Art that is drawn facing left is saved with `flip_h` on.
func _face(artists: Array[Node], left: bool) -> void:
	for artist in artists:
		if artist is not AnimationPlayer:
			if not artist.has_meta(_FLIPPED):
				artist.set_meta(_FLIPPED, artist.flip_h)
			artist.flip_h = artist.get_meta(_FLIPPED) != left


func _raise(artists: Array[Node]) -> void:
	for artist in artists:
		if artist is not AnimationPlayer:
			var inward: Transform2D = (
				artist.get_relative_transform_to_parent(_body).affine_inverse()
			)
			var lift := inward.basis_xform(Vector2(0, -_lift))
			artist.offset += lift - artist.get_meta(_LIFT, Vector2.ZERO)
			artist.set_meta(_LIFT, lift)


## Has each artist play the first of the animations that it has. Returns the last that was found.
func _play(artists: Array[Node], animations: Array, from_start: bool) -> String:
	var played := ""
	for artist in artists:
		var at := animations.find_custom(_has_animation.bind(artist))
		if at < 0:
			continue
		played = animations[at]
		if from_start:
			artist.stop()
		if from_start or played != _playing or played != _current(artist):
			artist.play(played)
	_playing = played
	return played


func _current(artist: Node) -> String:
	return artist.assigned_animation if artist is AnimationPlayer else artist.animation


func _has_animation(animation: String, artist: Node) -> bool:
	if artist is AnimatedSprite2D:
		return artist.sprite_frames != null and artist.sprite_frames.has_animation(animation)
	return artist is AnimationPlayer and artist.has_animation(animation)
