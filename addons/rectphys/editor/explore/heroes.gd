@tool
extends RefCounted
## Chooses the body that Explore and Play from Here play.

const Describe := preload("../../sync/describe.gd")
const Resources := preload("../../sync/resources.gd")
const Scene := preload("../scene.gd")

const _MOST_NAMES := 6
const _STEERED: Array[String] = [
	# generated: steered controllers
	"RectPlatformer",
	"RectTopDown",
	"RectTank",
	# end generated
]


## The selected hero, or else the only one, or else `last`. Null if that leaves none.
static func choose(last: RectBody) -> RectBody:
	var heroes := _all()
	var selected := heroes.filter(func(hero: Node) -> bool: return hero in Scene.selected_bodies())
	if selected.size() == 1:
		return selected[0]
	if heroes.size() == 1:
		return heroes[0]
	return last if last in heroes else null


## Whether the scene has no hero with a controller, but a body that a script may move as one.
static func may_be_scripted() -> bool:
	var nodes := Scene.subtree(EditorInterface.get_edited_scene_root())
	return _all().is_empty() and nodes.any(is_character)


static func is_character(node: Node) -> bool:
	if node is RectBody:
		var is_free: bool = node.kind == RectBody.Kind.DYNAMIC and node.controller == null
		return node is RectCharacterBody2D or (is_free and Scene.is_dormant(node))
	return node is CharacterBody2D or (node is RigidBody2D and node.get_script() != null)


## Why `choose` gave null.
static func problem() -> String:
	var heroes := _all()
	if may_be_scripted():
		return "This needs a hero with a controller, and a script moves this scene's."
	if heroes.is_empty():
		return "This scene has no hero. Add a Hero, a Walker, a Knight or a Tank from the Build tab."
	var names := heroes.slice(0, _MOST_NAMES).map(func(hero: Node) -> String: return hero.name)
	return "This scene has %d heroes (%s). Select one." % [heroes.size(), ", ".join(names)]


static func is_hero(node: Node) -> bool:
	if node is not RectBody or not node.is_inside_tree() or Describe.world_of(node) == null:
		return false
	var is_steered: bool = (
		node.controller != null and Resources.type_of(node.controller) in _STEERED
	)
	return is_steered and node.kind == RectBody.Kind.DYNAMIC and node.hero and node.enabled


static func _all() -> Array[Node]:
	return Scene.subtree(EditorInterface.get_edited_scene_root()).filter(is_hero)
