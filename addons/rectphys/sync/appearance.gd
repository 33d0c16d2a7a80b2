@tool
extends RefCounted
## Shows what a body is doing: it flips its sprites, plays their animations, and hides it.

const BodyNode := preload("body_node.gd")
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
const _FLIPPED := &"_rect_flipped_at_first"
const _HIDDEN := &"_rect_hidden"
const _LIFT := &"_rect_lift"

var _body: BodyNode
var _playing := ""
## Unknown at first, since a copy of a crouched body has that one's offsets.
var _lift := NAN


func _init(body: BodyNode) -> void:
	_body = body


## Hides a body that is out of play. The mark is on the node, so that a copy has it too.
static func conceal(body: BodyNode) -> void:
	if body.visible:
		body.set_meta(_HIDDEN, true)
		body.hide()


static func reveal(body: BodyNode) -> void:
	if body.has_meta(_HIDDEN):
		body.remove_meta(_HIDDEN)
		body.show()


## How far a crouch has lowered the body's origin, since its feet stay where they are.
static func lift_of(body: BodyNode, flags: int) -> float:
	if flags & Schema.CROUCHED == 0 or not Resources.has_type([body.controller], "RectPlatformer"):
		return 0.0
	var share: float = body.controller.crouch_height / absf(body.size.y * body.scale.y)
	return (body.size.y / 2 + body.shape_offset.y) * maxf(1.0 - share, 0.0)


func show(flags: int, parts: Array) -> void:
	var is_gone := flags & Schema.GONE != 0
	var played := ""
	if _animates():
		var artists := _artists(_body, [])
		if _body.controller != null:
			_face(artists, flags & Schema.FACES_LEFT != 0)
		played = _play(artists, _animations(flags, parts), false)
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
		_play(_artists(_body, []), [animation], true)


func _animates() -> bool:
	if _body.auto_animate == _body.AutoAnimate.WITHOUT_SCRIPT:
		return _body.get_script().resource_path.get_base_dir() == Resources.folder() + "/nodes"
	return _body.auto_animate == _body.AutoAnimate.ALWAYS


func _animations(flags: int, parts: Array) -> Array:
	var state := Schema.STATES[flags >> Schema.STATE_SHIFT & 15]
	var is_door := Resources.has_type(parts, "RectDoor")
	if flags & Schema.GONE and state != "dead":
		return ["open" if is_door else "crumbled"]
	if _body.controller != null:
		return _STATE_ANIMATIONS[state]
	if flags & Schema.ACTIVE:
		return ["on", "closed", "idle"] if is_door else ["on", "idle"]
	return ["closed", "off", "idle"] if is_door else ["off", "idle"]


## The sprites and players below a node, without those of another body.
func _artists(node: Node, found: Array[Node]) -> Array[Node]:
	for child in node.get_children():
		if child is Sprite2D or child is AnimatedSprite2D or child is AnimationPlayer:
			found.append(child)
		if child is not BodyNode:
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
